"""Versioning: a stretch of groups gets a second version, which runs in its place at the sizes where it is better.

So a restructuring need not suit every size. The groups that it replaces stay, and take the rest.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from bucketc.ir.dtypes import DType
from bucketc.ir.graph.nodes import Node
from bucketc.ir.plan import SKIPPED, Buffer, Group
from bucketc.lower.fusion.fuse import Numbering
from bucketc.lower.fusion.groups import AnyGroup, LoopGroup, Program, Version
from bucketc.lower.fusion.terms import Access
from bucketc.lower.restructure.copying import is_plain
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, Shape, Size

_LONGEST = 3  # Groups in a stretch.


@dataclass(frozen=True)
class Stretch:
    """The groups at some place in a program."""

    groups: Sequence[LoopGroup]
    facts: Facts
    readers: Counter[Buffer]  # How many of the program's groups read each.
    numbering: Numbering

    def temporary(self, when: Condition, index: Shape, shape: Shape, dtype: DType) -> Access:
        """A new one, which takes no memory where its version does not run."""
        node = Node((), (_indicator(when.under(self.facts)), *shape), dtype)
        return Access(self.numbering.buffer("temporary", node), (ZERO, *index))


@dataclass(frozen=True)
class Replacement:
    count: int  # Of the stretch's first groups.
    groups: Sequence[LoopGroup]
    when: Condition


Restructuring = Callable[[Stretch], Replacement | None]


class Restructurings(NamedTuple):
    """A target's, in order of preference."""

    matmuls: Sequence[Restructuring]
    loops: Sequence[Restructuring]  # They see only plain groups.


def add_versions(program: Program, restructurings: Restructurings, facts: Facts, numbering: Numbering) -> Program:
    readers = Counter(buffer for group in program.groups for buffer in set(group.operands))
    readers.update(waits := set(program.waits))
    in_fusions = {program.groups[k] for members in program.horizontal_fusions for k in members}
    groups, at = list[AnyGroup](), 0
    while at < len(program.groups):
        window = list[LoopGroup]()
        for group in program.groups[at : at + _LONGEST]:
            if not isinstance(group, LoopGroup) or group.updates or group in in_fusions:
                break
            window.append(group)
            if not waits.isdisjoint(group.results):
                break
        seen = zip(restructurings, (window, list(takewhile(is_plain, window))), strict=True)
        offers = (each(Stretch(own, facts, readers, numbering)) for kind, own in seen if own for each in kind)
        new = next((offer for offer in offers if offer and not offer.when.under(facts).is_false), None)
        groups += _both(window[: new.count], new) if new else [program.groups[at]]
        at += new.count if new else 1
    return replace(program, groups=tuple(groups))


def _both(old: Sequence[LoopGroup], new: Replacement) -> list[LoopGroup]:
    provenance = tuple(dict.fromkeys(each for group in old for each in group.provenance))
    groups = (
        *(replace(group, version=Version.PLAIN, when=~new.when) for group in old),
        *(replace(group, version=Version.RESTRUCTURED, when=new.when, provenance=provenance) for group in new.groups),
    )
    return [replace(group, stretch=groups) for group in groups]


def bytes_needed(program: Program, lowered: Sequence[Group], facts: Facts) -> dict[Buffer, Size]:
    """Of each temporary that only a plain version uses. It needs none where the strategy skips that version."""
    wanted: dict[Buffer, Condition] = {}
    for group, own in zip(program.groups, lowered, strict=True):
        running = (condition for condition, kernel in own.cases if kernel.name != SKIPPED)
        obeys = group.version is Version.PLAIN and all((x - group.when).under(facts).is_false for x in running)
        for buffer in (*group.operands, *group.results):
            wanted[buffer] = wanted.get(buffer, NEVER) | (group.when if obeys else ALWAYS)
    idle = ((buffer, when) for buffer, when in wanted.items() if buffer.role == "temporary" and not when.is_true)
    return {x: _indicator(when.under(facts)) * x.bytes for x, when in idle}


def _indicator(condition: Condition) -> Size:
    """1 where it holds, else 0."""

    def inside(size: Size, low: float, high: float) -> Size:
        above = sizes.less(int(low) - 1, size) if math.isfinite(low) else ONE
        return above * (sizes.less(size, int(high) + 1) if math.isfinite(high) else ONE)

    boxes = (sizes.product(inside(size, *interval) for size, interval in box.items()) for box in condition.boxes)
    return sizes.named(sizes.minimum(sizes.total(boxes), 1), 0)
