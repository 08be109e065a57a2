"""Pooling and depthwise convolution."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.kernel.values import TRUE, apply
from bucketc.ir.targets import Gpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach, fits_32_bits
from bucketc.lower.schedules.common.loops.stencil import Stencil, is_stencil
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, SCALARS, STRIDED, VECTORS, LoopRule, LoopSchedule
from bucketc.lower.schedules.gpu.roofline import LOAD, Effort
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, at_least
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ceil_div

_THREADS = 128


@dataclass(frozen=True)
class GpuStencil(LoopSchedule):
    """A thread has so many neighbouring `windows`. With vectors, that is for each of a few channels."""

    label = "stencil"
    parameters: ClassVar = {"windows": range(1, 9)}

    gpu: Gpu
    reach: Reach
    windows: int

    @classmethod
    def candidates(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        return (cls(gpu, *each) for each in product((VECTORS, SCALARS), (1, 2, 4, 8)) if is_stencil(group))

    def legal_when(self, group: LoopWorkload) -> Condition:
        if not is_stencil(group) or self.reach is RAGGED or (self.reach is VECTORS and group.along_rows):
            return NEVER
        return self.reach.legal_when(group) & fits_32_bits(group, self.gpu, group.rows)

    def effort(self, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> Effort:
        stencil, held = Stencil(group, self.reach.nest(group), self.windows), self.windows * self.reach.width(group)
        threads, lines = shapes[volume(stencil.axes)] / self.reach.width(group), columns / stencil.steps[2]
        # Most terms are worked out once for each load, and not for each point.
        points = (
            held * columns * (1 + stencil.loads * (1 + 8 / self.reach.width(group))) / (2 * len(group.fused.varying))
        )
        return Effort(np.ceil(np.maximum(threads, 1) / _THREADS), _THREADS, points, 2 * held, LOAD * (1 + lines / 2))

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        stencil, width = Stencil(group, self.reach.nest(group), self.windows), self.reach.width(group)
        *outer, inner = stencil.axes
        axes = *outer, sizes.axis("chunk", inner.extent // width)
        block = min(_THREADS, self.gpu.max_threads)
        b = Builder(facts, int32, ceil_div(volume(axes), block), block)
        point = b.unflatten(number := b.tile * block + b.thread, axes)

        def chunk_at(first: Point) -> Chunk:
            if width == 1:
                return Chunk.single(first)
            return Chunk.run(first, inner, width, TRUE, group.vectors(inner, width), frozenset())

        with b.when(number < b.size(volume(axes), name="threads")):
            stencil.compute(b, point | {inner: point[axes[-1]] * width}, chunk_at, partial(apply, "fma"), on_gpu=True)
        return Kernel(name := f"stencil_{self.reach.value}_x{self.windows}", (b.finish(name),))


def stencil_rules(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    """As many windows as leave the GPU enough threads. The order of a sum does not depend on that."""
    if not is_stencil(group):
        return
    for reach in (VECTORS, SCALARS):
        stride, _, length = Stencil(group, group.dense, 1).steps
        most = GpuStencil(gpu, reach, 8 if stride == 1 and length <= 8 else 4)
        yield at_least(group.rows, most.windows * reach.width(group) * gpu.wave // 4), most
        yield ALWAYS, GpuStencil(gpu, reach, 2)
    yield ALWAYS, GpuStencil(gpu, STRIDED, 2)
