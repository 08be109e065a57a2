"""An attention group as a batch of heads, each with its rows of queries and its keys.

The queries of all heads that share their keys are the rows of one head, with the position as the slower axis. So keys
are read once for them all, and later rows see later keys. The flag `aligned` says that vectors can be used,
and `dense` says the same of a stored mask.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.plan import ALIGNED, DENSE, Demand
from bucketc.lazy import cached_property
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import AttentionGroup
from bucketc.lower.fusion.terms import Position, Read
from bucketc.lower.schedules.common.loops.reach import divided_indices
from bucketc.lower.schedules.common.points.strided_operand import StridedOperand
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.workload import Workload, bytes_touched
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import Condition, all_of, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, Atom, Size


class AttentionWorkload(Workload):
    """If it is ragged, `rows` is those of all sequences, and `keys` the most that one can have."""

    fused: AttentionGroup

    def __init__(self, call: AttentionGroup, facts: Facts) -> None:
        self.fused, self.facts, self.axes, self.places = call, facts, call.axes, call.places
        *self.batch, self.member, self.query, self.key, self.depth, self.column = call.axes
        self.arrays = {role: StridedOperand.of(access) for role, access in call.arrays.items()}
        self.q, self.k, self.v, self.result = *(self.arrays[role] for role in "qkv"), StridedOperand.of(call.result)
        self.dtype, self.inside = self.result.dtype, self.result.dtype.widened
        self.count, self.rows = volume(self.batch), volume((self.query, self.member))
        self.keys, self.columns = self.key.extent, self.column.extent
        self.result_axes = *self.batch, self.member, self.query, self.column
        self.is_ragged, self.is_paged = "q_starts" in self.arrays, "pages" in self.arrays

    @cached_property
    def flags(self) -> dict[Atom, tuple[Size, ...]]:
        inners = (self.q, self.depth), (self.k, self.depth), (self.v, self.column), (self.result, self.column)
        zeros = {ALIGNED: [zero for array, inner in inners for zero in array.zeros(inner)]}
        zeros |= {DENSE: StridedOperand.of(self.stored_mask.access).zeros(self.key)} if self.stored_mask else {}
        return {
            flag: tuple(dict.fromkeys(x for x in map(self.facts.simplify, own) if x != 0))
            for flag, own in zeros.items()
        }

    @cached_property
    def stored_mask(self) -> Read | None:
        """The array in the mask that has an element for each query and key."""
        reads = (term for term in self.fused.terms if isinstance(term, Read) and not self.is_ragged)
        return next((term for term in reads if {self.query, self.key} <= term.access.axes), None)

    @property
    def deciding_sizes(self) -> Sequence[Size]:
        return self.rows, self.keys, self.count, self.depth.extent, self.columns

    @property
    def has_device_lengths(self) -> bool:
        return bool(self.places)

    @property
    def sequences(self) -> Size:
        """With the last, which has the queries that are left over."""
        return self.places["sequence"].extent - 1 if self.is_ragged else ONE

    @property
    def demand(self) -> Demand:
        """What lengths on the device decide is left out."""
        if self.is_ragged:
            arrays = (x for role, x in self.fused.arrays.items() if not (self.is_paged and role in ("k", "v")))
            return Demand(bytes_touched((*arrays, self.fused.result)))
        diagonal, horizon = self.fused.diagonal, self.fused.horizon
        pairs = self.query.extent * self.keys if diagonal is None else self._pairs_up_to(diagonal)
        pairs = pairs if horizon is None else sizes.maximum(pairs - self._pairs_up_to(horizon - 1), 0)
        multiply_adds = self.count * self.member.extent * pairs * (self.depth.extent + self.columns)
        return Demand(bytes_touched((*self.fused.reads, self.fused.result)), multiply_adds, self.dtype.name)

    def _pairs_up_to(self, diagonal: Size) -> Size:
        """How many pairs of a query i and a key j have j <= i + diagonal."""

        def triangle(side: Size) -> Size:
            side = sizes.maximum(side, 0)
            return side * (side + 1) // 2

        diagonal, queries = self.within_reach(diagonal), self.query.extent
        ends = (queries + diagonal, 1), (diagonal, -1), (queries + diagonal - self.keys, -1), (diagonal - self.keys, 1)
        return sizes.total(triangle(side) * sign for side, sign in ends)

    def within_reach(self, distance: Size) -> Size:
        """Past the sum of the two lengths, one distance is as good as another."""
        most = self.query.extent + self.keys
        return sizes.minimum(sizes.maximum(distance, -most), most)

    def keys_seen(self, shapes: Shapes) -> NDArray:
        """By a row, on average. Ragged sequences count as equally long, and page tables as half full."""
        keys, diagonal, horizon = shapes[self.keys], self.fused.diagonal, self.fused.horizon
        queries = shapes[self.query.extent]
        if self.is_ragged:
            count = np.maximum(shapes[self.sequences] - 1, 1)
            keys, queries = keys / (2 if self.is_paged else count), queries / count
        middle = (keys - queries) * self.is_ragged + (queries + 1) / 2
        stop = keys if diagonal is None else np.minimum(middle + shapes[diagonal], keys)
        start = 0 if horizon is None else np.maximum(middle + shapes[horizon] - 1, 0)
        return np.asarray(np.maximum(stop - start, 1))

    def indices_fit(self, limit: int, room: int) -> Condition:
        """Whether all that numbers rows and keys stays under the limit, with `room` for more keys."""
        offsets = (StridedOperand.of(access).offset for access in (*self.fused.reads, self.fused.result))
        positions = (term.index for term in self.fused.terms if isinstance(term, Position))
        counts = self.count * self.rows, 2 * (self.rows + self.keys) + room, *divided_indices([*offsets, *positions])
        return all_of(at_most(count, limit) for count in counts)
