"""Sampling an image at the points of a grid, whose coordinates run from -1 to 1 and come last axis first."""

from __future__ import annotations

import operator
from functools import partial, reduce
from typing import Any

from bucketc.errors import ShapeError
from bucketc.frontend.context import require
from bucketc.frontend.operations import elementwise as ew
from bucketc.frontend.operations import interpolation as ip
from bucketc.frontend.operations.windows import spatial_rank
from bucketc.frontend.tensor import Tensor, as_tensor
from bucketc.ir.dtypes import int64
from bucketc.ir.graph import nodes as g
from bucketc.symbolic.conditions import all_of, at_least, equal


def grid_sample(
    x: Tensor, grid: Tensor, mode: str, padding: str, aligns_corners: bool, rounds_first: bool = False
) -> Any:
    """`mode` is nearest, linear or cubic, and `padding` zeros, border or reflection.

    With `rounds_first`, the nearest index is found before it is reflected, which matters at a tie.
    """
    rank, shape = spatial_rank(x), x.node.shape
    message = f"a grid of shape {grid.node.shape} does not fit an image of shape {shape}"
    if grid.ndim != x.ndim:
        raise ShapeError(f"{message}.")
    require(equal(grid.node.shape[0], shape[0]) & equal(grid.node.shape[-1], rank), message)
    require(all_of(at_least(size, 1) for size in shape[2:]), f"an image of shape {shape} has nothing to sample")
    points: Any = Tensor(g.respelled(grid.node, g.resized(grid.node.shape, 0, shape[0])))
    dtype = (
        max(map(ip.working_dtype, (x.dtype, grid.dtype)), key=lambda each: each.bits)
        if x.dtype.is_float
        else ip.working_dtype(grid.dtype)
    )
    indices, along = {}, {}
    for axis in range(2, x.ndim):
        length, coordinate = x.shape[axis], points[:, None, ..., x.ndim - 1 - axis].astype(dtype)
        found = (coordinate + 1) / 2 * (length - 1) if aligns_corners else ((coordinate + 1) * length - 1) / 2
        padded = partial(_padded, length=as_tensor(length), padding=padding, aligns_corners=aligns_corners)
        if mode == "nearest":
            indices[axis] = padded(ew.round(found)) if rounds_first else ew.round(padded(found))
        elif padding == "zeros":
            along[axis] = ip.taps_at(found, outside="zero")
        elif mode == "linear":
            along[axis] = ip.taps_at(padded(found))
        else:
            along[axis] = ip.taps_at(
                found, outside=lambda index, padded=padded: padded(index.astype(dtype)).astype(int64)
            )
    if along:
        return ip.rounded(ip.interpolated(x, along, ip.LINEAR if mode == "linear" else ip.cubic()), x.dtype)
    values = ip.picked(x, {axis: index.astype(int64) for axis, index in indices.items()})
    is_inside = reduce(operator.and_, ((index >= 0) & (index < x.shape[axis]) for axis, index in indices.items()))
    return ew.where(is_inside, values, False) if padding == "zeros" else values


def _padded(position: Any, length: Any, padding: str, aligns_corners: bool) -> Any:
    """The position inside the axis that has the same value."""
    if padding == "reflection":  # The mirrors are at the centres of the end elements, or at their outer edges.
        margin = 0 if aligns_corners else 0.5
        span = ew.maximum(length + (2 * margin - 1), 1)
        rest = abs(position + margin) % (2 * span)
        position = ew.minimum(rest, 2 * span - rest) - margin
    return position if padding == "zeros" else ew.clip(position, 0, length - 1)
