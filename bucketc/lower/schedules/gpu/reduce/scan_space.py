"""Where each schedule for scans is wanted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.loop_schedule import (
    RAGGED,
    STRIDED,
    VECTORS,
    LoopRule,
    LoopSpace,
    unroll_for,
)
from bucketc.lower.schedules.gpu.reduce.invariant_rules import by_length_alone
from bucketc.lower.schedules.gpu.reduce.scanned import Scanned
from bucketc.lower.schedules.gpu.reduce.streamed import Split
from bucketc.symbolic.conditions import ALWAYS, at_least, at_most


class ScanSpace(LoopSpace):
    schedules = (Scanned,)

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, LoopWorkload) and bool(group.fused.running)

    def preferred(self) -> Iterator[LoopRule]:
        return _scans(self.group, self.target)

    def batch_invariant(self) -> Iterator[LoopRule]:
        return by_length_alone(self.group, self.target, Scanned)


def _scans(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    threads, unroll, blocks = min(256, gpu.max_threads), unroll_for(group, 4), 4 * gpu.multiprocessors
    for reach in (VECTORS, RAGGED, STRIDED) if group.along_rows else (VECTORS, STRIDED):
        width = reach.width(group)
        if group.along_rows:
            deep = max(unroll * 2 // max(width, 2), 1)
            yield at_most(group.columns, 8 * width), Scanned(gpu, reach, False, 8, threads, 1)
            yield at_most(group.columns, WARP * 8 * width), Scanned(gpu, reach, False, WARP, threads, min(deep, 2))
            long = Scanned(gpu, reach, False, threads, threads, deep)
            enough = at_least(group.rows, blocks // 2) | at_most(group.columns, 4 * threads * deep * width)
        else:
            yield at_most(group.columns, 8), Scanned(gpu, reach, True, 1, threads // 2, unroll, max_width=4)
            across = 16 if reach is VECTORS else WARP
            long = Scanned(gpu, reach, True, threads // across, threads, unroll * (1 + (width == 1)), max_width=4)
            enough = at_least(group.rows, blocks // 2 * across * min(width, 4)) | at_most(group.columns, threads)
        yield enough, long
        yield ALWAYS, replace(long, split=Split.LAUNCHES, blocks=blocks)
    if group.along_rows:
        yield at_most(group.columns, threads * 2), Scanned(gpu, STRIDED, False, 4, threads, 1, wide=True)
    yield ALWAYS, replace(long, split=Split.LAUNCHES, blocks=blocks, wide=True)
