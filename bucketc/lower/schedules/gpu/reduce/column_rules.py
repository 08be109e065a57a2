"""Where each schedule is wanted for reductions down columns, over axes that lie apart, and for any strides."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bucketc.ir.plan import TRANSPOSED
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.loops.deviations import deviations_of
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.gpu.loop_schedule import (
    RAGGED,
    SCALARS,
    STRIDED,
    VECTORS,
    LoopRule,
    unroll_for,
)
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed, reads_of_row
from bucketc.symbolic.conditions import ALWAYS, Condition, at_least, at_most, between, is_set, multiple_of


def column_rules(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    """Threads that share a column pay to combine their totals, so it takes no more of them than fill the GPU."""
    most, unroll, count = gpu.max_threads, unroll_for(group, 4), gpu.multiprocessors
    reductions = len(group.fused.reductions)
    width = max(8 >> (reductions // 2).bit_length(), 1)
    held = min(width, group.width)

    def streamed(across: int, threads: int, unroll: int, split: Split = Split.NONE, width: int = width) -> Streamed:
        threads, blocks = min(threads, most), 1 if split is Split.NONE else 2 * count
        across *= max(8 // (min(width, group.width) * group.widest), 1)  # Or they would read parts of sectors.
        return Streamed(gpu, VECTORS, True, max(threads // across, 1), threads, unroll, split, blocks, max_width=width)

    # Each step of a variance costs a few operations for every column, so it takes long ones.
    has_variance = bool(deviations_of(group.fused))
    alone = streamed(128, 128, unroll << has_variance, width=max(width, min(2 * width, 4)))
    yield _one_thread_each(group, gpu, held), alone
    few = at_most(group.rows, 48 * count) | (at_most(group.rows, 64 * count) & VECTORS.legal_when(group))
    yield few & between(group.columns, WARP + 1, 8 * WARP), _short_combs(group, gpu)
    yield at_most(group.columns, 64), streamed(16, 128, unroll)
    is_variance, plenty = reductions == 2 and has_variance, at_least(group.rows, gpu.wave * held // 32)
    if is_variance:
        yield plenty, streamed(16, 256, 2 * unroll, width=8)
    yield plenty & at_most(group.columns, 256), streamed(16, 128, unroll)
    enough = (64 if len(group.fused.stages) > 1 else 16 * held) * count
    yield at_least(group.rows, enough) & at_most(group.columns, 128), streamed(16, 128, unroll)
    if reads_of_row(group) == 1:
        yield at_least(group.rows, gpu.wave * held // 10), streamed(16, 128, unroll)
    yield at_least(group.rows, 8 * group.width * count), streamed(8, 512, unroll)
    # A second launch costs as much as a few more steps of the loop.
    filled = at_least(group.rows, 3 * group.width * count) & at_most(group.columns, 16 * most // width)
    yield filled | at_most(group.columns, most), streamed(4, 256, 2 * unroll)
    if group.fused.point_writes and not group.fused.late_writes and group.widest >= 4:  # Combs store longer runs.
        yield VECTORS.legal_when(group), _split_combs(group, gpu)
    if reductions == 2:
        wanted = ALWAYS if is_variance else at_least(group.rows, 16 * group.width)
        yield wanted, streamed(16, 256, unroll << is_variance, Split.LAUNCHES, 8)
    yield ALWAYS, streamed(8, 512, unroll, Split.LAUNCHES)
    yield from _odd_widths(group, gpu)


def _odd_widths(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    """Dense columns that are no whole vectors. The strided rules take those that are short and narrow."""
    threads, unroll, teeth = min(256, gpu.max_threads), unroll_for(group, 4), 4
    count, warps = gpu.multiprocessors, threads // WARP
    yield _one_thread_each(group, gpu, teeth), Streamed(gpu, SCALARS, True, 1, threads, unroll, teeth=teeth)
    filled = at_least(group.rows, 2 * count * teeth * WARP)
    yield filled, Streamed(gpu, SCALARS, True, warps, threads, unroll, teeth=teeth)
    yield at_least(group.columns, 2 * threads), _split_combs(group, gpu)
    if group.fused.point_writes:
        narrow = replace(_split_combs(group, gpu), lanes=2 * warps)
        yield at_least(group.columns, 2 * threads) & at_least(group.rows, narrow.gap * teeth + 1), narrow
    if group.fused.lookups:  # An index then serves at least two columns.
        yield at_least(group.rows, gpu.wave // WARP) & at_least(group.columns, 4 * WARP), _short_combs(group, gpu)
    # The few tiles of a narrow array add up all the parts, so those are few, and as large as registers allow.
    large = min(threads << (len(group.fused.varying_reads) == 1), gpu.max_threads)
    yield (
        _is_starved(group, gpu),
        Streamed(gpu, SCALARS, True, large // WARP, large, _depth(group), Split.LAUNCHES, 2 * count),
    )


def _is_starved(group: LoopWorkload, gpu: Gpu) -> Condition:
    """Whether a block for each warp's breadth of columns would leave the GPU half empty for long."""
    threads = min(256, gpu.max_threads)
    return at_most(group.rows, gpu.wave // threads * WARP // 2) & at_least(group.columns, 2 * threads)


def _depth(group: LoopWorkload) -> int:
    """The single elements that a thread loads from a column in one step. 64-bit values take too many registers."""
    is_wide = any(term.dtype.itemsize == 8 for term in group.fused.varying)
    return unroll_for(group, 4) * (2 if len(group.fused.stages) > 1 or group.along_rows else 1 if is_wide else 4)


def _split_combs(group: LoopWorkload, gpu: Gpu) -> Streamed:
    """Registers may hold only three blocks on a multiprocessor, and a second wave would be mostly idle."""
    threads, blocks = min(256, gpu.max_threads), 3 * gpu.multiprocessors
    return Streamed(gpu, SCALARS, True, threads // WARP, threads, unroll_for(group, 4), Split.LAUNCHES, blocks, teeth=4)


def _short_combs(group: LoopWorkload, gpu: Gpu) -> Streamed:
    """For small arrays, which are all latency: many blocks, in which a thread has few totals to combine."""
    threads = min(256, gpu.max_threads)
    return Streamed(gpu, SCALARS, True, threads // 8, threads, unroll_for(group, 4), teeth=2)


def _one_thread_each(group: LoopWorkload, gpu: Gpu, width: int) -> Condition:
    """The longer the columns, the more of them it takes. A long one that is read twice would leave the cache."""
    wanted = at_most(group.columns, 8) | (at_most(group.columns, WARP) & at_least(group.rows, gpu.wave * width // 8))
    return wanted | at_least(group.rows, gpu.wave * width // 2) if reads_of_row(group) == 1 else wanted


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
    deep, lanes = _depth(group), threads if group.along_rows else warps
    general = Streamed(gpu, STRIDED, not group.along_rows, lanes, threads, unroll, Split.LAUNCHES, blocks, True)
    split = Streamed(gpu, STRIDED, True, warps, threads, deep, Split.LAUNCHES, blocks)
    # Dense columns have their own, and the others are too rare for more kernels.
    yield columns & _is_starved(group, gpu), split if group.along_rows else general
    if not group.along_rows:
        yield columns & _one_thread_each(group, gpu, 1), Streamed(gpu, STRIDED, True, 1, threads, min(deep, 2 * unroll))
    yield columns, Streamed(gpu, STRIDED, True, warps, threads, deep)
    yield at_most(group.columns, threads * 2), Streamed(gpu, STRIDED, False, 16, threads, unroll)
    if group.along_rows:
        enough = at_least(group.rows, blocks // 2) | at_most(group.columns, threads * 32)
        yield enough, Streamed(gpu, STRIDED, False, threads, threads, unroll)
    yield ALWAYS, Streamed(gpu, STRIDED, False, threads, threads, unroll, Split.LAUNCHES, blocks)
    if group.along_rows:  # A block for each of so many rows would be more than a grid can have.
        yield at_most(group.columns, threads * 2), Streamed(gpu, STRIDED, False, 4, threads, 1, wide=True)
    yield ALWAYS, general
