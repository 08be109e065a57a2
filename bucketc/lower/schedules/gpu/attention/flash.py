"""Attention on the tensor cores (mma.sync). A block keeps some rows, and keys and values pass through a ring."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, float32, int32, int64, uint16
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import SignalFree, WaitFull
from bucketc.ir.kernel.statements import Arena, Kernel, Launch, LetNextStart, Pointer, Ring
from bucketc.ir.kernel.values import Const, Value, apply, packed, where
from bucketc.ir.plan import ALIGNED
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.attention_workload import AttentionWorkload, HeadOperand
from bucketc.lower.schedules.common.online_softmax import (
    MAX_PARTS,
    THREADS,
    KeySplit,
    across,
    floor_of,
    initial_softmax,
    normaliser,
    softmax_names,
)
from bucketc.lower.schedules.common.reach import divided_indices
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.attention.cost_model import attention_seconds
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.lower.schedules.gpu.matmul.mma import warp_mma
from bucketc.lower.schedules.gpu.pipelining import fill_stage, run_ahead, stage_start
from bucketc.lower.schedules.gpu.roofline import resident_blocks
from bucketc.lower.schedules.gpu.shared_tile import Cell, Crew, SharedTile
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, all_of, at_least, at_most, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, Atom, Size, ceil_div

SLAB = 16  # The rows of one tensor core step, and also its depth.
_WIDTH = VECTOR_BYTES // 2
_WARPS, _STAGES = THREADS // WARP, 2
_SAME_ROW = (1, 2)  # The lanes that hold parts of one row differ in these bits.

Fragments = list[list[Value]]


def _fill(
    b: Builder,
    tile: SharedTile,
    iteration: Value,
    array: HeadOperand,
    inner: Atom,
    at: Callable[[Value], tuple[Point, Value]],
) -> None:
    """`at` gives a run's point, and whether it exists."""

    def locate(cell: Cell) -> tuple[Value, Value, Value]:
        (point, exists), element = at(cell.run), cell.number * _WIDTH
        offset = b.offset(array.offset.substitute({inner: ZERO}), point) + element.to(int64)
        return offset, element.like(VECTOR_BYTES), exists & (element < b.size(inner.extent))

    tile.copy(b, iteration, Crew(b.thread, THREADS), Pointer(array.address, uint16), locate)


