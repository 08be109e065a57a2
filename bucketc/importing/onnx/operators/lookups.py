"""Operators that read or write elements by index."""

from __future__ import annotations

from typing import Any, Literal

from bucketc.errors import FormatError, ShapeError
from bucketc.frontend.context import require
from bucketc.frontend.operations import views
from bucketc.frontend.operations.elementwise import where
from bucketc.frontend.operations.indexing import accumulate, setitem, take, take_along_axis
from bucketc.frontend.operations.sorting import first_in_order
from bucketc.frontend.operations.views import read_axes
from bucketc.frontend.tensor import Tensor, expose
from bucketc.importing.onnx.operators.manipulation import along, part
from bucketc.importing.onnx.table import rule
from bucketc.ir.dtypes import int64
from bucketc.ir.graph import nodes as g
from bucketc.symbolic.conditions import at_most
from bucketc.symbolic.sizes import ZERO, Size

Reduction = Literal["none", "add", "mul", "max", "min"]
_REDUCERS = {"add": "add", "mul": "multiply", "max": "maximum", "min": "minimum"}


def _positions(like: Tensor, axis: int) -> Tensor:
    return Tensor(g.iota(like.node.shape, axis))


@rule("Gather")
def _gather(x: Tensor, indices: Tensor, *, axis: int) -> Any:
    if isinstance(indices.node, g.Constant) and not indices.ndim:
        return take(x, int(indices.node.data), axis=axis)  # A slice, which needs no check in the kernel.
    return take(x, indices, axis=axis)


@rule("GatherElements")
def _gather_elements(x: Tensor, indices: Tensor, *, axis: int) -> Any:
    (chosen,) = read_axes((axis,), x.ndim)
    for k, (size, wanted) in enumerate(zip(x.node.shape, indices.node.shape, strict=True)):
        if k != chosen and size != wanted:
            require(at_most(wanted, size), f"the indices {indices.node.shape} do not fit in the data {x.node.shape}")
            x = part(x, k, ZERO, wanted)
    return take_along_axis(x, indices, axis=chosen)


def _coordinates(indices: Tensor) -> list[Any]:
    count = indices.shape[-1]
    if not isinstance(count, int) or not 1 <= count <= g.MAX_RANK:
        raise ShapeError(f"the last size of the indices {indices.node.shape} must be a fixed number of axes.")
    return [indices[..., k] for k in range(count)]


@rule("GatherND")
def _gather_nd(x: Tensor, indices: Tensor, *, batch_dims: int = 0) -> Any:
    coordinates = _coordinates(indices)
    return x[(*(_positions(coordinates[0], k) for k in range(batch_dims)), *coordinates)]


@rule("ScatterElements")
def _scatter_elements(x: Tensor, indices: Tensor, updates: Tensor, *, axis: int, reduction: Reduction = "none") -> Any:
    (chosen,) = read_axes((axis,), x.ndim)
    key = tuple(indices if k == chosen else _positions(indices, k) for k in range(x.ndim))
    return _scattered(x, key, updates, reduction)


@rule("ScatterND")
def _scatter_nd(x: Tensor, indices: Tensor, updates: Tensor, *, reduction: Reduction = "none") -> Any:
    return _scattered(x, tuple(_coordinates(indices)), updates, reduction)


def _scattered(x: Tensor, key: Any, updates: Tensor, reduction: Reduction) -> Any:
    return setitem(x, key, updates) if reduction == "none" else accumulate(x, key, updates, _REDUCERS[reduction])


@rule("TopK")
def _top_k(x: Tensor, k: list[Size], *, axis: int, largest: int, sorted: int) -> Any:
    if len(k) != 1:
        raise FormatError(f"K must have one element, not {len(k)}.")
    return first_in_order(x, axis, bool(largest), k[0])


@rule("TensorScatter")
def _tensor_scatter(
    cache: Tensor, update: Tensor, starts: Tensor | None = None, *, axis: int, mode: Literal["linear", "circular"]
) -> Any:
    (k,) = read_axes((axis,), cache.ndim)
    grid = (update.node.shape[0], update.node.shape[k])
    rows, places = Tensor(g.iota(grid, 0)), Tensor(g.iota(grid, 1))
    places = places if starts is None else places + starts[:, None]
    key = (rows, *[slice(None)] * (k - 1), places % cache.shape[k] if mode == "circular" else places)
    return setitem(cache, key, views.moveaxis(update, k, 1))


@rule("OneHot")
def _one_hot(indices: Tensor, depth: Size, values: Tensor, *, axis: int) -> Any:
    places = views.expand_dims(indices.astype(int64), axis)
    classes = along(Tensor(g.iota(views.read_shape([expose(depth)]), 0)), axis, places.ndim)
    return where((places == classes) | (places + expose(depth) == classes), values[1], values[0])


@rule("ReverseSequence")
def _reverse_sequence(x: Tensor, lengths: Tensor, *, batch_axis: Literal[0, 1], time_axis: Literal[0, 1]) -> Any:
    times, ends = _positions(x, time_axis), along(lengths, batch_axis, x.ndim)
    return take_along_axis(x, where(times < ends, ends - 1 - times, times), axis=time_axis)
