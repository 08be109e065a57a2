"""Attention on a CPU. Each lane has a row of its own, so keys and values are read in place, whatever their strides."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from bucketc.ir.dtypes import NDArray, float32, int64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.kernel.values import TRUE, Const, Value, apply, least, where
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.attention.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.attention.online_softmax import exact_weight, floor_of, normaliser
from bucketc.lower.schedules.common.attention.row_tiles import RowTile, RowTiles
from bucketc.lower.schedules.common.attention.scores import Scores
from bucketc.lower.schedules.common.schedule import Rule, Schedule
from bucketc.lower.schedules.common.search_space import LayoutVariant, SearchSpace
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.cpu import maths
from bucketc.lower.schedules.cpu.cost_model import cpu_seconds
from bucketc.lower.schedules.cpu.vectorize import ThreadScratch, TileRange, each, lane_of, tile_of
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, Condition, at_most
from bucketc.symbolic.facts import Facts

_AHEAD = 8  # Keys. Values lie so far apart that they share a few sets of the first cache, and do not stay there.
_KEYS = 128  # In one key block. Their scores stay in the first cache.


@dataclass(frozen=True)
class CpuAttention(Schedule[AttentionWorkload]):
    label = "cpu_attention"
    parameters: ClassVar = {"vectors": (1, 2)}

    cpu: Cpu
    vectors: int  # Of rows.

    @classmethod
    def candidates(cls, heads: AttentionWorkload, cpu: Cpu) -> Iterator[Self]:
        return (cls(cpu, vectors) for vectors in (1, 2))

    def legal_when(self, heads: AttentionWorkload) -> Condition:
        return ALWAYS

    def cost(self, heads: AttentionWorkload, shapes: Shapes) -> NDArray:
        blocks = shapes[self._tiles(heads).count]
        # Each element of a key or a value is loaded once, for all the vectors of rows.
        each_key = shapes[heads.depth.extent + heads.columns] * (1 + self.vectors) / 2 + 16 * self.vectors
        return cpu_seconds(blocks * (heads.keys_seen(shapes) + 16) * each_key, blocks, self.cpu.grain)

    def build(self, heads: AttentionWorkload, facts: Facts) -> Kernel:
        rows = self.vectors * self.cpu.lanes
        tiles, keys = self._tiles(heads), heads.keys // (1 if heads.is_paged else heads.sequences)
        cycles = (keys + 16) * (heads.depth.extent + heads.columns + 16)
        cut = TileRange(tiles.count, self.cpu.grain // (cycles * self.vectors) + 1)
        name = f"attention_{rows}_rows"
        arrays = ThreadScratch(heads.inside, (heads.depth.extent * rows, _KEYS * rows, (heads.columns + 8) * rows))
        b = Builder(facts, int64, cut.count, self.cpu.lanes)

        def visit(number: Value) -> None:
            with b.when((tile := RowTile(b, tiles, number)).exists):
                _Block(self, tile, arrays).run()

        each(b, *cut.ends(b, tile_of(b)), visit)
        return Kernel(name, (b.finish(name),), arrays.bytes(cut.count))

    def _tiles(self, heads: AttentionWorkload) -> RowTiles:
        return RowTiles(heads, self.vectors * self.cpu.lanes, step=1, on_gpu=False)


class CpuAttentionSpace(SearchSpace[AttentionWorkload, Cpu]):
    schedules = (CpuAttention,)

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, AttentionWorkload)

    def preferred(self) -> Iterator[Rule]:
        yield at_most(self.group.rows, self.target.lanes), CpuAttention(self.target, 1)
        yield from self.general()

    def general(self) -> Iterator[Rule]:
        yield ALWAYS, CpuAttention(self.target, 2)

    def variants(self) -> Iterator[LayoutVariant]:
        yield LayoutVariant(ALWAYS)


class _Block:
    """In scratch memory are its queries, its scores and its sums, each with the rows as the inner axis."""

    def __init__(self, schedule: CpuAttention, tile: RowTile, arrays: ThreadScratch) -> None:
        b, heads = self.b, self.heads = tile.b, tile.heads
        self.tile, self.zero = tile, Const(0, heads.inside)
        self.height = schedule.vectors * b.max_threads
        self.at_once = 8 if schedule.cpu.registers > 8 * schedule.vectors else 4
        self.scratch, (self.queries, self.scores, self.sums) = arrays.open(b)
        self.lanes = [lane_of(b) + k for k in range(0, self.height, b.max_threads)]
        self.count = least(tile.rows - tile.top, self.height)
        self.weigh = maths.weight if heads.inside is float32 else exact_weight

    def _row(self, number: Value) -> Point:
        return self.tile.row(self.tile.top + number)

    def _get(self, start: Value, line: Value) -> list[Value]:
        return [self.b.load(self.scratch, start + line * self.height + lane)[0] for lane in self.lanes]

    def _put(self, start: Value, line: Value, vectors: Sequence[Value]) -> None:
        for lane, vector in zip(self.lanes, vectors, strict=True):
            self.b.store(self.scratch, start + line * self.height + lane, [vector])

    def run(self) -> None:
        b = self.b
        heads = self.heads
        depth = self.b.size(self.heads.depth.extent)
        columns = self.b.size(self.heads.columns)

        def fetch(row: Value) -> None:
            point, start = self._row(row), self.queries + row
            each(
                b,
                0,
                depth,
                lambda k: b.store(self.scratch, start + k * self.height, heads.q.load(b, point | {heads.depth: k})),
            )

        def normalise(column: Value) -> None:
            self._put(self.sums, column, list(map(Value.__mul__, self._get(self.sums, column), factors)))

        def deliver(row: Value) -> None:
            point, start = self._row(row), self.sums + row
            each(
                b,
                0,
                columns,
                lambda k: heads.result.store(
                    b, point | {heads.column: k}, b.load(self.scratch, start + k * self.height)
                ),
            )

        each(b, 0, depth, lambda k: self._put(self.queries, k, [self.zero] * len(self.lanes)))
        each(b, 0, self.count, fetch)
        each(b, 0, columns + self.at_once, lambda column: self._put(self.sums, column, [self.zero] * len(self.lanes)))
        firsts = [self.tile.first_softmax(self._row(lane), TRUE) for lane in self.lanes]
        last = self._all_keys([each for both in zip(*firsts, strict=True) for each in both])
        factors = [normaliser(total) for total in last[len(self.lanes) :]]
        each(b, 0, columns, normalise)
        each(b, 0, self.count, deliver)

    def _all_keys(self, first: Sequence[Value]) -> Sequence[Value]:
        """A key block stays within a page. It starts where it would if no keys were skipped, so that bits stay too."""
        b, tile = self.b, self.tile

        def run(start: Value, stop: Value, origin: Value, carried: Sequence[Value]) -> Sequence[Value]:
            def block(aligned: Value, old: Sequence[Value]) -> list[Value]:
                key = apply("maximum", aligned, start)
                return self._key_block(key, least(aligned + _KEYS, stop) - key, old)

            return b.loop(start - (start - origin) % _KEYS, where(start < stop, stop, 0), _KEYS, carried, block)

        if not self.heads.is_paged:
            return run(tile.start, tile.stop, tile.start.like(0), first)
        size = b.size(sizes.maximum(self.heads.places["slot"].extent, 1))

        def page(origin: Value, carried: Sequence[Value]) -> Sequence[Value]:
            return run(apply("maximum", origin, tile.start), least(origin + size, tile.stop), origin, carried)

        return b.loop(tile.start // size * size, tile.stop, size, first, page)

    def _dots(self, count: Value, start: Value, scalars: Callable[[Value], Sequence[Value]]) -> list[Sequence[Value]]:
        """For each of some scalars that change with k, the sum over k of it times line k from `start`."""

        def step(k: Value, totals: Sequence[Value]) -> list[Value]:
            vectors = self._get(start, k)
            pairs = ((scalar, vector) for scalar in scalars(k) for vector in vectors)
            return [maths.multiply_add(*pair, total) for pair, total in zip(pairs, totals, strict=True)]

        totals = self.b.loop(0, count, 1, [self.zero] * (self.at_once * len(self.lanes)), step)
        return [totals[k : k + len(self.lanes)] for k in range(0, len(totals), len(self.lanes))]

    def _key_block(self, first: Value, count: Value, carried: Sequence[Value]) -> list[Value]:
        b, heads, old = self.b, self.heads, carried[: len(self.lanes)]
        rows, origin = [self._row(lane) for lane in self.lanes], self.tile.key(first, TRUE)
        moving = [heads.key, heads.places["slot"]] if heads.is_ragged else [heads.key]

        def at_key(number: Value) -> Point:
            return origin | {axis: origin[axis] + number for axis in moving}

        def score(key: Value) -> None:
            keys = [at_key(least(key + k, count - 1)) for k in range(self.at_once)]
            dots = self._dots(
                b.size(heads.depth.extent),
                self.queries,
                lambda k: [heads.k.load(b, at | {heads.depth: k})[0] for at in keys],
            )
            for k, vectors in enumerate(dots):
                self._put(self.scores, key + k, vectors)

        def mask(key: Value, row_maxes: Sequence[Value]) -> list[Value]:
            scores, own, number = [], Scores(b, heads, on_gpu=False), first + key
            for row, dot in zip(rows, self._get(self.scores, key), strict=True):
                score = own.masked(own.scaled(dot), row | {heads.key: number}, TRUE)
                scores.append(where(self.tile.sees(row, number), score, -math.inf))
            self._put(self.scores, key, scores)
            # A NaN need not be the running max: its own weight spoils the row anyway.
            return [where(own > row_max, own, row_max) for own, row_max in zip(scores, row_maxes, strict=True)]

        def weigh(key: Value, totals: Sequence[Value]) -> list[Value]:
            weights = [self.weigh(own - floor) for own, floor in zip(self._get(self.scores, key), floors, strict=True)]
            self._put(self.scores, key, weights)
            return list(map(Value.__add__, totals, weights))

        def add(column: Value) -> None:
            columns = [{heads.column: least(column + k, b.size(heads.columns) - 1)} for k in range(self.at_once)]

            def values(key: Value) -> list[Value]:
                heads.v.prefetch(b, columns[-1] | at_key(key + _AHEAD))
                point = at_key(key)
                return [heads.v.load(b, at | point)[0] for at in columns]

            for k, vectors in enumerate(self._dots(count, self.scores, values)):
                self._put(
                    self.sums,
                    column + k,
                    list(map(maths.multiply_add, self._get(self.sums, column + k), rescales, vectors)),
                )

        each(b, 0, count, score, self.at_once)
        row_maxes = b.loop(0, count, 1, old, mask)
        floors = [floor_of(row_max) for row_max in row_maxes]
        rescales = [self.weigh(before - floor) for before, floor in zip(old, floors, strict=True)]
        totals = b.loop(0, count, 1, [self.zero] * len(self.lanes), weigh)
        each(b, 0, b.size(heads.columns), add, self.at_once)
        return [*row_maxes, *map(maths.multiply_add, carried[len(self.lanes) :], rescales, totals)]
