"""The totals of segments on a CPU. The lanes lie along the columns."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bucketc.ir.dtypes import NDArray, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel, Launch
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.schedule import Rule, Schedule
from bucketc.lower.schedules.common.search_space import SearchSpace
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.sorting.segments import Phase, SegmentWorkload
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.cpu.cost_model import cpu_seconds
from bucketc.lower.schedules.cpu.vectorize import TileRange, each, each_vector, tile_of
from bucketc.symbolic.conditions import ALWAYS, Condition
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Size, ceil_div


@dataclass(frozen=True)
class CpuSegments(Schedule[SegmentWorkload]):
    label = "cpu_segments"

    cpu: Cpu

    def legal_when(self, group: SegmentWorkload) -> Condition:
        return ALWAYS

    def cost(self, group: SegmentWorkload, shapes: Shapes) -> NDArray:
        return cpu_seconds(shapes[group.chunks * self._cycles(group)], shapes[group.chunks], self.cpu.grain, 2)

    def build(self, group: SegmentWorkload, facts: Facts) -> Kernel:
        cut = TileRange(group.chunks, self.cpu.grain // (self._cycles(group) + 1) + 1)

        def launch(name: str, phase: Phase) -> Launch:
            b = Builder(facts, int64, cut.count, 1 if group.columns == 1 else self.cpu.lanes)
            columns = partial(each_vector, b, self.cpu, 0, b.size(group.columns))
            each(b, *cut.ends(b, tile_of(b)), lambda chunk: columns(partial(phase, b, chunk)))
            return b.finish(name)

        return Kernel(self.label, tuple(launch(*own) for own in group.phases(1).items()))

    def _cycles(self, group: SegmentWorkload) -> Size:
        """For a chunk."""
        return 8 * group.span * ceil_div(group.columns, self.cpu.lanes)


class CpuSegmentSpace(SearchSpace[SegmentWorkload, Cpu]):
    schedules = (CpuSegments,)

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, SegmentWorkload)

    def preferred(self) -> Iterator[Rule]:
        return self.general()

    def general(self) -> Iterator[Rule]:
        yield ALWAYS, CpuSegments(self.target)
