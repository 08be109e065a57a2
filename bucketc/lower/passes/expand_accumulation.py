"""An accumulating write with no atomics.

A GPU sorts the writes by place, totals each place's, and writes each place once. A CPU makes them in their order.
"""

from __future__ import annotations

from bucketc.ir.dtypes import int64
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.nodes import Node, combine
from bucketc.ir.graph.sorting import Argsort, SegmentTotals
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ONE


def accumulated(node: ix.Accumulate, coordinates: list[Node], on_gpu: bool) -> Node:
    """The first of the `coordinates` is negative where any is out of range."""
    (base, values), wide = node.args[:2], node.dtype.widened
    followed = [axis for axis in node.follows if axis != ix.LOOKED_UP]
    order = (*(k for k in range(len(values.shape)) if k not in followed), *followed)
    values = g.Permute((values,), tuple(values.shape[k] for k in order), values.dtype, order)
    inner = values.shape[len(order) - len(followed) :]
    count = sizes.product(values.shape[: len(order) - len(followed)])
    rows = g.reshape(values, (count, sizes.product(inner)))
    places, shape, spread = [g.reshape(x, (count,)) for x in coordinates], (count, *inner), (count, *[ONE] * len(inner))
    follows = tuple(axis if axis == ix.LOOKED_UP else 1 + followed.index(axis) for axis in node.follows)
    if places and not on_gpu:
        stored = (g.reshape(ix.Stored((x,), x.shape, int64), spread) for x in places)
        args = base, g.reshape(read_first(values, base), shape), *stored
        return ix.Update(args, node.shape, node.dtype, follows, "", node.starts, node.steps, f"{node.op} in order")
    if places:
        places, rows = _totals(node, places, rows)
        rows = _where_written(rows, places[0])
    first, places = places[:1], [g.reshape(x, spread) for x in places]
    lengths = tuple(
        size if axis == ix.LOOKED_UP else shape[axis] for size, axis in zip(base.shape, follows, strict=True)
    )
    part = g.Slice((base,), lengths, base.dtype, node.starts, node.steps)
    old = ix.Lookup((part, *places), shape, base.dtype, follows) if places else g.reshape(part, shape)
    new = g.cast(combine(node.op, g.cast(old, wide), g.reshape(g.cast(rows, wide), shape)), node.dtype)
    # All is read before anything is written, so that the update can be made in place.
    new = ix.Stored((g.reshape(new, rows.shape),), rows.shape, node.dtype)
    args = base, g.reshape(_where_written(new, *first) if coordinates else new, shape), *places
    return ix.Update(args, node.shape, node.dtype, follows, "", node.starts, node.steps)


def read_first(values: Node, base: Node) -> Node:
    """Whatever reads the base does so before it is written, so that an update can be made in place."""
    reads_base = isinstance(base, g.Input) and base in g.sort_nodes([values])
    return ix.Stored((values,), values.shape, values.dtype) if reads_base else values


def _where_written(rows: Node, coordinate: Node) -> Node:
    """The other rows are not read."""
    return ix.rows_at(rows, combine("where", combine("less", coordinate, 0), -1, g.iota(coordinate.shape, 0)))


def _totals(node: ix.Accumulate, coordinates: list[Node], rows: Node) -> tuple[list[Node], Node]:
    """Both in the order of the places. Only the last write to each place has coordinates that are in range."""
    place = coordinates[0]
    for coordinate, extent in zip(coordinates[1:], node.extents[1:], strict=True):
        place = combine("add", combine("multiply", place, extent), coordinate)
    place = combine("where", combine("less", coordinates[0], 0), -1, place)
    place = ix.Stored((place,), place.shape, int64)
    order = Argsort((place,), place.shape, int64, False)
    place = ix.Stored((ix.rows_at(place, order),), place.shape, int64)
    totals = SegmentTotals((place, order, rows), rows.shape, rows.dtype.widened, node.op)
    following = ix.Window((place,), place.shape, int64, 0, -ONE, -1)
    rest: Node = combine("where", combine("not_equal", place, following), place, -1)
    found = []
    for extent in reversed(node.extents[1:]):
        found.append(combine("remainder", rest, extent))
        rest = combine("floor_divide", rest, sizes.maximum(extent, 1))
    return [rest, *reversed(found)], totals
