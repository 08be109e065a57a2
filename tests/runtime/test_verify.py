"""`fn.verify()` reaches the buckets of users' own graphs, raises no false alarm, and says what it left out."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from support import H100, TOY, Runner, random_array
from support.attention import paged_specs, ragged_specs, specs
from support.programs import spelled_softmax

import bucketc as bc
from bucketc.reference.evaluator import evaluate
from bucketc.reference.tolerance import Expected
from bucketc.runtime.trials import Trial, TrialSearch
from bucketc.runtime.verification import Verification
from bucketc.testing.cases import Cases

F32, F16 = "float32", "float16"
GRAPHS = {
    "spelled_softmax": (spelled_softmax, [(("M", "N"), F16)]),
    "cancelling": (lambda x: bc.layer_norm(x) - bc.layer_norm(x + 1), [(("M", "N"), F32)]),
    "branching": (lambda x: bc.argmax(bc.tanh(x * 9), axis=0), [(("M", "N"), F32)]),
    "broadcast_names": (lambda x, y: x * y, [(("M", "N"), F32), (("K", "N"), F32)]),
    "three_sizes": (lambda x: bc.cumulative_sum(x, axis=1), [(("A", "B", "C"), F32)]),
    "embedding": (lambda table, ids: table[ids], [(("V", "D"), F16), (("S",), "int32")]),
    "scatter": (lambda x, i: bc.at(x)[i].set(1), [(("M", "N"), F32), (("K",), "int64")]),
    "unsorted_search": (lambda a, b: bc.searchsorted(a, b), [(("M",), F32), (("N",), F32)]),
    "product": (lambda x: bc.cumulative_prod(x), [(("N",), F32)]),
    "cache": (
        lambda cache, new: bc.at(cache)[cache.shape[0] - new.shape[0] :].set(new),
        [(("past + seq", 8), F16), (("seq", 8), F16)],
    ),
}


@pytest.mark.slow_except("embedding")
@pytest.mark.parametrize("name", GRAPHS)
def test_a_right_function_passes_in_nearly_every_bucket(target, name):
    function, specs = GRAPHS[name]
    fn = Runner(target, function, *specs, gpu=TOY).fn
    report = fn.verify(max_bytes=1 << 22)
    assert report.calls >= len(report.reached) > 2 * len(report.unreached), str(report)
    assert len(report.reached) + len(report.unreached) == len(fn.stats().buckets)
    assert fn.stats().calls == 0
    fn.check()


def test_what_the_budget_keeps_out_is_reported():
    fn = Runner("simulator", lambda x: bc.softmax(x), (("M", "N"), F32), gpu=H100).fn
    report = fn.verify(max_bytes=1 << 18)
    left = [bucket.kernel for bucket in report.unreached]
    assert any("cluster" in name for name in left) and any("wide" in name for name in left)
    assert f"in {len(report.reached)} of {len(fn.stats().buckets)} buckets" in str(report)
    assert f"group 0: {left[0]}, if {report.unreached[0].condition}" in str(report)
    with pytest.raises(ValueError, match="max_bytes must be a positive int"):
        fn.verify(max_bytes=0)


def test_the_trials_stand_right_at_the_edges():
    dims = {"M": 1000, "N": bc.Dim(8, 20000, 8)}
    plan = Runner("simulator", lambda x: bc.softmax(x), (("M", "N"), F16), dims=dims, gpu=H100).fn.module.plan
    ends = {high for condition, _ in plan.groups[0].cases for box in condition.boxes for _, high in box.values()}
    lengths = {trial.sizes[1] for trial in TrialSearch(plan, 1 << 31).run()}
    assert {8, 20000} | {n for end in ends if 8 <= end < 20000 for n in (end // 8 * 8, end // 8 * 8 + 8)} <= lengths


def test_the_tolerance_is_tight():
    x = random_array((4, 4096))
    for function, ulps in [(lambda x: x * 3 + 1, 1), (lambda x: bc.exp(x), 200), (lambda x: bc.softmax(x), 2000)]:
        expected = Expected(bc.trace(function, bc.Spec(x.shape, F32)), [x])
        result = expected.results[0].copy()
        assert expected.mismatch([result]) is None
        result.view(np.int32)[2, 7] += ulps
        assert "at [2, 7]" in expected.mismatch([result])


def test_a_result_that_takes_several_roundings_together_is_allowed():
    """Each exp(0) may be just under 1, and so become 0."""
    graph = bc.trace(
        lambda x, y: bc.all(bc.exp(x).astype("int32") == y, axis=1), bc.Spec((9, 4), F32), bc.Spec((9, 4), "int32")
    )
    patterns = np.int32([[k >> bit & 1 for bit in range(4)] for k in range(1, 9)] + [[1, 1, 1, 2]])
    expected = Expected(graph, [np.zeros((9, 4), F32), patterns])
    assert expected.mismatch([np.arange(9) < 8]) is None
    assert "at [8]" in expected.mismatch([np.ones(9, bool)])


def test_a_size_from_data_may_differ_only_if_a_rounding_decides_it():
    graph = bc.trace(lambda x: x[bc.exp(x) >= 1], bc.Spec((2,), "float32"))
    close, far = np.array([0, 3], "float32"), np.array([2, 3], "float32")
    assert Expected(graph, [close]).mismatch([close[1:]]) is None
    assert "should be float32[2]" in Expected(graph, [far]).mismatch([far[1:]])


def test_a_report_cuts_a_long_condition_short():
    bucket = bc.compile(bc.trace(lambda x: x + 1, bc.Spec(("N",), "float32")), target="cpu").stats().buckets[0]
    report = Verification(0, (), (replace(bucket, condition=" or ".join(f"(N == {k})" for k in range(999))),))
    assert "if (N == 0) or (N == 1)" in str(report) and len(str(report)) < 400


@pytest.mark.slow_except("dense")
@pytest.mark.parametrize("kind", ["dense", "ragged", "paged"])
def test_the_budget_bounds_what_the_evaluator_needs_for_attention(kind):
    function, given, dims = {  # Small heads and one sequence, so that the scores are the largest array.
        "dense": (bc.attention, specs("float32", 4), {"B": 1}),
        "ragged": (bc.ragged_attention, ragged_specs("float32", depth=1), {"N": 2}),
        "paged": (bc.paged_attention, paged_specs("float32", depth=1, size=16), {"N": 2, "B": 1}),
    }[kind]
    fn, budget = Runner("cpu", lambda *xs: function(*xs), *given, dims=dims, whole=True).fn, 1 << 22
    cases = Cases(fn, budget)
    ranges = cases.plan.signature.ranges.values()
    squares = (Trial(tuple(int(min(max(1 << k, x.min), x.interval.high)) for x in ranges), "dense") for k in range(10))
    allowed = [trial for trial in squares if cases.search.buckets(trial) is not None]
    tracemalloc.start()
    try:
        for trial in allowed:
            evaluate(cases.graph, cases.arrays(trial), [])
        assert budget / 20 < tracemalloc.get_traced_memory()[1] < 2 * budget
    finally:
        tracemalloc.stop()
