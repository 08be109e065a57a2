"""Versioning: a stretch of groups gets a second version, which runs in its place at the sizes where it is better.

So a restructuring need not suit every size. The groups that it replaces stay, and take the rest.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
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
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, all_of
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, Shape, Size

_LONGEST, _LONGEST_ON_TOP = 3, 7  # Groups in a stretch.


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
    on_top: Sequence[Restructuring] = ()  # They go on from what the others have made.


def add_versions(program: Program, restructurings: Restructurings, facts: Facts, numbering: Numbering) -> Program:
    readers = Counter(buffer for group in program.groups for buffer in set(group.operands))
    readers.update(waits := set(program.waits))
    in_fusions = {program.groups[k] for members in program.horizontal_fusions for k in members}
    groups, at = list[AnyGroup](), 0
    while at < len(program.groups):
        window = _window(takewhile(lambda x: x not in in_fusions, program.groups[at : at + _LONGEST]), waits)
        seen = (restructurings.matmuls, window), (restructurings.loops, list(takewhile(is_plain, window)))
        offers = (each(Stretch(own, facts, readers, numbering)) for kind, own in seen if own for each in kind)
        new = next((offer for offer in offers if offer and not offer.when.under(facts).is_false), None)
        groups += _both(window[: new.count], new) if new else [program.groups[at]]
        at += new.count if new else 1
    program = replace(program, groups=tuple(groups))
    return reduce(lambda so_far, each: _add_on_top(so_far, each, facts, numbering), restructurings.on_top, program)


def _add_on_top(program: Program, restructuring: Restructuring, facts: Facts, numbering: Numbering) -> Program:
    """It sees a stretch that has versions as its restructured one, and takes it, or a horizontal fusion, whole."""
    seen = [(k, group) for k, group in enumerate(program.groups) if group.version is not Version.PLAIN]
    # Where each begins in the program, unless it cannot be parted from the one before.
    starts = [_start_of(program, k) for k, _ in seen] + [len(program.groups)]
    readers = Counter(buffer for _, group in seen for buffer in set(group.operands))
    readers.update(waits := set(program.waits))
    groups, joined, at, done = list[AnyGroup](), set(program.joined), 0, 0
    while at < len(seen):
        window, start = _window((group for _, group in seen[at : at + _LONGEST_ON_TOP]), waits), starts[at]
        new = restructuring(Stretch(window, facts, readers, numbering)) if window and start is not None else None
        if new and start is not None and (stop := starts[at + new.count]) is not None:
            new = replace(new, when=all_of([new.when, *(group.when for group in window[: new.count])]))
            if not new.when.under(facts).is_false:
                both = _both(old := _window(program.groups[start:stop], set()), new)
                joined |= {image for group, image in zip(old, both, strict=False) if group in joined}
                groups += [*program.groups[done:start], *_interleaved(both[: len(old)], both[len(old) :], joined)]
                done, at = stop, at + new.count - 1
        at += 1
    groups += program.groups[done:]
    return replace(program, groups=tuple(groups), joined=frozenset(joined.intersection(groups)))


def _interleaved(old: Sequence[LoopGroup], new: Sequence[LoopGroup], joined: set[AnyGroup]) -> list[LoopGroup]:
    """Each new group stands as early as keeps no operand alive for longer than the old ones do."""
    groups, at = list(old), 0
    for group in new:
        at = max([at, *(k + 1 for k, other in enumerate(groups) if not {*group.operands}.isdisjoint(other.operands))])
        at += len(list(takewhile(joined.__contains__, groups[at:])))
        groups.insert(at, group)
        at += 1
    return groups


def _start_of(program: Program, number: int) -> int | None:
    group, start = program.groups[number], number
    if group.version is None:
        return None if group in program.joined else number
    while start and program.groups[start - 1].stretch is group.stretch:
        start -= 1
    return start if program.groups[number - 1].version is Version.PLAIN else None


def _window(groups: Iterable[AnyGroup], waits: set[Buffer]) -> list[LoopGroup]:
    """The first that can be restructured together."""
    window = list[LoopGroup]()
    for group in groups:
        if not isinstance(group, LoopGroup) or group.updates:
            break
        window.append(group)
        if not waits.isdisjoint(group.results):
            break
    return window


def _both(old: Sequence[LoopGroup], new: Replacement) -> list[LoopGroup]:
    provenance = tuple(dict.fromkeys(each for group in old for each in group.provenance))
    groups = (
        *(replace(group, version=group.version or Version.PLAIN, when=group.when & ~new.when) for group in old),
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
