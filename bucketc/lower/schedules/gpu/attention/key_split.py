"""Where a tile's rows end up: in the result, or in scratch memory, from which a second launch joins their parts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bucketc.ir.dtypes import int64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel, Launch, Pointer
from bucketc.ir.kernel.values import Const, Value, apply, least
from bucketc.ir.plan import WORKSPACE
from bucketc.lower.schedules.common.online_softmax import (
    Weigh,
    across,
    floor_of,
    initial_softmax,
    normaliser,
    softmax_names,
)
from bucketc.lower.schedules.common.row_tiles import RowTile, RowTiles
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ZERO, Size, ceil_div

THREADS = 128
_QUAD, _JOINERS = 4, 8  # Eight lanes go through the parts of four columns.
_ITEMS, _SHARERS = THREADS // _JOINERS, 8  # The quads that a block joins at a time, and the blocks of a ragged tile.


def put_row(
    tile: RowTile,
    row: Value,
    point: Point,
    row_max: Value,
    row_sum: Value,
    pieces: Sequence[tuple[Value, Sequence[Value]]],
) -> None:
    """A piece is a thread's sums from some column on."""
    b, heads, split, exists = tile.b, tile.heads, KeySplit(tile.tiles), row < tile.rows
    with b.when(~tile.is_split):
        factor = normaliser(row_sum)
        for column, sums in pieces:
            wanted = exists & (column < b.size(heads.columns))
            heads.result.store(b, {**point, heads.column: column}, [x * factor for x in sums], wanted)
    with b.when(tile.is_split):
        start = split.start(b, tile.origin + ((row - tile.top) * tile.parts + tile.part).to(int64))
        for column, sums in pieces:
            b.store(split.memory, start + column.to(int64), sums, exists & (column < b.size(heads.columns)))
        b.store(split.memory, start + b.size(split.sums, int64), [row_max, row_sum], exists & pieces[0][0].equals(0))


@dataclass(frozen=True)
class KeySplit:
    """A line of scratch memory has the sums of one part of a row, and then its running max and sum."""

    tiles: RowTiles

    @property
    def sums(self) -> Size:
        return ceil_div(self.tiles.heads.columns, _QUAD) * _QUAD

    @property
    def memory(self) -> Pointer:
        return Pointer(WORKSPACE.size, self.tiles.heads.inside)

    @property
    def bytes(self) -> Size:
        tiles, heads = self.tiles, self.tiles.heads
        lines = 2 * tiles.spare * tiles.height if heads.is_ragged else heads.rows * tiles.parts
        return heads.count * lines * (self.sums + _QUAD) * heads.inside.itemsize if tiles.is_split else ZERO

    def start(self, b: Builder, line: Value) -> Value:
        return line * b.size(self.sums + _QUAD, int64)

    def kernel(self, main: Launch, facts: Facts, weigh: Weigh) -> Kernel:
        if not self.tiles.is_split:
            return Kernel(main.name, (main,))
        b = (self._join_sequences if self.tiles.heads.is_ragged else self._join_batch)(facts, weigh)
        return Kernel(main.name, (main, b.finish("attention_join")), self.bytes)

    def _join_batch(self, facts: Facts, weigh: Weigh) -> Builder:
        heads, quads = self.tiles.heads, self.sums // _QUAD
        items = heads.count * heads.rows * quads
        b = Builder(facts, int64, ceil_div(items, _ITEMS), THREADS)
        item, parts = (
            b.tile.to(int64) * _ITEMS + (b.thread // _JOINERS).to(int64),
            b.size(self.tiles.parts, name="parts"),
        )
        row, quad = b.divide(item, quads)
        point = b.unflatten(row, (*heads.batch, heads.query, heads.member))
        self._join(b, weigh, point, quad, row * parts, parts, item < b.size(items, name="items"))
        return b

    def _join_sequences(self, facts: Facts, weigh: Weigh) -> Builder:
        tiles, quads = self.tiles, self.sums // _QUAD
        b = Builder(facts, int64, tiles.heads.count * tiles.spare * _SHARERS, THREADS)
        tile = RowTile(b, tiles, (b.tile // _SHARERS).to(int64), joins=True)
        items = least(tile.rows - tile.top, tiles.height) * b.size(quads)

        def some(first: Value, _: Sequence[Value]) -> Sequence[Value]:
            row, quad = b.divide(item := first + (b.thread // _JOINERS).to(int64), quads)
            self._join(
                b, weigh, tile.row(tile.top + row), quad, tile.origin + row * tile.parts, tile.parts, item < items
            )
            return ()

        with b.when(tile.exists):
            b.loop((b.tile % _SHARERS * _ITEMS).to(int64), items, _SHARERS * _ITEMS, (), some, "item")
        return b

    def _join(
        self, b: Builder, weigh: Weigh, point: Point, quad: Value, line: Value, parts: Value, exists: Value
    ) -> None:
        heads, lane = self.tiles.heads, b.thread % _JOINERS
        columns, distances = (
            [quad * _QUAD + k for k in range(_QUAD)],
            [1 << k for k in range(_JOINERS.bit_length() - 1)],
        )
        inside = [exists & (column < b.size(heads.columns)) for column in columns]

        def add_part(part: Value, carried: Sequence[Value]) -> list[Value]:
            start = self.start(b, line + part)
            own_max, own_sum = b.load(self.memory, start + b.size(self.sums), 2, exists)
            own = [b.load(self.memory, start + at, 1, mask)[0] for at, mask in zip(columns, inside, strict=True)]
            row_max = apply("maximum", carried[0], own_max)
            old, new = (weigh(each - floor_of(row_max)) for each in (carried[0], own_max))
            return [row_max, *(x * old + y * new for x, y in zip(carried[1:], (own_sum, *own), strict=True))]

        first = [*initial_softmax(heads.inside), *[Const(0, heads.inside)] * _QUAD]
        b.comment("Each lane joins some of the parts of the keys.")
        row_max, *totals = b.loop(lane.to(int64), parts, _JOINERS, first, add_part, "part", softmax_names(_QUAD))
        b.comment("Join the lanes.")
        weight = weigh(row_max - floor_of(across(b, "maximum", row_max, distances)))
        row_sum, *sums = (across(b, "add", each * weight, distances) for each in totals)
        b.comment("Normalise and store the result.")
        factor = normaliser(row_sum)
        for column, mask, each in zip(columns, inside, sums, strict=True):
            heads.result.store(b, {**point, heads.column: column}, [each * factor], mask & lane.equals(0))
