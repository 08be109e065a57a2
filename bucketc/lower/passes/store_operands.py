"""Puts in memory what is used many times over: the operands of matmuls and attention, and images under windows.

Fusion then takes in only their views, and the decoding of quantized ones.
Where more pays, `restructure/prologue.py` adds it.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.custom import Result
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.grouped import TiledGroups
from bucketc.ir.graph.quantization import Dequantize
from bucketc.ir.graph.sorting import Argsort, SegmentTotals
from bucketc.lower.passes.constant_folding import constant, constant_behind
from bucketc.lower.passes.mask_expressions import arrays_of
from bucketc.lower.passes.memory_order import MemoryOrders
from bucketc.lower.passes.views import (
    axes_over,
    index_behind,
    is_convolution,
    is_pointwise,
    overlap,
    views_of,
    windows_of,
)
from bucketc.symbolic import sizes
from bucketc.symbolic.indices import flatten, memory_order
from bucketc.symbolic.sizes import Shape, Size

_IN_MEMORY = g.Input | g.Constant | g.Parameter | ix.Stored | ix.Update | Result | Argsort

Wish = tuple[g.Node, int | None]  # A node, and its innermost axis in memory if that is not the last.
_Packed = dict[tuple[g.Node, tuple[int, ...]], g.Node]


def store_operands(graph: Graph, on_gpu: bool = True) -> Graph:
    wishes = _Wishes(graph)
    if not wishes.stored:
        return graph
    packed: _Packed = {}
    images: dict[g.Node, g.Node] = {}
    for node in graph.nodes:
        args = tuple(images[arg] for arg in node.args)
        if isinstance(node, TiledGroups) and on_gpu:
            args = args[0], _packed(args[1], (0, 2, 1), packed), args[2]
        elif isinstance(node, g.MatMul) and on_gpu:
            *batch, row, column = range(len(node.shape))
            args = _packed(args[0], (*batch, row, column), packed), _packed(args[1], (*batch, column, row), packed)
        images[node] = node if args == node.args else replace(node, args=args)
        # Its other users read the stored value too, so it is computed once.
        if node in wishes.stored and not wishes.is_met(node):
            image, inner = images[node], wishes.stored[node]
            order = memory_order(len(node.shape), inner)
            images[node] = _packed(image, order, packed) if _is_dense_constant(image) else _stored(image, inner)
    inputs, graph = graph.inputs, graph.mapped(images)
    return replace(graph, inputs=inputs, outputs=tuple(map(_in_c_order, graph.outputs))).mapped({})


class _Wishes:
    """Which nodes are to be stored, and in what order."""

    def __init__(self, graph: Graph) -> None:
        self.orders, self.stored = MemoryOrders(graph), dict[g.Node, int | None]()
        has_windows = any(isinstance(node, g.Unfold) for node in graph.nodes)
        windowed, convolved, widths = set[g.Node](), set[g.Node](), dict[g.Node, Size]()
        for node in graph.nodes:
            if isinstance(node, g.MatMul):
                windows = None if isinstance(node, TiledGroups) else self._of_windows(node.args[0])
                rows, (weights, inner) = windows or self._of_matrix(node.args[0]), self._of_matrix(node.args[1])
                # A convolution's K is whole vectors long, but its filters may be any number.
                is_k_major = weights is node.args[1] and is_convolution(node)
                for wish in (rows, (weights, len(weights.shape) - 2 if is_k_major else inner)):
                    if not isinstance(wish[0], Dequantize) or is_convolution(node):
                        self._add(wish)
            elif isinstance(node, Dequantize):
                self.stored |= dict(self._of_matrix(x, in_rows=True) for x in node.args if not isinstance(x, g.Literal))
            elif isinstance(node, Attention):
                self.stored |= dict(self._of_matrix(x, in_rows=True) for x in node.args[:3])
                for role, x in list(node.operands.items())[3:]:
                    self.stored |= dict.fromkeys(arrays_of(x) if role == "mask" else [views_of(x)[1]])
            elif isinstance(node, Argsort | SegmentTotals):
                self.stored |= {base: self.orders.stored(base) for _, base in map(views_of, node.args)}
            elif isinstance(node, g.Elementwise | g.Reduce) and has_windows:
                self._beside_windows(node, windowed)
            elif isinstance(node, g.View) and (isinstance(node, g.Unfold) or node.args[0] in windowed):
                windowed.add(node)
            sources = node.args if isinstance(node, g.Elementwise | g.Reshape | g.Permute | g.Slice | ix.Window) else ()
            pools = isinstance(node, g.Reduce) and node.args[0] in windowed
            if pools or not convolved.isdisjoint(sources) or (isinstance(node, g.MatMul) and is_convolution(node)):
                convolved.add(node)
            elif isinstance(node, g.MatMul) and windows_of(node.args[0]):
                widths[node] = node.shape[-2]
            elif own := [widths[x] for x in sources if x in widths]:
                widths[node] = own[0]
        # A pointwise convolution can store along its rows, unless the result weaves several channels into them.
        convolved.update(x for x in graph.outputs if x in widths and x.shape and _is_woven(x.shape[-1], widths[x]))
        # Work on windows stores whole runs of channels, so a result in another order is transposed afterwards.
        for node in (x for x in graph.outputs if x in convolved and self.orders.natural(x) is not None):
            self._add((node, self.orders.natural(node)))

    def is_met(self, node: g.Node) -> bool:
        return isinstance(node, _IN_MEMORY) and self.stored[node] == self.orders.stored(node)

    def _add(self, wish: Wish) -> None:
        """An order other than the one that the node comes in is wanted for a reason, and so it wins."""
        node, inner = wish
        if node not in self.stored or inner != self.orders.stored(node):
            self.stored[node] = inner

    def _beside_windows(self, node: g.Elementwise | g.Reduce, windowed: set[g.Node]) -> None:
        """An element is in several windows, so it is computed beforehand. Their weights lie as the image does."""
        for x in node.args:
            if windows := windows_of(x):
                base = views_of(windows[-1].args[0])[1]
                if overlap(windows) and (base.args or isinstance(base, _IN_MEMORY)):
                    self._add((base, self.orders.natural(base)))
        if isinstance(node, g.Elementwise) and not windowed.isdisjoint(node.args):
            windowed.add(node)
        elif isinstance(node, g.Reduce) and node.args[0] in windowed and (inner := self.orders.natural(node)):
            for x in (x.args[0] for x in node.args[0].args if isinstance(x, g.Broadcast) and x not in windowed):
                if x.shape[inner] != 1 and any(size != 1 for size in x.shape[inner + 1 :]):
                    self._add((x, inner))

    def _of_windows(self, x: g.Node) -> Wish | None:
        """The image, with the axis innermost along which K moves first. Patches may as well be copied themselves."""
        if is_pointwise(windows := windows_of(x)):
            return None
        image, depth = windows[-1].args[0], axes_over(x)[-1]
        places = enumerate(index_behind(x, windows))
        runs = (k for k, i in places if any(a == depth or (a.op == "mod" and a.args[0] == depth.size) for a in i.atoms))
        if (inner := next(runs, None)) is None or any(isinstance(v, ix.Window) and v.fill != 0 for v in windows):
            return x, None
        views, base = views_of(image)
        offset = self._offset(base, index_behind(image, views))
        is_in_order = offset.is_affine and offset.coefficient(axes_over(image)[inner]) == 1
        has_channels = all(view.axis != inner for view in windows if isinstance(view, g.Unfold))
        if not (overlap(windows) or (has_channels and is_in_order)):
            return x, None
        if is_in_order:
            return base, self.orders.stored(base)
        return image, None if all(size == 1 for size in image.shape[inner + 1 :]) else inner

    def _of_matrix(self, x: g.Node, in_rows: bool = False) -> Wish:
        """What lies behind the views, if through them it is still a matrix. Otherwise the operand itself."""
        (views, base), axes = views_of(x), axes_over(x)
        offset = self._offset(base, index_behind(x, views))
        moving = [axis for axis in axes[-2:] if axis.extent != 1]
        # Batches are few, and may be found by division.
        straight = all(atom.op == "axis" or atom.axes.isdisjoint(moving) for atom in offset.atoms)
        steps = [offset.coefficient(axis) for axis in moving]
        straight &= not in_rows or axes[-1].extent == 1 or steps[-1] == 1
        if straight and (1 in steps or len(steps) < 2) and all(map(sizes.is_nonnegative, steps)):
            return base, self.orders.stored(base)
        repeated = isinstance(x, g.Broadcast) and x.shape[-2:] == x.args[0].shape[-2:]
        return x.args[0] if repeated else x, None

    def _offset(self, base: g.Node, index: Shape) -> Size:
        order = memory_order(len(index), self.orders.stored(base))
        return flatten([index[k] for k in order], [base.shape[k] for k in order])


def _is_woven(length: Size, width: Size) -> bool:
    return any(length == width * count for count in range(2, 9))


def _stored(x: g.Node, inner: int | None) -> g.Node:
    return ix.Stored((x,), x.shape, x.dtype, inner, provenance=x.provenance)


def _in_c_order(output: g.Node) -> g.Node:
    """Fusion keeps an output nowhere but in the caller's array."""
    return _stored(output, None) if isinstance(output, ix.Stored) and output.inner is not None else output


def _is_dense_constant(x: g.Node) -> bool:
    """A view of one, which repeats nothing."""
    return bool(constant_behind(x)) and not any(isinstance(view, g.Broadcast | g.Unfold) for view in views_of(x)[0])


def _packed(x: g.Node, order: tuple[int, ...], packed: _Packed) -> g.Node:
    """A constant, laid out anew. Every main loop on a GPU can read a matrix that lies along the summed axis."""
    views, base = views_of(x)
    if not (isinstance(base, g.Constant) and _is_dense_constant(x)):
        return x
    if (x, order) not in packed:
        data = base.data
        for view in reversed(views):
            data = view.apply(data, {})
        data = data.transpose(order)
        if data.flags.c_contiguous and np.may_share_memory(data, base.data):
            return x
        laid_out, back = constant(np.ascontiguousarray(data), x), tuple(map(order.index, range(len(order))))
        packed[x, order] = laid_out if list(order) == sorted(order) else g.Permute((laid_out,), x.shape, x.dtype, back)
    return packed[x, order]
