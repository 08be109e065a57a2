"""The totals of segments in two launches, whose order of sums depends only on the places and on how many there are.

The first takes running totals within chunks of about half the square root of that many rows, and stores them where a
segment or the chunk ends. The second adds, to the last row of each segment that began in an earlier chunk, the last
rows of those chunks.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise

from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.values import Const, Value, apply, least, where
from bucketc.lower.fusion.groups import SegmentGroup
from bucketc.lower.fusion.terms import Compute, Term
from bucketc.lower.schedules.common.points import legalise
from bucketc.lower.schedules.common.points.strided_operand import StridedOperand
from bucketc.lower.schedules.common.workload import Workload
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Atom, Size, ceil_div

AT_ONCE = 16  # The rows that a thread loads together.


class SegmentWorkload(Workload):
    fused: SegmentGroup

    def __init__(self, fused: SegmentGroup, facts: Facts) -> None:
        self.fused, self.facts, self.axes, self.result_axes = fused, facts, fused.axes, fused.axes
        self.row, self.column = fused.axes
        self.places, self.order, self.values, self.result = map(StridedOperand.of, (*fused.reads, fused.result))
        self.rows, self.columns = self.row.extent, self.column.extent
        self.chunk_bits = sizes.maximum(sizes.apply("ceil_log2", sizes.maximum(self.rows, 1)) // 2 - 1, 4)
        self.span = sizes.maximum(sizes.apply("exp2", self.chunk_bits), 1)
        self.chunks = ceil_div(self.rows, self.span)

    @property
    def flags(self) -> Mapping[Atom, tuple[Size, ...]]:
        return {}

    @property
    def deciding_sizes(self) -> Sequence[Size]:
        return self.rows, self.columns

    @property
    def has_device_lengths(self) -> bool:
        return True

    def _place(self, b: Builder, row: Value) -> Value:
        return self.places.load(b, {self.row: row})[0]

    def _combined(self, a: Value, b: Value) -> Value:
        return legalise.compute(Compute((Term((), a.dtype),), a.dtype, self.fused.op, False), [a, b], on_gpu=True)

    def in_chunks(self, b: Builder, chunk: Value, column: Value) -> None:
        start, first = chunk * b.size(self.span), [Const(-2, self.places.dtype), Const(0, self.result.dtype)]
        stop = least(start + b.size(self.span), b.size(self.rows))

        def step(top: Value, before: Sequence[Value]) -> list[Value]:
            (last, total), rows = before, [top + k for k in range(AT_ONCE)]
            places = [self._place(b, least(top + k, stop - 1)) for k in range(AT_ONCE + 1)]
            sources = [self.order.load(b, {self.row: least(row, stop - 1)})[0] for row in rows]
            values = [self.values.load(b, {self.row: row, self.column: column})[0] for row in sources]
            for row, (place, following), value in zip(rows, pairwise(places), values, strict=True):
                last, total = place, where(place.equals(last), self._combined(total, value), value)
                ends = (row < stop) & (~place.equals(following) | row.equals(stop - 1))
                self.result.store(b, {self.row: row, self.column: column}, [total], ends)
            return [last, total]

        b.loop(start, stop, AT_ONCE, first, step, "row", ["place", "total"])

    def across_chunks(self, b: Builder, chunk: Value, column: Value) -> None:
        span, last = b.size(self.span), b.size(self.rows) - 1
        start, place = chunk * span, self._place(b, chunk * span)

        def furthest(origin: Value, step: Value, room: Value) -> Value:
            """How many steps on the place is still the same."""
            halvings = b.size(sizes.apply("ceil_log2", sizes.maximum(self.span, self.chunks)))

            def halve(done: Value, found: Sequence[Value]) -> list[Value]:
                tried = least(found[0] + apply("bitwise_left_shift", done.like(1), halvings - 1 - done), room)
                return [where(self._place(b, origin + tried * step).equals(place), tried, found[0])]

            return b.loop(0, halvings, 1, [start.like(0)], halve, "halving", ["found"])[0]

        def add(first: Value, before: Sequence[Value]) -> list[Value]:
            (total,), backs = before, [first + k for k in range(AT_ONCE)]
            points = ({self.row: start - 1 - least(back, count - 1) * span, self.column: column} for back in backs)
            for back, (carry,) in zip(backs, [self.result.load(b, point) for point in points], strict=True):
                total = where(back < count, self._combined(carry, total), total)
            return [total]

        continues = (chunk > 0) & self._place(b, apply("maximum", start - 1, start.like(0))).equals(place)
        ends_here = (start + span > last) | ~self._place(b, least(start + span, last)).equals(place)
        with b.when(continues & ends_here):
            end = {self.row: start + furthest(start, span.like(1), least(span - 1, last - start)), self.column: column}
            count = furthest(start - 1, span.like(0) - span, chunk - 1) + 1
            self.result.store(b, end, b.loop(0, count, AT_ONCE, self.result.load(b, end), add, "back", ["total"]))
