"""Tensors made from nothing but sizes and numbers. In a trace, none of them takes any memory."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, OptionError, ShapeError, UnsupportedError
from bucketc.frontend import promotion
from bucketc.frontend.data_sizes import measured
from bucketc.frontend.operations.elementwise import ceil, maximum, where
from bucketc.frontend.operations.views import broadcast_arrays, read_shape, reshape, stretch
from bucketc.frontend.tensor import (
    SymbolicSize,
    Tensor,
    as_tensor,
    check_device,
    creation,
    from_list,
    operation,
    read_number,
    read_size,
)
from bucketc.ir import dtypes
from bucketc.ir.dtypes import DType, as_dtype, float64, int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.nodes import Node
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Shape


def _dtype(given: object, default: DType, device: object) -> DType:
    check_device(device)
    return default if given is None else as_dtype(given)


def _filled(shape: Shape, value: object, dtype: DType) -> Tensor:
    return Tensor(stretch(promotion.assigned(as_tensor(value), dtype), shape))


@creation
def asarray(obj: object, /, *, dtype: object = None, device: object = None, copy: bool | None = None) -> Tensor:
    """A tensor from a tensor, an array, a number or nested lists of numbers."""
    beyond_int64 = type(obj) is int and dtype is None and obj >= 1 << 63
    tensor, dtype = from_list(obj, None if dtype is None else as_dtype(dtype)), "uint64" if beyond_int64 else dtype
    return Tensor(promotion.assigned(tensor, _dtype(dtype, tensor.dtype, device)))


def from_dlpack(x: Any, /, *, device: object = None, copy: bool | None = None) -> Any:
    """A constant from an array on the host."""
    try:
        return asarray(x if isinstance(x, Tensor) else np.from_dlpack(x), device=device)
    except (AttributeError, BufferError, RuntimeError) as error:
        raise ArgumentError(f"from_dlpack takes an array on the host that NumPy can read: {error}") from None


@creation
def full(shape: Any, fill_value: object, *, dtype: object = None, device: object = None) -> Tensor:
    """`fill_value` at every index."""
    return _filled(read_shape(shape), fill_value, _dtype(dtype, as_tensor(fill_value).dtype, device))


@creation
def full_like(x: object, /, fill_value: object, *, dtype: object = None, device: object = None) -> Tensor:
    """`fill_value` in the shape and dtype of `x`."""
    like = as_tensor(x).node
    return _filled(like.shape, fill_value, _dtype(dtype, like.dtype, device))


def zeros(shape: Any, *, dtype: object = None, device: object = None) -> Any:
    return full(shape, 0.0, dtype=dtype, device=device)


def ones(shape: Any, *, dtype: object = None, device: object = None) -> Any:
    return full(shape, 1.0, dtype=dtype, device=device)


def zeros_like(x: object, /, *, dtype: object = None, device: object = None) -> Any:
    return full_like(x, 0, dtype=dtype, device=device)


def ones_like(x: object, /, *, dtype: object = None, device: object = None) -> Any:
    return full_like(x, 1, dtype=dtype, device=device)


empty, empty_like = zeros, zeros_like  # So that results repeat.


def _number(value: object, dtype: DType, shape: Shape) -> Node:
    tensor = as_tensor(value)
    if tensor.ndim:
        raise ArgumentError(f"expected a number, not a tensor of shape {tensor.shape}.")
    return g.broadcast_to(promotion.convert_operand(tensor, dtype), shape)


def range_from_data(*given: Tensor) -> Node:
    """Its length is worked out on the device. A step of 0, or a NaN, makes that -1."""
    inside = float64 if any(each.dtype.is_float for each in given) else int64
    start, stop, step = (Tensor(_number(each, inside, ())) for each in given)
    steps = -((start - stop) // step) if inside is int64 else ceil((stop - start) / step)
    count = where((step != 0) & (steps == steps), maximum(steps, 0), -1)
    shape = (measured(g.cast(count.node, int64)),)
    return as_tensor(Tensor(g.cast(g.iota(shape, 0), inside)) * step + start).node


@creation
def arange(start: Any, /, stop: Any = None, step: Any = 1, *, dtype: object = None, device: object = None) -> Tensor:
    """From `start` up to but without `stop`. With integers, those two may be dynamic sizes. All may be tensors."""
    start, stop = (0, start) if stop is None else (start, stop)
    if any(isinstance(each, Tensor) and not each.weak for each in (start, stop, step)):
        values = range_from_data(*map(as_tensor, (start, stop, step)))
        return Tensor(g.cast(values, _dtype(dtype, values.dtype, device)))
    if isinstance(step, SymbolicSize):
        raise UnsupportedError("the step of arange cannot be a dynamic size.")
    if any(isinstance(each, float | np.floating) for each in (start, stop, step)):
        if not all(isinstance(each, int | float | np.number) for each in (start, stop, step)):
            raise UnsupportedError("arange takes dynamic sizes with integers only. Scale an integer range.")
        start, stop, step = (read_number("a bound of arange", each) for each in (start, stop, step))
        steps = (stop - start) / step if step and math.isfinite(step) else math.nan
        if not abs(steps) < 1 << 62:
            raise ShapeError(f"arange({start}, {stop}, {step}) has no length.")
        # As in NumPy, the step is the distance between the first two values once they are rounded.
        count, inside, step = sizes.as_size(max(math.ceil(steps), 0)), float64, start + step - start
    elif (step := read_size(step).offset) == 0:
        raise ShapeError("the step of arange cannot be zero.")
    else:
        span = (read_size(stop) - read_size(start)) * (1 if step > 0 else -1)
        count, inside = sizes.ceil_div(sizes.maximum(span, 0), abs(step)), int64
    values = g.cast(g.iota((count,), 0), inside)
    if step != 1:
        values = g.combine("multiply", values, step)
    if isinstance(start, SymbolicSize) or start != 0:
        values = g.combine("add", values, _number(start, inside, (count,)))
    return Tensor(g.cast(values, _dtype(dtype, inside, device)))


@creation
def linspace(
    start: object, stop: object, /, num: Any, *, dtype: object = None, device: object = None, endpoint: bool = True
) -> Tensor:
    """`num` evenly spaced values, worked out in float64."""
    shape = read_shape((num,))
    first, last, position = _number(start, float64, shape), _number(stop, float64, shape), g.iota(shape, 0)
    gaps = sizes.maximum(shape[0] - bool(endpoint), 1)
    step = g.combine("divide", g.combine("subtract", last, first), gaps)
    values = g.combine("add", g.combine("multiply", g.cast(position, float64), step), first)
    values = g.combine("where", g.combine("equal", position, gaps), last, values)
    to = _dtype(dtype, float64, device)
    return Tensor(g.cast(g.combine("floor", values) if to.is_int else values, to))


def _diagonal(shape: Shape) -> Tensor:
    """For each element of some matrices, the number of the diagonal that it is on."""
    if len(shape) < 2:
        raise ShapeError(f"a triangle needs a tensor of rank 2 or more, not one of shape {shape}.")
    return Tensor(g.combine("subtract", g.iota(shape[-2:], 1), g.iota(shape[-2:], 0)))


def _offset(k: Any) -> Any:
    if not (isinstance(k, Tensor) and k.dtype.is_int and not k.ndim):
        read_size(k)
    return k


@creation
def eye(n_rows: Any, n_cols: Any = None, /, *, k: Any = 0, dtype: object = None, device: object = None) -> Tensor:
    """Ones on diagonal `k`, and zeros elsewhere."""
    on = _diagonal(read_shape((n_rows, n_rows if n_cols is None else n_cols))) == _offset(k)
    return Tensor(g.cast(on.node, _dtype(dtype, dtypes.float64, device)))


@operation
def tril(x: object, /, *, k: Any = 0) -> Tensor:
    """`x` with zeros above diagonal `k`."""
    tensor = as_tensor(x)
    return as_tensor(where(_diagonal(tensor.node.shape) <= _offset(k), tensor, False))


@operation
def triu(x: object, /, *, k: Any = 0) -> Tensor:
    """`x` with zeros below diagonal `k`."""
    tensor = as_tensor(x)
    return as_tensor(where(_diagonal(tensor.node.shape) >= _offset(k), tensor, False))


def meshgrid(*arrays: Any, indexing: str = "xy") -> list[Any]:
    """Each vector, repeated along the axes of the others."""
    if indexing not in ("xy", "ij"):
        raise OptionError(f"indexing must be 'xy' or 'ij', not {indexing!r}.")
    axes = list(range(len(arrays)))
    if indexing == "xy":
        axes[:2] = reversed(axes[:2])
    lines = (
        reshape(x, [-1 if k == axis else 1 for k in range(len(axes))]) for x, axis in zip(arrays, axes, strict=True)
    )
    return broadcast_arrays(*lines)
