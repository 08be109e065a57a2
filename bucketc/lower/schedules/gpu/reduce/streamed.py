"""Rows of any length, read in a loop once for each round of reductions."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import islice, product
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel, Launch, Pointer
from bucketc.ir.kernel.values import Value, where
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import MIN_CLUSTER, VECTOR_BYTES, WARP, Gpu
from bucketc.lower.fusion.groups import Read, Reduction, Term
from bucketc.lower.schedules.common.accumulate import accumulate
from bucketc.lower.schedules.common.chunks import Line
from bucketc.lower.schedules.common.legalise import Combiner
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points import Scope, preload_together
from bucketc.lower.schedules.common.reach import Reach, fits_32_bits, is_block
from bucketc.lower.schedules.common.schedule import added
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, SCALARS, UNROLLS, VECTORS, LoopSchedule
from bucketc.lower.schedules.gpu.reduce.all_reduce import ColumnAllReduce, RowAllReduce
from bucketc.lower.schedules.gpu.reduce.resident import rows_can_be_cut
from bucketc.lower.schedules.gpu.roofline import IN_BLOCK, IN_CLUSTER, LOAD, Effort
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, at_least
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import ONE, ZERO, Size, ceil_div

Stage = Sequence[Reduction]
_COMBS = (32, 8, 4, 4), (32, 8, 8, 4), (32, 8, 4, 8), (16, 16, 4, 4), (8, 32, 4, 2)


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
        yield from (cls(gpu, SCALARS, True, 32, 256, 8, *split) for split in splits[:1] + splits[2:3])
        for (side, lanes, unroll, teeth), split in product(_COMBS, splits[:1] + splits[2:3]):
            yield cls(gpu, SCALARS, True, lanes, side * lanes, unroll, *split, teeth=teeth)
        for rows, threads, unroll, width in (
            (32, 128, 8, 4),
            (32, 256, 4, 2),
            (16, 256, 8, 2),
            (32, 512, 8, 1),
            (32, 128, 4, 8),
        ):
            yield cls(gpu, VECTORS, True, threads // rows, threads, unroll, max_width=width)
        for reach, unroll in product((VECTORS, SCALARS), (4, 8)):
            yield cls(gpu, reach, True, 1, 128, unroll, teeth=1 if reach is VECTORS else 4)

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
    def gap(self) -> int:
        return min(self.threads // self.lanes, WARP) * (self.teeth > 1)

    @property
    def most_parts(self) -> int:
        return {Split.NONE: 1, Split.CLUSTER: self.gpu.max_cluster, Split.LAUNCHES: self.blocks}[self.split]

    def legal_when(self, group: LoopWorkload) -> Condition:
        if group.fused.running or not is_block(self.gpu, self.threads, self.lanes) or not self.lanes_can_combine(group):
            return NEVER
        fits = ALWAYS if self.wide else fits_32_bits(group, self.gpu, group.rows, group.columns)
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
        return Effort(tiles * parts, self.threads, steps * held * (1 + passes) / 2, held, wait, passes, launches, waste)

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        cut, stages = Cut(self, group), group.fused.stages
        if self.split is not Split.LAUNCHES:
            return Kernel(self.name, (_Pass(cut, facts, cut.parts).whole(),))
        partials, size = {}, ZERO
        for term in group.fused.reductions:
            partials[term] = Pointer(WORKSPACE.size + size, Combiner.of(term).dtype)
            size += ceil_div(cut.parts * group.rows * partials[term].dtype.itemsize, VECTOR_BYTES) * VECTOR_BYTES
        launches = [_Pass(cut, facts, cut.parts).one_round(k, partials) for k in range(len(stages))]
        if group.fused.late_writes:
            last = _Pass(cut, facts, cut.parts)
        else:
            last = _Pass(Cut(self._finisher(), group, cut.parts), facts, ONE)
        return Kernel(self.name, (*launches, last.one_round(len(stages), partials)), size)

    def passes(self, group: LoopWorkload) -> tuple[int, int, int]:
        """How often it reads a row, its launches, and the cycles that threads wait for each other in a step."""
        rounds = len(group.fused.stages)
        return rounds + bool(group.fused.late_writes), 1 + rounds * (self.split is Split.LAUNCHES), 0

    def width(self, group: LoopWorkload) -> int:
        return self.teeth if self.teeth > 1 else min(self.reach.width(group), self.max_width)

    def lanes_can_combine(self, group: LoopWorkload) -> bool:
        clustered = self.split is Split.CLUSTER
        if not self.columns:
            whole_block = self.lanes == self.threads
            return rows_can_be_cut(group, self.reach) and (whole_block or (self.lanes <= WARP and not clustered))
        if self.reach is Reach.RAGGED or (self.reach is Reach.VECTORS and group.along_rows):
            return False
        # A block adds up each of its rows in a thread of its own.
        return self.threads.bit_count() == 1 and (
            self.lanes >= self.width(group) or (self.lanes == 1 and not clustered)
        )

    def _finisher(self) -> Streamed:
        """Adding up partial results is all latency, so it takes many lanes with a few loads each."""
        lanes = max(self.threads // 8, self.lanes)
        return replace(self, lanes=lanes, unroll=8, max_width=1, teeth=1) if self.columns else self


class Cut:
    """How a schedule cuts one group's iteration space."""

    def __init__(self, schedule: Streamed, group: LoopWorkload, parts: Size | None = None) -> None:
        self.schedule, self.group, self.nest = schedule, group, schedule.reach.nest(group)
        singly, by_chunks = (Reach.STRIDED, 1), (schedule.reach, schedule.width(group))
        self.side_by_side = schedule.threads // schedule.lanes
        self.rows = Line(
            group, self.nest.kept, *(by_chunks if schedule.columns else singly), schedule.gap, overlap=True
        )
        self.row = Line(group, self.nest.reduced, *(singly if schedule.columns else by_chunks))
        self.tiles = ceil_div(self.rows.count, self.side_by_side)
        self.span = schedule.lanes * schedule.unroll
        useful = sizes.minimum(ceil_div(self.row.count, self.span), schedule.blocks // self.tiles)
        least = MIN_CLUSTER if schedule.split is Split.CLUSTER else 1
        self.parts = sizes.minimum(sizes.maximum(useful, least), schedule.most_parts) if parts is None else parts

    def place(self, b: Builder, parts: Size) -> tuple[Value, Value, Value, Scope]:
        """A thread's lane, its block's part, the number of its first row, and the scope of its rows."""
        if self.schedule.columns:
            lane, row = b.thread // self.side_by_side, b.thread % self.side_by_side
        else:
            row, lane = b.thread // self.schedule.lanes, b.thread % self.schedule.lanes
        tile, part = (each.to(b.index) for each in b.divide(b.tile, parts))
        number = tile * self.side_by_side + row.to(b.index)
        rows = Scope(b, self.group, self.nest, self.rows.chunk(b, number, number.like(0)))
        return lane.to(b.index), part, number * self.rows.width, rows

    def scopes(self, rows: Scope, numbers: Sequence[Value], lead: Value, roots: Sequence[Term]) -> list[Scope]:
        """Those of some chunks along the rows, with the loads for `roots` under way."""
        fused, scopes = self.group.fused, []
        reads = [term.access for term in fused.needed(roots) if isinstance(term, Read) and term in fused.varying]
        for number in numbers:
            chunk = self.row.chunk(rows.b, number, lead)
            wide, single = (rows.chunk, chunk) if self.schedule.columns else (chunk, rows.chunk)
            scopes.append(rows.along(wide.within(single.points[0], single.whole)))
        preload_together(scopes, reads)
        return scopes


class _Pass:
    """One launch, in which `parts` blocks share each tile of rows."""

    def __init__(self, cut: Cut, facts: Facts, parts: Size) -> None:
        schedule, self.cut, self.fused, self.parts = cut.schedule, cut, cut.group.fused, parts
        cluster = parts if schedule.split is Split.CLUSTER else ONE
        b = self.b = Builder(facts, int64 if schedule.wide else int32, cut.tiles * parts, schedule.threads, cluster)
        stages = self.fused.stages
        self.all_reduce = (
            ColumnAllReduce(b, cut.side_by_side, cut.rows.width, stages)
            if schedule.columns
            else RowAllReduce(b, schedule.lanes, stages)
        )
        self.lane, self.part, self.first_row, self.rows = cut.place(b, parts)
        self.lead = cut.row.lead(b, self.rows.chunk.points[0])

    def whole(self) -> Launch:
        for stage in self.fused.stages:
            self._define(stage, self._reduce(stage))
        self._write()
        return self.b.finish(self.cut.schedule.name)

    def one_round(self, k: int, partials: dict[Reduction, Pointer]) -> Launch:
        """Add up what the earlier rounds left, then do round k, or after the last one the writing."""
        stages, width = self.fused.stages, self.cut.rows.width
        for stage in stages[:k]:
            self._define(stage, self._collect(stage, partials))
        if k == len(stages):
            self._write()
        else:
            totals = self._reduce(stages[k])
            self.b.comment("Leave this part's totals in scratch memory.")
            for j, term in enumerate(stages[k]):
                own = iter(totals[j * width : (j + 1) * width])
                for at, count, mask in self._partials(self.part):
                    self.b.store(partials[term], at, list(islice(own, count)), mask & self.lane.equals(0))
        return self.b.finish(f"{self.cut.schedule.name}_{k}")

    def _partials(self, part: Value, to_read: bool = False) -> list[tuple[Value, int, Value]]:
        """Where a part's totals for this thread's rows are: each run's offset, its length, and its mask."""
        b, chunk, start = self.b, self.rows.chunk, part.to(int64) * self.b.size(self.cut.group.rows, int64)
        if not self.cut.rows.gap:
            return [(start + self.first_row.to(int64), self.cut.rows.width, chunk.whole)]
        axes = self.cut.nest.kept
        start += b.offset(flatten([axis.size for axis in axes], [axis.extent for axis in axes]), chunk.points[0])
        masks = chunk.existing if to_read else chunk.masks
        return [(start + k * chunk.gap, 1, mask) for k, mask in enumerate(masks)]

    def _combiners(self, stage: Stage) -> list[Combiner]:
        """One for each reduction and each row that a thread holds."""
        return [Combiner.of(term) for term in stage for _ in range(self.cut.rows.width)]

    def _define(self, stage: Stage, totals: Sequence[Value]) -> None:
        width = self.cut.rows.width
        for k, term in enumerate(stage):
            self.rows.known[term] = tuple(map(Combiner.of(term).finish, totals[k * width : (k + 1) * width]))

    def _loop_bounds(self) -> tuple[Value, Value, Value]:
        b, cut = self.b, self.cut
        stop, step = b.size(cut.row.count, name="chunks"), b.size(self.parts * cut.span, name="step")
        return self.part * cut.span + self.lane, stop, step

    def _step(self, first: Value, roots: Sequence[Term]) -> list[Scope]:
        numbers = [first + k * self.cut.schedule.lanes for k in range(self.cut.schedule.unroll)]
        return self.cut.scopes(self.rows, numbers, self.lead, roots)

    def _reduce(self, stage: Stage) -> list[Value]:
        self.b.comment("Reduce the row: each thread loops over its share, and then the threads combine.")
        roots, combiners = [term.args[0] for term in stage], self._combiners(stage)
        needed, writes = self.fused.roots_of_round(stage), self.fused.writes_beside(stage)

        def items(first: Value) -> list[Value]:
            scopes = self._step(first, needed)
            result: list[Value] = []
            for root, combiner in zip(roots, map(Combiner.of, stage), strict=True):
                if self.cut.schedule.columns:
                    result += map(
                        combiner.tree, zip(*(scope.operands(root, combiner) for scope in scopes), strict=True)
                    )
                else:
                    result.append(combiner.tree([scope.reduced(root, combiner) for scope in scopes]))
            for scope in scopes:
                scope.write(writes)
            return result

        self.rows.prepare(needed)
        return self.all_reduce.combine(combiners, accumulate(self.b, combiners, *self._loop_bounds(), items))

    def _collect(self, stage: Stage, partials: dict[Reduction, Pointer]) -> list[Value]:
        b, cut, combiners = self.b, self.cut, self._combiners(stage)
        count, lanes = b.size(cut.parts, name="parts"), cut.schedule.lanes
        b.comment("Combine the parts' totals, which an earlier launch left in scratch memory.")
        unroll = min(cut.schedule.unroll, -(-int(count.bounds.high) // lanes))

        def items(first: Value) -> list[Value]:
            result: list[Value] = []
            for term in stage:
                combiner, taken = Combiner.of(term), []
                for part in (first + k * lanes for k in range(unroll)):
                    runs = [(at, width, (part < count) & mask) for at, width, mask in self._partials(part, True)]
                    taken.append([where(x[2], v, combiner.start) for x in runs for v in b.load(partials[term], *x)])
                result += map(combiner.tree, zip(*taken, strict=True))
            return result

        return self.all_reduce.combine(combiners, accumulate(b, combiners, self.lane, count, lanes * unroll, items))

    def _write(self) -> None:
        writes = self.fused.late_writes
        roots = [write.term for write in writes]

        def body(first: Value, _: Sequence[Value]) -> Sequence[Value]:
            for scope in self._step(first, roots):
                scope.write(writes)
            return ()

        if writes:
            self.rows.prepare(roots)
            self.b.comment("Read the row again, compute and store.")
            self.b.loop(*self._loop_bounds(), (), body, "at")
        self.b.comment("Store each row's results.")
        self.rows.write(self.fused.row_writes, self.lane.equals(0) & self.part.equals(0))
