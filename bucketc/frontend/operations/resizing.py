"""Resizing, with the positions that PyTorch finds. It finds them in floats, which decides the nearest element."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bucketc.errors import DTypeError, OptionError, ShapeError
from bucketc.frontend.context import require
from bucketc.frontend.operations import elementwise as ew
from bucketc.frontend.operations import interpolation as ip
from bucketc.frontend.operations.joining import repeat
from bucketc.frontend.operations.pooling import adaptive_means
from bucketc.frontend.operations.windows import for_each_axis, spatial_rank
from bucketc.frontend.tensor import Tensor, as_tensor, expose, operation, read_size
from bucketc.ir.dtypes import DType, float32, int64
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Size

_MODES = "nearest", "nearest-exact", "linear", "cubic", "area"
_PYTORCH_MODES = {"bilinear": ("linear", 2), "trilinear": ("linear", 3), "bicubic": ("cubic", 2)}
_EXACT_PLACES = 1 << 22  # Up to this length, float32 tells an element's place from its neighbour's.


@dataclass(frozen=True)
class Axis:
    """One that is resized. With a `factor`, positions follow that and not the two lengths."""

    number: int
    old: Size
    new: Size
    factor: float | None = None

    def step(self, dtype: DType, aligns_corners: bool = False) -> Any:
        """How far apart the new elements lie among the old."""
        if aligns_corners:
            return _number((self.old - 1) * sizes.less(1, self.new), dtype) / _number(
                sizes.maximum(self.new - 1, 1), dtype
            )
        if self.factor is None:
            return _number(self.old, dtype) / _number(self.new, dtype)
        return as_tensor(1 / self.factor).astype(dtype)

    def reach(self, aligns_corners: bool) -> Size:
        """The step rounded up, and at least 1."""
        if self.factor is not None and not aligns_corners:
            return sizes.as_size(math.ceil(1 / self.factor))
        if self.whole_scale:
            return sizes.ONE
        return sizes.maximum(sizes.ceil_div(self.old - int(aligns_corners), self.new - int(aligns_corners)), 1)

    @property
    def whole_scale(self) -> int | None:
        scale = whole_ratio(self.new, self.old)
        return scale if self.factor in (None, scale) else None


@operation
def resize(x: object, size: Any, mode: str = "nearest", align_corners: bool = False, antialias: bool = False) -> Tensor:
    """`x` with new lengths for its spatial axes, as PyTorch's `interpolate` gives it."""
    rank = spatial_rank(image := as_tensor(x))
    if mode not in (*_MODES, *_PYTORCH_MODES):
        raise OptionError(f"mode must be one of {', '.join(map(repr, (*_MODES, *_PYTORCH_MODES)))}, not {mode!r}.")
    kind, wanted = _PYTORCH_MODES.get(mode, (mode, rank))
    if rank != wanted:
        raise ShapeError(f"mode {mode!r} takes {wanted} spatial axes, not the shape {image.node.shape}. Use {kind!r}.")
    if (align_corners or antialias) and kind not in ("linear", "cubic"):
        raise OptionError(f"align_corners and antialias are for the linear and cubic modes, not for {mode!r}.")
    lengths = list(map(read_size, for_each_axis("size", size, rank)))
    axes = changed_axes(image, lengths)
    if kind.startswith("nearest"):
        return as_tensor(nearest(image, axes, kind == "nearest-exact"))
    if image.dtype.kind == "b":
        raise DTypeError(f"resize takes bool only in the nearest modes, not in {mode!r}.")
    if kind == "area":
        return as_tensor(ip.rounded(adaptive_means(image, lengths), image.dtype))
    return as_tensor(filtered(image, axes, kind, bool(align_corners), bool(antialias)))


def whole_ratio(new: Size, old: Size) -> int | None:
    """How many times as long an axis gets, if that is known to be a whole number."""
    times, rest = sizes.long_divide(new, old) if old != 0 else (sizes.ZERO, new)
    return times.value if rest == 0 and (times.value or 0) > 0 else None


def changed_axes(x: Tensor, lengths: Sequence[Size], factors: Sequence[float | None] | None = None) -> list[Axis]:
    axes = list(map(Axis, range(2, x.ndim), x.node.shape[2:], lengths, factors or [None] * len(lengths)))
    for axis in axes:
        message = f"cannot resize axis {axis.number} of {x.node.shape} to {axis.new}: both lengths must be at least 1"
        require(at_least(axis.old, 1) & at_least(axis.new, 1), message)
    return [axis for axis in axes if axis.whole_scale != 1]


def repeated_or_picked(x: Tensor, repeats: Mapping[int, int], indices: Mapping[int, Any]) -> Any:
    """Repeating is a view, so it needs no indices."""
    for axis, times in repeats.items():
        x = repeat(x, times, axis=axis)
    return ip.picked(x, indices)


def nearest(
    x: Tensor,
    axes: Sequence[Axis],
    is_centred: bool,
    amend: Callable[[Axis, Any, Any], Any] | None = None,
    known: Facts | None = None,
) -> Any:
    """`amend` is given an axis, the new places and the indices that were found, and gives those to take."""
    repeats, indices = {}, {}
    for axis in axes:
        # Only a signal, which has one spatial axis, is taken to be as long as its range allows.
        is_short = (known or Facts()).bounds(axis.new).high <= _EXACT_PLACES or (x.ndim > 3 and axis.new.value is None)
        if (times := axis.whole_scale) and is_short and (is_centred or _rounds_back(times)):
            repeats[axis.number] = times
            continue
        places = ip.places(axis.new, axis.number, x.ndim)
        found = ((places.astype(float32) + 0.5 if is_centred else places.astype(float32)) * axis.step(float32)).astype(
            int64
        )
        indices[axis.number] = amend(axis, places, found) if amend else found
    return repeated_or_picked(x, repeats, indices)


def filtered(
    x: Tensor,
    axes: Sequence[Axis],
    mode: str,
    aligns_corners: bool,
    antialias: bool,
    is_kept: Callable[[Axis], Any] | None = None,
) -> Any:
    """Where `is_kept` holds for an axis, its factor is ignored."""
    dtype, along = ip.working_dtype(x.dtype), {}
    for axis in axes:
        places, step = ip.places(axis.new, axis.number, x.ndim).astype(dtype), axis.step(dtype, aligns_corners)
        if is_kept and axis.factor is not None:
            step = ew.where(as_tensor(is_kept(axis)), 1, step)
        # When it antialiases, PyTorch takes only its step from the corners.
        found = places * step if aligns_corners and not antialias else (places + 0.5) * step - 0.5
        if antialias:
            reach = axis.reach(aligns_corners)
            along[axis.number] = ip.taps_at(found, outside="excluded", stretch=ew.maximum(step, 1), reach=reach)
        else:
            along[axis.number] = ip.taps_at(ew.clip(found, 0, expose(axis.old - 1)) if mode == "linear" else found)
    filter = {"linear": ip.LINEAR, "cubic": ip.cubic(-0.5 if antialias else -0.75), "lanczos": ip.LANCZOS}[mode]
    return ip.rounded(ip.separably(x, along, filter), x.dtype)


def _number(size: Size, dtype: DType) -> Any:
    return as_tensor(expose(size)).astype(dtype)


def _rounds_back(times: int) -> bool:
    """Whether float32 gets each multiple of `times`, by its reciprocal, back to a whole number. For 41 it fails."""
    return float(np.float32(1 / times)) * times >= 1 - 2**-25
