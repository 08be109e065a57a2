"""Reading and updating tensors by index: ints, slices, integer arrays and masks, as in NumPy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from bucketc.errors import DTypeError, IndexingError, ShapeError, UnsupportedError
from bucketc.frontend import promotion
from bucketc.frontend.context import require, users_line
from bucketc.frontend.operations.compaction import flat_nonzero, nonzero_indices
from bucketc.frontend.operations.views import read_axes, stretch
from bucketc.frontend.tensor import SymbolicSize, Tensor, as_tensor, from_list, operation, read_size
from bucketc.ir.dtypes import int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.indexed import LOOKED_UP, Accumulate, Gather, Scatter, rows_at
from bucketc.ir.graph.nodes import Node
from bucketc.ir.graph.sorting import MAX_SORTED
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, all_of, at_least, at_most, equal
from bucketc.symbolic.ranges import MAX_SIZE
from bucketc.symbolic.sizes import ONE, ZERO, Shape, Size


@dataclass(frozen=True)
class _Selection:
    """What a key picks out of a tensor. For each axis there is a slice, which an array takes whole."""

    starts: Shape
    lengths: Shape
    steps: tuple[int, ...]
    follows: tuple[int, ...]
    indices: tuple[Node, ...]
    values: Shape  # The shape that `follows` refers to.
    result: Shape  # The same without the axes that ints remove, and with those that None adds.


def _select(shape: Shape, key: Any) -> _Selection:
    given = _without_masks([_read_part(part) for part in (key if isinstance(key, tuple) else (key,))], shape)
    # Beside an array, ints count as arrays. The arrays' axes go where they stood if that is one place.
    fancy = [k for k, part in enumerate(given) if isinstance(part, Node | Size)]
    together = not fancy or fancy[-1] - fancy[0] < len(fancy)
    parts = _expand_ellipsis(given, len(shape))
    arrays = [part for part in parts if isinstance(part, Node)]
    common = promotion.broadcast_shapes([array.shape for array in arrays] or [()])
    cuts: list[tuple[Size, Size, int]] = []
    follows: list[int] = []
    first = None if together else 0  # Where the arrays' axes start.
    values, result = ([], []) if together else (list(common), list(common))
    for part in parts:
        if first is None and isinstance(part, Node | Size):
            first = len(values)
            values += common
            result += common
        if part is None:
            result.append(ONE)
            continue
        axis, size = len(cuts), shape[len(cuts)]
        follows.append(LOOKED_UP if isinstance(part, Node) else len(values))
        if isinstance(part, Node):
            _require_constant_in_range(part, axis, shape)
            cuts.append((ZERO, size, 1))
            continue
        if isinstance(part, Size):
            _require_in_range(part, axis, shape)
        cuts.append(_cut(part, size) if isinstance(part, slice) else (_wrapped(part, size), ONE, 1))
        values.append(cuts[-1][1])
        result += [cuts[-1][1]] * isinstance(part, slice)
    spread = (ONE,) * (first or 0) + common + (ONE,) * (len(values) - (first or 0) - len(common))
    indices = tuple(g.reshape(g.broadcast_to(array, common), spread) for array in arrays)
    starts, lengths, steps = zip(*cuts, strict=True) if cuts else ((), (), ())
    return _Selection(starts, lengths, steps, tuple(follows), indices, tuple(values), tuple(result))


def _read_part(part: Any) -> Any:
    if part is None or part is ... or isinstance(part, slice):
        return part
    if isinstance(part, int | np.integer | SymbolicSize) and not isinstance(part, bool):
        return read_size(part)
    if not isinstance(part, Tensor | np.ndarray | list | tuple | bool | np.bool_):
        raise IndexingError(f"an index must be an int, a slice, None, `...` or an integer array, not {part!r}.")
    return _index_array(part, "iub")


def _is_mask(part: Any) -> bool:
    return isinstance(part, Node) and part.dtype.kind == "b"


def _without_masks(parts: list[Any], shape: Shape) -> list[Any]:
    """A mask stands for the coordinates of its true elements."""
    spans = [len(x.shape) if _is_mask(x) else int(x is not None and x is not ...) for x in parts]
    axis, plain = 0, list[Any]()
    for part, span in zip(parts, spans, strict=True):
        if _is_mask(part):
            if not span:
                raise UnsupportedError("a mask of rank 0 must be the whole index.")
            _require_mask_fits(part, shape[axis : axis + span])
        plain += nonzero_indices(part) if _is_mask(part) else [part]
        axis += max(len(shape) - sum(spans), 0) if part is ... else span
    return plain


def _require_mask_fits(mask: Node, axes: Shape) -> None:
    fits = all_of(map(equal, mask.shape, axes)) if len(axes) == len(mask.shape) else NEVER
    require(fits, f"a mask of shape {mask.shape} does not fit axes of sizes {axes}", IndexingError)


def _only_mask(key: Any) -> Node | None:
    key = key[0] if isinstance(key, tuple) and len(key) == 1 else key
    is_array = isinstance(key, Tensor | np.ndarray | bool | np.bool_)
    return node if is_array and _is_mask(node := as_tensor(key).node) else None


def _index_array(indices: Any, kinds: str = "iu") -> Node:
    node = from_list(indices).node
    if isinstance(indices, list | tuple) and 0 in node.shape:
        node = g.cast(node, int64)
    if node.dtype.kind not in kinds:
        raise DTypeError(f"indices must be integers, not {node.dtype}.")
    return node


def _require_in_range(index: Size, axis: int, shape: Shape) -> None:
    message = f"index {index} is out of range for axis {axis} of {shape}"
    require(at_least(index, -shape[axis]) & at_most(index, shape[axis] - 1), message, IndexingError)


def _require_constant_in_range(indices: Node, axis: int, shape: Shape) -> None:
    """Indices that are known now are checked before anything is launched."""
    if isinstance(indices, g.Constant) and indices.data.size:
        for extreme in (indices.data.min(), indices.data.max()):
            _require_in_range(sizes.as_size(int(extreme)), axis, shape)


def _expand_ellipsis(parts: list[Any], rank: int) -> list[Any]:
    dots = [k for k, part in enumerate(parts) if part is ...]
    used = sum(part is not None and part is not ... for part in parts)
    if len(dots) > 1:
        raise IndexingError("an index may hold `...` only once.")
    if used > rank:
        raise IndexingError(f"{used} indices are too many for a tensor of rank {rank}.")
    at = dots[0] if dots else len(parts)
    return [*parts[:at], *[slice(None)] * (rank - used), *parts[at + 1 :]]


def _wrapped(index: Size, size: Size) -> Size:
    return index + size * sizes.less(index, 0)


def _cut(part: slice, size: Size) -> tuple[Size, Size, int]:
    """The start, length and step of a slice, clamped as Python does. An empty one may start anywhere."""
    step = 1 if part.step is None else read_size(part.step).value
    if step is None:
        raise UnsupportedError("the step of a slice cannot be a dynamic size.")
    if step == 0:
        raise ShapeError("the step of a slice cannot be zero.")

    def end(given: Any, default: Size) -> Size:
        if isinstance(given, int) and abs(given) >= MAX_SIZE:
            return size if given > 0 else -ONE
        return default if given is None else _wrapped(read_size(given, signed=True), size)

    if step > 0:
        start = sizes.maximum(end(part.start, ZERO), 0)
        span = sizes.minimum(end(part.stop, size), size) - start
    else:
        start = sizes.minimum(end(part.start, size - 1), size - 1)
        span = start - sizes.maximum(end(part.stop, -ONE), -1)
    return start, sizes.ceil_div(sizes.maximum(span, 0), abs(step)), step


@operation
def getitem(x: Tensor, key: Any) -> Tensor:
    if mask := _only_mask(key):  # With its axes as one, no coordinate need be worked out.
        own, rest = x.node.shape[: len(mask.shape)], x.node.shape[len(mask.shape) :]
        _require_mask_fits(mask, own)
        return Tensor(rows_at(g.reshape(x.node, (sizes.product(own), *rest)), flat_nonzero(mask)))
    chosen = _select(x.node.shape, key)
    node: Node = g.Slice((x.node,), chosen.lengths, x.dtype, chosen.starts, chosen.steps)
    if chosen.indices:
        node = Gather((node, *chosen.indices), chosen.values, x.dtype, chosen.follows, users_line())
    return Tensor(g.reshape(node, chosen.result))


@operation
def take(x: object, indices: Any, /, *, axis: int | None = None) -> Tensor:
    """The elements at `indices` along an axis, or with None of the flattened tensor."""
    node = as_tensor(x).node
    node = g.flattened(node) if axis is None else node
    (k,) = read_axes((0 if axis is None else axis,), len(node.shape))
    index = indices if isinstance(indices, int | SymbolicSize) else Tensor(_index_array(indices))
    return as_tensor(getitem(Tensor(node), (slice(None),) * k + (index,)))


@operation
def take_along_axis(x: object, indices: object, /, *, axis: int = -1) -> Tensor:
    """For each index, the element at that place along `axis`. The other axes broadcast."""
    node, index = as_tensor(x).node, _index_array(indices)
    if len(index.shape) != len(node.shape):
        raise ShapeError(f"the indices have shape {index.shape}, but need the rank of the tensor, {node.shape}.")
    (k,) = read_axes((axis,), len(node.shape))
    _require_constant_in_range(index, k, node.shape)
    shape = promotion.broadcast_shapes([g.resized(node.shape, k, ONE), index.shape])
    source = g.broadcast_to(node, g.resized(shape, k, node.shape[k]))
    follows = tuple(LOOKED_UP if axis == k else axis for axis in range(len(shape)))
    return Tensor(Gather((source, g.broadcast_to(index, shape)), shape, node.dtype, follows, users_line()))


def _written(x: object, key: Any, values: object) -> Scatter:
    node = as_tensor(x).node
    chosen, new = _select(node.shape, key), promotion.assigned(from_list(values, node.dtype), node.dtype)
    while len(new.shape) > len(chosen.result) and new.shape[0] == 1:
        new = g.reshape(new, new.shape[1:])
    args = node, g.reshape(stretch(new, chosen.result), chosen.values), *chosen.indices
    return Scatter(args, node.shape, node.dtype, chosen.follows, users_line(), chosen.starts, chosen.steps)


@operation
def setitem(x: object, key: Any, values: object) -> Tensor:
    node = as_tensor(x).node
    if (mask := _only_mask(key)) and len(mask.shape) <= len(node.shape):
        own, rest = node.shape[: len(mask.shape)], node.shape[len(mask.shape) :]
        new = promotion.assigned(from_list(values, node.dtype), node.dtype)
        extra = max(len(new.shape) - len(rest), 0)
        if all(size == 1 for size in new.shape[:extra]):  # Every row gets the same, so their count is not needed.
            _require_mask_fits(mask, own)
            test = g.broadcast_to(g.reshape(g.respelled(mask, own), (*own, *[ONE] * len(rest))), node.shape)
            return Tensor(g.combine("where", test, stretch(g.reshape(new, new.shape[extra:]), node.shape), node))
    return Tensor(_written(x, key, values))


@operation
def accumulate(x: object, key: Any, values: object, op: str) -> Tensor:
    node = _written(x, key, values)
    count = sizes.product(node.indices[0].shape) if node.indices else ONE
    require(at_most(count, MAX_SORTED), f"{count} indices are too many to accumulate: the limit is {MAX_SORTED:,}")
    return Tensor(Accumulate(node.args, node.shape, node.dtype, **node.attributes, op=op))


class at:
    """`at(x)[index].set(values)` is a copy of `x` with `values` written at `index`."""

    def __init__(self, x: object) -> None:
        self._x = x

    def __getitem__(self, key: Any) -> _Place:
        return _Place(self._x, key)


@dataclass(frozen=True, eq=False)
class _Place:
    x: object
    key: Any

    def set(self, values: object) -> Any:
        """Of several writes to one element, the last wins."""
        return setitem(self.x, self.key, values)

    def add(self, values: object) -> Any:
        """Every write counts, here and in the three below."""
        return accumulate(self.x, self.key, values, "add")

    def multiply(self, values: object) -> Any:
        return accumulate(self.x, self.key, values, "multiply")

    def min(self, values: object) -> Any:
        return accumulate(self.x, self.key, values, "minimum")

    def max(self, values: object) -> Any:
        return accumulate(self.x, self.key, values, "maximum")
