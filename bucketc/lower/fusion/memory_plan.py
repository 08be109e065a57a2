"""The memory plan: where temporaries live, and which outputs may overwrite an input.

Temporaries are packed at one typical shape, and only who lies on top of whom is kept. A call works the offsets out from
that. So the plan is right at every shape, and tight at all those with like proportions.
"""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.plan import Buffer, Slot, Stage
from bucketc.lower.fusion.groups import AnyGroup, LoopGroup, Program, Version
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom, Size

_TYPICAL = 1024  # For each dimension, as far as its range allows.


class _Lifetime(NamedTuple):
    buffer: Buffer
    first: int
    last: int  # Groups, or any other count of time.


def assign_slots(program: Program, ranges: Mapping[Atom, Dim], needs: Mapping[Buffer, Size]) -> tuple[Slot, ...]:
    """`needs` has the bytes of those that do not always take their own. Each stage has slots of its own."""
    lifetimes = _lifetimes(program, 0)
    return _stacked(([x for x in lifetimes if x.first in stage] for stage in program.stages), ranges, needs, False)


def share_slots(programs: Sequence[Program], streams: Sequence[int], ranges: Mapping[Atom, Dim]) -> tuple[Slot, ...]:
    """The operations of one stream take turns in the same memory."""
    lifetimes, starts = (
        defaultdict[int, list[_Lifetime]](list),
        accumulate((len(x.groups) for x in programs), initial=0),
    )
    for program, stream, start in zip(programs, streams, starts, strict=False):
        lifetimes[stream] += _lifetimes(program, start)
    return _stacked(lifetimes.values(), ranges, {}, True)


def _lifetimes(program: Program, start: int) -> list[_Lifetime]:
    """In the order in which they begin. The members of a horizontal fusion all run with the last."""
    ends = {k: members[-1] for members in program.horizontal_fusions for k in members}
    first, last = dict[Buffer, int](), dict[Buffer, int]()
    for k, group in enumerate(program.groups):
        for buffer in (x for x in (*group.operands, *group.results) if x.role == "temporary"):
            first[buffer], last[buffer] = first.get(buffer, k), ends.get(k, k)
    last |= dict.fromkeys(program.waits, len(program.groups))
    return [_Lifetime(buffer, start + k, start + last[buffer]) for buffer, k in first.items()]


def _stacked(
    regions: Iterable[Sequence[_Lifetime]], ranges: Mapping[Atom, Dim], needs: Mapping[Buffer, Size], in_one_block: bool
) -> tuple[Slot, ...]:
    """Each region is packed by itself. Temporaries of one size that lie on the same slots share a slot."""
    values = {dim: int(min(max(_TYPICAL, own.min), own.interval.high)) for dim, own in ranges.items()}
    slots, floor = list[Slot](), tuple[int, ...]()
    for lifetimes in regions:
        offsets = _packed(lifetimes, [max(x.buffer.bytes.evaluate(values), 1) for x in lifetimes])
        beneath, numbers = _neighbours(lifetimes, offsets), dict[int, int]()
        members = defaultdict[tuple[Size, tuple[int, ...]], list[Buffer]](list)
        known = dict[tuple[Size, tuple[int, ...]], int]()
        for k in np.argsort(offsets, kind="stable").tolist():
            buffer = lifetimes[k].buffer
            key = needs.get(buffer, buffer.bytes), tuple(sorted({numbers[each] for each in beneath[k]})) or floor
            numbers[k] = known.setdefault(key, len(slots) + len(known))
            members[key].append(buffer)
        slots += (Slot(tuple(buffers), *key) for key, buffers in members.items())
        if in_one_block and known:
            floor = tuple(sorted(set(known.values()).difference(*(under for _, under in known))))
    return tuple(slots)


def _packed(lifetimes: Sequence[_Lifetime], sizes: Sequence[int]) -> NDArray:
    """Their offsets. The largest go first, each into the lowest gap that holds it for all its life."""
    first, last = np.array([each[1:] for each in lifetimes]).reshape(-1, 2).T
    offsets, ends = np.zeros((2, len(sizes)), object)
    for k in sorted(range(len(sizes)), key=lambda k: -sizes[k]):
        others = np.flatnonzero((first <= last[k]) & (last >= first[k]))
        for start, end in sorted(zip(offsets[others], ends[others], strict=True)):
            offsets[k] = max(offsets[k], end) if start < offsets[k] + sizes[k] else offsets[k]
        ends[k] = offsets[k] + sizes[k]
    return offsets


def _neighbours(lifetimes: Sequence[_Lifetime], offsets: NDArray) -> list[list[int]]:
    """For each, those that lie right beneath it when either begins. All other pairs are kept apart through these."""
    beneath, alive, deaths = [list[int]() for _ in lifetimes], list[int](), list[tuple[int, int]]()
    for k, (_, first, last) in enumerate(lifetimes):
        while deaths and deaths[0][0] < first:
            alive.remove(heappop(deaths)[1])
        alive.insert(at := bisect(alive, offsets[k], key=offsets.__getitem__), k)
        heappush(deaths, (last, k))
        for lower, upper in pairwise(alive[max(at - 1, 0) : at + 2]):
            beneath[upper].append(lower)
    return beneath


def plan_stages(program: Program, slots: Sequence[Slot]) -> tuple[Stage, ...]:
    """Each has a block of scratch memory, which is given back once a stage starts that needs nothing in it."""
    if not program.waits:
        return ()
    first, last = dict[Buffer, int](), dict[Buffer, int]()
    for number, groups in enumerate(stages := program.stages):
        for buffer in (x for k in groups for x in (*program.groups[k].operands, *program.groups[k].results)):
            first[buffer], last[buffer] = first.get(buffer, number), number
    counts, needed = [0] * len(stages), [len(stages), *range(1, len(stages))]  # The first also has inputs' copies.
    for slot in slots:
        counts[own := first[slot.buffers[0]]] += 1
        needed[own] = max(needed[own], *map(last.__getitem__, slot.buffers))
    ends = pairwise(accumulate(counts, initial=0))
    return tuple(
        Stage(groups, range(*own), wait, tuple(k for k, until in enumerate(needed) if until == number - 1))
        for number, (groups, own, wait) in enumerate(zip(stages, ends, (None, *program.waits), strict=True))
    )


def in_place_pairs(program: Program) -> frozenset[tuple[Buffer, Buffer]]:
    """(output, input) where each element is last read by the very thread that then writes it."""
    ways = ([group for group in program.groups if group.version in (None, way)] for way in Version)
    return frozenset.intersection(*(_in_place_pairs(groups, program.inputs) for groups in ways))


def _in_place_pairs(groups: Sequence[AnyGroup], inputs: Sequence[Buffer]) -> frozenset[tuple[Buffer, Buffer]]:
    last = {buffer: k for k, group in enumerate(groups) for buffer in group.operands}
    pairs, started, alike = set(), set[Buffer](), defaultdict(list)
    for buffer in inputs:
        alike[buffer.shape, buffer.dtype.itemsize].append(buffer)
    for k, group in enumerate(groups):
        if not isinstance(group, LoopGroup) or group.contraction:
            started.update(group.results)
            continue
        writes = [write.access for write in (group.point_writes if group.reduced else group.writes)]
        for output in {write.buffer for write in writes if write.buffer.role == "output"} - started:
            started.add(output)
            written = {write.index for write in writes if write.buffer is output}
            for buffer in alike[output.shape, output.dtype.itemsize]:
                if last.get(buffer, -1) <= k and {x.index for x in group.reads if x.buffer is buffer} <= written:
                    pairs.add((output, buffer))
    return frozenset(pairs)
