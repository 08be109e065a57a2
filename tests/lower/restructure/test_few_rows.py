"""With a few rows, the matmuls around a norm take over its work, and those that share their rows are one launch."""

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
    assert [name[:10] for name in kernels(runner, 8) if "rows_" in name or "row_" in name] == [
        "few_rows_k",
        "few_rows_c",
    ]
    assert any(name.startswith("row") for name in kernels(runner, 9))
    check(runner, 0, 1, 5, 8, 9)


@pytest.mark.slow
@pytest.mark.parametrize("target", ON_GPU)
def test_projections_of_unlike_widths_are_one_launch(target):
    runner = Runner(target, lambda x, _: projections(stored(x)), *SPECS, gpu=H100)
    assert [sum("few_rows" in name for name in kernels(runner, rows)) for rows in (8, 9)] == [1, 3]
    check(runner, 1, 8, 9)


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

    runner = Runner(target, function, (("M", depth), DTYPE), gpu=H100, strategy=Pinned("few_rows", warps=warps))
    assert kernels(runner, 7)[-1].startswith("few_rows_cc")
    x = (rng.standard_normal((7, depth)) * np.arange(1, 8)[:, None]).astype(DTYPE)
    assert Expected(runner.graph, [x]).mismatch(runner(x)) is None
