"""Pooling and depthwise convolution."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.kernel.values import Value
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.stencil import Stencil, is_stencil
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.cpu.cost_model import CpuLoops, Cycles, LoopWork, grains
from bucketc.lower.schedules.cpu.loops.nested import sweep, takes_vectors
from bucketc.lower.schedules.cpu.maths import multiply_add
from bucketc.symbolic.conditions import NEVER, Condition
from bucketc.symbolic.facts import Facts


@dataclass(frozen=True)
class CpuStencil(CpuLoops):
    """Each lane has so many neighbouring `windows`."""

    label = "cpu_stencil"

    cpu: Cpu
    windows: int
    grain: int

    @classmethod
    def candidates(cls, group: LoopWorkload, cpu: Cpu) -> Iterator[Self]:
        return (cls(cpu, windows, grain) for windows in (2, 4, 8) for grain in grains(cpu)[::2] if is_stencil(group))

    def legal_when(self, group: LoopWorkload) -> Condition:
        return takes_vectors(group) if is_stencil(group) else NEVER

    def cycles(self, group: LoopWorkload, w: LoopWork) -> Cycles:
        vectors = np.ceil(w.rows / w.lanes)
        return vectors * self._cycles_for_a_vector(group), vectors / self.windows

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        stencil, name = Stencil(group, group.dense, self.windows), f"stencil_x{self.windows}"

        def compute(b: Builder, point: Point, mask: Value) -> None:
            stencil.compute(b, point, partial(Chunk.single, mask=mask), multiply_add, on_gpu=False)

        points = int(self.grain / (self._cycles_for_a_vector(group) * self.windows) + 1) * self.cpu.lanes
        return Kernel(name, (sweep(self.cpu, facts, name, self.cpu.lanes, stencil.axes, points, compute),))

    def _cycles_for_a_vector(self, group: LoopWorkload) -> float:
        return group.columns.offset * (0.5 + Stencil(group, group.dense, self.windows).loads) + 4
