"""Where each schedule is wanted for reductions along rows that lie in one piece."""

from __future__ import annotations

from collections.abc import Iterator

from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach
from bucketc.lower.schedules.gpu.loop_schedule import (
    RAGGED,
    VECTOR_LADDER,
    VECTORS,
    LoopRule,
    row_slots,
    unroll_for,
)
from bucketc.lower.schedules.gpu.reduce.resident import RowInBlocks, RowsInWarp
from bucketc.lower.schedules.gpu.reduce.staged import StagedRows
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed
from bucketc.lower.schedules.gpu.reduce.teams import BLOCK_BYTES
from bucketc.symbolic.conditions import ALWAYS, at_most


def row_rules(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    most, slots = gpu.max_threads, row_slots(group)
    few = at_most(group.rows, gpu.multiprocessors * 2)
    ladders = {
        VECTORS: VECTOR_LADDER,
        RAGGED: ((8, 2), (16, 2), (16, 4), (32, 4)),
    }
    for reach, ladder in ladders.items():
        yield few, RowInBlocks(gpu, reach, 1, most, most)
        if reach is RAGGED:
            yield from short_rows(group, gpu, 4)
        for lanes, wanted in ladder:
            # Blocks start at a fixed rate, so one with little work for each thread takes more threads.
            each = min(wanted, slots)
            threads = 128 if each >= 4 else 512 if wanted == 1 and _only_reads_one_array(group) else 256
            yield ALWAYS, RowsInWarp(gpu, reach, lanes, each, min(threads, most))
        yield from _long_rows(group, gpu, reach, slots)
    for reach in ladders:
        blocks = gpu.multiprocessors * 4
        yield ALWAYS, Streamed(gpu, reach, False, most // 2, most // 2, unroll_for(group, 2), Split.LAUNCHES, blocks)


def _only_reads_one_array(group: LoopWorkload) -> bool:
    return len(group.fused.varying_reads) == 1 and not group.fused.point_writes


def short_rows(group: LoopWorkload, gpu: Gpu, lanes: int) -> Iterator[LoopRule]:
    """Those that so many lanes can hold. Narrow elements leave fewer instructions to waste on empty slots."""
    threads = min(128, gpu.max_threads)
    if group.width < 8:
        yield at_most(group.columns, lanes * 8), StagedRows(gpu, 8, 16, threads)
        return
    yield at_most(group.columns, 8), StagedRows(gpu, 4, 16, threads)
    yield at_most(group.columns, lanes * 12), StagedRows(gpu, 12, 32, threads)


def _long_rows(group: LoopWorkload, gpu: Gpu, reach: Reach, slots: int) -> Iterator[LoopRule]:
    most, cluster = gpu.max_threads, gpu.max_cluster
    if cluster == 1:
        yield ALWAYS, RowInBlocks(gpu, reach, slots, most, most, least_bytes=BLOCK_BYTES)
        return
    # Small blocks take turns on a multiprocessor, so that one loads while another reduces.
    small = most // 4
    largest = min(4 * most // cluster, most)
    handful = at_most(group.rows, gpu.multiprocessors // 2)
    yield handful, RowInBlocks(gpu, reach, max(slots // 2, 1), small, largest, cluster)
    yield (
        at_most(group.columns, most // 2 * slots * group.width),
        RowInBlocks(gpu, reach, min(slots, 4), most, most, least_bytes=BLOCK_BYTES),
    )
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
