"""What a whole model needs: folded constants, joined products, layers that are lowered once, and reused scratch."""

import numpy as np
import pytest
from support import H100, LAYOUTS, Runner, random_array, with_layout

import bucketc as bc
from bucketc.symbolic.sizes import dim

MATRIX = ("M", 16), "float32"


def groups(runner):
    return runner.outline.groups


def test_work_on_constants_is_done_once(target):
    weights, scales = random_array((16, 16), "int8"), random_array((16,))
    runner = Runner(target, lambda x: x @ (bc.asarray(weights).astype("float32") * scales).T, MATRIX)
    runner.check_exactly(random_array((3, 16)))
    assert len(groups(runner)) == len(runner.outline.constants) == 1


def test_an_outer_product_of_constants_is_not_stored():
    line = random_array((300,))
    runner = Runner("cpu", lambda x: x + bc.asarray(line)[:, None] * line, ((300, 300), "float32"))
    runner.check(random_array((300, 300)))
    assert [data.size for data in runner.outline.constants.values()] == [300]


def test_a_constant_index_out_of_range_is_still_raised_by_the_call():
    runner = Runner("cpu", lambda x: x + bc.asarray(np.ones(16, "float32"))[bc.asarray(np.arange(16)) + 1], MATRIX)
    with pytest.raises(IndexError):
        runner(random_array((2, 16)))


def projections(x, widths, scale=1):
    return [x @ random_array((16, n), seed=k) * (scale + k) + random_array((n,), seed=k) for k, n in enumerate(widths)]


def test_sibling_products_are_one(target):
    runner = Runner(target, lambda x: bc.attention(*projections(x, (32, 32, 16), 0.125)), MATRIX, gpu=H100)
    for rows in (0, 1, 5):
        runner.check(random_array((rows, 16)) / 16, ulps=64)
    assert len(groups(runner)) == 2


@pytest.mark.parametrize("use", [lambda a, b: (a, b.T), lambda a, b: bc.silu(a) * b])
def test_siblings_stay_apart_where_joining_them_would_save_no_launch(use):
    runner = Runner("cpu", lambda x: use(*projections(x, (16, 16))), MATRIX)
    runner.check(random_array((3, 16)))
    assert max(data.size for data in runner.outline.constants.values()) == 16 * 16


@pytest.mark.parametrize("shift, is_one_write", [(lambda x: x.shape[0], True), (lambda x: -x.shape[0], False)])
def test_a_range_of_positions_needs_no_search_for_duplicates(shift, is_one_write):
    def update(x, new, past):
        return bc.at(x)[bc.arange(new.shape[0]) + shift(past)].set(new)

    runner = Runner("cpu", update, *(((name,), "float32") for name in "MNP"))
    runner.check(*(random_array((n,)) for n in (5, 3 if is_one_write else 8, 2 if is_one_write else 4)))
    assert (len(groups(runner)) == 2) == is_one_write


def stack(x, *weights):
    for weight in weights:
        x = bc.softmax(bc.softmax(x * weight, axis=0) + x, axis=1)
    return x


def test_repeated_layers_are_lowered_once_and_each_finds_its_own_bucket(target):
    short, long = (Runner(target, stack, *[MATRIX] * count) for count in (4, 8))
    assert len(groups(long)) > len(groups(short))
    assert len(long.fn.module.plan.launches) == len(short.fn.module.plan.launches)
    arrays = [with_layout(random_array((9, 16), seed=k), layout) for k, layout in enumerate(("dense", *LAYOUTS))]
    long.check(*arrays, ulps=16)
    text, hit = long.fn.explain(*map(long.place, arrays)).full, [x for x in long.fn.stats().buckets if x.hits]
    assert len(hit) == len(groups(long)) and all(f"group {x.group}: {x.kernel} " in text for x in hit)
    assert len({x.kernel for x in hit if groups(long)[x.group].repeat}) > 1


def test_groups_that_differ_in_one_detail_are_no_repeats():
    def function(a, b, c, d):
        return a + 0.0, b + -0.0, bc.searchsorted(c[0], c), bc.searchsorted(d[0], d, side="right")

    runner, zeros = Runner("cpu", function, *[((2, 3), "float32")] * 4), np.full((2, 3), -0.0, "float32")
    results = runner(*[zeros] * 4)
    assert [np.signbit(x).all() for x in results[:2]] == [False, True] and [x.max() for x in results[2:]] == [0, 3]


@pytest.mark.slow
def test_repeats_are_stored_tuned_and_compared(tmp_path):
    graph, arrays = bc.trace(stack, *[bc.Spec(*MATRIX)] * 5), [random_array((9, 16), seed=k) for k in range(5)]
    arrays[3] = with_layout(arrays[3], "reversed")
    (fn := bc.compile(graph, target="cpu")).save(tmp_path / "f.bkc")
    loaded = bc.load(tmp_path / "f.bkc")
    assert loaded.explain(*arrays) == fn.explain(*arrays) and np.array_equal(loaded(*arrays), fn(*arrays))
    graph = bc.trace(lambda x, *weights: stack(bc.attention(x, x, x), *weights), *[bc.Spec(("M", 2), "float32")] * 4)
    log = bc.ShapeLog([{"M": 4}])
    tuned = bc.tune(graph, log, dynamic_dims={"M": (1, 8)}, target="cpu", time_limit_s=20, progress=False)
    assert "tuned" in str(bc.compare(graph, {"tuned": tuned}, log, dynamic_dims={"M": (1, 8)}, target="cpu"))


@pytest.mark.slow
def test_scratch_is_reused_across_sizes(target):
    def funnel(x):
        for width in (64, 32, 48, 8, 96, 4):
            x = bc.clip(x @ random_array((x.shape[1], width)), -1, 1).astype("int8").astype("float32")
        return x

    runner = Runner(target, funnel, MATRIX, gpu=H100, dims={"M": (1, 8)})
    runner.check_exactly(random_array((5, 16)))
    ends = []
    for slot in runner.outline.slots:
        ends.append(max((ends[k] for k in slot.beneath), default=0) + slot.bytes.evaluate({dim("M"): 8}))
    assert max(ends) == 8 * 4 * (96 + 8)
