"""Sizes that come from data: the operations that give them, and the plans that wait for them."""

import json
import pickle
import threading

import numpy as np
import pytest
from support import Runner, assert_same_bits, random_array

import bucketc as bc
import bucketc.testing
from bucketc.reference.evaluator import evaluate

VECTOR, MATRIX, COUNT = (("N",), "float32"), (("M", "N"), "float32"), ((), "int64")


def traced(function, *specs):
    return bc.trace(function, *(bc.Spec(*spec) for spec in specs))


def on_cpu(function, *specs, dims=None):
    return bc.compile(traced(function, *specs), dims, target="cpu")


def same(got, want):
    for a, b in zip(*(x if isinstance(x, tuple | list) else [x] for x in (got, want)), strict=True):
        assert_same_bits(a, np.asarray(b))


def test_nonzero_matches_numpy(target):
    run = Runner(target, bc.nonzero, MATRIX)
    for shape in (3, 5), (0, 4), (1, 1), (7, 300), (2, 1024):
        for x in random_array(shape, "float32").round(), np.zeros(shape, "float32"), np.full(shape, np.nan, "float32"):
            same(run(x), np.nonzero(x))


KEYS = {
    "whole": lambda x, m: x[m],
    "rows": lambda x, m: x[m[:, 0]],
    "columns": lambda x, m: x[..., m[0]],
    "beside a slice": lambda x, m: x[m[:, 0], 1:],
    "beside an int": lambda x, m: x[None, 1, m[1]],
    "of rank 0": lambda x, m: x[m[0, 0]],
    "twice": lambda x, m: x[m][x[m] > 0.5],
}


@pytest.mark.slow_except("whole", "columns", "twice")
@pytest.mark.parametrize("name", KEYS)
def test_a_mask_selects_as_in_numpy(target, name):
    run = Runner(target, KEYS[name], MATRIX, (("M", "N"), "bool"), dims={"M": (0, 64), "N": (0, 64)})
    for seed, shape in enumerate([(2, 2), (9, 13), (40, 33)]):
        x, mask = random_array(shape, "float32", seed), random_array(shape, "bool", seed)
        same(run(x, mask), KEYS[name](x, mask))


def test_writes_through_a_mask(lazy_cpu):
    x = random_array((5, 4), "float32")
    filled = on_cpu(lambda x: bc.at(x)[x[:, 0] > 0].set(x[0]), MATRIX)
    same(filled(x), np.where(x[:, :1] > 0, x[0], x))
    assert len(filled.module.plan.stages) == 1
    same(on_cpu(lambda x: bc.at(x)[x > 0].set(-x[x > 0]), MATRIX)(x), np.where(x > 0, -x, x))
    same(on_cpu(lambda x: bc.at(x)[x > 0].add(1), MATRIX)(x), x + (x > 0))


@pytest.mark.slow_except("float32")
@pytest.mark.parametrize("dtype", ["float32", "int8", "bool", "uint64"])
def test_unique_matches_numpy(target, dtype):
    run = Runner(target, bc.unique_all, (("M", "N"), dtype), dims={"M": (0, 16), "N": (0, 16)})
    for shape in (0, 3), (1, 1), (9, 16):
        x = np.random.default_rng(0).integers(0, 9, shape).astype(dtype)
        same(run(x), np.unique_all(x))
        same(bc.unique_all(x), np.unique_all(x))


def test_each_nan_is_distinct_and_zeros_are_one():
    x = np.array([np.nan, 0.0, 1, -0.0, np.nan])
    found = bc.unique_counts(x)
    same(found, ([0.0, 1, np.nan, np.nan], [2, 1, 1, 1]))
    same((bc.unique_values(x), bc.unique_inverse(x).inverse_indices), (found.values, [2, 0, 1, 0, 3]))


