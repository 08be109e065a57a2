"""Versioning: a stretch of groups gets a second version, which runs in its place at the sizes where it is better.

So a restructuring need not suit every size. The groups that it replaces stay, and take the rest.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain, combinations, groupby, takewhile
from typing import NamedTuple

from bucketc.ir.dtypes import DType
from bucketc.ir.graph.nodes import Node
from bucketc.ir.plan import SKIPPED, Buffer, Group
from bucketc.lower.fusion.fuse import Numbering
from bucketc.lower.fusion.groups import AnyGroup, LoopGroup, Program, Version, must_precede
from bucketc.lower.fusion.terms import Access
from bucketc.lower.restructure.copying import is_plain
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, all_of
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, Shape, Size

_LONGEST, _LONGEST_ON_TOP = 3, 20  # Groups in a stretch.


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
    groups: Sequence[AnyGroup]
    when: Condition
    spared: Sequence[LoopGroup] = ()  # Those among them that stay as they are.


Restructuring = Callable[[Stretch], Replacement | None]
Alternatives = Callable[[Stretch], Iterable[Replacement]]  # Where several are wanted, the first counts.
_Offer = tuple[Sequence[AnyGroup], Replacement]  # With the groups that it replaces.


class Restructurings(NamedTuple):
    """A target's, in order of preference."""

    matmuls: Sequence[Restructuring]
    loops: Sequence[Restructuring]  # They see only plain groups.
    on_top: Sequence[Alternatives] = ()  # They go on from what the others have made.


def add_versions(program: Program, restructurings: Restructurings, facts: Facts, numbering: Numbering) -> Program:
    readers = Counter(buffer for group in program.groups for buffer in set(group.operands))
    readers.update(waits := set(program.waits))
    in_fusions = {program.groups[k] for members in program.horizontal_fusions for k in members}
    groups, at = list[AnyGroup](), 0
    while at < len(program.groups):
        window = _window(program.groups[at : at + _LONGEST], waits)
        window = list(takewhile(lambda x: not (x.updates or x in in_fusions), window))
        seen = (restructurings.matmuls, window), (restructurings.loops, list(takewhile(is_plain, window)))
        offers = (each(Stretch(own, facts, readers, numbering)) for kind, own in seen if own for each in kind)
        new = next((offer for offer in offers if offer and not offer.when.under(facts).is_false), None)
        olds, news = _versions([(window[: new.count], new)]) if new else ({}, [[program.groups[at]]])
        groups += chain(olds.values(), *news)
        at += new.count if new else 1
    program = replace(program, groups=tuple(groups))
    return reduce(lambda so_far, each: _add_on_top(so_far, each, facts, numbering), restructurings.on_top, program)


def _add_on_top(program: Program, alternatives: Alternatives, facts: Facts, numbering: Numbering) -> Program:
    """It sees a stretch that has versions as its restructured one."""
    seen = [group for group in program.groups if group.version is not Version.PLAIN]
    readers = Counter(buffer for group in seen for buffer in set(group.operands))
    readers.update(waits := set(program.waits))
    overlay, at = _Overlay(program), 0
    while at < len(seen):
        window, offers, left = _window(seen[at : at + _LONGEST_ON_TOP], waits), list[_Offer](), ALWAYS
        for new in alternatives(Stretch(window, facts, readers, numbering)) if window else ():
            own = [group for group in window[: new.count] if group not in new.spared]
            when = all_of([left, new.when, *(group.when for group in own)])
            if not when.under(facts).is_false and (old := overlay.with_siblings(own)):
                offers.append((old, replace(new, when=when)))
                left -= when
        overlay.add(offers)
        at += max((new.count for _, new in offers), default=1)
    return overlay.finish()


class _Overlay:
    """A program to which versions are added. Other groups may stand between those that one replaces."""

    def __init__(self, program: Program) -> None:
        self.program, self.joined = program, set(program.joined)
        self.numbers = {group: k for k, group in enumerate(program.groups)}
        self.places = [[group] for group in program.groups]  # Each group, and the new ones that follow it.
        fusions = [[program.groups[k] for k in members] for members in program.horizontal_fusions]
        stretches = [list(own) for stretch, own in groupby(program.groups, lambda x: x.stretch) if stretch]
        self.siblings = {group: own for own in fusions + stretches for group in own}

    def with_siblings(self, own: Sequence[AnyGroup]) -> list[AnyGroup]:
        """These groups and their plain versions, unless that parts a version or a fusion, or one between needs them."""
        found = {each for group in own for each in self.siblings.get(group, [group])}
        old = sorted(found, key=self.numbers.__getitem__)
        if any(group.version is not Version.PLAIN and group not in own for group in old):
            return []
        span = self.program.groups[self.numbers[old[0]] : self.numbers[old[-1]]]
        pairs = combinations(span, 2)
        return [] if any(a in found and b not in found and must_precede(a, b) for a, b in pairs) else old

    def add(self, offers: Sequence[_Offer]) -> None:
        olds, news = _versions(offers)
        self.joined |= {image for group, image in olds.items() if group in self.joined}
        for group, image in olds.items():
            self.places[self.numbers[group]][0] = image
        for (old, _), own in zip(offers, news, strict=True):
            at = self.numbers[old[0]]
            for group in own:
                self.places[at := self._place(group, old, at)].append(group)

    def _place(self, new: AnyGroup, old: Sequence[AnyGroup], at: int) -> int:
        """As early as it can run, and as keeps no operand alive for longer than the old groups do."""
        groups = self.program.groups
        for k in range(at, self.numbers[old[-1]] + 1):
            other = groups[k]
            at = k if ({*new.operands} & {*other.operands} if other in old else must_precede(other, new)) else at
        while at + 1 < len(groups) and groups[at + 1] in self.program.joined:
            at += 1
        return at

    def finish(self) -> Program:
        groups = tuple(group for place in self.places for group in place)
        return replace(self.program, groups=groups, joined=frozenset(self.joined.intersection(groups)))


def _window(groups: Iterable[AnyGroup], waits: set[Buffer]) -> list[LoopGroup]:
    """The first that can be restructured together."""
    window = list[LoopGroup]()
    for group in groups:
        if not isinstance(group, LoopGroup):
            break
        window.append(group)
        if not waits.isdisjoint(group.results):
            break
    return window


def _versions(offers: Sequence[_Offer]) -> tuple[dict[AnyGroup, AnyGroup], list[list[AnyGroup]]]:
    """The image of each old group, and those of each offer's new ones, with the sizes at which they run."""
    olds, news = dict[AnyGroup, AnyGroup](), list[list[AnyGroup]]()
    for old, new in offers:
        for group in old:
            when = olds.get(group, group).when & ~new.when
            olds[group] = replace(group, version=group.version or Version.PLAIN, when=when)
        sources = tuple(dict.fromkeys(each for group in old for each in group.provenance))
        news.append([replace(x, version=Version.RESTRUCTURED, when=new.when, provenance=sources) for x in new.groups])
    stretch = *olds.values(), *chain(*news)
    olds = {group: replace(image, stretch=stretch) for group, image in olds.items()}
    return olds, [[replace(image, stretch=stretch) for image in own] for own in news]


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
