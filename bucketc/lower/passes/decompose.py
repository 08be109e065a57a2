"""Writes each composite in primitives, so that nothing later knows a softmax by name."""

from __future__ import annotations

from bucketc.ir.graph.composites import COMPOSITES
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Composite, Node
from bucketc.lower.passes.expand_indexing import expand


def decompose(graph: Graph, on_gpu: bool = True) -> Graph:
    def rule(node: Node) -> Node:
        return COMPOSITES[node.name].decompose(node) if isinstance(node, Composite) else expand(node, on_gpu)

    return graph.rewrite(rule)
