"""The rules for batch invariance, for reductions and scans."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach
from bucketc.lower.schedules.gpu.loop_schedule import (
    STRIDED,
    VECTORS,
    LoopRule,
    row_slots,
)
from bucketc.lower.schedules.gpu.reduce.resident import RowInBlocks, RowsInWarp
from bucketc.lower.schedules.gpu.reduce.streamed import Streamed
from bucketc.symbolic.conditions import ALWAYS, at_most


def by_length_alone(group: LoopWorkload, gpu: Gpu, kind: type[Streamed]) -> Iterator[LoopRule]:
    """A sum's order follows from its schedule. So for batch invariance the choice may depend on a row's length, but
    not on the number of rows, nor on where in memory a row starts, as ragged vectors and splits do."""
    threads = min(256, gpu.max_threads)
    if not group.along_rows:
        # Rows lie side by side, so a vector holds several and changes nothing within one.
        across = kind(gpu, STRIDED, True, threads // 16, threads, 4, max_width=4)
        yield from ((ALWAYS, each) for each in (replace(across, reach=VECTORS), across, replace(across, wide=True)))
        return
    for reach in (VECTORS, STRIDED):
        if not group.fused.running:
            yield from _resident(group, gpu, reach)
        yield at_most(group.columns, threads * reach.width(group)), kind(gpu, reach, False, 16, threads, 4)
        yield ALWAYS, kind(gpu, reach, False, threads, threads, 4)
    yield at_most(group.columns, threads), kind(gpu, STRIDED, False, 16, threads, 4, wide=True)
    yield ALWAYS, kind(gpu, STRIDED, False, threads, threads, 4, wide=True)


def _resident(group: LoopWorkload, gpu: Gpu, reach: Reach) -> Iterator[LoopRule]:
    slots, most = row_slots(group) * (1 if reach.has_vectors else min(group.width, 4)), gpu.max_threads
    for lanes, each in [(2, 2), (8, 2), (16, 4), (WARP, 4)]:
        yield ALWAYS, RowsInWarp(gpu, reach, lanes, min(each, slots), min(128, most))
    yield ALWAYS, RowInBlocks(gpu, reach, min(slots, 4), most // 2, most // 2)
    yield ALWAYS, RowInBlocks(gpu, reach, slots, most // 4, most // 2, gpu.max_cluster)
