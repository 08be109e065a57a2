"""Reductions whose operands are reused: tiny matmuls, and pairwise distances."""

import pytest
from support import LAYOUTS, TOY, Runner, random_array, toy_cpu, with_layout

import bucketc as bc

on_gpus = pytest.mark.parametrize("target", ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)])


def kernel_of(runner, *arrays):
    runner.check(*arrays)
    return runner.fn.explain(*map(runner.place, arrays))


@on_gpus
@pytest.mark.slow
@pytest.mark.parametrize("dtype", ["bfloat16", "float32", "int32"])
def test_many_tiny_matmuls(target, dtype):
    specs = (("B", "M", "K"), dtype), (("B", "K", "N"), dtype), (("N",), dtype)
    runner = Runner(target, lambda a, b, bias: bc.maximum(a @ b + bias, 0), *specs, gpu=TOY)
    for count, m, k, n in [(50, 4, 4, 4), (9, 1, 1, 1), (11, 7, 0, 3), (33, 2, 6, 7), (8, 31, 64, 9), (10, 5, 17, 32)]:
        arrays = random_array((count, m, k), dtype), random_array((count, k, n), dtype, 1), random_array((n,), dtype)
        tiled = "_32x32" if dtype == "float32" and m * k * n >= 4096 else "register_tile"
        assert (tiled if k else "streamed") in kernel_of(runner, *arrays)
    for layout in LAYOUTS:
        assert "register_tile" in kernel_of(runner, *(with_layout(each, layout) for each in arrays))


@pytest.mark.slow_except("bfloat16")
@pytest.mark.parametrize("dtype", ["bfloat16", "float32"])
def test_pairwise_distances(target, dtype):
    def distances(a, b):
        apart = bc.abs(a[:, None] - b)
        return bc.sum(apart, axis=-1), bc.any(apart > 5, axis=-1)

    hardware = toy_cpu(len(dtype)) if target == "cpu" else TOY
    runner = Runner(target, distances, (("M", "D"), dtype), (("N", "D"), dtype), gpu=hardware)
    for m, n, d, reach in [(67, 70, 3, "strided"), (264, 33, 72, "vectors"), (70, 45, 0, ""), (70, 45, 64, "vectors")]:
        arrays = random_array((m, d), dtype), random_array((n, d), dtype, 1)
        assert ("pairs" if target == "cpu" else f"register_tile_{reach}") in kernel_of(runner, *arrays)
    other = kernel_of(runner, *(with_layout(each, "transposed") for each in arrays))
    assert ("pairs" if target == "cpu" else "register_tile_strided") in other
