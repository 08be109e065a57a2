"""Compiles hand-written CUDA."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from pathlib import Path

from bucketc.errors import BuildError
from bucketc.ir.targets import Gpu
from bucketc.runtime.cuda import nvrtc

_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n\0]+)"', re.MULTILINE)
_ENTRY = re.compile(r"^\s*(?:\.\w+\s+)*\.entry\s+([\w$]+)", re.MULTILINE)


def read_texts(path: Path) -> dict[str, str]:
    """The file, and all that it includes in quotes, by their real paths. Each include is rewritten to that path.

    So a worker needs none of the files, and two headers of one name stay apart.
    """
    texts, waiting = dict[str, str](), [path]

    def follow(found: re.Match[str], folder: Path) -> str:
        if not os.path.isfile(header := folder / found[1]):
            return found[0]
        waiting.append(header)
        return f'#include "{header.resolve()}"'

    while waiting:
        if str(file := waiting.pop().resolve()) not in texts:
            texts[str(file)] = _INCLUDE.sub(lambda found: follow(found, file.parent), _text(file))
    return texts


def _text(path: Path) -> str:
    data = path.read_bytes()
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    if "\0" in text:  # NVRTC would stop there, and compile the first part alone.
        raise BuildError(f"{path} is not text: it has a zero byte.")
    return re.sub(r"\r\n?", "\n", text)


def compile_file(texts: Mapping[str, str], gpu: Gpu) -> tuple[bytes, list[str]]:
    """The cubin of the first text, and its kernels' names."""
    nvrtc.check_architecture(gpu)
    (name, source), *headers = texts.items()
    options = ["--std=c++17", nvrtc.architecture_option(gpu), *(f"-I{folder}" for folder in nvrtc.include_folders())]
    with nvrtc.compiled(source, name, options, dict(headers)) as (program, log):
        if log is not None:
            raise BuildError(log.rstrip())
        return nvrtc.cubin_of(program), _ENTRY.findall(nvrtc.binding().getPTX(program).decode(errors="replace"))
