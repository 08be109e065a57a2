"""Float32 functions in plain arithmetic, so that they run in vectors and give the same bits in every bucket.

Each table is a minimax fit of the relative error over the range that its function reduces to, highest power first.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from bucketc.ir.dtypes import float32, float64, int32, uint32, uint64
from bucketc.ir.kernel.values import Value, apply, bitcast, where

_EXP = (0.0013820995, 0.008368673, 0.041668262, 0.16666521, 0.49999994, 1.0, 1.0)
_LOG = (-0.0762317, 0.12914729, -0.132475, 0.14180596, -0.1660843, 0.20002013, -0.2500161, 0.33333325, -0.49999988)
_TANH = (-0.005692296, 0.020628167, -0.053736515, 0.13331406, -0.3333328, 1.0)
_ERF = (-2.7723618e-05, -0.00047893715, 0.0048213666, -0.026660467, 0.11278958, -0.37612218, 1.1283791)
_LOG_ERFC = (8.235605e-05, -0.0014565231, 0.009426983, -0.04125197, -0.8431736, -2.6389627, -1.8496056)
_SIN = (-0.00019507846, 0.008332106, -0.16666654, 1.0)
_COS = (2.4431201e-05, -0.0013887304, 0.041666646, -0.5, 1.0)
_TAIL = (0.08337573, -0.55148315, 0.98807, 0.20519203, -3.1764693, 5.2324996, -4.383033, 1.9999998)
# Each first part has so few bits that its product with a whole number of steps is exact.
_LN2_HIGH, _QUARTER_TURN_HIGH = round(math.log(2) * 2**15) / 2**15, math.floor(math.pi / 2 * 2**32) / 2**32
_QUARTER_TURN_LOW = math.pi / 2 - _QUARTER_TURN_HIGH + math.cos(math.pi / 2)
MAX_ANGLE = 1e6


def multiply_add(a: Value, b: Value | float, c: Value | float) -> Value:
    return apply("multiply_add", a, a.like(b), a.like(c))


def polynomial(x: Value, coefficients: Sequence[float]) -> Value:
    result: Value = x.like(coefficients[0])
    for coefficient in coefficients[1:]:
        result = multiply_add(result, x, coefficient)
    return result


def at_most(x: Value, limit: float) -> Value:
    """A NaN stays."""
    return where(x > limit, x.like(limit), x)


def exp(x: Value) -> Value:
    # An underflow is worked out as exp(0) and then dropped, as some processors are slow to reach 0 by arithmetic.
    vanishes = x < -104.0
    return where(vanishes, x.like(0), _exp_within(where(vanishes, x.like(0), at_most(x, 89.0))))


def weight(distance: Value) -> Value:
    """exp(distance) for a score below the max. It is never subnormal, as some processors multiply those slowly."""
    vanishes = distance < -87.0
    return where(vanishes, distance.like(0), _exp_within(where(vanishes, distance.like(0), distance)))


def _exp_within(x: Value) -> Value:
    """For x from -170 to 170."""
    whole = float(3 << 22)
    steps = multiply_add(x, 1 / math.log(2), whole) - whole
    rest = multiply_add(steps, _LN2_HIGH - math.log(2), multiply_add(steps, -_LN2_HIGH, x))
    return apply("scaled", polynomial(rest, _EXP), steps)


def log(x: Value) -> Value:
    is_tiny, root_half = x < 2.0**-126, 0x3F3504F3
    shifted = bitcast(where(is_tiny, x * 2.0**23, x), uint32) - root_half
    steps = apply("bitwise_right_shift", shifted.to(int32), shifted.like(23).to(int32)).to(float32)
    steps = where(is_tiny, steps - 23.0, steps)
    rest = bitcast((shifted & 0x7FFFFF) + root_half, float32) - 1.0
    small = multiply_add(rest * rest, polynomial(rest, _LOG), steps * (math.log(2) - _LN2_HIGH))
    result = multiply_add(steps, _LN2_HIGH, small + rest)
    return where(x > 0, where(x < math.inf, result, x), where(x.equals(0), x.like(-math.inf), math.nan))


def log1p(x: Value) -> Value:
    """The second term makes up for what the rounding of 1 + x lost."""
    whole = x + 1.0
    corrected = log(whole) + where((whole > 0) & (whole < math.inf), (x - (whole - 1.0)) / whole, 0.0)
    return where(whole.equals(1), x, corrected)


def expm1(x: Value) -> Value:
    series = multiply_add(x * x, polynomial(x, [1 / math.factorial(n) for n in range(11, 1, -1)]), x)
    return where(apply("abs", x) < 1.0, apply("copysign", series, x), exp(x) - 1.0)


def tanh(x: Value) -> Value:
    size = apply("abs", x)
    far = x.like(1) - x.like(2) / (_exp_within(at_most(size, 10.0) * 2.0) + 1.0)
    return where(size < 0.625, x * polynomial(x * x, _TANH), apply("copysign", far, x))


def erf(x: Value) -> Value:
    size = apply("abs", x)
    far = x.like(1) - _exp_within(polynomial(at_most(size, 4.0) - 1.0, _LOG_ERFC))
    return where(size < 1.0, x * polynomial(x * x, _ERF), apply("copysign", far, x))


def normal_cdf(x: Value) -> Value:
    """The tail past t is exp(-t*t/2) / (t + 4), times a function that is smooth in t / (t + 4)."""
    size = at_most(apply("abs", x), 15.0)
    inverse = x.like(1) / (size + 4.0)
    tail = _exp_within(size * size * -0.5) * (inverse * polynomial(size * inverse, _TAIL))
    return where(x < 0, tail, x.like(1) - tail)


def sigmoid(x: Value) -> Value:
    small = exp(-apply("abs", x))
    return where(x < 0, small, 1.0) / (small + 1.0)


def _wave(name: str, quarters: int) -> Callable[[Value], Value]:
    """The sine, so many quarter turns on."""

    def rule(x: Value) -> Value:
        wide, whole = x.to(float64), float(3 << 51)
        shifted = multiply_add(wide, 2 / math.pi, whole)
        steps, quadrant = shifted - whole, bitcast(shifted, uint64).to(uint32) + quarters
        rest = multiply_add(steps, -_QUARTER_TURN_LOW, multiply_add(steps, -_QUARTER_TURN_HIGH, wide)).to(float32)
        square = rest * rest
        size = where((quadrant & 1).equals(0), rest * polynomial(square, _SIN), polynomial(square, _COS))
        return apply(f"{name}_if", apply("abs", x) > MAX_ANGLE, x, where((quadrant & 2).equals(0), size, -size))

    return rule


IN_VECTORS: dict[str, Callable[[Value], Value]] = {
    **{function.__name__: function for function in (exp, expm1, log, log1p, tanh, erf, normal_cdf, sigmoid)},
    "sin": _wave("sin", 0),
    "cos": _wave("cos", 1),
}
