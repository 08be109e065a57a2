"""Conditions as sympy Booleans, the form in which users see them."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import sympy

from bucketc.symbolic.conditions import Condition, tests_remainder
from bucketc.symbolic.facts import Interval
from bucketc.symbolic.size_functions import FUNCTIONS
from bucketc.symbolic.sizes import Atom, Size


def _integer_function(name: str, function: Callable[..., int]) -> Any:
    """A function that evaluates on integers only, since sympy's own `Mod` simplifies wrongly."""

    def evaluate(cls: type, *args: Any) -> Any:
        if all(arg.is_Integer for arg in args):
            return sympy.Integer(function(*map(int, args)))
        return None

    members = {"eval": classmethod(evaluate), "is_integer": True, "_imp_": staticmethod(function)}
    return type(name, (sympy.Function,), members)


_FUNCTIONS = {op: _integer_function(op, function) for op, function in FUNCTIONS.items()}


@lru_cache(maxsize=1024)
def _named(atom: Atom) -> Any:
    """A function of its dimensions. Spelled out, it could be too large for sympy to walk."""
    return _integer_function(atom.name, lambda *values: atom.size.evaluate(dict(zip(atom.dims, values, strict=True))))


def _atom(atom: Atom) -> Any:
    if atom.op == "named":
        return _named(atom)(*map(_atom, atom.dims))
    if atom.op in FUNCTIONS:
        return _FUNCTIONS[atom.op](*map(_size, atom.args))
    return sympy.Symbol(atom.name)


def _size(size: Size) -> Any:
    return sympy.Add(*(sympy.Mul(factor, *map(_atom, monomial)) for monomial, factor in size.terms))


def _bound(size: Size, interval: Interval) -> Any:
    low, high = interval
    value = _size(size)
    if size.atom and size.atom.op == "flag":
        return value if low >= 1 else ~value if high <= 0 else sympy.true
    if tests_remainder(size, interval):
        return sympy.Eq(value, 0) if high == 0 else sympy.Ne(value, 0)
    return sympy.And(math.isinf(low) or value >= low, math.isinf(high) or value <= high)


def to_sympy(condition: Condition) -> Any:
    return sympy.Or(*(sympy.And(*(_bound(*item) for item in box.items())) for box in condition.boxes))
