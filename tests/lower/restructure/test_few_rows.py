"""With a few rows, matmuls that share their rows are one launch, and take over the small groups around them."""

import re

import numpy as np
import pytest
from support import H100, Runner
from support.matmuls import small

import bucketc as bc
from bucketc.reference.tolerance import Expected
from bucketc.strategies import Auto, Pinned

ON_GPU = ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)]
WIDTH, DTYPE = 128, "float16"
SPECS = (("M", WIDTH), DTYPE), (("M", WIDTH), DTYPE)


@pytest.fixture(autouse=True)
def weights_apart(monkeypatch):
    """As borrowed ones are."""
    monkeypatch.setattr("bucketc.pipeline.join_matmuls", lambda graph: graph)


def weights(lines, seed):
    return np.random.default_rng(seed).integers(-1, 2, (lines, WIDTH)).astype(DTYPE)


def inputs(rows):
    return [small((rows, WIDTH), DTYPE, seed).clip(-1, 1) for seed in (0, 1)]


def stored(x):
    """A temporary, as the result of an earlier layer is."""
    return bc.sign(bc.cumulative_sum(x, axis=1))


def norm(x):
    """Its results are -1, 0 and 1, so that sums are exact. They depend on the whole row."""
    return bc.sign(x * 4 - bc.max(x, axis=1, keepdims=True)) * weights(1, 9)[0]


def projections(x):
    return x @ weights(96, 1).T + weights(1, 2)[0, :96], x @ weights(32, 3).T, x @ weights(32, 4).T


def gated(x):
    return (bc.maximum(x @ weights(48, 5).T, 0) * bc.sign(x @ weights(48, 6).T),)


def layer(after):
    def function(x, residual):
        total = stored(x) @ weights(WIDTH, 7).T + residual
        return *after(norm(total)), bc.cumulative_sum(bc.sign(total), axis=0)

    return function


def kernels(runner, rows):
    lines = runner.fn.explain(M=rows).full.splitlines()
    return [line.split()[2] for line in lines if line.startswith("group") and "scan" not in line]


def check(runner, *counts):
    for rows in counts:
        runner.check(*inputs(rows), ulps=0)


@pytest.mark.slow_except("projections")
@pytest.mark.parametrize("after", [projections, gated, lambda x: (x @ weights(40, 8).T,)])
@pytest.mark.parametrize("target", ON_GPU)
def test_a_norm_between_matmuls_takes_no_launch(target, after):
    runner = Runner(target, layer(after), *SPECS, gpu=H100)
    assert [name[:8] for name in kernels(runner, 8) if "flat" not in name] == ["few_rows", "side_by_"]
    assert any(name.startswith("row") for name in kernels(runner, 9))
    check(runner, 0, 1, 5, 8, 9)


@pytest.mark.slow
@pytest.mark.parametrize("target", ON_GPU)
def test_projections_of_unlike_widths_are_one_launch(target):
    runner = Runner(target, lambda x, _: projections(stored(x)), *SPECS, gpu=H100)
    assert len(kernels(runner, 33)) - len(kernels(runner, 32)) == 2
    check(runner, 1, 8, 9, 32, 33)


