"""The main loops for every GPU: all threads copy ahead into a ring, and multiply from registers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from bucketc.ir.dtypes import DType, float32, int32, uint32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Arena, Barrier, Launch, LetNextStart, Ring, Staged
from bucketc.ir.kernel.tensor_cores import STEP_BYTES, LoadMatrices, WarpMma
from bucketc.ir.kernel.values import Const, Value, Var, apply, split_constant
from bucketc.ir.targets import LINE_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.legalise import Combiner
from bucketc.lower.schedules.common.matmul_factor import Factor
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.gpu.matmul.cost_model import Work
from bucketc.lower.schedules.gpu.matmul.epilogue import Epilogue, EpilogueBuffer, Patch, first_in_fragment
from bucketc.lower.schedules.gpu.matmul.majors import Major, Majors, tensor_core_dtypes
from bucketc.lower.schedules.gpu.matmul.shared_tile import VECTORS_IN_LINE, Corner, SharedTile
from bucketc.lower.schedules.gpu.matmul.tiling import DEEP_SPLITS, Choices, Tiles, Tiling
from bucketc.lower.schedules.gpu.matmul.wgmma import Wgmma
from bucketc.lower.schedules.gpu.pipelining import STAGES, run_ahead, stage_start
from bucketc.lower.schedules.gpu.roofline import resident_blocks
from bucketc.symbolic.facts import Facts

_SIDES = (16, 32, 64, 128, 256)
_MAX_RESIDENT = 4
_WHEN_GATHERING: Choices = {"stages": (2, 3), "split_k": (1, 4, 16, 64)}


def warp_mma(
    b: Builder, dtypes: tuple[DType, DType], left: Sequence[Value], right: Sequence[Value], sums: Sequence[Value]
) -> list[Value]:
    results = tuple(Var(float32) for _ in sums)
    b.emit(WarpMma(results, dtypes, tuple(left), tuple(right), tuple(sums)))
    return list(results)


@dataclass(frozen=True)
class _Multistage(Tiling):
    """A block takes one tile. When its sums are done, they take the ring's place in shared memory."""

    pause_cycles: ClassVar[int]

    def threads(self, dtypes: tuple[DType, DType]) -> int:
        raise NotImplementedError

    def registers(self, dtypes: tuple[DType, DType]) -> int:
        raise NotImplementedError

    def step_cycles(self, dtypes: tuple[DType, DType]) -> float:
        raise NotImplementedError

    def multiply(
        self, b: Builder, shared_tiles: Sequence[SharedTile], start: Value, sums: Sequence[Value], add: Combiner
    ) -> Sequence[Value]:
        """Multiply and add the stage at the byte `start`."""
        raise NotImplementedError

    def put(
        self, b: Builder, shared_tiles: Sequence[SharedTile], staging: EpilogueBuffer, sums: Sequence[Value]
    ) -> None:
        raise NotImplementedError

    def _memories(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> tuple[Ring, EpilogueBuffer]:
        ring = Ring(self.stages, self.stage_bytes, self.threads(dtypes), self.threads(dtypes) // WARP)
        return ring, EpilogueBuffer(Combiner.of(group.term).dtype, self.tile_m, self.tile_n, over=ring)

    def _resident(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> int:
        ring, staging = self._memories(group, dtypes)
        registers = min(self.registers(dtypes) + 32 * (Major.ANY in self.majors), 255)
        size = Arena.of([ring, staging.memory]).size
        return min(resident_blocks(self.gpu, self.threads(dtypes), registers, size), _MAX_RESIDENT)

    def is_possible(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> bool:
        if not (self.tile_m in _SIDES and self.tile_n in _SIDES[1:] and self.stages in STAGES):
            return False
        threads = self.threads(dtypes)
        crossable = Major.MN not in self.majors or threads // VECTORS_IN_LINE * dtypes[0].itemsize <= LINE_BYTES
        return (
            crossable
            and threads <= self.gpu.max_threads
            and self.registers(dtypes) < 256
            and self._resident(group, dtypes) > 0
        )

    def work(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> Work:
        gathered = sum(
            lines for lines, major in zip((self.tile_m, self.tile_n), self.majors, strict=True) if major is Major.ANY
        )
        elements = gathered * LINE_BYTES / dtypes[0].itemsize
        return Work(
            self.tile_m,
            self.tile_n,
            dtypes[0].itemsize,
            step=self.step_cycles(dtypes) + elements / 5,
            pause=self.pause_cycles,
            in_flight=16 * self.threads(dtypes) / elements if gathered else self.stages - 1,
            finish=group.epilogue_instructions / 100,
            setup=850,
            resident=self._resident(group, dtypes),
            split=self.split_k,
            parts_in_scratch=self.split_k > 1,
            packs=Major.PACKED in self.majors,
        )

    def main_launch(
        self, group: MatmulWorkload, factors: Sequence[Factor], dtypes: tuple[DType, DType], facts: Facts
    ) -> Launch:
        tiles, threads, add = Tiles(group, self.tile_m, self.tile_n), self.threads(dtypes), Combiner.of(group.term)
        b = Builder(facts, int32, tiles.count * self.split_k, threads)
        ring, staging = self._memories(group, dtypes)
        shared_tiles = self.shared_tiles(ring, factors, dtypes)
        tile, part = tiles.locate(b, b.tile // self.split_k).settled(b), b.tile % self.split_k
        first_step, steps = self.steps_of(b, group, shared_tiles[0].depth, part)

        def fill(iteration: Value) -> None:
            for shared, major, line in zip(shared_tiles, self.majors, (tile.row, tile.column), strict=True):
                copy = shared.copy_elements if major is Major.ANY else shared.copy_vectors
                copy(b, iteration, Corner(tile.batch, line, (first_step + iteration) * shared.depth))

        def use(iteration: Value, sums: Sequence[Value]) -> Sequence[Value]:
            b.comment("Multiply its tiles.")
            return self.multiply(b, shared_tiles, stage_start(ring, iteration), sums, add)

        sums = run_ahead(
            b, ring, steps, fill, [add.start] * (self.tile_m * self.tile_n // threads), use, late=self.stages > 2
        )
        b.emit(LetNextStart())
        patch = Patch(tile.batch_number, tile.batch, tile.row, tile.column, b.thread, threads)
        epilogue = Epilogue(b, group, staging, patch, part if self.split_k > 1 else None)
        b.comment("Put the sums into the staging buffer.")
        b.emit(Barrier())
        self.put(b, shared_tiles, staging, sums)
        b.emit(Barrier())
        epilogue.run(lambda *spot: [staging.get(b, *spot)])
        return b.finish(self.name, self._resident(group, dtypes))


@dataclass(frozen=True)
class Mma(_Multistage):
    """Each warp multiplies its part of the tile on the tensor cores (mma.sync)."""

    label = "mma"
    pause_cycles = 420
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
            return {**cls.parameters, **_WHEN_GATHERING}
        if Wgmma.choices(group, gpu, majors):  # Then it wins only by splitting K further than a cluster can.
            return {"tile_m": (64,), "tile_n": (64,), "stages": (4,), "split_k": (16, 64)}
        return {**cls.parameters, "stages": (2, 3, 4, 6)}

    def threads(self, dtypes: tuple[DType, DType]) -> int:
        height, width = self._part(dtypes)
        return self.tile_m // height * self.tile_n // width * WARP

    def registers(self, dtypes: tuple[DType, DType]) -> int:
        height, width = self._part(dtypes)
        return height * width // WARP * (1 + dtypes[0].is_float8) + (height + width) // 2 + 56

    def is_possible(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> bool:
        return (dtypes[0].itemsize == 2 or Major.MN not in self.majors) and super().is_possible(group, dtypes)

    def step_cycles(self, dtypes: tuple[DType, DType]) -> float:
        # Hopper gives these instructions only part of its rate, and takes float8 as float16.
        slowdown = 1.9 * (1 + dtypes[0].is_float8) if self.gpu.has_warp_groups else 1.1
        multiplying = slowdown * self.tile_m * self.tile_n * (LINE_BYTES // 2) / self.gpu.generation.tensor_rate
        reads = self.threads(dtypes) // WARP * sum(self._part(dtypes)) + self.tile_m + self.tile_n
        return max(multiplying, reads)

    def multiply(
        self, b: Builder, shared_tiles: Sequence[SharedTile], start: Value, sums: Sequence[Value], add: Combiner
    ) -> Sequence[Value]:
        dtypes = shared_tiles[0].dtype, shared_tiles[1].dtype
        (height, width), (top, side), promotes = self._part(dtypes), self._corner(b, dtypes), dtypes[0].is_float8
        parts = list[Value]([add.start] * len(sums) if promotes else sums)
        for step in range(LINE_BYTES // STEP_BYTES):
            lefts = [_fragment(b, shared_tiles[0], start, top + row, step, True) for row in range(0, height, 16)]
            rights = [
                _fragment(b, shared_tiles[1], start, side + column, step, False) for column in range(0, width, 16)
            ]
            pairs = [(left, right[half : half + 2]) for left in lefts for right in rights for half in (0, 2)]
            for k, pair in enumerate(pairs):
                parts[4 * k : 4 * k + 4] = warp_mma(b, dtypes, *pair, parts[4 * k : 4 * k + 4])
        return list(map(add, sums, parts)) if promotes else parts

    def put(
        self, b: Builder, shared_tiles: Sequence[SharedTile], staging: EpilogueBuffer, sums: Sequence[Value]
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
    b: Builder, shared: SharedTile, start: Value, line: Value, step: int, lines_first: bool
) -> Sequence[Value]:
    """One step of 16 lines. Its four words go through the halves of the lines first, or of the depth."""
    run, low, high = b.thread % 8, b.thread // 8 % 2, b.thread // 16 % 2
    line_half, depth_half = (low, high) if lines_first else (high, low)
    if shared.mn_major:
        rest, constant = split_constant(line)
        place = shared.place(run + depth_half * 8 + step * 16, rest // 8 + line_half + constant // 8)
    else:
        place = shared.place(run + line_half * 8 + line, depth_half + step * 2)
    results = tuple(Var(uint32) for _ in range(4))
    b.emit(LoadMatrices(results, shared.ring, start + place, shared.mn_major))
    return results


@dataclass(frozen=True)
class Fma(_Multistage):
    """Each thread multiplies a few rows by a few columns with ordinary instructions, in any dtype."""

    label = "fma"
    pause_cycles = 1500
    parameters: ClassVar = {
        "tile_m": (16, 32, 64, 128),
        "tile_n": (32, 64, 128),
        "split_k": DEEP_SPLITS,
        "stages": STAGES,
    }

    @classmethod
    def choices(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Choices | None:
        if tensor_core_dtypes(group, gpu):
            return None
        return {**cls.parameters, **(_WHEN_GATHERING if Major.ANY in majors else {"stages": (2, 3, 4)})}

    @property
    def _grid(self) -> tuple[int, int]:
        """The threads down and across."""
        return (8 if self.tile_m < 128 else 16), (8 if self.tile_n < 64 else 16)

    def dtypes(self, group: MatmulWorkload) -> tuple[DType, DType]:
        return (Combiner.of(group.term).dtype,) * 2

    def threads(self, dtypes: tuple[DType, DType]) -> int:
        return self._grid[0] * self._grid[1]

    def registers(self, dtypes: tuple[DType, DType]) -> int:
        rows, columns = self.tile_m // self._grid[0], self.tile_n // self._grid[1]
        return rows * columns * dtypes[0].itemsize // 4 + 4 * (rows + columns) + 40

    def is_possible(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> bool:
        return super().is_possible(group, dtypes) and max(self.tile_m, self.tile_n) <= 128

    def step_cycles(self, dtypes: tuple[DType, DType]) -> float:
        size = dtypes[0].itemsize
        multiplying = self.tile_m * self.tile_n * LINE_BYTES / size / self.gpu.generation.lanes
        lines = self.tile_m // self._grid[0] + self.tile_n // self._grid[1]
        loads = self.threads(dtypes) // WARP * VECTORS_IN_LINE * lines
        return max(multiplying * (1 if dtypes[0] is float32 else size / 2), 2.2 * loads)

    def multiply(
        self, b: Builder, shared_tiles: Sequence[SharedTile], start: Value, sums: Sequence[Value], add: Combiner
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

        return b.loop(0, Const(VECTORS_IN_LINE, int32), 1, sums, vector_of_depth, "k", ["acc"])

    def put(
        self, b: Builder, shared_tiles: Sequence[SharedTile], staging: EpilogueBuffer, sums: Sequence[Value]
    ) -> None:
        rows, columns = self._lines(b, shared_tiles)
        for place, total in zip((staging.place(row, column) for row in rows for column in columns), sums, strict=True):
            b.store(staging.memory, place, [total])

    def _lines(self, b: Builder, shared_tiles: Sequence[SharedTile]) -> list[list[Value]]:
        """A thread's rows and its columns. Where an operand is MN-major, they come in whole vectors."""
        owners, found = (b.thread // self._grid[1], b.thread % self._grid[1]), []
        for shared, owner, count in zip(shared_tiles, owners, self._grid, strict=True):
            run = min(shared.width, shared.lines // count) if shared.mn_major else 1
            found.append(
                [owner * run + (first + k) for first in range(0, shared.lines, count * run) for k in range(run)]
            )
        return found


def _values(
    b: Builder, shared: SharedTile, lines: Sequence[Value], start: Value, vector: Value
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
