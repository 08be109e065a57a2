"""Running totals along rows that each have some whole warps of a block."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Barrier, Kernel, LetNextStart, Shared
from bucketc.ir.kernel.values import Value
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach, fits_32_bits, is_block
from bucketc.lower.schedules.common.points.chunks import Chunk, Line
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, UNROLLS, VECTORS, LoopSchedule
from bucketc.lower.schedules.gpu.reduce.resident import rows_can_be_cut
from bucketc.lower.schedules.gpu.reduce.scanner import Scanner, Total
from bucketc.lower.schedules.gpu.reduce.teams import BLOCK_BYTES, Team, teams_in_block
from bucketc.lower.schedules.gpu.roofline import IN_BLOCK, LOAD, Effort
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ceil_div


@dataclass(frozen=True)
class ScanInBlock(LoopSchedule):
    """In each step a thread takes `runs` runs of `slots` chunks that follow each other.

    The host gives a row its share of the GPU's threads, from `threads` to `max_threads`, and then as few as need no
    more steps. So one kernel suits many short rows and a few long ones.
    """

    label = "scan_in_block"
    parameters: ClassVar = {"slots": UNROLLS, "runs": UNROLLS}

    gpu: Gpu
    reach: Reach
    slots: int
    runs: int
    threads: int
    max_threads: int

    @classmethod
    def candidates(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        most = gpu.max_threads
        small, middling = min(128, most), min(256, most)
        shapes = [(1, 1, small, most), (2, 1, small, most), (1, 2, small, most)]
        shapes += [(slots, 1, middling, max(most // 2, middling)) for slots in (2, 4)]
        return (cls(gpu, reach, *shape) for reach, shape in product((VECTORS, RAGGED), shapes) if group.along_rows)

    def legal_when(self, group: LoopWorkload) -> Condition:
        gpu = self.gpu
        possible = is_block(gpu, self.threads) and is_block(gpu, self.max_threads) and self.threads <= self.max_threads
        if not (possible and group.fused.running and rows_can_be_cut(group, self.reach)):
            return NEVER
        return self.reach.legal_when(group) & fits_32_bits(group, gpu, group.rows, group.columns)

    def effort(self, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> Effort:
        held = self.slots * self.runs * self.reach.width(group)
        warps = np.ceil(columns / (held * WARP))
        steps = np.ceil(warps / (np.clip(self.gpu.wave // 2 // rows, self.threads, self.max_threads) // WARP))
        return Effort(rows, np.ceil(warps / steps) * WARP, steps * held, held, steps * (LOAD + IN_BLOCK))

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        fused, nest, each = group.fused, self.reach.nest(group), self.slots * self.runs
        assert fused.running
        scanner, line = Scanner(fused.running), Line(group, nest.reduced, self.reach)
        # A power of two of warps leaves no room on a multiprocessor unused.
        share = sizes.maximum(self.gpu.wave // 2 // sizes.maximum(group.rows, 1), self.threads)
        share = sizes.apply("exp2", sizes.apply("ceil_log2", share + 1) - 1)
        needed = sizes.maximum(ceil_div(line.count, each * WARP), 1)
        steps = ceil_div(needed, sizes.minimum(share, self.max_threads) // WARP)
        warps = sizes.minimum(sizes.maximum(ceil_div(needed, sizes.maximum(steps, 1)), 1), self.max_threads // WARP)
        teams, threads = teams_in_block(group, self.gpu, warps, self.max_threads, 2 * BLOCK_BYTES)
        b = Builder(facts, int32, ceil_div(group.rows, teams), threads)
        team, doublings = (
            Team.of(b, b.tile, group.rows, teams, warps),
            b.size(sizes.apply("ceil_log2", warps), name="doublings"),
        )
        point = b.unflatten(team.row, nest.kept)
        row, lead = Scope(b, group, nest, Chunk.single(point, team.exists)), line.lead(b, point)
        own = team.own_warp * (each * WARP) + b.thread % WARP * self.slots

        def step(number: Value, carried: Sequence[Value]) -> list[Value]:
            first = number * b.size(warps * each * WARP, name="step") + own
            numbers = [[first + (j * WARP * self.slots + k) for k in range(self.slots)] for j in range(self.runs)]
            runs = [[row.along(line.chunk(b, k, lead).within(point, team.exists)) for k in run] for run in numbers]
            b.comment("Load the next elements, and scan them within each thread and then within each warp.")
            for scope in (scope for run in runs for scope in run):
                scope.preload(fused.varying_reads)
            early = runs[0][0] if self.reach is RAGGED else None
            local = [[x for scope in run for x in scanner.operands(scope, scope is early)] for run in runs]
            across = [scanner.across_lanes(b, scanner.total(operands), WARP) for operands in local]
            earlier, total = _across_warps(
                b, scanner, team, doublings, scanner.tree([total for _, total in across]), number & 1
            )
            b.comment("Bring in the total so far, and store.")
            so_far, errors = tuple(carried[: len(total)]), carried[len(total) :]
            for run, operands, (in_warp, of_warp) in zip(runs, local, across, strict=True):
                results = scanner.results(scanner(so_far, scanner(earlier, in_warp)), operands)
                for k, scope in enumerate(run):
                    scope.known[scanner.term] = results[k * line.width : (k + 1) * line.width]
                    scope.write(fused.writes)
                earlier = scanner(earlier, of_warp)
            so_far, errors = scanner.carry(so_far, errors, total)
            return [*so_far, *errors]

        b.emit(LetNextStart())
        row.prepare(fused.roots(fused.writes))
        names = ["so_far"] * len(scanner.start) + ["kahan_error"]
        b.loop(0, b.size(steps, name="steps"), 1, [*scanner.start, *scanner.errors()], step, "at", names)
        return Kernel(name := f"scan_in_block_{self.reach.value}_{self.runs}x{self.slots}", (b.finish(name),))


def _across_warps(
    b: Builder, scanner: Scanner, team: Team, doublings: Value, own: Total, turn: Value
) -> tuple[Total, Total]:
    """The total of the earlier warps, and that of all. Steps take turns with two buffers, so one barrier is enough."""
    most, warp, lane = b.max_threads // WARP, b.thread // WARP, b.thread % WARP
    if most == 1:
        return scanner.start, own
    b.comment("Scan the warps' totals, through shared memory.")
    buffers = [Shared(value.dtype, 2 * most) for value in own]
    for buffer, value in zip(buffers, own, strict=True):
        b.store(buffer, turn * most + warp, [value], lane.equals(0))
    b.emit(Barrier())
    exists, at = lane < team.warps, turn * most + team.first_warp + lane
    entries = scanner.only_if(exists, tuple(b.load(buffer, at, 1, exists)[0] for buffer in buffers))
    before, total = scanner.across_doublings(b, entries, doublings)
    return tuple(b.from_lane(x, team.own_warp) for x in before), tuple(b.from_lane(x, team.own_warp) for x in total)
