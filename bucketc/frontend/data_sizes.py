"""Turns a tensor's value into a size, at the cost of a wait for the device."""

from __future__ import annotations

from bucketc.errors import ShapeError
from bucketc.frontend.context import current_trace, is_tracing, once
from bucketc.ir.dtypes import int64, uint64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.custom import Custom
from bucketc.ir.graph.measures import Measure
from bucketc.reference.evaluator import evaluate_nodes
from bucketc.symbolic.ranges import MAX_SIZE
from bucketc.symbolic.sizes import Atom, Size, as_size


def measured(value: g.Node, most: Size | None = None) -> Size:
    """An integer of one element, which must not be negative. It is known never to pass `most`."""

    def measure() -> Size:
        if (known := _known(number := _as_int64(value))) is not None:
            if known < 0:
                raise ShapeError(f"a size cannot be {known}.")
            return as_size(known)
        measures = current_trace().measures
        measures.append(Measure((number,), (), int64, f"data.{len(measures)}", most))
        return measures[-1].dim.size

    return once(("size", value), measure)


def measured_with_sign(value: g.Node) -> Size:
    """No dimension is negative, so it is the difference of two. Past the greatest size it is cut short."""

    def measure() -> Size:
        number = g.combine("minimum", g.combine("maximum", _as_int64(value), -MAX_SIZE), MAX_SIZE)
        above, below = (g.combine("maximum", x, 0) for x in (number, g.combine("negative", number)))
        return measured(above) - measured(below)

    return once(("signed size", value), measure)


def is_from_data(dim: Atom) -> bool:
    return any(each.dim == dim for each in current_trace().measures)


def _as_int64(value: g.Node) -> g.Node:
    value = g.combine("minimum", value, int64.limits[1]) if value.dtype is uint64 else value
    return g.reshape(g.cast(value, int64), ())


def _known(value: g.Node) -> int | None:
    nodes = g.sort_nodes([value])
    varies = (isinstance(x, g.Input | g.Parameter | Custom) or any(n.value is None for n in x.sizes) for x in nodes)
    return None if is_tracing() and any(varies) else int(evaluate_nodes(nodes, [value], {}, {})[0])
