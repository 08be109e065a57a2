"""Joins a reduction along rows and one down columns that read the same array, as a norm's gradients do.

One pass then does the rows, and leaves the columns' totals over each band of rows. A small group adds those up.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from bucketc.ir.targets import Gpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import LoopGroup, Write
from bucketc.lower.fusion.terms import Access, BandTotal, Read, Term
from bucketc.lower.restructure.copying import Copier, can_split, for_partial_total, is_small, moved, total_of
from bucketc.lower.restructure.versions import Replacement, Stretch
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import fits_32_bits
from bucketc.lower.schedules.gpu.reduce.bands import band_height, bands_pay
from bucketc.symbolic import sizes
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import Atom, Size

_MOST_TOTALS = 3  # Each keeps a register for every point of a thread.


def both_ways(gpu: Gpu, stretch: Stretch) -> Replacement | None:
    if len(stretch.groups) < 2 or not all(group.stages for group in stretch.groups):
        return None
    first, second = stretch.groups[:2]
    rows, columns = (first, second) if LoopWorkload(first, stretch.facts).along_rows else (second, first)
    change = _same_axes(rows, columns)
    if change is None or not _can_join(rows, columns, change) or not LoopWorkload(rows, stretch.facts).along_rows:
        return None
    # Each group's writes that stay in the pass, and its axes there. The second takes what the first wrote as values.
    copier, parts = Copier(), {rows: (rows.writes, {}), columns: (columns.point_writes, change)}
    earlier = copier.writes(*parts[first], {})
    passed = _passed_on(earlier, first, second, parts[second][1])
    if passed is None:
        return None
    # What only the other group read need not be stored.
    unread = {x.buffer for x in second.reads if x.buffer.role == "temporary" and stretch.readers[x.buffer] == 1}
    kept = {first: [x for x in earlier if x.access.buffer not in unread], second: copier.writes(*parts[second], passed)}
    writes = [*kept[rows], *kept[columns]]
    operands = copier.terms([term.args[0] for term in columns.reductions], change, passed)

    count, (along,) = volume(rows.kept), rows.reduced
    when, height = bands_pay(gpu, count, along.extent), band_height(gpu, count, along.extent)
    band = sizes.axis("band", sizes.ceil_div(count, height))
    number = flatten([axis.size for axis in rows.kept], [axis.extent for axis in rows.kept])
    totals: dict[Term, Term] = {}
    for term in columns.reductions:
        operand = for_partial_total(operands[term.args[0]])
        place = stretch.temporary(when, (band.size, along.size), (band.extent, along.extent), operand.dtype)
        total = BandTotal((operand,), operand.dtype, term.op, height)
        writes.append(Write(moved(place, {band: number // height}), total))
        totals[term] = total_of(place, term)
    joined = replace(rows, writes=tuple(writes))
    finish = LoopGroup((along,), (band,), tuple(Copier().writes(columns.row_writes, change, totals)), {}, False)
    workload = LoopWorkload(joined, stretch.facts)
    when &= fits_32_bits(workload, gpu, count)
    return Replacement(2, (joined, finish), when) if is_small(joined) and workload.along_rows else None


def _same_axes(rows: LoopGroup, columns: LoopGroup) -> dict[Atom, Size] | None:
    """The first group's axis for each of the second's, if the one reduces what the other keeps."""
    ours, theirs = (*rows.kept, *rows.reduced), (*columns.reduced, *columns.kept)
    is_alike = [axis.extent for axis in ours] == [axis.extent for axis in theirs]
    is_flat = len(rows.reduced) == len(columns.kept) == 1
    return {a: b.size for a, b in zip(theirs, ours, strict=True)} if is_alike and is_flat and rows.kept else None


def _can_join(rows: LoopGroup, columns: LoopGroup, change: Mapping[Atom, Size]) -> bool:
    totals = columns.reductions
    is_one_pass = len(columns.stages) == 1 and not columns.late_writes
    are_few = len(totals) <= _MOST_TOTALS and all(can_split(x) and x.args[0] in columns.varying for x in totals)
    shared = {moved(access, change) for access in columns.accesses}.intersection(rows.accesses)
    return is_one_pass and are_few and any(len(access.axes) == len(change) for access in shared)


def _passed_on(
    writes: list[Write], writer: LoopGroup, reader: LoopGroup, change: Mapping[Atom, Size]
) -> dict[Term, Term] | None:
    """The value behind each read of the writer's results. None unless each is one of `writes`, at the very point."""
    values: dict[Access, Term] = {write.access: write.term for write in writes}
    buffers = set(writer.results)
    reads = {x: moved(x.access, change) for x in reader.terms if isinstance(x, Read) and x.access.buffer in buffers}
    return {term: values[access] for term, access in reads.items()} if values.keys() >= {*reads.values()} else None
