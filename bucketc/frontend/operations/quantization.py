"""Quantized weights."""

from __future__ import annotations

from bucketc.errors import DTypeError, OptionError, ShapeError
from bucketc.frontend.context import require
from bucketc.frontend.operations import views
from bucketc.frontend.tensor import Tensor, as_tensor, operation
from bucketc.ir.dtypes import float32, uint8
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.quantization import Dequantize, holds_codes
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least, equal


@operation
def dequantize(codes: object, scales: object, zeros: object = None, *, bits: int = 8) -> Tensor:
    """`(code - zero) * scale` as (N, K), in the dtype of `scales`. A matmul works it out as it reads the codes.

    `codes` is uint8 (N, K * bits / 8), with the low half of a byte first. `scales` and `zeros` are (N, groups).
    The default zero is `2 ** (bits - 1)`. Codes of 8 bits may also be int8 or float8, and then it is 0.
    """
    if not (sizes.is_integer(bits) and bits in (4, 8)):
        raise OptionError(f"bits must be 4 or 8, not {bits!r}.")
    stored, factors = as_tensor(codes).node, as_tensor(scales).node
    if not holds_codes(stored.dtype, bits):
        raise DTypeError(f"codes of {bits} bits must be uint8{', int8 or float8' * (bits == 8)}, not {stored.dtype}.")
    if not factors.dtype.is_float or factors.dtype.is_float8:
        raise DTypeError(f"scales must be floats of 16 bits or more, not {factors.dtype}.")
    if not stored.shape or len(factors.shape) != len(stored.shape):
        raise ShapeError(
            f"dequantize takes a row of scales for each row of codes, not {factors.shape} for {stored.shape}."
        )
    length, groups = stored.shape[-1] * (8 // int(bits)), factors.shape[-1]
    is_even = at_least(groups, 1) & equal(length % sizes.maximum(groups, 1), 0)
    require(is_even, f"rows of {length} codes cannot be cut into {groups} equal groups, one for each scale")
    shape = (*stored.shape[:-1], groups)
    zeros = (stored.dtype is uint8) << int(bits) - 1 if zeros is None else zeros
    if isinstance(zeros, int | float):
        offsets: g.Node = g.Literal((), shape, float32, float(float32.dtype.type(zeros)))
    else:
        offsets = views.stretch(as_tensor(zeros).node, shape)
    args = stored, offsets, views.stretch(factors, shape)
    return Tensor(Dequantize(args, (*shape[:-1], length), factors.dtype, int(bits)))
