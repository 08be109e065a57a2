"""Matmuls, and the contractions that are written in them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, DTypeError, OptionError, ShapeError
from bucketc.frontend import promotion
from bucketc.frontend.context import require, users_line
from bucketc.frontend.operations import views
from bucketc.frontend.tensor import Tensor, as_tensor, from_list, operation
from bucketc.ir import dtypes
from bucketc.ir.dtypes import as_dtype, float32
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.grouped import GroupedMatMul
from bucketc.ir.graph.nodes import Node
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least, equal
from bucketc.symbolic.sizes import ONE, Shape, Size


@operation
def matmul(a: object, b: object, precision: str | None = None) -> Tensor:
    """The matrix product, as NumPy's. With `precision="tf32"`, float32 operands may keep only 10 bits of fraction."""
    if precision is not None and (not isinstance(precision, str) or precision != "tf32"):
        raise OptionError(f"precision must be None or 'tf32', not {precision!r}.")
    tensors = as_tensor(a), as_tensor(b)
    dtype = promotion.common_dtype(tensors)
    left, right = (promotion.convert_operand(x, dtype) for x in tensors)
    sums, shape = _matmul(left, right, precision == "tf32" and dtype is float32)
    return Tensor(g.reshape(g.cast(sums, dtype), shape))


def unrounded_matmul(a: Tensor, b: Tensor) -> Tensor:
    """In the dtype of its sums, for an operator that scales them or adds a bias before it rounds."""
    dtype = promotion.common_dtype((a, b))
    left, right = (promotion.convert_operand(x, dtype) for x in (a, b))
    return Tensor(g.reshape(*_matmul(left, right)))


@operation
def scaled_matmul(
    a: object,
    b: object,
    scale: object = 1.0,
    bias: object = None,
    activation: str | None = None,
    out_dtype: object = dtypes.bfloat16,
) -> Tensor:
    """`activation(scale * (a @ b) + bias)` for float8 operands, worked out in float32 and rounded once.

    `scale` broadcasts to the result, or is a pair: one scale for each row, and one for each column.
    """
    left, right, dtype = as_tensor(a).node, as_tensor(b).node, as_dtype(out_dtype)
    if not (left.dtype.is_float8 and right.dtype.is_float8):
        raise DTypeError(f"scaled_matmul takes float8_e4m3fn or float8_e5m2, not {left.dtype} and {right.dtype}.")
    if dtype not in (dtypes.float16, dtypes.bfloat16, float32):
        raise DTypeError(f"out_dtype must be float16, bfloat16 or float32, not {dtype}.")
    if activation is not None and (not isinstance(activation, str) or activation not in ("relu", "gelu")):
        raise OptionError(f"activation must be None, 'relu' or 'gelu', not {activation!r}.")
    sums, shape = _matmul(left, right)
    result = g.reshape(sums, shape)
    if isinstance(scale, tuple):
        if len(scale) != 2:
            raise ArgumentError(f"a tuple of scales is (for rows, for columns), but it has {len(scale)} entries.")
        rows, columns = map(_in_float32, scale)
        rows = g.reshape(rows, (*rows.shape, ONE)) if len(rows.shape) == 1 and len(right.shape) > 1 else rows
        result = g.combine("multiply", result, views.stretch(rows, shape))
        result = g.combine("multiply", result, views.stretch(columns, shape))
    elif not (type(scale) in (int, float) and scale == 1):
        result = g.combine("multiply", result, views.stretch(_in_float32(scale), shape))
    if bias is not None:
        result = g.combine("add", result, views.stretch(_in_float32(bias), shape))
    if activation == "gelu":
        return Tensor(g.Composite((result,), shape, dtype, "gelu"))
    return Tensor(g.cast(g.combine("maximum", result, 0.0) if activation else result, dtype))


@operation
def grouped_matmul(a: object, weights: object, starts: object) -> Tensor:
    """Rows `starts[g]` up to `starts[g + 1]` of `a`, times `weights[g]`. Any rows after the last start give zeros."""
    tensors = as_tensor(a), as_tensor(weights)
    dtype, bounds = promotion.common_dtype(tensors), from_list(starts).node
    left, right = (promotion.convert_operand(x, dtype) for x in tensors)
    message = f"grouped_matmul takes (T, K), (G, K, N) and (G + 1,), not {left.shape}, {right.shape} and {bounds.shape}"
    if [len(x.shape) for x in (left, right, bounds)] != [2, 3, 1]:
        raise ShapeError(f"{message}.")
    if not bounds.dtype.is_int:
        raise DTypeError(f"starts must be integers, not {bounds.dtype}.")
    count, depth, columns = right.shape
    require(equal(left.shape[1], depth) & equal(bounds.shape[0], count + 1) & at_least(count, 1), message)
    args = with_size(left, 1, depth), right, with_size(bounds, 0, count + 1)
    return Tensor(g.cast(GroupedMatMul(args, (left.shape[0], columns), dtype.widened, users_line()), dtype))


