"""Sibling products whose weights cannot be joined, because they are borrowed or passed in, share a GPU launch.

A family is some groups that do the same work on one operand, and of which none needs another. Each takes a seat: a row
of the launch's grid, and a place in each argument that differs.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bucketc.ir.kernel.statements import HorizontalFusion, Kernel
from bucketc.ir.plan import Buffer, Group
from bucketc.lower.fusion.groups import AnyGroup, LoopGroup, Program
from bucketc.lower.fusion.repeats import form_of

_MOST_SEATS = 4  # Each adds to the bytes of the launch's arguments.
_REACH = 8  # Groups that one may move ahead of. Its result takes up memory meanwhile.


def fuse_horizontally(program: Program) -> Program:
    """Moves each sibling up to the rest of its family."""
    families: list[list[AnyGroup]] = []
    for group in program.groups:
        for family in reversed(families[-_REACH:] if _factors(group) else ()):
            if any(_must_precede(other, group) for other in family):
                families.append([group])
                break
            if len(family) < _MOST_SEATS and _are_siblings(family[0], group):
                family.append(group)
                break
        else:
            families.append([group])
    joined = frozenset(group for family in families for group in family[1:])
    return replace(program, groups=tuple(group for family in families for group in family), joined=joined)


def _factors(group: AnyGroup) -> set[Buffer]:
    product = group.contraction if isinstance(group, LoopGroup) else None
    return {access.buffer for access in product.factors} if product else set()


def _must_precede(first: AnyGroup, then: AnyGroup) -> bool:
    return bool({*first.results} & {*then.operands, *then.results} or {*first.operands} & {*then.results})


def _are_siblings(a: AnyGroup, b: AnyGroup) -> bool:
    return bool(_factors(a) & _factors(b)) and form_of(a)[0] == form_of(b)[0]


def with_horizontal_fusion(groups: Sequence[Group], families: Sequence[range]) -> list[Group]:
    """The groups, with seats in the launches of those that families repeat."""
    seats: dict[int, HorizontalFusion] = {}
    for family in families:
        repeats = [groups[k].repeat for k in family]
        first = next(repeat.first for repeat in repeats if repeat)
        standing = [repeat.symbols if repeat else {} for repeat in repeats]
        differing = {x for each in standing for x in each if len({own.get(x, x) for own in standing}) > 1}
        before = seats.get(first, HorizontalFusion(0))
        seats[first] = HorizontalFusion(max(before.count, len(family)), before.symbols | differing)
    cases = {k: tuple((when, _seated(kernel, own)) for when, kernel in groups[k].cases) for k, own in seats.items()}
    firsts = (group.repeat.first if group.repeat else k for k, group in enumerate(groups))
    return [replace(group, cases=cases.get(k, group.cases)) for group, k in zip(groups, firsts, strict=True)]


def _seated(kernel: Kernel, seats: HorizontalFusion) -> Kernel:
    """Siblings would meet in a workspace, so a kernel with one runs for each in turn."""
    if len(kernel.launches) != 1 or kernel.workspace != 0:
        return kernel
    (launch,) = kernel.launches
    if any(map(seats.differ_in, (launch.grid, launch.threads, launch.cluster))):
        return kernel
    return replace(kernel, launches=(replace(launch, seats=seats),))
