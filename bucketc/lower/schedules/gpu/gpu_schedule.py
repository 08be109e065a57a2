"""What all schedules for a GPU share."""

from __future__ import annotations

from dataclasses import replace

from bucketc.ir.targets import Gpu
from bucketc.lower.schedules.common.schedule import Schedule, W
from bucketc.symbolic.conditions import Condition

_BOUNDLESS = 1 << 70


class GpuSchedule(Schedule[W]):
    gpu: Gpu

    def legal_at_any_size(self, group: W) -> Condition:
        return self.with_settings(gpu=replace(self.gpu, index_limit=_BOUNDLESS)).legal_when(group)
