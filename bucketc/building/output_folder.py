"""The folder of outputs, with its record of what bucketc wrote there. Only the process that leads a build writes."""

from __future__ import annotations

import fcntl
import hashlib
import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bucketc.errors import BuildError
from bucketc.files import about, replacing, replacing_bytes
from bucketc.shipping.archive import digest

RECORD = ".bucketc-build.json"


class Built(NamedTuple):
    key: str
    outputs: dict[str, list[str]]  # Each file's hash. While it is being replaced, the old one's too.


class Outputs:
    def __init__(self, folder: Path) -> None:
        self.folder, self._record = folder, folder / RECORD
        self._at_start = self._read()

    def key_of(self, source: Path) -> str | None:
        """If its outputs are all there as they were written."""
        built = self._at_start.get(self._name(source))
        return built.key if built and all(self._is_ours(*each) for each in built.outputs.items()) else None

    def has(self, path: Path) -> bool:
        return any(self._name(path) in built.outputs for built in self._at_start.values())

    def write(self, source: Path, key: str, files: Mapping[str, bytes], force: bool) -> None:
        """They are recorded first, so that after a kill they are still known as ours."""
        with self._locked() as record:
            name, hashes = self._name(source), {file: [digest(data)] for file, data in files.items()}
            before = record.get(name, Built("", {})).outputs
            for file in files.keys() - before.keys():
                self._claim(file, hashes[file], record, force)
            record[name] = Built("", {file: before.get(file, []) + hashes.get(file, []) for file in before | hashes})
            self._save(record)
            for file, data in files.items():
                with about(self.folder / file, "write"):
                    (self.folder / file).parent.mkdir(parents=True, exist_ok=True)
                with replacing_bytes(self.folder / file) as stream:
                    stream.write(data)
            for file in before.keys() - files.keys():
                self._remove(file, before[file])
            self._save(record | {name: Built(key, hashes)})

    def clean(self, is_chosen: Callable[[Path], bool]) -> tuple[list[Path], list[Path]]:
        """The files that were removed, and those that were kept as someone has changed them."""
        removed, kept = list[Path](), list[Path]()
        if not self._record.exists():
            return removed, kept
        with self._locked() as record:
            for name in [name for name in record if is_chosen(Path(os.path.relpath(self.folder.resolve() / name)))]:
                for file, hashes in record.pop(name).outputs.items():
                    if (self.folder / file).exists():
                        (removed if self._remove(file, hashes) else kept).append(self.folder / file)
            self._save(record) if record else self._record.unlink()
        self._at_start = self._read()
        return removed, kept

    def _claim(self, file: str, hashes: list[str], record: dict[str, Built], force: bool) -> None:
        path = self.folder / file
        owner = next((name for name, built in record.items() if file in built.outputs), None)
        if owner is not None and (other := self.folder.resolve() / owner).exists():
            raise BuildError(f"{path} is the output of {os.path.relpath(other)} already. Rename one of the two.")
        if owner is not None:
            del record[owner].outputs[file]
        elif os.path.lexists(path) and not self._is_ours(file, hashes) and (not force or path.suffix == ".json"):
            advice = "Move it away" + ", or use --force" * (path.suffix != ".json")
            raise BuildError(f"{path} is in the way, and bucketc did not write it. {advice}.")

    def _is_ours(self, file: str, hashes: list[str]) -> bool:
        try:
            with (self.folder / file).open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest() in hashes
        except (OSError, ValueError):
            return False

    def _remove(self, file: str, hashes: list[str]) -> bool:
        path = self.folder / file
        if not (self._is_ours(file, hashes) and path.resolve().is_relative_to(self.folder.resolve())):
            return False
        with about(path, "remove"):
            path.unlink()
        with suppress(OSError):
            for parent in Path(file).parents[:-1]:
                (self.folder / parent).rmdir()
        return True

    def _name(self, path: Path) -> str:
        """From the folder, so that the two can move together."""
        return os.path.relpath(path.resolve(), self.folder.resolve())

    @contextmanager
    def _locked(self) -> Iterator[dict[str, Built]]:
        with about(self.folder, "write to"):
            self.folder.mkdir(parents=True, exist_ok=True)
            handle = os.open(self.folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # Some network file systems cannot lock a folder.
                fcntl.flock(handle, fcntl.LOCK_EX)
            yield self._read()
        finally:
            with suppress(OSError):  # Closing would not unlock it while a forked child has the handle too.
                fcntl.flock(handle, fcntl.LOCK_UN)
            os.close(handle)

    def _read(self) -> dict[str, Built]:
        """A damaged record costs a build of everything."""
        try:
            entries = json.loads(self._record.read_bytes()).items()
            return {
                name: Built(str(key), {file: list(map(str, each)) for file, each in outputs.items()})
                for name, (key, outputs) in entries
            }
        except (OSError, ValueError, TypeError, AttributeError, RecursionError):
            return {}

    def _save(self, record: Mapping[str, Built]) -> None:
        with replacing(self._record) as file:
            json.dump(record, file, indent=1, sort_keys=True)
