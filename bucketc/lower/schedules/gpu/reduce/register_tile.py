"""Short reductions over two operands that each serve many rows, as in tiny matmuls and pairwise distances."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.kernel.values import TRUE, Const, Value, apply, least
from bucketc.ir.targets import Gpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.terms import Access, Contraction, Reduction
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach, fits_32_bits
from bucketc.lower.schedules.common.loops.reuse import tile_axes
from bucketc.lower.schedules.common.points.chunks import Chunk, Line
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import Lanes
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, STRIDED, VECTORS, LoopSchedule
from bucketc.lower.schedules.gpu.roofline import LOAD, Effort
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ceil_div

_THREADS, _ABREAST = 128, 8  # In a block, and side by side. A warp's loads then touch few cache lines.
_STEPS = 64  # So few terms can be summed one after another.


@dataclass(frozen=True)
class RegisterTile(LoopSchedule):
    """A thread has `side` by `side` rows to itself, so each value that it loads serves `side` of them."""

    label = "register_tile"
    parameters: ClassVar = {"side": (1, 2, 3, 4)}

    gpu: Gpu
    reach: Reach
    side: int

    @classmethod
    def candidates(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        if tile_axes(group, group.strided):
            yield from (cls(gpu, reach, side) for reach, side in product((VECTORS, STRIDED), (4, 2)))

    @property
    def variant(self) -> Hashable:
        return None

    def legal_when(self, group: LoopWorkload) -> Condition:
        nest = self.reach.nest(group)
        if self.reach is RAGGED or not tile_axes(group, nest) or (self.reach is VECTORS and not group.along_rows):
            return NEVER
        # A thread's tile may hang over the edges.
        fits = fits_32_bits(group, self.gpu, 2 * group.rows) & at_most(group.columns, _STEPS * self.reach.width(group))
        return self.reach.legal_when(group) & fits

    def effort(self, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> Effort:
        tile, width = self.side**2, self.reach.width(group)
        blocks, wait = np.ceil(rows / (tile * _THREADS)), LOAD * (1 + columns / width / 4)
        return Effort(blocks, _THREADS, columns * tile * (1 + 1 / self.side) / 3, tile, wait)

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        nest, side, (stage,) = self.reach.nest(group), self.side, group.fused.stages
        axes = tile_axes(group, nest)
        assert axes
        (down, across), others = axes, [axis for axis in nest.kept if axis not in axes]
        abreast = sizes.minimum(sizes.maximum(ceil_div(across.extent, side), 1), _ABREAST)
        counts = ceil_div(across.extent, abreast * side), ceil_div(down.extent, side), abreast
        places = [sizes.axis(name, count) for name, count in zip(("strip", "band", "lane"), counts, strict=True)]
        threads, block = volume([*others, *places]), min(_THREADS, self.gpu.max_threads)
        b = Builder(facts, int32, ceil_div(threads, block), block)
        exists = (number := b.tile * block + b.thread) < b.size(threads, name="threads")
        point = b.unflatten(least(number, b.size(threads - 1)), [*others, *places])
        strip, band, lane = (point.pop(place) for place in places)
        coordinates = {
            down: [band * side + k for k in range(side)],
            across: [(strip * side + k) * b.size(abreast, name="abreast") + lane for k in range(side)],
        }
        # Past an edge the last row is done again and not stored, so no load needs a mask.
        last = {axis: b.size(axis.extent - 1) for axis in axes}
        inside = {axis: [least(at, last[axis]) for at in own] for axis, own in coordinates.items()}
        points = [{**point, down: i, across: j} for i, j in product(inside[down], inside[across])]
        rows = [Scope(b, group, nest, Chunk.single(each)) for each in points]
        totals = iter(_totals(rows, stage, Line(group, nest.reduced, self.reach)))
        b.comment("Store each row's results.")
        for row in rows:
            row.known |= {term: (Combiner.of(term).finish(next(totals)),) for term in stage}
        for row, (i, j) in zip(rows, product(coordinates[down], coordinates[across]), strict=True):
            row.write(group.fused.row_writes, exists & (i <= last[down]) & (j <= last[across]))
        return Kernel(name := f"register_tile_{self.reach.value}_{side}x{side}", (b.finish(name),))


def _totals(rows: Sequence[Scope], stage: Sequence[Reduction], line: Line) -> Sequence[Value]:
    """Those of each row in turn."""
    b, nest, reads = rows[0].b, rows[0].nest, rows[0].group.fused.varying_reads

    def step(number: Value, so_far: Sequence[Value]) -> list[Value]:
        chunk, before, after = line.chunk(b, number, Const(0, int32)).inside(), iter(so_far), []
        loaded: dict[tuple[Access, tuple[int, ...]], Lanes] = {}
        scopes = [row.along(chunk.within(row.chunk.points[0], TRUE)) for row in rows]
        for scope, access in product(scopes, reads):
            moving = nest.offsets[access].axes.union(*(nest.positions[x.position].axes for x in access.guards))
            key = access, tuple(id(at) for axis, at in scope.chunk.points[0].items() if axis in moving)
            if key not in loaded:
                scope.preload([access])
            scope.loaded[access] = loaded.setdefault(key, scope.loaded.get(access, ()))
        for scope, term in product(scopes, stage):
            after.append(_added(next(before), scope, term))
        return after

    for row in rows:
        row.prepare(term.args[0] for term in stage)
    b.comment("Go along the rows. Each load serves a whole side of the tile.")
    starts = [Combiner.of(term).start for _ in rows for term in stage]
    return b.loop(0, b.size(line.count, name="chunks"), 1, starts, step, "at", ["total"])


def _added(total: Value, scope: Scope, term: Reduction) -> Value:
    combiner = Combiner.of(term)
    if not (isinstance(term, Contraction) and term.dtype.is_float):
        return combiner(total, scope.reduced(term.args[0], combiner))
    left, right = (scope[factor] for factor in term.args[0].args)
    for k in range(len(scope.chunk.points)):
        total = apply("fma", left[k % len(left)], right[k % len(right)], total)
    return total
