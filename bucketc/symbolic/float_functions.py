"""Float arithmetic as functions on integers, so that sizes can hold it.

A float64 stands in a size as its ordinal: how many floats it lies above zero, which is its bits with its sign. So
negation, `min`, `max` and `less` are those of integers, and an interval of floats is an interval of integers.
Results are IEEE's, except that -0 and NaN are 0.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Callable

_INFINITY = 0x7FF << 52
_LEAST, _GREATEST = -1 << 63, (1 << 63) - 1
_FLOAT32_OVERFLOW = 2.0**128 - 2.0**103


def ordinal(value: float) -> int:
    bits: int = 0 if math.isnan(value) else struct.unpack("q", struct.pack("d", abs(value)))[0]
    return -bits if value < 0 else bits


def float_at(place: int) -> float:
    value: float = struct.unpack("d", struct.pack("q", min(abs(place), _INFINITY)))[0]
    return -value if place < 0 else value


def _saturated(value: float) -> float:
    return min(max(value, _LEAST), _GREATEST)


def _narrowed(value: float) -> float:
    return value * math.inf if abs(value) >= _FLOAT32_OVERFLOW else struct.unpack("f", struct.pack("f", value))[0]


def _on_ordinals(function: Callable[..., float]) -> Callable[..., int]:
    return lambda *places: ordinal(function(*map(float_at, places)))


def _to_integer(function: Callable[[float], int]) -> Callable[..., int]:
    return lambda place: function(_saturated(float_at(place)))


# From a float to an integer, which saturates at 64 bits. `round` takes a tie to the even one.
ROUNDINGS = {each.__name__: _to_integer(each) for each in (math.floor, math.ceil, math.trunc, round)}
ARITHMETIC = {
    "fadd": _on_ordinals(lambda a, b: a + b),
    "fmul": _on_ordinals(lambda a, b: a * b),
    "fdiv": _on_ordinals(lambda a, b: a / b if b else a * math.inf),
    "fsqrt": _on_ordinals(lambda a: math.sqrt(max(a, 0))),
    # After one of the others, it gives just what float32 arithmetic does: float64 has more than twice its bits.
    "float32": _on_ordinals(_narrowed),
}
# Each is monotonic in each argument, wherever a divisor keeps its sign.
FLOAT_FUNCTIONS: dict[str, Callable[..., int]] = {
    "float": lambda n: ordinal(float(_saturated(n))),
    **ARITHMETIC,
    **ROUNDINGS,
}
FLOAT_ARITIES = dict.fromkeys(FLOAT_FUNCTIONS, 1) | dict.fromkeys(("fadd", "fmul", "fdiv"), 2)
