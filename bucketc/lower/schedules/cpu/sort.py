"""Sorting on a CPU, where a thread has whole rows: by counting, by insertion or by radix."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

from bucketc.ir.dtypes import NDArray, int64, uint64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel, Pointer
from bucketc.ir.kernel.values import Const, Value, where
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.schedule import Rule, Schedule
from bucketc.lower.schedules.common.search_space import LayoutVariant, SearchSpace
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.sort_workload import Item, SortWorkload, in_order, precedes, shifted
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.cpu.cost_model import cpu_seconds
from bucketc.lower.schedules.cpu.vectorize import ThreadScratch, TileRange, each, each_in_order, each_vector, tile_of
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, Condition, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Size, SizeLike, ceil_div

_DIGIT_BITS = 8
_DIGITS = 1 << _DIGIT_BITS
_MOST_INSERTED = 128  # A row that comes in the opposite order costs so many steps for each element.


@dataclass(frozen=True)
class _Items:
    """An array of them in scratch memory."""

    b: Builder
    memory: Pointer
    start: Value
    words: int

    def __getitem__(self, place: Value) -> Item:
        return [self.b.load(self.memory, self.start + place * self.words + k)[0] for k in range(self.words)]

    def __setitem__(self, place: Value, item: Item) -> None:
        for k, word in enumerate(item):
            self.b.store(self.memory, self.start + place * self.words + k, [word])


@dataclass(frozen=True)
class _ByRows(Schedule[SortWorkload]):
    has_vectors: ClassVar = False

    cpu: Cpu

    @classmethod
    def candidates(cls, rows: SortWorkload, cpu: Cpu) -> Iterator[Self]:
        yield cls(cpu)

    def cycles(self, rows: SortWorkload) -> Size:
        """For a row."""
        raise NotImplementedError

    def scratch(self, rows: SortWorkload) -> tuple[SizeLike, ...]:
        """The words of each array."""
        return ()

    def sort(self, b: Builder, rows: SortWorkload, memory: Pointer, starts: Sequence[Value], row: Point) -> None:
        raise NotImplementedError

    def cost(self, rows: SortWorkload, shapes: Shapes) -> NDArray:
        return cpu_seconds(shapes[rows.rows] * shapes[self.cycles(rows)], shapes[rows.rows], self.cpu.grain)

    def build(self, rows: SortWorkload, facts: Facts) -> Kernel:
        cut = TileRange(rows.rows, self.cpu.grain // (self.cycles(rows) + 1) + 1)
        b, arrays = (
            Builder(facts, int64, cut.count, self.cpu.lanes if self.has_vectors else 1),
            ThreadScratch(uint64, self.scratch(rows)),
        )
        sort = partial(self.sort, b, rows, *arrays.open(b))
        each_in_order(b, rows.batch, *cut.ends(b, tile_of(b)), lambda _, row: sort(row))
        return Kernel(self.label, (b.finish(self.label),), arrays.bytes(cut.count))


class CpuCountingSort(_ByRows):
    """Each lane finds the rank of one element."""

    label, has_vectors = "cpu_counting_sort", True

    def legal_when(self, rows: SortWorkload) -> Condition:
        return at_most(rows.length, 1024)

    def cycles(self, rows: SortWorkload) -> Size:
        return (rows.length * 3 * rows.words + 30) * ceil_div(rows.length, self.cpu.lanes)

    def sort(self, b: Builder, rows: SortWorkload, memory: Pointer, starts: Sequence[Value], row: Point) -> None:
        each_vector(b, self.cpu, 0, b.size(rows.length), partial(rows.put_by_counting, b, row))


class CpuInsertion(_ByRows):
    """It keeps the first items so far, in order. Most others cost one comparison, with the last of those."""

    label = "cpu_insertion"

    def legal_when(self, rows: SortWorkload) -> Condition:
        return at_most(rows.kept, _MOST_INSERTED)

    def cycles(self, rows: SortWorkload) -> Size:
        halvings = sizes.apply("ceil_log2", rows.length // sizes.maximum(rows.kept, 1) + 2)
        return 3 * rows.length + (2 * rows.kept + 20) * rows.kept * halvings

    def scratch(self, rows: SortWorkload) -> tuple[SizeLike, ...]:
        return (rows.kept * rows.words,)

    def sort(self, b: Builder, rows: SortWorkload, memory: Pointer, starts: Sequence[Value], row: Point) -> None:
        best, kept = _Items(b, memory, starts[0], rows.words), b.size(rows.kept)

        def sink(rank: Value, item: Item) -> Item:
            best[rank], later = in_order(best[rank], item)
            return later

        def offer(position: Value) -> None:
            with b.when(precedes(item := rows.item(b, row, position), best[kept - 1])):
                b.loop(0, kept, 1, item, sink)

        each(b, 0, kept, lambda rank: best.__setitem__(rank, rows.padding))
        each(b, 0, b.size(rows.length), offer)
        each(b, 0, kept, lambda rank: rows.put(b, row, rank, best[rank][-1]))


class CpuRadixSort(_ByRows):
    """By bytes, from the lowest. One that all keys share is passed over."""

    label = "cpu_radix_sort"

    def legal_when(self, rows: SortWorkload) -> Condition:
        return ALWAYS

    def cycles(self, rows: SortWorkload) -> Size:
        return (6 * rows.length + 2 * _DIGITS) * (1 + -(-rows.key_bits // _DIGIT_BITS))

    def scratch(self, rows: SortWorkload) -> tuple[SizeLike, ...]:
        return rows.length * rows.words, rows.length * rows.words, _DIGITS

    def sort(self, b: Builder, rows: SortWorkload, memory: Pointer, starts: Sequence[Value], row: Point) -> None:
        length, counts, zero = b.size(rows.length), _Items(b, memory, starts[2], 1), Const(0, uint64)

        def one_pass(shift: Value, arrays: Sequence[Value]) -> list[Value]:
            source, target = (_Items(b, memory, start, rows.words) for start in arrays)

            def digit(item: Item) -> Value:
                return (shifted(item[0], shift.to(uint64)) & _DIGITS - 1).to(int64)

            def counted(item: Item) -> Value:
                (before,) = counts[own := digit(item)]
                counts[own] = [before + 1]
                return before.to(int64)

            def add_up(own: Value, total: Sequence[Value]) -> list[Value]:
                (count,) = counts[own]
                counts[own] = total
                return [total[0] + count]

            def move(position: Value) -> None:
                item = source[position]
                target[counted(item)] = item

            with b.when(differs := digit([varying]) > 0):
                each(b, 0, length.like(_DIGITS), lambda own: counts.__setitem__(own, [zero]))
                each(b, 0, length, lambda position: counted(source[position]))
                b.loop(0, length.like(_DIGITS), 1, [zero], add_up)
                each(b, 0, length, move)
            return [where(differs, *arrays[::-1]), where(differs, *arrays)]

        def fill(position: Value, seen: Sequence[Value]) -> list[Value]:
            items[position] = item = rows.item(b, row, position)
            return [seen[0] | item[0], seen[1] | ~item[0]]

        items, lowest = _Items(b, memory, starts[0], rows.words), 32 if rows.words == 1 else 0
        varying = Value.__and__(*b.loop(0, length, 1, [zero, zero], fill, "position", ["ones", "zeros"]))
        last = b.loop(lowest, length.like(lowest + rows.key_bits), _DIGIT_BITS, starts[:2], one_pass)
        ranked = _Items(b, memory, last[0], rows.words)
        each(b, 0, b.size(rows.kept), lambda rank: rows.put(b, row, rank, ranked[rank][-1]))


class CpuSortSpace(SearchSpace[SortWorkload, Cpu]):
    schedules = CpuCountingSort, CpuInsertion, CpuRadixSort

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, SortWorkload)

    def preferred(self) -> Iterator[Rule]:
        rows, cpu = self.group, self.target
        if rows.kept != rows.length:
            yield at_most((rows.kept + 8) * rows.kept, rows.length), CpuInsertion(cpu)
        yield at_most(rows.length, 12 * cpu.lanes), CpuCountingSort(cpu)
        yield from self.general()

    def general(self) -> Iterator[Rule]:
        yield ALWAYS, CpuRadixSort(self.target)

    def variants(self) -> Iterator[LayoutVariant]:
        yield LayoutVariant(ALWAYS)
