"""Joins matmuls that share their rows' operand side by side, as the queries, keys and values of grouped heads do.

Nothing is copied. A column of the joined matmul reads the weights, and writes the result, of the one that it falls in.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from bucketc.ir.dtypes import bool_
from bucketc.lower.fusion.groups import LoopGroup, Write
from bucketc.lower.fusion.terms import Access, Compute, Guard, Inside, Read, Term
from bucketc.lower.restructure.copying import Copier, is_small, moved
from bucketc.lower.schedules.common.matmul_factor import PART_UNIT
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, Atom, Size

Change = dict[Atom, Size]


def join_columns(members: Sequence[MatmulWorkload]) -> LoopGroup | None:
    written = {buffer for each in members for buffer in each.fused.results}
    if not all(_can_join(members[0], each) and written.isdisjoint(each.fused.operands) for each in members):
        return None
    first, (own,) = members[0], members[0].factors[1].lines
    *starts, width = accumulate((each.n for each in members), initial=ZERO)
    column, copier = sizes.axis(own.name, width), Copier()
    guards = [Guard(column.size - start, each.n) for start, each in zip(starts, members, strict=True)]
    changes = [_renaming(each, first, guard.position) for each, guard in zip(members, guards, strict=True)]
    parts = list(zip(members, changes, guards, strict=True))
    if len({moved(each.factors[0].access, change) for each, change, _ in parts}) > 1:
        return None

    *reads, weights = (_read(each.factors[1].term, change, guard) for each, change, guard in parts)
    for read, guard in reversed(list(zip(reads, guards, strict=False))):
        weights = Compute((Inside((), bool_, *guard), read, weights), read.dtype, "where", False)
    sums, writes = copier.terms([first.term], {}, {first.factors[1].term: weights})[first.term], []
    for each, change, guard in parts:
        given: dict[Term, Term] = {x: _read(x, change, guard) for x in each.epilogue_terms if isinstance(x, Read)}
        given[each.term] = sums
        images = copier.terms([write.term for write in each.fused.writes], change, given)
        writes += [Write(_guarded(x.access, change, guard), images[x.term], x.mode) for x in each.fused.writes]
    kept = tuple(column if axis == own else axis for axis in first.fused.kept)
    return joined if is_small(joined := replace(first.fused, kept=kept, writes=tuple(writes))) else None


def _can_join(first: MatmulWorkload, other: MatmulWorkload) -> bool:
    def form(group: MatmulWorkload) -> object:
        extents = [[axis.extent for axis in own] for own in (group.factors[0].lines, group.fused.reduced)]
        return extents, group.term.dtype, group.term.tf32, [x.dtype for x in group.factors]

    is_plain = len(other.terms) == len(other.factors[1].lines) == 1 and not (other.batch or other.fused.lookups)
    is_even = other.n.value is not None and other.n.value % PART_UNIT == 0
    return is_plain and is_even and not any(x.is_computed for x in other.factors) and form(first) == form(other)


def _renaming(member: MatmulWorkload, first: MatmulWorkload, column: Size) -> Change:
    ours, theirs = ((*x.factors[0].lines, *x.fused.reduced) for x in (member, first))
    return {a: b.size for a, b in zip(ours, theirs, strict=True)} | {member.factors[1].lines[0]: column}


def _guarded(access: Access, change: Change, guard: Guard) -> Access:
    own = moved(access, change)
    return replace(own, guards=(*own.guards, guard))


def _read(term: Term, change: Change, guard: Guard) -> Term:
    assert isinstance(term, Read)
    return replace(term, access=_guarded(term.access, change, guard))
