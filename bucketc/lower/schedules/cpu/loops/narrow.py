"""Elementwise work on rows so short that a vector runs from one into the next."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bucketc.ir.dtypes import float32, int32, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.kernel.values import TRUE, Value, least
from bucketc.ir.plan import UNPADDED
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.terms import Access
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import Transfers
from bucketc.lower.schedules.cpu.cost_model import ROUND, CpuLoops, Cycles, LoopWork
from bucketc.lower.schedules.cpu.loops.nested import takes_vectors
from bucketc.lower.schedules.cpu.vectorize import TileRange, each, lane_of, points_in_a_tile, tile_of
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, at_most, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, ceil_div

MOST_VECTORS = 4  # In a row.
_OUT_OF_ORDER = 12  # Cycles for a vector that does not follow the one before it in memory.


def end_to_end(group: LoopWorkload) -> list[Access]:
    """The accesses whose rows follow each other."""
    (*_, down, across), nest = group.packed.kept, group.packed
    return [x for x in group.fused.accesses if (nest.step(x, down), nest.step(x, across)) == (across.extent, ONE)]


def same_in_each_row(group: LoopWorkload) -> list[Access]:
    plain = (x for x in group.fused.reads if not (x.guards or x.lookups))
    return [x for x in plain if group.packed.step(x, group.packed.kept[-2]) == 0]


@dataclass(frozen=True)
class Narrow(CpuLoops):
    """As many rows as there are lanes fill whole vectors. The j-th vector of each such band has the same columns.

    So it goes down a batch of bands for each j in turn, and gathers an operand such as a bias just once.
    """

    label = "cpu_narrow"

    cpu: Cpu
    grain: int

    def legal_when(self, group: LoopWorkload) -> Condition:
        if group.fused.reduced or len(group.packed.kept) < 2:
            return NEVER
        is_short = at_most(group.packed.kept[-1].extent, MOST_VECTORS * self.cpu.lanes)
        return takes_vectors(group) & is_set(UNPADDED) & is_short

    def cycles(self, group: LoopWorkload, w: LoopWork) -> Cycles:
        scattered = len(set(group.fused.accesses).difference(end_to_end(group), same_in_each_row(group)))
        return w.points / w.lanes * (w.each + _OUT_OF_ORDER + scattered * w.lanes) + w.inner * ROUND, w.points / 4096

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        (*outer, down, across), lanes = group.packed.kept, self.cpu.lanes
        flat, length = sizes.axis("flat", down.extent * across.extent), sizes.maximum(across.extent, 1)
        joined = {x: group.packed.offsets[x].substitute({down: ZERO, across: flat.size}) for x in end_to_end(group)}
        nest = replace(group.packed, offsets={**group.packed.offsets, **joined})
        height = (self.cpu.cache_bytes // (16 * lanes) // length + 1) * lanes  # A few arrays' batches fit the cache.
        batches, points = ceil_div(down.extent, height), sizes.minimum(down.extent, height) * length
        cut = TileRange(volume(outer) * batches, points_in_a_tile(group, self.grain, lanes) // (points + lanes) + 1)
        b = Builder(facts, int64, cut.count, lanes)
        lane, columns = lane_of(b), b.size(length)

        def batch(number: Value) -> None:
            rest, top = b.divide(number, batches)
            corner, top = b.unflatten(rest, outer), top * b.size(height)
            end = least(top + b.size(height), b.size(down.extent))

            def down_the_bands(start: Value) -> None:
                # Vectors have no integer division. These numbers are so small that floats give the same.
                place = (start + lane).to(int32).to(float32)
                row = ((place + 0.5) / columns.to(float32)).to(int32).to(int64)
                point = {**corner, across: start + lane - row * columns}
                loaded = {x: Transfers(b, nest, Chunk.single(point)).load(x) for x in same_in_each_row(group)}

                def visit(first: Value, has_end: bool) -> None:
                    at = point | {down: first + row, flat: first * columns + start + lane}
                    mask = at[flat] < end * columns if has_end else TRUE
                    scope = Scope(b, group, nest, Chunk.single(at, mask), on_gpu=False)
                    scope.loaded |= loaded
                    scope.write(group.fused.writes)

                whole = top if self.cpu.has_masks else end - end % lanes
                if not self.cpu.has_masks:
                    each(b, top, whole, lambda first: visit(first, False), lanes)
                each(b, whole, end, lambda first: visit(first, True), lanes)

            each(b, 0, least(end - top, lanes) * b.size(across.extent), down_the_bands, lanes)

        each(b, *cut.ends(b, tile_of(b)), batch)
        return Kernel("narrow", (b.finish("narrow"),))
