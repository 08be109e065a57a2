"""What the tensor cores' two main loops share: gathering a tile by cp.async, and the softmax over their fragments.

Lane 4*g + t of a warp has rows g and g + 8 of each 16, and of each 8 keys or columns those at 2*t and 2*t + 1.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from typing import NamedTuple

from bucketc.ir.dtypes import int32, int64, unsigned
from bucketc.ir.graph.attention import MAX_HEAD_SIZE
from bucketc.ir.kernel.builder import Point
from bucketc.ir.kernel.statements import Pointer
from bucketc.ir.kernel.values import Value, apply, least, packed, split_constant, where
from bucketc.ir.plan import ALIGNED
from bucketc.ir.targets import VECTOR_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.online_softmax import across, floor_of
from bucketc.lower.schedules.common.row_tiles import RowTile, RowTiles
from bucketc.lower.schedules.common.scores import Scores
from bucketc.lower.schedules.common.strided_operand import StridedOperand
from bucketc.lower.schedules.gpu.attention.key_split import put_row
from bucketc.lower.schedules.gpu.shared_tile import Cell, Crew, SharedTile
from bucketc.symbolic.conditions import Condition, at_least, at_most, is_set
from bucketc.symbolic.sizes import ZERO, Atom, Size

SLAB = 16  # The rows of one tensor core step, and its depth in 16 bits.
_SAME_ROW = (1, 2)  # The lanes that hold parts of one row differ in these bits.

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
    to_bits = math.log2(math.e) / _unit(heads)
    return lambda distance: apply("fast_exp2", distance if to_bits == 1 else distance * to_bits)


def _unit(heads: AttentionWorkload) -> float:
    """Scores are kept in bits, unless floats are added: the least float would not survive the change of unit."""
    return 1.0 if heads.fused.mask and heads.fused.mask.dtype.is_float else math.log2(math.e)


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

    def copy(self, shared: SharedTile, iteration: Value, array: StridedOperand, inner: Atom) -> None:
        b, places = self.b, self._places
        for run in (cell.run for cell in shared.cells(self.crew)):  # Keys and values share a look at the page table.
            if (number := split_constant(run)[1]) not in places:
                places[number] = self._at(run)

        def locate(cell: Cell) -> tuple[Value, Value, Value]:
            point, exists = places[split_constant(cell.run)[1]]
            element = cell.number * (VECTOR_BYTES // array.dtype.itemsize)
            offset = b.offset(array.offset.substitute({inner: ZERO}), point) + element.to(int64)
            return offset, element.like(VECTOR_BYTES), exists & (element < b.size(inner.extent))

        shared.copy(b, iteration, self.crew, Pointer(array.address, unsigned(array.dtype)), locate)


class Step(NamedTuple):
    """What a key block does to one row."""

    row_max: Value
    row_sum: Value  # This lane's share.
    rescale: Value
    weights: list[Value]


class WarpRows:
    """The rows of one warp, in `slabs` from its `top` on, against key blocks of the tile's step."""

    def __init__(self, tile: RowTile, top: Value, slabs: int) -> None:
        self.tile, self.b, self.heads, self.keys, self.weigh = (
            tile,
            tile.b,
            tile.heads,
            tile.tiles.step,
            weigher(tile.heads),
        )
        self.pair, first = self.b.thread % 4 * 2, tile.top + top + self.b.thread % WARP // 4
        self.rows = [first + offset for offset in range(0, slabs * SLAB, 8)]
        self.points = list(map(tile.row, self.rows))

    def first_softmax(self) -> list[tuple[Value, Value]]:
        return [self.tile.first_softmax(point, self.pair.equals(0), _unit(self.heads)) for point in self.points]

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

    def softmax(self, dots: Fragments, first: Value, has_effect: Value | None, before: Fragments) -> list[Step]:
        """`before` starts with each row's running max and sum."""
        scores, steps = self._scores(dots, first, has_effect), []
        self.b.comment("Online softmax: raise each row's max, and weigh its keys.")
        for (old, row_sum, *_), own in zip(before, scores, strict=True):
            row_max = across(self.b, "maximum", reduce(partial(apply, "maximum"), own, old), _SAME_ROW)
            floor = floor_of(row_max)
            rescale, weights = self.weigh(old - floor), [self.weigh(score - floor) for score in own]
            steps.append(
                Step(row_max, apply("fma", row_sum, rescale, reduce(Value.__add__, weights)), rescale, weights)
            )
        return steps

    def as_operands(self, upper: Step, lower: Step) -> Fragments:
        """A slab's weights in 16 bits, as the left operand of each step."""
        pairs = (row.weights[k : k + 2] for k in range(0, self.keys // 4, 2) for row in (upper, lower))
        words = [packed(low, high, self.heads.dtype) for low, high in pairs]
        return [words[k : k + 4] for k in range(0, len(words), 4)]

    def finish(self, rows: Fragments, run: int = 2) -> None:
        """Each has its running max and sum, and then its sums, of which `run` at a time lie side by side."""
        self.b.comment("Write out each row.")
        width = min(run, 4)
        for row, point, (row_max, share, *sums) in zip(self.rows, self.points, rows, strict=True):
            starts = ((self.pair * (run // 2) + (k // run * 4 * run + k % run), k) for k in range(0, len(sums), width))
            pieces = [(column, sums[k : k + width]) for column, k in starts]
            put_row(self.tile, row, point, row_max, across(self.b, "add", share, _SAME_ROW), pieces)

    def _scores(self, dots: Fragments, first: Value, has_effect: Value | None) -> Fragments:
        b, heads, tile = self.b, self.heads, self.tile
        b.comment("Scale and mask the scores.")
        keys, scaled = [first + self.pair + (k // 2 * 8 + k % 2) for k in range(len(dots[0]))], Scores(b, heads).scaled
        scores: Sequence[Value] = [scaled(dot, _unit(heads)) for own in dots for dot in own]
        spots = [(point, key) for point in self.points for key in keys]

        def mask(_: Value, scores: Sequence[Value]) -> list[Value]:
            masked, exists = Scores(b, heads).masked, cache(lambda key: key < tile.stop)
            return [
                masked(x, {**point, heads.key: key}, exists(key)) for x, (point, key) in zip(scores, spots, strict=True)
            ]

        def cut_off(_: Value, scores: Sequence[Value]) -> list[Value]:
            spans = ((start, least(stop, tile.stop)) for start, stop in map(tile.span, self.points))
            seen = (
                (key < stop) & ((start <= key) | (heads.fused.horizon is None)) for start, stop in spans for key in keys
            )
            return [where(each, score, -math.inf) for each, score in zip(seen, scores, strict=True)]

        if has_effect is None:
            scores = mask(first, scores)
        else:  # In most key blocks it has none.
            scores = b.loop(0, b.any_lane(has_effect).to(int32), 1, scores, mask, "if_masked", ["score"])
        # Only key blocks at the two ends hold keys that some row does not see. The others skip this loop.
        is_edge = first + self.keys > least(tile.span(tile.first_row)[1], tile.stop)
        is_edge |= heads.fused.horizon is not None and first < tile.span(tile.last_row)[0]
        return self.by_row(b.loop(0, is_edge.to(int32), 1, scores, cut_off, "if_at_edge", ["score"]))
