"""Puts the operands of matmuls and attention in memory, as matrices that tensor cores can read.

An element is used many times, so fusion takes in only views. Where more pays, `restructure/prologue.py` adds it.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.custom import Result
from bucketc.ir.graph.graph import Graph
from bucketc.symbolic import sizes
from bucketc.symbolic.indices import flatten

_IN_MEMORY = g.Input | g.Constant | g.Parameter | ix.Stored | ix.Update | Result
_MAX_VIEWS = 8


def store_operands(graph: Graph, on_gpu: bool = True) -> Graph:
    stored = {_to_store(x) for node in graph.nodes if isinstance(node, g.MatMul) for x in node.args}
    for args in (node.args for node in graph.nodes if isinstance(node, Attention)):
        stored |= {*(_to_store(x, in_rows=True) for x in args[:3]), *(views_of(mask)[1] for mask in args[3:])}
    if not stored:
        return graph
    packed: dict[tuple[g.Node, int], g.Node] = {}
    images: dict[g.Node, g.Node] = {}
    for node in graph.nodes:
        args = tuple(images[arg] for arg in node.args)
        if isinstance(node, g.MatMul) and on_gpu:
            args = tuple(_packed(x, side, packed) for side, x in enumerate(args))
        image = node if args == node.args else replace(node, args=args)
        # Its other users read the stored value too, so it is computed once.
        wanted = node in stored and not isinstance(node, _IN_MEMORY)
        images[node] = ix.Stored((image,), node.shape, node.dtype, provenance=node.provenance) if wanted else image
    outputs = tuple(images[node] for node in graph.outputs)
    return replace(graph, nodes=g.sort_nodes((*graph.inputs, *outputs)), outputs=outputs)


def views_of(x: g.Node) -> tuple[list[g.View], g.Node]:
    """The views between an operand and what it looks at, from the outside in."""
    views: list[g.View] = []
    while isinstance(x, g.View) and not isinstance(x, ix.Window) and len(views) < _MAX_VIEWS:
        views.append(x)
        x = x.args[0]
    return views, x


def _to_store(x: g.Node, in_rows: bool = False) -> g.Node:
    """What lies behind the views, if through them it is still a matrix. Otherwise the operand itself."""
    views, base = views_of(x)
    axes = [sizes.axis(f"i{k}", size) for k, size in enumerate(x.shape)]
    index = tuple(sizes.ZERO if axis.extent == 1 else axis.size for axis in axes)
    for view in views:
        index = view.source_index(index)
    offset = flatten(index, base.shape)
    moving = [axis for axis in axes[-2:] if axis.extent != 1]
    # Batches are few, and may be found by division.
    straight = all(atom.op == "axis" or atom.axes.isdisjoint(moving) for atom in offset.atoms)
    steps = [offset.coefficient(axis) for axis in moving]
    straight &= not in_rows or axes[-1].extent == 1 or steps[-1] == 1
    if straight and (1 in steps or len(steps) < 2) and all(map(sizes.is_nonnegative, steps)):
        return base
    repeated = isinstance(x, g.Broadcast) and x.shape[-2:] == x.args[0].shape[-2:]
    return x.args[0] if repeated else x


def _packed(x: g.Node, side: int, packed: dict[tuple[g.Node, int], g.Node]) -> g.Node:
    """A constant matrix is laid out along the summed axis, which every main loop can read."""
    views, base = views_of(x)
    fixed = all(size.value is not None for view in views for size in (*view.shape, *view.attributes.get("starts", ())))
    if not (isinstance(base, g.Constant) and fixed) or any(isinstance(view, g.Broadcast) for view in views):
        return x
    if (x, side) not in packed:
        data = base.data
        for view in reversed(views):
            data = view.apply(data, {})
        data = data.swapaxes(-1, -2) if side else data
        if data.flags.c_contiguous and np.may_share_memory(data, base.data):
            return x
        constant = g.Constant((), tuple(map(sizes.as_size, data.shape)), x.dtype, np.ascontiguousarray(data))
        order = (*range(data.ndim - 2), data.ndim - 1, data.ndim - 2)
        packed[x, side] = g.Permute((constant,), x.shape, x.dtype, order) if side else constant
    return packed[x, side]
