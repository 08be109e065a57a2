"""The memory plan: where temporaries live, and which outputs may overwrite an input."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import accumulate, pairwise

from bucketc.ir.plan import Buffer, Stage
from bucketc.lower.fusion.groups import AnyGroup, LoopGroup, Program, Version
from bucketc.symbolic.sizes import Size, is_nonnegative


def assign_slots(program: Program, stand_ins: Mapping[Buffer, Buffer] | None = None) -> tuple[tuple[Buffer, ...], ...]:
    """A temporary takes over the place of a dead one. The first in a slot is the largest at every shape.

    One that has a stand-in takes only as much room as that. Each stage has slots of its own.
    """
    last = {buffer: k for k, group in enumerate(program.groups) for buffer in (*group.operands, *group.results)}
    ends = {k: members[-1] for members in program.horizontal_fusions for k in members}
    starts = {own.start for own in program.stages}
    last |= dict.fromkeys(program.waits, len(program.groups))
    slots: list[list[Buffer]] = []
    placed: set[Buffer] = set()
    free: dict[Size, list[list[Buffer]]] = defaultdict(list)
    freed_after: dict[int, list[list[Buffer]]] = defaultdict(list)
    for k, group in enumerate(program.groups):
        if k in starts:
            free.clear()
            freed_after.clear()
        for buffer in (buffer for buffer in group.results if buffer.role == "temporary"):
            if buffer in placed:
                continue  # An update writes into what an earlier group has filled.
            placed.add(buffer)
            sized = (stand_ins or {}).get(buffer, buffer)
            size = _closest(sized.bytes, [size for size, each in free.items() if each])
            if size is None:
                slots.append(slot := [sized])
            else:
                slot = free[size].pop()
                slot.insert(len(slot) if is_nonnegative(size - sized.bytes) else 0, sized)
            slot += [buffer] * (sized is not buffer)
            freed_after[ends.get(last[buffer], last[buffer])].append(slot)
        for slot in freed_after.pop(k, []):
            free[slot[0].bytes].append(slot)
    return tuple(map(tuple, slots))


def plan_stages(program: Program, slots: Sequence[Sequence[Buffer]]) -> tuple[Stage, ...]:
    """Each has a block of scratch memory, which is given back once a stage starts that needs nothing in it."""
    if not program.waits:
        return ()
    first, last = dict[Buffer, int](), dict[Buffer, int]()
    for number, groups in enumerate(stages := program.stages):
        for buffer in (x for k in groups for x in (*program.groups[k].operands, *program.groups[k].results)):
            first[buffer], last[buffer] = first.get(buffer, number), number
    counts, needed = [0] * len(stages), [len(stages), *range(1, len(stages))]  # The first also has inputs' copies.
    for used in ([buffer for buffer in slot if buffer in first] for slot in slots):
        counts[own := first[used[0]]] += 1
        needed[own] = max(needed[own], *map(last.__getitem__, used))
    ends = pairwise(accumulate(counts, initial=0))
    return tuple(
        Stage(groups, range(*own), wait, tuple(k for k, until in enumerate(needed) if until == number - 1))
        for number, (groups, own, wait) in enumerate(zip(stages, ends, (None, *program.waits), strict=True))
    )


def _closest(wanted: Size, sizes: Sequence[Size]) -> Size | None:
    """The least that is sure to hold what is wanted, or else the greatest that is sure to fit in it."""
    for sign in (1, -1):
        if found := [size for size in sizes if is_nonnegative((size - wanted) * sign)]:
            return reduce(lambda best, size: size if is_nonnegative((best - size) * sign) else best, found)
    return None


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


def share_slots(
    slots: Sequence[Sequence[tuple[Buffer, ...]]], streams: Sequence[int]
) -> tuple[tuple[Buffer, ...], ...]:
    """The operations of one stream take turns in the same places."""
    merged: dict[tuple[int, Size, int], list[Buffer]] = {}
    for own, stream in zip(slots, streams, strict=True):
        taken = Counter[Size]()
        for slot in own:
            taken[size := slot[0].bytes] += 1
            merged.setdefault((stream, size, taken[size]), []).extend(slot)
    return tuple(map(tuple, merged.values()))
