"""Scalar expressions of the kernel IR.

A value is pure and has no position: it is computed where a statement first needs it. Integer values
carry bounds, so a mask that a bucket's condition makes needless folds away as it is built.

The operations are those of the table in `ops` that machines have, and those of MACHINE_OPS. Signed
arithmetic must not overflow, and unsigned arithmetic wraps. There are no 16-bit floats here: loads
widen to float32 and stores round. A `name` is only for those who read the generated code.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from bucketc.ir import dtypes
from bucketc.ir.dtypes import DType, NDArray, Scalar, bool_, convert
from bucketc.ir.ops import OPS
from bucketc.symbolic.facts import Interval
from bucketc.symbolic.sizes import Size


def _quotient(a: NDArray, b: NDArray) -> Any:
    return (a - np.fmod(a, b)) // b


def _rounding_to(dtype: DType) -> Callable[[NDArray], NDArray]:
    return lambda x: convert(x, dtype).astype(np.float32)


def _packing(dtype: DType) -> Callable[[NDArray, NDArray], NDArray]:
    def bits(x: NDArray) -> NDArray:
        return convert(x, dtype).view(np.uint16).astype(np.uint32)

    return lambda low, high: bits(low) | bits(high) << 16


def _fma_on_pairs(dtype: DType) -> Callable[..., NDArray]:
    def halves(word: NDArray) -> list[NDArray]:
        return [np.asarray(word >> shift).astype(np.uint16).view(dtype.dtype).astype(np.float64) for shift in (0, 16)]

    return lambda *words: _packing(dtype)(*(a * b + c for a, b, c in zip(*map(halves, words), strict=True)))


def _pick_bytes(low: NDArray, high: NDArray, picks: NDArray) -> Any:
    both = high.astype(np.uint64) << np.uint64(32) | low
    return sum((both >> (picks >> 4 * k & 7) * 8 & 255).astype(np.uint32) << 8 * k for k in range(4))


def _add_dot_bytes(a: NDArray, b: NDArray, total: NDArray) -> Any:
    pairs = (((a >> shift).astype(np.uint8), (b >> shift).astype(np.int8)) for shift in (0, 8, 16, 24))
    return total + sum(np.multiply(x, y, dtype=np.int32).astype(np.uint32) for x, y in pairs)


def _flushed(x: NDArray) -> NDArray:
    return np.where(np.abs(x) < np.finfo(np.float32).tiny, np.copysign(np.float32(0), x), x)


MACHINE_OPS: dict[str, Callable[..., Any]] = {
    "quotient": _quotient,  # Truncating, as in C, and never by zero.
    "leftover": np.fmod,
    "multiply_high": lambda a, b: (a.astype(np.uint64) * b >> np.uint64(32)).astype(np.uint32),
    "round_float16": _rounding_to(dtypes.float16),
    "round_bfloat16": _rounding_to(dtypes.bfloat16),
    "pack_float16": _packing(dtypes.float16),
    "pack_bfloat16": _packing(dtypes.bfloat16),
    "fma_float16": _fma_on_pairs(dtypes.float16),  # Of words that hold two each. Only on a GPU, like the next.
    "fma_bfloat16": _fma_on_pairs(dtypes.bfloat16),
    "pick_bytes": _pick_bytes,  # Each four bits of the last word name one of the eight bytes of the others.
    "multiply_add": OPS["fma"].reference,  # Or rounded twice, on a CPU that cannot fuse it.
    "add_dot_bytes": _add_dot_bytes,  # The first word's are unsigned, and the second's signed. Only for whole vectors.
    "scaled": lambda x, power: np.ldexp(x, power.astype(np.int32)),  # By a whole power from -252 to 254.
    "sin_if": lambda wanted, x, otherwise: np.where(wanted, np.sin(x), otherwise),
    "cos_if": lambda wanted, x, otherwise: np.where(wanted, np.cos(x), otherwise),
    # One GPU instruction each, within 2 ulp. They flush subnormals, so callers keep clear of those.
    "fast_exp2": lambda x: _flushed(np.exp2(_flushed(x))),
    "fast_reciprocal": lambda x: _flushed(1 / _flushed(x)),
    "fast_rsqrt": OPS["rsqrt"].reference,  # Within 2 ulp too, and right for subnormals.
}

_UNBOUNDED = Interval()


class Value:
    __slots__ = ("args", "bounds", "dtype")

    def __init__(self, dtype: DType, bounds: Interval = _UNBOUNDED, args: tuple[Value, ...] = ()) -> None:
        self.dtype, self.bounds, self.args = dtype, bounds, args

    def like(self, other: Operand) -> Value:
        return other if isinstance(other, Value) else Const(other, self.dtype)

    def to(self, dtype: DType) -> Value:
        if dtype is self.dtype:
            return self
        if (
            isinstance(self, Const)
            and dtype.is_int
            and self.dtype.is_int
            and Interval(*dtype.limits).contains(self.bounds)
        ):
            return Const(self.value, dtype)
        if isinstance(self, Const):
            return Const(convert(np.array(self.value, self.dtype), dtype).item(), dtype)
        rest, constant = split_constant(self)
        if constant and dtype.kind == "i" and dtype.bits > self.dtype.bits:
            return rest.to(dtype) + constant
        kept = dtype.is_int and self.dtype.is_int and Interval(*dtype.limits).contains(self.bounds)
        return Apply("cast", (self,), dtype, self.bounds if kept else _UNBOUNDED)

    def equals(self, other: Operand) -> Value:
        return apply("equal", self, self.like(other))

    def __add__(self, other: Operand) -> Value:
        return apply("add", self, self.like(other))

    def __sub__(self, other: Operand) -> Value:
        return apply("subtract", self, self.like(other))

    def __mul__(self, other: Operand) -> Value:
        return apply("multiply", self, self.like(other))

    def __truediv__(self, other: Operand) -> Value:
        return apply("divide", self, self.like(other))

    def __floordiv__(self, other: Operand) -> Value:
        """Division of an index, which is never negative."""
        return self._unsigned("quotient", self.like(other))

    def __mod__(self, other: Operand) -> Value:
        return self._unsigned("leftover", self.like(other))

    def __neg__(self) -> Value:
        return apply("negative", self)

    def __lt__(self, other: Operand) -> Value:
        return apply("less", self, self.like(other))

    def __le__(self, other: Operand) -> Value:
        return apply("less_equal", self, self.like(other))

    def __gt__(self, other: Operand) -> Value:
        return apply("less", self.like(other), self)

    def __ge__(self, other: Operand) -> Value:
        return apply("less_equal", self.like(other), self)

    def __and__(self, other: Operand) -> Value:
        return apply("bitwise_and", self, self.like(other))

    def __or__(self, other: Operand) -> Value:
        return apply("bitwise_or", self, self.like(other))

    def __xor__(self, other: Operand) -> Value:
        return apply("bitwise_xor", self, self.like(other))

    def __invert__(self) -> Value:
        return apply("bitwise_invert", self)

    def __bool__(self) -> bool:
        raise TypeError("a kernel value has no truth at compile time")

    def _unsigned(self, op: str, divisor: Value) -> Value:
        low, high = max(self.bounds.low, 0), self.bounds.high
        if high < divisor.bounds.low:
            return Const(0, self.dtype) if op == "quotient" else self
        if divisor.bounds == (1, 1):
            return self if op == "quotient" else Const(0, self.dtype)
        if op == "quotient":
            bounds = Interval(low, high).floordiv(divisor.bounds)
        else:
            bounds = Interval(0, min(high, divisor.bounds.high - 1))
        plain = dtypes.unsigned(self.dtype)
        return Apply("cast", (apply(op, self.to(plain), divisor.to(plain)),), self.dtype, bounds)


Operand = Value | Scalar


class Const(Value):
    __slots__ = ("value",)

    def __init__(self, value: Scalar, dtype: DType) -> None:
        if dtype.is_float:
            with np.errstate(over="ignore"):
                self.value: Scalar = float(dtype.dtype.type(value))
            super().__init__(dtype)
        else:
            self.value = int(value)
            super().__init__(dtype, Interval(self.value, self.value))


class Param(Value):
    """A size that the host works out and passes at the launch."""

    __slots__ = ("name", "size", "stands_for")

    def __init__(
        self, size: Size, dtype: DType, bounds: Interval, name: str = "", stands_for: Size | None = None
    ) -> None:
        super().__init__(dtype, bounds)
        self.size, self.name, self.stands_for = size, name, stands_for  # The divisor, if it serves a division.


class Var(Value):
    """A value that a statement or the launch defines."""

    __slots__ = ("name",)

    def __init__(self, dtype: DType, bounds: Interval = _UNBOUNDED, name: str = "") -> None:
        self.dtype, self.bounds, self.args, self.name = dtype, bounds, (), name


class Apply(Value):
    __slots__ = ("op",)

    def __init__(self, op: str, args: tuple[Value, ...], dtype: DType, bounds: Interval = _UNBOUNDED) -> None:
        self.dtype, self.bounds, self.args, self.op = dtype, bounds, args, op


TRUE, FALSE = Const(True, bool_), Const(False, bool_)
_COMPARISONS = frozenset(name for name, op in OPS.items() if op.gives_bool)
_INTERVAL_RULES = {"add": Interval.plus, "subtract": Interval.minus, "multiply": Interval.times}


def meaning(op: str) -> Callable[..., Any]:
    return MACHINE_OPS[op] if op in MACHINE_OPS else OPS[op].reference


def apply(op: str, *args: Value) -> Value:
    """Build an operation. Only integer and boolean ones are simplified: floats are taken literally."""
    dtype = bool_ if op in _COMPARISONS else args[-1].dtype
    if op == "where":
        return args[2 - int(args[0].value)] if isinstance(args[0], Const) else Apply(op, args, dtype)
    if args[-1].dtype.kind == "f":
        return Apply(op, args, dtype)
    if all(isinstance(arg, Const) for arg in args):
        with np.errstate(all="ignore"):
            return Const(meaning(op)(*(np.array(arg.bounds.low, arg.dtype) for arg in args)).item(), dtype)
    return _simplify(op, args, dtype)


def _simplify(op: str, args: tuple[Value, ...], dtype: DType) -> Value:
    a, b = args[0], args[-1]
    if op in ("less", "less_equal", "equal"):
        low, high = b.bounds.minus(a.bounds)
        if high < (op == "less") or (op == "equal" and low > 0):
            return FALSE
        if low >= (op == "less") and (op != "equal" or high == 0):
            return TRUE
    elif dtype is bool_ and op in ("bitwise_and", "bitwise_or"):
        for this, other in ((a, b), (b, a)):
            if isinstance(this, Const):
                return other if this.value == (op == "bitwise_and") else this
    elif op in _INTERVAL_RULES:
        neutral = (1, 1) if op == "multiply" else (0, 0)
        if b.bounds == neutral or (a.bounds == neutral and op != "subtract"):
            return a if b.bounds == neutral else b
        if dtype.kind == "i":
            bounds = _INTERVAL_RULES[op](a.bounds, b.bounds)
            if bounds.low == bounds.high and not math.isinf(bounds.low):
                return Const(bounds.low, dtype)
            moved = _constant_last(op, a, b)
            return Apply(op, args, dtype, bounds) if moved is None else moved
    return Apply(op, args, dtype)


def split_constant(index: Value) -> tuple[Value, int]:
    """A signed integer as another plus a constant, which may be 0."""
    if isinstance(index, Apply) and index.op == "add" and index.dtype.kind == "i":
        rest, last = index.args
        if isinstance(last, Const):
            return rest, int(last.value)
    return index, 0


def _constant_last(op: str, a: Value, b: Value) -> Value | None:
    """Move constants to the end of an index, so that a thread's accesses share one address register."""
    if isinstance(a, Const) and op != "subtract":
        return apply(op, b, a)
    (x, j), (y, k) = split_constant(a), split_constant(b)
    if op == "multiply":
        return x * b + j * b.value if j and isinstance(b, Const) else None
    sign = 1 if op == "add" else -1
    if isinstance(b, Const):
        return x + (j + sign * b.value) if j or sign < 0 else None
    return apply(op, x, y) + (j + sign * k) if j or k else None


def where(condition: Value, yes: Value, no: Operand) -> Value:
    return apply("where", condition, yes, yes.like(no))


def least(a: Value, b: Operand) -> Value:
    return apply("minimum", a, a.like(b))


def packed(low: Value, high: Value, dtype: DType) -> Value:
    """Two floats, rounded to 16 bits, in one word."""
    return Apply(f"pack_{dtype}", (low, high), dtypes.uint32)


def bitcast(value: Value, dtype: DType) -> Value:
    return Apply("bitcast", (value,), dtype)
