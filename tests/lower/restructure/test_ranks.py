"""An extreme's position down columns is found in one round."""

import numpy as np
import pytest
from support import H100, TOY, Runner

import bucketc as bc
from bucketc.ir.dtypes import DTYPES, convert
from bucketc.pipeline import Pipeline


def extremes(x):
    return bc.argmax(x, axis=0), bc.argmin(x, axis=0), bc.max(x, axis=0)


def awkward_values(dtype):
    if dtype.is_float:
        return convert(np.array([0.0, -0.0, np.nan, -np.nan, np.inf, -np.inf, 1, -1, -2, 1e-40, -1e-40]), dtype)
    least, greatest = dtype.limits
    return np.array([least, least + 1, 0, 1, greatest - 1, greatest], dtype)


@pytest.mark.slow_except("bfloat16", "uint32")
@pytest.mark.parametrize("target", ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("name", ["bfloat16", "float32", "int8", "int32", "uint32", "bool"])
def test_ties_go_to_the_first_and_nan_wins(target, name):
    runner, values = Runner(target, extremes, (("M", "N"), name), gpu=TOY), awkward_values(DTYPES[name])
    for shape in (2, 512), (5, 301), (300, 8):
        runner.check(values[np.random.default_rng(0).integers(len(values), size=shape)])


@pytest.mark.parametrize("dtype, rounds", [("float16", [2, 1]), ("float64", [2]), ("int64", [2])])
def test_a_key_has_room_for_32_bits(dtype, rounds):
    graph = bc.trace(extremes, bc.Spec(("M", "N"), dtype))
    assert [len(group.stages) for group in Pipeline(graph, {}, H100).to_versions(graph).groups] == rounds
