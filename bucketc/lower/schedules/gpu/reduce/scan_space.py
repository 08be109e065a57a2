"""Where each schedule for scans is wanted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points.chunks import Line
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.loop_schedule import (
    RAGGED,
    STRIDED,
    VECTORS,
    LoopRule,
    LoopSpace,
    unroll_for,
)
from bucketc.lower.schedules.gpu.reduce.block_scan import ScanInBlock
from bucketc.lower.schedules.gpu.reduce.invariant_rules import by_length_alone
from bucketc.lower.schedules.gpu.reduce.row_rules import short_rows
from bucketc.lower.schedules.gpu.reduce.scanned import Scanned
from bucketc.lower.schedules.gpu.reduce.staged import StagedRows
from bucketc.lower.schedules.gpu.reduce.streamed import Split
from bucketc.symbolic.conditions import ALWAYS, at_least, at_most, multiple_of


class ScanSpace(LoopSpace):
    schedules = Scanned, ScanInBlock, StagedRows

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, LoopWorkload) and bool(group.fused.running)

    def preferred(self) -> Iterator[LoopRule]:
        return (_along_rows if self.group.along_rows else _down_columns)(self.group, self.target)

    def batch_invariant(self) -> Iterator[LoopRule]:
        return by_length_alone(self.group, self.target, Scanned)


def _along_rows(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    most, blocks = gpu.max_threads, 4 * gpu.multiprocessors
    threads, slots = min(256, most), unroll_for(group, 2)
    cut_badly = at_most(group.columns, 2 * group.width) | ~multiple_of(group.columns, group.width)
    yield from ((wanted & cut_badly, each) for wanted, each in short_rows(group, gpu, 16))
    two_steps = at_most(group.columns, WARP * group.width) & at_least(group.rows, gpu.wave // 16)
    yield at_most(group.columns, 16 * group.width) | two_steps, Scanned(gpu, VECTORS, False, 8, threads, slots)
    yield at_most(group.columns, 2 * WARP * group.width), Scanned(gpu, VECTORS, False, WARP, min(128, most), slots)
    enough = at_least(group.rows, gpu.multiprocessors // 2) | at_most(group.columns, 8 * most)
    for reach in (VECTORS, RAGGED, STRIDED) if _stores_ragged_vectors(group) else (VECTORS, STRIDED):
        if reach is not VECTORS:  # Short ragged rows come here only if they cannot be staged.
            yield at_most(group.columns, WARP), Scanned(gpu, STRIDED, False, 8, threads, slots)
        each = slots if reach.has_vectors else 2 * slots
        yield enough, ScanInBlock(gpu, reach, each, 1, min(128, most), most)
        unroll = max(each * 4 // max(reach.width(group), 4), 1)
        long = Scanned(gpu, reach, False, threads, threads, unroll, Split.LAUNCHES, blocks)
        yield ALWAYS, long
    yield at_most(group.columns, threads * 2), Scanned(gpu, STRIDED, False, 4, threads, 1, wide=True)
    yield ALWAYS, replace(long, wide=True)


def _stores_ragged_vectors(group: LoopWorkload) -> bool:
    """A chunk whose elements are stored singly, as when they run backwards, writes to each sector many times."""
    vectors = Line(group, group.dense.reduced, RAGGED).vectors if group.inner else ()
    return all(write.access in vectors for write in group.fused.writes)


def _down_columns(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    threads, unroll, blocks = min(256, gpu.max_threads), unroll_for(group, 4), 4 * gpu.multiprocessors
    for reach in (VECTORS, STRIDED):
        width = reach.width(group)
        yield at_most(group.columns, 8), Scanned(gpu, reach, True, 1, threads // 2, unroll, max_width=4)
        across = 16 if reach is VECTORS else WARP
        long = Scanned(gpu, reach, True, threads // across, threads, unroll * (1 + (width == 1)), max_width=4)
        yield at_least(group.rows, gpu.multiprocessors * across * min(width, 4)) | at_most(group.columns, threads), long
        yield ALWAYS, replace(long, split=Split.LAUNCHES, blocks=blocks)
    yield ALWAYS, replace(long, split=Split.LAUNCHES, blocks=blocks, wide=True)
