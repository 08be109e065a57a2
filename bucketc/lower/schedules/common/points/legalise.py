"""Writes the graph's operations in those of the kernel IR, with their full meaning spelled out.

A float of 8 or 16 bits is carried as the float32 of the same value, and is rounded after every operation.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate

from bucketc.ir import dtypes
from bucketc.ir.dtypes import DType, bool_, float32, float64, int32, int64, uint32, uint64
from bucketc.ir.kernel.values import FALSE, Apply, Const, Value, apply, bitcast, where
from bucketc.ir.ops import EXACT, OPS, identity
from bucketc.ir.philox import philox
from bucketc.lower.fusion.terms import DOT_BYTES, BandTotal, Compute, Dequantized, Reduction, Running, Term
from bucketc.lower.schedules.common.points import float8
from bucketc.lower.schedules.cpu.maths import IN_VECTORS
from bucketc.lower.schedules.cpu.wide_maths import WIDE, in_wide_arithmetic

# For a reducer, the operation that makes a key of an operand and its position. No graph has these.
RANKS = {"maximum": "rank_by_greatest", "minimum": "rank_by_least"}
_OVERFLOWED = float(float64.finfo.max)
# On a GPU an operand of 0 sends the whole warp down a long path, and masked points hold 0.
SLOW_AT_ZERO = frozenset(("divide", "sqrt"))


def compute(term: Compute, args: Sequence[Value], on_gpu: bool) -> Value:
    source = term.args[-1].dtype
    if isinstance(term, Dequantized):
        code, position, zero, scale = args
        if term.bits == 4:
            code = where((position & 1).equals(0), code & 15, apply("bitwise_right_shift", code, code.like(4)))
        return dequantized(term, code.to(scale.dtype), zero.to(scale.dtype), scale)
    if term.op == "cast" and source.is_int and source.bits == 8 and term.dtype.is_narrow and not term.dtype.is_float8:
        return args[0].to(float32)  # Every byte is exact in 16 bits.
    if term.op == "cast":
        return _cast(_without_branch(args[0]) if on_gpu and term.dtype.is_narrow else args[0], term.dtype)
    if term.op == "where":
        return apply("where", *args)
    if term.op in RANKS.values():
        return _rank(args[0], args[1], term.op == RANKS["minimum"])
    if term.op == "nextafter" and source.is_narrow:
        return _narrow_nextafter(args[0], args[1], source)
    if term.rough and on_gpu and term.op in _ROUGH:
        rule = _ROUGH[term.op]
    elif on_gpu and term.op == "rsqrt" and source is not float64:
        rule = _plain("fast_rsqrt")
    elif not on_gpu and term.op in IN_VECTORS and source is not float64:
        rule = IN_VECTORS[term.op]
    elif not on_gpu and term.op in WIDE and source.is_float:
        return rounded(in_wide_arithmetic(term.op, args), term.dtype)
    else:
        rule = (_FLOAT if source.is_float else _BOOL if source is bool_ else _INTEGER).get(term.op, _plain(term.op))
    return rule(*args) if term.op in EXACT else rounded(rule(*args), term.dtype)


def _without_branch(x: Value) -> Value:
    """A quotient by a constant, from its reciprocal and one correction. Only a subnormal's last bit can differ."""
    if not (isinstance(x, Apply) and x.op == "divide" and x.dtype is float32):
        return x
    dividend, divisor = x.args
    if not (isinstance(divisor, Const) and 1 <= abs(divisor.value) < 2**24):
        return x
    rough = dividend * (reciprocal := x.like(1 / divisor.value))
    rest = apply("fma", rough, x.like(-divisor.value), dividend)
    return where(apply("abs", rest) > 0, apply("fma", rest, reciprocal, rough), rough)


def dequantized(term: Dequantized, code: Value, zero: Value, scale: Value) -> Value:
    return rounded((code - zero) * scale, term.dtype)


def divides_by_reciprocal(term: Compute) -> bool:
    return term.op == "divide" and all(each.dtype is dtypes.bfloat16 for each in (term, *term.args))


