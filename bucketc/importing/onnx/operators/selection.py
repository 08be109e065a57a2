"""Operators whose results have sizes that come from data."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.operations import indexing, joining, searching, sets, sorting
from bucketc.frontend.tensor import Tensor
from bucketc.importing.onnx.table import rule


@rule("NonZero")
def _nonzero(x: Tensor) -> Any:
    found = joining.stack(searching.nonzero(x if x.ndim else x.reshape(1)))
    return found if x.ndim else found[:0]


@rule("Compress")
def _compress(x: Tensor, condition: Tensor, *, axis: int | None = None) -> Any:
    return indexing.take(x, *searching.nonzero(condition), axis=axis)


@rule("Unique")
def _unique(x: Tensor, *, sorted: int, axis: int | None = None) -> Any:
    found = sets.unique_all(x.reshape(x.size)) if axis is None else sets.unique_slices(x, axis)
    if sorted:
        return found
    order = sorting.argsort(found.indices)
    values, numbers = indexing.take(found.values, order, axis=axis), sorting.argsort(order)
    return values, found.indices[order], numbers[found.inverse_indices], found.counts[order]
