"""Reads a matmul's quantized operand in runs along K: whole words of codes, with one scale and one zero for a run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from bucketc.ir.dtypes import float32, int8, uint8, uint32
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Pointer
from bucketc.ir.kernel.values import Const, Value, apply, bitcast, packed
from bucketc.lower.fusion.terms import Dequantized, Number, Position, Read, Term
from bucketc.lower.schedules.common import legalise
from bucketc.lower.schedules.common.matmul_factor import Factor, axes_of
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.symbolic.sizes import Size

_FRACTION, _BIAS = 23, 127  # Of a float32.


@dataclass(frozen=True)
class Codes:
    """For dense arrays, and runs of `length` that start at its multiples. In such a run nothing else changes."""

    term: Dequantized
    read: Read
    offset: Size  # In bytes.
    length: int

    @staticmethod
    def of(group: MatmulWorkload, factor: Factor, length: int) -> Codes | None:
        term, axis = factor.term, factor.depth[-1] if factor.depth else None
        if not (factor.is_computed and isinstance(term, Dequantized) and axis and term.dtype.widened is float32):
            return None
        read, position, zero, scale = term.args
        is_plain = isinstance(scale, Read) and length * term.bits >= 32 and not any(x.guards for x in factor.reads)
        if not (is_plain and isinstance(read, Read) and isinstance(position, Position)):
            return None
        offset, before = group.usual.offsets[read.access], group.usual.positions[position.index] - axis.size
        row, in_byte = offset - (before + axis.size) // (8 // term.bits), 8 // term.bits
        multiples = [axis.extent, before, row * in_byte, *[term.group] * (axis in axes_of(zero) | axes_of(scale))]
        is_even = axis not in before.axes | row.axes and all(group.facts.divides(length, x) for x in multiples)
        return Codes(term, read, offset, length) if is_even else None

    @property
    def scaling(self) -> tuple[Term, ...]:
        """The zero and the scale."""
        return self.term.args[2:]

    def words(self, b: Builder, first: Point, mask: Value) -> Sequence[Value]:
        source, count = Pointer(self.read.access.buffer.address.size, uint32), self.length * self.term.bits // 32
        return b.load(source, b.offset(self.offset, first) // 4, count, mask)

    def values(self, words: Sequence[Value], zero: Value, scale: Value) -> list[Value]:
        """A code is put into the fraction of a power of two, since a GPU is slow to convert integers."""
        bits, dtype, zero = self.term.bits, self.read.dtype, zero.to(float32)
        halves = [x for word in words for x in (word, apply("bitwise_right_shift", word, word.like(16)))]
        if dtype.is_float8:
            codes = (apply("bitwise_right_shift", x, x.like(k)).to(uint8) for x in halves for k in (0, 8))
            return [legalise.dequantized(self.term, legalise.from_load(x, dtype), zero, scale) for x in codes]
        sign, values = 128 * (dtype is int8), []
        powers = {shift: zero.like(2.0 ** (_FRACTION - shift) + sign) for shift in range(0, 16, bits)}
        joined = {shift: power + zero for shift, power in powers.items()} if self._has_whole_zeros else {}
        for half in halves:
            for shift, power in powers.items():
                exponent = _BIAS + _FRACTION - shift << _FRACTION
                raised = bitcast(half & (1 << bits) - 1 << shift ^ (exponent | sign << shift), float32)
                pair = (raised, joined[shift]) if joined else (raised - power, zero)
                values.append(legalise.dequantized(self.term, *pair, scale))
        return values

    @property
    def comes_in_pairs(self) -> bool:
        """Whether a code less its zero is exact in 16 bits, so that `pairs` rounds only once."""
        return self.term.bits == 4 and self.term.dtype.is_narrow and self._has_whole_zeros

    def pairs(self, words: Sequence[Value], zero: Value, scale: Value) -> list[Value]:
        """The same on a GPU, two at a time in the halves of a word."""
        dtype, found = self.term.dtype, []
        power, fma = 2.0 ** int(dtype.finfo.nmant), partial(apply, f"fma_{dtype}")

        def twice(x: Value | float) -> Value:
            if isinstance(x, Value):
                return packed(x, x, dtype)
            return Const(int(np.array(x, dtype.dtype).view(np.uint16)) * 0x10001, uint32)

        # The power and a zero of up to 255 might not fit in 16 bits together, so there codes count down from 15.
        counts_up = zero.dtype is int8 or (isinstance(zero, Const) and zero.value < 0)
        start, sign, flips = (power, 1, 0) if counts_up else (power + 15, -1, 0xF000F)
        shift, factor = twice(Const(-sign * start, float32) - zero.to(float32)), twice(scale)
        for word in words:
            highs = apply("bitwise_right_shift", word, word.like(4))
            for byte in range(4):
                pair = apply("pick_bytes", word, highs, word.like(byte | byte + 4 << 8)) & 0xF000F
                found.append(fma(fma(pair ^ (twice(power) | flips), twice(sign), shift), factor, twice(-0.0)))
        return found

    @property
    def _has_whole_zeros(self) -> bool:
        """Whether a zero can be added to that power of two exactly."""
        zero = self.scaling[0]
        if isinstance(zero, Number):
            return zero.value in range(-128, 256)
        return zero.dtype.is_int and zero.dtype.bits == 8
