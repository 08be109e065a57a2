"""Groups with a second version: each version is right, and runs just where it is wanted."""

import numpy as np
import pytest
from support import H100, LAYOUTS, TOY, Runner, assert_same_bits, random_array, toy_cpu, with_layout

import bucketc as bc
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.pipeline import Pipeline
from bucketc.strategies import Auto, Single

ON_GPUS = ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)]
MATRIX, ROW = ("M", "N"), ("N",)


def rms_norm_gradients(x, weight, dy):
    wide, grad = bc.astype(x, bc.float32), bc.astype(dy * weight, bc.float32)
    scale = bc.rsqrt(bc.mean(wide * wide, axis=-1, keepdims=True) + 1e-6)
    unit = wide * scale
    dx = scale * (grad - unit * bc.mean(grad * unit, axis=-1, keepdims=True))
    return bc.astype(dx, x.dtype), bc.astype(bc.sum(dy * unit, axis=0), x.dtype)


def centred_and_sums(x, weight, dy):
    return bc.sum(dy, axis=(0, 1)), bc.max(x * dy, axis=(0, 1)), (x - bc.max(x, axis=-1, keepdims=True)) * weight


def sums_of_a_costly_value(x):
    value = bc.log1p(bc.exp(bc.tanh(x)))
    return bc.sum(value, axis=0), bc.mean(value, axis=1)


BOTH_WAYS = {
    "rms_norm_gradients": (rms_norm_gradients, [MATRIX, ROW, MATRIX]),
    "columns_first": (lambda x: (bc.mean(x, axis=0), bc.min(x, axis=1)), [MATRIX]),
    "rows_first": (lambda x: (bc.sum(x, axis=1), bc.sum(x > 0, axis=0)), [MATRIX]),
    "stored_by_the_columns": (sums_of_a_costly_value, [MATRIX]),
    "two_row_axes": (centred_and_sums, [("M", 3, "N"), ROW, ("M", 3, "N")]),
}


def group_norm(x, weight):
    batch, places, channels = x.shape
    groups = bc.permute_dims(x.reshape(batch, places, 4, -1), (0, 2, 1, 3)).reshape(batch, 4, -1)
    normed = bc.permute_dims(bc.layer_norm(groups).reshape(batch, 4, places, -1), (0, 2, 1, 3))
    return normed.reshape(batch, places, channels) * weight


def statistics(x):
    return bc.var(x, axis=(0, 2)), bc.max(x, axis=(0, 2)), bc.sum(x > 0, axis=(0, 2))


def softmax_and_its_scale(x):
    weights = bc.exp(x - (largest := bc.max(x, axis=(0, 2), keepdims=True)))
    total = bc.sum(weights, axis=(0, 2), keepdims=True)
    return largest, total, weights / total


APART = {
    "group_norm": (group_norm, [("M", "N", "C"), ("C",)], [{"M": 2, "N": 45, "C": 24}, {"M": 3, "N": 33, "C": 12}]),
    "statistics": (statistics, [("N", "M", "C")], [{"M": 8, "N": 40, "C": 7}, {"M": 5, "N": 77, "C": 3}]),
    "softmax": (softmax_and_its_scale, [("N", "M", "C")], [{"M": 6, "N": 50, "C": 4}]),
}


def arrays_of(shapes, sizes, dtype="float32"):
    return [random_array([sizes.get(n, n) for n in shape], dtype, seed=k) for k, shape in enumerate(shapes)]


def launched(runner, arrays, **options):
    """The numbers of the groups that have work to do, after a check of the results."""
    before = [bucket.hits for bucket in runner.fn.stats().buckets]
    runner.check(*arrays, **options)
    hit = (x for x, hits in zip(runner.fn.stats().buckets, before, strict=True) if x.hits > hits)
    return [bucket.group for bucket in hit if bucket.kernel != "skipped"]


