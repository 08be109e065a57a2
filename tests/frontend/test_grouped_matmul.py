"""Grouped matmuls in every main loop, and matmuls that look their matrices up."""

from itertools import pairwise

import numpy as np
import pytest
from support import SMALL_HOPPER, Runner, random_array, with_layout

import bucketc as bc
from bucketc.ir.graph.grouped import GroupedMatMul
from bucketc.strategies import Pinned

LENGTHS = [[3, 0, 70, 1, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 300], [1, 1, 1, 1, 1], [64, 128, 0, 129, 7]]


def experts(a, weights, starts):
    return bc.grouped_matmul(a, weights.mT, starts)


def runner(target, function=experts, dtype="bfloat16", shapes=(("T", 72), ("G", 40, 72)), **options):
    gpu = options.pop("gpu", None if target == "cpu" else SMALL_HOPPER)
    return Runner(
        target,
        function,
        *((x, dtype) for x in shapes),
        ((count + 1 if isinstance(count := shapes[1][0], int) else "G + 1",), "int32"),
        gpu=gpu,
        **options,
    )


def arrays(lengths, dtype="bfloat16", spare=0):
    starts = np.cumsum([0, *lengths], dtype="int32")
    return random_array((starts[-1] + spare, 72), dtype), random_array((len(lengths), 40, 72), dtype, 1), starts


def test_the_evaluator_multiplies_each_group_and_leaves_zeros():
    a, weights, starts = arrays(LENGTHS[0], "float32", spare=2)
    want = [a[i:j] @ w.T for w, (i, j) in zip(weights, pairwise(starts), strict=True)]
    np.testing.assert_array_equal(experts(a, weights, starts), np.vstack([*want, np.zeros((2, 40))]))


@pytest.mark.slow_except("bfloat16")
@pytest.mark.parametrize("dtype", ["bfloat16", "float32", "int32"])
def test_the_default_buckets(target, dtype):
    run = runner(target, dtype=dtype)
    for k, lengths in enumerate([*LENGTHS, [9], [2, 0] * 20]):
        run.check_exactly(*arrays(lengths, dtype, spare=k % 2 * 5))
    assert not any("streamed" in x.kernel or "loops" in x.kernel for x in run.fn.stats().buckets if x.hits and x.group)


PINNED = {
    "wgmma": Pinned("wgmma", tile_m=128, tile_n=32, stages=2),
    "ping-pong": Pinned("wgmma", tile_m=64, tile_n=32, teams=2, stages=2),
    "swapped": Pinned("wgmma", tile_m=64, tile_n=32, swapped=1, stages=2),
    "mma": Pinned("mma", tile_m=16, tile_n=32, split_k=2, stages=2),
    "few_rows": Pinned("few_rows", tile_m=8, tile_n=16, split_k=1, warps=4, stages=1),
}


@pytest.mark.slow_except("wgmma")
@pytest.mark.parametrize("name", PINNED)
@pytest.mark.parametrize("target", ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)])
def test_each_main_loop(target, name):
    run = runner(target, strategy=PINNED[name])
    for lengths in LENGTHS:
        run.check_exactly(*arrays(lengths))
    assert PINNED[name].name in run.fn.explain(*map(run.place, arrays(LENGTHS[0])))


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["transposed", "strided", "misaligned"])
def test_any_layout(target, layout):
    a, weights, starts = arrays(LENGTHS[4], spare=8)
    run = runner(target)
    run.check_exactly(with_layout(a, layout), weights, with_layout(starts, layout))
    run.check_exactly(a, with_layout(weights, layout), starts)


@pytest.mark.slow
def test_with_a_gather_before_and_work_after(target):
    def layer(x, weights, starts):
        rows = x[bc.arange(2 * x.shape[0]) * 7 % x.shape[0]]
        return (bc.maximum(experts(rows, weights, starts), 0) + weights[0, :, 0]).reshape(x.shape[0], 2, 40)

    run, (a, weights, starts) = runner(target, layer), arrays([4, 0, 70, 2, 0])
    run.check_exactly(a[:38], weights, starts)


@pytest.mark.parametrize("starts", [[0, 9, 4, 12], [1, 2, 3, 12], [0, 4, 9, 13], [0, -5, 1 << 30, -(1 << 31)]])
def test_bad_starts_are_reported(target, starts):
    run, (a, weights, good) = runner(target), arrays([4, 4, 4])
    with pytest.raises(IndexError, match="out of range"):
        run(a, weights, np.array(starts, "int32"))
        run.fn.check()
    run.check_exactly(a, weights, good)


@pytest.mark.slow
@pytest.mark.parametrize("shapes", [((1, 1), (1, 1, 1)), ((4, 1), (3, 5, 1)), ((1, 6), (2, 1, 6))])
def test_fixed_sizes_of_1(target, shapes):
    starts = np.minimum(np.arange(shapes[1][0] + 1, dtype="int32") * 2, shapes[0][0])
    runner(target, dtype="float32", shapes=shapes).check_exactly(*(random_array(x, "float32") for x in shapes), starts)


def test_bad_shapes_are_refused():
    a, weights, starts = arrays([2, 2])
    for given in (a, weights, starts), (a, weights.mT, starts[1:]), (a[0], weights.mT, starts):
        with pytest.raises(ValueError, match="grouped_matmul"):
            bc.grouped_matmul(*given)


@pytest.mark.parametrize("side", ["right", "left"])
def test_matrices_that_are_looked_up_are_not_copied(target, side):
    def looked_up(x, weights, chosen):
        return x[:, None] @ weights[chosen].mT if side == "right" else weights[chosen] @ x[..., None]

    specs = (("T", 72), "bfloat16"), ((5, 40, 72), "bfloat16"), (("T",), "int64")
    run = Runner(target, looked_up, *specs, gpu=None if target == "cpu" else SMALL_HOPPER, dims={"T": (0, 512)})
    a, weights, _ = arrays(LENGTHS[0])
    run.check_exactly(a, weights, np.random.default_rng(0).integers(-5, 5, len(a)))
    assert run.fn.memory(T=500).scratch < 500 * weights[0].nbytes // 4


def test_it_is_stored_as_json():
    graph = bc.Graph.from_json(runner("cpu").graph.to_json())
    assert any(isinstance(node, GroupedMatMul) for node in graph.nodes)