def by_reciprocal(dividends: Sequence[Value], divisor: Value) -> tuple[Value, ...]:
    """Quotients in bfloat16, with the bits of true division. They lie too far from any tie for the error to show,
    but for subnormal ones, which float32 rounds to the tie itself. The scale keeps the reciprocal normal."""
    size = apply("abs", divisor)
    scale = where(size < 2.0**-100, size.like(2.0**64), where(size > 2.0**100, size.like(2.0**-64), 1.0))
    reciprocal = size.like(1) / (divisor * scale)
    return tuple(rounded(x * scale * reciprocal, dtypes.bfloat16) for x in dividends)


def rounded(value: Value, dtype: DType) -> Value:
    if dtype.is_float8:
        return float8.rounded(value, dtype)
    return apply(f"round_{dtype}", value) if dtype.is_narrow else value


def in_memory(dtype: DType) -> DType:
    """What loads and stores take a dtype for."""
    return dtypes.uint8 if dtype.is_float8 else dtype


def from_load(value: Value, dtype: DType) -> Value:
    return float8.decode(value, dtype) if dtype.is_float8 else value


def for_store(value: Value, dtype: DType) -> Value:
    """A store of a 16-bit float rounds by itself."""
    if dtype.is_float8:
        return float8.encode(value, dtype)
    return value.args[0] if isinstance(value, Apply) and value.op == f"round_{dtype}" else value


@dataclass(frozen=True)
class Combiner:
    """How a reduction is carried out: in a type of at least 32 bits, in which integers wrap."""

    op: str
    dtype: DType
    start: Const
    result: DType

    @staticmethod
    def of(term: Reduction | Running | BandTotal) -> Combiner:
        op, dtype = term.op, term.dtype.widened
        if dtype is bool_:
            op, dtype = {"add": "maximum", "multiply": "minimum"}.get(op, op), uint32
        elif dtype.is_float and op in ("multiply", "logaddexp"):
            dtype = float64
        elif dtype.is_int:
            signed = dtype.kind == "i" and op in ("maximum", "minimum")
            dtype = dtypes.DTYPES[f"{'int' if signed else 'uint'}{max(dtype.bits, 32)}"]
        # A running sum keeps a leading -0.0, and only -0.0 can be added to that.
        start = -0.0 if isinstance(term, Running) and op == "add" and dtype.is_float else identity(op, term.dtype)
        return Combiner(op, dtype, Const(start, dtype), term.dtype)

    @property
    def is_float_sum(self) -> bool:
        return self.op == "add" and self.dtype.is_float

    @property
    def is_float_product(self) -> bool:
        return self.op == "multiply" and self.dtype.is_float

    def __call__(self, a: Value, b: Value) -> Value:
        return _product(a, b) if self.is_float_product else self.plainly(a, b)

    def plainly(self, a: Value, b: Value) -> Value:
        return _logaddexp(a, b) if self.op == "logaddexp" else apply(self.op, a, b)

    def tree(self, values: Sequence[Value]) -> Value:
        """Combine in pairs, for accuracy and a short chain of dependent instructions."""
        half = len(values) // 2
        return self(self.tree(values[:half]), self.tree(values[half:])) if half else values[0]

    def prefixes(self, values: Sequence[Value]) -> list[Value]:
        """The running totals of some operands."""
        return list(accumulate(values, Value.__mul__ if self.cannot_overflow(len(values)) else self))

    def finish_after(self, before: Value, prefixes: Sequence[Value]) -> list[Value]:
        """The results of a scan, from the total so far and the running totals since."""
        if not self.cannot_overflow(len(prefixes)):
            return [self.finish(self(before, prefix)) for prefix in prefixes]
        # A NaN is true unless an overflow met a 0, and then the second product is 0.
        pairs = ((_unsaturated(before) * prefix, before * 0.0 * prefix) for prefix in prefixes)
        return [self.rounded(where(product.equals(product), product, zero)) for product, zero in pairs]

    def cannot_overflow(self, factors: int) -> bool:
        """Whether it is a product of so few that float64 holds it, whatever they are."""
        return self.is_float_product and self.result is not float64 and factors <= 8

    def finish(self, total: Value) -> Value:
        # Adding 0 makes a sum of negative zeros +0.0, whether or not idle lanes took part.
        if self.op in EXACT and self.dtype.is_float:
            return total
        if self.is_float_product:
            total = _unsaturated(total)
        return self.rounded(total + self.start if self.is_float_sum else total)

    def rounded(self, total: Value) -> Value:
        return _cast(total.to(float32) if self.result.is_narrow else total, self.result)


