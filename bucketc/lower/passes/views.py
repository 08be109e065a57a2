"""What lies behind an operand's views."""

from __future__ import annotations

from collections.abc import Iterable

from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.grouped import TiledGroups
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Atom, Shape

_MAX_VIEWS, _MAX_AROUND_WINDOWS = 8, 16


def views_of(x: g.Node) -> tuple[list[g.View], g.Node]:
    """The views between an operand and what it looks at, from the outside in."""
    views: list[g.View] = []
    while isinstance(x, g.View) and not isinstance(x, ix.Window) and len(views) < _MAX_VIEWS:
        views.append(x)
        x = x.args[0]
    return views, x


def windows_of(x: g.Node) -> list[g.View]:
    """Its views as far as the image that they pad and unfold. There are none unless it is made of windows."""
    views: list[g.View] = []
    while isinstance(x, g.View) and (not isinstance(x, ix.Window) or is_padding(x)):
        if len(views) == _MAX_AROUND_WINDOWS:
            break
        views.append(x)
        x = x.args[0]
    if not any(isinstance(view, g.Unfold) for view in views):
        return []
    return views[: max(k for k, view in enumerate(views) if isinstance(view, g.Unfold | ix.Window)) + 1]


def is_padding(node: g.Node) -> bool:
    return isinstance(node, ix.Window) and node.fill is not None


def is_pointwise(windows: Iterable[g.View]) -> bool:
    """Whether each is one element, and none is left out."""
    return not any(
        is_padding(view) or (isinstance(view, g.Unfold) and (view.stride > 1 or view.shape[view.axis + 1] != 1))
        for view in windows
    )


def overlap(windows: Iterable[g.View]) -> bool:
    unfolds = (view for view in windows if isinstance(view, g.Unfold))
    return any((view.shape[view.axis + 1].offset - 1) * view.dilation >= view.stride for view in unfolds)


def is_convolution(node: g.MatMul) -> bool:
    return not (isinstance(node, TiledGroups) or is_pointwise(windows_of(node.args[0])))


def axes_over(x: g.Node) -> list[Atom]:
    return [sizes.axis(f"i{k}", size) for k, size in enumerate(x.shape)]


def index_over(x: g.Node) -> Shape:
    return tuple(sizes.ZERO if axis.extent == 1 else axis.size for axis in axes_over(x))


def index_behind(x: g.Node, views: Iterable[g.View]) -> Shape:
    """Where an element comes from, as the axes over `x` run."""
    index = index_over(x)
    for view in views:
        index = view.source_index(index)
    return index


def transposed(x: g.Node) -> g.Node:
    *batch, row, column = range(len(x.shape))
    return g.Permute((x,), (*x.shape[:-2], x.shape[-1], x.shape[-2]), x.dtype, (*batch, column, row))
