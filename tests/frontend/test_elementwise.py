"""Every elementwise operation and cast against NumPy itself, on ordinary and extreme values."""

import itertools
import math

import ml_dtypes
import numpy as np
import pytest
from support import H100, Runner, assert_same_bits

import bucketc as bc

INTS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
FLOATS = ["float16", "bfloat16", "float32", "float64"]
ALL = ["bool", *INTS, *FLOATS]

EXACT_UNARY = "abs negative positive sign square ceil floor trunc round isfinite isinf isnan logical_not".split()  # noqa: SIM905
EXACT_BINARY = [
    *("add", "subtract", "multiply", "divide", "floor_divide", "remainder"),
    *("equal", "not_equal", "less", "less_equal", "greater", "greater_equal"),
    *("logical_and", "logical_or", "logical_xor"),
]
BITWISE = ["bitwise_and", "bitwise_or", "bitwise_xor", "bitwise_left_shift", "bitwise_right_shift"]
ROUNDED = {
    **{name: getattr(np, name) for name in ("exp", "expm1", "log", "log1p", "log2", "log10")},
    **{f"{a}{f}{h}": getattr(np, f"{a}{f}{h}") for a in ("", "a") for f in ("sin", "cos", "tan") for h in ("", "h")},
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "erf": np.vectorize(math.erf),
    "sigmoid": lambda x: np.where(x < 0, np.exp(x) / (1 + np.exp(x)), 1 / (1 + np.exp(-x))),
}
ACTIVATIONS = {
    "gelu": (bc.gelu, lambda x: x * np.vectorize(math.erfc)(-x / math.sqrt(2)) / 2),
    "gelu_tanh": (
        lambda x: bc.gelu(x, "tanh"),
        lambda x: x * ROUNDED["sigmoid"](2 * math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)),
    ),
    "silu": (bc.silu, lambda x: x * ROUNDED["sigmoid"](x)),
}


@pytest.fixture(autouse=True)
def quiet():
    with np.errstate(all="ignore"):
        yield


def telling_values(dtype):
    if dtype == "bool":
        return np.array([False, True])
    if dtype in INTS:
        info = np.iinfo(dtype)
        values = [0, 1, 2, 3, 7, 8, 31, 64, 100, -1, -2, -7, info.max, info.max - 1, info.min, info.min + 1]
        return np.array([value for value in values if value >= info.min], dtype)
    info = ml_dtypes.finfo(dtype)
    values = [0, 0.1, 0.5, 1, 1.5, 2, 2.5, 7, 255.5, 3e4, 2.0**31, 2.0**63, math.inf]
    values += map(float, (info.max, info.tiny, info.smallest_subnormal))
    return np.array([*values, *(-float(value) for value in values), math.nan]).astype(dtype)


def pairs(first, second):
    return [np.ascontiguousarray(a).ravel() for a in np.meshgrid(telling_values(first), telling_values(second))]


def run(target, function, *arrays):
    return Runner(target, function, *((array.shape, array.dtype) for array in arrays))(*arrays)


def numpy_says(name, *arrays):
    """NumPy has no bfloat16 of its own, and works float16 out in float32 too."""
    if arrays[0].dtype.name not in ("bfloat16", "float16"):
        return getattr(np, name)(*arrays)
    result = getattr(np, name)(*(array.astype(np.float32) for array in arrays))
    return result if result.dtype == bool else result.astype(arrays[0].dtype)


def assert_within_ulps(got, exact, ulps, name):
    want, info = exact.astype(got.dtype).astype(np.float64), ml_dtypes.finfo(got.dtype)
    ulp = 2.0 ** (np.floor(np.log2(np.maximum(np.abs(exact), float(info.tiny)))) - info.nmant)
    got = got.astype(np.float64)
    got = np.where(np.abs(want) == float(info.max), np.clip(got, -float(info.max), float(info.max)), got)  # One ulp up.
    fine = (got == want) | (np.isnan(got) & np.isnan(want)) | (np.abs(got - exact) <= ulps * ulp)
    assert fine.all(), f"{name}: got {got[~fine][:5]}, but the exact values are {exact[~fine][:5]}"


