"""An operand's shared-memory tile in a stage, and the three ways to fill it: by TMA, in vectors, or one by one."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bucketc.ir.dtypes import DType, int32, int64, unsigned
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Box, Copy
from bucketc.ir.kernel.statements import Pointer, Ring, Staged, TensorMap
from bucketc.ir.kernel.values import Value, apply, split_constant, where
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES
from bucketc.lazy import cached_property
from bucketc.lower.fusion.draft import volume
from bucketc.lower.schedules.common import legalise
from bucketc.lower.schedules.common.matmul_factor import Factor
from bucketc.lower.schedules.gpu.pipelining import stage_start
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, Atom, Size, SizeLike

VECTORS_IN_LINE = LINE_BYTES // VECTOR_BYTES
_LOADS_IN_FLIGHT = 16


@dataclass(frozen=True)
class Corner:
    """Where in an operand a stage's part begins."""

    batch: Point
    line: Value
    depth: Value


@dataclass(frozen=True)
class SharedTile:
    """`lines` of an operand by 128 bytes of depth, from the byte `start` of each stage.

    It is stored in runs of 128 bytes: one for each line, or if `mn_major`, square blocks with one for each depth.
    """

    ring: Ring
    start: int
    lines: int
    mn_major: bool
    dtype: DType
    factor: Factor

    @property
    def depth(self) -> int:
        return LINE_BYTES // self.dtype.itemsize

    @property
    def width(self) -> int:
        return VECTOR_BYTES // self.dtype.itemsize

    @property
    def block_bytes(self) -> int:
        return self.depth * LINE_BYTES

    def place(self, run: Value, vector: Value) -> Value:
        """The byte of a vector in a stage. Past the eighth, vectors lie in the next block."""
        # Constants that the swizzle does not see stay outside it, and so become part of the instruction.
        (run, runs), (vector, vectors) = split_constant(run), split_constant(vector)
        run, vector = run + runs % 8, vector + vectors % VECTORS_IN_LINE
        constant = self.start + (runs - runs % 8) * LINE_BYTES + vectors // VECTORS_IN_LINE * self.block_bytes
        block = vector // VECTORS_IN_LINE * self.block_bytes
        return block + run * LINE_BYTES + (vector % VECTORS_IN_LINE ^ run % 8) * VECTOR_BYTES + constant

    def boxes(self, b: Builder, corner: Corner, sharers: int, rank: Value) -> Iterator[tuple[Value, Box]]:
        """With their places in a stage. Each of the blocks that share the operand multicasts its part to them all.

        TMA is several times slower at runs outside the operand, so those are left out.
        """
        count, runs = volume(self.factor.lines), (self.depth if self.mn_major else self.lines) // sharers
        skipped, end = rank * runs if sharers > 1 else rank.like(0), b.size(count)
        place = skipped * LINE_BYTES + self.start
        batch = [corner.batch[axis] * b.size(moves, int32) for axis, moves in self._batch_moves.items()]
        if self.mn_major:
            for block in range(self.lines // self.depth):
                line = corner.line + block * self.depth
                at = line, corner.depth + skipped, *batch
                yield place + block * self.block_bytes, Box(self._map(runs), at, line < end)
            return
        line, rest = corner.line + skipped, b.facts.simplify(count % runs)
        box = Box(self._map(runs), (corner.depth, line, *batch), line < end)
        yield (
            place,
            box if rest == 0 else replace(box, short=self._map(sizes.maximum(rest, 1)), is_short=line + runs > end),
        )

    def box_bytes(self, b: Builder, line: Value) -> Value:
        """What the boxes of all the sharers bring."""
        left = apply("maximum", b.size(volume(self.factor.lines)) - line, line.like(0))
        whole = (left + (self.depth - 1)) // self.depth * self.depth if self.mn_major else left
        return apply("minimum", whole, line.like(self.lines)) * LINE_BYTES

    @cached_property
    def _batch_moves(self) -> dict[Atom, Size]:
        """1 for each batch axis along which the operand moves."""
        start = self.factor.start
        return {a: sizes.less(0, start.coefficient(a)) * sizes.less(1, a.extent) for a in self.factor.batch}

    def _map(self, runs: SizeLike) -> TensorMap:
        """A batch axis that does not move is given one element, as a stride of 0 is not allowed."""
        factor, size, moves = self.factor, self.dtype.itemsize, self._batch_moves
        strides = (sizes.maximum(factor.start.coefficient(a) * size * m, VECTOR_BYTES) for a, m in moves.items())
        return TensorMap(
            factor.first_address,
            size,
            (*map(volume, factor.axes(self.mn_major)), *((a.extent - 1) * m + 1 for a, m in moves.items())),
            (factor.pitch(self.mn_major) * size, *strides),
            tuple(map(sizes.as_size, (self.depth, runs, *[1] * len(moves)))),
        )

    def copy_vectors(self, b: Builder, iteration: Value, corner: Corner) -> None:
        factor, vector, span = self.factor, b.thread % VECTORS_IN_LINE, b.max_threads // VECTORS_IN_LINE
        inner_end, outer_end = (b.size(volume(axes)) for axes in factor.axes(self.mn_major))
        inner, outer = (corner.line, corner.depth) if self.mn_major else (corner.depth, corner.line)
        inner, run = inner + vector * self.width, b.thread // VECTORS_IN_LINE
        pitch = b.size(factor.pitch(self.mn_major), int64)
        first = b.offset(factor.start, corner.batch) + (outer + run).to(int64) * pitch + inner.to(int64)
        is_whole = b.facts.simplify(volume(factor.axes(self.mn_major)[0]) % self.width) == 0
        for number in range(0, self.lines, span):
            block, runs = divmod(number, self.depth) if self.mn_major else (0, number)
            left = apply("maximum", inner_end - inner - block * self.depth, inner.like(0))
            count = left.like(self.width) if is_whole else apply("minimum", left, left.like(self.width))
            wanted = (outer + run + runs < outer_end) & (left > 0)
            offset, place = first + pitch * runs + block * self.depth, self.place(run + number, vector)
            with b.when(run + number < self.lines):
                source = Pointer(factor.address, unsigned(self.dtype))
                b.emit(Copy(self.ring, iteration, place, source, offset, count * self.dtype.itemsize, wanted))

    def copy_elements(self, b: Builder, iteration: Value, corner: Corner) -> None:
        """For any strides. Neighbouring threads follow the axis with the shorter steps."""
        flipped, each = b.size(is_mn_major(self.factor), int32) > 0, self.lines * self.depth // b.max_threads
        unroll = math.gcd(each, _LOADS_IN_FLIGHT)

        def some(done: Value, _: Sequence[Value]) -> Sequence[Value]:
            places, values = [], []
            for number in ((done + k) * b.max_threads + b.thread for k in range(unroll)):
                line = where(flipped, number % self.lines, number // self.depth)
                depth = where(flipped, number // self.lines, number % self.depth)
                values.append(
                    load_element(
                        b, self.factor, self.dtype, Corner(corner.batch, corner.line + line, corner.depth + depth)
                    )
                )
                vector = (depth // self.width ^ line % 8) * self.width + depth % self.width
                places.append(
                    line * self.depth + vector + (stage_start(self.ring, iteration) + self.start) // self.dtype.itemsize
                )
            for place, value in zip(places, values, strict=True):
                b.store(Staged(self.ring, carried_as(self.factor, self.dtype)), place, [value])
            return ()

        b.loop(0, iteration.like(each), unroll, (), some, "element")


def is_mn_major(factor: Factor) -> Size:
    """1 where the operand's shortest steps go from line to line."""
    if not factor.lines:
        return ZERO
    line, depth = (sizes.absolute(factor.offset.coefficient(axes[-1])) for axes in (factor.lines, factor.depth))
    return sizes.less(line, depth)


def is_same_bits(source: DType, staged: DType) -> bool:
    return source.itemsize == staged.itemsize


def carried_as(factor: Factor, staged: DType) -> DType:
    """The dtype in which `load_element` is stored."""
    return unsigned(staged) if is_same_bits(factor.dtype, staged) else staged


def load_element(b: Builder, factor: Factor, staged: DType, at: Corner) -> Value:
    """Zero outside the operand, so that lanes past its end add nothing to a sum."""
    point = {**at.batch, **b.unflatten(at.line, factor.lines), **b.unflatten(at.depth, factor.depth)}
    inside = (at.line < b.size(volume(factor.lines))) & (at.depth < b.size(volume(factor.depth)))
    same = is_same_bits(factor.dtype, staged)
    source = Pointer(factor.address, unsigned(staged) if same else legalise.in_memory(factor.dtype))
    (value,) = b.load(source, b.offset(factor.offset, point), 1, inside)
    return value if same else legalise.from_load(value, factor.dtype).to(staged.widened)
