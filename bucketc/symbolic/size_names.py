"""Walks through named sizes. A chain of them is as long as the model, so nothing here recurses."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from bucketc.errors import SizeOverflowError
from bucketc.traversal import postorder

if TYPE_CHECKING:
    from bucketc.symbolic.sizes import Atom, Size


def names_in(sizes: Iterable[Size], known: Container[Any] = ()) -> list[Atom]:
    """The names that the sizes depend on, each after those that it does. It stops at the `known`."""

    def fresh(sizes: Iterable[Size]) -> list[Atom]:
        return [atom for size in sizes for atom in size.all_atoms if atom.op == "named" and atom not in known]

    return postorder(fresh(sizes), lambda atom: fresh(atom.args))


def evaluate_name(name: Atom, values: Mapping[Atom, int]) -> int:
    """Each name keeps its last value, so a model's sizes cost one pass over its names, and not one each."""

    def kept(atom: Atom) -> int | None:
        last = atom.last
        return last[1] if last and last[0] == [values[dim] for dim in atom.dims] else None

    def stale(atom: Atom) -> list[Atom]:
        return [x for x in atom.args[0].all_atoms if x.op == "named" and kept(x) is None]

    if (value := kept(name)) is not None:
        return value
    for atom in postorder([name], stale):
        value = atom.args[0].evaluate(values)
        if abs(value) >> 4096:  # Repeated squares would fill the memory.
            raise SizeOverflowError(f"the size {atom} does not fit in 64 bits.")
        atom.last = [values[dim] for dim in atom.dims], value
    assert value is not None
    return value
