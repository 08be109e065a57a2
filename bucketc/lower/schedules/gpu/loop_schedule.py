"""What the GPU's schedules for elementwise work, reductions and scans share."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.plan import UNPADDED
from bucketc.ir.super_kernel import block_threads
from bucketc.ir.targets import WARP, Gpu
from bucketc.lazy import cached_property
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach
from bucketc.lower.schedules.common.schedule import Rule, Schedule
from bucketc.lower.schedules.common.search_space import LayoutVariant, Policy, SearchSpace
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.lower.schedules.gpu.roofline import Effort, loop_seconds
from bucketc.symbolic.conditions import Condition, is_set, multiple_of

THREAD_COUNTS, UNROLLS = range(WARP, 1025, WARP), range(1, 9)  # What `Pinned` takes for threads, and for unrolling.
VECTORS, RAGGED, SCALARS, STRIDED = Reach.VECTORS, Reach.RAGGED, Reach.SCALARS, Reach.STRIDED
Ladder = tuple[tuple[int, int], ...]  # Lanes for a row, and chunks for each of them.
VECTOR_LADDER: Ladder = (1, 1), (2, 2), (8, 1), (8, 2), (16, 2), (16, 4), (32, 4)


class LoopSchedule(GpuSchedule[LoopWorkload]):
    reach: Reach

    def effort(self, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> Effort:
        raise NotImplementedError

    def cost(self, group: LoopWorkload, shapes: Shapes) -> NDArray:
        rows, columns = (np.maximum(shapes[size], 1) for size in (group.rows, group.columns))
        return loop_seconds(self.gpu, self.effort(group, shapes, rows, columns), self.reach, group, shapes)

    @property
    def variant(self) -> Hashable:
        return "whole vectors" if self.reach is VECTORS else "any length"

    @property
    def kind(self) -> Hashable:
        return self.label, self.reach

    @property
    def is_wide(self) -> bool:
        """Whether it has 64-bit indices."""
        return False

    @property
    def is_general(self) -> bool:
        return self.reach is STRIDED


LoopRule = tuple[Condition, LoopSchedule]


class LoopSpace(SearchSpace[LoopWorkload, Gpu]):
    def preferred(self) -> Iterable[LoopRule]:
        raise NotImplementedError

    def general(self) -> Iterator[Rule]:
        yield from self.fastest(each for each in self._usual if each.is_general)
        wide = [(wanted, each) for wanted, each in self.preferred() if each.is_wide]
        yield from ((wanted, each) for wanted, each in wide[-2:] if each.is_general)

    def variants(self) -> Iterator[LayoutVariant]:
        group = self.group
        if group.inner:
            even, any_length = VECTORS.legal_when(group), RAGGED.legal_when(group)
            if group.crossed:
                yield LayoutVariant(even & multiple_of(group.crossed[0].extent, group.width), "whole vectors")
            yield LayoutVariant(even, "whole vectors")
            yield LayoutVariant((any_length & is_set(UNPADDED)) - even, "any length")

    def candidates(self) -> Sequence[Schedule[LoopWorkload]]:
        return list(dict.fromkeys((*self._usual, *super().candidates())))

    def in_super_kernel(self, policy: Policy) -> Iterable[Rule]:
        """As on a GPU with small blocks and no clusters."""
        small = replace(self.target, max_threads=block_threads(self.target), max_cluster=1)
        return (each.as_step(self.group, wanted) for wanted, each in policy(type(self)(self.group, small)))

    @cached_property
    def _usual(self) -> list[LoopSchedule]:
        return list(dict.fromkeys(each for _, each in self.preferred() if not each.is_wide))


def unroll_for(group: LoopWorkload, wanted: int) -> int:
    """Less for a long body, which hides its loads by itself and would be slow to compile."""
    weight = len(group.fused.terms) + 4 * len(group.fused.reads)
    return max(wanted // (1 if weight <= 64 else 2 if weight <= 128 else 4), 1)


def row_slots(group: LoopWorkload) -> int:
    """A thread has registers for some 32 values that outlive a reduction."""
    return max(unroll_for(group, 32 // group.width) >> (group.fused.held - 1).bit_length(), 1)
