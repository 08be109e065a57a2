"""The table of elementwise operations and reductions: their types and their meaning."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from bucketc.ir.dtypes import DType, NDArray, Scalar, float64
from bucketc.ir.philox import philox

ULPS = 8  # How far an operation that is not correctly rounded may be off.


@dataclass(frozen=True)
class Op:
    name: str
    arity: int
    kinds: str  # The dtype kinds that it computes on. With just "f", ints become floats first.
    reference: Callable[..., Any]
    libm: str = ""  # Its name in C's and CUDA's maths library, for float64.
    gives_bool: bool = False
    # An exact result is one of the operands, or no longer than one. Others are correctly rounded, or within ULPS.
    accuracy: Literal["exact", "rounded", "ulps"] = "ulps"


def _through_math(function: Callable[[float], float]) -> Callable[[NDArray], NDArray]:
    each = np.frompyfunc(function, 1, 1)
    return lambda x: np.asarray(each(x.astype(np.float64))).astype(x.dtype)


def _power(a: NDArray, b: NDArray) -> Any:
    if a.dtype.kind != "i":
        return np.power(a, b)
    # NumPy raises on a negative integer exponent. A kernel cannot, so the result is truncated.
    return np.where(b >= 0, np.power(a, np.maximum(b, 0)), np.where(np.abs(a) == 1, np.power(a, b & 1), 0))


def _philox(*args: NDArray) -> Any:
    seed, offset, index = (x.astype(np.uint64) for x in args)
    bits = philox(seed, offset, index, lambda x: (x.astype(np.uint32), (x >> 32).astype(np.uint32)), np.uint64)
    return np.asarray(bits).astype(args[0].dtype)


erfc = _through_math(math.erfc)

_ANY, _NUMBER, _BITS = "biuf", "iuf", "biu"
_TABLE = [
    Op("add", 2, _ANY, np.add, accuracy="rounded"),
    Op("subtract", 2, _NUMBER, np.subtract, accuracy="rounded"),
    Op("multiply", 2, _ANY, np.multiply, accuracy="rounded"),
    Op("divide", 2, "f", np.divide, accuracy="rounded"),
    Op("floor_divide", 2, _NUMBER, np.floor_divide, accuracy="rounded"),
    Op("remainder", 2, _NUMBER, np.remainder, accuracy="rounded"),
    Op("pow", 2, _NUMBER, _power, "pow"),
    Op("maximum", 2, _ANY, np.maximum, accuracy="exact"),
    Op("minimum", 2, _ANY, np.minimum, accuracy="exact"),
    Op("negative", 1, _NUMBER, np.negative, accuracy="exact"),
    Op("abs", 1, _ANY, np.abs, "fabs", accuracy="exact"),
    Op("sign", 1, _NUMBER, np.sign, accuracy="exact"),
    Op("floor", 1, _ANY, np.floor, "floor", accuracy="exact"),
    Op("ceil", 1, _ANY, np.ceil, "ceil", accuracy="exact"),
    Op("trunc", 1, _ANY, np.trunc, "trunc", accuracy="exact"),
    Op("round", 1, _NUMBER, np.round, "rint", accuracy="exact"),
    Op("sqrt", 1, "f", np.sqrt, "sqrt", accuracy="rounded"),
    Op("rsqrt", 1, "f", lambda x: (1 / np.sqrt(x.astype(np.float64))).astype(x.dtype)),
    Op("exp", 1, "f", np.exp, "exp"),
    Op("expm1", 1, "f", np.expm1, "expm1"),
    Op("log", 1, "f", np.log, "log"),
    Op("log1p", 1, "f", np.log1p, "log1p"),
    Op("log2", 1, "f", np.log2, "log2"),
    Op("log10", 1, "f", np.log10, "log10"),
    Op("logaddexp", 2, "f", lambda a, b: np.logaddexp(a, b, dtype=np.float64).astype(a.dtype)),
    Op("sin", 1, "f", np.sin, "sin"),
    Op("cos", 1, "f", np.cos, "cos"),
    Op("tan", 1, "f", np.tan, "tan"),
    Op("asin", 1, "f", np.arcsin, "asin"),
    Op("acos", 1, "f", np.arccos, "acos"),
    Op("atan", 1, "f", np.arctan, "atan"),
    Op("atan2", 2, "f", np.arctan2, "atan2"),
    Op("sinh", 1, "f", np.sinh, "sinh"),
    Op("cosh", 1, "f", np.cosh, "cosh"),
    Op("tanh", 1, "f", np.tanh, "tanh"),
    Op("asinh", 1, "f", np.arcsinh, "asinh"),
    Op("acosh", 1, "f", np.arccosh, "acosh"),
    Op("atanh", 1, "f", np.arctanh, "atanh"),
    Op("hypot", 2, "f", np.hypot, "hypot"),
    Op("copysign", 2, "f", np.copysign, "copysign", accuracy="exact"),
    Op("nextafter", 2, "f", np.nextafter, "nextafter", accuracy="exact"),
    Op("erf", 1, "f", _through_math(math.erf), "erf"),
    Op("equal", 2, _ANY, np.equal, gives_bool=True, accuracy="rounded"),
    Op("not_equal", 2, _ANY, np.not_equal, gives_bool=True, accuracy="rounded"),
    Op("less", 2, _ANY, np.less, gives_bool=True, accuracy="rounded"),
    Op("less_equal", 2, _ANY, np.less_equal, gives_bool=True, accuracy="rounded"),
    Op("bitwise_and", 2, _BITS, np.bitwise_and, accuracy="rounded"),
    Op("bitwise_or", 2, _BITS, np.bitwise_or, accuracy="rounded"),
    Op("bitwise_xor", 2, _BITS, np.bitwise_xor, accuracy="rounded"),
    Op("bitwise_invert", 1, _BITS, np.invert, accuracy="rounded"),
    Op("bitwise_left_shift", 2, "iu", np.left_shift, accuracy="rounded"),
    Op("bitwise_right_shift", 2, "iu", np.right_shift, accuracy="rounded"),
    Op("where", 3, _ANY, np.where, accuracy="exact"),
    # The rest have no public name: composites and other operations are written in them.
    Op("fma", 3, "f", lambda a, b, c: (a.astype(np.longdouble) * b + c).astype(a.dtype), "fma"),
    Op("inverse", 1, "f", np.reciprocal),  # Of a count or a sum of weights, so never of a subnormal.
    Op("fmod", 2, "f", np.fmod, "fmod"),
    Op("exp2", 1, "f", np.exp2, "exp2"),
    Op("normal_cdf", 1, "f", lambda x: (erfc(x.astype(np.float64) / -math.sqrt(2)) / 2).astype(x.dtype)),
    Op("erfc", 1, "f", erfc, "erfc"),
    Op("philox", 3, "u", _philox),  # Random bits for a seed, an offset and an index.
    Op("sigmoid", 1, "f", lambda x: np.exp(-np.logaddexp(0, -x.astype(np.float64))).astype(x.dtype)),
]
OPS = {op.name: op for op in _TABLE}
EXACT = frozenset(op.name for op in _TABLE if op.accuracy == "exact")

# A reduction is named after the operation that combines two values.
REDUCERS: dict[str, np.ufunc] = {
    "add": np.add,
    "multiply": np.multiply,
    "maximum": np.maximum,
    "minimum": np.minimum,
}


def identity(reducer: str, dtype: DType) -> Scalar:
    """The result of a reduction over nothing."""
    least, greatest = (-math.inf, math.inf) if dtype.is_float else dtype.limits
    return {"add": 0, "multiply": 1, "maximum": least, "minimum": greatest, "logaddexp": least}[reducer]


def accurate_sum(x: NDArray, axes: tuple[int, ...], result: DType) -> Any:
    """NumPy sums in pairs only along a contiguous axis, and no wider type is there to hide float64's drift."""
    if result is not float64:
        return x.sum(axes, keepdims=True)
    shape = [1 if k in axes else size for k, size in enumerate(x.shape)]
    rows = np.ascontiguousarray(np.moveaxis(x, axes, range(-len(axes), 0)))
    return rows.reshape(*shape, math.prod(x.shape[k] for k in axes)).sum(-1, initial=0)
