"""One loop for each axis, with vectors along the last that is kept: each lane has a point or a row of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from bucketc.ir.dtypes import int64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Prefetch
from bucketc.ir.kernel.statements import Kernel, Launch
from bucketc.ir.kernel.values import TRUE, Value
from bucketc.ir.plan import DENSE
from bucketc.ir.targets import CACHE_LINE, Cpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.terms import Reduction, Running, Term
from bucketc.lower.schedules.common.loops.loop_workload import LoopNest, LoopWorkload
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import Lanes, pointer_to
from bucketc.lower.schedules.cpu.cost_model import CpuLoops, Cycles, LoopWork, grains
from bucketc.lower.schedules.cpu.vectorize import (
    RunningTotal,
    TileRange,
    each_in_order,
    each_point,
    each_vector,
    loop_invariants,
    points_in_a_tile,
    tile_of,
    totals_over,
    wide_combiner,
)
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, Atom, Size, SizeLike

FEW = 8  # So few terms are summed one after another in their own precision.
_AHEAD = 8  # Lines.
_GATHER = 2.0  # Cycles for each lane.


def takes_vectors(group: LoopWorkload, strided: bool = False) -> Condition:
    """The lanes of a write in any other mode could meet in one place."""
    if any(write.mode != "set" for write in group.fused.writes):
        return NEVER
    return takes_scalars(group) & (ALWAYS if strided else is_set(DENSE))


def takes_scalars(group: LoopWorkload) -> Condition:
    """Only a matmul's own schedule can read packed weights."""
    return NEVER if any(buffer.panel for buffer in group.fused.operands) else ALWAYS