def test_repeat_takes_counts(target):
    run = Runner(target, lambda x, n: bc.repeat(x, n, axis=0), (("N", 2), "float32"), (("N",), "int32"))
    for counts in [2, 0, 3], [], [0, 0], [700]:
        x, n = random_array((len(counts), 2), "float32"), np.array(counts, "int32")
        same(run(x, n), np.repeat(x, n, axis=0))
    with pytest.raises(ValueError, match=r"repeat at test_data_sizes.py:\d+ gives the size data\.0 = -1, which is n"):
        run(np.zeros((2, 2), "float32"), np.array([5, -1], "int32"))


def test_counts_whose_sum_wraps_are_too_large(lazy_cpu):
    with pytest.raises(ValueError, match="too large"):
        on_cpu(bc.repeat, VECTOR, (("N",), "int64"))(np.zeros(4, "float32"), np.full(4, 1 << 62))


def test_slices_take_tensors_of_any_sign(target):
    run, x = Runner(target, lambda x, a, b: x[a:b] * 2, VECTOR, COUNT, COUNT), np.arange(6, dtype="float32")
    for a, b in (1, 4), (-4, -1), (4, 2), (-99, 99), (-(1 << 63), (1 << 63) - 1):
        same(run(x, np.array(a), np.array(b)), x[a:b] * 2)


@pytest.mark.parametrize("bounds", [(2, 9, 3), (9, 2, -2), (3, 3, 1), (5, 1, 1), (0.5, 2.0, 0.25)])
def test_ranges_take_tensors(lazy_cpu, bounds):
    arrays = list(map(np.array, bounds))
    fn = on_cpu(lambda a, b, c: bc.arange(a, b, c), *[((), arrays[0].dtype)] * 3)
    same(fn(*arrays), np.arange(*bounds))
    with pytest.raises(ValueError, match="negative"):
        fn(*arrays[:2], arrays[2] * 0)


def test_bad_sizes_are_named_and_the_function_works_afterwards(target):
    run = Runner(target, lambda x, n: bc.reshape(x, (n, -1)) + 1, VECTOR, COUNT, dims={"data.0": (0, 8)})
    x = np.arange(12, dtype="float32")
    for n, message in (-2, "= -2, which is negative"), (12, "outside its range, 0 to 8"), (5, "N = 12, data.0 = 5"):
        same(run(x, np.array(3)), x.reshape(3, 4) + 1)
        with pytest.raises(ValueError, match=message):
            run(x, np.array(n))
    with pytest.raises(ValueError, match=r"N = 12, data\.0 = 5"):
        evaluate(run.graph, [x, np.array(5)])


def test_a_size_too_large_for_memory(lazy_cpu):
    fn = on_cpu(lambda n: bc.ones((n, n), dtype="float32"), COUNT)
    for n, error in (1 << 24, MemoryError), (1 << 40, OverflowError), ((1 << 63) - 1, ValueError):
        with pytest.raises(error):
            fn(np.array(n))
        same(fn(np.array(2)), np.ones((2, 2), "float32"))


def test_sizes_that_do_not_need_each_other_share_a_wait():
    def apart(x):
        kept = x[x > 0]
        return kept, x[x < 0], kept[kept > 1]

    run, x = Runner("simulator", apart, VECTOR, dims={"N": (0, 64)}), random_array((30,), "float32") * 3
    same(run(x), apart(x))
    assert run.device.waits == 2


def test_one_mask_gives_one_size_and_an_unused_one_no_wait():
    def pair(x):
        x[x < 0]
        mask = x > 0
        return x[mask] * (x + 1)[mask]

    assert [each.name for each in traced(pair, VECTOR).measures] == ["data.1"]
    assert not traced(lambda x: x[np.array([True, False])], ((2,), "float32")).measures


