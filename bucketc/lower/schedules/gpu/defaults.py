"""Where each schedule is fastest: the default bucket edges, worked out from the target's description."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bucketc.ir.plan import TRANSPOSED
from bucketc.ir.targets import VECTOR_BYTES, WARP, Gpu, Target
from bucketc.lower.buckets.partition import Rule
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import Empty, Reach, Unchanged
from bucketc.lower.schedules.cpu.loops.space import cpu_rules
from bucketc.lower.schedules.gpu.elementwise.flat import Flat
from bucketc.lower.schedules.gpu.elementwise.tiled import Tiled
from bucketc.lower.schedules.gpu.matmul.space import matmul_rules
from bucketc.lower.schedules.gpu.reduce.resident import RowInBlocks, RowsInWarp
from bucketc.lower.schedules.gpu.reduce.scanned import Scanned
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed
from bucketc.symbolic.conditions import ALWAYS, at_least, at_most, is_set

VECTORS, RAGGED, SCALARS, STRIDED = Reach.VECTORS, Reach.RAGGED, Reach.SCALARS, Reach.STRIDED
TRIVIAL_RULES: tuple[Rule, ...] = (ALWAYS, Empty()), (ALWAYS, Unchanged())
Ladder = tuple[tuple[int, int], ...]  # Lanes for a row, and chunks for each of them.
VECTOR_LADDER: Ladder = (1, 1), (2, 2), (8, 1), (8, 2), (16, 2), (16, 4), (32, 4)


def default_rules(group: LoopWorkload, target: Target) -> Iterator[Rule]:
    """Schedules in order of preference, each with the condition under which it is wanted."""
    yield from TRIVIAL_RULES
    if not isinstance(target, Gpu):
        yield from cpu_rules(group, target)
    elif isinstance(group, MatmulWorkload) and group.has_matrices:
        yield from matmul_rules(group, target)
        yield from last_resorts(group, target)
    elif group.fused.running:
        yield from _scans(group, target)
    elif not group.fused.reduced:
        yield from _transposes(group, target)
        yield from _elementwise(group, target)
    else:
        yield from _rows(group, target) if group.along_rows else _columns(group, target)
        yield from _any_layout(group, target)


def unroll_for(group: LoopWorkload, wanted: int) -> int:
    """Less for a long body, which hides its loads by itself and would be slow to compile."""
    weight = len(group.fused.terms) + 4 * len(group.fused.reads)
    return max(wanted // (1 if weight <= 64 else 2 if weight <= 128 else 4), 1)


def _elementwise(group: LoopWorkload, gpu: Gpu) -> Iterator[Rule]:
    # One full vector for each thread keeps memory busy, and more only lengthens the last wave.
    threads = min(256, gpu.max_threads)
    unroll = unroll_for(group, VECTOR_BYTES // (group.width * group.widest))
    small = at_most(group.rows, gpu.wave * group.width // 2)
    for reach in (VECTORS, RAGGED):
        yield small, Flat(gpu, reach, threads // 2, 1)
        yield ALWAYS, Flat(gpu, reach, threads, unroll)
    yield ALWAYS, Flat(gpu, VECTORS, threads, unroll_for(group, 2), wide=True)
    if len(group.strided.kept) > 1:
        roomy = at_least(group.strided.kept[-1].extent, 8) & at_least(group.strided.kept[-2].extent, 8)
        yield is_set(TRANSPOSED) & roomy, Tiled(gpu, STRIDED, 32, 32, threads)
    yield ALWAYS, Flat(gpu, STRIDED, threads, unroll_for(group, 4))
    yield ALWAYS, Flat(gpu, STRIDED, threads, 1, wide=True)


def _transposes(group: LoopWorkload, gpu: Gpu) -> Iterator[Rule]:
    if not group.crossed or not group.inner:
        return
    threads, width, down = min(256, gpu.max_threads), group.width, group.crossed[0].extent
    # Where either side is very short, plain gathers waste little of each cache line.
    worth_it = at_least(down, 3) & at_least(group.inner.extent, 4 * width + 1)
    low = at_most(down, 32) | at_most(group.rows, gpu.wave)
    for reach in (VECTORS, RAGGED):
        yield worth_it & at_most(down, 8), Tiled(gpu, reach, 8, 16 * width, threads // 2, RAGGED)
        yield worth_it & low, Tiled(gpu, reach, 16, 8 * width, threads // 2, RAGGED)
        for reads in (reach, RAGGED):
            yield worth_it, Tiled(gpu, reach, 64, 8 * width, threads, reads)


def row_slots(group: LoopWorkload) -> int:
    """A thread has registers for some 32 values that outlive a reduction."""
    return max(unroll_for(group, 32 // group.width) >> (group.fused.held - 1).bit_length(), 1)


def _rows(group: LoopWorkload, gpu: Gpu) -> Iterator[Rule]:
    most, slots = gpu.max_threads, row_slots(group)
    few = at_most(group.rows, gpu.multiprocessors * 2)
    ladders = {
        VECTORS: VECTOR_LADDER,
        RAGGED: ((4, 1), (8, 2), (16, 2), (16, 4), (32, 4)),
    }
    for reach, ladder in ladders.items():
        yield few, RowInBlocks(gpu, reach, 1, most, most)
        if reach is RAGGED:
            yield at_most(group.columns, 8), RowsInWarp(gpu, SCALARS, 2, 4, min(256, most))
        for lanes, wanted in ladder:
            # Blocks start at a fixed rate, so one with little work for each thread takes more threads.
            each = min(wanted, slots)
            yield ALWAYS, RowsInWarp(gpu, reach, lanes, each, min(256 if each < 4 else 128, most))
        yield from _long_rows(group, gpu, reach, slots)
    for reach in ladders:
        blocks = gpu.multiprocessors * 4
        yield ALWAYS, Streamed(gpu, reach, False, most // 2, most // 2, unroll_for(group, 2), Split.LAUNCHES, blocks)


def _long_rows(group: LoopWorkload, gpu: Gpu, reach: Reach, slots: int) -> Iterator[Rule]:
    most, cluster = gpu.max_threads, gpu.max_cluster
    if cluster == 1:
        yield ALWAYS, RowInBlocks(gpu, reach, slots, most, most)
        return
    # Small blocks take turns on a multiprocessor, so that one loads while another reduces.
    small = most // 4
    largest = min(4 * most // cluster, most)
    handful = at_most(group.rows, gpu.multiprocessors // 2)
    yield handful, RowInBlocks(gpu, reach, max(slots // 2, 1), small, largest, cluster)
    yield at_most(group.columns, most // 2 * slots * group.width), RowInBlocks(gpu, reach, min(slots, 4), most, most)
    whole_reads = sum(len(read.axes) == len(group.main.axes) for read in group.fused.reads)
    if whole_reads > 1 or group.widest > 2 or slots * group.width < 32:
        largest = min(2 * largest, most)
        yield ALWAYS, RowInBlocks(gpu, reach, slots, small, largest, cluster, most // largest)
        return
    if reach is VECTORS:
        yield handful, RowInBlocks(gpu, reach, slots, small, largest, cluster)
    # One narrow operand needs twice the values in a thread to keep as many bytes in flight.
    resident = max((3 if reach is VECTORS or len(group.fused.reads) == 1 else 2) * small // largest, 1)
    yield ALWAYS, RowInBlocks(gpu, reach, 2 * slots, max(small // 2, WARP), largest, cluster, resident)


def _columns(group: LoopWorkload, gpu: Gpu) -> Iterator[Rule]:
    most, unroll, count = gpu.max_threads, unroll_for(group, 4), gpu.multiprocessors
    width = max(8 >> (len(group.fused.reductions) // 2).bit_length(), 1)

    def streamed(teams: int, threads: int, unroll: int, split: Split = Split.NONE) -> Streamed:
        threads = min(threads, most)
        blocks = 1 if split is Split.NONE else 2 * count
        return Streamed(gpu, VECTORS, True, max(threads // teams, 1), threads, unroll, split, blocks, max_width=width)

    yield at_most(group.columns, 4), streamed(128, 128, unroll)
    yield at_most(group.columns, 64), streamed(16, 128, unroll)
    yield at_least(group.rows, 8 * group.width * count), streamed(8, 512, unroll)
    # A second launch costs as much as a few more steps of the loop.
    filled = at_least(group.rows, 3 * group.width * count) & at_most(group.columns, 2 * most)
    yield filled | at_most(group.columns, most), streamed(4, 256, 2 * unroll)
    yield ALWAYS, streamed(8, 512, unroll, Split.LAUNCHES)


def _any_layout(group: LoopWorkload, gpu: Gpu) -> Iterator[Rule]:
    threads, unroll = min(256, gpu.max_threads), unroll_for(group, 4)
    blocks, warps = gpu.wave // threads, threads // WARP
    columns = is_set(TRANSPOSED) if group.along_rows else ~is_set(TRANSPOSED)
    deep = unroll * (2 if len(group.fused.stages) > 1 or group.along_rows else 4)
    starved = at_most(group.rows, blocks * WARP // 2) & at_least(group.columns, threads * 2)
    yield columns & starved, Streamed(gpu, STRIDED, True, warps, threads, deep, Split.LAUNCHES, blocks)
    if not group.along_rows:
        yield columns & at_least(group.rows, blocks * WARP), Streamed(gpu, STRIDED, True, warps // 2, threads, deep)
    yield columns, Streamed(gpu, STRIDED, True, warps, threads, deep)
    yield at_most(group.columns, threads * 2), Streamed(gpu, STRIDED, False, 16, threads, unroll)
    enough = at_least(group.rows, blocks // 2) | at_most(group.columns, threads * 32)
    yield enough, Streamed(gpu, STRIDED, False, threads, threads, unroll)
    yield ALWAYS, Streamed(gpu, STRIDED, False, threads, threads, unroll, Split.LAUNCHES, blocks)
    if group.along_rows:  # A block for each of so many rows would be more than a grid can have.
        yield at_most(group.columns, threads * 2), Streamed(gpu, STRIDED, False, 4, threads, 1, wide=True)
    lanes = threads if group.along_rows else warps
    yield ALWAYS, Streamed(gpu, STRIDED, not group.along_rows, lanes, threads, unroll, Split.LAUNCHES, blocks, True)


def last_resorts(group: LoopWorkload, gpu: Gpu) -> Iterator[Rule]:
    """Where K is 0, or a size needs 64 bits, a product is taken as any other sum."""
    threads = min(256, gpu.max_threads)
    deep = at_least(group.columns, gpu.index_limit) & at_most(group.rows, gpu.wave)
    yield deep, Streamed(gpu, STRIDED, False, threads, threads, 1, Split.LAUNCHES, gpu.wave // threads, True)
    yield ALWAYS, Streamed(gpu, STRIDED, True, 1, threads, 1, wide=True)


def _scans(group: LoopWorkload, gpu: Gpu) -> Iterator[Rule]:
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
            teams = 16 if reach is VECTORS else WARP
            long = Scanned(gpu, reach, True, threads // teams, threads, unroll * (1 + (width == 1)), max_width=4)
            enough = at_least(group.rows, blocks // 2 * teams * min(width, 4)) | at_most(group.columns, threads)
        yield enough, long
        yield ALWAYS, replace(long, split=Split.LAUNCHES, blocks=blocks)
    if group.along_rows:
        yield at_most(group.columns, threads * 2), Scanned(gpu, STRIDED, False, 4, threads, 1, wide=True)
    yield ALWAYS, replace(long, split=Split.LAUNCHES, blocks=blocks, wide=True)
