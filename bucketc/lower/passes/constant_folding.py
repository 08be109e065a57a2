"""Works out at compile time what depends only on constants."""

from __future__ import annotations

import math

from bucketc.ir.dtypes import NDArray
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.custom import Custom, Result
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.measures import Measure, Wait
from bucketc.ir.graph.quantization import Dequantize
from bucketc.lower.passes.views import views_of
from bucketc.reference.evaluator import evaluate_nodes
from bucketc.symbolic.sizes import as_size


def fold_constants(graph: Graph) -> Graph:
    return graph.rewrite(_folded)


def constant(data: NDArray, like: g.Node) -> g.Constant:
    return g.Constant((), tuple(map(as_size, data.shape)), like.dtype, data)


def constant_behind(x: g.Node) -> g.Constant | None:
    """The constant that `x` is a view of, if no size in between is dynamic."""
    views, base = views_of(x)
    return base if isinstance(base, g.Constant) and all(map(_is_fixed, views)) else None


def value_of(x: g.Node, faults: list[str] | None = None) -> NDArray:
    return evaluate_nodes(g.sort_nodes([x]), [x], {}, {}, faults)[0]


def _is_fixed(node: g.Node) -> bool:
    return all(size.value is not None for size in node.sizes)


def _folded(node: g.Node) -> g.Node:
    """A view costs nothing as it is, and a result much larger than its sources costs more to read than to compute."""
    if isinstance(node, g.View | Dequantize | Custom | Result | Measure | Wait) or not _is_fixed(node):
        return node
    sources = [constant_behind(x) for x in node.args if not (isinstance(x, g.Literal) and _is_fixed(x))]
    if not sources or not all(sources):
        return node
    room = 2 * sum(source.data.size for source in sources if source)
    if any(count > room for count in (math.prod(size.offset for size in x.shape) for x in (node, *node.args))):
        return node
    faults: list[str] = []
    data = value_of(node, faults)
    return node if faults else constant(data, node)
