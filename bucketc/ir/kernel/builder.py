"""Builds one launch, statement by statement."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate, cycle

from bucketc.ir.dtypes import DType, bool_, int32, int64, uint32
from bucketc.ir.kernel.statements import (
    AnyLane,
    Carried,
    Comment,
    FromLane,
    If,
    Launch,
    Load,
    Loop,
    Memory,
    Settle,
    Shared,
    Shuffle,
    Statement,
    Store,
    Uniform,
)
from bucketc.ir.kernel.values import TRUE, Const, Operand, Param, Value, Var, apply
from bucketc.ir.targets import VECTOR_BYTES
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts, Interval
from bucketc.symbolic.sizes import Atom, Size, SizeLike, as_size

Point = dict[Atom, Value]  # A coordinate on each of some axes.


def looked_up(name: str) -> Atom:
    """The key of a lookup's value in a point."""
    return sizes.lookup(name, sizes.ZERO)


class Builder:
    """`facts` hold wherever the launch runs. Indices along axes have the type `index`."""

    def __init__(
        self, facts: Facts, index: DType, grid: SizeLike = 1, threads: SizeLike = 1, cluster: SizeLike = 1
    ) -> None:
        given = [as_size(n) for n in (grid, threads, cluster)]
        self.grid, self.threads, self.cluster = simple = [facts.simplify(size) for size in given]
        # Simplifying may drop the very clamp that bounds a size, and shared memory is sized by these bounds.
        self.facts, self.index = facts.given(dict(zip(simple, map(facts.bounds, given), strict=True))), index
        self.max_threads = int(self.facts.bounds(self.threads).high)
        self.tile = Var(int32, Interval(0, min(self.facts.bounds(self.grid).high - 1, int32.limits[1])))
        self.thread = Var(int32, Interval(0, self.max_threads - 1))
        self._body: list[Statement] = []
        self._sizes: dict[tuple[Size, DType], Value] = {}
        self._unflattened: dict[Value, tuple[Value, Point]] = {}  # By the last coordinate: its position and point.

    def finish(self, name: str, min_blocks: int = 1) -> Launch:
        geometry = (self.grid, self.threads, self.cluster, self.max_threads, min_blocks)
        return Launch(name, tuple(self._body), self.tile, self.thread, *geometry)

    def emit(self, statement: Statement) -> None:
        self._body.append(statement)

    def comment(self, text: str) -> None:
        self.emit(Comment(text))

    def size(self, size: SizeLike, dtype: DType | None = None, name: str = "", stands_for: Size | None = None) -> Value:
        """A size as a value: a constant where the facts fix it, and otherwise a parameter."""
        key = as_size(size), dtype or self.index
        if key not in self._sizes:
            simple = self.facts.simplify(key[0])
            bounds = self.facts.bounds(key[0]).meet(self.facts.bounds(simple)).meet(Interval(*key[1].limits))
            is_fixed = bounds.low == bounds.high
            self._sizes[key] = (
                Const(bounds.low, key[1]) if is_fixed else Param(simple, key[1], bounds, name, stands_for)
            )
        return self._sizes[key]

    def divide(self, value: Value, divisor: SizeLike) -> tuple[Value, Value]:
        """Quotient and remainder of an index. In 32 bits it is a multiply, by constants from the host."""
        divisor, magic, shift = _reciprocal(as_size(divisor))
        by = self.size(divisor, value.dtype, "divisor")
        if isinstance(by, Const) or value.dtype is not int32:
            return value // by, value % by
        plain = value.to(uint32)
        high = apply("multiply_high", plain, self.size(magic, uint32, "div_magic", divisor))
        quotient = apply("bitwise_right_shift", high + plain, self.size(shift, uint32, "div_shift", divisor)).to(int32)
        return quotient, value - quotient * by

    def unflatten(self, position: Value, axes: Sequence[Atom]) -> Point:
        point, rest = {}, position
        for axis in reversed(axes[1:]):
            rest, point[axis] = self.divide(rest, axis.extent)
        if len(axes) > 1:
            self._unflattened[point[axes[-1]]] = position, {**point, axes[0]: rest}
        return {**point, axes[0]: rest} if axes else {}

    def offset(self, offset: Size, point: Point) -> Value:
        """An offset at a point, in 64 bits. All that does not depend on the point is left to the host."""
        offset, point = self._flattened(offset, point)
        moving = sorted((atom for atom in offset.atoms if atom.axes), key=lambda atom: atom.key)
        result = self.size(offset.substitute(dict.fromkeys(moving, sizes.ZERO)), int64, "offset")
        for atom in moving:
            factor = offset.coefficient(atom)
            small = Interval(*int32.limits).contains(self.facts.bounds(factor))
            stride = self.size(factor, int32 if small else int64, "stride")
            result += self._moving(atom, point).to(int64) * stride.to(int64)
        return result

    def _flattened(self, offset: Size, point: Point) -> tuple[Size, Point]:
        """Coordinates that came of one position, on axes that are one here, need no division: it stands for them."""
        for position, own in (self._unflattened[x] for x in list(point.values()) if x in self._unflattened):
            last, *others = own
            steps = accumulate((axis.extent for axis in own), Size.__mul__, initial=offset.coefficient(last))
            is_flat = all(
                point.get(x) is own[x] and offset.coefficient(x) == n for x, n in zip(own, steps, strict=False)
            )
            if is_flat and all(atom.op == "axis" or atom.axes.isdisjoint(own) for atom in offset.atoms):
                offset, point = offset.substitute(dict.fromkeys(others, sizes.ZERO)), {**point, last: position}
        return offset, point

    def _moving(self, atom: Atom, point: Point) -> Value:
        if atom.op == "axis":
            return point[atom]
        if atom.op == "lookup":
            return point[looked_up(atom.name)]
        return self.divide(self.offset(atom.args[0], point).to(self.index), atom.args[1])[atom.op == "mod"]

    def load(
        self,
        memory: Memory,
        offset: Operand,
        width: int = 1,
        mask: Value = TRUE,
        end: Value | None = None,
        loose: bool = False,
        rank: Value | None = None,
    ) -> tuple[Value, ...]:
        results = tuple(Var(memory.dtype.widened) for _ in range(width))
        for part, at in _pieces(memory, offset, width):
            self.emit(Load(results[part], memory, at, mask, end, loose, rank))
        return results

    def store(
        self, memory: Memory, offset: Operand, values: Sequence[Value], mask: Value = TRUE, mode: str = "set"
    ) -> None:
        for part, at in _pieces(memory, offset, len(values)):
            self.emit(Store(tuple(values[part]), memory, at, mask, mode))

    def shuffle(self, value: Value, distance: int) -> Value:
        result = Var(value.dtype)
        self.emit(Shuffle(result, value, distance))
        return result

    def any_lane(self, condition: Value) -> Value:
        self.emit(AnyLane(result := Var(bool_), condition))
        return result

    def from_lane(self, value: Value, lane: Value) -> Value:
        result = Var(value.dtype)
        self.emit(FromLane(result, value, lane))
        return result

    def settled(self, value: Value, bounds: Interval | None = None) -> Value:
        if isinstance(value, Const):
            return value
        result = Var(int32, bounds or value.bounds)
        self.emit(Settle(result, value))
        return result

    def uniform(self, value: Value) -> Value:
        result = Var(value.dtype, value.bounds)
        self.emit(Uniform(result, value))
        return result

    @contextmanager
    def when(self, condition: Value) -> Iterator[None]:
        with self.nested() as body:
            yield
        if not isinstance(condition, Const):
            self.emit(If(condition, tuple(body)))
        elif condition.value:
            self._body += body

    def loop(
        self,
        start: Operand,
        stop: Value,
        step: Operand,
        first: Sequence[Value],
        body: Callable[[Value, Sequence[Value]], Sequence[Value]],
        index_name: str = "index",
        names: Sequence[str] = ("carried",),
    ) -> Sequence[Value]:
        """Run `body(index, carried)`, which gives the next carried values. Returns the last ones.

        The carried values take the `names` in order, over and over.
        """
        start = stop.like(start)
        bounds = Interval(start.bounds.low, max(stop.bounds.high - 1, start.bounds.low + 1))
        index = Var(stop.dtype, bounds, index_name)
        variables = [Var(value.dtype, name=name) for value, name in zip(first, cycle(names))]
        with self.nested() as statements:
            following = body(index, variables)
        carried = tuple(Carried(*each) for each in zip(variables, first, following, strict=True))
        self.emit(Loop(index, start, stop, stop.like(step), carried, tuple(statements)))
        return variables

    @contextmanager
    def nested(self) -> Iterator[list[Statement]]:
        """Collects what is emitted meanwhile, for a statement that has a body."""
        outer, self._body = self._body, []
        yield self._body
        self._body = outer


@lru_cache(256)
def _reciprocal(given: Size) -> tuple[Size, Size, Size]:
    """A divisor that is never 0, and the multiplier and the shift that divide by it."""
    shift = sizes.apply("ceil_log2", divisor := sizes.maximum(given, 1))
    return divisor, (sizes.apply("exp2", shift) - divisor) * (1 << 32) // divisor + 1, shift


def _pieces(memory: Memory, offset: Operand, width: int) -> Iterator[tuple[slice, Value]]:
    """Cut an access into ones that the hardware has."""
    start = offset if isinstance(offset, Value) else Const(offset, int32)
    most = VECTOR_BYTES // memory.dtype.itemsize if not isinstance(memory, Shared) or memory.vectors else 1
    for k in range(math.ceil(width / most)):
        yield slice(k * most, (k + 1) * most), start + k * most
