"""The public `Graph`."""

from __future__ import annotations

from bucketc.ir.graph.dag import Dag
from bucketc.ir.graph.graph_json import read_graph, write_graph
from bucketc.ir.graph.printer import graph_html, graph_text


class Graph(Dag):
    """A traced function, or an imported model."""

    def to_json(self) -> str:
        """The graph as text in a versioned format, which `from_json` reads."""
        return write_graph(self)

    @staticmethod
    def from_json(text: str | bytes) -> Graph:
        return read_graph(Graph, text)

    def __repr__(self) -> str:
        return graph_text(self)

    def _repr_html_(self) -> str:
        return graph_html(self)
