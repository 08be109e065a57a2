"""With a few rows a launch takes longer than its work, so matmuls take over that of the small groups around them.

Those that share their rows stand side by side in one launch, with the groups that read their results as epilogues.
Each of their blocks works out a norm that comes before them, and the matmul before that adds its residual.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from bucketc.ir.plan import Buffer
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import LoopGroup, SideBySideGroup
from bucketc.lower.fusion.repeats import form_of
from bucketc.lower.fusion.terms import Read, Term
from bucketc.lower.restructure.copying import Copier, is_plain, is_small
from bucketc.lower.restructure.epilogue import with_consumers
from bucketc.lower.restructure.prologue import inlined, match_axes
from bucketc.lower.restructure.versions import Replacement, Stretch
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.symbolic.conditions import Condition

_MOST_MEMBERS = 6

# Where one launch is faster than these matmuls and so many elementwise groups, and than a norm if it has one.
Pays = Callable[[SideBySideGroup, Sequence[MatmulWorkload], int], Condition]


def remembering(pays: Pays) -> Pays:
    """For one program, whose layers ask the same again and again."""
    answers = dict[Hashable, Condition]()

    def ask(group: SideBySideGroup, matmuls: Sequence[MatmulWorkload], elementwise: int) -> Condition:
        if (key := (form_of(group)[0], *(form_of(each.fused)[0] for each in matmuls), elementwise)) not in answers:
            answers[key] = pays(group, matmuls, elementwise)
        return answers[key]

    return ask


def fuse_few_rows(pays: Pays, stretch: Stretch) -> Iterator[Replacement]:
    """With the norm, and for more rows without it."""
    groups = stretch.groups
    has_residual = len(groups) > 1 and _is_matmul(groups[0]) and _is_norm(groups[1]) and len(groups[1].writes) > 1
    first = 2 if has_residual else int(_is_norm(groups[0]))
    if not (matmuls := _sharing_rows(groups[first:], stretch)):
        return
    members, consumers = with_consumers(matmuls, groups[first + len(matmuls) :], stretch)
    old = [*(each.fused for each in matmuls), *consumers]

    def replacement(also: Sequence[LoopGroup], before: Sequence[LoopGroup], own: Sequence[LoopGroup]) -> Replacement:
        group = SideBySideGroup(tuple(x.by_itself() for x in own))
        spared = [x for x in groups if x not in (*also, *old)]
        return Replacement(groups.index(old[-1]) + 1, (*before, group), pays(group, matmuls, len(consumers)), spared)

    fused = [each.fused for each in members]
    if len(fused) > _MOST_MEMBERS or any({*a.results} & {*b.operands} for a in fused for b in fused):
        return
    if first and (across := _across_norm(groups[: first - 1], groups[first - 1], members, len(matmuls), stretch)):
        yield replacement(groups[:first], *across)
    if consumers or len({form_of(each)[0] for each in fused}) > 1:  # Those of one form share a launch as it is.
        yield replacement((), (), fused)


def _across_norm(
    before: Sequence[LoopGroup], norm: LoopGroup, members: Sequence[MatmulWorkload], readers: int, stretch: Stretch
) -> tuple[Sequence[LoopGroup], list[LoopGroup]] | None:
    """What stands in the norm's place, and the members with it as their prologue."""
    operand = members[0].factors[0].access.buffer
    if operand not in norm.results or operand.role != "temporary" or stretch.readers[operand] != readers:
        return None
    if before and (moved := _into_epilogue(before[0], norm, operand, stretch)):
        before, norm = moved[:1], moved[1]
    if len(norm.writes) > 1:
        return None
    found = (inlined(norm, each.fused, each.factors[0].term) for each in members)
    fused = [each for each in found if each and operand not in each.operands]
    return (before, fused) if len(fused) == len(members) else None


def _sharing_rows(groups: Sequence[LoopGroup], stretch: Stretch) -> list[MatmulWorkload]:
    """The first matmuls, as long as they have one array of rows.

    Their operands must be the function's own, as only those are sure to have the usual layout.
    """

    def form(x: MatmulWorkload) -> object:
        return x.factors[0].access.buffer, x.m, x.k, x.term.dtype, x.term.tf32, [each.dtype for each in x.factors]

    def suits(x: MatmulWorkload) -> bool:
        is_own = not any(read.buffer.is_callers for each in (x.factors[0], *x.column_factors) for read in each.reads)
        return is_own and x.has_matrices and not (x.batch or x.factors[0].is_computed)

    found = list[MatmulWorkload]()
    for matmul in (MatmulWorkload(group, stretch.facts) for group in takewhile(_is_matmul, groups)):
        if not suits(matmul) or (found and form(matmul) != form(found[0])):
            break
        found.append(matmul)
    return found


def _is_norm(group: LoopGroup) -> bool:
    return is_plain(group) and len(group.stages) == 1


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
