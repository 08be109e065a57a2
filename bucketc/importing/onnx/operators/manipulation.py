"""Operators that make tensors from sizes, or rearrange their elements."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Literal

import numpy as np

from bucketc.errors import ShapeError, UnsupportedError
from bucketc.frontend import promotion
from bucketc.frontend.context import require
from bucketc.frontend.data_sizes import is_from_data
from bucketc.frontend.operations import creation, joining, views
from bucketc.frontend.operations.elementwise import where
from bucketc.frontend.operations.views import read_axes
from bucketc.frontend.rounded_sizes import rounded_size
from bucketc.frontend.tensor import Tensor, as_tensor, expose
from bucketc.importing.onnx.reading import constant
from bucketc.importing.onnx.table import Site, rule
from bucketc.ir.dtypes import DType, int64
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_most, equal
from bucketc.symbolic.float_sizes import compute
from bucketc.symbolic.sizes import ONE, ZERO, Size


def exposed(entries: Sequence[Size]) -> list[Any]:
    return [expose(size) for size in entries]


def cut(x: Tensor, axis: int, start: Any, stop: Any, step: int = 1) -> Any:
    return x[(slice(None),) * axis + (slice(start, stop, step),)]


def part(x: Tensor, axis: int, start: Size, length: Size) -> Tensor:
    return Tensor(g.part(x.node, axis, start, length))


def along(vector: Tensor, axis: int, rank: int) -> Any:
    """A vector that broadcasts along one axis of a tensor of this rank."""
    (k,) = read_axes((axis,), rank)
    return vector.reshape([vector.size if each == k else 1 for each in range(rank)])


def _number(size: Size) -> Tensor:
    return Tensor(g.SizeValue((), (), int64, size))


@rule("Constant")
def _constant(
    *,
    value: Tensor | None = None,
    value_int: int | None = None,
    value_ints: list[int] | None = None,
    value_float: float | None = None,
    value_floats: list[float] | None = None,
) -> Tensor:
    plain = [(value_int, "int64"), (value_ints, "int64"), (value_float, "float32"), (value_floats, "float32")]
    given = [constant(np.array(each, dtype)) for each, dtype in plain if each is not None]
    (result,) = given if value is None else [value, *given]
    return result


@rule("Identity")
def _identity(x: Tensor) -> Tensor:
    return x


@rule("Dropout")
def _dropout(x: Tensor, ratio: object = None, training_mode: int | None = None, *, seed: int = 0) -> Any:
    if training_mode:
        raise UnsupportedError("training is not supported.")
    return x, creation.full(x.shape, True)


@rule("Shape")
def _shape(x: Tensor, *, start: int = 0, end: int | None = None) -> Any:
    entries = [_number(size) for size in x.node.shape[start:end]]
    return joining.stack(entries) if entries else constant(np.zeros(0, np.int64))


@rule("Size")
def _size(x: Tensor) -> Tensor:
    return _number(sizes.product(x.node.shape))


@rule("ConstantOfShape")
def _constant_of_shape(shape: list[Size], *, value: Tensor | None = None) -> Tensor:
    fill = as_tensor(np.float32(0)) if value is None else value.reshape(())
    return Tensor(views.stretch(fill.node, views.read_shape(exposed(shape))))


@rule("EyeLike")
def _eye_like(x: Tensor, *, k: int, dtype: DType | None = None) -> Any:
    rows, columns = x.shape
    return creation.eye(rows, columns, k=k, dtype=dtype or x.dtype)


@rule("Range")
def _range(start: Tensor, limit: Tensor, delta: Tensor, *, stash_type: Literal[1] = 1, site: Site) -> Any:
    ends = joining.stack([each.reshape(()) for each in (start, limit, delta)])
    if site.folder.is_data(ends):
        return creation.arange(*(each.reshape(()) for each in (start, limit, delta)), dtype=start.dtype)
    if not start.dtype.is_float:
        return creation.arange(*exposed(site.folder.sizes(ends, "limit")), dtype=start.dtype)
    first, last, step = site.folder.floats(ends, "limit")
    if step.value == 0:
        raise ShapeError("the step of a range cannot be zero.")
    steps = compute("divide", 64, compute("subtract", 64, last, first), step)
    wide = start.dtype.widened
    positions = creation.arange(expose(rounded_size(steps, "ceil")), dtype=wide)
    return (positions * delta.reshape(()).astype(wide) + start.reshape(()).astype(wide)).astype(start.dtype)


@rule("Reshape")
def _reshape(x: Tensor, shape: list[Size], *, allowzero: int = 0) -> Any:
    is_data = [any(map(is_from_data, size.all_atoms)) and not sizes.is_nonnegative(size) for size in shape]
    for k, own in enumerate(() if allowzero else x.node.shape[: len(shape)]):
        shape[k] += own * sizes.all_zero([shape[k]]) if is_data[k] or shape[k] == 0 else 0
    if any(is_data):  # Any of them may turn out to be the -1.
        missing = sizes.named(sizes.product(x.node.shape) // sizes.product(map(sizes.absolute, shape)))
        unknown = [sizes.all_zero([size + 1]) for size in shape]
        require(at_most(sizes.total(unknown), 1), "only one size of a shape may be -1")
        shape = [sizes.named(size + flag * (missing + 1), 0) for size, flag in zip(shape, unknown, strict=True)]
    return x.reshape(exposed(shape))


@rule("Flatten")
def _flatten(x: Tensor, *, axis: int) -> Tensor:
    if axis != x.ndim:
        (axis,) = read_axes((axis,), x.ndim)
    return Tensor(g.reshape(x.node, (sizes.product(x.node.shape[:axis]), sizes.product(x.node.shape[axis:]))))


@rule("Squeeze")
def _squeeze(x: Tensor, axes: list[int] | None = None) -> Any:
    if axes is None:
        # The rank cannot change from call to call.
        for size in x.node.shape:
            if size.value is None:
                require(~equal(size, 1), f"Squeeze with no axes keeps the dynamic size {size}, so it cannot be 1")
        axes = [k for k, size in enumerate(x.node.shape) if size == 1]
    return views.squeeze(x, axes)


@rule("Unsqueeze")
def _unsqueeze(x: Tensor, axes: list[int]) -> Tensor:
    rank, old = x.ndim + len(axes), iter(x.node.shape)
    new = read_axes(axes, rank)
    return Tensor(g.reshape(x.node, tuple(ONE if k in new else next(old) for k in range(rank))))


@rule("Transpose")
def _transpose(x: Tensor, *, perm: list[int] | None = None) -> Any:
    return x.T if perm is None else views.permute_dims(x, perm)


@rule("Expand")
def _expand(x: Tensor, shape: list[Size]) -> Tensor:
    wanted = views.read_shape(exposed(shape))
    return Tensor(g.broadcast_to(x.node, promotion.broadcast_shapes([x.node.shape, wanted])))


@rule("Tile")
def _tile(x: Tensor, repeats: list[Size]) -> Any:
    if len(repeats) != x.ndim:
        raise ShapeError(f"{len(repeats)} repeats do not fit a tensor of rank {x.ndim}.")
    return joining.tile(x, exposed(repeats))


@rule("Concat")
def _concat(*xs: Tensor, axis: int) -> Any:
    # PyTorch joins an empty vector to a tensor of any rank, as an empty cache.
    parts = [x for x in xs if x.node.shape != (ZERO,)] or xs[:1]
    return parts[0] if len(parts) == 1 else joining.concat(parts, axis=axis)


@rule("Split")
def _split(
    x: Tensor, split: list[Size] | None = None, *, axis: int, num_outputs: int | None = None, site: Site
) -> list[Tensor]:
    (k,), count = read_axes((axis,), x.ndim), len(site.outputs)
    whole = x.node.shape[k]
    if split is None and num_outputs is None:
        split = [whole // count] * count
    elif split is None:
        each = sizes.ceil_div(whole, count)
        split = [each] * (count - 1) + [whole - each * (count - 1)]
    lengths = views.read_shape(exposed([sizes.as_size(length) for length in split]))
    if len(lengths) != count or num_outputs not in (None, count):
        raise ShapeError(f"its {count} outputs are not as many as its parts.")
    require(equal(sizes.total(lengths), whole), f"cannot split {whole} elements into {lengths}")
    return [part(x, k, start, length) for start, length in zip(accumulate([ZERO, *lengths]), lengths, strict=False)]


@rule("Slice")
def _slice(
    x: Tensor, starts: list[Size], ends: list[Size], axes: list[int] | None = None, steps: list[int] | None = None
) -> Any:
    key = [slice(None)] * x.ndim
    chosen = read_axes(list(range(len(starts))) if axes is None else axes, x.ndim)
    for k, start, end, step in zip(chosen, starts, ends, steps or [1] * len(starts), strict=True):
        if step < 0 and start != -1 and not sizes.is_nonnegative(start):
            start = sizes.maximum(start, -x.node.shape[k])  # Unlike Python's, it starts at the first element at least.
        key[k] = slice(expose(start), expose(end), step)
    return x[tuple(key)]


@rule("Pad")
def pad(
    x: Tensor,
    pads: list[Size],
    value: Tensor | None = None,
    axes: list[int] | None = None,
    *,
    mode: Literal["constant", "edge", "reflect", "wrap"] = "constant",
) -> Any:
    chosen = read_axes(axes, x.ndim)
    fill = 0 if value is None or value.node.shape == (ZERO,) else value.reshape(())
    for k, before, after in zip(chosen, pads[: len(chosen)], pads[len(chosen) :], strict=True):
        # A negative width removes elements: before they can be copied, but also from a constant at the other end.
        removed = sizes.maximum(-before, 0), sizes.maximum(-after, 0)
        widths = [exposed([before + removed[0], after + removed[1]]) if i == k else [0, 0] for i in range(x.ndim)]
        if mode == "constant":
            x = _cropped(joining.pad(x, widths, constant_values=fill), k, *removed)
        else:
            x = joining.pad(_cropped(x, k, *removed), widths, mode)
    return x


def _cropped(x: Tensor, axis: int, head: Size, tail: Size) -> Tensor:
    (length,) = views.read_shape([expose(x.node.shape[axis] - head - tail)])
    return x if head == tail == 0 else part(x, axis, head, length)


@rule("Trilu")
def _triangle(x: Tensor, k: Tensor | None = None, *, upper: int) -> Any:
    rows, columns = x.shape[-2:]
    diagonal = creation.arange(columns) - creation.arange(rows)[:, None]
    offset = 0 if k is None else k.reshape(())
    return where(diagonal >= offset if upper else diagonal <= offset, x, False)


@rule("DepthToSpace")
def _depth_to_space(x: Tensor, *, blocksize: int, mode: Literal["DCR", "CRD"]) -> Any:
    (n, c, h, w), b = x.shape, blocksize
    split, order = ((b, b, c // b**2), (0, 3, 4, 1, 5, 2)) if mode == "DCR" else ((c // b**2, b, b), (0, 1, 4, 2, 5, 3))
    return views.permute_dims(x.reshape(n, *split, h, w), order).reshape(n, c // b**2, h * b, w * b)


@rule("SpaceToDepth")
def _space_to_depth(x: Tensor, *, blocksize: int, mode: Literal["DCR", "CRD"] = "DCR") -> Any:
    (n, c, h, w), b = x.shape, blocksize
    order = (0, 3, 5, 1, 2, 4) if mode == "DCR" else (0, 1, 3, 5, 2, 4)
    return views.permute_dims(x.reshape(n, c, h // b, b, w // b, b), order).reshape(n, c * b * b, h // b, w // b)
