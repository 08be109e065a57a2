"""Functions in plain float64 arithmetic, so that they run in vectors. The rarer float32 ones are these, cut short.

Each reduces its argument and sums a Taylor series, with as many terms as the accuracy needs.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from itertools import count, takewhile

from bucketc.ir.dtypes import float64, uint64
from bucketc.ir.kernel.values import Value, apply, bitcast, where
from bucketc.lower.schedules.cpu.maths import MAX_ANGLE, at_most, multiply_add, polynomial

Pair = tuple[Value, Value]  # A number, and what its rounding lost.

_LN2, _LN10 = (Fraction(Context(60).ln(n)) for n in (2, 10))
_QUARTER_TURN = Fraction("3.14159265358979323846264338327950288419716939937510582097494") / 2
_WHOLE = float(3 << 51)  # Adding it rounds to a whole number, and leaves that in the low bits.
_ROOT_HALF, _ONE = 0x3FE6A09E667F3BCD, 0x3FF << 52
_REACH = 2.0**60  # Beyond it, 1 is nothing beside a number.


def _parts(number: Fraction, bits: int, many: int) -> list[float]:
    """They add up to it. All but the last have so few bits that their products with whole numbers are exact."""
    if many == 1:
        return [float(number)]
    unit = Fraction(2) ** (math.frexp(number)[1] - bits)
    first = round(number / unit) * unit
    return [float(first), *_parts(number - first, bits, many - 1)]


def _exact_sum(a: Value, b: Value) -> Pair:
    """The first is 0, or else no smaller than the second."""
    total = a + b
    return total, b - (total - a)


def _exact_product(a: Value, b: Value | float) -> Pair:
    product = a * b
    return product, apply("fma", a, a.like(b), -product)


def _abs(x: Value) -> Value:
    return apply("abs", x)


def _with_sign(size: Value, x: Value) -> Value:
    return apply("copysign", size, x)


def _is_negative(x: Value) -> Value:
    """Also -0.0."""
    return _with_sign(x.like(1), x) < 0


def _power_of_two(power: Value) -> Value:
    bits = bitcast(power + (_WHOLE + 1023), uint64)
    return bitcast(apply("bitwise_left_shift", bits, bits.like(52)), float64)


def _mantissa_and_power(x: Value) -> Pair:
    """The mantissa lies between the roots of a half and of 2."""
    is_tiny = x < 2.0**-1022
    shifted = bitcast(where(is_tiny, x * 2.0**54, x), uint64) + (_ONE - _ROOT_HALF)
    biased = bitcast(apply("bitwise_right_shift", shifted, shifted.like(52)) | 0x433 << 52, float64) - 2.0**52
    return bitcast((shifted & (1 << 52) - 1) + _ROOT_HALF, float64), biased - where(is_tiny, x.like(1077), 1023)


def _or_edge(x: Value, logarithm: Value) -> Value:
    return where(x > 0, where(x < math.inf, logarithm, x), where(x.equals(0), x.like(-math.inf), math.nan))


@dataclass(frozen=True)
class WideMaths:
    bits: int  # Of accuracy.

    @property
    def _is_full(self) -> bool:
        """Otherwise float64 has digits and range to spare."""
        return self.bits >= 53

    def _series(self, x: Value, reach: float, coefficient: Callable[[int], float], weight: float = 1) -> Value:
        """For |x| up to `reach`. It is multiplied by at most `weight` times the result."""
        needed = takewhile(lambda n: abs(coefficient(n)) * reach**n * weight > 2.0 ** -(self.bits + 2), count())
        return polynomial(x, [coefficient(n) for n in needed][::-1])

    def _reduced_exp(self, x: Value) -> tuple[Value, Value, Value]:
        """k, and two parts of expm1(x - k*log(2)), of which the first is exact."""
        high, low = _parts(_LN2, 40, 2)
        steps = multiply_add(x, float(1 / _LN2), _WHOLE) - _WHOLE
        first, lost = multiply_add(steps, -high, x), steps * -low
        rest = first + lost
        return steps, first, multiply_add(rest * rest, self._series(rest, 0.35, _over_factorial(2, 1), 0.35), lost)

    def exp(self, x: Value, lost: Value | None = None, halved: bool = False) -> Value:
        vanishes = x < -746.0
        steps, first, second = self._reduced_exp(where(vanishes, x.like(0), at_most(x, 711.0)))
        high, low = _exact_sum(x.like(1), first) if self._is_full else (first + 1.0, None)
        second = second if lost is None else multiply_add(lost, high + second, second)
        mantissa, half = high + (second if low is None else second + low), apply("floor", steps * 0.5)
        return where(vanishes, x.like(0), mantissa * _power_of_two(half - halved) * _power_of_two(steps - half))

    def _small_expm1(self, x: Value) -> Value:
        steps, first, second = self._reduced_exp(where(x < -45.0, x.like(-45), at_most(x, 45.0)))
        scale = _power_of_two(steps)
        return _with_sign(multiply_add(second, scale, multiply_add(first, scale, scale - 1.0)), x)

    def expm1(self, x: Value) -> Value:
        return where(x > 44.0, self.exp(x), self._small_expm1(x))

    def sigmoid(self, x: Value) -> Value:
        small = self.exp(-_abs(x))
        return where(x < 0, small, 1.0) / (small + 1.0)

    def tanh(self, x: Value) -> Value:
        grown = self._small_expm1(_abs(x) * 2.0)
        return _with_sign(grown / (grown + 2.0), x)

    def sinh(self, x: Value) -> Value:
        grown = self._small_expm1(size := _abs(x))
        return _with_sign(where(size > 44.0, self.exp(size, halved=True), (grown + grown / (grown + 1.0)) * 0.5), x)

    def cosh(self, x: Value) -> Value:
        half = self.exp(_abs(x), halved=True)
        return half + x.like(0.25) / half

    def _near_one_log(self, mantissa: Value) -> Value:
        """Twice the atanh of (m - 1) / (m + 1), in a form whose first term is exact."""
        rest = mantissa - 1.0
        ratio = rest / (mantissa + 1.0)
        tail = ratio * ratio * self._series(ratio * ratio, 0.03, lambda n: 2 / (2 * n + 3), 0.015)
        return multiply_add(ratio, tail - rest, rest)

    def log(self, x: Value) -> Value:
        (mantissa, power), (high, low) = _mantissa_and_power(x), _parts(_LN2, 40, 2)
        return _or_edge(x, multiply_add(power, high, multiply_add(power, low, self._near_one_log(mantissa))))

    def log2(self, x: Value) -> Value:
        mantissa, power = _mantissa_and_power(x)
        return _or_edge(x, multiply_add(self._near_one_log(mantissa), float(1 / _LN2), power))

    def _long_log(self, x: Value) -> Pair:
        """To 64 bits, so that a power or a logarithm that float64 can hold exactly comes out so."""
        (mantissa, power), (high, low) = _mantissa_and_power(x), _parts(_LN2, 40, 2)
        above, (below, below_lost) = mantissa - 1.0, _exact_sum(x.like(1), mantissa)
        ratio = above / below
        lost = (apply("fma", -ratio, below, above) - ratio * below_lost) / below
        square, square_lost = _exact_product(ratio, ratio)
        cube, cube_lost = _exact_product(square, ratio)
        third, third_lost = _exact_product(cube, 2 / 3)
        third_lost += (cube_lost + square_lost * ratio) * (2 / 3) + cube * float(Fraction(2, 3) - Fraction(2 / 3))
        tail = cube * square * WideMaths(64)._series(square, 0.03, lambda n: 2 / (2 * n + 5), 0.0005)
        near, near_lost = _exact_sum(ratio * 2.0, third)
        total, total_lost = _exact_sum(power * high, near)
        small = lost * 2.0 * multiply_add(square, square + 1.0, 1.0) + third_lost + near_lost + total_lost
        return _exact_sum(total, multiply_add(power, low, small) + tail)

    def log10(self, x: Value) -> Value:
        if not self._is_full:
            return self.log(x) * float(1 / _LN10)
        (logarithm, lost), (high, low) = self._long_log(x), _parts(1 / _LN10, 53, 2)
        return _or_edge(x, apply("fma", logarithm, x.like(high), logarithm * low + lost * high))

    def log1p(self, x: Value) -> Value:
        whole = x + 1.0
        corrected = self.log(whole) + where((whole > 0) & (whole < _REACH), (x - (whole - 1.0)) / whole, 0.0)
        return where(whole.equals(1), x, corrected)

    def pow(self, x: Value, y: Value) -> Value:
        size = _abs(x)
        if self._is_full:
            logarithm, lost = self._long_log(size)
            exponent, exponent_lost = _exact_product(_or_edge(size, logarithm), y)
            power = self.exp(exponent, where(_abs(exponent) < 750.0, multiply_add(lost, y, exponent_lost), 0.0))
        else:  # An exponent of up to 104 costs the logarithm 7 bits.
            power = self.exp(WideMaths(self.bits + 7).log(size) * y)
        is_whole, is_even = (apply("floor", each).equals(each) for each in (y, y * 0.5))
        power = where(size.equals(1) & y.equals(y), x.like(1), power)
        signed = where(_is_negative(x) & is_whole & ~is_even, -power, power)
        real = where((x < 0) & (size < math.inf) & ~is_whole, x.like(math.nan), signed)
        return where(y.equals(0) | x.equals(1), x.like(1), real)

    def logaddexp(self, a: Value, b: Value) -> Value:
        """Near a result of zero the two terms cancel, so it takes all the bits that there are."""
        full = WideMaths(53)
        return where(a.equals(b), a + float(_LN2), apply("maximum", a, b) + full.log1p(full.exp(-_abs(a - b))))

    def _log_of_double(self, size: Value, otherwise: Value) -> Value:
        """log(2 * size) where that is huge, and elsewhere log1p(otherwise)."""
        is_huge = size > _REACH
        return self.log1p(where(is_huge, size, otherwise)) + where(is_huge, size.like(float(_LN2)), 0.0)

    def asinh(self, x: Value) -> Value:
        size, square = _abs(x), x * x
        return _with_sign(self._log_of_double(size, size + square / (apply("sqrt", square + 1.0) + 1.0)), x)

    def acosh(self, x: Value) -> Value:
        above = x - 1.0
        return where(x < 1, x.like(math.nan), self._log_of_double(x, above + apply("sqrt", above * (x + 1.0))))

    def atanh(self, x: Value) -> Value:
        size = _abs(x)
        return _with_sign(self.log1p(size * 2.0 / (x.like(1) - size)) * 0.5, x)

    def hypot(self, x: Value, y: Value) -> Value:
        is_infinite, scale = _abs(x).equals(math.inf) | _abs(y).equals(math.inf), x.like(1)
        if self._is_full:
            larger = apply("maximum", _abs(x), _abs(y))
            scale = where(larger > 2.0**500, x.like(2.0**-600), where(larger < 2.0**-400, x.like(2.0**600), scale))
            x, y = x * scale, y * scale
        root = apply("sqrt", multiply_add(x, x, y * y))
        return where(is_infinite, x.like(math.inf), root / scale if self._is_full else root)

    def atan2(self, y: Value, x: Value) -> Value:
        """It is some eighths of a turn, plus or minus an angle of at most a sixteenth."""
        is_steep, is_behind = _abs(y) > _abs(x), _is_negative(x)
        low, high = where(is_steep, _abs(x), _abs(y)), where(is_steep, _abs(y), _abs(x))
        is_diagonal, scale = low.equals(math.inf) & high.equals(low), where(high > _REACH, x.like(0.25), 1.0)
        is_far = (low > high * math.tan(math.pi / 8)) | is_diagonal
        low, high = low * scale, high * scale
        ratio = where(is_far, low - high, low) / where(is_far, low + high, high)
        ratio = where(is_diagonal | (low.equals(0) & high.equals(0)), x.like(0), ratio)
        series = self._series(ratio * ratio, 0.172, lambda n: (-1) ** (n + 1) / (2 * n + 3), 0.172)
        angle, eighths = multiply_add(ratio * ratio * ratio, series, ratio), where(is_far, x.like(1), 0.0)
        for is_mirrored, whole in ((is_steep, 2.0), (is_behind, 4.0)):
            angle, eighths = where(is_mirrored, -angle, angle), where(is_mirrored, x.like(whole) - eighths, eighths)
        first, second = _parts(_QUARTER_TURN / 2, 50, 2)
        return _with_sign(multiply_add(eighths, first, multiply_add(eighths, second, angle)), y)

    def atan(self, x: Value) -> Value:
        return self.atan2(x, x.like(1))

    def asin(self, x: Value) -> Value:
        return self.atan2(x, _other_side(x))

    def acos(self, x: Value) -> Value:
        return self.atan2(_other_side(x), x)

    def _wave(self, name: str, x: Value, quarters: int) -> Value:
        """The sine, so many quarter turns on."""
        shifted, rest = multiply_add(x, float(1 / _QUARTER_TURN), _WHOLE), x
        for part in _parts(_QUARTER_TURN, 33, 4 if self._is_full else 2):
            rest = multiply_add(shifted - _WHOLE, -part, rest)
        square, quadrant = rest * rest, bitcast(shifted, uint64) + quarters
        sine = multiply_add(rest * square, self._series(-square, 0.62, _over_factorial(3, 2), 0.7) * -1.0, rest)
        cosine = multiply_add(-square, self._series(-square, 0.62, _over_factorial(2, 2), 0.9), 1.0)
        size = where((quadrant & 1).equals(0), sine, cosine)
        return apply(f"{name}_if", _abs(x) > MAX_ANGLE, x, where((quadrant & 2).equals(0), size, -size))

    def sin(self, x: Value) -> Value:
        return where(x.equals(0), x, self._wave("sin", x, 0))

    def cos(self, x: Value) -> Value:
        return self._wave("cos", x, 1)

    def tan(self, x: Value) -> Value:
        return self.sin(x) / self.cos(x)


def _over_factorial(first: int, step: int) -> Callable[[int], float]:
    return lambda n: 1 / math.factorial(first + step * n)


def _other_side(x: Value) -> Value:
    return apply("sqrt", (x.like(1) - x) * (x + 1.0))


WIDE = tuple(name for name in vars(WideMaths) if not name.startswith("_"))


def in_wide_arithmetic(name: str, args: Sequence[Value]) -> Value:
    maths = WideMaths(53 if args[0].dtype is float64 else 28)
    result: Value = getattr(maths, name)(*(arg.to(float64) for arg in args))
    return result.to(args[0].dtype)
