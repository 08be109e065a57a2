"""What the schedules for matmuls share: the operands' major orders, how the result is cut into tiles, and split K."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import DType, NDArray
from bucketc.ir.graph.grouped import TILE_HEIGHTS
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel, Launch, Ring
from bucketc.ir.kernel.values import TRUE, Value, apply, least
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import LINE_BYTES, Gpu
from bucketc.lower.schedules.common.loops.reach import fits_32_bits
from bucketc.lower.schedules.common.matmul.factor import Factor
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import (
    MatmulSizes,
    Work,
    matmul_seconds,
)
from bucketc.lower.schedules.gpu.matmul.choosing.split_choice import IN_SIZES, MAX_PARTIAL_SUMS, best_split
from bucketc.lower.schedules.gpu.matmul.operands.im2col import reach_of
from bucketc.lower.schedules.gpu.matmul.operands.loader import Loader, OperandTile
from bucketc.lower.schedules.gpu.matmul.operands.majors import (
    DECODED,
    PACKED,
    Major,
    Majors,
    has_majors,
    tensor_core_dtypes,
    tuned_orders,
)
from bucketc.lower.schedules.gpu.matmul.operands.pack_operand import Packing
from bucketc.lower.schedules.gpu.matmul.operands.reader import is_same_bits
from bucketc.lower.schedules.gpu.matmul.split import PADDED, KSplit, partial_sums
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, at_least, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Size, ceil_div

_SWATH = 2048  # Rows. Tiles that run together cover about a square of the result, so they share operands in L2.
_TILES = 8  # Down a swath of groups.


FILL = 0  # As `split_k`: the host picks as many parts as fill the GPU, which may be just one.
SPLITS = range(7)
DEEP_SPLITS = (*SPLITS, 16, 64)
Factors = Sequence[Sequence[Factor]]  # For the rows and for the columns, as the main loop finds them.
Choices = Mapping[str, Sequence[int]]  # The values that each field is to take.


@dataclass(frozen=True)
class Tiling(GpuSchedule[MatmulWorkload]):
    """A block works on `tile_m` by `tile_n` results. With `split_k`, that many blocks each sum a part of K.

    Several contractions share the `tile_n` columns out between them.
    """

    reduces_rows: ClassVar[bool] = False  # Whether its prologue can work out a norm.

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
    def default_choices(cls, group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Choices | None:
        """Those of them that the cost model may pick with no timing."""
        return cls.choices(group, gpu, majors)

    @classmethod
    def candidates(cls, group: MatmulWorkload, gpu: Gpu) -> Iterator[Self]:
        for majors in tuned_orders(group, gpu):
            if not has_majors(majors).under(group.facts_with_flags).is_false:
                yield from cls.contenders(group, gpu, majors, cls.choices(group, gpu, majors))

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
            kept.append(cls.contenders(group, gpu, majors, cls.default_choices(group, gpu, majors)))
        return kept[0]

    @property
    def variant(self) -> Hashable:
        return self.majors

    @property
    def kind(self) -> Hashable:
        return self.label, min(self.split_k, 2)

    def cost(self, group: MatmulWorkload, shapes: Shapes) -> NDArray:
        return np.asarray(self.costs([self], group, shapes)[0])

    @classmethod
    def costs(cls, schedules: Sequence[Self], group: MatmulWorkload, shapes: Shapes) -> NDArray:
        given = MatmulSizes(*(np.maximum(shapes[n], 1) for n in (group.matrices, group.rows_each, group.n, group.k)))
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
        self, group: MatmulWorkload, factors: Factors, dtypes: tuple[DType, DType], split: KSplit, facts: Facts
    ) -> Launch:
        raise NotImplementedError

    def can_read_across(self, dtype: DType) -> bool:
        """Whether its main loop takes an MN-major tile."""
        return dtype.itemsize == 2

    @property
    def splits_in_scratch(self) -> bool:
        return self.split_k != 1

    @property
    def lines(self) -> tuple[int, int]:
        """Of the rows' operand and of the columns', in a stage."""
        return self.tile_m, self.tile_n

    @property
    def name(self) -> str:
        shape = f"{self.tile_m}x{self.tile_n}" + f"x{self.stages}" * bool(self.stages)
        split = f"_split{self.split_k or ''}" * (self.split_k != 1)
        return f"{self.label}_{self.majors[0].value}{self.majors[1].value}_{shape}{split}"

    def tiles(self, group: MatmulWorkload) -> Tiles:
        return Tiles(group, self.lines[0], self.lines[1] // len(group.terms))

    def is_across(self, group: MatmulWorkload, side: int, dtype: DType) -> bool:
        """Whether an operand is read as MN-major. A copy keeps its order where it can, which makes it faster."""
        major, usually = self.majors[side], group.usual_factors[side].usually_mn_major
        if major is Major.PACKED:
            return usually and self._fits_across(group, side, dtype)
        return major is Major.MN or (usually and major in (Major.LOOSE, Major.COMPUTED))

    def _fits_across(self, group: MatmulWorkload, side: int, dtype: DType) -> bool:
        lines = self.lines[side] // len(group.factors_of(side))
        is_whole = lines * dtype.itemsize % LINE_BYTES == 0 and not group.factors[side].is_grouped
        return self.can_read_across(dtype) and is_whole

    def suits(self, group: MatmulWorkload) -> bool:
        if (dtypes := self.dtypes(group)) is None or self.split_k < 0 or self.lines[1] % (8 * len(group.terms)):
            return False
        if group.groups and self.lines[0] not in TILE_HEIGHTS:
            return False
        return all(self._can_read(group, *each) for each in enumerate(dtypes)) and self.is_possible(group, dtypes)

    def _can_read(self, group: MatmulWorkload, side: int, dtype: DType) -> bool:
        major, factor, is_across = self.majors[side], group.factors[side], self.is_across(group, side, dtype)
        if factor.statistics and (side or major is Major.PACKED or not self.reduces_rows):
            return False
        if major in (Major.PACKED, Major.ANY):
            return True
        own = (Major.IM2COL if factor.is_im2col else Major.COMPUTED) if factor.is_computed else None
        if own is not (major if major in (Major.IM2COL, Major.COMPUTED) else None):
            return False
        if not is_same_bits(factor.dtype, dtype):
            return False
        if major in (Major.LOOSE, Major.COMPUTED) and (dtype.itemsize > 4 or not dtype.is_float):
            return False
        if major is Major.LOOSE and not group.has_loose_runs[side]:
            return False
        return not is_across or self._fits_across(group, side, dtype)

    def legal_when(self, group: MatmulWorkload) -> Condition:
        if not (self.suits(group) and (dtypes := self.dtypes(group))):
            return NEVER
        legal = has_majors(self.majors) & within_reach(group, self.gpu)
        shallowest, most = self.limits(group)
        legal &= at_least(group.k, shallowest) & at_most(group.elements, most)
        if self.majors[0] is Major.IM2COL:
            legal &= at_most(reach_of(group.factors[0]), self.gpu.index_limit)
        for side, dtype in enumerate(dtypes):
            if self.majors[side] is Major.PACKED:
                legal &= at_most(
                    self._packing(group, group.factors[side], side, dtype).bytes, self.gpu.index_limit // 2
                )
        return legal

    def limits(self, group: MatmulWorkload) -> tuple[int, int]:
        """The least K at which every part has a step, and the most results, so that tiles count in 32 bits."""
        if self.split_k <= 1:
            return 1, self.gpu.index_limit * 16 // len(group.terms)
        most = self.gpu.index_limit // 8
        most = min(most, MAX_PARTIAL_SUMS // self.split_k) if self.splits_in_scratch else most
        return (self.split_k - 1) * self.depth(group) + 1, most // len(group.terms)

    def depth(self, group: MatmulWorkload) -> int:
        """Of one step."""
        return LINE_BYTES // self._dtypes(group)[0].itemsize

    def _dtypes(self, group: MatmulWorkload) -> tuple[DType, DType]:
        dtypes = self.dtypes(group)
        assert dtypes, "it suits the group"
        return dtypes

    def loading_cycles(self, group: MatmulWorkload, dtypes: tuple[DType, DType]) -> float:
        """What a multiprocessor's threads spend on the operands of one step, where they do more than start vectors."""
        each = {Major.ANY: 20, Major.LOOSE: 8 if dtypes[0].itemsize < 4 else 4, Major.COMPUTED: 1}
        sides = zip(self.majors, self.lines, group.factors, strict=True)
        instructions = sum(lines * (each[major] + x.instructions) for major, lines, x in sides if major in each)
        instructions += self.lines[0] * dtypes[0].itemsize // 3 * (self.majors[0] is Major.IM2COL)
        return instructions * LINE_BYTES / dtypes[0].itemsize / 100

    def described(self, group: MatmulWorkload) -> Work:
        dtypes = self._dtypes(group)
        sides = [(x.bytes_read / dtype.itemsize) for x, dtype in zip(group.factors, dtypes, strict=True)]
        is_turned = any(
            self.is_across(group, k, dtypes[k]) != x.usually_mn_major for k, x in enumerate(group.usual_factors)
        )
        work, decodes_first = self.work(group, dtypes), self.majors == DECODED
        return work._replace(
            split=self.split_k,
            parts_in_scratch=self.splits_in_scratch,
            packs=(self.majors == PACKED) * (1.5 if is_turned else 1),
            decodes=decodes_first * (1 + sides[1]),
            straddles=work.straddles or self.majors == PACKED or not group.has_whole_lines,
            row_bytes=sides[0] * (1.5 if group.factors[0].statistics else 1),
            column_bytes=1 if decodes_first else sides[1],
            row_reuse=windows[1] if (windows := group.factors[0].windows) else 1,
            contractions=len(group.terms),
            setup=work.setup + 100 * self.tile_m * bool(group.factors[0].statistics),
        )

    def _packing(self, group: MatmulWorkload, factor: Factor, side: int, dtype: DType) -> Packing:
        return Packing(group, factor, dtype, self.is_across(group, side, dtype))

    def _split(self, group: MatmulWorkload) -> KSplit:
        steps, count = ceil_div(group.k, self.depth(group)), sizes.as_size(self.split_k)
        if self.split_k == FILL:
            work, results = self.described(group), partial_sums(group, PADDED)
            count = best_split(self.gpu, work, self.tiles(group).count, steps, results, IN_SIZES)
        return KSplit(group, steps, count, self.splits_in_scratch, PADDED if self.split_k == FILL else 1)

    def build(self, group: MatmulWorkload, facts: Facts) -> Kernel:
        dtypes, split, launches = self._dtypes(group), self._split(group), list[Launch]()
        split = replace(split, count=facts.simplify(split.count))
        factors, size = [list(group.factors_of(side)) for side in (0, 1)], split.bytes
        for side, (major, own) in enumerate(zip(self.majors, factors, strict=True)):
            for k, factor in enumerate(own):
                if major is Major.LOOSE:
                    own[k] = group.as_usual(factor)
                elif major is Major.PACKED:
                    packing = self._packing(group, factor, side, dtypes[side])
                    launch, own[k], taken = packing.build(WORKSPACE.size + size, self.gpu, facts)
                    launches, size = [*launches, launch], size + taken
        launches.append(self.main_launch(group, factors, dtypes, split, facts))
        if split.bytes != 0:
            launches.append(split.add_parts(self.gpu, facts))
        return Kernel(self.name, tuple(launches), size)

    @property
    def stage_bytes(self) -> int:
        return (self.tile_m + self.tile_n) * LINE_BYTES

    def loaders(
        self, group: MatmulWorkload, ring: Ring, factors: Factors, dtypes: Sequence[DType]
    ) -> tuple[list[OperandTile], list[list[Loader]]]:
        """For the rows and for the columns: their tile in a stage, and what fills it."""
        starts, tiles, loaders = (0, self.lines[0] * LINE_BYTES), [], []
        for side, (major, own, dtype) in enumerate(zip(self.majors, factors, dtypes, strict=True)):
            tiles.append(
                OperandTile.of(ring, starts[side], self.lines[side], self.is_across(group, side, dtype), dtype)
            )
            loaders.append([Loader(*each, major) for each in zip(tiles[-1].parts(len(own)), own, strict=True)])
        return tiles, loaders


