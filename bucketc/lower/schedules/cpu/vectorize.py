"""What the schedules share: cutting work into tiles, loops over vectors, and moving values between lanes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from bucketc.ir.dtypes import DType, float64, int64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Apart, Pointer, Worker
from bucketc.ir.kernel.values import TRUE, Const, Value, Var, apply, where
from bucketc.ir.plan import THREADS, WORKSPACE
from bucketc.ir.targets import CACHE_LINE, Cpu
from bucketc.lower.fusion.terms import Compute, Position, Read, Reduction, Running, Term
from bucketc.lower.schedules.common.loops.accumulate import accumulate, drifts
from bucketc.lower.schedules.common.loops.loop_workload import LoopNest, LoopWorkload
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.cpu.wide_maths import WIDE
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Atom, Size, SizeLike, as_size

ENOUGH_TILES = 64  # To keep many threads evenly busy.
_INSTRUCTIONS = {"exp": 12, "log": 20, "tanh": 28, "erf": 32, "normal_cdf": 28, "sigmoid": 20, "sin": 30, "cos": 30}
_INSTRUCTIONS |= {"expm1": 26, "log1p": 32}
_IN_FLOAT64 = 80
_SCAN = 40  # Cycles to move a vector between lanes, for running totals along rows.
_CHEAP = {"add", "subtract", "multiply", "maximum", "minimum", "negative", "abs", "where", "cast", "fma"}
_CHEAP |= {"less", "less_equal", "equal"}


def instructions(term: Term) -> int:
    """About how many a vector of it takes."""
    if not isinstance(term, Compute) or term.op in _CHEAP:
        return 1
    is_wide = term.op in WIDE and (term.dtype is float64 or term.op not in _INSTRUCTIONS)
    return _IN_FLOAT64 if is_wide else _INSTRUCTIONS.get(term.op, 6)


def cycles_for_a_vector(group: LoopWorkload) -> int:
    terms = group.fused.varying if group.fused.reduced else group.fused.terms
    return sum(map(instructions, terms)) + 2 * len(group.fused.accesses)


def points_in_a_tile(group: LoopWorkload, grain: int, lanes: int) -> int:
    scanning = _SCAN if group.fused.running and group.along_rows and lanes > 1 else 0
    return max(grain // (cycles_for_a_vector(group) + scanning), 1) * lanes


@dataclass(frozen=True)
class TileRange:
    """`items` in stretches of `span`. The last takes the rest too, so that none is too short to be worth a thread."""

    items: Size
    span: SizeLike

    @property
    def count(self) -> Size:
        return sizes.maximum(self.items // self.span, 1)

    def ends(self, b: Builder, number: Value) -> tuple[Value, Value]:
        start = number * b.size(self.span)
        return start, where(number < b.size(self.count - 1), start + b.size(self.span), b.size(self.items))


def tile_of(b: Builder) -> Value:
    return b.tile.to(int64)


def lane_of(b: Builder) -> Value:
    return b.thread.to(int64) if b.max_threads > 1 else Const(0, int64)


def each(b: Builder, start: Value | int, stop: Value, visit: Callable[[Value], object], step: Value | int = 1) -> None:
    def body(index: Value, _: Sequence[Value]) -> Sequence[Value]:
        visit(index)
        return ()

    b.loop(start, stop, step, (), body)


@contextmanager
def apart(b: Builder) -> Iterator[None]:
    with b.nested() as body:
        yield
    b.emit(Apart(tuple(body)))


def each_point(b: Builder, axes: Sequence[Atom], point: Point, visit: Callable[[Point], object]) -> None:
    if axes:
        each(b, 0, b.size(axes[0].extent), lambda index: each_point(b, axes[1:], {**point, axes[0]: index}, visit))
    else:
        visit(point)


def each_in_order(
    b: Builder, axes: Sequence[Atom], start: Value, stop: Value, visit: Callable[[Value, Point], object]
) -> None:
    """Visits these numbers with their points. It divides once, and then counts as an odometer does."""

    def step(number: Value, digits: Sequence[Value]) -> Sequence[Value]:
        visit(number, dict(zip(axes, digits, strict=True)))
        following = list[Value]()
        carries: Value = TRUE
        for axis, digit in zip(axes[:0:-1], digits[::-1], strict=False):
            digit += carries.to(digit.dtype)
            carries = digit.equals(b.size(axis.extent))
            following.insert(0, where(carries, digit.like(0), digit))
        return [digits[0] + carries.to(digits[0].dtype), *following]

    if len(axes) < 2:
        each(b, start, stop, lambda number: visit(number, b.unflatten(number, axes)))
    else:
        first = b.unflatten(start, axes)
        b.loop(start, stop, 1, [first[axis] for axis in axes], step)


def each_vector(b: Builder, cpu: Cpu, start: Value | int, stop: Value, visit: Callable[[Value, Value], object]) -> None:
    """Visits (index, mask) in every lane. Where masks are slow, only the last vector has one."""
    lanes, lane, start = b.max_threads, lane_of(b), stop.like(start)
    is_even = isinstance(start, Const) and isinstance(stop, Const) and (stop.value - start.value) % lanes == 0
    if lanes == 1 or is_even:
        each(b, start, stop, lambda first: visit(first + lane, TRUE), lanes)
    elif cpu.has_masks:
        each(b, start, stop, lambda first: visit(first + lane, first + lane < stop), lanes)
    else:
        rest = stop - (stop - start) % lanes
        each(b, start, rest, lambda first: visit(first + lane, TRUE), lanes)
        with b.when(rest < stop):
            visit(rest + lane, rest + lane < stop)


def loop_invariants(group: LoopWorkload, nest: LoopNest, moving: Sequence[Atom]) -> list[Term]:
    """The terms that are the same along these axes. LLVM does not hoist them, as a store might hit what they read."""
    changing = set(group.fused.after_reductions)
    for term in group.fused.terms:
        indices = [nest.positions[term.index]] if isinstance(term, Position) else []
        if isinstance(term, Read):
            indices = [nest.offsets[term.access], *(nest.positions[guard.position] for guard in term.access.guards)]
        if any(not index.axes.isdisjoint(moving) for index in indices) or not changing.isdisjoint(term.args):
            changing.add(term)
    return [term for term in group.fused.terms if term not in changing]


def across_lanes(b: Builder, combine: Callable[[Value, Value], Value], value: Value) -> Value:
    for bit in reversed(range(b.max_threads.bit_length() - 1)):
        value = combine(value, b.shuffle(value, 1 << bit))
    return b.uniform(value)


def transposed(b: Builder, vectors: Sequence[Value], widest_first: bool = False) -> list[Value]:
    """A square of as many vectors as there are lanes. Each round swaps the blocks beside the diagonal.

    If only the first results are wanted, `widest_first` leaves the most work unused.
    """
    result = list(vectors)
    for distance in sorted((1 << bit for bit in range(len(result).bit_length() - 1)), reverse=widest_first):
        stays = (b.thread & distance).equals(0)
        for k in (k for k in range(len(result)) if not k & distance):
            upper, lower = result[k], result[k + distance]
            result[k] = where(stays, upper, b.shuffle(lower, distance))
            result[k + distance] = where(stays, b.shuffle(upper, distance), lower)
    return result


def wide_combiner(term: Reduction | Running) -> Combiner:
    """On a CPU a wider sum is cheaper than a compensated one."""
    plain = Combiner.of(term)
    return replace(plain, dtype=float64, start=Const(plain.start.value, float64)) if plain.is_float_sum else plain


@dataclass(frozen=True)
class RunningTotal:
    """A running total, in a form in which each step waits for just one instruction of the last.

    Where a sum would drift, what its roundings have added is kept beside it. Beside a product is a zero of its sign,
    which is NaN once a factor was not finite. That tells an overflow that met a 0 from a true NaN.
    """

    combiner: Combiner
    parts: Sequence[Value]

    @staticmethod
    def of(combiner: Combiner) -> RunningTotal:
        is_paired = drifts(combiner) or combiner.is_float_product
        return RunningTotal(combiner, [combiner.start, *[Const(0.0, combiner.dtype)] * is_paired])

    def plus(self, item: Value) -> RunningTotal:
        before, *gained = self.parts
        if self.combiner.is_float_product:
            return RunningTotal(self.combiner, [before * item, gained[0] * item])
        total = self.combiner(before, item)
        if gained:
            taken = total - before
            gain = ((total - taken) - before) + (taken - item)
            gained = [gained[0] + where(apply("abs", gain) < math.inf, gain, 0.0)]
        return RunningTotal(self.combiner, [total, *gained])

    @property
    def total(self) -> Value:
        total, *gained = self.parts
        if self.combiner.is_float_product:
            return where(total.equals(total), total, gained[0])
        return total - gained[0] if gained else total

    @property
    def result(self) -> Value:
        return self.combiner.rounded(self.total) if self.combiner.is_float_product else self.combiner.finish(self.total)


def totals_over(
    b: Builder,
    combiners: Sequence[Combiner],
    axes: Sequence[Atom],
    point: Point,
    items: Callable[[Point], Sequence[Value]],
) -> Sequence[Value]:
    if not axes:
        return items(point)
    return accumulate(
        b,
        combiners,
        0,
        b.size(axes[0].extent),
        1,
        lambda i: totals_over(b, combiners, axes[1:], {**point, axes[0]: i}, items),
    )


@dataclass(frozen=True)
class ThreadScratch:
    """Scratch arrays that each worker has for itself, by their lengths."""

    dtype: DType
    lengths: tuple[SizeLike, ...]

    @property
    def _starts(self) -> list[Size]:
        unit = CACHE_LINE // self.dtype.itemsize
        padded = [sizes.ceil_div(as_size(length), unit) * unit for length in self.lengths]
        return [sizes.total(padded[:k]) for k in range(len(padded) + 1)]

    def bytes(self, tiles: Size) -> Size:
        return sizes.minimum(THREADS.size, tiles) * self._starts[-1] * self.dtype.itemsize

    def open(self, b: Builder) -> tuple[Pointer, list[Value]]:
        """The memory, and where in it this worker's arrays start."""
        b.emit(Worker(worker := Var(int64)))
        *starts, whole = map(b.size, self._starts)
        return Pointer(WORKSPACE.size, self.dtype), [worker * whole + start for start in starts]
