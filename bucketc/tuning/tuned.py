"""The strategy that follows what `tune` found."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from bucketc.files import as_path
from bucketc.lower.buckets.menu import MAX_REGIONS, NO_PICK, Menu, Region
from bucketc.lower.buckets.strategy import Auto, Strategy
from bucketc.lower.fusion.groups import AnyGroup, Version
from bucketc.lower.schedules.common.schedule import Rule, trivial_rules
from bucketc.lower.schedules.common.search_space import Space, default_rules
from bucketc.lower.schedules.registry import workload_of
from bucketc.symbolic.conditions import ALWAYS, NEVER
from bucketc.symbolic.facts import Interval
from bucketc.tuning import store
from bucketc.tuning.renamed import current_text
from bucketc.tuning.store import Entry, Key, StoredRegion

ENVIRONMENT = "BUCKETC_TUNING"


class Tuned(Strategy):
    """The buckets in a tuning file. The default takes over for what the file lacks, and for what is stale."""

    def __init__(self, path: Any) -> None:
        self.path: Path | None = as_path(path)
        if not self.path.exists():
            warnings.warn(f"there is no tuning file {self.path}, so the default is used.", UserWarning, stacklevel=2)
        self._entries = store.load(self.path)

    @staticmethod
    def _of(entries: Mapping[Key, Entry], path: Path | None) -> Tuned:
        tuned = Tuned.__new__(Tuned)
        tuned.path, tuned._entries = path, dict(entries)
        return tuned

    def rules(self, space: Space) -> Iterator[Rule]:
        if self._knows_only_the_plain_version(space):
            if space.group.fused.version is Version.RESTRUCTURED:
                yield from trivial_rules(space.group, plain=True)
                return
            space = type(space)(workload_of(space.group.fused.by_itself(), space.group.facts), space.target)
        if stored := store.regions_for(Key.of(space), self._entries):
            menu, covered = Menu(space, with_retired=True), NEVER
            regions = [region for each in stored[:MAX_REGIONS] if (region := _restored(each, menu))]
            yield from menu.rules(regions)
            for region in regions:
                covered |= NEVER if NO_PICK in region.picks else region.condition
            if (ALWAYS - covered).under(space.group.facts).is_false:
                yield from space.general()
                return
        yield from default_rules(space)

    def _knows_only_the_plain_version(self, space: Space) -> bool:
        """Whether the work was tuned when it had no other. The answer is the same for each group of a stretch."""

        def is_tuned(group: AnyGroup) -> bool:
            return bool(store.regions_for(Key.of(space, workload_of(group, space.group.facts)), self._entries))

        stretch = space.group.fused.stretch
        plain = (group.by_itself() for group in stretch if group.version is Version.PLAIN)
        return any(map(is_tuned, plain)) and not any(map(is_tuned, stretch))

    def __repr__(self) -> str:
        return f"Tuned({str(self.path)!r})" if self.path else f"<Tuned for {len(self._entries)} groups>"


def default_strategy() -> Strategy:
    path = os.environ.get(ENVIRONMENT)
    return Tuned._of(store.load(Path(path)), Path(path)) if path else Auto()


def as_stored(region: Region, menu: Menu) -> StoredRegion:
    """Open ends are closed where the declared ranges end, as nothing beyond was looked at."""
    sizes = {}
    for size in menu.group.coordinates:
        low, high = region.box.get(size, Interval()).meet(menu.group.facts.bounds(size))
        sizes[str(size)] = _end(low), _end(high)
    return StoredRegion(sizes, tuple(str(menu.schedules[pick]) for pick in region.picks))


def _end(end: float) -> int | None:
    return None if abs(end) > 1 << 62 else int(end)


def _restored(stored: StoredRegion, menu: Menu) -> Region | None:
    """None if it names a size that the group lacks. A variant for which it names no schedule on the menu gets none."""
    coordinates, picks = {str(size): size for size in menu.group.coordinates}, list[int]()
    for span in menu.spans:
        offered = {str(schedule): k for k, schedule in enumerate(menu.schedules[span], span.start)}
        later = map(current_text, stored.schedules[len(picks) :] + stored.schedules)
        picks += [offered[name] for name in later if name in offered][:1] or [NO_PICK]
    if not stored.sizes.keys() <= coordinates.keys():
        return None
    ends = {name: Interval.of_ends(*each) for name, each in stored.sizes.items()}
    return Region({coordinates[name]: each for name, each in ends.items() if each != Interval()}, tuple(picks))
