"""Finding elements."""

from __future__ import annotations

from bucketc.errors import OptionError, ShapeError
from bucketc.frontend import promotion
from bucketc.frontend.context import require
from bucketc.frontend.operations.compaction import nonzero_indices
from bucketc.frontend.operations.indexing import take
from bucketc.frontend.operations.reductions import finish, not_empty, sum
from bucketc.frontend.operations.views import Axes, read_axes
from bucketc.frontend.tensor import Tensor, as_tensor, operation
from bucketc.ir.dtypes import bool_, int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.indexed import Search
from bucketc.symbolic.conditions import NEVER, equal


def _extreme(name: str, x: object, axis: int | None, keepdims: bool) -> Tensor:
    node = not_empty(name, x, axis)
    axes = read_axes(None if axis is None else (axis,), len(node.shape))
    rows, along = (g.flattened(node), (0,)) if axis is None else (node, axes)
    found = g.Composite((rows,), g.reduced_shape(rows.shape, along), int64, name, along)
    return finish(g.reshape(found, g.reduced_shape(node.shape, axes)), axes, keepdims)


@operation
def argmax(x: object, /, *, axis: int | None = None, keepdims: bool = False) -> Tensor:
    """The index of the first greatest element, or of the first NaN."""
    return _extreme("argmax", x, axis, keepdims)


@operation
def argmin(x: object, /, *, axis: int | None = None, keepdims: bool = False) -> Tensor:
    """The index of the first least element, or of the first NaN."""
    return _extreme("argmin", x, axis, keepdims)


@operation
def count_nonzero(x: object, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    """How many elements are not zero."""
    return as_tensor(sum(Tensor(g.cast(as_tensor(x).node, bool_)), axis=axis, keepdims=keepdims))


@operation
def searchsorted(x1: object, x2: object, /, *, side: str = "left", sorter: object = None) -> Tensor:
    """Where each element of `x2` would go in the sorted vector `x1`."""
    if side not in ("left", "right"):
        raise OptionError(f"side must be 'left' or 'right', not {side!r}.")
    haystack, values = as_tensor(x1), as_tensor(x2)
    if haystack.ndim != 1:
        raise ShapeError(f"searchsorted looks in a vector, not in a tensor of shape {haystack.shape}.")
    if sorter is not None:
        ordered, message = take(haystack, sorter), "the sorter must be a vector as long as the one that it sorts"
        require(equal(ordered.node.shape[0], haystack.node.shape[0]) if ordered.ndim == 1 else NEVER, message)
        haystack = ordered
    # A Python number is compared exactly, as in NumPy, and not rounded to the vector's dtype.
    dtype = promotion.common_dtype([Tensor(x.node) for x in (haystack, values)])
    args = tuple(promotion.convert_operand(x, dtype) for x in (haystack, values))
    return Tensor(Search(args, values.node.shape, int64, side == "right"))


@operation
def nonzero(x: object, /) -> tuple[Tensor, ...]:
    """For each axis, the coordinates of the elements that are not zero, in row-major order."""
    if not (node := as_tensor(x).node).shape:
        raise ShapeError("nonzero needs a tensor of rank 1 or more.")
    return tuple(map(Tensor, nonzero_indices(node)))
