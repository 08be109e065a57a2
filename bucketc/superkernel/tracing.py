"""Makes one graph of all the operations, in which each tensor param is an input or an output of its own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from bucketc.errors import ArgumentError, Error, ShapeError, UnsupportedError
from bucketc.frontend import promotion
from bucketc.frontend.context import standing_at, tracing
from bucketc.frontend.names import operation_named
from bucketc.frontend.tensor import Tensor
from bucketc.frontend.trace import check_graph
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Input, Node, Requirement, sort_nodes
from bucketc.ir.streams import NO_STAGES, Operation, Streams
from bucketc.superkernel.calls import call
from bucketc.superkernel.entries import ListEntry, within
from bucketc.superkernel.ordering import check_races, put_in_order

_MAX_OUTPUTS = 64


@dataclass(frozen=True)
class _Traced:
    inputs: list[Input]
    outputs: list[Node]
    requirements: list[Requirement]


def trace_entries(entries: Sequence[ListEntry], is_fused: bool) -> tuple[Graph, Streams]:
    # Fused streams take turns, so that a block has the other's work to do while one waits.
    order = put_in_order(entries, in_stretches=not is_fused)
    traced = {entry: _trace(entry) for entry in entries if entry.event is None}
    firsts = list(accumulate((len(entry.tensors) for entry in entries), initial=0))
    names = tuple(param.name for entry in entries for param in entry.tensors)
    numbers, operations = dict[int, int](), []
    for placed in order:
        entry, stream = placed.entry, numbers.setdefault(placed.entry.stream, len(numbers))
        params, count = tuple(range(*firsts[entry.number : entry.number + 2])), len(traced[entry].inputs)
        operations.append(Operation(str(entry), params[:count], params[count:], stream, placed.after))

    def named(params: Sequence[int]) -> list[str]:
        return [name for k in params if (name := names[k]) is not None]

    check_races(order, ((named(each.inputs), named(each.outputs)) for each in operations))
    streams, parts = Streams(is_fused, tuple(operations), names), [traced[placed.entry] for placed in order]
    inputs, outputs = tuple(x for part in parts for x in part.inputs), tuple(y for part in parts for y in part.outputs)
    requirements = {str(each.condition): each for part in reversed(parts) for each in part.requirements}
    graph = Graph(inputs, sort_nodes((*inputs, *outputs)), outputs, tuple(requirements.values()), returns_tuple=True)
    _check_dims(graph, traced)
    check_graph(graph)
    return graph, streams


def _trace(entry: ListEntry) -> _Traced:
    """Nothing marks where the outputs begin, so they are the fewest for which the operation gives as many."""
    with within(entry), standing_at(str(entry)):
        function, errors = operation_named(entry.op_type), list[Error]()
        for count in reversed(range(max(len(entry.tensors) - _MAX_OUTPUTS, 0), len(entry.tensors))):
            given, wanted = entry.tensors[:count], [param.spec for param in entry.tensors[count:]]
            labels = (f"param {k} of {entry}" + f", {each.name}" * bool(each.name) for k, each in enumerate(given))
            inputs = [Input((), x.spec._sizes, x.spec.dtype, label) for x, label in zip(given, labels, strict=True)]
            with tracing() as found:
                try:
                    results = call(function, list(map(Tensor, inputs)), wanted[0], entry.attributes)
                    if len(results) != len(wanted):
                        raise ArgumentError(f"with {count} inputs it has {len(results)} outputs, not {len(wanted)}.")
                except Error as error:
                    errors.append(error)
                    continue
                outputs = [
                    promotion.as_declared(result, spec._sizes, spec.dtype, "it", f"param {k}")
                    for k, (result, spec) in enumerate(zip(results, wanted, strict=True), count)
                ]
            if found.measures:
                raise UnsupportedError(NO_STAGES)
            return _Traced(inputs, outputs, list(found.requirements.values()))
        raise errors[0] if errors else ArgumentError("it needs an output among its params.")


def _check_dims(graph: Graph, traced: dict[ListEntry, _Traced]) -> None:
    known = set(graph.dims)
    for entry, part in traced.items():
        used = [size for node in sort_nodes(part.outputs) for size in node.shape]
        used += [size for each in part.requirements for size in each.condition.sizes]
        if stray := [atom for size in used for atom in size.all_atoms if atom.op == "dim" and atom not in known]:
            raise ShapeError(
                f"{entry}: the dimension {stray[0].name!r} is in no input's shape, so no call could say it."
            )