def rotated(x, heads, part=32, interleaved=False):
    """Its angles differ from row to row."""
    x = x.reshape(x.shape[0], heads, 32)
    turns, own = (bc.arange(x.shape[0])[:, None, None] % 3 - 1).astype(DTYPE), x[..., :part]
    if interleaved:
        other = bc.stack([-own[..., 1::2], own[..., ::2]], axis=-1).reshape(own.shape)
    else:
        other = bc.concat([-own[..., part // 2 :], own[..., : part // 2]], axis=-1)
    return bc.concat([own * weights(1, 2)[0, :part] + other * turns, x[..., part:]], axis=-1)


def quantized(lines, seed):
    codes = np.random.default_rng(seed).integers(0, 256, (lines, WIDTH // 2), np.uint8)
    return bc.dequantize(bc.asarray(codes), np.ones((lines, 1), DTYPE), bits=4)


def attention_inputs(weights=weights, **options):
    def function(x, cache, slots):
        x = norm(stored(x))
        q, k, v = (x @ weights(32 * heads, seed).T + seed for seed, heads in enumerate((3, 2, 2)))
        new = bc.stack([rotated(k, 2, **options), v.reshape(x.shape[0], 2, 32)], axis=1)
        return rotated(q, 3, **options), bc.at(cache)[slots].set(new)

    return function, SPECS[0], ((40, 2, 2, 32), DTYPE), (("M",), "int64")


def check_cache(runner, *counts):
    """Some slots are the same, and some count from the end."""
    for rows in counts:
        slots = np.random.default_rng(rows).integers(-40, 40, rows)
        runner.check(inputs(rows)[0], small((40, 2, 2, 32), DTYPE), slots, ulps=0)


ROTATIONS = {
    "halves": {},
    "part of a head": {"part": 16},
    "neighbours": {"interleaved": True},
    "quantized": {"weights": quantized},
}


@pytest.mark.slow_except("simulator-halves")
@pytest.mark.parametrize("name", ROTATIONS)
@pytest.mark.parametrize("target", ON_GPU)
def test_rotations_and_cache_writes_are_epilogues(target, name):
    runner = Runner(target, *attention_inputs(**ROTATIONS[name]), gpu=H100)
    for rows in (1, 16):
        assert kernels(runner, rows)[-1].startswith("side_by_side")
        assert not any(x.startswith(("few_rows", "wgmma", "mma")) for x in kernels(runner, rows))
    check_cache(runner, 1, 7, 19, 33)


@pytest.mark.slow
def test_weights_that_are_joined_already(monkeypatch):
    monkeypatch.undo()
    runner = Runner("simulator", *attention_inputs(), gpu=H100)
    assert kernels(runner, 3)[-1].startswith("side_by_side")
    check_cache(runner, 3, 12)


@pytest.mark.slow
def test_a_slot_out_of_range_is_reported():
    runner = Runner("simulator", *attention_inputs(), gpu=H100)
    with pytest.raises(IndexError):
        runner(inputs(2)[0], small((40, 2, 2, 32), DTYPE), np.array([3, 40]))
        runner.fn.check()


@pytest.mark.slow
@pytest.mark.parametrize(
    "strategy", [Pinned("mma"), Pinned("wgmma"), Pinned("fma"), Auto(batch_invariant=True)], ids=str
)
def test_any_strategy_is_right(strategy):
    check(Runner("simulator", layer(projections), *SPECS, gpu=H100, strategy=strategy), 3)


AWKWARD = {
    "the norm is a result": lambda x: (*projections(x), x),
    "the norm is in an epilogue": lambda x: (x @ weights(WIDTH, 1).T + x,),
    "one needs another": lambda x: (q := x @ weights(32, 1).T, x @ weights(32, 3).T + q, x @ weights(64, 4).T),
    "weights in two orders": lambda x: (x @ weights(32, 1).T, x @ np.ascontiguousarray(weights(64, 3).T)),
    "odd widths": lambda x: (x @ weights(24, 1).T, x @ weights(40, 3).T),
    "parts of the rows": lambda x: (x[:, :64] @ weights(32, 1)[:, :64].T, x[:, 64:] @ weights(64, 3)[:, :64].T),
    "some of the rows": lambda x: (x[1:] @ weights(32, 1).T, x[:-1] @ weights(64, 3).T),
    "a result is read at three places": lambda x: ((y := x @ weights(96, 1).T)[:, :32] + y[:, 32:64] - y[:, 64:],),
    "a result is read backwards": lambda x: ((y := x @ weights(64, 1).T)[:, :32] - y[:, :31:-1],),
    "a result is read in other rows": lambda x: ((y := x @ weights(64, 1).T)[:, :32] - y[::-1, 32:],),
    "a result is read twice over": lambda x: ((y := x @ weights(64, 1).T)[:, 1:] - y[:, :-1],),
    "a result is also reduced": lambda x: (rotated(y := x @ weights(64, 1).T, 2), bc.max(y, axis=0)),
    "a rotation is rotated": lambda x: (rotated(stored(rotated(x @ weights(64, 1).T, 2)), 2), x @ weights(32, 3).T),
    "results are joined": lambda x: (bc.concat([x @ weights(32, 1).T, x[:, :8], x @ weights(16, 3).T], axis=1),),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", AWKWARD)
def test_what_cannot_be_joined_is_right(name):
    check(Runner("simulator", layer(AWKWARD[name]), *SPECS, gpu=H100), 1, 4)


@pytest.mark.slow
def test_many_rows_take_at_most_one_more_residual(monkeypatch):
    def peak():
        return Runner("simulator", layer(projections), *SPECS, gpu=H100, whole=True).fn.memory(M=4096).scratch

    fused = peak()
    monkeypatch.setattr("bucketc.backends.CudaBackend.launch_fusions", ())
    assert fused <= peak() + 4096 * WIDTH * 2


@pytest.mark.slow
@pytest.mark.parametrize("target", ON_GPU)
@pytest.mark.parametrize(("depth", "warps"), [(72, 16), (576, 4), (1096, 8)])
def test_a_root_mean_square_over_any_depth(target, depth, warps):
    rng = np.random.default_rng(0)
    first, second = (rng.standard_normal((n, depth)).astype(DTYPE) / 32 for n in (32, 16))

    def function(x):
        normed = bc.rms_norm(bc.cumulative_sum(x, axis=0))
        return normed @ first.T, normed @ second.T

    runner = Runner(target, function, (("M", depth), DTYPE), gpu=H100, strategy=Pinned("side_by_side", warps=warps))
    assert re.fullmatch(rf"side_by_side_\w+_{warps}_warps", kernels(runner, 7)[-1])
    assert not any(name.startswith("row") for name in kernels(runner, 7))
    x = (rng.standard_normal((7, depth)) * np.arange(1, 8)[:, None]).astype(DTYPE)
    assert Expected(runner.graph, [x]).mismatch(runner(x)) is None
