"""Very short rows, or scans, with a row in each lane. A band is transposed in registers, so a column is a vector."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel, Shared
from bucketc.ir.kernel.values import Value, least
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.groups import Write
from bucketc.lower.fusion.terms import Access, Reduction
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points import legalise
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import pointer_to
from bucketc.lower.schedules.cpu.cost_model import CpuLoops, Cycles, LoopWork, costly_terms
from bucketc.lower.schedules.cpu.loops.nested import FEW, sweep, takes_vectors
from bucketc.lower.schedules.cpu.vectorize import (
    RunningTotal,
    lane_of,
    points_in_a_tile,
    transposed,
    wide_combiner,
)
from bucketc.symbolic.conditions import NEVER, Condition, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Atom

_MOST_TRANSPOSED = 4  # Each adds much code. Any others are gathered.


def _axes(group: LoopWorkload) -> tuple[Atom, ...]:
    """The last runs along a row."""
    return *group.dense.kept, *group.dense.reduced


def transposed_accesses(group: LoopWorkload) -> tuple[list[Access], list[Access]]:
    """The reads and the writes. A write waits for the transpose, so it must be the only one to its array."""
    (*_, down, along), nest, fused = _axes(group), group.dense, group.fused
    targets = [write.access.buffer for write in fused.writes]
    writes = [x.access for x in fused.writes if x.mode == "set" and targets.count(x.access.buffer) == 1]

    def suits(x: Access) -> bool:
        return not (x.guards or x.lookups) and nest.step(x, along) == 1 and nest.step(x, down) != 0

    writes = list(filter(suits, writes))[: _MOST_TRANSPOSED // 2]
    return list(filter(suits, fused.reads))[: _MOST_TRANSPOSED - len(writes)], writes


@dataclass(frozen=True)
class RegisterTranspose(CpuLoops):
    """For reductions and scans along rows, and for elementwise work with an operand that is transposed already."""

    label = "cpu_register_transpose"

    cpu: Cpu
    grain: int

    @property
    def longest_row(self) -> int:
        return min(FEW, self.cpu.lanes)

    @property
    def keeps_costly_terms(self) -> bool:
        return True

    def legal_when(self, group: LoopWorkload) -> Condition:
        suits = group.along_rows and len(group.dense.reduced) == 1 if group.fused.reduced else group.crossed
        if not suits or len(_axes(group)) < 2:
            return NEVER
        if group.fused.running:  # It makes one pass, so a few columns at a time will do.
            return takes_vectors(group)
        return takes_vectors(group) & at_most(_axes(group)[-1].extent, self.longest_row)

    def cycles(self, group: LoopWorkload, w: LoopWork) -> Cycles:
        each = w.lanes * (1 if self.cpu.has_masks else 4) + self.longest_row * np.log2(w.lanes) * 1.5
        transposing, bands = sum(map(len, transposed_accesses(group))) * each, w.points / w.inner / w.lanes
        return np.ceil(bands) * (transposing + w.inner * w.each), bands

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        (*outer, along), lanes = _axes(group), self.cpu.lanes
        width = min(n for n in (2, 4, self.longest_row) if n >= min(facts.bounds(along.extent).high, self.longest_row))
        rows = points_in_a_tile(group, self.grain, lanes) // (along.extent + 2)

        def visit(b: Builder, point: Point, mask: Value) -> None:
            _Band(group, width, Scope(b, group, group.dense, Chunk.single(point, mask), on_gpu=False)).run()

        # Most accesses need a mask in any band, so the last gets no code of its own.
        return Kernel("turned", (sweep(replace(self.cpu, has_masks=True), facts, "turned", lanes, outer, rows, visit),))


class _Band:
    """Its columns wait in stack buffers of `width` vectors each."""

    def __init__(self, group: LoopWorkload, width: int, rows: Scope) -> None:
        self.b, self.fused, self.width, self.rows, self.point = rows.b, group.fused, width, rows, rows.chunk.points[0]
        (*_, self.down, self.along), self.lane, self.lanes = _axes(group), lane_of(self.b), self.b.max_threads
        self.end, self.top = self.b.size(self.along.extent), self.b.uniform(self.point[self.down])
        self.reads, self.writes = (
            {x: Shared(pointer_to(x).dtype.widened, width * self.lanes) for x in side}
            for side in transposed_accesses(group)
        )
        self.first, self.count = self.end.like(0), self.end  # Of the columns that are staged.
        self.kept = costly_terms(self.fused)
        self.stack = {term: Shared(term.dtype.widened, width * self.lanes) for term in self.kept}

    def run(self) -> None:
        if term := self.fused.running:
            self.rows.prepare(self.fused.roots(self.fused.writes))
            self.b.loop(0, self.end, self.width, RunningTotal.of(wide_combiner(term)).parts, self._some_columns)
        else:
            self._some_columns(self.first, ())
        self.rows.write(self.fused.row_writes if self.fused.reduced else ())

    def _some_columns(self, first: Value, so_far: Sequence[Value]) -> Sequence[Value]:
        """It carries a running total on, if there is one."""
        fused, self.first = self.fused, first
        self.count = least(self.end - first, self.width)
        for read, staged in self.reads.items():
            self._transpose_in(read, staged)
        for number, stage in enumerate(fused.stages):
            self._reduce(number, stage)
        if writes := fused.point_writes if fused.reduced else fused.writes:
            self.rows.prepare(fused.roots(writes) if fused.reduced else ())
            so_far = self.b.loop(0, self.count, 1, so_far, partial(self._write, writes))
        for write, staged in self.writes.items():
            self._transpose_out(write, staged)
        return so_far

    def _offset(self, access: Access, k: int) -> Value:
        """Of the band's k-th row. Past the last row it is that one's."""
        row = least(self.top + k, self.b.size(self.down.extent - 1))
        point = {**self.point, self.down: row, self.along: self.first + self.lane}
        return self.b.offset(self.rows.nest.offsets[access], point)

    def _transpose_in(self, read: Access, staged: Shared) -> None:
        b, inside = self.b, self.lane < self.count
        rows = [b.load(pointer_to(read), self._offset(read, k), 1, inside)[0] for k in range(self.lanes)]
        for k, column in enumerate(transposed(b, rows, widest_first=True)[: self.width]):
            b.store(staged, self.lane + k * self.lanes, [column])

    def _transpose_out(self, write: Access, staged: Shared) -> None:
        b, inside = self.b, self.lane < self.count
        columns = [b.load(staged, self.lane + k * self.lanes)[0] for k in range(self.width)]
        # Backwards, so that what lanes without a row put in the last row is overwritten.
        for k, row in reversed(list(enumerate(transposed(b, columns * (self.lanes // self.width))))):
            b.store(pointer_to(write), self._offset(write, k), [row], inside)

    def _at(self, number: int, column: Value) -> Scope:
        """In the pass with this number."""
        b, rows, place = self.b, self.rows, column * self.lanes + self.lane
        chunk = Chunk.single({**self.point, self.along: self.first + column}, rows.chunk.some)
        scope = rows.along(chunk) if self.fused.reduced else Scope(b, rows.group, rows.nest, chunk, on_gpu=False)
        for read, staged in self.reads.items():
            scope.loaded[read] = (legalise.from_load(b.load(staged, place)[0], read.buffer.dtype),)
        scope.known |= {term: b.load(self.stack[term], place) for term, first in self.kept.items() if first < number}
        for term in (term for term, first in self.kept.items() if first == number):
            b.store(self.stack[term], place, scope[term])
        return scope

    def _reduce(self, number: int, stage: Sequence[Reduction]) -> None:
        combiners = [Combiner.of(term) for term in stage]

        def add(column: Value, so_far: Sequence[Value]) -> list[Value]:
            scope = self._at(number, column)
            items = (scope[term.args[0]][0] for term in stage)
            return [c(total, x.to(c.dtype)) for c, total, x in zip(combiners, so_far, items, strict=True)]

        self.rows.prepare(term.args[0] for term in stage)
        totals = self.b.loop(0, self.end, 1, [combiner.start for combiner in combiners], add)
        for term, combiner, total in zip(stage, combiners, totals, strict=True):
            self.rows.known[term] = (combiner.finish(total),)

    def _write(self, writes: Sequence[Write], column: Value, so_far: Sequence[Value]) -> Sequence[Value]:
        scope = self._at(len(self.fused.stages), column)
        if term := self.fused.running:
            running = RunningTotal(combiner := wide_combiner(term), so_far).plus(
                scope[term.args[0]][0].to(combiner.dtype)
            )
            scope.known[term], so_far = (running.result,), running.parts
        for write in (write for write in writes if write.access in self.writes):
            value = legalise.for_store(scope[write.term][0], write.access.buffer.dtype)
            self.b.store(self.writes[write.access], column * self.lanes + self.lane, [value])
        scope.write([write for write in writes if write.access not in self.writes])
        return so_far
