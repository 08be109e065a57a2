"""Models build a mask for every query and key. Often part is causal, and the rest is one row for each sequence."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce

from bucketc.ir.dtypes import bool_, int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.nodes import Node
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ONE, ZERO, Shape, Size

_MAX_DEPTH = 12
_MAX_TERM = 1 << 32  # Sums of a few such numbers and sizes do not wrap.


def with_plain_mask(node: Node) -> Node:
    if not (isinstance(node, Attention) and len(node.args) == 4):
        return node
    mask, diagonal, rest = node.args[3], node.diagonal, []
    axes = [sizes.axis(f"i{k}", size) for k, size in enumerate(mask.shape)]
    index = tuple(ZERO if axis.extent == 1 else axis.size for axis in axes)
    for part in _conditions(mask, _MAX_DEPTH) if mask.dtype is bool_ else [mask]:
        margin = _margin(part, index)
        if margin is not None and not (offset := margin - index[-2] + index[-1]).axes:
            diagonal = offset if diagonal is None else sizes.minimum(diagonal, offset)
        elif margin is None or not sizes.is_nonnegative(margin):
            rest.append(part)
    masks = [g.broadcast_to(_shrunk(reduce(partial(g.combine, "bitwise_and"), rest)), mask.shape)] if rest else []
    return replace(node, args=(*node.args[:3], *masks), diagonal=diagonal)


def _conditions(mask: Node, depth: int) -> Iterator[Node]:
    """Masks of the same shape that all hold where this one does."""
    match mask:
        case g.Literal(value=True):
            return
        case g.View(args=(inner,)) if depth:
            yield from (replace(mask, args=(part,)) for part in _conditions(inner, depth - 1))
        case g.Elementwise(op="bitwise_and") if depth:
            yield from (part for inner in mask.args for part in _conditions(inner, depth - 1))
        case _:
            yield mask


def _margin(mask: Node, index: Shape) -> Size | None:
    """A size that is at least 0 just where the mask is true, if it only compares positions."""
    is_inverted = False
    while isinstance(mask, g.View) or (isinstance(mask, g.Elementwise) and mask.op == "bitwise_invert"):
        if isinstance(mask, g.View):
            index = mask.source_index(index)
        else:
            is_inverted = not is_inverted
        mask = mask.args[0]
    if not (isinstance(mask, g.Elementwise) and mask.op in ("less", "less_equal")):
        return None
    low, high = (_position(x, index, _MAX_DEPTH) for x in mask.args)
    if low is None or high is None:
        return None
    margin = high - low - (mask.op == "less")
    return -margin - 1 if is_inverted else margin


def _position(x: Node, index: Shape, depth: int) -> Size | None:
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
            return _position(x.args[0], x.source_index(index), depth - 1)
        case g.Elementwise(op="add" | "subtract"):
            a, b = (_position(arg, index, depth - 1) for arg in x.args)
            return None if a is None or b is None else a + b if x.op == "add" else a - b
    return None


def _shrunk(x: Node, depth: int = _MAX_DEPTH) -> Node:
    """The same, with size 1 along the axes on which it is only repeated."""
    if isinstance(x, g.Literal):
        return replace(x, shape=(ONE,) * len(x.shape))
    if not (depth and isinstance(x, g.Broadcast | g.Elementwise | g.Reshape)):
        return x
    args = [_shrunk(arg, depth - 1) for arg in x.args]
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
