"""Attention in every schedule, against the evaluator, and that against PyTorch."""

import dataclasses

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from support import H100, LAYOUTS, SMALL_HOPPER, Runner, assert_same_bits, random_array, with_layout
from support.attention import AMPERE, arrays, check, kernels_used, specs

import bucketc as bc


@pytest.mark.parametrize("mask", [None, "bool", "float64", "causal"])
def test_the_evaluator_agrees_with_torch(mask):
    q, k, v = (random_array(shape, "float64") for shape in [(2, 6, 5, 8), (2, 2, 7, 8), (2, 2, 7, 3)])
    given = np.tri(5, 7, 2, bool) if mask == "causal" else mask and random_array((2, 1, 5, 7), mask)
    tensors = (x if x is None else torch.from_numpy(x) for x in (q, k, v, given))
    want = torch.nn.functional.scaled_dot_product_attention(*tensors, enable_gqa=True)
    got = bc.attention(q, k, v, causal=True) if mask == "causal" else bc.attention(q, k, v, given)
    np.testing.assert_allclose(got, want, atol=1e-13)


@pytest.mark.slow_except("bfloat16", "float32")
@pytest.mark.parametrize(
    "dtype, depth, columns, causal",
    [("bfloat16", 64, 64, True), ("float16", 128, 128, False), ("float16", 40, 24, True), ("float32", 32, 36, True)],
)
def test_every_schedule_is_right(target, dtype, depth, columns, causal):
    runner = Runner(
        target, lambda q, k, v: bc.attention(q, k, v, causal=causal), *specs(dtype, depth, 4, 2, columns), gpu=AMPERE
    )
    for b, length, keys in [(1, 1, 1), (2, 5, 70), (1, 33, 20), (1, 131, 131), (0, 3, 3), (1, 0, 3), (1, 3, 0)]:
        check(runner, *arrays(runner, B=b, L=length, S=keys))
    check(runner, *(with_layout(x, "every_other") for x in arrays(runner, B=1, L=3, S=37)))
    decoding = "attention_mma_16x128" if depth <= 64 and dtype != "float32" else "attention_mma_16x64"
    fast = {decoding, "attention_mma_64x64", *["attention_mma_128x64"] * (dtype != "float32")}
    assert target == "cpu" or kernels_used(runner) == {"empty", "attention_lanes_strided", *fast}


@pytest.mark.slow_except("bfloat16")
@pytest.mark.parametrize("dtype, depth", [("bfloat16", 32), ("float16", 256), ("float32", 8), ("float64", 131)])
def test_decoding_splits_the_keys(target, dtype, depth):
    def decode(q, k, v, mask):
        return bc.attention(q, k, v, mask, causal=True, scale=0.25)

    gpu = dataclasses.replace(SMALL_HOPPER, multiprocessors=16)
    runner = Runner(target, decode, *specs(dtype, depth, 2, 1), (("B", 1, 1, "S"), "bool"), gpu=gpu)
    for length, keys in [(1, 1025), (3, 1100)] if depth < 100 else [(1, 257), (3, 330)]:
        q, k, v, mask = arrays(runner, B=2, L=length, S=keys)
        mask[0, ..., :200], mask[1] = False, length > 1  # Whole parts see no key, and so do whole rows.
        check(runner, q, k, v, mask)
    assert target == "cpu" or all(x.endswith("_split") for x in kernels_used(runner) if x.startswith("attention"))


@pytest.mark.slow_except("bfloat16")
@pytest.mark.parametrize("dtype, depth", [("bfloat16", 64), ("float16", 24), ("float16", 256), ("float32", 40)])
def test_a_short_cache_is_shared_out_among_the_warps_of_one_block(target, dtype, depth):
    def decode(q, k, v, sinks):
        return bc.attention(q, k, v, causal=True, window=(150, 0), sinks=sinks)

    gpu = dataclasses.replace(SMALL_HOPPER, multiprocessors=2)
    runner = Runner(target, decode, *specs(dtype, depth, 4, 1), ((4,), "float32"), gpu=gpu)
    for batch, length, keys in (1, 1, 70), (3, 4, 201):
        check(runner, *arrays(runner, B=batch, L=length, S=keys))
    names = {name for name in kernels_used(runner) if name.startswith("attention")}
    assert target == "cpu" or (names and names <= {"attention_mma_16x64", "attention_mma_16x128"})


