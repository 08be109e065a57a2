"""Elementwise operators and activations."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, Literal

from bucketc.frontend import promotion
from bucketc.frontend.operations import elementwise as ew
from bucketc.frontend.operations import nn
from bucketc.frontend.tensor import Tensor
from bucketc.importing.onnx.table import add_rules, rule
from bucketc.ir import dtypes
from bucketc.ir.graph import nodes as g

_SAME_NAME = """
    Abs Acos Acosh Add Asin Asinh Atan Atanh Ceil Cos Cosh Equal Exp Expm1 Floor Greater IsNaN Less Log1p
    Reciprocal Relu Round Sigmoid Sign Sin Sinh Sqrt Tan Tanh
"""


def _of_any_number(combine: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda *xs: reduce(combine, xs)


def widened(x: Tensor) -> Any:
    """An operator of several steps rounds once, at its end."""
    return x.astype(x.dtype.widened if x.dtype.is_float else dtypes.float64)


def _total(xs: Sequence[Tensor]) -> Any:
    return reduce(ew.add, (x.astype(x.dtype.widened) for x in xs))


def _activation(formula: Callable[..., Any], x: Tensor) -> Any:
    return formula(widened(x)).astype(x.dtype)


add_rules({name: getattr(ew, name.lower()) for name in _SAME_NAME.split()})
add_rules(
    {
        "And": ew.logical_and,
        "BitwiseAnd": ew.bitwise_and,
        "BitwiseNot": ew.bitwise_invert,
        "BitwiseOr": ew.bitwise_or,
        "BitwiseXor": ew.bitwise_xor,
        "Clip": ew.clip,
        "Erf": lambda x: ew.erf(x).astype(x.dtype),
        "GreaterOrEqual": ew.greater_equal,
        "LessOrEqual": ew.less_equal,
        "Max": _of_any_number(ew.maximum),
        "Mean": lambda *xs: (_total(xs) / len(xs)).astype(xs[0].dtype),
        "Min": _of_any_number(ew.minimum),
        "Mul": ew.multiply,
        "Neg": ew.negative,
        "Not": ew.logical_not,
        "Or": ew.logical_or,
        "Sub": ew.subtract,
        "Sum": lambda *xs: _total(xs).astype(xs[0].dtype),
        "Xor": ew.logical_xor,
        "Elu": lambda x, *, alpha: _activation(lambda x: ew.where(x < 0, alpha * ew.expm1(x), x), x),
        "HardSigmoid": lambda x, *, alpha, beta: _activation(lambda x: ew.clip(alpha * x + beta, 0, 1), x),
        "LeakyRelu": lambda x, *, alpha: ew.where(x < 0, x * alpha, x),
        "PRelu": lambda x, slope: ew.where(x < 0, x * slope, x),
        "Selu": lambda x, *, alpha, gamma: _activation(lambda x: gamma * ew.where(x > 0, x, alpha * ew.expm1(x)), x),
        "Softplus": lambda x: ew.logaddexp(x, 0),
        "Swish": lambda x, *, alpha: nn.silu(x) if alpha == 1 else _activation(lambda x: x * ew.sigmoid(alpha * x), x),
    }
)


@rule("Where")
def _where(condition: Tensor, a: Tensor, b: Tensor) -> Any:
    result = ew.where(condition, a, b)
    # A guard that never acts would hide the attention that it stands in.
    if isinstance(known := condition.node, g.Constant) and (known.data.all() or not known.data.any()):
        return Tensor(g.broadcast_to((a if known.data.all() else b).node, result.node.shape))
    return result


@rule("Gelu")
def _gelu(x: Tensor, *, approximate: Literal["none", "tanh"]) -> Any:
    return nn.gelu(x, approximate)


def _floors_lower(a: Tensor, b: Tensor) -> Any:
    """Where the floor of an integer quotient is not its truncation."""
    return ((a < 0) != (b < 0)) & (a % b != 0)


@rule("Div")
def _divide(a: Tensor, b: Tensor) -> Any:
    if a.dtype.is_float:
        return a / b
    return a // b + _floors_lower(a, b).astype(a.dtype) if a.dtype.kind == "i" else a // b


@rule("Mod")
def _modulo(a: Tensor, b: Tensor, *, fmod: Literal[0, 1]) -> Any:
    if not fmod or a.dtype.kind == "u":
        return a % b
    return promotion.apply("fmod", a, b) if a.dtype.is_float else a % b - b * _floors_lower(a, b).astype(a.dtype)


@rule("Pow")
def _power(x: Tensor, y: Tensor) -> Any:
    exponent = y.node.data.item() if isinstance(y.node, g.Constant) and y.size == 1 and y.ndim <= x.ndim else None
    if exponent in (2, 3):
        return x * x if exponent == 2 else (x.astype(x.dtype.widened) * x * x).astype(x.dtype)
    if x.dtype.is_int and y.dtype.is_int:
        return (x.astype(dtypes.int64) ** y.astype(dtypes.int64)).astype(x.dtype)
    return (x**y).astype(x.dtype)


@rule("BitShift")
def _shift(x: Tensor, y: Tensor, *, direction: Literal["LEFT", "RIGHT"]) -> Any:
    return x << y if direction == "LEFT" else x >> y


@rule("IsInf")
def _is_infinite(x: Tensor, *, detect_negative: int, detect_positive: int) -> Any:
    if detect_negative and detect_positive:
        return ew.isinf(x)
    # Nothing equals NaN.
    return x == (math.inf if detect_positive else -math.inf if detect_negative else math.nan)
