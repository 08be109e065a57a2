"""The creation, manipulation, searching and statistical functions at dynamic sizes, against NumPy's own."""

import numpy as np
import pytest
from support import H100, Runner, assert_close, assert_same_bits, random_array, with_layout

import bucketc as bc
from bucketc.pipeline import Pipeline

# Functions of (namespace, x), with the number of groups that each should need.
CALLS = {
    "arange": (lambda xp, x: (xp.arange(x.shape[0]), xp.arange(x.shape[1], -3, -2, dtype=xp.int16)), 2),
    "float_arange": (lambda xp, x: xp.arange(0.1, 2, 0.3), 1),
    "linspace": (lambda xp, x: xp.linspace(-1, 2.3, x.shape[1]) + xp.linspace(0, 7, x.shape[1], endpoint=False), 1),
    "eye": (lambda xp, x: xp.eye(*x.shape, k=1, dtype=xp.float32) * x, 1),
    "full": (lambda xp, x: xp.full(x.shape, 2.5) + xp.ones(x.shape[1]) + xp.zeros_like(x) + xp.full_like(x, 3), 1),
    "full_of_a_size": (lambda xp, x: xp.full((2,), x.shape[0]) + xp.asarray([1, 2]), 1),
    "triangles": (lambda xp, x: xp.tril(x, k=x.shape[1] - x.shape[0]) - xp.triu(x, k=2), 1),
    "meshgrid": (lambda xp, x: tuple(xp.meshgrid(xp.arange(x.shape[0]), xp.arange(3), xp.arange(x.shape[1]))), 3),
    "rotary": (lambda xp, x: x + xp.concat([-x[:, x.shape[1] // 2 :], x[:, : x.shape[1] // 2]], axis=1), 1),
    "concat_rows": (lambda xp, x: xp.max(xp.concat([x, x * 2, xp.ones((1, x.shape[1]))]), axis=0), 1),
    "concat_flat": (lambda xp, x: xp.concat([x, x.T], axis=None), 1),
    "stack": (lambda xp, x: xp.stack([x, -x, x * x], axis=-1), 1),
    "stack_many": (lambda xp, x: xp.stack([x + k for k in range(20)], axis=1), 3),
    "unstack": (lambda xp, x: xp.unstack(xp.stack([x, x + 1]))[1], 1),
    "flip": (lambda xp, x: xp.flip(x) + xp.flip(x, axis=0), 1),
    "roll": (lambda xp, x: xp.roll(x, (2, -11), axis=(0, 1)) + xp.roll(x, x.shape[0] + 1), 1),
    "tile": (lambda xp, x: xp.tile(x, (2, 1, 3)), 1),
    "repeat": (lambda xp, x: xp.repeat(xp.repeat(x, 3, axis=0), x.shape[0]), 1),
    "repeat_each": (lambda xp, x: xp.repeat(xp.stack([x, -x]), np.array([2, 1]), axis=0), 1),
    "broadcast_arrays": (lambda xp, x: tuple(xp.broadcast_arrays(x, xp.arange(x.shape[1]))), 2),
    "pad": (lambda xp, x: xp.pad(x, ((1, 0), (x.shape[0], 3)), constant_values=((1, 2), (3, 4))), 1),
    "diff": (lambda xp, x: xp.diff(x, n=2, prepend=xp.zeros_like(x[:, :1]), append=x), 1),
    "count_nonzero": (lambda xp, x: xp.count_nonzero(x > 0, axis=1), 1),
    "cumulative_sum": (lambda xp, x: xp.cumulative_sum(x * 2, axis=1) - x, 1),
    "cumulative_down": (lambda xp, x: xp.cumulative_sum(x > 0, axis=0, include_initial=True), 2),
    "cumulative_prod": (lambda xp, x: xp.cumulative_prod(xp.astype(x * 16, xp.int32) | 1, axis=-1), 1),
    "searchsorted": (lambda xp, x: xp.searchsorted(xp.arange(x.shape[0]) // 2, x, side="right"), 2),
}
NOT_EMPTY = {
    "argmax": (lambda xp, x: (xp.argmax(x, axis=1), xp.argmin(x, axis=1)), 1),
    "argmin_down": (lambda xp, x: xp.argmin(x, axis=0, keepdims=True), 1),
    "argmax_flat": (lambda xp, x: xp.argmax(x.T), 1),
    "top": (lambda xp, x: xp.take_along_axis(x, xp.argmax(x, axis=1, keepdims=True), axis=1), 1),
    "take": (lambda xp, x: xp.take(x, np.array([[0, -1], [-1, -1]]), axis=1), 1),
    **{
        mode: (lambda xp, x, mode=mode: xp.pad(x, (7, 2), mode), 3) for mode in ("edge", "reflect", "symmetric", "wrap")
    },
}


@pytest.mark.slow_except("cpu")
@pytest.mark.parametrize("name", [*CALLS, *NOT_EMPTY])
def test_against_numpy(target, name):
    function, groups = (CALLS | NOT_EMPTY)[name]
    runner = Runner(target, lambda x: function(bc, x), (("M", "N"), "float32"), dims={"M": (0, 80), "N": (0, 600)})
    assert len(Pipeline(runner.graph, {}, H100).to_groups(runner.graph).groups) <= groups
    for shape in [(0, 3), (3, 0)] * (name in CALLS) + [(1, 1), (2, 8), (5, 13), (70, 24), (3, 523)]:
        for layout in ("dense", "transposed"):
            x = with_layout(random_array(shape), layout)
            got, want = runner(x), function(np, x)
            for a, b in zip(*(each if isinstance(each, tuple) else [each] for each in (got, want)), strict=True):
                np.testing.assert_array_equal(a, b, strict=True)


@pytest.mark.parametrize("length", [5, 40, 200])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_running_product_that_overflowed_still_meets_a_zero(target, dtype, length):
    x = np.full((3, length), np.finfo(dtype).max, dtype)
    x[:, -2], x[1, 0], x[2, -1] = 0, -np.inf, -1
    got = Runner(target, lambda x: bc.cumulative_prod(x, axis=1), (("M", "N"), dtype))(x)
    assert_same_bits(got[:, -3:], np.array([[np.inf, 0, 0], [-np.inf, np.nan, np.nan], [np.inf, 0, -0.0]], dtype))


def test_outside_a_trace_they_run_at_once():
    x = random_array((5, 13))
    for function, _ in (CALLS | NOT_EMPTY).values():
        np.testing.assert_equal(function(bc, x), function(np, x))


def test_searchsorted_with_nan_ties_and_a_sorter(target):
    def function(xp, a, order, v):
        return [xp.searchsorted(a, v, side=side, sorter=order) for side in ("left", "right")]

    specs = (("N",), "float32"), (("N",), "int64"), (("K",), "float32")
    runner = Runner(target, lambda *xs: function(bc, *xs), *specs)
    values = np.float32([np.nan, 1, -np.inf, 0, 1, np.inf, -0.0, 7, np.nan, 1])
    for n in range(len(values) + 1):
        arrays = values[:n], np.argsort(values[:n]), values
        np.testing.assert_array_equal(runner(*arrays), function(np, *arrays))


def test_running_totals_keep_signed_zeros_and_infinities(target):
    x = np.float32([[-0.0, -0.0, 0.0, 1], [1, np.inf, 1, -np.inf], [np.nan, 1, 1, 1]]).repeat(90, axis=1)
    runner = Runner(
        target, lambda x: (bc.cumulative_sum(x, axis=1), bc.cumulative_sum(x.T, axis=0)), (x.shape, "float32")
    )
    with np.errstate(invalid="ignore"):
        for got, want in zip(runner(x), (x.cumsum(1), x.cumsum(1).T), strict=True):
            assert_same_bits(got, want)


def test_a_long_running_sum_does_not_drift(target):
    x, gpu = np.full(400_000, 0.1, np.float32), H100 if target == "simulator" else None
    got = Runner(target, lambda x: bc.cumulative_sum(x), (x.shape, "float32"), gpu=gpu)(x)
    assert_close(got, x.cumsum(dtype=np.float64).astype(np.float32), 4)


def test_questions_about_dtypes():
    assert (bc.finfo(bc.bfloat16).eps, bc.finfo("float8_e4m3fn").max, bc.iinfo(np.ones(1, "int8")).min) == (
        2**-7,
        448,
        -128,
    )
    assert bc.result_type(bc.int8, bc.uint8, 3) == bc.int16 and bc.result_type(bc.float16, bc.bfloat16) == bc.float32
    assert bc.can_cast(bc.int8, bc.float16) and not bc.can_cast(bc.float32, bc.float16)
    assert bc.isdtype(bc.uint8, ("bool", "integral")) and not bc.isdtype(bc.bool, "numeric")


def test_made_tensors_take_no_memory_in_a_graph():
    graph = bc.trace(lambda x: x + bc.sum(bc.tril(bc.ones((10**6, 10**6)))), bc.Spec((), "float64"))
    assert len(graph.to_json()) < 5000


def test_lists_of_numbers_and_sizes(target):
    def function(xp, x):
        n = x.shape[0]
        return xp.asarray(x.shape), x[[n - 1, 0]], x[(0, 1),], xp.ones(n**2), x[: abs(n - 5)], x[: xp.minimum(n, 2)]

    runner = Runner(target, lambda x: function(bc, x), (("N",), "float32"), dims={"N": (2, 9)})
    for x in map(random_array, [(2,), (9,)]):
        np.testing.assert_equal(runner(x), function(np, x))
    assert bc.asarray([1000.0, -np.inf], dtype="float8_e4m3fn").tolist() == [448, -448]
    assert bc.at(np.zeros((1, 2)))[0].set([1, 2]).tolist() == [[1, 2]] and bc.asarray(2**63) == 2**63


def test_a_size_that_meets_a_narrow_integer_never_wraps(target):
    specs = (("K",), "uint8"), (("N",), "bool")
    a, short, long = np.uint8([5, 100, 200]), np.ones(50, bool), np.ones(300, bool)
    clipped = Runner(target, lambda a, b: bc.clip(a, -1, b.shape[0] - 1), *specs)
    assert [clipped(a, b).tolist() for b in (short, long)] == [[5, 49, 49], [5, 100, 200]]
    for function in (lambda a, b: a // b.shape[0], lambda a, b: bc.full_like(a, b.shape[0])):
        runner = Runner(target, function, *specs, stored=True)
        runner.check(a, short)
        with pytest.raises(OverflowError, match=r"the size N does not fit in uint8 .*, with N = 300"):
            runner(a, long)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_product_with_a_zero_is_zero_however_large_the_rest(target, dtype):
    x = np.full((4, 3000), 3, dtype)
    x[0, 0], x[1, 1], x[2, :2], x[3, 5] = 0, -0.0, (0, np.inf), -3
    totals, running = Runner(target, lambda x: (bc.prod(x, axis=1), bc.cumulative_prod(x, axis=1)), (x.shape, dtype))(x)
    for got in (totals, running[:, -1], bc.prod(x, axis=1)):
        assert_same_bits(got, np.array([0, -0.0, np.nan, -np.inf], dtype))
