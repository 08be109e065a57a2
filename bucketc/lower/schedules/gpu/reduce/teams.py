"""Several rows in one block, each with some whole warps.

Blocks start at a fixed rate, so one that has a short row to itself cannot keep memory busy.
"""

from __future__ import annotations

from dataclasses import dataclass

from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.values import TRUE, Value
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ONE, Size

BLOCK_BYTES = 4096  # What memory moves in the time that it takes to start a block.
_MOST_WARPS = 8  # In a block that has several rows.


def teams_in_block(
    group: LoopWorkload, gpu: Gpu, warps: Size, most_threads: int, least_bytes: int
) -> tuple[Size, Size]:
    """The rows that make a block move `least_bytes`, while there are blocks to spare; and the block's threads."""
    if not least_bytes:
        return ONE, warps * WARP
    whole = (access for access in group.fused.accesses if len(access.axes) == len(group.main.axes))
    row_bytes = group.columns * sum(access.buffer.dtype.itemsize for access in whole)
    most = min(_MOST_WARPS, most_threads // WARP)
    wanted = sizes.minimum(
        (least_bytes - 1) // sizes.maximum(row_bytes, 1) + 1, group.rows // (8 * gpu.multiprocessors)
    )
    teams = sizes.maximum(sizes.minimum(wanted, most // warps), 1)
    return teams, sizes.minimum(teams * warps, sizes.maximum(warps, most)) * WARP


@dataclass(frozen=True)
class Team:
    """The warps of a block that share a thread's row."""

    row: Value
    exists: Value
    warps: Value
    first_warp: Value
    own_warp: Value  # Counted from the first.

    @staticmethod
    def of(b: Builder, tile: Value, rows: Size, teams: Size, warps: Size) -> Team:
        warp, count = b.thread // WARP, b.size(warps, name="warps")
        if b.facts.bounds(teams).high == 1:
            return Team(tile, TRUE, count, warp.like(0), warp)
        number, own = b.divide(warp, warps)
        row = tile * b.size(teams, name="teams") + number
        return Team(row, row < b.size(rows), count, warp - own, own)
