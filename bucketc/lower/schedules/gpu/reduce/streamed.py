"""Rows of any length, read in a loop once for each round of reductions."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import product
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, float32
from bucketc.ir.kernel.statements import Kernel, Pointer
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import VECTOR_BYTES, WARP, Gpu
from bucketc.lower.fusion.terms import Reduction
from bucketc.lower.schedules.common.loops.deviations import deviations_of
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach, fits_32_bits, is_block
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.schedule import added
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, SCALARS, UNROLLS, VECTORS, LoopSchedule
from bucketc.lower.schedules.gpu.reduce.cut import Cut
from bucketc.lower.schedules.gpu.reduce.passes import Pass
from bucketc.lower.schedules.gpu.roofline import IN_BLOCK, IN_CLUSTER, LOAD, Effort
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, at_least
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, ceil_div


class Split(Enum):
    """How the blocks that share rows exchange their partial results."""

    NONE = ""
    CLUSTER = "_in_cluster"
    LAUNCHES = "_split"  # Through scratch memory, with one launch for each round.


@dataclass(frozen=True)
class Streamed(LoopSchedule):
    """`lanes` of a block's threads share each row, and take `unroll` chunks in each step.

    With `columns`, neighbouring threads and the points of a chunk lie in neighbouring rows, as suits
    a sum over the first axis. Rows are split over blocks until there are about `blocks` of those.
    Without vectors, a thread may still take `teeth` columns, up to a warp apart.
    """

    label = "streamed"
    parameters: ClassVar = {"unroll": UNROLLS}

    gpu: Gpu
    reach: Reach
    columns: bool
    lanes: int
    threads: int
    unroll: int
    split: Split = Split.NONE
    blocks: int = 1
    wide: bool = False  # 64-bit indices.
    max_width: int = 8
    teeth: int = added(1)

    @classmethod
    def candidates(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        count, quarter = gpu.multiprocessors, gpu.max_threads // 4
        if group.along_rows:
            for reach, split in product((VECTORS, RAGGED), ((Split.NONE, 1), (Split.LAUNCHES, count * 8))):
                yield cls(gpu, reach, False, quarter, quarter, 2, *split)
            return
        splits = [(Split.NONE, count), (Split.LAUNCHES, 2 * count), (Split.LAUNCHES, 4 * count)]
        splits += [(Split.CLUSTER, 2 * count)] * (gpu.max_cluster > 1)
        for (rows, threads, unroll), split in product([(4, 256, 8), (8, 512, 4), (16, 256, 4), (32, 256, 8)], splits):
            yield cls(gpu, VECTORS, True, threads // rows, threads, unroll, *split)
        for (lanes, threads), split in product([(8, 256), (16, 512)], splits):
            yield cls(gpu, SCALARS, True, lanes, threads, 16, *split)
        for lanes, split in product((8, 16), [(Split.NONE, 1), (Split.LAUNCHES, 3 * count)]):
            yield cls(gpu, SCALARS, True, lanes, 256, 4, *split, teeth=4)
        yield cls(gpu, VECTORS, True, 16, 256, 8, max_width=2)

    @property
    def kind(self) -> Hashable:
        return super().kind, self.split, self.blocks > 1

    @property
    def is_wide(self) -> bool:
        return self.wide

    @property
    def name(self) -> str:
        kind = "columns" if self.columns else "rows"
        return (
            f"{kind}_{self.label}_{self.reach.value}_{self.threads // self.lanes}x{self.lanes}{self.split.value}"
            + f"_by{self.teeth}" * (self.teeth > 1)
            + "_wide" * self.wide
        )

    @property
    def is_split(self) -> bool:
        return self.split is not Split.NONE

    @property
    def is_clustered(self) -> bool:
        return self.split is Split.CLUSTER

    @property
    def gap(self) -> int:
        return min(self.threads // self.lanes, WARP) * (self.teeth > 1)

    @property
    def most_parts(self) -> int:
        return {Split.NONE: 1, Split.CLUSTER: self.gpu.max_cluster, Split.LAUNCHES: self.blocks}[self.split]

    def legal_when(self, group: LoopWorkload) -> Condition:
        if group.fused.running or not is_block(self.gpu, self.threads, self.lanes) or not self.lanes_can_combine(group):
            return NEVER
        room = self.gpu.max_shared_bytes if self.is_clustered else self.gpu.shared_bytes
        if self.columns and self._shared_bytes(group) > room:
            return NEVER
        fits = ALWAYS if self.wide else fits_32_bits(group, self.gpu, group.rows, group.columns)
        if self.reach is RAGGED and len(group.dense.reduced) > 1:  # Or it would have more chunks than points.
            fits &= at_least(group.dense.reduced[-1].extent, group.width)
        if self.teeth > 1:
            if self.reach is not SCALARS or not self.columns or not group.dense.kept:
                return NEVER
            fits &= at_least(group.dense.kept[-1].extent, self.gap * self.teeth)
        return self.reach.legal_when(group) & fits

    def effort(self, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> Effort:
        width, side_by_side = self.width(group), self.threads // self.lanes
        tiles = np.ceil(rows / (side_by_side * (width if self.columns else 1)))
        steps = np.ceil(columns / (self.lanes * self.unroll * (1 if self.columns else width)))
        parts = np.clip(np.minimum(steps, self.blocks // tiles), 1, self.most_parts)
        (passes, launches, in_step), steps, held = self.passes(group), np.ceil(steps / parts), self.unroll * width
        wait = passes * (steps * (LOAD + in_step) + (IN_CLUSTER if self.split is Split.CLUSTER else 2 * IN_BLOCK))
        # Threads that follow the wrong axis, or only a short run of the right one, use part of each sector.
        neighbours = (side_by_side if self.columns else self.lanes) * width if self.columns != group.along_rows else 1
        run = neighbours * group.widest
        waste = max(32 / run, 1) * (1 + 8 / run)
        combining = self.columns * (self.lanes > 1) * width * (1 + launches) * (2 + (side_by_side < WARP))
        points = steps * held * (1 + passes) / 2 + combining
        return Effort(tiles * parts, self.threads, points, held, wait, passes, launches, waste)

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        cut, stages = Cut(self, group), group.fused.stages
        if self.split is not Split.LAUNCHES:
            return Kernel(self.name, (Pass(cut, facts, cut.parts).whole(),))
        partials, size, rounds = dict[Reduction | None, Pointer](), ZERO, _rounds(group)
        for term in (*group.fused.reductions, *[None] * (rounds < len(stages))):
            partials[term] = Pointer(WORKSPACE.size + size, Combiner.of(term).dtype if term else float32)
            size += ceil_div(cut.parts * group.rows * partials[term].dtype.itemsize, VECTOR_BYTES) * VECTOR_BYTES
        launches = [Pass(cut, facts, cut.parts).one_round(k, partials) for k in range(rounds)]
        if group.fused.late_writes:
            last = Pass(cut, facts, cut.parts)
        else:
            last = Pass(Cut(self._finisher(), group, cut.parts), facts, ONE)
        return Kernel(self.name, (*launches, last.one_round(len(stages), partials)), size)

    def passes(self, group: LoopWorkload) -> tuple[int, int, int]:
        """How often it reads a row, its launches, and the cycles that threads wait for each other in a step."""
        rounds = _rounds(group)
        return reads_of_row(group), 1 + rounds * (self.split is Split.LAUNCHES), 0

    def width(self, group: LoopWorkload) -> int:
        return self.teeth if self.teeth > 1 else min(self.reach.width(group), self.max_width)

    def lanes_can_combine(self, group: LoopWorkload) -> bool:
        clustered = self.is_clustered
        if not self.columns:
            whole_block = self.lanes == self.threads
            can_be_cut = group.along_rows or not self.reach.has_vectors
            return can_be_cut and (whole_block or (self.lanes <= WARP and not clustered))
        if self.reach is Reach.RAGGED or (self.reach is Reach.VECTORS and group.along_rows):
            return False
        # A block adds up each of its rows in a thread of its own.
        return self.threads.bit_count() == 1 and (
            self.lanes >= self.width(group) or (self.lanes == 1 and not clustered)
        )

    def _shared_bytes(self, group: LoopWorkload) -> int:
        """At most what the threads that share columns need to combine their totals."""
        if self.lanes == 1 and not self.is_clustered:
            return 0
        dtypes, side_by_side = [Combiner.of(term).dtype for term in group.fused.reductions], self.threads // self.lanes
        dtypes += [float32] * (_rounds(group) < len(group.fused.stages) and self.split is Split.LAUNCHES)  # A count.
        totals = sum(each.itemsize for each in dtypes) * (1 + self.is_clustered * self.gpu.max_cluster)
        exchange = sum(each.itemsize for each in set(dtypes)) * (self.threads // max(side_by_side, WARP))
        return (totals + exchange) * side_by_side * self.width(group)

    def _finisher(self) -> Streamed:
        """Adding up partial results is all latency, so it takes many lanes with a few loads each."""
        lanes = max(self.threads // 8, self.lanes)
        return replace(self, lanes=lanes, unroll=8, max_width=1, teeth=1) if self.columns else self


def reads_of_row(group: LoopWorkload) -> int:
    return _rounds(group) + bool(group.fused.late_writes)


def _rounds(group: LoopWorkload) -> int:
    """The loops that its reductions take."""
    return 1 if deviations_of(group.fused) else len(group.fused.stages)
