"""Numbers that are stored as codes of a few bits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bucketc.ir.dtypes import DType, NDArray, convert, int8, int32, uint8, uint32
from bucketc.ir.graph.checks import need
from bucketc.ir.graph.nodes import MatMul, Node
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import Condition, at_least, equal
from bucketc.symbolic.sizes import ZERO, Shape, Size


def holds_codes(dtype: DType, bits: int) -> bool:
    return dtype is uint8 or (bits == 8 and (dtype is int8 or dtype.is_float8))


@dataclass(frozen=True, eq=False, repr=False)
class Dequantize(Node):
    """`(code - zero) * scale`, worked out in at least float32. It takes the codes, the zeros and the scales.

    Groups lie along the last axis. Two codes of 4 bits share a byte, and the first has its low half.
    """

    bits: int = 8

    @property
    def group(self) -> Size:
        groups = self.args[2].shape[-1]
        quotient, rest = sizes.long_divide(self.shape[-1], groups)
        return quotient if rest == 0 else self.shape[-1] // sizes.maximum(groups, 1)

    def conditions(self) -> Iterator[Condition]:
        need(len(self.args) == 3 and self.bits in (4, 8), "it takes codes of 4 or 8 bits, zeros and scales")
        codes, zeros, scales = self.args
        is_wide = self.dtype.is_float and not self.dtype.is_float8
        need(holds_codes(codes.dtype, self.bits) and is_wide and scales.dtype is self.dtype, "its dtype is wrong")
        need(codes.shape and scales.shape and zeros.shape == scales.shape, "its shape is wrong")
        need(self.shape == (*scales.shape[:-1], codes.shape[-1] * (8 // self.bits)), "its shape is wrong")
        need(codes.shape[:-1] == self.shape[:-1], "its shape is wrong")
        yield at_least(scales.shape[-1], 1) & equal(self.shape[-1] % sizes.maximum(scales.shape[-1], 1), 0)

    def operand_indices(self, index: Shape) -> list[Shape]:
        *line, k = index
        group = ZERO if self.args[2].shape[-1] == 1 else k // sizes.maximum(self.group, 1)
        return [(*line, k // (8 // self.bits)), (*line, group), (*line, group)]

    def evaluate(self, args: Sequence[NDArray]) -> NDArray:
        codes, zeros, scales = args
        if self.bits == 4:
            codes = np.stack([codes & 15, codes >> 4], -1).reshape(*codes.shape[:-1], 2 * codes.shape[-1])
        wide, group = self.dtype.widened, codes.shape[-1] // scales.shape[-1]
        zeros, scales = (convert(x, wide).repeat(group, -1) for x in (zeros, scales))
        return np.asarray((convert(codes, wide) - zeros) * scales)


class DotProducts(MatMul):
    """What lowering makes of a matmul of bytes for a CPU. A uint32 is four unsigned ones, and an int32 four signed."""

    def check(self) -> None:
        need([x.dtype for x in (*self.args, self)] == [uint32, int32, int32], "its dtype is wrong")

    @staticmethod
    def evaluate(a: NDArray, b: NDArray) -> NDArray:
        pairs = (((a >> shift).astype(np.uint8), (b >> shift).astype(np.int8)) for shift in (0, 8, 16, 24))
        return np.asarray(sum(np.matmul(x, y, dtype=np.int32) for x, y in pairs))
