"""Groups that do the same work on other arrays, as the layers of a model do. Only the first of them is lowered."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from bucketc.ir.dtypes import DType
from bucketc.ir.plan import Buffer, Group, Repeat
from bucketc.lower.fusion.groups import AnyGroup, AttentionGroup, LoopGroup, SideBySideGroup
from bucketc.lower.fusion.terms import Term


def once_each(groups: Sequence[AnyGroup], lower: Callable[[AnyGroup], Group]) -> list[Group]:
    repeats, lowered = find_repeats(groups), list[Group]()
    for number, group in enumerate(groups):
        repeat = repeats.get(number)
        lowered.append(replace(lowered[repeat.first], repeat=repeat) if repeat else lower(group))
    return lowered


def find_repeats(groups: Iterable[AnyGroup]) -> dict[int, Repeat]:
    """By the numbers of the groups that repeat an earlier one."""
    firsts: dict[Hashable, tuple[int, list[Buffer]]] = {}
    repeats = {}
    for number, group in enumerate(groups):
        form, buffers = form_of(group)
        first, theirs = firsts.setdefault(form, (number, buffers))
        if first != number:
            repeats[number] = Repeat(first, tuple((a, b) for a, b in zip(theirs, buffers, strict=True) if a is not b))
    return repeats


def form_of(group: AnyGroup) -> tuple[Hashable, list[Buffer]]:
    """All that is in a group, with its buffers by the order in which they come up; and those buffers."""
    buffers: dict[Buffer, int] = {}
    own = group.terms if isinstance(group, LoopGroup | SideBySideGroup | AttentionGroup) else []
    terms = {term: k for k, term in enumerate(own)}

    def parts(value: Any) -> Hashable:
        return type(value), *(plain(getattr(value, field.name)) for field in fields(value) if field.compare)

    def plain(value: Any) -> Hashable:
        match value:
            case Buffer():
                role = value.role if value.is_callers else "own"
                return buffers.setdefault(value, len(buffers)), role, value.shape, value.dtype, value.panel, value.inner
            case Term():
                return terms.get(value)
            case float():
                return value.hex()  # It tells -0.0 from 0.0.
            case tuple():
                return tuple(map(plain, value))
            case Mapping():
                return plain(tuple(value.items()))
        return parts(value) if is_dataclass(value) and not isinstance(value, DType) else value

    return (parts(group), *map(parts, terms)), list(buffers)
