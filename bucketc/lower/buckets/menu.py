"""The schedules that a strategy chooses among for one group, sorted by the layouts that they serve."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.lazy import cached_property
from bucketc.lower.schedules.common.schedule import InRegion, Rule, Schedule, estimate, trivial_rules
from bucketc.lower.schedules.common.search_space import Space
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.workload import Workload
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, Box, Condition, at_least
from bucketc.symbolic.facts import Interval
from bucketc.symbolic.sizes import Size

MAX_REGIONS = 64  # That may have kernels of their own.
NO_PICK = -1


@dataclass(frozen=True)
class Region:
    """Some sizes, and for each layout variant the number of its schedule on the menu."""

    box: Box
    picks: tuple[int, ...]

    @property
    def condition(self) -> Condition:
        return Condition((self.box,))


class Menu:
    """Each schedule serves one of the `variants`, at all sizes within its limits. General kernels take the rest."""

    def __init__(self, space: Space, with_retired: bool = False) -> None:
        self.group: Workload = space.group
        self.variants: list[Condition] = []  # Where two overlap, the first counts.
        self.schedules: list[Schedule[Any]] = []
        self.spans: list[slice] = []  # Each variant's part of the schedules.
        self._limits: list[Box] = []
        left, candidates = ALWAYS, dict.fromkeys((*space.candidates(), *(space.retired() if with_retired else ())))
        for variant, *keys in space.variants():
            offered = (each for each in candidates if each.variant in (None, *keys))
            if not (left & variant).under(self.group.facts_with_flags).is_false and self._add(variant, offered):
                left -= variant

    def times(self, shapes: Shapes) -> NDArray:
        """By the model, as if every shape were in every variant. Infinite outside a schedule's limits."""
        return np.where(self.within_limits(shapes, shapes), estimate(self.schedules, self.group, shapes), np.inf)

    def variant_at(self, shapes: Shapes) -> NDArray:
        """The one that dense and aligned arrays take, or -1 where there is none or nothing is launched."""
        found = np.full(shapes.count, -1)
        for k in reversed(range(len(self.variants))):
            found[shapes.holds(self.variants[k])] = k
        return np.where((shapes[self.group.points] > 0) & shapes.holds(self.group.fused.when), found, -1)

    def own_times(self, shapes: Shapes) -> NDArray:
        """The model's, and infinite for the schedules that dense and aligned arrays of a shape cannot take."""
        times, variant = self.times(shapes), self.variant_at(shapes)
        for k, span in enumerate(self.spans):
            times[span, variant != k] = np.inf
        return times

    def ranks(self, times: NDArray, hopeless: float) -> NDArray:
        """In what order to try the schedules at each shape. Each kind comes early, in case the model is off."""
        ranks = times.argsort(axis=0).argsort(axis=0).astype(float)
        for members in self._kinds:
            ranks[members] = np.minimum(ranks[members], 4 * times[members].argsort(axis=0).argsort(axis=0))
        return np.where(times < hopeless * times.min(axis=0, initial=np.inf), ranks, np.inf)

    @cached_property
    def _kinds(self) -> list[list[int]]:
        kinds = defaultdict(list)
        for k, schedule in enumerate(self.schedules):
            kinds[schedule.kind].append(k)
        return list(kinds.values())

    def within_limits(self, low: Shapes, high: Shapes) -> NDArray:
        """Whether each schedule is legal from each of the low corners to the high one."""
        known: dict[int, NDArray] = {}
        for box in self._limits:
            if id(box) not in known:
                known[id(box)] = np.ones(low.count, bool)
                for size, (least, most) in box.items():
                    known[id(box)] &= (np.maximum(low[size], 1) >= least) & (high[size] <= most)
        return np.array([known[id(box)] for box in self._limits], bool).reshape(len(self._limits), low.count)

    def corners(self, ends: dict[Size, Any], side: int, count: int) -> Shapes:
        """The low (0) or high (1) corners of regions, from the `ends` of some sizes and the declared ranges."""
        facts = self.group.facts
        values = {size: facts.bounds(size)[side] for size in (*(d.size for d in self.group.all_dims), *ends)}
        values |= {size: (np.minimum if side else np.maximum)(values[size], end) for size, end in ends.items()}
        values = {size: np.clip(each, 1, 2.0**62) for size, each in values.items()}
        for joint in self.group.joint_limits if ends.keys() >= set(self.group.coordinates) else ():
            parts = [size for each in joint for size in at_least(each, 1).sizes]
            values.setdefault(sizes.product(parts), math.prod(values[size] for size in parts))
        return Shapes(values, count)

    def ends(self, size: Size) -> set[float]:
        """The values of a size past which some schedule becomes legal, or stops being so."""
        return {end for box in self._limits if size in box for end in (box[size].low - 1, box[size].high)}

    def rules(self, regions: Sequence[Region], apart: bool = True) -> Iterator[Rule]:
        """With `apart`, each region gets kernels of its own, which its sizes may make simpler."""
        yield from trivial_rules(self.group)
        for (k, variant), (number, region) in product(enumerate(self.variants), enumerate(regions)):
            if (pick := region.picks[k]) != NO_PICK:
                yield variant & region.condition, InRegion(self.schedules[pick], number * apart)

    def _add(self, variant: Condition, offered: Iterable[Schedule[Any]]) -> bool:
        """Takes the schedules that need nothing of a call but the variant and some limits on its sizes."""
        known = self.group.facts_with_flags
        facts, first = variant.under(known).implied(known), len(self.schedules)
        limits: dict[str, Box | None] = {}
        for schedule in offered:
            legal = schedule.legal_at_any_size(self.group)
            if (key := str(legal)) not in limits:
                limits[key] = _plain_limits(legal.under(facts))
            if (box := limits[key]) is not None:
                self.schedules.append(schedule)
                self._limits.append(box)
        if len(self.schedules) > first:
            self.variants.append(variant)
            self.spans.append(slice(first, len(self.schedules)))
        return len(self.schedules) > first


def _plain_limits(legal: Condition) -> Box | None:
    if len(legal.boxes) != 1 or any(size.atom and size.atom.op in ("flag", "mod") for size in legal.sizes):
        return None
    limits = {size: Interval(low, high if high < 1 << 44 else math.inf) for size, (low, high) in legal.boxes[0].items()}
    return {size: each for size, each in limits.items() if each.low > 1 or each.high < math.inf}
