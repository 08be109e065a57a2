"""Reductions over any axes, and running totals."""

from __future__ import annotations

from bucketc.errors import ArgumentError
from bucketc.frontend.context import require
from bucketc.frontend.operations.joining import join
from bucketc.frontend.operations.views import Axes, read_axes
from bucketc.frontend.tensor import Tensor, as_tensor, operation, read_number
from bucketc.ir import dtypes
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.nodes import Node
from bucketc.symbolic.conditions import at_least
from bucketc.symbolic.sizes import ONE


def finish(node: Node, axes: tuple[int, ...], keepdims: bool) -> Tensor:
    kept = tuple(size for k, size in enumerate(node.shape) if keepdims or k not in axes)
    return Tensor(g.reshape(node, kept))


def _reduce(op: str, node: Node, axis: Axes | None, keepdims: bool) -> Tensor:
    axes = tuple(sorted(read_axes(axis, len(node.shape))))
    return finish(g.Reduce((node,), g.reduced_shape(node.shape, axes), node.dtype, op, axes), axes, keepdims)


def statistic(name: str, node: Node, axis: Axes | None, keepdims: bool, scalar: float = 0.0) -> Tensor:
    node = node if node.dtype.is_float else g.cast(node, dtypes.float64)
    axes = tuple(sorted(read_axes(axis, len(node.shape))))
    shape = g.reduced_shape(node.shape, axes)
    return finish(g.Composite((node,), shape, node.dtype, name, axes, scalar), axes, keepdims)


def _accumulated(x: object, dtype: object) -> Node:
    node = as_tensor(x).node
    default = {"f": node.dtype, "u": dtypes.uint64}.get(node.dtype.kind, dtypes.int64)
    return g.cast(node, default if dtype is None else dtypes.as_dtype(dtype))


def not_empty(name: str, x: object, axis: Axes | None) -> Node:
    node = as_tensor(x).node
    for k in read_axes(axis, len(node.shape)):
        require(at_least(node.shape[k], 1), f"{name} over the empty axis {k} of {node.shape} has no value")
    return node


@operation
def sum(x: object, /, *, axis: Axes | None = None, dtype: object = None, keepdims: bool = False) -> Tensor:
    """The sum, as accurate as a pairwise one. Integers are added in 64 bits."""
    return _reduce("add", _accumulated(x, dtype), axis, keepdims)


@operation
def prod(x: object, /, *, axis: Axes | None = None, dtype: object = None, keepdims: bool = False) -> Tensor:
    """The product. Integers are multiplied in 64 bits."""
    return _reduce("multiply", _accumulated(x, dtype), axis, keepdims)


@operation
def max(x: object, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    """The greatest element, or NaN if there is one. An empty axis is an error."""
    return _reduce("maximum", not_empty("max", x, axis), axis, keepdims)


@operation
def min(x: object, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    """The least element, or NaN if there is one. An empty axis is an error."""
    return _reduce("minimum", not_empty("min", x, axis), axis, keepdims)


@operation
def any(x: object, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    """Whether some element is not zero."""
    return _reduce("maximum", g.cast(as_tensor(x).node, dtypes.bool_), axis, keepdims)


@operation
def all(x: object, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    """Whether no element is zero."""
    return _reduce("minimum", g.cast(as_tensor(x).node, dtypes.bool_), axis, keepdims)


@operation
def mean(x: object, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    """The mean. That of an empty axis is NaN."""
    return statistic("mean", as_tensor(x).node, axis, keepdims)


@operation
def var(x: object, /, *, axis: Axes | None = None, correction: float = 0.0, keepdims: bool = False) -> Tensor:
    """The variance about the mean, divided by the count less `correction`."""
    return statistic("var", as_tensor(x).node, axis, keepdims, read_number("correction", correction))


@operation
def std(x: object, /, *, axis: Axes | None = None, correction: float = 0.0, keepdims: bool = False) -> Tensor:
    """The square root of `var`."""
    return statistic("std", as_tensor(x).node, axis, keepdims, read_number("correction", correction))


def running(op: str, node: Node, axis: int | None, include_initial: bool = False) -> Tensor:
    if axis is None and len(node.shape) > 1:
        raise ArgumentError(f"a running total over a tensor of shape {node.shape} needs an axis.")
    node = g.reshape(node, node.shape or (ONE,))
    (k,) = read_axes((0 if axis is None else axis,), len(node.shape))
    totals = g.Scan((node,), node.shape, node.dtype, op, k)
    initial = g.Literal((), g.resized(node.shape, k, ONE), node.dtype, int(op == "multiply"))
    return Tensor(join([initial, totals], k) if include_initial else totals)


@operation
def cumulative_sum(
    x: object, /, *, axis: int | None = None, dtype: object = None, include_initial: bool = False
) -> Tensor:
    """The sum of each element and those before it. Floats are added in at least float32."""
    return running("add", _accumulated(x, dtype), axis, include_initial)


@operation
def cumulative_prod(
    x: object, /, *, axis: int | None = None, dtype: object = None, include_initial: bool = False
) -> Tensor:
    """The product of each element and those before it."""
    return running("multiply", _accumulated(x, dtype), axis, include_initial)
