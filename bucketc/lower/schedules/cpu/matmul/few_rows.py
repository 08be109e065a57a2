"""Matmuls with so few rows that the other operand is read in place, just once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

from bucketc.ir.dtypes import int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel, Shared
from bucketc.ir.kernel.values import TRUE, Value, least
from bucketc.ir.plan import K_MAJOR, MN_MAJOR
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.legalise import Combiner
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.cpu.cost_model import CpuMatmul, Cycles, grains
from bucketc.lower.schedules.cpu.matmul.operands import Operand, RegisterEpilogue, add_product
from bucketc.lower.schedules.cpu.vectorize import TileRange, across_lanes, each, each_vector, lane_of, tile_of
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, at_most, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ceil_div


def _is_unpacked(group: MatmulWorkload) -> bool:
    return not any(buffer.panel for buffer in group.fused.operands)


@dataclass(frozen=True)
class Dots(CpuMatmul):
    """Both operands are K-major, and vectors run along K. A few lines of each meet at a time."""

    label = "cpu_dots"

    cpu: Cpu
    rows: int
    columns: int
    grain: int

    @classmethod
    def candidates(cls, group: MatmulWorkload, cpu: Cpu) -> Iterator[Self]:
        return (cls(cpu, rows, 4, grain) for rows in (1, 2, cpu.registers // 8) for grain in grains(cpu)[::2])

    def legal_when(self, group: MatmulWorkload) -> Condition:
        return is_set(K_MAJOR[0]) & is_set(K_MAJOR[1]) if _is_unpacked(group) else NEVER

    def cycles(self, group: MatmulWorkload, m: Any, n: Any, k: Any) -> Cycles:
        lanes, (stream, epilogue) = self.cpu.lanes, self.stream_and_epilogue(group, m, n, k)
        dots = np.ceil(m / self.rows) * self.rows * np.ceil(n / self.columns) * self.columns
        each = 1 + (1 / self.rows + 1 / self.columns) / 3
        return np.maximum(dots * (np.ceil(k / lanes) * each + 8), stream) + epilogue, np.ceil(n / lanes) * m

    def build(self, group: MatmulWorkload, facts: Facts) -> Kernel:
        add, lanes, name = Combiner.of(group.term), self.cpu.lanes, f"dots_{self.rows}x{self.columns}"
        downs, sides = ceil_div(group.m, self.rows), ceil_div(group.n, lanes)
        cut = TileRange(group.batches * sides * downs, self.grain // (max(self.rows, 4) * (group.k + 4 * lanes)) + 1)
        b, sums = Builder(facts, int64, cut.count, lanes), Shared(add.dtype, self.rows * lanes)
        left, right = (Operand(b, factor, add.dtype) for factor in group.factors)
        origin, lane, depth = dict.fromkeys(group.fused.reduced, b.size(0)), lane_of(b), b.size(group.k)

        def block(number: Value) -> None:
            rest, down = b.divide(number, downs)
            batch, side = b.divide(rest, sides)
            point, top, side = b.unflatten(batch, group.batch), down * self.rows, side * lanes
            rows, columns = least(b.size(group.m) - top, self.rows), least(b.size(group.n) - side, lanes)

            def starts(operand: Operand, first: Value, count: int, end: Value) -> list[Value]:
                return [operand.offset(point | origin, least(first + k, end - 1)) for k in range(count)]

            def some_columns(column: Value) -> None:
                lefts = starts(left, top, self.rows, top + rows)
                rights = starts(right, side + column, self.columns, side + columns)

                def step(has_end: bool, k: Value, totals: Sequence[Value]) -> list[Value]:
                    mask = k + lane < depth if has_end else TRUE
                    xs, ys = (
                        [x.read(at + k + lane, mask) for at in own] for x, own in ((left, lefts), (right, rights))
                    )
                    return [
                        add_product(total, *pair)
                        for total, pair in zip(totals, ((x, y) for x in xs for y in ys), strict=True)
                    ]

                last = depth - depth % lanes
                totals = b.loop(0, last, lanes, [add.start] * (self.rows * self.columns), partial(step, False))
                for k, total in enumerate(b.loop(last, depth, lanes, totals, partial(step, True))):
                    b.store(
                        sums, column + (k // self.columns * lanes + k % self.columns), [across_lanes(b, add, total)]
                    )

            each(b, 0, columns, some_columns, self.columns)
            RegisterEpilogue(b, self.cpu, group, point).run(top, rows, side, columns, sums, top.like(0), lanes)

        each(b, *cut.ends(b, tile_of(b)), block)
        return Kernel(name, (b.finish(name),))


@dataclass(frozen=True)
class Strips(CpuMatmul):
    """The columns' operand is N-major. A few of its lines at a time stream past the sums of up to `rows` rows."""

    label = "cpu_strips"

    cpu: Cpu
    rows: int
    grain: int

    @classmethod
    def candidates(cls, group: MatmulWorkload, cpu: Cpu) -> Iterator[Self]:
        return (cls(cpu, rows, grain) for rows in (1, 4, 8, 16) for grain in grains(cpu)[::2])

    def legal_when(self, group: MatmulWorkload) -> Condition:
        if not _is_unpacked(group):
            return NEVER
        return is_set(MN_MAJOR[1]) & at_most(group.m, self.rows)

    def cycles(self, group: MatmulWorkload, m: Any, n: Any, k: Any) -> Cycles:
        lanes, (stream, epilogue) = self.cpu.lanes, self.stream_and_epilogue(group, m, n, k)
        # The more rows there are, the narrower a strip is, and the less of the waiting for memory is hidden.
        height, waits = min(self.rows, self.cpu.registers // 8), stream * min(self.rows / 16, 1)
        multiplying = np.ceil(m / height) * height * k * np.ceil(n / lanes) * 1.4
        return np.maximum(multiplying + waits, stream) + epilogue, np.maximum(n * self.rows / 8192, 2)

    def build(self, group: MatmulWorkload, facts: Facts) -> Kernel:
        add, lanes, name = Combiner.of(group.term), self.cpu.lanes, f"strips_{self.rows}"
        # So many rows at once, by so many lines, fill half of the registers with the rows' elements.
        height = min(self.rows, self.cpu.registers // 8)
        unroll = min(self.cpu.registers // 2 // height, 8)
        most = max(self.cpu.cache_bytes // (max(self.rows, 2) * lanes * add.dtype.itemsize), 1) * lanes
        # Even a narrow matrix makes two strips if it is large, for two threads.
        strips = sizes.maximum(ceil_div(group.n, most), 1 + sizes.less(self.grain * lanes // 4, group.n * group.k))
        width, pitch = ceil_div(group.n, strips * lanes) * lanes, most + lanes
        cut = TileRange(group.batches * strips, self.grain * lanes // (4 * width * (group.k + 1) + 1) + 1)
        b, sums = Builder(facts, int64, cut.count, lanes), Shared(add.dtype, (self.rows + -self.rows % height) * pitch)
        left, right = (Operand(b, factor, add.dtype) for factor in group.factors)
        rows, depth = b.size(group.m), b.size(group.k)

        def strip(number: Value) -> None:
            batch, side = b.divide(number, strips)
            point, side = b.unflatten(batch, group.batch), side * b.size(width)
            columns = least(b.size(group.n) - side, b.size(width))

            def add_lines(count: int, first: Value) -> None:
                points = [point | b.unflatten(first + k, group.fused.reduced) for k in range(count)]

                def to_rows(top: Value) -> None:
                    def visit(column: Value, mask: Value) -> None:
                        ys = [right.read(right.offset(at, side) + column, mask) for at in points]
                        for k, xs in enumerate(lefts):
                            (total,) = b.load(sums, place := (top + k) * pitch + column)
                            for x, y in zip(xs, ys, strict=True):
                                total = add_product(total, x, y)
                            b.store(sums, place, [total])

                    lefts = [[left.load(at, least(top + k, rows - 1)) for at in points] for k in range(height)]
                    each_vector(b, replace(self.cpu, has_masks=self.cpu.has_masks and count == 1), 0, columns, visit)

                each(b, 0, rows, to_rows, height)

            def clear(row: Value) -> None:
                each(b, 0, columns, lambda column: b.store(sums, row * pitch + column + lane_of(b), [add.start]), lanes)

            with b.when(columns > 0):
                each(b, 0, (rows + (height - 1)) // height * height, clear)
                each(b, 0, depth - depth % unroll, partial(add_lines, unroll), unroll)
                each(b, depth - depth % unroll, depth, partial(add_lines, 1))
                RegisterEpilogue(b, self.cpu, group, point).run(
                    rows.like(0), rows, side, columns, sums, rows.like(0), pitch
                )

        each(b, *cut.ends(b, tile_of(b)), strip)
        return Kernel(name, (b.finish(name),))
