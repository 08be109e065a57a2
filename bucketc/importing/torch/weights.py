"""A module's tensors, copied, or borrowed where they lie whatever their strides."""

from __future__ import annotations

from functools import partial
from typing import Any

from bucketc.errors import ArgumentError, PlacementError
from bucketc.frontend.operations.views import permute_dims
from bucketc.frontend.parameters import borrow
from bucketc.frontend.tensor import Tensor, as_tensor
from bucketc.importing.torch.library import dtype_of, pytorch
from bucketc.ir.dtypes import NDArray, int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.nodes import Node
from bucketc.ir.targets import VECTOR_BYTES
from bucketc.runtime.arrays.libraries import check_storage
from bucketc.symbolic.sizes import as_size


def on_host(tensor: Any) -> NDArray:
    """Through its bytes, as NumPy takes no bfloat16 or float8 from PyTorch."""
    _check("a tensor of the model", tensor)
    flat = tensor.detach().cpu().contiguous().reshape(-1)
    data = flat.as_strided(flat.shape, (1,)).view(pytorch().uint8).numpy()
    array: NDArray = data.view(dtype_of(tensor).dtype).reshape(tuple(tensor.shape))
    return array


def _check(what: str, tensor: Any) -> None:
    try:
        check_storage(tensor)
    except ArgumentError as error:
        raise PlacementError(f"{what} cannot be read: {error}.") from None


def copied(tensor: Any) -> Tensor:
    with pytorch("_subclasses.fake_tensor").unset_fake_temporarily():
        return as_tensor(on_host(tensor))


class Weights:
    """Tied weights are taken once."""

    def __init__(self, freeze: bool) -> None:
        self._freeze = freeze
        self._copies: dict[tuple[object, ...], Tensor] = {}
        self._borrowed: dict[tuple[object, ...], Tensor] = {}

    def taken(self, name: str, tensor: Any) -> Tensor:
        tensor, dtype, shape = tensor.detach(), dtype_of(tensor), tuple(map(as_size, tensor.shape))
        if not tensor.numel():
            return Tensor(g.Literal((), shape, dtype, 0))
        if tensor.device.type not in ("cpu", "cuda") or type(tensor) is not pytorch().Tensor:
            raise PlacementError(f"the weight {name!r} must be a plain tensor with data on a CPU or a CUDA GPU.")
        _check(f"the weight {name!r}", tensor)
        if self._freeze:
            key = tensor.device, tensor.data_ptr(), tuple(tensor.shape), tensor.stride(), tensor.dtype
            if key not in self._copies:
                self._copies[key] = copied(tensor)
            return self._copies[key]
        order = sorted(range(tensor.ndim), key=lambda k: -tensor.stride(k))
        order = list(range(tensor.ndim)) if tensor.is_contiguous() else order
        lengths = [tensor.shape[k] if tensor.stride(k) else 1 for k in order]
        stored = tensor.as_strided(lengths, [tensor.stride(k) for k in order])
        result = self._in_order(name, stored)
        if order != sorted(order):
            result = permute_dims(result, [order.index(k) for k in range(len(order))])
        return Tensor(g.broadcast_to(result.node, shape))

    def _in_order(self, name: str, tensor: Any) -> Tensor:
        """A tensor whose strides fall."""
        lead = tensor.data_ptr() % VECTOR_BYTES // tensor.element_size() if tensor.is_cuda else 0
        lead = lead if lead <= tensor.storage_offset() else 0
        if tensor.is_contiguous() and not lead:
            return self._borrow(name, tensor)
        # It is part of something larger. Borrow all the memory that it spans, from an aligned address.
        span = 1 + sum((size - 1) * stride for size, stride in zip(tensor.shape, tensor.stride(), strict=True))
        memory = self._borrow(name, tensor.as_strided((lead + span,), (1,), tensor.storage_offset() - lead))
        shape = tuple(map(as_size, tensor.shape))
        if tensor.is_contiguous():
            return Tensor(g.reshape(memory[lead:].node, shape))
        place: Node = g.Literal((), shape, int64, lead)
        for k, stride in enumerate(tensor.stride()):
            place = g.combine("add", place, g.combine("multiply", g.iota(shape, k), stride))
        return as_tensor(memory[Tensor(place)])

    def _borrow(self, name: str, tensor: Any) -> Tensor:
        key = tensor.device, tensor.data_ptr(), tuple(tensor.shape), tensor.dtype
        if key not in self._borrowed:
            self._borrowed[key] = borrow(name, tensor, partial(on_host, tensor))
        return self._borrowed[key]
