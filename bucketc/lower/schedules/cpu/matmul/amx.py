"""Matmuls of bfloat16 and of bytes on a CPU's matrix unit, AMX."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, Self

import numpy as np

from bucketc.ir.dtypes import bfloat16, bool_, float32, int64, uint32
from bucketc.ir.kernel.amx import SIDE, AmxPermitted, AmxProduct
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel, Shared
from bucketc.ir.kernel.values import FALSE, TRUE, Const, Value, Var, apply, bitcast, least, where
from bucketc.ir.plan import K_MAJOR, MN_MAJOR
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.cpu.cost_model import CpuMatmul, Cycles, grains
from bucketc.lower.schedules.cpu.matmul.epilogue import Block
from bucketc.lower.schedules.cpu.matmul.operands import Operand, add_product, extra_instructions
from bucketc.lower.schedules.cpu.matmul.parts import Parts
from bucketc.lower.schedules.cpu.vectorize import (
    ENOUGH_TILES,
    ThreadScratch,
    TileRange,
    across_lanes,
    each,
    lane_of,
    tile_of,
    transposed,
)
from bucketc.symbolic.conditions import NEVER, Condition, all_of, at_least, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import as_size, ceil_div, maximum, minimum

STEP = 2 * SIDE  # The rows and the columns of one step.
_HALF, _HIGH = 1 << 16, 0xFFFF0000  # Of a word.
_SQUARE = SIDE * SIDE
_HIGHEST, _WIDEST = 8 * STEP, 4 * STEP  # Of a tile.
_PITCH = _WIDEST + SIDE  # Lines a power of two apart would meet in one set of the cache.
_PACK, _PACK_WORDS, _TRANSPOSE, _MULTIPLY = 12, 4, 8, 6  # Cycles for a vector of words. The last is against 32 rows.
_AHEAD = 4  # Lines that are asked for before they are read.
_FEWEST_STRETCHES = 2  # In a part of K.
# Where two exponents' fields add up to this, the product's last bit is a normal float32.
_SAFE_EXPONENTS = 2 * (127 + 7) - 126


def suits_amx(group: MatmulWorkload, cpu: Cpu) -> bool:
    has_dtypes = group.term.is_in_words or all(factor.dtype is bfloat16 for factor in group.factors)
    return cpu.has_amx and has_dtypes and len(group.fused.reduced) == 1


def _square_depth(group: MatmulWorkload) -> int:
    return SIDE if group.term.is_in_words else 2 * SIDE


@dataclass(frozen=True)
class Amx(CpuMatmul):
    """Both operands are packed into squares as they are needed: a stretch of a band of columns, and then 32 rows.

    The unit takes subnormals for 0. So a tile whose operands are so small that any might arise goes on in vectors.
    """

    label = "cpu_amx"

    cpu: Cpu
    grain: int

    @classmethod
    def candidates(cls, group: MatmulWorkload, cpu: Cpu) -> Iterator[Self]:
        return (cls(cpu, grain) for grain in grains(cpu)[::2])

    def legal_when(self, group: MatmulWorkload) -> Condition:
        is_packed = any(buffer.panel for buffer in group.fused.operands)
        if is_packed or not suits_amx(group, self.cpu):
            return NEVER
        return at_least(group.k, 1) & all_of(is_set(a) | is_set(b) for a, b in zip(K_MAJOR, MN_MAJOR, strict=True))

    def cycles(self, group: MatmulWorkload, m: Any, n: Any, k: Any) -> Cycles:
        (stream, epilogue), blocks = self.stream_and_epilogue(group, m, n, k), np.ceil(m / _HIGHEST)
        rows, columns, depth = np.ceil(m / STEP), np.ceil(n / STEP), np.ceil(k / _square_depth(group))
        packing = (_PACK_WORDS if group.term.is_in_words else _PACK + _TRANSPOSE) + 2 * extra_instructions(
            group.factors[1]
        )
        each = columns * (blocks * packing + rows * _MULTIPLY) + rows * np.ceil(n / _WIDEST) * _PACK
        return np.maximum(each * depth * STEP, stream) + epilogue, blocks * columns

    def build(self, group: MatmulWorkload, facts: Facts) -> Kernel:
        return _Amx(self, group, facts).kernel()


class _Amx:
    def __init__(self, schedule: Amx, group: MatmulWorkload, facts: Facts) -> None:
        self.group, cpu, self.is_of_floats = group, schedule.cpu, not group.term.is_in_words
        self.step = step = _square_depth(group)
        deepest = max(cpu.cache_bytes // (2 * _SQUARE * 4), 1) * step  # 32 rows fill the first cache.
        self.blocks, self.stretches = group.row_tiles(_HIGHEST), ceil_div(group.k, deepest)
        self.height = as_size(_HIGHEST) if group.groups else ceil_div(group.m, self.blocks * STEP) * STEP
        self.depth = ceil_div(group.k, self.stretches * step) * step
        # Each band packs the rows again, so bands are narrow only where threads would be short of tiles even so.
        most_parts = maximum(self.stretches // _FEWEST_STRETCHES, 1)
        across = group.batches * self.blocks * most_parts * group.n // (ENOUGH_TILES // 2 * STEP)
        self.band = maximum(minimum(across, _WIDEST // STEP), 2) * STEP
        self.bands = ceil_div(group.n, self.band)
        self.tiles = group.batches * self.blocks * self.bands
        self.parts = facts.simplify(maximum(minimum(ENOUGH_TILES // maximum(self.tiles, 1), most_parts), 1))
        cycles = (self.height + STEP) * (minimum(self.band, group.n) + STEP) * (group.k // self.parts + 4 * STEP) // 256
        self.cut = TileRange(self.tiles * self.parts, schedule.grain // (cycles + 1) + 1)
        words = self.depth // step * _SQUARE  # For 16 rows or columns.
        arrays = ThreadScratch(
            Combiner.of(group.term).dtype, (self.height * _PITCH, 2 * words, self.band // SIDE * words)
        )
        self.split = Parts(cpu, group, self.parts, arrays.bytes(self.cut.count))
        b = self.b = Builder(facts, int64, self.cut.count, SIDE)
        self.scratch, (self.sums, *self.packed) = arrays.open(b)
        self.apart, self.lane = b.size(words), lane_of(b)
        self.smallest = [Shared(uint32, SIDE) for _ in group.factors]  # Of the tile's elements so far, but for zeros.

    def kernel(self) -> Kernel:
        self.b.emit(AmxPermitted(is_permitted := Var(bool_)))
        each(self.b, *self.cut.ends(self.b, tile_of(self.b)), partial(self._tile, is_permitted))
        return self.split.kernel(self.b.finish("amx"), self.b.facts)

    def _tile(self, is_permitted: Value, number: Value) -> None:
        b, group, stretches, parts = self.b, self.group, self.b.size(self.stretches), self.b.size(self.parts)
        part, own = b.divide(number, self.tiles)
        rest, band = b.divide(own, self.bands)
        matrix, point, top, end = group.row_tile(b, *b.divide(rest, self.blocks), self.height)
        rows, side = least(end - top, b.size(self.height)), band * b.size(self.band)
        columns = least(b.size(group.n) - side, b.size(self.band))
        begin, stop = part * stretches // parts, (part + 1) * stretches // parts
        stop = where(rows > 0, stop, begin) if group.groups else stop

        def stretch(number: Value) -> None:
            first = number * b.size(self.depth)
            count = least(b.size(group.k) - first, b.size(self.depth))

            def some_rows(row: Value) -> None:
                # With one stretch, all rows pass through the same few lines of the first cache.
                sums, end = self.sums + where(stop - begin > 1, row * _PITCH, 0), least(rows - row, STEP)
                self._pack(0, point, top + row, end, first, count)
                is_exact, adds = is_permitted & (self._is_normal() if self.is_of_floats else TRUE), number > begin
                steps, dtypes = _steps(count, self.step), (group.factors[0].dtype, group.factors[1].dtype)
                with b.when(is_exact):
                    (left, right), pitch, blocks = self.packed, row.like(_PITCH), _steps(columns)
                    b.emit(AmxProduct(self.scratch, sums, left, right, pitch, self.apart, blocks, steps, adds, dtypes))
                with b.when(~is_exact):
                    in_vectors = partial(self._in_vectors, sums, steps, adds)
                    each(b, 0, end, lambda row: each(b, 0, columns, partial(in_vectors, row), STEP), 4)
                with b.when(number.equals(stop - 1)):
                    self.split.finish(b, part, Block(matrix, top + row, end, side, columns), self.scratch, sums, _PITCH)

            self._pack(1, point, side, columns, first, count)
            each(b, 0, rows, some_rows, STEP)

        for memory in self.smallest:
            b.store(memory, self.lane, [Const(uint32.limits[1], uint32)])
        each(b, begin, stop, stretch)

    def _is_normal(self) -> Value:
        """Whether all operands so far were, and so are all sums of their products."""
        b, smaller = self.b, partial(apply, "minimum")
        left, right = (across_lanes(b, smaller, *b.load(memory, self.lane)) // (1 << 24) for memory in self.smallest)
        return (smaller(left, right) > 0) & (left + right >= _SAFE_EXPONENTS)

    def _pack(self, side: int, point: Point, start: Value, lines: Value, first: Value, count: Value) -> None:
        """With zeros up to whole steps. A word has the floats at k and k + 16, so that it is made of two vectors."""
        b, lane, (axis,), starts = self.b, self.lane, self.group.fused.reduced, range(0, self.step, SIDE)
        operand, whole = Operand(b, self.group, self.group.factors[side]), _steps(lines) * STEP

        def square(line: Value, k: Value) -> Value:
            return self.packed[side] + line // SIDE * self.apart + k // self.step * _SQUARE

        def put(place: Value, halves: Sequence[Value], smallest: Value) -> list[Value]:
            if not self.is_of_floats:
                b.store(self.scratch, place + lane, halves)
                return [smallest]
            low, high = (bitcast(half, uint32) for half in halves)
            b.store(self.scratch, place + lane, [bitcast(low // _HALF | high & _HIGH, float32)])
            # Without its sign and less 1, a zero is the greatest of all.
            return [apply("minimum", smallest, apply("minimum", low * 2 - 1, high * 2 - 1))]

        def sweep(sure: Value, stop: Value, step: int, visit: Callable[..., list[Value]]) -> None:
            """Up to `sure` it needs no masks."""
            middle = sure - sure % step
            smallest = b.loop(0, middle, step, b.load(self.smallest[side], lane), partial(visit, TRUE))
            b.store(self.smallest[side], lane, b.loop(middle, stop, step, smallest, partial(visit, FALSE)))

        def along_depth(line: Value) -> None:
            run = operand.run(point | {axis: first}, start + least(line, lines - 1), (axis,))
            end = where(line < lines, count, 0)

            def step(is_inside: Value, k: Value, so_far: Sequence[Value]) -> list[Value]:
                operand.prefetch_run(point | {axis: first + k}, start + line + _AHEAD, 1)
                halves = [run(k + half + lane, is_inside | (k + half + lane < end)) for half in starts]
                return put(square(line, k) + line % SIDE * SIDE, halves, *so_far)

            sweep(end, count, self.step, step)

        def along_lines(k: Value, pair: Value) -> None:
            depths = [k + pair + half for half in starts]
            points = (point | {axis: first + least(depth, count - 1)} for depth in depths)
            runs = [operand.run(at, start, operand.factor.lines) for at in points]
            ends = [where(depth < count, lines, 0) for depth in depths]

            def step(is_inside: Value, line: Value, so_far: Sequence[Value]) -> list[Value]:
                for depth in depths:
                    operand.prefetch_run(point | {axis: first + depth + self.step}, start + line, 1)
                halves = [run(line + lane, is_inside | (line + lane < x)) for run, x in zip(runs, ends, strict=True)]
                return put(square(line, k) + pair * SIDE, halves, *so_far)

            sweep(ends[-1], whole, SIDE, step)

        def transpose(line: Value, k: Value) -> None:
            places = [square(line, k) + lane + j * SIDE for j in range(SIDE)]
            for place, vector in zip(places, transposed(b, [b.load(self.scratch, x)[0] for x in places]), strict=True):
                b.store(self.scratch, place, [vector])

        def some_lines(line: Value) -> None:
            each(b, line, line + SIDE, along_depth)
            if side:
                each(b, 0, count, partial(transpose, line), self.step)

        def some_depths(k: Value) -> None:
            each(b, 0, k.like(SIDE), partial(along_lines, k))
            if not side:
                each(b, 0, whole, lambda line: transpose(line, k), SIDE)

        with b.when(k_major := operand.runs_along((axis,))):
            each(b, 0, whole, some_lines, SIDE)
        with b.when(~k_major):
            each(b, 0, count, some_depths, self.step)

    def _in_vectors(self, sums: Value, steps: Value, adds: Value, row: Value, column: Value) -> None:
        """What the unit would do for 4 rows by 32 columns."""
        b, (left, right) = self.b, self.packed
        left += row // SIDE * self.apart + row % SIDE * SIDE
        right += column // SIDE * self.apart + self.lane

        def halves(place: Value) -> Sequence[Value]:
            if not self.is_of_floats:
                return b.load(self.scratch, place)
            word = bitcast(b.load(self.scratch, place)[0], uint32)
            return bitcast(word * _HALF, float32), bitcast(word & _HIGH, float32)

        def added(total: Value, pair: tuple[Value, Value]) -> Value:
            return add_product(self.group, total, *pair)

        def step(pair: Value, totals: Sequence[Value]) -> list[Value]:
            xs = [halves(left + pair // SIDE * _SQUARE + pair % SIDE + k * SIDE) for k in range(4)]
            ys = [halves(right + pair * SIDE + self.apart * k) for k in range(2)]
            pairs = zip(totals, ((x, y) for x in xs for y in ys), strict=True)
            return [reduce(added, zip(x, y, strict=True), total) for total, (x, y) in pairs]

        places = [sums + (row + k) * _PITCH + column + half + self.lane for k in range(4) for half in (0, SIDE)]
        totals = b.loop(0, steps * SIDE, 1, [Combiner.of(self.group.term).start] * len(places), step)
        for place, total in zip(places, totals, strict=True):
            b.store(self.scratch, place, [where(adds, b.load(self.scratch, place)[0], 0) + total])


def _steps(count: Value, step: int = STEP) -> Value:
    return (count + (step - 1)) // step
