"""Windows, softcaps and sinks, and masks that attention works out by itself, in every main loop."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from support import H100, Runner, random_array
from support.attention import LOOPS, arrays, check, checked, kernels_used, ran, running, specs

import bucketc as bc


def grid(q, k):
    return bc.arange(q.shape[2])[:, None], bc.arange(k.shape[2])


def stored_elements(runner, **sizes):
    """Those of the largest temporary."""
    values = {dim: sizes[dim.name] for dim in runner.graph.dims}
    return max((x.elements.evaluate(values) for x in runner.outline.temporaries), default=0)


def test_the_evaluator_agrees_with_the_options_spelled_out():
    q, k, v, sinks = (random_array(shape, "float64") for shape in [(4, 5, 8), (2, 9, 8), (2, 9, 3), (4,)])
    tq, tk, tv = (torch.from_numpy(x).repeat_interleave(4 // len(x), 0) for x in (q, k, v))
    scores = 2 * torch.tanh(tq @ tk.mT * 0.7 / 2)
    scores = scores.masked_fill(~torch.ones(5, 9, dtype=torch.bool).tril(4 + 1).triu(4 - 3), -torch.inf)
    weights = torch.cat([scores, torch.from_numpy(sinks)[:, None, None].expand(4, 5, 1)], -1).softmax(-1)[..., :-1]
    got = bc.attention(q, k, v, scale=0.7, window=(3, 1), softcap=2, sinks=sinks)
    np.testing.assert_allclose(got, weights @ tv, atol=1e-13)


@pytest.mark.parametrize("target, label, dtype", LOOPS)
def test_a_window_with_a_softcap_and_sinks(target, label, dtype):
    def attend(q, k, v, sinks):
        return bc.attention(q, k, v, window=(40, 3), softcap=1.5, sinks=sinks)

    runner = running(target, label, attend, *specs(dtype, 16, 2, 1), ((2,), "float32"))
    for length, keys in [(1, 400), (150, 200), (70, 3)]:
        check(runner, *arrays(runner, B=1, L=length, S=keys))
    q, k, v, _ = arrays(runner, B=1, L=2, S=5)
    check(runner, q, k, v, np.array([-np.inf, 60], "float32"))
    assert ran(runner, label)


def alibi(q, k, slopes):
    i, j = grid(q, k)
    return bc.where(j <= i + 7, slopes[:, None, None] * bc.astype(j - i, "float32"), -np.inf)


def relative(q, k, table):
    i, j = grid(q, k)
    bucket = bc.minimum(bc.astype(bc.log1p(bc.astype(bc.abs(j - i), "float32")) * 1.37, "int64"), 5) + (j > i) * 6
    return bc.moveaxis(table[bucket], 2, 0)


def packed(q, k, numbers):
    return (numbers[:, None, : q.shape[2], None] == numbers[:, None, None]) & (numbers[:, None, None] != 3)


MASKS = {
    "alibi": (alibi, ((2,), "float32")),
    "relative": (relative, ((12, 2), "float32")),
    "packed": (packed, (("B", "S"), "int32")),
}


@pytest.mark.slow_except("cpu", "simulator-flash_attention-bfloat16-packed")
@pytest.mark.parametrize("name", MASKS)
@pytest.mark.parametrize("target, label, dtype", LOOPS)
def test_a_mask_that_comes_of_positions_is_never_stored(target, label, dtype, name):
    mask, spec = MASKS[name]
    inputs = [(("B", 2, "S", 16), dtype), *specs(dtype, 16, 2, 1)[1:], spec]
    runner = running(target, label, lambda q, k, v, x: bc.attention(q, k, v, mask(q, k, x)), *inputs, stored=True)
    for keys in (1, 70, 280):
        *operands, own = arrays(runner, B=1 + (keys < 100), S=keys)
        own = np.sort(own % 5, axis=-1) if name == "packed" else own / 8
        check(runner, *operands, own)
    assert stored_elements(runner, B=1, S=4096) <= 4 * 4096 and ran(runner, label)


HIDING = {
    "padding": lambda i, j, n: n[None] == 0,
    "sequences": lambda i, j, n: n[:, None] == n,
    "not_others": lambda i, j, n: ~(n[:, None] != n) | (j < 0),
    "earlier": lambda i, j, n: bc.where(n[:, None] < n, -np.inf, 0.0),
    "window": lambda i, j, n: bc.abs(i - j) <= 20,
}


@pytest.mark.slow_except("cpu", "simulator-flash_attention-bfloat16-sequences")
@pytest.mark.parametrize("name", HIDING)
@pytest.mark.parametrize("target, label, dtype", LOOPS)
def test_blocks_that_a_mask_hides_are_not_read(target, label, dtype, name):
    """A weight of 0 times NaN is NaN, so the first rows are finite only if they skip the last values."""

    def attend(q, k, v, numbers):
        return bc.attention(q, k, v, HIDING[name](*grid(q, k), numbers))

    runner = running(target, label, attend, *[((1, 1, "S", 16), dtype)] * 3, (("S",), "int64"))
    q, k, v, _ = arrays(runner, S=400)
    check(runner, q, k, v, numbers := np.repeat([0, 1, 2], [140, 200, 60]))
    v[..., 384:, :] = np.nan
    assert np.isfinite(runner(q, k, v, numbers)[..., :128, :].astype("float32")).all() and ran(runner, label)


def test_a_mask_of_several_large_arrays_is_stored_once(target):
    def attend(q, k, v, a, b):
        return tuple(bc.attention(x, k, v, a < b) for x in (q, q * 2))

    runner = Runner(target, attend, *specs("float16", 16, 1, 1), *[(("L", "S"), "float64")] * 2)
    check(runner, *arrays(runner, B=1, L=5, S=9))
    assert [x.dtype for x in runner.outline.temporaries].count(bc.bool) == 1


def test_an_index_out_of_range_in_a_relative_bias_is_reported(target):
    def attend(q, k, v, table):
        i, j = grid(q, k)
        return bc.attention(q, k, v, table[j - i + 2])

    runner = Runner(target, attend, *specs("float32", 4, 1, 1), ((5,), "float32"))
    check(runner, *arrays(runner, B=1, L=3, S=3))
    with pytest.raises(IndexError, match="out of range"):
        checked(runner)(*arrays(runner, B=1, L=3, S=4))


@pytest.mark.parametrize("depth, columns, kernel", [(20, 7, "attention_mma"), (264, 8, None)])
@pytest.mark.slow
def test_odd_and_large_heads_stay_on_the_tensor_cores(depth, columns, kernel):
    def attend(q, k, v, mask, sinks):
        return bc.attention(q, k, v, mask, window=(5, 2), softcap=3.0, sinks=sinks)

    inputs = *specs("float16", depth, 4, 2, columns), (("L", "S"), "bool"), ((4,), "float32")
    runner = Runner("simulator", attend, *inputs, gpu=H100)
    q, k, v, mask, sinks = arrays(runner, B=1, L=9, S=16)
    mask[2], sinks[0] = False, -np.inf
    check(runner, q, k, v, mask, sinks)
    used = {name.rpartition("_")[0] for name in kernels_used(runner) if name.startswith("attention")}
    assert used == ({kernel} if kernel else set())


@pytest.mark.parametrize(
    "options, error, words",
    [
        ({"window": 3}, TypeError, "pair"),
        ({"window": (-1, None)}, ValueError, "None for no bound"),
        ({"softcap": 0}, ValueError, "above 0"),
        ({"sinks": np.ones(3)}, ValueError, "3 sinks for 2 heads"),
        ({"sinks": np.ones((2, 1))}, ValueError, "one value for each head"),
    ],
)
def test_bad_options(options, error, words):
    with pytest.raises(error, match=words):
        bc.attention(*[np.ones((2, 3, 4))] * 3, **options)


def draw_mask(draw, depth):
    """A function of the positions and the numbers of queries and keys, which gives bools or floats."""

    def integers():
        c = draw(0, 1, -3, 20, 70)
        return draw(
            lambda i, j, a, b: i + c,
            lambda i, j, a, b: j,
            lambda i, j, a, b: j - c,
            lambda i, j, a, b: bc.abs(i - j + c),
            lambda i, j, a, b: i - j,
            lambda i, j, a, b: bc.asarray(c),
            lambda i, j, a, b: a,
            lambda i, j, a, b: b,
            lambda i, j, a, b: j // 64,
        )

    def condition(depth):
        if not depth or draw(False, True):
            compare, x, y = draw(bc.less, bc.less_equal, bc.equal, bc.not_equal, bc.greater), integers(), integers()
            return lambda *at: compare(x(*at), y(*at))
        join, x, y = (
            draw(bc.logical_and, bc.logical_or, lambda x, y: ~(x | y)),
            condition(depth - 1),
            condition(depth - 1),
        )
        return lambda *at: join(x(*at), y(*at))

    def bias(depth):
        x, test, rest = (
            integers(),
            condition(1),
            bias(depth - 1) if depth else lambda *at: bc.zeros((), dtype="float32"),
        )
        return draw(
            lambda *at: bc.where(test(*at), rest(*at), -np.inf),
            lambda *at: bc.where(test(*at), -np.inf, rest(*at)),
            lambda *at: rest(*at) + bc.sin(bc.astype(x(*at), "float32")),
            lambda *at: rest(*at) + bc.exp(bc.astype(test(*at), "float32")),
        )

    return draw(condition, bias)(depth)


@pytest.mark.slow
@pytest.mark.parametrize("target, label, dtype", LOOPS)
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_any_mask(target, label, dtype, data):
    def draw(*choices):
        return data.draw(st.sampled_from(choices))

    mask, causal = draw_mask(draw, 2), draw(False, False, True)

    def attend(q, k, v, a, b):
        return bc.attention(q, k, v, mask(*grid(q, k), a[:, None, :, None], b[:, None, None]), causal=causal)

    runner = running(
        target, label, attend, *specs(dtype, 16, draw(1, 3), 1), (("B", "L"), "int64"), (("B", "S"), "int64")
    )
    for length, keys in [draw((1, 1), (3, 130), (1, 300)), draw((70, 200), (130, 65))]:
        *operands, a, b = arrays(runner, B=1 + (length < 9), L=length, S=keys)
        check(runner, *operands, np.sort(a % 4), np.sort(b % 4) if draw(True, False) else b % 4)
