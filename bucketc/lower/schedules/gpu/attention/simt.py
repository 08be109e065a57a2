"""Attention with ordinary arithmetic, for any dtype, head size and strides."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32, int64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.kernel.values import Const, Value, apply, where
from bucketc.ir.plan import ALIGNED
from bucketc.ir.targets import VECTOR_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.attention.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.attention.online_softmax import exact_weight, floor_of, softmax_names
from bucketc.lower.schedules.common.attention.row_tiles import RowTile, RowTiles
from bucketc.lower.schedules.common.attention.scores import Scores
from bucketc.lower.schedules.common.points.warps import WHOLE_WARP, across
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.attention.cost_model import attention_seconds
from bucketc.lower.schedules.gpu.attention.key_split import THREADS, KeySplit, Pieces, put_row
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, Condition, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Size, as_size, ceil_div

_MOST = 4  # Rows of a warp, columns of a lane, and loads in flight.


@dataclass(frozen=True)
class SimtAttention(GpuSchedule[AttentionWorkload]):
    """A warp has a few rows. Each lane works out the scores of one key in 32, and the sums of one column in 32."""

    label = "simt_attention"

    gpu: Gpu
    has_vectors: bool
    is_split: bool = False

    @classmethod
    def candidates(cls, heads: AttentionWorkload, gpu: Gpu) -> Iterator[Self]:
        return (cls(gpu, True, is_split) for is_split in (False, True))

    @property
    def kind(self) -> Hashable:
        return self.label, self.is_split

    def legal_when(self, heads: AttentionWorkload) -> Condition:
        return is_set(ALIGNED) if self.has_vectors else ALWAYS

    def cost(self, heads: AttentionWorkload, shapes: Shapes) -> NDArray:
        (height, width), tiles = _tile(heads), self._tiles(heads)
        parts = tiles.mean_parts(shapes)
        loads = (1 + height) / self._width(heads)
        instructions = shapes[heads.depth.extent] * (height + 4 * loads) + WARP * (height * (width + 1) + 2 * width)
        in_warp = np.ceil(heads.keys_seen(shapes) / parts / WARP) * instructions
        # Each of a multiprocessor's four schedulers needs about eight warps to issue in every cycle.
        per_scheduler = np.maximum(shapes[self.warps(heads)] / (4 * self.gpu.multiprocessors), 8)
        return attention_seconds(self.gpu, tiles, shapes, in_warp * per_scheduler)

    def build(self, heads: AttentionWorkload, facts: Facts) -> Kernel:
        name = "attention_lanes" + "_strided" * (not self.has_vectors) + "_split" * self.is_split
        tiles, warps = self._tiles(heads), self.warps(heads)
        b = Builder(facts, int64, ceil_div(warps, THREADS // WARP), THREADS)
        number = b.tile.to(int64) * (THREADS // WARP) + (b.thread // WARP).to(int64)
        with b.when(number < b.size(warps, name="warps")):
            number, side = b.divide(number, _sides(heads))
            with b.when((tile := RowTile(b, tiles, number)).exists):
                _Warp(tile, side, self._width(heads)).run()
        return KeySplit(tiles).kernel(self.gpu, b.finish(name), facts, exact_weight)

    def warps(self, heads: AttentionWorkload) -> Size:
        return self._tiles(heads).count * _sides(heads)

    def _tiles(self, heads: AttentionWorkload) -> RowTiles:
        wanted = ceil_div(as_size(self.gpu.wave // WARP // 2), sizes.maximum(_sides(heads), 1))
        return RowTiles(heads, _tile(heads)[0], WARP, wanted if self.is_split else None)

    def _width(self, heads: AttentionWorkload) -> int:
        return min(VECTOR_BYTES // heads.dtype.itemsize, 8) if self.has_vectors else 1


def _tile(heads: AttentionWorkload) -> tuple[int, int]:
    """A warp's rows, and a lane's columns."""
    rows, columns = (heads.facts.bounds(size).high for size in (heads.rows, ceil_div(heads.columns, WARP)))
    return int(min(max(rows, 1), _MOST)), int(min(max(columns, 1), _MOST))


def _sides(heads: AttentionWorkload) -> Size:
    """How many warps share out a row's columns."""
    return ceil_div(heads.columns, WARP * _tile(heads)[1])


