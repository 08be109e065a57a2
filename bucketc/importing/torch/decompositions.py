"""PyTorch's own decompositions, for one node at a time: decomposing a whole model takes as long as exporting it."""

from __future__ import annotations

from functools import cache
from typing import Any

from bucketc.errors import UnsupportedError
from bucketc.importing.torch.library import examples, is_tensor, pytorch
from bucketc.importing.torch.rules import rule_for


@cache
def _table() -> dict[Any, Any]:
    return {op: way for op, way in pytorch().export.default_decompositions().items() if not rule_for(op)}


def decomposed(op: Any, node: Any) -> tuple[Any, list[Any], list[Any]]:
    """An fx graph for `op` on the arguments of `node`, the nodes that are its inputs, and what it assumes of sizes."""
    torch, sources = pytorch(), node.all_input_nodes
    way = _table().get(op) or pytorch("_decomp").decomposition_table.get(op)
    if way is None and op.has_kernel_for_dispatch_key(torch._C.DispatchKey.CompositeImplicitAutograd):
        way = op.decompose  # PyTorch itself runs it as other operators.
    given = examples(sources)
    mode = next((each.fake_mode for each in (*given, node.meta.get("val")) if is_tensor(each)), None)
    if way is None or mode is None:
        raise UnsupportedError("")

    def run(*inputs: Any) -> Any:
        args, options = torch.fx.node.map_arg((node.args, node.kwargs), dict(zip(sources, inputs, strict=True)).get)
        return way(*args, **options)

    guards = mode.shape_env.guards if mode.shape_env else []
    count = len(guards)
    try:
        with mode, torch.no_grad():
            # Two nodes may have one example, but the tracer tells tensors apart by identity.
            inputs = [each.detach() if is_tensor(each) else each for each in given]
            module = pytorch("fx.experimental.proxy_tensor").make_fx(run, _table())(*inputs)
    except Exception as error:  # A decomposition that cannot serve these arguments may raise anything.
        raise UnsupportedError("") from error
    if any(each.target is op for each in module.graph.nodes):
        raise UnsupportedError("")
    return module, sources, [guard.expr for guard in guards[count:]]
