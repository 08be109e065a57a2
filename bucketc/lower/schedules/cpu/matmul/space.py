"""Where each of the CPU's schedules for matmuls is wanted."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from bucketc.ir.plan import K_MAJOR, MN_MAJOR
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.matmul.factor import Factor
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import Rule
from bucketc.lower.schedules.common.search_space import LayoutVariant, SearchSpace
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.cpu.cost_model import TYPICAL, last_win
from bucketc.lower.schedules.cpu.loops.nested import Loops
from bucketc.lower.schedules.cpu.matmul.amx import STEP, Amx
from bucketc.lower.schedules.cpu.matmul.few_rows import Dots, Strips
from bucketc.lower.schedules.cpu.matmul.indirect import IndirectPanels
from bucketc.lower.schedules.cpu.matmul.operands import has_runs
from bucketc.lower.schedules.cpu.matmul.panels import HEIGHT, Panels, SplitPanels
from bucketc.symbolic.conditions import ALWAYS, at_least, at_most, is_set
from bucketc.symbolic.sizes import Size


class _AtAnyAddress(MatmulWorkload):
    """A CPU's vectors need no alignment, so an operand's major order asks only that its runs are in one piece."""

    def major_zeros(self, factor: Factor, mn_major: bool) -> list[Size]:
        return [1 - has_runs(self, factor, factor.axes(mn_major)[0])]


class CpuMatmulSpace(SearchSpace[MatmulWorkload, Cpu]):
    schedules = Panels, SplitPanels, Dots, Strips, Amx, IndirectPanels

    def __init__(self, group: MatmulWorkload, target: Cpu) -> None:
        super().__init__(_AtAnyAddress(group.fused, group.facts), target)

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, MatmulWorkload) and group.has_matrices

    def preferred(self) -> Iterator[Rule]:
        """Copying a panel pays only where enough rows use it."""
        group, cpu = self.group, self.target
        if group.factors[0].is_im2col:
            yield from self.general()
            return
        n, k = (max(np.clip(TYPICAL, *group.facts.bounds(size)), 1) for size in (group.n, group.k))
        counts, grain, dots = np.arange(1, 65), cpu.grain, Dots(cpu, cpu.registers // 8, 4, cpu.grain)
        amx = Amx(cpu, grain)
        blocked = Panels(cpu, HEIGHT, grain) if amx.legal_when(group).is_false else amx
        yield at_most(group.rows_each, 1), Dots(cpu, 1, 4, grain)
        yield at_most(group.n, cpu.lanes // 4), dots
        by_columns = (each.cycles(group, TYPICAL, counts, 16 * cpu.lanes)[0] for each in (dots, blocked))
        yield at_most(group.n, last_win(*by_columns)) & at_least(group.k, 8 * cpu.lanes), dots
        yield ALWAYS, Strips(cpu, 1, grain)
        for each in (dots, Strips(cpu, 8, grain)):
            yield at_most(group.rows_each, last_win(*(x.cycles(group, counts, n, k)[0] for x in (each, blocked)))), each
        yield at_least(group.k, STEP), amx
        if group.facts.bounds(group.k).high > TYPICAL and group.facts.bounds(group.n).low < TYPICAL // 2:
            yield ALWAYS, SplitPanels(cpu, HEIGHT, grain)
        yield from self.general()

    def batch_invariant(self) -> Iterator[Rule]:
        return self.general()

    def general(self) -> Iterator[Rule]:
        yield ALWAYS, IndirectPanels(self.target, HEIGHT, self.target.grain)
        yield ALWAYS, Panels(self.target, HEIGHT, self.target.grain)
        yield ALWAYS, Loops(self.target, False, self.target.grain)

    def variants(self) -> Iterator[LayoutVariant]:
        if not any(buffer.panel for buffer in self.group.fused.operands):
            yield LayoutVariant(is_set(K_MAJOR[0]) & is_set(K_MAJOR[1]))
            yield LayoutVariant(is_set(MN_MAJOR[1]))
        yield LayoutVariant(ALWAYS)
