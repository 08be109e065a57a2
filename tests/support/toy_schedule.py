"""A whole schedule in one file, as CONTRIBUTING.md describes it."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from bucketc.ir.dtypes import int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.targets import Gpu
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.schedule import Schedule
from bucketc.symbolic.conditions import ALWAYS
from bucketc.symbolic.sizes import ceil_div


@dataclass(frozen=True)
class OnePointEach(Schedule):
    """Each thread computes one point, in any layout."""

    label = "one_point_each"
    parameters: ClassVar = {"threads": (32, 64, 128)}

    gpu: Gpu
    threads: int

    @classmethod
    def candidates(cls, group, gpu):
        return [cls(gpu, threads) for threads in cls.parameters["threads"]]

    def legal_when(self, group):
        return ALWAYS

    def cost(self, group, shapes):
        waves = np.ceil(shapes[group.points] / self.gpu.wave)
        return 1e-6 + waves * 600 / self.gpu.generation.clock

    def build(self, group, facts):
        b = Builder(facts, int64, ceil_div(group.points, self.threads), self.threads)
        number, nest = b.tile.to(int64) * self.threads + b.thread.to(int64), group.strided
        point = Chunk.single(b.unflatten(number, nest.kept), number < b.size(group.points))
        Scope(b, group, nest, point).write(group.fused.writes)
        return Kernel(self.label, (b.finish(self.label),))
