"""Online softmax: a running max and sum over blocks of keys, and the join of a split over the keys."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bucketc.ir.dtypes import DType, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Launch, Pointer
from bucketc.ir.kernel.values import Const, Value, apply, where
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import WARP
from bucketc.lower.schedules.common.attention_workload import AttentionWorkload
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Size, ceil_div

THREADS = 128
MAX_PARTS = 64
_QUAD, _JOINERS = 4, 8  # Eight lanes go through the parts of four columns.

Weigh = Callable[[Value], Value]  # The exponential of a score's distance below the running max.


def exact_weight(distance: Value) -> Value:
    return apply("exp", distance)


def initial_softmax(dtype: DType) -> tuple[Value, Value]:
    """The running max and sum before any key."""
    return Const(-math.inf, dtype), Const(0, dtype)


def softmax_names(sums: int) -> list[str]:
    """Of what a loop carries for one row."""
    return ["row_max", "row_sum", *["acc"] * sums]


def floor_of(row_max: Value) -> Value:
    """What is taken off the scores. Until a key counts they are all -inf, and must stay so."""
    return where(row_max.equals(-math.inf), row_max.like(0), row_max)


def normaliser(row_sum: Value) -> Value:
    """A row that saw no key gives zeros."""
    return where(row_sum.equals(0), row_sum, row_sum.like(1) / row_sum)


def across(b: Builder, op: str, value: Value, distances: Sequence[int]) -> Value:
    for distance in distances:
        value = apply(op, value, b.shuffle(value, distance))
    return value


@dataclass(frozen=True)
class KeySplit:
    """A split of the keys. In scratch memory a part of a row has its sums, and then its running max and sum."""

    heads: AttentionWorkload
    count: Size
    step: int  # A part starts at a multiple of so many keys.

    @staticmethod
    def filling(heads: AttentionWorkload, wanted: int, tiles: Size, step: int) -> KeySplit:
        """As many as make `wanted` tiles, if each is left a few steps."""
        most = sizes.minimum(ceil_div(heads.keys, 2 * step), MAX_PARTS)
        return KeySplit(heads, sizes.maximum(sizes.minimum(wanted // sizes.maximum(tiles, 1), most), 1), step)

    @property
    def _sums(self) -> Size:
        return ceil_div(self.heads.columns, _QUAD) * _QUAD

    @property
    def bytes(self) -> Size:
        return self.heads.count * self.heads.rows * self.count * (self._sums + _QUAD) * self.heads.inside.itemsize

    @property
    def _memory(self) -> Pointer:
        return Pointer(WORKSPACE.size, self.heads.inside)

    def keys_of(self, b: Builder, part: Value, seen: Value) -> tuple[Value, Value]:
        span = b.size(ceil_div(self.heads.keys, self.count * self.step) * self.step, name="keys_per_part")
        return part * span, apply("minimum", part * span + span, seen)

    def _start(self, b: Builder, row: Value, part: Value) -> Value:
        """`row` counts through all heads."""
        return (row.to(int64) * b.size(self.count, int64, "parts") + part.to(int64)) * b.size(self._sums + _QUAD, int64)

    def put_sums(self, b: Builder, row: Value, part: Value, column: Value, sums: Sequence[Value], mask: Value) -> None:
        b.store(self._memory, self._start(b, row, part) + column.to(int64), sums, mask)

    def put_softmax(self, b: Builder, row: Value, part: Value, row_max: Value, row_sum: Value, mask: Value) -> None:
        b.store(self._memory, self._start(b, row, part) + b.size(self._sums, int64), [row_max, row_sum], mask)

    def join(self, facts: Facts, weigh: Weigh) -> Launch:
        heads, quads = self.heads, ceil_div(self.heads.columns, _QUAD)
        items, distances = heads.count * heads.rows * quads, [1 << k for k in range(_JOINERS.bit_length() - 1)]
        b = Builder(facts, int64, ceil_div(items * _JOINERS, THREADS), THREADS)
        item, lane = b.tile.to(int64) * (THREADS // _JOINERS) + (b.thread // _JOINERS).to(int64), b.thread % _JOINERS
        (row, quad), exists = b.divide(item, quads), item < b.size(items, name="items")
        columns = [quad * _QUAD + k for k in range(_QUAD)]
        inside = [exists & (column < b.size(heads.columns)) for column in columns]

        def add_part(part: Value, carried: Sequence[Value]) -> list[Value]:
            start = self._start(b, row, part)
            own_max, own_sum = b.load(self._memory, start + b.size(self._sums), 2, exists)
            own = [b.load(self._memory, start + at, 1, mask)[0] for at, mask in zip(columns, inside, strict=True)]
            row_max = apply("maximum", carried[0], own_max)
            old, new = (weigh(each - floor_of(row_max)) for each in (carried[0], own_max))
            return [row_max, *(x * old + y * new for x, y in zip(carried[1:], (own_sum, *own), strict=True))]

        first = [*initial_softmax(heads.inside), *[Const(0, heads.inside)] * _QUAD]
        count = b.size(self.count, name="parts")
        b.comment("Each lane joins some of the parts of the keys.")
        row_max, *totals = b.loop(lane.to(int64), count, _JOINERS, first, add_part, "part", softmax_names(_QUAD))
        b.comment("Join the lanes.")
        weight = weigh(row_max - floor_of(across(b, "maximum", row_max, distances)))
        row_sum, *sums = (across(b, "add", each * weight, distances) for each in totals)
        b.comment("Normalise and store the result.")
        number, own_row = b.divide(row, heads.rows)
        point, factor = heads.at_row(b, b.unflatten(number, heads.batch), own_row), normaliser(row_sum)
        for column, mask, each in zip(columns, inside, sums, strict=True):
            heads.result.store(b, {**point, heads.column: column}, [each * factor], mask & lane.equals(0))
        return b.finish("attention_join")


WHOLE_WARP = [1 << k for k in range(WARP.bit_length() - 1)]
