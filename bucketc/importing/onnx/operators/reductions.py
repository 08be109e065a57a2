"""Reductions, running totals, and the softmax family."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from bucketc.frontend.operations import elementwise as ew
from bucketc.frontend.operations import nn, reductions, searching, views
from bucketc.frontend.operations.views import read_axes
from bucketc.frontend.tensor import Tensor
from bucketc.importing.onnx.operators.arithmetic import widened
from bucketc.importing.onnx.operators.manipulation import part
from bucketc.importing.onnx.table import Site, add_rules, rule
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO

Reducer = Callable[[Tensor, tuple[int, ...]], Any]  # It keeps the axes, with size 1.


def combined(op: str, x: Tensor, axes: tuple[int, ...]) -> Tensor:
    """In the tensor's own dtype. Over no elements, even the maximum has a value."""
    return Tensor(g.Reduce((x.node,), g.reduced_shape(x.node.shape, axes), x.dtype, op, axes)) if axes else x


def _exact(x: Tensor) -> Any:
    return x.astype(x.dtype.widened)


_REDUCERS: dict[str, Reducer] = {
    "Sum": lambda x, axes: combined("add", x, axes),
    "Prod": lambda x, axes: combined("multiply", x, axes),
    "Max": lambda x, axes: combined("maximum", x, axes),
    "Min": lambda x, axes: combined("minimum", x, axes),
    "Mean": lambda x, axes: reductions.mean(x, axis=axes, keepdims=True) if axes else x,
    "L1": lambda x, axes: combined("add", abs(x), axes),
    "L2": lambda x, axes: ew.sqrt(combined("add", ew.square(widened(x)), axes)),
    "SumSquare": lambda x, axes: combined("add", ew.square(_exact(x)), axes),
    "LogSum": lambda x, axes: ew.log(combined("add", widened(x), axes)),
    "LogSumExp": lambda x, axes: nn.logsumexp(widened(x), axes, keepdims=True) if axes else x,
}


def _reduction(reducer: Reducer) -> Callable[..., Any]:
    def build(x: Tensor, axes: list[int] | None = None, *, keepdims: int, noop_with_empty_axes: int = 0) -> Any:
        chosen = tuple(sorted(read_axes(axes or ([] if noop_with_empty_axes else None), x.ndim)))
        return reductions.finish(reducer(x, chosen).astype(x.dtype).node, chosen, bool(keepdims))

    return build


def _place_of(find: Callable[..., Any]) -> Callable[..., Any]:
    def build(x: Tensor, *, axis: int, keepdims: int, select_last_index: int = 0) -> Any:
        found = find(views.flip(x, axis=axis) if select_last_index else x, axis=axis, keepdims=bool(keepdims))
        return x.shape[axis] - 1 - found if select_last_index else found

    return build


def _running(total: Callable[..., Any]) -> Callable[..., Any]:
    def build(x: Tensor, axis: int, *, exclusive: int, reverse: int) -> Any:
        (k,) = read_axes((axis,), x.ndim)
        totals = total(views.flip(x, axis=k) if reverse else x, axis=k, dtype=x.dtype, include_initial=bool(exclusive))
        totals = part(totals, k, ZERO, x.node.shape[k]) if exclusive else totals
        return views.flip(totals, axis=k) if reverse else totals

    return build


def _over_rows(function: Callable[[Tensor, int], Any]) -> Callable[..., Any]:
    def build(x: Tensor, *, axis: int, site: Site) -> Any:
        (k,) = read_axes((axis,), x.ndim)
        if site.version >= 13 or k == x.ndim - 1:
            return function(x, k)
        # Before opset 13, a row is all the axes from this one on.
        rows = g.reshape(x.node, (*x.node.shape[:k], sizes.product(x.node.shape[k:])))
        return Tensor(g.reshape(function(Tensor(rows), k).node, x.node.shape))

    return build


def _log_sum_exp(shifted: Tensor, axes: tuple[int, ...]) -> Any:
    """Of rows whose greatest element is 0. That term is kept apart, as its 1 would swallow the tiny ones."""
    is_peak = shifted == 0
    rest = combined("add", ew.where(is_peak, 0, ew.exp(shifted)), axes)
    return ew.log1p(rest + (combined("add", is_peak.astype(rest.dtype), axes) - 1))


def _log_softmax(x: Tensor, axis: int) -> Any:
    """ONNX wants the logarithm of a probability near 1 to keep its relative accuracy."""
    shifted = widened(x) - combined("maximum", widened(x), (axis,))
    return (shifted - _log_sum_exp(shifted, (axis,))).astype(x.dtype)


@rule("Log")
def _log(x: Tensor) -> Any:
    """A LogSoftmax that is spelled out gets that accuracy too."""
    match x.node:
        case g.Reduce(op="add", args=(g.Elementwise(op="exp", args=(shifted,)),), axes=axes):
            match shifted:
                case g.Elementwise(op="subtract", args=(row, g.Broadcast(args=(g.Reduce() as peak,)))):
                    if (peak.op, peak.args, peak.axes) == ("maximum", (row,), axes):
                        return _log_sum_exp(widened(Tensor(shifted)), axes).astype(x.dtype)
    return ew.log(x)


def _hardmax(x: Tensor, axis: int) -> Any:
    return (Tensor(g.iota(x.node.shape, axis)) == searching.argmax(x, axis=axis, keepdims=True)).astype(x.dtype)


add_rules({f"Reduce{name}": _reduction(reducer) for name, reducer in _REDUCERS.items()})
add_rules(
    {
        "ArgMax": _place_of(searching.argmax),
        "ArgMin": _place_of(searching.argmin),
        "CumSum": _running(reductions.cumulative_sum),
        "CumProd": _running(reductions.cumulative_prod),
        "LogCumSumExp": lambda x, *, axis: reductions.running("logaddexp", x.node, axis),
        "Softmax": _over_rows(nn.softmax),
        "LogSoftmax": _over_rows(_log_softmax),
        "Hardmax": _over_rows(_hardmax),
        "GlobalAveragePool": lambda x: _REDUCERS["Mean"](x, tuple(range(2, x.ndim))),
        "GlobalMaxPool": lambda x: combined("maximum", x, tuple(range(2, x.ndim))),
    }
)


def norm(x: Tensor, p: float, axes: tuple[int, ...]) -> Any:
    """In at least float32."""
    if p in (1, 2):
        return _REDUCERS[f"L{p}"](widened(x), axes)
    return combined("add", abs(widened(x)) ** p, axes) ** (1 / p)


@rule("GlobalLpPool")
def _global_lp_pool(x: Tensor, *, p: int) -> Any:
    return norm(x, p, tuple(range(2, x.ndim))).astype(x.dtype)