@pytest.mark.slow_except("int32", "uint8", "float32", "bfloat16")
@pytest.mark.parametrize("dtype", INTS + FLOATS)
def test_exact_operations_give_numpys_bits(target, dtype):
    a, b = pairs(dtype, dtype)
    unary = [*EXACT_UNARY, *(["bitwise_invert"] if dtype in INTS else ["sqrt", "reciprocal"])]
    binary = [*EXACT_BINARY, *(BITWISE if dtype in INTS else [])]
    calls = [*((name, 1) for name in unary), *((name, 2) for name in binary)]
    results = run(target, lambda *xs: [getattr(bc, name)(*xs[:arity]) for name, arity in calls], a, b)
    for (name, arity), got in zip(calls, results, strict=True):
        assert_same_bits(got, numpy_says(name, *(a, b)[:arity]), name)


@pytest.mark.parametrize("dtype", FLOATS)
def test_signs_and_extremes(target, dtype):
    a, b = pairs(dtype, dtype)
    names = ["copysign", "maximum", "minimum"]
    *results, signs, clipped, relu = run(
        target,
        lambda a, b: [*(getattr(bc, n)(a, b) for n in names), bc.signbit(a), bc.clip(a, -1, b), bc.relu(a)],
        a,
        b,
    )
    wide_a, wide_b = a.astype(np.float64), b.astype(np.float64)
    assert_same_bits(results[0], numpy_says("copysign", a, b))
    np.testing.assert_array_equal(signs, np.signbit(wide_a))
    # Which of 0.0 and -0.0 is the greater is left open, in NumPy too.
    wanted = np.maximum(wide_a, wide_b), np.minimum(wide_a, wide_b), np.clip(wide_a, -1, wide_b), np.maximum(wide_a, 0)
    np.testing.assert_array_equal(np.array([*results[1:], clipped, relu]).astype(np.float64), wanted)


def test_operations_on_bools(target):
    a, b = pairs("bool", "bool")
    names = [name for name in (*EXACT_BINARY, *BITWISE, "maximum", "minimum") if name != "subtract"]
    for name, got in zip(names, run(target, lambda a, b: [getattr(bc, n)(a, b) for n in names], a, b), strict=True):
        assert_same_bits(got, getattr(np, name)(a, b), name)


@pytest.mark.parametrize("dtype", ["int8", "uint16", "int64"])
def test_integer_powers_wrap(target, dtype):
    a, b = pairs(dtype, dtype)
    got = run(target, lambda a, b: a**b, a, b)
    np.testing.assert_array_equal(got[b >= 0], a[b >= 0] ** b[b >= 0])
    truncated = [int(x ** int(y % 2)) if abs(int(x)) == 1 else 0 for x, y in zip(a[b < 0], b[b < 0], strict=True)]
    assert got[b < 0].tolist() == truncated


def many_values(dtype):
    """All of a 16-bit type, and otherwise a spread over the whole range."""
    if np.dtype(dtype).itemsize == 2:
        return np.arange(1 << 16, dtype=np.uint16).view(dtype)
    rng = np.random.default_rng(0)
    bits = rng.integers(0, 1 << 32, 4000, np.uint32).view(np.float32)
    return np.concatenate([telling_values(dtype), bits, rng.normal(size=4000) * 4, rng.uniform(-1, 1, 2000)]).astype(
        dtype
    )


@pytest.mark.slow_except("float32")
@pytest.mark.parametrize("dtype", FLOATS)
def test_transcendentals_are_within_their_ulps(target, dtype):
    x = many_values(dtype)
    results = run(target, lambda x: [getattr(bc, name)(x) for name in ROUNDED], x)
    for (name, reference), got in zip(ROUNDED.items(), results, strict=True):
        assert_within_ulps(got, reference(x.astype(np.float64)), 1 if x.itemsize == 2 else 4, name)


