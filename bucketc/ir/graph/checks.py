"""What the checks of all kinds of node share."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from bucketc.errors import FormatError
from bucketc.ir.dtypes import NDArray
from bucketc.ir.graph.nodes import Node


def need(ok: object, what: str) -> None:
    if not ok:
        raise FormatError(what)


def check_axes(axes: Sequence[int], x: Node) -> None:
    need(list(axes) == sorted(set(axes)) and all(0 <= k < len(x.shape) for k in axes), "its axes are wrong")


def are_in_order(starts: NDArray, end: int) -> bool:
    """Whether they begin at 0, and neither descend nor pass the end."""
    given = starts.tolist()
    return given[:1] == [0] and all(a <= b for a, b in pairwise([*given, end]))
