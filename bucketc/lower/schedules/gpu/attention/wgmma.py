"""Attention on Hopper: a producer fills rings of queries, keys and values, and two consumer warp groups multiply.

A consumer works out one key block's softmax while the tensor cores add the values of the block before. The two take
turns to start their matmuls, so that one's softmax also lies beside the other's matmuls.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, bool_, float32, int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.pipelining import Box, BoxCopy, Elect, SignalFree, SignalFull, WaitFree, WaitFull
from bucketc.ir.kernel.statements import Kernel, LetNextStart, Ring, TensorMap
from bucketc.ir.kernel.tensor_cores import (
    GROUP_ROWS,
    STEP_BYTES,
    WARP_GROUP,
    Accumulator,
    Collect,
    GroupStep,
    GroupWait,
    Panel,
    Rescale,
    WarpGroupMma,
)
from bucketc.ir.kernel.values import FALSE, TRUE, Const, Value, Var, apply, where
from bucketc.ir.targets import LINE_BYTES, MAX_BOX_RANK, VECTOR_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.row_tiles import RowTile, RowTiles
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.strided_operand import StridedOperand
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
from bucketc.lower.schedules.gpu.pipelining import WarpSpecialization, fill_stage, stage_start
from bucketc.lower.schedules.gpu.shared_tile import Crew, SharedTile
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, all_of, at_least
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, Atom, Size, as_size

_GROUPS, _STAGES = 2, 2
_CONSUMERS, _LINE = _GROUPS * WARP_GROUP, LINE_BYTES // 2
_PERIOD = 2 * _STAGES  # At which the counts of iterations wrap.
_SECTION_BYTES = 16 << 20  # Of the keys and values that the blocks at work share in L2.

Counts = Sequence[Value]  # How many tiles, key blocks and turns a block has been through.


@dataclass(frozen=True)
class WgmmaAttention(GpuSchedule[AttentionWorkload]):
    """Persistent blocks take tiles of 128 rows, the longest first. Ragged keys and values come by cp.async."""

    label = "wgmma_attention"
    parameters: ClassVar = {"keys": (64, 128), "takes_turns": (0, 1)}

    gpu: Gpu
    depth: int
    columns: int
    keys: int  # In one key block.
    takes_turns: int = 1

    @classmethod
    def candidates(cls, heads: AttentionWorkload, gpu: Gpu) -> Iterator[Self]:
        choices = ((keys, turns) for keys in (128, 64) for turns in (1, 0))
        return (cls(gpu, d, e + -e % _LINE, *choice) for choice in choices for d, e in paddings(heads))

    @property
    def kind(self) -> Hashable:
        return self.label, self.keys, self.takes_turns

    def legal_when(self, heads: AttentionWorkload) -> Condition:
        if (
            not self.gpu.has_warp_groups
            or heads.dtype.itemsize != 2
            or self.keys * max(self.depth, self.columns) > 1 << 14
        ):
            return NEVER
        steps = (x.offset.coefficient(axis) for x in (heads.k, heads.v) for axis in (heads.key, *heads.batch))
        mapped = [at_least(heads.keys, 1), *(at_least(step, 0) for step in steps)] if _has_maps(heads) else []
        return fits_tensor_cores(self.gpu, self._tiles(heads), self.depth, self.columns) & all_of(mapped)

    def cost(self, heads: AttentionWorkload, shapes: Shapes) -> NDArray:
        gpu, tiles = self.gpu, self._tiles(heads)
        multiplying = tiles.height * self.keys * (self.depth + self.columns) / gpu.generation.tensor_rate
        weighing = tiles.height * self.keys * 10 / 128
        key_block = max(multiplying, weighing) + min(multiplying, weighing) * (0.2 if self.takes_turns else 0.4)
        rounds = np.ceil(np.maximum(shapes[tiles.count], 1) / gpu.multiprocessors)
        return attention_seconds(
            gpu, tiles, shapes, rounds * np.ceil(heads.keys_seen(shapes) / self.keys + 1) * key_block
        )

    def build(self, heads: AttentionWorkload, facts: Facts) -> Kernel:
        tiles = self._tiles(heads)
        name = f"attention_wgmma_{tiles.height}x{self.keys}" + "_in_turns" * self.takes_turns
        return Kernel(name, (_Block(self, tiles, facts).run().finish(name),))

    def _tiles(self, heads: AttentionWorkload) -> RowTiles:
        fit = _SECTION_BYTES // sizes.maximum(heads.keys * 2 * (self.depth + self.columns), 1)
        section = ONE if heads.fused.diagonal is None else sizes.maximum(sizes.minimum(fit, heads.count), 1)
        return RowTiles(heads, _GROUPS * GROUP_ROWS, self.keys, section=section)


def _has_maps(heads: AttentionWorkload) -> bool:
    is_affine = heads.k.offset.is_affine and heads.v.offset.is_affine
    return is_affine and not heads.is_ragged and len(_mapped_batch(heads)) <= MAX_BOX_RANK - 2


def _mapped_batch(heads: AttentionWorkload) -> list[Atom]:
    return [axis for axis in heads.batch if axis.extent != 1]


class _Block:
    def __init__(self, s: WgmmaAttention, tiles: RowTiles, facts: Facts) -> None:
        self.s, self.tiles, self.heads, self.by_tma = s, tiles, tiles.heads, _has_maps(tiles.heads)
        self.blocks = sizes.minimum(tiles.count, s.gpu.multiprocessors)
        b = self.b = Builder(facts, int32, self.blocks, _CONSUMERS + WARP_GROUP)
        self.warp, self.crew = b.uniform(b.thread // WARP), Crew(b.thread % WARP_GROUP, WARP_GROUP)

        def ring(stages: int, runs: int, size: int, fillers: int) -> SharedTile:
            vectors = size * 2 // VECTOR_BYTES
            return SharedTile(
                Ring(stages, SharedTile.bytes(runs, vectors), fillers, _CONSUMERS // WARP), 0, runs, vectors
            )

        # Where there is room, the next tile's queries load while this one ends.
        self.q = ring(2 if s.depth <= 128 else 1, tiles.height, s.depth, WARP_GROUP)
        self.k, self.v = (
            ring(_STAGES, s.keys, size, 1 if self.by_tma else WARP_GROUP) for size in (s.depth, s.columns)
        )
        self.turns, self.dots, self.sums = Ring(2, 0, WARP_GROUP, 0), Accumulator(s.keys), Accumulator(s.columns)

    def run(self) -> Builder:
        b, roles = self.b, WarpSpecialization(self.b)
        shares = (232, 40) if self.by_tma else (216, 72)
        b.emit(LetNextStart())
        with roles.role(WARP_GROUP, _GROUPS, shares[0]):
            b.comment("Each consumer has 64 rows of one tile after another.")
            self._each_tile(self._consume)
        with roles.role(WARP_GROUP, 1, shares[1]):
            b.comment("The producer loads the queries, keys and values of one tile after another.")
            done, blocks, _ = self._each_tile(self._produce)
            # A thread's own copies arrive for it, so it must still be there.
            for shared, count in [(self.q, done), *[(self.k, blocks), (self.v, blocks)] * (not self.by_tma)]:
                for later in range(shared.ring.stages):
                    b.emit(WaitFree(shared.ring, count + later))
        roles.emit()
        return b

    def _each_tile(self, visit: Callable[[RowTile, Value, Counts], None]) -> Counts:
        """Every other round runs through the blocks backwards, so that those with long tiles get short ones next."""
        b, count, blocks = self.b, self.b.size(self.tiles.count, name="tiles"), self.b.size(self.blocks, name="blocks")

        def body(first: Value, carried: Sequence[Value]) -> list[Value]:
            backwards, *counts = carried
            number = first + where(backwards > 0, blocks - 1 - b.tile, b.tile)
            tile = RowTile(b, self.tiles, apply("minimum", number, count - 1))
            # A tile with no keys has one key block, which is all hidden.
            steps = (apply("maximum", tile.stop - tile.start, first.like(1)) + (self.s.keys - 1)) // self.s.keys
            with b.when(exists := tile.exists & (number < count)):
                visit(tile, steps, counts)
            added = zip(counts, (steps.like(1), steps, steps + 1), strict=True)
            return [backwards ^ 1, *(where(exists, (x + more) % _PERIOD, x) for x, more in added)]

        names = ["backwards", "tiles_done", "iteration", "turn"]
        return b.loop(0, count, blocks, [Const(0, int32)] * 4, body, "first_tile", names)[1:]

    def _produce(self, tile: RowTile, steps: Value, counts: Counts) -> None:
        b, heads, (done, blocks, _) = self.b, self.heads, counts
        fill_stage(
            b, self.q.ring, done, lambda _: Gather.of_rows(tile, self.crew).copy(self.q, done, heads.q, heads.depth)
        )

        def key_block(step: Value, _: Sequence[Value]) -> Sequence[Value]:
            first, iteration = tile.start + step * self.s.keys, blocks + step
            gather = Gather.of_keys(tile, self.crew, first)
            for shared, array, inner in (self.k, heads.k, heads.depth), (self.v, heads.v, heads.column):
                b.emit(WaitFree(shared.ring, iteration))
                size = self._boxes(tile, first, shared, iteration, array, inner) if self.by_tma else None
                if size is None:
                    gather.copy(shared, iteration, array, inner)
                b.emit(SignalFull(shared.ring, iteration, size))
            return ()

        fills: Value = TRUE
        if self.by_tma:
            b.emit(Elect(elected := Var(bool_)))
            fills = elected & self.warp.equals(_CONSUMERS // WARP)
        with b.when(fills):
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
        b, (done, blocks, turns), rows = self.b, counts, WarpRows(tile, self.warp * SLAB, 1)

        def start(step: Value, scores: bool, weights: Fragments | None) -> None:
            """The matmuls of one turn: for a key block's scores, and for the values of the one before."""
            turn = (turns + step) * _GROUPS + self.warp // 4
            if scores:
                b.emit(WaitFull(self.k.ring, blocks + step))
            if self.s.takes_turns:  # The very first waits for a round that counts as over.
                b.emit(WaitFull(self.turns, turn + (2 * _GROUPS - 1)))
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
            own = rows.softmax(self._collect(self.dots), first, has_effect, before)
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
        results = tuple(Var(float32) for _ in range(accumulator.columns // 2))
        self.b.emit(Collect(results, accumulator))
        return [[x for k, x in enumerate(results) if k // 2 % 2 == row] for row in (0, 1)]
