"""Python's arithmetic on the symbolic numbers of an fx graph.

Integers are sizes, and their comparisons are conditions. Floats, and numbers read from data, are weak tensors.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from bucketc.errors import UnsupportedError
from bucketc.frontend.operations import elementwise
from bucketc.frontend.rounded_sizes import as_float_size, rounded_size
from bucketc.frontend.tensor import OPERATIONS, SymbolicSize, as_tensor, expose, read_size
from bucketc.importing.torch.library import pytorch
from bucketc.importing.torch.symbols import RELATIONS, Symbols, expression
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition
from bucketc.symbolic.float_functions import ROUNDINGS

_COMPARISONS = {"eq": "==", "ne": "!=", "le": "<=", "ge": ">=", "lt": "<", "gt": ">"}
_OPERATORS = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "neg", "pos", "abs")
_ARITHMETIC: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in _OPERATORS},
    "sym_max": elementwise.maximum,
    "sym_min": elementwise.minimum,
    "sym_sum": lambda *terms: reduce(operator.add, terms[0] if isinstance(terms[0], list) else terms),
    "sym_float": lambda x: x * 1.0,
}
_FUNCTIONS = ("sqrt", "cos", "cosh", "sin", "sinh", "tan", "tanh", "asin", "acos", "atan", "log2")
_LOGIC: dict[str, Callable[..., Condition]] = {"and_": operator.and_, "or_": operator.or_, "sym_not": operator.invert}


def as_condition(value: Any) -> Condition:
    if not isinstance(value, bool | Condition):
        raise UnsupportedError("a condition that depends on data")
    return value if isinstance(value, Condition) else ALWAYS if value else NEVER


def apply(name: str, args: Sequence[Any], example: Any, symbols: Symbols) -> Any:
    torch, function = pytorch(), name.removeprefix("_").removeprefix("sym_")
    if name in _LOGIC:
        return _LOGIC[name](*map(as_condition, args))
    if name in _COMPARISONS and all(isinstance(each, int | SymbolicSize) for each in args):
        return RELATIONS[_COMPARISONS[name]](*map(read_size, args))
    if function in _FUNCTIONS and isinstance(example, torch.SymFloat):
        return OPERATIONS[function](args[0] * 1.0)
    if name in _ARITHMETIC:
        result = _ARITHMETIC[name](*args)
        return expose(symbols.facts.simplify(result.size)) if isinstance(result, SymbolicSize) else result
    if (
        function in ROUNDINGS
        and isinstance(example, torch.SymInt)
        and (value := as_float_size(as_tensor(args[0]).node))
    ):
        size = sizes.named(symbols.facts.simplify(rounded_size(value, function)))
        symbols.define(example, size)
        return expose(size)
    # Whatever else PyTorch has found to be a size.
    if isinstance(example, torch.SymInt):
        return expose(symbols.size(example))
    if isinstance(example, torch.SymBool):
        return symbols.condition(expression(example))
    raise UnsupportedError("")