def _product(a: Value, b: Value) -> Value:
    """An overflow stays finite until the end. As an infinity, it would turn a 0 elsewhere in the row into NaN."""
    product, larger = a * b, apply("maximum", apply("abs", a), apply("abs", b))
    overflowed = (
        (larger < math.inf) & ~product.equals(0) & (apply("maximum", larger, apply("abs", product)) >= _OVERFLOWED)
    )
    return where(overflowed, apply("copysign", a.like(_OVERFLOWED), product), product)


def _unsaturated(product: Value) -> Value:
    return where(apply("abs", product).equals(_OVERFLOWED), product * 2, product)


def _plain(op: str) -> Callable[..., Value]:
    return lambda *args: apply(op, *args)


def _cast(x: Value, to: DType) -> Value:
    if to is bool_:
        return x if x.dtype is bool_ else apply("not_equal", x, x.like(0))
    if to.is_int and x.dtype.is_float:
        least, greatest = to.limits
        low, high = x <= float(least), x >= float(greatest + 1)
        inside = where(low | high | ~x.equals(x), x.like(0), x).to(to)
        return where(low, Const(least, to), where(high, Const(greatest, to), inside))
    if to.is_narrow and x.dtype is float64:
        x = _to_odd_float32(x)
    return rounded(x.to(to.widened), to)


def _rank(x: Value, position: Value, is_reversed: bool) -> Value:
    """An int64 that is greatest for the first extreme, or the first NaN. Its low half is the position, inverted."""
    if x.dtype.is_float:
        x = x.like(0) - x if is_reversed else x + 0.0  # Neither gives -0.0.
        bits = where(x.equals(x), bitcast(x, int32), int32.limits[1])
        order = bits ^ (apply("bitwise_right_shift", bits, bits.like(31)) & int32.limits[1])
    else:
        order = bitcast(x ^ 1 << 31, int32) if x.dtype is uint32 else x.to(int32)
        order = ~order if is_reversed else order
    high = apply("bitwise_left_shift", order.to(uint32).to(uint64), Const(32, uint64))
    return (high | (~position.to(uint32)).to(uint64)).to(int64)


def _to_odd_float32(x: Value) -> Value:
    """Round towards zero and set the last bit if inexact, so that a second rounding is still right."""
    near = x.to(float32)
    back = near.to(float64)
    bits = bitcast(near, uint32) - (apply("abs", x) < apply("abs", back)).to(uint32)
    return bitcast(bits | ((back < x) | (x < back)).to(uint32), float32)


def _narrow_nextafter(x: Value, towards: Value, dtype: DType) -> Value:
    """A step of 0.6 to 1.3 ulp rounds to the neighbour, even across a power of two."""
    info, size = dtype.finfo, apply("abs", x)
    most, outwards = float(info.max), where(x < 0, towards < x, x < towards) | x.equals(0)
    step = apply("maximum", size * (0.625 * float(info.eps)), x.like(float(info.smallest_subnormal)))
    grown = where(size.equals(most), x.like(math.inf), rounded(size + step, dtype))
    shrunk = where(size.equals(math.inf), x.like(most), rounded(size - step, dtype))
    moved = apply("copysign", where(outwards, grown, shrunk), where(x.equals(0), towards, x))
    return where((x < towards) | (towards < x), moved, where(x.equals(x), towards, x))


