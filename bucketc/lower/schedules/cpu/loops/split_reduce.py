"""Reductions in parts, for columns and for a few long rows. The parts depend on the shape, never on the threads.

Each round is a launch that leaves its parts' totals in scratch memory, and one that joins them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from bucketc.ir.dtypes import float64, int64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel, Launch, Pointer, Shared
from bucketc.ir.kernel.values import TRUE, Const, Value
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import Reduction, Term
from bucketc.lower.schedules.common.accumulate import accumulate, compensated_add, drifts
from bucketc.lower.schedules.common.chunks import Chunk
from bucketc.lower.schedules.common.legalise import Combiner
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points import Scope
from bucketc.lower.schedules.cpu.cost_model import CpuLoops, Cycles, LoopWork, grains
from bucketc.lower.schedules.cpu.loops.nested import sweep, takes_vectors
from bucketc.lower.schedules.cpu.loops.rows import lane_totals
from bucketc.lower.schedules.cpu.vectorize import (
    TileRange,
    across_lanes,
    cycles_for_a_vector,
    each,
    each_vector,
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
from bucketc.symbolic.sizes import ZERO, Size, ceil_div

_SLOT = 8  # Bytes for a total of any dtype.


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
        return w.vectors * (w.each + 2 * (w.passes - 1)) + joins, w.points / np.minimum(depth * w.rows, 16384)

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
        # The rows of a part, with room for whole vectors. Then no two tiles write to one cache line either.
        *outer, inner = (axis.extent for axis in self.nest.kept or [sizes.axis("only", sizes.ONE)])
        extents = (*outer, inner if group.along_rows else ceil_div(inner, self.lanes) * self.lanes)
        self.pitch = sizes.product(extents)
        self.place = flatten([axis.size for axis in self.nest.kept], extents) if self.nest.kept else ZERO
        self.values = list(dict.fromkeys(x for k in range(len(self.fused.stages)) for x in self.fused.handed_on(k)))

    def kernel(self) -> Kernel:
        launches: list[Launch] = []
        for number, stage in enumerate(self.fused.stages):
            launches.append((self._along_rows if self.group.along_rows else self._down_columns)(number, stage))
            lanes, points = 1 if self.group.along_rows else self.lanes, self.points // self.parts.count
            launches.append(
                sweep(self.cpu, self.facts, "join", lanes, self.nest.kept, points, partial(self._join, number))
            )
        if self.fused.late_writes:
            kept, reduced = self.nest.kept, self.nest.reduced
            axes = (*kept, *reduced) if self.group.along_rows else (*kept[:-1], *reduced, kept[-1])
            launches.append(sweep(self.cpu, self.facts, "write", self.lanes, axes, self.points, self._write))
        return Kernel(self.name, tuple(launches), self._value_start(len(self.values)))

    def _start(self, number: int) -> Size:
        return self.pitch * self.parts.count * (_SLOT * number)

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
        *outer, inner = self.nest.kept
        breadth = max(self.cpu.cache_bytes // (4 * _SLOT * self.lanes * len(stage)), 1) * self.lanes
        strips = TileRange(inner.extent, breadth)
        lost = {term: Shared(float64, 2 * breadth) for term in stage if drifts(wide_combiner(term))}
        b = Builder(self.facts, int64, self.parts.count * volume(outer) * strips.count, self.lanes)
        rest, strip = b.divide(tile_of(b), strips.count)
        own, part = b.divide(rest, self.parts.count)
        (start, stop), point, columns = self.parts.ends(b, part), b.unflatten(own, outer), strips.ends(b, strip)

        def clear(first: Value) -> None:
            for term in stage:
                offset = self._offset(b, {**point, inner: first + lane_of(b)}, part)
                b.store(self._totals(term), offset, [wide_combiner(term).start])
            for memory in lost.values():
                b.store(memory, first + lane_of(b) - columns[0], [Const(0.0, float64)])

        def add(count: int, first: Value) -> None:
            places = [point | b.unflatten(first + k, self.nest.reduced) for k in range(count)]
            starts = (Scope(b, self.group, self.nest, Chunk.single(place), on_gpu=False) for place in places)
            hoisted = [
                {term: start[term] for term in loop_invariants(self.group, self.nest, [inner])} for start in starts
            ]

            def visit(index: Value, mask: Value) -> None:
                row = self._row(b, at := {**point, inner: index}, mask, number)
                lines = [row.along(Chunk.single(at | place, mask)) for place in places]
                for line, known in zip(lines, hoisted, strict=True):
                    line.known |= known
                for term in stage:
                    plain, wide, offset = Combiner.of(term), wide_combiner(term), self._offset(b, at, part)
                    more = plain.tree([line[term.args[0]][0].to(plain.dtype) for line in lines]).to(wide.dtype)
                    (total,), place = b.load(self._totals(term), offset), index - columns[0]
                    if term in lost:
                        total, rest = compensated_add(total, b.load(lost[term], place)[0], more)
                        b.store(lost[term], place, [rest])
                    b.store(self._totals(term), offset, [total if term in lost else wide(total, more)])
                for line in lines:
                    line.write(self.fused.writes_beside(stage))

            each_vector(b, self.cpu, *columns, visit)

        count = 8 if cycles_for_a_vector(self.group) < 12 else 2
        last = stop - (stop - start) % count
        each(b, *columns, clear, self.lanes)
        each(b, start, last, partial(add, count), count)
        each(b, last, stop, partial(add, 1))
        return b.finish(self.name)

    def _join(self, number: int, b: Builder, point: Point, mask: Value) -> None:
        stage = self.fused.stages[number]

        def totals(part: Value) -> list[Value]:
            return [b.load(self._totals(term), self._offset(b, point, part))[0] for term in stage]

        joined = accumulate(b, list(map(wide_combiner, stage)), 0, b.size(self.parts.count), 1, totals)
        row = self._row(b, point, mask, number)
        earlier = set(row.known)
        row.known |= {term: (wide_combiner(term).finish(total),) for term, total in zip(stage, joined, strict=True)}
        for term in (term for term in self.fused.handed_on(number) if term not in earlier):
            b.store(self._value(term), b.offset(self.place, point), row[term])
        if stage is self.fused.stages[-1]:
            row.write(self.fused.row_writes)

    def _write(self, b: Builder, point: Point, mask: Value) -> None:
        row = self._row(b, point, TRUE if self.group.along_rows else mask, len(self.fused.stages))
        row.along(Chunk.single(point, mask)).write(self.fused.point_writes)