@pytest.mark.slow_except("bool-float16")
@pytest.mark.parametrize("dtype", ["float16", "float32"])
@pytest.mark.parametrize("mask_dtype", ["bool", "float32"])
def test_a_row_with_no_keys_gives_zeros(target, dtype, mask_dtype):
    runner = Runner(
        target, lambda *xs: bc.attention(*xs), *specs(dtype, 16), (("B", 4, "L", "S"), mask_dtype), gpu=H100
    )
    q, k, v, mask = arrays(runner, B=2, L=9, S=67)
    mask[0, 1, 2] = mask[1, :, 5, :66] = False if mask_dtype == "bool" else -np.inf
    check(runner, q, k, v, mask)
    assert_same_bits(runner(q, k, v, mask)[0, 1, 2] + 0, np.zeros(16, dtype))


@pytest.mark.slow
@pytest.mark.parametrize("mask_dtype", ["bool", "float16"])
def test_a_mask_of_keys_counts_wherever_its_one_gap_is(target, mask_dtype):
    runner = Runner(
        target, lambda *xs: bc.attention(*xs), *specs("float16", 16, 2, 1), (("B", 1, 1, "S"), mask_dtype), gpu=AMPERE
    )
    for length, gaps in [(3, (0, 15, 16, 127, 128)), (9, (0, 31, 32, 63, 64, 100, 129)), (131, (5, 64, 127, 129))]:
        q, k, v, mask = arrays(runner, B=len(gaps), L=length, S=130)
        mask[...] = mask_dtype == "bool"
        for batch, key in enumerate(gaps):
            mask[batch, ..., key], v[batch, :, key] = False if mask_dtype == "bool" else -np.inf, 1000
        check(runner, q / 8, k, v, mask)
    assert target == "cpu" or kernels_used(runner) >= {"attention_mma_64x64", "attention_mma_128x64"}


def test_the_least_float_as_a_mask_and_huge_scores_stay_finite(target):
    runner = Runner(target, lambda *xs: bc.attention(*xs), *specs("bfloat16", 16, 1, 1), (("S",), "float32"), gpu=H100)
    q, k, v, mask = arrays(runner, B=1, L=2, S=5)
    got = runner(q, k, v, np.full(5, np.finfo("float32").min))
    np.testing.assert_allclose(got[0, 0, 0].astype(float), v.astype(float).mean(2)[0, 0], atol=0.01)
    best = np.argmax(q.astype(float) @ k.astype(float).mT, -1)
    assert_same_bits(runner(q * 2**40, k, v, mask), v[:, :, best[0, 0]])


def test_heads_are_split_and_joined_with_no_copies(target):
    def layer(x, w):
        q, k, v = bc.unstack(bc.permute_dims(x.reshape(*x.shape[:2], 3, 2, 16), (2, 0, 3, 1, 4)))
        joined = bc.permute_dims(bc.attention(q, k, v), (0, 2, 1, 3)).reshape(*x.shape[:2], 32)
        return joined @ w

    dims = {"B": (1, 4), "L": (1, 64)}
    runner = Runner(target, layer, (("B", "L", 96), "float16"), ((32, 8), "float16"), gpu=H100, dims=dims, stored=True)
    check(runner, *arrays(runner, B=2, L=19))
    assert len(runner.outline.groups) == 2


def test_a_cache_is_updated_in_place_and_read_up_to_its_length(target):
    def step(q, new, cache, past):
        end = past.shape[0] + q.shape[1]
        cache = bc.at(cache)[:, :, past.shape[0] : end].set(new)
        return bc.attention(q, cache[0, :, :end], cache[1, :, :end], causal=True), cache

    shapes = (4, "seq", 16), (2, 2, "seq", 16), (2, 2, 40, 16), ("past", 0)
    runner = Runner(target, step, *((shape, "float16") for shape in shapes), gpu=H100)
    q, new = random_array((4, 9, 16), "float16"), random_array((2, 2, 9, 16), "float16")
    cache, want = runner.place(np.full((2, 2, 40, 16), np.nan, "float16")), bc.attention(q, *new, causal=True)
    for start, end in [(0, 7), (7, 8), (8, 9)]:
        given = q[:, start:end].copy(), new[:, :, start:end].copy(), np.zeros((start, 0), "float16")
        ours, news, past = map(runner.place, given)
        got, same = runner.fn(ours, news, cache, past, out=(None, cache))
        assert same is cache
        np.testing.assert_allclose(runner.fetch(got), want[:, start:end], atol=5e-3)
    assert "unchanged" in kernels_used(runner) and len(runner.outline.groups) == 3


