"""Where each schedule is wanted by default, and the others that are worth timing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.plan import ACROSS_K, ALONG_K, DENSE, TRANSPOSED
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import Schedule
from bucketc.lower.schedules.cpu.cost_model import ASSUMED_THREADS, matmul_cycles, row_cycles
from bucketc.lower.schedules.cpu.loops.blocks import Blocks
from bucketc.lower.schedules.cpu.loops.narrow import Narrow
from bucketc.lower.schedules.cpu.loops.nested import FEW, Loops
from bucketc.lower.schedules.cpu.loops.register_transpose import RegisterTranspose
from bucketc.lower.schedules.cpu.loops.row_scan import RowScan
from bucketc.lower.schedules.cpu.loops.rows import Rows
from bucketc.lower.schedules.cpu.loops.short_rows import ShortRows
from bucketc.lower.schedules.cpu.loops.split_reduce import SplitReduce
from bucketc.lower.schedules.cpu.matmul.few_rows import Dots, Strips
from bucketc.lower.schedules.cpu.matmul.panels import ROWS, Panels
from bucketc.lower.schedules.cpu.vectorize import points_in_a_tile
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, at_least, at_most, is_set, multiple_of

Rule = tuple[Condition, Schedule]

_HEIGHT = 86 * ROWS
_TYPICAL = 1024  # What the model takes a size for that the edge is not about.
ONE_THREAD = 1 << 40  # A grain that no call reaches.


def cpu_rules(group: LoopWorkload, cpu: Cpu, invariant: bool = False) -> Iterator[Rule]:
    """If `invariant`, the order of a row's sum does not depend on how many rows there are."""
    grain, vectors = cpu.grain, Loops(cpu, True, cpu.grain)
    if isinstance(group, MatmulWorkload) and group.has_matrices:
        yield from () if invariant else _few_rows(group, cpu)
    elif not group.fused.reduced:
        yield from _narrow(group, cpu)
        yield ALWAYS, Blocks(cpu, 8, grain)
        yield ALWAYS, vectors
    elif group.fused.running:
        yield NEVER if group.along_rows else ALWAYS, vectors
        yield NEVER if invariant else at_least(group.columns, max(cpu.lanes, FEW)), RowScan(cpu, grain)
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
    if not (invariant or (isinstance(group, MatmulWorkload) and group.has_matrices)):
        yield from _any_layout(group, cpu)
    yield from general_rules(group, cpu)


def _any_layout(group: LoopWorkload, cpu: Cpu) -> Iterator[Rule]:
    """Vectors lie along whichever axis the main operand runs."""
    turned = is_set(TRANSPOSED)
    yield turned, Blocks(cpu, 8, cpu.grain, strided=True)
    yield ~turned if group.along_rows else turned, Rows(cpu, False, cpu.grain, strided=True)
    if group.strided.kept:
        yield NEVER if group.fused.running and group.along_rows else ALWAYS, Loops(cpu, True, cpu.grain, strided=True)


def _narrow(group: LoopWorkload, cpu: Cpu) -> Iterator[Rule]:
    narrow, blocks = Narrow(cpu, cpu.grain), Blocks(cpu, 8, cpu.grain)
    if group.crossed:  # With one row there is nothing to turn.
        yield at_most(group.crossed[0].extent, 1), Loops(cpu, True, cpu.grain, strided=True)
    if not narrow.legal_when(group).is_false:
        other = Loops(cpu, True, cpu.grain) if blocks.legal_when(group).is_false else blocks
        length = group.packed.kept[-1].extent
        for edge, each in _shortest_rows(group, cpu, [narrow, RegisterTranspose(cpu, cpu.grain)], other):
            yield at_most(length, edge) - (multiple_of(length, cpu.lanes) if each is narrow else NEVER), each


