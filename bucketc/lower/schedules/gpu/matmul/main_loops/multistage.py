"""What the main loops for every GPU share: all threads copy ahead into a ring, and multiply from registers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from bucketc.ir.dtypes import DType, int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Arena, Barrier, Launch, LetNextStart, Ring
from bucketc.ir.kernel.values import TRUE, Value
from bucketc.ir.targets import LINE_BYTES, WARP
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import Work
from bucketc.lower.schedules.gpu.matmul.epilogue import Epilogue, EpilogueBuffer, Patch
from bucketc.lower.schedules.gpu.matmul.operands.im2col import registers_for
from bucketc.lower.schedules.gpu.matmul.operands.loader import Corner, OperandTile, goes_through_registers
from bucketc.lower.schedules.gpu.matmul.operands.majors import Major
from bucketc.lower.schedules.gpu.matmul.operands.reader import Reader
from bucketc.lower.schedules.gpu.matmul.split import KSplit, Part
from bucketc.lower.schedules.gpu.matmul.tiling import FILL, Choices, Factors, Tile, Tiling
from bucketc.lower.schedules.gpu.pipelining import STAGES, Fill, run_ahead, stage_start
from bucketc.lower.schedules.gpu.roofline import resident_blocks
from bucketc.lower.schedules.gpu.shared_tile import VECTORS_IN_LINE, Crew
from bucketc.symbolic.facts import Facts

_MAX_RESIDENT = 4
WHEN_GATHERING: Choices = {"stages": (2, 3), "split_k": (FILL, 1, 4, 16, 64)}
THROUGH_REGISTERS: Choices = {"stages": (2,), "split_k": (FILL,)}


@dataclass(frozen=True)
class Multistage(Tiling):
    """A block takes one tile. When its sums are done, they take the ring's place in shared memory."""

    reduces_rows = True
    pause_cycles: ClassVar[int]
    # The next launch's blocks then pile up where there is room first, which costs more the longer each runs.
    overlaps_next: ClassVar[bool]

    def threads(self, dtypes: tuple[DType, DType]) -> int:
        raise NotImplementedError

    def registers(self, dtypes: tuple[DType, DType]) -> int:
        raise NotImplementedError

    def step_cycles(self, dtypes: tuple[DType, DType]) -> float:
        raise NotImplementedError

    def multiply(
        self,
        b: Builder,
        shared_tiles: Sequence[OperandTile],
        start: Value,
        left: Value,
        sums: Sequence[Value],
        add: Combiner,
    ) -> Sequence[Value]:
        """Multiply and add the stage at the byte `start`. So much of K is `left` from there on."""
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
            n * (x.bytes_held / d.itemsize if x.is_computed else 2)
            for m, n, x, d in sides
            if goes_through_registers(m, d)
        )
        return int(sum(held) * LINE_BYTES / 4 / self.threads(dtypes))

    def _all_registers(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> int:
        rows = self.tile_m * VECTORS_IN_LINE // self.threads(dtypes) * (Major.IM2COL in self.majors)
        return self.registers(dtypes) + self._held(group, dtypes) + registers_for(rows, group.factors[0])

    def _resident(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> int:
        ring, staging = self._memories(group, dtypes)
        registers = min(self._all_registers(group, dtypes) + 32 * (Major.ANY in self.majors), 255)
        size = Arena.of([ring, staging.memory]).size
        return min(resident_blocks(self.gpu, self.threads(dtypes), registers, size), _MAX_RESIDENT)

    def is_possible(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> bool:
        if not (
            self.tile_m in self.parameters["tile_m"]
            and self.tile_n in self.parameters["tile_n"]
            and self.stages in STAGES
        ):
            return False
        threads = self.threads(dtypes)
        crossable = Major.MN not in self.majors or threads // VECTORS_IN_LINE * dtypes[0].itemsize <= LINE_BYTES
        return (
            crossable
            and threads <= self.gpu.max_threads
            and self._all_registers(group, dtypes) < 256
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
        tiles = self.tiles(group)
        b = Builder(facts, int32, tiles.count * split.count, self.threads(dtypes))
        number, own = b.divide(b.tile, split.count)
        tile = tiles.locate(b, number).settled(b)
        with b.when(tile.exists):
            self._take_tile(b, group, factors, dtypes, tile, split.part(b, own))
        return b.finish(self.name, self._resident(group, dtypes))

    def _take_tile(
        self, b: Builder, group: MatmulWorkload, factors: Factors, dtypes: tuple[DType, DType], tile: Tile, part: Part
    ) -> None:
        threads, add = self.threads(dtypes), Combiner.of(group.term)
        (ring, staging), crew = self._memories(group, dtypes), Crew(b.thread, threads)
        shared_tiles, loaders = self.loaders(group, ring, factors, dtypes)
        sides = [
            (x.for_tile(b, group, crew, tile.batch, line), Reader(b, group, x.factor, x.tile.dtype, tile.batch), line)
            for each, line in zip(loaders, tile.lines, strict=True)
            for x in each
        ]
        sides[0][1].prepare(tile.row, self.tile_m, in_vectors=self.majors[0] is Major.COMPUTED)

        def fetch(iteration: Value, exists: Value) -> Fill:
            depth = (part.first + iteration) * shared_tiles[0].depth
            fills = [x.fetch(reader, crew, Corner(tile.batch, line, depth), exists) for x, reader, line in sides]

            def fill(iteration: Value) -> None:
                for each in fills:
                    each(iteration)

            return fill

        def use(iteration: Value, sums: Sequence[Value]) -> Sequence[Value]:
            b.comment("Multiply its tiles.")
            left = b.size(group.k) - (part.first + iteration) * shared_tiles[0].depth
            return self.multiply(b, shared_tiles, stage_start(ring, iteration), left, sums, add)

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
        with b.when(part.is_partial | self.overlaps_next):
            b.emit(LetNextStart())
        patch = Patch(tile, tile.row, tile.column, b.thread, threads)
        epilogue = Epilogue(b, group, staging, patch, part)
        b.comment("Put the sums into the staging buffer.")
        b.emit(Barrier())
        self.put(b, shared_tiles, staging, sums)
        b.emit(Barrier())
        epilogue.run(lambda *spot: [staging.get(b, *spot)])
