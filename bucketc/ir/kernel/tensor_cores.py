"""The tensor cores' statements. One step sums over 32 bytes of each operand, and float32 stands for tf32.

In a warp, lane 4*g + t holds the sums of rows g and g + 8 and columns 2*t and 2*t + 1 of each 16 x 8 block.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bucketc.ir.dtypes import DType, float32, uint32
from bucketc.ir.kernel.statements import ManyResults, Place, Ring, Statement
from bucketc.ir.kernel.values import Value, Var

STEP_BYTES = 32
WARP_GROUP = 128  # Threads.
GROUP_ROWS = 64


def sums_dtype(operand: DType) -> DType:
    """Those of bytes wrap."""
    return float32 if operand.is_float else uint32


@dataclass(frozen=True, eq=False)
class LoadMatrices(ManyResults):
    """Four matrices of 8 rows of 16 bytes (ldmatrix). Lane 8*i + r gives the `place` of row r of matrix i.

    Lane 4*g + t gets word t of each row g; or if `transposed`, 16-bit element g of rows 2*t and 2*t + 1.
    """

    results: tuple[Var, ...]
    ring: Ring
    place: Value
    transposed: bool

    @property
    def operands(self) -> Sequence[Value]:
        return (self.place,)

    @property
    def places(self) -> Sequence[Place]:
        return (self.ring,)


@dataclass(frozen=True, eq=False)
class WarpMma(ManyResults):
    """Adds one step to the `sums` of a 16 x 8 block (mma.sync).

    Lane 4*g + t has in `left` word t of rows g and g + 8, then their word t + 4. In `right` it has words
    t and t + 4 of column g.
    """

    results: tuple[Var, ...]
    dtypes: tuple[DType, DType]
    left: tuple[Value, ...]
    right: tuple[Value, ...]
    sums: tuple[Value, ...]

    @property
    def operands(self) -> Sequence[Value]:
        return (*self.left, *self.right, *self.sums)


@dataclass(frozen=True, eq=False)
class Accumulator:
    """A warp group's sums for 64 rows, 16 in each warp. The tensor cores update them in the background."""

    columns: int
    dtype: DType = float32


@dataclass(frozen=True, eq=False)
class Panel:
    """One step of an operand, at the byte `place` of a ring. It lies in swizzled lines of 128 bytes.

    A line runs along the sum. If `pitch` is set it runs across, and the next 128 bytes are that far on.
    """

    ring: Ring
    place: Value
    pitch: int = 0


@dataclass(frozen=True, eq=False)
class GroupStep:
    """`left` may be in registers, where each warp has its 16 rows as for WarpMma."""

    accumulator: Accumulator
    left: Panel | tuple[Value, ...]
    right: Panel
    adds: Value  # Otherwise it replaces the sums.

    @property
    def panels(self) -> tuple[Panel, ...]:
        return (self.left, self.right) if isinstance(self.left, Panel) else (self.right,)

    @property
    def words(self) -> tuple[Value, ...]:
        return () if isinstance(self.left, Panel) else self.left


@dataclass(frozen=True, eq=False)
class WarpGroupMma(Statement):
    """A warp group starts a batch of steps (wgmma). Until it has ended, its stages and sums are in use."""

    dtypes: tuple[DType, DType]
    steps: tuple[GroupStep, ...]

    @property
    def operands(self) -> Sequence[Value]:
        return [value for step in self.steps for value in (*step.words, *(x.place for x in step.panels), step.adds)]

    @property
    def places(self) -> Sequence[Place]:
        return tuple(dict.fromkeys(panel.ring for step in self.steps for panel in step.panels))


@dataclass(frozen=True, eq=False)
class GroupWait(Statement):
    """Waits until at most `pending` batches have not ended."""

    pending: int


@dataclass(frozen=True, eq=False)
class Rescale(Statement):
    """Multiplies a thread's sums by a factor for each of its two rows."""

    accumulator: Accumulator
    factors: tuple[Value, ...]

    @property
    def operands(self) -> Sequence[Value]:
        return self.factors


@dataclass(frozen=True, eq=False)
class Collect(ManyResults):
    """A thread's sums, four for each block of 8 columns. With `onto`, each is added to one of those."""

    results: tuple[Var, ...]
    accumulator: Accumulator
    onto: tuple[Value, ...] = ()

    @property
    def operands(self) -> Sequence[Value]:
        return self.onto
