"""Where a matmul on the CPU works out an operand for itself."""

from __future__ import annotations

from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.terms import Access
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.cpu.matmul.operands import extra_instructions, has_runs
from bucketc.lower.schedules.cpu.matmul.panels import HEIGHT
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, at_least, at_most
from bucketc.symbolic.sizes import Atom

_FREE = HEIGHT // 64  # Instructions for a vector that do not show beside a block's multiply-adds.


def prologue_pays(cpu: Cpu, group: MatmulWorkload) -> Condition:
    """The columns' operand is loaded in vectors once for each block of rows, so it can be worked out on the way.

    The rows' is read one element at a time, again and again.
    """
    rows, factor = group.factors
    axes = next((x for x in (factor.depth, factor.lines) if x and group.usual.step(factor.access, x[-1]) == 1), None)
    if rows.is_computed or not factor.is_computed or factor.is_quantized or factor.statistics:
        return NEVER
    if not (axes and factor.lines) or has_runs(group, factor, axes) == 0:
        return NEVER
    if not all(_is_vector(group, read, axes[-1]) for read in factor.reads):
        return NEVER
    is_shared = len(factor.batch) < len(group.batch)
    if len(factor.depth) > 1:  # Short stretches of K slow a panel's loop, which only few rows make up for.
        is_wanted = at_least(factor.depth[-1].extent, 2 * cpu.lanes) & at_most(group.m, HEIGHT // 16)
        return NEVER if is_shared else is_wanted
    if extra_instructions(factor) <= _FREE:
        return ALWAYS
    return NEVER if is_shared else at_most(group.m, HEIGHT)


def _is_vector(group: MatmulWorkload, read: Access, axis: Atom) -> bool:
    """Or one element for all the lanes. A mask that differs between them is slow on most processors."""
    return group.usual.step(read, axis) in (0, 1) and not any(axis in guard.position.axes for guard in read.guards)
