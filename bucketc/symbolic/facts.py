"""Intervals and divisibility: what declared ranges and a bucket's condition say about a size."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from bucketc.symbolic.float_functions import FLOAT_FUNCTIONS
from bucketc.symbolic.size_functions import FUNCTIONS
from bucketc.symbolic.size_names import names_in
from bucketc.symbolic.sizes import Atom, Size, as_size, named

_HUGE = 1 << 256  # Bounds widen past this, or a product of many would not convert to a float.


class Interval(NamedTuple):
    """The integers from `low` to `high`, both included. An open end is infinite."""

    low: float = -math.inf
    high: float = math.inf

    @staticmethod
    def of_ends(low: int | None, high: int | None) -> Interval:
        """None is an open end."""
        return Interval(-math.inf if low is None else low, math.inf if high is None else high)

    @property
    def is_empty(self) -> bool:
        return self.low > self.high

    def meet(self, other: Interval) -> Interval:
        if other.low <= self.low and self.high <= other.high:
            return self
        return Interval(max(self.low, other.low), min(self.high, other.high))

    def hull(self, other: Interval) -> Interval:
        return Interval(min(self.low, other.low), max(self.high, other.high))

    def contains(self, other: Interval) -> bool:
        return self.low <= other.low and other.high <= self.high

    def plus(self, other: Interval) -> Interval:
        return Interval(self.low + other.low, self.high + other.high)

    def minus(self, other: Interval) -> Interval:
        return Interval(self.low - other.high, self.high - other.low)

    def times(self, other: Interval) -> Interval:
        if self.is_empty or other.is_empty:
            return Interval(1, 0)
        corners = [a * b if a and b else 0 for a in self for b in other]
        low, high = min(corners), max(corners)
        return Interval(min(low, _HUGE) if low > -_HUGE else -math.inf, max(high, -_HUGE) if high < _HUGE else math.inf)

    def floordiv(self, other: Interval) -> Interval:
        if other.low < 0:
            return Interval()
        divisors = (max(other.low, 1), max(other.high, 1))
        corners = [a if math.isinf(a) else -(a < 0) if math.isinf(b) else a // b for a in self for b in divisors]
        result = Interval(min(corners), max(corners))
        return result if other.low else result.hull(Interval(0, 0))


@dataclass(frozen=True)
class Facts:
    """Those that `given` derives hold only what it adds to the `declared`, which alone look into names.

    So neither the number of dimensions nor the depth of a model weighs on a bucket.
    """

    ranges: Mapping[Size, Interval] = field(default_factory=dict)
    multiples: Mapping[Atom, int] = field(default_factory=dict)
    declared: Facts | None = None
    _known: dict[Atom, Interval] = field(default_factory=dict, compare=False, repr=False, init=False)
    _simple_names: dict[Atom, Size] = field(default_factory=dict, compare=False, repr=False, init=False)

    def given(self, ranges: Mapping[Size, Interval]) -> Facts:
        merged, multiples = dict(self.ranges) if self.declared else {}, self.multiples
        for size, interval in ranges.items():
            merged[size] = interval.meet(known) if (known := self._range(size)) else interval
            if size.atom and size.atom.op == "mod" and interval.high == 0:
                whole, modulus = size.atom.args
                if whole.atom and (modulus.value or 0) > 0:
                    multiples = {**multiples, whole.atom: math.lcm(multiples.get(whole.atom, 1), modulus.offset)}
        return Facts(merged, multiples, self.declared or self)

    def _range(self, size: Size) -> Interval | None:
        return self.ranges.get(size) or (self.declared.ranges.get(size) if self.declared else None)

    def divides(self, modulus: int, size: Size) -> bool:
        return all(
            factor * math.prod(self.multiples.get(atom, 1) for atom in monomial) % modulus == 0
            for monomial, factor in size.terms
        )

    def bounds(self, size: Size) -> Interval:
        if size.atom:
            return self._atom_bounds(size.atom)
        result = Interval(0, 0)
        for monomial, factor in size.terms:
            term = self._atom_bounds(monomial[0]) if monomial else Interval(1, 1)
            for atom in monomial[1:]:
                term = term.times(self._atom_bounds(atom))
            if len(monomial) > 1:
                term = term.meet(self._range(Size({monomial: 1})) or term)
            if term.is_empty:
                return term
            result = result.plus(term if factor == 1 else term.times(Interval(factor, factor)))
        if size.offset and len(size.terms) > 2 and (known := self._range(size - size.offset)):
            return result.meet(known.plus(Interval(size.offset, size.offset)))
        return result.meet(self._range(size) or result)

    def closed(self) -> Facts:
        """Each range again under its size's simplified form, so that simplifying a size loses none of its bounds."""
        simple = ((self.simplify(size), interval) for size, interval in self.ranges.items() if size.atom is None)
        shifted = ((s - s.offset, i.minus(Interval(s.offset, s.offset))) for s, i in simple if s.value is None)
        return reduce(Facts.given, ({size: interval} for size, interval in shifted), self)

    def simplify(self, size: Size) -> Size:
        """The same size wherever the facts hold, with what they decide folded away."""

        def rule(atom: Atom) -> Size | None:
            low, high = self._atom_bounds(atom)
            if low == high:
                return as_size(int(low))
            if atom.op == "named" and not self.declared:
                return self._simplify_name(atom)
            if atom.op in ("min", "max"):
                a, b = atom.args
                gap = self.bounds(a - b)
                if gap.low >= 0 or gap.high <= 0:
                    return self.simplify(a if (gap.low >= 0) == (atom.op == "max") else b)
            return None

        return size.rewrite(rule)

    def _simplify_name(self, name: Atom) -> Size:
        for atom in names_in([name.size], self._simple_names):
            # Only a very light size loses its name, or those that use it would grow heavy.
            simple = self._simple_names[atom] = named(self.simplify(atom.args[0]), most=6)
            if simple.atom and simple.atom.op == "named":
                self._simple_names.setdefault(simple.atom, simple)
        return self._simple_names[name]

    def _name_bounds(self, name: Atom) -> Interval:
        if self.declared:
            return self.declared._atom_bounds(name)
        plain = Interval(0) if name.is_nonnegative else Interval()
        if not self.ranges:  # Such facts are made for one question, which must not cost a pass over all names.
            return plain
        for atom in names_in(name.args, self._known):
            self._atom_bounds(atom)
        return self.bounds(name.args[0]).meet(plain)

    def _atom_bounds(self, atom: Atom) -> Interval:
        if known := self._known.get(atom):
            return known
        result = self._derived_bounds(atom)
        result = result.meet(self._range(atom.size) or result)
        unit = self.multiples.get(atom, 1)
        low, high = (end if math.isinf(end) else end // unit * unit for end in (-result.low, result.high))
        return self._known.setdefault(atom, Interval(-low, high))

    def _derived_bounds(self, atom: Atom) -> Interval:
        if atom.op == "named":
            return self._name_bounds(atom)
        args = [self.bounds(arg) for arg in atom.args]
        if any(arg.is_empty for arg in args):
            return Interval(1, 0)
        if atom.op in FUNCTIONS and all(arg.low == arg.high for arg in args):
            value = FUNCTIONS[atom.op](*(int(arg.low) for arg in args))
            return Interval(value, value)
        if atom.op in FLOAT_FUNCTIONS:
            return _float_bounds(atom.op, args)
        match atom.op:
            case "dim":
                return Interval(0, math.inf)
            case "axis" | "lookup":
                return Interval(0, max(args[0].high - 1, 0))
            case "flag" | "less" | "step":
                return Interval(0, 1)
            case "floordiv":
                return args[0].floordiv(args[1])
            case "mod" if args[1].low >= 0:
                modulus = atom.args[1].value
                if modulus and self.divides(modulus, atom.args[0]):
                    return Interval(0, 0)
                if args[0].low >= 0 and args[0].high < args[1].low:
                    return args[0]
                return Interval(0, max(args[1].high - 1, 0))
            case "min" | "max":
                pick = FUNCTIONS[atom.op]
                return Interval(pick(args[0].low, args[1].low), pick(args[0].high, args[1].high))
            case "broadcast":
                return Interval(min(arg.low for arg in args), max(arg.high for arg in args))
            case "ceil_log2":
                return Interval(0, 63 if math.isinf(args[0].high) else FUNCTIONS[atom.op](args[0].high))
            case "exp2":
                return Interval(1, 2 ** min(args[0].high, 63))
        return Interval()


def _float_bounds(op: str, args: list[Interval]) -> Interval:
    if op == "fdiv" and args[1].low < 0 <= args[1].high:
        return Interval()
    ends = ([int(min(max(end, -_HUGE), _HUGE)) for end in arg] for arg in args)
    corners = [FLOAT_FUNCTIONS[op](*corner) for corner in itertools.product(*ends)]
    return Interval(min(corners), max(corners))
