"""A split of K: each part's tiles leave their sums in scratch memory, and a last launch adds them in order."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from bucketc.ir.dtypes import DType, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel, Launch, Memory, Pointer, Shared
from bucketc.ir.kernel.values import Value, least
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.cpu.matmul.epilogue import Block, run_epilogue
from bucketc.lower.schedules.cpu.vectorize import TileRange, each, lane_of, tile_of
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ZERO, Size, ceil_div, less

_RUN = 256  # Columns that are added up at a time.
_CYCLES = 8  # For a vector that another core has written.


@dataclass(frozen=True)
class Parts:
    cpu: Cpu
    group: MatmulWorkload
    count: Size
    start: Size = ZERO  # The bytes of scratch memory that the main launch has for itself.

    def finish(self, b: Builder, part: Value, block: Block, sums: Memory, start: Value, pitch: int) -> None:
        """The epilogue, or where K is split the hand-over of the sums."""

        def hand_over(row: Value, column: Value) -> None:
            place = self._place(b, part, block.matrix, block.top + row) + block.side
            b.store(self._memory, place + column + lane_of(b), b.load(sums, start + row * pitch + column + lane_of(b)))

        with b.when(b.size(self._is_split) > 0):
            each(b, 0, block.rows, lambda row: each(b, 0, block.columns, partial(hand_over, row), self.cpu.lanes))
        with b.when(b.size(self._is_split) < 1):
            run_epilogue(b, self.cpu, self.group, block, sums, start, pitch)

    def kernel(self, main: Launch, facts: Facts) -> Kernel:
        if facts.simplify(self._is_split) == 0:
            return Kernel(main.name, (main,), self.start)
        sums = self._is_split * self.count * self.group.batches * self.group.m * self._pitch
        return Kernel(main.name, (main, self._add()), self.start + sums * self._dtype.itemsize)

    @property
    def _is_split(self) -> Size:
        return less(1, self.count)

    @property
    def _pitch(self) -> Size:
        return ceil_div(self.group.n, self.cpu.lanes) * self.cpu.lanes

    @property
    def _dtype(self) -> DType:
        return Combiner.of(self.group.term).dtype

    @property
    def _memory(self) -> Pointer:
        return Pointer(WORKSPACE.size + self.start, self._dtype)

    def _place(self, b: Builder, part: Value, matrix: Value, row: Value) -> Value:
        return ((part * b.size(self.group.batches) + matrix) * b.size(self.group.m) + row) * b.size(self._pitch)

    def _add(self) -> Launch:
        """It knows nothing of the bucket, so that all buckets share its code."""
        group, lanes, runs = self.group, self.cpu.lanes, ceil_div(self.group.n, _RUN)
        cut = TileRange(group.batches * group.m * runs, self.cpu.grain * lanes // (self.count * _RUN * _CYCLES) + 1)
        b, sums = Builder(group.facts, int64, self._is_split * cut.count, lanes), Shared(self._dtype, _RUN)

        def run(number: Value) -> None:
            rest, side = b.divide(number, runs)
            (matrix, row), side, lane = b.divide(rest, group.m), side * _RUN, lane_of(b)
            block = Block(matrix, row, row.like(1), side, least(b.size(group.n) - side, _RUN))

            def add(part: Value, column: Value) -> None:
                (more,) = b.load(self._memory, self._place(b, part, matrix, row) + side + column + lane)
                b.store(sums, column + lane, [b.load(sums, column + lane)[0] + more])

            each(b, 0, block.columns, lambda k: b.store(sums, k + lane, [Combiner.of(group.term).start]), lanes)
            each(b, 0, b.size(self.count), lambda part: each(b, 0, block.columns, partial(add, part), lanes))
            run_epilogue(b, self.cpu, group, block, sums, row.like(0), _RUN)

        each(b, *cut.ends(b, tile_of(b)), run)
        return b.finish("add_parts")
