"""Reading a tensor between its elements. Resizing and grid sampling differ only in where they read."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial, reduce
from itertools import product
from typing import Any, Literal

from bucketc.frontend import promotion
from bucketc.frontend.operations import elementwise as ew
from bucketc.frontend.operations import reductions
from bucketc.frontend.tensor import Tensor, expose
from bucketc.ir.dtypes import DType, int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.indexed import LOOKED_UP, Lookup
from bucketc.symbolic.sizes import ONE, Size


@dataclass(frozen=True)
class Filter:
    radius: int
    weight: Callable[[Any], Any]  # Of an element at a distance from 0 up to the radius.


def _keys(a: float, t: Any) -> Any:
    return ew.where(t <= 1, ((a + 2) * t - (a + 3)) * t * t + 1, (t - 1) * (t - 2) * (t - 2) * a)


def _lanczos(t: Any) -> Any:
    angle = t * math.pi
    return ew.where(t < 1e-6, 1, ew.sin(angle) * ew.sin(angle / 3) * 3 / (angle * angle))


def cubic(a: float = -0.75) -> Filter:
    """Keys' cubic convolution, whose slope is `a` at a distance of 1."""
    return Filter(2, partial(_keys, a))


LINEAR, LANCZOS = Filter(1, lambda t: 1 - t), Filter(3, _lanczos)


@dataclass(frozen=True, eq=False)
class Taps:
    """Where to read along one axis: a `share` of the way from the index `below` to the next.

    Both broadcast against the result. An element that is `outside` is the nearest one, is 0, is left out of the
    weights, or is that at the index which a function gives. Antialiasing widens the filter by `stretch`, which is at
    most `reach`.
    """

    below: Any
    share: Any
    outside: Literal["nearest", "zero", "excluded"] | Callable[[Any], Any] = "nearest"
    stretch: Any = None
    reach: Size = ONE


def taps_at(positions: Any, **options: Any) -> Taps:
    below = ew.floor(positions)
    return Taps(below.astype(int64), positions - below, **options)


def working_dtype(dtype: DType) -> DType:
    return promotion.as_float(dtype).widened


def rounded(values: Any, dtype: DType) -> Any:
    """An integer is the nearest that fits."""
    return (values if dtype.is_float or values.dtype is dtype else ew.round(values)).astype(dtype)


def places(count: Size, axis: int, rank: int) -> Any:
    """The indices along an axis of a result."""
    return Tensor(g.iota(g.resized((ONE,) * rank, axis, count), axis))


def picked(x: Tensor, indices: Mapping[int, Any]) -> Any:
    """The element at an index along each of some axes, or the nearest that there is. Indices may have further axes.

    The caller requires that there is one, so no index needs a check.
    """
    if not indices:
        return x
    nodes = [ew.clip(indices[axis], 0, x.shape[axis] - 1).node for axis in sorted(indices)]
    common = promotion.broadcast_shapes([node.shape for node in nodes])
    shape = tuple(size if k in indices or k >= x.ndim else x.node.shape[k] for k, size in enumerate(common))
    follows = tuple(LOOKED_UP if k in indices else k for k in range(x.ndim))
    return Tensor(Lookup((x.node, *(g.broadcast_to(node, common) for node in nodes)), shape, x.dtype, follows))


def interpolated(x: Tensor, along: Mapping[int, Taps], filter: Filter) -> Any:
    """Along some axes at once, and not yet rounded. An element whose weight is 0 has no effect, even if infinite."""
    rank = x.ndim + len(along)
    own = tuple(range(x.ndim, rank))  # The taps of each axis lie along one of these.
    pairs = [_laid_out(x.shape[axis], along[axis], filter, k, rank) for axis, k in zip(along, own, strict=True)]
    indices, weights = zip(*pairs, strict=True)
    values, weight = picked(x, dict(zip(along, indices, strict=True))), reduce(operator.mul, weights)
    terms = ew.where(weight == 0, 0, values.astype(weight.dtype) * weight)
    if terms.node.shape[x.ndim :] not in [(2,), (2, 2)]:
        return reductions.sum(terms, axis=own)
    # So few are added one by one. It is then elementwise work, which fuses with what follows.
    return reduce(operator.add, (terms[(..., *corner)] for corner in product((0, 1), repeat=len(own))))


def separably(x: Tensor, along: Mapping[int, Taps], filter: Filter) -> Any:
    """The same where each axis's taps depend on that axis alone. With over two taps, a pass for each saves work."""
    if along and filter is LINEAR and all(taps.stretch is None for taps in along.values()):
        return interpolated(x, along, filter)
    for axis in sorted(along, reverse=True):
        x = interpolated(x, {axis: along[axis]}, filter)
    return x


def _laid_out(length: Any, taps: Taps, filter: Filter, own: int, rank: int) -> tuple[Any, Any]:
    """The index and the weight of each tap."""
    below, share = (each.reshape((*each.shape, *[1] * (rank - each.ndim))) for each in (taps.below, taps.share))
    radius = taps.reach * filter.radius
    offsets = places(2 * radius, own, rank) - expose(radius - 1)
    index, distance = below + offsets, abs(offsets.astype(share.dtype) - share)
    if taps.stretch is not None:
        distance = distance / taps.stretch
        weight = ew.where(distance < filter.radius, filter.weight(distance), 0)
    elif filter is LINEAR:  # Its distance would round a small share.
        weight = ew.where(offsets == 0, 1 - share, share)
    else:
        weight = filter.weight(distance)
    if taps.outside in ("zero", "excluded"):
        weight = ew.where((index >= 0) & (index < length), weight, 0)
    if taps.stretch is not None or taps.outside == "excluded":
        weight = weight / reductions.sum(weight, axis=own, keepdims=True)
    return taps.outside(index) if callable(taps.outside) else index, weight
