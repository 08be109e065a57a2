"""The loaders that fill an operand's shared-memory tile: TMA, cp.async, through registers, or element by element."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bucketc.ir.dtypes import DType, int32, int64, uint32, unsigned
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Box
from bucketc.ir.kernel.statements import Pointer, Ring, Staged, TensorMap
from bucketc.ir.kernel.values import TRUE, Const, Value, apply, least, split_constant, where
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES
from bucketc.lazy import cached_property
from bucketc.lower.fusion.draft import volume
from bucketc.lower.schedules.common.matmul.factor import Factor
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.gpu.matmul.operands.im2col import Im2col
from bucketc.lower.schedules.gpu.matmul.operands.majors import Major
from bucketc.lower.schedules.gpu.matmul.operands.reader import Reader, Spot, as_words
from bucketc.lower.schedules.gpu.pipelining import stage_start
from bucketc.lower.schedules.gpu.shared_tile import VECTORS_IN_LINE, Cell, Crew, Locate, SharedTile
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, Atom, Size, SizeLike

_LOADS_IN_FLIGHT = 16


@dataclass(frozen=True)
class Corner:
    """Where in an operand a stage's part begins."""

    batch: Point
    line: Value
    depth: Value


@dataclass(frozen=True)
class OperandTile(SharedTile):
    """Some lines of an operand by 128 bytes of depth. There is a run for each line, or if `mn_major` for each depth."""

    mn_major: bool
    dtype: DType

    @staticmethod
    def of(ring: Ring, start: int, lines: int, mn_major: bool, dtype: DType) -> OperandTile:
        shape = (LINE_BYTES // dtype.itemsize, lines * dtype.itemsize // VECTOR_BYTES)
        return OperandTile(ring, start, *(shape if mn_major else (lines, VECTORS_IN_LINE)), mn_major, dtype)

    @property
    def depth(self) -> int:
        return LINE_BYTES // self.dtype.itemsize

    @property
    def width(self) -> int:
        return VECTOR_BYTES // self.dtype.itemsize

    @property
    def lines(self) -> int:
        return self.vectors * self.width if self.mn_major else self.runs

    def parts(self, count: int) -> list[OperandTile]:
        """Its lines, shared out among the operands of several contractions."""
        lines = self.lines // count
        starts = range(self.start, self.start + self.lines * LINE_BYTES, lines * LINE_BYTES)
        return [OperandTile.of(self.ring, start, lines, self.mn_major, self.dtype) for start in starts]


def goes_through_registers(major: Major, dtype: DType) -> bool:
    """cp.async takes no less than an aligned word."""
    return major is Major.COMPUTED or (major is Major.LOOSE and dtype.itemsize < 4)


@dataclass(frozen=True)
class Loader:
    tile: OperandTile
    factor: Factor
    major: Major
    im2col: Im2col | None = None

    def for_tile(self, b: Builder, group: MatmulWorkload, crew: Crew, batch: Point, line: Value) -> Loader:
        """Works out what stays the same all along K."""
        if self.major is not Major.IM2COL:
            return self
        return replace(self, im2col=Im2col(b, group, self.tile, crew, batch, line))

    def fetch(self, reader: Reader, crew: Crew, corner: Corner, live: Value) -> Callable[[Value], None]:
        """Starts any loads into registers, and gives what fills an iteration's stage."""
        if self.im2col:
            return partial(self.im2col.copy, corner.depth)
        if self.major is Major.COMPUTED:
            return self._computed(reader, crew, corner, live)
        if goes_through_registers(self.major, self.tile.dtype):
            return self._shifted(reader, crew, corner, live)
        return partial(self._copy_elements if self.major is Major.ANY else self._copy_runs, reader, crew, corner)

    def boxes(self, b: Builder, corner: Corner, sharers: int, rank: Value) -> Iterator[tuple[Value, Box]]:
        """With their places in a stage. Each of the blocks that share the operand multicasts its part to them all.

        TMA is several times slower at runs outside the operand, so those are left out.
        """
        count, runs = volume(self.factor.lines), (self.tile.depth if self.tile.mn_major else self.tile.lines) // sharers
        skipped, end = rank * runs if sharers > 1 else rank.like(0), b.size(count)
        place = skipped * LINE_BYTES + self.tile.start
        batch = [corner.batch[axis] * b.size(moves, int32) for axis, moves in self._batch_moves.items()]
        if self.tile.mn_major:
            for block in range(self.tile.lines // self.tile.depth):
                line = corner.line + block * self.tile.depth
                at = line, corner.depth + skipped, *batch
                yield place + block * self.tile.block_bytes, Box(self._map(runs), at, line < end)
            return
        line, rest = corner.line + skipped, b.facts.simplify(count % runs)
        box = Box(self._map(runs), (corner.depth, line, *batch), line < end)
        if self.factor.is_grouped:  # The host cannot know how much of the last box is inside.
            yield place, replace(box, wanted=TRUE)
            return
        yield (
            place,
            box if rest == 0 else replace(box, short=self._map(sizes.maximum(rest, 1)), is_short=line + runs > end),
        )

    def box_bytes(self, b: Builder, line: Value) -> Value:
        """What the boxes of all the sharers bring."""
        if self.factor.is_grouped:
            return line.like(self.tile.lines * LINE_BYTES)
        left = apply("maximum", b.size(volume(self.factor.lines)) - line, line.like(0))
        whole = (left + (self.tile.depth - 1)) // self.tile.depth * self.tile.depth if self.tile.mn_major else left
        return apply("minimum", whole, line.like(self.tile.lines)) * LINE_BYTES

    @cached_property
    def _batch_moves(self) -> dict[Atom, Size]:
        """1 for each batch axis along which the operand moves."""
        start = self.factor.start
        return {a: sizes.less(0, start.coefficient(a)) * sizes.less(1, a.extent) for a in self.factor.batch}

    def _map(self, runs: SizeLike) -> TensorMap:
        """A batch axis that does not move is given one element, as a stride of 0 is not allowed."""
        factor, size, moves = self.factor, self.tile.dtype.itemsize, self._batch_moves
        strides = (sizes.maximum(factor.start.coefficient(a) * size * m, VECTOR_BYTES) for a, m in moves.items())
        return TensorMap(
            factor.first_address,
            size,
            (*map(volume, factor.axes(self.tile.mn_major)), *((a.extent - 1) * m + 1 for a, m in moves.items())),
            (factor.pitch(self.tile.mn_major) * size, *strides),
            tuple(map(sizes.as_size, (self.tile.depth, runs, *[1] * len(moves)))),
        )

    def _locator(self, b: Builder, corner: Corner, width: int) -> Locate:
        """For cells of so many elements, in runs that are evenly spaced."""
        tile, factor = self.tile, self.factor
        inner_end, outer_end = (b.size(volume(axes)) for axes in factor.axes(tile.mn_major))
        inner, outer = (corner.line, corner.depth) if tile.mn_major else (corner.depth, corner.line)
        start, pitch = b.offset(factor.start, corner.batch), b.size(factor.pitch(tile.mn_major), int64)
        is_whole = b.facts.simplify(volume(factor.axes(tile.mn_major)[0]) % width) == 0

        def locate(cell: Cell) -> tuple[Value, Value, Value]:
            (run, runs), at = split_constant(cell.run), inner + cell.number * width
            left = apply("maximum", inner_end - at, at.like(0))
            count = left.like(width) if is_whole else least(left, width)
            offset = start + (outer + run).to(int64) * pitch + at.to(int64) + pitch * runs
            return offset, count * tile.dtype.itemsize, (outer + cell.run < outer_end) & (left > 0)

        return locate

    def _copy_runs(self, reader: Reader, crew: Crew, corner: Corner, iteration: Value) -> None:
        tile, width = self.tile, 1 if self.major is Major.LOOSE else self.tile.width
        source, locate = Pointer(self.factor.address, unsigned(tile.dtype)), self._locator(reader.b, corner, width)
        tile.copy(reader.b, iteration, crew, source, locate, width * tile.dtype.itemsize)

    def _shifted(self, reader: Reader, crew: Crew, corner: Corner, live: Value) -> Callable[[Value], None]:
        """Each vector comes of the two aligned ones around it. Where those could leave the array, elements are read."""
        b, tile, factor, vectors = reader.b, self.tile, self.factor, []
        line, depth = least(corner.line + tile.lines, b.size(volume(factor.lines))), corner.depth + tile.depth
        last = b.offset(factor.offset, reader.point(Spot(line - 1, least(depth, b.size(reader.group.k)) - 1)))
        is_safe = last + 2 * tile.width <= b.size(factor.access.buffer.elements, int64)
        for cell in tile.cells(crew):
            offset, size, wanted = self._locator(b, corner, tile.width)(cell)
            wanted &= live & is_safe & cell.exists
            loaded = b.load(Pointer(factor.address, reader.carried), offset, tile.width, wanted, loose=True)
            # What follows the last line goes only into results that are not stored, but what follows K would count.
            words = enumerate(as_words(loaded, reader.carried))
            vectors.append([word if tile.mn_major else word & _low_bytes(size - 4 * k) for k, word in words])

        def fill(iteration: Value) -> None:
            with b.when(is_safe):
                self._store(b, crew, vectors, iteration)
            with b.when(~is_safe):
                self._copy_elements(reader, crew, corner, iteration)

        return fill

    def _computed(self, reader: Reader, crew: Crew, corner: Corner, live: Value) -> Callable[[Value], None]:
        tile, cells = self.tile, list(self.tile.cells(crew))
        if tile.mn_major:
            spots = [Spot(corner.line + x.number * tile.width, corner.depth + x.run, live & x.exists) for x in cells]
        else:
            depth = corner.depth + cells[0].number * tile.width
            spots = [Spot(corner.line + x.run, depth, live & x.exists) for x in cells]
        return partial(self._store, reader.b, crew, reader.vectors(spots, tile.mn_major))

    def _store(self, b: Builder, crew: Crew, vectors: Sequence[Sequence[Value]], iteration: Value) -> None:
        for cell, words in zip(self.tile.cells(crew), vectors, strict=True):
            rest, constant = split_constant(stage_start(self.tile.ring, iteration) + cell.place)
            b.store(Staged(self.tile.ring, uint32), rest // 4 + constant // 4, words, cell.exists)

    def _copy_elements(self, reader: Reader, crew: Crew, corner: Corner, iteration: Value) -> None:
        """For any strides. Neighbouring threads follow the axis with the shorter steps."""
        b, tile = reader.b, self.tile
        order = int(tile.mn_major) if self.major is Major.LOOSE else is_mn_major(self.factor)
        flipped, each = b.size(order, int32) > 0, tile.lines * tile.depth // crew.threads
        unroll = math.gcd(each, _LOADS_IN_FLIGHT >> (self.factor.is_computed or self.major is Major.LOOSE))

        def some(done: Value, _: Sequence[Value]) -> Sequence[Value]:
            places, spots = [], []
            for number in ((done + k) * crew.threads + crew.member for k in range(unroll)):
                line = where(flipped, number % tile.lines, number // tile.depth)
                depth = where(flipped, number // tile.lines, number % tile.depth)
                spots.append(Spot(corner.line + line, corner.depth + depth))
                run, along = (depth, line) if tile.mn_major else (line, depth)
                first = stage_start(tile.ring, iteration) + tile.place(run, along // tile.width)
                places.append(first // tile.dtype.itemsize + along % tile.width)
            for place, value in zip(places, reader.elements(spots), strict=True):
                b.store(Staged(tile.ring, reader.carried), place, [value])
            return ()

        b.loop(0, iteration.like(each), unroll, (), some, "element")


def _low_bytes(count: Value) -> Value:
    """A word with so many set. The count may be negative, or more than fit."""
    some = apply("bitwise_left_shift", Const(1, uint32), (count * 8 & 31).to(uint32)) - 1
    return where(count > 3, Const((1 << 32) - 1, uint32), where(count > 0, some, 0))


def is_mn_major(factor: Factor) -> Size:
    """1 where the operand's shortest steps go from line to line."""
    if not factor.lines:
        return ZERO
    line, depth = (sizes.absolute(factor.offset.coefficient(axes[-1])) for axes in (factor.lines, factor.depth))
    return sizes.less(line, depth)
