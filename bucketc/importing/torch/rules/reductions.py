"""Operators that reduce or scan along axes."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from bucketc.frontend.operations import creation, elementwise, nn, reductions, searching
from bucketc.frontend.tensor import Tensor
from bucketc.importing.torch.conversions import converted
from bucketc.importing.torch.rules.table import OperatorCall, rule
from bucketc.ir.dtypes import float64, int64
from bucketc.ir.graph import nodes as g


def _axes(x: Tensor, dims: Any) -> Any:
    """An empty list means all of them."""
    return None if dims == [] or not x.ndim else dims


def _reduce(
    way: Callable[..., Any],
    call: OperatorCall,
    x: Tensor,
    dims: Any = None,
    keepdim: bool = False,
    *,
    dtype: Any = None,
) -> Any:
    return call.typed(way(call.typed(x), axis=_axes(x, dims), keepdims=keepdim))


def _truth(way: Callable[..., Any], call: OperatorCall, x: Tensor, dims: Any = None, keepdim: bool = False) -> Any:
    return call.typed(way(x, axis=dims if x.ndim else None, keepdims=keepdim))


def _place(way: Callable[..., Any], call: OperatorCall, x: Tensor, dim: int | None, keepdim: bool) -> Any:
    return way(x, axis=_axes(x, dim), keepdims=keepdim)


def _extreme(
    value: Callable[..., Any], place: Callable[..., Any], call: OperatorCall, x: Tensor, dim: int, keep: bool
) -> Any:
    return [_place(way, call, x, dim, keep) for way in (value, place)]


def _spread(
    way: Callable[..., Any], call: OperatorCall, x: Tensor, dims: Any, *, correction: Any = None, keepdim: bool = False
) -> Any:
    return way(x, axis=_axes(x, dims), correction=1 if correction is None else correction, keepdims=keepdim)


def _running(way: Callable[..., Any], call: OperatorCall, x: Tensor, dim: int, *, dtype: Any = None) -> Any:
    return way(x, axis=dim, dtype=call.dtype) if x.ndim else call.typed(x)


def _normalised(way: Callable[..., Any], call: OperatorCall, x: Tensor, dim: int, dtype: Any = None) -> Any:
    return way(call.typed(x), _axes(x, dim))


for _name, _rule in {
    "sum": partial(_reduce, reductions.sum),
    "prod": partial(_reduce, reductions.prod),
    "mean": partial(_reduce, reductions.mean),
    "amax max.default": partial(_reduce, reductions.max),
    "amin min.default": partial(_reduce, reductions.min),
    "logsumexp": partial(_reduce, nn.logsumexp),
    "any": partial(_truth, reductions.any),
    "all": partial(_truth, reductions.all),
    "argmax": partial(_place, searching.argmax),
    "argmin": partial(_place, searching.argmin),
    "max.dim": partial(_extreme, reductions.max, searching.argmax),
    "min.dim": partial(_extreme, reductions.min, searching.argmin),
    "var.correction": partial(_spread, reductions.var),
    "std.correction": partial(_spread, reductions.std),
    "cumsum": partial(_running, reductions.cumulative_sum),
    "cumprod": partial(_running, reductions.cumulative_prod),
    "softmax _softmax": partial(_normalised, nn.softmax),
    "log_softmax _log_softmax": partial(_normalised, nn.log_softmax),
}.items():
    rule(_name)(_rule)


@rule("var_mean.correction")
def _var_mean(call: OperatorCall, x: Tensor, dims: Any, *, correction: Any = None, keepdim: bool = False) -> Any:
    variance = _spread(reductions.var, call, x, dims, correction=correction, keepdim=keepdim)
    return [variance, _reduce(reductions.mean, call, x, dims, keepdim)]


@rule("_safe_softmax")
def _safe_softmax(call: OperatorCall, x: Tensor, dim: int, dtype: Any = None) -> Any:
    is_masked = reductions.all(x == -math.inf, axis=dim, keepdims=True)
    return elementwise.where(is_masked, 0, nn.softmax(call.typed(x), dim))


@rule("linalg_vector_norm")
def vector_norm(call: OperatorCall, x: Tensor, order: float, dims: Any, keepdim: bool, *, dtype: Any = None) -> Any:
    sizes, over = abs(converted(call.typed(x), call.dtype.widened)), {"axis": _axes(x, dims), "keepdims": keepdim}
    if math.isinf(order):
        return call.typed((reductions.max if order > 0 else reductions.min)(sizes, **over))
    if order in (0, 1):
        return call.typed(reductions.sum(sizes if order else sizes != 0, **over))
    total = reductions.sum(sizes**order, **over)
    return call.typed(elementwise.sqrt(total) if order == 2 else total ** (1 / order))


@rule("std_mean.correction")
def _std_mean(call: OperatorCall, x: Tensor, dims: Any, *, correction: Any = None, keepdim: bool = False) -> Any:
    deviation = _spread(reductions.std, call, x, dims, correction=correction, keepdim=keepdim)
    return [deviation, _reduce(reductions.mean, call, x, dims, keepdim)]


@rule("aminmax")
def _both_extremes(call: OperatorCall, x: Tensor, *, dim: int | None = None, keepdim: bool = False) -> Any:
    return [_reduce(way, call, x, None if dim is None else [dim], keepdim) for way in (reductions.min, reductions.max)]


@rule("cdist _cdist_forward")
def _distances(call: OperatorCall, a: Tensor, b: Tensor, order: float, mode: Any) -> Any:
    a, b = (converted(x, call.dtype.widened) for x in (a, b))
    return vector_norm(call, a[..., :, None, :] - b[..., None, :, :], order, [-1], False)


@rule("logcumsumexp _logcumsumexp")
def _running_log_sum(call: OperatorCall, x: Tensor, dim: int) -> Any:
    return reductions.running("logaddexp", x.node, dim) if x.ndim else x


def _running_extreme(op: str, call: OperatorCall, x: Tensor, dim: int) -> Any:
    """The index is that of the last element which equals it, or of the last NaN."""
    if not x.ndim:
        return [x, creation.zeros((), dtype=int64)]
    values, places = reductions.running(op, x.node, dim), Tensor(g.iota(x.node.shape, dim % x.ndim))
    return [values, reductions.running("maximum", elementwise.where((x == values) | (x != x), places, 0).node, dim)]


rule("cummax")(partial(_running_extreme, "maximum"))
rule("cummin")(partial(_running_extreme, "minimum"))


@rule("pdist _pdist_forward")
def _pairwise_distances(call: OperatorCall, x: Tensor, order: float) -> Any:
    """Counted from the end, the pairs are those of a lower triangle."""
    last, count = x.shape[0] - 1, x.shape[0] * (x.shape[0] - 1) // 2
    number = count - 1 - creation.arange(count)
    row = ((elementwise.sqrt(8.0 * number.astype(float64) + 1) + 1) / 2).astype(int64)
    wide = converted(x, call.dtype.widened)
    return vector_norm(call, wide[last - row] - wide[last - number + row * (row - 1) // 2], order, [-1], False)
