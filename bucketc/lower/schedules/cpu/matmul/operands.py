"""How a matmul's schedules read its operands, or work them out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Prefetch
from bucketc.ir.kernel.statements import Pointer
from bucketc.ir.kernel.values import TRUE, Value, where
from bucketc.lower.fusion.groups import Access
from bucketc.lower.schedules.common import legalise
from bucketc.lower.schedules.common.chunks import Chunk
from bucketc.lower.schedules.common.legalise import Combiner
from bucketc.lower.schedules.common.loop_workload import LoopNest
from bucketc.lower.schedules.common.matmul_factor import Axes, Factor, terms_of
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points import Scope
from bucketc.lower.schedules.cpu.maths import multiply_add
from bucketc.lower.schedules.cpu.vectorize import instructions, loop_invariants
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, Atom, Size

Run = Callable[[Value, Value], Value]  # The elements at these distances from a start. They are 0 outside the mask.


def add_product(total: Value, x: Value, y: Value) -> Value:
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
    return sum(map(instructions, terms_of(factor.term))) - 1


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
        axis, (nest, _) = axes[-1], _in_runs(self.group, factor, axes[-1])
        first, own = self._scope(nest, at, TRUE), set(terms_of(factor.term))
        hoisted = {term: first[term] for term in loop_invariants(self.group, nest, [axis]) if term in own}

        def compute(index: Value, mask: Value) -> Value:
            scope = self._scope(nest, at | {axis: at[axis] + index}, mask)
            scope.known |= hoisted
            return where(mask, value := self._value(scope), value.like(0))

        return compute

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
