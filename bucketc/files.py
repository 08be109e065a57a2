"""Small helpers for the files that bucketc reads and writes."""

from __future__ import annotations

import io
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from bucketc.errors import ArgumentError, FileError, FormatError, MissingFileError
from bucketc.forking import no_fork

MAX_BYTES = 1 << 30
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_path(path: Any) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ArgumentError(f"expected a path, not {type(path).__name__}.")
    return Path(path)


@contextmanager
def about(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        kind = MissingFileError if isinstance(error, FileNotFoundError) else FileError
        raise kind(f"cannot {verb} {path}: {error.strerror or error}.") from error


def check_size(path: Path) -> None:
    if path.stat().st_size > MAX_BYTES:
        raise FormatError(f"{path} is larger than the limit of 1 GiB.")


@no_fork()
def cache_folder() -> Path:
    if folder := os.environ.get("BUCKETC_CACHE_DIR"):
        return Path(folder)
    from platformdirs import user_cache_path  # It is slow to import.

    return user_cache_path("bucketc")


@contextmanager
def replacing_bytes(path: Path, durable: bool = True) -> Iterator[BinaryIO]:
    """The file takes its new contents whole, or keeps its old ones. If `durable`, even through a loss of power."""
    with about(path, "write"):
        target = path.resolve()
        draft = target.parent / f".{target.name[:200]}.{uuid.uuid4().hex}"
        try:
            with draft.open("xb") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """The same for text."""
    with replacing_bytes(path) as file:
        text = io.TextIOWrapper(file, "utf-8", newline="", write_through=True)
        try:
            yield text
        finally:
            text.detach()


def as_text_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip("'").startswith(FORMULA_STARTS) else text
