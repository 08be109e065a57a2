"""The major orders in which a matmul's schedules read its operands."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from enum import Enum

from bucketc.ir.dtypes import DType, float16, float32
from bucketc.ir.plan import K_MAJOR, MN_MAJOR
from bucketc.ir.targets import Gpu
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.symbolic.conditions import Condition, all_of, is_set


class Major(Enum):
    """How a schedule reads an operand."""

    K = "k"  # K-major, in aligned runs.
    MN = "t"  # M-major or N-major, in aligned runs.
    PACKED = "p"  # K-major, from a copy in scratch memory unless it is so already.
    ANY = "s"  # One element at a time, with any strides.


Majors = tuple[Major, Major]


def has_majors(majors: Majors) -> Condition:
    """When both operands can be read so."""
    flags = {Major.K: K_MAJOR, Major.MN: MN_MAJOR}
    return all_of(is_set(flags[major][side]) for side, major in enumerate(majors) if major in flags)


def tensor_core_dtypes(group: MatmulWorkload, gpu: Gpu) -> tuple[DType, DType] | None:
    """What the operands are given to the tensor cores as. Float16 holds every float8."""
    a, b = (factor.dtype for factor in group.factors)
    if a.is_float8 and not gpu.has_float8_mma:
        return float16, float16
    return (a, b) if a.is_narrow or (a is float32 and group.term.tf32) else None


def major_orders(group: MatmulWorkload, gpu: Gpu) -> Iterator[tuple[Majors, int]]:
    """In order of preference, with how many kernels each may have."""
    left, right = (
        (Major.MN, Major.K) if factor.usually_mn_major else (Major.K, Major.MN) for factor in group.usual_factors
    )
    if tensor_core_dtypes(group, gpu) or group.term.dtype is float32:
        yield from zip(itertools.product(left, right), (13, 5, 1, 1), strict=True)
        yield (Major.PACKED, Major.PACKED), 2
    yield (Major.ANY, Major.ANY), 1


def tuned_orders(group: MatmulWorkload, gpu: Gpu) -> list[Majors]:
    """The two most usual, and those that take the rest."""
    orders = [majors for majors, _ in major_orders(group, gpu)]
    return list(dict.fromkeys([*orders[:2], *orders[-2:]]))
