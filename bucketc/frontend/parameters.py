"""Arrays that a graph borrows, as it does the weights of a PyTorch module."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from bucketc.frontend.tensor import Tensor
from bucketc.ir.dtypes import NDArray, as_dtype
from bucketc.ir.graph.nodes import Borrowed, Parameter
from bucketc.symbolic.sizes import as_size


def borrow(name: str, array: Any, read: Callable[[], NDArray]) -> Tensor:
    """`array` is of any array library, and in C order. `read` gives its values on the host as they are by then."""
    return Tensor(Parameter((), tuple(map(as_size, array.shape)), as_dtype(array.dtype), Borrowed(name, array, read)))