@pytest.mark.parametrize("dtype", FLOATS)
def test_transcendentals_of_two_operands(target, dtype):
    a, b = pairs(dtype, dtype)
    names = ["atan2", "hypot", "pow", "logaddexp"]
    for name, got in zip(names, run(target, lambda a, b: [getattr(bc, n)(a, b) for n in names], a, b), strict=True):
        exact = getattr(np, name)(a.astype(np.float64), b.astype(np.float64))
        assert_within_ulps(got, exact, 1 if a.itemsize == 2 else 4, name)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_activations_are_within_one_ulp_at_every_16_bit_value(target, dtype):
    x = many_values(dtype)
    results = run(target, lambda x: [ours(x) for ours, _ in ACTIVATIONS.values()], x)
    # Where the gate alone is a float32 subnormal, the product has fewer bits to come from.
    for (name, (_, reference)), got in zip(ACTIVATIONS.items(), results, strict=True):
        exact = reference(x.astype(np.float64))
        tiny = (x < -1) & (np.abs(exact) < 1e-36) & (dtype == "bfloat16")
        assert_within_ulps(got[~tiny], exact[~tiny], 1, name)
        assert (np.abs(got[tiny].astype(np.float64) - exact[tiny]) < 1e-38).all(), name


def saturated(value, dtype):
    info = np.iinfo(dtype)
    return 0 if math.isnan(value) else int(min(max(value, info.min), info.max))


@pytest.mark.slow_except("float32", "bfloat16", "int8")
@pytest.mark.parametrize("source", ALL)
def test_casts(target, source):
    x = telling_values(source)
    wide = x.astype(np.float64) if source in FLOATS else x
    for to, got in zip(ALL, run(target, lambda x: [bc.astype(x, each) for each in ALL], x), strict=True):
        if source in FLOATS and to in INTS:
            assert_same_bits(got, np.array([saturated(value, to) for value in wide.tolist()], to), to)
        else:
            assert_same_bits(got, wide.astype(to), to)


def test_float64_rounds_to_float16_once(target):
    x = np.array([1 + 2.0**-11 + 2.0**-40, 1 + 2.0**-11, 1 + 3 * 2.0**-11 - 2.0**-40])
    assert run(target, lambda x: bc.astype(x, "float16"), x).tolist() == [1 + 2.0**-10, 1, 1 + 2.0**-10]


def test_promotion_is_numpys():
    plain = [name for name in ALL if name != "bfloat16"]
    for first, second, name in itertools.product(plain, plain, ["add", "divide", "floor_divide", "less", "atan2"]):
        a, b = np.ones(1, first), np.ones(1, second)
        assert getattr(bc, name)(a, b).dtype == getattr(np, name)(a, b).dtype, (name, first, second)
    for dtype, scalar in itertools.product(plain, [True, 3, 0.5]):
        assert bc.multiply(np.ones(1, dtype), scalar).dtype == (np.ones(1, dtype) * scalar).dtype
    brain = np.ones(1, "bfloat16")
    others = {"bfloat16": "bfloat16", "int8": "bfloat16", "float16": "float32", "int16": "float32", "int32": "float64"}
    assert {other: bc.add(brain, np.ones(1, other)).dtype.name for other in others} == others


def test_integers_of_mixed_sign_compare_exactly(target):
    a, b = pairs("int64", "uint64")
    less, equal, huge = run(target, lambda a, b: (a < b, a == b, a < 2**64 - 1), a, b)
    np.testing.assert_array_equal([less, equal, huge], [a < b, a == b, a < 2**64 - 1])


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32"])
def test_each_fused_operation_rounds_as_it_would_alone(target, dtype):
    a, b, c = np.random.default_rng(1).normal(size=(3, 2000)).astype(dtype)
    assert_same_bits(run(target, lambda a, b, c: (a * b + c) / b - a, a, b, c), (a * b + c) / b - a)


@pytest.mark.parametrize("dtype", ["bfloat16", "float16"])
def test_a_quotient_by_a_constant_that_is_rounded_to_16_bits_is_exact(target, dtype):
    def divided(x):
        return tuple((x.astype("float32") / divisor).astype(dtype) for divisor in (6, -49, 1.7, 255))

    every = np.arange(1 << 16, dtype="uint16").view(dtype)
    Runner(target, divided, (every.shape, dtype), gpu=H100).check(every, ulps=0)
