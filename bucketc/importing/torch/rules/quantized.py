"""Products of bytes and of float8."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.operations.joining import repeat
from bucketc.frontend.operations.matmul import matmul, scaled_matmul
from bucketc.frontend.operations.quantization import dequantize
from bucketc.frontend.tensor import Tensor
from bucketc.importing.torch.rules.table import OperatorCall, refuse, rule
from bucketc.ir.dtypes import float32, int32

_BLOCK = 128


@rule("_int_mm")
def _integers(call: OperatorCall, a: Tensor, b: Tensor) -> Any:
    return matmul(a.astype(int32), b.astype(int32))


@rule("_weight_int8pack_mm")
def _int8_weights(call: OperatorCall, x: Tensor, codes: Tensor, scales: Tensor) -> Any:
    return matmul(x, dequantize(codes, call.typed(scales)[:, None]).T)


@rule("_scaled_mm")
def _scaled(call: OperatorCall, a: Tensor, b: Tensor, a_scale: Tensor, b_scale: Tensor, *rest: Any) -> Any:
    bias, result_scale, *_ = rest
    refuse(result_scale is not None and call.dtype.is_float8, "with scale_result")
    refuse(a_scale.dtype is not float32 or b_scale.dtype is not float32, "with scales that are not float32")
    left, right = (x.reshape((1, 1)) if x.ndim < 2 else x for x in (a_scale, b_scale))
    rows, columns = _by_line(left, a), _by_line(right.T, b.T)
    if rows.node.shape[1] == columns.node.shape[1] == 1:
        return call.typed(scaled_matmul(a, b, (rows, columns.T), bias, out_dtype=float32))
    sums = matmul(dequantize(a, rows), dequantize(b.T, columns).T, precision="tf32")
    return call.typed(sums if bias is None else sums + bias.astype(float32))


def _by_line(scales: Tensor, codes: Tensor) -> Any:
    """With a row for each of the operand's, or one for all. PyTorch may pad the blocks of a row."""
    (count, blocks), (lines, depth) = scales.node.shape, codes.node.shape
    refuse(blocks != 1 and depth % _BLOCK != 0, f"with blocks that do not fill a depth of {depth}")
    scales = scales if blocks == 1 else scales[:, : codes.shape[1] // _BLOCK]
    return scales if count in (1, lines) else repeat(scales, _BLOCK, axis=0)[: codes.shape[0]]
