"""A sort as rows of items. An item is an unsigned key and then an index, so no two are equal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from bucketc.ir.dtypes import int64, uint32, uint64, unsigned
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.values import TRUE, Const, Value, apply, bitcast, where
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import SortGroup
from bucketc.lower.schedules.common.points.strided_operand import StridedOperand
from bucketc.lower.schedules.common.workload import Workload
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Atom, Size

Item = Sequence[Value]  # One uint64, or for keys of 64 bits two.


def shifted(x: Value, bits: Value | int) -> Value:
    return apply("bitwise_right_shift", x, x.like(bits))


def precedes(a: Item, b: Item) -> Value:
    return a[0] < b[0] if len(a) == 1 else (a[0] < b[0]) | (a[0].equals(b[0]) & (a[1] < b[1]))


def chosen(test: Value, yes: Item, no: Item) -> Item:
    return [where(test, a, b) for a, b in zip(yes, no, strict=True)]


def in_order(a: Item, b: Item) -> tuple[Item, Item]:
    return chosen(test := precedes(a, b), a, b), chosen(test, b, a)


class SortWorkload(Workload):
    fused: SortGroup

    def __init__(self, fused: SortGroup, facts: Facts) -> None:
        self.fused, self.facts, self.axes = fused, facts, fused.axes
        *self.batch, self.position, self.rank = fused.axes
        self.result_axes, self.rows = (*self.batch, self.rank), volume(self.batch)
        self.length, self.kept = self.position.extent, self.rank.extent
        self.source, self.result = StridedOperand.of(fused.reads[0]), StridedOperand.of(fused.result)
        dtype = self.source.dtype
        # A narrow float is loaded as a float32, whose last bits are then 0.
        self.key_bits = 9 + int(dtype.finfo.nmant) if dtype.is_narrow else dtype.bits
        self.words = 1 if self.key_bits <= 32 else 2
        self.padding: Item = [Const(uint64.limits[1], uint64)] * self.words  # It comes after all others.

    @property
    def flags(self) -> Mapping[Atom, tuple[Size, ...]]:
        return {}

    @property
    def deciding_sizes(self) -> Sequence[Size]:
        return self.length, self.kept, self.rows

    def key(self, b: Builder, row: Point, position: Value, mask: Value = TRUE) -> Value:
        (x,), word = self.source.load(b, {**row, self.position: position}, mask), uint32 if self.words == 1 else uint64
        top, ones = 1 << word.bits - 1, (1 << self.key_bits) - 1
        if x.dtype.is_float:
            bits = where(x.equals(0), Const(0, word), bitcast(x, word))
            key = where(x.equals(x), where(x < 0, ~bits, bits | top), word.limits[1])
            key = shifted(key, word.bits - self.key_bits)
        else:
            key = x.to(unsigned(x.dtype)).to(word) ^ (ones + 1) // 2 if x.dtype.kind == "i" else x.to(word)
        return key ^ ones if self.fused.descending else key

    def item(self, b: Builder, row: Point, position: Value, mask: Value = TRUE) -> Item:
        key, index = self.key(b, row, position, mask).to(uint64), position.to(uint64)
        own = [key, index] if self.words > 1 else [apply("bitwise_left_shift", key, key.like(32)) | index]
        return chosen(mask, own, self.padding)

    def put(self, b: Builder, row: Point, rank: Value, index: Value, mask: Value = TRUE) -> None:
        """`index` may be an item's last word."""
        wanted = mask & (rank < b.size(self.kept, rank.dtype))
        self.result.store(b, {**row, self.rank: rank}, [index.to(uint32).to(int64)], wanted)

    def put_by_counting(self, b: Builder, row: Point, position: Value, mask: Value) -> None:
        """An element's rank is how many come before it."""
        own, index = self.key(b, row, position, mask), position.to(uint32)

        def count(other: Value, before: Sequence[Value]) -> list[Value]:
            return [before[0] + precedes([self.key(b, row, other), other.to(uint32)], [own, index]).to(uint32)]

        (rank,) = b.loop(0, b.size(self.length), 1, [Const(0, uint32)], count, "other", ["rank"])
        self.put(b, row, rank.to(int64), position, mask)
