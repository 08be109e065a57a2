"""The arithmetic of a running total, within a thread and across the lanes of a warp."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate, islice

from bucketc.ir.dtypes import float32, float64, uint32, uint64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.values import Const, Value, apply, bitcast, where
from bucketc.ir.targets import WARP
from bucketc.lower.fusion.terms import Running
from bucketc.lower.schedules.common.loops.accumulate import compensated_add
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.gpu.reduce.all_reduce import doubling

Total = tuple[Value, ...]  # A value for each of a scanner's parts.


@dataclass(frozen=True)
class _Plain(Combiner):
    def __call__(self, a: Value, b: Value) -> Value:
        return self.plainly(a, b)


class Scanner:
    """A product of floats has a second part: that of 0 and the same factors. If the first is NaN only because an
    overflow met a 0, the second is the answer. That costs far less than keeping overflows finite."""

    def __init__(self, term: Running) -> None:
        self.term, self.combiner = term, Combiner.of(term)
        whole, narrow = self.combiner, term.dtype.widened
        self.parts: tuple[Combiner, ...] = (_Plain(whole.op, whole.dtype, whole.start, whole.result),)
        if whole.is_float_product:
            self.parts += (_Plain(whole.op, narrow, Const(0.0, narrow), whole.result),)
        self.start: Total = tuple(part.start for part in self.parts)

    def __call__(self, a: Total, b: Total) -> Total:
        return tuple(part(x, y) for part, x, y in zip(self.parts, a, b, strict=True))

    def tree(self, totals: Sequence[Total]) -> Total:
        return tuple(part.tree(each) for part, each in zip(self.parts, zip(*totals, strict=True), strict=True))

    def only_if(self, condition: Value, total: Total) -> Total:
        return _choose(condition, total, self.start)

    def totals(self, values: Iterable[Value], count: int) -> list[Total]:
        """So many, from their values laid end to end."""
        rest = iter(values)
        return [tuple(islice(rest, len(self.parts))) for _ in range(count)]

    def operands(self, scope: Scope, may_start_early: bool = False) -> list[Value]:
        """Only points before a row's start need a mask. Those past its end change no result."""
        if may_start_early:
            return scope.operands(self.term.args[0], self.combiner)
        return [value.to(self.combiner.dtype) for value in scope.at_points(self.term.args[0])]

    def total(self, operands: Sequence[Value]) -> Total:
        first, *zero = self.parts
        return reduce(first, operands), *(reduce(part, [part.start, *self._stand_ins(operands)]) for part in zero)

    def results(self, before: Total, operands: Sequence[Value]) -> tuple[Value, ...]:
        combiner, first = self.combiner, self.parts[0]
        if len(self.parts) == 1:  # A sum rounds less if the large total comes last.
            return tuple(combiner.finish(first(before[0], prefix)) for prefix in accumulate(operands, first))
        _, *totals = accumulate(zip(operands, self._stand_ins(operands), strict=True), self, initial=before)
        pairs = ((product.to(zero.dtype), zero) for product, zero in totals)
        return tuple(combiner.rounded(where(product.equals(product), product, zero)) for product, zero in pairs)

    def errors(self) -> list[Value]:
        """What a loop carries beside a total, at its start."""
        return [self.combiner.start] * self.combiner.is_float_sum

    def carry(self, so_far: Total, errors: Sequence[Value], more: Total) -> tuple[Total, list[Value]]:
        if not errors:
            return self(so_far, more), []
        total, lost = compensated_add(so_far[0], errors[0], more[0])
        return (total,), [lost]

    def across_lanes(self, b: Builder, own: Total, span: int, stride: int = 1) -> tuple[Total, Total]:
        """Over the lanes that lie `stride` apart in a run of `span`: the total of the earlier ones, and that of all."""
        before = self.start
        while stride < span:
            before, own = self._join(b, before, own, tuple(b.shuffle(x, stride) for x in own), b.thread.like(stride))
            stride *= 2
        return before, own

    def across_doublings(self, b: Builder, own: Total, doublings: Value) -> tuple[Total, Total]:
        """The same over a run of `2 ** doublings` lanes."""

        def step(distance: Value, carried: Sequence[Value]) -> list[Value]:
            before, total = self.totals(carried, 2)
            other = tuple(b.from_lane(x, b.thread % WARP ^ distance) for x in total)
            return [x for each in self._join(b, before, total, other, distance) for x in each]

        names = ["before"] * len(own) + ["total"] * len(own)
        before, total = self.totals(doubling(b, doublings, [*self.start, *own], step, names), 2)
        return before, total

    def _join(self, b: Builder, before: Total, own: Total, other: Total, distance: Value) -> tuple[Total, Total]:
        return _choose((b.thread & distance).equals(0), before, self(other, before)), self(own, other)

    def _stand_ins(self, factors: Sequence[Value]) -> Sequence[Value]:
        """The high word of a widened float32 has its sign, is finite if it is, and needs no register of its own."""
        if self.parts[-1].dtype is float64:
            return factors
        words = (apply("bitwise_right_shift", bitcast(x, uint64), Const(32, uint64)) for x in factors)
        return [bitcast(word.to(uint32), float32) for word in words]


def _choose(condition: Value, yes: Total, no: Total) -> Total:
    return tuple(where(condition, x, y) for x, y in zip(yes, no, strict=True))
