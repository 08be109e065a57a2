"""The disk cache of compiled code. Whatever goes wrong with it costs a compile, and nothing else."""

from __future__ import annotations

import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bucketc.errors import Error, OptionError
from bucketc.files import cache_folder, replacing_bytes
from bucketc.ir.graph.nodes import Borrowed
from bucketc.ir.targets import Gpu, Target
from bucketc.lazy import cached_property
from bucketc.runtime import llvm
from bucketc.runtime.cuda import nvrtc
from bucketc.runtime.function import Code
from bucketc.shipping.archive import Archive, Parts, as_json, digest
from bucketc.shipping.native import read_code, write_code
from bucketc.shipping.plan_json import write_target
from bucketc.shipping.recipe import Recipe
from bucketc.shipping.stamp import PYTHON, STAMP

FORMAT, VERSION = "bucketc.cache", 1
DEFAULT_BYTES = 2 << 30
_DRAFT_SECONDS = 3600  # By then its writer has been killed.
_ENTRY, _DRAFT = re.compile(r"[0-9a-f]{64}\.zip"), re.compile(r"\.[0-9a-f]{64}\.zip\.[0-9a-f]{32}")


def folder() -> Path:
    return cache_folder() / "compiled"


def limit() -> int:
    text = os.environ.get("BUCKETC_CACHE_SIZE", "").strip()
    if not text:
        return DEFAULT_BYTES
    if not (found := re.fullmatch(r"(\d{1,18}(?:\.\d+)?) ?([KMGT]?)(?:I?B)?", text.upper())):
        raise OptionError(f"BUCKETC_CACHE_SIZE must be a size such as 500M or 2G, or 0 for no cache, not {text!r}.")
    return int(float(found[1]) * 1024 ** " KMGT".index(found[2] or " "))


class Shelf:
    """The cache's entries for one recipe. They leave out the constants that the graph has anyway."""

    def __init__(self, recipe: Recipe) -> None:
        self._loans: dict[Borrowed, str] = {}
        self._recipe, self._limit, self._parts = recipe, limit(), Parts(self._loans)

    def key(self, target: Target) -> str:
        if isinstance(target, Gpu):
            tools = [write_target(target), llvm.any_processor(), nvrtc.release(), nvrtc.OPTIONS]
        else:
            tools = [llvm.this_processor()]
        return digest(as_json([STAMP, PYTHON, llvm.release(), *tools, self._fields]))

    def get(self, target: Target) -> Code | None:
        if not self._limit:
            return None
        try:
            path = folder() / f"{(key := self.key(target))}.zip"
            with path.open("rb") as file:
                archive = Archive(file, FORMAT, VERSION, self._parts.data)
            if archive.manifest.get("key") != key:
                return None
            code = read_code(archive.manifest["code"], archive, self._recipe, self._loans)
        except (OSError, Error):
            return None
        with suppress(OSError):
            os.utime(path)  # The least recently used go first.
        return code

    def put(self, code: Code) -> None:
        target, parts = code.module.plan.target, Parts(self._loans)
        if not self._limit or (isinstance(target, Gpu) and not nvrtc.is_the_installed_one()):
            return
        with suppress(OSError, Error):
            key, fields = self.key(target), write_code(code, parts)
            if sum(len(data) for name, data in parts.data.items() if name not in self._parts.data) > 4 * self._limit:
                return
            folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing_bytes(path := folder() / f"{key}.zip", durable=False) as file:
                parts.write(file, {"format": FORMAT, "version": VERSION, "key": key, "code": fields}, self._parts.data)
            if path.stat().st_size > self._limit:  # It must not push out all the others first.
                path.unlink()
            trim(self._limit)

    @cached_property
    def _fields(self) -> object:
        return self._recipe.write(self._parts, with_places=False)


class CacheEntry(NamedTuple):
    used: float
    size: int
    path: Path


def entries(pattern: re.Pattern[str] = _ENTRY) -> list[CacheEntry]:
    """Those used longest ago come first. Other processes may be removing some."""
    found = []
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder()) as files:
        for file in (file for file in files if pattern.fullmatch(file.name)):
            with suppress(FileNotFoundError):
                found.append(CacheEntry(file.stat().st_mtime, file.stat().st_size, Path(file.path)))
    return sorted(found)


def trim(most_bytes: int) -> None:
    for draft in entries(_DRAFT):
        if time.time() - draft.used > _DRAFT_SECONDS:
            draft.path.unlink(missing_ok=True)
    found = entries()
    total = sum(entry.size for entry in found)
    for entry in found:
        if total > most_bytes or not most_bytes:
            entry.path.unlink(missing_ok=True)
            total -= entry.size
