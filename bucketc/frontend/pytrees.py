"""Tuples, lists and dicts, nested to any depth, as their leaves and the form around those."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from bucketc.errors import ArgumentError

MAX_NESTING = 64

Leaves = dict[str, Any]  # By their paths, such as "cache.0.keys".


class Tree(NamedTuple):
    kind: Any  # A container's type, or None for a leaf.
    keys: tuple[Any, ...] = ()
    children: tuple[Tree, ...] = ()

    def fill(self, leaves: Iterator[Any]) -> Any:
        if self.kind is None:
            return next(leaves)
        items = [child.fill(leaves) for child in self.children]
        if issubclass(self.kind, Mapping):
            return dict(zip(self.keys, items, strict=True))
        return self.kind(*items) if hasattr(self.kind, "_fields") else self.kind(items)


def flatten(value: object) -> tuple[Leaves, Tree]:
    leaves: Leaves = {}

    def visit(value: Any, path: tuple[str, ...]) -> Tree:
        if len(path) > MAX_NESTING:
            raise ArgumentError(f"{path[0]!r} nests deeper than the limit of {MAX_NESTING}, or holds itself.")
        if not isinstance(value, tuple | list | Mapping):
            name = ".".join(path)
            while name in leaves:  # The keys 0 and "0" are spelled alike.
                name += "_"
            leaves[name] = value
            return Tree(None)
        items = dict(value) if isinstance(value, Mapping) else dict(enumerate(value))
        return Tree(type(value), tuple(items), tuple(visit(each, (*path, str(key))) for key, each in items.items()))

    return leaves, visit(value, ())
