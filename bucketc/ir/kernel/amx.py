"""Statements for a CPU's matrix unit, AMX.

It reads squares of 16 by 16 words, each of which is two bfloat16 or four bytes from different depths. A square of
the left operand has a line for each row, and one of the right a line for each word's depths.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bucketc.ir.dtypes import DType
from bucketc.ir.kernel.statements import OneResult, Place, Pointer, Statement
from bucketc.ir.kernel.values import Value, Var

SIDE = 16


@dataclass(frozen=True, eq=False)
class AmxPermitted(OneResult):
    """Whether the system lets this process use the unit."""

    result: Var


@dataclass(frozen=True, eq=False)
class AmxProduct(Statement):
    """32 rows times `blocks` of 32 columns, over `steps` squares that follow each other. Neither count may be 0.

    The squares of the next 16 rows or columns lie `apart` from these, and the rows of sums `pitch`. All places and
    distances are in words of `memory`. Subnormal operands, products and sums count as 0.
    """

    memory: Pointer
    sums: Value
    left: Value
    right: Value
    pitch: Value
    apart: Value
    blocks: Value
    steps: Value
    adds: Value  # Otherwise the sums start from 0.
    dtypes: tuple[DType, DType]  # A uint32 stands for unsigned bytes, and an int32 for signed ones.

    @property
    def operands(self) -> Sequence[Value]:
        return self.sums, self.left, self.right, self.pitch, self.apart, self.blocks, self.steps, self.adds

    @property
    def places(self) -> Sequence[Place]:
        return (self.memory,)
