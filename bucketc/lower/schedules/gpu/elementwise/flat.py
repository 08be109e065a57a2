"""Elementwise work, with the points laid end to end."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.kernel.values import Value
from bucketc.ir.plan import UNPADDED
from bucketc.ir.targets import VECTOR_BYTES, WARP, Gpu
from bucketc.lower.fusion.draft import MAX_WRITES
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach, fits_32_bits, is_block
from bucketc.lower.schedules.common.points.chunks import Chunk, Line
from bucketc.lower.schedules.common.points.scope import Scope, preload_together
from bucketc.lower.schedules.common.schedule import Rule, added
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.loop_schedule import (
    RAGGED,
    SCALARS,
    THREAD_COUNTS,
    UNROLLS,
    VECTOR_LADDER,
    VECTORS,
    LoopSchedule,
    unroll_for,
)
from bucketc.lower.schedules.gpu.roofline import LOAD, Effort
from bucketc.lower.schedules.gpu.step_tiles import StepTiles
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, at_least, is_set, multiple_of
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, Size, all_zero, as_size, ceil_div, less, maximum, minimum

_ROUNDS = 8  # Tiles for each multiprocessor, from which a step has full tiles.


@dataclass(frozen=True)
class Flat(LoopSchedule):
    """Each thread takes `unroll` chunks. A ragged chunk may run from one row into the next.

    Not so `by_rows`, where an operand that is broadcast or shifted needs one address for a whole chunk. Scalars are
    then one chunk of `unroll` points, a warp apart.
    """

    label = "flat"
    parameters: ClassVar = {"threads": THREAD_COUNTS, "unroll": UNROLLS}

    gpu: Gpu
    reach: Reach
    threads: int
    unroll: int
    wide: bool = False  # 64-bit indices.
    by_rows: bool = added(False)
    joins_stores: bool = added(False)  # Whether a single point's interleaved writes go as one vector.

    @classmethod
    def candidates(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        most = gpu.max_threads
        yield from (cls(gpu, *each) for each in product((VECTORS, RAGGED), (most // 8, most // 4, most // 2), (1, 2)))
        yield from (cls(gpu, SCALARS, most // 4, unroll) for unroll in (4, 8))
        yield from (cls(gpu, each, most // 4, unroll, by_rows=True) for each, unroll in ((RAGGED, 1), (SCALARS, 8)))
        if group.inner and group.neighbouring_writes(group.inner):
            yield from (cls(gpu, SCALARS, most // 4, unroll, joins_stores=True) for unroll in (2, 4, 8))

    @property
    def is_wide(self) -> bool:
        return self.wide

    def legal_when(self, group: LoopWorkload) -> Condition:
        if group.fused.reduced or not is_block(self.gpu, self.threads):
            return NEVER
        legal = self.reach.legal_when(group) & (ALWAYS if self.wide else fits_32_bits(group, self.gpu, group.rows))
        if self.joins_stores:
            is_single = self.reach is SCALARS and not self.by_rows
            return legal & RAGGED.legal_when(group) if is_single else NEVER
        if self.by_rows and (self.reach not in (RAGGED, SCALARS) or not group.inner):
            return NEVER
        if self.by_rows and self.reach is SCALARS and group.inner:  # Or it would have more chunks than points.
            return legal & at_least(group.inner.extent, WARP)
        if self.reach is Reach.RAGGED and group.inner:
            return (legal if self.by_rows else legal & is_set(UNPADDED)) - multiple_of(group.inner.extent, group.width)
        return legal

    def effort(self, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> Effort:
        held = self.unroll * self.reach.width(group)
        scattered = 1.0 if not group.crossed else np.clip(shapes[group.crossed[0].extent] / 2, 1, 4)
        return Effort(np.ceil(rows / (self.threads * held)), self.threads, held, held, LOAD, waste=scattered)

    def as_step(self, group: LoopWorkload, wanted: Condition) -> Rule:
        gpu, threads = self.gpu, self.gpu.max_threads
        if self.reach is not VECTORS or self.wide:
            return wanted, replace(self, threads=threads)
        unroll = unroll_for(group, 4)
        chunks = group.facts.simplify(_like_rows(group, gpu, threads * unroll))
        return wanted, StepTiles(FlatInRows(gpu, VECTORS, threads, unroll, chunks=chunks), chunks * group.width)

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        ragged, is_comb = self.reach is RAGGED and not self.by_rows, self.reach is SCALARS and self.by_rows
        nest = group.packed if ragged else self.reach.nest(group)
        line = Line(group, nest.kept, self.reach, *((self.unroll, WARP) if is_comb else ()))
        slots, span = (1, as_size(self.threads)) if is_comb else (self.unroll, self.tile_chunks())
        tiles = ceil_div(line.count, span) if self.by_rows else ceil_div(group.rows, span * line.width)
        b = Builder(facts, int64 if self.wide else int32, tiles, self.threads)
        first = b.tile.to(b.index) * b.size(span) + b.thread.to(b.index)
        numbers = [first + k * self.threads for k in range(slots)]
        if ragged:
            chunks = [across_rows(b, group, number) for number in numbers]
        else:
            chunks = [line.chunk(b, number, line.lead(b, {})) for number in numbers]
        if self.joins_stores:
            chunks = [replace(each, spaced=group.neighbouring_writes(nest.kept[-1])) for each in chunks]
        if span != self.threads * slots:
            chunks = [each.within({}, b.thread + k * self.threads < b.size(span)) for k, each in enumerate(chunks)]
        in_warp = slots == 1 and self.threads * MAX_WRITES * VECTOR_BYTES <= self.gpu.max_shared_bytes
        scopes = [Scope(b, group, nest, replace(chunk, in_warp=in_warp)) for chunk in chunks]
        b.comment("Load the operands.")
        preload_together(scopes, group.fused.reads)
        b.comment("Compute and store.")
        for scope in scopes:
            scope.write(group.fused.writes)
        name = (
            f"flat_{self.reach.value}_x{self.unroll}"
            + "_by_rows" * self.by_rows
            + "_joined" * self.joins_stores
            + "_wide" * self.wide
        )
        return Kernel(name, (b.finish(name),))

    def tile_chunks(self) -> Size:
        return as_size(self.threads * self.unroll)


def across_rows(b: Builder, group: LoopWorkload, number: Value) -> Chunk:
    places = [number * group.width + k for k in range(group.width)]
    masks = tuple(place < b.size(group.rows) for place in places)
    points = tuple(b.unflatten(place, group.packed.kept) for place in places)
    vectors, spaced = group.vectors_across_rows(group.width), group.spaced_across_rows(group.width)
    return Chunk(points, masks, masks[0], masks[-1], vectors, spaced=spaced)


@dataclass(frozen=True)
class FlatInRows(Flat):
    """Its tiles are so many chunks, which may be fewer than its threads can take."""

    chunks: Size = ONE

    def tile_chunks(self) -> Size:
        return self.chunks


def _like_rows(group: LoopWorkload, gpu: Gpu, most: int) -> Size:
    """The chunks in a tile of a norm over the last axis. A large tensor gains more from full tiles."""
    if len(group.fused.kept) < 2:
        return as_size(most)
    length, rows = group.fused.kept[-1].extent, ONE
    row, previous = length // group.width, 1
    for lanes, slots in reversed(VECTOR_LADDER):
        rows += less(row, lanes * slots + 1) * (gpu.max_threads // lanes - previous)
        previous = gpu.max_threads // lanes
    is_small = less(group.rows, _ROUNDS * gpu.multiprocessors * rows * length)
    fits = less(0, row) * less(rows * row, most + 1) * all_zero([length % group.width])
    return minimum(maximum(most + is_small * fits * (rows * row - most), 1), most)
