"""Index vectors whose length comes from data: where a mask is true, and what counts repeat."""

from __future__ import annotations

from bucketc.frontend.context import once
from bucketc.frontend.data_sizes import measured
from bucketc.ir.dtypes import bool_, float64, int64, uint32
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.indexed import Invert, Pad, Search
from bucketc.ir.graph.nodes import Node, combine
from bucketc.symbolic import sizes
from bucketc.symbolic.ranges import MAX_SIZE
from bucketc.symbolic.sizes import ONE, ZERO, Size


def flat_nonzero(x: Node) -> Node:
    """The indices in the flattened tensor. Tensors that one mask selects from get the same size."""
    return once(("nonzero", x), lambda: _flat_nonzero(g.flattened(g.cast(x, bool_))))


def _flat_nonzero(mask: Node) -> Node:
    """The mask is packed in words. An element's place is the count to its word's end, less the bits from its own on."""
    (length,) = mask.shape
    shape = count, _ = sizes.ceil_div(length, uint32.bits), sizes.as_size(uint32.bits)
    flags = g.reshape(Pad((mask,), (sizes.product(shape),), bool_, 0, ZERO, False), shape)
    bits = combine("bitwise_left_shift", g.Literal((), shape, uint32, 1), g.cast(g.iota(shape, 1), uint32))
    words = g.Reduce((combine("where", flags, bits, 0),), (count, ONE), uint32, "add", (1,))
    counts = g.cast(_bits_set(words), int64)
    ends = g.Scan((counts,), counts.shape, int64, "add", 0)
    total = measured(g.part(Pad((ends,), (count + 1, ONE), int64, 0, ONE, 0), 0, count, ONE), length)
    rest = combine("bitwise_right_shift", g.broadcast_to(words, shape), g.cast(g.iota(shape, 1), uint32))
    place = combine("subtract", g.broadcast_to(ends, shape), g.cast(_bits_set(rest), int64))
    places = combine("bitwise_or", place, combine("subtract", g.cast(combine("bitwise_and", rest, 1), int64), 1))
    return Invert((places,), (total,), int64)  # Where the bit is clear, the place is -1.


def _bits_set(words: Node) -> Node:
    """Neighbouring fields are added up, until each byte has its own count."""
    for width, ones in (1, 0x55555555), (2, 0x33333333), (4, 0x0F0F0F0F):
        halves = words, combine("bitwise_right_shift", words, width)
        words = combine("add", *(combine("bitwise_and", half, ones) for half in halves))
    return combine("bitwise_right_shift", combine("multiply", words, 0x01010101), 24)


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
