"""The tuning file. docs/formats.md describes it. Nothing in it is trusted: schedules are only looked up by label."""

from __future__ import annotations

import hashlib
import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from bucketc.errors import FormatError
from bucketc.files import about, check_size, replacing
from bucketc.ir.targets import Gpu
from bucketc.lower.schedules.common.search_space import Space
from bucketc.lower.schedules.common.workload import Workload
from bucketc.runtime import llvm
from bucketc.runtime.cuda import nvrtc
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.facts import Interval
from bucketc.symbolic.sizes import var
from bucketc.version import __version__

FORMAT, VERSION = "bucketc.tuning", 1

Sizes = tuple[tuple[str, int], ...]
Ends = tuple[int | None, int | None]


class Key(NamedTuple):
    computation: str
    dtypes: str
    device: str
    compiler: str

    @staticmethod
    def of(space: Space, group: Workload | None = None) -> Key:
        """That of the space's own group, or of another on its target."""
        group, target = group or space.group, space.target
        text, buffers = group.computation, group.buffers
        # The same work is the same computation wherever in a graph it stands.
        names: dict[str, str] = {}
        text = re.sub(
            r"\b(input|output|constant|temporary)\d+\b", lambda m: names.setdefault(m[0], f"{m[1]}{len(names)}"), text
        )
        if isinstance(target, Gpu):
            device = f"{target.name} with {target.multiprocessors} multiprocessors"
            compiler = f"NVRTC {nvrtc.version()}"
        else:
            device, compiler = llvm.description()
        dtypes = ", ".join(dict.fromkeys(buffer.dtype.name for buffer in buffers))
        return Key(
            hashlib.sha256(text.encode(errors="replace")).hexdigest(),
            dtypes,
            device,
            f"bucketc {__version__}, {compiler}",
        )

    def in_any_release(self) -> Key:
        return self._replace(compiler=re.sub(r"^bucketc [^,]*, ", "", self.compiler))


class StoredRegion(NamedTuple):
    sizes: Mapping[str, Ends]
    schedules: tuple[str, ...]  # One for each layout variant.


@dataclass
class Entry:
    """What is known of one computation. A time of None marks a schedule that failed."""

    regions: list[StoredRegion] = field(default_factory=list)
    times: dict[Sizes, dict[str, float | None]] = field(default_factory=dict)

    def merged(self, newer: Entry) -> Entry:
        times = {
            sizes: {**self.times.get(sizes, {}), **newer.times.get(sizes, {})} for sizes in self.times | newer.times
        }
        # The first region that holds a size counts, so older ones stay only for what lies beyond the newer.
        older = [region for region in self.regions if not _is_covered(region, newer.regions)]
        return Entry([*newer.regions, *older], times)


def _is_covered(region: StoredRegion, others: Sequence[StoredRegion]) -> bool:
    def condition(each: StoredRegion) -> Condition:
        return Condition(({var(name).size: Interval.of_ends(*ends) for name, ends in each.sizes.items()},))

    return reduce(Condition.__sub__, map(condition, others), condition(region)).is_false


def regions_for(key: Key, entries: Mapping[Key, Entry]) -> list[StoredRegion]:
    """Those that this release of bucketc found, or else those of the last other one in the file."""
    wanted = key.in_any_release()
    alike = (each for each in reversed(list(entries)) if each.in_any_release() == wanted)
    return next((entries[each].regions for each in (key, *alike) if each in entries and entries[each].regions), [])


def load(path: Path) -> dict[Key, Entry]:
    """A file that is not there, or is empty, has no entries."""
    with about(path, "read"):
        if not path.exists():
            return {}
        check_size(path)
        data = path.read_bytes()
    if not data.strip():
        return {}
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"{path} is not valid JSON: {error}. Repair it, or delete it and tune again.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise FormatError(f'{path} is not a tuning file: it has no "format": "{FORMAT}".')
    if (version := document.get("version")) != VERSION or version is True:
        advice = " Upgrade bucketc." * (isinstance(version, int) and version > VERSION)
        raise FormatError(f"{path} has format version {version!r}, but this bucketc reads {VERSION}.{advice}")
    return read_entries(document, str(path))


