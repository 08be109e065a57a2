"""Reductions over each pair of rows of two operands, as in distances. Each lane has a pair of its own.

As in a matmul, some rows of one operand are first copied into a panel in which they lie side by side.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bucketc.ir.dtypes import int64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.kernel.values import TRUE, Value, least
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.terms import Access
from bucketc.lower.schedules.common.loops.accumulate import accumulate
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reuse import tile_axes
from bucketc.lower.schedules.common.points import legalise
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import pointer_to
from bucketc.lower.schedules.cpu.cost_model import CpuLoops, Cycles, LoopWork
from bucketc.lower.schedules.cpu.loops.nested import takes_vectors
from bucketc.lower.schedules.cpu.vectorize import (
    ThreadScratch,
    TileRange,
    each,
    each_vector,
    lane_of,
    points_in_a_tile,
    tile_of,
    wide_combiner,
)
from bucketc.symbolic.conditions import NEVER, Condition, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ceil_div, maximum, minimum

_ROWS = 4  # That meet each vector of the panel together.
_STRETCH = 32  # So few terms are summed in their own precision.
_LEAST_HEIGHT = 128  # Rows that pay for the copy.


def _copied(group: LoopWorkload) -> list[Access]:
    """The reads that go into the panel. There are none if the group does not suit."""
    nest = group.strided
    if not (axes := tile_axes(group, nest)) or len(nest.reduced) != 1:
        return []
    reads = group.fused.varying_reads
    found = [access for access in reads if axes[1] in nest.offsets[access].axes]
    is_plain = not any(access.guards for access in reads) and len({x.buffer.dtype for x in found}) == 1
    return found if is_plain else []


@dataclass(frozen=True)
class Pairs(CpuLoops):
    label = "cpu_pairs"

    cpu: Cpu
    grain: int

    def legal_when(self, group: LoopWorkload) -> Condition:
        fits = at_most(group.columns, self.cpu.cache_bytes)
        return takes_vectors(group, strided=True) & fits if _copied(group) else NEVER

    def cycles(self, group: LoopWorkload, w: LoopWork) -> Cycles:
        return np.ceil(w.rows / w.lanes) * (w.columns * w.each / 3 + 10), w.rows / (w.lanes * _LEAST_HEIGHT)

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        nest, lanes, copied, axes = group.strided, self.cpu.lanes, _copied(group), tile_axes(group, group.strided)
        assert axes
        (down, across), (along,), (stage,) = axes, nest.reduced, group.fused.stages
        others, dtype = [axis for axis in nest.kept if axis not in axes], pointer_to(copied[0]).dtype
        fitting = self.cpu.cache_bytes // (2 * lanes * dtype.itemsize * len(copied)) // maximum(along.extent, 1)
        breadth = maximum(minimum(fitting, ceil_div(across.extent, lanes)), 1) * lanes
        height = maximum(points_in_a_tile(group, self.grain, lanes) // (breadth * (along.extent + 1)), _LEAST_HEIGHT)
        blocks, strips = TileRange(down.extent, height), ceil_div(across.extent, breadth)
        arrays, tiles = (
            ThreadScratch(dtype, (breadth * along.extent,) * len(copied)),
            volume(others) * blocks.count * strips,
        )
        b = Builder(facts, int64, tiles, lanes)
        (scratch, starts), depth = arrays.open(b), b.size(along.extent)
        rest, strip = b.divide(tile_of(b), strips)
        rest, block = b.divide(rest, blocks.count)
        corner, side, (top, bottom) = b.unflatten(rest, others), strip * b.size(breadth), blocks.ends(b, block)
        width = least(b.size(across.extent) - side, b.size(breadth))

        def place(start: Value, first: Value, at: Value) -> Value:
            return start + first * depth + at * lanes + lane_of(b)

        def copy(first: Value, at: Value) -> None:
            point = {**corner, across: side + first + lane_of(b), along: at}
            for access, start in zip(copied, starts, strict=True):
                values = b.load(
                    pointer_to(access), b.offset(nest.offsets[access], point), 1, first + lane_of(b) < width
                )
                b.store(scratch, place(start, first, at), values)

        def tile(row: Value, index: Value, mask: Value) -> None:
            # Past the last row it is done again, and stored again.
            points: list[Point] = [
                {**corner, down: least(row + k, bottom - 1), across: side + index} for k in range(_ROWS)
            ]
            rows, first = [Scope(b, group, nest, Chunk.single(x, mask), on_gpu=False) for x in points], b.uniform(index)
            pairs = [(scope, term) for scope in rows for term in stage]
            plain, wide = ([make(term) for _, term in pairs] for make in (Combiner.of, wide_combiner))

            def step(at: Value, so_far: Sequence[Value]) -> list[Value]:
                loads = zip(copied, (b.load(scratch, place(start, first, at))[0] for start in starts), strict=True)
                loaded = {access: (legalise.from_load(x, access.buffer.dtype),) for access, x in loads}
                scopes = {
                    scope: scope.along(Chunk.single({**scope.chunk.points[0], along: at}, TRUE)) for scope in rows
                }
                for scope in scopes.values():
                    scope.loaded |= loaded
                items = (scopes[scope][term.args[0]][0] for scope, term in pairs)
                return [c(total, x.to(c.dtype)) for c, total, x in zip(plain, so_far, items, strict=True)]

            def stretch(at: Value) -> list[Value]:
                totals = b.loop(at, least(at + _STRETCH, depth), 1, [c.start for c in plain], step)
                return [total.to(c.dtype) for total, c in zip(totals, wide, strict=True)]

            for scope in rows:
                scope.prepare(term.args[0] for term in stage)
            for (scope, term), c, total in zip(
                pairs, wide, accumulate(b, wide, 0, depth, _STRETCH, stretch), strict=True
            ):
                scope.known[term] = (c.finish(total),)
            for scope in rows:
                scope.write(group.fused.row_writes)

        each(b, 0, width, lambda first: each(b, 0, depth, lambda at: copy(first, at)), lanes)
        each(b, top, bottom, lambda row: each_vector(b, self.cpu, 0, width, lambda *at: tile(row, *at)), _ROWS)
        return Kernel("pairs", (b.finish("pairs"),), arrays.bytes(tiles))
