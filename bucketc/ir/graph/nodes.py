"""The graph IR: immutable tensor nodes with symbolic shapes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

import numpy as np

from bucketc.errors import Error, ShapeError
from bucketc.ir.dtypes import DType, NDArray, Scalar, bool_, int64
from bucketc.ir.graph.provenance import CURRENT, Provenance
from bucketc.ir.ops import OPS
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.indices import flatten, unflatten
from bucketc.symbolic.sizes import Atom, Shape, Size
from bucketc.traversal import postorder

MAX_RANK = 16
MAX_NODES = 100_000


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    args: tuple[Node, ...]
    shape: Shape
    dtype: DType
    provenance: tuple[Provenance, ...] = field(default=(), kw_only=True)  # It has several if a pass joined nodes.

    def __post_init__(self) -> None:
        if not self.provenance:
            object.__setattr__(self, "provenance", CURRENT.get())
        if len(self.shape) > MAX_RANK:
            raise ShapeError(f"a tensor has rank {len(self.shape)}, but the limit is {MAX_RANK}.")

    @property
    def attributes(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)[4:]}

    @property
    def sizes(self) -> Shape:
        """Those of its shape and its attributes."""
        own = (each if isinstance(each, tuple) else (each,) for each in self.attributes.values())
        return (*self.shape, *(x for each in own for x in each if isinstance(x, Size)))

    def map_sizes(self, change: Callable[[Size], Size]) -> Self:
        return replace(self, shape=tuple(map(change, self.shape)))


@dataclass(frozen=True, eq=False, repr=False)
class Input(Node):
    name: str


class ChannelsLastInput(Input):
    """One whose axis 1 is expected to be the innermost in memory. A call may give any strides all the same."""


class FloatInput(Input):
    """A float64 of rank 0 that a call gives as a Python float."""


@dataclass(frozen=True, eq=False, repr=False)
class KeyInput(Input):
    """The last input: two int64 for random numbers. A call that leaves it out gets a new one from the `source`."""

    source: str  # "torch" for PyTorch's generator, or "count" for a random seed and the number of the call.


@dataclass(frozen=True, eq=False, repr=False)
class Constant(Node):
    """An array that the graph owns."""

    data: NDArray


@dataclass(frozen=True, eq=False, repr=False)
class Borrowed:
    """An array of the user's, of any library, that kernels read in place."""

    name: str
    array: Any
    read: Callable[[], NDArray]  # Its present values, on the host.


@dataclass(frozen=True, eq=False, repr=False)
class Parameter(Node):
    """An array that the graph borrows. It is never folded, so a later change to it shows."""

    data: Borrowed


@dataclass(frozen=True, eq=False, repr=False)
class Literal(Node):
    """One number, at every index."""

    value: Scalar


@dataclass(frozen=True, eq=False, repr=False)
class SizeValue(Node):
    """A size as an int64 scalar."""

    size: Size

    def map_sizes(self, change: Callable[[Size], Size]) -> Self:
        return replace(self, size=change(self.size))


class FloatBits(SizeValue):
    """The float64 whose bits are the size. Lowering makes it of a `FloatInput`."""


class Iota(Node):
    """The int64 vector 0, 1, 2 and so on."""


Free = Literal | SizeValue | Iota  # The leaves that need no memory.


@dataclass(frozen=True, eq=False, repr=False)
class Elementwise(Node):
    """An operation from the table, or "cast", on operands of the node's own shape."""

    op: str
    rough: bool = False  # The result ends in a 16-bit float, so it needs only that accuracy.


@dataclass(frozen=True, eq=False, repr=False)
class Reduce(Node):
    """Combines the elements along `axes`, which stay in the shape with size 1."""

    op: str
    axes: tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Scan(Node):
    """Each element combined with all those before it along `axis`."""

    op: str
    axis: int


@dataclass(frozen=True, eq=False, repr=False)
class MatMul(Node):
    """(..., M, K) times (..., K, N), in float32 if those are narrower floats. An operand's batch sizes may be 1."""

    tf32: bool = False

    @property
    def depth(self) -> Size:
        return self.args[0].shape[-1]

    def operand_indices(self, index: Shape, k: Size) -> list[Shape]:
        wanted = (*index[:-1], k), (*index[:-2], k, index[-1])
        return [
            tuple(sizes.ZERO if size == 1 else i for size, i in zip(x.shape, own, strict=True))
            for x, own in zip(self.args, wanted, strict=True)
        ]


