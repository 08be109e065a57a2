"""The forms of attention's main loops on the tensor cores, and the order of their tiles."""

import dataclasses

import numpy as np
import pytest
from support import SMALL_HOPPER, Runner, assert_same_bits
from support.attention import arrays, check, kernels_used, specs

import bucketc as bc
from bucketc.reference.tolerance import Expected
from bucketc.strategies import Pinned

TWO = dataclasses.replace(SMALL_HOPPER, multiprocessors=2)
pytestmark = pytest.mark.parametrize("target", ["simulator", pytest.param("lazy_gpu", marks=pytest.mark.gpu)])


def causal(q, k, v):
    return bc.attention(q, k, v, causal=True)


@pytest.mark.slow_except("3")
@pytest.mark.parametrize("groups", [2, 3])
def test_every_tile_is_taken_in_pairs_and_by_length(target, groups):
    strategy = Pinned("wgmma_attention", groups=groups)
    runner = Runner(target, causal, *specs("bfloat16", 32, 1, 1), gpu=TWO, strategy=strategy)
    for batch in 1, 5:  # The second has 15 tiles, which is an odd number and over six rounds.
        check(runner, *arrays(runner, B=batch, L=128 * groups + 3, S=128 * groups + 3))
    assert {name.removesuffix("_in_turns") for name in kernels_used(runner)} == {f"attention_wgmma_{64 * groups}x128"}


@pytest.mark.slow_except("bfloat16")
@pytest.mark.parametrize("dtype, depth", [("bfloat16", 16), ("bool", 16), ("float32", 16), ("float16", 128)])
def test_a_stored_mask_goes_through_the_ring_where_its_rows_are_aligned(target, dtype, depth):
    given = *specs("bfloat16", depth, 2, 1), (("B", 2, "L", "S"), dtype)
    runner = Runner(target, lambda *xs: bc.attention(*xs), *given, gpu=TWO)
    for keys, is_staged in (261, False), (656, True):
        check(runner, *arrays(runner, B=1, L=200, S=keys))
        names = {name for name in kernels_used(runner) if name.startswith("attention_wgmma")}
        assert names and any(name.endswith("_staged") for name in names) == is_staged


@pytest.mark.parametrize("label", ["flash_attention", "wgmma_attention"])
def test_huge_scores_pick_the_greatest_and_leave_other_rows_alone(target, label):
    runner = Runner(
        target, lambda *xs: bc.attention(*xs), *specs("bfloat16", 48, 1, 1), strategy=Pinned(label), gpu=SMALL_HOPPER
    )
    q, k, v = arrays(runner, B=1, L=4, S=140)
    usual, best = runner(q, k, v), np.argmax(q.astype(float) @ k.astype(float).mT, -1)
    q[..., 0, :] *= 2**40
    assert_same_bits(runner(q, k, v), np.concatenate([v[:, :, best[0, 0, :1]], usual[:, :, 1:]], axis=2))


def test_the_error_bound_allows_for_subnormal_weights_and_no_more(target):
    runner = Runner(target, lambda *xs: bc.attention(*xs, scale=1.0), *specs("float16", 16, 1, 1), gpu=SMALL_HOPPER)
    q, k, v = (np.zeros((1, 1, n, 16), "float16") for n in (1, 2, 2))
    q[..., 0], k[..., 1, 0], v[..., 1, :] = 1, -16.25, 64  # The second key's weight is 1.47 of the least float16.
    check(runner, q, k, v)
    assert Expected(runner.graph, (q, k, v)).mismatch([runner(q, k, v) * np.float16(8)])
