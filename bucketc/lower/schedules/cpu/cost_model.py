"""A model of a CPU schedule's time, in the cycles of one core. It places default edges, and ranks what is not timed."""

from __future__ import annotations

from typing import Any

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.cpu.loops.blocks import Blocks
from bucketc.lower.schedules.cpu.loops.narrow import Narrow, end_to_end, same_in_each_row
from bucketc.lower.schedules.cpu.loops.nested import Loops
from bucketc.lower.schedules.cpu.loops.register_transpose import RegisterTranspose, transposed_accesses
from bucketc.lower.schedules.cpu.loops.row_scan import RowScan
from bucketc.lower.schedules.cpu.loops.rows import Rows, costly_terms
from bucketc.lower.schedules.cpu.loops.short_rows import ShortRows
from bucketc.lower.schedules.cpu.loops.split_reduce import SplitReduce
from bucketc.lower.schedules.cpu.matmul.few_rows import Dots, Strips
from bucketc.lower.schedules.cpu.matmul.panels import Panels, panel_width
from bucketc.lower.schedules.cpu.vectorize import cycles_for_a_vector, instructions

SCHEDULES = Loops, Narrow, RegisterTranspose, Rows, ShortRows, RowScan, SplitReduce, Blocks, Panels, Dots, Strips

ASSUMED_THREADS = 4  # Results must not depend on the machine's cores, so neither may an edge.
_CLOCK = 3e9
_CALL, _HAND_OVER = 3000, 4000
_GATHER = 2.0  # For each lane.
_OUT_OF_ORDER = 12  # For a vector that does not follow the one before it in memory.
_ROUND = 25  # To join the lanes of one row, and start the next loop.
_PARTIAL = 25  # For the vector at the end of a row, where masks are slow.
_STREAM = 8  # Bytes in a cycle, for each core, from beyond its own caches.


def seconds(schedule: Any, group: LoopWorkload, shapes: Shapes) -> NDArray:
    def sized(*sizes: Any) -> list[NDArray]:
        return [np.maximum(shapes[size], 1) for size in sizes]

    if isinstance(group, MatmulWorkload) and isinstance(schedule, Panels | Dots | Strips):
        batches, *each = sized(group.batches, group.m, group.n, group.k)
        cycles, pieces = (batches * figure for figure in matmul_cycles(schedule, group, *each))
    else:
        rows, columns, inner = sized(group.rows, group.columns, group.inner.extent if group.inner else group.rows)
        cycles, pieces = row_cycles(schedule, group, rows, columns, inner)
    threads = np.clip(np.minimum(cycles // schedule.grain, pieces), 1, ASSUMED_THREADS)
    launches = 2 * len(group.fused.stages) + 1 if isinstance(schedule, SplitReduce) else 1
    return np.asarray((_CALL + cycles / threads + launches * _HAND_OVER * (threads > 1)) / _CLOCK)


def row_cycles(schedule: Any, group: LoopWorkload, rows: Any, columns: Any, inner: Any) -> tuple[Any, Any]:
    """All the work, and the most pieces that it can be cut into. `inner` is the length along which memory runs."""
    fused, lanes, points = group.fused, schedule.cpu.lanes, rows * columns
    passes, each = len(fused.stages) + bool(fused.point_writes), cycles_for_a_vector(group)
    if not getattr(schedule, "keeps", isinstance(schedule, ShortRows | RegisterTranspose)):
        each += sum(instructions(term) for term in costly_terms(fused)) if fused.reduced else 0
    vectors, gathered = points / inner * np.ceil(inner / lanes), len(group.crossed[1]) if group.crossed else 0
    ends = 0 if schedule.cpu.has_masks else points / inner * (inner % lanes > 0) * _PARTIAL
    match schedule:
        case Loops(in_vectors=False):
            return points * (each / 2 + gathered), rows
        case Loops() if group.along_rows:
            whole = sum(len(access.axes) == len(group.main.axes) for access in fused.reads)
            accesses = whole * passes + len(fused.point_writes)
            return np.ceil(rows / lanes) * columns * (each + accesses * lanes * _GATHER), rows / lanes
        case Loops():
            # Down a long column, each vector is a cache line that nothing has fetched ahead.
            return vectors * (each + gathered * lanes * _GATHER + passes * np.clip(columns / 2, 0, 16)), rows / lanes
        case Narrow():
            scattered = len(set(fused.accesses).difference(end_to_end(group), same_in_each_row(group)))
            return points / lanes * (each + _OUT_OF_ORDER + scattered * lanes) + inner * _ROUND, points / 4096
        case RegisterTranspose():
            iteration = lanes * (1 if schedule.cpu.has_masks else 4) + schedule.reach * np.log2(lanes) * 1.5
            iterations = sum(map(len, transposed_accesses(group))) * iteration
            return np.ceil(points / inner / lanes) * (iterations + inner * each), points / inner / lanes
        case RowScan():
            return vectors * (each + 4 * np.log2(lanes)), rows
        case Rows():
            return vectors * each + rows * passes * _ROUND, rows
        case ShortRows():
            return vectors * (each + passes) + np.maximum(rows, lanes) * passes * 3 + ends, rows / lanes
        case Blocks():
            return vectors * (each + gathered * 8 * (1 + 1 / schedule.height)) + ends, vectors / 256
    depth = schedule.depth or np.inf
    joins = len(fused.stages) * (rows * np.maximum(columns / depth, 1) / (1 if group.along_rows else lanes) * 12 + 100)
    return vectors * (each + 2 * (passes - 1)) + joins, points / np.minimum(depth * rows, 16384)


def matmul_cycles(schedule: Any, group: MatmulWorkload, m: Any, n: Any, k: Any) -> tuple[Any, Any]:
    """The same for one matrix of a batch. A vector of products takes a cycle."""
    cpu, stream = schedule.cpu, n * k * group.factors[1].dtype.itemsize / _STREAM
    lanes, finish = cpu.lanes, m * np.ceil(n / cpu.lanes) * group.later_instructions
    if isinstance(schedule, Dots):
        dots = np.ceil(m / schedule.rows) * schedule.rows * np.ceil(n / schedule.columns) * schedule.columns
        each = 1 + (1 / schedule.rows + 1 / schedule.columns) / 3
        return np.maximum(dots * (np.ceil(k / lanes) * each + 8), stream) + finish, np.ceil(n / lanes) * m
    if isinstance(schedule, Strips):
        # The more rows there are, the narrower a strip is, and the less of the waiting for memory is hidden.
        height, waits = min(schedule.rows, cpu.registers // 8), stream * min(schedule.rows / 16, 1)
        products = np.ceil(m / height) * height * k * np.ceil(n / lanes) * 1.4
        return np.maximum(products + waits, stream) + finish, np.maximum(n * schedule.rows / 8192, 2)
    width, blocks = panel_width(group, cpu), np.ceil(m / schedule.height)
    vectors = np.ceil(n / width) * width / lanes * k
    products = vectors * np.ceil(m / 2) * 2
    if any(buffer.panel for buffer in group.fused.operands):
        return np.maximum(products + vectors * blocks, stream) + finish, blocks * np.ceil(n / width)
    return products + blocks * (vectors * 4 + stream) + finish, blocks * np.ceil(n / width)