class _Warp:
    def __init__(self, tile: RowTile, side: Value, width: int) -> None:
        self.tile, self.b, self.heads, self.width = tile, tile.b, tile.heads, width
        (height, each), self.lane = _tile(tile.heads), (tile.b.thread % WARP).to(int64)
        self.rows = [tile.top + k for k in range(height)]
        self.columns = [side * (WARP * each) + self.lane + WARP * k for k in range(each)]
        self.points, self.start, self.stop = list(map(tile.row, self.rows)), tile.start, tile.stop

    def run(self) -> None:
        zeros = [Const(0, self.heads.inside)] * len(self.columns)
        first = [x for point in self.points for x in (*self.tile.first_softmax(point, self.lane.equals(0)), *zeros)]
        last = self.b.loop(self.start, self.stop, WARP, first, self._key_block, "key", softmax_names(len(self.columns)))
        self.b.comment("Write out each row.")
        for row, point, carried in zip(self.rows, self.points, self._by_row(last), strict=True):
            self._finish(row, point, carried)

    def _by_row(self, carried: Sequence[Value]) -> list[Sequence[Value]]:
        count = len(carried) // len(self.rows)
        return [carried[start : start + count] for start in range(0, len(carried), count)]

    def _key_block(self, first: Value, carried: Sequence[Value]) -> list[Value]:
        b, rows, weights = self.b, self._by_row(carried), list[Value]()
        row_maxes = []
        for (old, *_), score in zip(rows, self._scores(first + self.lane), strict=True):
            row_maxes.append(apply("maximum", old, across(b, "maximum", score, WHOLE_WARP)))
            weights.append(exact_weight(score - floor_of(row_maxes[-1])))
        following = []
        for (old, *totals), row_max, weight, own in zip(
            rows, row_maxes, weights, self._sums(first, weights), strict=True
        ):
            rescale = exact_weight(old - floor_of(row_max))
            following += [row_max, *(apply("fma", x, rescale, y) for x, y in zip(totals, (weight, *own), strict=True))]
        return following

    def _scores(self, key: Value) -> list[Value]:
        b, heads, exists, depth = self.b, self.heads, key < self.stop, self.b.size(self.heads.depth.extent)
        step = self.width * (2 if self.width > 1 else _MOST)
        is_whole, place = b.facts.divides(step, heads.depth.extent), self.tile.key(key, exists)

        def add(start: Value, sums: Sequence[Value]) -> Sequence[Value]:
            for at in (start + k for k in range(0, step, self.width)):
                inside = (at < depth) | is_whole
                own = heads.k.load(b, {**place, heads.depth: at}, exists & inside, self.width)
                queries = [heads.q.load(b, {**point, heads.depth: at}, inside, self.width) for point in self.points]
                for k, element in enumerate(own):
                    sums = [apply("fma", query[k], element, x) for query, x in zip(queries, sums, strict=True)]
            return sums

        scores, own = [], Scores(b, heads)
        b.comment("Each lane scores one key: Q times K.")
        dots = b.loop(0, depth, step, [Const(0, heads.inside)] * len(self.rows), add, "depth", ["dot"])
        b.comment("Online softmax: mask the scores, and raise each row's max.")
        for point, dot in zip(self.points, dots, strict=True):
            score = own.masked(own.scaled(dot), {**point, heads.key: key}, exists)
            scores.append(where(exists & self.tile.sees(point, key), score, -math.inf))
        return scores

    def _sums(self, first: Value, weights: Sequence[Value]) -> list[Sequence[Value]]:
        b, heads = self.b, self.heads
        weights = [b.from_lane(weight, self.lane.to(int32)) for weight in weights]  # Worked out once, before the loop.

        def add(start: Value, sums: Sequence[Value]) -> Sequence[Value]:
            for lane in (start + k for k in range(_MOST)):
                point = self.tile.key(first + lane, exists := first + lane < self.stop)
                places = (({**point, heads.column: x}, exists & (x < b.size(heads.columns))) for x in self.columns)
                values = [heads.v.load(b, *place)[0] for place in places]
                pairs = [(own, value) for own in (b.from_lane(x, lane.to(int32)) for x in weights) for value in values]
                sums = [apply("fma", *pair, total) for pair, total in zip(pairs, sums, strict=True)]
            return sums

        count, zero = apply("minimum", self.stop - first, first.like(WARP)), Const(0, heads.inside)
        b.comment("Add the weights times V.")
        zeros = [zero] * (len(self.rows) * len(self.columns))
        return self._by_row(b.loop(0, count, _MOST, zeros, add, "lane", ["block_acc"]))

    def _finish(self, row: Value, point: Point, carried: Sequence[Value]) -> None:
        b, (row_max, share, *sums) = self.b, carried
        row_sum = across(b, "add", share, WHOLE_WARP)
        pieces = [(column, [each]) for column, each in zip(self.columns, sums, strict=True)]

        def store(finished: Pieces) -> None:
            for column, values in finished:
                wanted = (row < self.tile.rows) & (column < b.size(self.heads.columns))
                self.heads.result.store(b, {**point, self.heads.column: column}, values, wanted)

        put_row(self.tile, row, row_max, row_sum, pieces, store)
