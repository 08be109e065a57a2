"""Hopper's main loop: a producer thread fills a ring by TMA, and consumer warp groups multiply straight from it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from bucketc.ir.dtypes import DType, bool_, float32, int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.pipelining import BoxCopy, BoxPrefetch, Elect, SignalFree, SignalFull, WaitFree, WaitFull
from bucketc.ir.kernel.statements import (
    Arena,
    Barrier,
    ClusterArrive,
    ClusterBarrier,
    ClusterWait,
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
    Collect,
    GroupStep,
    GroupWait,
    Panel,
    WarpGroupMma,
)
from bucketc.ir.kernel.values import FALSE, TRUE, Const, Value, Var
from bucketc.ir.targets import LINE_BYTES, MAX_BOX_RANK, WARP, Gpu
from bucketc.lower.schedules.common.matmul_factor import Factor
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.gpu.matmul.cost_model import Work
from bucketc.lower.schedules.gpu.matmul.epilogue import Epilogue, EpilogueBuffer, Patch, first_in_fragment
from bucketc.lower.schedules.gpu.matmul.majors import Major, Majors
from bucketc.lower.schedules.gpu.matmul.shared_tile import Corner, SharedTile
from bucketc.lower.schedules.gpu.matmul.tiling import SPLITS, Choices, Tile, Tiles, Tiling
from bucketc.lower.schedules.gpu.pipelining import (
    STAGES,
    WarpSpecialization,
    fill_stage,
    next_iteration,
    stage_start,
    wrapped,
)
from bucketc.lower.schedules.gpu.roofline import resident_blocks
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts

_SLAB = 32  # The columns of its 16 rows that a warp finishes at a time.
_MAX_SUMS, _MAX_WITH_PARTS = 160, 192  # In one thread.
_CONSUMER_REGISTERS, _PRODUCER_REGISTERS = 232, 40
_MAX_RESIDENT = 2
_PREFETCHED_LINES = 512  # By one block. More push out of the cache what is still being read.


@dataclass(frozen=True)
class Wgmma(Tiling):
    """Persistent blocks take tile after tile; or with `split_k`, a cluster shares one tile.

    `cluster_m` tiles below each other, or `cluster_n` side by side, multicast their common operand.
    With `teams=2` it is a ping-pong: one consumer multiplies while the other runs its epilogue.
    """

    label = "wgmma"
    parameters: ClassVar = {
        "tile_m": (64, 128, 256),
        "tile_n": range(32, 257, 32),
        "split_k": SPLITS,
        "cluster_m": (1, 2),
        "cluster_n": (1, 2),
        "teams": (1, 2),
        "stages": STAGES,
    }

    cluster_m: int = 1
    cluster_n: int = 1
    teams: int = 1

    @classmethod
    def choices(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Choices | None:
        return cls.parameters if cls(gpu, majors, 64, 64, 2).suits(group) else None

    @property
    def kind(self) -> Hashable:
        return super().kind, self.teams > 1

    @property
    def name(self) -> str:
        multicast = f"_by{self.cluster_m}x{self.cluster_n}" * (self.sharers > 1)
        return super().name + multicast + "_in_turns" * (self.teams > 1)

    @property
    def splits_in_scratch(self) -> bool:
        return False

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

    def memories(self, slab: int) -> tuple[Ring, EpilogueBuffer, Ring]:
        """The operands' ring, the epilogue's staging buffer, and the empty ring that orders a ping-pong."""
        ring = Ring(self.stages, self.stage_bytes, 1, self.groups * WARP_GROUP // WARP, self.sharers)
        whole = EpilogueBuffer(float32, self.tile_m, self.tile_n, over=ring)
        slabs = EpilogueBuffer(float32, 16, slab, self.consumers // WARP)
        return ring, whole if self.split_k > 1 else slabs, Ring(2, 0, WARP_GROUP, 0)

    def occupancy(self, dtypes: tuple[DType, DType], slab: int = _SLAB) -> tuple[int, int]:
        """The producer's threads, and the blocks on a multiprocessor. Only a whole warp group can give up registers."""
        ring, staging, ping_pong = self.memories(slab)
        in_loop = self.sums + self.tile_n // 2 * dtypes[0].is_float8 + 28
        registers = max(in_loop, 80 + self.sums * (self.split_k == 1) - 16)
        size = Arena.of([ring, staging.memory, ping_pong]).size
        if resident := resident_blocks(self.gpu, self.consumers + WARP, registers, size):
            return WARP, min(resident, _MAX_RESIDENT)
        return WARP_GROUP, int(size <= self.gpu.max_shared_bytes and self.split_k == 1)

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
        if self.sharers * self.split_k > min(gpu.max_cluster, 8):
            return False
        if self.sums > _MAX_SUMS or (promotes and (self.teams > 1 or self.sums + self.tile_n // 2 > _MAX_WITH_PARTS)):
            return False
        for major, factor in zip(self.majors, group.factors, strict=True):
            readable = major is Major.PACKED or (
                factor.offset.is_affine and (major is Major.K or dtypes[0].itemsize == 2)
            )
            if major is Major.ANY or not readable or len(factor.batch) > MAX_BOX_RANK - 2:
                return False
        producers, resident = self.occupancy(dtypes)
        return resident > 0 and self.consumers + producers <= gpu.max_threads

    def work(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> Work:
        multiplying = self.tile_m * self.tile_n * (LINE_BYTES // 2) / self.gpu.generation.tensor_rate
        # Each 64 rows read the whole of the other operand, at a line in each cycle.
        reads = self.tile_m // GROUP_ROWS * (GROUP_ROWS + self.tile_n)
        resident, splits = self.occupancy(dtypes)[1], self.split_k > 1
        finish = group.epilogue_instructions / 103 * (1.38 if self.groups == 1 else 1) / self.split_k
        setup = 1560 + 220 * (self.sharers > 1) + (970 + 370 * self.split_k) * splits
        return Work(
            self.tile_m,
            self.tile_n,
            dtypes[0].itemsize,
            step=max(0.77 * multiplying, 0.85 * reads),
            pause=20 + 37 * dtypes[0].is_float8 * self.tile_m / GROUP_ROWS / self.groups,
            in_flight=self.stages - 1,
            finish=finish + 0.37 if splits else finish * (1.1 if self.slab(dtypes) == _SLAB else 1),
            setup=setup * (0.87 if resident > 1 else 1),  # With room, it starts beside the launch before.
            resident=resident,
            split=self.split_k,
            cluster=self.sharers * self.split_k,
            down=self.cluster_m,
            across=self.cluster_n,
            persistent=self.split_k == 1,
            hides_finish=self.teams > 1,
            packs=Major.PACKED in self.majors,
        )

    def main_launch(
        self, group: MatmulWorkload, factors: Sequence[Factor], dtypes: tuple[DType, DType], facts: Facts
    ) -> Launch:
        block = _Block(self, group, factors, dtypes, facts)
        block.share_one_tile() if self.split_k > 1 else block.take_tiles()
        return block.b.finish(self.name, block.resident)


class _Block:
    def __init__(
        self, s: Wgmma, group: MatmulWorkload, factors: Sequence[Factor], dtypes: tuple[DType, DType], facts: Facts
    ) -> None:
        self.s, self.group, self.dtypes = s, group, dtypes
        self.ring, self.staging, self.ping_pong = s.memories(s.slab(dtypes))
        self.shared_tiles = s.shared_tiles(self.ring, factors, dtypes)
        self.tiles, cluster = Tiles(group, s.tile_m * s.cluster_m, s.tile_n * s.cluster_n), s.sharers * s.split_k
        self.producers, self.resident = s.occupancy(dtypes)
        most = max(s.gpu.multiprocessors * self.resident // cluster, 1)
        self.clusters = self.tiles.count if s.split_k > 1 else sizes.minimum(self.tiles.count, most)
        b = self.b = Builder(facts, int32, self.clusters * cluster, s.consumers + self.producers, cluster)
        self.first_tile, self.rank = b.tile // cluster, b.tile % cluster
        self.first_step, self.steps = s.steps_of(b, group, self.shared_tiles[0].depth, self.rank)
        self.warp = b.uniform(b.thread // WARP)
        # A group takes every other 64 rows, so that rows past the end are shared out.
        self.own_rows = self.warp // 4 % s.groups * GROUP_ROWS
        self.row_blocks = range(0, s.tile_m, s.groups * GROUP_ROWS)
        self.accumulators = [Accumulator(s.tile_n) for _ in self.row_blocks]
        if (s.split_k > 1 or self.resident > 1) and s.gpu.overlap_launches:
            self._prefetch()

    def _prefetch(self) -> None:
        """The first steps of the columns come into the cache while the launch before ends."""
        b, s, tile, shared = self.b, self.s, self._locate(self.first_tile), self.shared_tiles[1]
        step = b.thread - s.consumers
        corner = Corner(tile.batch, tile.column, (self.first_step + step) * shared.depth)
        wanted = (step >= 0) & (step < min(_PREFETCHED_LINES // s.tile_n, max(STAGES))) & (step < self.steps)
        b.comment("Prefetch the first weights into L2.")
        for _, box in shared.boxes(b, corner, s.cluster_m, self.rank):
            b.emit(BoxPrefetch(replace(box, wanted=box.wanted & wanted)))

    def _is_producer(self) -> Value:
        """True in one thread of the producer."""
        self.b.emit(Elect(elected := Var(bool_)))
        return elected & self.warp.equals(self.s.consumers // WARP) if self.producers > WARP else elected

    def take_tiles(self) -> None:
        b, s, roles, period = self.b, self.s, WarpSpecialization(self.b), 2 * self.s.stages
        count, stride = b.size(self.tiles.count, name="tiles"), b.size(self.clusters, name="clusters")
        consumer = self.warp // 4 % s.teams
        shares = (_CONSUMER_REGISTERS, _PRODUCER_REGISTERS) if self.producers == WARP_GROUP else (0, 0)

        def compute(number: Value, carried: Sequence[Value]) -> Sequence[Value]:
            (iteration, done), tile = carried, self._locate(number)
            across = s.tile_n // self.staging.columns
            row, lane = tile.row + self.own_rows + self.warp % 4 * 16, b.thread % WARP
            pieces = len(self.row_blocks) * across, across, s.groups * GROUP_ROWS
            epilogue = Epilogue(
                b, self.group, self.staging, Patch(tile.batch_number, tile.batch, row, tile.column, lane, WARP, *pieces)
            )
            with b.when((done > 0) & (s.teams > 1)):
                b.comment("Ping-pong: wait until the other consumer is done with the tensor cores.")
                b.emit(WaitFull(self.ping_pong, done - 1))
            self._finish_in_slabs(epilogue, self._multiply(iteration, done))
            return [(iteration + self.steps * s.teams) % period, done + s.teams]

        def load(number: Value, carried: Sequence[Value]) -> Sequence[Value]:
            return self._load(self._locate(number), carried[0])

        if self.resident == 1:  # Otherwise the next launch's blocks would pile up wherever there is room.
            b.emit(LetNextStart())
        with roles.role(s.groups * WARP_GROUP, s.teams, shares[0]):
            b.comment("A consumer multiplies one tile after another.")
            first, carried = self.first_tile + consumer * stride, [consumer * self.steps % period, consumer]
            b.loop(first, count, stride * s.teams, carried, compute, "tile_number", ["iteration", "tiles_done"])
        with roles.role(self.producers, 1, shares[1]), b.when(self._is_producer()):
            b.comment("The producer loads the operands of one tile after another.")
            (iteration,) = b.loop(self.first_tile, count, stride, [Const(0, int32)], load, "tile_number", ["iteration"])
            b.emit(LetNextStart())
            # The other block's warps signal this one, which must still be there.
            for later in range(s.stages if s.sharers > 1 else 0):
                b.emit(WaitFree(self.ring, iteration + later))
        roles.emit()

    def share_one_tile(self) -> None:
        b, s, staging, roles, zero = self.b, self.s, self.staging, WarpSpecialization(self.b), Const(0, int32)
        tile, computes = self._locate(self.first_tile), b.thread < s.consumers
        member = (b.thread % s.consumers // WARP * s.split_k + self.rank) * WARP + b.thread % WARP
        patch = Patch(tile.batch_number, tile.batch, tile.row, tile.column, member, s.consumers * s.split_k)
        epilogue = Epilogue(b, self.group, staging, patch)
        with roles.role(s.consumers):
            sums = self._multiply(zero, zero)
            b.emit(Barrier())
            b.comment("Put this block's sums where the whole cluster can read them.")
            row, column = first_in_fragment(b)
            row += self.own_rows + self.warp % 4 * 16
            for top, own in zip(self.row_blocks, sums, strict=True):
                staging.put_fragments(b, row + top, column, own)
        with roles.role(self.producers), b.when(self._is_producer()):
            self._load(tile, zero)
            b.emit(LetNextStart())
        roles.emit()
        b.emit(ClusterBarrier())
        with b.when(computes):
            epilogue.run(lambda i, j, n, mask: [staging.get(b, i, j, n, mask, zero + k) for k in range(s.split_k)])
        b.emit(ClusterArrive())
        b.emit(ClusterWait())

    def _locate(self, number: Value) -> Tile:
        tile, s = self.tiles.locate(self.b, number), self.s
        down, across = self.rank % s.cluster_m, self.rank % s.cluster_n
        return replace(tile, row=tile.row + down * s.tile_m, column=tile.column + across * s.tile_n)

    def _load(self, tile: Tile, first_iteration: Value) -> Sequence[Value]:
        """Gives the next iteration. One thread does it all, so a small tile waits for each instruction."""
        b, ring, tile = self.b, self.ring, tile.settled(self.b)
        sides = list(zip(self.shared_tiles, (tile.row, tile.column), (self.s.cluster_n, self.s.cluster_m), strict=True))
        size = b.settled(self.shared_tiles[0].box_bytes(b, tile.row) + self.shared_tiles[1].box_bytes(b, tile.column))

        def step(k: Value, carried: Sequence[Value]) -> Sequence[Value]:
            def fill(iteration: Value) -> Value:
                for shared, line, sharers in sides:
                    corner = Corner(tile.batch, line, (self.first_step + k) * shared.depth)
                    for place, box in shared.boxes(b, corner, sharers, self.rank):
                        b.emit(BoxCopy(ring, iteration, place, box, sharers > 1))
                return size

            fill_stage(b, ring, iteration := wrapped(b, ring, carried[0]), fill)
            return [next_iteration(ring, iteration)]

        b.comment("For each step along K, wait for a free stage and have TMA fill it.")
        return b.loop(0, self.steps, 1, [first_iteration], step, "k", ["iteration"])

    def _multiply(self, first_iteration: Value, done: Value) -> list[Sequence[Value]]:
        """The sums for each 64 rows of this warp group."""
        b, ring = self.b, self.ring
        if self.dtypes[0].is_float8:
            return self._multiply_and_promote(first_iteration)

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
        last, _ = b.loop(0, self.steps, 1, [first_iteration] * 2, step, "k", ["previous", "iteration"])
        if self.s.teams > 1:
            b.emit(SignalFull(self.ping_pong, done))
        b.emit(GroupWait(0))
        b.emit(SignalFree(ring, wrapped(b, ring, last)))
        return [self._collect(accumulator) for accumulator in self.accumulators]

    def _multiply_and_promote(self, first_iteration: Value) -> list[Sequence[Value]]:
        """The tensor cores keep only 14 bits of a float8 sum, so each step's is added up in float32."""
        b, count, partial = self.b, self.s.tile_n // 2, self.accumulators[0]

        def step(_: Value, carried: Sequence[Value]) -> Sequence[Value]:
            iteration, totals, parts = wrapped(b, self.ring, carried[0]), carried[1:], list[Value]()
            b.emit(WaitFull(self.ring, iteration))
            for top in self.row_blocks:
                self._start(iteration, {top: partial}, FALSE)
                b.emit(GroupWait(0))
                if top == self.row_blocks[-1]:
                    b.emit(SignalFree(self.ring, iteration))
                parts += self._collect(partial, totals[len(parts) : len(parts) + count])
            return [next_iteration(self.ring, iteration), *parts]

        b.comment("The main loop: wgmma on each stage, whose sums are then added up in float32.")
        first = [first_iteration, *[Const(0, float32)] * self.s.sums]
        _, *totals = b.loop(0, self.steps, 1, first, step, "k", ["iteration", *["acc"] * self.s.sums])
        return [totals[start : start + count] for start in range(0, len(totals), count)]

    def _start(self, iteration: Value, accumulators: dict[int, Accumulator], adds: Value) -> None:
        def panel(shared: SharedTile, line: Value, step: int) -> Panel:
            on = step * STEP_BYTES * (LINE_BYTES // shared.dtype.itemsize if shared.mn_major else 1)
            place = stage_start(self.ring, iteration) + line * LINE_BYTES + shared.start + on
            return Panel(place, shared.block_bytes if shared.mn_major else 0)

        (left, right), zero = self.shared_tiles, Const(0, int32)
        steps = (
            GroupStep(accumulator, panel(left, self.own_rows + top, k), panel(right, zero, k), TRUE if k else adds)
            for k in range(LINE_BYTES // STEP_BYTES)
            for top, accumulator in accumulators.items()
        )
        self.b.emit(WarpGroupMma(self.ring, self.dtypes, tuple(steps)))

    def _collect(self, accumulator: Accumulator, onto: Sequence[Value] = ()) -> Sequence[Value]:
        results = tuple(Var(float32) for _ in range(accumulator.columns // 2))
        self.b.emit(Collect(results, accumulator, tuple(onto)))
        return results

    def _finish_in_slabs(self, epilogue: Epilogue, sums: Sequence[Sequence[Value]]) -> None:
        b, staging, top = self.b, self.staging, self.warp * 16
        count, (down, across) = staging.columns // 2, first_in_fragment(b)
        down += top
        slabs = [own[start : start + count] for own in sums for start in range(0, len(own), count)]

        def put(piece: Value, first: int, end: int) -> None:
            """Registers cannot be chosen by an index, so a tree of branches does it."""
            if (middle := (first + end) // 2) == first:
                return staging.put_fragments(b, down, across, slabs[first])
            with b.when(piece < middle):
                put(piece, first, middle)
            with b.when(~(piece < middle)):
                put(piece, middle, end)

        def bring(piece: Value) -> None:
            b.emit(WarpBarrier())
            put(piece, 0, len(slabs))
            b.emit(WarpBarrier())

        epilogue.run(lambda row, *rest: [staging.get(b, top + row, *rest)], bring)
