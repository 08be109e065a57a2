"""Lets pickles from version 0.1.0 find their classes, which they name by modules that have moved since."""

from __future__ import annotations

import sys
from functools import partial
from importlib import import_module
from types import ModuleType

_OPERATIONS = "attention creation datatypes elementwise indexing joining nn reductions searching views"
# Each module of that version, and where its public classes and functions are now.
_HOMES = {
    "ir.attention": ["ir.graph.attention"],
    "ir.conditions": ["symbolic.conditions"],
    "ir.custom": ["ir.graph.custom"],
    "ir.facts": ["symbolic.facts"],
    "ir.graph": ["ir.graph.nodes", "ir.graph.graph"],
    "ir.indexed": ["ir.graph.indexed"],
    "ir.ranges": ["symbolic.ranges"],
    "ir.sizes": ["symbolic.sizes"],
    "frontend.custom": ["frontend.custom_ops"],
    "frontend.products": ["frontend.operations.matmul"],
    **{f"frontend.{name}": [f"frontend.operations.{name}"] for name in _OPERATIONS.split()},
    "lower.strategies.base": ["lower.buckets.strategy"],
    "lower.strategies.grids": ["lower.buckets.grids"],
    "lower.strategies.pinned": ["lower.buckets.pinned"],
    "building.builder": ["building.orchestration"],
}


def _find(old: str, name: str) -> object:
    for home in (import_module(f"bucketc.{each}") for each in _HOMES[old] if not name.startswith("_")):
        if name in vars(home):
            return vars(home)[name]
    raise AttributeError(f"module 'bucketc.{old}' has no attribute {name!r}")


def leave_forwarding_addresses() -> None:
    for old in _HOMES:
        module = sys.modules.setdefault(f"bucketc.{old}", ModuleType(f"bucketc.{old}"))
        vars(module)["__getattr__"] = partial(_find, old)
