"""The attention node, with its checks, its meaning in NumPy and the scale of its rounding errors."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self, TypeVar

import numpy as np

from bucketc.ir.dtypes import NDArray, convert, float64
from bucketc.ir.graph.checks import are_in_order, need
from bucketc.ir.graph.nodes import Node
from bucketc.ir.ops import ULPS
from bucketc.symbolic.sizes import ONE, Atom, Shape, Size

T = TypeVar("T")
Arrays = Mapping[str, NDArray]  # The operands, by their roles.

# The roles that say where sequences lie. Lowering gives a paged attention `k_starts` too, from its lengths.
RAGGED, PAGED = ("q_starts", "k_starts"), ("q_starts", "lengths", "pages")
BOUNDS = "first", "stop"  # Lowering adds these: for each block of queries, the keys outside which the mask hides all.
BOUND_ROWS = 64  # Queries in such a block.
MAX_HEAD_SIZE = 256  # Past it, two products and a softmax are faster on a GPU.


@dataclass(frozen=True, eq=False, repr=False)
class Attention(Node):
    """Queries (..., G, L, D), keys (..., 1, S, D), values (..., 1, S, E), and perhaps a mask (..., G, L, S).

    The G heads of a group share their keys and values. A mask of bools says which keys count, and one of floats is
    added to the scores. `extras` names the operands that follow. Of those, "sinks" is (..., G, 1, 1).

    With "q_starts", L and S hold sequences end to end, and each attends to itself. A query's and a key's number then
    count from their sequence's start, in the mask too, and `diagonal` and `horizon` from where the two ends meet.
    With "pages", keys and values are (..., pages, page size, D or E).
    """

    scale: float | None  # None stands for 1 / sqrt(D).
    diagonal: Size | None  # With one, query i sees the keys up to i + diagonal.
    horizon: Size | None = None  # With one, it sees those from i + horizon on.
    softcap: float | None = None
    extras: tuple[str, ...] = ()
    place: str = ""  # Where the user wrote it, for the message about sequences that do not fit.

    @property
    def fault(self) -> str:
        return f"a sequence's start, length or page is out of range (at {self.place})"

    @property
    def is_ragged(self) -> bool:
        return "q_starts" in self.extras

    @property
    def operands(self) -> dict[str, Node]:
        return self.by_role(self.args)

    @property
    def evaluated_shapes(self) -> tuple[Shape, ...]:
        """Bounds on what `evaluate` holds and no kernel stores: a sequence's scores, and its keys and values."""
        own = self.operands
        keys = own["k"].shape[-2] * (own["pages"].shape[1] if "pages" in own else ONE)
        return (*self.shape[:-1], keys), *((*self.shape[:-3], keys, own[role].shape[-1]) for role in "kv")

    def by_role(self, args: Sequence[T]) -> dict[str, T]:
        roles = ("q", "k", "v", "mask")[: len(args) - len(self.extras)] + self.extras
        return dict(zip(roles, args, strict=True))

    def with_operands(self, **changed: Node | None) -> Self:
        """None takes one away."""
        own = {
            role: x
            for role, x in {"q": None, "k": None, "v": None, "mask": None, **self.operands, **changed}.items()
            if x
        }
        extras = tuple(role for role in own if role not in ("q", "k", "v", "mask"))
        return replace(self, args=tuple(own.values()), extras=extras)

    def map_sizes(self, change: Callable[[Size], Size]) -> Self:
        diagonal, horizon = (None if size is None else change(size) for size in (self.diagonal, self.horizon))
        return replace(super().map_sizes(change), diagonal=diagonal, horizon=horizon)

    def check(self, is_lowered: bool = True) -> None:
        lowered = [BOUNDS, ("q_starts", "pages", "k_starts")] * is_lowered
        is_known = tuple(role for role in self.extras if role != "sinks") in [(), RAGGED, PAGED, *lowered]
        need(is_known and self.extras.count("sinks") < 2, "its extras are wrong")
        is_whole = len(self.args) - len(self.extras) in (3, 4)
        need(len(self.shape) >= 3 and is_whole, "it takes queries, keys, values and perhaps a mask")
        own = self.operands
        heads = {role: own[role] for role in ("q", "k", "v", "mask", "sinks", *BOUNDS) if role in own}
        need(all(len(x.shape) == len(self.shape) for x in heads.values()), "its operands must have its rank")
        (*batch, group, length, columns), (pages, keys, depth) = self.shape, own["k"].shape[-3:]
        wanted: dict[str, Shape] = {"q": (group, length, depth), "k": (pages if "pages" in own else ONE, keys, depth)}
        wanted |= {"v": (pages, keys, columns), "sinks": (group, ONE, ONE), "mask": (group, length, keys)}
        if "mask" in own and self.is_ragged:
            wanted["mask"] = (group, *own["mask"].shape[-2:])
        need(all(own[x].shape == (*batch, *wanted[x]) for x in own.keys() & wanted), "its shapes are wrong")
        alike = self.dtype.is_float and all(x.dtype is self.dtype for x in self.args[:3])
        need(alike and not any(own[x].dtype.is_int for x in own.keys() & {"mask", "sinks"}), "its dtypes are wrong")
        need(self.softcap is None or 0 < self.softcap < math.inf, "its softcap must be above 0")
        if self.is_ragged:
            self._check_sequences(own)

    def _check_sequences(self, own: Mapping[str, Node]) -> None:
        lists = {role: own[role] for role in (*RAGGED, *PAGED) if role in own}
        is_typed = all(x.dtype.is_int and len(x.shape) == 1 + (role == "pages") for role, x in lists.items())
        need(is_typed, "its starts and lengths must be vectors of integers, and its page table a matrix")
        # Lowering adds a last sequence, with the queries that are left over and no keys.
        count = own["q_starts"].shape[0] - 1
        wanted = {"k_starts": count + 1, "lengths": count, "pages": count - ("k_starts" in own)}
        need(all(lists[x].shape[0] == wanted[x] for x in lists.keys() & wanted), "its numbers of sequences differ")

    def evaluate(self, args: Sequence[NDArray], values: Mapping[Atom, int]) -> Any:
        return self._over_sequences(
            args, lambda own, shift: self._weights(own, values, shift) @ convert(own["v"], float64)
        )

    def error_scale(self, args: Sequence[NDArray], values: Mapping[Atom, int]) -> Any:
        """A score's error is a relative error of its weight. Tensor cores then take the weights in 16 bits."""
        rounding = float(self.dtype.finfo.eps / self.dtype.widened.finfo.eps) / ULPS

        def scale(own: Arrays, shift: int) -> Any:
            given = (own.get(role, np.zeros(())) for role in ("q", "k", "v", "mask", "sinks"))
            q, k, v, *added = (np.nan_to_num(np.abs(x.astype(np.float64)), posinf=0) for x in given)
            scores = q @ k.mT * abs(self.factor(q.shape[-1])) + sum(added) + (self.softcap or 0)
            weights = self._weights(own, values, shift)
            errors = weights * (1 + scores + rounding + k.shape[-2] / 1024)
            # A weight that is subnormal there, beside the row's greatest, is rounded as coarsely as the least normal.
            least = weights.max(-1, keepdims=True, initial=0) * float(self.dtype.finfo.tiny)
            errors += (weights > 0) * least * rounding
            return errors @ v + errors.sum(-1, keepdims=True) * (weights @ v)

        return self._over_sequences(args, scale)

    def sequences(self, args: Sequence[NDArray]) -> list[tuple[slice, Any]] | None:
        """For each that has queries, those and the index of its keys. None if any does not fit."""
        own = self.by_role(args)
        rows, (pages, keys) = _between(own["q_starts"], own["q"].shape[-2]), own["k"].shape[-3:-1]
        if "pages" in own:
            found = [_paged(*each, pages, keys) for each in zip(own["pages"], own["lengths"].tolist(), strict=True)]
        else:
            spans = _between(own["k_starts"], keys)
            page = np.zeros((1, 1), int)
            found = [None] if spans is None else [(page, np.arange(x.start, x.stop)[None]) for x in spans]
        if rows is None or any(each is None for each in found):
            return None
        if "mask" in own:
            longest = [(a.stop - a.start, b[1].size) for a, b in zip(rows, found, strict=True) if b]
            if (np.array(longest).reshape(-1, 2) > own["mask"].shape[-2:]).any():
                return None
        return [(own, index) for own, index in zip(rows, found, strict=True) if own.start < own.stop]

    def _over_sequences(self, args: Sequence[NDArray], compute: Callable[[Arrays, int], Any]) -> Any:
        """Queries that are in no sequence get zeros. If one does not fit, all do."""
        own = self.by_role(args)
        if not self.is_ragged:
            return compute(own, 0)
        result = np.zeros((*own["q"].shape[:-1], own["v"].shape[-1]))
        for rows, (page, slot) in self.sequences(args) or ():
            part = own | {
                "q": own["q"][..., rows, :],
                "k": own["k"][..., page, slot, :],
                "v": own["v"][..., page, slot, :],
            }
            count = rows.stop - rows.start
            part |= {"mask": own["mask"][..., :count, : slot.size]} if "mask" in own else {}
            result[..., rows, :] = compute(part, slot.size - count)
        return result

    def factor(self, depth: int) -> float:
        return max(depth, 1) ** -0.5 if self.scale is None else self.scale

    def _weights(self, own: Arrays, values: Mapping[Atom, int], shift: int) -> Any:
        """In float64. A query that sees no key has only zeros."""
        q, k = (convert(own[role], float64) for role in "qk")
        scores = q @ k.mT * self.factor(q.shape[-1])
        if self.softcap:
            scores = self.softcap * np.tanh(scores / self.softcap)
        if (mask := own.get("mask")) is not None:
            scores = np.where(mask, scores, -np.inf) if mask.dtype == bool else scores + convert(mask, float64)
        rows, keys = np.indices(scores.shape[-2:], sparse=True)
        if self.diagonal is not None:
            scores = np.where(keys - rows - shift <= self.diagonal.evaluate(values), scores, -np.inf)
        if self.horizon is not None:
            scores = np.where(keys - rows - shift >= self.horizon.evaluate(values), scores, -np.inf)
        sinks = convert(own["sinks"], float64) if "sinks" in own else -np.inf
        row_max = np.maximum(scores.max(-1, keepdims=True, initial=-np.inf), sinks)
        floor = np.where(row_max == -np.inf, 0, row_max)
        weights = np.exp(scores - floor)
        total = weights.sum(-1, keepdims=True) + np.exp(sinks - floor)
        return weights / np.where(total == 0, 1, total)


def _between(starts: NDArray, end: int) -> list[slice] | None:
    return [slice(*ends) for ends in pairwise(starts.tolist())] if are_in_order(starts, end) else None


def _paged(table: NDArray, length: int, pages: int, size: int) -> tuple[NDArray, NDArray] | None:
    """Each key's page, and its place there."""
    if not 0 <= length <= table.size * size:
        return None
    number, slot = np.divmod(np.arange(length)[None], max(size, 1))
    page = table[number]
    return (page.astype(np.int64), slot) if ((page >= 0) & (page < pages)).all() else None
