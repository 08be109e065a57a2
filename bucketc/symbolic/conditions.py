"""Conditions on sizes, as unions of boxes.

A box bounds a few sizes, such as `N`, `N % 8`, `M*N` and a layout flag. Treating each as an
independent coordinate makes union, intersection and difference exact and cheap.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from bucketc.symbolic.facts import Facts, Interval
from bucketc.symbolic.sizes import Atom, Size, SizeLike, as_size

Box = Mapping[Size, Interval]


@dataclass(frozen=True, eq=False)
class Condition:
    boxes: tuple[Box, ...]

    def __or__(self, other: Condition) -> Condition:
        return ALWAYS if self.is_true or other.is_true else Condition(self.boxes + other.boxes)

    def __and__(self, other: Condition) -> Condition:
        met = (_meet(a, b) for a in self.boxes for b in other.boxes)
        return Condition(tuple(box for box in met if box is not None))

    def __sub__(self, other: Condition) -> Condition:
        boxes = self.boxes
        for hole in other.boxes:
            boxes = tuple(piece for box in boxes for piece in _subtract(box, hole))
        return Condition(boxes)

    def __invert__(self) -> Condition:
        return ALWAYS - self

    def __str__(self) -> str:
        parts = [" and ".join(_describe(*item) for item in box.items()) or "always" for box in self.boxes]
        return " or ".join(f"({part})" for part in parts) if len(parts) > 1 else "".join(parts) or "never"

    @property
    def is_true(self) -> bool:
        return any(not box for box in self.boxes)

    @property
    def is_false(self) -> bool:
        return not self.boxes

    @property
    def sizes(self) -> tuple[Size, ...]:
        return tuple(dict.fromkeys(size for box in self.boxes for size in box))

    def holds(self, values: Mapping[Atom, int]) -> bool:
        for box in self.boxes:
            for size, (low, high) in box.items():
                if not low <= size.evaluate(values) <= high:
                    break
            else:
                return True
        return False

    def map(self, change: Callable[[Size], Size]) -> Condition:
        result = NEVER
        for box in self.boxes:
            result |= all_of(between(change(size), *interval) for size, interval in box.items())
        return result

    def under(self, facts: Facts) -> Condition:
        """The same condition wherever the facts hold, in fewer boxes and bounds."""
        boxes = _join([box for box in self.boxes if is_possible(box, facts)])
        return Condition(tuple(_join([_loosen(box, facts) for box in boxes])))

    def implied(self, facts: Facts) -> Facts:
        """What is known wherever both this condition and the facts hold."""
        each = [facts.given(box) for box in self.boxes]
        hull = {}
        for size in self.sizes:
            bounds = [known.bounds(size) for known in each]
            hull[size] = Interval(min(b.low for b in bounds), max(b.high for b in bounds))
        return facts.given(hull).closed()


ALWAYS, NEVER = Condition(({},)), Condition(())


def between(size: SizeLike, low: float, high: float) -> Condition:
    """low <= size <= high, scaled so that `2*N + 1 <= 9` and `N <= 4` bound the same coordinate."""
    size = as_size(size)
    low, high, size = low - size.offset, high - size.offset, size - size.offset
    if size == 0:
        return ALWAYS if low <= 0 <= high else NEVER
    if size.terms[0][1] < 0:
        low, high, size = -high, -low, -size
    unit = math.gcd(*(factor for _, factor in size.terms))
    low, high = (end if math.isinf(end) else int(end) // unit for end in (-low, high))
    return Condition(({size // unit: Interval(-low, high)},)) if -low <= high else NEVER


def at_most(a: SizeLike, b: SizeLike) -> Condition:
    return between(as_size(a) - b, -math.inf, 0)


def at_least(a: SizeLike, b: SizeLike) -> Condition:
    return at_most(b, a)


def equal(a: SizeLike, b: SizeLike) -> Condition:
    return between(as_size(a) - b, 0, 0)


def multiple_of(size: Size, modulus: int) -> Condition:
    return at_most(size % modulus, 0)


def is_set(flag: Atom) -> Condition:
    return at_least(flag.size, 1)


def all_of(conditions: Iterable[Condition]) -> Condition:
    result = ALWAYS
    for condition in conditions:
        result &= condition
    return result


def is_possible(box: Box, facts: Facts) -> bool:
    """False only if no sizes that the facts allow lie in the box."""
    known = facts.given(box)
    return not any(known.bounds(size).is_empty for size in box)


def _meet(a: Box, b: Box) -> Box | None:
    box = dict(a)
    for size, interval in b.items():
        met = interval.meet(a.get(size, interval))
        if met.is_empty:
            return None
        box[size] = met
    return box


def _subtract(box: Box, hole: Box) -> Iterator[Box]:
    if _meet(box, hole) is None:
        yield box
        return
    for size, cut in hole.items():
        whole = box.get(size, Interval())
        if whole.low < cut.low:
            yield {**box, size: Interval(whole.low, cut.low - 1)}
        if cut.high < whole.high:
            yield {**box, size: Interval(cut.high + 1, whole.high)}
        box = {**box, size: whole.meet(cut)}


def _loosen(box: Box, facts: Facts) -> Box:
    """Drop each bound that the facts and the other bounds imply, compound sizes first."""
    result = dict(box)
    for size in sorted(box, key=lambda size: -len(size.key)):
        low, high = result[size]
        known = facts.given({s: i for s, i in result.items() if s != size}).bounds(size)
        result[size] = Interval(low if low > known.low else -math.inf, high if high < known.high else math.inf)
    return {size: interval for size, interval in result.items() if interval != Interval()}


def _join(boxes: list[Box]) -> list[Box]:
    """Merge boxes that differ in one coordinate and touch there."""
    done: list[Box] = []
    while boxes:
        box = boxes.pop(0)
        for k, other in enumerate(done):
            differing = list(islice((size for size in {**box, **other} if box.get(size) != other.get(size)), 2))
            if len(differing) == 1:
                size = differing[0]
                a, b = (each.get(size, Interval()) for each in (box, other))
                if max(a.low, b.low) <= min(a.high, b.high) + 1:
                    joined = {**done.pop(k), size: a.hull(b)}
                    boxes.insert(0, {each: interval for each, interval in joined.items() if interval != Interval()})
                    break
        else:
            done.append(box)
    return done


def tests_remainder(size: Size, interval: Interval) -> bool:
    """Whether the bound says that a remainder is 0, or that it is not. One by a negative number is never above 0."""
    is_remainder = size.atom is not None and size.atom.op == "mod" and size.atom.is_nonnegative
    return is_remainder and interval in (Interval(high=0), Interval(low=1))


def _describe(size: Size, interval: Interval) -> str:
    low, high = interval
    if size.atom and size.atom.op == "flag":
        return f"{size}" if low >= 1 else f"not {size}" if high <= 0 else "always"
    if tests_remainder(size, interval):
        return f"{size} {'==' if high == 0 else '!='} 0"
    if low == high:
        return f"{size} == {low}"
    if math.isinf(low):
        return f"{size} <= {high}"
    return f"{size} >= {low}" if math.isinf(high) else f"{low} <= {size} <= {high}"
