"""Compiles CUDA C++ to cubins with NVRTC, through CuPy's binding. It needs no GPU."""

from __future__ import annotations

import importlib
import struct
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import metadata
from typing import Any

from bucketc.errors import BuildError, DeviceError, InternalError, OptionError, SharedMemoryError
from bucketc.forking import no_fork
from bucketc.ir.targets import Gpu

# No fused multiply-add and no flush to zero, both of which CuPy's higher layers would turn on.
OPTIONS = ("--std=c++17", "--fmad=false", "--ftz=false", "--prec-div=true", "--prec-sqrt=true")
_UNUSED_IS_FINE = "--diag-suppress=177"
_RESERVED = 1024  # Bytes of shared memory that the driver adds to each block's.


@cache
@no_fork()
def binding() -> Any:
    try:
        module = importlib.import_module("cupy_backends.cuda.libs.nvrtc")
        module.getVersion()
    except (ImportError, OSError, RuntimeError) as error:
        raise DeviceError(
            f"the CUDA target needs CuPy and NVRTC, which did not load ({error}). "
            "Install bucketc with its extra `cuda13`, or `cuda12` for a driver older than 580."
        ) from error
    return module


def version() -> str:
    return ".".join(map(str, binding().getVersion()))


@cache
@no_fork()
def _wheel() -> str | None:
    found = set()
    for name in ("nvidia-cuda-nvrtc", "nvidia-cuda-nvrtc-cu12"):
        found |= {each.version for each in metadata.distributions(name=name)}
    return found.pop() if len(found) == 1 else None


def release() -> str:
    """Which NVRTC this is. A wheel tells without loading it, which would take longer than a cached compile."""
    return _wheel() or version()


def is_the_installed_one() -> bool:
    """Whether `release` is true of the library that was in fact loaded."""
    return f"{release()}.".startswith(f"{version()}.")


def check_architecture(gpu: Gpu) -> None:
    known = [number for number in binding().getSupportedArchs() if number >= 80]
    if gpu.capability not in known:
        raise OptionError(f"this NVRTC cannot compile for {gpu.name}. It knows {', '.join(f'sm_{n}' for n in known)}.")


def architecture_option(gpu: Gpu) -> str:
    return f"--gpu-architecture={gpu.name}{'a' * gpu.has_warp_groups}"


@no_fork()
def include_folders() -> list[str]:
    """Those of CUDA's own headers, such as cuda_fp16.h, where a wheel or a toolkit has brought them."""
    try:
        finder = importlib.import_module("cuda.pathfinder")
    except ImportError:
        return []
    return list(dict.fromkeys(filter(None, map(finder.find_nvidia_header_directory, ("cudart", "cccl")))))


def compile_cubin(source: str, gpu: Gpu, expected: str | None = None) -> bytes:
    """Releases the GIL, so threads compile in parallel. A worker is told the version that is `expected` of it."""
    if expected and expected != version():
        raise DeviceError(
            f"a worker has NVRTC {version()}, but the machine that asked has {expected}. Install the same."
        )
    has_users_code = "\n#line " in source
    more = [_UNUSED_IS_FINE, *(f"-I{folder}" for folder in include_folders())] if has_users_code else []
    with compiled(source, "kernel.cu", [*OPTIONS, architecture_option(gpu), *more]) as (program, log):
        if log is not None and not has_users_code:
            raise InternalError(f"NVRTC refused a generated kernel:\n{log}")
        if log is not None and "too much shared data" not in log:
            raise BuildError(f"an operation's CUDA source does not compile, or does not take its parameters:\n{log}")
        if log is not None or (has_users_code and _shared_bytes(cubin_of(program)) > gpu.shared_bytes + _RESERVED):
            raise SharedMemoryError(f"an operation's CUDA source has over {gpu.shared_bytes} bytes of shared memory.")
        return cubin_of(program)


def _shared_bytes(cubin: bytes) -> int:
    """The most that any kernel declares. For sm_90a the compiler lets more pass than a launch would."""
    (table,), (step, count, names) = struct.unpack_from("<Q", cubin, 0x28), struct.unpack_from("<3H", cubin, 0x3A)
    sections = [struct.unpack_from("<I20xQQ", cubin, table + k * step) for k in range(count)]  # Name, place and size.
    own = (size for name, _, size in sections if cubin.startswith(b".nv.shared.", sections[names][1] + name))
    return max(own, default=0)


@contextmanager
def compiled(
    source: str, name: str, options: Sequence[str], headers: Mapping[str, str] | None = None
) -> Iterator[tuple[int, str | None]]:
    """NVRTC's program, and its whole message if it has failed."""
    nvrtc, log = binding(), None
    texts, names = ([each.encode() for each in column] for column in ((headers or {}).values(), headers or {}))
    with no_fork():
        program = nvrtc.createProgram(source, name, texts, names)
        try:
            try:
                nvrtc.compileProgram(program, list(options))
            except nvrtc.NVRTCError as error:
                log = nvrtc.getProgramLog(program) or str(error)
            yield program, log
        finally:
            nvrtc.destroyProgram(program)


def cubin_of(program: int) -> bytes:
    return bytes(binding().getCUBIN(program)) + b"\0"  # CuPy drops the last byte, as if this were text.