@dataclass(frozen=True, eq=False, repr=False)
class Composite(Node):
    """An operation that computes in at least float32 inside and rounds once, such as softmax."""

    name: str
    axes: tuple[int, ...] = ()
    scalar: float = 0.0  # A norm's epsilon, or a variance's correction.


@dataclass(frozen=True, eq=False, repr=False)
class View(Node):
    """An index map. Each kind says it twice, for the compiler and for the evaluator."""

    def source_index(self, index: Shape) -> Shape:
        """Where in the operand the element at `index` comes from."""
        raise NotImplementedError

    def apply(self, array: NDArray, values: Mapping[Atom, int]) -> NDArray:
        raise NotImplementedError


class Reshape(View):
    def source_index(self, index: Shape) -> Shape:
        return reshape_index(index, self.shape, self.args[0].shape)

    def result_index(self, index: Shape) -> Shape:
        return reshape_index(index, self.args[0].shape, self.shape)

    def apply(self, array: NDArray, values: Mapping[Atom, int]) -> NDArray:
        return array.reshape(evaluate_shape(self.shape, values))


class Broadcast(View):
    """Stretches axes of size 1. The rank stays."""

    def source_index(self, index: Shape) -> Shape:
        steps = map(sizes.step, self.args[0].shape, self.shape)
        return tuple(i * step for i, step in zip(index, steps, strict=True))

    def apply(self, array: NDArray, values: Mapping[Atom, int]) -> NDArray:
        return np.broadcast_to(array, evaluate_shape(self.shape, values))


@dataclass(frozen=True, eq=False, repr=False)
class Permute(View):
    order: tuple[int, ...]

    def source_index(self, index: Shape) -> Shape:
        return tuple(index[self.order.index(k)] for k in range(len(index)))

    def result_index(self, index: Shape) -> Shape:
        return tuple(index[k] for k in self.order)

    def apply(self, array: NDArray, values: Mapping[Atom, int]) -> NDArray:
        return array.transpose(self.order)


@dataclass(frozen=True, eq=False, repr=False)
class Slice(View):
    starts: Shape
    steps: tuple[int, ...]

    def source_index(self, index: Shape) -> Shape:
        return tuple(start + i * step for i, start, step in zip(index, self.starts, self.steps, strict=True))

    @property
    def is_flip(self) -> bool:
        """Whether it reverses some axes, and leaves out nothing."""
        ends = zip(self.starts, self.steps, self.shape, strict=True)
        whole = all((start, step) in ((0, 1), (size - 1, -1)) for start, step, size in ends)
        return whole and self.shape == self.args[0].shape

    def result_index(self, index: Shape) -> Shape:
        assert self.is_flip, "which is its own inverse"
        return self.source_index(index)

    def apply(self, array: NDArray, values: Mapping[Atom, int]) -> NDArray:
        starts = evaluate_shape(self.starts, values)
        onwards: list[Any] = [slice(start, None, step) for start, step in zip(starts, self.steps, strict=True)]
        lengths: list[Any] = [slice(length) for length in evaluate_shape(self.shape, values)]
        return np.asarray(array[(*onwards, ...)][(*lengths, ...)])

    def map_sizes(self, change: Callable[[Size], Size]) -> Self:
        return replace(super().map_sizes(change), starts=tuple(map(change, self.starts)))


@dataclass(frozen=True, eq=False, repr=False)
class Unfold(View):
    """Windows, which may overlap. In place of `axis` it has two: which window, and where in it."""

    axis: int
    stride: int
    dilation: int

    def source_index(self, index: Shape) -> Shape:
        window, place = index[self.axis : self.axis + 2]
        return (*index[: self.axis], window * self.stride + place * self.dilation, *index[self.axis + 2 :])

    def apply(self, array: NDArray, values: Mapping[Atom, int]) -> NDArray:
        windows, places = map(np.arange, evaluate_shape(self.shape[self.axis : self.axis + 2], values))
        return np.take(array, windows[:, None] * self.stride + places * self.dilation, self.axis)


@dataclass(frozen=True)
class Requirement:
    """Something that the sizes of a call must satisfy."""

    condition: Condition
    message: str
    error: type[Error] = ShapeError
    derived: bool = False  # It follows from the nodes, so it is not stored with them.


