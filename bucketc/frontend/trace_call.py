"""Traces a function as it was called: with nested arguments and results, and Python's own values among them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from bucketc.errors import Error, TraceError
from bucketc.frontend.pytrees import Leaves, Tree, flatten
from bucketc.frontend.tensor import Tensor
from bucketc.frontend.trace import graph_of
from bucketc.ir.dtypes import float64
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import FloatInput, Input


@dataclass(frozen=True)
class TracedCall:
    graph: Graph  # Its inputs have the names of the leaves that they stand for.
    result: Callable[[Any], Any] | None  # Makes what the function returned from the graph's, unless they are alike.


def is_fixed(value: object) -> bool:
    return value is None or isinstance(value, int | str)


def trace_call(
    fn: Callable[..., Any], bound: inspect.BoundArguments, tree: Tree, leaves: Leaves, arrays: Sequence[Input]
) -> TracedCall:
    """A float is a run-time value, unless the function cannot be traced without knowing it."""

    def attempt(floats: Collection[str]) -> TracedCall:
        inputs = [*arrays, *(FloatInput((), (), float64, name) for name in floats)]
        traced = leaves | {node.name: Tensor(node, weak=isinstance(node, FloatInput)) for node in inputs}
        call = inspect.BoundArguments(bound.signature, tree.fill(iter(traced.values())))
        return _trace(lambda: fn(*call.args, **call.kwargs), inputs)

    floats = [name for name, value in leaves.items() if type(value) is float]
    if not floats:
        return attempt(())
    try:
        return attempt(floats)
    except (Error, TypeError):
        pass
    found, free = attempt(()), list[str]()
    for name in floats if len(floats) > 1 else ():
        try:
            found, free = attempt([*free, name]), [*free, name]
        except (Error, TypeError):
            continue
    return found


def _trace(call: Callable[[], Any], inputs: list[Input]) -> TracedCall:
    forms: list[tuple[Leaves, Tree]] = []

    def tensors() -> Any:
        forms.append(flatten(call()))
        leaves, tree = forms[0]
        found = [value for value in leaves.values() if not _is_plain(value)]
        if not found:
            raise TraceError("the function returned no array.")
        return found if tree.kind else found[0]

    graph = graph_of(tensors, inputs)
    leaves, tree = forms[0]
    plain = {k: value for k, value in enumerate(leaves.values()) if _is_plain(value)}
    if tree.kind is None or (tree.kind is tuple and not plain and not any(each.kind for each in tree.children)):
        return TracedCall(graph, None)
    count = len(leaves)

    def result(arrays: tuple[Any, ...]) -> Any:
        rest = iter(arrays)
        return tree.fill(plain[k] if k in plain else next(rest) for k in range(count))

    return TracedCall(graph, result)


def _is_plain(value: object) -> bool:
    return is_fixed(value) or type(value) is float
