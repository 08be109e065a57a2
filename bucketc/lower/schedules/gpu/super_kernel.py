"""Lowering for super kernels: rules whose launches can be steps, and one program made of the operations' own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bucketc.ir.plan import Buffer
from bucketc.ir.super_kernel import block_threads
from bucketc.ir.targets import WARP, Gpu, Target
from bucketc.lower.buckets.partition import Policy, Rule
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import Reach, Schedule
from bucketc.lower.schedules.gpu.defaults import VECTOR_LADDER, row_slots, unroll_for
from bucketc.lower.schedules.gpu.elementwise.flat import Flat
from bucketc.lower.schedules.gpu.reduce.resident import RowInBlocks, RowsInWarp
from bucketc.lower.schedules.gpu.step_tiles import FlatInRows, StepTiles
from bucketc.symbolic.conditions import Condition, at_most
from bucketc.symbolic.sizes import ONE, Size, all_zero, as_size, less, maximum, minimum

_ROUNDS = 8  # Tiles for each multiprocessor.

Slots = tuple[tuple[Buffer, ...], ...]


def for_steps(policy: Policy) -> Policy:
    """The same, for a GPU with small blocks and no clusters. A product would lose more by that than a launch costs."""

    def rules(group: LoopWorkload, target: Target) -> Iterable[Rule]:
        if not isinstance(target, Gpu) or (isinstance(group, MatmulWorkload) and group.has_matrices):
            return policy(group, target)
        gpu = replace(target, max_threads=block_threads(target), max_cluster=1)
        return (_as_step(group, gpu, *rule) for rule in policy(group, gpu))

    return rules


def _as_step(group: LoopWorkload, gpu: Gpu, wanted: Condition, schedule: Schedule) -> Rule:
    """Each tile should keep a whole block busy."""
    threads = gpu.max_threads
    match schedule:
        case Flat(reach=Reach.VECTORS, wide=False):
            unroll = unroll_for(group, 4)
            chunks = group.facts.simplify(_like_rows(group, gpu, threads * unroll))
            return wanted, StepTiles(FlatInRows(gpu, Reach.VECTORS, threads, unroll, chunks=chunks))
        case RowsInWarp(reach=Reach.VECTORS):
            return wanted, StepTiles(replace(schedule, threads=threads))
        case RowInBlocks(reach=Reach.VECTORS, blocks=1):
            in_warp = at_most(group.columns, WARP * min(row_slots(group), 4) * group.width)
            return wanted - in_warp if schedule.slots == 1 else wanted, StepTiles(schedule)
        case Flat() | RowsInWarp():
            return wanted, replace(schedule, threads=threads)
    return wanted, schedule


def _like_rows(group: LoopWorkload, gpu: Gpu, most: int) -> Size:
    """The chunks in a tile of a norm over the last axis. A large tensor gains more from full tiles."""
    if len(group.fused.kept) < 2:
        return as_size(most)
    length, rows = group.fused.kept[-1].extent, ONE
    row, previous = length // group.width, 1
    for lanes, slots in reversed(VECTOR_LADDER):
        rows += less(row, lanes * slots + 1) * (gpu.max_threads // lanes - previous)
        previous = gpu.max_threads // lanes
    is_small = less(group.rows, _ROUNDS * gpu.multiprocessors * rows * length)
    fits = less(0, row) * less(rows * row, most + 1) * all_zero([length % group.width])
    return minimum(maximum(most + is_small * fits * (rows * row - most), 1), most)


def share_slots(slots: Sequence[Slots], streams: Sequence[int]) -> Slots:
    """The operations of one stream take turns in the same places."""
    merged: dict[tuple[int, Size, int], list[Buffer]] = {}
    for own, stream in zip(slots, streams, strict=True):
        taken = Counter[Size]()
        for slot in own:
            taken[size := slot[0].bytes] += 1
            merged.setdefault((stream, size, taken[size]), []).extend(slot)
    return tuple(map(tuple, merged.values()))
