"""Finds where a reduction's rows share what they read, as those of a matmul do."""

from __future__ import annotations

from itertools import combinations

from bucketc.lower.schedules.common.loops.loop_workload import LoopNest, LoopWorkload
from bucketc.symbolic.sizes import Atom

_MOST_TERMS = 24  # The body is there once for each row of a tile.


def tile_axes(group: LoopWorkload, nest: LoopNest) -> tuple[Atom, Atom] | None:
    """Two kept axes, down and across, such that no read in the loop moves along both."""
    fused = group.fused
    if len(fused.stages) != 1 or fused.point_writes or fused.lookups or len(fused.varying) > _MOST_TERMS:
        return None
    reads = [nest.offsets[access].axes for access in fused.varying_reads]
    written = group.packed.offsets[fused.writes[0].access]
    inner_first = sorted(nest.kept, key=lambda axis: written.coefficient(axis) == 1)[::-1]
    pairs = ((down, across) for across, down in combinations(inner_first, 2))
    return next((pair for pair in pairs if not any(axes >= {*pair} for axes in reads)), None)
