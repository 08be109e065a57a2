"""Cuts a graph that Dynamo captured around what is unsupported, which then runs in eager PyTorch."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from bucketc.errors import PlacementError, UnsupportedError
from bucketc.importing.torch.interpreter import MODES, RefusedNodes
from bucketc.importing.torch.library import has_size_from_data, is_tensor, pytorch
from bucketc.importing.torch.places import line_of, source_of

Compiler = Callable[[Any], Callable[..., Any]]


def with_fallback(module: Any, compiler: Compiler) -> Callable[..., Any]:
    reasons: list[str] = []
    result = _in_parts(module, compiler, reasons)
    if reasons:
        lines = ["these run in eager PyTorch, between the parts that bucketc compiles:", *dict.fromkeys(reasons)]
        warnings.warn("\n  ".join(lines) + '\nWith options={"fallback": False} this is an error.', stacklevel=1)
    return result


def _in_parts(module: Any, compiler: Compiler, reasons: list[str]) -> Callable[..., Any]:
    """A part may show more that is unsupported, and is then cut again."""
    work = [node for node in module.graph.nodes if node.op.startswith("call_")]
    try:
        return compiler(module)
    except UnsupportedError as error:
        named = {source_of(node): what for node, what in error.nodes} if isinstance(error, RefusedNodes) else {}
        refused = {node: named[node.name] for node in work if node.name in named}
        refused = refused or {x: f"{_name(x)} (a size that depends on data)" for x in work if _makes_a_size(x)}
        reasons += [f"{what}, at {line_of(node) or node.name}" for node, what in refused.items()]
        if not refused:
            reasons.append(f"all that is around {line_of(work[0]) if work else 'the inputs'}, as {error}")
            return module.forward  # type: ignore[no-any-return]
    # A part is compiled now, and so outside any mode that the graph sets.
    modes = [k for k, node in enumerate(work) if _name(node) in MODES]
    eager = {*refused, *(work[modes[0] : modes[-1] + 1] if modes else ())}
    for node in work:
        is_piece = node.target is operator.getitem and node.args[0] in eager and not is_tensor(_example(node.args[0]))
        if is_piece or any(map(_is_foreign, (node, *node.all_input_nodes))):
            eager.add(node)
    for is_eager, run in groupby(work, eager.__contains__):
        if not is_eager:
            _outline(module, list(run), lambda part: _in_parts(part, partial(_or_eagerly, compiler), reasons))
    module.recompile()
    return module.forward  # type: ignore[no-any-return]


def _outline(module: Any, run: list[Any], compiler: Compiler) -> None:
    """Puts one call in place of some nodes that follow each other. It gets all of the graph's symbols."""
    torch, inside = pytorch(), set(run)
    symbols = [x for x in module.graph.find_nodes(op="placeholder") if isinstance(_example(x), torch.SymInt)]
    inputs = list(dict.fromkeys([*symbols, *(x for node in run for x in node.all_input_nodes if x not in inside)]))
    outputs, graph, copies = [node for node in run if not inside.issuperset(node.users)], torch.fx.Graph(), {}
    for x in inputs:
        copies[x] = graph.placeholder(x.name)
        copies[x].meta = {"example_value": None, **x.meta}
    for node in run:
        copies[node] = graph.node_copy(node, copies.__getitem__)
    graph.output(tuple(copies[node] for node in outputs))
    setattr(module, name := f"part_{run[0].name}", compiler(torch.fx.GraphModule(module, graph)))
    with module.graph.inserting_before(run[-1].next):
        call = module.graph.create_node("call_module", name, tuple(inputs))
        for k, node in enumerate(outputs):
            result = module.graph.call_function(operator.getitem, (call, k))
            result.meta = dict(node.meta)
            node.replace_all_uses_with(result, lambda user: user not in inside)
    for node in reversed(run):
        module.graph.erase_node(node)


def _or_eagerly(compiler: Compiler, part: Any) -> Callable[..., Any]:
    """A cut can make two inputs of a tensor and a view that is written to. That is found before anything runs."""
    compiled = compiler(part)

    def run(*arguments: Any) -> Any:
        try:
            return compiled(*arguments)
        except PlacementError:
            return part(*arguments)

    return run


def _example(node: Any) -> Any:
    return node.meta.get("example_value")


def _has_size_from_data(node: Any) -> bool:
    return has_size_from_data(_example(node))


def _makes_a_size(node: Any) -> bool:
    return _has_size_from_data(node) and not any(map(_has_size_from_data, node.all_input_nodes))


def _is_foreign(node: Any) -> bool:
    """Whether no compiled part can have its value."""
    return _has_size_from_data(node) or (is_tensor(x := _example(node)) and x.is_complex())


def _name(node: Any) -> str:
    return str(getattr(node.target, "__name__", node.target))
