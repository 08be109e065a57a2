"""Makes each Python float among the inputs a parameter of the kernels that use it, so that it needs no memory."""

from __future__ import annotations

from dataclasses import replace

from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.graph import Graph
from bucketc.ir.plan import Buffer


def pass_by_value(graph: Graph) -> Graph:
    """The dispatcher is given a float's bits in the place of an address."""
    bits: dict[g.Node, g.Node] = {
        node: g.FloatBits((), (), node.dtype, Buffer("input", k, (), node.dtype).address.size)
        for k, node in enumerate(graph.inputs)
        if isinstance(node, g.FloatInput)
    }
    if not bits:
        return graph

    def rule(node: g.Node) -> g.Node:
        uses_one = not bits.keys().isdisjoint(node.args)
        return replace(node, args=tuple(bits.get(arg, arg) for arg in node.args)) if uses_one else node

    graph = graph.rewrite(rule)
    return replace(graph, outputs=tuple(bits.get(node, node) for node in graph.outputs)).mapped({})
