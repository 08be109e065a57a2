"""Convolutions and pooling. Each lays out the windows that it slides over, and then multiplies or reduces."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bucketc.errors import FormatError, ShapeError, UnsupportedError
from bucketc.frontend.context import require
from bucketc.frontend.operations import creation, joining, views
from bucketc.frontend.operations.indexing import take
from bucketc.frontend.operations.matmul import unrounded_matmul
from bucketc.frontend.tensor import Tensor, expose
from bucketc.importing.onnx.operators.arithmetic import widened
from bucketc.importing.onnx.operators.manipulation import exposed, pad, part
from bucketc.importing.onnx.operators.reductions import combined, norm
from bucketc.importing.onnx.table import rule
from bucketc.ir.graph import nodes as g
from bucketc.ir.ops import identity
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least, equal
from bucketc.symbolic.sizes import ZERO, Size

AutoPad = Literal["NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"]
Ints = list[int] | None


def windows(x: Tensor, axis: int, count: Size, length: int, stride: int = 1, dilation: int = 1) -> Any:
    """In place of an axis, two: which window, and where in it."""
    if length == stride and dilation == 1:  # Patches are a view.
        whole = x if x.node.shape[axis] == count * length else part(x, axis, ZERO, count * length)
        return whole.reshape(*x.shape[:axis], expose(count), length, *x.shape[axis + 1 :])
    return take(x, Tensor(g.iota((count, sizes.ONE), 0)) * stride + creation.arange(length) * dilation, axis=axis)


@dataclass(frozen=True)
class _Slide:
    """How a window moves along one axis."""

    length: int
    stride: int
    dilation: int
    before: Size
    after: Size
    count: Size
    overhang: Size  # How far the last window passes the padding.


def _slides(
    x: Tensor, kernel: Sequence[int], auto_pad: AutoPad, pads: Ints, strides: Ints, dilations: Ints, ceil_mode: int = 0
) -> list[_Slide]:
    rank, result = len(kernel), []
    pads, strides, dilations = pads or [0] * 2 * rank, strides or [1] * rank, dilations or [1] * rank
    if (x.ndim, len(pads)) != (rank + 2, 2 * rank) or min(*kernel, *strides, *dilations) < 1 or min(pads) < 0:
        raise FormatError(f"its kernel, pads, strides and dilations do not fit a tensor of shape {x.node.shape}.")
    for k, (size, length, stride, dilation) in enumerate(
        zip(x.node.shape[2:], kernel, strides, dilations, strict=True)
    ):
        span = (length - 1) * dilation + 1
        before, after = (sizes.as_size(pads[each] if auto_pad == "NOTSET" else 0) for each in (k, k + rank))
        if auto_pad.startswith("SAME"):
            count = sizes.ceil_div(size, stride)
            total = sizes.maximum((count - 1) * stride + span - size, 0)
            before = (total + (auto_pad == "SAME_LOWER")) // 2
            result.append(_Slide(length, stride, dilation, before, total - before, count, ZERO))
            continue
        room = before + size + after - span
        count, overhang = (room + stride) // stride, ZERO
        if ceil_mode and auto_pad == "NOTSET":
            # No window may start in the padding at the end.
            count = sizes.minimum(sizes.ceil_div(room, stride) + 1, sizes.ceil_div(before + size, stride))
            overhang = sizes.maximum((count - 1) * stride - room, 0)
        require(at_least(count, 1), f"axis {k + 2} of {x.node.shape} is shorter than a window of {span}")
        result.append(_Slide(length, stride, dilation, before, after, count, overhang))
    return result


def _laid_out(x: Tensor, slides: Sequence[_Slide], fill: object) -> Any:
    """The axes are the batch, the channels, and for each spatial axis the window and the place in it."""
    widths = [exposed([each.before, each.after + each.overhang]) for each in slides]
    x = joining.pad(x, [(0, 0), (0, 0), *widths], constant_values=fill)
    for k, each in reversed(list(enumerate(slides))):
        x = windows(x, 2 + k, each.count, each.length, each.stride, each.dilation)
    return x


def _inside(slides: Sequence[_Slide]) -> tuple[int, ...]:
    return tuple(range(3, 2 + 2 * len(slides), 2))


def _kernel(w: Tensor, declared: Ints) -> list[int]:
    kernel = [size for size in w.shape[2:] if isinstance(size, int)]
    if len(kernel) < w.ndim - 2:
        raise UnsupportedError("a kernel of dynamic size is not supported.")
    if declared and declared != kernel:
        raise ShapeError(f"kernel_shape is {declared}, but the weights have shape {w.node.shape}.")
    return kernel


@rule("Conv")
def _convolve(
    x: Tensor,
    w: Tensor,
    bias: Tensor | None = None,
    *,
    auto_pad: AutoPad = "NOTSET",
    group: int = 1,
    kernel_shape: Ints = None,
    pads: Ints = None,
    strides: Ints = None,
    dilations: Ints = None,
) -> Any:
    slides = _slides(x, _kernel(w, kernel_shape), auto_pad, pads, strides, dilations)
    message = f"weights of shape {w.node.shape} in {group} groups do not fit an input of shape {x.node.shape}"
    require(equal(x.node.shape[1], w.node.shape[1] * group), message)
    batch, filters, counts = x.shape[0], w.shape[0], exposed([each.count for each in slides])
    depth, places = expose(sizes.product(w.node.shape[1:])), expose(sizes.product(each.count for each in slides))
    # A row for each window, so that one product with the weights serves the whole batch.
    inside = _inside(slides)
    rows = views.permute_dims(_laid_out(x, slides, 0), [0, *(k - 1 for k in inside), 1, *inside])
    if group == 1:
        sums = unrounded_matmul(rows.reshape(batch, places, depth), w.reshape(filters, depth).T)
    else:
        rows = views.moveaxis(rows.reshape(batch * places, group, depth), 1, 0)
        sums = unrounded_matmul(rows, w.reshape(group, filters // group, depth).mT)
    result = (sums if bias is None else sums + bias.reshape(group, 1, filters // group)).astype(x.dtype)
    result = result if group == 1 else views.moveaxis(result, 0, 1).reshape(batch, places, filters)
    return result.mT.reshape(batch, filters, *counts)


@rule("ConvTranspose")
def _convolve_transposed(
    x: Tensor,
    w: Tensor,
    bias: Tensor | None = None,
    *,
    auto_pad: Literal["NOTSET"],
    group: int,
    kernel_shape: Ints = None,
    pads: Ints = None,
    strides: Ints = None,
    dilations: Ints = None,
    output_padding: Ints = None,
) -> Any:
    """A convolution with the kernel reversed, over the input with zeros between its elements."""
    kernel, rank = _kernel(w, kernel_shape), w.ndim - 2
    pads, before, after = pads or [0] * 2 * rank, [], []
    steps = zip(kernel, strides or [1] * rank, dilations or [1] * rank, output_padding or [0] * rank, strict=True)
    for k, (length, stride, dilation, extra) in enumerate(steps):
        spaced = joining.pad(views.expand_dims(x, k + 3), [(0, (stride - 1) * (i == k + 3)) for i in range(x.ndim + 1)])
        x = spaced.reshape([size * stride if i == k + 2 else size for i, size in enumerate(x.shape)])
        before.append((length - 1) * dilation - pads[k])
        after.append((length - 1) * dilation - pads[k + rank] + extra - (stride - 1))
    x = pad(x, [sizes.as_size(width) for width in before + after], None, list(range(2, x.ndim)))
    channels, filters = w.shape[0] // group, w.shape[1]
    w = views.moveaxis(views.flip(w, axis=list(range(2, w.ndim))).reshape(group, channels, filters, *kernel), 2, 1)
    return _convolve(x, w.reshape(group * filters, channels, *kernel), bias, group=group, dilations=dilations)


def _pooled(result: Tensor, slides: Sequence[_Slide], x: Tensor) -> Any:
    return Tensor(g.reshape(result.node, (*x.node.shape[:2], *(each.count for each in slides)))).astype(x.dtype)


@rule("MaxPool")
def _max_pool(
    x: Tensor,
    *,
    kernel_shape: list[int],
    auto_pad: AutoPad,
    ceil_mode: int,
    storage_order: int,  # It is for the indices, which are refused.
    pads: Ints = None,
    strides: Ints = None,
    dilations: Ints = None,
) -> Any:
    slides = _slides(x, kernel_shape, auto_pad, pads, strides, dilations, ceil_mode)
    least = identity("maximum", x.dtype)
    return _pooled(combined("maximum", _laid_out(x, slides, least), _inside(slides)), slides, x)


@rule("AveragePool")
def _average_pool(
    x: Tensor,
    *,
    kernel_shape: list[int],
    auto_pad: AutoPad,
    ceil_mode: int,
    count_include_pad: int,
    pads: Ints = None,
    strides: Ints = None,
    dilations: Ints = None,
) -> Any:
    slides = _slides(x, kernel_shape, auto_pad, pads, strides, dilations, ceil_mode)
    total = combined("add", _laid_out(widened(x), slides, 0), _inside(slides))
    if all(each.overhang == 0 and (count_include_pad or each.before == each.after == 0) for each in slides):
        return _pooled(total / math.prod(kernel_shape), slides, x)
    if count_include_pad:
        # ONNX's own tests count the part past the padding, and ONNX Runtime does not.
        raise UnsupportedError("count_include_pad is not supported where ceil_mode lets a window pass the padding.")
    ones = creation.ones((1, 1, *x.shape[2:]), dtype=total.dtype)
    counts = combined("add", _laid_out(ones, slides, 0), _inside(slides))
    return _pooled(total / counts, slides, x)


@rule("LpPool")
def _lp_pool(
    x: Tensor,
    *,
    kernel_shape: list[int],
    auto_pad: AutoPad,
    p: int,
    ceil_mode: int = 0,
    pads: Ints = None,
    strides: Ints = None,
    dilations: Ints = None,
) -> Any:
    slides = _slides(x, kernel_shape, auto_pad, pads, strides, dilations, ceil_mode)
    return _pooled(norm(_laid_out(x, slides, 0), p, _inside(slides)), slides, x)
