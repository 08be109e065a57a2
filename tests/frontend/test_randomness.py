"""Random numbers: their bits, their distributions, and sampling."""

import math

import numpy as np
import pytest
from support import H100, Runner, assert_same_bits

import bucketc as bc
from bucketc.ir.ops import OPS

KEY = np.array([7, 1 << 40], "uint64")


@pytest.mark.parametrize(
    "seed, offset, index, bits",
    [  # The first two words of Random123's known answers for philox4x32-10.
        (0, 0, 0, 0xE169C58D_6627E8D5),
        (2**64 - 1, 2**64 - 1, 2**64 - 1, 0x41C83B0E_408F276D),
        (0x299F31D0_A4093822, 0x03707344_13198A2E, 0x85A308D3_243F6A88, 0x94FDCCEB_D16CFE09),
    ],
)
def test_the_generator_is_philox(seed, offset, index, bits):
    assert OPS["philox"].reference(*(np.array([x], "uint64") for x in (seed, offset, index))) == bits


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "float64"])
def test_numbers_depend_only_on_the_key_and_the_index_and_fuse(target, dtype):
    def dropout(x, key):
        return bc.where(bc.random_uniform(key, x.shape, dtype) < 0.5, x, bc.random_normal(key, x.shape, dtype))

    runner = Runner(target, dropout, (("M", "N"), dtype), ((2,), "uint64"), gpu=H100)
    runner.check(np.ones((3, 37), dtype), KEY, ulps=16)
    assert_same_bits(runner(np.ones((2, 8), dtype), KEY).ravel(), runner(np.ones((1, 40), dtype), KEY)[0, :16])
    assert not runner.outline.slots


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(
    "draw, cdf", [(bc.random_uniform, float), (bc.random_normal, lambda x: math.erfc(-x / 2**0.5) / 2)]
)
def test_distributions(draw, cdf, dtype):
    """Kolmogorov and Smirnov's test, at a level of 0.001."""
    count, (first, second) = 20000, (draw([7, offset], 20000, dtype) for offset in (0, 1))
    assert np.abs([*map(cdf, np.sort(first))] - np.arange(count) / count).max() < 1.95 / count**0.5
    assert abs(np.corrcoef(first, second)[0, 1]) < 3.3 / count**0.5


def test_a_narrow_uniform_number_stays_under_1():
    assert bc.random_uniform(KEY, 5000, "bfloat16").astype(float).max() == 1 - 2**-8


SHARES = np.array([0.1, 0.4, 0.0, 0.3, 0.15, 0.05])


@pytest.mark.parametrize(
    "options, weights",
    [
        ({}, SHARES),
        ({"temperature": 0.5}, SHARES**2),
        ({"temperature": 0}, SHARES == 0.4),
        ({"top_k": 3}, SHARES * (SHARES > 0.1)),
        ({"top_p": 0.72}, SHARES * (SHARES > 0.1)),
        ({"top_k": 3, "top_p": 0.72}, SHARES * (SHARES > 0.15)),
        ({"top_k": 100, "top_p": 1.0}, SHARES),
    ],
)
def test_samples_have_the_distribution(options, weights):
    count = 20000
    with np.errstate(divide="ignore"):
        logits = np.tile(np.log(SHARES).astype("float32"), (count, 1))
    keys = np.stack([np.full(count, 3), np.arange(count)], axis=1)
    found, want = np.bincount(bc.sample(logits, keys, **options), minlength=6), weights / weights.sum() * count
    assert not found[want == 0].any()
    assert ((found - want)[want > 0] ** 2 / want[want > 0]).sum() < 18.5  # Chi-squared, at a level of 0.001.


def test_each_row_has_options_of_its_own(target):
    specs = (("B", "V"), "float32"), (("B", 2), "int64"), (("B",), "float32"), (("B",), "int32"), (("B",), "float32")
    runner = Runner(target, lambda *given: bc.sample(*given), *specs, gpu=H100)
    logits, keys = np.random.default_rng(0).standard_normal((4, 90), "float32"), np.arange(8).reshape(4, 2)
    options = np.array([1, 0, 2, 1], "float32"), np.array([90, 90, 5, 1], "int32"), np.array([1, 1, 0.5, 1], "float32")
    alone = [
        bc.sample(logits[0], keys[0]),
        logits[1].argmax(),
        bc.sample(logits[2], keys[2], 2, 5, 0.5),
        logits[3].argmax(),
    ]
    assert runner(logits, keys, *options).tolist() == alone


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: bc.random_uniform(7, 3), ValueError, r"shape \(2,\)"),
        (lambda: bc.random_uniform(np.ones(2), 3), TypeError, "two integers"),
        (lambda: bc.random_normal(KEY, 3, "int32"), TypeError, "floats"),
        (lambda: bc.sample(np.ones((3, 4)), KEY), ValueError, r"shape \(3, 2\)"),
        (lambda: bc.sample(np.ones(0), KEY), ValueError, "empty row"),
        (lambda: bc.sample(np.ones(4), KEY, -1), ValueError, "temperature"),
        (lambda: bc.sample(np.ones(4), KEY, top_k=0), ValueError, "top_k"),
        (lambda: bc.sample(np.ones(4), KEY, top_p=1.5), ValueError, "top_p"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()
