"""Unrolls a tiny axis along which an array is interleaved, as in a stack along the last axis or a pixel shuffle.

Vectors then lie along the next axis. The copies of an access fill whole vectors between them, and choices by the
position on the tiny axis are made at compile time.
"""

from __future__ import annotations

from bucketc.ir.targets import INTERLEAVED
from bucketc.lower.fusion.groups import LoopGroup
from bucketc.lower.restructure.terms import is_small, part_along
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, Atom, as_size


def unrolled(group: LoopGroup, facts: Facts) -> LoopGroup:
    tiny = (axis for axis in reversed(group.kept) if axis.extent.value in INTERLEAVED)
    if not (axis := next((axis for axis in tiny if _interleaves(LoopWorkload(group, facts), axis)), None)):
        return group
    result = part_along(group, axis, ONE, map(as_size, range(axis.extent.offset)))
    return result if is_small(result) else group


def _interleaves(group: LoopWorkload, tiny: Atom) -> bool:
    """Whether it is the innermost axis of one array, while another that runs along the next axis is unlike that."""
    nest, accesses = group.unmerged(packed=True), group.fused.accesses
    for axis in (axis for axis in nest.kept if axis != tiny):
        moving = [access for access in accesses if axis in access.axes]
        alike = [x for x in moving if (nest.step(x, axis), nest.step(x, tiny)) == (tiny.extent, ONE) and not x.guards]
        if alike:
            return len(alike) < len(moving)
    return False
