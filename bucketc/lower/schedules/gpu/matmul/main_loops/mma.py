"""The main loop on any GPU's tensor cores."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from bucketc.ir.dtypes import DType
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.tensor_cores import STEP_BYTES, WarpMma
from bucketc.ir.kernel.values import Value, Var, split_constant
from bucketc.ir.targets import LINE_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.gpu.matmul.epilogue import EpilogueBuffer, first_in_fragment
from bucketc.lower.schedules.gpu.matmul.main_loops.multistage import THROUGH_REGISTERS, WHEN_GATHERING, Multistage
from bucketc.lower.schedules.gpu.matmul.main_loops.wgmma import Wgmma
from bucketc.lower.schedules.gpu.matmul.operands.loader import OperandTile
from bucketc.lower.schedules.gpu.matmul.operands.majors import Major, Majors, tensor_core_dtypes
from bucketc.lower.schedules.gpu.matmul.tiling import DEEP_SPLITS, FILL, Choices
from bucketc.lower.schedules.gpu.pipelining import STAGES


def warp_mma(
    b: Builder, dtypes: tuple[DType, DType], left: Sequence[Value], right: Sequence[Value], sums: Sequence[Value]
) -> list[Value]:
    results = tuple(Var(total.dtype) for total in sums)
    b.emit(WarpMma(results, dtypes, tuple(left), tuple(right), tuple(sums)))
    return list(results)


@dataclass(frozen=True)
class Mma(Multistage):
    """Each warp multiplies its part of the tile on the tensor cores (mma.sync)."""

    label = "mma"
    pause_cycles, overlaps_next = 420, True
    parameters: ClassVar = {
        "tile_m": (16, 32, 64, 128, 256),
        "tile_n": (32, 64, 128, 256),
        "split_k": DEEP_SPLITS,
        "stages": STAGES,
    }

    @classmethod
    def choices(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Choices | None:
        if not tensor_core_dtypes(group, gpu):
            return None
        if Major.ANY in majors:
            return {**cls.parameters, **WHEN_GATHERING} if majors[0] is Major.ANY else None
        if {Major.LOOSE, Major.COMPUTED} & {*majors}:
            return {**cls.parameters, **THROUGH_REGISTERS}
        if (
            Wgmma.choices(group, gpu, majors) and Major.IM2COL not in majors
        ):  # Then it can win only on the smallest results.
            return {"tile_m": (64,), "tile_n": (64 * len(group.terms),), "stages": (4,), "split_k": (FILL, 16, 64)}
        return {**cls.parameters, "stages": (2, 3, 4, 6)}

    def threads(self, dtypes: tuple[DType, DType]) -> int:
        height, width = self._part(dtypes)
        return self.tile_m // height * self.tile_n // width * WARP

    def registers(self, dtypes: tuple[DType, DType]) -> int:
        height, width = self._part(dtypes)
        return height * width // WARP * (1 + dtypes[0].is_float8) + (height + width) // 2 + 56

    def step_cycles(self, dtypes: tuple[DType, DType]) -> float:
        # Hopper gives these instructions only part of its rate, and takes float8 as float16.
        slowdown = 1.9 * (1 + dtypes[0].is_float8) if self.gpu.has_warp_groups else 1.1
        multiplying = slowdown * self.tile_m * self.tile_n * (LINE_BYTES // 2) / self.gpu.generation.tensor_rate
        reads = self.threads(dtypes) // WARP * sum(self._part(dtypes)) + self.tile_m + self.tile_n
        return max(multiplying, reads)

    def multiply(
        self,
        b: Builder,
        shared_tiles: Sequence[OperandTile],
        start: Value,
        left: Value,
        sums: Sequence[Value],
        add: Combiner,
    ) -> Sequence[Value]:
        dtypes = shared_tiles[0].dtype, shared_tiles[1].dtype
        (height, width), (top, side), promotes = self._part(dtypes), self._corner(b, dtypes), dtypes[0].is_float8
        parts = list[Value]([add.start] * len(sums) if promotes else sums)
        for step in range(LINE_BYTES // STEP_BYTES):
            lefts = [_fragment(b, shared_tiles[0], start, top + row, step, True) for row in range(0, height, 16)]
            rights = [
                _fragment(b, shared_tiles[1], start, side + column, step, False) for column in range(0, width, 16)
            ]
            pairs = [(own, right[half : half + 2]) for own in lefts for right in rights for half in (0, 2)]
            for k, pair in enumerate(pairs):
                parts[4 * k : 4 * k + 4] = warp_mma(b, dtypes, *pair, parts[4 * k : 4 * k + 4])
        return list(map(add, sums, parts)) if promotes else parts

    def put(
        self, b: Builder, shared_tiles: Sequence[OperandTile], staging: EpilogueBuffer, sums: Sequence[Value]
    ) -> None:
        dtypes = [shared.dtype for shared in shared_tiles]
        top, side = map(Value.__add__, self._corner(b, dtypes), first_in_fragment(b))
        count = self._part(dtypes)[1] // 2
        for k in range(len(sums) // count):
            staging.put_fragments(b, top + 16 * k, side, sums[k * count : (k + 1) * count])

    def _part(self, dtypes: Sequence[DType]) -> tuple[int, int]:
        """A warp's rows and columns. Float8 needs registers for partial sums too."""
        height, width, most = self.tile_m, self.tile_n, 64 * (32 if dtypes[0].is_float8 else 64)
        while height * width > max(min(most, self.tile_m * self.tile_n // 4), 16 * 16):
            height, width = (height // 2, width) if height > width else (height, width // 2)
        return height, width

    def _corner(self, b: Builder, dtypes: Sequence[DType]) -> tuple[Value, Value]:
        (height, width), warp = self._part(dtypes), b.thread // WARP
        return warp % (self.tile_m // height) * height, warp // (self.tile_m // height) * width


def _fragment(
    b: Builder, shared: OperandTile, start: Value, line: Value, step: int, lines_first: bool
) -> Sequence[Value]:
    """One step of 16 lines. Its four words go through the halves of the lines first, or of the depth."""
    if not shared.mn_major:
        return shared.matrices(b, start, line, step * 2, lines_first, False)
    rest, constant = split_constant(line)
    return shared.matrices(b, start, step * 16, rest // 8 + constant // 8, not lines_first, True)
