"""`first_difference`: the first node of a model at which bucketc and the model's own runtime disagree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, as_dtype, convert
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Node
from bucketc.ir.signature import Signature
from bucketc.lower.passes.simplify import simplify
from bucketc.options import read_devices
from bucketc.pipeline import build
from bucketc.reference.evaluator import evaluate_nodes
from bucketc.runtime.arrays.dlpack import Array
from bucketc.symbolic.ranges import Dim
from bucketc.testing.closeness import Closeness
from bucketc.testing.recordings import Recorded, Recording, record


class Difference(str):
    """The name of a node. It also has the node's `operator`, and `details` of what differs."""

    operator: str
    details: str

    @classmethod
    def at(cls, tensor: Recorded, details: str) -> Self:
        difference = cls(tensor.name)
        difference.operator, difference.details = tensor.operator, details
        return difference

    def __repr__(self) -> str:
        return f"<node {str(self)!r} ({self.operator}) differs: {self.details}>"


def first_difference(
    model: Any, inputs: Any, *, rtol: float | None = None, atol: float | None = None, target: str = "auto"
) -> Difference | None:
    """The first node at which an ONNX model or an exported program differs from its own runtime, or None.

    `inputs` is a tuple of arrays, or a dict by name. Rounding error that only accumulates is no difference.
    """
    closeness = Closeness(rtol, atol)
    search = _Search(record(model, inputs), closeness, target)
    return search.node_by_node() or search.in_the_whole()


class _Search:
    def __init__(self, recording: Recording, closeness: Closeness, target: str) -> None:
        self._graph, self._arrays, self._tensors = recording.graph, recording.arrays, recording.tensors
        self._closeness, self._device = closeness, read_devices(target, None, graph=self._graph)[0]
        self._dims = Signature.of(self._graph).bind([(x.shape, as_dtype(x.dtype)) for x in self._arrays])

    def node_by_node(self) -> Difference | None:
        """Each node reads the runtime's values of its operands, so its error is its own. All are compiled together."""
        tensors, misshapen = self._tensors, None
        for k, tensor in enumerate(tensors):
            if (shape := g.evaluate_shape(tensor.node.shape, self._dims)) != tensor.value.shape:
                details = f"the result has shape {shape}, but should have {tensor.value.shape}"
                tensors, misshapen = tensors[:k], Difference.at(tensor, details)
                break
        apart = self._taken_apart(tensors)
        # What the importer has worked out from constants and sizes has no kernel in the real function either.
        compiled = [x for x in dict.fromkeys(apart.outputs) if x.args and any(map(_is_read, g.sort_nodes([x])))]
        results = dict(zip(compiled, self._run(_giving(apart, compiled), []), strict=True)) if compiled else {}
        for tensor, node in zip(tensors, apart.outputs, strict=True):
            own = _giving(apart, [node])
            result = results[node] if node in results else evaluate_nodes(own.nodes, [node], {}, {}, [])[0]
            if problem := self._closeness.mismatch(own, [], [result], [tensor.value]):
                return Difference.at(tensor, problem)
        return misshapen

    def _taken_apart(self, tensors: Sequence[Recorded]) -> Graph:
        """A graph with fixed sizes and no inputs, and a result for each tensor."""
        values = {tensor.node: tensor.value for tensor in reversed(tensors)}
        values |= dict(zip(self._graph.inputs, self._arrays, strict=True))
        computed: dict[Node, Node] = {}
        operands: dict[Node, Node] = {}  # What each node's users read.
        varying = set[Node](self._graph.inputs)
        for node in g.sort_nodes(tensor.node for tensor in tensors):
            operands[node] = computed[node] = replace(node, args=tuple(operands[arg] for arg in node.args))
            if not varying.isdisjoint(node.args):
                varying.add(node)
            if node in varying and node in values:
                operands[node] = self._borrowed(node, convert(values[node], node.dtype))
            if isinstance(node, g.Input):
                computed[node] = operands[node]
        fixed = {dim: Dim(size, size) for dim, size in self._dims.items()}
        facts = Signature.of(self._graph, fixed).facts
        return simplify(_giving(Graph((), (), ()), [computed[tensor.node] for tensor in tensors]), facts)

    def _borrowed(self, node: Node, value: NDArray) -> Node:
        """Unlike a constant it is not folded, and unlike an input it needs no buckets for other layouts."""
        value = np.array(value, order="C")
        array = Array(self._device.mirror(value), self._device, 0)
        return g.Parameter((), node.shape, node.dtype, g.Borrowed("an operand", array, lambda: value))

    def in_the_whole(self) -> Difference | None:
        """A fault may show only where nodes are fused, or sizes are dynamic. Bisection finds where it starts."""
        by_node = {tensor.node: tensor for tensor in reversed(self._tensors)}
        found = self._differing([by_node[node] for node in self._graph.outputs if node in by_node])
        if not found:
            return None
        suspects = [by_node[node] for node in g.sort_nodes([found[0].node])[:-1] if node in by_node and node.args]
        while suspects:
            middle = suspects[len(suspects) // 2]
            before, earlier = set(g.sort_nodes([middle.node])), self._differing([middle])
            found = earlier or found
            suspects = [x for x in suspects if x is not middle and (x.node in before) == bool(earlier)]
        return Difference.at(found[0], f"when it is compiled with the nodes before it, {found[1]}")

    def _differing(self, tensors: Sequence[Recorded]) -> tuple[Recorded, str] | None:
        if not tensors:
            return None
        results = self._run(_giving(self._graph, [tensor.node for tensor in tensors]), self._arrays)
        for tensor, result in zip(tensors, results, strict=True):
            # Errors accumulate here, so the tolerance must be the one that knows how far they can.
            own = _giving(self._graph, [tensor.node]), self._arrays, [result], [tensor.value]
            if self._closeness.mismatch(*own) and (details := Closeness().mismatch(*own)):
                return tensor, details
        return None

    def _run(self, graph: Graph, arrays: Sequence[NDArray]) -> list[NDArray]:
        return list(map(np.asarray, build(graph, {}, self._device)(*arrays)))


def _is_read(node: Node) -> bool:
    return isinstance(node, g.Parameter)


def _giving(graph: Graph, outputs: Sequence[Node]) -> Graph:
    return replace(graph.with_outputs(outputs), returns_tuple=True)
