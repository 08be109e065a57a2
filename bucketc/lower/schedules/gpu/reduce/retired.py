"""Defaults of bucketc 0.1.0 that others now beat. Its tuning files may name them, so this list must not change."""

from __future__ import annotations

from collections.abc import Iterator

from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.gpu.loop_schedule import STRIDED, VECTORS, unroll_for
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed


def retired_schedules(group: LoopWorkload, gpu: Gpu) -> Iterator[Streamed]:
    unroll, threads = unroll_for(group, 4), min(256, gpu.max_threads)
    deep = unroll * (2 if len(group.fused.stages) > 1 or group.along_rows else 4)
    yield Streamed(gpu, STRIDED, True, threads // WARP, threads, deep, Split.LAUNCHES, gpu.wave // threads)
    yield Streamed(gpu, STRIDED, True, threads // WARP, threads, deep)
    yield Streamed(gpu, STRIDED, False, threads, threads, unroll)
    if group.along_rows:
        return
    yield Streamed(gpu, STRIDED, True, threads // WARP // 2, threads, deep)
    width, split = max(8 >> (len(group.fused.reductions) // 2).bit_length(), 1), 2 * gpu.multiprocessors
    for across, wanted, times in (128, 128, 1), (16, 128, 1), (4, 256, 2), (8, 512, 1):
        threads = min(wanted, gpu.max_threads)
        yield Streamed(gpu, VECTORS, True, max(threads // across, 1), threads, times * unroll, max_width=width)
    yield Streamed(gpu, VECTORS, True, threads // 8, threads, unroll, Split.LAUNCHES, split, max_width=width)
