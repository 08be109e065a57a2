"""A sort of which only the first item is wanted, as by a greedy draw, is a minimum."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int64, uint64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel, Launch, Pointer
from bucketc.ir.kernel.values import Value, least
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.points.warps import WHOLE_WARP
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.sort_workload import Item, SortWorkload, chosen, in_order
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import LATER_LAUNCH_SECONDS, LAUNCH_SECONDS
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import Condition, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Size, ceil_div

_THREADS, _AT_ONCE = 128, 16
_STEP = WARP * _AT_ONCE  # The items that a warp loads together, and so the most parts of a row.
_SCRATCH = Pointer(WORKSPACE.size, uint64)


@dataclass(frozen=True)
class FirstItem(GpuSchedule[SortWorkload]):
    """A warp finds the least item of a part of a row. If there are several parts, another launch finds theirs."""

    label = "first_item"

    gpu: Gpu

    @classmethod
    def candidates(cls, rows: SortWorkload, gpu: Gpu) -> Iterator[Self]:
        yield cls(gpu)

    def legal_when(self, rows: SortWorkload) -> Condition:
        return at_most(rows.kept, 1)

    def cost(self, rows: SortWorkload, shapes: Shapes) -> NDArray:
        reading = shapes[rows.demand.bytes] / (self.gpu.bytes_per_cycle * self.gpu.generation.clock)
        return np.asarray(LAUNCH_SECONDS + reading + LATER_LAUNCH_SECONDS * (shapes[_parts(rows)] > 1))

    def build(self, rows: SortWorkload, facts: Facts) -> Kernel:
        is_split = sizes.less(1, _parts(rows))
        launches = _in_parts(rows, facts), _across_parts(rows, facts, is_split)
        return Kernel(self.label, launches, rows.rows * _parts(rows) * rows.words * 8 * is_split)


def _parts(rows: SortWorkload) -> Size:
    return sizes.maximum(sizes.minimum(ceil_div(rows.length, _STEP), _STEP), 1)


def _warps(facts: Facts, count: Size) -> tuple[Builder, Value, Value]:
    """With each warp's number, and whether it is one of so many."""
    b = Builder(facts, int64, ceil_div(count, _THREADS // WARP), _THREADS)
    number = b.tile.to(int64) * (_THREADS // WARP) + (b.thread // WARP).to(int64)
    return b, number, number < b.size(count, name="warps")


def _in_parts(rows: SortWorkload, facts: Facts) -> Launch:
    b, warp, exists = _warps(facts, rows.rows * _parts(rows))
    (row, part), span = b.divide(warp, _parts(rows)), b.size(ceil_div(rows.length, _parts(rows)), name="span")
    point, is_split = b.unflatten(row, rows.batch), b.size(_parts(rows), name="parts") > 1
    with b.when(exists):
        stop = least(part * span + span, b.size(rows.length))
        first = _least(b, rows, part * span, stop, lambda at: rows.item(b, point, at, at < stop))
        leads = (b.thread % WARP).equals(0)
        rows.put(b, point, row.like(0), first[-1], leads & ~is_split)
        b.store(_SCRATCH, warp * rows.words, first, leads & is_split)
    return b.finish("first_item_in_parts")


def _across_parts(rows: SortWorkload, facts: Facts, is_split: Size) -> Launch:
    b, row, exists = _warps(facts, rows.rows * is_split)
    parts = b.size(_parts(rows), name="parts")

    def item(part: Value) -> Item:
        stored = b.load(_SCRATCH, (row * parts + part) * rows.words, rows.words, part < parts)
        return chosen(part < parts, stored, rows.padding)

    with b.when(exists):
        first = _least(b, rows, row.like(0), parts, item)
        rows.put(b, b.unflatten(row, rows.batch), row.like(0), first[-1], (b.thread % WARP).equals(0))
    return b.finish("first_item_across_parts")


def _least(b: Builder, rows: SortWorkload, start: Value, stop: Value, item: Callable[[Value], Item]) -> Item:
    """In every lane. `item` gives padding from `stop` on."""

    def lesser(x: Item, y: Item) -> Item:
        return in_order(x, y)[0]

    def step(top: Value, before: Sequence[Value]) -> Item:
        return reduce(lesser, [item(top + (b.thread % WARP).to(int64) + k) for k in range(0, _STEP, WARP)], before)

    b.comment("Find the least item: within each lane, then across the lanes.")
    found = b.loop(start, stop, _STEP, rows.padding, step, "top", ["least"])
    return reduce(lambda x, distance: lesser(x, [b.shuffle(word, distance) for word in x]), WHOLE_WARP, found)
