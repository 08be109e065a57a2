"""Finds the inputs that a graph uses as indices, and the values that keep those in range."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from bucketc.ir.dtypes import NDArray
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.custom import Custom
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.indexed import Indexed
from bucketc.ir.graph.measures import dims_in
from bucketc.reference.evaluator import evaluate_nodes
from bucketc.symbolic.sizes import Atom, Size
from bucketc.traversal import postorder


class IndexInputs:
    def __init__(self, graph: Graph) -> None:
        self._inputs = graph.inputs
        from_data: set[g.Node] = set()  # Their indices cannot be worked out from the inputs' sizes.
        for node in graph.nodes if (later := {each.dim for each in graph.measures}) else ():
            if not (from_data.isdisjoint(node.args) and later.isdisjoint(dims_in(node.sizes))):
                from_data.add(node)
        self._uses = [
            use
            for node in graph.nodes
            if isinstance(node, Indexed) and node not in from_data
            for use in zip(node.indices, node.extents, strict=True)
        ]
        self._extents: dict[g.Node, set[Size]] = {}
        for index, extent in self._uses:
            for node in postorder([index], _integers_in):
                if isinstance(node, g.Input):
                    self._extents.setdefault(node, set()).add(extent)
        # An index that is an input as it comes is in range by its bound. Any other has to be worked out.
        self._computed = [
            (index, extent)
            for index, extent in self._uses
            if not all(isinstance(x, g.Input | g.View) for x in g.sort_nodes([index]))
            and not any(isinstance(x, Custom) for x in g.sort_nodes([index]))
        ]

    def can_be_in_range(self, dims: Mapping[Atom, int]) -> bool:
        """No index lies in an empty axis."""
        return all(extent.evaluate(dims) or 0 in g.evaluate_shape(index.shape, dims) for index, extent in self._uses)

    def greatest(self, node: g.Input, dims: Mapping[Atom, int]) -> int | None:
        """The last place in the shortest axis that the input goes to index, if there is one."""
        least = min((extent.evaluate(dims) for extent in self._extents.get(node, ())), default=math.inf)
        return None if math.isinf(least) else min(max(int(least) - 1, 0), node.dtype.limits[1])

    def are_in_range(self, arrays: Sequence[NDArray], dims: Mapping[Atom, int]) -> bool:
        indices = [index for index, _ in self._computed]
        found = evaluate_nodes(g.sort_nodes(indices), indices, dict(zip(self._inputs, arrays, strict=True)), dims, [])
        extents = (extent.evaluate(dims) for _, extent in self._computed)
        return all(((-n <= index) & (index < n)).all() for index, n in zip(found, extents, strict=True))


def _integers_in(node: g.Node) -> list[g.Node]:
    """The operands whose magnitude passes into the node's."""
    args = node.args[: -len(node.indices) or None] if isinstance(node, Indexed) else node.args
    return [arg for arg in args if arg.dtype.is_int]
