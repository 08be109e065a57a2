"""The distinct elements of a tensor, in ascending order. Each NaN is distinct, and -0.0 equals 0.0."""

from __future__ import annotations

from typing import Any, NamedTuple

from bucketc.errors import UnsupportedError
from bucketc.frontend.context import once
from bucketc.frontend.operations import reductions
from bucketc.frontend.operations.compaction import flat_nonzero
from bucketc.frontend.operations.sorting import argsort
from bucketc.frontend.operations.views import moveaxis
from bucketc.frontend.tensor import Tensor, as_tensor, operation
from bucketc.ir.dtypes import int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.indexed import Invert, Pad, rows_at
from bucketc.ir.graph.nodes import Node, combine
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ONE

_MOST_COLUMNS = 64  # Each takes a sort.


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


def _runs(rows: Node, order: Node) -> UniqueAll:
    """Those of equal rows, when they are taken in this order."""
    ordered, (length,) = rows_at(rows, order), order.shape
    differs = combine("not_equal", ordered, Pad((ordered,), rows.shape, rows.dtype, 0, ONE, False))
    differs = reductions.any(Tensor(differs), axis=tuple(range(1, len(rows.shape)))).node
    is_first = combine("bitwise_or", differs, combine("equal", g.iota(order.shape, 0), 0))
    starts = flat_nonzero(is_first)
    numbers = combine("subtract", g.Scan((g.cast(is_first, int64),), order.shape, int64, "add", 0), 1)
    left = combine("subtract", length, starts)
    counts = combine("subtract", left, Pad((left,), left.shape, int64, 0, -ONE, 0))
    inverse = numbers if isinstance(order, g.Iota) else rows_at(numbers, Invert((order,), order.shape, int64))
    return UniqueAll(*map(Tensor, (rows_at(ordered, starts), rows_at(order, starts), inverse, counts)))


def unique_slices(x: Tensor, axis: int, consecutive: bool = False) -> UniqueAll:
    """Those along an axis, in the order of a dictionary. Or if `consecutive`, one of each run of equal neighbours."""
    moved = moveaxis(x, axis, 0)
    order: Any = Tensor(g.iota(moved.node.shape[:1], 0))
    if not consecutive:
        rows = Tensor(g.reshape(moved.node, (moved.node.shape[0], sizes.product(moved.node.shape[1:]))))
        if not isinstance(width := rows.shape[1], int) or width > _MOST_COLUMNS:
            raise UnsupportedError(
                f"slices of {width} elements cannot be sorted: the limit is a fixed {_MOST_COLUMNS}."
            )
        for column in reversed(range(width)):
            order = order[argsort(rows[order, column])]
    found = _runs(moved.node, order.node)
    return found._replace(values=moveaxis(found.values, 0, axis))


def _unique(x: object) -> UniqueAll:
    def find() -> UniqueAll:
        found = _runs(flat := g.flattened(node), argsort(Tensor(flat)).node)
        return found._replace(inverse_indices=Tensor(g.reshape(found.inverse_indices.node, node.shape)))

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
