"""The main loop for a few rows, where the time is that of reading the other operand once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from bucketc.ir.dtypes import DType, int32, int64, uint32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Barrier, Launch, LetNextStart, Pointer
from bucketc.ir.kernel.tensor_cores import sums_dtype
from bucketc.ir.kernel.values import Const, Param, Value, least
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES, WARP, Gpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.schedules.common.matmul.codes import Codes
from bucketc.lower.schedules.common.matmul.factor import Factor
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import Work
from bucketc.lower.schedules.gpu.matmul.epilogue import Epilogue, EpilogueBuffer, Patch
from bucketc.lower.schedules.gpu.matmul.main_loops.mma import warp_mma
from bucketc.lower.schedules.gpu.matmul.operands.majors import Major, Majors
from bucketc.lower.schedules.gpu.matmul.operands.prefetch import Prefetcher
from bucketc.lower.schedules.gpu.matmul.operands.reader import Reader, Spot
from bucketc.lower.schedules.gpu.matmul.split import KSplit, Part
from bucketc.lower.schedules.gpu.matmul.tiling import Choices, Factors, Tile, Tiling
from bucketc.lower.schedules.gpu.roofline import resident_blocks
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import Condition, multiple_of
from bucketc.symbolic.facts import Facts, Interval

NORM_ROWS = 8  # The most for which each block works a norm out.
LONG = 512  # From this K on a matmul is taken for a layer, whose time is that of reading its weights.
_WORDS = VECTOR_BYTES // 4
_CAN_READ = {Major.K, Major.COMPUTED}
_MOST_THROUGH_REGISTERS = 16  # Vectors in a step of a thread, each with some dozens of instructions.


@dataclass(frozen=True)
class FewRows(Tiling):
    """The `warps` of a block interleave along K, and load vectors straight into the tensor cores' registers.

    A sum does not care for the order of its terms, so no shuffle is needed as long as both operands have
    the same one. The columns take the tensor cores' long side, and the rows their short one.
    Each warp has `stages` runs of 128 bytes under way from every line. Quantized ones are so long before decoding.
    """

    label = "few_rows"
    reduces_rows = True
    parameters: ClassVar = {
        "tile_m": (8, 16, 32),
        "tile_n": (16, 32, 64),
        "warps": (4, 8, 16),
        "split_k": (1, 4),
        "stages": (1, 2, 4),
    }

    warps: int = 8

    @classmethod
    def choices(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Choices | None:
        if not _CAN_READ.issuperset(majors):
            return None
        return cls.parameters if majors == (Major.K, Major.K) else {**cls.parameters, "split_k": (1,)}

    @classmethod
    def usual_contenders(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> dict[Self, Work]:
        """Memory serves multiprocessors unevenly, which the cost model does not know. Narrow tiles even that out."""

        def is_narrow(x: FewRows) -> bool:
            widest = 2 * x.tile_m * max(len(group.terms), x.warps // 8 * (_spread(group) > 1))
            return x.tile_n <= widest and (x.warps >= 8 or x.tile_m > 8)

        found = super().usual_contenders(group, gpu, majors)
        is_layer = not (group.batch or group.groups) and group.facts.bounds(group.k).low >= LONG
        return {x: work for x, work in found.items() if not is_layer or is_narrow(x)}

    @property
    def name(self) -> str:
        return f"{super().name}_{self.warps}_warps"

    def legal_when(self, group: MatmulWorkload) -> Condition:
        whole_vectors = multiple_of(group.k, VECTOR_BYTES // group.factors[0].dtype.itemsize)
        return super().legal_when(group) & whole_vectors

    def can_read_across(self, dtype: DType) -> bool:
        return False

    def is_possible(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> bool:
        shaped = self.tile_m in (8, 16, 32) and self.tile_n in (16, 32, 64) and self.stages in range(1, 9)
        warps = self.warps in (1, 2, 4, 8, 16) and self.warps * WARP <= self.gpu.max_threads
        worked_on = sum(lines for major, lines in zip(self.majors, self.lines, strict=True) if major is not Major.K)
        if group.factors[0].statistics and (self.tile_m > NORM_ROWS or self.warps < 4):
            return False
        can_read = _CAN_READ.issuperset(self.majors) and self.stages * worked_on // 4 <= _MOST_THROUGH_REGISTERS
        return shaped and warps and can_read and self.split_k > 0 and self._resident(group, dtypes) > 0

    def work(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> Work:
        multiplying = self.tile_m * self.tile_n * LINE_BYTES / dtypes[0].itemsize / self.gpu.generation.tensor_rate
        step, pause = 3.7 * multiplying + 1.7 * self.tile_n / _spread(group) + self.loading_cycles(group, dtypes), 470.0
        if (spread := _spread(group)) > 1 and self.majors[0] is Major.K:
            # A warp decodes by itself, so it takes many to hide that. The rows' runs are far apart in the cache.
            decoding = self.tile_n * (1.1 if spread == 4 and dtypes[0].is_narrow else 1.65)
            step = max(decoding + 1.5 * self.tile_m, 0.9 * spread * self.tile_m)
            pause = (160 + 15 * decoding) / self.stages**0.2
        resident = self._resident(group, dtypes)
        return Work(
            self.tile_m,
            self.tile_n,
            dtypes[0].itemsize,
            step=step,
            pause=pause / self.warps,
            in_flight=4.8 * self.warps**0.5 * self.stages**0.125 * spread**2,
            finish=(group.epilogue_instructions + 2 * self.warps) / 36,
            setup=1610,
            resident=resident,
            straddles=True,  # A request is for half a line.
            hides_setup=resident > 1 and not (group.factors[0].statistics or group.factors[1].batch),
        )

    def main_launch(
        self, group: MatmulWorkload, factors: Factors, dtypes: tuple[DType, DType], split: KSplit, facts: Facts
    ) -> Launch:
        tiles = self.tiles(group)
        b = Builder(facts, int32, tiles.count * self.split_k, self.warps * WARP)
        tile = tiles.locate(b, b.tile // self.split_k)
        with b.when(tile.exists):
            part = split.part(b, b.tile % self.split_k)
            self.prefetcher(b, group, factors[1], tile).start(part.number.equals(0))
            self.take_tile(b, group, factors, tile, part, self.staging(group))
        return b.finish(self.name, self._resident(group, dtypes))

    def prefetcher(self, b: Builder, group: MatmulWorkload, weights: Sequence[Factor], tile: Tile) -> Prefetcher:
        has_effect = self.gpu.overlap_launches and not group.groups
        return Prefetcher(b, group, weights if has_effect else (), tile, self.tiles(group).width)

    def take_tile(
        self, b: Builder, group: MatmulWorkload, factors: Factors, tile: Tile, part: Part, staging: EpilogueBuffer
    ) -> None:
        dtypes, warp = self._dtypes(group), b.thread // WARP
        patch = Patch(tile, tile.row, tile.column, b.thread, self.warps * WARP)
        epilogue = Epilogue(b, group, staging, patch, part, vectors=False)
        rows = Reader(b, group, factors[0][0], dtypes[0], tile.batch)
        rows.prepare_in_quads(tile.row + b.thread % WARP // 4)
        sums = self._multiply(b, group, factors, dtypes, tile, part.number * self.warps + warp, rows)
        b.emit(LetNextStart())
        b.comment("Put each warp's sums into the staging buffer.")
        row, column = warp * self.tile_m + b.thread % 4 * 2, b.thread % WARP // 4
        corners = [(top, side) for side in range(0, self.tile_n, 16) for top in range(0, self.tile_m, 8)]
        spots = [(top + k % 2, side + k // 2 * 8) for top, side in corners for k in range(4)]
        for (down, across), total in zip(spots, sums, strict=True):
            b.store(staging.memory, staging.place(row + down, column + across), [total])
        b.emit(Barrier())
        epilogue.run(lambda at, *rest: [staging.get(b, at + k * self.tile_m, *rest) for k in range(self.warps)])

    def staging(self, group: MatmulWorkload) -> EpilogueBuffer:
        return EpilogueBuffer(sums_dtype(self._dtypes(group)[0]), self.tile_m, self.tile_n, self.warps)

    def _resident(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> int:
        sums = self.tile_m * self.tile_n // WARP * (4 if dtypes[0].is_float8 else 1)
        rows = self.tile_m * (self.stages if _spread(group) == 1 else _spread(group) // 2)
        columns = self.stages * (self.tile_n + self.tile_n // 2 * group.factors[1].is_quantized)
        registers = rows + columns + sums + 32 + (4 if _spread(group) > 1 else 24) * (Major.COMPUTED in self.majors)
        if registers > 255:
            return 0
        return resident_blocks(self.gpu, self.warps * WARP, registers, self.staging(group).memory.length * 4)

    def _multiply(
        self,
        b: Builder,
        group: MatmulWorkload,
        factors: Factors,
        dtypes: tuple[DType, DType],
        tile: Tile,
        own: Value,
        rows: Reader,
    ) -> Sequence[Value]:
        in_word, spread, zero = 4 // dtypes[0].itemsize, _spread(group), Const(0, sums_dtype(dtypes[0]))
        line_words, run_words = spread * LINE_BYTES // 4, spread * _WORDS
        length, apart = group.k // in_word, self.split_k * self.warps * line_words
        words = b.size(length)
        if dtypes[0].is_float8:  # For sm_90, NVRTC 13 miscompiles a float8 matmul of what it knows to be zeros.
            words = Param(length, int32, Interval(*int32.limits))

        def source(side: int, factor: Factor) -> Callable[[Value], Sequence[Sequence[Value]]]:
            """From a word of the depth to this lane's vectors of each 8 lines. Lines past the end repeat the last."""
            count = self.lines[side] // len(factors[side])
            lines = [tile.lines[side] + b.thread % WARP // 4 + k for k in range(0, count, 8)]
            if factor.is_computed:
                reader = Reader(b, group, factor, dtypes[side], tile.batch) if side else rows
                return lambda at: reader.vectors(list(map(Spot, lines, [at * in_word] * len(lines))), False, spread)
            start = b.offset(factor.start - factor.first, tile.batch) // in_word
            pitch, end = b.size(factor.pitch(mn_major=False) // in_word, int64), b.size(volume(factor.lines))
            pointer, runs = (
                Pointer(factor.first_address, uint32),
                [start + least(x, end - 1).to(int64) * pitch for x in lines],
            )
            return lambda at: [b.load(pointer, run + at.to(int64), run_words, at < words) for run in runs]

        sides = [[source(side, factor) for factor in own] for side, own in enumerate(factors)]

        def load(side: int, at: Value) -> list[Sequence[Value]]:
            return [vector for each in sides[side] for vector in each(at)]

        def step(number: Value, sums: Sequence[Value]) -> Sequence[Value]:
            if spread > 1:  # A warp loads nothing while it decodes, and memory would stand idle meanwhile.
                in_step = self.stages * apart * 4 // spread
                self.prefetcher(b, group, factors[1], tile).go_on(number * in_step, in_step)
            first = number * (self.stages * apart) + own * line_words
            places = [
                first + b.thread % 4 * run_words + (k * apart + half)
                for k in range(self.stages)
                for half in (0, line_words // 2)
            ]
            # Beside codes the rows are many more bytes, but come from the cache. So they take no registers early.
            loaded = [[load(0, at) if spread == 1 else [], load(1, at)] for at in places]
            totals = list(sums)
            for at, (rows, columns) in zip(places, loaded, strict=True):
                rows = rows or load(0, at)
                pairs = [
                    (low, high, row) for low, high in zip(columns[::2], columns[1::2], strict=True) for row in rows
                ]
                for k, (low, high, row) in enumerate(pairs):
                    before = totals[4 * k : 4 * k + 4]
                    after: Sequence[Value] = [zero] * 4 if dtypes[0].is_float8 else before
                    for w in range(0, run_words, 2):
                        after = warp_mma(
                            b, dtypes[::-1], (low[w], high[w], low[w + 1], high[w + 1]), row[w : w + 2], after
                        )
                    totals[4 * k : 4 * k + 4] = map(Value.__add__, before, after) if dtypes[0].is_float8 else after
            return totals

        zeros = [zero] * (self.tile_m * self.tile_n // WARP)
        b.comment("The main loop: vectors go from global memory straight into mma.sync.")
        # Where K is whole steps, the bounds of their number show that no load needs a mask.
        steps = b.size(sizes.ceil_div(length, self.stages * apart), name="k_steps")
        if not b.facts.divides(self.stages * apart, length):
            steps = (words - own * line_words + (self.stages * apart - 1)) // (self.stages * apart)
        return b.loop(0, steps, 1, zeros, step, "k", ["acc"])


def _spread(group: MatmulWorkload) -> int:
    """How many of the main loop's vectors come of one that is loaded from the columns' operand."""
    found = [Codes.in_vectors(group, factor) for factor in group.column_factors]
    return found[0].length * group.factors[1].dtype.itemsize // VECTOR_BYTES if found[0] and all(found) else 1