@dataclass(frozen=True)
class FlashAttention(GpuSchedule[AttentionWorkload]):
    """Each of four warps has `slabs` of 16 rows. Heads are padded with zeros to `depth` and `columns`."""

    label = "flash_attention"
    parameters: ClassVar = {"slabs": (1, 2)}

    gpu: Gpu
    depth: int
    columns: int
    slabs: int = 1
    is_split: bool = False

    @classmethod
    def candidates(cls, heads: AttentionWorkload, gpu: Gpu) -> Iterator[Self]:
        return (
            cls(gpu, *each, slabs, split) for each in paddings(heads) for slabs in (1, 2) for split in (False, True)
        )

    @property
    def kind(self) -> Hashable:
        return self.label, self.slabs, self.is_split

    @property
    def rows(self) -> int:
        return _WARPS * self.slabs * SLAB

    @property
    def keys(self) -> int:
        """In one key block."""
        return 64 if max(self.depth, self.columns) <= 128 else 32

    @property
    def keeps_queries(self) -> bool:
        """Whether they fit in registers. Otherwise each key block reads them from shared memory."""
        return self.slabs * (self.depth + 2 * self.columns) <= 384

    @property
    def resident(self) -> int:
        registers = self.slabs * (self.columns + self.keys + self.depth // 2 * self.keeps_queries) // 2 + 40
        size = Arena.of([tile.ring for tile in self.shared_tiles()[:2]]).size
        return min(resident_blocks(self.gpu, THREADS, min(registers, 255), size), 4)

    def legal_when(self, heads: AttentionWorkload) -> Condition:
        if heads.dtype.itemsize != 2 or self.slabs * self.columns > 256 or not self.resident:
            return NEVER
        arrays = filter(None, (heads.q, heads.k, heads.v, heads.mask, heads.result))
        room = 2 * MAX_PARTS * self.keys * self.is_split
        counts = heads.count * heads.rows, heads.rows + heads.keys + room, *divided_indices(x.offset for x in arrays)
        fits = at_most(heads.depth.extent, self.depth) & at_most(heads.columns, self.columns)
        small = all_of(at_most(count, self.gpu.index_limit) for count in counts)
        return is_set(ALIGNED) & fits & at_least(heads.depth.extent, 1) & small

    def cost(self, heads: AttentionWorkload, shapes: Shapes) -> NDArray:
        gpu, split, elements = self.gpu, self._split(heads), self.keys * (self.depth + self.columns)
        parts = shapes[split.count] if split else 1
        blocks = np.ceil(np.maximum(shapes[self.tiles(heads)], 1) * parts / gpu.multiprocessors)
        iterations = np.ceil(heads.keys_seen(shapes) / parts / self.keys + 0.5 * self.slabs)
        multiplying = self.rows * elements / gpu.generation.tensor_rate * (1.55 if gpu.has_warp_groups else 1.1)
        # Every warp reads all of a stage, and a score takes some ten instructions. Both overlap the rest in part.
        key_block = multiplying + 0.6 * (_WARPS * elements * 2 / LINE_BYTES + self.rows * self.keys * 10 / 128)
        waiting = 1 + 0.35 / np.minimum(blocks, max(self.resident, 1)) ** 2
        return attention_seconds(gpu, heads, shapes, blocks * iterations * key_block * waiting, split)

    def build(self, heads: AttentionWorkload, facts: Facts) -> Kernel:
        name = f"attention_mma_{self.rows}x{self.keys}" + "_split" * self.is_split
        block = _Block(self, heads, facts, split := self._split(heads))
        if not split:
            return Kernel(name, (block.launch(name),))
        return Kernel(name, (block.launch(name), split.join(facts, block.weigh)), split.bytes)

    def shared_tiles(self) -> tuple[SharedTile, SharedTile, SharedTile]:
        depth, columns = self.depth // _WIDTH, self.columns // _WIDTH
        key_bytes = SharedTile.bytes(self.keys, depth)
        own = Ring(1, SharedTile.bytes(self.rows, depth), THREADS, _WARPS)
        ring = Ring(_STAGES, key_bytes + SharedTile.bytes(self.keys, columns), THREADS, _WARPS)
        keys, values = SharedTile(ring, 0, self.keys, depth), SharedTile(ring, key_bytes, self.keys, columns)
        return SharedTile(own, 0, self.rows, depth), keys, values

    def tiles(self, heads: AttentionWorkload) -> Size:
        return heads.count * ceil_div(heads.rows, self.rows)

    def _split(self, heads: AttentionWorkload) -> KeySplit | None:
        wanted = self.resident * self.gpu.multiprocessors
        return KeySplit.filling(heads, wanted, self.tiles(heads), self.keys) if self.is_split else None


class _Block:
    """Lane 4*g + t of a warp has rows g and g + 8 of each slab, and of each 8 keys or columns those at 2*t and 2*t + 1.

    For each of its rows a lane carries the online softmax's running max, its share of the running sum, and its sums.
    """

    def __init__(
        self, schedule: FlashAttention, heads: AttentionWorkload, facts: Facts, parts: KeySplit | None
    ) -> None:
        self.schedule, self.heads, self.parts = schedule, heads, parts
        count, row_tiles = parts.count if parts else ONE, ceil_div(heads.rows, schedule.rows)
        b = self.b = Builder(facts, int32, schedule.tiles(heads) * count, THREADS)
        self.q, self.k, self.v = schedule.shared_tiles()
        tile, self.part = b.divide(b.tile, count)
        self.number, from_last = b.divide(tile, row_tiles)
        self.head = b.unflatten(self.number, heads.batch)
        # The last rows see the most keys, so they start first.
        self.top, self.warp_top = (b.size(row_tiles - 1) - from_last) * schedule.rows, b.thread // WARP * SLAB
        self.warp_top *= schedule.slabs
        self.pair = b.thread % 4 * 2
        first = self.top + self.warp_top + b.thread % WARP // 4
        self.rows = [first + offset for offset in range(0, schedule.slabs * SLAB, 8)]
        self.points = [heads.at_row(b, self.head, row) for row in self.rows]
        last = apply("minimum", self.top + (schedule.rows - 1), b.size(sizes.maximum(heads.rows - 1, 0)))
        seen = heads.seen(b, heads.at_row(b, self.head, last))
        self.start, self.stop = parts.keys_of(b, self.part, seen) if parts else (seen.like(0), seen)

    def weigh(self, distance: Value) -> Value:
        """Scores are kept in bits, unless a mask is added: the least float would not survive the change of unit."""
        return apply("fast_exp2", distance * math.log2(math.e) if self.heads.adds_mask else distance)

    def launch(self, name: str) -> Launch:
        b, heads, schedule, zero = self.b, self.heads, self.schedule, Const(0, int32)

        def row(line: Value) -> tuple[Point, Value]:
            return heads.at_row(b, self.head, self.top + line), self.top + line < b.size(heads.rows)

        def fill(iteration: Value) -> None:
            def key(line: Value) -> tuple[Point, Value]:
                number = self.start + iteration * schedule.keys + line
                return {**self.head, heads.key: number}, number < self.stop

            _fill(b, self.k, iteration, heads.k, heads.depth, key)
            _fill(b, self.v, iteration, heads.v, heads.column, key)

        def await_queries() -> None:
            b.comment("Wait for the queries.")
            b.emit(WaitFull(self.q.ring, zero))
            kept.extend(map(self._queries, range(0, schedule.depth, SLAB) if schedule.keeps_queries else ()))

        kept: list[Fragments] = []
        b.comment("Start to load the queries.")
        fill_stage(b, self.q.ring, zero, lambda iteration: _fill(b, self.q, iteration, heads.q, heads.depth, row))
        iterations = (apply("maximum", self.stop - self.start, zero) + (schedule.keys - 1)) // schedule.keys
        first = [*initial_softmax(float32), *[Const(0, float32)] * (schedule.columns // 4)] * len(self.rows)
        use, names = partial(self._key_block, kept), softmax_names(schedule.columns // 4)
        last = run_ahead(b, self.k.ring, iterations, fill, first, use, meanwhile=await_queries, names=names)
        b.emit(SignalFree(self.q.ring, zero))
        b.emit(LetNextStart())
        b.comment("Write out each row.")
        for row_number, point, carried in zip(self.rows, self.points, self._by_row(last), strict=True):
            self._finish(row_number, point, carried)
        return b.finish(name, schedule.resident)

    def _by_row(self, carried: Sequence[Value]) -> Fragments:
        count = len(carried) // len(self.rows)
        return [list(carried[start : start + count]) for start in range(0, len(carried), count)]

    def _queries(self, element: int) -> Fragments:
        base, tops = self.warp_top * LINE_BYTES, range(0, self.schedule.slabs * SLAB, SLAB)
        return [list(self.q.matrices(self.b, base, top, element // _WIDTH, True, False)) for top in tops]

    def _multiply(self, lefts: Fragments, right: Sequence[Value], rows: Fragments, at: int) -> None:
        """Add each slab's matmul with 16 columns to the four values from `at` on of its two rows."""
        for left, upper, lower in zip(lefts, rows[::2], rows[1::2], strict=True):
            for half in (0, 2):
                own = slice(at + half, at + half + 2)
                sums = warp_mma(self.b, (self.heads.dtype,) * 2, left, right[half : half + 2], upper[own] + lower[own])
                upper[own], lower[own] = sums[:2], sums[2:]

    def _key_block(self, kept: Sequence[Fragments], iteration: Value, carried: Sequence[Value]) -> list[Value]:
        b, schedule, stage = self.b, self.schedule, stage_start(self.k.ring, iteration)
        first = self.start + iteration * schedule.keys
        b.comment("The scores of a key block: Q times K.")
        has_effect = self._probe_mask(first)
        scores: Fragments = [[Const(0, float32)] * (schedule.keys // 4) for _ in self.rows]
        for element in range(0, schedule.depth, SLAB):
            queries = kept[element // SLAB] if kept else self._queries(element)
            for key in range(0, schedule.keys, SLAB):
                self._multiply(
                    queries, self.k.matrices(b, stage, key, element // _WIDTH, False, False), scores, key // 4
                )
        scores, rows, weights = self._masked(scores, first, has_effect), [], []
        b.comment("Online softmax: raise each row's max, and rescale its sums.")
        for (old, row_sum, *sums), own in zip(self._by_row(carried), scores, strict=True):
            row_max = across(b, "maximum", reduce(partial(apply, "maximum"), own, old), _SAME_ROW)
            floor = floor_of(row_max)
            rescale, own = self.weigh(old - floor), [self.weigh(score - floor) for score in own]
            rows.append(
                [
                    row_max,
                    apply("fma", row_sum, rescale, reduce(Value.__add__, own)),
                    *(each * rescale for each in sums),
                ]
            )
            weights.append([packed(own[k], own[k + 1], self.heads.dtype) for k in range(0, len(own), 2)])
        b.comment("Add the weights times V.")
        for key in range(0, schedule.keys, SLAB):
            halves = key // 8, key // 8 + 1
            lefts = [[row[half] for half in halves for row in weights[k : k + 2]] for k in range(0, len(rows), 2)]
            for column in range(0, schedule.columns, SLAB):
                self._multiply(
                    lefts, self.v.matrices(b, stage, key, column // _WIDTH, True, True), rows, 2 + column // 4
                )
        return [value for row in rows for value in row]

    def _key_mask(self, key: Value) -> Value:
        assert self.heads.mask
        return self.heads.mask.load(self.b, {**self.head, self.heads.key: key}, key < self.stop)[0]

    def _probe_mask(self, first: Value) -> Value | None:
        """Whether a mask of keys changes any of this lane's share of them. The loads hide behind the matmul."""
        if not self.heads.masks_keys:
            return None
        masks = [self._key_mask(first + self.b.thread % WARP + k) for k in range(0, self.schedule.keys, WARP)]
        return reduce(Value.__or__, (~mask.equals(0) if self.heads.adds_mask else ~mask for mask in masks))

    def _masked(self, dots: Fragments, first: Value, has_effect: Value | None) -> Fragments:
        b, heads = self.b, self.heads
        b.comment("Scale and mask the scores.")
        scale = heads.scale(b, 1.0 if heads.adds_mask else math.log2(math.e))
        keys = [first + self.pair + (k // 2 * 8 + k % 2) for k in range(len(dots[0]))]
        scores: Sequence[Value] = [dot * scale for own in dots for dot in own]

        def mask_keys(_: Value, scores: Sequence[Value]) -> list[Value]:
            return list(map(heads.with_mask, scores, list(map(self._key_mask, keys)) * len(self.rows)))

        if has_effect is not None:  # In most key blocks it has none.
            scores = b.loop(0, b.any_lane(has_effect).to(int32), 1, scores, mask_keys, "if_masked", ["score"])
        else:
            spots = ((*each, key) for each in zip(self.rows, self.points, strict=True) for key in keys)
            scores = [
                heads.masked(b, score, {**point, heads.key: key}, (row < b.size(heads.rows)) & (key < self.stop))
                for score, (row, point, key) in zip(scores, spots, strict=True)
            ]

        def cut_off(_: Value, scores: Sequence[Value]) -> list[Value]:
            ends = [apply("minimum", heads.seen(b, point), self.stop) for point in self.points]
            places = ((key, end) for end in ends for key in keys)
            return [where(key < end, score, -math.inf) for (key, end), score in zip(places, scores, strict=True)]

        # Only the last key blocks reach past what the block's first row sees. The others skip this loop.
        is_edge = first + self.schedule.keys > heads.seen(b, heads.at_row(b, self.head, self.top))
        return self._by_row(b.loop(0, is_edge.to(int32), 1, scores, cut_off, "if_at_edge", ["score"]))

    def _finish(self, row: Value, point: Point, carried: Sequence[Value]) -> None:
        b, heads, (row_max, share, *sums) = self.b, self.heads, carried
        row_sum, exists = across(b, "add", share, _SAME_ROW), row < b.size(heads.rows)
        factor, overall = normaliser(row_sum), self.number * b.size(heads.rows) + row
        for k in range(0, len(sums), 2):
            column = self.pair + 4 * k
            wanted = exists & (column < b.size(heads.columns))
            if self.parts:
                self.parts.put_sums(b, overall, self.part, column, sums[k : k + 2], wanted)
            else:
                heads.result.store(b, {**point, heads.column: column}, [x * factor for x in sums[k : k + 2]], wanted)
        if self.parts:
            self.parts.put_softmax(b, overall, self.part, row_max, row_sum, exists & self.pair.equals(0))


def paddings(heads: AttentionWorkload) -> list[tuple[int, int]]:
    """A fixed head size is rounded up to whole steps, and one that varies to 64 or 128."""

    def padded(size: Size, otherwise: int) -> int:
        low, high = heads.facts.bounds(size)
        return int(max(low + -low % SLAB, SLAB)) if low == high else otherwise

    pairs = ((padded(heads.depth.extent, each), padded(heads.columns, each)) for each in (64, 128))
    return [pair for pair in dict.fromkeys(pairs) if max(pair) <= 256]
