"""Convolution as an implicit GEMM: the main loop of `Panels` reads the windows through an indirection table."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from bucketc.ir.dtypes import int32, int64
from bucketc.ir.kernel.builder import Point
from bucketc.ir.kernel.statements import Kernel, Shared
from bucketc.ir.kernel.values import Value, apply, least, where
from bucketc.ir.plan import K_MAJOR, WORKSPACE
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.schedules.common.matmul.factor import Axes
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.transfers import Transfers
from bucketc.lower.schedules.cpu.matmul.panels import ROWS, PanelLoop, Panels, Row, Run, Sweep
from bucketc.lower.schedules.cpu.vectorize import each, each_in_order, lane_of
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, at_most, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, Size, ceil_div


@dataclass(frozen=True)
class IndirectPanels(Panels):
    """For each row and tap, the table says where the channels lie. For padding that is a line of zeros."""

    label = "cpu_indirect_panels"

    @classmethod
    def candidates(cls, group: MatmulWorkload, cpu: Cpu) -> Iterator[Self]:
        return super().candidates(group, cpu) if group.factors[0].is_im2col else iter(())

    def legal_when(self, group: MatmulWorkload) -> Condition:
        rows = group.factors[0]
        if not rows.is_im2col or rows.dtype is not Combiner.of(group.term).dtype:
            return NEVER
        return (
            super().legal_when(group)
            & at_most(group.k, int32.limits[1] // 2)
            & (is_set(K_MAJOR[0]) if rows.channels else ALWAYS)
        )

    def build(self, group: MatmulWorkload, facts: Facts) -> Kernel:
        return _IndirectLoop(self, group, facts).kernel()


class _IndirectLoop(PanelLoop):
    """A stretch of K runs on from one tap to the next, so the sums stay in their registers."""

    name = "indirect_panels"

    def __init__(self, schedule: Panels, group: MatmulWorkload, facts: Facts) -> None:
        factor = group.factors[0]
        self.channels, self.taps = volume(factor.channels), factor.depth[: len(factor.depth) - len(factor.channels)]
        super().__init__(schedule, group, facts)
        most = int(min(facts.bounds(volume(self.taps)).high, self.most + 1))
        self.pitch = most + -most % self.cpu.lanes
        self.table = Shared(int64, ROWS * self.pitch)
        self.has_whole_taps = self.stretches == 1 or self.depth % self.channels == 0

    def run_axes(self) -> Axes:
        return self.group.fused.reduced

    def depth_unit(self) -> int:
        whole = math.lcm(self.channels.value or 1, self.cpu.lanes)
        return whole if whole <= self.most else self.cpu.lanes

    def staging_room(self) -> Size:
        """For the zeros."""
        return self.depth + 2 * self.cpu.lanes if self.group.factors[0].access.guards else ONE

    def begin(self) -> None:
        b, lane = self.b, lane_of(self.b)
        if self.group.factors[0].access.guards:
            zeros = [self.add.start]
            each(
                b,
                0,
                b.size(self.depth + 1),
                lambda k: b.store(self.scratch, self.staged + k + lane, zeros),
                b.max_threads,
            )

    def stage(self, at: Point, top: Value, rows: Value, first: Value, count: Value) -> Sweep:
        """Rows past the end repeat the last. An entry is where a depth of 0 would lie, were the tap that long."""
        b, factor, lane = self.b, self.left.factor, lane_of(self.b)
        channels = b.size(self.channels)
        first_tap = b.divide(first, self.channels)[0]
        taps = b.divide(first + count - 1, self.channels)[0] - first_tap + 1
        # The operand may start at any byte, which the one more zero allows for.
        zeros = self.staged + b.size(ceil_div(WORKSPACE.size - factor.address, factor.dtype.itemsize))

        def some_taps(tap: Value) -> None:
            own, start = first_tap + tap + lane, (first_tap + tap + lane) * channels - first
            places = {axis: x.to(int64) for axis, x in b.unflatten(own.to(int32), self.taps).items()}

            def row(number: Value, line: Point) -> None:
                point = at | line | places | dict.fromkeys(factor.channels, b.size(0))
                (is_inside,) = Transfers(b, self.group.nest, Chunk.single(point)).allowed(factor.access.guards)
                entry = where(is_inside, b.offset(factor.offset, point) - start, zeros - _not_below_zero(start))
                b.store(self.table, (number - top) * self.pitch + tap + lane, [entry])

            each_in_order(b, factor.lines, top, top + rows, row)

        each(b, 0, taps, some_taps, b.max_threads)

        def sweep(height: int, totals: Sequence[Value], run: Run) -> Sequence[Value]:
            def one_tap(tap: Value, so_far: Sequence[Value]) -> Sequence[Value]:
                start = (first_tap + tap) * channels - first
                entries = (b.load(self.table, least(rows - 1, k) * self.pitch + tap)[0] for k in range(height))
                readers: list[Row] = [partial(self._element, entry) for entry in entries]
                if self.has_whole_taps:
                    return run(readers, start, channels, so_far)
                return run(
                    readers, _not_below_zero(start), least(start + channels, count) - _not_below_zero(start), so_far
                )

            return b.loop(0, taps, 1, totals, one_tap)

        return sweep

    def _element(self, entry: Value, k: Value) -> Value:
        return self.left.widened(*self.b.load(self.left.pointer, entry + k))


def _not_below_zero(x: Value) -> Value:
    return apply("maximum", x, x.like(0))
