"""How a matmul's schedules read its operands, or work them out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from bucketc.ir.dtypes import float32, int32, uint32
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Prefetch
from bucketc.ir.kernel.statements import Pointer
from bucketc.ir.kernel.values import TRUE, Value, apply, where
from bucketc.lower.fusion.terms import Access
from bucketc.lower.schedules.common.loops.loop_workload import LoopNest
from bucketc.lower.schedules.common.matmul.codes import Codes
from bucketc.lower.schedules.common.matmul.factor import Axes, Factor, terms_of
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points import legalise
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.cpu.maths import multiply_add
from bucketc.lower.schedules.cpu.vectorize import instructions, lane_of, loop_invariants
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, Atom, Size

_WIDEST = 16  # Lanes.

Run = Callable[[Value, Value], Value]  # The elements at these distances from a start. They are 0 outside the mask.


def add_product(group: MatmulWorkload, total: Value, x: Value, y: Value) -> Value:
    """`x` is of the rows, and `y` of the columns."""
    if group.term.is_in_words:
        return apply("add_dot_bytes", *((x, y) if group.factors[0].dtype is uint32 else (y, x)), total)
    return multiply_add(x, y, total) if total.dtype.is_float else total + x * y


def with_unit_steps(group: MatmulWorkload, accesses: Iterable[Access], axis: Atom) -> tuple[LoopNest, list[Size]]:
    """The offsets if these accesses move by one element along the axis, and what is zero where they do."""
    steps = {x: step for x in accesses if (step := group.nest.step(x, axis)) is not None}
    offsets = {x: group.nest.offsets[x] + (1 - step) * axis.size for x, step in steps.items()}
    return replace(group.nest, offsets={**group.nest.offsets, **offsets}), [step - 1 for step in steps.values()]


def has_runs(group: MatmulWorkload, factor: Factor, axes: Axes) -> Size:
    """1 where vectors can lie along the axes. Those of a computed operand stay within the last."""
    if not factor.is_computed:
        return factor.runs_along(axes)
    if axes[-1:] == factor.depth[-1:] and Codes.of(group, factor, _WIDEST):
        return sizes.all_zero(group.dense_zeros(factor, alignment=1))
    if not axes or (len(axes) > 1 and axes == factor.lines):
        return ZERO
    if any(group.nest.step(read, axes[-1]) is None for read in factor.reads):
        return ZERO
    return sizes.all_zero(_in_runs(group, factor, axes[-1])[1])


def _in_runs(group: MatmulWorkload, factor: Factor, axis: Atom) -> tuple[LoopNest, list[Size]]:
    """A smaller read, such as that of a scale for each group of weights, may lie the other way."""
    moving = (x for x in factor.reads if axis in x.axes)
    return with_unit_steps(
        group, (x for x in moving if x.axes == factor.access.axes or group.usual.step(x, axis) == 1), axis
    )


def extra_instructions(factor: Factor) -> int:
    """For a vector, beyond its load."""
    return factor.instructions if factor.is_quantized else sum(map(instructions, terms_of(factor.term))) - 1


@dataclass(frozen=True)
class Operand:
    """Its elements come in the dtype of the sums."""

    b: Builder
    group: MatmulWorkload
    factor: Factor

    @property
    def pointer(self) -> Pointer:
        return Pointer(self.factor.address, legalise.in_memory(self.factor.access.buffer.dtype))

    def widened(self, loaded: Value) -> Value:
        return legalise.from_load(loaded, self.factor.dtype).to(Combiner.of(self.group.term).dtype)

    def runs_along(self, axes: Axes) -> Value:
        return self.b.size(has_runs(self.group, self.factor, axes)) > 0

    def run(self, point: Point, line: Value, axes: Axes) -> Run:
        """From this element on, along axes that it `runs_along`."""
        b, factor, at = self.b, self.factor, self._at(point, line)
        if not factor.is_computed:
            start = b.offset(factor.offset, at)
            return lambda index, mask: self.widened(*b.load(self.pointer, start + index, 1, mask))
        if not axes:
            return lambda index, mask: self.element(point, line)
        if axes[-1] == factor.depth[-1] and (codes := Codes.of(self.group, factor, _WIDEST)):

            def decode(index: Value, mask: Value) -> Value:
                first = point | {axes[-1]: point[axes[-1]] + b.uniform(index)}
                return self.decoded(codes, first, line, b.uniform(mask), 1)[0]

            return decode
        axis, (nest, _) = axes[-1], _in_runs(self.group, factor, axes[-1])
        first, own = self._scope(nest, at, TRUE), set(terms_of(factor.term))
        hoisted = {term: first[term] for term in loop_invariants(self.group, nest, [axis]) if term in own}

        def compute(index: Value, mask: Value) -> Value:
            scope = self._scope(nest, at | {axis: at[axis] + index}, mask)
            scope.known |= hoisted
            return where(mask, value := self._value(scope), value.like(0))

        return compute

    def decoded(self, codes: Codes, point: Point, line: Value, inside: Value, count: int) -> list[Value]:
        """So many vectors from this element on, which share a scale."""
        b, first, lane, lanes = self.b, self._at(point, line), lane_of(self.b), self.b.max_threads
        scope, offset = self._scope(self.group.usual, first, inside), b.offset(codes.offset, first)
        zero, scale = (scope[term][0].to(float32) for term in codes.scaling)

        def value(code: Value) -> Value:
            return legalise.dequantized(codes.term, code.to(float32), zero, scale)

        def nibbles(k: int) -> Value:
            source, number = Pointer(self.factor.address, uint32), lane.to(uint32)
            words = [b.load(source, offset // 4 + j, 1, inside)[0] for j in range(k // 8, (k + lanes + 7) // 8)]
            skipped = ((first[self.factor.depth[-1]] + k) & 4).to(uint32) if lanes < 8 else 0
            shift = ((number & 7) + skipped) * 4
            return (apply("bitwise_right_shift", where(number < 8, words[0], words[-1]), shift) & 15).to(int32)

        starts = range(0, count * lanes, lanes)
        if codes.term.bits == 8:
            loaded = (b.load(self.pointer, offset + lane + k, 1, inside)[0] for k in starts)
            return [value(legalise.from_load(each, codes.read.dtype)) for each in loaded]
        table = value(lane)  # With 16 lanes, it has every code's value.
        return [b.from_lane(table, nibbles(k)) if lanes == 16 else value(nibbles(k)) for k in starts]

    def element(self, point: Point, line: Value) -> Value:
        """In any layout."""
        if self.factor.is_computed:
            return self._value(self._scope(self.group.nest, self._at(point, line), TRUE))
        return self.widened(*self.b.load(self.pointer, self.b.offset(self.factor.offset, self._at(point, line))))

    def prefetch(self, offset: Value, count: int, is_near: bool = False) -> None:
        size = count * self.factor.access.buffer.dtype.itemsize
        self.b.emit(Prefetch(self.pointer, offset, offset.like(size), TRUE, is_near))

    def prefetch_run(self, point: Point, line: Value, count: int) -> None:
        if not self.factor.access.lookups:
            self.prefetch(self.b.offset(self.factor.offset, self._at(point, line)), count)

    def _at(self, point: Point, line: Value) -> Point:
        return point | self.b.unflatten(line, self.factor.lines)

    def _scope(self, nest: LoopNest, point: Point, mask: Value) -> Scope:
        return Scope(self.b, self.group, nest, Chunk.single(point, mask), on_gpu=False)

    def _value(self, scope: Scope) -> Value:
        return scope[self.factor.term][0].to(Combiner.of(self.group.term).dtype)
