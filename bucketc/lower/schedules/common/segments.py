"""The totals of segments in two launches, whose order of sums depends only on the places and on how many there are.

The first takes running totals within chunks of about the square root of that many rows. The second adds, to the last
row of each segment that began in an earlier chunk, the last rows of those chunks.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.values import Const, Value, apply, least, where
from bucketc.lower.fusion.groups import Compute, SegmentGroup, Term
from bucketc.lower.schedules.common import legalise
from bucketc.lower.schedules.common.strided_operand import StridedOperand
from bucketc.lower.schedules.common.workload import Workload
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Atom, Size, ceil_div

Phase = Callable[[Builder, Value, Value, Value], None]  # For a chunk and a column, if that exists.


class SegmentWorkload(Workload):
    fused: SegmentGroup

    def __init__(self, fused: SegmentGroup, facts: Facts) -> None:
        self.fused, self.facts, self.axes, self.result_axes = fused, facts, fused.axes, fused.axes
        self.row, self.column = fused.axes
        self.places, self.values, self.result = map(StridedOperand.of, (*fused.reads, fused.result))
        self.rows, self.columns = self.row.extent, self.column.extent
        self.chunk_bits = sizes.maximum(sizes.apply("ceil_log2", sizes.maximum(self.rows, 1)) // 2, 4)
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

    @property
    def phases(self) -> dict[str, Phase]:
        return {"segments_in_chunks": self._in_chunks, "segments_across_chunks": self._across_chunks}

    def _place(self, b: Builder, row: Value) -> Value:
        return self.places.load(b, {self.row: row})[0]

    def _combined(self, a: Value, b: Value) -> Value:
        return legalise.compute(Compute((Term((), a.dtype),), a.dtype, self.fused.op, False), [a, b], on_gpu=True)

    def _in_chunks(self, b: Builder, chunk: Value, column: Value, exists: Value) -> None:
        def step(row: Value, before: Sequence[Value]) -> list[Value]:
            point, place = {self.row: row, self.column: column}, self._place(b, row)
            (value,) = self.values.load(b, point, exists)
            total = where(place.equals(before[0]), self._combined(before[1], value), value)
            self.result.store(b, point, [total], exists)
            return [place, total]

        start, first = chunk * b.size(self.span), [Const(-2, self.places.dtype), Const(0, self.values.dtype)]
        b.loop(start, least(start + b.size(self.span), b.size(self.rows)), 1, first, step, "row", ["place", "total"])

    def _across_chunks(self, b: Builder, chunk: Value, column: Value, exists: Value) -> None:
        span, last = b.size(self.span), b.size(self.rows) - 1
        start, place = chunk * span, self._place(b, chunk * span)

        def furthest(origin: Value, step: Value, room: Value) -> Value:
            """How many steps on the place is still the same."""
            halvings = b.size(self.chunk_bits + 1)

            def halve(done: Value, found: Sequence[Value]) -> list[Value]:
                tried = least(found[0] + apply("bitwise_left_shift", done.like(1), halvings - 1 - done), room)
                return [where(self._place(b, origin + tried * step).equals(place), tried, found[0])]

            return b.loop(0, halvings, 1, [start.like(0)], halve, "halving", ["found"])[0]

        def add(back: Value, total: Sequence[Value]) -> list[Value]:
            (carry,) = self.result.load(b, {self.row: start - 1 - back * span, self.column: column}, exists)
            return [self._combined(carry, total[0])]

        continues = (chunk > 0) & self._place(b, apply("maximum", start - 1, start.like(0))).equals(place)
        ends_here = (start + span > last) | ~self._place(b, least(start + span, last)).equals(place)
        with b.when(continues & ends_here):
            end = {self.row: start + furthest(start, span.like(1), least(span - 1, last - start)), self.column: column}
            count = furthest(start - 1, span.like(0) - span, chunk - 1) + 1
            self.result.store(
                b, end, b.loop(0, count, 1, self.result.load(b, end, exists), add, "back", ["total"]), exists
            )
