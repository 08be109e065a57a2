"""Reductions along rows and down columns in one pass. A block takes a band of rows, one after another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Prefetch
from bucketc.ir.kernel.statements import Barrier, Kernel
from bucketc.ir.kernel.values import Const, Value, apply
from bucketc.ir.targets import VECTOR_BYTES, WARP, Gpu
from bucketc.lower.fusion.formula import total_name
from bucketc.lower.fusion.terms import BandTotal
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach, fits_32_bits, is_block
from bucketc.lower.schedules.common.points.chunks import Chunk, Line
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import pointer_to
from bucketc.lower.schedules.common.schedule import Rule
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, STRIDED, VECTORS, LoopRule, LoopSchedule, LoopSpace
from bucketc.lower.schedules.gpu.reduce.all_reduce import RowAllReduce
from bucketc.lower.schedules.gpu.reduce.resident import reduce_in_registers
from bucketc.lower.schedules.gpu.roofline import IN_BLOCK, LOAD, Effort
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, at_least, at_most, between
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ZERO, Size, ceil_div

_POINTS = 8  # Of a row, in each thread.
_LOWEST, _HIGHEST = 4, 64  # Rows in a band. So few can be summed with no compensation.
_AHEAD = 2  # Rows that are on their way into L2.


def bands_pay(gpu: Gpu, rows: Size, length: Size) -> Condition:
    """Where a row fills half a warp and fits a block, and the arrays are too large for a second pass to find in L2."""
    return between(length, WARP * _POINTS // 2, gpu.max_threads * _POINTS) & at_least(rows * length, 16 * gpu.wave)


def band_height(gpu: Gpu, rows: Size, length: Size) -> Size:
    """The bands fill whole waves, in which half of the threads that could be resident are."""
    threads = ceil_div(length, WARP * _POINTS) * WARP
    wave = sizes.maximum(gpu.resident_threads // 2 // threads, 1) * gpu.multiprocessors
    waves = ceil_div(rows, wave * _HIGHEST)
    return sizes.named(sizes.maximum(ceil_div(rows, wave * waves), _LOWEST), 0)


@dataclass(frozen=True)
class Bands(LoopSchedule):
    """Each thread keeps its own columns' totals in registers. The host sizes the block to the row."""

    label = "bands"

    gpu: Gpu
    reach: Reach
    max_threads: int

    @classmethod
    def candidates(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        return (cls(gpu, VECTORS, gpu.max_threads // share) for share in (1, 2, 4))

    def legal_when(self, group: LoopWorkload) -> Condition:
        can_be_cut = self.reach is not RAGGED and (group.along_rows or not self.reach.has_vectors)
        if not (group.fused.band_writes and can_be_cut and is_block(self.gpu, self.max_threads)):
            return NEVER
        fits = at_most(group.columns, self.max_threads * _POINTS) & fits_32_bits(group, self.gpu, group.rows)
        return self.reach.legal_when(group) & fits

    def effort(self, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> Effort:
        height, threads = shapes[_totals(group)[0].height], np.ceil(columns / (WARP * _POINTS)) * WARP
        wait = height * (LOAD / 2 + len(group.fused.stages) * IN_BLOCK)
        return Effort(np.ceil(rows / height), threads, height * _POINTS, _POINTS, wait)

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        fused, nest, totals = group.fused, self.reach.nest(group), _totals(group)
        line, height = Line(group, nest.reduced, self.reach), totals[0].height
        warps = sizes.minimum(sizes.maximum(ceil_div(group.columns, WARP * _POINTS), 1), self.max_threads // WARP)
        b, slots = Builder(facts, int32, ceil_div(group.rows, height), warps * WARP), _POINTS // line.width
        numbers = [b.thread // WARP * (slots * WARP) + b.thread % WARP + k * WARP for k in range(slots)]
        chunks = [line.chunk(b, number, Const(0, int32)) for number in numbers]
        all_reduce = RowAllReduce(b, b.max_threads, fused.stages)
        top = b.tile * b.size(height, name="height")
        bottom = apply("minimum", top + b.size(height), b.size(group.rows))
        combiners = [Combiner.of(term) for term in totals for _ in range(_POINTS)]

        def scopes_at(number: Value) -> tuple[Scope, list[Scope]]:
            row = Scope(b, group, nest, Chunk.single(point := b.unflatten(number, fused.kept), number < bottom))
            return row, [row.along(chunk.within(point, row.chunk.some)) for chunk in chunks]

        def one_row(down: Value, so_far: Sequence[Value]) -> list[Value]:
            number = top + down
            if self.reach is VECTORS and self.gpu.has_tma:
                _prefetch(b, group, b.unflatten(number + _AHEAD, fused.kept), number + _AHEAD < bottom)
            row, scopes = scopes_at(number)
            reduce_in_registers(row, scopes, all_reduce, _POINTS)
            b.comment("Add to the columns' totals, and store the row's results.")
            more = [x for term in totals for scope in scopes for x in scope.operands(term.args[0], Combiner.of(term))]
            for scope in scopes:
                scope.write([write for write in fused.point_writes if write not in fused.band_writes])
            row.write(fused.row_writes, b.thread.equals(0))
            if len(fused.stages) == 1 and b.max_threads > WARP:  # With more, each round's barrier guards the others.
                b.emit(Barrier())
            return [combine(*pair) for combine, *pair in zip(combiners, so_far, more, strict=True)]

        names = [f"column_{total_name(combiner.op)}" for combiner in combiners]
        sums = iter(b.loop(0, b.size(height), 1, [combiner.start for combiner in combiners], one_row, "row", names))
        b.comment("Store the band's totals.")
        scopes = scopes_at(top)[1]
        for term in totals:
            for scope in scopes:
                scope.known[term] = tuple(Combiner.of(term).finish(next(sums)) for _ in range(line.width))
        for scope in scopes:
            scope.write(fused.band_writes)
        return Kernel(name := f"bands_{self.reach.value}_{self.max_threads}", (b.finish(name),))


def _totals(group: LoopWorkload) -> list[BandTotal]:
    return [write.term for write in group.fused.writes if isinstance(write.term, BandTotal)]


def _prefetch(b: Builder, group: LoopWorkload, row: Point, exists: Value) -> None:
    """A block works on one row at a time, so without this too few bytes would be in flight."""
    (along,) = group.dense.reduced
    whole = (x for x in group.fused.reads if x.axes == {*group.axes} and not x.guards)
    for access in (x for x in whole if x in group.vectors(along, group.width)):
        if group.width * (itemsize := access.buffer.dtype.itemsize) == VECTOR_BYTES:
            start = b.offset(group.dense.offsets[access].substitute({along: ZERO}), row)
            b.emit(Prefetch(pointer_to(access), start, b.size(along.extent * itemsize), exists & b.thread.equals(0)))


class BandSpace(LoopSpace):
    schedules = (Bands,)

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, LoopWorkload) and bool(group.fused.band_writes)

    def preferred(self) -> Iterator[LoopRule]:
        """A smaller block leaves each thread more registers."""
        gpu = self.target
        for reach, share in ((VECTORS, 2), (VECTORS, 1), (STRIDED, 1)):
            yield ALWAYS, Bands(gpu, reach, gpu.max_threads // share)

    def general(self) -> Iterator[Rule]:
        yield ALWAYS, Bands(self.target, STRIDED, self.target.max_threads)
