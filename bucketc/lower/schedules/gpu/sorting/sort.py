"""Sorting on a GPU: short rows by counting, and others by merging. Runs are cut to as many items as are wanted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32, int64, uint64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Barrier, Kernel, Launch, Pointer, Shared
from bucketc.ir.kernel.values import Value, apply, least, where
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.points.warps import WHOLE_WARP, across
from bucketc.lower.schedules.common.schedule import Rule
from bucketc.lower.schedules.common.search_space import LayoutVariant, SearchSpace
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.sort_workload import Item, SortWorkload, chosen, in_order, precedes
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import LATER_LAUNCH_SECONDS, LAUNCH_SECONDS
from bucketc.lower.schedules.gpu.sorting.first_item import FirstItem
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, Condition, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, Size, ceil_div

_THREADS, _STRETCH = 256, 2048
_MOST_PASSES, _LEAST_FAN_BITS = 22, 3
_FORMS = (0, False, WARP, 8), (0, False, 512, 8), (4, True, 512, 8), (8,), (_MOST_PASSES, False, 1024)
_MOST_COUNTED, _PROBES = 64, WARP // 2
_SCRATCH = Pointer(WORKSPACE.size, uint64)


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
    """A row is cut into a power of two of runs, and a block sorts each. Up to `passes` launches then merge them.

    A pass merges pairs, and a block makes one stretch of a pair's result. If `is_short`, so few items are wanted that a
    block merges several whole runs.
    """

    label = "merge_sort"
    parameters: ClassVar = {"passes": range(_MOST_PASSES + 1), "threads": (32, 256, 512, 1024), "items": (8, 16)}

    gpu: Gpu
    passes: int
    is_short: bool = False
    threads: int = 256  # At most.
    items: int = 16  # In each.

    @classmethod
    def candidates(cls, rows: SortWorkload, gpu: Gpu) -> Iterator[Self]:
        return (cls(gpu, *each) for each in _FORMS)

    def capacity(self, rows: SortWorkload) -> int:
        """The items that a block holds."""
        room = self.gpu.max_shared_bytes // (8 * rows.words * (self.items + 1))
        return min(max(self.threads // rows.words, WARP), self.gpu.max_threads, 1 << room.bit_length() - 1) * self.items

    def legal_when(self, rows: SortWorkload) -> Condition:
        """A sort has no longer rows than the most passes cover."""
        halvings, room = self.passes * (_LEAST_FAN_BITS if self.is_short else 1), self.capacity(rows)
        covers = ALWAYS if self.passes >= _MOST_PASSES else at_most(rows.length, room << halvings)
        return covers & at_most(rows.kept, room >> _LEAST_FAN_BITS) if self.is_short else covers

    def cost(self, rows: SortWorkload, shapes: Shapes) -> NDArray:
        total, levels = np.full(shapes.count, LAUNCH_SECONDS - LATER_LAUNCH_SECONDS), _Levels(self, rows)
        for level in range(self.passes + 1):
            threads, blocks = shapes[levels.threads(level)], shapes[levels.blocks(level)]
            rounds = 2 if level and not self.is_short else np.log2(threads)
            total += (blocks > 0) * (
                LATER_LAUNCH_SECONDS + _seconds(self.gpu, blocks * threads, 50 * self.items * rounds)
            )
        return total

    def build(self, rows: SortWorkload, facts: Facts) -> Kernel:
        levels, merge = _Levels(self, rows), _Block.merge_runs if self.is_short else _Block.merge_stretch
        later = (merge(_Block(levels, level, facts)) for level in range(1, self.passes + 1))
        launches = _Block(levels, 0, facts).sort(), *later
        name = self.label + "_short" * self.is_short + f"_{self.passes}"
        return Kernel(name, launches, levels.half * 8 * sizes.minimum(levels.halvings, min(self.passes, 2)))


def _power_of_two(size: Size) -> Size:
    return sizes.apply("exp2", sizes.apply("ceil_log2", sizes.maximum(size, 1)))


class _Levels:
    """The runs that each launch leaves. The host starts only those that a row needs."""

    def __init__(self, schedule: MergeSort, rows: SortWorkload) -> None:
        self.schedule, self.rows, self.capacity = schedule, rows, schedule.capacity(rows)
        self.each, self.stretch = schedule.items, min(self.capacity, _STRETCH)
        needed = sizes.apply("ceil_log2", sizes.maximum(ceil_div(rows.length, self.capacity), 1))
        self.halvings = sizes.named(needed, 0) if schedule.passes else ZERO
        self.span = sizes.named(sizes.minimum(ceil_div(rows.length, self.runs(0)), self.capacity), 0)
        # In a block, whole runs lie a power of two apart.
        self.pitch = sizes.minimum(_power_of_two(sizes.maximum(rows.kept, self.each)), self.capacity >> _LEAST_FAN_BITS)
        self.half = rows.rows * self.runs(0) * self.length(0) * rows.words  # Passes go back and forth between two.

    def done(self, level: int) -> Size:
        """The halvings that have been undone."""
        if not level:
            return ZERO
        fan_bits = sizes.apply("ceil_log2", self.capacity // self.pitch) if self.schedule.is_short else 1
        return sizes.minimum(self.halvings, fan_bits * level)

    def runs(self, level: int) -> Size:
        """In a row."""
        return sizes.apply("exp2", sizes.maximum(self.halvings - self.done(level), 0))

    def length(self, level: int) -> Size:
        """Short runs are padded."""
        return sizes.minimum(self.span * sizes.apply("exp2", self.done(level)), self.rows.kept)

    def fan(self, level: int) -> Size:
        return sizes.apply("exp2", sizes.maximum(self.done(level) - self.done(level - 1), 0))

    def threads(self, level: int) -> Size:
        held = self.span if not level else self.pitch * self.fan(level) if self.schedule.is_short else self.stretch
        return sizes.minimum(sizes.maximum(_power_of_two(ceil_div(held, self.each)), WARP), self.capacity // self.each)

    def stretches(self, level: int) -> Size:
        """Of a run."""
        return ceil_div(self.length(level), self.stretch) if level and not self.schedule.is_short else ONE

    def blocks(self, level: int) -> Size:
        is_needed = sizes.less(self.done(level - 1), self.halvings) if level else ONE
        return self.rows.rows * self.runs(level) * self.stretches(level) * is_needed


class _Block:
    def __init__(self, levels: _Levels, level: int, facts: Facts) -> None:
        self.levels, self.level, self.rows, self.each = levels, level, levels.rows, levels.each
        b = self.b = Builder(facts, int64, levels.blocks(level), levels.threads(level))
        # A word of padding for each thread keeps their items in different banks.
        length = b.max_threads * (self.each + 1)
        is_large = 8 * length * self.rows.words >= levels.schedule.gpu.shared_bytes
        self.shared = [Shared(uint64, length, is_large) for _ in range(self.rows.words)]
        self.places = [b.thread + b.size(b.threads, int32, "threads") * k for k in range(self.each)]
        self.length = b.size(levels.length(level), name="run_length")

    def sort(self) -> Launch:
        b, rows = self.b, self.rows
        (row, number), span = (
            b.divide(run := b.tile.to(int64), self.levels.runs(0)),
            b.size(self.levels.span, name="span"),
        )
        point, stop = b.unflatten(row, rows.batch), least(number * span + span, b.size(rows.length))
        positions = (number * span + place.to(int64) for place in self.places)
        b.comment("Each thread sorts a few items by itself.")
        self._share(_network([rows.item(b, point, each, each < stop) for each in positions]))
        self._merge_in_rounds(ZERO)
        return self._put(run, run.like(0), "sort_in_blocks")

    def merge_runs(self) -> Launch:
        b, run, before = self.b, self.b.tile.to(int64), self.b.size(self.levels.length(self.level - 1), name="merged")
        fan, items = b.size(self.levels.fan(self.level), name="runs"), []
        for number, rank in (b.divide(place, self.levels.pitch) for place in self.places):
            exists = (number.to(int64) < fan) & (rank.to(int64) < before)
            items.append(self._earlier((run * fan + number.to(int64)) * before + rank.to(int64), exists))
        self._share(items, self.places)
        self._merge_in_rounds(sizes.apply("ceil_log2", self.levels.pitch // self.each))
        return self._put(run, run.like(0), "merge_runs")

    def merge_stretch(self) -> Launch:
        b, before = self.b, self.b.size(self.levels.length(self.level - 1), name="merged")
        (run, stretch), held = b.divide(b.tile.to(int64), self.levels.stretches(self.level)), b.max_threads * self.each
        first, start, found = stretch * held, run * before * 2, Shared(int64, 2)
        count = least(self.length - first, held)
        with b.when(b.thread < WARP):
            b.comment("Find how many of the left run come before each end of the stretch.")
            end = b.thread // _PROBES
            taken = self._search(start, before, first + end.to(int64) * count)
            b.store(found, end, [taken], (b.thread % _PROBES).equals(0))
        b.emit(Barrier())
        low, high = (b.load(found, k)[0] for k in (0, 1))
        left, items = (high - low).to(int32), []
        for place in self.places:
            at = where(place < left, low, before + first - high) + place.to(int64)
            items.append(self._earlier(start + at, place.to(int64) < count))
        self._share(items, self.places)
        steps = left.like(held.bit_length())
        self._share(self._merged(left.like(0), left, left, count.to(int32) - left, b.thread * self.each, steps))
        return self._put(run, first, "merge_stretch")

    def _search(self, start: Value, length: Value, rank: Value) -> Value:
        """Each of some lanes tries one place at a time."""
        b, bits, stop = self.b, _PROBES.bit_length() - 1, least(rank, length)
        steps = b.size(ceil_div(sizes.apply("ceil_log2", self.levels.length(self.level - 1) + 1), bits), name="steps")

        def step(done: Value, taken: Sequence[Value]) -> list[Value]:
            stride = apply("bitwise_left_shift", done.like(1), (steps - 1 - done) * bits)
            last = taken[0] + stride * (b.thread % _PROBES + 1).to(int64) - 1
            left, right = (self._earlier(start + at, last < stop) for at in (last, length + rank - 1 - last))
            passed = ((last < stop) & precedes(left, right)).to(int32)
            return [taken[0] + stride * across(b, "add", passed, WHOLE_WARP[:bits]).to(int64)]

        return b.loop(0, steps, 1, [apply("maximum", rank - length, rank.like(0))], step, "step", ["taken"])[0]

    def _earlier(self, place: Value, exists: Value) -> Item:
        at = self.b.size(self.levels.half * ((self.level - 1) % 2), name="from") + place * self.rows.words
        return chosen(exists, self.b.load(_SCRATCH, at, self.rows.words, exists), self.rows.padding)

    def _read(self, place: Value, mask: Value) -> Item:
        return [self.b.load(each, place + place // self.each, 1, mask)[0] for each in self.shared]

    def _share(self, items: Sequence[Item], places: Sequence[Value] = ()) -> None:
        """By default a thread's items lie side by side."""
        b, own = self.b, (self.b.thread * (self.each + 1) + k for k in range(self.each))
        b.emit(Barrier())
        for item, at in zip(items, [place + place // self.each for place in places] or own, strict=True):
            for shared, word in zip(self.shared, item, strict=True):
                b.store(shared, at, [word])
        b.emit(Barrier())

    def _merge_in_rounds(self, first: Size) -> None:
        b, kept, own = self.b, self.b.size(self.levels.length(self.level), int32), self.b.thread * self.each
        most_steps = b.size(sizes.apply("ceil_log2", self.levels.length(self.level) + 1), int32, "halvings")

        def merge(number: Value, _: Sequence[Value]) -> Sequence[Value]:
            width = apply("bitwise_left_shift", number.like(self.each), number)
            rank, length = own & width * 2 - 1, least(width, kept)
            steps = where(rank < kept, least(number + self.each.bit_length(), most_steps), 0)
            self._share(self._merged(own - rank, width, length, length, rank, steps))
            return ()

        b.comment("Merge the runs in pairs.")
        rounds = b.size(sizes.apply("ceil_log2", b.threads), int32, "rounds")
        b.loop(b.size(first, int32, "first_round"), rounds, 1, (), merge, "round")

    def _merged(self, start: Value, apart: Value, lefts: Value, rights: Value, rank: Value, steps: Value) -> list[Item]:
        """A thread's items, from `rank` on, of the merge of two runs. A search finds how many of each come before."""

        def halve(_: Value, ends: Sequence[Value]) -> list[Value]:
            (low, high), middle, is_open = ends, (ends[0] + ends[1]) // 2, ends[0] < ends[1]
            is_left = precedes(*(self._read(start + at, is_open) for at in (middle, apart + rank - 1 - middle)))
            return [where(is_open & is_left, middle + 1, low), where(is_open & ~is_left, middle, high)]

        def item(origin: Value, number: Value, length: Value) -> Item:
            return chosen(number < length, self._read(origin + number, number < length), self.rows.padding)

        ends = [apply("maximum", rank - rights, rank.like(0)), least(rank, lefts)]
        i = self.b.loop(0, steps, 1, ends, halve, "halving", ["low", "high"])[0]
        j = rank - i
        left, right, items = item(start, i, lefts), item(start + apart, j, rights), list[Item]()
        for k in range(self.each):
            items.append(chosen(is_left := precedes(left, right), left, right))
            if k < self.each - 1:
                i, j = i + is_left.to(i.dtype), j + (~is_left).to(i.dtype)
                following = item(*chosen(is_left, (start, i, lefts), (start + apart, j, rights)))
                left, right = chosen(is_left, following, left), chosen(is_left, right, following)
        return items

    def _put(self, run: Value, first: Value, name: str) -> Launch:
        """The block's items are a run's from `first` on. The last launch gives their indices."""
        b, rows, ranks = self.b, self.rows, [first + place.to(int64) for place in self.places]
        items = [self._read(place, rank < self.length) for place, rank in zip(self.places, ranks, strict=True)]
        is_last = b.size(sizes.less(self.levels.runs(self.level), 2), int32, "is_last") > 0
        with b.when(is_last):
            row = b.unflatten(run, rows.batch)
            for rank, item in zip(ranks, items, strict=True):
                rows.put(b, row, rank, item[-1])
        with b.when(~is_last):
            start = b.size(self.levels.half * (self.level % 2), name="to") + run * self.length * rows.words
            for rank, item in zip(ranks, items, strict=True):
                b.store(_SCRATCH, start + rank * rows.words, item, rank < self.length)
        return b.finish(name)


def _network(items: list[Item]) -> list[Item]:
    """Batcher's odd-even merge sort."""
    for width in (1 << bit for bit in range(len(items).bit_length() - 1)):
        for gap in (width >> bit for bit in range(width.bit_length())):
            lows = (start + k for start in range(gap % width, len(items) - gap, 2 * gap) for k in range(gap))
            for low in (low for low in lows if low // (2 * width) == (low + gap) // (2 * width)):
                items[low], items[low + gap] = in_order(items[low], items[low + gap])
    return items


class SortSpace(SearchSpace[SortWorkload, Gpu]):
    schedules = CountingSort, FirstItem, MergeSort

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, SortWorkload)

    def preferred(self) -> Iterator[Rule]:
        yield at_most(self.group.length, _MOST_COUNTED), CountingSort(self.target)
        yield ALWAYS, FirstItem(self.target)
        yield from ((ALWAYS, each) for each in MergeSort.candidates(self.group, self.target))

    def general(self) -> Iterator[Rule]:
        yield ALWAYS, MergeSort(self.target, _MOST_PASSES)

    def variants(self) -> Iterator[LayoutVariant]:
        yield LayoutVariant(ALWAYS)
