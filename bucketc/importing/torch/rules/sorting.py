"""Operators that sort, or pick by rank."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.operations import creation, elementwise, indexing, joining, reductions, searching, views
from bucketc.frontend.operations.sorting import first_in_order
from bucketc.frontend.tensor import Tensor, as_tensor, expose, read_size
from bucketc.importing.torch.rules.table import OperatorCall, rule


def _in_order(x: Tensor, dim: int, descending: bool, count: Any = None) -> list[Any]:
    """A tensor of rank 0 is a vector of one element."""
    found = first_in_order(x if x.ndim else x.reshape(1), dim, descending, None if count is None else read_size(count))
    return [each if x.ndim else each.reshape(()) for each in found]


@rule("sort")
def _sort(
    call: OperatorCall, x: Tensor, *rest: Any, dim: int = -1, descending: bool = False, stable: Any = None
) -> Any:
    return _in_order(x, *(rest or (dim, descending)))


rule("argsort")(lambda *args, **options: _sort(*args, **options)[1])
rule("msort")(lambda call, x: _in_order(x, 0, False)[0])
rule("topk")(lambda call, x, k, dim, largest, is_sorted: _in_order(x, dim, largest, k))


def _ranked(call: OperatorCall, rows: Tensor, rank: Any, count: Any = None) -> list[Any]:
    """For each row, the element of that rank and its index."""
    places = views.broadcast_to(rank, (*rows.shape[:-1], 1))
    shape = tuple(map(expose, call.shape))
    return [indexing.take_along_axis(x, places).reshape(shape) for x in _in_order(rows, -1, False, count)]


def _rows(x: Tensor, dim: int | None) -> Any:
    return x.reshape(x.size) if dim is None or not x.ndim else views.moveaxis(x, dim, -1)


@rule("kthvalue")
def _kth_value(call: OperatorCall, x: Tensor, k: Any, dim: int, keepdim: bool) -> Any:
    return _ranked(call, _rows(x, dim), k - 1, k)


def _median(skips_nan: bool) -> Any:
    def median(call: OperatorCall, x: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
        """The lower of two in the middle. Unless NaNs are skipped, the first of them."""
        rows = _rows(x, dim)
        numbers = reductions.sum(rows == rows, axis=-1, keepdims=True)
        middle = elementwise.maximum(numbers - 1, 0) // 2
        found = _ranked(
            call, rows, middle if skips_nan else elementwise.where(numbers < rows.shape[-1], numbers, middle)
        )
        return found[0] if dim is None else found

    return median


rule("median")(_median(False))
rule("nanmedian")(_median(True))


@rule("mode")
def _mode(call: OperatorCall, x: Tensor, dim: int, keepdim: bool) -> Any:
    """The least of the most frequent values, and the last place where it is."""
    rows = _rows(x, dim)
    ordered, ranks = _in_order(rows, -1, False)[0], creation.arange(rows.shape[-1])
    is_first = ordered != joining.roll(ordered, 1, axis=-1)
    run_starts = reductions.running("maximum", elementwise.where(is_first, ranks, 0).node, -1)
    return _ranked(call, rows, searching.argmax(ranks - run_starts, axis=-1, keepdims=True))


@rule("searchsorted")
def _search(
    call: OperatorCall,
    rows: Tensor,
    x: Any,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: Any = None,
    sorter: Any = None,
) -> Any:
    own, is_right = as_tensor(x), right or side == "right"
    rows = rows if sorter is None else indexing.take_along_axis(rows, sorter)
    if rows.ndim == 1:
        return call.typed(searching.searchsorted(rows, own, side="right" if is_right else "left"))
    rows, own = rows[..., None, :], own[..., None]
    return call.typed(reductions.sum(~(own < rows) if is_right else ~(own <= rows), axis=-1))


rule("bucketize")(lambda call, x, edges, **options: _search(call, edges, x, **options))
