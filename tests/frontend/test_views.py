"""Reshapes, permutations, slices and broadcasts with dynamic sizes, against NumPy's own."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import Runner, random_array, with_layout

import bucketc as bc

# Each runs as it stands on a NumPy array, which gives the expected result.
VIEWS = {
    "transpose": lambda x: x.T,
    "flatten": lambda x: x.reshape(-1) + 1,
    "swap_sizes": lambda x: x.T.reshape(x.shape),
    "twice_shuffled": lambda x: x.T.reshape(x.shape).T.reshape(6 * x.shape[0], x.shape[1]),
    "split_and_merge": lambda x: x.reshape(x.shape[0], x.shape[1], 2, 3).mT.reshape(x.shape[0], 6 * x.shape[1]),
    "differences": lambda x: x[:, 1:] - x[:, :-1],
    "shifted_in_row": lambda x: x.reshape(-1)[3:] * x.reshape(-1)[:-3],
    "backwards": lambda x: x[::-1, ::-2, 1::3],
    "clamped": lambda x: x[9::-1, -9:3],
    "halves": lambda x: x[: x.shape[0] // 2] + x[x.shape[0] - x.shape[0] // 2 :],
    "new_axes": lambda x: x[None, :, None, ..., -1],
    "outer": lambda x: x[:, :, 0, None] * x[:, None, :, 1],
    "size_as_value": lambda x: x * x.shape[1] + x.shape[0] % 3,
}


@pytest.mark.slow_except("simulator")
@pytest.mark.parametrize("name", VIEWS)
def test_views(target, name):
    runner = Runner(target, VIEWS[name], (("A", "B", 6), "float32"), dims={"A": (0, 70), "B": (0, 70)})
    for a, b in [(0, 3), (3, 0), (1, 1), (2, 5), (5, 2), (20, 8), (33, 21)]:
        for layout in ("dense", "reversed"):
            x = with_layout(random_array((a, b, 6)), layout)
            np.testing.assert_array_equal(runner(x), VIEWS[name](x), strict=True)


ends = st.none() | st.integers(-12, 12)
slices = st.builds(slice, ends, ends, st.sampled_from([None, 1, 2, 3, -1, -2, -5]))


@pytest.mark.slow
@given(st.lists(slices, min_size=1, max_size=3))
def test_slices_of_slices_clamp_at_every_length(keys):
    def cut(x):
        for key in keys:
            x = x[key]
        return x

    runner = Runner("cpu", cut, (("N",), "int32"))
    for n in range(26):
        x = np.arange(n, dtype=np.int32)
        assert runner(x).tolist() == cut(x).tolist()


def test_named_operations(target):
    def function(x):
        xp = x.__array_namespace__()
        moved = xp.moveaxis(xp.expand_dims(x, axis=1), (0, 1), (-1, 0))
        return xp.squeeze(moved, axis=0), xp.permute_dims(x, (1, 2, 0)), xp.broadcast_to(x[:, :1], (2, *x.shape))

    runner, x = Runner(target, function, (("A", 3, "B"), "int16")), random_array((4, 3, 5), "int16")
    for got, want in zip(runner(x), function(x), strict=True):
        np.testing.assert_array_equal(got, want, strict=True)


def test_two_names_broadcast_at_run_time(target):
    def function(x, y):
        return x + y, bc.sum(x * y, axis=0)

    runner = Runner(target, function, (("M", "N"), "float32"), (("K", "L"), "float32"))
    for first, second in [((4, 8), (4, 8)), ((4, 8), (1, 8)), ((1, 8), (40, 1)), ((0, 3), (1, 1)), ((1, 1), (1, 1))]:
        x, y = random_array(first), random_array(second, seed=1)
        for got, want in zip(runner(x, y), (x + y, (x * y).sum(0)), strict=True):
            np.testing.assert_array_equal(got, want, strict=True)


def test_overlapping_and_zero_strides(target):
    runner, base = Runner(target, lambda x: bc.sum(x, axis=1), (("M", "N"), "float32")), random_array((64,))
    for strides in [(4, 4), (0, 4), (16, 0), (16, 4)]:
        x = np.ndarray((6, 16), base.dtype, base, strides=strides)
        np.testing.assert_array_equal(runner(x), x.sum(1))


def test_derived_sizes_in_a_spec(target):
    specs = (("past",), "float32"), (("past + seq", "2*N"), "float32")

    def function(old, x):
        return x[old.shape[0] :].reshape(x.shape[0] - old.shape[0], x.shape[1] // 2, 2)[..., 1]

    runner = Runner(target, function, *specs)
    for past, seq, n in [(0, 1, 4), (3, 5, 8), (4, 0, 1)]:
        old, x = random_array((past,)), random_array((past + seq, 2 * n))
        np.testing.assert_array_equal(runner(old, x), function(old, x), strict=True)


def test_a_dimension_is_solved_where_no_zero_can_hide_it():
    runner = Runner("cpu", lambda a, b, c: c[::2], *[((size,), "int8") for size in ("B", "B*T", "2*T")])
    assert runner(np.int8([]), np.int8([]), np.int8([1, 2, 3, 4])).tolist() == [1, 3]


@pytest.mark.slow
@given(st.integers(0, 9), st.integers(0, 3), st.sampled_from(["past + seq", "3*past + 2*seq + 1", "past*seq"]))
def test_a_derived_row_length_at_any_declared_range(least, span, length):
    """Where a bucket fixes one name, what it knows of the sum must survive."""
    dims = {"seq": (least, least + span**3)}
    specs = (("seq", length), "float32"), (("past",), "int8")
    runner = Runner("simulator", lambda x, _: bc.softmax(x), *specs, dims=dims)
    for past in (3, 700):
        runner.check(random_array((least, eval(length, {"past": past, "seq": least}))), np.zeros(past, np.int8))


def test_short_padded_rows_beside_a_transposed_operand(target):
    runner = Runner(target, lambda x, y: x + y.T, (("M", "N"), "float32"), (("N", "M"), "float32"))
    runner.check(with_layout(random_array((6, 3)), "padded"), with_layout(random_array((3, 6)), "padded"))
