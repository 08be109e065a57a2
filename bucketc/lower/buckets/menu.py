"""The schedules that a strategy chooses among for one group, sorted by the layouts that they serve."""

from __future__ import annotations

import dataclasses
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.plan import UNPADDED
from bucketc.ir.targets import VECTOR_BYTES, Gpu, Target
from bucketc.lazy import cached_property
from bucketc.lower.buckets.partition import Rule
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import InRegion, Reach, Schedule
from bucketc.lower.schedules.common.shapes import Shapes, spread, usual
from bucketc.lower.schedules.cpu.loops import space as cpu
from bucketc.lower.schedules.gpu.candidates import candidates
from bucketc.lower.schedules.gpu.defaults import TRIVIAL_RULES, default_rules, last_resorts
from bucketc.lower.schedules.gpu.elementwise.tiled import Tiled
from bucketc.lower.schedules.gpu.matmul import space
from bucketc.lower.schedules.gpu.matmul.tiling import Major, has_majors
from bucketc.lower.schedules.gpu.roofline import estimate
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, Box, Condition, at_least, is_set, multiple_of
from bucketc.symbolic.facts import Interval
from bucketc.symbolic.sizes import Atom, Size

MAX_REGIONS = 64  # That may have kernels of their own.
NO_PICK = -1
_BOUNDLESS = 1 << 70
_SAMPLES = 256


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

    def __init__(self, group: LoopWorkload, target: Target, general_only: bool = False) -> None:
        self.group, self.target = group, target
        self.variants: list[Condition] = []  # Where two overlap, the first counts.
        self.schedules: list[Schedule] = []
        self.spans: list[slice] = []  # Each variant's part of the schedules.
        self._limits: list[Box] = []
        left = ALWAYS
        for variant, offered in () if general_only else self._offers():
            if not (left & variant).under(group.facts_with_flags).is_false and self._add(variant, offered):
                left -= variant

    @cached_property
    def dims(self) -> tuple[Atom, ...]:
        """Those that the group's sizes depend on, and that are not fixed."""
        atoms = (x for axis in (*self.group.fused.kept, *self.group.fused.reduced) for x in axis.extent.all_atoms)
        return tuple(dict.fromkeys(atom for atom in atoms if atom.op == "dim"))

    @cached_property
    def coordinates(self) -> tuple[Size, ...]:
        """The sizes that decide which schedule is best, in the form in which conditions bound them."""
        group = self.group
        if isinstance(group, MatmulWorkload):
            own = [group.m, group.n, group.k, group.batches]
        else:
            own = [group.columns, group.rows, *(axis.extent for axis in (group.crossed or ())[:1])]
            own += [group.inner.extent] if group.crossed and group.inner else []
        return tuple(dict.fromkeys(size for each in own for size in at_least(each, 1).sizes))

    @cached_property
    def samples(self) -> NDArray:
        """Rows with a value for each of `all_dims`, spread over the declared ranges."""
        return spread([usual(self.group.facts.bounds(dim.size)) for dim in self.all_dims], _SAMPLES)

    @cached_property
    def all_dims(self) -> tuple[Atom, ...]:
        return tuple(self.group.facts.multiples)

    def shapes(self, rows: Any) -> Shapes:
        return Shapes.of_rows(self.all_dims, rows).laid_out(self.group)

    def times(self, shapes: Shapes) -> NDArray:
        """By the model, as if every shape were in every variant. Infinite outside a schedule's limits."""
        return np.where(self.within_limits(shapes, shapes), estimate(self.schedules, self.group, shapes), np.inf)

    def variant_at(self, shapes: Shapes) -> NDArray:
        """The one that dense and aligned arrays take, or -1 where there is none or nothing is launched."""
        found = np.full(shapes.count, -1)
        for k in reversed(range(len(self.variants))):
            found[shapes.holds(self.variants[k])] = k
        return np.where(shapes[self.group.rows * self.group.columns] > 0, found, -1)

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
            own = vars(schedule)
            ways = (own.get(name, 1) > 1 for name in ("split_k", "teams", "blocks"))
            kinds[type(schedule), own.get("reach"), own.get("split"), *ways].append(k)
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
        values = {size: facts.bounds(size)[side] for size in (*(d.size for d in self.all_dims), *ends)}
        values |= {size: (np.minimum if side else np.maximum)(values[size], end) for size, end in ends.items()}
        values = {size: np.clip(each, 1, 2.0**62) for size, each in values.items()}
        if isinstance(self.group, MatmulWorkload) and ends.keys() >= set(self.coordinates):
            parts = [
                size for each in (self.group.batches, self.group.m, self.group.n) for size in at_least(each, 1).sizes
            ]
            values.setdefault(sizes.product(parts), math.prod(values[size] for size in parts))
        return Shapes(values, count)

    def ends(self, size: Size) -> set[float]:
        """The values of a size past which some schedule becomes legal, or stops being so."""
        return {end for box in self._limits if size in box for end in (box[size].low - 1, box[size].high)}

    def rules(self, regions: Sequence[Region], apart: bool = True) -> Iterator[Rule]:
        """With `apart`, each region gets kernels of its own, which its sizes may make simpler."""
        yield from TRIVIAL_RULES
        for (k, variant), (number, region) in product(enumerate(self.variants), enumerate(regions)):
            if (pick := region.picks[k]) != NO_PICK:
                yield variant & region.condition, InRegion(self.schedules[pick], number * apart)

    def general_rules(self) -> Iterator[Rule]:
        """The best kernel for any layout, and then those for sizes that it cannot take."""
        group, gpu = self.group, self.target
        if not isinstance(gpu, Gpu):
            yield from cpu.general_rules(group, gpu)
            return
        if isinstance(group, MatmulWorkload) and group.has_matrices:
            tilings = space.usual_contenders(group, gpu, (Major.ANY, Major.ANY))
            offered, rest = list[Any](each for each in tilings if each.split_k == 1), list(last_resorts(group, gpu))
        else:
            offered = [each for each in self._pool if each.reach is Reach.STRIDED and not isinstance(each, Tiled)]
            rest = [rule for rule in default_rules(group, gpu) if getattr(rule[1], "wide", False)][-2:]
            rest = [rule for rule in rest if getattr(rule[1], "reach", None) is Reach.STRIDED]
        if offered := [each for each in offered if not each.legal_when(group).is_false]:
            yield ALWAYS, offered[int(np.log(estimate(offered, group, self.shapes(self.samples))).sum(axis=1).argmin())]
        yield from rest

    @property
    def _gpu(self) -> Gpu:
        assert isinstance(self.target, Gpu)
        return self.target

    @cached_property
    def _pool(self) -> list[Any]:
        usual_ones = (schedule for _, schedule in default_rules(self.group, self._gpu) if hasattr(schedule, "reach"))
        found = dict.fromkeys((*usual_ones, *candidates(self.group, self._gpu)))
        return [each for each in found if not getattr(each, "wide", False)]

    def _offers(self) -> Iterator[tuple[Condition, Sequence[Any]]]:
        group = self.group
        if not isinstance(self.target, Gpu):
            yield from cpu.offers(group, self.target)
        elif isinstance(group, MatmulWorkload) and group.has_matrices:
            whole_vectors = multiple_of(group.k, VECTOR_BYTES // group.factors[0].dtype.itemsize)
            layouts = [majors for majors, _ in space.layouts(group, self._gpu)]
            for majors in dict.fromkeys([*layouts[:2], *layouts[-2:]]):
                variant = has_majors(majors)
                variant &= whole_vectors if majors == (Major.ALONG, Major.ALONG) else ALWAYS
                yield variant, list(space.usual_contenders(group, self._gpu, majors))
        elif group.inner:
            even, any_length = Reach.VECTORS.legal_when(group), Reach.RAGGED.legal_when(group)
            vectors = [each for each in self._pool if each.reach is Reach.VECTORS]
            if group.crossed:
                yield even & multiple_of(group.crossed[0].extent, group.width), vectors
            yield even, vectors
            others = [each for each in self._pool if each.reach is not Reach.VECTORS]
            yield (any_length & is_set(UNPADDED)) - even, others

    def _add(self, variant: Condition, offered: Sequence[Any]) -> bool:
        """Takes the schedules that need nothing of a call but the variant and some limits on its sizes."""
        facts, first = variant.implied(self.group.facts_with_flags), len(self.schedules)
        limits: dict[str, Box | None] = {}
        for schedule in offered:
            # Sizes past 32 bits are left to the general kernels.
            roomy = (
                replace(schedule, gpu=replace(schedule.gpu, index_limit=_BOUNDLESS))
                if hasattr(schedule, "gpu")
                else schedule
            )
            legal = roomy.legal_when(self.group)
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


def label(schedule: Any) -> str:
    """Text that tells a schedule from every other on its menu."""
    values = ((field.name, getattr(schedule, field.name)) for field in dataclasses.fields(schedule))
    text = (f"{name}={_text(value)}" for name, value in values if name not in ("gpu", "cpu"))
    return f"{type(schedule).__name__}({', '.join(text)})"


def _text(value: Any) -> str:
    return "/".join(map(_text, value)) if isinstance(value, tuple) else str(getattr(value, "name", value)).lower()
