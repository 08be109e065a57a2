"""Copies a group's terms into another iteration space."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import TypeGuard

from bucketc.ir.dtypes import DType, bool_, int64
from bucketc.lower.fusion.draft import MAX_OPERATIONS, MAX_READS, MAX_WRITES
from bucketc.lower.fusion.groups import AnyGroup, LoopGroup, Write
from bucketc.lower.fusion.terms import (
    Access,
    Checked,
    Compute,
    Guard,
    Inside,
    Number,
    Position,
    Read,
    Reduction,
    Searched,
    Term,
    lookups_of,
)
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Atom, Size, as_size, is_nonnegative, less
from bucketc.traversal import postorder


def is_plain(group: AnyGroup) -> TypeGuard[LoopGroup]:
    """Whether it has only elementwise work and reductions, at places that no data decides."""
    if not isinstance(group, LoopGroup) or group.updates or group.lookups or group.contraction or group.running:
        return False
    return not any(isinstance(term, Searched | Checked) for term in group.terms)


def can_split(term: Reduction) -> bool:
    """A partial product that overflowed could turn a 0 into NaN."""
    return not (term.op == "multiply" and term.dtype.is_float)


def for_partial_total(operand: Term) -> Term:
    """A reduction in two steps rounds only after the second."""
    return _cast(operand, operand.dtype.widened)


def total_of(partials: Access, term: Reduction) -> Term:
    dtype = partials.buffer.dtype
    return _cast(Reduction((Read((), dtype, partials),), dtype, term.op), term.dtype)


def _cast(x: Term, to: DType) -> Term:
    return x if x.dtype is to else Compute((x,), to, "cast", False)


def moved(access: Access, change: Mapping[Atom, Size]) -> Access:
    guards = (Guard(position.substitute(change), extent) for position, extent in access.guards)
    return Access(access.buffer, tuple(i.substitute(change) for i in access.index), tuple(filter(_may_fail, guards)))


def _may_fail(guard: Guard) -> bool:
    """A lookup's bounds say only what its guard lets through."""
    position, extent = guard
    return bool(lookups_of([position])) or not (is_nonnegative(position) and less(position, extent) == 1)


def integer_of(term: Term) -> Size | None:
    """Its value, if sizes and axes alone give that."""
    if isinstance(term, Position) and term.dtype is int64:
        return term.index
    if isinstance(term, Number) and term.dtype is int64 and isinstance(term.value, int | Size):
        return as_size(term.value)
    return None


def is_small(group: LoopGroup) -> bool:
    return len(group.writes) <= MAX_WRITES and len(group.reads) <= MAX_READS and len(group.terms) <= 2 * MAX_OPERATIONS


class Copier:
    """Copies that are equal become one term, and a choice that a position decides is made at once."""

    def __init__(self) -> None:
        self._made: dict[Hashable, Term] = {}

    def terms(self, roots: Iterable[Term], change: Mapping[Atom, Size], given: Mapping[Term, Term]) -> dict[Term, Term]:
        """The image of all that the roots need. The terms that are `given` have theirs already."""
        images = dict(given)
        for term in postorder(roots, lambda term: () if term in given else term.args):
            if term not in given:
                image = _folded(replace(term, args=tuple(images[arg] for arg in term.args)), change)
                own = (getattr(image, field.name) for field in fields(image))
                key: Hashable = type(image).__name__, *(x.hex() if isinstance(x, float) else x for x in own)
                images[term] = self._made.setdefault(key, image)
        return images

    def writes(self, writes: Sequence[Write], change: Mapping[Atom, Size], given: Mapping[Term, Term]) -> list[Write]:
        images = self.terms([write.term for write in writes], change, given)
        return [Write(moved(write.access, change), images[write.term], write.mode) for write in writes]


def part_along(group: LoopGroup, axis: Atom, length: Size, starts: Iterable[Size]) -> LoopGroup:
    """One group for some stretches of a kept axis, all of this length. Stretches of 1 leave no axis.

    No lookup may move along the axis.
    """
    own, copier = [] if length == 1 else [sizes.axis(axis.name, length)], Copier()
    copies = [rebuilt(group, copier, {axis: sizes.total([start, *(x.size for x in own)])}, {}) for start in starts]
    kept = tuple(x for each in group.kept for x in (own if each == axis else [each]))
    writes = tuple(write for alike in zip(*(each for each, _ in copies), strict=True) for write in alike)
    return replace(group, kept=kept, writes=writes, lookups=copies[0][1])


def rebuilt(
    group: LoopGroup, copier: Copier, change: Mapping[Atom, Size], given: Mapping[Term, Term]
) -> tuple[tuple[Write, ...], dict[str, Term]]:
    """The images of its writes and of its lookups."""
    lookups = copier.terms(group.lookups.values(), change, given)
    return tuple(copier.writes(group.writes, change, given)), {name: lookups[x] for name, x in group.lookups.items()}


def _folded(term: Term, change: Mapping[Atom, Size]) -> Term:
    match term:
        case Read():
            return replace(term, access=moved(term.access, change))
        case Inside():
            image = replace(term, index=term.index.substitute(change))
            return image if _may_fail(image.guard) else Number((), bool_, True)
        case Position():
            index = term.index.substitute(change)
            return replace(term, index=index) if index.value is None else Number((), term.dtype, index.value)
        case Compute(op="less", args=(left, right)):
            a, b = integer_of(left), integer_of(right)
            if a is not None and b is not None and (is_less := less(a, b).value) is not None:
                return Number((), bool_, bool(is_less))
        case Compute(op="where", args=(Number(value=int(choice)), yes, no)):
            return yes if choice else no
    return term
