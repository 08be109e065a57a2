"""Every target's search spaces. A group goes to the first that takes it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from bucketc.lower.fusion.groups import AnyGroup, AttentionGroup, CustomCall, SegmentGroup, SideBySideGroup, SortGroup
from bucketc.lower.schedules.common.attention.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.stencil import StencilWorkload
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import Schedule
from bucketc.lower.schedules.common.search_space import Space
from bucketc.lower.schedules.common.sort_workload import SortWorkload
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.cpu.attention import CpuAttentionSpace
from bucketc.lower.schedules.cpu.in_order import InOrderSpace, InOrderWorkload
from bucketc.lower.schedules.cpu.loops.space import CpuLoopSpace
from bucketc.lower.schedules.cpu.matmul.space import CpuMatmulSpace
from bucketc.lower.schedules.cpu.sort import CpuSortSpace
from bucketc.lower.schedules.gpu.attention.space import AttentionSpace
from bucketc.lower.schedules.gpu.custom_call import CustomSpace, CustomWorkload
from bucketc.lower.schedules.gpu.elementwise.space import ElementwiseSpace
from bucketc.lower.schedules.gpu.matmul.main_loops.side_by_side import SideBySideSpace, SideBySideWorkload
from bucketc.lower.schedules.gpu.matmul.space import MatmulSpace
from bucketc.lower.schedules.gpu.reduce.bands import BandSpace
from bucketc.lower.schedules.gpu.reduce.scan_space import ScanSpace
from bucketc.lower.schedules.gpu.reduce.space import ReduceSpace
from bucketc.lower.schedules.gpu.sorting.segment_workload import SegmentWorkload
from bucketc.lower.schedules.gpu.sorting.segments import SegmentSpace
from bucketc.lower.schedules.gpu.sorting.sort import SortSpace
from bucketc.symbolic.facts import Facts

Spaces = Sequence[type[Space]]

GPU_SPACES: Spaces = (
    CustomSpace,
    AttentionSpace,
    SortSpace,
    SegmentSpace,
    MatmulSpace,
    SideBySideSpace,
    BandSpace,
    ScanSpace,
    ReduceSpace,
    ElementwiseSpace,
)
CPU_SPACES: Spaces = CpuAttentionSpace, CpuSortSpace, InOrderSpace, CpuMatmulSpace, CpuLoopSpace


def workload_of(group: AnyGroup, facts: Facts) -> Workload:
    match group:
        case AttentionGroup():
            return AttentionWorkload(group, facts)
        case SortGroup():
            return SortWorkload(group, facts)
        case SegmentGroup():
            return SegmentWorkload(group, facts)
        case SideBySideGroup():
            return SideBySideWorkload(group, facts)
        case CustomCall():
            return CustomWorkload(group, facts)
    if group.contraction:
        return MatmulWorkload(group, facts)
    if InOrderWorkload.takes(group):
        return InOrderWorkload(group, facts)
    return (StencilWorkload if StencilWorkload.takes(group) else LoopWorkload)(group, facts)


def schedules_by_label() -> dict[str, type[Schedule[Any]]]:
    return {kind.label: kind for space in (*GPU_SPACES, *CPU_SPACES) for kind in space.schedules}
