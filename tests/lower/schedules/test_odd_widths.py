"""Rows whose length is no multiple of a vector's, for elementwise work and for reductions down columns."""

import dataclasses

import pytest
from support import TOY, Runner, random_array, with_layout

import bucketc as bc
from bucketc.lower.schedules.common.loops.reach import Reach
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.lower.schedules.gpu.elementwise.flat import Flat
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed
from bucketc.symbolic.conditions import ALWAYS

ON_GPUS = ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)]
ROOMY = dataclasses.replace(TOY, index_limit=1 << 20)


def check(target, function, shapes, dtype, make, lengths):
    """That the schedule runs at each length of a row, and is right."""

    def policy(space):
        return [(ALWAYS, make(space.target)), *default_rules(space)]

    runner = Runner(target, function, *((shape, dtype) for shape in shapes), gpu=ROOMY, policy=policy)
    for n in lengths:
        sizes = {"A": 3, "M": 21, "N": n}
        arrays = [random_array([sizes.get(x, x) for x in shape], dtype, seed=k) for k, shape in enumerate(shapes)]
        runner.check(*arrays, ulps=16)
    assert runner.fn.stats().buckets[0].hits == len(lengths)
    runner.check(*(with_layout(x, "padded") for x in arrays), ulps=16)


def views(x, scale, shift):
    return bc.roll(x, 3, axis=-1) * scale + bc.flip(x, axis=-1) + shift


@pytest.mark.parametrize("target", ON_GPUS)
@pytest.mark.parametrize("reach, dtype", [(Reach.RAGGED, "bfloat16"), (Reach.RAGGED, "int32"), (Reach.SCALARS, "int8")])
def test_elementwise_work_by_rows(target, reach, dtype):
    shapes = ("A", "M", "N"), ("A", 1, "N"), ("M", 1)
    check(target, views, shapes, dtype, lambda gpu: Flat(gpu, reach, 64, 2, by_rows=True), (33, 63, 65, 130))


def centred_and_greatest(x):
    return x - bc.mean(x, axis=1, keepdims=True), bc.max(x, axis=1)


@pytest.mark.parametrize("target", ON_GPUS)
@pytest.mark.parametrize("split", Split)
def test_columns_by_combs(target, split):
    def make(gpu):
        return Streamed(gpu, Reach.SCALARS, True, 4, 32, 2, split, 64, teeth=4)

    check(target, centred_and_greatest, [("A", "M", "N")], "float32", make, (32, 33, 63, 70))


def weighted_norm(x, weight):
    return bc.layer_norm(x.reshape(x.shape[0], -1)).reshape(x.shape) * weight


@pytest.mark.parametrize("target", ON_GPUS)
@pytest.mark.parametrize("split", [Split.NONE, Split.LAUNCHES])
def test_rows_of_several_ragged_runs(target, split):
    def make(gpu):
        return Streamed(gpu, Reach.RAGGED, False, 32, 32, 2, split, 8)

    check(target, weighted_norm, [("A", "M", "N"), ("M", 1)], "bfloat16", make, (9, 15, 42))


@pytest.mark.parametrize("target", ON_GPUS)
def test_combs_that_overlap_may_overwrite_their_input(target):
    runner = Runner(target, lambda x: bc.softmax(x, axis=0), (("M", "N"), "float32"), gpu=TOY)
    x = random_array((40, 83), "float32")
    want, placed = runner(x), runner.place(x)
    runner.fn(placed, out=placed)
    assert "_by2" in str(runner.fn.explain(placed))
    assert runner.fetch(placed).tolist() == want.tolist()


@pytest.mark.parametrize("target", ON_GPUS)
@pytest.mark.parametrize("count", [2, 4])
def test_a_points_interleaved_writes_are_one_store(target, count):
    def function(x, scale):
        return bc.stack([x * scale + k for k in range(count)], axis=-1)

    runner = Runner(target, function, (("M", "N"), "float16"), (("N",), "float16"), gpu=TOY)
    arrays = random_array((9, 37), "float16"), random_array((37,), "float16")
    runner.check(*arrays)
    assert "_joined" in str(runner.fn.explain(*map(runner.place, arrays)))
