"""Attention's tile scheduler: which rows a tile has, of which sequence, and which keys it goes through.

The host does not know ragged lengths, so it starts as many tiles as any could need. Sequence b has those from
`q_starts[b] * members // height + k_starts[b] // span + b` on. That is enough for its rows and, in a split, one more
for each `span` keys, so a long cache gets more tiles than a short one. A tile finds its sequence by a search.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

import numpy as np

from bucketc.ir.dtypes import int32, int64
from bucketc.ir.graph.attention import BOUND_ROWS
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.values import FALSE, TRUE, Const, Value, apply, least, where
from bucketc.ir.targets import WARP
from bucketc.lower.schedules.common.attention.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.attention.online_softmax import initial_softmax
from bucketc.lower.schedules.common.points.warps import WHOLE_WARP, across
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ONE, ZERO, Size, ceil_div

MAX_PARTS = 64  # Of a dense head's keys.

_greatest = partial(apply, "maximum")


@dataclass(frozen=True)
class RowTiles:
    """Tiles of `height` rows, whose keys start at a multiple of `step`."""

    heads: AttentionWorkload
    height: int
    step: int
    wanted: Size | None = None  # With one, the keys are split into parts, to make about so many tiles.
    on_gpu: bool = True
    # Where `by_length` is 1, all dense heads take their last rows first, then the rows before, and so on. Otherwise
    # head follows head, which keeps keys in the cache. `in_pairs`, a head's tiles come from its two ends in turn.
    by_length: Size = ZERO
    in_pairs: bool = False

    @property
    def is_split(self) -> bool:
        return self.wanted is not None

    @property
    def in_head(self) -> Size:
        """Without parts."""
        heads = self.heads
        return heads.rows // self.height + heads.sequences if heads.is_ragged else ceil_div(heads.rows, self.height)

    @property
    def parts(self) -> Size:
        """Of a dense head's keys. Each is left a few steps."""
        if self.wanted is None or self.heads.is_ragged:
            return ONE
        most = sizes.minimum(ceil_div(self.heads.keys, 2 * self.step), MAX_PARTS)
        return sizes.maximum(sizes.minimum(self.wanted // sizes.maximum(self.heads.count * self.in_head, 1), most), 1)

    @property
    def spare(self) -> Size:
        """The tiles of a ragged head that its sequences share by their lengths."""
        if self.wanted is None or not self.heads.is_ragged:
            return ZERO
        most = ceil_div(self.heads.keys * self.heads.sequences, self.least_span)
        return sizes.maximum(sizes.minimum(self.wanted // sizes.maximum(self.heads.count, 1), most), 1)

    @property
    def least_span(self) -> int:
        """The keys that are worth a spare tile."""
        return max(2 * self.step, 4 * self.height)

    @property
    def count(self) -> Size:
        return self.heads.count * (self.in_head * self.parts + self.spare)

    def mean_parts(self, shapes: Shapes) -> Any:
        return shapes[self.parts] + shapes[self.spare] / np.maximum(shapes[self.in_head], 1)


class Starts:
    """Reads where ragged sequences lie."""

    def __init__(self, b: Builder, tiles: RowTiles) -> None:
        self.b, self.tiles, self.heads = b, tiles, tiles.heads
        self.count = b.size(self.heads.sequences, int64, "sequences")
        if tiles.is_split:
            share = self.of("k_starts", self.count) // b.size(tiles.spare, int64, "spare_tiles") + 1
            self._span = _greatest(share, share.like(tiles.least_span))

    def of(self, role: str, sequence: Value) -> Value:
        return self.heads.arrays[role].load(self.b, {self.heads.places["sequence"]: sequence})[0]

    def first_spare(self, sequence: Value) -> Value:
        return self.of("k_starts", sequence) // self._span if self.tiles.is_split else Const(0, int64)

    def first_tile(self, sequence: Value) -> Value:
        rows = self.of("q_starts", sequence) * self.b.size(self.heads.member.extent, int64)
        return rows // self.tiles.height + self.first_spare(sequence) + sequence

    def search(self, wanted: Value) -> Value:
        """The last sequence whose first tile is not past what is wanted. On a GPU each lane of a warp tries one."""
        b, on_gpu = self.b, self.tiles.on_gpu
        bits = len(WHOLE_WARP) if on_gpu else 1
        steps = b.size(ceil_div(sizes.apply("ceil_log2", self.heads.sequences), bits), int64, "search_steps")

        def step(done: Value, carried: Sequence[Value]) -> list[Value]:
            stride = apply("bitwise_left_shift", Const(1, int64), (steps - 1 - done) * bits)
            probe = carried[0] + stride * ((b.thread % WARP).to(int64) if on_gpu else 1)
            passed = ((probe < self.count) & (self.first_tile(least(probe, self.count)) <= wanted)).to(int32)
            return [carried[0] + stride * (across(b, "add", passed, WHOLE_WARP) - 1 if on_gpu else passed).to(int64)]

        b.comment("Find the tile's sequence.")
        return b.loop(0, steps, 1, [Const(0, int64)], step, "search_step", ["sequence"])[0]


class RowTile:
    """Its rows start at `top`, of the sequence's `rows`. It goes through the keys from `start` to `stop`.

    In a split it is `part` of `parts`, and its rows' results go to scratch memory from the line `origin` on.
    """

    def __init__(self, b: Builder, tiles: RowTiles, number: Value) -> None:
        self.b, self.tiles, self.heads, zero = b, tiles, tiles.heads, Const(0, b.index)
        self.rows, self.keys = b.size(self.heads.rows), b.size(self.heads.keys)
        self._first_query: Value = zero
        self._first_key: Value = zero
        self._shift: Value = zero
        self._sequence: Value = zero
        self.exists: Value = TRUE
        located = self._in_sequence(number) if self.heads.is_ragged else self._in_batch(number)
        self._head_number, self.top, self.part, self.parts, self.origin = located
        self.head = b.unflatten(self._head_number, self.heads.batch)
        self.is_split = self.parts > 1 if self.heads.is_ragged else TRUE if tiles.is_split else FALSE
        self.first_row, self.last_row = self.row(self.top), self.row(self.top + (tiles.height - 1))
        self.start, self.stop = self._keys()

    def _in_batch(self, number: Value) -> tuple[Value, ...]:
        b, tiles = self.b, self.tiles
        number, part = b.divide(number, tiles.parts)
        (head, from_last), last = b.divide(number, tiles.in_head), b.size(tiles.in_head - 1)
        if tiles.in_pairs:
            from_last = where((from_last & 1).equals(0), from_last // 2, last - from_last // 2)
        by_length, across_heads = b.size(tiles.by_length, name="by_length") > 0, b.divide(number, self.heads.count)
        from_last, head = (where(by_length, *each) for each in zip(across_heads, (from_last, head), strict=True))
        top = (last - from_last) * tiles.height  # The last rows see the most keys, so they start first.
        parts = b.size(tiles.parts, name="parts")
        return head, top, part, parts, (head.to(int64) * self.rows.to(int64) + top.to(int64)) * parts.to(int64)

    def _in_sequence(self, number: Value) -> tuple[Value, ...]:
        b, tiles, starts = self.b, self.tiles, Starts(self.b, self.tiles)
        own, head = b.divide(number, self.heads.count)
        sequence = self._sequence = starts.search(own.to(int64))
        ends = [[starts.of(role, sequence + k) for k in (0, 1)] for role in ("q_starts", "k_starts")]
        queries, self.keys = ((stop - start).to(b.index) for start, stop in ends)
        self._first_query, self._first_key = (start.to(b.index) for start, _ in ends)
        self.rows, self._shift = queries * b.size(self.heads.member.extent), self.keys - queries
        count, spare = (self.rows + (tiles.height - 1)) // tiles.height, starts.first_spare(sequence)
        parts = (starts.first_spare(sequence + 1) - spare).to(b.index) // _greatest(count, count.like(1)) + 1
        parts, own = parts if tiles.is_split else parts.like(1), own - starts.first_tile(sequence).to(b.index)
        from_last, part = own // parts, own % parts
        self.exists = from_last < count
        # A sequence that is split has at most twice as many tiles as spare ones.
        place = (head.to(int64) * b.size(tiles.spare, int64) + spare) * 2 + (from_last * parts).to(int64)
        top = _greatest(count - 1 - from_last, count.like(0)) * tiles.height
        return head, top, part, parts, place * tiles.height

    def _keys(self) -> tuple[Value, Value]:
        step, start, stop = self.tiles.step, self.span(self.first_row)[0], self.span(self.last_row)[1]
        if "first" in self.heads.arrays:
            rows = [self.row(self.top + k) for k in range(BOUND_ROWS, self.tiles.height - 1, BOUND_ROWS)]
            blocks = [row[self.heads.query] // BOUND_ROWS for row in (self.first_row, *rows, self.last_row)]
            firsts, stops = ([self._bound(role, block) for block in blocks] for role in ("first", "stop"))
            start, stop = _greatest(start, reduce(least, firsts)), least(stop, reduce(_greatest, stops))
        start = start // step * step
        if not self.tiles.is_split:
            return start, stop
        steps = (_greatest(stop - start, stop.like(0)) + (step - 1)) // step
        each = (steps + self.parts - 1) // self.parts
        ends = (start + least(part * each, steps) * step for part in (self.part, self.part + 1))
        return next(ends), least(next(ends), stop)

    def _bound(self, role: str, block: Value) -> Value:
        return (
            self.heads.arrays[role].load(self.b, {**self.head, self.heads.places["block"]: block})[0].to(self.b.index)
        )

    def row(self, number: Value) -> Point:
        """Rows past the end repeat the last, so they need no masks until they are stored."""
        heads, last = self.heads, _greatest(self.rows - 1, self.rows.like(0))
        point = {**self.head, **self.b.unflatten(least(number, last), (heads.query, heads.member))}
        return point | ({heads.places["token"]: self._first_query + point[heads.query]} if heads.is_ragged else {})

    def among_all(self, row: Value) -> Value:
        """Its number among the rows of all heads and sequences."""
        in_head = self._first_query * self.b.size(self.heads.member.extent) + row
        return self._head_number.to(int64) * self.b.size(self.heads.rows, int64) + in_head.to(int64)

    def key(self, number: Value, exists: Value) -> Point:
        heads, places, point = self.heads, self.heads.places, {**self.head, self.heads.key: number}
        if not heads.is_paged:
            return point | (
                {places["slot"]: self._first_key + number, places["page"]: number.like(0)} if heads.is_ragged else {}
            )
        entry, point[places["slot"]] = self.b.divide(number, places["slot"].extent)
        (page,) = heads.arrays["pages"].load(
            self.b, {places["sequence"]: self._sequence, places["entry"]: entry}, exists
        )
        return point | {places["page"]: page.to(int64)}

    def span(self, row: Point) -> tuple[Value, Value]:
        """The first key that a row sees and the one past its last, before any mask."""
        diagonal, horizon, zero = self.heads.fused.diagonal, self.heads.fused.horizon, self.keys.like(0)

        def at(distance: Size) -> Value:
            key = row[self.heads.query] + self._shift + self.b.size(self.heads.within_reach(distance))
            return least(_greatest(key, zero), self.keys)

        return zero if horizon is None else at(horizon), self.keys if diagonal is None else at(diagonal + 1)

    def sees(self, row: Point, key: Value) -> Value:
        """Of a key that exists."""
        (start, stop), fused = self.span(row), self.heads.fused
        return (TRUE if fused.horizon is None else start <= key) & (TRUE if fused.diagonal is None else key < stop)

    def first_softmax(self, row: Point, holds_sum: Value, unit: float = 1.0) -> tuple[Value, Value]:
        """The running max and sum before any key. A sink is a key with no value, which the first part has."""
        row_max, row_sum = initial_softmax(self.heads.inside)
        if "sinks" not in self.heads.arrays:
            return row_max, row_sum
        sink, is_first = self.heads.arrays["sinks"].load(self.b, row)[0].to(row_max.dtype), self.part.equals(0)
        return where(is_first, sink * unit, row_max), where(is_first & holds_sum, row_sum.like(1), row_sum)
