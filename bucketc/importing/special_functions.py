"""Special functions, as series and asymptotic expansions in float64. Each takes and gives a float64 tensor."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import reduce
from itertools import accumulate
from typing import Any

from numpy.polynomial import Polynomial

from bucketc.frontend.operations.elementwise import (
    acos,
    acosh,
    copysign,
    erf,
    exp,
    expm1,
    isinf,
    log,
    log1p,
    minimum,
    round,
    sin,
    sqrt,
    where,
)
from bucketc.frontend.tensor import Tensor
from bucketc.ir.graph.nodes import combine

_BERNOULLI = {2: 1 / 6, 4: -1 / 30, 6: 1 / 42, 8: -1 / 30, 10: 5 / 66, 12: -691 / 2730, 14: 7 / 6}
_SHIFT = 12  # Steps of a recurrence, after which Stirling's series is exact enough.
_ROOT_PI = math.sqrt(math.pi)


def _horner(x: Any, coefficients: Iterable[float]) -> Any:
    """The constant term is first."""
    return reduce(lambda total, each: total * x + each, reversed([float(each) for each in coefficients]))


def _cotangent(x: Any) -> Any:
    """Of pi times `x`."""
    part = x - round(x)
    return sin(math.pi * (0.5 - abs(part))) / sin(math.pi * part)


def log_gamma(x: Any) -> Any:
    """Of the absolute value."""
    y = where(x < 0.5, 1 - x, x)
    z = where(y < _SHIFT, y + _SHIFT, y)
    series = _horner(1 / (z * z), (b / (k * (k - 1)) for k, b in _BERNOULLI.items())) / z
    steps = where(y < _SHIFT, log(math.prod(y + k for k in range(_SHIFT))), 0)
    own = where((y == 1) | (y == 2), 0, (z - 0.5) * (log(z) - 1) + (math.log(2 * math.pi) - 1) / 2 + series - steps)
    reflected = math.log(math.pi) - log(abs(sin(math.pi * (x - round(x))))) - own
    return where(abs(x) == math.inf, math.inf, where(x < 0.5, reflected, own))


def polygamma(order: int, x: Any) -> Any:
    """The derivative of log gamma of one more than this order."""
    y = where(x < 0, 1 - x, x)
    z, steps = y + _SHIFT, sum((y + k) ** -(order + 1.0) for k in reversed(range(_SHIFT)))
    terms = (b * math.factorial(k + order - 1) / math.factorial(k) for k, b in _BERNOULLI.items())
    series = (math.factorial(order) / 2 + _horner(1 / (z * z), terms) / z) * z ** -(order + 1.0)
    first = math.factorial(order - 1) * z ** -float(order) if order else -log(z)
    own = (first + series + float(math.factorial(order)) * steps) * (1 if order % 2 else -1)
    slope = Polynomial([0, 1])  # Each derivative of a cotangent is a polynomial in it.
    for _ in range(order):
        slope = slope.deriv() * Polynomial([-1, 0, -1])
    reflected = own * (-1) ** order - math.pi ** (order + 1) * _horner(_cotangent(x), slope.coef)
    at_pole = math.inf * (1 if order % 2 else -1) if order else math.nan
    return where(x < 0, where(x == round(x), at_pole, reflected), own)


def _erfc(x: Any) -> Any:
    return Tensor(combine("erfc", x.node))


def scaled_erfc(x: Any) -> Any:
    terms = accumulate(range(1, 8), lambda term, k: -term * (2 * k - 1), initial=1)
    return where(x < 25, exp(x * x) * _erfc(x), _horner(0.5 / (x * x), terms) / (x * _ROOT_PI))


def log_normal_cdf(x: Any) -> Any:
    t = x * math.sqrt(0.5)
    return where(x < -1, log(scaled_erfc(-t) / 2) - t * t, log1p(-_erfc(t) / 2))


def _inverse_erfc(q: Any) -> Any:
    """From 0 to 1. The logarithm of erfc is concave, so Newton's method comes down to the root from any start."""
    x = sqrt(-(wanted := log(q)))
    for _ in range(5):
        scaled = scaled_erfc(x)
        x = x + (log(scaled) - x * x - wanted) * scaled * (_ROOT_PI / 2)
    return where(q == 0, math.inf, x)


def inverse_erf(y: Any) -> Any:
    x = copysign(_inverse_erfc(1 - abs(y)), y)
    near_zero = where(abs(y) < 1e-8, y * (_ROOT_PI / 2), x - (erf(x) - y) * exp(x * x) * (_ROOT_PI / 2))
    return where(abs(y) < 0.5, near_zero, x)


def inverse_normal_cdf(p: Any) -> Any:
    return copysign(_inverse_erfc(2 * minimum(p, 1 - p)), p - 0.5) * math.sqrt(2)


def bessel_i(order: int, scaled: bool, x: Any) -> Any:
    """The modified function of the first kind, of order 0 or 1. If `scaled`, times exp(-abs(x))."""
    size = abs(x)
    near = _horner(x * x / 4, (1 / (math.factorial(k) * math.factorial(k + order)) for k in range(36)))
    near = near * size / 2 if order else near
    terms = accumulate(range(1, 18), lambda term, k: term * ((2 * k - 1) ** 2 - 4 * order) / (8 * k), initial=1.0)
    far = _horner(1 / size, terms) / sqrt(2 * math.pi * size)
    value = where(size < 20, near * exp(-size) if scaled else near, far if scaled else far * exp(size))
    return copysign(value, x) if order else value


def chebyshev(kind: str, x: Any, degree: Any) -> Any:
    """Of the kind "t", "u", "v" or "w". All come of the second, U, which is a ratio of sines or of hyperbolic ones."""
    size = abs(x)
    angle = where(size < 1, acos(size), acosh(size))

    def second(n: Any) -> Any:
        growing = exp(n * angle) * expm1(-2 * (n + 1) * angle) / expm1(-2 * angle)
        ratio = where(size < 1, sin((n + 1) * angle) / sin(angle), where(size == 1, n + 1, growing))
        return where(n < 1, (n == 0).astype(x.dtype), where((x < 0) & (n % 2 == 1), -ratio, ratio))

    own = second(degree)
    if kind == "u":
        return own
    before = second(degree - 1) * {"t": x, "v": 1, "w": -1}[kind]
    return where(isinf(own) | (degree < 1), own, own - before)
