"""What the schedules for matmuls share: the operands' major orders, how the result is cut into tiles, and split K."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from bucketc.ir.dtypes import DType, NDArray
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel, Launch, Ring
from bucketc.ir.kernel.values import Value, apply
from bucketc.ir.plan import SCRATCH_ALIGNMENT, WORKSPACE
from bucketc.ir.targets import LINE_BYTES, Gpu
from bucketc.lower.schedules.common.legalise import Combiner
from bucketc.lower.schedules.common.matmul_factor import Factor
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.reach import fits_32_bits
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.lower.schedules.gpu.matmul.cost_model import MatmulSizes, Work, matmul_seconds
from bucketc.lower.schedules.gpu.matmul.epilogue import add_parts
from bucketc.lower.schedules.gpu.matmul.majors import Major, Majors, has_majors, tensor_core_dtypes, tuned_orders
from bucketc.lower.schedules.gpu.matmul.pack_operand import pack, packed_bytes
from bucketc.lower.schedules.gpu.matmul.shared_tile import SharedTile, is_same_bits
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, at_least, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ZERO, Size, ceil_div

MAX_PARTIAL_SUMS = 1 << 23  # In scratch memory, for all the parts of a split together.
_SWATH = 2048  # Rows. Tiles that run together cover about a square of the result, so they share operands in L2.


SPLITS = range(1, 7)
DEEP_SPLITS = (*SPLITS, 16, 64)  # For a small result over a very long K.
Choices = Mapping[str, Sequence[int]]  # The values that each field is to take.


@dataclass(frozen=True)
class Tiling(GpuSchedule[MatmulWorkload]):
    """A block works on `tile_m` by `tile_n` results. With `split_k`, that many blocks each sum a part of K."""

    gpu: Gpu
    majors: Majors
    tile_m: int
    tile_n: int
    stages: int = 0
    split_k: int = 1

    @classmethod
    def choices(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Choices | None:
        """Of its parameters, those that can win. Asking the cost model takes time too."""
        raise NotImplementedError

    @classmethod
    def candidates(cls, group: MatmulWorkload, gpu: Gpu) -> Iterator[Self]:
        for majors in tuned_orders(group, gpu):
            if not has_majors(majors).under(group.facts_with_flags).is_false:
                yield from cls.usual_contenders(group, gpu, majors)

    @classmethod
    def possible(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors, choices: Choices) -> Iterator[list[Self]]:
        """All that the GPU can hold. Those that differ only in their stages come together."""
        others = {name: values for name, values in choices.items() if name != "stages"}
        for values in itertools.product(*others.values()):
            given = dict(zip(others, values, strict=True))
            deeper = (cls(gpu, majors, stages=stages, **given) for stages in choices["stages"])
            if found := list(itertools.takewhile(lambda schedule: schedule.suits(group), deeper)):
                yield found

    @classmethod
    def contenders(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors, choices: Choices | None) -> dict[Self, Work]:
        """Of those that differ only in their stages, the deepest for each number of resident blocks."""
        found: dict[Self, Work] = {}
        for alike in cls.possible(group, gpu, majors, choices) if choices else ():
            works = ((schedule, schedule.described(group)) for schedule in alike)
            found |= dict({work.resident: (schedule, work) for schedule, work in works}.values())
        return found

    @classmethod
    def usual_contenders(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> dict[Self, Work]:
        """The layers of a model ask the same question again and again, so the last answers are kept."""
        if not (kept := _answer(cls.label, group.kind, gpu, majors)):
            kept.append(cls.contenders(group, gpu, majors, cls.choices(group, gpu, majors)))
        return kept[0]

    @property
    def variant(self) -> Hashable:
        return self.majors

    @property
    def kind(self) -> Hashable:
        return self.label, self.split_k > 1

    def cost(self, group: MatmulWorkload, shapes: Shapes) -> NDArray:
        return np.asarray(self.costs([self], group, shapes)[0])

    @classmethod
    def costs(cls, schedules: Sequence[Self], group: MatmulWorkload, shapes: Shapes) -> NDArray:
        given = MatmulSizes(*(np.maximum(shapes[n], 1) for n in (group.batches, group.m, group.n, group.k)))
        return matmul_seconds(schedules[0].gpu, [each.described(group) for each in schedules], given)

    def dtypes(self, group: MatmulWorkload) -> tuple[DType, DType] | None:
        """Those of the operands as the main loop takes them, if it can."""
        return tensor_core_dtypes(group, self.gpu)

    def is_possible(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> bool:
        """Whether the GPU has the instructions, the registers and the shared memory."""
        raise NotImplementedError

    def work(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> Work:
        raise NotImplementedError

    def main_launch(
        self, group: MatmulWorkload, factors: Sequence[Factor], dtypes: tuple[DType, DType], facts: Facts
    ) -> Launch:
        raise NotImplementedError

    @property
    def splits_in_scratch(self) -> bool:
        return self.split_k > 1

    @property
    def name(self) -> str:
        shape = f"{self.tile_m}x{self.tile_n}" + f"x{self.stages}" * bool(self.stages)
        split = f"_split{self.split_k}" * (self.split_k > 1)
        return f"{self.label}_{self.majors[0].value}{self.majors[1].value}_{shape}{split}"

    def suits(self, group: MatmulWorkload) -> bool:
        if (dtypes := self.dtypes(group)) is None or self.split_k < 1:
            return False
        for major, factor, dtype, lines in zip(
            self.majors, group.factors, dtypes, (self.tile_m, self.tile_n), strict=True
        ):
            if major in (Major.K, Major.MN) and not is_same_bits(factor.dtype, dtype):
                return False
            if major is Major.MN and lines * dtype.itemsize % LINE_BYTES:
                return False
        return self.is_possible(group, dtypes)

    def legal_when(self, group: MatmulWorkload) -> Condition:
        if not (self.suits(group) and (dtypes := self.dtypes(group))):
            return NEVER
        legal = has_majors(self.majors)
        legal &= fits_32_bits(
            group, self.gpu, 2 * group.batches, group.batches * group.m, group.batches * group.n, group.k
        )
        least, most = self.limits(group)
        legal &= at_least(group.k, least) & at_most(group.elements, most)
        for major, factor, dtype in zip(self.majors, group.factors, dtypes, strict=True):
            if major is Major.PACKED:
                legal &= at_most(packed_bytes(factor, dtype), self.gpu.index_limit // 2)
        return legal

    def limits(self, group: MatmulWorkload) -> tuple[int, int]:
        """The least K at which every part has a step, and the most results, so that tiles count in 32 bits."""
        least = (self.split_k - 1) * LINE_BYTES // self._dtypes(group)[0].itemsize + 1
        most = self.gpu.index_limit * 16 if self.split_k == 1 else self.gpu.index_limit // 8
        return least, min(most, MAX_PARTIAL_SUMS // self.split_k) if self.splits_in_scratch else most

    def _dtypes(self, group: MatmulWorkload) -> tuple[DType, DType]:
        dtypes = self.dtypes(group)
        assert dtypes, "it suits the group"
        return dtypes

    def described(self, group: MatmulWorkload) -> Work:
        return self.work(group, self._dtypes(group))

    def build(self, group: MatmulWorkload, facts: Facts) -> Kernel:
        dtypes = self._dtypes(group)
        launches, factors, size = list[Launch](), list(group.factors), ZERO
        if self.splits_in_scratch:
            size = group.elements * (self.split_k * Combiner.of(group.term).dtype.itemsize)
            size = ceil_div(size, SCRATCH_ALIGNMENT) * SCRATCH_ALIGNMENT
        for side in (side for side, major in enumerate(self.majors) if major is Major.PACKED):
            launch, factors[side], taken = pack(factors[side], dtypes[side], WORKSPACE.size + size, self.gpu, facts)
            launches, size = [*launches, launch], size + taken
        launches.append(self.main_launch(group, factors, dtypes, facts))
        if self.splits_in_scratch:
            launches.append(add_parts(group, self.split_k, self.gpu, facts, f"add_{self.split_k}_parts"))
        return Kernel(self.name, tuple(launches), size)

    @property
    def stage_bytes(self) -> int:
        return (self.tile_m + self.tile_n) * LINE_BYTES

    def shared_tiles(self, ring: Ring, factors: Sequence[Factor], dtypes: Sequence[DType]) -> list[SharedTile]:
        parts = zip(
            (0, self.tile_m * LINE_BYTES), (self.tile_m, self.tile_n), self.majors, dtypes, factors, strict=True
        )
        return [
            SharedTile(ring, start, lines, major is Major.MN, dtype, factor)
            for start, lines, major, dtype, factor in parts
        ]

    def steps_of(self, b: Builder, group: MatmulWorkload, depth: int, part: Value) -> tuple[Value, Value]:
        """The first step along K of one part of a split, and how many it has."""
        steps = ceil_div(group.k, depth)
        each, extra = b.size(steps // self.split_k, name="k_steps"), b.size(steps % self.split_k)
        if self.split_k == 1:
            return part.like(0), each
        return part * each + apply("minimum", part, extra), each + (part < extra).to(each.dtype)


@functools.lru_cache(256)
def _answer(*question: Hashable) -> list[dict[Any, Work]]:
    return []


@dataclass(frozen=True)
class Tile:
    batch_number: Value
    batch: Point
    row: Value
    column: Value

    def settled(self, b: Builder) -> Tile:
        """For a loop, into which the compiler would otherwise move the divisions."""
        batch = {axis: b.settled(at) for axis, at in self.batch.items()}
        return Tile(self.batch_number, batch, b.settled(self.row), b.settled(self.column))


@dataclass(frozen=True)
class Tiles:
    """The result, cut into tiles of `height` by `width`."""

    group: MatmulWorkload
    height: int
    width: int

    @property
    def count(self) -> Size:
        return self.group.batches * ceil_div(self.group.m, self.height) * ceil_div(self.group.n, self.width)

    def locate(self, b: Builder, number: Value) -> Tile:
        """Tiles are numbered down the columns of one swath of rows after another."""
        down, across = ceil_div(self.group.m, self.height), ceil_div(self.group.n, self.width)
        matrix, rest = b.divide(number, down * across) if self.group.batch else (number.like(0), number)
        most = max(_SWATH // self.height, 1)
        if b.facts.bounds(down).high <= most:
            column, row = b.divide(rest, down)
        else:
            swath, rest = b.divide(rest, sizes.minimum(down, most) * across)
            height = apply("minimum", b.size(down, name="tiles_down") - swath * most, rest.like(most))
            column, row = rest // height, swath * most + rest % height
        return Tile(matrix, b.unflatten(matrix, self.group.batch), row * self.height, column * self.width)
