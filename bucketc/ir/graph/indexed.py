"""Graph nodes that join tensors, or that find elements by the values of others."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from bucketc.ir.dtypes import NDArray, Scalar
from bucketc.ir.graph.nodes import Node, View, reshape
from bucketc.ir.ops import REDUCERS
from bucketc.symbolic.sizes import ONE, ZERO, Atom, Shape, Size

LOOKED_UP = -1


@dataclass(frozen=True, eq=False, repr=False)
class Concat(Node):
    axis: int


@dataclass(frozen=True, eq=False, repr=False)
class Pad(Node):
    """The operand, placed at `start` along an axis of any length, with `fill` around it. What does not fit is cut."""

    axis: int
    start: Size
    fill: Scalar

    def map_sizes(self, change: Callable[[Size], Size]) -> Self:
        return replace(super().map_sizes(change), start=change(self.start))


@dataclass(frozen=True, eq=False, repr=False)
class Indexed(Node):
    """Maps each index of some values to a place in the operand `args[0]`.

    Axis k of the operand follows axis `follows[k]` of the values. Where that is LOOKED_UP, it takes
    its coordinate from the next of the integer `indices`. Those all have one shape, which is that of
    the values with 1 on some axes.
    """

    follows: tuple[int, ...]
    place: str = ""  # Where the user wrote it, for the message about an index out of range.

    @property
    def fault(self) -> str:
        return f"an index is out of range (at {self.place})"

    @property
    def indices(self) -> tuple[Node, ...]:
        return self.args[len(self.args) - self.follows.count(LOOKED_UP) :]

    @property
    def extents(self) -> Shape:
        """Those of the axes that are looked up."""
        return tuple(size for size, axis in zip(self.args[0].shape, self.follows, strict=True) if axis == LOOKED_UP)

    def operand_index(self, index: Shape, looked_up: Sequence[Size]) -> Shape:
        rest = iter(looked_up)
        return tuple(next(rest) if axis == LOOKED_UP else index[axis] for axis in self.follows)

    def index_into_indices(self, index: Shape) -> Shape:
        return tuple(ZERO if size == 1 else i for size, i in zip(self.args[-1].shape, index, strict=True))


class Gather(Indexed):
    """Reads the values. Its operands are the source and the indices."""


class Lookup(Indexed):
    """A Gather with no check and no wrapping. An index out of range gives an arbitrary value."""


@dataclass(frozen=True, eq=False, repr=False)
class Scatter(Indexed):
    """The first operand, with the second written into it. Of writes to one place, the last wins."""

    starts: Shape = ()  # With `steps`, a slice along each axis that is not looked up.
    steps: tuple[int, ...] = ()

    def operand_index(self, index: Shape, looked_up: Sequence[Size]) -> Shape:
        plain = super().operand_index(index, looked_up)
        return tuple(start + i * step for i, start, step in zip(plain, self.starts, self.steps, strict=True))

    def map_sizes(self, change: Callable[[Size], Size]) -> Self:
        return replace(super().map_sizes(change), starts=tuple(map(change, self.starts)))


@dataclass(frozen=True, eq=False, repr=False)
class Accumulate(Scatter):
    """Every write counts: it is combined with what is there by the reducer `op`. A float is rounded once."""

    op: str = "add"


@dataclass(frozen=True, eq=False, repr=False)
class Search(Node):
    """For each element of the second operand, its place in the first, which is a sorted vector."""

    right: bool


class Invert(Node):
    """A vector with, at each place, the flat index of the one element of its int64 operand that holds that place.

    Places out of range are left out. At one that no element holds, or several do, it is arbitrary.
    """


# The rest appear only once a graph is decomposed.


@dataclass(frozen=True, eq=False, repr=False)
class Window(View):
    """The operand, placed at `start` along a longer axis. With no `fill`, the elements around it are arbitrary."""

    axis: int
    start: Size
    fill: Scalar | None = None

    def source_index(self, index: Shape) -> Shape:
        return tuple(i - self.start if k == self.axis else i for k, i in enumerate(index))

    def apply(self, array: NDArray, values: Mapping[Atom, int]) -> NDArray:
        raise NotImplementedError

    def map_sizes(self, change: Callable[[Size], Size]) -> Self:
        return replace(super().map_sizes(change), start=change(self.start))


class Toeplitz(View):
    """Matrices whose diagonals are constant, from the lowest to the highest along the operand's last axis."""

    def source_index(self, index: Shape) -> Shape:
        return (*index[:-2], index[-1] - index[-2] + self.shape[-2] - 1)

    def apply(self, array: NDArray, values: Mapping[Atom, int]) -> NDArray:
        rows, columns = (np.arange(size.evaluate(values)) for size in self.shape[-2:])
        return np.take(array, columns + rows[::-1, None], -1)


@dataclass(frozen=True, eq=False, repr=False)
class Check(Node):
    """Its first operand, unchanged. Wherever the second is true, the call is flagged with `message`."""

    message: str


@dataclass(frozen=True, eq=False, repr=False)
class Update(Scatter):
    """A Scatter with no check and no wrapping. An index out of range writes nothing."""

    mode: str = "set"  # As for the kernel IR's Store, or one of IN_ORDER.


# The modes in which each write in turn is combined with what is there, with their reducers. Only a CPU has them.
IN_ORDER = {f"{op} in order": op for op in REDUCERS}


class Undefined(Node):
    """Memory that nothing has written."""


@dataclass(frozen=True, eq=False, repr=False)
class Stored(Node):
    """Its operand, in memory before anything uses it."""

    inner: int | None = None  # The axis that is innermost there, if not the last.


def rows_at(x: Node, places: Node) -> Node:
    """`x[places]`, for one axis of places that are known to be in range."""
    shape = (*places.shape, *x.shape[1:])
    index = reshape(places, (*places.shape, *[ONE] * (len(shape) - 1)))
    return Lookup((x, index), shape, x.dtype, (LOOKED_UP, *range(1, len(shape))))
