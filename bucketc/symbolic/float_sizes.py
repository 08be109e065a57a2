"""Floats that are worked out from sizes, and the sizes that they round to."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from bucketc.symbolic import sizes
from bucketc.symbolic.float_functions import ROUNDINGS, float_at, ordinal
from bucketc.symbolic.sizes import ONE, ZERO, Size, SizeLike, as_size

Ratio = tuple[Size, Size]
Limit = tuple[Size, int]  # A size that must fit in the significand of a float of so many bits.

SIGNIFICAND = {32: 24, 64: 53}
# With a greater factor, a limit would refuse sizes that calls may well have.
_MAX_FACTOR = {32: 16, 64: 1024}


@dataclass(frozen=True)
class FloatSize:
    """The `ordinal` is always right, but the algebra cannot see into it. So a plain `ratio` is kept while it can be.

    Within the `limits`, the float is that ratio, or is a quotient that has the same floor and ceiling.
    """

    ordinal: Size
    ratio: Ratio | None = None
    limits: tuple[Limit, ...] = ()
    quotient_bits: int = 0  # Those of the float, if it is the ratio only after rounding.

    @staticmethod
    def of(value: SizeLike | float, bits: int = 64) -> FloatSize:
        if isinstance(value, float):
            return _constant(_narrowed(as_size(ordinal(value)), bits))
        size = as_size(value)
        place = _narrowed(sizes.apply("float", size), bits)
        return FloatSize(place, (size, ONE), ((size, bits),)) if size.value is None else _constant(place)

    @property
    def exact(self) -> Ratio | None:
        return None if self.quotient_bits else self.ratio

    @property
    def whole(self) -> Size | None:
        """The size that it is within its limits, if it is known to be one."""
        return self.exact[0] if self.exact and self.exact[1] == 1 else None

    @property
    def size(self) -> Size:
        assert self.whole is not None, "it has been rounded"
        return self.whole

    @property
    def value(self) -> float | None:
        return None if self.ordinal.value is None else float_at(self.ordinal.value)

    def rounded(self, how: str) -> FloatSize:
        """By one of ROUNDINGS. The result has a `size`."""
        size, limits = sizes.apply(how, self.ordinal), self.limits[:0]
        if self.ratio and size.value is None:
            size, limits = _ROUNDED_RATIOS[how](*self.ratio), self.limits
            if how == "round" and self.quotient_bits:  # It takes one more bit to tell it from a tie.
                limits += ((self.ratio[0] * 2, self.quotient_bits),)
        place = sizes.named(sizes.apply("float", sizes.apply(how, self.ordinal)))
        return FloatSize(place, (sizes.named(size), ONE), limits)


def compute(op: str, bits: int, *operands: FloatSize) -> FloatSize:
    """One of OPERATIONS, in floats of so many bits."""
    if op in ROUNDINGS:
        return operands[0].rounded(op)
    on_ordinals, on_ratios = _RULES[op]
    place = sizes.named(_narrowed(on_ordinals(*(x.ordinal for x in operands)), bits))
    if place.value is not None:
        return _constant(place)
    ratios = [x.exact for x in operands if x.exact and (x.value is None or _is_simple(*x.exact, bits))]
    if len(ratios) < len(operands) or not (ratio := on_ratios(*(part for pair in ratios for part in pair))):
        return FloatSize(place)
    top, bottom = _reduced(*ratio)
    is_exact = bottom.value is not None and bottom.value.bit_count() == 1
    # A power of two only moves the exponent.
    significand = top // math.gcd(*_factors(top), 1 << 62) if is_exact else top
    is_steep = any(abs(factor) > _MAX_FACTOR[bits] for atoms, factor in significand.terms if atoms)
    if is_steep or any(abs(factor) >> SIGNIFICAND[bits] - 1 for factor in (*_factors(top), *_factors(bottom))):
        return FloatSize(place)
    limits = dict.fromkeys((*(limit for x in operands for limit in x.limits), (significand, bits)))
    result = FloatSize(place, (sizes.named(top), sizes.named(bottom)), tuple(limits))
    return result if is_exact else replace(result, quotient_bits=bits)


def _is_simple(top: Size, bottom: Size, bits: int) -> bool:
    return bottom.offset <= _MAX_FACTOR[bits] and not abs(top.offset) >> SIGNIFICAND[bits]


def _narrowed(place: Size, bits: int) -> Size:
    return place if bits == 64 or (place.atom and place.atom.op == "float32") else sizes.apply("float32", place)


def _constant(place: Size) -> FloatSize:
    if math.isinf(value := float_at(place.offset)):
        return FloatSize(place)
    top, bottom = value.as_integer_ratio()
    return FloatSize(place, (as_size(top), as_size(bottom)))


def _factors(size: Size) -> list[int]:
    return [factor for _, factor in size.terms]


def _reduced(top: Size, bottom: Size) -> Ratio:
    common = math.gcd(*_factors(top), *_factors(bottom)) * (-1 if (bottom.value or 0) < 0 else 1)
    return top // common, bottom // common


def _commuting(op: str, *operands: Size) -> Size:
    """In one order, so that both spellings are one size."""
    return sizes.apply(op, *sorted(operands, key=lambda size: (size.value is not None, size.key)))


def _nearest(a: Size, b: Size) -> Size:
    above = (2 * a + b) // (2 * b)
    return a if b == 1 else above - above % 2 * sizes.all_zero([(2 * a + b) % (2 * b)])


def _ceiling(a: Size, b: Size) -> Size:
    return sizes.ceil_div(a, b) if sizes.is_nonnegative(b) else -(-a // b)


def _truncated(a: Size, b: Size) -> Size:
    return sizes.absolute(a) // sizes.absolute(b) * (1 - 2 * sizes.less(a * b, ZERO))


_ROUNDED_RATIOS: dict[str, Callable[[Size, Size], Size]] = {
    "floor": Size.__floordiv__,
    "ceil": _ceiling,
    "trunc": _truncated,
    "round": _nearest,
}
# On ordinals, and on the numerator and denominator of each operand.
_RULES: dict[str, tuple[Callable[..., Size], Callable[..., Ratio | None]]] = {
    "add": (partial(_commuting, "fadd"), lambda a, b, c, d: (a * d + c * b, b * d)),
    "subtract": (lambda x, y: _commuting("fadd", x, -y), lambda a, b, c, d: (a * d - c * b, b * d)),
    "multiply": (partial(_commuting, "fmul"), lambda a, b, c, d: (a * c, b * d)),
    "divide": (lambda x, y: sizes.apply("fdiv", x, y), lambda a, b, c, d: None if c == 0 else (a * d, b * c)),
    "sqrt": (lambda x: sizes.apply("fsqrt", x), lambda a, b: None),
    "cast": (lambda x: x, lambda a, b: (a, b)),
    "negative": (lambda x: -x, lambda a, b: (-a, b)),
    "abs": (sizes.absolute, lambda a, b: (sizes.absolute(a), b)),
    "minimum": (sizes.minimum, lambda a, b, c, d: (sizes.minimum(a * d, c * b), b * d)),
    "maximum": (sizes.maximum, lambda a, b, c, d: (sizes.maximum(a * d, c * b), b * d)),
}
OPERATIONS = frozenset((*_RULES, *ROUNDINGS))  # By the names that they have in a graph.
