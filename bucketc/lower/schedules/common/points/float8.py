"""Float8 in integer and float32 operations, so that every target has it. In memory it is a byte."""

from __future__ import annotations

import math

from bucketc.ir.dtypes import DType, float8_e5m2, float32, uint8, uint32
from bucketc.ir.kernel.values import Const, Value, apply, bitcast, where

_EXPONENT, _NAN = 0x7F800000, 0x7F
_INFINITY = 0x7C  # In e5m2, where NaNs follow it. e4m3fn has none.


def _format(dtype: DType) -> tuple[int, float]:
    """How many more bits a float32's fraction has, and the factor between the two exponent biases."""
    info = dtype.finfo
    return 23 - int(info.nmant), 2.0 ** (126 + int(info.minexp))


def _shifted(bits: Value, count: int) -> Value:
    return apply("bitwise_left_shift" if count > 0 else "bitwise_right_shift", bits, bits.like(abs(count)))


def decode(byte: Value, dtype: DType) -> Value:
    (shift, scale), code = _format(dtype), byte.to(uint32)
    magnitude = code & 0x7F
    finite = bitcast(_shifted(magnitude, shift), float32) * scale
    special = where(magnitude.equals(_INFINITY), finite.like(math.inf), math.nan)
    value = where(magnitude < (_INFINITY if dtype is float8_e5m2 else _NAN), finite, special)
    return bitcast(bitcast(value, uint32) | _shifted(code & 0x80, 24), float32)


def encode(value: Value, dtype: DType) -> Value:
    """The byte of a value that the dtype holds exactly."""
    (shift, scale), magnitude = _format(dtype), apply("abs", value)
    finite = _shifted(bitcast(magnitude * (1 / scale), uint32), -shift)
    special = where(magnitude.equals(math.inf), Const(_INFINITY, uint32), _NAN) if dtype is float8_e5m2 else _NAN
    return (where(magnitude < math.inf, finite, special) | _shifted(bitcast(value, uint32), -24) & 0x80).to(uint8)


def rounded(value: Value, dtype: DType) -> Value:
    """To the nearest value of the dtype, saturating."""
    info, (shift, _) = dtype.finfo, _format(dtype)
    magnitude = apply("minimum", apply("abs", value), value.like(float(info.max)))
    # Beside a number so much larger, a float32 has just the dtype's bits left.
    power = bitcast(bitcast(apply("maximum", magnitude, value.like(float(info.tiny))), uint32) & _EXPONENT, float32)
    large = power * 2.0**shift
    return apply("copysign", magnitude + large - large, value)
