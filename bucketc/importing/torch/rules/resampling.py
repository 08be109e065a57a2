"""`interpolate` and `grid_sample`.

Eager PyTorch's kernels do not all find the same positions, and its decompositions find others again.
"""

from __future__ import annotations

from functools import partial
from typing import Any

from bucketc.frontend.operations import elementwise as ops
from bucketc.frontend.operations import interpolation, resizing
from bucketc.frontend.operations.resizing import Axis
from bucketc.frontend.tensor import Tensor, expose, read_size
from bucketc.importing.grids import grid_sample
from bucketc.importing.torch.library import pytorch
from bucketc.importing.torch.rules.table import OperatorCall, refuse, rule
from bucketc.ir.dtypes import float32, float64, int64
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, Size

_SMALL_IMAGE = 128  # Up to this height plus width of a result, PyTorch's CPU takes its kernel for images.


def _axes(call: OperatorCall, x: Tensor, scales: tuple[Any, ...]) -> list[Axis]:
    """One overload takes a list of factors, and another one for each axis."""
    factors = scales[0] if len(scales) == 1 and isinstance(scales[0], list) else scales
    factors = factors if len(factors) == x.ndim - 2 else [None] * (x.ndim - 2)
    refuse(not all(isinstance(each, int | float | None) for each in factors), "a dynamic scale factor")
    return resizing.changed_axes(x, call.shape[2:], [each if each and each > 0 else None for each in factors])


def _is_scaled(times: int, axis: Axis) -> Size:
    return sizes.all_zero([axis.old * times - axis.new])


def _takes_image_kernel(call: OperatorCall, x: Tensor) -> Size:
    """PyTorch has two kernels for the CPU, and they do not always pick the same element."""
    layout = pytorch("_prims_common").suggest_memory_format(call.operands[0])
    has_channels_last = sizes.less(3, x.node.shape[1]) if layout != pytorch().contiguous_format else ZERO
    is_small = sizes.less(call.shape[2] + call.shape[3], _SMALL_IMAGE + 1) if x.ndim == 4 else ZERO
    return sizes.maximum(has_channels_last, is_small)


def _nearest(is_centred: bool, call: OperatorCall, x: Tensor, size: Any, *scales: Any) -> Any:
    def amend(axis: Axis, places: Any, found: Any) -> Any:
        if call.example.is_cuda:
            return ops.where(expose(_is_scaled(1, axis)), places, found) if x.ndim == 4 else found
        is_image = _takes_image_kernel(call, x)
        if is_centred:  # The other kernel takes a half off in a fused multiply-add, and puts it back.
            shifted = ((places.astype(float32) + 0.5).astype(float64) * axis.step(float32) - 0.5).astype(float32)
            return ops.where(expose(is_image), found, (shifted + 0.5).astype(int64))
        # It ignores the scale where a length is kept or doubled.
        times = is_image * (_is_scaled(1, axis) + _is_scaled(2, axis) * 2)
        return ops.where(expose(times), places >> expose(sizes.less(1, times)), found)

    return resizing.nearest(x, _axes(call, x, scales), is_centred, amend, call.symbols.facts)


def _filtered(
    mode: str, antialias: bool, call: OperatorCall, x: Tensor, size: Any, aligns_corners: bool, *scales: Any
) -> Any:
    axes = _axes(call, x, scales)

    def is_kept(axis: Axis) -> Any:
        """The scale is ignored where a length is kept: on a GPU only if all are, and on the CPU not by plain cubics."""
        if call.example.is_cuda:
            return expose(sizes.product(_is_scaled(1, each) for each in axes))
        return (antialias or mode == "linear") and expose(_is_scaled(1, axis))

    return resizing.filtered(call.typed(x), axes, mode, aligns_corners, antialias, is_kept)


rule("upsample_nearest1d upsample_nearest2d upsample_nearest3d")(partial(_nearest, False))
rule("_upsample_nearest_exact1d _upsample_nearest_exact2d _upsample_nearest_exact3d")(partial(_nearest, True))
rule("upsample_linear1d upsample_bilinear2d upsample_trilinear3d")(partial(_filtered, "linear", False))
rule("upsample_bicubic2d")(partial(_filtered, "cubic", False))
rule("_upsample_bilinear2d_aa")(partial(_filtered, "linear", True))
rule("_upsample_bicubic2d_aa")(partial(_filtered, "cubic", True))
rule("_upsample_lanczos2d_aa")(partial(_filtered, "lanczos", True))


@rule("grid_sampler grid_sampler_2d grid_sampler_3d")
def _grid_sample(call: OperatorCall, x: Tensor, grid: Tensor, mode: int, padding: int, aligns_corners: bool) -> Any:
    options = ("linear", "nearest", "cubic")[mode], ("zeros", "border", "reflection")[padding]
    return grid_sample(call.typed(x), grid, *options, aligns_corners)


@rule("affine_grid_generator")
def _affine_grid(call: OperatorCall, theta: Any, size: list[Any], aligns_corners: bool) -> Any:
    dtype, rank = theta.dtype.widened, len(size) - 2
    theta = theta.astype(dtype)[(slice(None), *[None] * rank)]
    result = theta[..., rank]
    for axis, length in enumerate(map(read_size, size[2:]), 1):
        centred = 2 * interpolation.places(length, axis, rank + 2) + expose(1 - length)
        span = expose(sizes.maximum(length - int(aligns_corners), 1))
        result = result + theta[..., rank - axis] * (centred.astype(dtype) / span)
    return call.typed(result)
