"""Where each schedule for reductions and scans is wanted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bucketc.ir.plan import TRANSPOSED
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.reach import Reach
from bucketc.lower.schedules.common.reuse import tile_axes
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.loop_schedule import (
    RAGGED,
    SCALARS,
    STRIDED,
    VECTOR_LADDER,
    VECTORS,
    LoopRule,
    LoopSpace,
    row_slots,
    unroll_for,
)
from bucketc.lower.schedules.gpu.reduce.register_tile import RegisterTile
from bucketc.lower.schedules.gpu.reduce.resident import RowInBlocks, RowsInWarp
from bucketc.lower.schedules.gpu.reduce.scanned import Scanned
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed
from bucketc.symbolic.conditions import ALWAYS, Condition, all_of, at_least, at_most, is_set


class ReduceSpace(LoopSpace):
    schedules = RowsInWarp, RowInBlocks, Streamed, RegisterTile

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, LoopWorkload) and bool(group.fused.reduced) and not group.fused.running

    def preferred(self) -> Iterator[LoopRule]:
        group, gpu = self.group, self.target
        yield from _reused(group, gpu)
        yield from _rows(group, gpu) if group.along_rows else _columns(group, gpu)
        yield from _any_layout(group, gpu)

    def batch_invariant(self) -> Iterator[LoopRule]:
        return _by_length_alone(self.group, self.target, Streamed)


class ScanSpace(LoopSpace):
    schedules = (Scanned,)

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, LoopWorkload) and bool(group.fused.running)

    def preferred(self) -> Iterator[LoopRule]:
        return _scans(self.group, self.target)

    def batch_invariant(self) -> Iterator[LoopRule]:
        return _by_length_alone(self.group, self.target, Scanned)


def _reused(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    """Where both sides fill a warp's tiles, and there are enough tiles to fill the GPU."""
    if axes := tile_axes(group, group.strided):
        roomy = all_of(at_least(axis.extent, WARP) for axis in axes) & at_least(group.rows, 2 * gpu.wave)
        yield from ((roomy, RegisterTile(gpu, reach, 4)) for reach in (VECTORS, STRIDED))


def _rows(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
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


def _long_rows(group: LoopWorkload, gpu: Gpu, reach: Reach, slots: int) -> Iterator[LoopRule]:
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


def _columns(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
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


def _one_thread_each(group: LoopWorkload, gpu: Gpu, width: int) -> Condition:
    """Short columns are not worth sharing, if there are enough of them to fill the GPU."""
    return at_most(group.columns, WARP) & at_least(group.rows, gpu.wave * width // 2)


def _any_layout(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    threads, unroll = min(256, gpu.max_threads), unroll_for(group, 4)
    blocks, warps = gpu.wave // threads, threads // WARP
    columns = is_set(TRANSPOSED) if group.along_rows else ~is_set(TRANSPOSED)
    deep = unroll * (2 if len(group.fused.stages) > 1 or group.along_rows else 4)
    starved = at_most(group.rows, blocks * WARP // 2) & at_least(group.columns, threads * 2)
    yield columns & starved, Streamed(gpu, STRIDED, True, warps, threads, deep, Split.LAUNCHES, blocks)
    if not group.along_rows:
        yield columns & _one_thread_each(group, gpu, 1), Streamed(gpu, STRIDED, True, 1, threads, 2 * unroll)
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


def _by_length_alone(group: LoopWorkload, gpu: Gpu, kind: type[Streamed]) -> Iterator[LoopRule]:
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
