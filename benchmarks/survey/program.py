"""A PyTorch function with symbolic inputs: how it is exported, and the shapes and inputs that it is run at."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import torch
from torch.export import Dim

Sizes = Mapping[str, int]
Range = tuple[int, int]

LEAST_BYTES, MOST_BYTES = 1e6, 500e6
_DRAWS = 4000


@dataclass(frozen=True)
class Input:
    """Each axis is a number, which is fixed, or a name with an optional factor, such as "N" or "2*N"."""

    axes: str
    fill: str = "normal"  # Or "weight", "near_one", "mask", "int8", "index" or "distinct".
    below: str = ""  # The size that indices stay under.
    dtype: torch.dtype | None = None  # Where it is not the program's.

    def shape(self, sizes: Sizes) -> list[int]:
        return [math.prod(sizes.get(x) or int(x) for x in axis.split("*")) for axis in self.axes.split()]

    def dtype_in(self, usual: torch.dtype) -> torch.dtype:
        own = {"mask": torch.bool, "int8": torch.int8, "index": torch.int64, "distinct": torch.int64}
        return self.dtype or own.get(self.fill, usual)

    def random(self, sizes: Sizes, usual: torch.dtype, device: str) -> torch.Tensor:
        shape, dtype = self.shape(sizes), self.dtype_in(usual)
        match self.fill:
            case "index":
                return torch.randint(sizes[self.below], shape, device=device)
            case "distinct":
                return torch.randperm(sizes[self.below], device=device)[: shape[0]].clone()
            case "int8":
                return torch.randint(-127, 128, shape, dtype=dtype, device=device)
            case "mask":
                return torch.rand(shape, device=device) < 0.8
        values = torch.randn(shape, dtype=dtype, device=device)
        if self.fill == "near_one":
            return values.mul_(0.01).add_(1)
        return values.mul_(Input(self.below).shape(sizes)[0] ** -0.5) if self.fill == "weight" else values


@dataclass(frozen=True)
class Form:
    """`work` names the sizes whose product counts the points of a reduction that are never in memory."""

    function: Callable[..., Any]
    inputs: Sequence[Input | str]
    ranges: Mapping[str, Range]
    work: str = ""
    is_matmul: bool = False
    allows: Callable[[Sizes], bool] = field(default=lambda sizes: True)
    keeps_guards: bool = True
    note: str = ""  # What was drawn for it.


@dataclass(frozen=True)
class Program:
    kind: str
    name: str
    form: Form
    dtype: torch.dtype
    shapes: Sequence[Sizes] = ()

    @property
    def inputs(self) -> list[Input]:
        return [Input(each) if isinstance(each, str) else each for each in self.form.inputs]

    def random_inputs(self, sizes: Sizes, device: str) -> list[torch.Tensor]:
        return [each.random(sizes, self.dtype, device) for each in self.inputs]

    def stand_ins(self, sizes: Sizes, device: str = "meta") -> tuple[torch.Tensor, ...]:
        return tuple(torch.empty(x.shape(sizes), dtype=x.dtype_in(self.dtype), device=device) for x in self.inputs)

    def input_bytes(self, sizes: Sizes) -> int:
        return sum(math.prod(x.shape(sizes)) * x.dtype_in(self.dtype).itemsize for x in self.inputs)

    def bytes_moved(self, sizes: Sizes) -> int:
        """Each input once, and each result."""
        return self.input_bytes(sizes) + sum(x.nbytes for x in results_of(self.form.function(*self.stand_ins(sizes))))

    def exported(self, device: str) -> torch.export.ExportedProgram:
        """With every named size dynamic, and with no range. The example's sizes differ, so that none is taken for
        another."""
        function = self.form.function

        class Module(torch.nn.Module):
            def forward(self, *inputs: torch.Tensor) -> Any:
                return function(*inputs)

        example = dict(zip(self.form.ranges, (23, 19, 17, 13, 11, 7), strict=False))
        dynamic = [[Dim.STATIC if axis.isdigit() else Dim.DYNAMIC for axis in x.axes.split()] for x in self.inputs]
        return torch.export.export(Module(), self.stand_ins(example, device), dynamic_shapes=(tuple(dynamic),))

    def draw_shape(self, rng: Random, most_work: float) -> Sizes:
        """The bytes are spread evenly by their logarithm. Half of the sizes are round, and the rest are awkward."""
        wanted = _log_uniform(rng, LEAST_BYTES, MOST_BYTES)
        drawn = ({name: _size(rng, *ends) for name, ends in self.form.ranges.items()} for _ in range(_DRAWS))
        fitting = [x for x in drawn if self.form.allows(x) and self.work(x) <= most_work]
        # The inputs stand in for the whole until the nearest few have had their results worked out.
        fitting.sort(key=lambda sizes: abs(math.log(1.5 * self.input_bytes(sizes) / wanted)))
        return next(sizes for sizes in fitting if LEAST_BYTES <= self.bytes_moved(sizes) <= MOST_BYTES)

    def work(self, sizes: Sizes) -> int:
        return math.prod(Input(self.form.work).shape(sizes))


def results_of(results: Any) -> list[torch.Tensor]:
    return [results] if isinstance(results, torch.Tensor) else list(results)


def _log_uniform(rng: Random, low: float, high: float) -> float:
    return low * (high / low) ** rng.random()


def _size(rng: Random, low: int, high: int) -> int:
    size = int(_log_uniform(rng, low, high + 1))
    unit = 1 << max(size.bit_length() - 3, 0)
    return max(size - size % unit, low) if rng.random() < 0.5 else size
