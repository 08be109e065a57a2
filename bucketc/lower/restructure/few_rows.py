"""With a few rows a launch takes longer than a norm does, so the matmuls on either side of one share its work out.

The one before adds the residual in its epilogue. Those after are joined, and each of their blocks works the norm out.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from bucketc.ir.plan import Buffer
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import LoopGroup
from bucketc.lower.fusion.repeats import form_of
from bucketc.lower.fusion.terms import Read, Term
from bucketc.lower.restructure.columns import join_columns
from bucketc.lower.restructure.copying import Copier, is_plain, is_small
from bucketc.lower.restructure.prologue import inlined, match_axes
from bucketc.lower.restructure.versions import Replacement, Stretch
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.symbolic.conditions import Condition

# Where a matmul is faster than those that it replaces, and a norm if it has one.
Pays = Callable[[MatmulWorkload, Sequence[MatmulWorkload]], Condition]


def fuse_few_rows(pays: Pays, stretch: Stretch) -> Replacement | None:
    at = next((k for k, group in enumerate(stretch.groups[:2]) if is_plain(group) and group.reductions), -1)
    return _across_norm(pays, stretch, at) if at >= 0 else _side_by_side(pays, stretch)


def _side_by_side(pays: Pays, stretch: Stretch) -> Replacement | None:
    """Matmuls of one form share a launch as it is."""
    if len(stretch.groups) < 2 or {*stretch.groups[0].operands}.isdisjoint(stretch.groups[1].operands):
        return None
    members = _sharing_rows(stretch.groups, stretch)
    if len({form_of(each.fused)[0] for each in members}) < 2 or not (joined := join_columns(members)):
        return None
    return Replacement(len(members), (joined,), pays(MatmulWorkload(joined, stretch.facts), members))


def _across_norm(pays: Pays, stretch: Stretch, at: int) -> Replacement | None:
    before, norm = stretch.groups[:at], stretch.groups[at]
    if len(norm.stages) > 1 or not (members := _sharing_rows(stretch.groups[at + 1 :], stretch)):
        return None
    operand = members[0].factors[0].access.buffer
    if operand not in norm.results or operand.role != "temporary" or stretch.readers[operand] != len(members):
        return None
    if before and len(norm.writes) > 1 and (moved := _into_epilogue(before[0], norm, operand, stretch)):
        before, norm = moved[:1], moved[1]
    elif before or len(norm.writes) > 1:
        return None
    if not (joined := members[0].fused if len(members) == 1 else join_columns(members)):
        return None
    rows = MatmulWorkload(joined, stretch.facts).factors[0].term
    if not (fused := inlined(norm, joined, rows)) or operand in fused.operands:
        return None
    return Replacement(at + 1 + len(members), (*before, fused), pays(MatmulWorkload(fused, stretch.facts), members))


def _sharing_rows(groups: Sequence[LoopGroup], stretch: Stretch) -> list[MatmulWorkload]:
    """The first matmuls, as long as their rows lie in one array."""
    matmuls = (MatmulWorkload(group, stretch.facts) for group in takewhile(_is_matmul, groups))
    found = list(takewhile(lambda x: x.has_matrices and not x.factors[0].is_computed, matmuls))
    return list(takewhile(lambda x: x.factors[0].access.buffer is found[0].factors[0].access.buffer, found))


def _is_matmul(group: LoopGroup) -> bool:
    return bool(group.contraction and not (group.contraction.is_convolution or group.lookups))


def _into_epilogue(
    matmul: LoopGroup, norm: LoopGroup, operand: Buffer, stretch: Stretch
) -> tuple[LoopGroup, LoopGroup] | None:
    """The matmul with the norm's other writes, and the norm as it then reads those."""
    kept = [write for write in norm.writes if write.access.buffer is operand]
    others = [write for write in norm.writes if write.access.buffer is not operand]
    if not _is_matmul(matmul) or len(matmul.writes) > 1 or len(kept) > 1:
        return None
    (result,), whole = matmul.writes, {*norm.kept, *norm.reduced}
    buffer = result.access.buffer
    reads = [term for term in norm.terms if isinstance(term, Read) and term.access.buffer is buffer]
    if len(reads) != 1 or reads[0].access.guards or result.access.guards or buffer.elements != volume(list(whole)):
        return None
    if any(x.term in norm.after_reductions or x.access.axes != whole or x.access.buffer.is_callers for x in others):
        return None
    if not (matched := match_axes(reads[0].access, result.access)) or matched[1] or matched[0].keys() != whole:
        return None
    stored: dict[Term, Term] = {x.term: Read((), x.term.dtype, x.access) for x in others if not x.access.guards}
    rest = replace(norm, writes=tuple(Copier().writes(kept, {}, stored)))
    is_read = buffer in rest.operands or buffer.role != "temporary" or stretch.readers[buffer] > 1
    writes = *Copier().writes(others, matched[0], {reads[0]: result.term}), *matmul.writes * is_read
    longer = replace(matmul, writes=writes)
    return (longer, rest) if longer.contraction and is_small(longer) else None