def _shortest_rows(
    group: LoopWorkload, cpu: Cpu, rivals: Sequence[Schedule], other: Schedule
) -> list[tuple[int, Schedule]]:
    """The length up to which each of the rivals beats those after it, and the other."""
    lengths = np.arange(1, 2 * cpu.lanes)
    rows, columns = (_TYPICAL, lengths) if group.fused.reduced else (_TYPICAL * lengths, 1)
    best, found = row_cycles(other, group, rows, columns, lengths)[0], list[tuple[int, Schedule]]()
    for each in (each for each in reversed(rivals) if not each.legal_when(group).is_false):
        cycles, reach = row_cycles(each, group, rows, columns, lengths)[0], getattr(each, "reach", None)
        found.insert(0, (edge := _last_win(cycles[:reach], best[:reach]), each))
        best = np.where(lengths <= edge, cycles, best)
    return found


def _few_rows(group: MatmulWorkload, cpu: Cpu) -> Iterator[Rule]:
    """Copying a panel pays only where enough rows use it."""
    n, k = (max(np.clip(_TYPICAL, *group.facts.bounds(size)), 1) for size in (group.n, group.k))
    counts, grain, dots = np.arange(1, 65), cpu.grain, Dots(cpu, cpu.registers // 8, 4, cpu.grain)
    panels = matmul_cycles(Panels(cpu, _HEIGHT, grain), group, counts, n, k)[0]
    yield at_most(group.m, 1), Dots(cpu, 1, 4, grain)
    yield at_most(group.n, cpu.lanes // 4), dots
    yield ALWAYS, Strips(cpu, 1, grain)
    for each in (dots, Strips(cpu, 8, grain)):
        yield at_most(group.m, _last_win(matmul_cycles(each, group, counts, n, k)[0], panels)), each


def _last_win(cycles: NDArray, others: NDArray) -> int:
    """The edge, counting from 1, below which the first schedule saves the most."""
    return int(np.argmax(np.cumsum([0, *(1 - cycles / others)])))


def general_rules(group: LoopWorkload, cpu: Cpu) -> Iterator[Rule]:
    yield ALWAYS, Panels(cpu, _HEIGHT, cpu.grain)
    yield ALWAYS, Loops(cpu, False, cpu.grain)


def offers(group: LoopWorkload, cpu: Cpu) -> Iterator[tuple[Condition, list[Schedule]]]:
    """For each layout. Every schedule comes with small tiles, with large ones, and with all the work on one thread."""
    grains = cpu.grain, 8 * cpu.grain, ONE_THREAD
    if isinstance(group, MatmulWorkload) and group.has_matrices:
        panels: list[Schedule] = [Panels(cpu, n * ROWS, grain) for n in (16, 43, 86, 171) for grain in grains[::2]]
        dots = [Dots(cpu, rows, 4, grain) for rows in (1, 2, cpu.registers // 8) for grain in grains[::2]]
        strips = [Strips(cpu, rows, grain) for rows in (1, 4, 8, 16) for grain in grains[::2]]
        if not any(buffer.panel for buffer in group.fused.operands):
            yield is_set(ALONG_K[0]) & is_set(ALONG_K[1]), [*panels, *dict.fromkeys(dots)]
            yield is_set(ACROSS_K[1]), [*panels, *strips]
        yield ALWAYS, panels
        return
    schedules: list[Schedule] = []
    for grain in grains:
        schedules += [
            Loops(cpu, True, grain),
            Loops(cpu, False, grain),
            Rows(cpu, False, grain),
            Rows(cpu, True, grain),
        ]
        schedules += [ShortRows(cpu, grain), Narrow(cpu, grain), *(Blocks(cpu, height, grain) for height in (2, 8, 16))]
        schedules += [RegisterTranspose(cpu, grain), RowScan(cpu, grain)]
        schedules += [SplitReduce(cpu, grain, depth) for depth in (0, 32, 128, 512) if grain != ONE_THREAD]
    yield is_set(DENSE), schedules
