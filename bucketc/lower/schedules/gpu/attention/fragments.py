"""What the tensor cores' two main loops share: gathering a tile by cp.async, and the softmax over their fragments.

Lane 4*g + t of a warp has rows g and g + 8 of each 16, and of each 8 keys or columns those at 2*t and 2*t + 1.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from itertools import chain
from typing import NamedTuple

from bucketc.ir.dtypes import int32, int64, uint32, unsigned
from bucketc.ir.graph.attention import MAX_HEAD_SIZE
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Pointer, Staged
from bucketc.ir.kernel.values import TRUE, Value, apply, least, packed, split_constant, where
from bucketc.ir.plan import ALIGNED
from bucketc.ir.targets import VECTOR_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.attention.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.attention.online_softmax import floor_of
from bucketc.lower.schedules.common.attention.row_tiles import RowTile, RowTiles
from bucketc.lower.schedules.common.attention.scores import Scores
from bucketc.lower.schedules.common.points import legalise
from bucketc.lower.schedules.common.points.strided_operand import StridedOperand
from bucketc.lower.schedules.common.points.warps import across
from bucketc.lower.schedules.gpu.attention.key_split import Pieces, put_row
from bucketc.lower.schedules.gpu.pipelining import stage_start
from bucketc.lower.schedules.gpu.shared_tile import Cell, Crew, SharedTile
from bucketc.symbolic.conditions import Condition, at_least, at_most, is_set
from bucketc.symbolic.sizes import ZERO, Atom, Size

SLAB = 16  # The rows of one tensor core step, and its depth in 16 bits.
SAME_ROW = (1, 2)  # The lanes that hold parts of one row differ in these bits.
_LARGE = 1 << 16  # An exponent below this is rounded by little.

Fragments = list[list[Value]]


def paddings(heads: AttentionWorkload) -> list[tuple[int, int]]:
    """A fixed head size is rounded up to whole steps, and one that varies to 64 or 128."""

    def padded(size: Size, step: int, otherwise: int) -> int:
        low, high = heads.facts.bounds(size)
        return int(max(low + -low % step, step)) if low == high else otherwise

    across_step = SLAB if heads.dtype.is_narrow else 2 * SLAB
    pairs = ((padded(heads.depth.extent, SLAB, each), padded(heads.columns, across_step, each)) for each in (64, 128))
    return [pair for pair in dict.fromkeys(pairs) if max(pair) <= MAX_HEAD_SIZE]


def fits_tensor_cores(gpu: Gpu, tiles: RowTiles, depth: int, columns: int) -> Condition:
    heads = tiles.heads
    fits = at_most(heads.depth.extent, depth) & at_most(heads.columns, columns) & at_least(heads.depth.extent, 1)
    small = heads.indices_fit(gpu.index_limit, 2 * (tiles.step + tiles.height))
    return is_set(ALIGNED) & fits & (small & at_most(tiles.count, gpu.index_limit) if heads.is_ragged else small)


def weigher(heads: AttentionWorkload) -> Callable[[Value], Value]:
    to_bits = _to_bits(heads)
    return lambda distance: apply("fast_exp2", distance if to_bits == 1 else distance * to_bits)


def _unit(heads: AttentionWorkload) -> float:
    """What scores are kept multiplied by. A fixed scale is left for the exponent, where it costs nothing.

    Where floats are added it is 1, as the least float would not survive a change of unit.
    """
    fused, (low, high) = heads.fused, heads.facts.bounds(heads.depth.extent)
    if fused.mask and fused.mask.dtype.is_float:
        return 1.0
    scale = fused.scale if fused.scale is not None else max(low, 1) ** -0.5 * (low == high)
    return 1 / scale if fused.softcap is None and 1 / _LARGE < scale < _LARGE else math.log2(math.e)


def _to_bits(heads: AttentionWorkload) -> float:
    return math.log2(math.e) / _unit(heads)


class Gather:
    """A crew's copies of some rows or keys. `at` gives the point of a run, and whether it exists."""

    def __init__(self, tile: RowTile, crew: Crew, at: Callable[[Value], tuple[Point, Value]]) -> None:
        self.b, self.crew, self._at, self._places = tile.b, crew, at, dict[int, tuple[Point, Value]]()

    @staticmethod
    def of_rows(tile: RowTile, crew: Crew) -> Gather:
        return Gather(tile, crew, lambda run: (tile.row(tile.top + run), tile.top + run < tile.rows))

    @staticmethod
    def of_keys(tile: RowTile, crew: Crew, first: Value) -> Gather:
        return Gather(tile, crew, lambda run: (tile.key(first + run, exists := first + run < tile.stop), exists))

    def copy(
        self, shared: SharedTile, iteration: Value, array: StridedOperand, inner: Atom, first: Value | int = 0
    ) -> None:
        """Along `inner`, from its element `first` on."""
        b, places = self.b, self._places
        for run in (cell.run for cell in shared.cells(self.crew)):  # Keys and values share a look at the page table.
            if (number := split_constant(run)[1]) not in places:
                places[number] = self._at(run)

        def locate(cell: Cell) -> tuple[Value, Value, Value]:
            point, exists = places[split_constant(cell.run)[1]]
            element = cell.number * (VECTOR_BYTES // array.dtype.itemsize) + first
            offset = b.offset(array.offset.substitute({inner: ZERO}), point) + element.to(int64)
            return offset, element.like(VECTOR_BYTES), exists & (element < b.size(inner.extent))

        shared.copy(b, iteration, self.crew, Pointer(array.address, unsigned(array.dtype)), locate)


def _in_chains(op: str, values: Sequence[Value]) -> Value:
    """Two of them, so that a warp need not wait for each step."""
    return apply(op, *(reduce(partial(apply, op), values[k::2]) for k in (0, 1)))


def _transposed(b: Builder, words: Sequence[Value]) -> list[Value]:
    """Among four neighbouring lanes, lane t gets word t of each."""
    own = list(words)
    for distance in SAME_ROW:
        is_upper = (b.thread & distance) > 0
        for low, high in ((k, k + distance) for k in range(4) if not k & distance):
            got = b.shuffle(where(is_upper, own[low], own[high]), distance)
            own[low], own[high] = where(is_upper, got, own[low]), where(is_upper, own[high], got)
    return own


class Step(NamedTuple):
    """What a key block does to one row."""

    row_max: Value
    row_sum: Value  # This lane's share.
    rescale: Value
    weights: list[Value]


class WarpRows:
    """The rows of one warp, in `slabs` from its `top` on, against so many `keys` at a time."""

    def __init__(self, tile: RowTile, top: Value, slabs: int, keys: int) -> None:
        self.tile, self.b, self.heads, self.keys, self.weigh = tile, tile.b, tile.heads, keys, weigher(tile.heads)
        self.pair, first = self.b.thread % 4 * 2, top + self.b.thread % WARP // 4
        self.runs = [first + offset for offset in range(0, slabs * SLAB, 8)]
        self.rows = [tile.top + run for run in self.runs]
        self.points = list(map(tile.row, self.rows))

    def first_softmax(self, is_first: Value = TRUE) -> list[tuple[Value, Value]]:
        """`is_first` holds in one of the warps that have these rows."""
        holds_sum = is_first & self.pair.equals(0)
        return [self.tile.first_softmax(point, holds_sum, _unit(self.heads)) for point in self.points]

    def by_row(self, values: Sequence[Value]) -> Fragments:
        count = len(values) // len(self.rows)
        return [list(values[start : start + count]) for start in range(0, len(values), count)]

    def probe_mask(self, first: Value) -> Value | None:
        """Whether a mask of keys changes any of this lane's share of them. The loads hide behind the matmul."""
        if not (scores := Scores(self.b, self.heads)).masks_keys:
            return None
        keys = (first + self.b.thread % WARP + k for k in range(0, self.keys, WARP))
        masks = [scores.mask_at({**self.tile.head, self.heads.key: key}, key < self.tile.stop) for key in keys]
        return reduce(Value.__or__, (~mask.equals(0) if scores.adds_mask else ~mask for mask in masks))

    def staged_mask(self, shared: SharedTile, iteration: Value) -> Fragments:
        """This lane's elements of a stored mask, whose tile has a run for each row."""
        assert self.heads.stored_mask
        dtype, found = self.heads.stored_mask.access.buffer.dtype, list[list[Value]]()
        own, memory = self.pair * dtype.itemsize, Staged(shared.ring, legalise.in_memory(dtype))
        for run in self.runs:
            found.append([])
            for vector, byte in (divmod(key * dtype.itemsize, VECTOR_BYTES) for key in range(0, self.keys, 8)):
                place = shared.place(run, own // VECTOR_BYTES + vector) + own % VECTOR_BYTES + byte
                rest, constant = split_constant(stage_start(shared.ring, iteration) + place)
                pair = self.b.load(memory, rest // dtype.itemsize + constant // dtype.itemsize, 2)
                found[-1] += (legalise.from_load(each, dtype) for each in pair)
        return found

    def softmax(
        self,
        dots: Fragments,
        first: Value,
        has_effect: Value | None,
        before: Fragments,
        staged: Fragments | None = None,
    ) -> list[Step]:
        """`before` starts with each row's running max and sum."""
        scores, steps = self._scores(dots, first, has_effect, staged), []
        self.b.comment("Online softmax: raise each row's max, and weigh its keys.")
        greatest = (_in_chains("maximum", [old[0], *own]) for old, own in zip(before, scores, strict=True))
        maxima = [across(self.b, "maximum", each, SAME_ROW) for each in greatest]
        exponents = self._exponents(scores, list(map(floor_of, maxima)))
        for (old, row_sum, *_), row_max, own in zip(before, maxima, exponents, strict=True):
            rescale, weights = self.weigh(old - floor_of(row_max)), [apply("fast_exp2", each) for each in own]
            steps.append(Step(row_max, apply("fma", row_sum, rescale, _in_chains("add", weights)), rescale, weights))
        return steps

    def _exponents(self, scores: Fragments, floors: Sequence[Value]) -> Fragments:
        """One instruction each. It rounds the floor, so a large one is first taken off by itself."""
        b, factor = self.b, floors[0].like(_to_bits(self.heads))
        if _to_bits(self.heads) == 1:
            return [[score - floor for score in own] for own, floor in zip(scores, floors, strict=True)]
        are_large = [apply("abs", floor) > _LARGE / _to_bits(self.heads) for floor in floors]

        def take_off(_: Value, flat: Sequence[Value]) -> list[Value]:
            shares = (where(*each, 0) for each in zip(are_large, floors, strict=True))
            return [score - share for own, share in zip(self.by_row(flat), shares, strict=True) for score in own]

        is_needed = b.any_lane(reduce(Value.__or__, are_large)).to(int32)
        scores = self.by_row(b.loop(0, is_needed, 1, [*chain(*scores)], take_off, "if_large", ["score"]))
        rests = (where(~is_large, -floor * factor, 0) for is_large, floor in zip(are_large, floors, strict=True))
        return [[apply("fma", score, factor, rest) for score in own] for own, rest in zip(scores, rests, strict=True)]

    def as_operands(self, upper: Step, lower: Step) -> Fragments:
        """A slab's weights in 16 bits, as the left operand of each step."""
        pairs = (row.weights[k : k + 2] for k in range(0, self.keys // 4, 2) for row in (upper, lower))
        words = [packed(low, high, self.heads.dtype) for low, high in pairs]
        return [words[k : k + 4] for k in range(0, len(words), 4)]

    def finish(self, rows: Fragments, run: int = 2) -> None:
        """Each has its running max and sum, and then its sums, of which `run` at a time lie side by side."""
        self.b.comment("Write out each row.")
        for row, point, (row_max, share, *sums) in zip(self.rows, self.points, rows, strict=True):
            row_sum = across(self.b, "add", share, SAME_ROW)
            put_row(self.tile, row, row_max, row_sum, self.pieces(sums, run), partial(self._store, row, point))

    def pieces(self, sums: Sequence[Value], run: int) -> Pieces:
        width = min(run, 4)
        starts = ((self.pair * (run // 2) + (k // run * 4 * run + k % run), k) for k in range(0, len(sums), width))
        return [(column, sums[k : k + width]) for column, k in starts]

    def _store(self, row: Value, point: Point, pieces: Pieces) -> None:
        """Pairs of 16 bits would fill only half of each sector, so the lanes of a row trade them for whole vectors."""
        b, heads, result = self.b, self.heads, self.heads.result
        start, memory = (
            b.offset(result.offset.substitute({heads.column: ZERO}), point),
            Pointer(result.address, heads.dtype),
        )
        if heads.dtype.is_narrow:
            words, start, memory = (
                [packed(pair[0], pair[1], heads.dtype) for _, pair in pieces],
                start // 2,
                Pointer(result.address, uint32),
            )
            whole = len(words) // 4 * 4
            vectors = [(self.pair * 4 + 8 * k, _transposed(b, words[k : k + 4])) for k in range(0, whole, 4)]
            pieces = [*vectors, *((pieces[k][0], [words[k]]) for k in range(whole, len(words)))]
        for column, values in pieces:
            (rest, constant), each = split_constant(column), memory.dtype.itemsize // heads.dtype.itemsize
            wanted = (row < self.tile.rows) & (column < b.size(heads.columns))
            b.store(memory, start + (rest // each).to(int64) + constant // each, values, wanted)

    def _scores(self, dots: Fragments, first: Value, has_effect: Value | None, staged: Fragments | None) -> Fragments:
        b, heads, tile = self.b, self.heads, self.tile
        b.comment("Scale and mask the scores.")
        steps, scaled = [k // 2 * 8 + k % 2 for k in range(len(dots[0]))], Scores(b, heads).scaled
        keys = [first + self.pair + step for step in steps]
        scores: Sequence[Value] = [scaled(dot, _unit(heads)) for own in dots for dot in own]
        spots = [(point, key) for point in self.points for key in keys]

        def mask(_: Value, scores: Sequence[Value]) -> list[Value]:
            own, exists = Scores(b, heads), cache(lambda key: key < tile.stop)
            for (point, key), value in zip(spots, chain(*staged or ()), strict=False):
                assert heads.stored_mask
                own.know(heads.stored_mask, {**point, heads.key: key}, value)
            return [
                own.masked(x, {**point, heads.key: key}, exists(key))
                for x, (point, key) in zip(scores, spots, strict=True)
            ]

        def cut_off(_: Value, scores: Sequence[Value]) -> list[Value]:
            spans = ((start - keys[0], least(stop, tile.stop) - keys[0]) for start, stop in map(tile.span, self.points))
            seen = ((stop > k) & ((start <= k) | (heads.fused.horizon is None)) for start, stop in spans for k in steps)
            return [where(each, score, -math.inf) for each, score in zip(seen, scores, strict=True)]

        if has_effect is None:
            scores = mask(first, scores)
        else:  # In most key blocks it has none.
            scores = b.loop(0, b.any_lane(has_effect).to(int32), 1, scores, mask, "if_masked", ["score"])
        # Only key blocks at the two ends hold keys that some row does not see. The others skip this loop.
        is_edge = first + self.keys > least(tile.span(tile.first_row)[1], tile.stop)
        is_edge |= heads.fused.horizon is not None and first < tile.span(tile.last_row)[0]
        return self.by_row(b.loop(0, is_edge.to(int32), 1, scores, cut_off, "if_at_edge", ["score"]))
