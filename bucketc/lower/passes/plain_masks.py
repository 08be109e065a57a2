"""Models build a mask for every query and key. Often part is causal or a window, and the rest is small."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import chain

from bucketc.ir.dtypes import bool_, int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.nodes import Node
from bucketc.lower.passes.views import index_over, views_of
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ONE, Shape, Size

_MAX_DEPTH = 12
_MAX_TERM = 1 << 32  # Sums of a few such numbers and sizes do not wrap.


def with_plain_mask(node: Node) -> Node:
    if not isinstance(node, Attention) or node.is_ragged or not (mask := node.operands.get("mask")):
        return node
    index, rest = index_over(mask), []
    diagonals, horizons = ([] if size is None else [size] for size in (node.diagonal, node.horizon))
    distance = index[-1] - index[-2]
    wholes, bias = ([mask], None) if mask.dtype is bool_ else without_hiding(mask)
    for part in (part for whole in wholes for part in conditions(whole)):
        margins = [x for x in _margins(part, index) if x is None or not sizes.is_nonnegative(x)]
        above = [x + distance for x in margins if x is not None and not (x + distance).axes]
        below = [distance - x for x in margins if x is not None and (x + distance).axes and not (x - distance).axes]
        diagonals, horizons = diagonals + above, horizons + below
        if len(above) + len(below) < len(margins):
            rest.append(part)
    own = reduce(partial(g.combine, "bitwise_and"), rest) if rest else None
    if bias and not _is(bias, 0):
        own = g.combine("where", own, bias, -math.inf) if own else bias
    own = own and g.broadcast_to(shrunk(own), mask.shape)
    diagonal = reduce(sizes.minimum, diagonals) if diagonals else None
    horizon = reduce(sizes.maximum, horizons) if horizons else None
    return replace(node.with_operands(mask=own), diagonal=diagonal, horizon=horizon)


def without_hiding(bias: Node, depth: int = _MAX_DEPTH) -> tuple[list[Node], Node]:
    """Conditions outside which it is -inf, and its value within them. The least float hides nothing: in a row that
    has it throughout, all keys weigh the same."""
    match bias:
        case _ if not (depth and bias.dtype.is_float) or bias.dtype.is_float8:
            pass
        case g.Elementwise(op="where", args=(test, yes, no)) if _is(yes, -math.inf) or _is(no, -math.inf):
            kept, rest = (test, yes) if _is(no, -math.inf) else (g.combine("bitwise_invert", test), no)
            others, rest = without_hiding(rest, depth - 1)
            return [kept, *others], rest
        case g.View() | g.Elementwise(op="add" | "cast"):
            found, rests = zip(*(without_hiding(x, depth - 1) for x in bias.args), strict=True)
            kept_all = [replace(bias, args=(x,), dtype=bool_) if isinstance(bias, g.View) else x for x in chain(*found)]
            return kept_all, replace(bias, args=rests) if kept_all else bias
    return [], bias


def _is(x: Node, value: float) -> bool:
    return isinstance(base := views_of(x)[1], g.Literal) and base.value == value


def conditions(mask: Node, depth: int = _MAX_DEPTH) -> Iterator[Node]:
    """Masks of the same shape that all hold where this one does."""
    match mask:
        case g.Literal(value=True):
            return
        case g.View(args=(inner,)) if depth:
            yield from (replace(mask, args=(part,)) for part in conditions(inner, depth - 1))
        case g.Elementwise(op="bitwise_and") if depth:
            yield from (part for inner in mask.args for part in conditions(inner, depth - 1))
        case _:
            yield mask


def _margins(mask: Node, index: Shape) -> list[Size | None]:
    """Sizes that are all at least 0 just where the mask is true. None stands for what is not about positions."""
    is_inverted = False
    while isinstance(mask, g.View) or (isinstance(mask, g.Elementwise) and mask.op == "bitwise_invert"):
        if isinstance(mask, g.View):
            index = mask.source_index(index)
        else:
            is_inverted = not is_inverted
        mask = mask.args[0]
    if not (isinstance(mask, g.Elementwise) and mask.op in ("less", "less_equal")):
        return [None]
    (below, above), is_strict = mask.args[:: -1 if is_inverted else 1], (mask.op == "less") != is_inverted
    high = position(above, index)
    while isinstance(below, g.View):
        index = below.source_index(index)
        below = below.args[0]
    signs = (1, -1) if isinstance(below, g.Elementwise) and below.op == "abs" else (1,)
    low = position(below.args[0] if len(signs) > 1 else below, index)
    return [None if low is None or high is None else high - sign * low - is_strict for sign in signs]


def position(x: Node, index: Shape, depth: int = _MAX_DEPTH) -> Size | None:
    """Its value at an index, if it only adds up positions."""
    match x:
        case _ if x.dtype is not int64 or not depth:
            return None
        case g.Iota():
            return index[0]
        case g.SizeValue():
            return x.size
        case g.Literal() if abs(x.value) < _MAX_TERM:
            return sizes.as_size(int(x.value))
        case g.View():
            return position(x.args[0], x.source_index(index), depth - 1)
        case g.Elementwise(op="add" | "subtract"):
            a, b = (position(arg, index, depth - 1) for arg in x.args)
            return None if a is None or b is None else a + b if x.op == "add" else a - b
    return None


def shrunk(x: Node, depth: int = _MAX_DEPTH) -> Node:
    """The same, with size 1 along the axes on which it is only repeated."""
    if isinstance(x, g.Literal):
        return replace(x, shape=(ONE,) * len(x.shape))
    if not (depth and isinstance(x, g.Broadcast | g.Elementwise | g.Reshape)):
        return x
    args = [shrunk(arg, depth - 1) for arg in x.args]
    if isinstance(x, g.Reshape):
        shape = _reshaped(x.shape, x.args[0].shape, args[0].shape)
        return x if shape is None else g.reshape(args[0], shape)
    shape = tuple(ONE if all(arg.shape[k] == 1 for arg in args) else size for k, size in enumerate(x.shape))
    args = [g.broadcast_to(arg, shape) for arg in args]
    return args[0] if isinstance(x, g.Broadcast) else replace(x, args=tuple(args), shape=shape)


def _reshaped(target: Shape, full: Shape, small: Shape) -> Shape | None:
    """What a reshape from `full` to `target` makes of `small`, if it joins no axis that shrank to one that did not."""
    result: list[Size] = []
    while target and full:
        ends = ((i, j) for i in range(1, len(target) + 1) for j in range(1, len(full) + 1))
        i, j = next(((i, j) for i, j in ends if sizes.product(target[:i]) == sizes.product(full[:j])), (0, 0))
        if not i or not (small[:j] == full[:j] or sizes.product(small[:j]) == 1):
            return None
        result += target[:i] if small[:j] == full[:j] else [ONE] * i
        target, full, small = target[i:], full[j:], small[j:]
    return (*result, *target)
