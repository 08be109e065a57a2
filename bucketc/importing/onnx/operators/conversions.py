"""Casts, and linear quantisation."""

from __future__ import annotations

from typing import Any, Literal

from bucketc.errors import UnsupportedError
from bucketc.frontend.operations import elementwise as ew
from bucketc.frontend.operations.joining import repeat
from bucketc.frontend.operations.views import read_axes
from bucketc.frontend.tensor import Tensor
from bucketc.importing.casts import overflowing
from bucketc.importing.onnx.operators.manipulation import along, cut
from bucketc.importing.onnx.table import rule
from bucketc.ir import dtypes
from bucketc.ir.dtypes import DType, float32

Rounding = Literal["up", "down", "nearest"]  # It matters only for float8e8m0, which is refused.


@rule("Cast")
def _cast(x: Tensor, *, to: DType, saturate: int = 1, round_mode: Rounding = "up") -> Any:
    return overflowing(x, to) if to.is_float8 and not saturate else x.astype(to)


@rule("CastLike")
def _cast_like(x: Tensor, like: Tensor, *, saturate: int = 1, round_mode: Rounding = "up") -> Any:
    return _cast(x, to=like.dtype, saturate=saturate)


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
    return _cast(steps, to=to, saturate=saturate)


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
    steps = x.astype(float32)
    if zero is not None:
        steps = steps - _spread(zero, x, axis, block_size).astype(float32)
    return (steps * _spread(scale, x, axis, block_size).astype(float32)).astype(output_dtype or scale.dtype)
