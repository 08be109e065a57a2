"""Joins two matmuls that share their rows' operand and an epilogue, as a gated layer's do.

One group then has both contractions. It reads the shared operand once, and the first result is never stored.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from bucketc.lower.fusion.draft import ROW_GROUP
from bucketc.lower.fusion.groups import LoopGroup
from bucketc.lower.fusion.terms import Dequantized, Read, Term
from bucketc.lower.restructure.copying import Copier, is_small, moved, rebuilt
from bucketc.lower.restructure.versions import Replacement, Stretch
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import Condition


def join_gated(pays: Callable[[MatmulWorkload], Condition], stretch: Stretch) -> Replacement | None:
    if len(stretch.groups) < 2 or not (joined := _joined(stretch.groups[0], stretch.groups[1], stretch)):
        return None
    group = MatmulWorkload(joined, stretch.facts)
    if len(group.terms) != 2 or not group.factors[1].lines:
        return None
    first, second = (MatmulWorkload(each, stretch.facts) for each in stretch.groups[:2])
    shares_rows = all(group.factors[0].term in term.operands for term in group.terms)
    return Replacement(2, (joined,), pays(group)) if shares_rows and _are_alike(first, second) else None


def _joined(first: LoopGroup, second: LoopGroup, stretch: Stretch) -> LoopGroup | None:
    ours, theirs = (*first.kept, *first.reduced), (*second.kept, *second.reduced)
    is_alike = [axis.extent for axis in ours] == [axis.extent for axis in theirs] and len(first.kept) == len(
        second.kept
    )
    if (
        not (first.contraction and second.contraction and is_alike)
        or first.lookups
        or ROW_GROUP in second.lookups
        or len(first.writes) > 1
    ):
        return None
    if first.contraction.is_convolution or second.contraction.is_convolution:
        return None
    (write,), change = first.writes, {a: b.size for a, b in zip(ours, theirs, strict=True)}
    buffer = write.access.buffer
    reads = [term for term in second.terms if isinstance(term, Read) and term.access.buffer is buffer]
    is_private = buffer.role == "temporary" and stretch.readers[buffer] == 1
    if not is_private or {term.access for term in reads} != {moved(write.access, change)}:
        return None
    copier = Copier()
    value: Term = copier.terms([write.term], change, {})[write.term]
    writes, lookups = rebuilt(second, copier, {}, dict.fromkeys(reads, value))
    joined = replace(second, writes=writes, lookups=lookups)
    return joined if is_small(joined) else None


def _are_alike(first: MatmulWorkload, second: MatmulWorkload) -> bool:
    """Whether one main loop suits both: their columns' operands differ only in where they are."""

    def form(group: MatmulWorkload) -> tuple[object, ...]:
        factor, axes = group.usual_factors[1], (*group.fused.kept, *group.fused.reduced)
        steps = [group.usual.step(factor.access, axis) for axis in axes]
        if isinstance(factor.term, Dequantized):
            named = {axis: sizes.axis(f"i{k}", axis.extent).size for k, axis in enumerate(axes)}
            steps = [group.usual.offsets[x].substitute(named) for x in factor.reads]
        dtypes = tuple(each.dtype for each in group.factors)
        sides = group.term.operands.index(factor.term)
        return dtypes, sides, group.term.tf32, factor.access.buffer.panel, None not in steps and steps

    return form(first) == form(second) and bool(form(first)[-1])
