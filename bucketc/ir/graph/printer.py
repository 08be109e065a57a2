"""A graph as text, with a line for each node."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape

from bucketc.ir.graph.dag import Dag
from bucketc.ir.graph.nodes import Node
from bucketc.symbolic.size_names import names_in

_MOST_UNFOLDED = 30


def graph_text(graph: Dag) -> str:
    names = {node: f"%{k}" for k, node in enumerate(graph.nodes)}
    used = (*graph.sizes, *(size for each in graph.requirements for size in each.condition.sizes))
    lines = [f"{name} = {name.args[0]}" for name in names_in(used)]
    lines += [node_text(node, names) for node in graph.nodes]
    lines += [f"require {requirement.condition}" for requirement in graph.requirements if not requirement.derived]
    return "\n".join([*lines, f"return {', '.join(names[node] for node in graph.outputs)}"])


def node_text(node: Node, names: Mapping[Node, str]) -> str:
    parts = [names[arg] for arg in node.args]
    parts += [f"{key}={value!r}" for key, value in node.attributes.items() if key != "data"]
    return f"{names[node]}: {_type(node)} = {type(node).__name__}({', '.join(parts)})"


def graph_html(graph: Dag) -> str:
    """For a notebook: the signature, with the nodes folded away if they are many."""
    inputs = ", ".join(f"{node.name}: {_type(node)}" for node in graph.inputs)
    title = escape(f"Graph({inputs}) -> {', '.join(map(_type, graph.outputs))}, {len(graph.nodes)} nodes")
    opening = "<details open>" if len(graph.nodes) <= _MOST_UNFOLDED else "<details>"
    return f"{opening}<summary><code>{title}</code></summary><pre>{escape(graph_text(graph))}</pre></details>"


def _type(node: Node) -> str:
    return f"{node.dtype}{list(node.shape)}"
