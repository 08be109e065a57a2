"""Nodes, with their inputs and outputs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from bucketc.ir.graph.nodes import Input, Node, Requirement, sort_nodes
from bucketc.ir.graph.provenance import made_by
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom, Shape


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
    def sizes(self) -> Shape:
        return tuple(dict.fromkeys(size for node in self.nodes for size in node.sizes))

    def rewrite(self, rule: Callable[[Node], Node]) -> Self:
        """Pass each node through `rule`, with its operands rewritten already. New nodes take its provenance."""
        images: dict[Node, Node] = {}
        for node in self.nodes:
            args = tuple(images[arg] for arg in node.args)
            with made_by(*node.provenance):
                images[node] = rule(node if args == node.args else replace(node, args=args))
        inputs = tuple(image for node in self.inputs if isinstance(image := images[node], Input))
        outputs = tuple(images[node] for node in self.outputs)
        return replace(self, inputs=inputs, nodes=sort_nodes((*inputs, *outputs)), outputs=outputs)
