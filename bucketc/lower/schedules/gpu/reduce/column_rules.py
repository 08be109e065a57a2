"""Where each schedule is wanted for reductions down columns, over axes that lie apart, and for any strides."""

from __future__ import annotations

from collections.abc import Iterator

from bucketc.ir.plan import TRANSPOSED
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.gpu.loop_schedule import (
    RAGGED,
    SCALARS,
    STRIDED,
    VECTORS,
    LoopRule,
    unroll_for,
)
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed
from bucketc.symbolic.conditions import ALWAYS, Condition, at_least, at_most, is_set, multiple_of


def column_rules(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    most, unroll, count = gpu.max_threads, unroll_for(group, 4), gpu.multiprocessors
    width = max(8 >> (len(group.fused.reductions) // 2).bit_length(), 1)

    def streamed(across: int, threads: int, unroll: int, split: Split = Split.NONE) -> Streamed:
        threads = min(threads, most)
        blocks = 1 if split is Split.NONE else 2 * count
        return Streamed(gpu, VECTORS, True, max(threads // across, 1), threads, unroll, split, blocks, max_width=width)

    yield at_most(group.columns, 4), streamed(128, 128, unroll)
    yield _one_thread_each(group, gpu, group.width), streamed(128, 128, 2 * unroll)
    yield at_most(group.columns, 64), streamed(16, 128, unroll)
    yield at_least(group.rows, 8 * group.width * count), streamed(8, 512, unroll)
    # A second launch costs as much as a few more steps of the loop.
    filled = at_least(group.rows, 3 * group.width * count) & at_most(group.columns, 2 * most)
    yield filled | at_most(group.columns, most), streamed(4, 256, 2 * unroll)
    yield ALWAYS, streamed(8, 512, unroll, Split.LAUNCHES)
    yield from _odd_widths(group, gpu)


def _odd_widths(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    """Dense columns that are no whole vectors."""
    if not group.inner:
        return
    threads, unroll, teeth = min(256, gpu.max_threads), unroll_for(group, 4), 4
    blocks, warps = gpu.wave // threads // 2, threads // WARP
    broad = at_least(group.inner.extent, teeth * WARP)
    yield broad & _one_thread_each(group, gpu, 1), Streamed(gpu, SCALARS, True, 1, threads // 2, unroll, teeth=teeth)
    filled = at_least(group.rows, blocks // 2 * teeth * WARP)
    yield broad & filled, Streamed(gpu, SCALARS, True, warps, threads, unroll, teeth=teeth)
    long = at_least(group.columns, 2 * threads)
    yield broad & long, Streamed(gpu, SCALARS, True, warps, threads, unroll, Split.LAUNCHES, blocks, teeth=teeth)


def _one_thread_each(group: LoopWorkload, gpu: Gpu, width: int) -> Condition:
    """Short columns are not worth sharing, if there are enough of them to fill the GPU."""
    return at_most(group.columns, WARP) & at_least(group.rows, gpu.wave * width // 2)


def odd_run_rules(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    """Rows of several runs that are no whole vectors, as where a weight changes in the middle of a row."""
    if not (group.along_rows and len(group.dense.reduced) > 1):
        return
    threads, unroll = min(256, gpu.max_threads), unroll_for(group, 2)
    odd, blocks = ~multiple_of(group.dense.reduced[-1].extent, group.width), gpu.wave // threads // 2
    yield odd & at_most(group.columns, 2 * WARP * group.width), Streamed(gpu, RAGGED, False, WARP, threads // 2, unroll)
    enough = at_least(group.rows, blocks // 2) | at_most(group.columns, 4 * threads * group.width)
    yield odd & enough, Streamed(gpu, RAGGED, False, threads, threads, unroll)


def strided_rules(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    threads, unroll = min(256, gpu.max_threads), unroll_for(group, 4)
    blocks, warps = gpu.wave // threads, threads // WARP
    columns = is_set(TRANSPOSED) if group.along_rows else ~is_set(TRANSPOSED)
    deep = unroll * (2 if len(group.fused.stages) > 1 or group.along_rows else 4)
    starved = at_most(group.rows, blocks * WARP // 2) & at_least(group.columns, threads * 2)
    yield columns & starved, Streamed(gpu, STRIDED, True, warps, threads, deep, Split.LAUNCHES, blocks)
    if not group.along_rows:
        yield columns & _one_thread_each(group, gpu, 1), Streamed(gpu, STRIDED, True, 1, threads, 2 * unroll)
    yield columns, Streamed(gpu, STRIDED, True, warps, threads, deep)
    yield at_most(group.columns, threads * 2), Streamed(gpu, STRIDED, False, 16, threads, unroll)
    enough = at_least(group.rows, blocks // 2) | at_most(group.columns, threads * 32)
    yield enough, Streamed(gpu, STRIDED, False, threads, threads, unroll)
    yield ALWAYS, Streamed(gpu, STRIDED, False, threads, threads, unroll, Split.LAUNCHES, blocks)
    if group.along_rows:  # A block for each of so many rows would be more than a grid can have.
        yield at_most(group.columns, threads * 2), Streamed(gpu, STRIDED, False, 4, threads, 1, wide=True)
    lanes = threads if group.along_rows else warps
    yield ALWAYS, Streamed(gpu, STRIDED, not group.along_rows, lanes, threads, unroll, Split.LAUNCHES, blocks, True)
