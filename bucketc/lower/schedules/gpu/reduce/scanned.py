"""Running totals along rows of any length."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

from bucketc.ir.dtypes import int32, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Barrier, Kernel, Launch, Pointer, Shared
from bucketc.ir.kernel.values import Value
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.loops.accumulate import accumulate
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import fits_32_bits, is_block
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, STRIDED, VECTORS, unroll_for
from bucketc.lower.schedules.gpu.reduce.cut import Cut
from bucketc.lower.schedules.gpu.reduce.scanner import Scanner, Total
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed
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
        threads = 2 * half
        for reach in (VECTORS, RAGGED, STRIDED) if along else ():
            deep = max(unroll_for(group, 4) * 2 // max(reach.width(group), 2), 1)
            for lanes, unroll in ((8, 1), (WARP, min(deep, 2)), (threads, deep)):
                yield cls(gpu, reach, False, lanes, threads, unroll)
            yield cls(gpu, reach, False, threads, threads, deep, Split.LAUNCHES, 4 * gpu.multiprocessors)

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
        workspace = cut.parts * group.rows * len(first.scanner.parts) * first.totals.dtype.itemsize
        return Kernel(self.name, (first.add_up(), second.scan()), workspace)

    def passes(self, group: LoopWorkload) -> tuple[int, int, int]:
        count = 1 + (self.split is not Split.NONE)
        return count, count, IN_BLOCK


class _Stretch:
    """One launch. A thread works on one row, or with `columns` on a few side by side."""

    def __init__(self, cut: Cut, facts: Facts) -> None:
        schedule, self.cut, self.fused = cut.schedule, cut, cut.group.fused
        assert self.fused.running
        self.term, self.scanner = self.fused.running, Scanner(self.fused.running)
        b = self.b = Builder(facts, int64 if schedule.wide else int32, cut.tiles * cut.parts, schedule.threads)
        self.lane, self.part, self.first_row, self.rows = cut.place(b, cut.parts)
        self.lead = cut.row.lead(b, self.rows.chunk.points[0])
        self.length = b.size(ceil_div(cut.row.count, cut.parts * cut.span) * cut.span)  # In chunks.
        self.totals = Pointer(WORKSPACE.size, self.scanner.combiner.dtype)

    def add_up(self) -> Launch:
        b, scanner = self.b, self.scanner

        def items(start: Value) -> list[Total]:
            runs = [[scanner.total(row) for row in self._operands(scopes)] for scopes in self._step(start)]
            return list(map(scanner.tree, zip(*runs, strict=True)))

        b.comment("Reduce this block's stretch of the row, and leave its total in scratch memory.")
        self.rows.prepare(self.term.args)
        for k, values in enumerate(zip(*self._total(0, self.length, self.cut.span, items), strict=True)):
            wide = [value.to(self.totals.dtype) for value in values]
            b.store(self.totals, self._place_of(self.part, k), wide, self.rows.chunk.whole & self.lane.equals(0))
        return b.finish(f"{self.cut.schedule.name}_0")

    def scan(self) -> Launch:
        scanner, width, writes = self.scanner, self.cut.rows.width, self.fused.writes
        count = width * len(scanner.parts)

        def step(start: Value, carried: Sequence[Value]) -> list[Value]:
            so_far, errors = scanner.totals(carried, width), [list(carried[count + k :: width]) for k in range(width)]
            self.b.comment("Load the next elements, and scan them across the lanes.")
            runs = self._step(start)
            local = [self._operands(scopes) for scopes in runs]
            shared = iter(self._across_lanes([scanner.total(row) for rows in local for row in rows]))
            self.b.comment("Bring in the total so far, and store.")
            for scopes, rows in zip(runs, local, strict=True):
                results = []
                for k, row in enumerate(rows):
                    before, total = next(shared)
                    results.append(scanner.results(scanner(so_far[k], before), row))
                    so_far[k], errors[k] = scanner.carry(so_far[k], errors[k], total)
                by_scope = zip(*results, strict=True) if self.cut.schedule.columns else results
                for scope, values in zip(scopes, by_scope, strict=True):
                    scope.known[self.term] = tuple(values)
                    scope.write(writes)
            return [value for each in (*so_far, *errors) for value in each]

        self.rows.prepare(self.fused.roots(writes))
        first = [*(value for total in self._earlier_stretches() for value in total), *scanner.errors() * width]
        self.b.loop(0, self.length, self.cut.span, first, step, "at", ["so_far"] * count + ["kahan_error"] * width)
        return self.b.finish(self.cut.schedule.name + "_1" * self.cut.schedule.is_split)

    def _earlier_stretches(self) -> list[Total]:
        b, width, parts = self.b, self.cut.rows.width, self.scanner.parts
        if not self.cut.schedule.is_split:
            return [self.scanner.start] * width

        def items(part: Value) -> list[Total]:
            wide = [
                b.load(self.totals, self._place_of(part, k), width, self.rows.chunk.whole) for k in range(len(parts))
            ]
            return [
                tuple(values[j].to(each.dtype) for values, each in zip(wide, parts, strict=True)) for j in range(width)
            ]

        b.comment("Start from the totals of the earlier stretches.")
        return self._total(self.lane, self.part, self.cut.schedule.lanes, items)

    def _total(self, start: Value | int, stop: Value, step: int, items: Callable[[Value], list[Total]]) -> list[Total]:
        """For each of the thread's rows, that of its items over a loop and over the row's lanes."""
        width = self.cut.rows.width
        own = accumulate(self.b, self.scanner.parts * width, start, stop, step, lambda at: sum(items(at), ()))
        return [total for _, total in self._across_lanes(self.scanner.totals(own, width))]

    def _place_of(self, part: Value, k: int) -> Value:
        """Where a stretch leaves the k-th value of its total."""
        line = part.to(int64) * len(self.scanner.parts) + k
        return line * self.b.size(self.cut.group.rows, int64) + self.first_row.to(int64)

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
        values = [self.scanner.operands(scope, self.cut.schedule.reach is RAGGED) for scope in run]
        return list(zip(*values, strict=True)) if self.cut.schedule.columns else list(values)

    def _across_lanes(self, values: Sequence[Total]) -> list[tuple[Total, Total]]:
        """For each value, its total over the earlier lanes of its row, and that over all of them."""
        b, scanner, schedule = self.b, self.scanner, self.cut.schedule
        stride, span = (self.cut.side_by_side, schedule.threads) if schedule.columns else (1, schedule.lanes)
        in_warp = [scanner.across_lanes(b, value, min(span, WARP), stride) for value in values]
        size = max(stride, WARP)  # Of the groups of threads that have now combined.
        if span <= size:
            return in_warp
        buffers = [[Shared(part.dtype, span // size * stride) for part in scanner.parts] for _ in values]
        own, slot = b.thread // size, b.thread % stride
        for arrays, (_, total) in zip(buffers, in_warp, strict=True):
            for array, value in zip(arrays, total, strict=True):
                b.store(array, own * stride + slot, [value], b.thread % size < stride)
        b.emit(Barrier())
        places = [slot + k * stride for k in range(span // size)]
        groups = [[tuple(b.load(array, at)[0] for array in arrays) for at in places] for arrays in buffers]
        b.emit(Barrier())  # The next step writes to the buffers again.
        earlier = [[scanner.only_if(own > k, x) for k, x in enumerate(each[:-1])] for each in groups]
        return [
            (scanner(scanner.tree(first), mine), scanner.tree(each))
            for first, (mine, _), each in zip(earlier, in_warp, groups, strict=True)
        ]
