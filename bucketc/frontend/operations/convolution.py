"""Convolution and its transpose. Each sums in at least float32, adds its bias, and rounds once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from bucketc.errors import DTypeError, ShapeError
from bucketc.frontend import promotion
from bucketc.frontend.context import require
from bucketc.frontend.operations import views
from bucketc.frontend.operations.joining import join
from bucketc.frontend.operations.matmul import unrounded_matmul, with_size
from bucketc.frontend.operations.reductions import sum as total
from bucketc.frontend.operations.windows import (
    Slide,
    for_each_axis,
    laid_out,
    read_padding,
    read_steps,
    slides,
    spatial_rank,
    within,
)
from bucketc.frontend.tensor import Tensor, as_tensor, expose, operation, read_size
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least, equal, multiple_of
from bucketc.symbolic.sizes import ONE, ZERO, Shape, Size, as_size

_RUN = 8  # Channels of 16 bits that tensor cores are fed at a time.


@operation
def conv(
    x: object,
    weight: object,
    bias: object = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
) -> Tensor:
    """`x` is (batch, channels, *space), and `weight` is (filters, channels // groups, *window)."""
    image, w, groups = _operands(x, weight, groups)
    _require_fit(image, w, groups, w.node.shape[1] * groups)
    along = slides(image, w.shape[2:], stride, padding, dilation)
    return _convolved(image, w, _bias(bias, w.node.shape[0], w), along, groups)


@operation
def conv_transpose(
    x: object,
    weight: object,
    bias: object = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    output_padding: Any = 0,
) -> Tensor:
    """`weight` is (channels, filters // groups, *window). `padding` is cut from the result.

    The places of the result fall into phases, by their remainder modulo the stride. Each phase is a plain
    convolution with some of the taps, so no zeros are put between the elements of `x`.
    """
    image, w, groups = _operands(x, weight, groups)
    _require_fit(image, w, groups, w.node.shape[0])
    rank, (batch, channels, *space), filters = image.ndim - 2, image.node.shape, w.node.shape[1] * groups
    given: dict[str, Any] = {"window": w.shape[2:], "stride": stride, "dilation": dilation}
    steps = (read_steps(name, each, rank) for name, each in given.items())
    extras = map(read_size, for_each_axis("output_padding", output_padding, rank))
    axes = [_Upsampling.of(*each) for each in zip(space, *steps, read_padding(padding, rank), extras, strict=True)]
    offsets = _bias(bias, filters, w)
    w = _reshaped(with_size(w.node, 0, channels // groups * groups), (groups, channels // groups, *w.node.shape[1:]))
    w = _reshaped(views.moveaxis(w, 1, 2).node, (filters, channels // groups, *w.node.shape[3:]))

    def joined(chosen: Sequence[_Phases]) -> g.Node:
        if len(chosen) < rank:
            return join([joined([*chosen, each]) for each in axes[len(chosen)].phases], 2 + len(chosen))
        return _phases_of(image, w, offsets, chosen, groups)

    order = [0, 1, *(axis for k in range(2, 2 + rank) for axis in (k + rank, k))]
    woven = views.permute_dims(Tensor(joined([])), order).node
    woven = g.reshape(woven, (batch, filters, *map(Size.__mul__, woven.shape[2::2], woven.shape[3::2])))
    for k, each in enumerate(axes, 2):
        woven = g.part(woven, k, each.start, each.length)
    return Tensor(woven)


class _Phases(NamedTuple):
    """Neighbouring phases of one axis that read the same elements."""

    taps: list[list[int]]  # For each, the weights that it gives those.
    slide: Slide


class _Upsampling(NamedTuple):
    """One axis of a transposed convolution: its phases, and the part of them that is the result."""

    phases: list[_Phases]
    start: Size
    length: Size

    @staticmethod
    def of(size: Size, window: int, stride: int, dilation: int, cut: tuple[Size, Size], extra: Size) -> _Upsampling:
        length = (size - 1) * stride + (window - 1) * dilation + 1 - cut[0] - cut[1] + extra
        require(at_least(size, 1) & at_least(length, 1), f"an axis of {size} leaves a transposed convolution no result")
        first, start, gap = cut[0] // stride, cut[0] % stride, dilation // math.gcd(stride, dilation)
        count, taps, phases = sizes.ceil_div(start + length, stride), [list[int]() for _ in range(stride)], []
        for tap in reversed(range(window)):
            taps[tap * dilation % stride].append(tap)
        for (width, reach), alike in groupby(taps, lambda own: (len(own), own[0] * dilation // stride if own else 0)):
            after = sizes.maximum(count + (width - 1) * gap - reach + first - size, 0)
            phases.append(_Phases(list(alike), Slide(width, 1, gap, reach - first, after, count)))
        return _Upsampling(phases, start, length)


def _phases_of(x: Tensor, w: Tensor, bias: Tensor | None, chosen: Sequence[_Phases], groups: int) -> g.Node:
    """One convolution, with a filter for each phase. Its axes are (batch, filters, *phases, *places)."""
    rank, filters, counts = len(chosen), w.node.shape[0], [as_size(len(each.taps)) for each in chosen]
    shape = (x.node.shape[0], filters, *counts, *(each.slide.count for each in chosen))
    if not all(each.slide.length for each in chosen):  # No tap falls on them.
        if bias is None:
            return g.Literal((), shape, x.dtype, 0.0 if x.dtype.is_float else 0)
        return g.broadcast_to(g.reshape(g.cast(bias.node, x.dtype), (filters, *[ONE] * 2 * rank)), shape)
    for axis, each in reversed(list(enumerate(chosen, 2))):
        w = Tensor(join([_taps(w.node, axis, own) for own in each.taps], axis))
    # A group's phases take turns, so that each has its filters side by side.
    own, taps = (as_size(groups), filters // groups), [k + 1 for k in within(rank)]
    w = views.permute_dims(_reshaped(w.node, (*own, *w.node.shape[1:])), [0, *within(rank), 1, 2, *taps])
    w = _reshaped(w.node, (filters * sizes.product(counts), *w.node.shape[rank + 2 :]))
    if bias is not None:
        each_phase = g.reshape(bias.node, (own[0], ONE, own[1]))
        bias = Tensor(g.flattened(g.broadcast_to(each_phase, (own[0], sizes.product(counts), own[1]))))
    result = _convolved(x, w, bias, [each.slide for each in chosen], groups).node
    result = views.moveaxis(
        _reshaped(result, (shape[0], own[0], *counts, own[1], *shape[2 + rank :])), 2 + rank, 2
    ).node
    return g.reshape(result, shape)


def _taps(w: g.Node, axis: int, taps: Sequence[int]) -> g.Node:
    """Some that are evenly spaced, behind an axis of size 1 for their phase."""
    rank, step = len(w.shape), taps[1] - taps[0] if len(taps) > 1 else 1
    starts, steps = g.resized((ZERO,) * rank, axis, as_size(taps[0])), (*[1] * axis, step, *[1] * (rank - axis - 1))
    own = g.Slice((w,), g.resized(w.shape, axis, as_size(len(taps))), w.dtype, starts, steps)
    return g.reshape(own, (*own.shape[:axis], ONE, *own.shape[axis:]))


def _convolved(x: Tensor, w: Tensor, bias: Tensor | None, along: Sequence[Slide], groups: int) -> Tensor:
    x = Tensor(with_size(x.node, 1, w.node.shape[1] * groups))
    w = Tensor(with_size(w.node, 0, w.node.shape[0] // groups * groups))
    offsets = None if bias is None else with_size(bias.node, 0, w.node.shape[0])
    # A matmul's tiles would be nearly all padding. The tensor cores make up for that, once a group is a whole vector.
    is_narrow = groups > 1 and w.node.shape[1].value in range(1, _RUN + (x.dtype.itemsize > 2))
    return as_tensor((_by_sums if is_narrow else _by_matmul)(x, w, offsets, along, groups))


def _by_sums(x: Tensor, w: Tensor, bias: g.Node | None, along: Sequence[Slide], groups: int) -> Any:
    """Depthwise, or nearly so."""
    (filters, channels, *window), windows = w.node.shape, laid_out(x, along, 0).node
    taps = _reshaped(w.node, (groups, filters // groups, channels, *(size for n in window for size in (ONE, n))))
    each_group = _reshaped(windows, (windows.shape[0], groups, 1, channels, *windows.shape[2:]))
    products = each_group.astype(x.dtype.widened) * taps.astype(x.dtype.widened)
    sums = total(products, axis=[3, *(k + 2 for k in within(len(along)))], dtype=products.dtype)
    sums = sums if bias is None else sums + _reshaped(bias, (groups, filters // groups, *[1] * len(along)))
    return _reshaped(sums.astype(x.dtype).node, (x.node.shape[0], filters, *(each.count for each in along)))


def _by_matmul(x: Tensor, w: Tensor, bias: g.Node | None, along: Sequence[Slide], groups: int) -> Any:
    """A row for each window. K runs through the channels first, as those lie together in an image."""
    rank, (filters, channels, *window) = len(along), w.node.shape
    is_ragged = channels % _RUN != 0
    # Patches of a few channels are copied, and best in the order in which the weights lie.
    is_patches = is_ragged and all(each.length <= each.stride for each in along)
    if is_ragged and not is_patches and x.dtype.itemsize < 4 and (channels != 1 or sizes.product(window).offset <= 64):
        x, w, channels = _in_whole_runs(x, groups), _in_whole_runs(w, 1), sizes.ceil_div(channels, _RUN) * _RUN
    windows, depth = laid_out(x, along, 0).node, channels * sizes.product(window)
    batch, (*outer, last) = x.node.shape[0], (each.count for each in along)
    windows = _reshaped(windows, (batch, groups, channels, *windows.shape[2:]))
    *places, place = within(rank)
    taps, own = [k + 1 for k in within(rank)], list(range(2, 2 + rank))
    rows = views.permute_dims(windows, [0, *places, 1, place, *([2, *taps] if is_patches else [*taps, 2])])
    w = w if is_patches else views.permute_dims(w, [0, *own, 1])
    sums = unrounded_matmul(
        _reshaped(rows.node, (batch, *outer, groups, last, depth)),
        _reshaped(w.node, (groups, filters // groups, depth)).mT,
    )
    sums = sums if bias is None else sums + _reshaped(bias, (groups, 1, filters // groups))
    return views.moveaxis(
        _reshaped(views.moveaxis(sums.astype(x.dtype), -3, -2).node, (batch, *outer, last, filters)), -1, 1
    )


def _in_whole_runs(x: Tensor, groups: int) -> Tensor:
    """With zeros after each group's channels."""
    first, channels, *rest = x.node.shape
    whole = sizes.ceil_div(channels // groups, _RUN) * _RUN
    grouped = g.reshape(x.node, (first, as_size(groups), channels // groups, *rest))
    zeros = g.Literal((), g.resized(grouped.shape, 2, whole - channels // groups), x.dtype, 0)
    return Tensor(g.reshape(join([grouped, zeros], 2), (first, whole * groups, *rest)))


def _operands(x: object, weight: object, groups: object) -> tuple[Tensor, Tensor, int]:
    image, w = tensors = as_tensor(x), as_tensor(weight)
    if w.ndim != spatial_rank(image) + 2:
        raise ShapeError(f"weights of shape {w.node.shape} need the rank of the input, {image.node.shape}.")
    if (dtype := promotion.common_dtype(tensors)).kind == "b":
        raise DTypeError("a convolution takes numbers, not bool.")
    image, w = (Tensor(promotion.convert_operand(each, dtype)) for each in tensors)
    return image, w, read_steps("groups", [groups], 1)[0]


def _require_fit(x: Tensor, w: Tensor, groups: int, channels: Size) -> None:
    message = f"weights of shape {w.node.shape} in {groups} groups do not fit an input of shape {x.node.shape}"
    require(equal(x.node.shape[1], channels) & multiple_of(w.node.shape[0], groups), message)


def _bias(given: object, filters: Size, w: Tensor) -> Tensor | None:
    """In the dtype of the sums."""
    if given is None:
        return None
    bias = as_tensor(given)
    message = f"a bias of shape {bias.node.shape} does not fit {expose(filters)} filters"
    if bias.ndim != 1:
        raise ShapeError(f"{message}.")
    require(equal(bias.node.shape[0], filters), message)
    return Tensor(with_size(promotion.assigned(bias, w.dtype.widened), 0, filters))


def _reshaped(x: g.Node, shape: Sequence[Size | int]) -> Any:
    """For a shape that is known to fit."""
    target: Shape = tuple(map(as_size, shape))
    return Tensor(g.reshape(x, target))
