"""Operators whose writes to one element all count."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.operations import creation, elementwise, indexing, reductions, searching, views
from bucketc.frontend.tensor import Tensor, expose
from bucketc.importing.torch.rules.indexing import along_an_axis, clamped_key, scattered
from bucketc.importing.torch.rules.table import OperatorCall, axis_of, rule
from bucketc.ir.dtypes import float64, int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.ops import identity
from bucketc.symbolic.sizes import ZERO

_FEW_BINS = 256  # Comparing each element with them all takes one launch, and no longer than a sort.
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


@rule("embedding_bag _embedding_bag _embedding_bag_forward_only")
def _embedding_bag(call: OperatorCall, weight: Tensor, indices: Tensor, offsets: Tensor, *options: Any) -> Any:
    """Indices that are in no bag go to a further one, which is dropped."""
    mode, factors, padding = options[1], options[3], options[5] if len(options) > 5 else None
    (count, width), wide = map(expose, call.shape), weight.dtype.widened
    bags = searching.searchsorted(offsets, creation.arange(indices.size), side="right") - 1
    is_padding = False if padding is None or padding < 0 else indices == padding
    bags = elementwise.where((bags < 0) | is_padding, count, bags)
    rows = weight[indices].astype(wide)
    rows = rows if factors is None else rows * factors.astype(wide)[:, None]
    totals = _reduced(
        creation.zeros((count + 1, width), dtype=wide), bags, rows, ("sum", "mean", "amax")[mode], mode == 0
    )
    return [call.typed(totals[:count]), None, None, None]


@rule("histc")
def _histogram(call: OperatorCall, x: Tensor, bins: Any, low: Any, high: Any) -> Any:
    values = x.reshape(x.size).astype(x.dtype.widened if x.dtype.is_float else float64)
    if low == high:
        low, high = reductions.min(values), reductions.max(values)
        low, high = low - (low == high), high + (low == high)
    places = elementwise.minimum(((values - low) * bins / (high - low)).astype(int64), bins - 1)
    places = elementwise.where((values >= low) & (values <= high), places, bins)
    if isinstance(bins, int) and bins <= _FEW_BINS:
        return call.typed(searching.count_nonzero(creation.arange(bins)[:, None] == places, axis=1))
    return call.typed(indexing.at(creation.zeros(bins + 1, dtype=int64))[places].add(1)[:bins])


@rule("histogram")
def _histogram_and_edges(
    call: OperatorCall, x: Tensor, bins: Any, *, range: Any = None, weight: Any = None, density: bool = False
) -> Any:
    values, edges = x.reshape(x.size), bins
    if not isinstance(bins, Tensor):
        low, high = range or ((reductions.min(values), reductions.max(values)) if x.size != 0 else (0.0, 1.0))
        edges = creation.linspace(low - 0.5 * (low == high), high + 0.5 * (low == high), bins + 1, dtype=x.dtype)
    count = edges.shape[0] - 1
    places = elementwise.minimum(searching.searchsorted(edges, values, side="right"), count) - 1
    places = elementwise.where((values >= edges[0]) & (values <= edges[-1]), places, count)
    added = 1 if weight is None else weight.reshape(x.size)
    totals = indexing.at(creation.zeros(count + 1, dtype=x.dtype))[places].add(added)[:count]
    return [totals / reductions.sum(totals) / (edges[1:] - edges[:-1]) if density else totals, edges]


@rule("segment_reduce")
def _segment_reduce(
    call: OperatorCall,
    x: Tensor,
    reduce: str,
    *,
    lengths: Any = None,
    offsets: Any = None,
    axis: int = 0,
    unsafe: bool = False,
    initial: Any = None,
) -> Any:
    """Elements that are in no segment go to a further one, which is dropped."""
    k = axis_of(x, axis)
    bounds = reductions.cumulative_sum(lengths, axis=-1, include_initial=True) if offsets is None else offsets
    count, rest = bounds.shape[-1] - 1, (None,) * (x.ndim - k - 1)
    segments = reductions.sum(bounds[..., None, :] <= creation.arange(x.shape[k])[:, None], axis=-1) - 1
    segments = elementwise.where(segments < 0, count, segments)
    op = _REDUCERS[{"max": "amax", "min": "amin"}.get(reduce, reduce)]
    start, wide = identity(op, x.dtype) if initial is None else initial, x.dtype.widened
    base = creation.full((*x.shape[:k], count + 1, *x.shape[k + 1 :]), start, dtype=wide)
    key = (*(Tensor(g.iota(segments.node.shape, j)) for j in range(k)), segments)
    totals = indexing.accumulate(base, key, x.astype(wide), op)[(*[slice(None)] * k, slice(count))]
    counts = (bounds[..., 1:] - bounds[..., :-1])[(..., *rest)].astype(wide)
    return call.typed(totals / elementwise.maximum(counts, int(initial is not None)) if reduce == "mean" else totals)


@rule("_unsafe_masked_index_put_accumulate")
def _masked_add(call: OperatorCall, x: Tensor, mask: Tensor, indices: list[Any], values: Tensor) -> Any:
    return indexing.at(x)[clamped_key(x, indices)].add(elementwise.where(mask, values, False))
