"""Short rows, as many at a time as there are lanes.

Each row leaves a vector of partial totals. Those are joined together, so that one vector has all the rows' totals, and
what is worked out once for a row, such as a square root, is worked out once for them all.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from bucketc.ir.dtypes import int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel, Shared
from bucketc.ir.kernel.values import TRUE, Value, least, where
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.terms import Reduction, Term
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.cpu.cost_model import CpuLoops, Cycles, LoopWork, costly_terms
from bucketc.lower.schedules.cpu.loops.nested import FEW, takes_vectors
from bucketc.lower.schedules.cpu.vectorize import (
    TileRange,
    each,
    each_vector,
    lane_of,
    points_in_a_tile,
    tile_of,
)
from bucketc.symbolic.conditions import NEVER, Condition, at_most
from bucketc.symbolic.facts import Facts


@dataclass(frozen=True)
class ShortRows(CpuLoops):
    label = "cpu_short_rows"

    cpu: Cpu
    grain: int

    @property
    def keeps_costly_terms(self) -> bool:
        return True

    def legal_when(self, group: LoopWorkload) -> Condition:
        if not group.along_rows or group.fused.running or len(group.dense.reduced) > 1 or not group.dense.kept:
            return NEVER
        return takes_vectors(group) & at_most(group.columns, FEW * self.cpu.lanes)

    def cycles(self, group: LoopWorkload, w: LoopWork) -> Cycles:
        return w.vectors * (w.each + w.passes) + np.maximum(w.rows, w.lanes) * w.passes * 3 + w.ends, w.rows / w.lanes

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        lanes = self.cpu.lanes
        span = points_in_a_tile(group, self.grain, lanes) // ((group.columns + lanes) * lanes) + 1
        cut = TileRange(group.rows, span * lanes)
        b = Builder(facts, int64, cut.count, lanes)
        start, stop = cut.ends(b, tile_of(b))
        each(b, start, stop, lambda top: _Batch(b, self.cpu, group, top, least(stop - top, lanes)).run(), lanes)
        return Kernel("short_rows", (b.finish("short_rows"),))


def _joined(b: Builder, combine: Combiner, vectors: Sequence[Value]) -> Value:
    """In lane k, the total of vector k. Each round halves the vectors, and the lanes that one has in the rest."""
    while distance := len(vectors) // 2:
        stays = (b.thread & distance).equals(0)
        vectors = [
            combine(where(stays, low, b.shuffle(high, distance)), where(stays, b.shuffle(low, distance), high))
            for low, high in zip(vectors[:distance], vectors[distance:], strict=True)
        ]
    return vectors[0]


class _Batch:
    def __init__(self, b: Builder, cpu: Cpu, group: LoopWorkload, top: Value, count: Value) -> None:
        self.b, self.cpu, self.group, self.fused, self.top, self.count = b, cpu, group, group.fused, top, count
        self.lane, self.kept, (self.axis,) = lane_of(b), costly_terms(group.fused), group.dense.reduced
        self.all = self._row(self.lane, self.lane < count)
        self.pitch, self.end = FEW * cpu.lanes, b.size(self.axis.extent)
        self.stack = {term: Shared(term.dtype.widened, cpu.lanes * self.pitch) for term in self.kept}
        self.by_row: dict[Term, Shared] = {}

    def _row(self, number: Value, mask: Value = TRUE) -> Scope:
        point = self.b.unflatten(self.top + number, self.group.dense.kept)
        return Scope(self.b, self.group, self.group.dense, Chunk.single(point, mask), on_gpu=False)

    def run(self) -> None:
        for number, stage in enumerate(self.fused.stages):
            self._reduce(number, stage)
        if writes := self.fused.point_writes:

            def write(row: Value) -> None:
                at = partial(self._at, len(self.fused.stages), self._own(row, self.fused.roots(writes)), row)
                each_vector(self.b, self.cpu, 0, self.end, lambda index, mask: at(index, mask).write(writes))

            self._share(self.fused.roots(writes))
            each(self.b, 0, self.count, write)
        self.all.write(self.fused.row_writes)

    def _share(self, roots: Iterable[Term]) -> None:
        """Put on the stack what the next pass needs of each row's totals."""
        for term in self.fused.needed(roots):
            if term not in self.fused.varying and term not in self.by_row and term in self.fused.after_reductions:
                self.by_row[term] = Shared(term.dtype.widened, self.cpu.lanes)
                self.b.store(self.by_row[term], self.lane, self.all[term])

    def _own(self, row: Value, roots: Iterable[Term]) -> Scope:
        scope = self._row(row)
        scope.known |= {term: self.b.load(memory, row) for term, memory in self.by_row.items()}
        scope.prepare(roots)
        return scope

    def _at(self, number: int, own: Scope, row: Value, index: Value, mask: Value) -> Scope:
        b, place = self.b, row * self.pitch + index
        scope = own.along(Chunk.single({**own.chunk.points[0], self.axis: index}, mask))
        scope.known |= {term: b.load(self.stack[term], place) for term, first in self.kept.items() if first < number}
        for term in (term for term, first in self.kept.items() if first == number):
            b.store(self.stack[term], place, scope[term])
        return scope

    def _reduce(self, number: int, stage: Sequence[Reduction]) -> None:
        b, lanes, combiners = self.b, self.cpu.lanes, [Combiner.of(term) for term in stage]
        partials = [Shared(combiner.dtype, lanes * lanes) for combiner in combiners]

        def put(row: Value, vectors: Sequence[Value]) -> None:
            for memory, vector in zip(partials, vectors, strict=True):
                b.store(memory, row * lanes + self.lane, [vector])

        def add_row(row: Value) -> None:
            def add(has_end: bool, first: Value, so_far: Sequence[Value]) -> list[Value]:
                scope = self._at(number, own, row, first + self.lane, first + self.lane < self.end if has_end else TRUE)
                return [
                    c(x, scope.reduced(term.args[0], c)) for c, x, term in zip(combiners, so_far, stage, strict=True)
                ]

            own = self._own(row, [term.args[0] for term in stage])
            rest = self.end.like(0) if self.cpu.has_masks else self.end - self.end % lanes
            totals = starts if self.cpu.has_masks else b.loop(0, rest, lanes, starts, partial(add, False))
            put(row, b.loop(rest, self.end, lanes, totals, partial(add, True)))

        starts = [combiner.start for combiner in combiners]
        self._share(term.args[0] for term in stage)
        each(b, 0, self.count, add_row)
        each(b, self.count, self.count.like(lanes), lambda row: put(row, starts))
        for term, combiner, memory in zip(stage, combiners, partials, strict=True):
            vectors = [b.load(memory, self.lane + k * lanes)[0] for k in range(lanes)]
            self.all.known[term] = (combiner.finish(_joined(b, combiner, vectors)),)
