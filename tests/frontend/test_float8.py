"""Float8 at every one of its values, and at every rounding boundary."""

import numpy as np
import pytest
import torch
from support import Runner, assert_same_bits

import bucketc as bc

formats = pytest.mark.parametrize("dtype", ["float8_e4m3fn", "float8_e5m2"])


def every(dtype):
    return np.arange(256, dtype=np.uint8).view(dtype)


def saturated(values, dtype):
    """The nearest value by a search of them all. Of two as near, it is the one with an even code."""
    magnitudes = every(dtype)[:128].astype(np.float64)
    magnitudes = magnitudes[np.isfinite(magnitudes)]
    wanted, middles = np.abs(values.astype(np.float64)), (magnitudes[1:] + magnitudes[:-1]) / 2
    low, high = (np.searchsorted(middles, wanted, side) for side in ("left", "right"))
    nearest = magnitudes[np.where(low % 2 == 0, low, high)]
    return np.where(np.isnan(values), np.nan, np.copysign(nearest, values)).astype(dtype)


def test_promotion():
    others = {"bool": "float8_e5m2", "uint8": "float8_e5m2", "float8_e4m3fn": "float32", "float16": "float32"}
    others |= {"float8_e5m2": "float8_e5m2", "bfloat16": "float32", "int16": "float32", "int32": "float64"}
    assert {other: bc.result_type(bc.float8_e5m2, other).name for other in others} == others


def run(target, function, *arrays):
    return Runner(target, function, *((("N",), array.dtype) for array in arrays))(*arrays)


@formats
def test_every_value_is_read_and_moved_exactly(target, dtype):
    x = every(dtype)
    wide, moved, top = run(target, lambda x: (bc.astype(x, "float32"), bc.concat([x[1:], -x]), bc.max(x[:125])), x)
    assert_same_bits(wide, x.astype(np.float32))
    assert_same_bits(moved, np.concatenate([x[1:], -x]))
    assert top == x[124]


@formats
@pytest.mark.parametrize("source", ["float32", "float64"])
def test_casts_round_to_even_and_saturate(target, dtype, source):
    values = np.unique(every(dtype).astype(source))
    values = values[np.isfinite(values)]
    ties = (values[1:] + values[:-1]) / 2
    extremes = np.array([np.inf, -np.inf, np.nan, 1e30, -0.0, 1e-40], source)
    x = np.concatenate([values, ties, np.nextafter(ties, np.inf), np.nextafter(ties, -np.inf), values * 1.2, extremes])
    assert_same_bits(run(target, lambda x: bc.astype(x, dtype), x), saturated(x, dtype))
    assert_same_bits(bc.astype(x, dtype), saturated(x, dtype))


@formats
def test_arithmetic_rounds_after_each_operation(target, dtype):
    a, b = (np.ascontiguousarray(each).ravel() for each in np.meshgrid(every(dtype), every(dtype)[::3]))
    got = run(target, lambda a, b: a * b + a, a, b)
    with np.errstate(all="ignore"):
        product = saturated(a.astype(np.float32) * b.astype(np.float32), dtype)
        assert_same_bits(got, saturated(product.astype(np.float32) + a.astype(np.float32), dtype))


@pytest.mark.parametrize("dtype", ["float8_e4m3fn", "float8_e5m2", "float16", "bfloat16", "float32", "float64"])
def test_nextafter(target, dtype):
    size = np.dtype(dtype).itemsize
    bits = np.arange(1 << min(8 * size, 16), dtype=f"u{size}") << max(8 * size - 16, 0)
    x = bits.view(dtype)
    runner = Runner(target, lambda a, b: bc.nextafter(a, b), *[(x.shape, dtype)] * 2)
    with np.errstate(all="ignore"):
        for goal in (np.zeros_like(x), np.full_like(x, 3), np.roll(x, 1), np.roll(x, -1), -x):
            assert_same_bits(runner(x, goal), np.where(x == goal, goal, np.nextafter(x, goal)))


@formats
@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_torch_tensors(dtype, device):
    fn = bc.compile(bc.trace(lambda x: -x, bc.Spec(("N",), getattr(torch, dtype))), target=device)
    x = torch.tensor([1.5, -2, 448], device=device).to(getattr(torch, dtype))
    for _ in range(2):
        assert fn(x).dtype == x.dtype and fn(x).float().tolist() == [-1.5, 2, -448]


@pytest.mark.gpu
def test_cupy_cannot_hold_float8_so_it_gets_an_array():
    import cupy

    fn = bc.compile(bc.trace(lambda x: (bc.astype(x, bc.float8_e4m3fn), x), bc.Spec(("N",), "float32")), target="cuda")
    for _ in range(2):
        narrow, same = fn(cupy.asarray([1, 1000], "float32"))
        assert (type(narrow), type(same)) == (bc.Array, cupy.ndarray)
        assert torch.from_dlpack(narrow).float().tolist() == np.asarray(narrow).tolist() == [1, 448]
