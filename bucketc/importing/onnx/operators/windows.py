"""Convolutions and pooling."""

from __future__ import annotations

from typing import Any, Literal

from bucketc.errors import FormatError, ShapeError, UnsupportedError
from bucketc.frontend.context import require
from bucketc.frontend.operations import convolution, pooling, reductions, views, windows
from bucketc.frontend.tensor import Tensor, expose
from bucketc.importing.onnx.operators.reductions import norm
from bucketc.importing.onnx.table import Site, rule
from bucketc.ir.dtypes import int32, int64
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least

AutoPad = Literal["NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"]
Ints = list[int] | None
_MODES = {"VALID": "valid", "SAME_UPPER": "same", "SAME_LOWER": "same_lower"}


def _padding(x: Tensor, auto_pad: AutoPad, pads: Ints) -> Any:
    rank = x.ndim - 2
    if auto_pad != "NOTSET" or not pads:
        return _MODES.get(auto_pad, 0)
    if len(pads) != 2 * rank:
        raise FormatError(f"its pads do not fit a tensor of shape {x.node.shape}.")
    return list(zip(pads[:rank], pads[rank:], strict=True))


def _slides(
    x: Tensor, kernel: list[int], auto_pad: AutoPad, pads: Ints, strides: Ints, dilations: Ints, ceil_mode: int
) -> list[windows.Slide]:
    if x.ndim != len(kernel) + 2:
        raise FormatError(f"its kernel does not fit a tensor of shape {x.node.shape}.")
    padding, rounds_up = _padding(x, auto_pad, pads), bool(ceil_mode) and auto_pad == "NOTSET"
    return windows.slides(x, kernel, strides or 1, padding, dilations or 1, rounds_up)


def _check_kernel(w: Tensor, declared: Ints) -> None:
    if declared and declared != windows.read_steps("kernel", w.shape[2:], w.ndim - 2):
        raise ShapeError(f"kernel_shape is {declared}, but the weights have shape {w.node.shape}.")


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
    _check_kernel(w, kernel_shape)
    return convolution.conv(x, w, bias, strides or 1, _padding(x, auto_pad, pads), dilations or 1, group)


@rule("ConvInteger")
def _convolve_integers(
    x: Tensor,
    w: Tensor,
    x_zero: Tensor | None = None,
    w_zero: Tensor | None = None,
    *,
    auto_pad: AutoPad = "NOTSET",
    group: int = 1,
    kernel_shape: Ints = None,
    pads: Ints = None,
    strides: Ints = None,
    dilations: Ints = None,
) -> Any:
    _check_kernel(w, kernel_shape)
    x, w = (
        y.astype(int32) - (0 if zero is None else zero.astype(int32).reshape(-1, *[1] * (y.ndim - 1)))
        for y, zero in ((x, x_zero), (w, w_zero))
    )
    return convolution.conv(x, w, None, strides or 1, _padding(x, auto_pad, pads), dilations or 1, group)


@rule("ConvTranspose")
def _convolve_transposed(
    x: Tensor,
    w: Tensor,
    bias: Tensor | None = None,
    *,
    auto_pad: AutoPad,
    group: int,
    kernel_shape: Ints = None,
    pads: Ints = None,
    strides: Ints = None,
    dilations: Ints = None,
    output_padding: Ints = None,
    output_shape: Ints = None,
) -> Any:
    _check_kernel(w, kernel_shape)
    rank, padding = windows.spatial_rank(x), _padding(x, "NOTSET", pads if auto_pad == "NOTSET" else None)
    given = {"kernel": w.shape[2:], "strides": strides or 1, "dilations": dilations or 1}
    kernel, steps, gaps = (windows.read_steps(*each, rank) for each in given.items())
    extras = windows.for_each_axis("output_padding", output_padding or 0, rank)
    if output_shape or auto_pad.startswith("SAME"):
        space, padding = x.node.shape[2:], []
        wanted: list[Any] = output_shape or [size * step for size, step in zip(space, steps, strict=True)]
        for k, length in enumerate(windows.for_each_axis("output_shape", wanted, rank)):
            total = (space[k] - 1) * steps[k] + (kernel[k] - 1) * gaps[k] + 1 + extras[k] - length
            # Beyond that, ONNX and ONNX Runtime put the zeros at different ends.
            least = -1 if output_shape and auto_pad != "SAME_UPPER" else 0
            require(at_least(total, least), "its result would be longer than its taps reach", UnsupportedError)
            before = (total + (auto_pad != "SAME_UPPER")) // 2
            padding.append((expose(before), expose(total - before)))
    return convolution.conv_transpose(x, w, bias, steps, padding, gaps, group, extras)


@rule("MaxPool")
def _max_pool(
    x: Tensor,
    *,
    site: Site,
    kernel_shape: list[int],
    auto_pad: AutoPad,
    ceil_mode: int,
    storage_order: Literal[0, 1],
    pads: Ints = None,
    strides: Ints = None,
    dilations: Ints = None,
) -> Any:
    lay_out = pooling.sliding(_slides(x, kernel_shape, auto_pad, pads, strides, dilations, ceil_mode))
    if not any(site.outputs[1:]):
        return pooling.greatest(x, lay_out)
    shape = x.node.shape
    numbers = Tensor(g.reshape(g.Iota((), (sizes.product(shape),), int64), shape))
    places = pooling.places_of_greatest(x, lay_out, numbers)
    if storage_order:  # The same elements win, but the spatial axes are counted backwards.
        order = [0, 1, *reversed(range(2, x.ndim))]
        backwards = views.permute_dims(Tensor(g.reshape(numbers.node, tuple(shape[k] for k in order))), order)
        places = Tensor(g.flattened(backwards.node))[places]
    return pooling.greatest(x, lay_out), places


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
    along = _slides(x, kernel_shape, auto_pad, pads, strides, dilations, ceil_mode)
    if count_include_pad and any(each.overhang != 0 for each in along):
        # ONNX's own tests count the part past the padding, and ONNX Runtime does not.
        raise UnsupportedError("count_include_pad is not supported where ceil_mode lets a window pass the padding.")
    return pooling.means(x, along, bool(count_include_pad)).astype(x.dtype)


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
    along = _slides(x, kernel_shape, auto_pad, pads, strides, dilations, ceil_mode)
    inside = windows.within(len(along))
    norms = norm(windows.laid_out(x, along, 0), p, inside)
    return reductions.finish(norms.node, inside, keepdims=False).astype(x.dtype)
