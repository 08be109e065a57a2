"""Elementwise work, with the points laid end to end."""

from __future__ import annotations

from dataclasses import dataclass

from bucketc.ir.dtypes import int32, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.kernel.values import Value
from bucketc.ir.plan import UNPADDED
from bucketc.ir.targets import Gpu
from bucketc.lower.schedules.common.chunks import Chunk, Line
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points import Scope
from bucketc.lower.schedules.common.schedule import Reach, fits_32_bits, is_block
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, is_set, multiple_of
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Size, as_size, ceil_div


@dataclass(frozen=True)
class Flat:
    """Each thread takes `unroll` chunks. A ragged chunk may run from one row into the next."""

    gpu: Gpu
    reach: Reach
    threads: int
    unroll: int
    wide: bool = False  # 64-bit indices.

    def legal_when(self, group: LoopWorkload) -> Condition:
        if group.fused.reduced or not is_block(self.gpu, self.threads):
            return NEVER
        legal = self.reach.legal_when(group) & (ALWAYS if self.wide else fits_32_bits(group, self.gpu, group.rows))
        if self.reach is Reach.RAGGED and group.inner:
            return (legal & is_set(UNPADDED)) - multiple_of(group.inner.extent, group.width)
        return legal

    def tile_chunks(self) -> Size:
        return as_size(self.threads * self.unroll)

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        ragged, span = self.reach is Reach.RAGGED, self.tile_chunks()
        nest = group.packed if ragged else self.reach.nest(group)
        b = Builder(
            facts, int64 if self.wide else int32, ceil_div(group.rows, span * self.reach.width(group)), self.threads
        )
        first = b.tile.to(b.index) * b.size(span) + b.thread.to(b.index)
        numbers = [first + k * self.threads for k in range(self.unroll)]
        if ragged:
            chunks = [across_rows(b, group, number) for number in numbers]
        else:
            line = Line(group, nest.kept, self.reach)
            chunks = [line.chunk(b, number, line.lead(b, {})) for number in numbers]
        if span != self.threads * self.unroll:
            chunks = [each.within({}, b.thread + k * self.threads < b.size(span)) for k, each in enumerate(chunks)]
        scopes = [Scope(b, group, nest, chunk) for chunk in chunks]
        for scope in scopes:
            scope.preload(group.fused.reads)
        for scope in scopes:
            scope.write(group.fused.writes)
        name = f"flat_{self.reach.value}_x{self.unroll}" + "_wide" * self.wide
        return Kernel(name, (b.finish(name),))


def across_rows(b: Builder, group: LoopWorkload, number: Value) -> Chunk:
    places = [number * group.width + k for k in range(group.width)]
    masks = tuple(place < b.size(group.rows) for place in places)
    points = tuple(b.unflatten(place, group.packed.kept) for place in places)
    return Chunk(points, masks, masks[0], masks[-1], group.vectors_across_rows(group.width))
