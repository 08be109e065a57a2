"""Sorts in every schedule, and accumulating writes."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from support import H100, LAYOUTS, Runner, assert_same_bits, random_array, with_layout
from support.attention import check, checked, kernels_used

import bucketc as bc
from bucketc.ir.dtypes import as_dtype

SPECIAL = [np.nan, -0.0, 0.0, np.inf, -np.inf, -np.nan, 0.0, 1e-7, -1e-7]


def values(shape, dtype, seed=0):
    """With many ties, and the values at the ends of the order."""
    x = random_array(shape, dtype, seed)
    ends = SPECIAL if bc.isdtype(x.dtype, "real floating") else [0, 1] if dtype == "bool" else [*as_dtype(dtype).limits]
    places = np.random.default_rng(seed).integers(0, max(x.size, 1), min(x.size // 2, 20))
    x.reshape(-1)[places] = np.resize(np.array(ends, "float64" if ends is SPECIAL else dtype), len(places))
    return x


@pytest.mark.parametrize("descending", [False, True])
def test_the_evaluator_agrees_with_torch(descending):
    x = values((3, 40, 2), "float32")
    want, indices = torch.from_numpy(x).sort(dim=1, descending=descending, stable=True)
    assert_same_bits(bc.argsort(x, axis=1, descending=descending), indices.numpy())
    np.testing.assert_array_equal(bc.sort(x, axis=1, descending=descending), want)


def test_top_k_gives_ties_to_the_lower_index():
    assert [x.tolist() for x in bc.top_k(np.array([1, 3, 2, 3]), 3)] == [[3, 3, 2], [1, 3, 2]]


@pytest.mark.slow_except("float32")
@pytest.mark.parametrize(
    "dtype", ["float32", "bfloat16", "float16", "float8_e4m3fn", "float64", "int8", "int64", "uint32", "bool"]
)
def test_rows_of_every_length(target, dtype):
    descending = dtype in ("float32", "int8", "float64", "bool")
    runner = Runner(target, lambda x: bc.argsort(x, descending=descending), (("M", "N"), dtype), gpu=H100)
    for shape in [(3, 8), (1, 1), (2, 0), (2, 65), (2, 300), (1, 4097)]:
        runner.check_exactly(values(shape, dtype))
    fast = (
        {"cpu_counting_sort", "cpu_radix_sort"}
        if target == "cpu"
        else {"counting_sort", "merge_sort_0", "merge_sort_8"}
    )
    assert kernels_used(runner) == {"empty", *fast}


@pytest.mark.slow
@pytest.mark.parametrize("length, count", [(20000, 20000), (20000, 5000), (40000, 513), (40000, 512)])
def test_a_row_of_several_passes(target, length, count):
    runner = Runner(target, lambda x: bc.top_k(x, count), (("N",), "float32"), gpu=H100)
    for x in values((length,), "float32"), np.arange(length, dtype="float32") // 3:
        runner.check(x, ulps=0)


@pytest.mark.slow_except("bfloat16")
@pytest.mark.parametrize("dtype", ["bfloat16", "int64"])
def test_only_the_first_of_a_row(target, dtype):
    runner = Runner(target, lambda x: bc.top_k(x, 1), (("M", "N"), dtype), gpu=H100)
    for shape in (5, 65), (1, 512), (3, 513), (1, 300001):
        runner.check(values(shape, dtype), ulps=0)
        runner.check(with_layout(random_array(shape, dtype), "transposed"), ulps=0)
    assert target == "cpu" or "first_item" in kernels_used(runner)


def test_a_few_of_a_long_row(target):
    runner = Runner(target, lambda x: bc.top_k(x, 5), (("M", "N"), "float16"), gpu=H100)
    for x in (values((2, 5), "float16"), values((2, 8200), "float16"), np.arange(700, dtype="float16")[None]):
        runner.check(x, ulps=0)
    assert ("cpu_insertion" if target == "cpu" else "merge_sort_short_4") in kernels_used(runner)
    with pytest.raises(ValueError, match=r"cannot take the first 5 of a row of N .* with N = 4"):
        runner(np.ones((1, 4), "float16"))


@pytest.mark.slow
@pytest.mark.parametrize("target", ["cpu", "simulator", pytest.param("lazy_gpu", marks=pytest.mark.gpu)])
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_any_axis_count_and_layout(target, data):
    dtype, axis = data.draw(st.sampled_from(["float32", "int64", "uint8"])), data.draw(st.integers(0, 1))
    specs = (("A", "B"), dtype), (("K", 0), "uint8")
    runner = Runner(target, lambda x, k: bc.top_k(x.T, k.shape[0], axis), *specs, gpu=H100, stored=True)
    for length in data.draw(
        st.lists(st.sampled_from([1, 7, 64, 200, 257, 2048, 2100, 4096, 9000]), min_size=1, max_size=2)
    ):
        x = with_layout(values((length, 2)[:: 2 * axis - 1], dtype), data.draw(st.sampled_from(LAYOUTS)))
        runner.check(x, np.empty((data.draw(st.integers(0, length)), 0), "uint8"), ulps=0)


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: bc.sort(np.float32(1)), ValueError, "axis"),
        (lambda: bc.sort(np.ones(3), descending=1), TypeError, "descending"),
        (lambda: bc.top_k(np.ones(3), -1), ValueError, "first -1"),
        (lambda: bc.trace(lambda x: bc.sort(x), bc.Spec((1 << 31,), "int8")), ValueError, "too long to sort"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()


UFUNCS = {"add": np.add, "multiply": np.multiply, "min": np.minimum, "max": np.maximum}
KEYS = {
    "rows": lambda i, j: i,
    "elements": lambda i, j: (i, j),
    "columns_of_a_slice": lambda i, j: (slice(None, None, -2), j),
    "outer": lambda i, j: (i[:3, None], j),
    "slices": lambda i, j: (slice(1, None), 2),
}


@pytest.mark.slow_except("add-rows", "max-elements")
@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("op", UFUNCS)
def test_every_write_counts(target, op, key):
    def update(x, i, j):
        own = KEYS[key](i, j)
        return getattr(bc.at(x)[own], op)(x[own] * 3 + bc.astype(bc.arange(x[own].shape[-1]), x.dtype))

    runner = Runner(target, update, (("M", "N"), "int16"), *[(("K",), "int32")] * 2, gpu=H100, stored=True)
    for count in (0, 1, 70):
        x, rng = random_array((5, 4), "int16"), np.random.default_rng(count)
        i, j = (np.where(rng.random(count) < 0.6, 1, rng.integers(-n, n, count)).astype("int32") for n in x.shape)
        want, own = x.copy(), KEYS[key](i, j)
        UFUNCS[op].at(want, own, x[own] * 3 + np.arange(x[own].shape[-1], dtype="int16"))
        assert_same_bits(runner(x, i, j), want)
        assert_same_bits(update(x, i, j), want)


@pytest.mark.slow_except("bfloat16")
@pytest.mark.parametrize("dtype", ["bfloat16", "float32"])
def test_many_writes_to_one_place_are_rounded_once(target, dtype):
    specs = (("M",), dtype), (("K",), "int64"), (("K",), dtype)
    runner = Runner(target, lambda x, i, v: bc.at(x)[i].add(v), *specs, gpu=H100)
    x, indices = np.zeros(3, dtype), np.repeat([2, 0, 2], [500, 1, 524])
    assert runner(x, indices, np.ones(1025, dtype)).tolist() == [1, 0, 1024]
    check(runner, x, indices, np.random.default_rng(0).standard_normal(1025).astype(dtype))
    with pytest.raises(IndexError, match="out of range"):
        checked(runner)(x, np.array([0, 3]), np.ones(2, dtype))


@pytest.mark.slow_except("float32-add")
@pytest.mark.parametrize("op", ["add", "multiply", "max"])
@pytest.mark.parametrize("dtype", ["float32", "float16", "float8_e4m3fn", "float64"])
def test_places_with_few_writes_and_with_many_on_a_cpu(dtype, op):
    """Wide rows have several threads."""
    specs = (("M", "N"), dtype), (("K",), "int64"), (("K", "N"), dtype)
    runner, rng = Runner("cpu", lambda x, i, v: getattr(bc.at(x)[i], op)(v), *specs), np.random.default_rng(0)
    indices = rng.permutation(np.arange(40).repeat(np.arange(40)))
    for rows, columns in (40, 1), (900, 3), (41, 37), (40, 700):
        x, added = (1 + rng.standard_normal((n, columns)) / 8 for n in (rows, len(indices)))
        for layout in "dense", "transposed":
            check(runner, with_layout(x.astype(dtype), layout), indices, with_layout(added.astype(dtype), layout))


def test_a_million_writes_to_one_place_do_not_drift():
    total = Runner("cpu", lambda x, i: bc.at(x)[i].add(0.1), ((2,), "float32"), (("K",), "int64"))
    assert total(np.zeros(2, "float32"), np.ones(10**6, "int64")).tolist() == [0, 10**5]


def test_an_input_accumulates_in_place(target):
    runner = Runner(target, lambda x, i: bc.at(x)[i].add(x[i]), (("M",), "float32"), (("K",), "int64"), gpu=H100)
    x = runner.place(np.array([1, 2, 3], "float32"))
    runner.fn(x, runner.place(np.array([2, 0, 2])), out=x)
    assert runner.fetch(x).tolist() == [2, 2, 9]
