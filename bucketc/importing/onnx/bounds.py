"""Concludes how large a model's sizes can be, from what its nodes require of them.

A table of 512 positions that is sliced to `length` has `min(length, 512)` rows. If those must then meet `length`
others, no length over 512 can work, and the simpler size will do everywhere.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from bucketc.frontend.context import require
from bucketc.frontend.data_sizes import is_from_data
from bucketc.symbolic.conditions import Condition, at_most
from bucketc.symbolic.facts import Facts, Interval
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom, Size

Bounds = Mapping[Size, int]  # The most that each may be.


def implied_bounds(conditions: Iterable[Condition], facts: Facts) -> dict[Size, int]:
    found: dict[Size, int] = {}
    for condition in conditions:
        for atom in (atom for size in condition.sizes for atom in size.all_atoms if atom.op == "min"):
            size, limit = atom.args
            if limit.value is None or any(each.op != "dim" or is_from_data(each) for each in size.atoms):
                continue
            size, most = size - size.offset, limit.value - size.offset
            beyond = facts.given({size: Interval(low=most + 1)})
            if most >= 0 and facts.bounds(size).high > most and condition.map(beyond.simplify).under(beyond).is_false:
                found[size] = min(most, found.get(size, most))
    return found


def as_facts(bounds: Bounds) -> Facts:
    return Facts({size: Interval(high=most) for size, most in bounds.items()})


def enforce(bounds: Bounds) -> dict[Atom, Dim]:
    """The ranges of single dimensions. A bound on anything else becomes a requirement of the trace."""
    for size, most in bounds.items():
        if not size.atom:
            require(at_most(size, most), f"the model allows {size} to be at most {most}")
    return {size.atom: Dim(0, most) for size, most in bounds.items() if size.atom}