def _float_divmod(a: Value, b: Value) -> tuple[Value, Value]:
    """Python's floor division and remainder, which NumPy follows."""
    rest = apply("fmod", a, b)
    wrong_side = ~rest.equals(0) & apply("bitwise_xor", b < 0, rest < 0)
    exact = (a - rest) / b
    exact = where(wrong_side, exact - 1, exact)
    whole = apply("floor", exact)
    whole = where(exact - whole > 0.5, whole + 1, whole)
    quotient = where(b.equals(0), a / b, where(exact.equals(0), apply("copysign", a.like(0), a / b), whole))
    return quotient, where(rest.equals(0), apply("copysign", a.like(0), b), where(wrong_side, rest + b, rest))


def _logaddexp(a: Value, b: Value) -> Value:
    if a.dtype is float32:  # Near a result of zero the two terms cancel.
        return _logaddexp(a.to(float64), b.to(float64)).to(float32)
    apart = apply("maximum", a, b) + apply("log1p", apply("exp", -apply("abs", a - b)))
    return where(a.equals(b), a + math.log(2), apart)


def _sigmoid(x: Value) -> Value:
    small = apply("exp", -apply("abs", x))
    return where(x < 0, small, 1.0) / (small + 1.0)


_FLOAT: dict[str, Callable[..., Value]] = {
    "floor_divide": lambda a, b: _float_divmod(a, b)[0],
    "remainder": lambda a, b: _float_divmod(a, b)[1],
    "sign": lambda x: where(x > 0, x.like(1), where(x < 0, x.like(-1), apply("abs", x))),
    "rsqrt": lambda x: x.like(1) / apply("sqrt", x),
    "inverse": lambda x: x.like(1) / x,
    "logaddexp": _logaddexp,
    "sigmoid": _sigmoid,
    "normal_cdf": lambda x: apply("erfc", x * -math.sqrt(0.5)) * 0.5,
}


def _square_of_exp2(half: Value) -> Value:
    """2 ** (2*half). Squaring gives the subnormal results that the fast instruction flushes."""
    root = apply("fast_exp2", half)
    return root * root


def has_branches(term: Term) -> bool:
    """Whether a GPU works it out in a routine with slow paths, so that a thread's points cannot overlap."""
    if not isinstance(term, Compute) or not term.dtype.is_float or term.op not in OPS:
        return False
    is_inline = term.op in ("fma", "rsqrt") or (term.rough and term.op in _ROUGH)
    return not is_inline and (term.op in SLOW_AT_ZERO or OPS[term.op].accuracy == "ulps")


def _rough_exp(x: Value) -> Value:
    return _square_of_exp2(x * (math.log2(math.e) / 2))


def _rough_sigmoid(x: Value) -> Value:
    """The denominator is scaled down, so that the subnormal results outlast the fast instructions."""
    power = apply("fast_exp2", apply("fma", x, x.like(-math.log2(math.e)), x.like(-24.0)))
    return apply("fast_reciprocal", power + 2.0**-24) * 2.0**-24


# A minimax fit of log2(normal_cdf(-t)) for t from 0 to _TAIL_END, highest power first. The relative
# error of the tail is 1e-4 up to t = 5.6, where float16 ends, and 6e-4 beyond. Past the end it is 0.
_TAIL_END = 14.5
_TAIL = (
    2.67482558e-8,
    -1.74673061e-6,
    4.86711801e-5,
    -7.64300879e-4,
    7.59020636e-3,
    -5.15033837e-2,
    -0.461441951,
    -1.15004695,
    -1.0,
)


def _rough_normal_cdf(x: Value) -> Value:
    t = apply("minimum", apply("abs", x), x.like(_TAIL_END))
    half = x.like(_TAIL[0] / 2)
    for coefficient in _TAIL[1:]:
        half = apply("fma", half, t, x.like(coefficient / 2))
    tail = _square_of_exp2(half)
    return where(x < 0, tail, x.like(1) - tail)


_ROUGH: dict[str, Callable[..., Value]] = {
    "exp": _rough_exp,
    "inverse": _plain("fast_reciprocal"),
    "sigmoid": _rough_sigmoid,
    "normal_cdf": _rough_normal_cdf,
}


