"""The distinct elements of a tensor, in ascending order. Each NaN is distinct, and -0.0 equals 0.0."""

from __future__ import annotations

from typing import Any, NamedTuple

from bucketc.frontend.context import once
from bucketc.frontend.operations.compaction import flat_nonzero
from bucketc.frontend.operations.sorting import first_in_order
from bucketc.frontend.tensor import Tensor, as_tensor, operation
from bucketc.ir.dtypes import int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.indexed import LOOKED_UP, Invert, Lookup, Pad
from bucketc.ir.graph.nodes import Node, combine
from bucketc.symbolic.sizes import ONE


class UniqueAll(NamedTuple):
    values: Any
    indices: Any
    inverse_indices: Any
    counts: Any


class UniqueCounts(NamedTuple):
    values: Any
    counts: Any


class UniqueInverse(NamedTuple):
    values: Any
    inverse_indices: Any


def _at(vector: Node, places: Node) -> Node:
    return Lookup((vector, places), places.shape, vector.dtype, (LOOKED_UP,))


def runs(vector: Node) -> UniqueAll:
    """The same four, as nodes, for the runs of equal neighbours."""
    (length,), positions = vector.shape, g.iota(vector.shape, 0)
    before = Pad((vector,), vector.shape, vector.dtype, 0, ONE, False)
    is_first = combine("bitwise_or", combine("not_equal", vector, before), combine("equal", positions, 0))
    starts = flat_nonzero(is_first)
    numbers = combine("subtract", g.Scan((g.cast(is_first, int64),), vector.shape, int64, "add", 0), 1)
    left = combine("subtract", length, starts)
    counts = combine("subtract", left, Pad((left,), left.shape, int64, 0, -ONE, 0))
    return UniqueAll(_at(vector, starts), starts, numbers, counts)


def _unique(x: object) -> UniqueAll:
    def find() -> UniqueAll:
        ordered, order = (each.node for each in first_in_order(Tensor(g.flattened(node)), 0, False))
        values, starts, numbers, counts = runs(ordered)
        inverse = g.reshape(_at(numbers, Invert((order,), order.shape, int64)), node.shape)
        return UniqueAll(*map(Tensor, (values, _at(order, starts), inverse, counts)))

    node = as_tensor(x).node
    return once(("unique", node), find)


@operation
def unique_all(x: object, /) -> UniqueAll:
    """The distinct values, where each first occurs, which of them each element is, and how often each occurs."""
    return _unique(x)


@operation
def unique_counts(x: object, /) -> UniqueCounts:
    found = _unique(x)
    return UniqueCounts(found.values, found.counts)


@operation
def unique_inverse(x: object, /) -> UniqueInverse:
    found = _unique(x)
    return UniqueInverse(found.values, found.inverse_indices)


@operation
def unique_values(x: object, /) -> Tensor:
    return as_tensor(_unique(x).values)
