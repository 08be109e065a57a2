"""Index vectors whose length comes from data: where a mask is true, and what counts repeat."""

from __future__ import annotations

from bucketc.frontend.context import once
from bucketc.frontend.data_sizes import measured
from bucketc.ir.dtypes import bool_, float64, int32, int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.indexed import Invert, Pad, Search
from bucketc.ir.graph.nodes import Node, combine
from bucketc.symbolic import sizes
from bucketc.symbolic.ranges import MAX_SIZE
from bucketc.symbolic.sizes import ONE, ZERO, Size

_BLOCK = 1024  # Elements that are counted together before the wait, and placed together after it.


def flat_nonzero(x: Node) -> Node:
    """The indices in the flattened tensor. Tensors that one mask selects from get the same size."""
    return once(("nonzero", x), lambda: _flat_nonzero(g.flattened(g.cast(x, bool_))))


def _flat_nonzero(mask: Node) -> Node:
    (length,) = mask.shape
    width = sizes.as_size(min(length.value or _BLOCK, _BLOCK))
    blocks = sizes.ceil_div(length, width)
    flags = g.reshape(Pad((mask,), (blocks * width,), bool_, 0, ZERO, False), (blocks, width))
    ones = g.cast(flags, int32)
    counts = g.cast(g.Reduce((ones,), (blocks, ONE), int32, "add", (1,)), int64)
    count = measured(g.Reduce((counts,), (ONE, ONE), int64, "add", (0,)), length)
    before = combine("subtract", g.Scan((counts,), counts.shape, int64, "add", 0), combine("add", counts, 1))
    within = g.cast(g.Scan((ones,), ones.shape, int32, "add", 1), int64)
    places = combine("where", flags, combine("add", g.broadcast_to(before, flags.shape), within), -1)
    return Invert((places,), (count,), int64)


def nonzero_indices(x: Node) -> list[Node]:
    """A vector of coordinates for each axis."""
    rest, found = flat_nonzero(x), []
    for size in x.shape[:0:-1]:
        found.append(combine("remainder", rest, size))
        rest = combine("floor_divide", rest, size)
    return [rest, *reversed(found)]


def repeated_indices(counts: Node, length: Size | None = None) -> Node:
    """Each index of a vector, as often as it says. If no `length` is given, a negative count makes that negative."""
    counts = g.cast(counts, int64)

    def total() -> Size:
        least = combine("minimum", g.Reduce((counts,), (ONE,), int64, "minimum", (0,)), 0)
        exact, rough = (g.Reduce((x,), (ONE,), x.dtype, "add", (0,)) for x in (counts, g.cast(counts, float64)))
        whole = combine(
            "where", combine("less", rough, float(MAX_SIZE)), exact, int64.limits[1]
        )  # It may have wrapped.
        return measured(combine("where", combine("less", least, 0), least, whole))

    length = length or once(("repeat", counts), total)
    ends = g.Scan((counts,), counts.shape, int64, "add", 0)
    return Search((ends, g.iota((length,), 0)), (length,), int64, True)
