"""Sorting on a GPU: short rows by counting, and others by merging. Runs are cut to as many items as are wanted."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32, int64, uint64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Barrier, Kernel, Launch, Pointer, Shared
from bucketc.ir.kernel.values import Value, apply, least, where
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.schedule import Rule
from bucketc.lower.schedules.common.search_space import LayoutVariant, SearchSpace
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.sort_workload import Item, SortWorkload, chosen, in_order, precedes
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.lower.schedules.gpu.matmul.cost_model import LATER_LAUNCH_SECONDS, LAUNCH_SECONDS
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, Condition, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Size, ceil_div

_THREADS, _ITEMS = 256, 8  # In a block, and in each thread.
_PASSES = 0, 2, 4, 6, 8, 10, 14, 20  # The last covers the longest row.
_MOST_COUNTED = 64

Read = Callable[[Value, Value], Item]  # The item at a place, which is read only where the second is true.


def _seconds(gpu: Gpu, threads: NDArray, instructions: NDArray | int) -> NDArray:
    """A thread's instructions wait for each other, so few threads take as long as three warps a scheduler."""
    per_scheduler = np.maximum(threads / WARP / (4 * gpu.multiprocessors), 3)
    return np.asarray(per_scheduler * instructions / gpu.generation.clock)


@dataclass(frozen=True)
class CountingSort(GpuSchedule[SortWorkload]):
    """Each thread finds the rank of one element."""

    label = "counting_sort"

    gpu: Gpu

    @classmethod
    def candidates(cls, rows: SortWorkload, gpu: Gpu) -> Iterator[Self]:
        yield cls(gpu)

    def legal_when(self, rows: SortWorkload) -> Condition:
        return at_most(rows.length, 16 * _MOST_COUNTED)

    def cost(self, rows: SortWorkload, shapes: Shapes) -> NDArray:
        return LAUNCH_SECONDS + _seconds(self.gpu, shapes[rows.rows * rows.length], 14 * shapes[rows.length] + 60)

    def build(self, rows: SortWorkload, facts: Facts) -> Kernel:
        b = Builder(facts, int64, ceil_div(rows.rows * rows.length, _THREADS), _THREADS)
        number = b.tile.to(int64) * _THREADS + b.thread.to(int64)
        with b.when(exists := number < b.size(rows.rows * rows.length, name="elements")):
            point = b.unflatten(number, (*rows.batch, rows.position))
            rows.put_by_counting(b, point, point[rows.position], exists)
        return Kernel(self.label, (b.finish(self.label),))


