"""Attention on the tensor cores (mma.sync). A block keeps some rows, and keys and values pass through a ring."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, float32, int32, uint32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.pipelining import SignalFree, WaitFull
from bucketc.ir.kernel.statements import Arena, Kernel, LetNextStart, Ring, Staged
from bucketc.ir.kernel.values import Const, Value, apply, bitcast, split_constant
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.attention.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.attention.online_softmax import softmax_names
from bucketc.lower.schedules.common.attention.row_tiles import RowTile, RowTiles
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
    weigher,
)
from bucketc.lower.schedules.gpu.attention.key_split import KeySplit
from bucketc.lower.schedules.gpu.attention.warp_join import finish_together
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.lower.schedules.gpu.matmul.main_loops.mma import warp_mma
from bucketc.lower.schedules.gpu.pipelining import STAGES, fill_stage, run_ahead, stage_start
from bucketc.lower.schedules.gpu.roofline import resident_blocks
from bucketc.lower.schedules.gpu.shared_tile import VECTORS_IN_LINE, Crew, SharedTile
from bucketc.symbolic.conditions import NEVER, Condition
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import as_size

_RAGGED_WAVES = 2
_STAGE_BYTES = 1 << 15  # In decoding.
_TF32_SPARE = 13  # The bits of a float32 that the tensor cores ignore.

Terms = list[Sequence[Value]]  # An operand's words: as they are, or in float32 their high parts and then the rest.


@dataclass(frozen=True)
class FlashAttention(GpuSchedule[AttentionWorkload]):
    """Each of four warps has `slabs` of 16 rows. Heads are padded with zeros to `depth` and `columns`.

    For decoding, `key_warps` all have the same 16 rows, and each takes 16 keys of a key block.

    A float32 is taken as the sum of two tf32, and a product as three: all but that of the two small parts.
    """

    label = "flash_attention"
    parameters: ClassVar = {"slabs": (1, 2), "key_warps": (1, 4, 8), "stages": (2, 3, 4)}

    gpu: Gpu
    depth: int
    columns: int
    itemsize: int
    slabs: int = 1
    is_split: bool = False
    key_warps: int = 1
    stages: int = 2

    @classmethod
    def candidates(cls, heads: AttentionWorkload, gpu: Gpu) -> Iterator[Self]:
        for split, each in product((False, True), paddings(heads)):
            plain = cls(gpu, *each, heads.dtype.itemsize, 1, split)
            yield from (plain, replace(plain, slabs=2), plain.alone, plain.in_pairs)

    @property
    def alone(self) -> Self:
        """For decoding, with a multiprocessor to itself.

        Its stages fill just over half of shared memory. With room for a second block the driver would take nearly
        all of L1 for that, and the matmuls that overlap with this launch would be left with as little.
        """
        wide = replace(self, key_warps=8)
        return replace(wide, stages=min(max(4 * _STAGE_BYTES // wide._stage_bytes, 2), 4))

    @property
    def in_pairs(self) -> Self:
        """For decoding, two on a multiprocessor. More would pile up wherever the launch before ends first."""
        wide, deep = replace(self, key_warps=8), replace(self, key_warps=4, stages=3)
        return wide if wide._stage_bytes <= _STAGE_BYTES else deep if deep.resident else replace(deep, stages=2)

    @property
    def _stage_bytes(self) -> int:
        return self.shared_tiles()[1].ring.stage_bytes

    @property
    def kind(self) -> Hashable:
        return self.label, self.slabs, self.is_split, self.key_warps

    @property
    def warps(self) -> int:
        return max(self.key_warps, 4)

    @property
    def rows(self) -> int:
        return self.warps // self.key_warps * self.slabs * SLAB

    @property
    def threads(self) -> int:
        return self.warps * WARP

    @property
    def keys(self) -> int:
        """In one key block."""
        if self.key_warps > 1:
            return self.key_warps * SLAB
        return 64 if max(self.depth, self.columns) * self.itemsize <= 256 else 32

    @property
    def warp_keys(self) -> int:
        return self.keys // self.key_warps

    @property
    def keeps_queries(self) -> bool:
        """Whether they fit in registers. Otherwise each key block reads them from shared memory."""
        return self.itemsize == 2 and self.slabs * (self.depth + 2 * self.columns) <= 384

    @property
    def resident(self) -> int:
        registers = self.slabs * (self.columns + self.warp_keys + self.depth // 2 * self.keeps_queries) // 2 + 40
        registers += 48 * self.slabs * (self.itemsize > 2)
        size = Arena.of([tile.ring for tile in self.shared_tiles()[:2]]).size
        return min(resident_blocks(self.gpu, self.threads, min(registers, 255), size), 4)

    def legal_when(self, heads: AttentionWorkload) -> Condition:
        too_wide = self.slabs * self.columns > (256 if self.itemsize == 2 or self.slabs == 1 else 64)
        is_shaped = self.key_warps in (1, 4, 8) and self.stages in STAGES and 1 in (self.slabs, self.key_warps)
        if self.itemsize not in (2, 4) or too_wide or not (is_shaped and self.resident):
            return NEVER
        return fits_tensor_cores(self.gpu, self.tiles(heads), self.depth, self.columns)

    def cost(self, heads: AttentionWorkload, shapes: Shapes) -> NDArray:
        gpu, tiles, elements = self.gpu, self.tiles(heads), self.keys * (self.depth + self.columns)
        blocks = np.ceil(np.maximum(shapes[tiles.count], 1) / gpu.multiprocessors)
        iterations = np.ceil(heads.keys_seen(shapes) / tiles.mean_parts(shapes) / self.keys + 0.5 * self.slabs)
        multiplying = self.rows * elements / gpu.generation.tensor_rate * (1.55 if gpu.has_warp_groups else 1.1)
        # Every warp reads all of its keys, and a score takes some ten instructions. Both overlap the rest in part.
        others = self.warps // self.key_warps * elements * self.itemsize / LINE_BYTES + self.rows * self.keys * 10 / 128
        key_block = multiplying * (1 if self.itemsize == 2 else 6) + 0.6 * others
        waiting = 1 + 0.35 / np.minimum(blocks, max(self.resident, 1)) ** 2
        return attention_seconds(gpu, tiles, shapes, blocks * iterations * key_block * waiting)

    def build(self, heads: AttentionWorkload, facts: Facts) -> Kernel:
        name, tiles = f"attention_mma_{self.rows}x{self.keys}" + "_split" * self.is_split, self.tiles(heads)
        b = Builder(facts, int32, tiles.count, self.threads)
        with b.when((tile := RowTile(b, tiles, b.tile)).exists):
            _Block(self, tile).run()
        return KeySplit(tiles).kernel(self.gpu, b.finish(name, self.resident), facts, weigher(heads))

    def shared_tiles(self) -> tuple[SharedTile, SharedTile, SharedTile]:
        depth, columns = (size * self.itemsize // VECTOR_BYTES for size in (self.depth, self.columns))
        key_bytes = SharedTile.bytes(self.keys, depth)
        own = Ring(1, SharedTile.bytes(self.rows, depth), self.threads, self.warps)
        stage_bytes = key_bytes + SharedTile.bytes(self.keys, columns)
        ring = Ring(self.stages, stage_bytes, self.threads, self.warps)
        keys, values = SharedTile(ring, 0, self.keys, depth), SharedTile(ring, key_bytes, self.keys, columns)
        return SharedTile(own, 0, self.rows, depth), keys, values

    def tiles(self, heads: AttentionWorkload) -> RowTiles:
        """Ragged parts are not all alike, so there are more of them."""
        wanted = as_size(self.resident * self.gpu.multiprocessors * (_RAGGED_WAVES if heads.is_ragged else 1))
        return RowTiles(heads, self.rows, self.keys, wanted if self.is_split else None)


class _Block:
    """For each of its rows a lane carries the running max, its share of the running sum, and its sums."""

    def __init__(self, schedule: FlashAttention, tile: RowTile) -> None:
        self.schedule, self.tile, self.b, self.heads = schedule, tile, tile.b, tile.heads
        self.q, self.k, self.v = schedule.shared_tiles()
        warp, self.is_wide = self.b.thread // WARP, schedule.itemsize > 2
        self.warp_top = warp * (SLAB * schedule.slabs) if schedule.key_warps == 1 else warp.like(0)
        self.warp_key = warp * SLAB if schedule.key_warps > 1 else warp.like(0)
        self.rows = WarpRows(tile, self.warp_top, schedule.slabs, schedule.warp_keys)

    def run(self) -> None:
        b, heads, schedule, tile, zero = self.b, self.heads, self.schedule, self.tile, Const(0, int32)
        crew, kept = Crew(b.thread, schedule.threads), list[list[Terms]]()

        def fill(iteration: Value) -> None:
            gather = Gather.of_keys(tile, crew, tile.start + iteration * schedule.keys)
            gather.copy(self.k, iteration, heads.k, heads.depth)
            gather.copy(self.v, iteration, heads.v, heads.column)

        def await_queries() -> None:
            if schedule.key_warps > 1:  # Memory is not busy for long, so the next matmul asks for its weights now.
                b.emit(LetNextStart())
            b.comment("Wait for the queries.")
            b.emit(WaitFull(self.q.ring, zero))
            kept.extend(map(self._queries, range(0, self.q.vectors, 2) if schedule.keeps_queries else ()))

        b.comment("Start to load the queries.")
        fill_stage(b, self.q.ring, zero, lambda _: Gather.of_rows(tile, crew).copy(self.q, zero, heads.q, heads.depth))
        iterations = (apply("maximum", tile.stop - tile.start, zero) + (schedule.keys - 1)) // schedule.keys
        softmaxes = self.rows.first_softmax(self.warp_key.equals(0))
        first = [x for own in softmaxes for x in (*own, *[Const(0, float32)] * (schedule.columns // 4))]
        use, names = partial(self._key_block, kept), softmax_names(schedule.columns // 4)
        last = run_ahead(b, self.k.ring, iterations, fill, first, use, meanwhile=await_queries, names=names)
        b.emit(SignalFree(self.q.ring, zero))
        rows, run = self.rows.by_row(last), 8 if self.is_wide else 2
        if schedule.key_warps > 1:
            finish_together(self.rows, rows, run, schedule.columns, self.k.ring)
        else:
            b.emit(LetNextStart())
            self.rows.finish(rows, run)

    def _terms(self, words: Sequence[Value]) -> Terms:
        if not self.is_wide:
            return [words]
        highs = [word + (1 << _TF32_SPARE - 1) & (1 << 32) - (1 << _TF32_SPARE) for word in words]
        rests = (bitcast(word, float32) - bitcast(high, float32) for word, high in zip(words, highs, strict=True))
        return [highs, [bitcast(rest, uint32) for rest in rests]]

    def _queries(self, vector: int) -> list[Terms]:
        base, tops = self.warp_top * LINE_BYTES, range(0, self.schedule.slabs * SLAB, SLAB)
        return [self._terms(self.q.matrices(self.b, base, top, vector, True, False)) for top in tops]

    def _multiply(self, lefts: Sequence[Terms], words: Sequence[Value], rows: Fragments, at: int) -> None:
        """Each two words are 8 columns. Adds each slab's matmul with them to two values of its rows, from `at` on."""
        rights, pairs = self._terms(words), [(1, 0), (0, 1), (0, 0)] if self.is_wide else [(0, 0)]
        for i, j in pairs:
            for left, upper, lower in zip(lefts, rows[::2], rows[1::2], strict=True):
                for k in range(0, len(words), 2):
                    own = slice(at + k, at + k + 2)
                    sums = warp_mma(
                        self.b, (self.heads.dtype,) * 2, left[i], rights[j][k : k + 2], upper[own] + lower[own]
                    )
                    upper[own], lower[own] = sums[:2], sums[2:]

    def _key_block(self, kept: Sequence[list[Terms]], iteration: Value, carried: Sequence[Value]) -> list[Value]:
        b, schedule, stage = self.b, self.schedule, stage_start(self.k.ring, iteration) + self.warp_key * LINE_BYTES
        first, before = self.tile.start + iteration * schedule.keys + self.warp_key, self.rows.by_row(carried)
        b.comment("The scores of a key block: Q times K.")
        has_effect = self.rows.probe_mask(first)
        dots: Fragments = [[Const(0, float32)] * (schedule.warp_keys // 4) for _ in before]
        for vector in range(0, self.k.vectors, 2):
            queries = kept[vector // 2] if kept else self._queries(vector)
            for key in range(0, schedule.warp_keys, SLAB):
                self._multiply(queries, self.k.matrices(b, stage, key, vector, False, False), dots, key // 4)
        steps = self.rows.softmax(dots, first, has_effect, before)
        b.comment("Rescale the sums, and add the weights times V.")
        sums = (self._add_wide if self.is_wide else self._add)(stage, steps, [row[2:] for row in before])
        return [x for step, own in zip(steps, sums, strict=True) for x in (step.row_max, step.row_sum, *own)]

    def _add(self, stage: Value, steps: Sequence[Step], before: Fragments) -> Fragments:
        sums = [[each * step.rescale for each in own] for step, own in zip(steps, before, strict=True)]
        slabs = list(map(self.rows.as_operands, steps[::2], steps[1::2]))
        for key in range(0, self.schedule.warp_keys, SLAB):
            for vector in range(0, self.v.vectors, 2):
                words = self.v.matrices(self.b, stage, key, vector, True, True)
                self._multiply([[slab[key // SLAB]] for slab in slabs], words, sums, 2 * vector)
        return sums

    def _add_wide(self, stage: Value, steps: Sequence[Step], before: Fragments) -> Fragments:
        """A step takes its keys in the order in which lanes have their weights, and lane 4*g + t loads columns 4*g on.

        Of each 32 columns it then has the sums from 8*t on. The tensor cores round toward zero, so they add up only
        a key block.
        """
        b, sums = self.b, [list[Value]() for _ in steps]

        def load(key: Value, vector: int) -> Sequence[Value]:
            rest, constant = split_constant(stage + self.v.place(key, b.thread % WARP // 4 + vector))
            return b.load(Staged(self.v.ring, uint32), rest // 4 + constant // 4, 4)

        def weights(k: int) -> list[Terms]:
            slabs = zip(steps[::2], steps[1::2], strict=True)
            return [
                self._terms([bitcast(row.weights[j], uint32) for j in (k, k + 1) for row in rows]) for rows in slabs
            ]

        lefts = [weights(k) for k in range(0, self.schedule.warp_keys // 4, 2)]
        for vector in range(0, self.v.vectors, VECTORS_IN_LINE):
            parts: Fragments = [[Const(0, float32)] * 8 for _ in steps]
            for number, left in enumerate(lefts):
                pairs = zip(*(load(self.rows.pair + (8 * number + k), vector) for k in (0, 1)), strict=True)
                self._multiply(left, [word for pair in pairs for word in pair], parts, 0)
            for own, old, step, part in zip(sums, before, steps, parts, strict=True):
                own += (apply("fma", old[vector + k], step.rescale, x) for k, x in enumerate(part[::2] + part[1::2]))
        return sums
