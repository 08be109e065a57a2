"""The CPU's own float32 functions, against float64, over the whole range of floats."""

import numpy as np
import pytest
from support import Runner, assert_same_bits, toy_cpu, with_layout

import bucketc as bc
from bucketc.ir.ops import OPS
from bucketc.lower.schedules.cpu.maths import IN_VECTORS

SPECIAL = np.array(
    [0, np.inf, np.nan, 1e-45, 1, 88.72283, 88.72284, 103.97, 104.1, 1e6, 1.0000001e6, 0.625, 4], "float32"
)


def floats(step):
    turns = np.float32(np.arange(1, 20000) * (np.pi / 2))  # Here a sine or a cosine nearly vanishes.
    some = np.concatenate([np.arange(0, 0x7F800000, step, dtype=np.uint32).view(np.float32), SPECIAL, turns])
    return np.concatenate([some, -some])


@pytest.mark.slow_except("exp", "log")
@pytest.mark.parametrize("number, name", list(enumerate(name for name in IN_VECTORS if name != "normal_cdf")))
def test_within_three_ulp_and_the_same_in_every_bucket(number, name):
    x = floats(8191)
    runner = Runner("cpu", getattr(bc, name), (("N",), "float32"), gpu=toy_cpu(number))
    with np.errstate(all="ignore"):
        got, exact = runner(x), OPS[name].reference(x.astype(np.float64))
        near = exact.astype(np.float32)
        plain = np.isfinite(near) & (exact != 0)
        assert (np.abs(got - exact) / np.spacing(np.abs(near)))[plain].max() < 3
    assert_same_bits(got[~plain], near[~plain])
    assert_same_bits(runner(with_layout(x, "every_other")), got)


def test_gelu_keeps_its_digits_in_the_tail():
    x = np.linspace(-12, 12, 100_001, dtype=np.float32)
    got, exact = Runner("cpu", bc.gelu, (("N",), "float32"))(x), bc.gelu(x.astype(np.float64))
    assert (np.abs(got - exact) <= 2.0**-23 * (3 + x * x) * np.abs(exact)).all()


@pytest.mark.parametrize("number, dtype", list(enumerate(["float16", "bfloat16", "float16"])))
def test_narrow_floats_convert_exactly(number, dtype):
    every, wide = np.arange(1 << 16, dtype=np.uint16).view(dtype), floats(4096)
    runner = Runner(
        "cpu",
        lambda a, b: (a.astype("float32"), b.astype(dtype)),
        (("M",), dtype),
        (("N",), "float32"),
        gpu=toy_cpu(number),
    )
    with np.errstate(all="ignore"):
        for got, want in zip(runner(every, wide), (every.astype(np.float32), wide.astype(dtype)), strict=True):
            assert_same_bits(got, want)
