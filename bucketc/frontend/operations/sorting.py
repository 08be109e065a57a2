"""Sorting along an axis. Sorts are stable, and NaN is greater than any number."""

from __future__ import annotations

from typing import Any

from bucketc.errors import ArgumentError
from bucketc.frontend.context import require
from bucketc.frontend.operations.views import moveaxis, read_axes
from bucketc.frontend.tensor import Tensor, as_tensor, operation, read_size
from bucketc.ir.dtypes import int64
from bucketc.ir.graph.indexed import LOOKED_UP, Lookup
from bucketc.ir.graph.sorting import MAX_SORTED, Argsort
from bucketc.symbolic.conditions import at_least, at_most
from bucketc.symbolic.sizes import Size


def first_in_order(x: object, axis: int, descending: object, count: Size | None = None) -> tuple[Tensor, Tensor]:
    """The values and their indices."""
    if not isinstance(descending, bool):
        raise ArgumentError(f"descending must be True or False, not {descending!r}.")
    tensor = Tensor(as_tensor(x).node)
    (axis,) = read_axes((axis,), tensor.ndim)
    rows = moveaxis(tensor, axis, -1).node
    *batch, length = rows.shape
    require(at_most(length, MAX_SORTED), f"a row of {length} is too long to sort: the limit is {MAX_SORTED:,}")
    count = length if count is None else count
    require(at_least(count, 0) & at_most(count, length), f"cannot take the first {count} of a row of {length}")
    indices = Argsort((rows,), (*batch, count), int64, descending)
    values = Lookup((rows, indices), indices.shape, rows.dtype, (*range(len(batch)), LOOKED_UP))
    return moveaxis(Tensor(values), -1, axis), moveaxis(Tensor(indices), -1, axis)


@operation
def sort(x: object, /, *, axis: int = -1, descending: bool = False, stable: bool = True) -> Tensor:
    """The elements in order along an axis."""
    return first_in_order(x, axis, descending)[0]


@operation
def argsort(x: object, /, *, axis: int = -1, descending: bool = False, stable: bool = True) -> Tensor:
    """The indices that sort an axis. Equal elements keep their order."""
    return first_in_order(x, axis, descending)[1]


@operation
def top_k(x: object, k: Any, axis: int = -1) -> tuple[Tensor, Tensor]:
    """The `k` greatest along an axis, greatest first, and their indices. Ties go to the lower index."""
    return first_in_order(x, axis, True, read_size(k))
