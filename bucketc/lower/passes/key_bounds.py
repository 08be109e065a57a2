"""For each block of queries, the first and the last key that a mask may let it see. Attention skips the others."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce

from bucketc.ir.dtypes import bool_, int64
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import BOUND_ROWS, BOUNDS
from bucketc.ir.graph.nodes import Node, combine
from bucketc.lower.passes.plain_masks import shrunk, without_hiding
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ONE, Size

_MAX_DEPTH = 8
_OPPOSITES = {"less": "less_equal", "less_equal": "less", "equal": "not_equal", "not_equal": "equal"}


def key_bounds(mask: Node) -> dict[str, Node]:
    """The operands "first" and "stop", unless nothing can be told without going through the whole mask."""
    *batch, _, rows, keys = mask.shape
    blocks = sizes.ceil_div(rows, BOUND_ROWS)
    parts = [mask] if mask.dtype is bool_ else without_hiding(mask)[0]
    if not (may_see := reduce(_both, (_may_see(part, False, blocks, _MAX_DEPTH) for part in parts), None)):
        return {}
    # The stop is found as the first key from the other end, so one reduction finds both.
    shape, side = (*may_see.shape[:-1], sizes.as_size(2), keys), len(batch) + 2
    may_see = g.broadcast_to(g.reshape(may_see, (*shape[:side], ONE, may_see.shape[-1])), shape)
    key, is_first = g.iota(shape, side + 1), combine("equal", g.iota(shape, side), 0)
    own = combine("where", is_first, key, combine("subtract", keys - 1, key))
    found = combine("minimum", _reduced("minimum", combine("where", may_see, own, keys), side + 1), keys)
    ends = combine("where", combine("equal", g.iota(found.shape, side), 0), found, combine("subtract", keys, found))
    ends = g.broadcast_to(g.reshape(ends, shape[:-1]), (*batch, ONE, blocks, shape[side]))
    return {role: g.part(ends, side, sizes.as_size(k), ONE) for k, role in enumerate(BOUNDS)}


def _reduced(op: str, x: Node, axis: int) -> Node:
    return g.Reduce((x,), g.reduced_shape(x.shape, (axis,)), x.dtype, op, (axis,))


def _joined(op: str, a: Node, b: Node) -> Node:
    shape = tuple(y if x == 1 else x for x, y in zip(a.shape, b.shape, strict=True))
    return combine(op, g.broadcast_to(a, shape), g.broadcast_to(b, shape))


def _opened(x: Node, depth: int) -> g.Elementwise | None:
    """An elementwise operation behind views, as one on the views of its operands."""
    if isinstance(x, g.Broadcast | g.Reshape) and depth and (inner := _opened(x.args[0], depth - 1)):
        return replace(inner, args=tuple(replace(x, args=(y,), dtype=y.dtype) for y in inner.args), shape=x.shape)
    return x if isinstance(x, g.Elementwise) else None


def _may_see(mask: Node, is_inverted: bool, blocks: Size, depth: int) -> Node | None:
    """For each block or for all, false only at keys that it does not see. None stands for true throughout."""
    if (small := shrunk(mask)).shape[-3:-1] == (ONE, ONE):
        return None if small.shape[-1] == 1 else combine("bitwise_invert", small) if is_inverted else small
    if not (depth and (own := _opened(mask, _MAX_DEPTH))):
        return None
    if own.op == "bitwise_invert":
        return _may_see(own.args[0], not is_inverted, blocks, depth - 1)
    if own.op in ("bitwise_and", "bitwise_or"):
        a, b = (_may_see(x, is_inverted, blocks, depth - 1) for x in own.args)
        return _both(a, b) if (own.op == "bitwise_and") != is_inverted else a and b and _joined("bitwise_or", a, b)
    if own.op in _OPPOSITES and own.args[0].dtype.is_int:
        a, b = map(shrunk, own.args[:: -1 if is_inverted else 1])
        return _may_hold(_OPPOSITES[own.op] if is_inverted else own.op, a, b, blocks)
    return None


def _both(a: Node | None, b: Node | None) -> Node | None:
    return _joined("bitwise_and", a, b) if a and b else a or b


def _may_hold(op: str, a: Node, b: Node, blocks: Size) -> Node | None:
    """A comparison of a query's number with a key's holds only if it does for the range of those in the block."""
    if op == "not_equal" or not (a.shape[-3] == b.shape[-3] == 1):
        return None
    if op == "equal":
        return _both(_may_hold("less_equal", a, b, blocks), _may_hold("less_equal", b, a, blocks))
    if a.shape[-1] == b.shape[-2] == 1:
        return _joined(op, _in_blocks("minimum", a, blocks), b)
    return _joined(op, a, _in_blocks("maximum", b, blocks)) if a.shape[-2] == b.shape[-1] == 1 else None


def _in_blocks(op: str, x: Node, blocks: Size) -> Node:
    """A column, reduced over each block. The last query stands in for those past the end."""
    *batch, rows, _ = x.shape
    if rows == 1:
        return x
    shape, down = (*[ONE] * len(batch), blocks, sizes.as_size(BOUND_ROWS)), len(batch)
    query = combine("add", combine("multiply", g.iota(shape, down), BOUND_ROWS), g.iota(shape, down + 1))
    operands = g.reshape(x, x.shape[:-1]), g.cast(combine("minimum", query, rows - 1), int64)
    return _reduced(op, ix.Lookup(operands, (*batch, *shape[-2:]), x.dtype, (*range(down), ix.LOOKED_UP)), down + 1)
