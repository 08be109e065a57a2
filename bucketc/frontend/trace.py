"""Runs a Python function on traced tensors, and collects what it did as a Graph."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bucketc.errors import ArgumentError, ShapeError, TraceError, UnsupportedError
from bucketc.frontend import promotion
from bucketc.frontend.context import Findings, tracing
from bucketc.frontend.spec import Spec
from bucketc.frontend.tensor import Tensor, as_tensor
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import MAX_NODES, Input, Node
from bucketc.ir.signature import Signature
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom


def trace(fn: Callable[..., Any], /, *specs: Spec | Mapping[str, Spec], **named: Spec) -> Graph:
    """The graph of `fn`, which takes one tensor for each Spec and returns one tensor or a tuple.

    Inputs are named after `fn`'s parameters. A mapping after the positional Specs counts as keywords.
    """
    if not callable(fn):
        raise ArgumentError(f"trace takes a function first, not {type(fn).__name__}.")
    if specs and isinstance(last := specs[-1], Mapping):
        specs, named = specs[:-1], {**last, **named}
    positional, keywords = _input_names(fn, len(specs), list(named))
    given = {**dict(zip(positional, specs, strict=True)), **{name: named[name] for name in keywords}}
    inputs = {name: _input(name, spec) for name, spec in given.items()}
    tensors = {name: Tensor(node) for name, node in inputs.items()}
    call = partial(fn, *(tensors[name] for name in positional), **{name: tensors[name] for name in named})
    return graph_of(call, list(inputs.values()))


def graph_of(call: Callable[[], Any], inputs: Sequence[Input]) -> Graph:
    with tracing() as found:
        result = call()
    returns_tuple = isinstance(result, tuple | list)
    if result is None or (returns_tuple and not result):
        raise TraceError("the traced function returned nothing. It must return a tensor or a tuple of them.")
    tensors = [as_tensor(each) for each in (result if returns_tuple else [result])]
    outputs = tuple(promotion.convert_operand(tensor, tensor.dtype) for tensor in tensors)
    graph = replace(assemble(inputs, outputs, found), returns_tuple=returns_tuple)
    check_graph(graph)
    return graph


def assemble(
    inputs: Sequence[Input], outputs: Sequence[Node], found: Findings, ranges: Mapping[Atom, Dim] | None = None
) -> Graph:
    graph = Graph(
        (*inputs, *filter(None, [found.key])),
        (),
        (),
        tuple(found.requirements.values()),
        len(outputs) > 1,
        ranges or {},
    )
    return graph.with_outputs(outputs, found.measures)


def _input(name: str, spec: object) -> Input:
    if not isinstance(spec, Spec):
        raise ArgumentError(f"input {name!r} needs a Spec(shape, dtype), not {type(spec).__name__}.")
    return Input((), spec._sizes, spec.dtype, name)


def _input_names(fn: Callable[..., Any], count: int, keywords: list[str]) -> tuple[list[str], list[str]]:
    """Names for the positional inputs, and the keyword inputs in the order of `fn`'s parameters."""
    signature = inspect.signature(fn)
    try:
        signature.bind(*range(count), **dict.fromkeys(keywords))
    except TypeError as error:
        raise ArgumentError(f"the Specs do not match the function's parameters {signature}: {error}.") from None
    parameters = signature.parameters
    positional = [name for name, p in parameters.items() if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    rest = next((name for name, p in parameters.items() if p.kind is p.VAR_POSITIONAL), "")
    positional = [*positional, *(f"{rest}{k}" for k in range(count - len(positional)))][:count]
    if len({*positional, *keywords}) < count + len(keywords):
        raise ArgumentError(f"two inputs would have the same name: {[*positional, *keywords]}.")
    places = {name: k for k, name in enumerate(parameters)}
    return positional, sorted(keywords, key=lambda name: places.get(name, len(places)))


def check_graph(graph: Graph) -> None:
    if len(graph.nodes) > MAX_NODES:
        raise UnsupportedError(f"the graph has {len(graph.nodes):,} nodes, but the limit is {MAX_NODES:,}.")
    inputs, dims = set(graph.inputs), {*graph.dims, *(each.dim for each in graph.measures)}
    if len(dims) < len(graph.dims) + len(graph.measures):
        raise ShapeError("an input has a dimension named like data.0, but those names are for sizes from data.")
    foreign = any(atom.op == "dim" and atom not in dims for size in graph.sizes for atom in size.all_atoms)
    if foreign or any(isinstance(node, Input) and node not in inputs for node in graph.nodes):
        raise TraceError("the function uses a tensor or a size from another trace. Pass it in as an input.")
    Signature.of(graph)  # Raises if a dimension cannot be solved for.
