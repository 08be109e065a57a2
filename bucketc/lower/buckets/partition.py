"""Cuts a group's shape space into buckets, and proves that they tile it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from bucketc.errors import InternalError, UnsupportedError
from bucketc.ir.plan import Group
from bucketc.lower.fusion.formula import formula_of
from bucketc.lower.schedules.common.schedule import Rule, Schedule
from bucketc.lower.schedules.common.workload import Workload
from bucketc.symbolic.conditions import ALWAYS, NEVER, Box, Condition, is_possible
from bucketc.symbolic.facts import Facts, Interval
from bucketc.symbolic.sizes import Size

MAX_BUCKETS = 512
_ANY = Interval()


class Bucket(NamedTuple):
    condition: Condition
    schedule: Schedule[Any]
    facts: Facts  # What holds all over it.


def partition(group: Workload, rules: Iterable[Rule]) -> list[Bucket]:
    """Each rule takes, of what is left, the part where its schedule is both wanted and legal.

    So poor rules can be slow but never wrong, and declared ranges prune the kernels that get built.
    """
    facts = group.facts_with_flags
    left, impossible = ALWAYS, list[Box]()

    def possible(condition: Condition) -> Condition:
        seen, kept = set(map(id, left.boxes)), list[Box]()
        for box in condition.boxes:
            (kept if id(box) in seen or is_possible(box, facts) else impossible).append(box)
        return Condition(tuple(kept))

    regions: dict[Schedule[Any], Condition] = {}
    legal = cache(lambda schedule: schedule.legal_when(group))
    for wanted, schedule in rules:
        claim = legal(schedule) & wanted
        taken = possible(left & claim)
        if not taken.is_false:
            regions[schedule] = regions.get(schedule, NEVER) | taken
            left = possible(left - claim)
    if len(regions) > MAX_BUCKETS:
        raise UnsupportedError(f"a group has {len(regions)} buckets, but the limit is {MAX_BUCKETS}.")
    conditions = [region.under(facts) for region in regions.values()]
    verify_partition(conditions, facts, impossible)
    return [
        Bucket(c, schedule, region.implied(facts))
        for c, (schedule, region) in zip(conditions, regions.items(), strict=True)
    ]


def build_kernels(group: Workload, buckets: Sequence[Bucket]) -> Group:
    cases = tuple((each.condition, each.schedule.build(group, each.facts)) for each in buckets)
    used = {size.atom for each in buckets for size in each.condition.sizes}
    flags = {flag: zeros for flag, zeros in group.flags.items() if flag in used}
    return Group(cases, flags, tuple(each.schedule for each in buckets), group.demand, formula=formula_of(group.fused))


def verify_partition(conditions: Sequence[Condition], facts: Facts, hints: Sequence[Box] = ()) -> None:
    """Raise unless exactly one condition holds at all sizes that the facts allow.

    It shares no set arithmetic with `partition`: it halves space at edges until each cell has one owner.
    A cell with none may be impossible in parts, each for its own reason. The `hints` say where to cut it.
    """
    cells: list[tuple[Box, list[tuple[int, Box]]]] = [
        ({}, [(k, box) for k, c in enumerate(conditions) for box in c.boxes])
    ]
    bounds = cache(facts.bounds)
    while cells:
        cell, boxes = cells.pop()
        owners, cuts = {k for k, _ in boxes}, [_cuts(box, cell) for _, box in boxes]
        if len(owners) == 1 and not all(cuts):
            continue
        if not any(cuts):
            if not is_possible(cell, facts):
                continue
            near = (box for box in hints if not any(cell.get(size, i).meet(i).is_empty for size, i in box.items()))
            cuts = [] if owners else [_cuts(box, cell) for box in near]
        if not any(cuts):
            raise InternalError(f"{len(owners)} buckets claim the sizes where {Condition((cell,))}.")
        # The edge that most boxes end at is the one that cuts through the fewest.
        ((size, edge), _), *_ = Counter(cut for own in cuts for cut in own).most_common(1)
        low, high = cell.get(size, Interval())
        for half in (Interval(low, edge - 1), Interval(edge, high)):
            if not bounds(size).meet(half).is_empty:
                inside = [(k, box) for k, box in boxes if not box.get(size, half).meet(half).is_empty]
                cells.append(({**cell, size: half}, inside))


def _cuts(box: Box, cell: Box) -> list[tuple[Size, float]]:
    """The box's edges that lie inside the cell, each as the first value above it."""
    cuts = []
    for size, (low, high) in box.items():
        least, most = cell.get(size, _ANY)
        cuts += [(size, edge) for edge in (low, high + 1) if least < edge <= most and edge != math.inf]
    return cuts
