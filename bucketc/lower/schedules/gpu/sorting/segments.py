"""The totals of segments on a GPU. A thread has one column of one chunk."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from bucketc.ir.dtypes import NDArray, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel, Launch
from bucketc.ir.kernel.values import Value
from bucketc.ir.targets import Gpu
from bucketc.lower.schedules.common.schedule import Rule
from bucketc.lower.schedules.common.search_space import SearchSpace
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import LATER_LAUNCH_SECONDS, LAUNCH_SECONDS
from bucketc.lower.schedules.gpu.roofline import LOAD
from bucketc.lower.schedules.gpu.sorting.segment_workload import AT_ONCE, SegmentWorkload
from bucketc.symbolic.conditions import ALWAYS, Condition
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ceil_div

_THREADS = 64


@dataclass(frozen=True)
class Segments(GpuSchedule[SegmentWorkload]):
    label = "segments"

    gpu: Gpu

    def legal_when(self, group: SegmentWorkload) -> Condition:
        return ALWAYS

    def cost(self, group: SegmentWorkload, shapes: Shapes) -> NDArray:
        cycles = np.maximum(
            shapes[group.span] * 2 * LOAD / AT_ONCE, shapes[group.demand.bytes] / self.gpu.bytes_per_cycle
        )
        return np.asarray(LAUNCH_SECONDS + LATER_LAUNCH_SECONDS + cycles / self.gpu.generation.clock)

    def build(self, group: SegmentWorkload, facts: Facts) -> Kernel:
        def launch(name: str, phase: Callable[[Builder, Value, Value], None]) -> Launch:
            b = Builder(facts, int64, ceil_div(count := group.chunks * group.columns, _THREADS), _THREADS)
            number = b.tile.to(int64) * _THREADS + b.thread.to(int64)
            with b.when(number < b.size(count, name="threads")):
                phase(b, *b.divide(number, group.columns))
            return b.finish(name)

        launches = launch("segments_in_chunks", group.in_chunks), launch("segments_across_chunks", group.across_chunks)
        return Kernel(self.label, launches)


class SegmentSpace(SearchSpace[SegmentWorkload, Gpu]):
    schedules = (Segments,)

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, SegmentWorkload)

    def preferred(self) -> Iterator[Rule]:
        return self.general()

    def general(self) -> Iterator[Rule]:
        yield ALWAYS, Segments(self.target)
