"""Attention on Hopper: a producer fills rings of queries, keys and values, and consumer warp groups multiply.

A consumer works out one key block's softmax while the tensor cores add the values of the block before. They take
turns to start their matmuls, so that one's softmax also lies beside another's matmuls.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, bool_, int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.pipelining import Box, BoxCopy, Elect, SignalFree, SignalFull, WaitFree, WaitFull
from bucketc.ir.kernel.statements import Arena, Kernel, LetNextStart, Ring, TensorMap
from bucketc.ir.kernel.tensor_cores import (
    GROUP_ROWS,
    STEP_BYTES,
    WARP_GROUP,
    Accumulator,
    GroupStep,
    GroupWait,
    Panel,
    Rescale,
    WarpGroupMma,
)
from bucketc.ir.kernel.values import FALSE, TRUE, Const, Value, Var, apply, where
from bucketc.ir.plan import DENSE
from bucketc.ir.targets import LINE_BYTES, MAX_BOX_RANK, VECTOR_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.attention.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.attention.row_tiles import RowTile, RowTiles
from bucketc.lower.schedules.common.points.strided_operand import StridedOperand
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.attention.cost_model import attention_seconds
from bucketc.lower.schedules.gpu.attention.fragments import (
    SLAB,
    Fragments,
    Gather,
    Step,
    WarpRows,
    fits_tensor_cores,
    paddings,
)
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.lower.schedules.gpu.pipelining import WarpSpecialization, collect, fill_stage, stage_start
from bucketc.lower.schedules.gpu.shared_tile import Crew, SharedTile
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, all_of, at_least, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, Atom, Size, as_size

_LINE = LINE_BYTES // 2
_STAGES = (2, 4), (2, 2), (1, 2)  # Of queries and of key blocks, as far as there is room.
_PERIOD = 8  # At which the counts of iterations wrap.
_FEW_ROUNDS = 6  # Up to here, even work counts for more than sharing keys in the cache.

Counts = Sequence[Value]  # How many tiles, key blocks and turns a block has been through.


@dataclass(frozen=True)
class WgmmaAttention(GpuSchedule[AttentionWorkload]):
    """Persistent blocks take tiles of 64 rows for each of their `groups`.

    Ragged keys and values come by cp.async, and so does a stored mask with elements of `mask_bytes`.
    """

    label = "wgmma_attention"
    parameters: ClassVar = {"keys": (64, 128), "takes_turns": (0, 1), "groups": (2, 3)}

    gpu: Gpu
    depth: int
    columns: int
    keys: int  # In one key block.
    takes_turns: int = 1
    groups: int = 2
    mask_bytes: int = 0

    @classmethod
    def candidates(cls, heads: AttentionWorkload, gpu: Gpu) -> Iterator[Self]:
        masks = [heads.stored_mask.access.buffer.dtype.itemsize] if heads.stored_mask else []
        for mask, groups, keys, turns, (d, e) in product([*masks, 0], (2, 3), (128, 64), (1, 0), paddings(heads)):
            yield cls(gpu, d, e + -e % _LINE, keys, turns, groups=groups, mask_bytes=mask)

    @property
    def kind(self) -> Hashable:
        return self.label, self.keys, self.takes_turns, self.groups, self.mask_bytes

    def legal_when(self, heads: AttentionWorkload) -> Condition:
        held = self.keys * 3 // 4 + self.columns // 2  # Scores, weights and sums in a thread.
        fits = held <= (192 if self.groups == 2 else 128) and self.shared_tiles(heads)
        if not (self.gpu.has_warp_groups and heads.dtype.itemsize == 2 and fits):
            return NEVER
        steps = (x.offset.coefficient(axis) for x in (heads.k, heads.v) for axis in (heads.key, *heads.batch))
        mapped = [at_least(heads.keys, 1), *(at_least(step, 0) for step in steps)] if _has_maps(heads) else []
        return fits_tensor_cores(self.gpu, self._tiles(heads), self.depth, self.columns) & all_of(
            mapped + [is_set(DENSE)] * bool(self.mask_bytes)
        )

    def cost(self, heads: AttentionWorkload, shapes: Shapes) -> NDArray:
        gpu, tiles = self.gpu, self._tiles(heads)
        multiplying = tiles.height * self.keys * (self.depth + self.columns) / gpu.generation.tensor_rate
        weighing = tiles.height * self.keys * (30 if heads.stored_mask and not self.mask_bytes else 10) / 128
        key_block = max(multiplying, weighing) + min(multiplying, weighing) * (0.2 if self.takes_turns else 0.4)
        rounds = np.ceil(np.maximum(shapes[tiles.count], 1) / gpu.multiprocessors)
        return attention_seconds(
            gpu, tiles, shapes, rounds * np.ceil(heads.keys_seen(shapes) / self.keys + 1) * key_block
        )

    def build(self, heads: AttentionWorkload, facts: Facts) -> Kernel:
        tiles = self._tiles(heads)
        name = (
            f"attention_wgmma_{tiles.height}x{self.keys}"
            + "_in_turns" * self.takes_turns
            + "_staged" * bool(self.mask_bytes)
        )
        return Kernel(name, (_Block(self, tiles, facts).run().finish(name),))

    def shared_tiles(self, heads: AttentionWorkload) -> list[SharedTile]:
        """Of the queries, the keys, the values and any mask; or none, if they do not fit."""
        rows, copiers = self.groups * GROUP_ROWS, 1 if _has_maps(heads) else WARP_GROUP

        def tile(stages: int, runs: int, size: int, fillers: int) -> SharedTile:
            vectors, users = size // VECTOR_BYTES, self.groups * WARP_GROUP // WARP
            return SharedTile(Ring(stages, SharedTile.bytes(runs, vectors), fillers, users), 0, runs, vectors)

        for of_queries, stages in _STAGES:
            tiles = [tile(of_queries, rows, 2 * self.depth, WARP_GROUP)]
            tiles += (tile(stages, self.keys, 2 * size, copiers) for size in (self.depth, self.columns))
            tiles += [tile(stages, rows, self.keys * self.mask_bytes, WARP_GROUP)] if self.mask_bytes else []
            if Arena.of([each.ring for each in tiles]).size + 16 * self.groups <= self.gpu.max_shared_bytes:
                return tiles
        return []

    def _tiles(self, heads: AttentionWorkload) -> RowTiles:
        """Under a diagonal a block takes a long tile with a short one. A few rounds are evened out better by length."""
        tiles = RowTiles(heads, self.groups * GROUP_ROWS, self.keys)
        if heads.is_ragged or heads.fused.diagonal is None:
            return tiles
        return replace(tiles, by_length=sizes.less(tiles.count, _FEW_ROUNDS * self.gpu.multiprocessors), in_pairs=True)


def _has_maps(heads: AttentionWorkload) -> bool:
    is_affine = heads.k.offset.is_affine and heads.v.offset.is_affine
    return is_affine and not heads.is_ragged and len(_mapped_batch(heads)) <= MAX_BOX_RANK - 2


def _mapped_batch(heads: AttentionWorkload) -> list[Atom]:
    return [axis for axis in heads.batch if axis.extent != 1]


class _Block:
    def __init__(self, s: WgmmaAttention, tiles: RowTiles, facts: Facts) -> None:
        self.s, self.tiles, self.heads, self.by_tma = s, tiles, tiles.heads, _has_maps(tiles.heads)
        self.blocks = sizes.minimum(tiles.count, s.gpu.multiprocessors)
        b = self.b = Builder(facts, int32, self.blocks, (s.groups + 1) * WARP_GROUP)
        self.warp, self.crew = b.uniform(b.thread // WARP), Crew(b.thread % WARP_GROUP, WARP_GROUP)
        self.q, self.k, self.v, *self.masks = s.shared_tiles(self.heads)
        self.turns, self.dots, self.sums = Ring(s.groups, 0, WARP_GROUP, 0), Accumulator(s.keys), Accumulator(s.columns)

    def run(self) -> Builder:
        b, roles, gathered = self.b, WarpSpecialization(self.b), [self.k, self.v] * (not self.by_tma) + self.masks
        shares = {2: [(232, 40), (216, 72)], 3: [(160, 32), (152, 56)]}[self.s.groups][bool(gathered)]
        b.emit(LetNextStart())
        with roles.role(WARP_GROUP, self.s.groups, shares[0]):
            b.comment("Each consumer has 64 rows of one tile after another.")
            self._each_tile(self._consume)
        with roles.role(WARP_GROUP, 1, shares[1]):
            b.comment("The producer loads the queries, keys and values of one tile after another.")
            done, blocks, _ = self._each_tile(self._produce)
            # A thread's own copies arrive for it, so it must still be there.
            for shared, count in [(self.q, done), *((each, blocks) for each in gathered)]:
                for later in range(shared.ring.stages):
                    b.emit(WaitFree(shared.ring, count + later))
        roles.emit()
        return b

    def _each_tile(self, visit: Callable[[RowTile, Value, Counts], None]) -> Counts:
        """A block takes a pair of tiles, or else every other round runs through the blocks backwards."""
        b, count, blocks = self.b, self.b.size(self.tiles.count, name="tiles"), self.b.size(self.blocks, name="blocks")
        in_pairs = b.size(self.tiles.by_length, name="by_length").equals(0) & self.tiles.in_pairs

        def body(first: Value, carried: Sequence[Value]) -> list[Value]:
            backwards, *counts = carried
            turning = where(backwards > 0, blocks - 1 - b.tile, b.tile)
            number = first + where(in_pairs, b.tile * 2 + backwards * (blocks.like(1) - blocks), turning)
            tile = RowTile(b, self.tiles, apply("minimum", number, count - 1))
            # A tile with no keys has one key block, which is all hidden.
            steps = (apply("maximum", tile.stop - tile.start, first.like(1)) + (self.s.keys - 1)) // self.s.keys
            with b.when(exists := tile.exists & (number < count)):
                visit(tile, steps, counts)
            more = zip(counts, (steps.like(1), steps, steps + 1), strict=True)
            return [backwards ^ 1, *(where(exists, (x + n) % _PERIOD, x) for x, n in more)]

        names = ["backwards", "tiles_done", "iteration", "turn"]
        return b.loop(0, count + where(in_pairs, blocks, 0), blocks, [Const(0, int32)] * 4, body, "first_tile", names)[
            1:
        ]

    def _produce(self, tile: RowTile, steps: Value, counts: Counts) -> None:
        b, heads, (done, blocks, _), rows = self.b, self.heads, counts, Gather.of_rows(tile, self.crew)
        fill_stage(b, self.q.ring, done, lambda _: rows.copy(self.q, done, heads.q, heads.depth))
        fills: Value = TRUE
        if self.by_tma:
            b.emit(Elect(elected := Var(bool_)))
            fills = elected & self.warp.equals(self.s.groups * WARP_GROUP // WARP)

        def key_block(step: Value, _: Sequence[Value]) -> Sequence[Value]:
            first, iteration = tile.start + step * self.s.keys, blocks + step
            gather = Gather.of_keys(tile, self.crew, first)

            def fill(shared: SharedTile, array: StridedOperand, inner: Atom) -> None:
                load = partial(self._boxes, tile, first) if self.by_tma else gather.copy
                with b.when(fills | (not self.masks)):
                    fill_stage(b, shared.ring, iteration, lambda _: load(shared, iteration, array, inner))

            fill(self.k, heads.k, heads.depth)
            if heads.stored_mask and self.masks:
                array, (shared,) = StridedOperand.of(heads.stored_mask.access), self.masks
                fill_stage(b, shared.ring, iteration, lambda _: rows.copy(shared, iteration, array, heads.key, first))
            fill(self.v, heads.v, heads.column)
            return ()

        with b.when(fills | bool(self.masks)):
            b.loop(0, steps, 1, (), key_block, "key_block")

    def _boxes(
        self, tile: RowTile, first: Value, shared: SharedTile, iteration: Value, array: StridedOperand, inner: Atom
    ) -> Value:
        """Gives their bytes. A batch axis that does not move has one element, as a stride of 0 is not allowed."""
        b, axes = self.b, [self.heads.key, *_mapped_batch(self.heads)]
        steps = [array.offset.coefficient(axis) for axis in axes]
        moves: list[Size] = [
            ONE,
            *(sizes.less(0, x) * sizes.less(1, a.extent) for x, a in zip(steps[1:], axes[1:], strict=True)),
        ]
        start = array.address + array.offset.substitute(dict.fromkeys((inner, *axes), ZERO)) * 2
        extents = inner.extent, *((axis.extent - 1) * m + 1 for axis, m in zip(axes, moves, strict=True))
        strides = tuple(sizes.maximum(step * 2 * m, VECTOR_BYTES) for step, m in zip(steps, moves, strict=True))
        source = TensorMap(start, 2, extents, strides, tuple(map(as_size, (_LINE, shared.runs, *[1] * len(axes[1:])))))
        batch = [tile.head[axis] * b.size(m, int32) for axis, m in zip(axes[1:], moves[1:], strict=True)]
        for block in range(shared.ring.stage_bytes // shared.block_bytes):
            box = Box(source, (first.like(block * _LINE), first, *batch), TRUE)
            b.emit(BoxCopy(shared.ring, iteration, first.like(block * shared.block_bytes), box))
        return first.like(shared.ring.stage_bytes)

    def _consume(self, tile: RowTile, steps: Value, counts: Counts) -> None:
        b, (done, blocks, turns), rows = self.b, counts, WarpRows(tile, self.warp * SLAB, 1, tile.tiles.step)

        def start(step: Value, scores: bool, weights: Fragments | None) -> None:
            """The matmuls of one turn: for a key block's scores, and for the values of the one before."""
            turn = (turns + step) * self.s.groups + self.warp // 4
            if scores:
                b.emit(WaitFull(self.k.ring, blocks + step))
            if self.s.takes_turns:  # The very first waits for a round that counts as over.
                b.emit(WaitFull(self.turns, turn + (2 * self.s.groups - 1)))
            if scores:
                self._times_keys(done, blocks + step)
            if weights:
                self._times_values(weights, blocks + step - 1, step > 1)
            if self.s.takes_turns:
                b.emit(SignalFull(self.turns, turn))

        def softmax(step: Value, before: Fragments, weights: Fragments | None) -> list[Step]:
            has_effect = rows.probe_mask(first := tile.start + step * self.s.keys)
            start(step, True, weights)
            b.emit(GroupWait(1 if weights else 0))
            b.emit(SignalFree(self.k.ring, blocks + step))
            dots, staged = self._collect(self.dots), None
            for shared in self.masks:
                b.emit(WaitFull(shared.ring, blocks + step))
                staged = rows.staged_mask(shared, blocks + step)
                b.emit(SignalFree(shared.ring, blocks + step))
            own = rows.softmax(dots, first, has_effect, before, staged)
            # The assembler moves a wait for the tensor cores up to the last branch, and this wait is a loop.
            b.emit(WaitFull(self.v.ring, blocks + step, tuple(each.row_sum for each in own)))
            return own

        def carried(own: Sequence[Step]) -> list[Value]:
            return [*(x for each in own for x in each[:2]), *(x for words in rows.as_operands(*own) for x in words)]

        def held(values: Sequence[Value]) -> Fragments:
            return [list(values[k : k + 4]) for k in range(4, len(values), 4)]

        def key_block(step: Value, before: Sequence[Value]) -> list[Value]:
            own = softmax(step, rows.by_row(before[:4]), held(before))
            b.emit(GroupWait(0))
            b.emit(SignalFree(self.v.ring, blocks + step - 1))
            b.emit(Rescale(self.sums, tuple(each.rescale for each in own)))
            return carried(own)

        b.emit(WaitFull(self.q.ring, done))
        b.comment("The scores of the first key block.")
        first = carried(softmax(steps.like(0), list(map(list, rows.first_softmax())), None))
        b.comment("The main loop: a key block's scores and softmax, beside the values of the one before.")
        names = ["row_max", "row_sum"] * 2 + ["weights"] * (len(first) - 4)
        last = b.loop(1, steps, 1, first, key_block, "key_block", names)
        b.emit(SignalFree(self.q.ring, done))
        b.comment("The values of the last key block.")
        start(steps, False, held(last))
        b.emit(GroupWait(0))
        b.emit(SignalFree(self.v.ring, blocks + steps - 1))
        rows.finish([[*own, *sums] for own, sums in zip(rows.by_row(last[:4]), self._collect(self.sums), strict=True)])

    def _times_keys(self, done: Value, iteration: Value) -> None:
        def panel(shared: SharedTile, start: Value, byte: int) -> Panel:
            return Panel(shared.ring, start + (byte // LINE_BYTES * shared.block_bytes + byte % LINE_BYTES))

        queries = stage_start(self.q.ring, done) + self.warp // 4 * (GROUP_ROWS * LINE_BYTES)
        keys, places = stage_start(self.k.ring, iteration), range(0, 2 * self.s.depth, STEP_BYTES)
        steps = (
            GroupStep(self.dots, panel(self.q, queries, k), panel(self.k, keys, k), TRUE if k else FALSE)
            for k in places
        )
        self.b.emit(WarpGroupMma((self.heads.dtype,) * 2, tuple(steps)))

    def _times_values(self, weights: Fragments, iteration: Value, adds: Value) -> None:
        start = stage_start(self.v.ring, iteration)
        panels = (Panel(self.v.ring, start + k * SLAB * LINE_BYTES, self.v.block_bytes) for k in range(len(weights)))
        steps = (GroupStep(self.sums, tuple(weights[k]), x, TRUE if k else adds) for k, x in enumerate(panels))
        self.b.emit(WarpGroupMma((self.heads.dtype,) * 2, tuple(steps)))

    def _collect(self, accumulator: Accumulator) -> Fragments:
        results = collect(self.b, accumulator)
        return [[x for k, x in enumerate(results) if k // 2 % 2 == row] for row in (0, 1)]