@pytest.mark.slow
@pytest.mark.parametrize("target", ["cpu", "simulator", pytest.param("lazy_gpu", marks=pytest.mark.gpu)])
@settings(max_examples=settings().max_examples // 2)
@given(data=st.data())
def test_any_shapes_and_layouts(target, data):
    def draw(*choices):
        return data.draw(st.sampled_from(choices))

    dtype, depth = draw("float16", "bfloat16", "float32", "float8_e4m3fn"), draw(1, 8, 24, 80, "D")
    shapes = (draw("B", 1), draw(4, "H"), "L", depth), (draw("B", 1, "C"), draw(1, 2, "G"), "S", depth)
    shapes += ((*shapes[1][:2], draw("S", "T"), draw(depth, 1, 16, "E")),)
    mask = draw((), (("L", "S"),), (("B", 1, 1, "S"),), ((shapes[0][1], "L", 1),))
    causal, scale = draw(False, True), draw(None, -0.5)
    runner = Runner(
        target,
        lambda *xs: bc.attention(*xs, causal=causal, scale=scale),
        *((shape, dtype) for shape in shapes),
        *((shape, draw("bool", dtype)) for shape in mask if "B" not in shape or "B" in shapes[0]),
        gpu=SMALL_HOPPER,
        stored=draw(False, True),
    )
    for _ in range(2):
        sizes = {
            "B": draw(1, 2),
            "H": 4,
            "G": draw(1, 2, 4),
            "L": draw(1, 3, 18),
            "D": draw(0, 5, 16, 72),
            "E": draw(3, 8),
        }
        sizes |= {"C": draw(1, sizes["B"]), **dict.fromkeys("ST", draw(1, 2, 63, 65, 270))}
        layouts = draw(["dense"], ["dense", "padded"], LAYOUTS)
        check(runner, *(with_layout(x, draw(*layouts)) for x in arrays(runner, **sizes)))


def test_a_constant_mask_takes_no_memory(target):
    def masked(q, k, v):
        shape = q.shape[2], k.shape[2]
        return tuple(bc.attention(q, k, v, bc.full(shape, value)) for value in (True, False, 0.0, 1.0))

    runner = Runner(target, masked, *specs("float32", 4, 1, 1))
    check(runner, *arrays(runner, B=1, L=3, S=4))
    assert not runner.outline.slots


def test_batch_invariance_leaves_the_keys_whole():
    strategy = bc.strategies.Auto(batch_invariant=True)
    runner = Runner(
        "simulator", lambda *xs: bc.attention(*xs), *specs("float16", 16, 1, 1), gpu=AMPERE, strategy=strategy
    )
    q, k, v = arrays(runner, B=3, L=260, S=300)
    assert_same_bits(runner(q, k, v)[1:2, :, :1], runner(q[1:2, :, :1], k[1:2], v[1:2]))
    assert len(kernels_used(runner)) == 2


@pytest.mark.slow
@pytest.mark.parametrize("arch", ["sm_80", "sm_90", "sm_120"])
def test_it_compiles_for_each_architecture(arch):
    graph = bc.trace(lambda *xs: bc.attention(*xs, causal=True), *(bc.Spec(*each) for each in specs("bfloat16", 32)))
    fn = bc.compile(graph, arch=arch)
    assert "attention_mma_16x128_split" in fn.explain(B=1, L=1, S=4096)
    assert ("attention_wgmma_" if arch == "sm_90" else "attention_mma_128x64 ") in fn.explain(B=64, L=4096, S=4096)


@pytest.mark.parametrize(
    "shapes, options, error, words",
    [
        ([(4,), (3, 4), (3, 4)], {}, ValueError, "length, size"),
        ([(2, 4), (3, 5), (3, 4)], {}, ValueError, "head sizes"),
        ([(2, 4), (3, 4), (2, 4)], {}, ValueError, "lengths of k and v"),
        ([(3, 2, 4), (2, 3, 4), (2, 3, 4)], {}, ValueError, "multiple"),
        ([(2, 4), (3, 4), (3, 4)], {"mask": np.ones((3, 3), bool)}, ValueError, "broadcast"),
        ([(2, 4), (3, 4), (3, 4)], {"mask": np.ones((2, 3), int)}, TypeError, "mask != 0"),
        ([(2, 4), (3, 4), (3, 4)], {"causal": "yes"}, TypeError, "causal"),
        ([(2, 4), (3, 4), (3, 4)], {"scale": "1"}, TypeError, "scale"),
    ],
)
def test_bad_arguments(shapes, options, error, words):
    with pytest.raises(error, match=words):
        bc.attention(*(np.ones(shape) for shape in shapes), **options)