def within_reach(group: MatmulWorkload, gpu: Gpu) -> Condition:
    """Where there is a step to take, and tiles count in 32 bits."""
    counts = 2 * group.batches, group.batches * group.m, group.batches * group.n, group.k
    is_small = at_most(group.elements, gpu.index_limit * 16 // len(group.terms))
    if group.groups:  # Each may add a tile.
        is_small &= at_most(group.groups.axis.extent * group.n, gpu.index_limit)
    return fits_32_bits(group, gpu, *counts) & at_least(group.k, 1) & is_small


@functools.lru_cache(256)
def _answer(*question: Hashable) -> list[dict[Any, Work]]:
    return []


@dataclass(frozen=True)
class Tile:
    batch_number: Value
    batch: Point
    row: Value
    column: Value
    end: Value  # Of the rows.
    exists: Value = TRUE

    @property
    def lines(self) -> tuple[Value, Value]:
        return self.row, self.column

    def settled(self, b: Builder) -> Tile:
        """For a loop, into which the compiler would otherwise move the divisions."""
        batch = {axis: b.settled(at) for axis, at in self.batch.items()}
        return replace(self, batch=batch, row=b.settled(self.row), column=b.settled(self.column))


@dataclass(frozen=True)
class Tiles:
    """The result, cut into tiles of `height` by `width`."""

    group: MatmulWorkload
    height: int
    width: int

    @property
    def count(self) -> Size:
        return self.group.batches * self.group.row_tiles(self.height) * ceil_div(self.group.n, self.width)

    def count_on_device(self, b: Builder) -> Value:
        """Of groups, for which the host knows only a bound."""
        assert self.group.groups
        return self.group.groups.tiles(b, self.group.m, self.height) * b.size(ceil_div(self.group.n, self.width))

    def locate(self, b: Builder, number: Value) -> Tile:
        """Tiles are numbered down the columns of one swath of rows after another."""
        down, across = ceil_div(self.group.m, self.height), ceil_div(self.group.n, self.width)
        if self.group.groups:
            return self._among_groups(b, number, across)
        matrix, rest = b.divide(number, down * across) if self.group.batch else (number.like(0), number)
        most = max(_SWATH // self.height, 1)
        if b.facts.bounds(down).high <= most:
            column, row = b.divide(rest, down)
        else:
            swath, rest = b.divide(rest, sizes.minimum(down, most) * across)
            height = apply("minimum", b.size(down, name="tiles_down") - swath * most, rest.like(most))
            column, row = rest // height, swath * most + rest % height
        batch, end = b.unflatten(matrix, self.group.batch), b.size(self.group.m)
        return Tile(matrix, batch, row * self.height, column * self.width, end)

    def _among_groups(self, b: Builder, number: Value, across: Size) -> Tile:
        """Those that exist have the first numbers."""
        assert self.group.groups
        down, (swath, rest) = self.group.groups.tiles(b, self.group.m, self.height), b.divide(number, across * _TILES)
        height = apply("maximum", least(down - swath * _TILES, _TILES), rest.like(1))
        own = self.group.row_tile(b, number, swath * _TILES + rest % height, self.height)
        column = least(rest // height, b.size(across - 1)) * self.width
        return Tile(own.matrix, own.batch, own.top, column, own.end, number < down * b.size(across))
