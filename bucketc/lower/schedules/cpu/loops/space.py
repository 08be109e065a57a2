"""Where each schedule for elementwise work, reductions and scans is wanted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from bucketc.ir.plan import DENSE, TRANSPOSED
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reuse import tile_axes
from bucketc.lower.schedules.common.loops.stencil import Stencil, is_stencil
from bucketc.lower.schedules.common.schedule import Rule
from bucketc.lower.schedules.common.search_space import LayoutVariant, SearchSpace
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.cpu.cost_model import ASSUMED_THREADS, TYPICAL, CpuLoops, LoopWork, last_win
from bucketc.lower.schedules.cpu.loops.blocks import Blocks
from bucketc.lower.schedules.cpu.loops.narrow import Narrow
from bucketc.lower.schedules.cpu.loops.nested import FEW, Loops, ScalarScan
from bucketc.lower.schedules.cpu.loops.pairs import Pairs
from bucketc.lower.schedules.cpu.loops.register_transpose import RegisterTranspose
from bucketc.lower.schedules.cpu.loops.row_scan import RowScan
from bucketc.lower.schedules.cpu.loops.rows import Rows
from bucketc.lower.schedules.cpu.loops.short_rows import ShortRows
from bucketc.lower.schedules.cpu.loops.split_reduce import SplitReduce
from bucketc.lower.schedules.cpu.loops.windows import CpuStencil
from bucketc.lower.schedules.cpu.vectorize import points_in_a_tile
from bucketc.symbolic.conditions import ALWAYS, NEVER, at_least, at_most, is_set, multiple_of


class CpuLoopSpace(SearchSpace[LoopWorkload, Cpu]):
    schedules = (
        *(Loops, Rows, ShortRows, Narrow, Blocks, RegisterTranspose),
        *(RowScan, ScalarScan, SplitReduce, Pairs, CpuStencil),
    )

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, LoopWorkload)

    def preferred(self) -> Iterator[Rule]:
        yield from _reused(self.group, self.target)
        yield from _dense(self.group, self.target, invariant=False)
        yield from _any_layout(self.group, self.target)
        yield from self.general()

    def batch_invariant(self) -> Iterable[Rule]:
        if not self.group.fused.reduced:
            return self.preferred()
        return (*_dense(self.group, self.target, invariant=True), *self.general())

    def general(self) -> Iterator[Rule]:
        yield ALWAYS, Loops(self.target, False, self.target.grain)

    def variants(self) -> Iterator[LayoutVariant]:
        yield LayoutVariant(is_set(DENSE))


def _reused(group: LoopWorkload, cpu: Cpu) -> Iterator[Rule]:
    """Where enough rows use a panel to pay for its copy, and its lanes are mostly full."""
    if axes := tile_axes(group, group.strided):
        yield at_least(axes[0].extent, 4 * cpu.lanes) & at_least(axes[1].extent, cpu.lanes), Pairs(cpu, cpu.grain)


def _dense(group: LoopWorkload, cpu: Cpu, invariant: bool) -> Iterator[Rule]:
    """If `invariant`, the order of a row's sum does not depend on how many rows there are."""
    grain, vectors = cpu.grain, Loops(cpu, True, cpu.grain)
    if not group.fused.reduced:
        yield from _narrow(group, cpu)
        yield ALWAYS, Blocks(cpu, 8, grain)
        yield ALWAYS, vectors
    elif is_stencil(group):
        most = cpu.registers // 4  # A load for a window that does not exist is slow if its page does not either.
        yield at_least(Stencil(group, group.dense, most).slide.extent, most // 2), CpuStencil(cpu, most, grain)
        yield ALWAYS, CpuStencil(cpu, 1, grain)
    elif group.fused.running:
        yield NEVER if group.along_rows else ALWAYS, vectors
        has_rows, by_bands = at_least(group.rows, cpu.lanes // 2), RegisterTranspose(cpu, grain)
        if not by_bands.legal_when(group).is_false:
            for edge, each in _shortest_rows(group, cpu, [ScalarScan(cpu, grain)], by_bands):
                yield at_most(group.columns, edge), each
        yield has_rows & at_most(group.columns, FEW * cpu.lanes), by_bands
        yield NEVER if invariant else at_least(group.columns, FEW), RowScan(cpu, grain)
        yield has_rows, by_bands  # It adds in the order in which scalars do.
    elif group.along_rows:
        short = ShortRows(cpu, grain)
        for edge, each in _shortest_rows(group, cpu, [vectors, RegisterTranspose(cpu, grain)], short):
            yield at_most(group.columns, edge), each
        yield ALWAYS, short
        if not invariant:
            long = at_least(group.columns, 32 * points_in_a_tile(group, grain, cpu.lanes))
            yield at_most(group.rows, ASSUMED_THREADS - 1) & long, SplitReduce(cpu, grain)
        yield ALWAYS, Rows(cpu, True, grain)
        yield ALWAYS, Rows(cpu, False, grain)
    else:
        yield at_most(group.columns, FEW), vectors
        yield ALWAYS, SplitReduce(cpu, grain, 128, invariant)


def _any_layout(group: LoopWorkload, cpu: Cpu) -> Iterator[Rule]:
    """Vectors lie along whichever axis the main operand runs."""
    transposed = is_set(TRANSPOSED)
    yield transposed, Blocks(cpu, 8, cpu.grain, strided=True)
    yield ~transposed if group.along_rows else transposed, Rows(cpu, False, cpu.grain, strided=True)
    if group.strided.kept:
        yield NEVER if group.fused.running and group.along_rows else ALWAYS, Loops(cpu, True, cpu.grain, strided=True)


def _narrow(group: LoopWorkload, cpu: Cpu) -> Iterator[Rule]:
    narrow, blocks = Narrow(cpu, cpu.grain), Blocks(cpu, 8, cpu.grain)
    if group.crossed:  # With one row there is nothing to transpose.
        yield at_most(group.crossed[0].extent, 1), Loops(cpu, True, cpu.grain, strided=True)
    if not narrow.legal_when(group).is_false:
        other = Loops(cpu, True, cpu.grain) if blocks.legal_when(group).is_false else blocks
        length = group.packed.kept[-1].extent
        for edge, each in _shortest_rows(group, cpu, [narrow, RegisterTranspose(cpu, cpu.grain)], other):
            yield at_most(length, edge) - (multiple_of(length, cpu.lanes) if each is narrow else NEVER), each


def _shortest_rows(
    group: LoopWorkload, cpu: Cpu, rivals: Sequence[CpuLoops], other: CpuLoops
) -> list[tuple[int, CpuLoops]]:
    """The length up to which each of the rivals beats those after it, and the other."""
    lengths = np.arange(1, 2 * cpu.lanes)
    rows, columns = (TYPICAL, lengths) if group.fused.reduced else (TYPICAL * lengths, 1)

    def cycles_of(schedule: CpuLoops) -> Any:
        return schedule.cycles(group, LoopWork(schedule, group, rows, columns, lengths))[0]

    best, found = cycles_of(other), list[tuple[int, CpuLoops]]()
    for each in (each for each in reversed(rivals) if not each.legal_when(group).is_false):
        cycles = cycles_of(each)
        found.insert(0, (edge := last_win(cycles[: each.longest_row], best[: each.longest_row]), each))
        best = np.where(lengths <= edge, cycles, best)
    return found
