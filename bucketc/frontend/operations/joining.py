"""Operations that join, repeat or pad tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, OptionError, ShapeError
from bucketc.frontend import promotion
from bucketc.frontend.context import require
from bucketc.frontend.operations.compaction import repeated_indices
from bucketc.frontend.operations.indexing import take
from bucketc.frontend.operations.views import Axes, expand_dims, read_axes, read_shape, stretch
from bucketc.frontend.tensor import Tensor, as_tensor, expose, from_list, operation, read_size
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.indexed import Concat
from bucketc.ir.graph.nodes import Node, combine
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least, equal
from bucketc.symbolic.sizes import ONE, ZERO, Shape, Size


def join(nodes: Sequence[Node], axis: int) -> Node:
    """Nodes of one dtype, end to end."""
    first, parts = nodes[0], []
    for node in nodes:
        message = f"cannot join shapes {first.shape} and {node.shape} along axis {axis}"
        if len(node.shape) != len(first.shape):
            raise ShapeError(f"{message}.")
        shape = g.resized(first.shape, axis, node.shape[axis])
        for size, wanted in zip(node.shape, shape, strict=True):
            require(equal(size, wanted), message)
        parts.append(g.respelled(node, shape))
    shape = g.resized(first.shape, axis, sizes.total(part.shape[axis] for part in parts))
    return Concat(tuple(parts), shape, first.dtype, axis)


def _operands(arrays: object) -> list[Tensor]:
    if not isinstance(arrays, tuple | list) or not arrays:
        raise ArgumentError(f"expected a list of one or more tensors, not {arrays!r}.")
    return [as_tensor(x) for x in arrays]


@operation
def concat(arrays: Sequence[object], /, *, axis: int | None = 0) -> Tensor:
    """Join along an axis, or with None after flattening."""
    tensors = _operands(arrays)
    dtype = promotion.common_dtype(tensors)
    nodes = [promotion.convert_operand(x, dtype) for x in tensors]
    if axis is None:
        return Tensor(join([g.flattened(node) for node in nodes], 0))
    return Tensor(join(nodes, *read_axes((axis,), len(nodes[0].shape))))


@operation
def stack(arrays: Sequence[object], /, *, axis: int = 0) -> Tensor:
    """Join along a new axis."""
    return as_tensor(concat([expand_dims(x, axis=axis) for x in _operands(arrays)], axis=axis))


@operation
def roll(x: object, /, shift: Any, *, axis: Axes | None = None) -> Tensor:
    """Shift the elements round. A shift may be a dynamic size."""
    original = as_tensor(x).node
    node = g.flattened(original) if axis is None else original
    axes = list(axis) if isinstance(axis, tuple | list) else [0 if axis is None else axis]
    shifts = list(shift) if isinstance(shift, tuple | list) else [shift]
    shifts = shifts * len(axes) if len(shifts) == 1 else shifts
    axes = axes * len(shifts) if len(axes) == 1 else axes
    if len(shifts) != len(axes):
        raise ShapeError(f"roll got {len(shifts)} shifts for {len(axes)} axes.")
    for each, given in zip(shifts, axes, strict=True):
        (k,) = read_axes((given,), len(node.shape))
        moved = read_size(each, signed=True) % node.shape[k]
        rest = node.shape[k] - moved
        node = join([g.part(node, k, rest, moved), g.part(node, k, ZERO, rest)], k)
    return Tensor(g.reshape(node, original.shape))


def _repeated(x: Node, outer: Shape, inner: Shape) -> Node:
    """Along each axis, every element `inner` times, and all of that `outer` times."""
    for k in range(len(x.shape)):
        before, size, after = x.shape[:k], x.shape[k], x.shape[k + 1 :]
        if (outer[k], inner[k]) != (ONE, ONE):
            # Axes beside this one are merged if need be, so that the rank stays within its limit.
            few = (before, after) if len(x.shape) + 2 <= g.MAX_RANK else [(sizes.product(s),) for s in (before, after)]
            spread = g.reshape(x, (*few[0], ONE, size, ONE, *few[1]))
            spread = g.broadcast_to(spread, (*few[0], outer[k], size, inner[k], *few[1]))
            x = g.reshape(spread, (*before, outer[k] * size * inner[k], *after))
    return x


@operation
def tile(x: object, repetitions: Any, /) -> Tensor:
    """The whole of `x`, repeated along each axis."""
    node, counts = as_tensor(x).node, read_shape(repetitions)
    rank = max(len(node.shape), len(counts))
    node = g.with_rank(node, rank)
    return Tensor(_repeated(node, (ONE,) * (rank - len(counts)) + counts, (ONE,) * rank))


@operation
def repeat(x: object, repeats: Any, /, *, axis: int | None = None) -> Tensor:
    """Each element `repeats` times: a size, or a vector with a count for each element."""
    node = as_tensor(x).node if axis is not None else g.flattened(as_tensor(x).node)
    (k,), ones = read_axes((0 if axis is None else axis,), len(node.shape)), (ONE,) * len(node.shape)
    if isinstance(repeats, Tensor) and repeats.ndim:
        if repeats.ndim > 1 or not repeats.dtype.is_int:
            raise ShapeError(f"repeats must be a vector of counts from 0 up, not {repeats!r}.")
        sources = repeated_indices(stretch(repeats.node, (node.shape[k],)))
        return as_tensor(take(Tensor(node), Tensor(sources), axis=k))
    if isinstance(repeats, np.ndarray | list | tuple):
        given = from_list(repeats).node
        counts = given.data if isinstance(given, g.Constant) else np.array(np.nan)
        if counts.dtype.kind not in "iu" or counts.ndim > 1 or (counts < 0).any():
            raise ShapeError(f"repeats must be a vector of counts from 0 up, not {repeats!r}.")
        if counts.size != 1:
            require(equal(node.shape[k], counts.size), f"repeat got {counts.size} counts for axis {k} of {node.shape}")
            return as_tensor(take(Tensor(node), np.repeat(np.arange(counts.size), counts.astype(np.int64)), axis=k))
        repeats = counts.item()
    return Tensor(_repeated(node, ones, g.resized(ones, k, *read_shape((repeats,)))))


def _pairs(name: str, given: Any, rank: int) -> list[tuple[Any, Any]]:
    """A (before, after) for each axis, from one value, one pair, or a pair for each."""
    given = given.tolist() if isinstance(given, np.ndarray) else given
    rows = given if isinstance(given, tuple | list) else [given]
    rows = rows if rows and isinstance(rows[0], tuple | list) else [rows]
    if len(rows) not in (1, rank) or not all(isinstance(row, tuple | list) and len(row) in (1, 2) for row in rows):
        raise ShapeError(f"{name} must be one value, one pair, or a pair for each of the {rank} axes, not {given!r}.")
    return [(row[0], row[-1]) for row in rows] * (rank if len(rows) == 1 else 1)


@operation
def pad(x: object, pad_width: Any, mode: str = "constant", *, constant_values: Any = 0) -> Tensor:
    """As `numpy.pad`, with the modes "constant", "edge", "reflect", "symmetric" and "wrap"."""
    if mode not in ("constant", "edge", "reflect", "symmetric", "wrap"):
        raise OptionError(f"mode must be 'constant', 'edge', 'reflect', 'symmetric' or 'wrap', not {mode!r}.")
    node = as_tensor(x).node
    values = _pairs("constant_values", constant_values, len(node.shape))
    for k, widths in enumerate(_pairs("pad_width", pad_width, len(node.shape))):
        before, after = read_shape(widths)
        if before == 0 and after == 0:
            continue
        if mode == "constant":
            fills = (promotion.assigned(as_tensor(value), node.dtype) for value in values[k])
            head, tail = (stretch(v, g.resized(node.shape, k, n)) for v, n in zip(fills, (before, after), strict=True))
            node = join([head, node, tail], k)
        else:
            require(at_least(node.shape[k], 1) | equal(before + after, 0), f"cannot pad the empty axis {k} by {mode!r}")
            node = take(Tensor(node), Tensor(_sources(mode, node.shape[k], before, after)), axis=k).node
    return Tensor(node)


def _sources(mode: str, size: Size, before: Size, after: Size) -> Node:
    """For each element of a padded axis, the one that it is a copy of."""
    position = combine("subtract", g.iota((before + size + after,), 0), before)
    if mode == "edge":
        return combine("minimum", combine("maximum", position, 0), size - 1)
    if mode == "wrap":
        return combine("remainder", position, size)
    period = 2 * size - 2 * (mode == "reflect")
    position = combine("remainder", position, period)
    return combine("minimum", position, combine("subtract", period - (mode == "symmetric"), position))


@operation
def diff(x: object, /, *, axis: int = -1, n: int = 1, prepend: object = None, append: object = None) -> Tensor:
    """The differences between neighbours, taken `n` times."""
    tensor = as_tensor(x)
    (k,), count = read_axes((axis,), tensor.ndim), read_size(n).value
    if count is None or not 0 <= count <= g.MAX_NODES:
        raise OptionError(f"n must be an int from 0 up, not {n!r}.")
    ends = [None if end is None else as_tensor(end) for end in (prepend, append)]
    if count and any(end is not None for end in ends):
        one = tuple(map(expose, g.resized(tensor.node.shape, k, ONE)))
        parts = [each for each in (ends[0], tensor, ends[1]) if each is not None]
        tensor = concat([each if each.ndim else Tensor(stretch(each.node, read_shape(one))) for each in parts], axis=k)
    for _ in range(count):
        later, earlier = (tensor[(slice(None),) * k + (part,)] for part in (slice(1, None), slice(None, -1)))
        tensor = later != earlier if tensor.dtype.kind == "b" else later - earlier
    return tensor
