"""`sizes`, `inputs` and `assert_matches`: they reach every bucket, catch a wrong edge, and raise no false alarm."""

import dataclasses
import functools
import re
import sys

import numpy as np
import pytest
import torch
from hypothesis import Phase, given, settings
from support import H100, SMALL_HOPPER, Runner, output_of, python, toy_cpu

import bucketc as bc
from bucketc import pipeline
from bucketc.reference.simulator import SimulationError
from bucketc.runtime.trials import TrialSearch
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.facts import Interval
from bucketc.testing import assert_matches, inputs, sizes

F = torch.nn.functional
MATRIX, ROW, HEADS = ("M", "N"), ("N",), (2, "S", 16)


def softmax(x):
    weights = np.exp(x - x.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


# name: (function, the inputs' shapes, dtype, a reference in NumPy or PyTorch)
PROGRAMS = {
    "softmax": (lambda x: bc.softmax(x), [MATRIX], "bfloat16", softmax),
    "layer_norm": (
        lambda x, w, b: bc.layer_norm(x, w, b),
        [MATRIX, ROW, ROW],
        "float32",
        lambda x, w, b: F.layer_norm(x, w.shape, w, b),
    ),
    "column_sum": (lambda x: bc.sum(x, axis=0), [MATRIX], "float16", lambda x: x.sum(0)),
    "linear": (lambda x, w, b: x @ w.T + b, [("M", 64), ("N", 64), ROW], "bfloat16", F.linear),
    "attention": (
        lambda q, k, v: bc.attention(q, k, v),
        [(2, "L", 16), HEADS, HEADS],
        "float16",
        F.scaled_dot_product_attention,
    ),
}
SMALL = {"max_bytes": 1 << 20, "max_examples": 20}


def whole(*arguments, **options):
    return Runner(*arguments, **options, whole=True).fn


def compiled(name, target, gpu=None):
    function, shapes, dtype, _ = PROGRAMS[name]
    return whole(target, function, *((shape, dtype) for shape in shapes), gpu=gpu)


on_cpu = functools.cache(lambda name: compiled(name, "cpu"))


def examples(strategy, count):
    drawn = []
    settings(max_examples=count, phases=[Phase.generate])(given(strategy)(lambda each: drawn.append(each)))()
    return drawn


@pytest.mark.slow_except("recorder-softmax")
@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("target", ["cpu", "recorder", pytest.param("gpu", marks=pytest.mark.gpu)])
def test_200_inputs_reach_every_bucket_that_fits(target, name):
    budget = 1 << (22 if target == "cpu" else 25)
    fn = on_cpu(name) if target == "cpu" else compiled(name, *("simulator", H100) if target == "recorder" else [target])
    if target == "recorder":
        fn._device.run = False

    @settings(max_examples=200)
    @given(inputs(fn, max_bytes=budget))
    def call(arrays):
        assert max(np.prod(array.shape) for array in arrays) * 48 <= budget
        fn(*arrays)

    before = fn.stats().buckets
    call()
    hit = {(new.group, new.kernel) for old, new in zip(before, fn.stats().buckets, strict=True) if new.hits > old.hits}
    # The search of `verify`, which may lay out the results too. The hits are the real dispatcher's.
    search, groups = TrialSearch(fn.module.plan, budget), fn.module.groups
    fitting = {(k, groups[k].cases[n][1].name) for trial in search.run() for k, n in enumerate(search.buckets(trial))}
    assert fitting <= hit


def test_sizes_are_allowed_and_mostly_at_edges():
    dims = {"M": (1, 64), "N": bc.Dim(8, 4096, 8)}
    fn = whole("simulator", lambda x: bc.softmax(x), (MATRIX, "float16"), dims=dims, gpu=H100)
    drawn = examples(sizes(fn), 100)
    assert all(1 <= each["M"] <= 64 and each["N"] in range(8, 4097, 8) for each in drawn)

    def kernel(m, n):
        return re.search(r"group 0: (\w+)", fn.explain(M=m, N=n))[1] if 1 <= m <= 64 and 8 <= n <= 4096 else None

    steps = (0, 0), (0, 8), (0, -8), (1, 0), (-1, 0)
    at_edges = sum(len({kernel(each["M"] + m, each["N"] + n) for m, n in steps}) > 1 for each in drawn)
    assert at_edges > 50 and len({tuple(each.values()) for each in drawn}) > 25


@pytest.mark.slow
def test_sizes_that_must_be_equal_are_drawn_large_too():
    specs = [(("A", "B"), "float32"), (("C", "D"), "float32"), (("E",), "float32"), (("F", "G"), "float32")]
    fn = whole("cpu", lambda x, y, w, m: ((x + y) * w) @ m, *specs)
    assert sum(min(each.values()) > 2 for each in examples(sizes(fn, max_bytes=1 << 22), 200)) >= 5


def test_layouts_reach_the_device(target):
    fn = compiled("layer_norm", "lazy_gpu" if target == "gpu" else target)
    drawn = [x for x, _, _ in examples(inputs(fn, max_bytes=1 << 18), 120) if min(x.shape) > 1]
    views = [(x.ctypes.data, x.strides) if target == "cpu" else (x._view.address, x._view.strides) for x in drawn]
    assert any(address % 16 for address, _ in views) and {4, 8} < {strides[1] for _, strides in views}
    assert all(np.abs(np.asarray(x)).max() <= 3 and np.asarray(x).shape == x.shape for x in drawn)


@pytest.mark.parametrize("target", ["cpu", pytest.param("gpu", marks=pytest.mark.gpu)])
def test_inputs_as_torch_tensors(target):
    fn = compiled("softmax", target)
    drawn = [x for (x,) in examples(inputs(fn, max_bytes=1 << 18, library="torch", values={"x": (5, 6)}), 30)]
    assert {(x.dtype, x.device.type) for x in drawn} == {(torch.bfloat16, fn.target)}
    assert not all(x.is_contiguous() for x in drawn) and all(((x >= 5) & (x <= 6)).all() for x in drawn)


@pytest.mark.parametrize(
    "function",
    [
        lambda table, ids: table[ids],
        lambda table, ids: table[2 * ids],
        lambda table, ids: bc.at(table)[ids.astype("int64")].set(1),
    ],
)
def test_indices_are_in_range_and_spread_over_it(function):
    fn = whole("cpu", function, (("V", 4), "float32"), (("S",), "int32"))
    drawn = examples(inputs(fn, max_bytes=1 << 18), 40)
    for table, ids in drawn:
        function(table, ids)  # It raises for one out of range.
    assert max(ids.max(initial=0) for _, ids in drawn) > 20


@pytest.mark.slow_except("cpu-column_sum")
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_right_function_matches(target, name):
    fn = on_cpu(name) if target == "cpu" else compiled(name, target, SMALL_HOPPER if target == "simulator" else None)
    before = fn.stats().calls
    assert_matches(fn, PROGRAMS[name][3], **{} if target == "gpu" else SMALL)
    assert fn.stats().calls > before + SMALL["max_examples"]


def plant(monkeypatch, name, last):
    """The bucket that ends where the dimension is `last` takes one more, for which its kernel was not written."""

    def moved(size, interval):
        low, high = interval
        return Interval(low + (low == last + 1), high + (high == last)) if str(size) == name else interval

    def planted(*arguments, build=pipeline.build_kernels):
        group = build(*arguments)
        boxes = ([{x: moved(x, ends) for x, ends in box.items()} for box in each.boxes] for each, _ in group.cases)
        conditions = (Condition(tuple(each)) for each in boxes)
        return dataclasses.replace(group, cases=tuple(zip(conditions, (k for _, k in group.cases), strict=True)))

    monkeypatch.setattr(pipeline, "build_kernels", planted)


# For each, a bucket whose kernel cannot take one more.
EDGES = [
    ("softmax", "cpu", "N", 64),  # With a single row it is still right.
    ("softmax", "simulator", "N", 8),
    ("layer_norm", "cpu", "N", 0),
    ("layer_norm", "simulator", "N", 32),
    ("column_sum", "cpu", "N", 0),
    ("column_sum", "simulator", "N", 0),
    ("linear", "cpu", "M", 1),
    ("linear", "simulator", "M", 0),
    ("attention", "cpu", "L", 8),
    ("attention", "simulator", "L", 0),
]


@pytest.mark.slow_except("softmax-cpu")
@pytest.mark.parametrize("name, target, dim, last", EDGES)
def test_an_edge_that_is_off_by_one_is_caught(monkeypatch, name, target, dim, last):
    plant(monkeypatch, dim, last)
    # The edges on a CPU are those of vectors of 32 bytes.
    fn = compiled(name, target, toy_cpu(-2) if target == "cpu" else SMALL_HOPPER)
    with pytest.raises((AssertionError, SimulationError)) as caught:
        assert_matches(fn, PROGRAMS[name][3], **SMALL)
    assert re.search(rf"\b{dim} = {last + 1},.* in the bucket \w+", caught.value.__notes__[0])


def test_a_failure_shrinks_to_the_least_shape_and_names_its_bucket():
    fn = on_cpu("column_sum")
    with pytest.raises(AssertionError, match="at M = 37, N = 1, with dense arrays, in the bucket") as caught:
        assert_matches(fn, lambda x: x.sum(0) + 100 * (len(x) >= 37), **SMALL)
    assert fn.explain(M=37, N=1) in str(caught.value)

    @settings(max_examples=100)
    @given(inputs(fn, max_bytes=1 << 20))
    def users_own(arrays):
        assert arrays[0].shape[1] < 21

    with pytest.raises(AssertionError) as caught:
        users_own()
    assert re.search(r"at M = 0, N = 21, with dense arrays, in the bucket \w+", "".join(caught.value.__notes__))


def test_tolerances_suit_the_dtype_and_can_be_set():
    fn = whole("cpu", lambda x: bc.exp(x), (ROW, "float32"))
    for options in ({"rtol": 1e-3}, {"atol": 0.1}):
        assert_matches(fn, lambda x: np.exp(x) * 1.0002, **options, **SMALL)
    with pytest.raises(AssertionError, match=r"N = 1, .* the result is .* at \[0\], but should be"):
        assert_matches(fn, lambda x: np.exp(x) * 1.0002, **SMALL)
    with pytest.raises(AssertionError, match="0 is allowed"):
        assert_matches(fn, lambda x: np.exp(x) * 1.000001, rtol=0, **SMALL)
    # Here rounding is all that is left, and no fixed tolerance would do.
    fn = whole("cpu", lambda x: bc.exp(x) * bc.exp(-x) - 1, (ROW, "float16"))
    assert_matches(fn, lambda x: np.zeros(x.shape), **SMALL)


@pytest.mark.parametrize(
    "reference, error, message",
    [
        (lambda x: x.sum(0, keepdims=True), AssertionError, r"has shape \(\d+,\), but should have \(1, \d+\)"),
        (lambda x: (x.sum(0), x), AssertionError, "the reference gives 2 results, but the function gives 1"),
        (lambda x: x.sum(0) * np.nan, AssertionError, "should be nan"),
        (lambda x: x.total(), AttributeError, "total"),
        (3, TypeError, "the reference must be a function"),
    ],
)
def test_a_wrong_reference(reference, error, message):
    with pytest.raises(error, match=message):
        assert_matches(on_cpu("column_sum"), reference, **SMALL)


def test_a_jit_function():
    fn = bc.jit(lambda x, y, scale: (x + y) * scale)
    with pytest.raises(TypeError, match="Call it once"):
        sizes(fn)
    fn(np.ones(3, "float32"), np.ones(3, "float32"), 2.0)
    assert_matches(fn, lambda x, y, scale: (x + y) * scale, **SMALL)
    fn(np.ones(3), np.ones(3), 2.0)
    with pytest.raises(TypeError, match=r"compiled 2 functions.*functions\[0\]"):
        sizes(fn)


def test_bad_input():
    fn = on_cpu("column_sum")
    for call, message in [
        (lambda: sizes(np.sum), "what bucketc.compile or bucketc.jit gives"),
        (lambda: sizes(fn, max_bytes=0), "max_bytes must be a positive int"),
        (lambda: sizes(fn, max_bytes=1), "no sizes were found"),
        (lambda: inputs(fn, library="jax"), "library must be"),
        (lambda: inputs(fn, values={"y": (0, 1)}), r"inputs are \['x'\]"),
        (lambda: inputs(fn, values={"x": (0, 1e9)}), "that float16 can hold"),
        (lambda: assert_matches(fn, np.sum, rtol=-1), "rtol must be a number"),
    ]:
        with pytest.raises(bc.Error, match=message):
            call()


def test_hypothesis_is_an_extra(monkeypatch):
    code = "import sys, bucketc; print(bucketc.testing.sizes.__name__, {'hypothesis', 'torch'} & set(sys.modules))"
    assert output_of(python("-c", code)) == "sizes set()\n"
    monkeypatch.setitem(sys.modules, "hypothesis", None)
    with pytest.raises(ImportError, match=r"bucketc\[testing\]"):
        inputs(on_cpu("column_sum"))
