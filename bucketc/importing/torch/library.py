"""PyTorch, imported when it is first needed, and untyped so that checking types does not read it."""

from __future__ import annotations

import importlib
from functools import cache
from typing import Any

from bucketc.errors import DTypeError, MissingPackageError, UnsupportedError
from bucketc.ir.dtypes import DType, as_dtype


@cache
def pytorch(module: str = "") -> Any:
    try:
        return importlib.import_module(f"torch.{module}" if module else "torch")
    except ImportError as error:
        raise MissingPackageError(f"importing a model needs PyTorch: install bucketc[torch] ({error}).") from error


def is_tensor(value: object) -> bool:
    return isinstance(value, pytorch().Tensor)


def dtype_of(example: Any) -> DType:
    if example.layout is not pytorch().strided or example.is_nested:
        raise UnsupportedError("a sparse or nested tensor")
    try:
        return as_dtype(example.dtype)
    except DTypeError:
        raise UnsupportedError(f"a tensor of {example.dtype}") from None


def with_values(tensor: Any) -> Any:
    """A weight or a constant. Where PyTorch's tracer loses track of a tensor, it leaves one that has none."""
    if pytorch()._C._functorch.is_functorch_wrapped_tensor(tensor):
        raise UnsupportedError("a transform of torch.func, such as vmap or grad, is not supported.")
    if type(tensor).__torch_dispatch__ is not pytorch().Tensor.__torch_dispatch__:
        raise UnsupportedError(f"the model holds a {type(tensor).__name__}, whose values bucketc cannot read.")
    return tensor


def examples(arguments: Any) -> Any:
    """The arguments of an fx node, with each node as the fake tensor or symbolic number that torch traced with."""
    return pytorch().fx.node.map_arg(arguments, lambda node: node.meta.get("val"))


def hint(size: Any) -> int:
    """The size in the example that was traced. Asking for it adds no guard."""
    if not isinstance(size, int) and size.node.hint is None:
        raise UnsupportedError("a result's shape depends on data.")
    return size if isinstance(size, int) else int(size.node.hint)


def share_memory(a: Any, b: Any) -> bool:
    return a.untyped_storage() is b.untyped_storage()


def has_size_from_data(example: Any) -> bool:
    has_sizes = is_tensor(example) or isinstance(example, pytorch().SymInt | pytorch().SymBool)
    return has_sizes and bool(pytorch("fx.experimental.symbolic_shapes").free_unbacked_symbols(example))
