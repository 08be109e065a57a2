"""Reductions in parts, for columns and for a few long rows. The parts depend on the shape, never on the threads.

Each round is a launch that leaves its parts' totals in scratch memory, and one that joins them. Columns
of just one part need neither: their tile finishes the round.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from bucketc.ir.dtypes import float64, int64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel, Launch, Pointer, Shared
from bucketc.ir.kernel.values import TRUE, Const, Value, least
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.terms import Reduction, Term
from bucketc.lower.schedules.common.loops.accumulate import accumulate, compensated_add, drifts
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.cpu.cost_model import CpuLoops, Cycles, LoopWork, grains
from bucketc.lower.schedules.cpu.loops.nested import sweep, takes_vectors
from bucketc.lower.schedules.cpu.loops.rows import lane_totals
from bucketc.lower.schedules.cpu.vectorize import (
    ENOUGH_TILES,
    TileRange,
    across_lanes,
    each,
    each_vector,
    instructions,
    lane_of,
    loop_invariants,
    points_in_a_tile,
    tile_of,
    totals_over,
    wide_combiner,
)
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import ONE, ZERO, Size, ceil_div

_SLOT = 8  # Bytes for a total of any dtype.
_NARROWEST = 4  # Vectors in a strip. Memory serves shorter runs slowly.


@dataclass(frozen=True)
class SplitReduce(CpuLoops):
    """A part of a column is `depth` long. Unless that `is_fixed`, it is longer where the columns are few."""

    label = "cpu_split_reduce"

    cpu: Cpu
    grain: int
    depth: int = 0
    is_fixed: bool = False

    @classmethod
    def candidates(cls, group: LoopWorkload, cpu: Cpu) -> Iterator[Self]:
        return (cls(cpu, grain, depth) for grain in grains(cpu)[:2] for depth in (0, 32, 128, 512))

    def legal_when(self, group: LoopWorkload) -> Condition:
        fits = group.fused.stages and group.along_rows == (not self.depth)
        return takes_vectors(group) if fits else NEVER

    def cycles(self, group: LoopWorkload, w: LoopWork) -> Cycles:
        depth = self.depth or np.inf
        totals = w.rows * np.maximum(w.columns / depth, 1) / (1 if group.along_rows else w.lanes)
        joins = len(group.fused.stages) * (totals * 12 + 100)
        return w.vectors * (w.each + 2 * (w.fewest_passes - 1)) + joins, w.points / 16384

    def launches(self, group: LoopWorkload) -> int:
        return 2 * len(group.fused.stages) + 1

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        return _Rounds(self, group, facts).kernel()


class _Rounds:
    def __init__(self, schedule: SplitReduce, group: LoopWorkload, facts: Facts) -> None:
        self.cpu, self.group, self.facts, self.nest, self.fused = schedule.cpu, group, facts, group.dense, group.fused
        self.lanes, self.name = self.cpu.lanes, "rows_in_parts" if group.along_rows else "columns_in_parts"
        self.points = points_in_a_tile(group, schedule.grain, self.lanes)
        if group.along_rows:
            first, *rest = self.nest.reduced
            self.parts = TileRange(
                first.extent, self.points // sizes.maximum(volume(rest), 1) + 1 if rest else self.points
            )
        else:
            longer = ZERO if schedule.is_fixed else self.points // (self.nest.kept[-1].extent + self.lanes) // 8 * 8
            self.parts = TileRange(group.columns, sizes.maximum(longer, schedule.depth))
        self.is_split = ONE if group.along_rows else facts.simplify(sizes.less(1, self.parts.count))
        # The rows of a part, with room for whole vectors. Then no two tiles write to one cache line either.
        *outer, inner = (axis.extent for axis in self.nest.kept or [sizes.axis("only", ONE)])
        extents = (*outer, inner if group.along_rows else ceil_div(inner, self.lanes) * self.lanes)
        self.pitch = sizes.product(extents)
        self.place = flatten([axis.size for axis in self.nest.kept], extents) if self.nest.kept else ZERO
        self.values = list(dict.fromkeys(x for k in range(len(self.fused.stages)) for x in self.fused.handed_on(k)))

    def kernel(self) -> Kernel:
        launches: list[Launch] = []
        for number, stage in enumerate(self.fused.stages):
            launches.append((self._along_rows if self.group.along_rows else self._down_columns)(number, stage))
            lanes, points = 1 if self.group.along_rows else self.lanes, self.points // self.parts.count
            if self.is_split != 0:
                join = partial(self._join, number)
                launches.append(
                    sweep(self.cpu, self.facts, "join", lanes, self.nest.kept, points, join, runs=self.is_split)
                )
        if self.fused.late_writes:
            kept, reduced = self.nest.kept, self.nest.reduced
            axes = (*kept, *reduced) if self.group.along_rows else (*kept[:-1], *reduced, kept[-1])
            launches.append(sweep(self.cpu, self.facts, "write", self.lanes, axes, self.points, self._write))
        return Kernel(self.name, tuple(launches), self._value_start(len(self.values)))

    def _start(self, number: int) -> Size:
        return self.is_split * self.pitch * self.parts.count * (_SLOT * number)

    def _totals(self, term: Reduction) -> Pointer:
        """Those of each part."""
        return Pointer(WORKSPACE.size + self._start(self.fused.reductions.index(term)), wide_combiner(term).dtype)

    def _value_start(self, number: int) -> Size:
        return self._start(len(self.fused.reductions)) + self.pitch * (_SLOT * number)

    def _value(self, term: Term) -> Pointer:
        """Where it waits for later rounds."""
        return Pointer(WORKSPACE.size + self._value_start(self.values.index(term)), term.dtype.widened)

    def _offset(self, b: Builder, point: Point, part: Value) -> Value:
        return part * b.size(self.pitch) + b.offset(self.place, point)

    def _row(self, b: Builder, point: Point, mask: Value, rounds: int) -> Scope:
        """With the results of so many rounds."""
        row = Scope(b, self.group, self.nest, Chunk.single(point, mask), on_gpu=False)
        for term in self.fused.handed_on(rounds - 1) if rounds else ():
            row.known[term] = b.load(self._value(term), b.offset(self.place, point))
        return row

    def _along_rows(self, number: int, stage: Sequence[Reduction]) -> Launch:
        b = Builder(self.facts, int64, self.group.rows * self.parts.count, self.lanes)
        (own, part), (first, *rest) = b.divide(tile_of(b), self.parts.count), self.nest.reduced
        row = self._row(b, point := b.unflatten(own, self.nest.kept), TRUE, number)
        combiners = list(map(wide_combiner, stage))
        row.prepare(self.fused.roots_of_round(stage))
        ends, inner = self.parts.ends(b, part), self.nest.reduced[-1]
        stretch = (ends[0].like(0), b.size(inner.extent)) if rest else ends

        def along(at: Point) -> Sequence[Value]:
            return lane_totals(b, stage, inner, *stretch, at, lambda *where: row.along(Chunk.single(*where)))

        def below(index: Value) -> Sequence[Value]:
            return totals_over(b, combiners, rest[:-1], {**point, first: index}, along)

        totals = accumulate(b, combiners, *ends, 1, below) if rest else along(point)
        for term, combiner, total in zip(stage, combiners, totals, strict=True):
            b.store(self._totals(term), self._offset(b, point, part), [across_lanes(b, combiner, total)])
        return b.finish(self.name)

    def _down_columns(self, number: int, stage: Sequence[Reduction]) -> Launch:
        """A strip's totals stay in the first cache, while a few lines at a time stream past them."""
        (*outer, inner), lanes = self.nest.kept, self.lanes
        widest = max(self.cpu.cache_bytes // (2 * _SLOT * lanes * len(stage)), 1) * lanes
        bands, depth = self.parts.count * volume(outer), self.group.columns // self.parts.count + 1
        # Strips are narrower where threads would be short of tiles.
        worth_it = inner.extent // sizes.maximum(self.points // depth, _NARROWEST * lanes)
        wanted = sizes.minimum(worth_it, ceil_div(ENOUGH_TILES, sizes.maximum(bands, 1)))
        strips = sizes.maximum(sizes.maximum(ceil_div(inner.extent, widest), wanted), 1)
        width = ceil_div(inner.extent, strips * lanes) * lanes
        cut = TileRange(bands * strips, self.points // (depth * (width + lanes)) + 1)
        b, wide = Builder(self.facts, int64, cut.count, lanes), {term: wide_combiner(term) for term in stage}
        totals = {term: Shared(wide[term].dtype, widest) for term in stage}
        lost = {term: Shared(float64, widest) for term in stage if drifts(wide[term])}
        invariants = loop_invariants(self.group, self.nest, [inner])
        moving = set(self.fused.needed(self.fused.roots_of_round(stage))) & self.fused.varying - {*invariants}
        cost = sum(map(instructions, moving))
        together = 8 if cost < 8 else 4 if cost < 24 else 2

        def strip(item: Value) -> None:
            rest, side = b.divide(item, strips)
            own, part = b.divide(rest, self.parts.count)
            (start, stop), point, side = self.parts.ends(b, part), b.unflatten(own, outer), side * b.size(width)
            columns = least(b.size(inner.extent) - side, b.size(width))

            def clear(first: Value) -> None:
                for term in stage:
                    b.store(totals[term], first + lane_of(b), [wide[term].start])
                for memory in lost.values():
                    b.store(memory, first + lane_of(b), [Const(0.0, float64)])

            def add(count: int, first: Value) -> None:
                places = [point | b.unflatten(first + k, self.nest.reduced) for k in range(count)]
                starts = (Scope(b, self.group, self.nest, Chunk.single(place), on_gpu=False) for place in places)
                hoisted = [{term: start[term] for term in invariants} for start in starts]

                def visit(index: Value, mask: Value) -> None:
                    row = self._row(b, at := {**point, inner: side + index}, mask, number)
                    lines = [row.along(Chunk.single(at | place, mask)) for place in places]
                    for line, known in zip(lines, hoisted, strict=True):
                        line.known |= known
                    for term in stage:
                        plain, (total,) = Combiner.of(term), b.load(totals[term], index)
                        more = plain.tree([line[term.args[0]][0].to(plain.dtype) for line in lines]).to(total.dtype)
                        if term in lost:
                            total, rest = compensated_add(total, b.load(lost[term], index)[0], more)
                            b.store(lost[term], index, [rest])
                        b.store(totals[term], index, [total if term in lost else wide[term](total, more)])
                    for line in lines:
                        line.write(self.fused.writes_beside(stage))

                each_vector(b, self.cpu, 0, columns, visit)

            def hand_over(first: Value) -> None:
                offset = self._offset(b, {**point, inner: side + first + lane_of(b)}, part)
                for term in stage:
                    b.store(self._totals(term), offset, b.load(totals[term], first + lane_of(b)))

            def finish(index: Value, mask: Value) -> None:
                own = [b.load(totals[term], index)[0] for term in stage]
                self._finish(number, b, {**point, inner: side + index}, mask, own)

            last = stop - (stop - start) % together
            with b.when(columns > 0):
                each(b, 0, columns, clear, lanes)
                each(b, start, last, partial(add, together), together)
                each(b, last, stop, partial(add, 1))
                with b.when(b.size(self.is_split) > 0):
                    each(b, 0, columns, hand_over, lanes)
                with b.when(b.size(self.is_split) < 1):
                    each_vector(b, replace(self.cpu, has_masks=True), 0, columns, finish)

        each(b, *cut.ends(b, tile_of(b)), strip)
        return b.finish(self.name)

    def _join(self, number: int, b: Builder, point: Point, mask: Value) -> None:
        stage = self.fused.stages[number]

        def totals(part: Value) -> list[Value]:
            return [b.load(self._totals(term), self._offset(b, point, part))[0] for term in stage]

        joined = accumulate(b, list(map(wide_combiner, stage)), 0, b.size(self.parts.count), 1, totals)
        self._finish(number, b, point, mask, joined)

    def _finish(self, number: int, b: Builder, point: Point, mask: Value, totals: Sequence[Value]) -> None:
        stage, row = self.fused.stages[number], self._row(b, point, mask, number)
        earlier = set(row.known)
        row.known |= {term: (wide_combiner(term).finish(total),) for term, total in zip(stage, totals, strict=True)}
        for term in (term for term in self.fused.handed_on(number) if term not in earlier):
            b.store(self._value(term), b.offset(self.place, point), row[term])
        if stage is self.fused.stages[-1]:
            row.write(self.fused.row_writes)

    def _write(self, b: Builder, point: Point, mask: Value) -> None:
        row = self._row(b, point, TRUE if self.group.along_rows else mask, len(self.fused.stages))
        row.along(Chunk.single(point, mask)).write(self.fused.point_writes)
