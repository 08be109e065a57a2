"""The main loop with no tensor cores."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from bucketc.ir.dtypes import DType, float32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Staged
from bucketc.ir.kernel.values import Value, apply, least, split_constant
from bucketc.ir.targets import LINE_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.schedule import added
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import Work
from bucketc.lower.schedules.gpu.matmul.epilogue import EpilogueBuffer
from bucketc.lower.schedules.gpu.matmul.main_loops.multistage import THROUGH_REGISTERS, WHEN_GATHERING, Multistage
from bucketc.lower.schedules.gpu.matmul.operands.loader import OperandTile
from bucketc.lower.schedules.gpu.matmul.operands.majors import GATHERED, Major, Majors, tensor_core_dtypes
from bucketc.lower.schedules.gpu.matmul.tiling import DEEP_SPLITS, FILL, Choices
from bucketc.lower.schedules.gpu.pipelining import STAGES
from bucketc.lower.schedules.gpu.shared_tile import VECTORS_IN_LINE
from bucketc.symbolic.facts import Interval

_NARROW = (8, 16)


@dataclass(frozen=True)
class Fma(Multistage):
    """Each thread multiplies a few rows by a few columns with ordinary instructions, in any dtype."""

    label = "fma"
    pause_cycles, overlaps_next = 1500, False
    parameters: ClassVar = {
        "tile_m": (16, 32, 64, 128),
        "tile_n": (*_NARROW, 32, 64, 128),
        "split_k": DEEP_SPLITS,
        "wide": (0, 1),
        "stages": STAGES,
    }

    wide: int = added(0)  # Half as many threads, each with twice the columns.

    @classmethod
    def choices(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Choices | None:
        if tensor_core_dtypes(group, gpu):
            return None
        if majors[1] is Major.ANY:  # So few columns cost little even one by one, and then any layout will do.
            narrow: Choices = {"tile_n": _NARROW, "stages": (2, 3, 4), "split_k": (FILL,)}
            return {**cls.parameters, **(WHEN_GATHERING if majors[0] is Major.ANY else narrow)}
        if Major.COMPUTED in majors:
            return {**cls.parameters, **THROUGH_REGISTERS}
        return {**cls.parameters, "stages": (2, 3, 4), **({"split_k": (FILL,)} if Major.LOOSE in majors else {})}

    @property
    def name(self) -> str:
        return super().name + "_wide" * self.wide

    @property
    def kind(self) -> Hashable:
        return super().kind, self.wide

    def work(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> Work:
        return (
            super()
            .work(group, dtypes)
            ._replace(ends_early=True, piles_up=0.12, finish=group.epilogue_instructions / 45)
        )

    @classmethod
    def default_choices(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Choices | None:
        """With two stages so many blocks fit on a multiprocessor that they spread unevenly."""
        if (choices := cls.choices(group, gpu, majors)) is None or majors == GATHERED:
            return choices
        return {**choices, "split_k": (FILL,), "stages": [n for n in choices["stages"] if n > 2] or (2,)}

    def can_read_across(self, dtype: DType) -> bool:
        return True

    @property
    def _grid(self) -> tuple[int, int]:
        """The threads down and across."""
        if self.tile_n in _NARROW:
            return 32, 4
        return (8 if self.tile_m < 128 else 16), (8 if self.tile_n < 64 else 16) >> self.wide

    def dtypes(self, group: MatmulWorkload) -> tuple[DType, DType]:
        return (Combiner.of(group.term).dtype,) * 2

    def threads(self, dtypes: tuple[DType, DType]) -> int:
        return self._grid[0] * self._grid[1]

    def registers(self, dtypes: tuple[DType, DType]) -> int:
        rows, columns = self.tile_m // self._grid[0], self.tile_n // self._grid[1]
        return rows * columns * dtypes[0].itemsize // 4 + 4 * min(rows + columns, 16) + 40

    def is_possible(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> bool:
        is_shaped = self.tile_m <= 128 and (self.tile_n not in _NARROW or self.tile_m >= 64)
        if self.wide and not (self.tile_m == 128 and self.tile_n >= 64 and self.split_k == FILL):
            return False
        return is_shaped and super().is_possible(group, dtypes)

    def step_cycles(self, dtypes: tuple[DType, DType]) -> float:
        size = dtypes[0].itemsize
        multiplying = self.tile_m * self.tile_n * LINE_BYTES / size / self.gpu.generation.lanes
        lines = self.tile_m // self._grid[0] + self.tile_n // self._grid[1]
        loads = self.threads(dtypes) // WARP * VECTORS_IN_LINE * lines
        return max(multiplying * (1 if dtypes[0] is float32 else size / 2), 2.2 * loads)

    def multiply(
        self,
        b: Builder,
        shared_tiles: Sequence[OperandTile],
        start: Value,
        left: Value,
        sums: Sequence[Value],
        add: Combiner,
    ) -> Sequence[Value]:
        def vector_of_depth(vector: Value, totals: Sequence[Value]) -> Sequence[Value]:
            rows, columns = (
                _values(b, *each, start, vector)
                for each in zip(shared_tiles, self._lines(b, shared_tiles), strict=True)
            )
            for k in range(shared_tiles[0].width):
                pairs = ((row[k], column[k]) for row in rows for column in columns)
                totals = [
                    apply("fma", x, y, total) if add.dtype.is_float else add(total, x * y)
                    for (x, y), total in zip(pairs, totals, strict=True)
                ]
            return totals

        width = shared_tiles[0].width
        count = b.settled(least((left + (width - 1)) // width, VECTORS_IN_LINE), Interval(1, VECTORS_IN_LINE))
        return b.loop(0, count, 1, sums, vector_of_depth, "k", ["acc"])

    def put(
        self, b: Builder, shared_tiles: Sequence[OperandTile], staging: EpilogueBuffer, sums: Sequence[Value]
    ) -> None:
        rows, columns = self._lines(b, shared_tiles)
        for place, total in zip((staging.place(row, column) for row in rows for column in columns), sums, strict=True):
            b.store(staging.memory, place, [total])

    def _lines(self, b: Builder, shared_tiles: Sequence[OperandTile]) -> list[list[Value]]:
        """A thread's rows and its columns. Where an operand is MN-major, they come in whole vectors.

        Each four lanes form a square. Shared memory serves vectors twice as fast where such neighbours want the same.
        """
        square, across, found = b.thread // 4, self._grid[1] // 2, []
        owners = square // across * 2 + b.thread // 2 % 2, square % across * 2 + b.thread % 2
        for shared, owner, count in zip(shared_tiles, owners, self._grid, strict=True):
            run = min(shared.width, shared.lines // count) if shared.mn_major else 1
            found.append(
                [owner * run + (first + k) for first in range(0, shared.lines, count * run) for k in range(run)]
            )
        return found


def _values(
    b: Builder, shared: OperandTile, lines: Sequence[Value], start: Value, vector: Value
) -> list[Sequence[Value]]:
    """For each line, one vector of depth."""

    def load(place: Value, within: Value | int, count: int) -> Sequence[Value]:
        rest, constant = split_constant(start + place)
        size = shared.dtype.itemsize
        return b.load(Staged(shared.ring, shared.dtype), rest // size + within + constant // size, count)

    if not shared.mn_major:
        return [load(shared.place(line, vector), 0, shared.width) for line in lines]
    run, found = min(shared.width, len(lines)), list[Sequence[Value]]()
    for rest, constant in map(split_constant, lines[::run]):
        places = (
            shared.place(vector * shared.width + k, rest // shared.width + constant // shared.width)
            for k in range(shared.width)
        )
        found += zip(*(load(place, rest % shared.width, run) for place in places), strict=True)
    return found
