"""Running totals along rows, a vector at a time."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bucketc.ir.dtypes import float64, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel, Shared
from bucketc.ir.kernel.values import Value, where
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.cpu.cost_model import CpuLoops, Cycles, LoopWork
from bucketc.lower.schedules.cpu.loops.nested import takes_vectors
from bucketc.lower.schedules.cpu.vectorize import (
    RunningTotal,
    TileRange,
    each,
    each_vector,
    lane_of,
    points_in_a_tile,
    tile_of,
    wide_combiner,
)
from bucketc.symbolic.conditions import NEVER, Condition
from bucketc.symbolic.facts import Facts


@dataclass(frozen=True)
class RowScan(CpuLoops):
    label = "cpu_row_scan"

    cpu: Cpu
    grain: int

    def legal_when(self, group: LoopWorkload) -> Condition:
        term = group.fused.running
        if not term or not group.along_rows or group.fused.stages:
            return NEVER
        # With no wider float to work in, a product of some lanes may overflow where no running product does.
        return NEVER if term.op == "multiply" and term.dtype is float64 else takes_vectors(group)

    def cycles(self, group: LoopWorkload, w: LoopWork) -> Cycles:
        return w.vectors * (w.each + 4 * np.log2(w.lanes)), w.rows

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        fused, nest, lanes, term = group.fused, group.dense, self.cpu.lanes, group.fused.running
        assert term
        (axis,), combiner = nest.reduced, wide_combiner(term)
        cut = TileRange(group.rows, points_in_a_tile(group, self.grain, lanes) // (group.columns + lanes) + 1)
        b, start = Builder(facts, int64, cut.count, lanes), RunningTotal.of(combiner)
        carries = [Shared(combiner.dtype, lanes) for _ in start.parts]

        def carry(running: RunningTotal) -> None:
            for memory, part in zip(carries, running.parts, strict=True):
                b.store(memory, lane_of(b), [part])

        def scan_row(number: Value) -> None:
            def visit(index: Value, mask: Value) -> None:
                scope = row.along(Chunk.single({**row.chunk.points[0], axis: index}, mask))
                prefix, total = _within_lanes(b, combiner, scope.operands(term.args[0], combiner)[0])
                before = RunningTotal(combiner, [b.load(memory, lane_of(b))[0] for memory in carries])
                carry(before.plus(total))
                if combiner.is_float_product:
                    scope.known[term] = (before.plus(prefix).result,)
                else:
                    scope.known[term] = (combiner.finish(combiner(before.total, prefix)),)
                scope.write(fused.writes)

            row = Scope(b, group, nest, Chunk.single(b.unflatten(number, nest.kept)), on_gpu=False)
            row.prepare(fused.roots(fused.writes))
            carry(start)
            each_vector(b, self.cpu, 0, b.size(axis.extent), visit)

        each(b, *cut.ends(b, tile_of(b)), scan_row)
        return Kernel("scanned", (b.finish("scanned"),))


def _within_lanes(b: Builder, combiner: Combiner, value: Value) -> tuple[Value, Value]:
    """In each lane, the total up to it and that of all. Each round doubles the lanes that these cover."""
    prefix = total = value
    for distance in (1 << bit for bit in range(b.max_threads.bit_length() - 1)):
        other, combine = (
            b.shuffle(total, distance),
            Value.__mul__ if combiner.cannot_overflow(2 * distance) else combiner,
        )
        prefix, total = where((b.thread & distance).equals(0), prefix, combine(other, prefix)), combine(total, other)
    return prefix, total
