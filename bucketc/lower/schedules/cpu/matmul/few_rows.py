"""Matmuls with so few rows that the other operand is read in place, just once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any, Self

import numpy as np

from bucketc.ir.dtypes import int64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel, Shared
from bucketc.ir.kernel.values import TRUE, Value, least, where
from bucketc.ir.plan import K_MAJOR, MN_MAJOR
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.schedules.common.matmul.codes import Codes
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.cpu.cost_model import CpuMatmul, Cycles, grains
from bucketc.lower.schedules.cpu.matmul.epilogue import Block, run_epilogue
from bucketc.lower.schedules.cpu.matmul.operands import Operand, add_product, extra_instructions
from bucketc.lower.schedules.cpu.matmul.parts import Parts
from bucketc.lower.schedules.cpu.vectorize import (
    ENOUGH_TILES,
    TileRange,
    across_lanes,
    each,
    each_vector,
    lane_of,
    tile_of,
)
from bucketc.symbolic.conditions import NEVER, Condition, at_most, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Size, ceil_div, maximum, minimum

_SHALLOWEST = 32  # Lines of a part for each row, so that its sums are little beside what it reads.
_AHEAD = 4  # Lines that are asked for before they are read.
_NARROWEST = 32  # Vectors in a strip.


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
        each = 1 + (1 / self.rows + 1 / self.columns) / 3 + extra_instructions(group.factors[1]) / self.rows
        return np.maximum(dots * (np.ceil(k / lanes) * each + 8), stream) + epilogue, np.ceil(n / lanes) * m

    def build(self, group: MatmulWorkload, facts: Facts) -> Kernel:
        add, lanes, name = Combiner.of(group.term), self.cpu.lanes, f"dots_{self.rows}x{self.columns}"
        downs, sides = group.row_tiles(self.rows), ceil_div(group.n, lanes)
        cut = TileRange(group.batches * sides * downs, self.grain // (max(self.rows, 4) * (group.k + 4 * lanes)) + 1)
        b, sums = Builder(facts, int64, cut.count, lanes), Shared(add.dtype, self.rows * lanes)
        left, right = (Operand(b, group, factor) for factor in group.factors)
        # What is in memory is one run along all of K.
        cut_at = -1 if any(factor.is_computed for factor in group.factors) else 0
        outer, inner = group.fused.reduced[:cut_at], group.fused.reduced[cut_at:]
        origin, lane, depth = dict.fromkeys(inner, b.size(0)), lane_of(b), b.size(volume(inner))

        def block(number: Value) -> None:
            rest, down = b.divide(number, downs)
            matrix, side = b.divide(rest, sides)
            (matrix, point, top, end), side = group.row_tile(b, matrix, down, self.rows), side * lanes
            rows, columns = least(end - top, self.rows), least(b.size(group.n) - side, lanes)
            columns = where(rows > 0, columns, 0) if group.groups else columns

            def add_run(column: Value, number: Value, so_far: Sequence[Value]) -> Sequence[Value]:
                at = point | origin | b.unflatten(number, outer)
                lefts = [left.run(at, top + least(top.like(k), rows - 1), inner) for k in range(self.rows)]
                lines = [side + least(column + k, columns - 1) for k in range(self.columns)]
                rights = [right.run(at, line, inner) for line in lines]

                def added(totals: Sequence[Value], xs: Sequence[Value], ys: Sequence[Value]) -> list[Value]:
                    return [add_product(group, total, *x) for total, x in zip(totals, product(xs, ys), strict=True)]

                def fetch(k: Value) -> Point:
                    """Narrow elements take so many instructions that the processor does not look far enough ahead."""
                    here = at | {inner[-1]: k}
                    for line in lines if right.factor.bytes_read < 4 else ():
                        right.prefetch_run(here, line + _AHEAD, 1)
                    return here

                def step(has_end: bool, k: Value, totals: Sequence[Value]) -> list[Value]:
                    mask, _ = k + lane < depth if has_end else TRUE, fetch(k)
                    return added(totals, *([run(k + lane, mask) for run in own] for own in (lefts, rights)))

                def decode(codes: Codes, k: Value, totals: Sequence[Value]) -> Sequence[Value]:
                    here, starts = fetch(k), range(0, codes.length, lanes)
                    vectors = (right.decoded(codes, here, line, TRUE, len(starts)) for line in lines)
                    for start, ys in zip(starts, zip(*vectors, strict=True), strict=True):
                        totals = added(totals, [run(k + lane + start, TRUE) for run in lefts], ys)
                    return totals

                if codes := next(filter(None, (Codes.of(group, right.factor, n * lanes) for n in (4, 2))), None):
                    return b.loop(0, depth, codes.length, so_far, partial(decode, codes))
                last = depth - depth % lanes
                totals = b.loop(0, last, lanes, so_far, partial(step, False))
                return b.loop(last, depth, lanes, totals, partial(step, True))

            def some_columns(column: Value) -> None:
                starts = [add.start] * (self.rows * self.columns)
                for k, total in enumerate(b.loop(0, b.size(volume(outer)), 1, starts, partial(add_run, column))):
                    b.store(
                        sums, column + (k // self.columns * lanes + k % self.columns), [across_lanes(b, add, total)]
                    )

            each(b, 0, columns, some_columns, self.columns)
            run_epilogue(b, self.cpu, group, Block(matrix, top, rows, side, columns), sums, top.like(0), lanes)

        each(b, *cut.ends(b, tile_of(b)), block)
        return Kernel(name, (b.finish(name),))


@dataclass(frozen=True)
class Strips(CpuMatmul):
    """The columns' operand is N-major. A few of its lines at a time stream past the sums of up to `rows` rows.

    Where the strips are too few for many threads K is split, as long runs stream faster than narrow strips do.
    """

    label = "cpu_strips"

    cpu: Cpu
    rows: int
    grain: int

    @classmethod
    def candidates(cls, group: MatmulWorkload, cpu: Cpu) -> Iterator[Self]:
        return (cls(cpu, rows, grain) for rows in (1, 4, 8, 16) for grain in grains(cpu)[::2])

    def legal_when(self, group: MatmulWorkload) -> Condition:
        if group.groups or not _is_unpacked(group):
            return NEVER
        return is_set(MN_MAJOR[1]) & at_most(group.m, self.rows)

    def cycles(self, group: MatmulWorkload, m: Any, n: Any, k: Any) -> Cycles:
        lanes, (stream, epilogue) = self.cpu.lanes, self.stream_and_epilogue(group, m, n, k)
        # The more rows there are, the narrower a strip is, and the less of the waiting for memory is hidden.
        height, waits = min(self.rows, self.cpu.registers // 8), stream * min(self.rows / 16, 1)
        each = height * 1.4 + extra_instructions(group.factors[1])
        multiplying = np.ceil(m / height) * k * np.ceil(n / lanes) * each
        return np.maximum(multiplying + waits, stream) + epilogue, ENOUGH_TILES

    def build(self, group: MatmulWorkload, facts: Facts) -> Kernel:
        add, lanes, name = Combiner.of(group.term), self.cpu.lanes, f"strips_{self.rows}"
        # So many rows at once, by so many lines, fill half of the registers with the rows' elements.
        height = min(self.rows, self.cpu.registers // 8)
        unroll = min(self.cpu.registers // 2 // height, 8)
        most = max(self.cpu.cache_bytes // (max(self.rows, 2) * lanes * add.dtype.itemsize), 1) * lanes
        strips, parts = self._cut(group, most, facts)
        width, pitch = ceil_div(group.n, strips * lanes) * lanes, most + lanes
        cut = TileRange(group.batches * strips * parts, self._tile // (width * (group.k // parts + 1) + 1) + 1)
        b, sums = Builder(facts, int64, cut.count, lanes), Shared(add.dtype, (self.rows + -self.rows % height) * pitch)
        (left, right), split = (Operand(b, group, factor) for factor in group.factors), Parts(self.cpu, group, parts)
        rows, depth = b.size(group.m), b.size(ceil_div(group.k, parts * unroll) * unroll)

        def strip(number: Value) -> None:
            rest, side = b.divide(number, strips)
            matrix, part = b.divide(rest, parts)
            point, side = b.unflatten(matrix, group.batch), side * b.size(width)
            columns = least(b.size(group.n) - side, b.size(width))
            start, stop = (least(k * depth, b.size(group.k)) for k in (part, part + 1))

            def add_lines(count: int, first: Value) -> None:
                points = [point | b.unflatten(first + k, group.fused.reduced) for k in range(count)]

                runs = [right.run(at, side, right.factor.lines) for at in points]

                def to_rows(top: Value) -> None:
                    def visit(column: Value, mask: Value) -> None:
                        ys = [run(column, mask) for run in runs]
                        for k, xs in enumerate(lefts):
                            (total,) = b.load(sums, place := (top + k) * pitch + column)
                            for x, y in zip(xs, ys, strict=True):
                                total = add_product(group, total, x, y)
                            b.store(sums, place, [total])

                    lefts = [[left.element(at, least(top + k, rows - 1)) for at in points] for k in range(height)]
                    each_vector(b, replace(self.cpu, has_masks=self.cpu.has_masks and count == 1), 0, columns, visit)

                each(b, 0, rows, to_rows, height)

            def clear(row: Value) -> None:
                each(b, 0, columns, lambda column: b.store(sums, row * pitch + column + lane_of(b), [add.start]), lanes)

            with b.when(columns > 0):
                each(b, 0, (rows + (height - 1)) // height * height, clear)
                each(b, start, last := stop - (stop - start) % unroll, partial(add_lines, unroll), unroll)
                each(b, last, stop, partial(add_lines, 1))
                split.finish(b, part, Block(matrix, rows.like(0), rows, side, columns), sums, rows.like(0), pitch)

        each(b, *cut.ends(b, tile_of(b)), strip)
        return split.kernel(b.finish(name), facts)

    @property
    def _tile(self) -> int:
        """The elements that are worth a hand-over."""
        return self.grain * self.cpu.lanes // 4

    def _cut(self, group: MatmulWorkload, widest: int, facts: Facts) -> tuple[Size, Size]:
        """How many strips a matrix has, and how many parts of K."""
        wanted = minimum(ENOUGH_TILES // maximum(group.batches, 1), group.n * group.k // (self._tile + 1))
        fewest = maximum(ceil_div(group.n, widest), 1)
        parts = facts.simplify(maximum(minimum(wanted // fewest, group.k // (_SHALLOWEST * (self.rows + 3))), 1))
        return maximum(fewest, minimum(wanted // parts, group.n // (_NARROWEST * self.cpu.lanes))), parts
