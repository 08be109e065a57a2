"""Makes a Graph of what the interpreter gave."""

from __future__ import annotations

from typing import Any

from bucketc.errors import UnsupportedError
from bucketc.frontend import promotion
from bucketc.frontend.tensor import Traced, as_tensor
from bucketc.frontend.trace import check_graph
from bucketc.importing.recognise import recognise
from bucketc.importing.torch.aliases import Alias
from bucketc.importing.torch.library import dtype_of, hint
from bucketc.ir.dtypes import uint8
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Input, Node, input_like
from bucketc.symbolic.sizes import ZERO, Shape, Size


def tensor_input(name: str, example: Any, shape: Shape) -> Input:
    """Calls are expected to have the example's memory format."""
    kind = input_like([*map(hint, example.shape)], [*map(hint, example.stride())]) if example.ndim > 3 else Input
    return kind((), shape, dtype_of(example), name)


def size_input(name: str, size: Size) -> Input:
    """A function takes only arrays, so an integer comes as the length of an empty one."""
    return Input((), (size, ZERO), uint8, name)


def as_node(value: Any) -> Node:
    if isinstance(value, Alias):
        return value.read()
    if not isinstance(value, Traced | int | float):
        raise UnsupportedError(f"the model gives a {type(value).__name__}, but a result must be a tensor or a number.")
    return promotion.convert_operand(as_tensor(value), as_tensor(value).dtype)


def finished(graph: Graph) -> Graph:
    if not graph.outputs:
        raise UnsupportedError("the model gives no tensor, and writes to none.")
    check_graph(graph)
    return recognise(graph)
