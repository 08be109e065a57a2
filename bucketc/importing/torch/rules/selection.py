"""Operators whose results have sizes that come from data."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.data_sizes import measured
from bucketc.frontend.operations import creation, elementwise, indexing, joining, reductions, searching, sets, views
from bucketc.frontend.operations.compaction import repeated_indices
from bucketc.frontend.tensor import Tensor, expose, read_size
from bucketc.importing.torch.rules.table import OperatorCall, refuse, rule
from bucketc.ir.dtypes import int64
from bucketc.symbolic.sizes import ONE


@rule("nonzero argwhere")
def _nonzero(call: OperatorCall, x: Tensor) -> Any:
    found = joining.stack(searching.nonzero(x if x.ndim else x.reshape(1)), axis=1)
    return found if x.ndim else found[:, :0]


rule("nonzero_numpy where.default")(lambda call, x: searching.nonzero(x if x.ndim else x.reshape(1)))


@rule("masked_select")
def _masked_select(call: OperatorCall, x: Tensor, mask: Tensor) -> Any:
    wide, mask = views.broadcast_arrays(x, mask)
    refuse(wide.node.shape != (ONE,) * (wide.ndim - x.ndim) + x.node.shape, "with a mask larger than the tensor")
    return wide[mask]


@rule("repeat_interleave.Tensor")
def _repeat_interleave(call: OperatorCall, counts: Tensor, *, output_size: Any = None) -> Any:
    return call.typed(Tensor(repeated_indices(counts.node, None if output_size is None else read_size(output_size))))


@rule("repeat_interleave.self_Tensor")
def _repeat_each(call: OperatorCall, x: Tensor, counts: Tensor, dim: int | None, *, output_size: Any = None) -> Any:
    counts = views.broadcast_to(counts, (x.size if dim is None else x.shape[dim],))
    length = None if output_size is None else read_size(output_size)
    return indexing.take(x, Tensor(repeated_indices(counts.node, length)), axis=dim)


def _wanted(call: OperatorCall, found: sets.UniqueAll) -> list[Any]:
    """PyTorch gives an empty vector for what was not asked for."""
    results = zip((found.values, found.inverse_indices, found.counts), call.example, strict=False)
    empty = creation.zeros(0, dtype=int64)
    return [empty if [str(n) for n in example.shape] == ["0"] and k else x for k, (x, example) in enumerate(results)]


rule("_unique _unique2")(lambda call, x, *flags: _wanted(call, sets.unique_all(x)))
rule("unique_dim")(lambda call, x, dim, *flags: _wanted(call, sets.unique_slices(x, dim)))


@rule("unique_consecutive")
def _unique_consecutive(call: OperatorCall, x: Tensor, inverse: bool, counts: bool, dim: int | None) -> Any:
    refuse(dim is not None and x.ndim != call.example[0].ndim, "along an axis for which PyTorch misjudges the shape")
    found = sets.unique_slices(x.reshape(x.size) if dim is None else x, dim or 0, consecutive=True)
    numbers = found.inverse_indices.reshape(x.shape) if dim is None else found.inverse_indices
    return _wanted(call, found._replace(inverse_indices=numbers))


@rule("bincount")
def _bincount(call: OperatorCall, x: Tensor, weights: Tensor | None, least: Any) -> Any:
    """A negative entry makes the length negative."""
    ends = (reductions.min, 0), (reductions.max, -1)
    low, high = (way(joining.pad(x.astype(int64), [(0, 1)], constant_values=fill)) for way, fill in ends)
    length = measured(elementwise.where(low < 0, low, elementwise.maximum(high + 1, least)).node)
    totals = creation.zeros(expose(length), dtype=call.dtype)
    return indexing.at(totals)[x].add(1 if weights is None else call.typed(weights))
