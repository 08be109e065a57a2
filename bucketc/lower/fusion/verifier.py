"""Checks that a fused program's groups fit their buffers, and run in an order that works."""

from __future__ import annotations

from bucketc.errors import InternalError
from bucketc.ir.plan import Buffer
from bucketc.lower.fusion.groups import AnyGroup, LoopGroup, Program, SideBySideGroup
from bucketc.lower.fusion.terms import Read, axes_of


def verify_program(program: Program) -> None:
    filled = {*program.inputs, *program.constants}
    for number, group in enumerate(program.groups):
        if fault := _fault_of(group, filled):
            raise InternalError(f"group {number} {fault}.")
        filled.update(group.results)
    for buffer in program.outputs:
        if buffer not in filled and buffer.elements != 0:
            raise InternalError(f"no group writes {buffer}.")


def _fault_of(group: AnyGroup, filled: set[Buffer]) -> str:
    if unwritten := [buffer for buffer in group.operands if buffer not in filled]:
        return f"reads {unwritten[0]} before it is written"
    if given := [buffer for buffer in group.results if buffer.role in ("input", "constant")]:
        return f"writes to {given[0]}"
    if isinstance(group, SideBySideGroup):
        shared = (f"reads {buffer} as it writes it" for buffer in group.operands if buffer in group.results)
        return next(filter(None, (*shared, *(_fault_of(each, filled) for each in group.members))), "")
    if not isinstance(group, LoopGroup):
        return ""
    if misfits := [access for access in group.accesses if len(access.index) != len(access.buffer.shape)]:
        return f"has {misfits[0]}, but its rank is {len(misfits[0].buffer.shape)}"
    if foreign := axes_of(group.indices) - {*group.kept, *group.reduced}:
        return f"uses {min(axis.name for axis in foreign)}, which is not among its axes"
    moved = [(x.access, x) for x in group.terms if isinstance(x, Read)] + [(x.access, x.term) for x in group.writes]
    wrong = (f"takes {access} for {term.dtype}" for access, term in moved if term.dtype is not access.buffer.dtype)
    return next(wrong, "")
