"""Nodes, with their inputs and outputs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from bucketc.ir.graph.measures import Measure, Wait, dims_in
from bucketc.ir.graph.nodes import Input, Node, Requirement, sort_nodes
from bucketc.ir.graph.provenance import made_by
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom, Shape
from bucketc.traversal import postorder


@dataclass(frozen=True, eq=False, repr=False)
class Dag:
    """`nodes` holds every node after its operands. The public `Graph` adds reading, writing and printing."""

    inputs: tuple[Input, ...]
    nodes: tuple[Node, ...]
    outputs: tuple[Node, ...]
    requirements: tuple[Requirement, ...] = ()
    returns_tuple: bool = False
    ranges: Mapping[Atom, Dim] = field(default_factory=dict)  # Those that an imported model came with.

    @property
    def dims(self) -> tuple[Atom, ...]:
        atoms = (atom for node in self.inputs for size in node.shape for atom in size.all_atoms)
        return tuple(dict.fromkeys(atom for atom in atoms if atom.op == "dim"))

    @property
    def measures(self) -> tuple[Measure, ...]:
        return tuple(node for node in self.nodes if isinstance(node, Measure))

    @property
    def sizes(self) -> Shape:
        return tuple(dict.fromkeys(size for node in self.nodes for size in node.sizes))

    def rewrite(self, rule: Callable[[Node], Node]) -> Self:
        """Pass each node through `rule`, with its operands rewritten already. New nodes take its provenance."""
        images: dict[Node, Node] = {}
        for node in self.nodes:
            args = tuple(images[arg] for arg in node.args)
            with made_by(*node.provenance):
                images[node] = rule(node if args == node.args else replace(node, args=args))
        return self.mapped(images)

    def mapped(self, images: Mapping[Node, Node]) -> Self:
        """The graph that these stand for. A node with no image stays."""
        inputs = tuple(image for node in self.inputs if isinstance(image := images.get(node, node), Input))
        waits = (images.get(node, node) for node in self.nodes if isinstance(node, Measure | Wait))
        outputs = tuple(images.get(node, node) for node in self.outputs)
        return replace(self, inputs=inputs, nodes=sort_nodes((*inputs, *waits, *outputs)), outputs=outputs)

    def with_outputs(self, outputs: Iterable[Node], measures: Iterable[Measure] | None = None) -> Self:
        """Of the measures, by default its own, it keeps those that a node or a requirement needs."""
        outputs, given = tuple(outputs), self.measures if measures is None else tuple(measures)
        nodes, kept = sort_nodes((*self.inputs, *outputs)), list[Measure]()
        if not given:
            return replace(self, nodes=nodes, outputs=outputs)
        seen = set(nodes)
        used = dims_in(size for node in nodes for size in node.sizes)
        used |= dims_in(size for each in self.requirements if not each.derived for size in each.condition.sizes)
        for measure in (each for each in reversed(given) if each.dim in used):
            kept.insert(0, measure)
            seen.update(fresh := postorder(measure.args, lambda node: () if node in seen else node.args))
            used |= dims_in(size for node in (measure, *fresh) for size in node.sizes)
        unused = {each.dim for each in given} - used
        return replace(
            self,
            nodes=sort_nodes((*self.inputs, *kept, *outputs)),
            outputs=outputs,
            requirements=tuple(x for x in self.requirements if unused.isdisjoint(dims_in(x.condition.sizes))),
            ranges={dim: own for dim, own in self.ranges.items() if dim not in unused},
        )