def without_times(entries: Mapping[Key, Entry]) -> list[dict[str, Any]]:
    """What a compile needs of them, as `read_entries` takes it."""
    rows = (
        {**key._asdict(), "regions": [r._asdict() for r in each.regions], "times": []} for key, each in entries.items()
    )
    return list(json.loads(json.dumps(list(rows))))


def read_entries(document: Any, name: str) -> dict[Key, Entry]:
    entries = {}
    for number, entry in enumerate(_get(document, "entries", list, name)):
        place = f"{name}, entry {number}"
        key = Key(*(_get(entry, field, str, place) for field in Key._fields))
        regions = [_region(each, place) for each in _get(entry, "regions", list, place)]
        entries[key] = Entry(regions, dict(_times(each, place) for each in _get(entry, "times", list, place)))
    return entries


def merge(path: Path, entries: Mapping[Key, Entry]) -> None:
    """Add to the file. Other processes may do so at the same time."""
    from filelock import FileLock  # Only tuning needs it.

    with about(path, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path.resolve()}.lock"):
            stored = load(path)
            stored |= {key: stored.get(key, Entry()).merged(entry) for key, entry in entries.items()}
            rows = ",\n".join(_entry_text(*each) for each in stored.items())
            with replacing(path) as file:
                file.write(f'{{\n"format": "{FORMAT}",\n"version": {VERSION},\n"entries": [\n{rows}\n]\n}}\n')


def _entry_text(key: Key, entry: Entry) -> str:
    def table(rows: Iterable[object]) -> str:
        return "[" + ",".join(f"\n    {json.dumps(row)}" for row in rows) + "\n  ]"

    fields = [f'"{name}": {json.dumps(value)}' for name, value in key._asdict().items()]
    fields.append(f'"regions": {table(region._asdict() for region in entry.regions)}')
    fields.append(f'"times": {table({"sizes": dict(sizes), "us": us} for sizes, us in sorted(entry.times.items()))}')
    return "{\n  " + ",\n  ".join(fields) + "\n}"


def _get(entry: Any, name: str, kind: type, place: str) -> Any:
    if not isinstance(entry, dict) or type(entry.get(name)) is not kind:
        raise FormatError(f'{place}: "{name}" is missing, or is no {kind.__name__}.')
    return entry[name]


def _is_size(value: object) -> bool:
    return type(value) is int and abs(value) <= 1 << 62


def _region(entry: Any, place: str) -> StoredRegion:
    sizes, schedules = _get(entry, "sizes", dict, place), _get(entry, "schedules", list, place)
    for ends in sizes.values():
        if not (isinstance(ends, list) and len(ends) == 2 and all(end is None or _is_size(end) for end in ends)):
            raise FormatError(f"{place}: a region's sizes must be [least, greatest], with null for an open end.")
    if not all(isinstance(each, str) for each in schedules):
        raise FormatError(f"{place}: a region's schedules must be text.")
    return StoredRegion({name: (low, high) for name, (low, high) in sizes.items()}, tuple(schedules))


def _times(entry: Any, place: str) -> tuple[Sizes, dict[str, float | None]]:
    sizes, times = _get(entry, "sizes", dict, place), _get(entry, "us", dict, place)
    if not all(_is_size(size) and size >= 0 for size in sizes.values()):
        raise FormatError(f"{place}: the sizes of a timing must be whole numbers.")
    if not all(us is None or (type(us) in (int, float) and 0 < us < math.inf and us < 1e30) for us in times.values()):
        raise FormatError(f"{place}: a time must be a positive number, or null.")
    return tuple(sorted(sizes.items())), times
