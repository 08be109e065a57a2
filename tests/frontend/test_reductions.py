"""Reductions over any axes against NumPy, and the composites against PyTorch in float64."""

import itertools
import warnings

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from support import H100, Runner, assert_close, random_array, with_layout

import bucketc as bc
from bucketc.reference.evaluator import evaluate

AXES = [axes for count in range(4) for axes in itertools.combinations(range(3), count)]
SMALL = dict.fromkeys("ABC", (1, 30))


@pytest.mark.slow_except("(0, 2)")
@pytest.mark.parametrize("axes", AXES, ids=str)
def test_every_set_of_axes(target, axes):
    def function(x):
        xp = x.__array_namespace__()
        return xp.sum(x, axis=axes), xp.max(x, axis=axes, keepdims=True), xp.var(x, axis=axes)

    runner = Runner(target, function, (("A", "B", "C"), "float32"), dims=SMALL)
    for shape, layout in itertools.product([(1, 1, 1), (5, 3, 8), (9, 30, 7)], ["dense", "transposed", "padded"]):
        x = with_layout(random_array(shape), layout)
        for got, want in zip(runner(x), function(x.astype(np.float64)), strict=True):
            assert_close(got, np.asarray(want, np.float32), 4)


@pytest.mark.slow_except("int8", "float64")
@pytest.mark.parametrize("dtype", ["bool", "int8", "uint8", "int32", "uint64", "float64"])
@pytest.mark.parametrize("axis", [0, 1])
def test_every_reduction_has_numpys_value_and_dtype(target, dtype, axis):
    names = ["sum", "prod", "max", "min", "any", "all", "mean", "std"]
    x = random_array((40, 24), dtype)
    results = Runner(target, lambda x: [getattr(bc, name)(x, axis=axis) for name in names], (x.shape, dtype))(x)
    for name, got in zip(names, results, strict=True):
        assert_close(got, getattr(np, name)(x, axis=axis), 16)


def test_empty_axes(target):
    def function(x):
        xp = x.__array_namespace__()
        return [reduce(x, axis=1) for reduce in (xp.sum, xp.prod, xp.any, xp.all, xp.mean, xp.var)]

    x = np.zeros((3, 0), np.float32)
    with warnings.catch_warnings(action="ignore"):
        for got, want in zip(Runner(target, function, (("M", "N"), "float32"))(x), function(x), strict=True):
            np.testing.assert_array_equal(got, want, strict=True)


COMPOSITES = {
    "softmax": (lambda x, w: bc.softmax(x), lambda x, w: x.softmax(-1)),
    "softmax_down": (lambda x, w: bc.softmax(x, axis=0), lambda x, w: x.softmax(0)),
    "log_softmax": (lambda x, w: bc.log_softmax(x), lambda x, w: x.log_softmax(-1)),
    "logsumexp": (lambda x, w: bc.logsumexp(x), lambda x, w: x.logsumexp(-1)),
    "layer_norm": (lambda x, w: bc.layer_norm(x, w, w, 0.1), lambda x, w: F.layer_norm(x, w.shape, w, w, 0.1)),
    "plain_layer_norm": (lambda x, w: bc.layer_norm(x), lambda x, w: F.layer_norm(x, w.shape)),
    "rms_norm": (lambda x, w: bc.rms_norm(x, w), lambda x, w: F.rms_norm(x, w.shape, w, 1e-6)),
    "var": (lambda x, w: bc.var(x, axis=1, correction=1), lambda x, w: x.var(1)),
    "gelu": (lambda x, w: bc.gelu(x), lambda x, w: F.gelu(x)),
    "gelu_tanh": (lambda x, w: bc.gelu(x, "tanh"), lambda x, w: F.gelu(x, approximate="tanh")),
    "silu": (lambda x, w: bc.silu(x), lambda x, w: F.silu(x)),
}


@pytest.mark.slow_except("float32")
@pytest.mark.parametrize("dtype", ["bfloat16", "float16", "float32", "float64"])
@pytest.mark.parametrize("name", COMPOSITES)
def test_composites_agree_with_pytorch(target, name, dtype):
    (ours, theirs), rng = COMPOSITES[name], np.random.default_rng(2)
    x, w = (2 * rng.normal(size=(7, 300))).astype(dtype), rng.normal(size=300).astype(dtype)
    want = theirs(*(torch.from_numpy(a.astype(np.float64)) for a in (x, w))).numpy().astype(dtype)
    ulps = 1 if x.itemsize == 2 else 8
    assert_close(Runner(target, ours, (x.shape, dtype), (w.shape, dtype))(x, w), want, ulps)
    assert_close(ours(x, w), want, ulps)


@pytest.mark.parametrize("dtype", ["bfloat16", "float32"])
def test_composites_on_rows_with_nan_and_infinity(target, dtype):
    x = np.array([[1, np.nan, 2], [-np.inf, -np.inf, -np.inf], [np.inf, 0, 1], [-np.inf, 0, 0], [5, 5, 5]], dtype)
    names, w = ["softmax", "log_softmax", "logsumexp", "plain_layer_norm"], torch.ones(3)
    results = Runner(target, lambda x: [COMPOSITES[name][0](x, None) for name in names], (x.shape, dtype))(x)
    for name, got in zip(names, results, strict=True):
        assert_close(got, COMPOSITES[name][1](torch.from_numpy(x.astype(np.float64)), w).numpy().astype(dtype), 2)


@pytest.mark.parametrize("shape, axis", [((1, 300_000), 1), ((40_000, 8), 0)], ids=["row", "columns"])
def test_long_sums_do_not_drift(target, shape, axis):
    x = np.full(shape, 0.1, np.float32)
    gpu = H100 if target == "simulator" else None
    got = Runner(target, lambda x: bc.sum(x, axis=axis), (shape, "float32"), gpu=gpu)(x)
    assert_close(got, x.sum(axis, np.float64).astype(np.float32), 4)


@pytest.mark.parametrize("function", [bc.sum, bc.cumulative_sum], ids=["sum", "running"])
@pytest.mark.parametrize("axis", [0, 1])
def test_float64_does_not_drift_in_a_kernel_or_in_the_evaluator(function, axis):
    runner = Runner("cpu", lambda x: function(x, axis=axis), (("M", "N"), "float64"))
    for layout in ("dense", "transposed", "every_other"):
        x = with_layout(np.full((3, 30_000) if axis else (30_000, 3), 0.1), layout)
        counts = 30_000 if function is bc.sum else np.indices(x.shape)[axis] + 1
        for got in (runner(x), *evaluate(runner.graph, [x])):
            np.testing.assert_allclose(got, counts * 0.1, rtol=4 * 2.0**-52)
