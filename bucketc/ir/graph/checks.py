"""What the checks of all kinds of node share."""

from __future__ import annotations

from collections.abc import Sequence

from bucketc.errors import FormatError
from bucketc.ir.graph.nodes import Node


def need(ok: object, what: str) -> None:
    if not ok:
        raise FormatError(what)


def check_axes(axes: Sequence[int], x: Node) -> None:
    need(list(axes) == sorted(set(axes)) and all(0 <= k < len(x.shape) for k in axes), "its axes are wrong")
