"""The guards of a program that was loaded from a file. It keeps them only as text, which is parsed and never run."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable, Mapping
from functools import partial, reduce
from itertools import pairwise
from typing import Any

from bucketc.errors import UnsupportedError
from bucketc.importing.torch.symbols import RELATIONS
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, Condition, all_of
from bucketc.symbolic.float_functions import ROUNDINGS
from bucketc.symbolic.float_sizes import FloatSize, compute
from bucketc.symbolic.sizes import Shape, Size

_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.LtE: "<=", ast.GtE: ">=", ast.Lt: "<", ast.Gt: ">"}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.And: operator.and_,
    ast.Or: operator.or_,
    ast.USub: operator.neg,
    ast.Not: operator.invert,
}
_ON_FLOATS: dict[type, str] = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"}


def read_guard(text: str, inputs: Mapping[str, Shape | Size]) -> Condition:
    """`inputs` has the shape of each tensor and the value of each integer, by its name in the graph."""
    if ".stride()" in text or ".storage_offset()" in text:  # Any layout will do.
        return ALWAYS
    try:
        condition = _value(ast.parse(text, mode="eval").body, inputs)
    except (SyntaxError, LookupError, TypeError, ValueError, RecursionError):
        condition = None
    if not isinstance(condition, Condition):
        raise UnsupportedError(f"the program's guard {text!r} cannot be read. Import it before it is saved.")
    return condition


def _float(node: ast.expr, inputs: Mapping[str, Shape | Size]) -> FloatSize:
    if not any(map(_makes_float, ast.walk(node))):
        return FloatSize.of(_value(node, inputs))
    match node:
        case ast.Constant(value=float(number)):
            return FloatSize.of(number)
        case ast.Call(func=ast.Attribute(attr="sym_float"), args=[operand]):
            return _float(operand, inputs)
        case (
            ast.BinOp(left=base, op=ast.Pow(), right=ast.Constant(value=0.5))
            | ast.Call(func=ast.Attribute(attr="sqrt" | "_sym_sqrt"), args=[base])
        ):
            return compute("sqrt", 64, _float(base, inputs))
        case ast.UnaryOp(op=ast.USub()):
            return compute("negative", 64, _float(node.operand, inputs))
        case ast.BinOp() if type(node.op) in _ON_FLOATS:
            return compute(_ON_FLOATS[type(node.op)], 64, _float(node.left, inputs), _float(node.right, inputs))
        case ast.Call(func=ast.Name(id="min" | "max" as name)):
            return reduce(partial(compute, f"{name}imum", 64), (_float(x, inputs) for x in node.args))
    return FloatSize.of(_value(node, inputs))


def _makes_float(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Div)
        or isinstance(getattr(node, "value", None), float)
        or getattr(node, "attr", "") == "sym_float"
    )


def _value(node: ast.expr, inputs: Mapping[str, Shape | Size]) -> Any:
    match node:
        case ast.Constant(value=int(number)):
            return sizes.as_size(number)
        case ast.Call(func=ast.Attribute(attr=how) | ast.Name(id=how), args=[operand]) if how in ROUNDINGS:
            return _float(operand, inputs).rounded(how).size
        case ast.UnaryOp():
            return _OPERATORS[type(node.op)](_value(node.operand, inputs))
        case ast.BinOp(left=left, op=ast.Pow(), right=ast.Constant(value=int(power))) if 0 <= power <= 16:
            return sizes.product([_value(left, inputs)] * power)
        case ast.BinOp():
            return _OPERATORS[type(node.op)](_value(node.left, inputs), _value(node.right, inputs))
        case ast.BoolOp():
            return reduce(_OPERATORS[type(node.op)], (_value(each, inputs) for each in node.values))
        case ast.Compare():
            pairs = pairwise(_value(each, inputs) for each in (node.left, *node.comparators))
            return all_of(RELATIONS[_COMPARISONS[type(op)]](*pair) for op, pair in zip(node.ops, pairs, strict=True))
        case ast.Call(func=ast.Name(id="min" | "max" as name)):
            return reduce(sizes.minimum if name == "min" else sizes.maximum, (_value(x, inputs) for x in node.args))
        case ast.Subscript(value=ast.Call(func=ast.Attribute(value=tensor, attr="size")), slice=ast.Constant(value=k)):
            return _value(tensor, inputs)[k]
    # The path L['batch']['ids'] is the input batch_ids. Strict export numbers the inputs instead.
    path = re.findall(r"\w+", ast.unparse(node).lower())[1:]
    return list(inputs.values())[int(path[1])] if path[0] == "flat_args" else inputs["_".join(path)]
