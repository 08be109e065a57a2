"""The search space of reductions."""

from __future__ import annotations

from collections.abc import Iterator

from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reuse import tile_axes
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.loop_schedule import (
    STRIDED,
    VECTORS,
    LoopRule,
    LoopSpace,
)
from bucketc.lower.schedules.gpu.reduce.column_rules import column_rules, odd_run_rules, strided_rules
from bucketc.lower.schedules.gpu.reduce.invariant_rules import by_length_alone
from bucketc.lower.schedules.gpu.reduce.register_tile import RegisterTile
from bucketc.lower.schedules.gpu.reduce.resident import RowInBlocks, RowsInWarp
from bucketc.lower.schedules.gpu.reduce.retired import retired_schedules
from bucketc.lower.schedules.gpu.reduce.row_rules import row_rules
from bucketc.lower.schedules.gpu.reduce.staged import StagedRows
from bucketc.lower.schedules.gpu.reduce.streamed import Streamed
from bucketc.lower.schedules.gpu.reduce.windows import GpuStencil, stencil_rules
from bucketc.symbolic.conditions import all_of, at_least


class ReduceSpace(LoopSpace):
    schedules = RowsInWarp, RowInBlocks, StagedRows, Streamed, RegisterTile, GpuStencil

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, LoopWorkload) and bool(group.fused.reduced) and not group.fused.running

    def preferred(self) -> Iterator[LoopRule]:
        group, gpu = self.group, self.target
        yield from stencil_rules(group, gpu)
        yield from _reused(group, gpu)
        yield from odd_run_rules(group, gpu)
        yield from row_rules(group, gpu) if group.along_rows else column_rules(group, gpu)
        yield from strided_rules(group, gpu)

    def retired(self) -> Iterator[Streamed]:
        return retired_schedules(self.group, self.target)

    def batch_invariant(self) -> Iterator[LoopRule]:
        yield from stencil_rules(self.group, self.target)
        yield from by_length_alone(self.group, self.target, Streamed)


def _reused(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    """Where both sides fill a warp's tiles, and there are enough tiles to fill the GPU."""
    if axes := tile_axes(group, group.strided):
        roomy = all_of(at_least(axis.extent, WARP) for axis in axes) & at_least(group.rows, 2 * gpu.wave)
        yield from ((roomy, RegisterTile(gpu, reach, 4)) for reach in (VECTORS, STRIDED))
