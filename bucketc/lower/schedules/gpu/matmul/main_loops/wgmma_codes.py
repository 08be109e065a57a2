"""Hopper's main loop for quantized weights. TMA brings their codes, which warps decode into wgmma's registers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from bucketc.ir.dtypes import DType, bool_, float32, int32, uint32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.pipelining import Box, BoxCopy, BoxPrefetch, Elect, SignalFree, WaitFull
from bucketc.ir.kernel.statements import (
    Arena,
    Barrier,
    Launch,
    LetNextStart,
    Ring,
    Staged,
    TensorMap,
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
)
from bucketc.ir.kernel.values import TRUE, Const, Value, Var, split_constant
from bucketc.ir.targets import LINE_BYTES, MAX_BOX_RANK, VECTOR_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.matmul.codes import Codes
from bucketc.lower.schedules.common.matmul.factor import Factor
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import Work
from bucketc.lower.schedules.gpu.matmul.epilogue import Epilogue, EpilogueBuffer, Patch, first_in_fragment
from bucketc.lower.schedules.gpu.matmul.operands.loader import Corner, Loader, OperandTile
from bucketc.lower.schedules.gpu.matmul.operands.majors import Major, Majors
from bucketc.lower.schedules.gpu.matmul.operands.prefetch import Prefetcher
from bucketc.lower.schedules.gpu.matmul.operands.reader import Reader, Spot
from bucketc.lower.schedules.gpu.matmul.split import KSplit
from bucketc.lower.schedules.gpu.matmul.tiling import Choices, Factors, Tiling
from bucketc.lower.schedules.gpu.pipelining import STAGES, WarpSpecialization, collect, fill_stage, stage_start
from bucketc.lower.schedules.gpu.roofline import resident_blocks
from bucketc.lower.schedules.gpu.shared_tile import SharedTile
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import as_size

_MAJORS = Major.K, Major.COMPUTED
_BLOCK = LINE_BYTES // 2  # The depth of one line of the rows.
_MAX_RESIDENT = 3


@dataclass(frozen=True)
class WgmmaCodes(Tiling):
    """The columns are the instruction's rows, 64 for each warp group. With `split_k`, a cluster shares one tile.

    A stage has 128 bytes of each column's codes, and the rows at that depth.
    """

    label = "wgmma_codes"
    parameters: ClassVar = {
        "tile_m": (8, 16, 32, 64, 128),
        "tile_n": (64, 128, 256),
        "split_k": (1, 2, 3, 4, 6, 8),
        "stages": STAGES,
    }

    @classmethod
    def choices(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Choices | None:
        return cls.parameters if cls(gpu, majors, 8, 64, 2).suits(group) else None

    @property
    def splits_in_scratch(self) -> bool:
        return False

    @property
    def consumers(self) -> int:
        return self.tile_n // GROUP_ROWS * WARP_GROUP

    def depth(self, group: MatmulWorkload) -> int:
        return int(LINE_BYTES / group.factors[1].bytes_read)

    def memories(self, group: MatmulWorkload) -> tuple[Ring, EpilogueBuffer]:
        lines = self.tile_m * self.depth(group) // _BLOCK + self.tile_n
        ring = Ring(self.stages, lines * LINE_BYTES, 1, self.consumers // WARP)
        return ring, EpilogueBuffer(float32, self.tile_m, self.tile_n, over=ring)

    def resident(self, group: MatmulWorkload) -> int:
        ring, staging = self.memories(group)
        size, registers = Arena.of([ring, staging.memory]).size, self.tile_m // 2 + 80
        return min(resident_blocks(self.gpu, self.consumers + WARP, registers, size), _MAX_RESIDENT)

    def is_possible(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> bool:
        rows, weights = group.factors[0], group.column_factors
        if not (self.gpu.has_warp_groups and self.majors == _MAJORS and dtypes[0].is_narrow) or group.groups:
            return False
        shaped = all(getattr(self, name) in values for name, values in self.parameters.items())
        if not (shaped and rows.offset.is_affine and len(rows.batch) <= MAX_BOX_RANK - 2 and len(weights) <= 2):
            return False
        are_alike = all(_code_map(group, x, 1) and x.bytes_read == weights[0].bytes_read for x in weights)
        fits = self.split_k <= self.gpu.max_cluster and self.consumers + WARP <= self.gpu.max_threads
        return are_alike and fits and self.resident(group) > 0

    def work(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> Work:
        multiplying = self.tile_m * self.tile_n * _BLOCK / self.gpu.generation.tensor_rate
        is_nibbles, splits, resident = group.factors[1].bytes_read < 1, self.split_k > 1, self.resident(group)
        return Work(
            self.tile_m,
            self.tile_n,
            dtypes[0].itemsize,
            step=0.36 * multiplying + self.tile_n * (2.5 if is_nibbles else 3.2),  # The two overlap only in part.
            pause=(67 + 0.23 * self.tile_m) * (1 if is_nibbles else 2),
            in_flight=(self.stages - 1) * self.depth(group) / _BLOCK,
            finish=group.epilogue_instructions / 103 / self.split_k + 0.025 + 0.13 * splits,
            setup=(900 if resident > 1 else 5700) + (1840 + 270 * self.split_k) * splits,
            resident=resident,
            cluster=self.split_k,
        )

    def main_launch(
        self, group: MatmulWorkload, factors: Factors, dtypes: tuple[DType, DType], split: KSplit, facts: Facts
    ) -> Launch:
        b = Builder(facts, int32, self.tiles(group).count * self.split_k, self.consumers + WARP, self.split_k)
        _Block(self, b, group, factors, dtypes[0], split).run()
        return b.finish(self.name, self.resident(group))


def _code_map(group: MatmulWorkload, factor: Factor, lines: int) -> TensorMap | None:
    codes = Codes.in_vectors(group, factor)
    if not (codes and codes.comes_in_pairs and (placed := codes.as_matrix(group, factor))):
        return None
    (first, pitch), extents = placed, (group.k * codes.term.bits // 8, group.n)
    return TensorMap(factor.address + first, 1, extents, (pitch,), (as_size(LINE_BYTES), as_size(lines)))


class _Block:
    def __init__(
        self, s: WgmmaCodes, b: Builder, group: MatmulWorkload, factors: Factors, dtype: DType, split: KSplit
    ) -> None:
        self.s, self.b, self.group, self.dtype, self.weights = s, b, group, dtype, factors[1]
        (self.ring, self.staging), self.depth, self.width = s.memories(group), s.depth(group), s.tiles(group).width
        self.rank, self.tile = b.tile % s.split_k, s.tiles(group).locate(b, b.tile // s.split_k)
        self.part, self.codes = split.part(b, self.rank), SharedTile(self.ring, 0, s.tile_n, LINE_BYTES // VECTOR_BYTES)
        starts = range(s.tile_n * LINE_BYTES, self.ring.stage_bytes, s.tile_m * LINE_BYTES)
        tiles = (OperandTile.of(self.ring, start, s.tile_m, False, dtype) for start in starts)
        self.rows = [Loader(each, factors[0][0], Major.K) for each in tiles]
        self.maps = list(filter(None, (_code_map(group, factor, self.width) for factor in self.weights)))
        # A lane has two of the tile's lines. With two contractions it has one of each, so no warp needs a branch.
        own, apart = (16, 8) if len(self.weights) == 1 else (8, self.width)
        line = b.thread // WARP * own + first_in_fragment(b)[0]
        self.lines = [(line, self.weights[0]), (line + apart, self.weights[-1])]

    def run(self) -> None:
        b, s, roles = self.b, self.s, WarpSpecialization(self.b)
        if s.gpu.overlap_launches:
            self._prefetch()
        with roles.role(s.consumers):
            sums = self._multiply()
            b.emit(Barrier())
            b.comment("Put this block's sums into the staging buffer.")
            for k, total in enumerate(sums):
                place = self.staging.place(first_in_fragment(b)[1] + (k // 4 * 8 + k % 2), self.lines[k % 4 // 2][0])
                b.store(self.staging.memory, place, [total])
        with roles.role(WARP):
            b.emit(Elect(elected := Var(bool_)))
            with b.when(elected):
                b.comment("For each step along K, wait for a free stage and fill it.")
                b.loop(0, self.part.steps, 1, (), self._load, "k")
                b.emit(LetNextStart())
        roles.emit()
        patch = Patch.of_cluster(b, self.tile, s.consumers, s.split_k)
        Epilogue(b, self.group, self.staging, patch, self.part).run_in_cluster(s.split_k)

    def _boxes(self, step: Value) -> list[Box]:
        return [Box(each, ((self.part.first + step) * LINE_BYTES, self.tile.column), TRUE) for each in self.maps]

    def _prefetch(self) -> None:
        b, step = self.b, self.b.thread - self.s.consumers
        Prefetcher(b, self.group, self.weights, self.tile, self.width).scales(self.rank.equals(0))
        b.comment("Prefetch the first weights into L2.")
        for box in self._boxes(step):
            b.emit(BoxPrefetch(replace(box, wanted=(step >= 0) & (step < self.s.stages) & (step < self.part.steps))))

    def _load(self, step: Value, _: Sequence[Value]) -> Sequence[Value]:
        b, ring, tile = self.b, self.ring, self.tile

        def fill(iteration: Value) -> Value:
            for k, box in enumerate(self._boxes(step)):
                b.emit(BoxCopy(ring, iteration, step.like(k * self.width * LINE_BYTES), box))
            for k, loader in enumerate(self.rows):
                corner = Corner(tile.batch, tile.row, (self.part.first + step) * self.depth + k * _BLOCK)
                for place, box in loader.boxes(b, corner, 1, self.rank):
                    b.emit(BoxCopy(ring, iteration, place, box))
            return self.rows[0].box_bytes(b, tile.row) * len(self.rows) + self.s.tile_n * LINE_BYTES

        fill_stage(b, ring, step, fill)
        return ()

    def _multiply(self) -> Sequence[Value]:
        b, sums = self.b, Accumulator(self.s.tile_m)
        codes = [Codes.longest(self.group, factor, self.depth) for _, factor in self.lines]

        def scaling(step: Value) -> list[Value]:
            """The zero and the scale of each run of both lines."""
            first, found = (self.part.first + step) * self.depth, list[Value]()
            for (line, factor), own in zip(self.lines, codes, strict=True):
                reader = Reader(b, self.group, factor, self.dtype, self.tile.batch)
                for depth in range(0, self.depth, own.length):
                    found += reader.scaling(own, Spot(self.tile.column + line % self.width, first + depth))
            return found

        def stage(step: Value, held: Sequence[Value]) -> Sequence[Value]:
            following, middle = scaling(step + 1), 2 * self.depth // codes[0].length
            b.emit(WaitFull(self.ring, step))
            sides = zip(self.lines, codes, (held[:middle], held[middle:]), strict=True)
            decoders = [partial(self._decoded, step, line, own, values) for (line, _), own, values in sides]
            for block, loader in enumerate(self.rows):
                upper, lower = (decode(block * _BLOCK) for decode in decoders)
                b.emit(GroupWait(1))
                steps = (
                    GroupStep(
                        sums,
                        (upper[2 * k], lower[2 * k], upper[2 * k + 1], lower[2 * k + 1]),
                        Panel(self.ring, stage_start(self.ring, step) + (loader.tile.start + k * STEP_BYTES)),
                        TRUE if block or k else step > 0,
                    )
                    for k in range(LINE_BYTES // STEP_BYTES)
                )
                b.emit(WarpGroupMma((self.dtype, self.dtype), tuple(steps)))
            b.emit(GroupWait(0))
            b.emit(SignalFree(self.ring, step))
            return following

        b.comment("The main loop: decode each stage's codes, and multiply. Scales are loaded a step ahead.")
        b.loop(0, self.part.steps, 1, scaling(Const(0, int32)), stage, "k", ["zero", "scale"])
        return collect(b, sums)

    def _decoded(self, step: Value, line: Value, codes: Codes, scaling: Sequence[Value], first: int) -> list[Value]:
        """This lane's pairs of 64 depths of a line. They lie all over each vector, so it loads those whole."""
        b, in_vector, pairs = self.b, VECTOR_BYTES * 8 // codes.term.bits, list[Value]()
        for depth in range(first, first + _BLOCK, in_vector):
            place = stage_start(self.ring, step) + self.codes.place(line, line.like(depth // in_vector))
            (rest, constant), run = split_constant(place), 2 * (depth // codes.length)
            words = b.load(Staged(self.ring, uint32), rest // 4 + constant // 4, 4)
            pairs += codes.pairs(codes.spread_every_fourth(words, b.thread % 4), *scaling[run : run + 2])
        return pairs
