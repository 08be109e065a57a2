"""Pooling over windows of one size, and over the unequal ones that give a result of a chosen size."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from bucketc.frontend import promotion
from bucketc.frontend.context import require
from bucketc.frontend.operations import elementwise as ew
from bucketc.frontend.operations import reductions
from bucketc.frontend.operations.windows import Slide, laid_out, slides, spatial_rank, within
from bucketc.frontend.tensor import Tensor, as_tensor, expose, operation
from bucketc.ir.dtypes import int64
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.ops import identity
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least
from bucketc.symbolic.sizes import ONE, ZERO, Size

LayOut = Callable[[Tensor, Any], Any]  # From a tensor, and what stands for padding, to its windows.
_NOWHERE = int64.limits[1]


@operation
def max_pool(
    x: object, window: Any, stride: Any = None, padding: Any = 0, ceil_mode: bool = False, *, dilation: Any = 1
) -> Tensor:
    """The greatest element of each window, or NaN if it has one. The stride is by default the window."""
    spatial_rank(image := as_tensor(x))
    return greatest(image, sliding(slides(image, window, stride or window, padding, dilation, ceil_mode)))


@operation
def avg_pool(
    x: object,
    window: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    *,
    count_include_pad: bool = True,
) -> Tensor:
    """The mean of each window. What `ceil_mode` lets a window have beyond the padding never counts."""
    spatial_rank(image := as_tensor(x))
    along = slides(image, window, stride or window, padding, 1, ceil_mode)
    return as_tensor(means(image, along, count_include_pad).astype(promotion.as_float(image.dtype)))


def sliding(along: Sequence[Slide]) -> LayOut:
    return lambda x, fill: laid_out(x, along, fill)


def adaptive(counts: Sequence[Size]) -> LayOut:
    """Windows that cover each axis in so many steps. All take the room of the longest."""

    def lay_out(x: Any, fill: Any) -> Any:
        for axis, count in reversed(list(enumerate(counts, 2))):
            size = x.node.shape[axis]
            require(at_least(size, 1), f"adaptive pooling over the empty axis {axis} has no value")
            if size % count == 0:
                x = Tensor(g.reshape(x.node, (*x.node.shape[:axis], count, size // count, *x.node.shape[axis + 1 :])))
                continue
            start, stop = _adaptive_ends(size, count)
            places = start[:, None] + _positions(sizes.ceil_div(size, sizes.maximum(count, 1)) + 1)
            is_inside = (places < stop[:, None])[(..., *[None] * (x.ndim - 1 - axis))]
            x = ew.where(is_inside, _looked_up(x.node, axis, ew.minimum(places, expose(size - 1)).node), fill)
        return x

    return lay_out


def greatest(x: Tensor, lay_out: LayOut) -> Tensor:
    return _combined("maximum", lay_out(x, identity("maximum", x.dtype)), x)


def places_of_greatest(x: Tensor, lay_out: LayOut, numbers: Tensor) -> Any:
    """The least of the `numbers` of each window's greatest elements, or as in PyTorch the greatest of its NaNs'."""
    values, numbered = lay_out(x, identity("maximum", x.dtype)), lay_out(numbers, _NOWHERE)
    is_best = values == reductions.max(values, axis=within(x.ndim - 2), keepdims=True)
    first = _combined("minimum", ew.where(is_best, numbered, _NOWHERE), x)
    if not x.dtype.is_float:
        return first
    last_nan = _combined("maximum", ew.where(values != values, numbered, -1), x)
    return ew.where(last_nan >= 0, last_nan, first)


def sums(x: Tensor, lay_out: LayOut) -> Any:
    """In floats of at least 32 bits."""
    return _combined("add", lay_out(x, 0).astype(promotion.as_float(x.dtype).widened), x)


def means(x: Tensor, along: Sequence[Slide], counts_padding: bool) -> Any:
    """Not yet rounded."""
    counts = (_taps(each, size, counts_padding) for each, size in zip(along, x.node.shape[2:], strict=True))
    return _divided(sums(x, sliding(along)), list(counts))


def adaptive_means(x: Tensor, counts: Sequence[Size]) -> Any:
    """Not yet rounded."""

    def lengths(size: Size, count: Size) -> Any:
        start, stop = _adaptive_ends(size, count)
        return expose(size // count) if size % count == 0 else stop - start

    return _divided(sums(x, adaptive(counts)), list(map(lengths, x.node.shape[2:], counts)))


def _combined(op: str, windows: Tensor, x: Tensor) -> Tensor:
    axes = within(x.ndim - 2)
    reduced = g.Reduce((windows.node,), g.reduced_shape(windows.node.shape, axes), windows.dtype, op, axes)
    return reductions.finish(reduced, axes, keepdims=False)


def _divided(totals: Any, counts: Sequence[Any]) -> Any:
    """By the product of a count for each axis, which is one number or a vector."""
    each = (n[(..., *[None] * k)] if isinstance(n, Tensor) else n for k, n in enumerate(reversed(counts)))
    count = math.prod(each)
    return totals / (count.astype(totals.dtype) if isinstance(count, Tensor) else count)


def _taps(slide: Slide, size: Size, counts_padding: bool) -> Any:
    """How many of each window's places count."""
    if slide.overhang == 0 and (counts_padding or slide.before == slide.after == 0):
        return slide.length
    ends = (ZERO, slide.before + size + slide.after) if counts_padding else (slide.before, slide.before + size)
    starts = _positions(slide.count) * slide.stride
    low, high = (ew.clip(-((starts - expose(end)) // slide.dilation), 0, slide.length) for end in ends)
    return high - low


def _looked_up(x: g.Node, axis: int, places: g.Node) -> Tensor:
    """With the axes of `places` for one of its own. They must lie inside."""
    before, after = x.shape[:axis], x.shape[axis + 1 :]
    index = g.reshape(places, (*[ONE] * len(before), *places.shape, *[ONE] * len(after)))
    follows = (*range(axis), ix.LOOKED_UP, *range(axis + 2, len(x.shape) + 1))
    return Tensor(ix.Lookup((x, index), (*before, *places.shape, *after), x.dtype, follows))


def _adaptive_ends(size: Size, count: Size) -> tuple[Any, Any]:
    steps, parts = _positions(count) * expose(size), expose(sizes.maximum(count, ONE))
    return steps // parts, (steps + expose(size) + parts - 1) // parts


def _positions(count: Size) -> Any:
    return Tensor(g.iota((count,), 0))