def _wrapping(op: str) -> Callable[..., Value]:
    def rule(*args: Value) -> Value:
        plain = uint32 if args[0].dtype.bits <= 32 else uint64
        return apply(op, *(arg.to(plain) for arg in args)).to(args[0].dtype)

    return rule


_add, _subtract, _multiply, _negative = map(_wrapping, ("add", "subtract", "multiply", "negative"))


def _integer_divmod(a: Value, b: Value) -> tuple[Value, Value]:
    """Floors, gives 0 for a divisor of 0, and wraps for the least value over -1."""
    by_zero = b.equals(0)
    by_minus_one = b.equals(-1) if b.dtype.kind == "i" else FALSE
    safe = where(by_zero | by_minus_one, b.like(1), b)
    quotient, rest = apply("quotient", a, safe), apply("leftover", a, safe)
    wrong_side = ~rest.equals(0) & apply("bitwise_xor", rest < 0, safe < 0)
    quotient = where(by_minus_one, _negative(a), _subtract(quotient, wrong_side.to(a.dtype)))
    return where(by_zero, a.like(0), quotient), where(wrong_side, _add(rest, safe), rest)


def _integer_pow(base: Value, exponent: Value) -> Value:
    known = isinstance(exponent, Const) and exponent.value >= 0
    result, power = base.like(1), base
    for bit in range(int(exponent.bounds.high).bit_length() if known else base.dtype.bits):
        is_set = (apply("bitwise_right_shift", exponent, exponent.like(bit)) & 1).equals(1)
        result, power = where(is_set, _multiply(result, power), result), _multiply(power, power)
    if base.dtype.kind == "u":
        return result
    return where((exponent < 0) & ~base.equals(1) & ~base.equals(-1), base.like(0), result)


def _shift(op: str) -> Callable[..., Value]:
    def rule(a: Value, count: Value) -> Value:
        inside = (count >= 0) & (count < a.dtype.bits)
        count = where(inside, count, 0)
        if op == "bitwise_left_shift":
            return where(inside, _wrapping(op)(a, count), 0)
        return where(inside, apply(op, a, count), _negative((a < 0).to(a.dtype)))

    return rule


def _philox(*args: Value) -> Value:
    def halves(x: Value) -> tuple[Value, Value]:
        return x.to(uint32), apply("bitwise_right_shift", x, x.like(32)).to(uint32)

    seed, offset, index = (x.to(uint64) for x in args)
    bits: Value = philox(seed, offset, index, halves, lambda x: x.to(uint64))
    return bits.to(args[0].dtype)


def _dot_bytes(a: Value, b: Value) -> Value:
    pairs = ([apply("bitwise_right_shift", x, x.like(shift)) for x in (a, b)] for shift in (0, 8, 16, 24))
    return reduce(Value.__add__, ((x & 255) * y.to(dtypes.int8).to(int32) for x, y in pairs))


_WHOLE: dict[str, Callable[..., Value]] = dict.fromkeys(("floor", "ceil", "trunc", "round"), lambda x: x)

_INTEGER: dict[str, Callable[..., Value]] = {
    **_WHOLE,
    "add": _add,
    "subtract": _subtract,
    "multiply": _multiply,
    "negative": _negative,
    "philox": _philox,
    DOT_BYTES: _dot_bytes,
    "abs": lambda x: where(x < 0, _negative(x), x),
    "sign": lambda x: _subtract((x > 0).to(x.dtype), (x < 0).to(x.dtype)),
    "floor_divide": lambda a, b: _integer_divmod(a, b)[0],
    "remainder": lambda a, b: _integer_divmod(a, b)[1],
    "pow": _integer_pow,
    "bitwise_left_shift": _shift("bitwise_left_shift"),
    "bitwise_right_shift": _shift("bitwise_right_shift"),
}

_BOOL: dict[str, Callable[..., Value]] = {
    **_WHOLE,
    "abs": lambda x: x,
    "add": Value.__or__,
    "maximum": Value.__or__,
    "multiply": Value.__and__,
    "minimum": Value.__and__,
}
