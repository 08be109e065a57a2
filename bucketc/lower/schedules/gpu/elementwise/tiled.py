"""Elementwise work in which some operands are transposed."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, bool_, int32
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Barrier, Kernel, Shared
from bucketc.ir.kernel.values import Value, where
from bucketc.ir.targets import Gpu
from bucketc.lower.fusion.terms import Access
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach, fits_32_bits, is_block
from bucketc.lower.schedules.common.points.chunks import Chunk, Line
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, SCALARS, THREAD_COUNTS, VECTORS, LoopSchedule
from bucketc.lower.schedules.gpu.roofline import ACCESS, IN_BLOCK, LOAD, Effort
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, multiple_of
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Atom, ceil_div

_TILES = (64, 64, 256), (32, 64, 128), (32, 128, 256), (128, 64, 256), (16, 128, 256), (8, 128, 128), (4, 256, 128)


@dataclass(frozen=True)
class Tiled(LoopSchedule):
    """A block takes a tile of `height` by `breadth` points.

    The transposed operands are read down the tile, where they are contiguous, into shared memory.
    Then the tile is computed across, where the rest are. With strides unknown, the host says for
    each operand which way to read it.
    """

    label = "tiled"
    parameters: ClassVar = {"threads": THREAD_COUNTS}

    gpu: Gpu
    reach: Reach
    height: int
    breadth: int
    threads: int
    down: Reach = Reach.SCALARS  # How the transposed operands are read.

    @classmethod
    def candidates(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        for reach, down in (VECTORS, VECTORS), (VECTORS, RAGGED), (RAGGED, RAGGED), (SCALARS, SCALARS):
            yield from (cls(gpu, reach, *tile, down) for tile in _TILES)

    @property
    def is_general(self) -> bool:
        return False

    def legal_when(self, group: LoopWorkload) -> Condition:
        crossing = self._crossing(group)
        whole_chunks = self.height % self.down.width(group) == self.breadth % self.reach.width(group) == 0
        possible = is_block(self.gpu, self.threads) and (self.reach.has_vectors or not self.down.has_vectors)
        if group.fused.reduced or not (crossing and whole_chunks and possible):
            return NEVER
        down = multiple_of(crossing[0].extent, group.width) if self.down is Reach.VECTORS else ALWAYS
        return self.reach.legal_when(group) & down & fits_32_bits(group, self.gpu, group.rows)

    def effort(self, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> Effort:
        axes = (group.crossed[0], group.inner) if group.crossed and group.inner else group.strided.kept[-2:]
        down, across = (np.maximum(shapes[axis.extent], 1) for axis in axes)
        blocks = rows / (down * across) * np.ceil(down / self.height) * np.ceil(across / self.breadth)
        held = self.height * self.breadth / self.threads
        waste = 1 + 4 / (self.height * group.widest) * (down > self.height)
        return Effort(blocks, self.threads, held * (1 + ACCESS[self.down] / 4), held, LOAD + IN_BLOCK, waste=waste)

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        crossing = self._crossing(group)
        assert crossing
        nest, (down, transposed) = self.reach.nest(group), crossing
        across = Line(group, nest.kept[-1:], self.reach)
        per_row = self.breadth // across.width
        others = [axis for axis in nest.kept[:-1] if axis != down]
        tiles_down, tiles_across = ceil_div(down.extent, self.height), ceil_div(across.count, per_row)
        b = Builder(facts, int32, sizes.product(a.extent for a in others) * tiles_down * tiles_across, self.threads)
        rest, tile_across = b.divide(b.tile, tiles_across)
        rest, tile_down = b.divide(rest, tiles_down) if others else (rest, rest)
        # Ragged rows start up to a vector early, so that much more is staged on the left.
        margin = across.width if self.reach is Reach.RAGGED else 0
        top, left = tile_down * self.height, tile_across * self.breadth - margin
        tile = _Tile(self, b, group, b.unflatten(rest, others), down, top, left, margin)

        staged = tile.choose(transposed)
        b.comment("Load the operands that lie across the tile.")
        scopes, places = [], []
        for start in range(0, self.height * per_row, self.threads):
            y, x = (b.thread + start) // per_row, (b.thread + start) % per_row
            row = {**tile.outer, down: tile.top + y}
            lead = across.lead(b, row)
            chunk = across.chunk(b, tile_across * per_row + x, lead)
            inside = (row[down] < b.size(down.extent)) & (y < self.height)
            scopes.append(Scope(b, group, nest, chunk.within(row, inside)))
            places.append((y, x * across.width + margin - lead))
            scopes[-1].preload(access for access in group.fused.reads if access not in staged)
        b.comment("Load the transposed operands down the tile, into shared memory.")
        shared_tiles = {access: tile.stage(access) for access in staged}
        b.emit(Barrier())
        b.comment("Read them back across the tile, compute and store.")
        for scope, (y, x) in zip(scopes, places, strict=True):
            for access, shared in shared_tiles.items():
                scope.loaded[access] = tuple(
                    b.load(shared, tile.place(y, x + k), 1, y < self.height)[0] for k in range(across.width)
                )
            scope.write(group.fused.writes)
        name = f"tiled_{self.reach.value}_{self.height}x{self.breadth}"
        name += f"_{self.down.value}_down" * self.down.has_vectors
        return Kernel(name, (b.finish(name),))

    def _crossing(self, group: LoopWorkload) -> tuple[Atom, tuple[Access, ...]] | None:
        if self.reach is not Reach.STRIDED:
            return group.crossed
        axes = group.strided.kept[-2:]
        reads = tuple(a for a in group.fused.reads if group.strided.offsets[a].axes >= set(axes) and not a.lookups)
        return (axes[0], reads) if len(axes) == 2 and reads else None


@dataclass(frozen=True)
class _Tile:
    schedule: Tiled
    b: Builder
    group: LoopWorkload
    outer: Point
    down: Atom
    top: Value
    left: Value
    margin: int

    @property
    def pitch(self) -> int:
        return self.schedule.height + 1  # Odd, so that neither direction piles onto one bank.

    @property
    def breadth(self) -> int:
        return self.schedule.breadth + self.margin

    def place(self, y: Value, x: Value) -> Value:
        return x * self.pitch + y

    def choose(self, accesses: tuple[Access, ...]) -> list[Access]:
        """As many as shared memory holds. The others are read where they lie."""
        chosen, room = [], self.schedule.gpu.shared_bytes
        for access in accesses:
            size = self.pitch * self.breadth * access.buffer.dtype.widened.itemsize
            if size <= room:
                chosen.append(access)
                room -= size
        return chosen

    def stage(self, access: Access) -> Shared:
        b, group, schedule = self.b, self.group, self.schedule
        nest = schedule.reach.nest(group)
        across = nest.kept[-1]
        vectors = group.vectors(self.down, group.width) if schedule.down is Reach.VECTORS else frozenset()
        loose = group.loose_vectors(self.down, group.width) if schedule.down.has_vectors else frozenset()
        width = group.width if access in vectors | loose else 1
        per_column = schedule.height // width
        loads = []
        for k in range(math.ceil(per_column * self.breadth / schedule.threads)):
            number = b.thread + k * schedule.threads
            y, x = number % per_column * width, number // per_column
            in_tile = x < self.breadth
            if schedule.reach is Reach.STRIDED:
                downwards = b.size(group.runs_faster(access, self.down, across)).to(bool_)
                y, x = where(downwards, y, number // self.breadth), where(downwards, x, number % self.breadth)
            point = {**self.outer, self.down: self.top + y, across: self.left + x}
            inside = in_tile & (point[across] < b.size(across.extent)) & (point[self.down] < b.size(self.down.extent))
            if self.margin:
                inside &= point[across] >= 0
            scope = Scope(b, group, nest, Chunk.run(point, self.down, width, inside, vectors, loose))
            scope.preload([access])
            loads.append((scope.loaded[access], self.place(y, x), in_tile))
        shared = Shared(access.buffer.dtype.widened, self.pitch * self.breadth)
        for values, place, in_tile in loads:
            b.store(shared, place, values, in_tile)
        return shared
