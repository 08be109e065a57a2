"""Views by explicit strides. They are read as gathers from the tensor's elements in their order in memory."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.operations import creation, indexing, views
from bucketc.frontend.tensor import Tensor, read_size
from bucketc.importing.torch.library import hint, pytorch
from bucketc.importing.torch.rules.table import OperatorCall, refuse, rule
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least, at_most, equal


def _order(call: OperatorCall, x: Tensor) -> list[int]:
    """Of the axes in memory, as they were when the model was traced."""
    example = call.operands[0]
    is_dense = pytorch("_prims_common").is_non_overlapping_and_dense_or_false(example)
    is_all = hint(example.untyped_storage().nbytes()) == hint(example.numel()) * example.element_size()
    refuse(not (is_dense and is_all), "of a tensor that is only part of its memory")
    return sorted(range(x.ndim), key=lambda axis: -hint(example.stride(axis)))


def _places(call: OperatorCall, x: Tensor, shape: list[Any], strides: list[Any], offset: Any) -> Any:
    offset = 0 if offset is None else offset
    last = read_size(offset + sum((size - 1) * stride for size, stride in zip(shape, strides, strict=True)))
    inside = at_least(read_size(offset), 0) & at_most(last, read_size(x.size) - 1)
    call.symbols.require(inside | equal(sizes.product(map(read_size, shape)), 0), "as_strided must stay in its tensor")
    lines = (creation.arange(size)[(..., *[None] * (len(shape) - 1 - k))] for k, size in enumerate(shape))
    return sum((line * stride for line, stride in zip(lines, strides, strict=True)), creation.asarray(offset))


@rule("as_strided as_strided_copy")
def _as_strided(call: OperatorCall, x: Tensor, *layout: Any) -> Any:
    return views.permute_dims(x, _order(call, x)).reshape(x.size)[_places(call, x, *layout)]


@rule("as_strided_scatter")
def _as_strided_scatter(call: OperatorCall, x: Tensor, values: Tensor, *layout: Any) -> Any:
    memory = views.permute_dims(x, order := _order(call, x))
    changed = indexing.at(memory.reshape(x.size))[_places(call, x, *layout)].set(call.typed(values))
    return views.permute_dims(changed.reshape(memory.shape), [order.index(k) for k in range(x.ndim)])
