"""Where a tile's rows end up: in the result, or in scratch memory, from which a second launch joins their parts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bucketc.ir.dtypes import int32, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel, Launch, LetNextStart, Pointer
from bucketc.ir.kernel.values import Const, Value, apply, where
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.attention.online_softmax import (
    Weigh,
    initial_softmax,
    joined,
    normaliser,
    softmax_names,
)
from bucketc.lower.schedules.common.attention.row_tiles import RowTile, RowTiles
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ZERO, Size, ceil_div

THREADS = 128
QUAD, _AT_ONCE = 4, 4  # The columns that a thread joins, and the parts that it loads together.

Pieces = Sequence[tuple[Value, Sequence[Value]]]  # A thread's sums, each from some column on.


def put_row(
    tile: RowTile, row: Value, row_max: Value, row_sum: Value, pieces: Pieces, store: Callable[[Pieces], None]
) -> None:
    """`store` writes finished pieces to the result."""
    b, heads, split, exists = tile.b, tile.heads, KeySplit(tile.tiles), row < tile.rows
    leads, line = exists & pieces[0][0].equals(0), tile.origin + ((row - tile.top) * tile.parts + tile.part).to(int64)
    with b.when(~tile.is_split):
        factor = normaliser(row_sum)
        store([(column, [x * factor for x in sums]) for column, sums in pieces])
    with b.when(tile.is_split):
        start = split.start(b, line)
        for column, sums in pieces:
            b.store(split.memory, start + column.to(int64), sums, exists & (column < b.size(heads.columns)))
        b.store(split.memory, start + b.size(split.sums, int64), [row_max, row_sum], leads)
    if heads.is_ragged and tile.tiles.is_split:
        entry = line, where(tile.is_split, tile.parts, 0).to(int64)
        b.store(split.directory, tile.among_all(row) * 2, entry, leads & tile.part.equals(0))


@dataclass(frozen=True)
class KeySplit:
    """A line of scratch memory has the sums of one part of a row, and then its running max and sum.

    Ragged rows also have an entry in a directory: their first line, and how many parts are left to join.
    """

    tiles: RowTiles

    @property
    def sums(self) -> Size:
        return ceil_div(self.tiles.heads.columns, QUAD) * QUAD

    @property
    def memory(self) -> Pointer:
        return Pointer(WORKSPACE.size, self.tiles.heads.inside)

    @property
    def directory(self) -> Pointer:
        return Pointer(WORKSPACE.size + self._line_bytes, int64)

    @property
    def bytes(self) -> Size:
        heads = self.tiles.heads
        return self._line_bytes + heads.count * heads.rows * 16 * heads.is_ragged if self.tiles.is_split else ZERO

    @property
    def _line_bytes(self) -> Size:
        tiles, heads = self.tiles, self.tiles.heads
        lines = 2 * tiles.spare * tiles.height if heads.is_ragged else heads.rows * tiles.parts
        return heads.count * lines * (self.sums + QUAD) * heads.inside.itemsize

    def start(self, b: Builder, line: Value) -> Value:
        return line * b.size(self.sums + QUAD, int64)

    def kernel(self, gpu: Gpu, main: Launch, facts: Facts, weigh: Weigh) -> Kernel:
        if not self.tiles.is_split:
            return Kernel(main.name, (main,))
        return Kernel(main.name, (main, self._join(gpu, facts, weigh).finish("attention_join")), self.bytes)

    def _joiner_bits(self, gpu: Gpu, items: Size) -> Size:
        """Lanes share a quad's parts out, as long as there are idle ones."""
        idle, busy = gpu.wave // sizes.maximum(2 * items, 1), ceil_div(self.tiles.parts + self.tiles.spare, _AT_ONCE)
        return sizes.apply("ceil_log2", sizes.maximum(sizes.minimum(sizes.minimum(idle, busy), WARP), 1))

    def _join(self, gpu: Gpu, facts: Facts, weigh: Weigh) -> Builder:
        heads, quads = self.tiles.heads, self.sums // QUAD
        items = heads.count * heads.rows * quads
        joiners = sizes.apply("exp2", bits := self._joiner_bits(gpu, items))
        b = Builder(facts, int64, ceil_div(items * joiners, THREADS), THREADS)
        number, rounds = b.tile.to(int64) * THREADS + b.thread.to(int64), b.size(bits, int32, "rounds")
        item, apart = apply("bitwise_right_shift", number, rounds.to(int64)), b.size(joiners, name="joiners")
        (row, quad), lane, exists = b.divide(item, quads), number & apart - 1, item < b.size(items, name="items")
        point, parts = (
            b.unflatten(row, (*heads.batch, heads.query, heads.member)),
            b.size(self.tiles.parts, name="parts"),
        )
        b.emit(LetNextStart())
        line, parts = row * parts, where(exists, parts, 0)
        if heads.is_ragged:
            (line, parts), point[heads.places["token"]] = b.load(self.directory, row * 2, 2, exists), point[heads.query]
        columns = [quad * QUAD + k for k in range(QUAD)]
        inside = [column < b.size(heads.columns) for column in columns]

        def loaded(part: Value) -> list[Value]:
            start, wanted = self.start(b, line + part), part < parts
            own_max, own_sum = b.load(self.memory, start + b.size(self.sums), 2, wanted)
            if facts.divides(QUAD, heads.columns):
                own = b.load(self.memory, start + columns[0], QUAD, wanted)
            else:
                own = tuple(
                    b.load(self.memory, start + at, 1, wanted & x)[0] for at, x in zip(columns, inside, strict=True)
                )
            return [where(wanted, own_max, nothing[0]), own_sum, *own]

        def add_parts(part: Value, carried: Sequence[Value]) -> list[Value]:
            return joined(weigh, carried, *(loaded(part + apart * k) for k in range(_AT_ONCE)))

        def add_lane(done: Value, carried: Sequence[Value]) -> list[Value]:
            other = b.thread % WARP ^ apply("bitwise_left_shift", done.like(1), done)
            return joined(weigh, carried, [b.from_lane(x, other) for x in carried])

        nothing, names = [*initial_softmax(heads.inside), *[Const(0, heads.inside)] * QUAD], softmax_names(QUAD)
        b.comment("Each lane joins some of the parts of the keys.")
        own = b.loop(lane, parts, apart * _AT_ONCE, nothing, add_parts, "part", names)
        b.comment("Join the lanes.")
        _, row_sum, *sums = b.loop(0, rounds, 1, own, add_lane, "round", names)
        b.comment("Normalise and store the result.")
        factor, stores = normaliser(row_sum), (parts > 0) & lane.equals(0)
        for column, mask, each in zip(columns, inside, sums, strict=True):
            heads.result.store(b, {**point, heads.column: column}, [each * factor], mask & stores)
        return b
