"""Elementwise work with transposed operands. A block of each is transposed in registers, and waits on the stack."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from bucketc.ir.dtypes import int64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Prefetch
from bucketc.ir.kernel.statements import Kernel, Pointer, Shared
from bucketc.ir.kernel.values import TRUE, Value, least
from bucketc.ir.targets import INTERLEAVED, Cpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.terms import Access
from bucketc.lower.schedules.common.loops.loop_workload import LoopNest, LoopWorkload
from bucketc.lower.schedules.common.points import legalise
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.cpu.cost_model import CpuLoops, Cycles, LoopWork, grains
from bucketc.lower.schedules.cpu.loops.nested import takes_vectors
from bucketc.lower.schedules.cpu.vectorize import (
    TileRange,
    each,
    each_vector,
    lane_of,
    points_in_a_tile,
    tile_of,
    transposed,
)
from bucketc.symbolic.conditions import NEVER, Condition
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Atom, ceil_div, maximum, minimum

_MOST_TRANSPOSED = 2


@dataclass(frozen=True)
class _Crossing:
    """The `reads` may run `down`, while vectors lie across. Any others that do are gathered."""

    nest: LoopNest
    down: Atom
    reads: list[Access]

    @staticmethod
    def of(group: LoopWorkload, strided: bool) -> _Crossing | None:
        nest = group.strided if strided else group.dense
        if group.fused.reduced or len(nest.kept) < 2 or not (strided or group.crossed):
            return None
        if strided or not group.crossed:
            down, plane = nest.kept[-2], nest.kept[-2:]
            given = (x for x in group.fused.reads if x.buffer.is_callers and not x.lookups)
            reads = [x for x in given if all(nest.step(x, axis) not in (None, 0) for axis in plane)]
        else:
            down = group.crossed[0]
            reads = [x for x in group.crossed[1] if nest.step(x, down) == 1]
        reads = [x for x in reads if not x.guards][:_MOST_TRANSPOSED]
        return _Crossing(nest, down, reads) if reads else None


@dataclass(frozen=True)
class Blocks(CpuLoops):
    """A block is `height` vectors along the axis in which the transposed operands run. `strided` takes any layout."""

    label = "cpu_blocks"

    cpu: Cpu
    height: int
    grain: int
    strided: bool = False

    @classmethod
    def candidates(cls, group: LoopWorkload, cpu: Cpu) -> Iterator[Self]:
        return (cls(cpu, height, grain) for grain in grains(cpu) for height in (2, 8, 16))

    def legal_when(self, group: LoopWorkload) -> Condition:
        return takes_vectors(group, self.strided) if _Crossing.of(group, self.strided) else NEVER

    def cycles(self, group: LoopWorkload, w: LoopWork) -> Cycles:
        return w.vectors * (w.each + w.gathered * 8 * (1 + 1 / self.height)) + w.ends, w.vectors / 256

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        crossing, name = _Crossing.of(group, self.strided), "blocks" + "_strided" * self.strided
        assert crossing
        nest, down, reads = crossing.nest, crossing.down, crossing.reads
        across, lanes = nest.kept[-1], self.cpu.lanes
        height, others = self.height * lanes, [axis for axis in nest.kept if axis not in (down, across)]
        dtypes = [legalise.in_memory(read.buffer.dtype).widened for read in reads]
        vectors = max(2 * self.cpu.cache_bytes // (height * lanes * sum(dtype.itemsize for dtype in dtypes)), 1)
        breadth, pitch = vectors * lanes, (vectors + 1) * lanes  # Lines that lie 2**k apart would share cache sets.
        staging = [Shared(dtype, height * pitch) for dtype in dtypes]
        downs, acrosses = ceil_div(down.extent, height), ceil_div(across.extent, breadth)
        in_block = maximum(minimum(down.extent, height) * minimum(across.extent, breadth), 1)
        cut = TileRange(
            volume(others) * downs * acrosses, points_in_a_tile(group, self.grain, lanes) // 2 // in_block + 1
        )
        b = Builder(facts, int64, cut.count, lanes)

        def block(number: Value) -> None:
            rest, side = b.divide(number, acrosses)
            rest, top = b.divide(rest, downs)
            corner = {**b.unflatten(rest, others), down: top * height, across: side * breadth}
            counts = [
                least(b.size(axis.extent) - corner[axis], most) for axis, most in ((down, height), (across, breadth))
            ]
            for read, staged in zip(reads, staging, strict=True):
                _transpose(b, self.cpu, crossing, read, corner, counts, staged, pitch)

            def visit(row: Value, column: Value, mask: Value) -> None:
                point = {**corner, down: corner[down] + row, across: corner[across] + column}
                scope = Scope(b, group, nest, Chunk.single(point, mask), on_gpu=False)
                for read, staged in zip(reads, staging, strict=True):
                    scope.loaded[read] = (
                        legalise.from_load(b.load(staged, row * pitch + column)[0], read.buffer.dtype),
                    )
                scope.write(group.fused.writes)

            each(b, 0, counts[0], lambda row: each_vector(b, self.cpu, 0, counts[1], lambda *at: visit(row, *at)))

        each(b, *cut.ends(b, tile_of(b)), block)
        return Kernel(name, (b.finish(name),))


def _transpose(
    b: Builder,
    cpu: Cpu,
    crossing: _Crossing,
    read: Access,
    corner: Point,
    counts: list[Value],
    staged: Shared,
    pitch: int,
) -> None:
    nest, down, across = crossing.nest, crossing.down, crossing.nest.kept[-1]
    lanes, lane, (rows, columns) = b.max_threads, lane_of(b), counts
    source = Pointer(read.buffer.address.size, legalise.in_memory(read.buffer.dtype))

    def offset(row: Value, column: Value) -> Value:
        return b.offset(nest.offsets[read], {**corner, down: corner[down] + row, across: corner[across] + column})

    def square(row: Value, column: Value) -> None:
        for k in range(lanes, 2 * lanes):  # Runs are too short for the processor to fetch the next by itself.
            b.emit(Prefetch(source, offset(row, column + k), row.like(1), TRUE))
        places = (offset(row + lane, least(column + k, columns - 1)) for k in range(lanes))
        for k, line in enumerate(transposed(b, [b.load(source, at, 1, row + lane < rows)[0] for at in places])):
            b.store(staged, (row + k) * pitch + column + lane, [line])

    def interleaved(step: int, row: Value) -> None:
        def visit(column: Value, mask: Value) -> None:
            b.store(staged, row * pitch + column, b.load(source, offset(row, row.like(0)) + column * step, 1, mask))

        each_vector(b, replace(cpu, has_masks=False), 0, columns, visit)

    moves = nest.step(read, across)
    given = b.size(0 if moves is None else moves)
    for step in (1, *INTERLEAVED):
        with b.when(given.equals(step)):
            each(b, 0, rows, partial(interleaved, step))
    with b.when((given < 1) | (given > INTERLEAVED[-1])):
        each(b, 0, columns, lambda column: each(b, 0, rows, lambda row: square(row, column), lanes), lanes)
