"""Operations that rearrange elements: reshapes, permutations, flips and broadcasts."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, AxisError, ShapeError
from bucketc.frontend import promotion
from bucketc.frontend.context import require
from bucketc.frontend.tensor import Tensor, as_tensor, expose, operation, read_size
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least, equal
from bucketc.symbolic.sizes import ONE, ZERO, Shape

Axes = int | Sequence[int]


def read_axes(axes: Any, rank: int) -> tuple[int, ...]:
    """Axes counted from the front, in the order given. None stands for all of them."""
    if axes is None:
        return tuple(range(rank))
    given = axes if isinstance(axes, tuple | list) else (axes,)
    for axis in given:
        if isinstance(axis, bool) or not isinstance(axis, int | np.integer):
            raise ArgumentError(f"an axis must be an int, not {axis!r}.")
        if not -rank <= axis < rank:
            raise AxisError(f"axis {axis} is out of range for a tensor of rank {rank}.")
    result = tuple(operator.index(axis) % rank for axis in given)
    if len(set(result)) < len(result):
        raise ShapeError(f"an axis is repeated in {axes}.")
    return result


def read_shape(shape: Any, allow_unknown: bool = False) -> Shape:
    result = tuple(map(read_size, shape if isinstance(shape, tuple | list) else (shape,)))
    for size in result:
        if not (allow_unknown and size == -1):
            require(at_least(size, 0), f"shape {result} has a negative size")
    return result


@operation
def reshape(x: object, /, shape: Any, *, copy: bool | None = None) -> Tensor:
    """The same elements in row-major order, in another shape. One size may be -1."""
    node = as_tensor(x).node
    target = read_shape(shape, allow_unknown=True)
    count = sizes.product(node.shape)
    message = f"cannot reshape {node.shape} to {target}"
    if target.count(-ONE) > 1:
        raise ShapeError(f"{message}: only one size may be -1.")
    if -ONE in target:
        known = sizes.product(size for size in target if size != -1)
        if known == 0:
            raise ShapeError(f"{message}: beside a size of 0, -1 could be anything.")
        # Axes that both shapes have play no part, even where they are empty.
        own, given = Counter(node.shape), Counter(size for size in target if size != -1)
        count, known = (sizes.product((a - b).elements()) for a, b in ((own, given), (given, own)))
        exact, rest = sizes.long_divide(count, known)
        found = exact if rest == 0 else count // known
        require(equal(found * known, count), message)
        return Tensor(g.reshape(node, tuple(found if size == -1 else size for size in target)))
    require(equal(sizes.product(target), count), message)
    return Tensor(g.reshape(node, target))


@operation
def permute_dims(x: object, /, axes: Sequence[int]) -> Tensor:
    """Reorder the axes: axis k of the result is axis `axes[k]` of `x`."""
    node = as_tensor(x).node
    order = read_axes(axes, len(node.shape))
    if len(order) != len(node.shape):
        raise ShapeError(f"{axes} is not an order of the {len(node.shape)} axes of {node.shape}.")
    return Tensor(g.Permute((node,), tuple(node.shape[k] for k in order), node.dtype, order))


@operation
def moveaxis(x: object, source: Axes, destination: Axes, /) -> Tensor:
    """Move some axes to new places, and keep the order of the rest."""
    tensor = as_tensor(x)
    moved, places = read_axes(source, tensor.ndim), read_axes(destination, tensor.ndim)
    if len(moved) != len(places):
        raise ShapeError(f"moveaxis got {len(moved)} sources but {len(places)} destinations.")
    order = [k for k in range(tensor.ndim) if k not in moved]
    for place, axis in sorted(zip(places, moved, strict=True)):
        order.insert(place, axis)
    return as_tensor(permute_dims(tensor, order))


@operation
def matrix_transpose(x: object, /) -> Tensor:
    """Swap the last two axes."""
    return as_tensor(moveaxis(as_tensor(x), -1, -2))


@operation
def expand_dims(x: object, /, axis: int = 0) -> Tensor:
    """Insert an axis of size 1."""
    node = as_tensor(x).node
    (at,) = read_axes((axis,), len(node.shape) + 1)
    return Tensor(g.reshape(node, (*node.shape[:at], ONE, *node.shape[at:])))


@operation
def squeeze(x: object, /, axis: Axes) -> Tensor:
    """Remove axes of size 1."""
    node = as_tensor(x).node
    axes = read_axes(axis, len(node.shape))
    for k in axes:
        require(equal(node.shape[k], 1), f"cannot squeeze axis {k} of {node.shape}, as it is not 1")
    return Tensor(g.reshape(node, tuple(size for k, size in enumerate(node.shape) if k not in axes)))


@operation
def broadcast_to(x: object, /, shape: Any) -> Tensor:
    """Repeat `x` along its axes of size 1, and along new leading axes."""
    return Tensor(stretch(as_tensor(x).node, read_shape(shape)))


def stretch(node: g.Node, shape: Shape) -> g.Node:
    message = f"cannot broadcast {node.shape} to {shape}"
    if len(node.shape) > len(shape):
        raise ShapeError(f"{message}.")
    for size, full in zip(reversed(node.shape), reversed(shape), strict=False):
        require(equal(size, full) | equal(size, 1), message)
    return g.broadcast_to(node, shape)


def broadcast_arrays(*arrays: object) -> list[Any]:
    """Each array, in the shape to which they all broadcast."""
    shape = promotion.broadcast_shapes([as_tensor(x).node.shape for x in arrays] or [()])
    return [broadcast_to(x, tuple(map(expose, shape))) for x in arrays]


@operation
def flip(x: object, /, *, axis: Axes | None = None) -> Tensor:
    """Reverse the order along some axes, or with None along all."""
    node = as_tensor(x).node
    axes = read_axes(axis, len(node.shape))
    starts = tuple(size - 1 if k in axes else ZERO for k, size in enumerate(node.shape))
    steps = tuple(-1 if k in axes else 1 for k in range(len(starts)))
    return Tensor(g.Slice((node,), node.shape, node.dtype, starts, steps))


def unstack(x: Any, /, *, axis: int = 0) -> tuple[Any, ...]:
    """The slices of `x` along an axis, whose size must be fixed."""
    return tuple(moveaxis(x, axis, 0))
