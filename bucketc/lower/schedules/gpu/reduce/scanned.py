"""Running totals along rows of any length."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

from bucketc.ir.dtypes import int32, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Barrier, Kernel, Launch, Pointer, Shared
from bucketc.ir.kernel.values import Value, where
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.accumulate import accumulate, compensated_add
from bucketc.lower.schedules.common.legalise import Combiner
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points import Scope
from bucketc.lower.schedules.common.reach import fits_32_bits, is_block
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, VECTORS
from bucketc.lower.schedules.gpu.reduce.streamed import Cut, Split, Streamed
from bucketc.lower.schedules.gpu.roofline import IN_BLOCK
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ceil_div


@dataclass(frozen=True)
class Scanned(Streamed):
    """Some lanes walk along their rows, and carry the total so far from each step to the next.

    When rows are split, each block takes one stretch of them. A first launch adds up the stretches.
    """

    label = "scanned"

    @classmethod
    def candidates(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        half, along = min(256, gpu.max_threads) // 2, group.along_rows
        reaches, lane_counts = ((VECTORS, RAGGED), (16, half)) if along else ((VECTORS,), (4, 16))
        for reach, lanes, unroll in product(reaches, lane_counts, (1, 2, 4)):
            yield cls(gpu, reach, not along, lanes, max(lanes, half), unroll, max_width=8 if along else 4)

    def legal_when(self, group: LoopWorkload) -> Condition:
        possible = group.fused.running and self.split is not Split.CLUSTER and self.threads.bit_count() == 1
        if not (possible and is_block(self.gpu, self.threads, self.lanes) and self.lanes_can_combine(group)):
            return NEVER
        # The last stretch may end well past the row.
        overshoot = self.blocks * self.lanes * self.unroll * self.width(group) * (self.split is not Split.NONE)
        fits = ALWAYS if self.wide else fits_32_bits(group, self.gpu, group.rows, group.columns + overshoot)
        return self.reach.legal_when(group) & fits

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        cut = Cut(self, group)
        if self.split is Split.NONE:
            return Kernel(self.name, (_Stretch(cut, facts).scan(),))
        first, second = _Stretch(cut, facts), _Stretch(cut, facts)
        workspace = cut.parts * group.rows * first.combiner.dtype.itemsize
        return Kernel(self.name, (first.add_up(), second.scan()), workspace)

    def passes(self, group: LoopWorkload) -> tuple[int, int, int]:
        count = 1 + (self.split is not Split.NONE)
        return count, count, IN_BLOCK


class _Stretch:
    """One launch. A thread works on one row, or with `columns` on a few side by side."""

    def __init__(self, cut: Cut, facts: Facts) -> None:
        schedule, self.cut, self.fused = cut.schedule, cut, cut.group.fused
        assert self.fused.running
        self.term, self.combiner = self.fused.running, Combiner.of(self.fused.running)
        b = self.b = Builder(facts, int64 if schedule.wide else int32, cut.tiles * cut.parts, schedule.threads)
        self.lane, self.part, self.first_row, self.rows = cut.place(b, cut.parts)
        self.lead = cut.row.lead(b, self.rows.chunk.points[0])
        self.length = b.size(ceil_div(cut.row.count, cut.parts * cut.span) * cut.span)  # In chunks.
        self.totals = Pointer(WORKSPACE.size, self.combiner.dtype)

    def add_up(self) -> Launch:
        def items(start: Value) -> list[Value]:
            runs = [self._operands(scopes) for scopes in self._step(start)]
            return [self.combiner.tree([x for run in runs for x in run[k]]) for k in range(self.cut.rows.width)]

        self.b.comment("Reduce this block's stretch of the row, and leave its total in scratch memory.")
        self.rows.prepare(self.term.args)
        own = accumulate(self.b, [self.combiner] * self.cut.rows.width, 0, self.length, self.cut.span, items)
        totals = [total for _, total in self._across_lanes(own)]
        self.b.store(self.totals, self._place_of(self.part), totals, self.rows.chunk.whole & self.lane.equals(0))
        return self.b.finish(f"{self.cut.schedule.name}_0")

    def scan(self) -> Launch:
        combiner, width, writes = self.combiner, self.cut.rows.width, self.fused.writes

        def step(start: Value, carried: Sequence[Value]) -> list[Value]:
            so_far, lost = list(carried[:width]), list(carried[width:])
            self.b.comment("Load the next elements, and scan them across the lanes.")
            runs = self._step(start)
            local = [[combiner.prefixes(row) for row in self._operands(scopes)] for scopes in runs]
            shared = iter(self._across_lanes([row[-1] for rows in local for row in rows]))
            self.b.comment("Bring in the total so far, and store.")
            for scopes, rows in zip(runs, local, strict=True):
                results = []
                for k, row in enumerate(rows):
                    before, total = next(shared)
                    before = combiner(so_far[k], before)
                    results.append(combiner.finish_after(before, row))
                    if lost:
                        so_far[k], lost[k] = compensated_add(so_far[k], lost[k], total)
                    else:
                        so_far[k] = combiner(so_far[k], total)
                by_scope = zip(*results, strict=True) if self.cut.schedule.columns else results
                for scope, values in zip(scopes, by_scope, strict=True):
                    scope.known[self.term] = tuple(values)
                    scope.write(writes)
            return [*so_far, *lost]

        self.rows.prepare(self.fused.roots(writes))
        first = [*self._earlier_stretches(), *[combiner.start] * width * combiner.is_float_sum]
        self.b.loop(0, self.length, self.cut.span, first, step, "at", ["so_far"] * width + ["kahan_error"] * width)
        return self.b.finish(self.cut.schedule.name + "_1" * (self.cut.schedule.split is not Split.NONE))

    def _earlier_stretches(self) -> list[Value]:
        b, width = self.b, self.cut.rows.width
        if self.cut.schedule.split is Split.NONE:
            return [self.combiner.start] * width

        def items(part: Value) -> Sequence[Value]:
            return b.load(self.totals, self._place_of(part), width, self.rows.chunk.whole)

        b.comment("Start from the totals of the earlier stretches.")
        own = accumulate(b, [self.combiner] * width, self.lane, self.part, self.cut.schedule.lanes, items)
        return [total for _, total in self._across_lanes(own)]

    def _place_of(self, part: Value) -> Value:
        return part.to(int64) * self.b.size(self.cut.group.rows, int64) + self.first_row.to(int64)

    def _step(self, start: Value) -> list[list[Scope]]:
        """The thread's runs of points that follow each other along the rows, with their loads under way."""
        schedule, start = self.cut.schedule, self.part * self.length + start
        if schedule.columns:
            numbers = [[start + self.lane * schedule.unroll + k for k in range(schedule.unroll)]]
        else:
            numbers = [[start + self.lane + k * schedule.lanes] for k in range(schedule.unroll)]
        return [self.cut.scopes(self.rows, run, self.lead, self.term.args) for run in numbers]

    def _operands(self, run: Sequence[Scope]) -> list[Sequence[Value]]:
        """For each of the thread's rows, what the run adds to it, in order."""
        values = [scope.operands(self.term.args[0], self.combiner) for scope in run]
        return list(zip(*values, strict=True)) if self.cut.schedule.columns else list(values)

    def _across_lanes(self, values: Sequence[Value]) -> list[tuple[Value, Value]]:
        """For each value, its total over the earlier lanes of its row, and that over all of them."""
        b, combiner, schedule = self.b, self.combiner, self.cut.schedule
        stride, span = (self.cut.side_by_side, schedule.threads) if schedule.columns else (1, schedule.lanes)
        results: list[Value] = [combiner.start] * len(values)
        totals, distance = list(values), stride
        while distance < min(span, WARP):
            others, is_later = [b.shuffle(total, distance) for total in totals], ~(b.thread & distance).equals(0)
            results = [where(is_later, combiner(x, mine), mine) for x, mine in zip(others, results, strict=True)]
            totals, distance = list(map(combiner, totals, others)), 2 * distance
        size = max(stride, WARP)  # Of the groups of threads that have now combined.
        if span <= size:
            return list(zip(results, totals, strict=True))
        buffers = [Shared(combiner.dtype, span // size * stride) for _ in values]
        own, slot = b.thread // size, b.thread % stride
        for buffer, total in zip(buffers, totals, strict=True):
            b.store(buffer, own * stride + slot, [total], b.thread % size < stride)
        b.emit(Barrier())
        groups = [[b.load(buffer, slot + k * stride)[0] for k in range(span // size)] for buffer in buffers]
        b.emit(Barrier())  # The next step writes to the buffers again.
        earlier = [[where(own > k, x, combiner.start) for k, x in enumerate(each[:-1])] for each in groups]
        return [
            (combiner(combiner.tree(first), mine), combiner.tree(each))
            for first, mine, each in zip(earlier, results, groups, strict=True)
        ]
