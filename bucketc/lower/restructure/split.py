"""Index-set splitting: cuts an axis where a concatenation's parts meet, so that each point computes just its own part.

Parts of one length stay in one group, where they share what they read, as the halves of a rotation do.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import LoopGroup
from bucketc.lower.fusion.terms import Compute, Position
from bucketc.lower.restructure.copying import integer_of, is_small, part_along
from bucketc.lower.restructure.unroll import unrolled
from bucketc.lower.restructure.versions import Replacement, Stretch
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ZERO, Atom, Size

_MOST_PARTS = 4


class Cuts(NamedTuple):
    """What a target gains by."""

    groups: int  # The most that one may become.
    unit: int  # Of the elements in one run of a part. Its stores would be narrow otherwise.


def without_choices(cuts: Cuts, stretch: Stretch) -> Replacement | None:
    """Elementwise work with its tiny axes unrolled and its joins split, which suits all sizes."""
    if (group := stretch.groups[0]).reduced:
        return None
    parts = _split(unrolled(group, stretch.facts), stretch.facts, cuts)
    return None if parts == [group] else Replacement(1, parts, ALWAYS)


def _split(group: LoopGroup, facts: Facts, cuts: Cuts) -> list[LoopGroup]:
    for axis, edges in joins_of(group):
        starts, inner = defaultdict[Size, list[Size]](list), volume(group.kept[group.kept.index(axis) + 1 :])
        for start, stop in pairwise(edges):
            starts[stop - start].append(start)
        if len(starts) <= cuts.groups and all(facts.divides(cuts.unit, length * inner) for length in starts):
            parts, left = [part_along(group, axis, *each) for each in starts.items()], cuts.groups // len(starts)
            if all(map(is_small, parts)):
                return [new for part in parts for new in _split(part, facts, Cuts(left, cuts.unit))]
    return [group]


def joins_of(group: LoopGroup) -> Iterator[tuple[Atom, list[Size]]]:
    """Each axis along which there is a choice by position, with the edges of its parts in order."""
    found = defaultdict[Atom, set[Size]](set)
    for term in group.terms:
        if isinstance(term, Compute) and term.op == "less" and isinstance(position := term.args[0], Position):
            axis, edge = position.index.atom, integer_of(term.args[1])
            if axis and axis in group.kept and edge is not None and not edge.axes:
                found[axis].add(edge)
    for axis in (axis for axis in reversed(group.kept) if axis in found):  # A choice within a vector costs most.
        inside = found[axis]
        order = sorted(inside, key=lambda edge: sum(sizes.is_nonnegative(edge - other) for other in inside))
        edges = list(dict.fromkeys([ZERO, *order, axis.extent]))
        if 2 < len(edges) <= _MOST_PARTS + 1 and all(sizes.is_nonnegative(b - a) for a, b in pairwise(edges)):
            yield axis, edges
