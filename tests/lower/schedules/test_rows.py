"""Short rows that pass through shared memory, scans with a block for each row, and division along a row."""

import ml_dtypes
import numpy as np
import pytest
from support import SMALL_HOPPER, TOY, Runner, assert_same_bits, random_array

import bucketc as bc
from bucketc.lower.buckets.pinned import Pinned

on_gpus = pytest.mark.parametrize("target", ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)])


def several_results(x, y, weight):
    centred = x - bc.max(x, axis=1, keepdims=True)
    return centred * weight, bc.flip(centred + y, axis=1), centred < y, bc.sum(y, axis=1)


def backwards(x, y, weight):
    return bc.flip(bc.cumulative_sum(bc.flip(x * weight, axis=1), axis=1), axis=1) + y


@on_gpus
@pytest.mark.slow_except("several_results-bfloat16", "backwards-float32")
@pytest.mark.parametrize("dtype", ["bfloat16", "float32", "int8"])
@pytest.mark.parametrize("function", [several_results, backwards])
def test_staged_rows_at_each_count_of_lanes_and_rounds(target, function, dtype):
    specs = (("M", "N"), dtype), (("M", "N"), dtype), (("N",), dtype)
    runner = Runner(target, function, *specs, gpu=TOY, strategy=Pinned("staged_rows"))
    for m, n in [(9, 1), (4099, 3), (2101, 7), (1500, 9), (131, 17), (701, 33), (75, 95)]:
        arrays = random_array((m, n), dtype), random_array((m, n), dtype, 1), random_array((n,), dtype, 2)
        runner.check(*arrays)
        assert "staged_rows" in runner.fn.explain(*map(runner.place, arrays))


@on_gpus
@pytest.mark.slow_except("2-2")
@pytest.mark.parametrize("slots, runs", [(1, 1), (2, 2), (3, 1)])
def test_a_block_of_any_size_scans_a_row(target, slots, runs):
    pinned = Pinned("scan_in_block", slots=slots, runs=runs)
    runner = Runner(
        target, lambda x: bc.cumulative_sum(x, axis=1), (("M", "N"), "int32"), gpu=SMALL_HOPPER, strategy=pinned
    )
    for shape in [(3, 1), (3, 512), (5, 1027), (4, 2600), (2, 40003), (70, 2049), (131, 70), (101, 515)]:
        runner.check_exactly(x := random_array(shape, "int32"))
        assert "scan_in_block" in runner.fn.explain(runner.place(x))


@on_gpus
def test_rows_too_short_to_keep_memory_busy_share_a_block(target):
    def spread(x):
        return bc.sum(bc.abs(x - bc.max(x, axis=1, keepdims=True)), axis=1)

    runner = Runner(target, spread, (("M", "N"), "float32"), gpu=SMALL_HOPPER)
    for shape in [(71, 520), (71, 1001)]:
        runner.check_exactly(x := random_array(shape, "float32"))
        assert "launch 36 blocks of 128 threads" in runner.fn.explain(runner.place(x))


@on_gpus
@pytest.mark.slow_except("float32-1")
@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("dtype", ["bfloat16", "float32", "float64"])
def test_an_overflow_meets_a_zero_in_another_thread_or_block(target, dtype, axis):
    runner = Runner(target, lambda x: bc.cumulative_prod(x, axis=axis), (("M", "N"), dtype), gpu=TOY)
    for rows, length in [(4, 37), (4, 1000), (1, 9001)]:
        x = np.full((rows, length), 2.0**100, dtype)
        x[:, 3], x[:, length // 2], x[:, -2] = -(2.0**100), 0, np.inf
        want = np.full(x.shape, -np.inf, dtype)
        want[:, length // 2 :], want[:, -2:] = -0.0, np.nan
        got = runner(x) if axis else runner(np.ascontiguousarray(x.T)).T
        assert_same_bits(got[:, 11:], want[:, 11:])


@on_gpus
def test_bfloat16_over_a_rows_value_has_the_bits_of_true_division(target):
    """Every pair of fractions, with quotients that are normal, subnormal and too large."""

    def numbers(*exponents):
        return (np.uint16(exponents)[:, None] << 7 | np.arange(128, dtype=np.uint16)).ravel().view(ml_dtypes.bfloat16)

    x, y = numbers(0, 1, 3, 127, 254, 255), numbers(0, 128, 129, 133, 254, 255, 256 + 127)[:, None]
    runner = Runner(target, lambda x, y: x / y, (x.shape, "bfloat16"), (y.shape, "bfloat16"), gpu=SMALL_HOPPER)
    with np.errstate(all="ignore"):
        assert_same_bits(runner(x, y), (x.astype(np.float64) / y.astype(np.float64)).astype(x.dtype))
