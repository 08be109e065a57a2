"""Hopper's main loop: a producer thread fills a ring by TMA, and consumer warp groups multiply straight from it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import ClassVar, NamedTuple, TypeVar

from bucketc.ir.dtypes import DType, bool_, float32, int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.pipelining import BoxCopy, BoxPrefetch, Elect, SignalFree, SignalFull, WaitFree, WaitFull
from bucketc.ir.kernel.statements import (
    Arena,
    Barrier,
    Launch,
    LetNextStart,
    Ring,
    WarpBarrier,
)
from bucketc.ir.kernel.tensor_cores import (
    GROUP_ROWS,
    STEP_BYTES,
    WARP_GROUP,
    Accumulator,
    GroupStep,
    GroupWait,
    Panel,
    WarpGroupMma,
    sums_dtype,
)
from bucketc.ir.kernel.values import FALSE, TRUE, Const, Value, Var, where
from bucketc.ir.targets import LINE_BYTES, MAX_BOX_RANK, WARP, Gpu
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import added
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import Work
from bucketc.lower.schedules.gpu.matmul.epilogue import Epilogue, EpilogueBuffer, Patch, first_in_fragment
from bucketc.lower.schedules.gpu.matmul.operands.im2col import registers_for
from bucketc.lower.schedules.gpu.matmul.operands.loader import Corner, Loader, OperandTile
from bucketc.lower.schedules.gpu.matmul.operands.majors import Major, Majors, usual_majors
from bucketc.lower.schedules.gpu.matmul.operands.reader import Reader
from bucketc.lower.schedules.gpu.matmul.split import KSplit, Part
from bucketc.lower.schedules.gpu.matmul.tiling import FILL, SPLITS, Choices, Factors, Tile, Tiles, Tiling
from bucketc.lower.schedules.gpu.pipelining import (
    STAGES,
    Fill,
    WarpSpecialization,
    collect,
    fill_stage,
    next_iteration,
    stage_start,
    wrapped,
)
from bucketc.lower.schedules.gpu.roofline import resident_blocks
from bucketc.lower.schedules.gpu.shared_tile import VECTORS_IN_LINE, Crew
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts

T = TypeVar("T")

_SLAB = 32  # The columns of its 16 rows that a warp finishes at a time.
_MAX_SUMS, _MAX_WITH_PARTS = 160, 192  # In one thread.
_GATHERING = 36  # The registers that a producer needs beside those for its rows.
_MAX_RESIDENT = 2
_BY_THREADS = Major.COMPUTED, Major.IM2COL
_HELD, _MOST_STEPS_AHEAD = 64, 4  # Registers in which a producer that computes has loads under way, and their steps.
_PREFETCHED_LINES = 512  # By one block. More push out of the cache what is still being read.


class Occupancy(NamedTuple):
    producers: int  # Threads.
    resident: int  # Blocks on a multiprocessor.
    gives_up: bool = False  # Whether the producer gives its registers to the consumers.


@dataclass(frozen=True)
class Wgmma(Tiling):
    """Persistent blocks take tile after tile; or with a `split_k` over 1, a cluster shares one tile.

    `cluster_m` tiles below each other, or `cluster_n` side by side, multicast their common operand.
    With `teams=2` it is a ping-pong: one consumer multiplies while the other runs its epilogue.
    If `swapped`, the result's rows take the side of `tile_n`, which comes in finer steps. The m and n of all fields
    are the instruction's. For a computed operand or an image's windows, the producer is a whole warp group.
    """

    label = "wgmma"
    parameters: ClassVar = {
        "tile_m": (64, 128, 256),
        "tile_n": range(32, 257, 32),
        "split_k": SPLITS,
        "cluster_m": (1, 2),
        "cluster_n": (1, 2),
        "teams": (1, 2),
        "swapped": (0, 1),
        "stages": STAGES,
    }

    cluster_m: int = 1
    cluster_n: int = 1
    teams: int = 1
    swapped: int = added(0)

    @classmethod
    def choices(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Choices | None:
        return cls.parameters if cls(gpu, majors, 64, 64 * len(group.terms), 2).suits(group) else None

    @classmethod
    def default_choices(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Choices | None:
        """An order that has only a few kernels needs no fine steps to pick them from."""
        if (choices := cls.choices(group, gpu, majors)) is None:
            return None
        choices = {**choices, "stages": range(3, max(STAGES) + 1)}
        if majors == usual_majors(group, gpu):
            return choices
        return {**choices, "tile_n": (32, 64, 128, 256), "split_k": (FILL, 1), "cluster_n": (1,), "swapped": (0,)}

    @property
    def kind(self) -> Hashable:
        return super().kind, self.teams > 1, self.swapped

    @property
    def name(self) -> str:
        multicast = f"_by{self.cluster_m}x{self.cluster_n}" * (self.sharers > 1)
        return super().name + multicast + "_in_turns" * (self.teams > 1) + "_swapped" * self.swapped

    @property
    def splits_in_scratch(self) -> bool:
        return self.split_k == FILL

    @property
    def is_persistent(self) -> bool:
        return self.split_k <= 1

    @property
    def computes(self) -> bool:
        return Major.COMPUTED in self.majors

    @property
    def gathers(self) -> bool:
        return Major.IM2COL in self.majors

    @property
    def fillers(self) -> int:
        return WARP_GROUP if self.computes or self.gathers else 1

    @property
    def register_shares(self) -> tuple[int, int]:
        """Of a consumer and of the producer, where a block has three warp groups."""
        return (216, 72) if self.gathers else (232, 40)

    @property
    def lines(self) -> tuple[int, int]:
        return self.by_side(self.tile_m, self.tile_n)

    def by_side(self, m: T, n: T) -> tuple[T, T]:
        """What belongs to the instruction's two operands, for the rows and the columns; or the other way round."""
        return (n, m) if self.swapped else (m, n)

    def tiles(self, group: MatmulWorkload) -> Tiles:
        """Those of a cluster, side by side."""
        own, (down, across) = super().tiles(group), self.by_side(self.cluster_m, self.cluster_n)
        return replace(own, height=own.height * down, width=own.width * across)

    def steps_ahead(self, group: MatmulWorkload, dtype: DType) -> int:
        """Those whose loads a producer that computes starts together."""
        sides = zip(self.majors, self.lines, group.factors, strict=True)
        held = sum(lines * x.bytes_held for major, lines, x in sides if major is Major.COMPUTED) // (4 * dtype.itemsize)
        return min(_HELD // int(held), _MOST_STEPS_AHEAD)

    @property
    def sharers(self) -> int:
        return self.cluster_m * self.cluster_n

    @property
    def groups(self) -> int:
        """Those that share a tile."""
        return 1 if self.teams > 1 or self.tile_m == GROUP_ROWS else 2

    @property
    def consumers(self) -> int:
        return self.teams * self.groups * WARP_GROUP

    @property
    def sums(self) -> int:
        """In each thread."""
        return self.tile_m * self.tile_n // (self.groups * WARP_GROUP)

    def memories(self, dtypes: tuple[DType, DType], slab: int) -> tuple[Ring, EpilogueBuffer, Ring]:
        """The operands' ring, the epilogue's staging buffer, and the empty ring that orders a ping-pong."""
        warps = self.consumers // WARP
        ring = Ring(self.stages, self.stage_bytes, self.fillers, self.groups * WARP_GROUP // WARP, self.sharers)
        whole = EpilogueBuffer(sums_dtype(dtypes[0]), self.tile_m, self.tile_n, over=ring)
        slabs = EpilogueBuffer(sums_dtype(dtypes[0]), *self.by_side(16, slab), warps)
        return ring, slabs if self.is_persistent else whole, Ring(2, 0, WARP_GROUP, 0)

    def occupancy(self, dtypes: tuple[DType, DType], slab: int = _SLAB) -> Occupancy:
        """Only a whole warp group can give up registers."""
        ring, staging, ping_pong = self.memories(dtypes, slab)
        in_loop = self.sums + self.tile_n // 2 * dtypes[0].is_float8 + 28
        registers = max(in_loop, 80 + self.sums * self.is_persistent - 16)
        size = Arena.of([ring, staging.memory, ping_pong]).size
        if self.computes:
            resident = resident_blocks(self.gpu, self.consumers + WARP_GROUP, max(registers, 2 * _HELD), size)
            return Occupancy(WARP_GROUP, min(resident, _MAX_RESIDENT))
        producers = max(self.fillers, WARP)
        if resident := resident_blocks(self.gpu, self.consumers + producers, registers, size):
            return Occupancy(producers, min(resident, _MAX_RESIDENT))
        fits = size <= self.gpu.max_shared_bytes and self.is_persistent
        return Occupancy(WARP_GROUP, int(fits and (not self.gathers or registers <= self.register_shares[0])), True)

    def slab(self, dtypes: tuple[DType, DType]) -> int:
        """Twice as wide where there is room, as a warp then has more independent work."""
        wide = 2 * _SLAB
        return wide if self.tile_n % wide == 0 and self.occupancy(dtypes, wide) == self.occupancy(dtypes) else _SLAB

    def is_possible(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> bool:
        gpu, promotes = self.gpu, dtypes[0].is_float8
        shaped = self.tile_m in (64, 128, 256) and self.tile_n in range(_SLAB, 257, _SLAB) and self.stages in STAGES
        if not (gpu.has_warp_groups and shaped and self.sharers in (1, 2) and self.teams in (1, 2)):
            return False
        if self.split_k > 1 and self.sharers * self.teams > 1:
            return False
        if (self.split_k == FILL or self.computes) and self.teams > 1:
            return False
        # Swapping pays only for sides that are no multiple of the instruction's rows.
        is_plain = self.split_k == 1 and self.tile_m == self.groups * GROUP_ROWS and len(group.terms) == 1
        if self.swapped and not (is_plain and self.tile_n % GROUP_ROWS):
            return False
        if self.computes and (self.sharers > 1 or not self.steps_ahead(group, dtypes[0])):
            return False
        if group.groups and (self.sharers > 1 or self.split_k != 1):
            return False
        if self.gathers and (self.sharers > 1 or self.swapped):
            return False
        if self.sharers * self.split_k > min(gpu.max_cluster, 8):
            return False
        if self.sums > _MAX_SUMS or (promotes and (self.teams > 1 or self.sums + self.tile_n // 2 > _MAX_WITH_PARTS)):
            return False
        for major, factor in zip(self.majors, group.factors, strict=True):
            readable = major is Major.PACKED or (major in (Major.K, Major.MN) and factor.offset.is_affine)
            if major not in _BY_THREADS and not (readable and len(factor.batch) <= MAX_BOX_RANK - 2):
                return False
        producers, resident, gives_up = self.occupancy(dtypes)
        rows = self.tile_m * VECTORS_IN_LINE // WARP_GROUP
        if self.gathers and gives_up and registers_for(rows, group.factors[0]) + _GATHERING > self.register_shares[1]:
            return False
        return resident > 0 and self.consumers + producers <= gpu.max_threads

    def work(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> Work:
        multiplying = self.tile_m * self.tile_n * (LINE_BYTES // 2) / self.gpu.generation.tensor_rate
        # Each 64 rows read the whole of the other operand, at a line in each cycle.
        reads = self.tile_m // GROUP_ROWS * (GROUP_ROWS + self.tile_n)
        resident, splits, parts = self.occupancy(dtypes).resident, self.split_k > 1, max(self.split_k, 1)
        finish = group.epilogue_instructions / 103 * (1.38 if self.groups == 1 else 1) / parts
        setup = 1560 + 220 * (self.sharers > 1) + 120 * self.swapped
        down, across = self.by_side(self.cluster_m, self.cluster_n)
        step, ahead = max(0.77 * multiplying, 0.85 * reads), self.steps_ahead(group, dtypes[0]) if self.computes else 0
        if self.gathers:
            step = max(step, 2 * self.loading_cycles(group, dtypes))
        return Work(
            *self.lines,
            dtypes[0].itemsize,
            step=0.8 * step + 1.6 * self.loading_cycles(group, dtypes) if self.computes else step,
            pause=20 + 37 * dtypes[0].is_float8 * self.tile_m / GROUP_ROWS / self.groups + (ahead and 1400 / ahead),
            in_flight=ahead or self.stages - 1,
            finish=finish + 0.37 if splits else finish * (1.1 if self.slab(dtypes) == _SLAB else 1),
            setup=setup * (0.87 if resident > 1 and not splits else 1),  # With room, it starts beside the one before.
            resident=resident,
            cluster=self.sharers * parts,
            down=down,
            across=across,
            persistent=self.is_persistent,
            hides_finish=self.teams > 1,
            joining=(970 + 370 * self.split_k) * splits,
        )

    def main_launch(
        self, group: MatmulWorkload, factors: Factors, dtypes: tuple[DType, DType], split: KSplit, facts: Facts
    ) -> Launch:
        block = _Block(self, group, factors, dtypes, split, facts)
        block.take_tiles() if self.is_persistent else block.share_one_tile()
        return block.b.finish(self.name, block.resident)


class _Block:
    def __init__(
        self,
        s: Wgmma,
        group: MatmulWorkload,
        factors: Factors,
        dtypes: tuple[DType, DType],
        split: KSplit,
        facts: Facts,
    ) -> None:
        self.s, self.group, self.dtypes, self.split = s, group, s.by_side(*dtypes), split
        self.ring, self.staging, self.ping_pong = s.memories(dtypes, s.slab(dtypes))
        shared_tiles, self.loaders = s.loaders(group, self.ring, factors, dtypes)
        self.shared_tiles, self.sharers = s.by_side(*shared_tiles), s.by_side(s.cluster_n, s.cluster_m)
        self.tiles, cluster = s.tiles(group), s.sharers * max(s.split_k, 1)
        self.producers, self.resident, self.gives_up = s.occupancy(dtypes)
        most = max(s.gpu.multiprocessors * self.resident // cluster, 1)
        self.jobs = self.tiles.count * split.count if s.is_persistent else self.tiles.count
        self.clusters = sizes.minimum(self.jobs, most) if s.is_persistent else self.jobs
        b = self.b = Builder(facts, int32, self.clusters * cluster, s.consumers + self.producers, cluster)
        self.first_job, self.rank = b.tile // cluster, b.tile % cluster
        self.warp = b.uniform(b.thread // WARP)
        # A group takes every other 64 rows, so that rows past the end are shared out.
        self.own_rows = self.warp // 4 % s.groups * GROUP_ROWS
        self.row_blocks = range(0, s.tile_m, s.groups * GROUP_ROWS)
        self.accumulators = [Accumulator(s.tile_n, sums_dtype(dtypes[0])) for _ in self.row_blocks]
        knows_weights = s.majors[1] is not Major.COMPUTED and not group.groups
        if (s.split_k > 1 or self.resident > 1) and s.gpu.overlap_launches and knows_weights:
            self._prefetch()

    def _prefetch(self) -> None:
        """The first steps of the columns come into the cache while the launch before ends."""
        b, s, (tile, part) = self.b, self.s, self._locate(self.first_job)
        step = b.thread - s.consumers
        corner = Corner(tile.batch, tile.column, (part.first + step) * self.shared_tiles[0].depth)
        wanted = (step >= 0) & (step < min(_PREFETCHED_LINES // s.lines[1], max(STAGES))) & (step < part.steps)
        b.comment("Prefetch the first weights into L2.")
        for _, box in (each for x in self.loaders[1] for each in x.boxes(b, corner, self.sharers[1], self.rank)):
            b.emit(BoxPrefetch(replace(box, wanted=box.wanted & wanted)))

    def _is_producer(self) -> Value:
        """True in one thread of the producer."""
        self.b.emit(Elect(elected := Var(bool_)))
        return elected & self.warp.equals(self.s.consumers // WARP) if self.producers > WARP else elected

    def _produces(self) -> Value:
        return TRUE if self.s.fillers > 1 else self._is_producer()

    def take_tiles(self) -> None:
        b, s, roles, period = self.b, self.s, WarpSpecialization(self.b), 2 * self.s.stages
        count = self.tiles.count_on_device(b) if self.group.groups else b.size(self.jobs, name="tiles")
        stride = b.size(self.clusters, name="clusters")
        consumer, shares = self.warp // 4 % s.teams, s.register_shares if self.gives_up else (0, 0)

        def compute(number: Value, carried: Sequence[Value]) -> Sequence[Value]:
            (iteration, done), (tile, part) = carried, self._locate(number)
            epilogue = Epilogue(b, self.group, self.staging, self._patch(tile.settled(b)), part)
            with b.when((done > 0) & (s.teams > 1)):
                b.comment("Ping-pong: wait until the other consumer is done with the tensor cores.")
                b.emit(WaitFull(self.ping_pong, done - 1))
            self._finish_in_slabs(epilogue, self._multiply(iteration, done, part.steps))
            return [(iteration + part.steps * s.teams) % period, done + s.teams]

        def load(number: Value, carried: Sequence[Value]) -> Sequence[Value]:
            return self._load(*self._locate(number), carried[0])

        if self.resident == 1:  # Otherwise the next launch's blocks would pile up wherever there is room.
            b.emit(LetNextStart())
        with roles.role(s.groups * WARP_GROUP, s.teams, shares[0]):
            b.comment("A consumer multiplies one tile after another.")
            first = self.first_job + consumer * stride
            carried = [consumer * b.size(self.split.steps, name="k_steps") % period, consumer]
            b.loop(first, count, stride * s.teams, carried, compute, "tile_number", ["iteration", "tiles_done"])
        with roles.role(self.producers, 1, shares[1]), b.when(self._produces()):
            b.comment("The producer loads the operands of one tile after another.")
            (iteration,) = b.loop(self.first_job, count, stride, [Const(0, int32)], load, "tile_number", ["iteration"])
            b.emit(LetNextStart())
            # The other block's warps signal this one, and a thread's own copies arrive for it. It must still be there.
            for later in range(s.stages if s.sharers > 1 or s.gathers else 0):
                b.emit(WaitFree(self.ring, iteration + later))
        roles.emit()

    def _patch(self, tile: Tile) -> Patch:
        """A warp's results: its 16 lines of each 64, by the slabs of the other side."""
        s, own, lane = self.s, self.own_rows + self.warp % 4 * 16, self.b.thread % WARP
        if s.swapped:
            pieces = s.tile_n // self.staging.rows, 1, self.staging.rows
            return Patch(tile, tile.row, tile.column + own, lane, WARP, *pieces)
        across = s.tile_n // self.staging.columns
        pieces = len(self.row_blocks) * across, across, s.groups * GROUP_ROWS
        return Patch(tile, tile.row + own, tile.column, lane, WARP, *pieces)

    def share_one_tile(self) -> None:
        b, s, staging, roles, zero = self.b, self.s, self.staging, WarpSpecialization(self.b), Const(0, int32)
        tile, part = self._locate(self.first_job)
        epilogue = Epilogue(b, self.group, staging, Patch.of_cluster(b, tile, s.consumers, s.split_k), part)
        with roles.role(s.consumers):
            sums = self._multiply(zero, zero, part.steps)
            b.emit(Barrier())
            b.comment("Put this block's sums where the whole cluster can read them.")
            row, column = first_in_fragment(b)
            row += self.own_rows + self.warp % 4 * 16
            for top, own in zip(self.row_blocks, sums, strict=True):
                staging.put_fragments(b, row + top, column, own)
        with roles.role(self.producers), b.when(self._produces()):
            self._load(tile, part, zero)
            b.emit(LetNextStart())
        roles.emit()
        epilogue.run_in_cluster(s.split_k)

    def _locate(self, job: Value) -> tuple[Tile, Part]:
        b, s = self.b, self.s
        part, number = b.divide(job, self.tiles.count) if s.split_k == FILL else (self.rank, job)
        tile, (down, across) = self.tiles.locate(b, number), s.by_side(s.cluster_m, s.cluster_n)
        row = tile.row + self.rank % down * (self.tiles.height // down)
        column = tile.column + self.rank % across * (self.tiles.width // across)
        return replace(tile, row=row, column=column), self.split.part(b, part)

    def _load(self, tile: Tile, part: Part, first_iteration: Value) -> Sequence[Value]:
        """Gives the next iteration. One thread starts all of TMA's copies, so each instruction shows."""
        b, s, ring, tile = self.b, self.s, self.ring, tile.settled(self.b)
        crew, each = Crew(b.thread % WARP_GROUP, WARP_GROUP), zip(self.loaders, tile.lines, self.sharers, strict=True)
        sides = [(x.for_tile(b, self.group, crew, tile.batch, line), line, n) for own, line, n in each for x in own]
        by_tma = [side for side in sides if side[0].major not in _BY_THREADS]
        size = b.settled(reduce(Value.__add__, (x.box_bytes(b, line) for x, line, _ in by_tma))) if by_tma else None
        is_elected = self._is_producer() if s.fillers > 1 else TRUE
        ahead = s.steps_ahead(self.group, self.dtypes[0]) if s.computes else 1

        def corner(k: Value, line: Value) -> Corner:
            return Corner(tile.batch, line, (part.first + k) * self.shared_tiles[0].depth)

        def fetch(loader: Loader, k: Value, line: Value) -> Fill:
            reader = Reader(b, self.group, loader.factor, loader.tile.dtype, tile.batch)
            return loader.fetch(reader, crew, corner(k, line), k < part.steps)

        def fill(k: Value, stores: Sequence[Fill], iteration: Value) -> Value | None:
            with b.when(is_elected):
                for loader, line, sharers in by_tma:
                    for place, box in loader.boxes(b, corner(k, line), sharers, self.rank):
                        b.emit(BoxCopy(ring, iteration, place, box, sharers > 1))
            for store in stores:
                store(iteration)
            return None if size is None else where(is_elected, size, 0)

        def some_steps(first: Value, carried: Sequence[Value]) -> Sequence[Value]:
            (iteration,), steps = carried, [first + k for k in range(ahead)]
            stores = [[fetch(x, k, line) for x, line, _ in sides if x.major in _BY_THREADS] for k in steps]
            for k, own in zip(steps, stores, strict=True):
                exists, iteration = TRUE if k is first else k < part.steps, wrapped(b, ring, iteration)
                with b.when(exists):
                    fill_stage(b, ring, iteration, partial(fill, k, own))
                iteration = where(exists, next_iteration(ring, iteration), iteration)
            return [iteration]

        b.comment("For each step along K, wait for a free stage and fill it.")
        return b.loop(0, part.steps, ahead, [first_iteration], some_steps, "k", ["iteration"])

    def _multiply(self, first_iteration: Value, done: Value, steps: Value) -> list[Sequence[Value]]:
        """The sums for each 64 rows of this warp group."""
        b, ring = self.b, self.ring
        if self.dtypes[0].is_float8:
            return self._multiply_and_promote(first_iteration, steps)

        def step(k: Value, carried: Sequence[Value]) -> Sequence[Value]:
            before, iteration = (wrapped(b, ring, each) for each in carried)
            b.emit(WaitFull(ring, iteration))
            self._start(iteration, dict(zip(self.row_blocks, self.accumulators, strict=True)), k > 0)
            # This step keeps the tensor cores busy while the stage of the one before is handed back.
            b.emit(GroupWait(1))
            with b.when(k > 0):
                b.emit(SignalFree(ring, before))
            return [iteration, next_iteration(ring, iteration)]

        b.comment("The main loop: wgmma on each stage as it fills.")
        last, _ = b.loop(0, steps, 1, [first_iteration] * 2, step, "k", ["previous", "iteration"])
        if self.s.teams > 1:
            b.emit(SignalFull(self.ping_pong, done))
        b.emit(GroupWait(0))
        b.emit(SignalFree(ring, wrapped(b, ring, last)))
        return [collect(b, accumulator) for accumulator in self.accumulators]

    def _multiply_and_promote(self, first_iteration: Value, steps: Value) -> list[Sequence[Value]]:
        """The tensor cores keep only 14 bits of a float8 sum, so each step's is added up in float32."""
        b, count, latest = self.b, self.s.tile_n // 2, self.accumulators[0]

        def step(_: Value, carried: Sequence[Value]) -> Sequence[Value]:
            iteration, totals, parts = wrapped(b, self.ring, carried[0]), carried[1:], list[Value]()
            b.emit(WaitFull(self.ring, iteration))
            for top in self.row_blocks:
                self._start(iteration, {top: latest}, FALSE)
                b.emit(GroupWait(0))
                if top == self.row_blocks[-1]:
                    b.emit(SignalFree(self.ring, iteration))
                parts += collect(b, latest, totals[len(parts) : len(parts) + count])
            return [next_iteration(self.ring, iteration), *parts]

        b.comment("The main loop: wgmma on each stage, whose sums are then added up in float32.")
        first = [first_iteration, *[Const(0, float32)] * self.s.sums]
        _, *totals = b.loop(0, steps, 1, first, step, "k", ["iteration", *["acc"] * self.s.sums])
        return [totals[start : start + count] for start in range(0, len(totals), count)]

    def _start(self, iteration: Value, accumulators: dict[int, Accumulator], adds: Value) -> None:
        def panel(shared: OperandTile, line: Value, step: int) -> Panel:
            on = step * STEP_BYTES * (LINE_BYTES // shared.dtype.itemsize if shared.mn_major else 1)
            place = stage_start(self.ring, iteration) + line * LINE_BYTES + shared.start + on
            return Panel(self.ring, place, shared.block_bytes if shared.mn_major else 0)

        (left, right), zero = self.shared_tiles, Const(0, int32)
        steps = (
            GroupStep(accumulator, panel(left, self.own_rows + top, k), panel(right, zero, k), TRUE if k else adds)
            for k in range(LINE_BYTES // STEP_BYTES)
            for top, accumulator in accumulators.items()
        )
        self.b.emit(WarpGroupMma(self.dtypes, tuple(steps)))

    def _finish_in_slabs(self, epilogue: Epilogue, sums: Sequence[Sequence[Value]]) -> None:
        b, staging, shares = self.b, self.staging, len(self.group.terms)
        top, (down, across) = self.warp * staging.rows, self.s.by_side(*first_in_fragment(b))
        place = partial(staging.put_transposed if self.s.swapped else staging.put_fragments, b, down + top, across)
        # A slab has the same columns of each contraction.
        count, each = staging.rows * staging.columns // WARP // shares, self.s.tile_n // 2 // shares
        slabs = [
            [total for k in range(start, len(own), each) for total in own[k : k + count]]
            for own in sums
            for start in range(0, each, count)
        ]

        def put(piece: Value, first: int, end: int) -> None:
            """Registers cannot be chosen by an index, so a tree of branches does it."""
            if (middle := (first + end) // 2) == first:
                return place(slabs[first])
            with b.when(piece < middle):
                put(piece, first, middle)
            with b.when(~(piece < middle)):
                put(piece, middle, end)

        def bring(piece: Value) -> None:
            b.emit(WarpBarrier())
            put(piece, 0, len(slabs))
            b.emit(WarpBarrier())

        epilogue.run(lambda row, *rest: [staging.get(b, top + row, *rest)], bring)
