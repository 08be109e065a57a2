"""Windows that slide over the spatial axes of (batch, channels, *space), for convolution and pooling."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bucketc.errors import OptionError, ShapeError, UnsupportedError
from bucketc.frontend.context import require
from bucketc.frontend.tensor import Tensor, read_size
from bucketc.ir.dtypes import Scalar
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least
from bucketc.symbolic.sizes import ZERO, Size, as_size


@dataclass(frozen=True)
class Slide:
    """How a window moves along one axis."""

    length: int
    stride: int
    dilation: int
    before: Size  # The padding. Below 0, the first window starts inside the axis.
    after: Size
    count: Size
    overhang: Size = ZERO  # How far the last window passes the padding.


def spatial_rank(x: Tensor) -> int:
    if x.ndim < 3:
        raise ShapeError(f"expected (batch, channels) and some spatial axes, not {x.node.shape}.")
    return x.ndim - 2


def for_each_axis(name: str, given: Any, rank: int) -> list[Any]:
    listed = list(given) if isinstance(given, tuple | list) else [given]
    if len(listed) not in (1, rank):
        raise ShapeError(f"{name} must be one value, or one for each of the {rank} spatial axes, not {given!r}.")
    return listed * (rank // len(listed))


def read_steps(name: str, given: Any, rank: int) -> list[int]:
    """Fixed and positive, as the lengths, strides and dilations of windows are."""
    values = [read_size(each).value for each in for_each_axis(name, given, rank)]
    if len(fixed := [each for each in values if each is not None]) < rank:
        raise UnsupportedError(f"{name} must be fixed, but it is dynamic.")
    if min(fixed) < 1:
        raise OptionError(f"{name} must be at least 1, not {given!r}.")
    return fixed


def read_padding(given: Any, rank: int) -> list[tuple[Size, Size]]:
    """For each axis a width, or a pair of them."""
    pairs = (for_each_axis("an axis's padding", each, 2) for each in for_each_axis("padding", given, rank))
    return [(read_size(before), read_size(after)) for before, after in pairs]


def slides(x: Tensor, window: Any, stride: Any, padding: Any, dilation: Any, ceil_mode: bool = False) -> list[Slide]:
    rank, mode = x.ndim - 2, padding if isinstance(padding, str) else "valid"
    if mode not in ("valid", "same", "same_lower"):
        raise OptionError(f"padding must be widths, 'valid', 'same' or 'same_lower', not {padding!r}.")
    steps = (read_steps(*each, rank) for each in (("window", window), ("stride", stride), ("dilation", dilation)))
    widths, result = read_padding(0 if isinstance(padding, str) else padding, rank), []
    for axis, (length, step, gap, (before, after)) in enumerate(zip(*steps, widths, strict=True), 2):
        size, span = x.node.shape[axis], (length - 1) * gap + 1
        if mode != "valid":
            count = sizes.ceil_div(size, step)
            total = sizes.maximum((count - 1) * step + span - size, 0)
            before = (total + (mode == "same_lower")) // 2
            result.append(Slide(length, step, gap, before, total - before, count))
            continue
        require(at_least(before, 0) & at_least(after, 0), f"the padding of axis {axis}, {before, after}, is negative")
        room = before + size + after - span
        count, overhang = _steps_in(room, step) + 1, ZERO
        if ceil_mode:  # No window may start in the padding at the end.
            count = sizes.minimum(sizes.ceil_div(room, step) + 1, sizes.ceil_div(before + size, step))
            overhang = sizes.maximum((count - 1) * step - room, 0)
        fits = at_least(count, 1) if ceil_mode else at_least(room, 0)
        require(fits, f"axis {axis}, of length {size}, is shorter than a window of {span}")
        result.append(Slide(length, step, gap, before, after, count, overhang))
    return result


def _steps_in(room: Size, step: int) -> Size:
    """`room // step`, as one division however many strided layers came before. That is PyTorch's form of it too."""
    earlier = (room - room.offset).atom
    if earlier and earlier.op == "floordiv" and (divisor := earlier.args[1].value or 0) > 0:
        return (earlier.args[0] + room.offset * divisor) // (divisor * step)
    return room // step


def unfold(x: Tensor, axis: int, count: Size, length: int, stride: int = 1, dilation: int = 1) -> Tensor:
    """In place of an axis, two: which window, and where in it. The caller knows that they lie inside."""
    shape = (*x.node.shape[:axis], count, as_size(length), *x.node.shape[axis + 1 :])
    return Tensor(g.Unfold((x.node,), shape, x.dtype, axis, stride, dilation))


def laid_out(x: Tensor, along: Sequence[Slide], fill: Scalar) -> Any:
    """The axes are the batch, the channels, and for each spatial axis the window and the place in it."""
    fill = np.array(fill, x.dtype.dtype).item()
    image, starts = _without_padding(x.node, fill)
    for axis, each in enumerate(along, 2):
        length = each.before + x.node.shape[axis] + each.after + each.overhang
        image = padded(image, axis, each.before + starts[axis], length, fill)
    x = Tensor(image)
    for axis, each in reversed(list(enumerate(along, 2))):
        x = unfold(x, axis, each.count, each.length, each.stride, each.dilation)
    return x


def padded(x: g.Node, axis: int, start: Size, length: Size, fill: Scalar = 0) -> g.Node:
    if start == 0 and length == x.shape[axis]:
        return x
    return ix.Pad((x,), g.resized(x.shape, axis, length), x.dtype, axis, start, fill)


def _without_padding(x: g.Node, fill: Scalar) -> tuple[g.Node, list[Size]]:
    """Where the user has padded spatial axes with `fill`: what lies inside, and where on each axis it starts."""
    starts = [ZERO] * len(x.shape)
    while isinstance(x, ix.Concat) and x.axis > 1:
        others = [k for k, part in enumerate(x.args) if not _is_filled(part, fill)]
        if len(others) != 1:
            break
        starts[x.axis] += sizes.total(part.shape[x.axis] for part in x.args[: others[0]])
        x = x.args[others[0]]
    return x, starts


def _is_filled(x: g.Node, fill: Scalar) -> bool:
    return isinstance(x, g.Literal) and x.value == fill and np.signbit(x.value) == np.signbit(fill)


def within(rank: int) -> tuple[int, ...]:
    """The axes that run through a window, once windows are laid out."""
    return tuple(range(3, 2 + 2 * rank, 2))
