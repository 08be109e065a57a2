"""Convolution and pooling, as sliding windows that a product or a reduction then takes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from bucketc.frontend.operations import creation, joining, reductions, views
from bucketc.frontend.operations.matmul import unrounded_matmul
from bucketc.frontend.tensor import Tensor, expose, read_size
from bucketc.importing.torch.conversions import converted
from bucketc.importing.torch.rules.table import OperatorCall, axis_of, refuse, rule
from bucketc.importing.torch.rules.views import part
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least, equal
from bucketc.symbolic.sizes import ZERO, as_size


@rule("unfold")
def _slide(call: OperatorCall, x: Tensor, dim: int, width: int, stride: int, dilation: int = 1) -> Any:
    """The axis counts the windows, and a new last axis runs through each."""
    refuse(not all(isinstance(each, int) for each in (width, stride, dilation)), "a dynamic window")
    if not x.ndim:
        return x.reshape(1)[:width]
    axis, reach = axis_of(x, dim), dilation * (width - 1) + 1
    size = x.node.shape[axis]
    call.symbols.require(at_least(size, reach), f"a window of {reach} must fit in axis {axis} of {x.node.shape}")
    count = (size - reach) // stride + 1
    if (stride, dilation) == (width, 1):  # Patches are a view.
        shape = (*x.node.shape[:axis], count, as_size(width), *x.node.shape[axis + 1 :])
        return views.moveaxis(Tensor(g.reshape(part(x, axis, ZERO, count * width).node, shape)), axis + 1, -1)
    taps = [part(x, axis, as_size(k * dilation), count, stride) for k in range(width)]
    return joining.stack(taps, axis=-1) if width > 1 else views.expand_dims(taps[0], -1)


def _each(given: Any, rank: int) -> list[Any]:
    listed = given if isinstance(given, list) else [given]
    return listed * rank if len(listed) == 1 else listed


def _windows(
    call: OperatorCall, x: Tensor, kernel: Sequence[Any], stride: Any, padding: Any, dilation: Any, fill: float = 0
) -> Any:
    """From (..., *space) to (..., *windows, *kernel)."""
    rank, first = len(kernel), x.ndim - len(kernel)
    strides, dilations = _each(stride, rank), _each(dilation, rank)
    if isinstance(padding, str):
        totals = [gap * (width - 1) * (padding == "same") for width, gap in zip(kernel, dilations, strict=True)]
        pairs = [(total // 2, total - total // 2) for total in totals]
    else:
        pairs = [(width, width) for width in _each(padding, rank)]
    x = joining.pad(x, [(0, 0)] * first + pairs, constant_values=fill)
    for k in range(rank):
        x = _slide(call, x, first + k, kernel[k], strides[k], dilations[k])
    return x


@rule("conv1d conv2d conv3d")
def _convolve(
    call: OperatorCall, x: Tensor, weight: Tensor, bias: Any, stride: Any, padding: Any, dilation: Any, groups: int
) -> Any:
    rank = weight.ndim - 2
    windows = _windows(call, call.typed(x), weight.shape[2:], stride, padding, dilation)
    channel = x.ndim - rank - 1
    windows = views.moveaxis(windows, channel, channel + rank)
    places, depth = windows.shape[: channel + rank], expose(sizes.product(weight.node.shape[1:]))
    weight = call.typed(weight)
    if groups == 1:
        sums = unrounded_matmul(windows.reshape((*places, depth)), weight.reshape((weight.shape[0], depth)).T)
    else:
        rows = views.moveaxis(windows.reshape((math.prod(places), groups, depth)), 1, 0)
        sums = unrounded_matmul(rows, weight.reshape((groups, -1, depth)).mT)
    if bias is not None:
        sums = sums + call.typed(bias).reshape((groups, 1, -1) if groups != 1 else -1)
    result = call.typed(sums)
    result = result if groups == 1 else views.moveaxis(result, 0, 1).reshape((*places, weight.shape[0]))
    return views.moveaxis(result, -1, channel)


@rule("convolution")
def _convolution(call: OperatorCall, *args: Any) -> Any:
    x, weight, bias, stride, padding, dilation, transposed, _, groups = args
    refuse(transposed, "transposed")
    return _convolve(call, x, weight, bias, stride, padding, dilation, groups)


def _max_pool(
    rank: int, call: OperatorCall, x: Tensor, kernel: Any, stride: Any, padding: Any, dilation: Any, ceil_mode: bool
) -> Any:
    refuse(ceil_mode, "ceil_mode=True")
    lowest = -math.inf if x.dtype.is_float else x.dtype.limits[0]
    windows = _windows(call, x, _each(kernel, rank), stride or kernel, padding, dilation, lowest)
    return reductions.max(windows, axis=tuple(range(-rank, 0)))


def _average_pool(
    rank: int,
    call: OperatorCall,
    x: Tensor,
    kernel: Any,
    stride: Any,
    padding: Any,
    ceil_mode: bool,
    counts_padding: bool,
    divisor: int | None = None,
) -> Any:
    refuse(ceil_mode, "ceil_mode=True")

    def sums(each: Tensor) -> Any:
        windows = _windows(call, each, _each(kernel, rank), stride or kernel, padding, 1)
        return reductions.sum(windows, axis=tuple(range(-rank, 0)))

    wide = converted(x, x.dtype.widened)
    if divisor or counts_padding:
        return call.typed(sums(wide) / (divisor or math.prod(_each(kernel, rank))))
    return call.typed(sums(wide) / sums(creation.ones(x.shape[-rank:], dtype=wide.dtype)))


@rule("adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d _adaptive_avg_pool2d _adaptive_avg_pool3d")
def _adaptive_pool(call: OperatorCall, x: Tensor, counts: list[int]) -> Any:
    shape = list(x.shape[: -len(counts)])
    for size, count in zip(x.shape[-len(counts) :], counts, strict=True):
        rest = read_size(size % count)
        refuse(rest.value, "windows of unequal sizes")
        call.symbols.require(equal(rest, 0), f"adaptive pooling needs equal windows, so {count} must divide {size}")
        shape += [count, size // count]
    return reductions.mean(x.reshape(shape), axis=tuple(range(1 - 2 * len(counts), 0, 2)))


for _rank in (1, 2, 3):
    rule(f"max_pool{_rank}d")(partial(_max_pool, _rank))
    rule(f"avg_pool{_rank}d")(partial(_average_pool, _rank))
