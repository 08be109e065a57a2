"""Prologue fusion: a matmul works out an operand as it loads it, in place of reading what an earlier group stored.

Every tile that uses an element computes it again. So it pays where those are few, and the target says where that is.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import permutations

from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import LoopGroup, Write
from bucketc.lower.fusion.terms import Access, Checked, Read, Searched, Term
from bucketc.lower.restructure.copying import Copier, is_small, rebuilt
from bucketc.lower.restructure.versions import Replacement, Stretch
from bucketc.lower.schedules.common.matmul.factor import axes_of, reads_of
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, at_least
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import Atom, Size

Change = dict[Atom, Size]


def fuse_prologue(pays: Callable[[MatmulWorkload], Condition], stretch: Stretch) -> Replacement | None:
    """Of two computed operands it takes the columns', which are the weights as a rule."""
    count = next((k for k, group in enumerate(stretch.groups) if group.contraction), 0)
    before, matmul = stretch.groups[:count], stretch.groups[count]
    if not before or not matmul.contraction or matmul.contraction.is_convolution:
        return None
    plain = MatmulWorkload(matmul, stretch.facts)
    table = (plain.groups.table,) if plain.groups else ()
    if not all(group.results == table or _only_feeds(group, matmul, stretch) for group in before):
        return None
    for factor in plain.factors[:1] if plain.groups else reversed(plain.factors):
        producer = next((group for group in before if group.results == (factor.access.buffer,)), None)
        if producer and (fused := inlined(producer, matmul, factor.term)):
            group = MatmulWorkload(fused, stretch.facts)
            when = pays(group) if group.has_matrices else NEVER
            if any(isinstance(term, Checked) for term in producer.terms):  # With no result, no index would be checked.
                when &= at_least(group.elements, 1)
            if not when.under(stretch.facts).is_false:
                return Replacement(count + 1, (*(x for x in before if x is not producer), fused), when)
    return None


def _only_feeds(group: LoopGroup, matmul: LoopGroup, stretch: Stretch) -> bool:
    """Whether its one result is an operand of the matmul, and nothing else."""
    buffer, *others = group.results
    assert matmul.contraction
    reads = [term for term in matmul.terms if isinstance(term, Read) and term.access.buffer is buffer]
    is_private = buffer.role == "temporary" and stretch.readers[buffer] == 1 and not others
    return is_private and len(reads) == 1 and matmul.contraction.operands.count(reads[0]) == 1


def inlined(producer: LoopGroup, matmul: LoopGroup, operand: Term) -> LoopGroup | None:
    assert isinstance(operand, Read)
    (write,), read = producer.writes, operand.access
    is_local = not (producer.running or any(isinstance(term, Searched) for term in producer.terms))
    is_whole = volume(list(read.axes)) == read.buffer.elements and not write.access.guards
    if not (is_local and is_whole and reads_of(write.term)) or producer.lookups.keys() & matmul.lookups.keys():
        return None
    if (matched := match_axes(write.access, read)) is None:
        return None
    change, splits = matched
    kept, reduced = (
        tuple(x for axis in own for x in splits.get(axis, (axis,))) for own in (matmul.kept, matmul.reduced)
    )
    # A reduction stays one over a whole row only if it runs along K.
    along = {change[axis].atom if axis in change else None for axis in producer.reduced}
    if along and (len(producer.stages) > 1 or along != {*reduced}):
        return None
    copier = Copier()
    (own_write,), lookups = rebuilt(
        replace(producer, writes=(Write(Access(read.buffer, ()), write.term),)), copier, change, {}
    )
    if axes_of(own_write.term) != {x for axis in read.axes for x in splits.get(axis, (axis,))}:
        return None  # It is broadcast, and the matmul would lose an axis.
    joined = {axis: _position(parts) for axis, parts in splits.items()}
    writes, own = rebuilt(matmul, copier, joined, {operand: own_write.term})
    fused = replace(matmul, kept=kept, reduced=reduced, writes=writes, lookups=lookups | own)
    return fused if is_small(fused) else None


def match_axes(written: Access, read: Access) -> tuple[Change, dict[Atom, tuple[Atom, ...]]] | None:
    """The index of the reader for each axis of the writer. Where the writer has split an axis, the reader does too."""
    change, splits = Change(), dict[Atom, tuple[Atom, ...]]()
    for own, wanted in zip(written.index, read.index, strict=True):
        axes = sorted(own.axes, key=lambda axis: axis.key)
        order = next((each for each in permutations(axes) if _position(each) == own), None)
        if order is None or not change.keys().isdisjoint(order):
            return None
        if len(order) == 1:
            change[order[0]] = wanted
        elif order:
            if not (axis := wanted.atom) or axis.op != "axis" or axis.extent != volume(order):
                return None
            splits[axis] = tuple(sizes.axis(f"{axis.name}_{k}", x.extent) for k, x in enumerate(order))
            change |= {x: part.size for x, part in zip(order, splits[axis], strict=True)}
    return change, splits


def _position(axes: Sequence[Atom]) -> Size:
    return flatten([axis.size for axis in axes], [axis.extent for axis in axes])
