"""The main loops for every GPU: all threads copy ahead into a ring, and multiply from registers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from bucketc.ir.dtypes import DType, float32, int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Arena, Barrier, Launch, LetNextStart, Ring, Staged
from bucketc.ir.kernel.tensor_cores import STEP_BYTES, WarpMma
from bucketc.ir.kernel.values import TRUE, Const, Value, Var, apply, split_constant
from bucketc.ir.targets import LINE_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.legalise import Combiner
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.gpu.matmul.cost_model import Work
from bucketc.lower.schedules.gpu.matmul.epilogue import Epilogue, EpilogueBuffer, Patch, first_in_fragment
from bucketc.lower.schedules.gpu.matmul.loader import Corner, OperandTile, goes_through_registers
from bucketc.lower.schedules.gpu.matmul.majors import Major, Majors, tensor_core_dtypes
from bucketc.lower.schedules.gpu.matmul.reader import Reader
from bucketc.lower.schedules.gpu.matmul.split import KSplit
from bucketc.lower.schedules.gpu.matmul.tiling import DEEP_SPLITS, FILL, Choices, Factors, Tiling
from bucketc.lower.schedules.gpu.matmul.wgmma import Wgmma
from bucketc.lower.schedules.gpu.pipelining import STAGES, Fill, run_ahead, stage_start
from bucketc.lower.schedules.gpu.roofline import resident_blocks
from bucketc.lower.schedules.gpu.shared_tile import VECTORS_IN_LINE, Crew
from bucketc.symbolic.facts import Facts

_SIDES = (16, 32, 64, 128, 256)
_MAX_RESIDENT = 4
_WHEN_GATHERING: Choices = {"stages": (2, 3), "split_k": (FILL, 1, 4, 16, 64)}
_THROUGH_REGISTERS: Choices = {"stages": (2,), "split_k": (FILL,)}
_NARROW = (8, 16)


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
        self, b: Builder, shared_tiles: Sequence[OperandTile], start: Value, sums: Sequence[Value], add: Combiner
    ) -> Sequence[Value]:
        """Multiply and add the stage at the byte `start`."""
        raise NotImplementedError

    def put(
        self, b: Builder, shared_tiles: Sequence[OperandTile], staging: EpilogueBuffer, sums: Sequence[Value]
    ) -> None:
        raise NotImplementedError

    def _memories(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> tuple[Ring, EpilogueBuffer]:
        ring = Ring(self.stages, self.stage_bytes, self.threads(dtypes), self.threads(dtypes) // WARP)
        return ring, EpilogueBuffer(Combiner.of(group.term).dtype, self.tile_m, self.tile_n, over=ring)

    def _held(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> int:
        """The registers in which a thread has a later stage's loads under way. A loose vector takes two."""
        sides = zip(self.majors, self.lines, group.factors, dtypes, strict=True)
        held = (
            n * (x.bytes_read / d.itemsize if x.is_computed else 2)
            for m, n, x, d in sides
            if goes_through_registers(m, d)
        )
        return int(sum(held) * LINE_BYTES / 4 / self.threads(dtypes))

    def _resident(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> int:
        ring, staging = self._memories(group, dtypes)
        registers = min(self.registers(dtypes) + 32 * (Major.ANY in self.majors) + self._held(group, dtypes), 255)
        size = Arena.of([ring, staging.memory]).size
        return min(resident_blocks(self.gpu, self.threads(dtypes), registers, size), _MAX_RESIDENT)

    def is_possible(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> bool:
        if not (self.tile_m in _SIDES and self.tile_n in self.parameters["tile_n"] and self.stages in STAGES):
            return False
        threads = self.threads(dtypes)
        crossable = Major.MN not in self.majors or threads // VECTORS_IN_LINE * dtypes[0].itemsize <= LINE_BYTES
        return (
            crossable
            and threads <= self.gpu.max_threads
            and self.registers(dtypes) + self._held(group, dtypes) < 256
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
            step=self.step_cycles(dtypes) + self.loading_cycles(group, dtypes),
            pause=self.pause_cycles,
            in_flight=16 * self.threads(dtypes) / elements
            if gathered
            else 1
            if self._held(group, dtypes)
            else self.stages - 1,
            finish=group.epilogue_instructions / 100,
            setup=850,
            resident=self._resident(group, dtypes),
        )

    def main_launch(
        self, group: MatmulWorkload, factors: Factors, dtypes: tuple[DType, DType], split: KSplit, facts: Facts
    ) -> Launch:
        tiles, threads, add = self.tiles(group), self.threads(dtypes), Combiner.of(group.term)
        b = Builder(facts, int32, tiles.count * split.count, threads)
        ring, staging = self._memories(group, dtypes)
        shared_tiles, loaders = self.loaders(group, ring, factors, dtypes)
        number, own = b.divide(b.tile, split.count)
        tile, part, crew = tiles.locate(b, number).settled(b), split.part(b, own), Crew(b.thread, threads)
        sides = [
            (loader, Reader(b, group, loader.factor, loader.tile.dtype, tile.batch), line)
            for each, line in zip(loaders, tile.lines, strict=True)
            for loader in each
        ]
        sides[0][1].prepare(in_vectors=self.majors[0] is Major.COMPUTED)

        def fetch(iteration: Value, exists: Value) -> Fill:
            depth = (part.first + iteration) * shared_tiles[0].depth
            fills = [x.fetch(reader, crew, Corner(tile.batch, line, depth), exists) for x, reader, line in sides]

            def fill(iteration: Value) -> None:
                for each in fills:
                    each(iteration)

            return fill

        def use(iteration: Value, sums: Sequence[Value]) -> Sequence[Value]:
            b.comment("Multiply its tiles.")
            return self.multiply(b, shared_tiles, stage_start(ring, iteration), sums, add)

        zeros, early = (
            [add.start] * (self.tile_m * self.tile_n // threads),
            any(map(goes_through_registers, self.majors, dtypes)),
        )
        sums = run_ahead(
            b,
            ring,
            part.steps,
            lambda k: fetch(k, TRUE)(k),
            zeros,
            use,
            late=self.stages > 2,
            fetch=fetch if early else None,
        )
        b.emit(LetNextStart())
        patch = Patch(tile.batch_number, tile.batch, tile.row, tile.column, b.thread, threads)
        epilogue = Epilogue(b, group, staging, patch, part)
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
            return {**cls.parameters, **_WHEN_GATHERING} if majors[0] is Major.ANY else None
        if {Major.LOOSE, Major.COMPUTED} & {*majors}:
            return {**cls.parameters, **_THROUGH_REGISTERS}
        if Wgmma.choices(group, gpu, majors):  # Then it can win only on the smallest results.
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
        self, b: Builder, shared_tiles: Sequence[OperandTile], start: Value, sums: Sequence[Value], add: Combiner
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


@dataclass(frozen=True)
class Fma(_Multistage):
    """Each thread multiplies a few rows by a few columns with ordinary instructions, in any dtype."""

    label = "fma"
    pause_cycles = 1500
    parameters: ClassVar = {
        "tile_m": (16, 32, 64, 128),
        "tile_n": (*_NARROW, 32, 64, 128),
        "split_k": DEEP_SPLITS,
        "stages": STAGES,
    }

    @classmethod
    def choices(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Choices | None:
        if tensor_core_dtypes(group, gpu):
            return None
        if majors[1] is Major.ANY:  # So few columns cost little even one by one, and then any layout will do.
            narrow: Choices = {"tile_n": _NARROW, "stages": (2, 3, 4), "split_k": (FILL,)}
            return {**cls.parameters, **(_WHEN_GATHERING if majors[0] is Major.ANY else narrow)}
        if Major.COMPUTED in majors:
            return {**cls.parameters, **_THROUGH_REGISTERS}
        return {**cls.parameters, "stages": (2, 3, 4), **({"split_k": (FILL,)} if Major.LOOSE in majors else {})}

    def can_read_across(self, dtype: DType) -> bool:
        return True

    @property
    def _grid(self) -> tuple[int, int]:
        """The threads down and across."""
        if self.tile_n in _NARROW:
            return 32, 4
        return (8 if self.tile_m < 128 else 16), (8 if self.tile_n < 64 else 16)

    def dtypes(self, group: MatmulWorkload) -> tuple[DType, DType]:
        return (Combiner.of(group.term).dtype,) * 2

    def threads(self, dtypes: tuple[DType, DType]) -> int:
        return self._grid[0] * self._grid[1]

    def registers(self, dtypes: tuple[DType, DType]) -> int:
        rows, columns = self.tile_m // self._grid[0], self.tile_n // self._grid[1]
        return rows * columns * dtypes[0].itemsize // 4 + 4 * (rows + columns) + 40

    def is_possible(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> bool:
        is_shaped = self.tile_m <= 128 and (self.tile_n not in _NARROW or self.tile_m >= 64)
        return is_shaped and super().is_possible(group, dtypes)

    def step_cycles(self, dtypes: tuple[DType, DType]) -> float:
        size = dtypes[0].itemsize
        multiplying = self.tile_m * self.tile_n * LINE_BYTES / size / self.gpu.generation.lanes
        lines = self.tile_m // self._grid[0] + self.tile_n // self._grid[1]
        loads = self.threads(dtypes) // WARP * VECTORS_IN_LINE * lines
        return max(multiplying * (1 if dtypes[0] is float32 else size / 2), 2.2 * loads)

    def multiply(
        self, b: Builder, shared_tiles: Sequence[OperandTile], start: Value, sums: Sequence[Value], add: Combiner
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
        self, b: Builder, shared_tiles: Sequence[OperandTile], staging: EpilogueBuffer, sums: Sequence[Value]
    ) -> None:
        rows, columns = self._lines(b, shared_tiles)
        for place, total in zip((staging.place(row, column) for row in rows for column in columns), sums, strict=True):
            b.store(staging.memory, place, [total])

    def _lines(self, b: Builder, shared_tiles: Sequence[OperandTile]) -> list[list[Value]]:
        """A thread's rows and its columns. Where an operand is MN-major, they come in whole vectors."""
        owners, found = (b.thread // self._grid[1], b.thread % self._grid[1]), []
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
