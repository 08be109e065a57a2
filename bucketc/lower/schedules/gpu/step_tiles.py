"""Schedules as steps of a super kernel, where a block does its tiles one by one.

If two steps cut an array into the same tiles, each tile's block can go from one step to the next with no counter.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from bucketc.ir.kernel.statements import Kernel
from bucketc.lower.schedules.common.loops.loop_workload import LoopNest, LoopWorkload
from bucketc.lower.schedules.common.schedule import Wrapper
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ZERO, Atom, Size


@dataclass(frozen=True)
class StepTiles(Wrapper[LoopWorkload]):
    """A schedule in vectors whose tiles are runs of rows. Its launch says which arrays they cut end to end."""

    rows: Size  # In a tile.

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        kernel, nest = self.schedule.build(group, facts), group.dense
        found: dict[Atom, Size] = {}
        for access, offset in nest.offsets.items():
            own = facts.simplify(self.rows * _row_elements(nest, offset) * access.buffer.dtype.itemsize)
            found[access.buffer.address] = own if found.get(access.buffer.address, own) == own else ZERO
        return replace(kernel, launches=(replace(kernel.launches[0], tile_bytes=found),))


def _row_elements(nest: LoopNest, offset: Size) -> Size:
    """How many elements each row has of an array in which the rows follow each other from its start; or else 0."""
    axes = (*nest.kept, *(nest.reduced if offset.axes.intersection(nest.reduced) else ()))
    if not offset.is_affine or not offset.axes.issubset(axes):
        return ZERO
    steps = zip(axes, sizes.dense_strides([axis.extent for axis in axes]), strict=True)
    gaps = [offset.substitute(dict.fromkeys(axes, ZERO)), *(offset.coefficient(axis) - step for axis, step in steps)]
    return sizes.all_zero(gaps) * sizes.product(axis.extent for axis in axes[len(nest.kept) :])
