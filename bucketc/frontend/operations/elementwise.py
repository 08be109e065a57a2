"""The elementwise operations and casts."""

from __future__ import annotations

import builtins
import math
from collections.abc import Callable
from typing import Any

from bucketc.frontend import promotion
from bucketc.frontend.tensor import OPERATIONS, SymbolicSize, Tensor, as_tensor, expose, operation, read_size
from bucketc.ir import dtypes
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes


def _public(name: str, build: Callable[..., Tensor]) -> Callable[..., Any]:
    build.__name__ = build.__qualname__ = name
    build.__doc__ = f"Elementwise `{name}`, with NumPy's broadcasting and promotion."
    return operation(build)


def _apply(name: str, *operands: object) -> Tensor:
    return promotion.apply(name, *map(as_tensor, operands))


def _unary(name: str) -> Callable[..., Any]:
    return _public(name, lambda x, /: _apply(name, x))


def _binary(name: str) -> Callable[..., Any]:
    return _public(name, lambda x1, x2, /: _apply(name, x1, x2))


def _are_sizes(*operands: object) -> bool:
    return all(
        isinstance(each, SymbolicSize) or (type(each) is int and not builtins.abs(each) >> 63) for each in operands
    )


def _extreme(name: str, x1: object, x2: object) -> Any:
    """That of two sizes is a size, which can stand in a shape."""
    if _are_sizes(x1, x2):
        return expose(getattr(sizes, name)(read_size(x1), read_size(x2)))
    return OPERATIONS[name](x1, x2)


def maximum(x1: object, x2: object, /) -> Any:
    """The greater of each two elements, or NaN if one is."""
    return _extreme("maximum", x1, x2)


def minimum(x1: object, x2: object, /) -> Any:
    """The lesser of each two elements, or NaN if one is."""
    return _extreme("minimum", x1, x2)


def _truth(x: object) -> Tensor:
    tensor = as_tensor(x)
    return Tensor(g.cast(tensor.node, dtypes.bool_), tensor.weak)


def _signbit(x: object, /) -> Tensor:
    return _apply("less", _apply("copysign", 1.0, x), 0)


def _pow(x1: object, x2: object, /) -> Tensor:
    base = as_tensor(x1)
    # One multiplication is the correctly rounded square, and many times cheaper than `pow`.
    if type(x2) in (int, float) and x2 == 2 and base.dtype.is_float:
        return _apply("multiply", base, base)
    return _apply("pow", base, x2)


def _square(x: object, /) -> Tensor:
    tensor = as_tensor(x)
    if tensor.dtype is dtypes.bool_:
        tensor = Tensor(g.cast(tensor.node, dtypes.int8))
    return _apply("multiply", tensor, tensor)


def _reciprocal(x: object, /) -> Tensor:
    return _apply("divide", 1, x)


abs = _unary("abs")
acos = _unary("acos")
acosh = _unary("acosh")
add = _binary("add")
asin = _unary("asin")
asinh = _unary("asinh")
atan = _unary("atan")
atan2 = _binary("atan2")
atanh = _unary("atanh")
bitwise_and = _binary("bitwise_and")
bitwise_invert = _unary("bitwise_invert")
bitwise_left_shift = _binary("bitwise_left_shift")
bitwise_or = _binary("bitwise_or")
bitwise_right_shift = _binary("bitwise_right_shift")
bitwise_xor = _binary("bitwise_xor")
ceil = _unary("ceil")
copysign = _binary("copysign")
cos = _unary("cos")
cosh = _unary("cosh")
divide = _binary("divide")
equal = _binary("equal")
erf = _unary("erf")
exp = _unary("exp")
expm1 = _unary("expm1")
floor = _unary("floor")
floor_divide = _binary("floor_divide")
greater = _public("greater", lambda x1, x2, /: _apply("less", x2, x1))
greater_equal = _public("greater_equal", lambda x1, x2, /: _apply("less_equal", x2, x1))
hypot = _binary("hypot")
isfinite = _public("isfinite", lambda x, /: _apply("less", _apply("abs", x), math.inf))
isinf = _public("isinf", lambda x, /: _apply("equal", _apply("abs", x), math.inf))
isnan = _public("isnan", lambda x, /: _apply("not_equal", x, x))
less = _binary("less")
less_equal = _binary("less_equal")
log = _unary("log")
log10 = _unary("log10")
log1p = _unary("log1p")
log2 = _unary("log2")
logaddexp = _binary("logaddexp")
logical_and = _public("logical_and", lambda x1, x2, /: _apply("bitwise_and", _truth(x1), _truth(x2)))
logical_not = _public("logical_not", lambda x, /: _apply("bitwise_invert", _truth(x)))
logical_or = _public("logical_or", lambda x1, x2, /: _apply("bitwise_or", _truth(x1), _truth(x2)))
logical_xor = _public("logical_xor", lambda x1, x2, /: _apply("bitwise_xor", _truth(x1), _truth(x2)))
_binary("maximum"), _binary("minimum")  # What those two come to for anything but sizes.
multiply = _binary("multiply")
negative = _unary("negative")
nextafter = _binary("nextafter")
not_equal = _binary("not_equal")
positive = _public("positive", lambda x, /: as_tensor(x))
conj = real = positive  # There are no complex numbers.
pow = _public("pow", _pow)
reciprocal = _public("reciprocal", _reciprocal)
remainder = _binary("remainder")
round = _unary("round")
rsqrt = _unary("rsqrt")
sigmoid = _unary("sigmoid")
sign = _unary("sign")
signbit = _public("signbit", _signbit)
sin = _unary("sin")
sinh = _unary("sinh")
sqrt = _unary("sqrt")
square = _public("square", _square)
subtract = _binary("subtract")
tan = _unary("tan")
tanh = _unary("tanh")
trunc = _unary("trunc")


@operation
def relu(x: object, /) -> Tensor:
    """The greater of `x` and zero. NaN stays NaN."""
    return _apply("maximum", x, 0)


@operation
def where(condition: object, x1: object, x2: object, /) -> Tensor:
    """`x1` where the condition holds, and `x2` elsewhere."""
    test, choices = _truth(condition), [as_tensor(x1), as_tensor(x2)]
    dtype = promotion.common_dtype(choices)
    nodes = (promotion.convert_operand(choice, dtype) for choice in choices)
    weak = all(x.weak for x in (test, *choices))
    return Tensor(promotion.elementwise("where", dtype, test.node, *nodes), weak)


@operation
def clip(x: object, /, min: object = None, max: object = None) -> Tensor:
    """`x` held between `min` and `max`. NaN in any of them gives NaN."""
    result = as_tensor(x)
    if result.dtype.is_int and not result.weak:  # A bound past the dtype's own is no bound.
        least, greatest = result.dtype.limits
        min = _extreme("maximum", min, least) if _are_sizes(min, least) else min
        max = _extreme("minimum", max, greatest) if _are_sizes(max) and greatest < 1 << 62 else max
    result = result if min is None else _apply("maximum", x, min)
    return result if max is None else _apply("minimum", result, max)


@operation
def astype(x: object, dtype: object, /, *, copy: bool = True, device: None = None) -> Tensor:
    """Convert to `dtype`. Floats saturate into ints and float8, and NaN becomes the int 0."""
    return Tensor(g.cast(as_tensor(x).node, dtypes.as_dtype(dtype)))
