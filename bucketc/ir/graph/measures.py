"""Sizes that come from data. Each is a dimension, which a node defines and the host reads in the middle of a call."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bucketc.ir.graph.nodes import Node
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Atom, Size


@dataclass(frozen=True, eq=False, repr=False)
class Measure(Node):
    """Makes an int64 scalar the dimension `name`. It stands before every node that has that dimension."""

    name: str
    most: Size | None = None  # What it cannot pass, whatever the data.

    @property
    def dim(self) -> Atom:
        return sizes.dim(self.name)

    def map_sizes(self, change: Callable[[Size], Size]) -> Self:
        return replace(self, most=self.most and change(self.most))


class Wait(Node):
    """Lowering puts it in the place of a stage's measures. Its operand is the vector of them all."""


def dims_in(found: Iterable[Size]) -> set[Atom]:
    return {atom for size in found for atom in size.all_atoms if atom.op == "dim"}


def measures_by_stage(nodes: Sequence[Node]) -> list[list[Measure]]:
    """Each is as early as it can be, so that those which do not need each other share one wait."""
    if not any(isinstance(node, Measure) for node in nodes):
        return []
    stages: list[list[Measure]] = []
    waits: dict[object, int] = {}  # How many must come before each.
    for node in nodes:
        waits[node] = max((waits.get(each, 0) for each in (*node.args, *dims_in(node.sizes))), default=0)
        if isinstance(node, Measure):
            stages += [[]] * (waits[node] == len(stages))
            stages[waits[node]].append(node)
            waits[node.dim] = waits[node] + 1
    return stages
