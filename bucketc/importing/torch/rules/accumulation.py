"""Operators whose writes to one element all count."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.operations import creation, elementwise, indexing, views
from bucketc.frontend.tensor import Tensor
from bucketc.importing.torch.rules.indexing import along_an_axis, scattered
from bucketc.importing.torch.rules.table import OperatorCall, axis_of, rule
from bucketc.ir.ops import identity
from bucketc.symbolic.sizes import ZERO

_REDUCERS = {"sum": "add", "mean": "add", "add": "add", "prod": "multiply", "multiply": "multiply"}
_REDUCERS |= {"amax": "maximum", "amin": "minimum"}


def _reduced(x: Tensor, key: Any, values: Any, reduce: str, include_self: bool) -> Any:
    op = _REDUCERS[reduce]
    base = x if include_self else indexing.at(x)[key].set(identity(op, x.dtype))
    if reduce != "mean":
        return indexing.accumulate(base, key, values, op)
    counts = elementwise.maximum(indexing.at(creation.full(x.shape, int(include_self)))[key].add(1), 1)
    totals = indexing.at(base.astype(x.dtype.widened))[key].add(values.astype(x.dtype.widened))
    return (totals / counts.astype(totals.dtype) if x.dtype.is_float else totals // counts).astype(x.dtype)


@rule("scatter_reduce.two scatter_add.default scatter.reduce scatter.value_reduce")
@along_an_axis
def _scatter_reduce(
    call: OperatorCall,
    x: Tensor,
    dim: int,
    indices: Tensor,
    source: Any,
    reduce: str = "sum",
    *,
    include_self: bool = True,
) -> Any:
    if ZERO in indices.node.shape:
        return x
    return _reduced(x, *scattered(call, x, dim, indices, source), reduce, include_self)


@rule("index_reduce.default index_add.default")
@along_an_axis
def _index_reduce(
    call: OperatorCall,
    x: Tensor,
    dim: int,
    indices: Tensor,
    source: Any,
    reduce: str = "sum",
    *,
    include_self: bool = True,
    alpha: Any = 1,
) -> Any:
    key, values = (*[slice(None)] * axis_of(x, dim), indices.reshape(indices.size)), call.typed(source)
    is_scaled = not (isinstance(alpha, int | float) and alpha == 1)
    return _reduced(x, key, values * call.typed(alpha) if is_scaled else values, reduce, include_self)


@rule("put")
def _put(call: OperatorCall, x: Tensor, indices: Tensor, source: Tensor, accumulate: bool) -> Any:
    place, values = indexing.at(x.reshape(x.size))[indices.reshape(indices.size)], source.reshape(source.size)
    return views.reshape(place.add(values) if accumulate else place.set(values), x.shape)
