"""Resize, one axis at a time."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from bucketc.errors import FormatError, UnsupportedError
from bucketc.frontend.operations import creation, views
from bucketc.frontend.operations import elementwise as ew
from bucketc.frontend.operations.indexing import take
from bucketc.frontend.tensor import Tensor, as_tensor, expose
from bucketc.importing.onnx.operators.arithmetic import widened
from bucketc.importing.onnx.table import rule
from bucketc.importing.resampling import interpolated
from bucketc.symbolic.sizes import Size, as_size

# Where in the input each place of the result lies, as a numerator and a denominator. The scale is up / down.
_SOURCES: dict[str, Callable[..., tuple[Any, Any]]] = {
    "asymmetric": lambda place, up, down, old, new: (place * down, up),
    "half_pixel": lambda place, up, down, old, new: ((2 * place + 1) * down - up, 2 * up),
    "pytorch_half_pixel": lambda place, up, down, old, new: (ew.where(new > 1, (2 * place + 1) * down - up, 0), 2 * up),
    "align_corners": lambda place, up, down, old, new: (place * (old - 1), ew.maximum(new - 1, 1)),
}
# Whether a position that is rest / whole past an element goes to the next.
_ROUNDS_UP: dict[str, Callable[..., Any]] = {
    "floor": lambda rest, whole: False,
    "ceil": lambda rest, whole: rest > 0,
    "round_prefer_floor": lambda rest, whole: 2 * rest > whole,
    "round_prefer_ceil": lambda rest, whole: 2 * rest >= whole,
}


@rule("Resize")
def _resize(
    x: Tensor,
    roi: object = None,
    scales: list[float] | None = None,
    sizes: list[Size] | None = None,
    *,
    mode: Literal["nearest", "linear"],
    coordinate_transformation_mode: Literal["asymmetric", "half_pixel", "pytorch_half_pixel", "align_corners"],
    nearest_mode: Literal["floor", "ceil", "round_prefer_floor", "round_prefer_ceil"],
    exclude_outside: Literal[0],
    cubic_coeff_a: float,  # This, the next and `roi` matter only in modes that are refused.
    extrapolation_value: float,
    antialias: Literal[0] = 0,
    keep_aspect_ratio_policy: Literal["stretch"] = "stretch",
    axes: list[int] | None = None,
) -> Any:
    chosen = views.read_axes(axes, x.ndim)
    if sorted((len(scales or ()), len(sizes or ()))) != [0, len(chosen)]:
        raise FormatError(f"it needs either scales or sizes, for {len(chosen)} axes.")
    if mode == "linear" and not x.dtype.is_float:
        raise UnsupportedError("linear interpolation of integers is not supported.")
    result = widened(x) if mode == "linear" else x
    for k, axis in enumerate(chosen):
        old = x.node.shape[axis]
        (new,) = views.read_shape([expose(_scaled(old, scales[k]) if scales else (sizes or [])[k])])
        if new == old and (not scales or scales[k] == 1):
            continue
        if scales and coordinate_transformation_mode == "align_corners" and new * 1024 != old * int(scales[k] * 1024):
            # ONNX's own tests take the length before it is rounded down, and ONNX Runtime after.
            raise UnsupportedError("align_corners is not supported with scales that give no whole length.")
        lengths = [as_tensor(expose(size)) for size in (old, new)]
        scale = _fraction(scales[k]) if scales else lengths[::-1]
        places, whole = _SOURCES[coordinate_transformation_mode](creation.arange(expose(new)), *scale, *lengths)
        places = ew.clip(places, 0, (lengths[0] - 1) * whole)
        below, rest = places // whole, places % whole
        if mode == "nearest":
            result = take(result, below + _ROUNDS_UP[nearest_mode](rest, whole), axis=axis)
        else:
            result = interpolated(result, axis, below, rest.astype(result.dtype) / whole)
    return result.astype(x.dtype)


def _fraction(scale: float) -> tuple[int, int]:
    """The simple fraction that float32 stands for, such as 6/5. By its own value, 6 / 1.2 would be just under 5."""
    near = (Fraction(scale).limit_denominator(1 << bits) for bits in range(32))
    return next((each for each in near if np.float32(each) == scale), Fraction(scale)).as_integer_ratio()


def _scaled(size: Size, scale: float) -> Size:
    if size.value is not None:
        return as_size(int(np.float32(size.value) * np.float32(scale)))
    numerator, denominator = scale.as_integer_ratio()
    if denominator > 1024:
        raise UnsupportedError(f"a dynamic size cannot be scaled by {scale:g}, as float32 rounds that. Give `sizes`.")
    return size * numerator // denominator
