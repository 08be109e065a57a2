"""Horizontal fusion: matmuls whose weights cannot be joined, as they are borrowed or passed in, share a GPU launch.

Its members are groups that do the same work on one operand, and of which none needs another. Each has a row of the
launch's grid, and a place in each argument that differs.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bucketc.ir.kernel.statements import HorizontalFusion, Kernel
from bucketc.ir.plan import Buffer, Group
from bucketc.lower.fusion.groups import AnyGroup, LoopGroup, Program, must_precede
from bucketc.lower.fusion.repeats import form_of
from bucketc.lower.fusion.terms import Read

_MOST_MEMBERS = 4  # Each adds to the bytes of the launch's arguments.
_REACH = 8  # Groups that one may move ahead of. Its result takes up memory meanwhile.


def fuse_horizontally(program: Program) -> Program:
    """Moves each member up to the rest of its fusion, and any other matmul to one with which it shares an operand."""
    fusions: list[list[AnyGroup]] = []
    for group in program.groups:
        beside = None
        for at in reversed(range(len(fusions))[-_REACH:]) if _factors(group) else ():
            members, is_needed = fusions[at], any(must_precede(other, group) for other in fusions[at])
            if len(members) < _MOST_MEMBERS and not is_needed and _can_fuse(members[0], group):
                members.append(group)
                break
            beside = beside or (at + 1 if _factors(members[0]) & _factors(group) else None)
            if is_needed:
                fusions.insert(beside or len(fusions), [group])
                break
        else:
            fusions.insert(beside or len(fusions), [group])
    joined = frozenset(group for members in fusions for group in members[1:])
    return replace(program, groups=tuple(group for members in fusions for group in members), joined=joined)


def _factors(group: AnyGroup) -> set[Buffer]:
    matmul = group.contraction if isinstance(group, LoopGroup) else None
    return {x.access.buffer for x in matmul.operands if isinstance(x, Read)} if matmul else set()


def _can_fuse(a: AnyGroup, b: AnyGroup) -> bool:
    return bool(_factors(a) & _factors(b)) and form_of(a)[0] == form_of(b)[0]


def with_horizontal_fusion(groups: Sequence[Group], fusions: Sequence[range]) -> list[Group]:
    """The groups, with room for the members in the launches of those that the fusions repeat."""
    by_first: dict[int, HorizontalFusion] = {}
    for members in fusions:
        repeats = [groups[k].repeat for k in members]
        first = next(repeat.first for repeat in repeats if repeat)
        standing = [repeat.symbols if repeat else {} for repeat in repeats]
        differing = {x for each in standing for x in each if len({own.get(x, x) for own in standing}) > 1}
        before = by_first.get(first, HorizontalFusion(0))
        by_first[first] = HorizontalFusion(max(before.count, len(members)), before.symbols | differing)
    cases = {k: tuple((when, _fused(kernel, own)) for when, kernel in groups[k].cases) for k, own in by_first.items()}
    firsts = (group.repeat.first if group.repeat else k for k, group in enumerate(groups))
    return [replace(group, cases=cases.get(k, group.cases)) for group, k in zip(groups, firsts, strict=True)]


def _fused(kernel: Kernel, fusion: HorizontalFusion) -> Kernel:
    """Members would meet in a workspace, so a kernel with one is launched for each."""
    if len(kernel.launches) != 1 or kernel.workspace != 0:
        return kernel
    (launch,) = kernel.launches
    if any(map(fusion.differ_in, (launch.grid, launch.threads, launch.cluster))):
        return kernel
    return replace(kernel, launches=(replace(launch, horizontal=fusion),))
