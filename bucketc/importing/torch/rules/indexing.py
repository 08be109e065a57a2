"""Operators that read or write by index."""

from __future__ import annotations

import math
from functools import wraps
from typing import Any

from bucketc.frontend.operations import creation, elementwise, indexing, joining, reductions, searching, views
from bucketc.frontend.tensor import Tensor, expose
from bucketc.importing.torch.aliases import written
from bucketc.importing.torch.rules.reductions import vector_norm
from bucketc.importing.torch.rules.table import OperatorCall, Rule, axis_of, rule
from bucketc.importing.torch.rules.views import narrow, select, sliced
from bucketc.ir.dtypes import bool_
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO

_ALL = slice(None)


def along_an_axis(function: Rule) -> Rule:
    """These take a tensor of rank 0 as a vector of one element."""

    @wraps(function)
    def run(call: OperatorCall, x: Tensor, dim: int, indices: Tensor, *rest: Any, **options: Any) -> Any:
        vectors = [each if each.ndim else each.reshape(1) for each in (x, indices)]
        result = function(call, vectors[0], dim, vectors[1], *rest, **options)
        return result if call.shape else result.reshape(())

    return run


@rule("embedding")
def _embedding(call: OperatorCall, weight: Tensor, indices: Tensor, *for_gradients: Any) -> Any:
    return indexing.take(weight, indices, axis=0)


@rule("embedding_renorm")
def _renormalise(call: OperatorCall, weight: Tensor, indices: Tensor, most: float, order: float) -> Any:
    rows = weight[indices].astype(weight.dtype.widened)
    norms = vector_norm(call, rows, order, [-1], True).astype(rows.dtype)
    return indexing.at(weight)[indices].set(
        call.typed(rows * elementwise.where(norms > most, most / (norms + 1e-7), 1))
    )


@rule("index_select")
@along_an_axis
def _index_select(call: OperatorCall, x: Tensor, dim: int, indices: Tensor) -> Any:
    return indexing.take(x, indices.reshape(indices.size), axis=dim)


def _key(indices: list[Tensor | None]) -> tuple[Any, ...]:
    return tuple(_ALL if x is None else x.astype(bool_) if _is_mask(x) else x for x in indices)


def _is_mask(index: Tensor | None) -> bool:
    return index is not None and index.dtype.name in ("bool", "uint8")


rule("index.Tensor _unsafe_index")(lambda call, x, indices: x[_key(indices)])


def clamped_key(x: Tensor, indices: list[Tensor | None]) -> tuple[Any, ...]:
    return tuple(_ALL if i is None else elementwise.clip(i, -n, n - 1) for i, n in zip(indices, x.shape, strict=False))


@rule("_unsafe_masked_index")
def _masked_index(call: OperatorCall, x: Tensor, mask: Tensor, indices: list[Tensor | None], fill: Any) -> Any:
    if ZERO in x.node.shape:
        return views.broadcast_to(call.typed(fill), tuple(map(expose, call.shape)))
    return elementwise.where(mask, x[clamped_key(x, indices)], call.typed(fill))


@rule("index_put _unsafe_index_put")
def _index_put(call: OperatorCall, x: Tensor, indices: list[Tensor | None], values: Tensor, accumulate: bool) -> Any:
    if accumulate:
        return indexing.at(x)[_key(indices)].add(values)
    mask = indices[-1]
    if mask is not None and _is_mask(mask) and not values.ndim and all(each is None for each in indices[:-1]):
        after = x.ndim - len(indices) + 1 - mask.ndim
        return elementwise.where(mask.reshape((*mask.shape, *[1] * after)), call.typed(values), x)
    return indexing.at(x)[_key(indices)].set(values)


@rule("index_copy.default index_fill.int_Scalar index_fill.int_Tensor")
@along_an_axis
def _index_copy(call: OperatorCall, x: Tensor, dim: int, indices: Tensor, values: Any) -> Any:
    return indexing.at(x)[(*[_ALL] * axis_of(x, dim), indices.reshape(indices.size))].set(call.typed(values))


def _corner(call: OperatorCall, x: Tensor, like: Tensor, skipped: int | None = None) -> Tensor:
    for k in range(x.ndim):
        x = x if k == skipped else narrow(call, x, k, 0, like.shape[k])
    return x


