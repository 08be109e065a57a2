"""Cuts a graph that Dynamo captured around what is unsupported, which then runs in eager PyTorch."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Collection
from itertools import groupby
from typing import Any

from bucketc.errors import UnsupportedError
from bucketc.importing.torch.interpreter import MODES, RefusedNodes
from bucketc.importing.torch.library import is_tensor, pytorch
from bucketc.importing.torch.places import line_of, source_of


def around_refused(module: Any, error: UnsupportedError, compiled: Callable[[Any], Any]) -> Any:
    """`compiled` wraps a part, which is captured anew when it is called. Sizes from data are then plain sizes."""
    work = [node for node in module.graph.nodes if node.op.startswith("call_")]
    reasons = {source_of(node): what for node, what in error.nodes} if isinstance(error, RefusedNodes) else {}
    if not reasons:
        reasons = {x.name: f"{_name(x)} (a size that depends on data)" for x in work if x.meta.get("unbacked_bindings")}
    refused = [node for node in work if node.name in reasons]
    if not refused:
        _warn(f"a whole graph runs in eager PyTorch: {error}")
        return module
    lines = dict.fromkeys(f"  {reasons[node.name]}, at {line_of(node) or node.name}" for node in refused)
    _warn("\n".join(["these run in eager PyTorch, between the parts that bucketc compiles:", *lines]))
    runs = [(is_eager, list(run)) for is_eager, run in groupby(work, lambda node: _is_eager(node, refused))]
    numbers = {node: k for k, (_, run) in enumerate(runs) for node in run}
    split = pytorch("fx.passes.split_module").split_module
    whole = split(module, module, lambda node: numbers.get(node, 0), keep_original_order=True)
    for k in (k for k, (is_eager, _) in enumerate(runs) if not is_eager):
        setattr(whole, f"submod_{k}", compiled(getattr(whole, f"submod_{k}")))
    return whole


def _is_eager(node: Any, refused: Collection[Any]) -> bool:
    """A mode that is set in one part must last into the next, and no part can take complex numbers."""
    given = (each.meta.get("example_value") for each in (node, *node.all_input_nodes))
    return node in refused or _name(node) in MODES or any(is_tensor(x) and x.is_complex() for x in given)


def _name(node: Any) -> str:
    return str(getattr(node.target, "__name__", node.target))


def _warn(message: str) -> None:
    warnings.warn(f'{message}\nWith options={{"fallback": False}} this is an error.', UserWarning, stacklevel=1)
