"""The container of artifacts and cache entries: a ZIP file of a manifest, and of parts named by their SHA-256."""

from __future__ import annotations

import encodings.cp437  # noqa: F401  zipfile would import it at a first read, and a fork may copy that import's lock.
import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any

import numpy as np

from bucketc.errors import FormatError
from bucketc.ir.dtypes import NDArray
from bucketc.ir.graph.nodes import Borrowed

MANIFEST, MANIFEST_SUM = "manifest.json", "manifest.sha256"

Data = bytes | memoryview


def digest(data: Data) -> str:
    return hashlib.sha256(data).hexdigest()


def as_json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _bytes_of(array: NDArray) -> Data:
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


class Parts:
    """What is to be stored. Equal parts are stored once.

    A borrowed array is stored as it is now, unless there is a table of `loans`, in which it only gets a name.
    If they may be `lent` at a load, each has a part of its own, as equal arrays need not stay so.
    """

    def __init__(self, loans: dict[Borrowed, str] | None = None, lent: bool = False) -> None:
        self.data: dict[str, Data] = {}
        self.loans, self._lent = loans, lent
        self.copied: dict[Borrowed, str] = {}
        self._texts: set[str] = set()

    def add(self, data: Data, suffix: str = "") -> str:
        self.data[name := digest(data) + suffix] = data
        return name

    def add_array(self, array: NDArray | Borrowed) -> str:
        if isinstance(array, Borrowed):
            if self.loans is not None:
                return self.loans.setdefault(array, f"borrowed{len(self.loans)}")
            if array not in self.copied:
                self.copied[array] = self.add(_bytes_of(array.read()), f"-{len(self.copied)}" * self._lent)
            return self.copied[array]
        return self.add(_bytes_of(array))

    def add_text(self, text: bytes) -> str:
        """Only text is worth compressing."""
        self._texts.add(name := self.add(text))
        return name

    def write(self, file: IO[bytes], manifest: Mapping[str, Any], without: Mapping[str, Data] | None = None) -> None:
        """The same contents give the same bytes."""
        names = [name for name in self.data if name not in (without or {})]
        text = json.dumps({**manifest, "parts": names}, indent=1).encode()
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(zipfile.ZipInfo(MANIFEST), text)
            archive.writestr(zipfile.ZipInfo(MANIFEST_SUM), digest(text))
            for name in names:
                way = zipfile.ZIP_DEFLATED if name in self._texts else zipfile.ZIP_STORED
                archive.writestr(zipfile.ZipInfo(f"parts/{name}"), self.data[name], way, 1)


class Archive:
    """A file's contents, all checked. `known` has the parts that the file was written without.

    A part that was copied from a borrowed array is not read if one of that name is `lent`.
    """

    def __init__(
        self,
        file: IO[bytes],
        kind: str,
        version: int,
        known: Mapping[str, Data] | None = None,
        lent: Mapping[str, Borrowed] | None = None,
    ) -> None:
        with _as_damage(), zipfile.ZipFile(file) as archive:
            text = archive.read(MANIFEST)
            self.manifest: dict[str, Any] = json.loads(text)
            _check_format(self.manifest, kind, version)
            if archive.read(MANIFEST_SUM) != digest(text).encode():
                raise FormatError("it is damaged: its manifest does not match its checksum")
            copies = dict(self.manifest.get("borrowed", {})).items()
            self.lent = {part: lent[name] for name, part in copies if lent and name in lent}
            names = (name for name in self.manifest["parts"] if name not in self.lent)
            self._parts: dict[str, Data] = {name: archive.read(f"parts/{name}") for name in names}
        if any(digest(data) != name.partition("-")[0] for name, data in self._parts.items()):
            raise FormatError("it is damaged: a part does not match its checksum")
        self._parts |= known or {}

    def __getitem__(self, name: str) -> Data:
        if name not in self._parts:
            raise FormatError("it is damaged: a part is missing")
        return self._parts[name]

    def array(self, name: str) -> Data | Borrowed:
        return self.lent.get(name) or self[name]

    def json(self, name: str) -> Any:
        return json.loads(bytes(self[name]))


def _check_format(manifest: Any, kind: str, version: int) -> None:
    if not isinstance(manifest, dict) or manifest.get("format") != kind:
        raise FormatError(f'its manifest has no "format": "{kind}"')
    if (found := manifest.get("version")) != version or found is True:
        advice = ". Upgrade bucketc" * (isinstance(found, int) and found > version)
        raise FormatError(f"it has format version {found!r}, but this bucketc reads {version}{advice}")


@contextmanager
def _as_damage() -> Iterator[None]:
    """A damaged ZIP file can point anywhere, and claim any feature."""
    try:
        yield
    except FormatError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        OSError,
        OverflowError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise FormatError(f"it is damaged, or is no bucketc artifact ({str(error)[:200] or 'cut short'})") from error
