"""Notes each node's number in its provenance, so that a plan can say which of the user's nodes a group computes."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Node
from bucketc.ir.graph.provenance import Provenance


def number_nodes(graph: Graph) -> Graph:
    numbers = count()

    def rule(node: Node) -> Node:
        operation, place, _ = node.provenance[0] if node.provenance else Provenance("", "")
        return replace(node, provenance=(Provenance(operation, place, next(numbers)),))

    return graph.rewrite(rule)