@rule("gather.default")
@along_an_axis
def _gather(call: OperatorCall, x: Tensor, dim: int, indices: Tensor, *, sparse_grad: bool = False) -> Any:
    if ZERO in indices.node.shape:  # Then its rank may be any.
        return views.broadcast_to(call.typed(0), indices.shape)
    return indexing.take_along_axis(_corner(call, x, indices, axis_of(x, dim)), indices, axis=dim)


@rule("scatter.src scatter.value")
@along_an_axis
def _scatter(call: OperatorCall, x: Tensor, dim: int, indices: Tensor, source: Any) -> Any:
    if ZERO in indices.node.shape:
        return x
    return indexing.setitem(x, *scattered(call, x, dim, indices, source))


def scattered(call: OperatorCall, x: Tensor, dim: int, indices: Tensor, source: Any) -> tuple[Any, Any]:
    """The key and the values."""
    axis, values = axis_of(x, dim), call.typed(source)
    values = _corner(call, values, indices) if values.ndim else views.broadcast_to(values, indices.shape)
    key = [indices if k == axis else Tensor(g.iota(indices.node.shape, k)) for k in range(x.ndim)]
    return tuple(key), values


def _replaced(call: OperatorCall, x: Tensor, view: Tensor, values: Tensor) -> Tensor:
    return Tensor(written(x.node, view.node, views.stretch(call.typed(values).node, view.node.shape)))


@rule("slice_scatter")
def _slice_scatter(call: OperatorCall, x: Tensor, values: Tensor, dim: int, start: Any, stop: Any, step: Any) -> Tensor:
    proven = call.symbols.known_size(call.operands[1].shape[dim])
    return _replaced(call, x, sliced(call.symbols, x, dim, start, stop, step, proven), values)


@rule("select_scatter")
def _select_scatter(call: OperatorCall, x: Tensor, values: Tensor, dim: int, index: Any) -> Tensor:
    return _replaced(call, x, select(call, x, dim, index), values)


@rule("one_hot")
def _one_hot(call: OperatorCall, x: Tensor, classes: Any) -> Any:
    return call.typed(x[..., None] == Tensor(g.iota(call.shape[-1:], 0)))


@rule("diagonal.default diagonal_copy.default")
def _diagonal(call: OperatorCall, x: Tensor, offset: int, first: int, second: int) -> Any:
    matrices, row, column = views.moveaxis(x, (first, second), (-2, -1)), max(-offset, 0), max(offset, 0)
    rows, columns = matrices.node.shape[-2:]
    along = Tensor(g.iota((sizes.maximum(sizes.minimum(rows - row, columns - column), 0),), 0))
    return matrices[..., along + row, along + column]


@rule("diagonal_scatter")
def _diagonal_scatter(call: OperatorCall, x: Tensor, values: Tensor, offset: int, first: int, second: int) -> Any:
    along, matrices = Tensor(g.iota(values.node.shape[-1:], 0)), views.moveaxis(x, (first, second), (-2, -1))
    changed = indexing.at(matrices)[..., along + max(-offset, 0), along + max(offset, 0)].set(call.typed(values))
    return views.moveaxis(changed, (-2, -1), (first, second))


@rule("masked_scatter")
def _masked_scatter(call: OperatorCall, x: Tensor, mask: Tensor, source: Tensor) -> Any:
    """Where the mask is false it reads an element that is added in front, so a source that is too short is reported."""
    shape = tuple(map(expose, call.shape))
    mask = views.broadcast_to(mask, shape)
    places = reductions.cumulative_sum(mask.reshape(mask.size)).reshape(shape) * mask
    return elementwise.where(mask, joining.pad(source.reshape(source.size), [(1, 0)])[places], x)


@rule("nonzero_static")
def _nonzero_static(call: OperatorCall, x: Tensor, *, size: Any, fill_value: int = -1) -> Any:
    totals = reductions.cumulative_sum(x.reshape(x.size) != 0)
    places = searching.searchsorted(totals, creation.arange(size), side="right")[:, None]
    strides = [math.prod(x.shape[k + 1 :]) for k in range(x.ndim)]
    found = [places // stride % n for stride, n in zip(strides, x.shape, strict=True)] or [places[:, :0]]
    return elementwise.where(places < x.size, joining.concat(found, axis=1), fill_value)
