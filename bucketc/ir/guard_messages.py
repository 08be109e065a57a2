"""Says what size an exported model's guard wants, as its formula means little to the model's user."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile

from bucketc.errors import SizeOverflowError
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.ranges import MAX_SIZE, Dim
from bucketc.symbolic.sizes import Atom

GUARD = "the model was traced for sizes where"  # How a guard's message starts, in stored graphs too.
_STEPS = 1024  # Sizes that are tried one by one, before the steps start to double.


def wanted(dim: Atom, exported: Dim, values: Mapping[Atom, int], conditions: Sequence[Condition]) -> str | None:
    """How the dimension's value stands to those that would meet the conditions, if the others stayed as they are."""
    own = [
        each for each in (exported.allows(dim.size), *conditions) if any(dim in size.all_atoms for size in each.sizes)
    ]

    def is_allowed(value: int) -> bool:
        trial = {**values, dim: value}
        try:
            failing = next((k for k, each in enumerate(own) if not each.holds(trial)), None)
        except SizeOverflowError:
            return False
        if failing:  # It will most likely fail at the next value too.
            own.insert(0, own.pop(failing))
        return failing is None

    least, most, value = exported.min, MAX_SIZE if exported.max is None else exported.max, values[dim]
    below = _first(range(min(value - 1, most), least - 1, -1), is_allowed)
    above = _first(range(max(value + 1, least), most + 1), is_allowed)
    if below is not None and above is not None:
        return f"is not one that this model was exported for. The nearest are {below} and {above}"
    if below is None and above is None:
        return None
    return f"is {f'below the {above}' if below is None else f'above the {below}'} that this model was exported for"


def _first(candidates: range, is_allowed: Callable[[int], bool]) -> int | None:
    count, start = len(candidates), 0
    doubling = (_STEPS << k for k in range(count.bit_length()))
    for place in (
        k for k in (*range(_STEPS), *takewhile(lambda k: k < count, doubling), count - 1) if start <= k < count
    ):
        if is_allowed(candidates[place]):
            return candidates[bisect_left(candidates, True, start, place, key=is_allowed)]
        start = place + 1
    return None
