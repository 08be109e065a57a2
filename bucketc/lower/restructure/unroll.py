"""Unrolls a tiny axis along which an array is interleaved, as in a stack along the last axis or a pixel shuffle.

Vectors then lie along the next axis. The copies of an access fill whole vectors between them, and choices by the
position on the tiny axis are made at compile time.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from bucketc.ir.targets import INTERLEAVED
from bucketc.lower.fusion.groups import LoopGroup
from bucketc.lower.restructure.copying import Copier, is_small, part_along
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, Atom, as_size


def unrolled(group: LoopGroup, facts: Facts) -> LoopGroup:
    for each, axis in _tiny_axes(group, facts):
        if _interleaves(LoopWorkload(each, facts), axis):
            result = part_along(each, axis, ONE, map(as_size, range(axis.extent.offset)))
            return result if is_small(result) else group
    return group


def _tiny_axes(group: LoopGroup, facts: Facts) -> Iterator[tuple[LoopGroup, Atom]]:
    """The group's own, and then the remainders of its axes, each with the group in which that is an axis."""
    yield from ((group, axis) for axis in reversed(group.kept) if axis.extent.value in INTERLEAVED)
    remainders = {x.args for index in group.indices for x in index.all_atoms if x.op == "mod"}
    for axis, count in product(reversed(group.kept), INTERLEAVED):
        if (axis.size, as_size(count)) in remainders and facts.divides(count, axis.extent):
            outer, tiny = sizes.axis(axis.name, axis.extent // count), sizes.axis(f"{axis.name}r", as_size(count))
            kept = tuple(x for each in group.kept for x in ((outer, tiny) if each == axis else (each,)))
            writes = Copier().writes(group.writes, {axis: outer.size * count + tiny.size}, {})
            yield replace(group, kept=kept, writes=tuple(writes)), tiny


def _interleaves(group: LoopWorkload, tiny: Atom) -> bool:
    """Whether it is the innermost axis of one array, while another that runs along the next axis is unlike that."""
    nest, accesses = group.unmerged(packed=True), group.fused.accesses
    for axis in (axis for axis in nest.kept if axis != tiny):
        moving = [access for access in accesses if axis in access.axes]
        alike = [x for x in moving if (nest.step(x, axis), nest.step(x, tiny)) == (tiny.extent, ONE) and not x.guards]
        if alike:
            return len(alike) < len(moving)
    return False
