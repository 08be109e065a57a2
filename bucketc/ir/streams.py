"""How a graph runs as super kernels: as a whole, or as operations that stand on streams."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import sort_nodes

NO_STAGES = "a size that comes from data needs a wait for the device, which a super kernel cannot make."


@dataclass(frozen=True)
class Operation:
    """It takes the graph's next inputs, and gives its next outputs. Both are tensor params of the call, by number."""

    name: str
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    stream: int  # From 0, which is the caller's.
    after: tuple[int, ...]  # The operations on other streams that it waits for.


@dataclass(frozen=True)
class Streams:
    """The operations stand in an order that keeps to the streams and the events. An ordinary graph has none.

    They share no nodes: one reads what another wrote only because the caller gave both the same memory.
    """

    is_fused: bool = True  # If not, each stream is a CUDA stream.
    operations: tuple[Operation, ...] = ()
    names: tuple[str | None, ...] = ()  # Of each tensor param.

    def graphs(self, graph: Graph) -> Iterator[Graph]:
        if not self.operations:
            yield graph
        inputs, outputs = iter(graph.inputs), iter(graph.outputs)
        for operation in self.operations:
            taken, given = tuple(islice(inputs, len(operation.inputs))), tuple(islice(outputs, len(operation.outputs)))
            yield Graph(taken, sort_nodes((*taken, *given)), given, returns_tuple=True)

    def label(self, operation: Operation, param: int) -> str:
        name, place = self.names[param], (*operation.inputs, *operation.outputs).index(param)
        return f"param {place} of {operation.name}" + f", {name}" * (name is not None)

    @staticmethod
    def read(fields: Mapping[str, Any] | None) -> Streams | None:
        """What `dataclasses.asdict` has made of one."""
        if fields is None:
            return None
        operations = (
            Operation(each["name"], tuple(each["inputs"]), tuple(each["outputs"]), each["stream"], tuple(each["after"]))
            for each in fields["operations"]
        )
        return Streams(fields["is_fused"], tuple(operations), tuple(fields["names"]))