@operation
def vecdot(x1: object, x2: object, /, *, axis: int = -1) -> Tensor:
    """The dot products of vectors that lie along `axis`. The other axes broadcast."""
    a, b = (views.moveaxis(as_tensor(x), axis, -1) for x in (x1, x2))
    lengths = a.node.shape[-1], b.node.shape[-1]
    require(equal(*lengths), f"vecdot takes vectors of one length, not {lengths[0]} and {lengths[1]}")
    return as_tensor(matmul(a[..., None, :], b[..., None])[..., 0, 0])


@operation
def tensordot(x1: object, x2: object, /, *, axes: int | Sequence[Any] = 2) -> Tensor:
    """Sums products over the last `axes` axes of `x1` and the first of `x2`, or over two lists of axes."""
    a, b = as_tensor(x1), as_tensor(x2)
    if isinstance(axes, int | np.integer) and not isinstance(axes, bool) and 0 <= axes <= min(a.ndim, b.ndim):
        axes = tuple(range(a.ndim - axes, a.ndim)), tuple(range(axes))
    if not isinstance(axes, tuple | list) or len(axes) != 2:
        raise ShapeError(f"axes must be a count up to {min(a.ndim, b.ndim)}, or two lists of axes, not {axes!r}.")
    summed = [views.read_axes(each, x.ndim) for each, x in zip(axes, (a, b), strict=True)]
    message = f"tensordot cannot sum {a.node.shape} and {b.node.shape} over the axes {axes}"
    if len(summed[0]) != len(summed[1]):
        raise ShapeError(f"{message}.")
    for i, j in zip(*summed, strict=True):
        require(equal(a.node.shape[i], b.node.shape[j]), message)
    kept = [[k for k in range(x.ndim) if k not in own] for x, own in zip((a, b), summed, strict=True)]
    result = matmul(_as_matrix(a, kept[0], summed[0]), _as_matrix(b, summed[1], kept[1]))
    shape = tuple(x.node.shape[k] for x, own in zip((a, b), kept, strict=True) for k in own)
    return Tensor(g.reshape(result.node, shape))


def _as_matrix(x: Tensor, rows: Sequence[int], columns: Sequence[int]) -> Tensor:
    shape = tuple(sizes.product(x.node.shape[k] for k in axes) for axes in (rows, columns))
    return Tensor(g.reshape(views.permute_dims(x, [*rows, *columns]).node, shape))


def _in_float32(x: object) -> Node:
    return promotion.convert_operand(as_tensor(x), float32)


def _matmul(a: Node, b: Node, tf32: bool = False) -> tuple[g.MatMul, Shape]:
    """The unrounded matmul, and its shape without the axes that vectors were given."""
    message = f"cannot multiply matrices of shapes {a.shape} and {b.shape}"
    if not a.shape or not b.shape:
        raise ShapeError(f"{message}: each needs at least one axis.")
    own = (*a.shape[-2:-1], *b.shape[1:][-1:])
    a = g.reshape(a, (ONE, *a.shape)) if len(a.shape) == 1 else a
    b = g.reshape(b, (*b.shape, ONE)) if len(b.shape) == 1 else b
    require(equal(a.shape[-1], b.shape[-2]), f"{message}: the inner sizes differ")
    depth = a.shape[-1] if b.shape[-2].value is None else b.shape[-2]
    batch = promotion.broadcast_shapes([a.shape[:-2], b.shape[:-2]])
    operands = _batched(with_size(a, -1, depth), batch), _batched(with_size(b, -2, depth), batch)
    return g.MatMul(operands, (*batch, a.shape[-2], b.shape[-1]), a.dtype.widened, tf32), (*batch, *own)


def with_size(x: Node, axis: int, size: Size) -> Node:
    """The same tensor, with an axis's size under the name of another that equals it."""
    return g.respelled(x, g.resized(x.shape, axis % len(x.shape), size))


def _batched(x: Node, batch: Shape) -> Node:
    padded = (ONE,) * (len(batch) + 2 - len(x.shape)) + x.shape
    wanted = (size if size == 1 else full for size, full in zip(padded, batch, strict=False))
    return g.broadcast_to(x, (*wanted, *x.shape[-2:]))
