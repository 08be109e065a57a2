"""Reductions along rows, with a loop of vectors for each round."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from bucketc.ir.dtypes import int64, uint8
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Prefetch
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.kernel.values import TRUE, Value
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.terms import Reduction, Term
from bucketc.lower.schedules.common.loops.accumulate import accumulate
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import Lanes, pointer_to
from bucketc.lower.schedules.cpu.cost_model import ROUND, CpuLoops, Cycles, LoopWork, costly_terms, grains
from bucketc.lower.schedules.cpu.loops.nested import takes_vectors
from bucketc.lower.schedules.cpu.vectorize import (
    ThreadScratch,
    TileRange,
    across_lanes,
    each,
    each_point,
    each_vector,
    instructions,
    lane_of,
    loop_invariants,
    points_in_a_tile,
    tile_of,
    totals_over,
    wide_combiner,
)
from bucketc.symbolic.conditions import NEVER, Condition, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Atom

Visit = Callable[[Point, Value], Scope]  # The scope at a vector of points, given their mask.


def lane_totals(
    b: Builder, stage: Sequence[Reduction], axis: Atom, start: Value, stop: Value, point: Point, visit: Visit
) -> Sequence[Value]:
    """Each lane's part of some reductions along a stretch. A few vectors are joined before they meet the total."""
    plain, wide = [Combiner.of(term) for term in stage], [wide_combiner(term) for term in stage]
    lanes, lane = b.max_threads, lane_of(b)

    def items(indices: Sequence[Value], has_end: bool) -> list[Value]:
        scopes = [visit({**point, axis: index}, index < stop if has_end else TRUE) for index in indices]
        trees = (
            own.tree([scope.reduced(x.args[0], own) for scope in scopes]) for x, own in zip(stage, plain, strict=True)
        )
        totals = [tree.to(own.dtype) for tree, own in zip(trees, wide, strict=True)]
        for scope in scopes:
            scope.write(scope.group.fused.writes_beside(stage))
        return totals

    count = 4 if sum(instructions(term.args[0]) for term in stage) < 16 else 2
    rest = stop - (stop - start) % (count * lanes)
    main = accumulate(
        b, wide, start, rest, count * lanes, lambda i: items([i + lane + k * lanes for k in range(count)], False)
    )

    def add(index: Value, so_far: Sequence[Value]) -> list[Value]:
        return [combine(*pair) for combine, *pair in zip(wide, so_far, items([index + lane], True), strict=True)]

    return b.loop(rest, stop, lanes, main, add)


@dataclass(frozen=True)
class Rows(CpuLoops):
    """With `keeps`, costly terms wait in scratch memory for the passes that need them again.

    If it is `strided` it takes any layout, and reductions down columns too.
    """

    label = "cpu_rows"

    cpu: Cpu
    keeps: bool
    grain: int
    strided: bool = False

    @classmethod
    def candidates(cls, group: LoopWorkload, cpu: Cpu) -> Iterator[Self]:
        return (cls(cpu, keeps, grain) for grain in grains(cpu) for keeps in (False, True))

    @property
    def keeps_costly_terms(self) -> bool:
        return self.keeps

    def legal_when(self, group: LoopWorkload) -> Condition:
        if not (group.along_rows or (self.strided and group.fused.reduced)) or group.fused.running:
            return NEVER
        if not self.keeps:
            return takes_vectors(group, self.strided)
        can_keep = len(group.dense.reduced) == 1 and costly_terms(group.fused)
        return takes_vectors(group) & at_most(group.columns, 8 * self.cpu.cache_bytes) if can_keep else NEVER

    def cycles(self, group: LoopWorkload, w: LoopWork) -> Cycles:
        return w.vectors * w.each + w.rows * w.fewest_passes * ROUND, w.rows

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        fused, nest, lanes = group.fused, group.strided if self.strided else group.dense, self.cpu.lanes
        name = "rows" + "_kept" * self.keeps + "_strided" * self.strided
        cut = TileRange(group.rows, points_in_a_tile(group, self.grain, lanes) // (group.columns + 2 * lanes) + 1)
        b, (*outer, inner) = Builder(facts, int64, cut.count, lanes), nest.reduced
        kept, end = costly_terms(fused) if self.keeps else {}, b.size(inner.extent)
        arrays = ThreadScratch(next((term.dtype.widened for term in kept), uint8), (group.columns + lanes,) * len(kept))
        scratch, starts = arrays.open(b)
        places = dict(zip(kept, starts, strict=True))
        streams = [
            x for x in fused.accesses if x.axes == group.main.axes and nest.step(x, inner) == 1 and not x.lookups
        ]

        by_line = [term for term in loop_invariants(group, nest, [inner]) if term in fused.varying]

        def fetch_ahead(number: Value, at: Point) -> None:
            """While the costly pass computes, memory brings this row's results and the next row's operands."""
            first = {inner: b.uniform(at[inner])}
            after = b.unflatten(number + (end <= self.cpu.cache_bytes).to(int64), nest.kept)
            for access in streams:
                offset = b.offset(nest.offsets[access], at | first | (after if access in fused.reads else {}))
                b.emit(Prefetch(pointer_to(access), offset, offset.like(1), TRUE))

        def compute_row(number: Value) -> None:
            row = Scope(b, group, nest, Chunk.single(point := b.unflatten(number, nest.kept)), on_gpu=False)

            def line(roots: Sequence[Term], at: Point) -> dict[Term, Lanes]:
                """What changes only from one line of the row to the next, such as a channel's weight."""
                start, needed = row.along(Chunk.single(at)), fused.needed(roots)
                return {term: start[term] for term in by_line if term in needed}

            def visit(k: int, known: Mapping[Term, Lanes], at: Point, mask: Value) -> Scope:
                if k == min(kept.values(), default=None) and mask is TRUE:
                    fetch_ahead(number, at)
                scope = row.along(Chunk.single(at, mask))
                scope.known |= known
                scope.known |= {term: b.load(scratch, places[term] + at[inner]) for term in kept if kept[term] < k}
                for term in (term for term in kept if kept[term] == k):
                    b.store(scratch, places[term] + at[inner], scope[term])
                return scope

            def along(k: int, at: Point) -> Sequence[Value]:
                known = line(fused.roots_of_round(stage := fused.stages[k]), at)
                return lane_totals(b, stage, inner, end.like(0), end, at, partial(visit, k, known))

            for k, stage in enumerate(fused.stages):
                row.prepare(fused.roots_of_round(stage))
                combiners = [wide_combiner(term) for term in stage]
                totals = totals_over(b, combiners, outer, point, partial(along, k))
                for term, own, total in zip(stage, combiners, totals, strict=True):
                    row.known[term] = (own.finish(across_lanes(b, own, total)),)

            def write(at: Point) -> None:
                last = partial(visit, len(fused.stages), line(fused.roots(fused.point_writes), at))
                each_vector(b, self.cpu, 0, end, lambda i, mask: last({**at, inner: i}, mask).write(fused.point_writes))

            if fused.late_writes:
                row.prepare(fused.roots(fused.point_writes))
                each_point(b, outer, point, write)
            row.write(fused.row_writes)

        each(b, *cut.ends(b, tile_of(b)), compute_row)
        return Kernel(name, (b.finish(name),), arrays.bytes(cut.count))
