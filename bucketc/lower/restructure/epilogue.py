"""Moves elementwise groups into the epilogues of the matmuls whose results they read, which are then not stored.

Fusion leaves such a group apart if it writes at places that it looks up, as into a cache, or reads a result at two
places, as a rotation does. Here each place gets a contraction of its own, so both fall in one tile.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from bucketc.ir.plan import Buffer
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import LoopGroup, must_precede
from bucketc.lower.fusion.terms import Read, Searched, Term
from bucketc.lower.restructure.copying import Copier, is_small, part_along, rebuilt
from bucketc.lower.restructure.prologue import match_axes
from bucketc.lower.restructure.split import joins_of
from bucketc.lower.restructure.versions import Stretch
from bucketc.lower.schedules.common.matmul.factor import axes_of
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.symbolic import sizes

_MOST_PARTS, _MOST_CONTRACTIONS = 8, 2

Sources = Mapping[Buffer, MatmulWorkload]  # By their results.


def with_consumers(
    matmuls: Sequence[MatmulWorkload], later: Sequence[LoopGroup], stretch: Stretch
) -> tuple[list[MatmulWorkload], list[LoopGroup]]:
    """The matmuls that do their own work and that of some later groups; and those groups."""
    sources = {x.fused.results[0]: x for x in matmuls if _has_one_plain_result(x)}
    stored, found = {buffer for x in matmuls for buffer in x.fused.results}, dict[LoopGroup, list[MatmulWorkload]]()
    for group in later:
        read = stored.intersection(group.operands)
        if any(must_precede(each, group) for each in found):
            break
        if read and read <= sources.keys() and (parts := _as_matmuls(group, sources, stretch)):
            found[group] = parts
        elif any(must_precede(x.fused, group) for x in matmuls):
            break
    # A result that has to be stored all the same keeps its readers, and they keep the other results that they read.
    while kept := {buffer for buffer in sources if not _is_used_up(buffer, sources[buffer], found, stretch)}:
        sources = {buffer: each for buffer, each in sources.items() if buffer not in kept}
        found = {group: parts for group, parts in found.items() if kept.isdisjoint(group.operands)}
    others = [x for x in matmuls if x not in sources.values()]
    return [*others, *(part for parts in found.values() for part in parts)], list(found)


def _has_one_plain_result(matmul: MatmulWorkload) -> bool:
    write, *others = matmul.fused.writes
    return write.access.buffer.role == "temporary" and not (others or write.access.guards or len(matmul.terms) > 1)


def _is_used_up(
    result: Buffer, matmul: MatmulWorkload, found: Mapping[LoopGroup, Sequence[MatmulWorkload]], stretch: Stretch
) -> bool:
    """Whether all its readers have been found, and they work out no more than the matmul did."""
    readers, weights = [group for group in found if result in group.operands], matmul.factors[1].access.buffer
    parts = (x for group in readers for x in found[group] if x.factors[1].access.buffer is weights)
    work = sizes.total(volume(x.fused.kept) * len(x.terms) for x in parts)
    return len(readers) == stretch.readers[result] and sizes.is_nonnegative(matmul.elements - work)


def _as_matmuls(group: LoopGroup, sources: Sources, stretch: Stretch) -> list[MatmulWorkload] | None:
    """One for each write and each part of a concatenation. Those that read the same elements stay together."""
    if group.reduced or group.running or any(isinstance(term, Searched) for term in group.terms):
        return None
    joined = list[LoopGroup]()
    for part in (replace(x, writes=(write,)) for x in _parts(group, _MOST_PARTS) for write in x.writes):
        own = {access for access in part.reads if access.buffer in sources}
        at = next((k for k, x in enumerate(joined) if x.kept == part.kept and not own.isdisjoint(x.reads)), None)
        if at is None:
            joined.append(part)
        else:
            joined[at] = replace(joined[at], writes=joined[at].writes + part.writes)
    matmuls = [matmul for part in joined if (matmul := _inlined(part, sources, stretch))]
    return matmuls if len(matmuls) == len(joined) else None


def _parts(group: LoopGroup, most: int) -> list[LoopGroup]:
    """The outermost join is cut first, as its parts may have unlike joins within."""
    for axis, edges in reversed(list(joins_of(group))):
        if len(edges) - 1 <= most and not any(axis in axes_of(term) for term in group.lookups.values()):
            parts = [part_along(group, axis, stop - start, [start]) for start, stop in pairwise(edges)]
            return [each for part in parts for each in _parts(part, most // len(parts))]
    return [group]


def _inlined(consumer: LoopGroup, sources: Sources, stretch: Stretch) -> MatmulWorkload | None:
    reads = [term for term in consumer.terms if isinstance(term, Read) and term.access.buffer in sources]
    if len({term.access.buffer for term in reads}) != 1:
        return None
    matmul, copier, given = sources[reads[0].access.buffer], Copier(), dict[Term, Term]()
    (write,), reduced = matmul.fused.writes, matmul.fused.reduced
    depth = tuple(sizes.axis(f"depth{k or ''}", axis.extent) for k, axis in enumerate(reduced))
    for read in reads:
        access, matched = read.access, match_axes(write.access, read.access)
        is_plain = access.axes == {*consumer.kept} and all(i.is_affine for i in access.index)
        if read.args or access.guards or not (is_plain and matched) or matched[1]:
            return None
        change = matched[0] | {old: new.size for old, new in zip(reduced, depth, strict=True)}
        given[read] = copier.terms([write.term], change, {})[write.term]
    writes, lookups = rebuilt(consumer, copier, {}, given)
    fused = replace(consumer, reduced=depth, writes=writes, lookups=lookups)
    if not is_small(fused) or len(fused.contractions) > _MOST_CONTRACTIONS:
        return None
    group = MatmulWorkload(fused, stretch.facts)
    rows = group.factors[0]
    is_same = rows.access.buffer is matmul.factors[0].access.buffer and group.m == matmul.m and not rows.batch
    return group if is_same and all(rows.term in term.operands for term in group.terms) else None