@dataclass(frozen=True)
class MergeSort(GpuSchedule[SortWorkload]):
    """A row is cut into 2**`passes` runs. A block sorts each, and each further launch merges them in pairs."""

    label = "merge_sort"
    parameters: ClassVar = {"passes": range(max(_PASSES) + 1)}

    gpu: Gpu
    passes: int

    @classmethod
    def candidates(cls, rows: SortWorkload, gpu: Gpu) -> Iterator[Self]:
        return (cls(gpu, passes) for passes in cls.parameters["passes"])

    def legal_when(self, rows: SortWorkload) -> Condition:
        """A sort has no longer rows than the most passes cover."""
        return ALWAYS if self.passes == max(_PASSES) else at_most(rows.length, _THREADS * _ITEMS << self.passes)

    def cost(self, rows: SortWorkload, shapes: Shapes) -> NDArray:
        threads = shapes[self._threads(rows)]
        total = LAUNCH_SECONDS + _seconds(
            self.gpu, shapes[rows.rows] * threads * 2**self.passes, 400 * np.log2(threads)
        )
        for done in range(1, self.passes + 1):
            merging = shapes[rows.rows * ceil_div(self._stored(rows, done), _ITEMS)] * 2 ** (self.passes - done)
            total = total + LATER_LAUNCH_SECONDS + _seconds(self.gpu, merging, 1500 + 100 * done)
        return total

    def build(self, rows: SortWorkload, facts: Facts) -> Kernel:
        launches = self._in_blocks(rows, facts), *(self._merge(rows, facts, done) for done in range(self.passes))
        return Kernel(f"{self.label}_{self.passes}", launches, self._half(rows) * 8 * min(self.passes, 2))

    def _run(self, rows: SortWorkload) -> Size:
        return sizes.minimum(ceil_div(rows.length, 1 << self.passes), _THREADS * _ITEMS)

    def _threads(self, rows: SortWorkload) -> Size:
        least_power = sizes.apply("exp2", sizes.apply("ceil_log2", sizes.maximum(ceil_div(self._run(rows), _ITEMS), 1)))
        return sizes.minimum(sizes.maximum(least_power, WARP), _THREADS)

    def _stored(self, rows: SortWorkload, done: int) -> Size:
        """The items of a run after so many passes. Short runs are padded."""
        return sizes.minimum(self._run(rows) * (1 << done), rows.kept)

    def _half(self, rows: SortWorkload) -> Size:
        """Passes go back and forth between two arrays of so many words."""
        return rows.rows * self._stored(rows, 0) * (rows.words << self.passes)

    def _put(self, b: Builder, rows: SortWorkload, done: int, run: Value, rank: Value, item: Item) -> None:
        if done == self.passes:
            return rows.put(b, b.unflatten(run, rows.batch), rank, item[-1])
        count = b.size(self._stored(rows, done), name="run_length")
        at = b.size(self._half(rows) * (done % 2), name="to") + (run * count + rank) * rows.words
        b.store(Pointer(WORKSPACE.size, uint64), at, item, rank < count)

    def _in_blocks(self, rows: SortWorkload, facts: Facts) -> Launch:
        b = Builder(facts, int64, rows.rows * (1 << self.passes), self._threads(rows))
        threads, kept, own = (
            b.size(b.threads, int32, "threads"),
            b.size(self._stored(rows, 0), int32),
            b.thread * _ITEMS,
        )
        # A word of padding for each thread keeps their items in different banks.
        shared = [Shared(uint64, b.max_threads * (_ITEMS + 1)) for _ in range(rows.words)]

        def read(place: Value, mask: Value) -> Item:
            return [b.load(each, place + place // _ITEMS, 1, mask)[0] for each in shared]

        def share(words: Sequence[Value]) -> None:
            b.emit(Barrier())
            for k, word in enumerate(words):
                b.store(shared[k % rows.words], b.thread * (_ITEMS + 1) + k // rows.words, [word])
            b.emit(Barrier())

        def merge_round(number: Value, words: Sequence[Value]) -> list[Value]:
            share(words)
            width = apply("bitwise_left_shift", number.like(_ITEMS), number)
            rank = own & width * 2 - 1
            return [*chain(*_merged(b, rows, read, own - rank, width, least(width, kept), rank, number + 4))]

        run, span = b.tile.to(int64), b.size(self._run(rows), name="run_length")
        row, first = b.unflatten(run // (1 << self.passes), rows.batch), run % (1 << self.passes) * span
        stop, places = (
            least(first + span, b.size(rows.length)),
            [(b.thread + threads * k).to(int64) for k in range(_ITEMS)],
        )
        b.comment("Each thread sorts a few items by itself.")
        items = _network([rows.item(b, row, first + place, first + place < stop) for place in places])
        b.comment("Merge the threads' runs in pairs.")
        rounds = b.size(sizes.apply("ceil_log2", b.threads), int32, "rounds")
        share(b.loop(0, rounds, 1, [*chain(*items)], merge_round, "round", ["item"]))
        for place in places:
            self._put(b, rows, 0, run, place, read(place.to(int32), place < kept.to(int64)))
        return b.finish("sort_in_blocks")

    def _merge(self, rows: SortWorkload, facts: Facts, done: int) -> Launch:
        each = ceil_div(self._stored(rows, done + 1), _ITEMS)
        count = rows.rows * each * (1 << self.passes - done - 1)
        b = Builder(facts, int64, ceil_div(count, _THREADS // 2), _THREADS // 2)
        number, length = (
            b.tile.to(int64) * (_THREADS // 2) + b.thread.to(int64),
            b.size(self._stored(rows, done), name="run_length"),
        )

        def read(place: Value, mask: Value) -> Item:
            at = b.size(self._half(rows) * (done % 2), name="from") + place * rows.words
            return b.load(Pointer(WORKSPACE.size, uint64), at, rows.words, mask)

        with b.when(number < b.size(count, name="threads")):
            run, piece = b.divide(number, each)
            steps = b.size(sizes.apply("ceil_log2", self._stored(rows, done) + 1), name="halvings")
            for k, item in enumerate(_merged(b, rows, read, run * length * 2, length, length, piece * _ITEMS, steps)):
                self._put(b, rows, done + 1, run, piece * _ITEMS + k, item)
        return b.finish("merge_runs")


def _network(items: list[Item]) -> list[Item]:
    """Batcher's odd-even merge sort."""
    for width in (1 << bit for bit in range(len(items).bit_length() - 1)):
        for gap in (width >> bit for bit in range(width.bit_length())):
            lows = (start + k for start in range(gap % width, len(items) - gap, 2 * gap) for k in range(gap))
            for low in (low for low in lows if low // (2 * width) == (low + gap) // (2 * width)):
                items[low], items[low + gap] = in_order(items[low], items[low + gap])
    return items


def _merged(
    b: Builder, rows: SortWorkload, read: Read, start: Value, apart: Value, length: Value, rank: Value, steps: Value
) -> list[Item]:
    """A thread's items, from `rank` on, of the merge of two runs. A search finds how many of each come before."""

    def halve(_: Value, ends: Sequence[Value]) -> list[Value]:
        (low, high), middle, is_open = ends, (ends[0] + ends[1]) // 2, ends[0] < ends[1]
        is_left = precedes(read(start + middle, is_open), read(start + apart + rank - 1 - middle, is_open))
        return [where(is_open & is_left, middle + 1, low), where(is_open & ~is_left, middle, high)]

    def item(origin: Value, number: Value) -> Item:
        return chosen(number < length, read(origin + number, number < length), rows.padding)

    ends = [apply("maximum", rank - length, rank.like(0)), least(rank, length)]
    i = b.loop(0, steps, 1, ends, halve, "halving", ["low", "high"])[0]
    j = rank - i
    left, right, items = item(start, i), item(start + apart, j), list[Item]()
    for k in range(_ITEMS):
        items.append(chosen(is_left := precedes(left, right), left, right))
        if k < _ITEMS - 1:
            i, j = i + is_left.to(i.dtype), j + (~is_left).to(i.dtype)
            following = item(where(is_left, start, start + apart), where(is_left, i, j))
            left, right = chosen(is_left, following, left), chosen(is_left, right, following)
    return items


class SortSpace(SearchSpace[SortWorkload, Gpu]):
    schedules = CountingSort, MergeSort

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, SortWorkload)

    def preferred(self) -> Iterator[Rule]:
        yield at_most(self.group.length, _MOST_COUNTED), CountingSort(self.target)
        yield from ((ALWAYS, MergeSort(self.target, passes)) for passes in _PASSES)

    def general(self) -> Iterator[Rule]:
        """Each run takes a block, so the most passes would be too slow for short rows."""
        return ((ALWAYS, MergeSort(self.target, passes)) for passes in (0, 6, 14, max(_PASSES)))

    def variants(self) -> Iterator[LayoutVariant]:
        yield LayoutVariant(ALWAYS)
