"""Walks through named sizes. A chain of them is as long as the model, so nothing here recurses."""

from __future__ import annotations

from collections.abc import Container, Iterable
from typing import Any

from bucketc.symbolic.sizes import Atom, Size
from bucketc.traversal import postorder


def names_in(sizes: Iterable[Size], known: Container[Any] = ()) -> list[Atom]:
    """The names that the sizes depend on, each after those that it does. It stops at the `known`."""

    def fresh(sizes: Iterable[Size]) -> list[Atom]:
        return [atom for size in sizes for atom in size.all_atoms if atom.op == "named" and atom not in known]

    return postorder(fresh(sizes), lambda atom: fresh(atom.args))
