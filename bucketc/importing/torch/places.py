"""Where in the user's model an fx node comes from."""

from __future__ import annotations

import os
import re
from typing import Any

from bucketc.importing.torch.library import pytorch
from bucketc.ir.graph.provenance import Provenance

_SOURCE = "bucketc_source"
_FRAME = re.compile(r'File "(.+)", line (\d+)')
# Dynamo spells a module's path as the code that finds it: L['self']._modules['layers'][0].dense.
_DYNAMO_ROOT = re.compile(r"^[LG]\['(?:self'\]|(?=\w))")


def provenance_of(node: Any) -> Provenance:
    """Its place is the path of its module, or in the outermost one the user's line."""
    operator = getattr(node.target, "overloadpacket", node.target)
    return Provenance(getattr(operator, "__name__", str(operator)).strip("_"), _module_path(node) or line_of(node))


def mark_sources(module: Any) -> None:
    """Tracing passes the marks on to the nodes that it makes of these."""
    for node in module.graph.nodes:
        node.meta["custom"] = {**node.meta.get("custom", {}), _SOURCE: node.name}


def source_of(node: Any) -> str | None:
    """The name of the marked node that it came of."""
    name: str | None = node.meta.get("custom", {}).get(_SOURCE)
    return name


def _module_path(node: Any) -> str:
    paths = [path for path, _ in (node.meta.get("nn_module_stack") or {}).values()]
    names = re.findall(r"[^.'\[\](), ]+", _DYNAMO_ROOT.sub("", paths[-1])) if paths else []
    return ".".join(name for name in names if name not in ("_modules", "getattr", "_orig_mod"))


def line_of(node: Any) -> str:
    package = os.path.dirname(pytorch().__file__) + os.sep
    frames = [each for each in _FRAME.findall(node.meta.get("stack_trace") or "") if not each[0].startswith(package)]
    return f"{os.path.basename(frames[-1][0])}:{frames[-1][1]}" if frames else ""
