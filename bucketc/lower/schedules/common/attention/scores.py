"""From the product of a query and a key to their score: the scale, the softcap and the mask's expression."""

from __future__ import annotations

import math

from bucketc.ir.dtypes import bool_, int64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.values import Apply, Const, Value, apply, where
from bucketc.lower.fusion.terms import Compute, Number, Position, Read, Term, axes_of
from bucketc.lower.schedules.common.attention.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.points import legalise
from bucketc.lower.schedules.common.points.scope import number_value
from bucketc.lower.schedules.common.points.strided_operand import StridedOperand
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Atom

_MAX_ROUGH_SOFTCAP = 1000  # The fast tanh is off by about 2e-7, and a score by so many times that.


class Scores:
    """For one key block. What the mask has for a row alone, or for a key alone, is worked out once."""

    def __init__(self, b: Builder, heads: AttentionWorkload, on_gpu: bool = True) -> None:
        self.b, self.heads, self.on_gpu, self.mask = b, heads, on_gpu, heads.fused.mask
        self._axes: dict[Term, frozenset[Atom]] = {}
        self._known: dict[tuple[object, ...], Value] = {}
        for term in heads.fused.terms:
            own = (
                term.access.axes
                if isinstance(term, Read)
                else axes_of([term.index] if isinstance(term, Position) else [])
            )
            self._axes[term] = own.union(*(self._axes[arg] for arg in term.args))

    @property
    def adds_mask(self) -> bool:
        return self.mask is not None and self.mask.dtype is not bool_

    @property
    def masks_keys(self) -> bool:
        """Whether there is a mask that is the same for all rows of a head, as one for padding is."""
        return self.mask is not None and self._axes[self.mask].isdisjoint((self.heads.query, self.heads.member))

    def scaled(self, dot: Value, unit: float = 1.0) -> Value:
        if (cap := self.heads.fused.softcap) is None:
            factor = self._scale(unit)
            return dot if isinstance(factor, Const) and factor.value == 1 else dot * factor
        if self.on_gpu and self.heads.dtype.is_narrow and cap <= _MAX_ROUGH_SOFTCAP:
            power = apply("fast_exp2", dot * self._scale(2 * math.log2(math.e) / cap))
            return apply("fma", apply("fast_reciprocal", power + 1), dot.like(-2 * cap * unit), dot.like(cap * unit))
        tanh = Compute((Term((), dot.dtype),), dot.dtype, "tanh", False)
        return legalise.compute(tanh, [dot * self._scale(1 / cap)], self.on_gpu) * (cap * unit)

    def masked(self, score: Value, point: Point, exists: Value) -> Value:
        """The point's row must be there. Its key need be only where it `exists`."""
        if self.mask is None:
            return score
        mask = self.mask_at(point, exists)
        if self.adds_mask and self.on_gpu and isinstance(score, Apply) and score.op == "multiply":
            return apply("fma", *score.args, mask.to(score.dtype))
        return score + mask.to(score.dtype) if self.adds_mask else where(mask, score, -math.inf)

    def know(self, term: Term, point: Point, value: Value) -> None:
        self._known[term, *(point[axis] for axis in self._axes[term])] = value

    def mask_at(self, point: Point, exists: Value) -> Value:
        assert self.mask
        return self._value(self.mask, point, exists)

    def _scale(self, times: float) -> Value:
        depth, dtype = self.b.size(sizes.maximum(self.heads.depth.extent, 1)), self.heads.inside
        if self.heads.fused.scale is not None:
            return Const(self.heads.fused.scale * times, dtype)
        if isinstance(depth, Const):
            return Const(depth.value**-0.5 * times, dtype)
        return Const(times, dtype) / apply("sqrt", depth.to(dtype))

    def _value(self, term: Term, point: Point, exists: Value) -> Value:
        key = term, *(point[axis] for axis in self._axes[term])
        if key not in self._known:
            self._known[key] = self._evaluate(term, point, exists)
        return self._known[key]

    def _evaluate(self, term: Term, point: Point, exists: Value) -> Value:
        match term:
            case Read() if self.heads.key in term.access.axes:
                return StridedOperand.of(term.access).load(self.b, point, exists)[0]
            case Read():
                return StridedOperand.of(term.access).load(self.b, point)[0]
            case Position():
                return self.b.offset(term.index, point).to(int64)
            case Number():
                return number_value(self.b, term)
        assert isinstance(term, Compute), "a mask has no other terms"
        return legalise.compute(term, [self._value(arg, point, exists) for arg in term.args], self.on_gpu)
