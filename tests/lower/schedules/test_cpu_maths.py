"""The CPU's own functions, against wider floats, over the whole range of floats."""

import numpy as np
import pytest
from support import Runner, assert_same_bits, toy_cpu, with_layout

import bucketc as bc
from bucketc.ir.ops import OPS
from bucketc.lower.schedules.cpu.maths import IN_VECTORS
from bucketc.lower.schedules.cpu.wide_maths import WIDE
from bucketc.reference.evaluator import evaluate
from bucketc.runtime.llvm import kernel_assembly, this_processor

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


def operands(dtype, arity):
    """Every magnitude, the stretch where functions bend, and each edge against each."""
    rng, info = np.random.default_rng(0), np.finfo(dtype)
    edges = [0, 0.5, 1, 2, 3, 10, 1000, np.inf, np.nan, info.max, info.tiny, info.smallest_subnormal, 1 + info.eps]
    edges = np.array([*edges, 1 - info.epsneg, 44, 88.7, 89.3, 709.7, 710.4, 745, 1e6, 2.0**60], dtype)
    grids = np.meshgrid(*[np.concatenate([edges, -edges])] * arity)

    def drawn():
        anywhere = np.frombuffer(rng.bytes(40000 * info.bits // 8), dtype)
        spread = (rng.uniform(-reach, reach, 20000) for reach in (1.2, 12, 120, 750))
        return np.concatenate([anywhere, *spread, np.arange(1, 20001) * (np.pi / 2)], dtype=dtype)

    found = [np.concatenate([drawn(), grid.ravel()]) for grid in grids]
    near_one = rng.uniform(0.5, 2, 20000).astype(dtype)  # With these, powers reach the ends of the range.
    extra = near_one, (np.log(info.max) / np.log(near_one) * rng.uniform(-1, 1, 20000)).astype(dtype)
    return [np.concatenate(pair) for pair in zip(found, extra, strict=False)]


@pytest.mark.skipif(np.finfo(np.longdouble).nmant < 63, reason="needs a long double that is wider than float64")
@pytest.mark.slow_except("pow", "atan2")
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("number, name", [(k, name) for k, name in enumerate(WIDE) if name != "logaddexp"])
def test_in_float64_arithmetic(number, name, dtype):
    with np.errstate(all="ignore"):
        args = operands(dtype, OPS[name].arity)
        runner = Runner("cpu", getattr(bc, name), *[(("N",), dtype)] * len(args), gpu=toy_cpu(number))
        meaning = (lambda x: 1 / (1 + np.exp(-x))) if name == "sigmoid" else OPS[name].reference
        got, exact = runner(*args), meaning(*(x.astype(np.longdouble) for x in args))
        near = exact.astype(dtype)
        plain = np.isfinite(near) & (near != 0)
        ulps = (np.abs(got - exact) / np.spacing(np.nextafter(np.abs(near), 0)))[plain]
    assert ulps.max() < 4, [x[plain][ulps.argmax()] for x in args]
    assert_same_bits(got[~plain], near[~plain])
    assert_same_bits(runner(*(with_layout(x, "every_other") for x in args)), got)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_results_that_floats_hold_exactly_are_exact(dtype):
    def function(x, y):
        return x**y, bc.log2(2**y), bc.log10(10 ** bc.abs(y)), bc.hypot(3 * x, 4 * x)

    x, y = (each.ravel().astype(dtype) for each in np.meshgrid(np.arange(-7, 8), np.arange(9)))
    results = Runner("cpu", function, *[(("N",), dtype)] * 2)(x, y)
    powers = [int(base) ** int(power) for base, power in zip(x, y, strict=True)]
    assert [each.tolist() for each in results] == [powers, y.tolist(), y.tolist(), (5 * abs(x)).tolist()]


@pytest.mark.slow_except("0-float16")
@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize("length", [0, 1, 19])
def test_narrow_results_of_float64_arithmetic(length, dtype):
    """Each is the last step before a store. A length of 0 stands for a scalar."""
    x = np.linspace(0.1, 0.94, max(length, 1)).astype(dtype).reshape([length] * bool(length))

    def function(x):
        results = [getattr(bc, name)(*[x] * OPS[name].arity) for name in WIDE]
        return *results, bc.sum(x), bc.prod(x), bc.abs(x.astype("float64") / 3).astype("float32").astype(dtype)

    runner = Runner("cpu", function, (x.shape, dtype), whole=True)
    runner.check(x, ulps=1)
    kernels = runner.fn.module.functions.values()
    assert not any("__truncdf" in kernel_assembly(each, this_processor()) for each in kernels)


@pytest.mark.parametrize("number", range(3))
def test_arithmetic_in_bfloat16_keeps_every_nan(number):
    def function(x, y, wide):
        return x * y + y, bc.where(x < y, -x, y), x.astype("float32") * wide, (x * wide).astype("bfloat16")

    x = np.arange(1 << 16, dtype=np.uint16).view("bfloat16")
    y, wide = np.roll(x, 12345), np.full(x.shape, 0x7FFFFFFF, np.uint32).view(np.float32)
    runner = Runner("cpu", function, *[(("N",), "bfloat16")] * 2, (("N",), "float32"), gpu=toy_cpu(number))
    with np.errstate(all="ignore"):
        for got, want in zip(runner(x, y, wide), evaluate(runner.graph, (x, y, wide)), strict=True):
            assert_same_bits(got, want)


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
