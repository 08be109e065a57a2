"""Products of bytes and of float8."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.context import require
from bucketc.frontend.operations.joining import repeat
from bucketc.frontend.operations.matmul import matmul, scaled_matmul, with_size
from bucketc.frontend.operations.quantization import dequantize
from bucketc.frontend.tensor import Tensor
from bucketc.importing.torch.library import hint
from bucketc.importing.torch.rules.table import OperatorCall, refuse, rule
from bucketc.ir.dtypes import float32, int32
from bucketc.symbolic.conditions import equal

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
    # PyTorch tells the kinds of scales apart by their sizes, which may be symbols with no known relation.
    seen_a, seen_b, seen_left, seen_right = ([hint(n) for n in (1, 1, *x.shape)[-2:]] for x in call.operands[:4])
    rows = _by_line(left, a, seen_left[0], seen_a[0])
    columns = _by_line(right.T, b.T, seen_right[1], seen_b[1])
    if rows.node.shape[1] == columns.node.shape[1] == 1:
        return call.typed(scaled_matmul(a, b, (rows, columns.T), bias, out_dtype=float32))
    sums = matmul(dequantize(a, rows), dequantize(b.T, columns).T, precision="tf32")
    return call.typed(sums if bias is None else sums + bias.astype(float32))


def _by_line(scales: Tensor, codes: Tensor, seen_count: int, seen_lines: int) -> Any:
    """With a row for each of the operand's, or one for all. PyTorch may pad the blocks of a row."""
    (count, blocks), (lines, depth) = scales.node.shape, codes.node.shape
    refuse(blocks != 1 and depth % _BLOCK != 0, f"with blocks that do not fill a depth of {depth}")
    scales = scales if blocks == 1 else scales[:, : codes.shape[1] // _BLOCK]
    if count in (1, lines):
        return scales
    rows_each = 1 if seen_count == seen_lines else _BLOCK
    wanted = (lines + rows_each - 1) // rows_each
    require(equal(count, wanted), f"_scaled_mm needs {wanted} rows of scales for {lines} lines, not {count}")
    return repeat(Tensor(with_size(scales.node, 0, wanted)), rows_each, axis=0)[: codes.shape[0]]
