"""Where the threads of a streamed schedule lie in a group's iteration space."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.values import Value
from bucketc.ir.targets import MIN_CLUSTER
from bucketc.lower.fusion.terms import Read, Term
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach
from bucketc.lower.schedules.common.points.chunks import Line
from bucketc.lower.schedules.common.points.scope import Scope, preload_together
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Size, ceil_div


class Streaming(Protocol):
    """What a launch knows of its `Streamed` schedule."""

    @property
    def name(self) -> str: ...
    @property
    def reach(self) -> Reach: ...
    @property
    def columns(self) -> bool: ...
    @property
    def lanes(self) -> int: ...
    @property
    def threads(self) -> int: ...
    @property
    def unroll(self) -> int: ...
    @property
    def blocks(self) -> int: ...
    @property
    def wide(self) -> bool: ...
    @property
    def gap(self) -> int: ...
    @property
    def most_parts(self) -> int: ...
    @property
    def is_clustered(self) -> bool: ...
    @property
    def is_split(self) -> bool: ...
    def width(self, group: LoopWorkload) -> int: ...


class Cut:
    """How a schedule cuts one group's iteration space."""

    def __init__(self, schedule: Streaming, group: LoopWorkload, parts: Size | None = None) -> None:
        self.schedule, self.group, self.nest = schedule, group, schedule.reach.nest(group)
        singly, by_chunks = (Reach.STRIDED, 1), (schedule.reach, schedule.width(group))
        self.side_by_side = schedule.threads // schedule.lanes
        self.rows = Line(
            group, self.nest.kept, *(by_chunks if schedule.columns else singly), schedule.gap, overlap=True
        )
        self.row = Line(group, self.nest.reduced, *(singly if schedule.columns else by_chunks))
        self.tiles = ceil_div(self.rows.count, self.side_by_side)
        self.span = schedule.lanes * schedule.unroll
        useful = sizes.minimum(ceil_div(self.row.count, self.span), schedule.blocks // self.tiles)
        least = MIN_CLUSTER if schedule.is_clustered else 1
        self.parts = sizes.minimum(sizes.maximum(useful, least), schedule.most_parts) if parts is None else parts

    def place(self, b: Builder, parts: Size) -> tuple[Value, Value, Value, Scope]:
        """A thread's lane, its block's part, the number of its first row, and the scope of its rows."""
        if self.schedule.columns:
            lane, row = b.thread // self.side_by_side, b.thread % self.side_by_side
        else:
            row, lane = b.thread // self.schedule.lanes, b.thread % self.schedule.lanes
        tile, part = (each.to(b.index) for each in b.divide(b.tile, parts))
        number = tile * self.side_by_side + row.to(b.index)
        rows = Scope(b, self.group, self.nest, self.rows.chunk(b, number, number.like(0)))
        return lane.to(b.index), part, number * self.rows.width, rows

    def scopes(self, rows: Scope, numbers: Sequence[Value], lead: Value, roots: Sequence[Term]) -> list[Scope]:
        """Those of some chunks along the rows, with the loads for `roots` under way."""
        fused, scopes = self.group.fused, []
        reads = [term.access for term in fused.needed(roots) if isinstance(term, Read) and term in fused.varying]
        for number in numbers:
            chunk = self.row.chunk(rows.b, number, lead, rows.chunk.points[0])
            wide, single = (rows.chunk, chunk) if self.schedule.columns else (chunk, rows.chunk)
            scopes.append(rows.along(wide.within(single.points[0], single.whole)))
        preload_together(scopes, reads)
        return scopes