def test_later_buckets_are_chosen_by_the_size():
    fn = Runner("simulator", lambda x: bc.softmax(x[x > 0]), VECTOR, dims={"N": (0, 4096)}).fn
    few, many = (fn.explain(**{"N": 4096, "data.0": count}) for count in (3, 4096))
    assert "wait for the sizes from getitem at test_data_sizes.py" in few.full and "data.0 = 3" in few.full
    assert few.full.splitlines()[-3:] != many.full.splitlines()[-3:] == fn.explain(N=4096).full.splitlines()[-3:]


def test_scratch_memory_does_not_grow_with_the_stages():
    def rounds(count):
        def function(x):
            for k in range(count):
                x = bc.cumulative_sum(x[x > -k - 9]) * 0
            return x

        run = Runner("simulator", function, VECTOR, dims={"N": (0, 64)}, strategy=bc.strategies.Single())
        run(np.zeros(50, "float32"))
        assert run.device.waits == count
        return run.fn.memory(N=50).scratch

    assert rounds(4) == rounds(6)


def test_the_tools_take_such_a_function(tmp_path):
    fn, x = on_cpu(lambda x: x[x > 0] * 2, VECTOR), random_array((50,), "float32")
    fn.save(tmp_path / "f.bkc")
    for other in fn, bc.load(tmp_path / "f.bkc"), pickle.loads(pickle.dumps(fn)):
        same(other(x), x[x > 0] * 2)
        assert other.memory(x).results == 200
    assert "getitem" in str(fn.profile(x))
    assert fn.verify(max_bytes=1 << 20).calls
    bucketc.testing.assert_matches(fn, lambda x: x[x > 0] * 2, max_examples=5, max_bytes=1 << 20)
    same(bc.jit(lambda x: x[x > 0], target="cpu")(x), x[x > 0])


def test_threads_have_sizes_of_their_own():
    fn, wrong = on_cpu(lambda n: bc.arange(n) * 2, COUNT), []

    def work(n):
        wrong.extend(n for _ in range(300) if fn(np.array(n)).tolist() != [*range(0, 2 * n, 2)])

    threads = [threading.Thread(target=work, args=(n,)) for n in (3, 50, 700)]
    for step in threading.Thread.start, threading.Thread.join:
        list(map(step, threads))
    assert not wrong


def test_out_needs_results_of_known_shape(lazy_cpu):
    x = random_array((9,), "float32")
    want = x + x[x > 0].sum()
    with pytest.raises(TypeError, match="shape of a result comes from data"):
        on_cpu(lambda x: x[x > 0], VECTOR)(x, out=x)
    np.testing.assert_allclose(on_cpu(lambda x: x + bc.sum(x[x > 0]), VECTOR)(x, out=x), want, 1e-6)


def test_what_cannot_wait_refuses():
    graph = traced(lambda x: x[x > 0], VECTOR)
    with pytest.raises(NotImplementedError, match="super kernel"):
        bc.compile(graph, target="cpu", stream_fusion=True)
    with pytest.raises(NotImplementedError, match="cannot be tuned"):
        bc.tune(graph, {"N": (1, 8)}, target="cpu")
    with pytest.raises(TypeError, match="integer of rank 0"):
        traced(lambda x: x[: x[0]], VECTOR)
    with pytest.raises(IndexError, match="does not fit"):
        traced(lambda x: x[x[:, None] > 0], VECTOR)


def test_a_file_must_measure_a_size_before_it_uses_it():
    graph, x = traced(lambda x: x[x > 0], VECTOR), random_array((9,), "float32")
    same(evaluate(bc.Graph.from_json(graph.to_json()), [x]), [x[x > 0]])
    document = json.loads(graph.to_json())
    (measure,) = (node for node in document["nodes"] if node["kind"] == "measure")
    for change, message in ({"most": document["nodes"][-1]["shape"][0]}, "before it is"), ({"name": "N"}, "another"):
        nodes = [node | change if node is measure else node for node in document["nodes"]]
        with pytest.raises(ValueError, match=message):
            bc.Graph.from_json(json.dumps(document | {"nodes": nodes}))