def input_like(shape: Sequence[int], strides: Sequence[int]) -> type[Input]:
    """The kind of input for arrays like this one. Its strides may be in any unit."""
    moving = [stride for k, (size, stride) in enumerate(zip(shape, strides, strict=True)) if size > 1 and k != 1]
    is_image = len(shape) in (4, 5) and shape[1] > 1 and max(shape[2:]) > 1
    return ChannelsLastInput if is_image and [*moving, strides[1]] == sorted({*moving, strides[1]})[::-1] else Input


def sort_nodes(roots: Iterable[Node]) -> tuple[Node, ...]:
    return tuple(postorder(roots, lambda node: node.args))


def evaluate_shape(shape: Sequence[Size], values: Mapping[Atom, int]) -> tuple[int, ...]:
    return tuple(size.evaluate(values) for size in shape)


def reduced_shape(shape: Shape, axes: Sequence[int]) -> Shape:
    return tuple(sizes.ONE if k in axes else size for k, size in enumerate(shape))


def resized(shape: Shape, axis: int, size: Size) -> Shape:
    return (*shape[:axis], size, *shape[axis + 1 :])


def reshape_index(index: Shape, shape: Shape, target: Shape) -> Shape:
    """The index in `target` of the element at `index` in `shape`.

    Runs of axes with equal products are mapped one by one, so untouched axes stay plain.
    """
    if not shape or not target:
        return (sizes.ZERO,) * len(target)
    for i in range(1, len(shape) + 1):
        for j in range(1, len(target) + 1):
            if (i, j) != (len(shape), len(target)) and sizes.product(shape[:i]) == sizes.product(target[:j]):
                head = unflatten(flatten(index[:i], shape[:i]), target[:j])
                return head + reshape_index(index[i:], shape[i:], target[j:])
    return unflatten(flatten(index, shape), target)


def cast(x: Node, dtype: DType) -> Node:
    return x if x.dtype is dtype else Elementwise((x,), x.shape, dtype, "cast")


def reshape(x: Node, shape: Shape) -> Node:
    return x if x.shape == shape else Reshape((x,), shape, x.dtype)


def flattened(x: Node) -> Node:
    return reshape(x, (sizes.product(x.shape),))


def with_rank(x: Node, rank: int) -> Node:
    return reshape(x, (sizes.ONE,) * (rank - len(x.shape)) + x.shape)


def respelled(x: Node, shape: Shape) -> Node:
    """The same tensor, with its sizes under the names of others that equal them."""
    return x if shape == x.shape else Slice((x,), shape, x.dtype, (sizes.ZERO,) * len(shape), (1,) * len(shape))


def part(x: Node, axis: int, start: Size, length: Size) -> Node:
    """A slice that is known to lie inside, so that its length needs no clamp."""
    if start == 0 and length == x.shape[axis]:
        return x
    starts = resized((sizes.ZERO,) * len(x.shape), axis, start)
    return Slice((x,), resized(x.shape, axis, length), x.dtype, starts, (1,) * len(starts))


def with_light_shape(x: Node) -> Node:
    """The same tensor, with names for its heavy sizes."""
    return respelled(x, tuple(map(sizes.named, x.shape)))


def broadcast_to(x: Node, shape: Shape) -> Node:
    if isinstance(x, Literal):
        return replace(x, shape=shape)
    x = with_rank(x, len(shape))
    return x if x.shape == shape else Broadcast((x,), shape, x.dtype)


def iota(shape: Shape, axis: int) -> Node:
    """At each index of `shape`, its coordinate along `axis`."""
    line = tuple(size if k == axis else sizes.ONE for k, size in enumerate(shape))
    return broadcast_to(reshape(Iota((), (shape[axis],), int64), line), shape)


def combine(op: str, *operands: Node | Size | Scalar) -> Node:
    """An elementwise operation on nodes of one shape. A number or a size takes the last node's dtype."""
    like = [x for x in operands if isinstance(x, Node)][-1]

    def as_node(x: Node | Size | Scalar) -> Node:
        if isinstance(x, Size):
            return broadcast_to(cast(SizeValue((), (), int64, x), like.dtype), like.shape)
        return x if isinstance(x, Node) else Literal((), like.shape, like.dtype, x)

    return Elementwise(tuple(map(as_node, operands)), like.shape, bool_ if OPS[op].gives_bool else like.dtype, op)
