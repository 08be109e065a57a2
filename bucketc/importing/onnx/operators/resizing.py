"""Resize, whose positions are found in exact arithmetic, and GridSample."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from typing import Any, Literal

import numpy as np

from bucketc.errors import FormatError, UnsupportedError
from bucketc.frontend.context import require
from bucketc.frontend.operations import elementwise as ew
from bucketc.frontend.operations import interpolation as ip
from bucketc.frontend.operations import views
from bucketc.frontend.operations.resizing import repeated_or_picked, whole_ratio
from bucketc.frontend.rounded_sizes import rounded_size
from bucketc.frontend.tensor import Tensor, as_tensor, expose
from bucketc.importing.grids import grid_sample
from bucketc.importing.onnx.table import Site, rule
from bucketc.ir.dtypes import DType
from bucketc.symbolic.conditions import at_least, at_most
from bucketc.symbolic.float_sizes import FloatSize, compute
from bucketc.symbolic.ranges import MAX_SIZE
from bucketc.symbolic.sizes import ONE, ZERO, Size, absolute, as_size, ceil_div, less, maximum

Line = tuple[Size, Size, Size]  # Place i of the result lies at (slope*i + start) / whole in the input.


@dataclass(frozen=True)
class _Axis:
    """Its scale is up / down."""

    old: Size
    new: Size
    up: Size
    down: Size

    def line(self, mode: str) -> Line:
        old, new, up, down = self.old, self.new, self.up, self.down
        match mode:
            case "asymmetric":
                return down, ZERO, up
            case "align_corners":
                return old - 1, ZERO, maximum(new - 1, 1)
            case "half_pixel_symmetric":
                return 2 * down, (1 - new) * down + (old - 1) * up, 2 * up
            case "tf_half_pixel_for_nn":
                return 2 * down, down, 2 * up
            case "pytorch_half_pixel" if down != 1:  # With a whole scale, a single place is at 0 anyway.
                return 2 * down, (down - up) * less(1, new), 2 * up
        return 2 * down, down - up, 2 * up

    def cropped(self, first: Fraction, last: Fraction) -> Line:
        unit = math.lcm(first.denominator, last.denominator)
        start, span, gaps = int(first * unit), int((last - first) * unit), maximum(self.new - 1, 1)
        # A single place is in the middle.
        line = (
            (self.old - 1) * 2 * span,
            (self.old - 1) * (gaps * 2 * start + less(self.new, 2) * span),
            gaps * 2 * unit,
        )
        farthest = absolute(line[0]) * self.new + absolute(line[1]) + line[2] * self.old
        require(
            at_most(farthest, MAX_SIZE // 2), f"the positions in the region {first} to {last} do not fit in 64 bits"
        )
        return line


# What to add to twice a position's numerator, so that its floor is the element to take.
_NUDGES: dict[str, Callable[[Size], Size]] = {
    "floor": lambda whole: ZERO,
    "ceil": lambda whole: 2 * whole - 1,
    "round_prefer_floor": lambda whole: whole - 1,
    "round_prefer_ceil": lambda whole: whole,
}


@rule("Resize")
def _resize(
    x: Tensor,
    roi: Tensor | None = None,
    scales: list[float] | None = None,
    sizes: list[Size] | None = None,
    *,
    mode: Literal["nearest", "linear", "cubic"],
    coordinate_transformation_mode: Literal[
        "asymmetric",
        "half_pixel",
        "half_pixel_symmetric",
        "pytorch_half_pixel",
        "align_corners",
        "tf_crop_and_resize",
        "tf_half_pixel_for_nn",
    ],
    nearest_mode: Literal["floor", "ceil", "round_prefer_floor", "round_prefer_ceil"],
    exclude_outside: Literal[0, 1],
    cubic_coeff_a: float,
    extrapolation_value: float,
    antialias: Literal[0, 1] = 0,
    keep_aspect_ratio_policy: Literal["stretch", "not_larger", "not_smaller"] = "stretch",
    axes: list[int] | None = None,
    site: Site,
) -> Any:
    chosen, crops = views.read_axes(axes, x.ndim), coordinate_transformation_mode == "tf_crop_and_resize"
    if sorted((len(scales or ()), len(sizes or ()))) != [0, len(chosen)]:
        raise FormatError(f"it needs either scales or sizes, for {len(chosen)} axes.")
    if mode != "nearest" and not x.dtype.is_float:
        raise UnsupportedError(f"{mode} interpolation of integers is not supported.")
    ends = list(map(_fraction, site.folder.numbers(roi, "roi"))) if crops and roi is not None else []
    if crops and len(ends) != 2 * len(chosen):
        raise FormatError(f"it needs a `roi` with a start and an end for {len(chosen)} axes.")
    olds = [x.node.shape[axis] for axis in chosen]
    found = map(_by_scale, olds, scales) if scales else _by_sizes(olds, sizes or [], keep_aspect_ratio_policy)
    changed: dict[int, tuple[_Axis, Line]] = {}
    for k, (number, axis) in enumerate(zip(chosen, found, strict=True)):
        region = ends[k :: len(chosen)]
        if axis.new != axis.old or axis.up != axis.down or region not in ([], [0, 1]):
            views.read_shape([expose(axis.new)])
            require(at_least(axis.old, 1) | at_most(axis.new, 0), f"the empty axis {number} cannot grow to {axis.new}")
            changed[number] = axis, axis.cropped(*region) if crops else axis.line(coordinate_transformation_mode)
    if mode == "nearest":
        result = _nearest(x, changed, _NUDGES[nearest_mode])
    else:
        clips = mode == "linear" and not antialias
        taps = partial(_taps, x.ndim, x.dtype.widened, clips, exclude_outside, antialias)
        along = {number: taps(number, *each) for number, each in changed.items()}
        result = ip.separably(x, along, ip.LINEAR if mode == "linear" else ip.cubic(cubic_coeff_a)).astype(x.dtype)
    for number, (axis, line) in changed.items() if crops else ():
        at = _numerators(x.ndim, number, axis, line)
        is_inside = (at >= 0) & (at <= expose((axis.old - 1) * line[2]))
        result = ew.where(is_inside, result, as_tensor(extrapolation_value).astype(x.dtype))
    return result


def _numerators(rank: int, number: int, axis: _Axis, line: Line) -> Any:
    return ip.places(axis.new, number, rank) * expose(line[0]) + expose(line[1])


def _nearest(x: Tensor, changed: dict[int, tuple[_Axis, Line]], nudge: Callable[[Size], Size]) -> Any:
    repeats, indices = {}, {}
    for number, (axis, (slope, start, whole)) in changed.items():
        line = slope, start, whole = 2 * slope, 2 * start + nudge(whole), 2 * whole
        times = whole_ratio(axis.new, axis.old)
        if times and whole == slope * times and start.value is not None and 0 <= start.value < (slope.value or 0):
            repeats[number] = times
        else:
            indices[number] = _numerators(x.ndim, number, axis, line) // expose(whole)
    return repeated_or_picked(x, repeats, indices)


def _taps(
    rank: int, dtype: DType, clips: bool, excludes: int, antialias: int, number: int, axis: _Axis, line: Line
) -> ip.Taps:
    at, whole = _numerators(rank, number, axis, line), expose(line[2])
    at = ew.clip(at, 0, expose(axis.old - 1) * whole) if clips else at
    stretch = ew.maximum(as_tensor(expose(axis.down)).astype(dtype) / expose(axis.up), 1) if antialias else None
    reach = maximum(ceil_div(axis.down, axis.up), 1) if antialias else ONE
    return ip.Taps(
        at // whole, (at % whole).astype(dtype) / whole, "excluded" if excludes else "nearest", stretch, reach
    )


def _fraction(value: float) -> Fraction:
    """The simple fraction that float32 stands for, such as 6/5. By its own value, 6 / 1.2 would be just under 5."""
    near = (Fraction(value).limit_denominator(1 << bits) for bits in range(32))
    return next((each for each in near if np.float32(each) == value), Fraction(value))


def _by_scale(old: Size, scale: float) -> _Axis:
    """Lengths are found in float32, as ONNX Runtime finds them."""
    if not 0 < scale < math.inf:
        raise FormatError(f"its scales must be above 0, not {scale}.")
    product = compute("multiply", 32, FloatSize.of(old, 32), FloatSize.of(scale, 32))
    up, down = scale.as_integer_ratio()  # Float32 gets a simple one right, until lengths are too great for it.
    new = (
        old * up // down
        if old.value is None and down <= 1024
        else old
        if scale == 1
        else rounded_size(product, "floor")
    )
    return _Axis(old, new, *map(as_size, _fraction(scale).as_integer_ratio()))


def _by_sizes(olds: Sequence[Size], news: Sequence[Size], policy: str) -> list[_Axis]:
    pairs = list(zip(news, olds, strict=True))
    if policy == "stretch":
        scales = [(as_size(times), ONE) if (times := whole_ratio(*pair)) else pair for pair in pairs]
        return [_Axis(old, new, *scale) for (new, old), scale in zip(pairs, scales, strict=True)]

    def choose(a: tuple[Size, Size], b: tuple[Size, Size]) -> tuple[Size, Size]:
        takes_b = less(b[0] * a[1], a[0] * b[1]) if policy == "not_larger" else less(a[0] * b[1], b[0] * a[1])
        return a[0] + takes_b * (b[0] - a[0]), a[1] + takes_b * (b[1] - a[1])

    ratios = (compute("divide", 32, FloatSize.of(new, 32), FloatSize.of(old, 32)) for new, old in pairs)
    scale = reduce(partial(compute, "minimum" if policy == "not_larger" else "maximum", 32), ratios)
    products = (compute("multiply", 32, scale, FloatSize.of(old, 32)) for old in olds)
    lengths = (rounded_size(compute("add", 64, each, FloatSize.of(0.5)), "floor") for each in products)
    return [_Axis(old, new, *reduce(choose, pairs)) for old, new in zip(olds, lengths, strict=True)]


@rule("GridSample")
def _grid_sample(
    x: Tensor,
    grid: Tensor,
    *,
    mode: Literal["nearest", "linear", "cubic", "bilinear", "bicubic"],
    padding_mode: Literal["zeros", "border", "reflection"],
    align_corners: int,
) -> Any:
    if mode != "nearest" and not x.dtype.is_float:
        raise UnsupportedError(f"{mode} interpolation of integers is not supported.")
    return grid_sample(x, grid, mode.removeprefix("bi"), padding_mode, bool(align_corners), rounds_first=True)
