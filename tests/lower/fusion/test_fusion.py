"""What ends up in one kernel, and that the answer is right however the graph is cut."""

import numpy as np
import pytest
from support import H100, Runner, random_array
from support.programs import residual_norm, spelled_softmax

import bucketc as bc
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.options import read_ranges
from bucketc.pipeline import Pipeline

MATRIX, ROW = ("M", "N"), ("N",)


def spelled_layer_norm(x, weight, bias):
    centred = x - bc.mean(x, axis=-1, keepdims=True)
    return centred * bc.rsqrt(bc.mean(centred**2, axis=-1, keepdims=True) + 1e-5) * weight + bias


def group_norm(x):
    groups = x.reshape(x.shape[0], 2, 4 * x.shape[2])
    return bc.relu(bc.layer_norm(groups).reshape(x.shape))


def long_chain(x):
    for k in range(300):
        x = bc.abs(x - k % 3)
    return x


def many_norms(x):
    for _ in range(6):
        x = bc.layer_norm(x + 1)
    return x


# name: (function, the inputs' shapes, the number of groups)
CASES = {
    "before_between_after": (lambda x, w: bc.tanh(bc.softmax(bc.rms_norm(x * w) + 1) * 2), [MATRIX, ROW], 1),
    "two_results": (residual_norm, [MATRIX, MATRIX, ROW], 1),
    "siblings": (lambda x: (bc.sum(x, axis=1), bc.mean(x * x, axis=1)), [MATRIX], 1),
    "views_around": (lambda x: bc.softmax(x.T[::2] + 1).T.reshape(-1), [MATRIX], 1),
    "group_norm": (group_norm, [("M", 8, "N")], 1),
    "heads": (lambda x: bc.rms_norm(x.reshape(-1, x.shape[1], 4, 8)).reshape(x.shape), [("M", "N", 32)], 1),
    "rows_then_columns": (lambda x: bc.softmax(bc.softmax(x, axis=1), axis=0), [MATRIX], 2),
    "sum_of_row_norms": (lambda x: bc.sum(bc.sqrt(bc.sum(x * x, axis=1))), [MATRIX], 2),
    "unrelated": (lambda x, w: (x + 1, w * 2), [MATRIX, ROW], 2),
    "long_chain": (long_chain, [MATRIX], 5),
    "many_norms": (many_norms, [MATRIX], 2),
}


def plan_of(function, shapes, dtype="float32"):
    graph = bc.trace(function, *(bc.Spec(shape, dtype) for shape in shapes))
    return Pipeline(graph, {}, H100).to_plan(default_rules)


@pytest.mark.slow_except("cpu")
@pytest.mark.parametrize("name", CASES)
def test_groups_and_results(target, name):
    function, shapes, groups = CASES[name]
    dims = {"M": (1, 40), "N": (1, 70)}
    runner = Runner(target, function, *((shape, "float32") for shape in shapes), dims=dims)
    assert len(runner.outline.groups) == groups
    for sizes in ({"M": 3, "N": 16}, {"M": 21, "N": 37}):
        arrays = [random_array([sizes.get(n, n) for n in shape], seed=k) for k, shape in enumerate(shapes)]
        runner.check(*arrays, ulps=32)


@pytest.mark.slow
@pytest.mark.parametrize(
    "spelled, built_in, shapes",
    [
        (spelled_softmax, lambda x: bc.softmax(x), [MATRIX]),
        (spelled_layer_norm, lambda x, w, b: bc.layer_norm(x, w, b), [MATRIX, ROW, ROW]),
    ],
    ids=["softmax", "layer_norm"],
)
def test_a_spelled_out_composite_gets_the_same_buckets(spelled, built_in, shapes):
    def buckets(function):
        (group,) = plan_of(function, shapes).groups
        return [(str(condition), kernel.name) for condition, kernel in group.cases]

    assert buckets(spelled) == buckets(built_in)
    assert 20 < len(buckets(spelled)) <= 32


def test_temporaries_are_narrow_and_take_turns_in_scratch_memory():
    def function(x):
        for k in range(6):
            x = bc.softmax(x, axis=k % 2)
        return x

    plan = plan_of(function, [(16, 24)], "bfloat16")
    assert len(plan.groups) == 6 and [slot.buffers[0].dtype for slot in plan.slots] == [bc.bfloat16] * 2


def stored_by(function, *specs, dims=None):
    """The shapes of the temporaries, and the number of groups."""
    graph = bc.trace(function, *(bc.Spec(*spec) for spec in specs))
    groups = Pipeline(graph, read_ranges(graph, dims), H100).to_groups(graph).groups
    return [str(x.shape) for group in groups for x in group.results if x.role == "temporary"], len(groups)


def test_a_choice_by_position_is_not_stored_however_many_layers_share_it():
    def layers(x, w):
        for _ in range(12):
            x = bc.concat([-(y := x @ w)[:, 8:], y[:, :8]], axis=1)
        return x

    stored, _ = stored_by(layers, (("M", 16), "float32"), ((16, 16), "float32"))
    assert len(stored) == 2 * 12 - 1  # Each matmul's result, and each layer's but the last.


def test_cheap_work_is_done_again_and_costly_work_is_stored():
    def function(steps, x, y):
        unit = x * bc.rsqrt(bc.mean(x * x, axis=1, keepdims=True))
        for _ in range(steps):
            unit = bc.tanh(unit) + 1
        return bc.max(unit * y, axis=1), bc.sum(unit, axis=0)

    specs = [(MATRIX, "float32")] * 2
    assert stored_by(lambda x, y: function(0, x, y), *specs) == (["(M, 1)"], 2)
    assert stored_by(lambda x, y: function(4, x, y), *specs) == (["(M, N)"], 2)


def test_the_rows_values_that_a_column_sum_needs_come_from_one_pass():
    def function(x, y):
        return bc.sum((x - bc.mean(x, axis=1, keepdims=True)) * (y - bc.max(y * x, axis=1, keepdims=True)), axis=0)

    assert stored_by(function, *[(MATRIX, "float32")] * 2) == (["(M, 1)"] * 2, 2)


def test_a_lookup_in_a_softmax_stores_only_the_rows_totals():
    def cross_entropy(x, labels):
        return -bc.mean(bc.take_along_axis(bc.log_softmax(x, axis=1), labels, axis=1))

    assert stored_by(cross_entropy, (MATRIX, "bfloat16"), (("M", 1), "int64")) == (["(M, 1)"] * 2, 2)


def test_a_size_that_must_divide_is_known_to():
    def normed(x):
        return bc.relu(bc.layer_norm(x.reshape(x.shape[0], 4, -1)).reshape(x.shape))

    assert stored_by(normed, (MATRIX, "float32")) == ([], 1)
    runner = Runner("cpu", normed, (MATRIX, "float32"))
    runner.check(random_array((3, 20)), ulps=32)
    assert runner(random_array((0, 20))).shape == (0, 20)
    with pytest.raises(ValueError, match="cannot reshape"):
        runner(random_array((3, 18)))


def test_a_size_that_divides_only_beside_a_size_above_zero_is_not_assumed_to():
    def function(x):
        return x.reshape(x.shape[0], 4, x.shape[1] // 4) + 1, bc.sum(x, axis=0) + 1

    assert Runner("cpu", function, (MATRIX, "float32"))(random_array((0, 6)))[1].tolist() == [1] * 6


def test_a_graph_deeper_than_pythons_stack():
    def function(x):
        for _ in range(3000):
            x = x + 1
        return x

    assert Runner("cpu", function, (("N",), "int32"))(np.arange(3, dtype=np.int32)).tolist() == [3000, 3001, 3002]
