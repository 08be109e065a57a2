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
from bucketc.lower.schedules.common.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.online_softmax import (
    THREADS,
    WHOLE_WARP,
    KeySplit,
    across,
    exact_weight,
    floor_of,
    initial_softmax,
    normaliser,
    softmax_names,
)
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.attention.cost_model import attention_seconds
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.symbolic.conditions import ALWAYS, Condition, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, Size, ceil_div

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
        (height, width), split = _tile(heads), self._split(heads)
        parts = shapes[split.count] if split else 1
        loads = (1 + height) / self._width(heads)
        instructions = shapes[heads.depth.extent] * (height + 4 * loads) + WARP * (height * (width + 1) + 2 * width)
        in_warp = np.ceil(heads.keys_seen(shapes) / parts / WARP) * instructions
        # Each of a multiprocessor's four schedulers needs about eight warps to issue in every cycle.
        per_scheduler = np.maximum(shapes[self.warps(heads)] * parts / (4 * self.gpu.multiprocessors), 8)
        return attention_seconds(self.gpu, heads, shapes, in_warp * per_scheduler, split)

    def build(self, heads: AttentionWorkload, facts: Facts) -> Kernel:
        name = "attention_lanes" + "_strided" * (not self.has_vectors) + "_split" * self.is_split
        parts = self._split(heads)
        warps = self.warps(heads) * (parts.count if parts else ONE)
        b = Builder(facts, int64, ceil_div(warps, THREADS // WARP), THREADS)
        number = b.tile.to(int64) * (THREADS // WARP) + (b.thread // WARP).to(int64)
        with b.when(number < b.size(warps, name="warps")):
            _Warp(b, heads, parts, number, self._width(heads)).run()
        if parts:
            return Kernel(name, (b.finish(name), parts.join(facts, exact_weight)), parts.bytes)
        return Kernel(name, (b.finish(name),))

    def warps(self, heads: AttentionWorkload) -> Size:
        height, width = _tile(heads)
        return heads.count * ceil_div(heads.rows, height) * ceil_div(heads.columns, WARP * width)

    def _split(self, heads: AttentionWorkload) -> KeySplit | None:
        return KeySplit.filling(heads, self.gpu.wave // WARP // 2, self.warps(heads), WARP) if self.is_split else None

    def _width(self, heads: AttentionWorkload) -> int:
        return min(VECTOR_BYTES // heads.dtype.itemsize, 8) if self.has_vectors else 1


def _tile(heads: AttentionWorkload) -> tuple[int, int]:
    """A warp's rows, and a lane's columns."""
    rows, columns = (heads.facts.bounds(size).high for size in (heads.rows, ceil_div(heads.columns, WARP)))
    return int(min(max(rows, 1), _MOST)), int(min(max(columns, 1), _MOST))


class _Warp:
    def __init__(self, b: Builder, heads: AttentionWorkload, parts: KeySplit | None, number: Value, width: int) -> None:
        self.b, self.heads, self.parts, self.width = b, heads, parts, width
        (height, each), self.lane = _tile(heads), (b.thread % WARP).to(int64)
        number, self.part = b.divide(number, parts.count if parts else ONE)
        number, side = b.divide(number, ceil_div(heads.columns, WARP * each))
        self.number, top = b.divide(number, ceil_div(heads.rows, height))
        self.head = b.unflatten(self.number, heads.batch)
        self.rows = [top * height + k for k in range(height)]
        self.columns = [side * (WARP * each) + self.lane + WARP * k for k in range(each)]
        # Rows past the end repeat the last, so they need no masks until they are stored.
        self.points = [heads.at_row(b, self.head, apply("minimum", x, b.size(heads.rows - 1))) for x in self.rows]
        seen = heads.seen(b, self.points[-1])
        self.start, self.stop = parts.keys_of(b, self.part, seen) if parts else (seen.like(0), seen)

    def run(self) -> None:
        dtype = self.heads.inside
        first = [*initial_softmax(dtype), *[Const(0, dtype)] * len(self.columns)] * len(self.rows)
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
        is_whole = b.facts.divides(step, heads.depth.extent)

        def add(start: Value, sums: Sequence[Value]) -> Sequence[Value]:
            for at in (start + k for k in range(0, step, self.width)):
                inside = (at < depth) | is_whole
                own = heads.k.load(b, {**self.head, heads.key: key, heads.depth: at}, exists & inside, self.width)
                queries = [heads.q.load(b, {**point, heads.depth: at}, inside, self.width) for point in self.points]
                for k, element in enumerate(own):
                    sums = [apply("fma", query[k], element, x) for query, x in zip(queries, sums, strict=True)]
            return sums

        scores = []
        b.comment("Each lane scores one key: Q times K.")
        dots = b.loop(0, depth, step, [Const(0, heads.inside)] * len(self.rows), add, "depth", ["dot"])
        b.comment("Online softmax: mask the scores, and raise each row's max.")
        for point, dot in zip(self.points, dots, strict=True):
            score = heads.masked(b, dot * heads.scale(b), {**point, heads.key: key}, exists)
            scores.append(where(exists & (key < heads.seen(b, point)), score, -math.inf))
        return scores

    def _sums(self, first: Value, weights: Sequence[Value]) -> list[Sequence[Value]]:
        b, heads = self.b, self.heads
        weights = [b.from_lane(weight, self.lane.to(int32)) for weight in weights]  # Worked out once, before the loop.

        def add(start: Value, sums: Sequence[Value]) -> Sequence[Value]:
            for lane in (start + k for k in range(_MOST)):
                point, exists = {**self.head, heads.key: first + lane}, first + lane < self.stop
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
        b, heads, (row_max, share, *sums) = self.b, self.heads, carried
        row_sum, exists = across(b, "add", share, WHOLE_WARP), row < b.size(heads.rows)
        overall = self.number * b.size(heads.rows) + row
        for column, each in zip(self.columns, sums, strict=True):
            wanted = exists & (column < b.size(heads.columns))
            if self.parts:
                self.parts.put_sums(b, overall, self.part, column, [each], wanted)
            else:
                heads.result.store(b, {**point, heads.column: column}, [each * normaliser(row_sum)], wanted)
        if self.parts:
            self.parts.put_softmax(b, overall, self.part, row_max, row_sum, exists & self.columns[0].equals(0))
