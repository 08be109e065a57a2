"""Rows that stay in registers, so that each is read once however often it is reduced."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.kernel.values import Value
from bucketc.ir.targets import MIN_CLUSTER, WARP, Gpu
from bucketc.lower.fusion.formula import total_name
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach, fits_32_bits, is_block
from bucketc.lower.schedules.common.points.chunks import Chunk, Line
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.schedule import Rule, added
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.loop_schedule import (
    RAGGED,
    SCALARS,
    THREAD_COUNTS,
    UNROLLS,
    VECTORS,
    LoopSchedule,
    row_slots,
)
from bucketc.lower.schedules.gpu.reduce.all_reduce import LaneAllReduce, RowAllReduce
from bucketc.lower.schedules.gpu.reduce.teams import BLOCK_BYTES, Team, teams_in_block
from bucketc.lower.schedules.gpu.roofline import IN_BLOCK, IN_CLUSTER, IN_WARP, LOAD, Effort
from bucketc.lower.schedules.gpu.step_tiles import StepTiles
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, as_size, ceil_div

_LANES_AND_SLOTS = (4, 1), (4, 2), (8, 1), (8, 2), (8, 4), (16, 2), (16, 4), (32, 1), (32, 2), (32, 4), (32, 8)


@dataclass(frozen=True)
class RowsInWarp(LoopSchedule):
    """A few lanes hold one row, `slots` chunks each. Only shuffles pass between them."""

    label = "rows_in_warp"
    parameters: ClassVar = {"lanes": (1, 2, 4, 8, 16, 32), "slots": UNROLLS, "threads": THREAD_COUNTS}

    gpu: Gpu
    reach: Reach
    lanes: int
    slots: int
    threads: int

    @classmethod
    def candidates(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        if group.along_rows:
            yield from (cls(gpu, SCALARS, *each, 128) for each in ((4, 4), (8, 4), (16, 8), (32, 8)))
            yield from (cls(gpu, reach, *each, 128) for reach in (VECTORS, RAGGED) for each in _LANES_AND_SLOTS)
            light = (SCALARS, 2, 4), (VECTORS, 1, 1), (VECTORS, 8, 1), (RAGGED, 4, 1)
            yield from (cls(gpu, *each, min(256, gpu.max_threads)) for each in light)

    def legal_when(self, group: LoopWorkload) -> Condition:
        if self.lanes > WARP or not is_block(self.gpu, self.threads, self.lanes):
            return NEVER
        return _holds(group, self.gpu, self.reach, self.lanes * self.slots)

    def effort(self, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> Effort:
        held = self.slots * self.reach.width(group)
        wait = LOAD + len(group.fused.stages) * IN_WARP * self.lanes.bit_length() / 6
        return Effort(np.ceil(rows * self.lanes / self.threads), self.threads, held, held, wait)

    def as_step(self, group: LoopWorkload, wanted: Condition) -> Rule:
        full = replace(self, threads=self.gpu.max_threads)
        return wanted, StepTiles(full, as_size(full.threads // self.lanes)) if self.reach is VECTORS else full

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        rows_per_block = self.threads // self.lanes
        b = Builder(facts, int32, ceil_div(group.rows, rows_per_block), self.threads)
        row, lane = b.tile * rows_per_block + b.thread // self.lanes, b.thread % self.lanes
        numbers = [lane + k * self.lanes for k in range(self.slots)]
        all_reduce = RowAllReduce(b, self.lanes, group.fused.stages)
        _compute_row(b, group, self.reach, all_reduce, row, row < b.size(group.rows), lane, numbers)
        name = f"rows_in_warp_{self.reach.value}_{self.lanes}x{self.slots}"
        return Kernel(name, (b.finish(name),))


@dataclass(frozen=True)
class RowInBlocks(LoopSchedule):
    """One block holds a row, or a cluster of blocks does.

    The host sizes both to the row, in whole warps, so one kernel fits a wide range of lengths closely.
    It takes the fewest blocks of up to `threads` threads; if even `blocks` of those are too few, it
    lets them grow to `max_threads`.
    """

    label = "row_in_blocks"
    parameters: ClassVar = {"slots": UNROLLS}

    gpu: Gpu
    reach: Reach
    slots: int
    threads: int
    max_threads: int
    blocks: int = 1
    min_resident: int = 1  # Blocks of max_threads on a multiprocessor, which caps the registers.
    least_bytes: int = added(0)  # A block that has no cluster takes further rows until it moves so many.

    @classmethod
    def candidates(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        most = gpu.max_threads
        for reach in (VECTORS, RAGGED) if group.along_rows else ():
            yield from (cls(gpu, reach, slots, size, size) for slots, size in product((1, 2, 4), (most // 4, most)))
            yield cls(gpu, reach, 8, most // 2, most // 2)
            if gpu.max_cluster == 1:
                yield cls(gpu, reach, 8, most, most)
            yield from (cls(gpu, reach, slots, most, most, least_bytes=2 * BLOCK_BYTES) for slots in (2, 4))
            for slots, threads in product((2, 4), (most // 8, most // 2)):
                yield cls(gpu, reach, slots, threads, most // 2, gpu.max_cluster)

    @property
    def kind(self) -> Hashable:
        return super().kind, self.blocks > 1

    def legal_when(self, group: LoopWorkload) -> Condition:
        gpu = self.gpu
        possible = is_block(gpu, self.threads) and is_block(gpu, self.max_threads) and self.threads <= self.max_threads
        if not possible or self.blocks > (1 if self.least_bytes else gpu.max_cluster):
            return NEVER
        return _holds(group, gpu, self.reach, self.blocks * self.max_threads * self.slots, self.blocks)

    def effort(self, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> Effort:
        held = self.slots * self.reach.width(group)
        warps = np.ceil(columns / (held * WARP))
        blocks = np.minimum(np.maximum(np.ceil(warps * WARP / self.threads), 2), self.blocks)
        wait = LOAD + len(group.fused.stages) * (IN_CLUSTER if self.blocks > 1 else IN_BLOCK)
        return Effort(rows * blocks, np.ceil(warps / blocks) * WARP, held, held, wait)

    def as_step(self, group: LoopWorkload, wanted: Condition) -> Rule:
        alone = replace(self, least_bytes=0)
        if self.reach is not VECTORS or self.blocks > 1:
            return wanted, alone
        in_warp = at_most(group.columns, WARP * min(row_slots(group), 4) * group.width)
        return wanted - in_warp if self.slots == 1 else wanted, StepTiles(alone, ONE)

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        warps = ceil_div(group.columns // self.reach.width(group), self.slots * WARP)
        blocks = sizes.minimum(sizes.maximum(ceil_div(warps, self.threads // WARP), MIN_CLUSTER), self.blocks)
        each = sizes.minimum(sizes.maximum(ceil_div(warps, blocks), 1), self.max_threads // WARP)
        teams, threads = teams_in_block(group, self.gpu, each, self.max_threads, self.least_bytes)
        if facts.bounds(teams).high == 1:
            teams, threads = ONE, each * WARP
        b = Builder(facts, int32, ceil_div(group.rows, teams) * blocks, threads, blocks)
        tile, rank = b.divide(b.tile, b.cluster)
        team = Team.of(b, tile, group.rows, teams, each)
        # A warp's chunks lie together, so the distances between a thread's chunks are constants.
        warp = rank * team.warps + team.own_warp
        numbers = [warp * (self.slots * WARP) + b.thread % WARP + k * WARP for k in range(self.slots)]
        all_reduce = RowAllReduce(b, b.max_threads, group.fused.stages, team)
        _compute_row(b, group, self.reach, all_reduce, team.row, team.exists, warp * WARP + b.thread % WARP, numbers)
        name = f"row_in_{'cluster' if self.blocks > 1 else 'block'}_{self.reach.value}_x{self.slots}"
        resident = self.min_resident * self.max_threads // b.max_threads if self.min_resident > 1 else 1
        return Kernel(name, (b.finish(name, resident),))


def longest_row(group: LoopWorkload, reach: Reach, chunks: int) -> int:
    width = reach.width(group)
    return chunks * width + (width - 1) * (reach is Reach.RAGGED)


def rows_can_be_cut(group: LoopWorkload, reach: Reach) -> bool:
    """Whether chunks of this reach can lie along the rows."""
    return not reach.has_vectors or (group.along_rows and (reach is Reach.VECTORS or len(group.dense.reduced) == 1))


def _holds(group: LoopWorkload, gpu: Gpu, reach: Reach, chunks: int, blocks: int = 1) -> Condition:
    if group.fused.running or not rows_can_be_cut(group, reach):
        return NEVER
    fits = at_most(group.columns, longest_row(group, reach, chunks))
    return reach.legal_when(group) & fits & fits_32_bits(group, gpu, group.rows * blocks)


def reduce_in_registers(row: Scope, scopes: list[Scope], all_reduce: RowAllReduce | LaneAllReduce, points: int) -> None:
    """Gives the row its totals, from the chunks that hold so many points."""
    b, group, fused = row.b, row.group, row.group.fused
    # With few points there are registers to spare, and the wait for memory is paid just once.
    early = [a for a in fused.varying_reads if points <= 8 or len(a.axes) == len(group.main.axes)]
    b.comment("Load this thread's part of the row into registers.")
    for scope in scopes:
        scope.preload(early)
    for stage in fused.stages:
        combiners = [Combiner.of(term) for term in stage]
        names = " and ".join(total_name(term.op) for term in stage)
        b.comment(f"Work out the row's {names}: within each thread, then across threads.")
        partials = [
            c.tree([scope.reduced(term.args[0], c) for scope in scopes])
            for term, c in zip(stage, combiners, strict=True)
        ]
        for term, combiner, total in zip(stage, combiners, all_reduce.combine(combiners, partials), strict=True):
            row.known[term] = (combiner.finish(total),)


def _compute_row(
    b: Builder,
    group: LoopWorkload,
    reach: Reach,
    all_reduce: RowAllReduce,
    number: Value,
    inside: Value,
    lane: Value,
    own: list[Value],
) -> None:
    """Row `number`, in the thread that is `lane` among the row's and holds the chunks `own`."""
    fused, nest = group.fused, reach.nest(group)
    point, line = b.unflatten(number, nest.kept), Line(group, nest.reduced, reach)
    row, lead = Scope(b, group, nest, Chunk.single(point, inside)), line.lead(b, point)
    if reach is Reach.RAGGED:
        chunks = line.peeled(b, own, min(all_reduce.lanes, WARP), lane, lead)
    else:
        chunks = [line.chunk(b, each, lead) for each in own]
    scopes = [row.along(chunk.within(point, inside)) for chunk in chunks]
    reduce_in_registers(row, scopes, all_reduce, len(own) * line.width)
    b.comment("Compute the results and store them.")
    batch = {Reach.VECTORS: 2, Reach.RAGGED: 1}.get(reach, 8)
    for start in range(0, len(scopes), batch):
        for scope in scopes[start : start + batch]:
            scope.preload(fused.varying_reads)
        for scope in scopes[start : start + batch]:
            scope.write(fused.point_writes)
    row.write(fused.row_writes, lane.equals(0))
