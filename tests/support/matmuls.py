"""Operands and GPUs for the tests of matmuls."""

import dataclasses

import numpy as np
from support import random_array

from bucketc.ir.dtypes import as_dtype
from bucketc.ir.targets import Gpu
from bucketc.symbolic.conditions import ALWAYS

E4M3, E5M2 = "float8_e4m3fn", "float8_e5m2"


def small(shape, dtype, seed=0):
    """Numbers so coarse that even the tensor cores' float8 sums of their products are exact."""
    return np.clip(np.round(random_array(shape, "float32", seed)), -2, 2).astype(as_dtype(dtype).dtype)


AMPERE = dataclasses.replace(Gpu.of(80), multiprocessors=4)


def forcing(schedule):
    return lambda space: [(ALWAYS, schedule), *list(space.general())[-2:]]