def sweep(
    cpu: Cpu,
    facts: Facts,
    name: str,
    lanes: int,
    axes: Sequence[Atom],
    points: SizeLike,
    visit: Callable[[Builder, Point, Value], None],
    start_line: Callable[[Builder, Point], None] = lambda b, point: None,
    runs: Size = ONE,
) -> Launch:
    """A launch that visits (point, mask) all over the axes, some `points` in each tile, where `runs` is 1."""
    *outer, inner = axes or [sizes.axis("only", ONE)]
    along = TileRange(inner.extent, (points // lanes + 1) * lanes)
    down = TileRange(volume(outer), points // (inner.extent + lanes) + 1)
    b = Builder(facts, int64, runs * down.count * along.count, lanes)
    stretch, part = b.divide(tile_of(b), along.count)

    def line(_: Value, point: Point) -> None:
        start_line(b, point)
        each_vector(b, cpu, *along.ends(b, part), lambda index, mask: visit(b, {**point, inner: index}, mask))

    each_in_order(b, outer, *down.ends(b, stretch), line)
    return b.finish(name)


@dataclass(frozen=True)
class Loops(CpuLoops):
    """With `in_vectors` it is for dense arrays, unless it is `strided`. Without, it takes any group in any layout."""

    label = "cpu_loops"

    cpu: Cpu
    in_vectors: bool
    grain: int
    strided: bool = False

    @classmethod
    def candidates(cls, group: LoopWorkload, cpu: Cpu) -> Iterator[Self]:
        return (cls(cpu, in_vectors, grain) for grain in grains(cpu) for in_vectors in (True, False))

    def legal_when(self, group: LoopWorkload) -> Condition:
        return takes_vectors(group, self.strided) if self.in_vectors else takes_scalars(group)

    def cycles(self, group: LoopWorkload, w: LoopWork) -> Cycles:
        if not self.in_vectors:
            return w.points * (w.each / 2 + w.gathered), w.rows
        if group.along_rows:
            whole = sum(len(access.axes) == len(group.main.axes) for access in group.fused.reads)
            accesses = whole * w.passes + len(group.fused.point_writes)
            return np.ceil(w.rows / w.lanes) * w.columns * (w.each + accesses * w.lanes * _GATHER), w.rows / w.lanes
        # Down a long column, each vector is a cache line that nothing has fetched ahead.
        missing = w.passes * np.clip(w.columns / 2, 0, 16)
        return w.vectors * (w.each + w.gathered * w.lanes * _GATHER + missing), w.rows / w.lanes

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        if self.in_vectors and not self.strided:
            return self.build_for(group, facts, group.dense, "loops_vectors")
        return self.build_for(group, facts, group.strided, "loops_strided" if self.strided else "loops_scalars")

    def build_for(self, group: LoopWorkload, facts: Facts, nest: LoopNest, name: str) -> Kernel:
        fused, lanes = group.fused, self.cpu.lanes if self.in_vectors else 1
        is_short = self.in_vectors and facts.bounds(group.columns).high <= FEW

        hoisted: dict[Term, Lanes] = {}

        def start_line(b: Builder, point: Point) -> None:
            if self.in_vectors and not (self.strided or fused.reduced):
                _fetch_ahead(b, group, point)
            line = Scope(b, group, nest, Chunk.single(point), on_gpu=False)
            hoisted.update(
                {term: line[term] for term in loop_invariants(group, nest, [*nest.kept[-1:], *nest.reduced])}
            )

        def compute_row(b: Builder, point: Point, mask: Value) -> None:
            row = Scope(b, group, nest, Chunk.single(point, mask), on_gpu=False)
            row.known |= hoisted
            for stage in fused.stages:
                _reduce(row, stage, is_short)
            if fused.running:
                _scan(row, fused.running)
            elif fused.point_writes:
                row.prepare(fused.roots(fused.point_writes))
                each_point(b, nest.reduced, point, lambda at: _at(row, at).write(fused.point_writes))
            row.write(fused.row_writes)

        points = points_in_a_tile(group, self.grain, lanes) // sizes.maximum(group.columns, 1)
        return Kernel(name, (sweep(self.cpu, facts, name, lanes, nest.kept, points, compute_row, start_line),))


@dataclass(frozen=True)
class ScalarScan(CpuLoops):
    """Running totals along dense rows so short that moving them into lanes would take longer."""

    label = "cpu_scalar_scan"

    cpu: Cpu
    grain: int

    @property
    def longest_row(self) -> int:
        return self.cpu.lanes - 1

    def legal_when(self, group: LoopWorkload) -> Condition:
        return is_set(DENSE) if group.fused.running and group.along_rows else NEVER

    def cycles(self, group: LoopWorkload, w: LoopWork) -> Cycles:
        return Loops(self.cpu, False, self.grain).cycles(group, w)

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        return Loops(self.cpu, False, self.grain).build_for(group, facts, group.dense, "scalar_scan")


def _fetch_ahead(b: Builder, group: LoopWorkload, point: Point) -> None:
    """Where lines lie apart, the processor finds the start of each too late."""
    if len(axes := group.dense.kept) > 1:
        ahead = {**point, axes[-2]: point[axes[-2]] + _AHEAD, axes[-1]: b.size(0)}
        for read in (x for x in group.fused.reads if not x.lookups and len(x.axes) == len(group.main.axes)):
            if group.packed.step(read, axes[-1]) == 1 and group.packed.step(read, axes[-2]) != axes[-1].extent:
                b.emit(
                    Prefetch(pointer_to(read), b.offset(group.dense.offsets[read], ahead), b.size(2 * CACHE_LINE), TRUE)
                )


def _at(row: Scope, point: Point) -> Scope:
    return row.along(Chunk.single({**row.chunk.points[0], **point}, row.chunk.some))


def _reduce(row: Scope, stage: Sequence[Reduction], is_short: bool) -> None:
    b, roots, axes = row.b, [term.args[0] for term in stage], row.nest.reduced
    is_short &= len(axes) == 1
    combiners = [Combiner.of(term) if is_short else wide_combiner(term) for term in stage]

    def items(point: Point) -> list[Value]:
        scope = _at(row, point)
        return [scope[root][0].to(combiner.dtype) for root, combiner in zip(roots, combiners, strict=True)]

    def add(index: Value, so_far: Sequence[Value]) -> list[Value]:
        return [combine(*pair) for combine, *pair in zip(combiners, so_far, items({axes[0]: index}), strict=True)]

    row.prepare(roots)
    starts = [combiner.start for combiner in combiners]
    totals = (
        b.loop(0, b.size(axes[0].extent), 1, starts, add) if is_short else totals_over(b, combiners, axes, {}, items)
    )
    for term, combiner, total in zip(stage, combiners, totals, strict=True):
        row.known[term] = (combiner.finish(total),)


def _scan(row: Scope, term: Running) -> None:
    b, fused, combiner, (axis,) = row.b, row.group.fused, wide_combiner(term), row.nest.reduced

    def step(index: Value, so_far: Sequence[Value]) -> Sequence[Value]:
        scope = _at(row, {axis: index})
        running = RunningTotal(combiner, so_far).plus(scope[term.args[0]][0].to(combiner.dtype))
        scope.known[term] = (running.result,)
        scope.write(fused.writes)
        return running.parts

    row.prepare(fused.roots(fused.writes))
    b.loop(0, b.size(axis.extent), 1, RunningTotal.of(combiner).parts, step)
