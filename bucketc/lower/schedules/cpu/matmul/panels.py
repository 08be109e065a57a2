"""Matmuls, blocked for the registers and for the caches."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np

from bucketc.ir.dtypes import int64
from bucketc.ir.graph.grouped import TILE_HEIGHTS
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel, Pointer
from bucketc.ir.kernel.values import Value, least, where
from bucketc.ir.plan import THREADS
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.schedules.common.matmul.factor import Axes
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
    apart,
    each,
    each_vector,
    lane_of,
    tile_of,
    transposed,
)
from bucketc.symbolic.conditions import Condition, at_least
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, Size, as_size, ceil_div, maximum, minimum

ROWS = 6  # With 2 or 4 vectors for each, the sums fill three quarters of the registers.
HEIGHT = 86 * ROWS  # Of a block, by default.
_AHEAD = 16  # Lines of a panel that are asked for before they are read.
_AHEAD_IN_BAND = 6  # Lines a power of two apart meet in one set of the cache, which has some 8 places.
_RUN_BYTES = 256  # Of each line that is copied. Memory serves shorter runs slowly.
_FEWEST_BANDS = 8  # Panels stay apart where threads would be short of work.
_FEWEST_STEPS = 4  # In a part of K, unless tiles are very scarce.
_FEWEST_ROWS = 64  # In a block that is cut for the threads' sake, as each packs the panel again.

Row = Callable[[Value], Value]  # Reads one row at a depth.
Run = Callable[[Sequence[Row], Value, Value, Sequence[Value]], Sequence[Value]]  # Adds so many steps from a depth on.
Sweep = Callable[[int, Sequence[Value], Run], Sequence[Value]]  # Adds a stretch to the sums of so many rows.


def panel_width(group: MatmulWorkload, cpu: Cpu) -> int:
    vectors = cpu.registers // 8 * 4 // Combiner.of(group.term).dtype.itemsize
    return int(min(vectors, max(group.facts.bounds(ceil_div(group.n, cpu.lanes)).high, 1))) * cpu.lanes


def _narrower(width: int, cpu: Cpu) -> list[int]:
    return [each for each in (cpu.lanes, 2 * cpu.lanes) if each < width]


@dataclass(frozen=True)
class Panels(CpuMatmul):
    """A block of at most `height` rows meets a panel of a few vectors of columns, which stays in the second cache.

    Unless it was packed at compile time, each stretch of the panel is first copied so that it is read in order.
    Narrow panels are copied a few at a time, as one band, whose next stretch is fetched while this one is multiplied.
    Rows that have to be widened or worked out are staged, so that the main loop only broadcasts them.
    """

    label = "cpu_panels"

    cpu: Cpu
    height: int
    grain: int

    @classmethod
    def candidates(cls, group: MatmulWorkload, cpu: Cpu) -> Iterator[Self]:
        return (cls(cpu, n * ROWS, grain) for n in (16, 43, 86, 171) for grain in grains(cpu)[::2])

    def legal_when(self, group: MatmulWorkload) -> Condition:
        return at_least(group.k, 1)

    def cycles(self, group: MatmulWorkload, m: Any, n: Any, k: Any) -> Cycles:
        lanes, (stream, epilogue) = self.cpu.lanes, self.stream_and_epilogue(group, m, n, k)
        width, blocks = panel_width(group, self.cpu), np.ceil(m / self.height)
        # With one vector, too few sums are under way to keep the multipliers busy.
        vectors = np.maximum(np.ceil(n / lanes), 1.5) * k
        multiplying, pieces = vectors * np.ceil(m / 2) * 2, blocks * np.ceil(n / width)
        if any(buffer.panel for buffer in group.fused.operands):
            return np.maximum(multiplying + vectors * blocks, stream) + epilogue, pieces
        # A panel's runs are short, so narrow elements come no sooner than words.
        packing = vectors * (4 + extra_instructions(group.factors[1])) + stream * max(
            4 / group.factors[1].bytes_read, 1
        )
        return multiplying + blocks * packing + epilogue, pieces

    def build(self, group: MatmulWorkload, facts: Facts) -> Kernel:
        return PanelLoop(self, group, facts).kernel()

    def parts(self, tiles: Size, steps: Size) -> Size:
        """Of K, given the tiles of the result and how many steps of each are worth a hand-over."""
        return ONE


@dataclass(frozen=True)
class SplitPanels(Panels):
    """Where a small result has too few tiles for the threads, each part of K gets its own. A last launch adds them."""

    label = "cpu_split_panels"

    @classmethod
    def candidates(cls, group: MatmulWorkload, cpu: Cpu) -> Iterator[Self]:
        yield cls(cpu, HEIGHT, cpu.grain)

    def parts(self, tiles: Size, steps: Size) -> Size:
        wanted = ENOUGH_TILES // maximum(tiles, 1)
        return maximum(maximum(minimum(wanted, steps // _FEWEST_STEPS), minimum(wanted // 2, steps)), 1)


class PanelLoop:
    name = "panels"

    def __init__(self, schedule: Panels, group: MatmulWorkload, facts: Facts) -> None:
        self.group, self.cpu, self.add = group, schedule.cpu, Combiner.of(group.term)
        self.is_packed = any(buffer.panel for buffer in group.fused.operands)
        self.width = max(buffer.panel for buffer in group.fused.operands) or panel_width(group, self.cpu)
        in_a_run = _RUN_BYTES // (self.width * self.add.dtype.itemsize)
        self.is_narrow = in_a_run > 1
        self.is_banded = self.is_narrow and not self.is_packed
        together = in_a_run if self.is_banded else 1
        fitting = maximum(minimum(group.n // (_FEWEST_BANDS * self.width), together), 1) if self.is_banded else ONE
        self.band, self.widest = fitting * self.width, together * self.width
        # Blocks of rows, and stretches of the depth, are as even as can be.
        fewest, self.bands = ceil_div(group.m, schedule.height), ceil_div(group.n, self.band)
        self.inner = self.run_axes()
        self.outer, self.length = group.fused.reduced[: -len(self.inner)], volume(self.inner)
        room = (6 if self.is_banded else 4) * self.cpu.cache_bytes
        self.most = max(room // (self.widest * self.add.dtype.itemsize), self.cpu.lanes)
        unit = self.depth_unit()
        self.stretches = ceil_div(self.length, self.most - self.most % unit)
        self.depth = ceil_div(self.length, self.stretches * unit) * unit
        self.steps, across = volume(self.outer) * self.stretches, group.batches * self.bands
        per_row = (group.k + 8) * (self.band // self.cpu.lanes)
        worthwhile = minimum(self.steps, (minimum(group.m, schedule.height) + ROWS) * per_row // schedule.grain)
        self.parts = facts.simplify(schedule.parts(across * fewest, worthwhile))
        # Unlike the parts, the blocks have no say in a sum's order. So there are more where threads would be idle.
        wanted = minimum(3 * (THREADS.size - 1) // maximum(across * self.parts, 1), group.m // _FEWEST_ROWS)
        self.height = ceil_div(group.m, maximum(maximum(fewest, wanted), 1) * ROWS) * ROWS
        self.apart = self.height  # From one block's first row to the next's.
        if group.groups:
            self.apart, self.height = as_size(TILE_HEIGHTS[-1]), ceil_div(TILE_HEIGHTS[-1], ROWS) * ROWS
        self.blocks = group.row_tiles(maximum(self.apart, 1))
        rows = minimum(group.rows_each, self.height) if group.groups else self.height
        self.tiles, cycles = across * self.blocks, (rows + ROWS) * per_row
        self.cut = TileRange(self.tiles * self.parts, schedule.grain // cycles + 1)
        self.is_staged = group.factors[0].is_computed or group.factors[0].dtype.itemsize < self.add.dtype.itemsize
        copy = ZERO if self.is_packed else self.depth * self.band
        self.arrays = ThreadScratch(self.add.dtype, (self.height * self.widest, copy, self.staging_room()))
        self.split = Parts(self.cpu, group, self.parts, self.arrays.bytes(self.cut.count))
        b = self.b = Builder(facts, int64, self.cut.count, self.cpu.lanes)
        self.left, self.right = (Operand(b, group, factor) for factor in group.factors)
        self.scratch, (self.sums, self.copy, self.staged) = self.arrays.open(b)

    def run_axes(self) -> Axes:
        """The last depth axes, along which a stretch runs."""
        return self.group.fused.reduced[-1:]

    def depth_unit(self) -> int:
        return self.cpu.lanes

    def staging_room(self) -> Size:
        return (self.depth + self.cpu.lanes) * ROWS * self.is_staged

    def begin(self) -> None:
        """What a thread does before its first block."""

    def kernel(self) -> Kernel:
        self.begin()
        each(self.b, *self.cut.ends(self.b, tile_of(self.b)), self._block)
        name = f"{self.name}_{ROWS}x{self.width}" + "_packed" * self.is_packed
        return self.split.kernel(self.b.finish(name), self.b.facts)

    def _block(self, tile: Value) -> None:
        b, group, steps, parts = self.b, self.group, self.b.size(self.steps), self.b.size(self.parts)
        part, own = (tile.like(0), tile) if self.parts == 1 else b.divide(tile, self.tiles)
        rest, band = b.divide(own, self.bands)
        matrix, point, top, end = group.row_tile(b, *b.divide(rest, self.blocks), self.apart)
        rows, side = least(end - top, b.size(self.apart)), band * b.size(self.band)
        columns = least(b.size(group.n) - side, b.size(self.band))
        begin, stop = part * steps // parts, (part + 1) * steps // parts
        stop = where(rows > 0, stop, begin) if group.groups else stop

        def step(number: Value) -> None:
            outer, stretch = b.divide(number, self.stretches)
            first = stretch * b.size(self.depth)
            at = point | b.unflatten(outer, self.outer)
            count = least(b.size(self.length) - first, b.size(self.depth))
            if self.is_packed:
                start = (band * b.size(group.k) + outer * b.size(self.length) + first) * self.width
            else:
                self._pack(at, side, columns, first, count)
            source, start = (self.right.pointer, start) if self.is_packed else (self.scratch, self.copy)

            def some_rows(row: Value) -> None:
                # With one step, all rows pass through the same few lines of the first cache.
                sums, end = self.sums + where(steps > 1, row * self.widest, 0), least(rows - row, ROWS)
                sweep = self.stage(at, top + row, end, first, count)

                def panel(column: Value) -> None:
                    own = start + column * b.size(self.depth)
                    if self.is_banded:
                        iteration = (row // ROWS * b.size(self.band) + column) // self.width
                        self._fetch_next(at, side, first + count, iteration)
                    for height, width, is_wanted in self._tiles(end, columns - column):
                        with b.when(is_wanted), apart(b):
                            adds = number > begin
                            self._multiply(sweep, height, width, count, source, own, sums + column, adds, row // ROWS)

                self._each_panel(columns, panel)
                with b.when(number.equals(stop - 1)):
                    done = Block(matrix, top + row, end, side, columns)
                    self.split.finish(b, part, done, self.scratch, sums, self.widest)

            each(b, 0, rows, some_rows, ROWS)

        each(b, begin, stop, step)

    def _tiles(self, rows: Value, columns: Value) -> Iterator[tuple[int, int, Value]]:
        """The heights and widths that have a loop, and where each is wanted. The last rows and columns need less."""
        before = 0
        for width in _narrower(self.width, self.cpu):
            yield ROWS, width, (columns > before) & (columns <= width)
            before = width
        for height in range(2, ROWS + 1, 2):
            yield height, self.width, (columns > before) & (rows > height - 2) & (rows <= height)

    def _each_panel(self, columns: Value, visit: Callable[[Value], None]) -> None:
        """Visits its first column in the band."""
        if self.is_banded:
            each(self.b, 0, columns, visit, self.width)
        else:
            visit(columns.like(0))

    def _fetch_next(self, at: Point, side: Value, end: Value, iteration: Value) -> None:
        """An iteration prefetches a share of the lines after `end`, or at the end of K of the next band's."""
        b, right, is_last = self.b, self.right, end.equals(self.b.size(self.length))
        first, side = where(is_last, end.like(0), end), where(is_last, side + b.size(self.band), side)
        share = b.size(ceil_div(self.depth, maximum(self.height // ROWS * (self.band // self.width), 1)))

        def line(k: Value) -> None:
            right.prefetch_run(at | b.unflatten(first + k, self.inner), side, self.widest + 1)

        with b.when(right.runs_along(right.factor.lines) & (side < b.size(self.group.n))):
            each(b, iteration * share, least((iteration + 1) * share, b.size(self.depth)), line)

    def stage(self, at: Point, top: Value, rows: Value, first: Value, count: Value) -> Sweep:
        readers = self._readers(at, top, rows, first, count)
        return lambda height, totals, run: run(readers[:height], count.like(0), count, totals)

    def _readers(self, at: Point, top: Value, rows: Value, first: Value, count: Value) -> list[Row]:
        """Gives what reads each row at a depth. Those past the end repeat the last."""
        b, left, lanes, lane = self.b, self.left, self.cpu.lanes, lane_of(self.b)

        def depth(k: Value) -> Point:
            return at | b.unflatten(first + k, self.inner)

        def in_place(row: int, k: Value) -> Value:
            return left.element(depth(k), top + least(rows - 1, row))

        if not self.is_staged:
            return [partial(in_place, row) for row in range(ROWS)]
        k_major = left.runs_along(self.inner)
        m_major = left.runs_along(left.factor.lines) & ~k_major & (lanes >= ROWS)
        down, along = where(m_major, count.like(1), b.size(self.depth + lanes)), where(m_major, count.like(ROWS), 1)

        def along_row(row: Value) -> None:
            run, start = left.run(depth(row.like(0)), top + row, self.inner), self.staged + row * down
            each_vector(b, self.cpu, 0, count, lambda k, mask: b.store(self.scratch, start + k, [run(k, mask)]))

        def across_rows(k: Value) -> None:
            """The lanes past these rows go where the next depth's will."""
            value = left.run(depth(k), top, left.factor.lines)(lane, lane < b.size(self.group.m) - top)
            b.store(self.scratch, self.staged + k * ROWS + lane, [value])

        def singly(row: Value) -> None:
            start = self.staged + row * down
            each(b, 0, count, lambda k: b.store(self.scratch, start + k, [left.element(depth(k), top + row)]))

        def staged(row: int, k: Value) -> Value:
            return b.load(self.scratch, self.staged + least(rows - 1, row) * down + k * along)[0]

        with b.when(k_major):
            each(b, 0, rows, along_row)
        with b.when(m_major):
            each(b, 0, count, across_rows)
        with b.when(~k_major & ~m_major):
            each(b, 0, rows, singly)
        return [partial(staged, row) for row in range(ROWS)]

    def _multiply(
        self,
        sweep: Sweep,
        height: int,
        width: int,
        count: Value,
        panel: Pointer,
        start: Value,
        sums: Value,
        adds: Value,
        iteration: Value,
    ) -> None:
        b, columns = self.b, [lane_of(self.b) + k for k in range(0, width, self.cpu.lanes)]
        # The first few iterations over a packed stretch each fetch a share of the next.
        iterations = max(self.width // self.cpu.lanes, 2)
        share = self.width // iterations
        fetches = (iteration < iterations) & self.is_packed
        iteration = least(iteration, iterations - 1)

        def fetch_and_step(rows: Sequence[Row], k: Value, totals: Sequence[Value]) -> list[Value]:
            self.right.prefetch(start + (k + _AHEAD) * self.width, self.width, is_near=True)
            self.right.prefetch(start + count * self.width + (iteration * count + k) * share, share)
            return step(rows, k, totals)

        def step(rows: Sequence[Row], k: Value, totals: Sequence[Value]) -> list[Value]:
            raw = (b.load(panel, start + k * self.width + column)[0] for column in columns)
            right = [self.right.widened(each) if self.is_packed else each for each in raw]
            left = [row(k) for row in rows]
            return [
                add_product(self.group, total, *pair)
                for total, pair in zip(totals, ((x, y) for x in left for y in right), strict=True)
            ]

        def run(rows: Sequence[Row], first: Value, steps: Value, totals: Sequence[Value]) -> Sequence[Value]:
            def one(k: Value, before: Sequence[Value]) -> Sequence[Value]:
                return (fetch_and_step if self.is_packed else step)(rows, first + k, before)

            def two(k: Value, before: Sequence[Value]) -> Sequence[Value]:
                return step(rows, first + k + 1, step(rows, first + k, before))

            done = steps.like(0)
            # A narrow panel's step is so short that any other work in its loop shows.
            if self.is_narrow and height == ROWS:
                done = where(fetches, done, steps - steps % 2)
                totals = b.loop(0, done, 2, totals, two)
            return b.loop(done, steps, 1, totals, one)

        totals = sweep(height, [self.add.start] * (height * len(columns)), run)
        places = [sums + k * self.widest + column for k in range(height) for column in columns]
        with b.when(adds):
            for place, total in zip(places, totals, strict=True):
                b.store(self.scratch, place, [b.load(self.scratch, place)[0] + total])
        with b.when(~adds):
            for place, total in zip(places, totals, strict=True):
                b.store(self.scratch, place, [total])

    def _pack(self, at: Point, side: Value, columns: Value, first: Value, count: Value) -> None:
        """Columns past the end get zeros or repeat the last. Whatever memory held might be slow to multiply."""
        b, right, lanes, lane = self.b, self.right, self.cpu.lanes, lane_of(self.b)

        def depth(k: Value) -> Point:
            return at | b.unflatten(first + k, self.inner)

        def put(panel: Value, k: Value, column: Value, value: Value) -> None:
            b.store(self.scratch, self.copy + panel * b.size(self.depth) + k * self.width + column, [value])

        def line(k: Value) -> None:
            def piece(panel: Value) -> None:
                for column in (lane + start for start in range(0, self.width, lanes)):
                    put(panel, k, column, run(panel + column, panel + column < columns))

            run = right.run(depth(k), side, right.factor.lines)
            right.prefetch_run(depth(k + (_AHEAD_IN_BAND if self.is_banded else _AHEAD)), side, self.widest + 1)
            self._each_panel(columns, piece)

        def in_squares(panel: Value) -> None:
            def square(column: Value, k: Value) -> None:
                starts = (side + least(panel + column + j, columns - 1) for j in range(lanes))
                lines = [right.run(depth(k), start, self.inner)(lane, k + lane < count) for start in starts]
                for j, vector in enumerate(transposed(b, lines)):
                    put(panel, k + j, column + lane, vector)

            each(b, 0, count.like(self.width), lambda column: each(b, 0, count, partial(square, column), lanes), lanes)

        def singly(panel: Value) -> None:
            def one(k: Value, j: Value) -> None:
                put(panel, k, j, right.element(depth(k), side + least(panel + j, columns - 1)))

            each(b, 0, count, lambda k: each(b, 0, k.like(self.width), partial(one, k)))

        n_major, k_major = right.runs_along(right.factor.lines), right.runs_along(self.inner)
        with b.when(n_major):
            each(b, 0, count, line)
        with b.when(k_major & ~n_major):
            self._each_panel(columns, in_squares)
        with b.when(~k_major & ~n_major):
            self._each_panel(columns, singly)
