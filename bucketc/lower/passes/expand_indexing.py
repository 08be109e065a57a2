"""Writes joins, gathers and scatters in windows, lookups and updates, with every check spelled out."""

from __future__ import annotations

from dataclasses import replace
from functools import partial, reduce

import numpy as np

from bucketc.ir.dtypes import bool_, int64, uint64
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.nodes import Node, combine
from bucketc.lower.passes.expand_accumulation import accumulated, read_first
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, Shape

MAX_JOINED = 8  # More operands than this are joined in a tree, whose parts can become groups.


def expand(node: Node, on_gpu: bool) -> Node:
    match node:
        case ix.Concat():
            return _concat(list(node.args), node.axis, node)
        case ix.Pad():
            return ix.Window(node.args, node.shape, node.dtype, node.axis, node.start, node.fill)
        case ix.Gather():
            return _gather(node)
        case ix.Accumulate():
            return accumulated(node, _coordinates(node)[0] if node.indices else [], on_gpu)
        case ix.Scatter():
            return _scatter(node)
        case ix.Invert(args=(places,)):
            numbers = g.reshape(g.Iota((), (sizes.product(places.shape),), int64), places.shape)
            args = ix.Undefined((), node.shape, int64), numbers, places
            return ix.Update(args, node.shape, int64, (ix.LOOKED_UP,), "", (ZERO,), (1,))
        case ix.Search(args=(haystack, values)):
            empty = 0 in haystack.shape
            return g.Literal((), node.shape, int64, 0) if empty else replace(node, args=(_stored(haystack), values))
    return node


def _stored(x: Node) -> Node:
    return x if isinstance(x, g.Input | g.Constant | g.Parameter) else ix.Stored((x,), x.shape, x.dtype)


def _concat(parts: list[Node], axis: int, whole: Node) -> Node:
    parts = [part for part in parts if part.shape[axis] != 0]
    if len(parts) > MAX_JOINED:
        count = -(-len(parts) // MAX_JOINED)
        parts = [_concat(parts[k : k + count], axis, whole) for k in range(0, len(parts), count)]
    if len(parts) == 1:
        return parts[0]
    shape = g.resized(whole.shape, axis, sizes.total(part.shape[axis] for part in parts))
    result: Node | None = None
    start = ZERO
    for part in parts:
        window = ix.Window((part,), shape, whole.dtype, axis, start)
        result = (
            window if result is None else combine("where", combine("less", g.iota(shape, axis), start), result, window)
        )
        start += part.shape[axis]
    assert result, "an empty result is folded before this"
    return result


def _coordinates(node: ix.Indexed) -> tuple[list[Node], Node]:
    """Each index, counted from the front, and where they are all in range. Elsewhere the call is flagged."""
    coordinates, fits = [], []
    for index, extent in zip(node.indices, node.extents, strict=True):
        index = g.cast(combine("minimum", index, int64.limits[1]) if index.dtype is uint64 else index, int64)
        coordinates.append(combine("where", combine("less", index, 0), combine("add", index, extent), index))
        fits.append(combine("less", g.cast(coordinates[-1], uint64), extent))
    inside, first = reduce(partial(combine, "bitwise_and"), fits), coordinates[0]
    operands = combine("where", inside, first, -1), combine("bitwise_invert", inside)
    coordinates[0] = ix.Check(operands, first.shape, int64, node.fault)
    return coordinates, combine("less_equal", 0, coordinates[0])


def _gather(node: ix.Gather) -> Node:
    coordinates, inside = _coordinates(node)
    values = ix.Lookup((node.args[0], *coordinates), node.shape, node.dtype, node.follows)
    return combine("where", g.broadcast_to(inside, node.shape), values, 0)


def _scatter(node: ix.Scatter) -> Node:
    base, values = node.args[:2]
    coordinates = _coordinates(node)[0] if node.indices else []
    if coordinates and not _are_distinct(node):
        coordinates[0] = combine("where", _is_last(coordinates, node.extents), coordinates[0], -1)
    args = base, read_first(values, base), *coordinates
    return ix.Update(args, node.shape, node.dtype, node.follows, "", node.starts, node.steps)


def _are_distinct(node: ix.Scatter) -> bool:
    index, *others = node.indices
    while isinstance(index, g.Reshape):
        index = index.args[0]
    # As in a cache's positions. Below 0 they would wrap, and might meet.
    if isinstance(index, g.Elementwise) and index.op == "add":
        index = next((a for a, b in (index.args, index.args[::-1]) if _is_count(b)), index)
    if sizes.product(index.shape) == 1 or isinstance(index, g.Iota):
        return True
    data = index.data if isinstance(index, g.Constant) and not others else np.array([-1])
    return bool(data.min() >= 0 and np.unique(data).size == data.size)


def _is_count(x: Node) -> bool:
    while isinstance(x, g.View):
        x = x.args[0]
    return (
        sizes.is_nonnegative(x.size)
        if isinstance(x, g.SizeValue)
        else isinstance(x, g.Literal) and 0 <= x.value < 1 << 62
    )


def _is_last(coordinates: list[Node], extents: Shape) -> Node:
    """Which writes no later one covers. Each place that is written notes the greatest number among its writes."""
    shape, follows = coordinates[0].shape, (ix.LOOKED_UP,) * len(extents)
    numbers = g.reshape(g.Iota((), (sizes.product(shape),), int64), shape)
    table: Node = ix.Undefined((), extents, int64)
    for mode in ("any", "maximum"):  # The first gives those places a value, so the table needs no clearing.
        whole = (ZERO,) * len(extents), (1,) * len(extents)
        table = ix.Update((table, numbers, *coordinates), extents, int64, follows, "", *whole, mode)
    winners = ix.Lookup((table, *coordinates), shape, int64, follows)
    return g.Elementwise((winners, numbers), shape, bool_, "equal")
