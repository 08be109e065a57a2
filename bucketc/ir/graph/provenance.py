"""Where nodes come from. A node takes the provenance that is current when it is made, and its copies keep it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Provenance(NamedTuple):
    """It is no part of what a graph computes, so graph JSON and cache keys leave it out."""

    operation: str  # By the name that the user knows, such as "linear".
    place: str  # A source line, a module's path or an ONNX node.
    number: int = -1  # Within a compile: that of the node of the user's graph.


CURRENT: ContextVar[tuple[Provenance, ...]] = ContextVar("provenance", default=())


@contextmanager
def made_by(*provenance: Provenance) -> Iterator[None]:
    token = CURRENT.set(provenance)
    try:
        yield
    finally:
        CURRENT.reset(token)
