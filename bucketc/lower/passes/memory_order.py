"""Chooses the memory order of images, which are all that is computed from windows or from a channels-last input.

Each is kept as it comes out of the work before it. A convolution's channels come out innermost, which is how the next
one reads them, so nothing between the two is transposed.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.dag import Dag
from bucketc.lower.passes.views import axes_over, index_behind
from bucketc.symbolic.sizes import Shape

_AS_MADE = g.Elementwise | g.View | g.Reduce | g.Scan | ix.Lookup | ix.Check


class _Order(NamedTuple):
    is_image: bool = False
    inner: int | None = None  # The innermost axis, unless that is the last or none stands out.


class MemoryOrders:
    def __init__(self, graph: Dag) -> None:
        self._orders: dict[g.Node, _Order] = {}
        self._by_shape: dict[Shape, int] = {}
        if any(isinstance(node, g.Unfold | g.ChannelsLastInput) for node in graph.nodes):
            for node in graph.nodes:
                is_image, inner = self._order_of(node)
                if inner is not None and (node.shape[inner] == 1 or inner == _last(node)):
                    inner = None
                self._orders[node] = _Order(is_image, inner)
                if is_image and inner is not None:
                    self._by_shape[node.shape] = inner

    def is_image(self, node: g.Node) -> bool:
        return self._orders.get(node, _Order()).is_image

    def natural(self, node: g.Node) -> int | None:
        """The innermost axis with which storing the node needs no transpose, if that is not the last."""
        return self._orders.get(node, _Order()).inner

    def stored(self, node: g.Node) -> int | None:
        """The innermost axis that it gets if fusion stores it."""
        is_image, inner = self._orders.get(node, _Order())
        return inner if is_image or isinstance(node, ix.Stored) else None

    def _order_of(self, node: g.Node) -> _Order:
        if isinstance(node, g.ChannelsLastInput):
            return _Order(True, 1)
        is_image = isinstance(node, g.Unfold) or any(self._orders[x].is_image for x in node.args)
        if isinstance(node, ix.Stored):
            return _Order(is_image, node.inner)
        if not isinstance(node, _AS_MADE):
            return _Order(is_image)
        x = node.args[0]
        inner = self._orders[x].inner
        match node:
            case g.Elementwise():
                inner = _first(self._orders[x] for x in node.args)
            case ix.Lookup() if inner is not None:
                inner = None if node.follows[inner] == ix.LOOKED_UP else node.follows[inner]
            case g.Unfold() if inner is not None:
                inner += inner > node.axis
            case g.Reduce() if inner in node.axes:
                inner = max((k for k in range(1, inner or 0) if node.shape[k] != 1), default=None)
            case g.Broadcast() if not is_image:
                inner = None
            case g.Reshape() | g.Permute() if x.shape:
                inner = _moving(node, _last(x) if inner is None else inner)
                # As after a group norm, which joins the channels with the spatial axes for a while.
                if is_image and isinstance(node, g.Reshape):
                    inner = self._by_shape.get(node.shape, inner)
        return _Order(is_image, inner)


def _last(node: g.Node) -> int:
    """Of the axes that are longer than 1."""
    return max((k for k, size in enumerate(node.shape) if size != 1), default=0)


def _first(orders: Iterable[_Order]) -> int | None:
    """An image has the most say."""
    return max(orders, key=lambda order: (order.is_image, order.inner is not None)).inner


def _moving(view: g.View, axis: int) -> int | None:
    """Which of the view's axes goes along this one of its operand's, one element at a time."""
    index = index_behind(view, [view])[axis]
    remainders = {atom.args[0].atom for atom in index.atoms if atom.op == "mod"}
    return next((k for k, own in enumerate(axes_over(view)) if index.coefficient(own) == 1 or own in remainders), None)
