"""An attention group as a batch of heads, each with its rows of queries and its keys.

The queries of all heads that share their keys are the rows of one head, with the position as the slower axis. So keys
are read once for them all, and a later row never sees fewer. The flag `aligned` says that vectors can be used.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bucketc.ir.dtypes import DType, NDArray, bool_
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Prefetch
from bucketc.ir.kernel.statements import Pointer
from bucketc.ir.kernel.values import TRUE, Const, Value, apply, where
from bucketc.ir.plan import ALIGNED, Demand
from bucketc.ir.targets import VECTOR_BYTES
from bucketc.lazy import cached_property
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import Access, AttentionGroup
from bucketc.lower.schedules.common import legalise
from bucketc.lower.schedules.common.loop_workload import given_strides
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.workload import Workload, bytes_touched
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.indices import recombine
from bucketc.symbolic.sizes import ONE, ZERO, Atom, Size


@dataclass(frozen=True)
class HeadOperand:
    address: Size
    dtype: DType
    offset: Size
    is_callers: bool

    @staticmethod
    def of(access: Access) -> HeadOperand:
        buffer = access.buffer
        offset = sizes.total(i * stride for i, stride in zip(access.index, given_strides(buffer), strict=True))
        return HeadOperand(buffer.address.size, buffer.dtype, recombine(offset), buffer.is_callers)

    def load(self, b: Builder, point: Point, mask: Value = TRUE, width: int = 1) -> list[Value]:
        loaded = b.load(self._pointer, b.offset(self.offset, point), width, mask)
        return [legalise.from_load(value, self.dtype) for value in loaded]

    def prefetch(self, b: Builder, point: Point) -> None:
        """On a CPU."""
        offset = b.offset(self.offset, point)
        b.emit(Prefetch(self._pointer, offset, offset.like(1), TRUE, is_near=True))

    def store(self, b: Builder, point: Point, values: Sequence[Value], mask: Value = TRUE) -> None:
        rounded = [legalise.for_store(legalise.rounded(value, self.dtype), self.dtype) for value in values]
        b.store(self._pointer, b.offset(self.offset, point), rounded, mask)

    def zeros(self, inner: Atom) -> list[Size]:
        """The sizes that are all zero when it lies in aligned vectors along `inner`."""
        moving = [atom for atom in self.offset.atoms if atom.axes and atom != inner]
        if any(inner in atom.axes for atom in moving):
            return [ONE]
        first = self.offset.substitute(dict.fromkeys((*moving, inner), ZERO))
        places = [first * self.dtype.itemsize + self.address * self.is_callers]
        places += [self.offset.coefficient(atom) * self.dtype.itemsize for atom in moving]
        places.append(inner.extent * self.dtype.itemsize)
        return [self.offset.coefficient(inner) - 1, *(place % VECTOR_BYTES for place in places)]

    @property
    def _pointer(self) -> Pointer:
        return Pointer(self.address, legalise.in_memory(self.dtype))


class AttentionWorkload(Workload):
    fused: AttentionGroup

    def __init__(self, call: AttentionGroup, facts: Facts) -> None:
        self.fused, self.facts, self.axes = call, facts, call.axes
        *self.batch, self.member, self.query, self.key, self.depth, self.column = call.axes
        self.q, self.k, self.v, self.mask = (
            *map(HeadOperand.of, call.reads[:3]),
            next(map(HeadOperand.of, call.reads[3:]), None),
        )
        self.result = HeadOperand.of(call.result)
        self.dtype, self.inside = self.result.dtype, self.result.dtype.widened
        self.count, self.rows = volume(self.batch), volume((self.query, self.member))
        self.keys, self.columns = self.key.extent, self.column.extent
        self.result_axes = *self.batch, self.member, self.query, self.column

    @cached_property
    def flags(self) -> dict[Atom, tuple[Size, ...]]:
        inners = (self.q, self.depth), (self.k, self.depth), (self.v, self.column), (self.result, self.column)
        zeros = (self.facts.simplify(zero) for array, inner in inners for zero in array.zeros(inner))
        return {ALIGNED: tuple(dict.fromkeys(zero for zero in zeros if zero != 0))}

    @property
    def deciding_sizes(self) -> Sequence[Size]:
        return self.rows, self.keys, self.count, self.depth.extent, self.columns

    @property
    def demand(self) -> Demand:
        queries, diagonal = self.query.extent, self.fused.diagonal
        hidden = ZERO if diagonal is None else sizes.maximum(self.keys - 1 - diagonal, 0)  # From the first query.
        short = sizes.minimum(hidden, queries)  # The queries that do not see every key.
        pairs = sizes.maximum(queries * self.keys - short * (2 * hidden - short + 1) // 2, 0)
        multiply_adds = self.count * self.member.extent * pairs * (self.depth.extent + self.columns)
        return Demand(bytes_touched((*self.fused.reads, self.fused.result)), multiply_adds, self.dtype.name)

    def keys_seen(self, shapes: Shapes) -> NDArray:
        """By a row, on average."""
        keys, diagonal = shapes[self.keys], self.fused.diagonal
        seen = keys if diagonal is None else np.minimum(shapes[diagonal] + (shapes[self.query.extent] + 1) / 2, keys)
        return np.asarray(np.maximum(seen, 1))

    @property
    def adds_mask(self) -> bool:
        return self.mask is not None and self.mask.dtype is not bool_

    @property
    def masks_keys(self) -> bool:
        """Whether there is a mask that is the same for all rows of a head, as one for padding is."""
        return self.mask is not None and self.mask.offset.axes.isdisjoint((self.query, self.member))

    def at_row(self, b: Builder, head: Point, row: Value) -> Point:
        return {**head, **b.unflatten(row, (self.query, self.member))}

    def seen(self, b: Builder, row: Point) -> Value:
        """How many keys a row sees, before any mask."""
        if self.fused.diagonal is None:
            return b.size(self.keys)
        first = b.size(sizes.minimum(sizes.maximum(self.fused.diagonal + 1, -self.query.extent), self.keys))
        return apply("minimum", apply("maximum", row[self.query] + first, first.like(0)), b.size(self.keys))

    def scale(self, b: Builder, times: float = 1.0) -> Value:
        depth = b.size(sizes.maximum(self.depth.extent, 1))
        if self.fused.scale is not None:
            return Const(self.fused.scale * times, self.inside)
        if isinstance(depth, Const):
            return Const(depth.value**-0.5 * times, self.inside)
        return Const(times, self.inside) / apply("sqrt", depth.to(self.inside))

    def masked(self, b: Builder, score: Value, point: Point, exists: Value) -> Value:
        """The score with the user's mask applied. That is read only where the point `exists`."""
        return score if self.mask is None else self.with_mask(score, *self.mask.load(b, point, exists))

    def with_mask(self, score: Value, mask: Value) -> Value:
        return score + mask.to(score.dtype) if self.adds_mask else where(mask, score, -float("inf"))
