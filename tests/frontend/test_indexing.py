"""Gathers and functional updates: NumPy's rules for keys, indices out of range, and updates in place."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp
from support import Runner, random_array
from support.plain import Plain

import bucketc as bc
from bucketc.reference.evaluator import evaluate

SHAPE = (3, 4, 5, 3)
X = np.arange(180, dtype=np.int32).reshape(SHAPE)
arrays = hnp.arrays(np.int64, st.sampled_from([(), (0,), (2,), (1,), (3, 1), (3, 2)]), elements=st.integers(-3, 2))
parts = st.integers(-3, 2) | st.slices(4) | st.sampled_from([None, ...]) | arrays


@pytest.mark.slow
@settings(max_examples=settings().max_examples * 10)
@given(st.lists(parts, max_size=5).map(tuple))
def test_any_key_means_what_it_does_in_numpy(key):
    def read(x):
        return x[key]

    try:
        want = X[key]
    except IndexError:
        with pytest.raises(bc.Error):
            bc.trace(read, bc.Spec(SHAPE, "int32"))
        return
    values = -np.arange(want.size, dtype=np.int32).reshape(want.shape)
    np.testing.assert_array_equal(bc.at(X)[key].set(values), Plain().at(X)[key].set(values), strict=True)
    graph = bc.trace(read, bc.Spec(SHAPE, "int32"))
    np.testing.assert_array_equal(evaluate(graph, [X])[0], want, strict=True)


@pytest.mark.slow_except("int64")
@pytest.mark.parametrize("dtype", ["int8", "uint8", "int32", "int64", "uint64"])
def test_an_embedding_lookup(target, dtype):
    runner = Runner(target, lambda table, ids: bc.rms_norm(table[ids]), (("V", "D"), "float16"), (("B", "S"), dtype))
    assert len(runner.outline.groups) == 1
    for width in (8, 13, 512):
        ids = np.random.default_rng(0).integers(-100 * (dtype[0] == "i"), 100, (3, 7)).astype(dtype)
        runner.check(random_array((100, width), "float16"), ids)


@pytest.mark.parametrize("bad", [5, -6, 2**40, -(2**63), 2**63 - 1])
def test_an_index_out_of_range_reads_zero_writes_nothing_and_raises(target, bad):
    def function(x, i):
        return bc.take(x + 1, i), bc.at(x)[i].set(-1)

    runner = Runner(target, function, (("N",), "int32"), (("K",), "int64"))
    x, i = np.arange(5, dtype=np.int32), np.array([1, bad, -1])
    outs = [runner.place(np.full(n, 9, np.int32)) for n in (3, 5)]
    with pytest.raises(IndexError, match=r"an index is out of range \(at test_indexing.py, line \d+\)"):
        runner.fn(runner.place(x), runner.place(i), out=outs)
        assert target != "cpu", "on a CPU the call itself raises"
        runner.fn.check()
    assert [runner.fetch(out).tolist() for out in outs] == [[2, 0, 5], [0, -1, 2, 3, -1]]
    runner.fn.check()
    # With host arrays it is raised at once, and is not left for a later check.
    for _ in range(2):
        with pytest.raises(IndexError):
            runner.fn(x, i)
    runner.fn.check()
    assert runner.fn(x, i[::2])[0].tolist() == [2, 5]
    with pytest.raises(IndexError):
        function(x, i)


def test_an_index_is_checked_even_where_its_element_is_not_used(target):
    for function in (lambda x, i: x[i][:1], lambda x, i: bc.ones_like(x)[i], lambda x, i: bc.pad(x[i], 2)):
        fn = Runner(target, function, (("N",), "float32"), (("K",), "int32")).fn
        with pytest.raises(IndexError):
            fn(np.ones(4, np.float32), np.array([0, 4], np.int32))


def test_lanes_past_the_end_raise_nothing(target):
    runner = Runner(target, lambda x, i: bc.pad(x[i - 100], 3), (("N",), "float32"), (("K",), "int32"))
    for count in (1, 5, 37):
        runner.check(random_array((7,)), np.full(count, 103, np.int32))
    runner.fn.check()


def test_no_index_fits_an_empty_axis(target):
    fn = Runner(target, lambda x, i: x[i], (("N",), "float32"), (("K",), "int32")).fn
    assert fn(np.ones(0, np.float32), np.zeros(0, np.int32)).shape == (0,)
    with pytest.raises(IndexError):
        fn(np.ones(0, np.float32), np.zeros(1, np.int32))


def test_a_failed_call_in_place_is_not_made_twice():
    fn = bc.compile(
        bc.trace(lambda x, i: x + bc.sum(x[i]) + 1, bc.Spec((2,), "int64"), bc.Spec((1,), "int64")), target="cpu"
    )
    x = torch.zeros(2, dtype=torch.int64)
    fn(x, torch.tensor([0]))
    with pytest.raises(IndexError):
        fn(x, torch.tensor([7]), out=x)
    assert x.tolist() == [1, 1]


def test_of_many_writes_to_one_place_the_last_wins(target):
    specs = (("N", "D"), "float32"), (("K",), "int64"), (("K", "D"), "float32")
    runner = Runner(target, lambda x, i, v: bc.at(x)[i].set(v), *specs)
    x, i, v = random_array((9, 8)), np.random.default_rng(0).integers(-7, 7, 3000), random_array((3000, 8), seed=1)
    np.testing.assert_array_equal(runner(x, i, v), Plain().at(x)[i].set(v))


UPDATES = {
    "slice": lambda cache, new, at: bc.at(cache)[:, at.shape[0] : at.shape[0] + new.shape[1]].set(bc.rms_norm(new)),
    "array": lambda cache, new, at: bc.at(cache)[:, at[: new.shape[1]]].set(new),
    "twice": lambda cache, new, at: bc.at(bc.at(cache)[0, 0].set(1))[1, at].set(2),
    "from_itself": lambda cache, new, at: bc.at(cache)[:, 1:4].set(cache[:, :3] + 1),
}


@pytest.mark.parametrize("name", UPDATES)
def test_an_update_under_out_touches_only_its_part(target, name):
    specs = (("B", "T", 16), "float16"), (("B", "S", 16), "float16"), (("P",), "int32")
    runner = Runner(target, UPDATES[name], *specs)
    arrays = random_array((2, 900, 16), "float16"), random_array((2, 3, 16), "float16"), np.int32([7, 5, 7, 600])
    runner.check(*arrays)
    want, placed = runner(*arrays), [runner.place(array.copy()) for array in arrays]
    if target == "simulator":
        runner.device.allocated.clear()
    runner.fn(*placed, out=placed[0])
    np.testing.assert_array_equal(runner.fetch(placed[0]), want)
    assert [bucket.hits for bucket in runner.fn.stats().buckets if bucket.kernel == "unchanged"] == [1]
    if target == "simulator":
        assert sum(runner.device.allocated) < arrays[0].nbytes / 4


def test_an_update_leaves_other_uses_of_its_operand_alone(target):
    def function(x):
        doubled = x * 2
        first = bc.at(doubled)[0].set(7)
        return first, first, bc.at(first)[1].set(8), doubled + first[0], x[::-1]

    runner, x = Runner(target, function, (("N",), "int32")), np.arange(1, 4, dtype=np.int32)
    wanted = [[7, 4, 6], [7, 4, 6], [7, 8, 6], [9, 11, 13], [3, 2, 1]]
    assert [each.tolist() for each in runner(x)] == wanted
    for k in range(5):
        outs = [runner.place(x.copy()) for _ in range(5)]
        runner.fn(outs[k], out=outs)
        assert [runner.fetch(each).tolist() for each in outs] == wanted


@pytest.mark.parametrize("base", [bc.zeros_like, lambda x: bc.arange(x.shape[0])], ids=["zeros", "arange"])
def test_a_scatter_into_a_made_tensor_stays_inside_it(target, base):
    runner = Runner(target, lambda x, i: bc.at(base(x))[i].set(x[i] + 7), (("N",), "int64"), ((1,), "int64"))
    x, memory = np.ones(4, np.int64), np.full(8, 5)
    runner.check(x, np.array([2]))
    out = runner.place(memory[2:6])
    with pytest.raises(IndexError):
        runner.fn(runner.place(x), runner.place(np.array([9])), out=out)
        runner.fn.check()
    assert runner.fetch(out).tolist() == base(x).tolist() and memory[:2].tolist() == memory[6:].tolist() == [5, 5]
    one_hot = Runner(target, lambda i: bc.at(bc.zeros(4, dtype="int8"))[i].set(1), (("K",), "int64"))
    assert one_hot(np.array([0, -1, 0])).tolist() == [1, 0, 0, 1]


@pytest.mark.parametrize("key", [0, slice(None)], ids=["one", "all"])
def test_an_update_may_be_written_over_its_values(target, key):
    runner = Runner(target, lambda x, y: bc.at(x)[key].set(y[key]), *[((4,), "int32")] * 2)
    x, y = np.int32([1, 2, 3, 4]), np.int32([5, 6, 7, 8])
    out = runner.place(y.copy())
    runner.fn(runner.place(x), out, out=out)
    assert runner.fetch(out).tolist() == Plain().at(x)[key].set(y[key]).tolist()
