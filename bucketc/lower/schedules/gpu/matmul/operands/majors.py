"""The major orders in which a matmul's schedules read its operands."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from enum import Enum

from bucketc.ir.dtypes import DType, float16, float32, int32
from bucketc.ir.plan import K_MAJOR, MN_MAJOR, ODD_RUNS
from bucketc.ir.targets import VECTOR_BYTES, Gpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.symbolic.conditions import ALWAYS, Condition, all_of, is_set, multiple_of


class Major(Enum):
    """How a schedule reads an operand."""

    K = "k"  # K-major, in aligned runs.
    MN = "t"  # M-major or N-major, in aligned runs.
    PACKED = "p"  # From an aligned copy in scratch memory, unless it is so already.
    LOOSE = "l"  # From a dense array, in runs that start anywhere.
    COMPUTED = "c"  # Worked out in registers, from aligned vectors of dense arrays.
    IM2COL = "w"  # An image's windows, gathered in aligned runs of channels.
    ANY = "s"  # One element at a time, with any strides.


Majors = tuple[Major, Major]
LOOSE, PACKED, GATHERED = ((major, major) for major in (Major.LOOSE, Major.PACKED, Major.ANY))
DECODED = Major.K, Major.PACKED  # With many rows, quantized weights are worth decoding just once.


def has_majors(majors: Majors) -> Condition:
    """When both operands can be read so."""

    def allows(side: int, major: Major) -> Condition:
        along, across = is_set(K_MAJOR[side]), is_set(MN_MAJOR[side])
        needs = {Major.K: along, Major.MN: across, Major.COMPUTED: along | across, Major.LOOSE: is_set(ODD_RUNS)}
        return along if major is Major.IM2COL else needs.get(major, ALWAYS)

    return all_of(allows(*each) for each in enumerate(majors))


def tensor_core_dtypes(group: MatmulWorkload, gpu: Gpu) -> tuple[DType, DType] | None:
    """What the operands are given to the tensor cores as. Float16 holds every float8."""
    a, b = (factor.dtype for factor in group.factors)
    if a.is_float8 and not gpu.has_float8_mma:
        return float16, float16
    return (
        (a, b)
        if a.is_narrow or (a.itemsize == 1 and group.term.dtype is int32) or (a is float32 and group.term.tf32)
        else None
    )


def major_orders(group: MatmulWorkload, gpu: Gpu) -> Iterator[tuple[Majors, int]]:
    """In order of preference, with how many kernels each may have."""
    left, right = (
        (Major.COMPUTED,) if x.is_computed else (Major.MN, Major.K) if x.usually_mn_major else (Major.K, Major.MN)
        for x in group.usual_factors
    )
    if not (tensor_core_dtypes(group, gpu) or group.term.dtype is float32):
        pass
    elif group.factors[0].is_im2col:  # Packing would store the windows.
        yield from zip(itertools.product([Major.IM2COL], right), (6, 1), strict=False)
    else:
        yield from zip(itertools.product(left, right), (6, 1) if group.has_prologue else (13, 3, 1, 1), strict=False)
        if not group.has_prologue:
            yield LOOSE, 7
        yield PACKED, 2
    yield GATHERED, 1


def usual_majors(group: MatmulWorkload, gpu: Gpu) -> Majors:
    return next(major_orders(group, gpu))[0]


def has_whole_vectors(group: MatmulWorkload, majors: Majors) -> Condition:
    """When both operands' runs are whole vectors long."""
    sides = zip(majors, group.usual_factors, strict=True)
    axes = (x.axes(major is Major.MN or (major is not Major.K and x.usually_mn_major))[0] for major, x in sides)
    return all_of(multiple_of(volume(own), VECTOR_BYTES // group.factors[0].dtype.itemsize) for own in axes)


def tuned_orders(group: MatmulWorkload, gpu: Gpu) -> list[Majors]:
    """The two most usual, and those that take the rest."""
    orders = [majors for majors, _ in major_orders(group, gpu)]
    found = [majors for k, majors in enumerate(orders) if k < 2 or majors in (LOOSE, PACKED, GATHERED)]
    return [found[0], *[DECODED] * may_decode_first(group, found[0]), *found[1:]]


def may_decode_first(group: MatmulWorkload, majors: Majors) -> bool:
    return majors == (Major.K, Major.COMPUTED) and group.factors[1].is_quantized and not group.groups
