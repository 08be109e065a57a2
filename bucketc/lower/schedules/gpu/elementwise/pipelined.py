"""Elementwise work through a ring: the next blocks load while this one is computed and stored."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.pipelining import Copy
from bucketc.ir.kernel.statements import Arena, Kernel, Ring, Staged
from bucketc.ir.kernel.values import TRUE, Value, apply
from bucketc.ir.plan import UNPADDED
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES, WARP, Gpu
from bucketc.lower.fusion.terms import Access
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach, fits_32_bits, is_block
from bucketc.lower.schedules.common.points import legalise
from bucketc.lower.schedules.common.points.chunks import Chunk, Line
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import pointer_to
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.elementwise.flat import across_rows
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, THREAD_COUNTS, VECTORS, LoopSchedule
from bucketc.lower.schedules.gpu.pipelining import STAGES, run_ahead, stage_start
from bucketc.lower.schedules.gpu.roofline import LOAD, Effort
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ceil_div

_UNIT = VECTOR_BYTES  # So many elements are whole vectors in any dtype. Those left over are taken singly.
_MAX_RESIDENT = 4


@dataclass(frozen=True)
class Pipelined(LoopSchedule):
    """A stage holds `block` elements of each operand that is read from end to end. The others are read directly."""

    label = "pipelined"
    parameters: ClassVar = {"block": range(LINE_BYTES, 1 << 17, LINE_BYTES), "stages": STAGES, "threads": THREAD_COUNTS}

    gpu: Gpu
    reach: Reach
    block: int
    stages: int
    threads: int

    @classmethod
    def candidates(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        return (cls(gpu, VECTORS, *each, gpu.max_threads // 4) for each in product((2048, 8192), (2, 4)))

    @classmethod
    def pinnable(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        return (cls(gpu, reach, 2048, 2, min(256, gpu.max_threads)) for reach in (VECTORS, RAGGED))

    def legal_when(self, group: LoopWorkload) -> Condition:
        usable = self.reach.has_vectors and self.stages in STAGES and is_block(self.gpu, self.threads)
        if group.fused.reduced or not (usable and group.inner and self.block > 0 and self.block % LINE_BYTES == 0):
            return NEVER
        if not _streams(group) or Arena.of([self._ring(group)]).size > self.gpu.max_shared_bytes:
            return NEVER
        return self.reach.legal_when(group) & is_set(UNPADDED) & fits_32_bits(group, self.gpu, group.rows)

    def effort(self, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> Effort:
        blocks = np.minimum(np.ceil(rows / self.block), 4 * self.gpu.multiprocessors)
        iterations = np.ceil(rows / self.block / blocks)
        points, wait = 1.3 * iterations * self.block / self.threads, LOAD * (1.5 + iterations / (self.stages - 1))
        return Effort(blocks, self.threads, points, self.reach.width(group), wait, waste=1.02)

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        ring, gpu = self._ring(group), self.gpu
        resident = min(
            gpu.max_shared_bytes // Arena.of([ring]).size, gpu.resident_threads // self.threads, _MAX_RESIDENT
        )
        grid = sizes.minimum(ceil_div(group.rows, self.block), gpu.multiprocessors * max(resident, 1))
        _Stream(self, group, ring, b := Builder(facts, int32, grid, self.threads)).run()
        name = f"pipelined_{self.reach.value}_{self.block}x{self.stages}"
        return Kernel(name, (b.finish(name),))

    def _ring(self, group: LoopWorkload) -> Ring:
        size = self.block * sum(access.buffer.dtype.itemsize for access in _streams(group))
        return Ring(self.stages, size, 1 if self.gpu.has_tma else self.threads, self.threads // WARP)


def _streams(group: LoopWorkload) -> list[Access]:
    runs = group.vectors_across_rows(_UNIT)
    return [access for access in group.fused.reads if access in runs]


class _Stream:
    """Block k of the launch takes every `grid`-th block of elements, from the k-th."""

    def __init__(self, schedule: Pipelined, group: LoopWorkload, ring: Ring, b: Builder) -> None:
        self.schedule, self.group, self.ring, self.b, self.nest = schedule, group, ring, b, group.packed
        self.end = b.size(group.rows // _UNIT * _UNIT, name="end")
        self.places, place = dict[Access, int](), 0
        for access in _streams(group):
            self.places[access], place = place, place + schedule.block * access.buffer.dtype.itemsize

    def run(self) -> None:
        b, group, tma = self.b, self.group, self.schedule.gpu.has_tma
        blocks = b.size(ceil_div(group.rows // _UNIT * _UNIT, self.schedule.block), name="blocks")
        iterations, _ = b.divide(blocks - b.tile + b.size(b.grid) - 1, b.grid)
        run_ahead(b, self.ring, iterations, self._fill, (), self._use, b.thread.equals(0) if tma else TRUE)
        b.comment("Take the last few elements one by one.")
        with b.when(b.tile.equals(0) & (self.end + b.thread < b.size(group.rows))):
            last = Chunk.single(b.unflatten(self.end + b.thread, self.nest.kept))
            Scope(b, group, self.nest, last).write(group.fused.writes)

    def _span(self, iteration: Value) -> tuple[Value, Value]:
        """An iteration's first element, and how many it has."""
        first = (iteration * self.b.size(self.b.grid) + self.b.tile) * self.schedule.block
        return first, apply("minimum", self.end - first, first.like(self.schedule.block))

    def _fill(self, iteration: Value) -> Value | None:
        b, (first, count), tma = self.b, self._span(iteration), self.schedule.gpu.has_tma
        for access, place in self.places.items():
            size, source = access.buffer.dtype.itemsize, pointer_to(access)
            shift = self.nest.offsets[access].substitute(dict.fromkeys(self.nest.kept, sizes.ZERO))
            offset = first.to(int64) + b.size(shift, int64)
            if tma:
                b.emit(Copy(self.ring, iteration, first.like(place), source, offset, count * size, tma=True))
                continue
            width = VECTOR_BYTES // size
            for start in range(0, self.schedule.block, width * self.schedule.threads):
                at = b.thread * width + start
                with b.when(at < count):
                    to, start_at = at * size + place, offset + at.to(int64)
                    b.emit(Copy(self.ring, iteration, to, source, start_at, at.like(VECTOR_BYTES)))
        return count * (self.ring.stage_bytes // self.schedule.block) if tma else None

    def _use(self, iteration: Value, _: Sequence[Value]) -> Sequence[Value]:
        b, group, width, (first, count) = self.b, self.group, self.group.width, self._span(iteration)
        line = Line(group, self.nest.kept, Reach.VECTORS)

        def step(at: Value, _: Sequence[Value]) -> Sequence[Value]:
            number = (first + at) // width
            if self.schedule.reach is Reach.RAGGED:
                chunk = across_rows(b, group, number).inside()
            else:
                chunk = line.chunk(b, number, line.lead(b, {})).inside()
            scope = Scope(b, group, self.nest, chunk)
            for access, place in self.places.items():
                dtype = access.buffer.dtype
                offset = (stage_start(self.ring, iteration) + place) // dtype.itemsize + at
                values = b.load(Staged(self.ring, legalise.in_memory(dtype)), offset, width)
                scope.loaded[access] = tuple(legalise.from_load(value, dtype) for value in values)
            scope.write(group.fused.writes)
            return ()

        b.comment("Compute on the stage's elements, and store.")
        return b.loop(b.thread * width, count, self.schedule.threads * width, (), step, "at")