@pytest.mark.slow_except("rms_norm_gradients-bfloat16-simulator")
@pytest.mark.parametrize("target", ON_GPUS)
@pytest.mark.parametrize("dtype", ["bfloat16", "float32"])
@pytest.mark.parametrize("name", BOTH_WAYS)
def test_rows_and_columns_are_reduced_in_one_pass(target, name, dtype):
    function, shapes = BOTH_WAYS[name]
    runner, rows = Runner(target, function, *((x, dtype) for x in shapes), gpu=TOY), 3 if len(shapes[0]) > 2 else 1
    for m, n, groups in [
        (133, 128, [2, 3]),
        (27, 1024, [2, 3]),
        (66, 263, [2, 3]),
        (18, 1032, [0, 1]),
        (9, 256, [0, 1]),
    ]:
        assert launched(runner, arrays_of(shapes, {"M": m // rows, "N": n}, dtype), ulps=64) == groups
    for layout in LAYOUTS:
        arrays = [with_layout(x, layout) for x in arrays_of(shapes, {"M": 69 // rows, "N": 248}, dtype)]
        assert launched(runner, arrays, ulps=64) == [2, 3]


@pytest.mark.slow_except("group_norm-bfloat16")
@pytest.mark.parametrize("dtype", ["bfloat16", "float32"])
@pytest.mark.parametrize("name", APART)
def test_axes_that_lie_apart_are_reduced_in_turn(target, name, dtype):
    function, shapes, large = APART[name]
    dtype = "float32" if name == "softmax" else dtype
    runner = Runner(target, function, *((x, dtype) for x in shapes), gpu=toy_cpu(0) if target == "cpu" else TOY)
    others = list(range(1, len(runner.outline.groups)))
    for sizes in large:
        assert launched(runner, arrays_of(shapes, sizes, dtype), ulps=64) == others
    assert launched(runner, [with_layout(x, "transposed") for x in arrays_of(shapes, sizes, dtype)], ulps=64) == others
    assert launched(runner, arrays_of(shapes, {"M": 2, "N": 3, "C": 8}, dtype), ulps=64) == [0]


def test_a_version_that_does_not_run_takes_no_memory():
    function, shapes = BOTH_WAYS["columns_first"]
    graph = bc.trace(function, *(bc.Spec(shape, "float32") for shape in shapes))
    plan = Pipeline(graph, {}, H100).to_plan(default_rules)
    (totals,) = plan.temporaries
    m, n = graph.dims
    assert totals.bytes.evaluate({m: 100, n: 1 << 20}) == 0
    assert 0 < totals.bytes.evaluate({m: 1 << 16, n: 4096}) < (1 << 16) * 4096 * 4 // 50


@pytest.mark.parametrize("strategy", [Single(), Auto(batch_invariant=True)], ids=repr)
def test_some_strategies_keep_to_the_plain_version(strategy):
    function, shapes, (sizes, _) = APART["statistics"]
    runner = Runner("cpu", function, (shapes[0], "float32"), gpu=toy_cpu(0), strategy=strategy)
    assert launched(runner, arrays_of(shapes, sizes), ulps=64) == [0]


def test_regret_is_against_the_version_that_is_wanted():
    function, shapes = BOTH_WAYS["columns_first"]
    graph, log = bc.trace(function, bc.Spec(shapes[0], "float32")), [{"M": 8, "N": 512}, {"M": 1 << 15, "N": 512}]
    report = bc.compare(
        graph, {"auto": Auto(), "single": Single()}, log, {"N": 512}, arch="sm_90", holdout=0, measure=False
    )
    assert 1 <= report.rows[0]["regret"] < 1.3 < report.rows[1]["regret"] < 20


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_a_tuning_takes_the_version_that_is_wanted(tmp_path):
    graph = bc.trace(lambda x: bc.stack([x, -x], axis=1), bc.Spec(("N",), "float32"))
    tuned = bc.tune(graph, [{"N": 64}, {"N": 4096}], target="cpu", path=tmp_path / "t.json", progress=False)
    fn = bc.compile(graph, target="cpu", strategy=tuned)
    assert fn(np.ones(70, "float32")).tolist() == [[1, -1]] * 70
    assert "group 1:" in fn.explain(N=70) and "group 0:" not in fn.explain(N=70)


def test_a_result_may_still_overwrite_its_input():
    function, shapes, (sizes, _) = APART["group_norm"]
    runner = Runner("cpu", function, *((x, "float32") for x in shapes), gpu=toy_cpu(0), whole=True)
    x, weight = arrays_of(shapes, sizes)
    want = np.array(runner(x, weight))
    runner.fn(x, weight, out=x)
    assert_same_bits(x, want)
