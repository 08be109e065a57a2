"""The shared-memory tile of matmuls and attention: its swizzle, how threads fill it, and how tensor cores read it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bucketc.ir.dtypes import uint32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.pipelining import Copy
from bucketc.ir.kernel.statements import Pointer, Ring
from bucketc.ir.kernel.tensor_cores import LoadMatrices
from bucketc.ir.kernel.values import Value, Var, split_constant
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES

VECTORS_IN_LINE = LINE_BYTES // VECTOR_BYTES


class Crew(NamedTuple):
    """The threads that fill a tile together."""

    member: Value
    threads: int


class Cell(NamedTuple):
    """What one thread moves at a time: piece `number` of a run, at the byte `place` of a stage."""

    run: Value
    number: Value
    place: Value
    exists: Value


Locate = Callable[[Cell], tuple[Value, Value, Value]]  # A cell's offset in memory, its bytes, and whether it is there.


@dataclass(frozen=True)
class SharedTile:
    """`runs` of so many `vectors`, from the byte `start` of each stage. Each 128 bytes of the runs are one block."""

    ring: Ring
    start: int
    runs: int
    vectors: int

    @staticmethod
    def bytes(runs: int, vectors: int) -> int:
        return runs * -(-vectors // VECTORS_IN_LINE) * LINE_BYTES

    @property
    def block_bytes(self) -> int:
        return self.runs * LINE_BYTES

    def place(self, run: Value, vector: Value) -> Value:
        """The byte of a vector in a stage."""
        # Constants that the swizzle does not see stay outside it, and so become part of the instruction.
        (run, runs), (vector, vectors) = split_constant(run), split_constant(vector)
        run, vector = run + runs % 8, vector + vectors % VECTORS_IN_LINE
        constant = self.start + (runs - runs % 8) * LINE_BYTES + vectors // VECTORS_IN_LINE * self.block_bytes
        block = vector // VECTORS_IN_LINE * self.block_bytes
        return block + run * LINE_BYTES + (vector % VECTORS_IN_LINE ^ run % 8) * VECTOR_BYTES + constant

    def cells(self, crew: Crew, size: int = VECTOR_BYTES) -> Iterator[Cell]:
        """One thread's, of `size` bytes each. Neighbouring threads follow a run."""
        in_line, in_vector = LINE_BYTES // size, VECTOR_BYTES // size
        run, number = crew.member // in_line, crew.member % in_line
        for vectors in range(0, self.vectors, VECTORS_IN_LINE):
            vector = number // in_vector + vectors
            for own in (run + first for first in range(0, self.runs, crew.threads // in_line)):
                place = self.place(own, vector) + number % in_vector * size
                yield Cell(own, number + vectors * in_vector, place, (own < self.runs) & (vector < self.vectors))

    def copy(
        self, b: Builder, iteration: Value, crew: Crew, source: Pointer, locate: Locate, size: int = VECTOR_BYTES
    ) -> None:
        """By cp.async. What is not there is filled with zeros."""
        for cell in self.cells(crew, size):
            with b.when(cell.exists):
                b.emit(Copy(self.ring, iteration, cell.place, source, *locate(cell), width=size))

    def matrices(
        self, b: Builder, base: Value, run: Value | int, vector: Value | int, runs_first: bool, transposed: bool
    ) -> Sequence[Value]:
        """16 runs of two vectors, as four words. They go through the halves of the runs first, or the vectors."""
        low, high = b.thread // 8 % 2, b.thread // 16 % 2
        run_half, vector_half = (low, high) if runs_first else (high, low)
        results = tuple(Var(uint32) for _ in range(4))
        place = self.place(b.thread % 8 + run_half * 8 + run, vector_half + vector)
        b.emit(LoadMatrices(results, self.ring, base + place, transposed))
        return results
