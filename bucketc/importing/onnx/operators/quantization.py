"""Linear quantization."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np

from bucketc.errors import UnsupportedError
from bucketc.frontend.operations import elementwise as ew
from bucketc.frontend.operations.joining import repeat, stack
from bucketc.frontend.operations.matmul import unrounded_matmul
from bucketc.frontend.operations.quantization import dequantize
from bucketc.frontend.operations.views import read_axes
from bucketc.frontend.tensor import Tensor
from bucketc.importing.onnx.operators.conversions import cast
from bucketc.importing.onnx.operators.manipulation import along, cut
from bucketc.importing.onnx.reading import constant
from bucketc.importing.onnx.table import rule
from bucketc.ir import dtypes
from bucketc.ir.dtypes import DType, float32
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.quantization import holds_codes

_LEAST_WEIGHTS = 1 << 10  # Smaller constants are just folded.


def _spread(values: Tensor, x: Tensor, axis: int, block_size: int) -> Any:
    """Scales or zero points for the whole tensor, for each place on an axis, or for each block of places."""
    if block_size:
        (k,) = read_axes((axis,), x.ndim)
        return cut(repeat(values, block_size, axis=k), k, 0, x.shape[k])
    return values.reshape(()) if set(values.node.shape) <= {1} else along(values, axis, x.ndim)


@rule("QuantizeLinear")
def quantize(
    x: Tensor,
    scale: Tensor,
    zero: Tensor | None = None,
    *,
    axis: int = 1,
    block_size: int = 0,
    saturate: int = 1,
    output_dtype: DType | None = None,
    precision: DType | None = None,
) -> Any:
    to, inside = output_dtype or (dtypes.uint8 if zero is None else zero.dtype), precision or scale.dtype
    if not inside.is_float:
        raise UnsupportedError(f"a division in {inside} is not supported.")
    steps = (x.astype(inside) / _spread(scale, x, axis, block_size).astype(inside)).astype(inside.widened)
    steps = ew.round(steps) if to.is_int else steps
    if zero is not None:
        steps = steps + _spread(zero, x, axis, block_size).astype(steps.dtype)
    return cast(steps, to=to, saturate=saturate)


@rule("DequantizeLinear")
def _dequantize(
    x: Tensor,
    scale: Tensor,
    zero: Tensor | None = None,
    *,
    axis: int = 1,
    block_size: int = 0,
    output_dtype: DType | None = None,
) -> Any:
    is_weights = isinstance(x.node, g.Constant) and x.ndim == 2 and x.node.data.size >= _LEAST_WEIGHTS
    if is_weights and holds_codes(x.dtype, 8) and output_dtype in (None, scale.dtype):
        (k,) = read_axes((axis,), 2)
        if not block_size or x.node.shape[k] % block_size == 0:
            return _weights(x, scale, zero, k, block_size)
    steps = x.astype(float32)
    if zero is not None:
        steps = steps - _spread(zero, x, axis, block_size).astype(float32)
    return (steps * _spread(scale, x, axis, block_size).astype(float32)).astype(output_dtype or scale.dtype)


def _weights(x: Tensor, scale: Tensor, zero: Tensor | None, axis: int, block_size: int) -> Any:
    """They stay as codes, with those that share a scale side by side. Where 4 bits hold them, two share a byte."""
    assert isinstance(x.node, g.Constant)
    is_one = not block_size and set(scale.node.shape) <= {1}
    is_turned = not is_one and axis == (0 if block_size else 1)
    codes = x.node.data.T if is_turned else x.node.data

    def by_line(values: Tensor) -> Any:
        return (values.T if is_turned else values) if block_size else values.reshape((-1, 1))

    zeros: Any = 0 if zero is None else by_line(zero)
    low = -8 * (x.dtype is dtypes.int8)
    if is_one or x.dtype.is_float or codes.shape[1] % 2 or codes.min() < low or codes.max() > low + 15:
        lines = dequantize(constant(np.ascontiguousarray(codes)), by_line(scale), zeros)
    else:
        halves = (codes - low).view(np.uint8)
        packed = constant(np.ascontiguousarray(halves[:, ::2] | halves[:, 1::2] << 4))
        lines = dequantize(packed, by_line(scale), -low if zero is None else zeros.astype(float32) - low, bits=4)
    return lines.T if is_turned else lines


@rule("com.microsoft.MatMulNBits")
def _matmul_n_bits(
    a: Tensor,
    codes: Tensor,
    scales: Tensor,
    zeros: Tensor | None = None,
    group_of: Tensor | None = None,
    bias: Tensor | None = None,
    *,
    K: int,
    N: int,
    block_size: int,
    bits: Literal[4, 8] = 4,
    accuracy_level: int = 0,
) -> Any:
    """`accuracy_level` only allows less precision."""
    if group_of is not None:
        raise UnsupportedError("its input g_idx is not supported.")
    groups, own = -(-K // block_size), None if zeros is None else zeros.reshape((N, -1))
    if own is not None and own.dtype is dtypes.uint8 and bits == 4:
        own = stack([own & 15, own >> 4], axis=-1).reshape((N, -1))[:, :groups]
    weights = dequantize(
        codes.reshape((N, groups * block_size * bits // 8)), scales.reshape((N, groups)), own, bits=bits
    )
    sums = unrounded_matmul(a, weights[:, :K].T)
    return (sums if bias is None else sums + bias.astype(sums.dtype)).astype(a.dtype)
