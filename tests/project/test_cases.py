"""Small inputs of the kinds that tensor compilers tend to get wrong, each with its right value written out."""

import numpy as np
import pytest
from support import H100, Runner, assert_same_bits

import bucketc as bc

INF, NAN, INT_MIN = np.inf, np.nan, -(2**31)


def f32(*values):
    return np.array(values, np.float32)


def i32(*values):
    return np.array(values, np.int32)


def run(target, function, *arrays):
    """With every size dynamic, and its own name."""
    specs = [([f"n{k}_{axis}" for axis in range(a.ndim)], a.dtype) for k, a in enumerate(arrays)]
    return Runner(target, function, *specs)(*arrays)


MASKED = np.append(np.full(49_999, -INF, np.float32), f32(3))
# name: (function, inputs, the right result)
CASES = {
    "empty_sum": (lambda x: bc.sum(x, axis=1), [np.ones((3, 0), np.float32)], f32(0, 0, 0)),
    "size_1_at_run_time": (lambda x, y: x + y, [f32([1, 2], [3, 4]), f32([10, 20])], f32([11, 22], [13, 24])),
    "misaligned_view": (lambda x: x * 2, [np.arange(1026, dtype=np.float32)[1:1025]], f32(*range(2, 2050, 2))),
    "negative_strides": (lambda x: bc.sum(x, axis=0), [f32([1, 2, 3], [4, 5, 6])[::-1, ::-2]], f32(9, 5)),
    "floor_division": (
        lambda a, b: a // b,
        [i32(-7, 7, -7, 5, INT_MIN), i32(2, -2, -2, 0, -1)],
        i32(-4, -4, 3, 0, INT_MIN),
    ),
    "remainder": (lambda a, b: a % b, [i32(-7, 7, -7, 5, INT_MIN), i32(2, -2, -2, 0, -1)], i32(1, -1, -1, 0, 0)),
    "nested_remainders": (lambda x: x[: (2 * (x.shape[0] % 16)) % 16], [i32(*range(10))], i32(0, 1, 2, 3)),
    "last_index": (lambda x, i: bc.take(x, i), [f32(1, 2, 3, 4, 5), i32(-1)], f32(5)),
    "max_of_nan": (lambda x: bc.max(x, axis=1), [f32([1, NAN, 3], [-INF] * 3)], f32(NAN, -INF)),
    "argmax": (
        lambda x: bc.argmax(x, axis=1),
        [f32([1, NAN, 3], [-INF] * 3, [0, 2, 2], [INF, NAN, NAN])],
        np.int64([1, 0, 1, 1]),
    ),
    "masked_softmax": (lambda x: bc.softmax(x), [MASKED], (MASKED > 0).astype(np.float32)),
    "fused_multiply_add": (lambda x: bc.softmax(x * 1e12), [f32(0.1, 0.3, 0.7, -0.2)], f32(0, 0, 1, 0)),
    "cancellation": (lambda x: bc.var(x), [10000 + f32(0, 1, 2, 3)], np.float32(1.25)),
    "long_mean": (lambda x: bc.mean(x), [np.ones(70_000, np.float16)], np.float16(1)),
    "size_as_value": (lambda x: bc.sum(x) / x.shape[0], [np.full(70_000, 0.5, np.float16)], np.float16(0.5)),
    "dropped_cast": (lambda x: bc.astype(bc.astype(x, "float16"), "float32"), [f32(2049)], f32(2048)),
    "times_zero": (lambda x: x * 0, [f32(INF, NAN, -1)], f32(NAN, NAN, -0.0)),
    "plus_zero": (lambda x: x + 0, [f32(-0.0)], f32(0.0)),
    "subnormals": (lambda x, y: x * y, [f32(1e-40), f32(1)], f32(1e-40)),
    "float8_overflow": (
        lambda x: bc.astype(x, "float8_e4m3fn"),
        [f32(1000, -INF, NAN)],
        f32(448, -448, NAN).astype("float8_e4m3fn"),
    ),
    "lanes_past_the_end": (lambda x: bc.sum(bc.exp(x)), [np.zeros(17, np.float32)], np.float32(17)),
}


@pytest.mark.slow_except("simulator")
@pytest.mark.parametrize("name", CASES)
def test_case(target, name):
    function, arrays, want = CASES[name]
    assert_same_bits(run(target, function, *arrays), np.asarray(want))


def test_cases_that_must_raise(target):
    with pytest.raises(ValueError, match="empty axis"):
        run(target, lambda x: bc.max(x, axis=1), np.ones((3, 0), np.float32))
    with pytest.raises(ValueError, match="do not broadcast"):
        run(target, lambda x, y: x + y, np.ones((4, 3), np.float32), np.ones((2, 3), np.float32))
    with pytest.raises(IndexError, match=r"index 5 is out of range .* with n0_0 = 5"):
        run(target, lambda x: bc.take(x, [0, 5]), np.ones(5, np.float32))


def test_an_empty_result_launches_nothing():
    runner = Runner("simulator", lambda x, y: x.T + y, (("M", "N"), "float32"), (("N", "M"), "float32"))
    assert runner(np.ones((0, 5), np.float32), np.ones((5, 0), np.float32)).shape == (5, 0)
    assert runner.device.records == []


def test_clamped_slices(target):
    runner = Runner(target, lambda x: (x[9::-1], x[-9:3]), (("N",), "int32"))
    for x in (np.arange(n, dtype=np.int32) for n in (0, 2, 5, 20)):
        assert [each.tolist() for each in runner(x)] == [x[9::-1].tolist(), x[-9:3].tolist()]


@pytest.mark.slow
@pytest.mark.parametrize("axis", range(3))
def test_70000_along_each_axis(target, axis):
    shape = [70_000 if k == axis else 2 for k in range(3)]
    x, gpu = (np.arange(280_000, dtype=np.int32) % 1009).reshape(shape), H100 if target == "simulator" else None
    runner = Runner(target, lambda x: (bc.max(x, axis=-1), x.mT + 1), (("A", "B", "C"), "int32"), gpu=gpu)
    for got, want in zip(runner(x), (x.max(-1), x.mT + 1), strict=True):
        np.testing.assert_array_equal(got, want)


@pytest.mark.parametrize("device", ["cpu", pytest.param("gpu", marks=pytest.mark.gpu)])
def test_a_sum_of_2_to_the_25_ones(device):
    assert run(device, lambda x: bc.sum(x), np.ones(1 << 25, np.float32)) == 33554432


def test_more_than_2_to_the_31_elements_on_the_cpu():
    x = np.zeros((1 << 31) + 7, np.int8)  # Pages that are only read take no memory.
    x[5], x[-1] = 3, 4

    def function(x, row):
        return bc.sum(x), x[-1], x[7:].reshape(-1, 8)[row]

    total, last, row = run("cpu", function, x, i32(-1))
    assert (total, last, row.tolist()) == (7, 4, [[0] * 7 + [4]])


def test_a_size_that_would_wrap_is_refused():
    with pytest.raises(ValueError, match="more elements than can be addressed"):
        run("cpu", lambda x: bc.zeros(x.shape[0] * x.shape[0] * x.shape[0] * x.shape[0]), np.ones(1 << 16, np.int8))
