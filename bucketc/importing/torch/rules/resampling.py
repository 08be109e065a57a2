"""Nearest and linear `interpolate`.

Eager PyTorch finds positions in floats, and its decompositions round them otherwise, so they pick other elements.
"""

from __future__ import annotations

import operator
from collections.abc import Iterator
from functools import partial, reduce
from typing import Any

from bucketc.frontend.operations import creation
from bucketc.frontend.operations import elementwise as ops
from bucketc.frontend.operations.indexing import take
from bucketc.frontend.tensor import Tensor, as_tensor, expose
from bucketc.importing.resampling import interpolated
from bucketc.importing.torch.conversions import converted
from bucketc.importing.torch.library import pytorch
from bucketc.importing.torch.rules.table import OperatorCall, rule
from bucketc.ir.dtypes import DType, float32, float64, int64

_SMALL_IMAGE = 128  # Up to this height plus width of a result, PyTorch's CPU takes its kernel for images.


def _axes(call: OperatorCall, x: Tensor, scales: tuple[Any, ...], dtype: DType) -> Iterator[tuple[int, Any, Any, Any]]:
    """Each axis that may change, with its old and new lengths, and how far apart the new elements lie among the old."""
    factors = scales[0] if len(scales) == 1 and isinstance(scales[0], list) else scales
    for axis in reversed(range(2, x.ndim)):
        factor = factors[axis - 2] if len(factors) == x.ndim - 2 else None
        old, new = x.shape[axis], expose(call.shape[axis])
        if x.node.shape[axis] != call.shape[axis] or not (factor is None or (type(factor) is float and factor == 1)):
            step = converted(old, dtype) / converted(new, dtype) if factor is None else converted(1.0 / factor, dtype)
            yield axis, as_tensor(old), new, step


def _takes_image_kernel(call: OperatorCall, x: Tensor) -> Any:
    """PyTorch has two kernels for the CPU, and they do not always pick the same element."""
    layout = pytorch("_prims_common").suggest_memory_format(call.operands[0])
    has_channels_last = (as_tensor(x.shape[1]) > 3) & (layout != pytorch().contiguous_format)
    return has_channels_last | (x.ndim == 4 and as_tensor(expose(call.shape[2] + call.shape[3])) <= _SMALL_IMAGE)


def _nearest(is_centred: bool, call: OperatorCall, x: Tensor, size: Any, *scales: Any) -> Any:
    is_image = _takes_image_kernel(call, x)
    for axis, old, new, step in _axes(call, x, scales, float32):
        places = creation.arange(new)
        centres = places.astype(float32) + 0.5 * is_centred
        found = (centres * step).astype(int64)
        if call.example.is_cuda:
            found = ops.where(old == new, places, found) if x.ndim == 4 else found
        elif is_centred:  # The other kernel takes a half off in a fused multiply-add, and puts it back.
            shifted = (centres.astype(float64) * step - 0.5).astype(float32)
            found = ops.where(is_image, found, (shifted + 0.5).astype(int64))
        else:  # It ignores the scale where a length is kept or doubled.
            found = ops.where(is_image & (old == new), places, found)
            found = ops.where(is_image & (2 * old == new), places // 2, found)
        x = take(x, ops.minimum(found, old - 1), axis=axis)
    return x


def _linear(call: OperatorCall, x: Tensor, size: Any, aligns_corners: bool, *scales: Any) -> Any:
    dtype = x.dtype.widened if x.dtype.is_float else float32
    result, axes = converted(x, dtype), list(_axes(call, x, scales, dtype))
    for axis, old, new, step in axes:
        # The scale is ignored where a length is kept: on a GPU, only if all are.
        kept = reduce(operator.and_, (a == b for _, a, b, _ in axes)) if call.example.is_cuda else old == new
        places, last = creation.arange(new, dtype=dtype), converted(old - 1, dtype)
        if aligns_corners:
            found = places * (last / converted(ops.maximum(new - 1, 1), dtype))
        else:
            found = ops.where(kept, places, (places + 0.5) * step - 0.5)
        found = ops.clip(found, 0, last)
        result = interpolated(result, axis, found.astype(int64), found - ops.floor(found))
    return call.typed(result if x.dtype.is_float else ops.round(result))


rule("upsample_nearest1d upsample_nearest2d upsample_nearest3d")(partial(_nearest, False))
rule("_upsample_nearest_exact1d _upsample_nearest_exact2d _upsample_nearest_exact3d")(partial(_nearest, True))
rule("upsample_linear1d upsample_bilinear2d upsample_trilinear3d")(_linear)
