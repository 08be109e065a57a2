"""Writes through views, as pure updates.

A tensor of PyTorch's is a chain of views of some memory. A write gives that memory a new node, and
every view of it is made again from that node when it is next read.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from bucketc.errors import UnsupportedError
from bucketc.frontend.context import users_line
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.indexed import LOOKED_UP, Scatter
from bucketc.ir.graph.nodes import Node, Permute, Reshape, Slice, View
from bucketc.symbolic.sizes import ONE, ZERO, Shape


@dataclass(eq=False)
class Storage:
    node: Node


class Alias:
    def __init__(self, node: Node, memory: Storage | None = None) -> None:
        self.memory = memory or Storage(node)
        self._node, self._base = node, self.memory.node

    def read(self) -> Node:
        if self._base is not self.memory.node:
            node = self.memory.node
            for view in reversed(_chain(self._node, self._base)):
                node = replace(view, args=(node, *view.args[1:]))
            self._node, self._base = node, self.memory.node
        return self._node

    def write(self, new: Node) -> None:
        self.memory.node = written(self.memory.node, self.read(), new)


def _chain(view: Node, base: Node) -> list[Node]:
    """The steps from `view` down to `base`."""
    chain = []
    while view is not base:
        if not view.args:
            raise UnsupportedError("a write to a tensor that has a view of this kind")
        chain.append(view)
        view = view.args[0]
    return chain


def written(base: Node, view: Node, new: Node) -> Node:
    """`base`, with `new` in the place of its `view`. Wherever it can be, that is one Scatter into `base`."""
    if _are_alike(new, view):
        return base
    for step in _chain(view, base):
        lift = _LIFTS.get(type(step))
        is_update = isinstance(new, Scatter) and _are_alike(new.args[0], step)
        new = (lift(new, step) if lift and is_update else None) or _undone(step, new)
    return new


def straightened(node: Node) -> Node:
    """A functional program writes through a transpose by updating a transposed copy and transposing that back."""
    if isinstance(node, Permute | Reshape) and isinstance(update := node.args[0], Scatter):
        step = update.args[0]
        if type(step) is type(node) and _are_alike(_undone(step, update), node):
            return _LIFTS[type(step)](update, step) or node
    return node


def _are_alike(a: Node, b: Node) -> bool:
    while a is not b:
        if not (isinstance(a, View) and type(a) is type(b) and (a.shape, a.attributes) == (b.shape, b.attributes)):
            return False
        a, b = a.args[0], b.args[0]
    return True


def _is_whole(step: Slice, axis: int) -> bool:
    return (step.starts[axis], step.steps[axis], step.shape[axis]) == (ZERO, 1, step.args[0].shape[axis])


def _undone(step: Node, new: Node) -> Node:
    """The operand of `step`, if its result is to be `new`."""
    source, axes = step.args[0], tuple(range(len(step.shape)))
    match step:
        case Reshape():
            return g.reshape(new, source.shape)
        case Permute():
            return Permute((new,), source.shape, new.dtype, tuple(map(step.order.index, axes)))
        case Slice() if all(_is_whole(step, k) for k in axes):
            return new
        case Slice():
            return Scatter((source, new), source.shape, new.dtype, axes, users_line(), step.starts, step.steps)
    raise UnsupportedError("a write through a view that repeats or looks up elements")


def _moved(update: Scatter, source: Node, *rest: Node) -> Scatter:
    return replace(update, args=(source, *(rest or update.args[1:])), shape=source.shape)


def _through_slice(update: Scatter, step: Slice) -> Scatter | None:
    if not all(_is_whole(step, k) for k, axis in enumerate(update.follows) if axis == LOOKED_UP):
        return None  # The indices wrap and are checked within the slice.
    starts = tuple(first + at * by for first, at, by in zip(step.starts, update.starts, step.steps, strict=True))
    steps = tuple(a * b for a, b in zip(step.steps, update.steps, strict=True))
    return replace(_moved(update, step.args[0]), starts=starts, steps=steps)


def _through_permute(update: Scatter, step: Permute) -> Scatter | None:
    return _with_axes(update, step.args[0], [step.order.index(k) for k in range(len(step.order))])


def _through_reshape(update: Scatter, step: Reshape) -> Scatter | None:
    """Only one that adds or removes axes of size 1."""
    source, kept = step.args[0], [k for k, size in enumerate(step.shape) if size != 1]
    if [step.shape[k] for k in kept] != [size for size in source.shape if size != 1]:
        return None
    units = [axis for k, axis in enumerate(update.follows) if k not in kept]
    if any(axis == LOOKED_UP or update.args[1].shape[axis] != 1 for axis in units):
        return None
    rest = iter(kept)
    return _with_axes(update, source, [None if size == 1 else next(rest) for size in source.shape])


def _with_axes(update: Scatter, source: Node, axes: list[int | None]) -> Scatter:
    """The update as one of `source`, whose axis k is axis `axes[k]` of the present target, or a new one of size 1."""
    old, rank = update.follows, len(update.args[1].shape)
    spread = [axis for axis in range(rank) if axis not in old]  # The axes of the indices.
    # The values' axes go in the order of the target's, so that neighbours are written together.
    order: list[int | None] = []
    follows = []
    for k in axes:
        looked_up = k is not None and old[k] == LOOKED_UP
        follows.append(LOOKED_UP if looked_up else len(order))
        order += spread if looked_up else [None if k is None else old[k]]
        spread = [] if looked_up else spread

    def arranged(x: Node) -> Node:
        full = tuple(dict.fromkeys([*(axis for axis in order if axis is not None), *range(rank)]))
        shape: Shape = tuple(ONE if axis is None else x.shape[axis] for axis in order)
        moved = x if full == tuple(range(rank)) else Permute((x,), tuple(x.shape[k] for k in full), x.dtype, full)
        return g.reshape(moved, shape)

    index_of = dict(zip((k for k, axis in enumerate(old) if axis == LOOKED_UP), update.indices, strict=True))
    operands = update.args[1], *(index_of[k] for k in axes if k in index_of)
    return replace(
        _moved(update, source, *map(arranged, operands)),
        follows=tuple(follows),
        starts=tuple(ZERO if k is None else update.starts[k] for k in axes),
        steps=tuple(1 if k is None else update.steps[k] for k in axes),
    )


# An update of a view, as an update of what it is a view of. None where there is no such thing.
_LIFTS: dict[type, Callable[..., Scatter | None]] = {
    Slice: _through_slice,
    Permute: _through_permute,
    Reshape: _through_reshape,
}
