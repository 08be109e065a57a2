"""Reads a matmul's quantized operand in runs along K: whole words of codes, with one scale and one zero for a run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from bucketc.ir.dtypes import float32, int8, uint8, uint32
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Pointer
from bucketc.ir.kernel.values import Const, Param, Value, apply, bitcast, packed
from bucketc.ir.targets import VECTOR_BYTES
from bucketc.lower.fusion.terms import Dequantized, Number, Position, Read, Term
from bucketc.lower.schedules.common.matmul.factor import Factor, axes_of
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points import legalise
from bucketc.symbolic.facts import Interval
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import ZERO, Size, as_size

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

    @staticmethod
    def in_vectors(group: MatmulWorkload, factor: Factor) -> Codes | None:
        """Runs whose codes fill a GPU's vector."""
        return Codes.of(group, factor, int(VECTOR_BYTES / factor.bytes_read)) if factor.is_quantized else None

    @staticmethod
    def longest(group: MatmulWorkload, factor: Factor, most: int) -> Codes:
        """For an operand that has runs `in_vectors`."""
        return next(filter(None, (Codes.of(group, factor, most >> k) for k in range(most.bit_length()))))

    def as_matrix(self, group: MatmulWorkload, factor: Factor) -> tuple[Size, Size] | None:
        """Its first byte and the bytes from line to line, if it is one matrix with K along its rows."""
        first = self.offset.substitute(dict.fromkeys(self.offset.axes, ZERO))
        line, depth = (flatten([x.size for x in own], [x.extent for x in own]) for own in (factor.lines, factor.depth))
        pitch = self.offset.coefficient(factor.lines[-1]) if factor.lines else ZERO
        rest = self.offset - first - line * pitch - depth // (8 // self.term.bits)
        is_apart = not pitch.axes and group.facts.bounds(pitch - group.k * self.term.bits // 8).low >= 0
        return (first, pitch) if rest == 0 and is_apart else None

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
        dtype, zero = self.read.dtype, self.scaling[0]
        if not (self.term.dtype.is_narrow and dtype.is_int and self._has_whole_zeros):
            return False
        low, high = (zero.value, zero.value) if isinstance(zero, Number) else zero.dtype.limits
        return self.term.bits == 4 or {low, high} <= {*range(dtype.limits[0], dtype.limits[1] + 1)}

    def spread(self, words: Sequence[Value]) -> list[Value]:
        """On a GPU, a word for each two codes, which are the lowest bits of its halves."""
        if self.term.bits == 8:
            return [apply("pick_bytes", x, x, x.like(byte | byte + 1 << 8)) for x in words for byte in (0, 2)]
        both = ((word, apply("bitwise_right_shift", word, word.like(4))) for word in words)
        return [apply("pick_bytes", *x, Const(byte | byte + 4 << 8, uint32)) for x in both for byte in range(4)]

    def spread_every_fourth(self, vector: Sequence[Value], first: Value) -> list[Value]:
        """The same for every fourth pair of a vector's codes, as a lane has them for the tensor cores."""
        own = (first * 0x11 + 0x40 if self.term.bits == 4 else first * 0x202 + 0x100).to(uint32)
        halves = [apply("pick_bytes", *vector[k : k + 2], own) for k in (0, 2)]
        return halves if self.term.bits == 8 else self.spread([apply("pick_bytes", *halves, Const(0x5410, uint32))])

    def pairs(self, spread: Sequence[Value], zero: Value, scale: Value) -> list[Value]:
        """The values of codes that have been spread, in the halves of each word."""
        differences = self._nibbles if self.term.bits == 4 else self._bytes
        return [self._fma(x, self._twice(scale), self._twice(-0.0)) for x in differences(spread, zero)]

    def _nibbles(self, spread: Sequence[Value], zero: Value) -> Iterator[Value]:
        # The power and a zero of up to 255 might not fit in 16 bits together, so there codes count down from 15.
        term = self.scaling[0]
        counts_up = term.value in range(-128, 0) if isinstance(term, Number) else term.dtype is int8
        start, sign, flips = (self._power, 1, 0) if counts_up else (self._power + 15, -1, 0xF)
        shift = self._twice(Const(-sign * start, float32) - zero.to(float32))
        return (self._fma(self._raised(pair, 0xF, flips), self._twice(sign), shift) for pair in spread)

    def _bytes(self, spread: Sequence[Value], zero: Value) -> Iterator[Value]:
        """A fraction may have just 7 bits, so the top one is taken apart."""
        middle = 128 * (self.read.dtype is uint8)
        shift = self._twice(Const(middle, float32) - zero.to(float32))
        for pair in spread:
            centred = self._fma(self._raised(pair, 0x80, middle), self._twice(-1), self._raised(pair, 0x7F, 0))
            yield self._fma(centred, self._twice(1), shift)

    @property
    def _power(self) -> float:
        """From here on a 16-bit float counts in ones."""
        return float(2 ** int(self.term.dtype.finfo.nmant))

    def _raised(self, pair: Value, mask: int, flips: int) -> Value:
        return pair & _in_both_halves(mask) ^ (self._twice(self._power) | flips * 0x10001)

    def _fma(self, *pairs: Value) -> Value:
        return apply(f"fma_{self.term.dtype}", *pairs)

    def _twice(self, x: Value | float) -> Value:
        if isinstance(x, Value):
            return packed(x, x, self.term.dtype)
        return Const(int(np.array(x, self.term.dtype.dtype).view(np.uint16)) * 0x10001, uint32)

    @property
    def _has_whole_zeros(self) -> bool:
        """Whether a zero can be added to that power of two exactly."""
        zero = self.scaling[0]
        if isinstance(zero, Number):
            return zero.value in range(-128, 256)
        return zero.dtype.is_int and zero.dtype.bits == 8


@cache
def _in_both_halves(mask: int) -> Value:
    """An instruction holds just one constant. Were this another, ptxas would load it anew for each pair of codes."""
    return Param(as_size(mask * 0x10001), uint32, Interval(*uint32.limits), "code_mask")
