"""Matmuls of bytes with int32 sums, on the tensor cores and with a CPU's dot products."""

import numpy as np
import pytest
from support import SMALL_HOPPER, Runner, with_layout

import bucketc as bc
from bucketc.ir.graph.quantization import DotProducts
from bucketc.ir.targets import Cpu
from bucketc.lower.passes.integer_matmuls import integer_matmuls
from bucketc.pipeline import Pipeline
from bucketc.reference.evaluator import evaluate
from bucketc.runtime.devices import CpuDevice
from bucketc.strategies import Pinned
from bucketc.symbolic.facts import Facts


def any_bytes(dtype, *shape):
    return np.random.default_rng(sum(shape)).integers(0, 256, shape, np.uint8).view(dtype)


def product(a, b):
    return a.astype("int32") @ b.astype("int32").T


def with_zeros(a, b, a_zeros, b_zeros):
    return (a.astype("int32") - a_zeros.astype("int32")[:, None]) @ (b.astype("int32").T - b_zeros.astype("int32"))


def runner(target, function, *specs, **options):
    return Runner(target, function, *specs, gpu=None if target == "cpu" else SMALL_HOPPER, **options)


@pytest.mark.slow_except("uint8-int8")
@pytest.mark.parametrize(("left", "right"), [("uint8", "int8"), ("int8", "int8"), ("int8", "uint8")])
def test_the_default_buckets(target, left, right):
    run = runner(target, product, (("M", "K"), left), (("N", "K"), right))
    for m, n, k in (1, 40, 256), (70, 150, 272), (33, 5, 131), (4, 4, 1), (3, 2, 0), (40, 33, 1100):
        run.check_exactly(any_bytes(left, m, k), any_bytes(right, n, k))
    run.check_exactly(
        with_layout(any_bytes(left, 40, 64), "transposed"), with_layout(any_bytes(right, 48, 64), "strided")
    )


@pytest.mark.slow
def test_zero_points_and_constant_weights(target):
    weights, zeros = any_bytes("uint8", 100, 70), any_bytes("uint8", 100)
    run = runner(
        target,
        lambda a, z: with_zeros(a, bc.asarray(weights), z, bc.asarray(zeros)),
        (("M", 70), "int8"),
        (("M",), "int8"),
    )
    for rows in (1, 7, 90):
        run.check_exactly(any_bytes("int8", rows, 70), any_bytes("int8", rows))
    stays_in_bytes = sum(x.nbytes for x in run.fn.module.plan.constants.values()) < 2 * weights.nbytes
    assert stays_in_bytes == (target != "cpu" or CpuDevice().target.has_dot_products)


GPU_LOOPS = [
    Pinned("wgmma", tile_m=64, tile_n=96, stages=2, split_k=2),
    Pinned("mma", tile_m=16, tile_n=32, split_k=2, stages=2),
    Pinned("few_rows", tile_m=8, tile_n=16, split_k=1, warps=4, stages=1),
]
CPU_LOOPS = [Pinned(f"cpu_{name}") for name in ("panels", "dots")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("target", "strategy"),
    [
        *(("cpu", x) for x in CPU_LOOPS),
        *(("simulator", x) for x in GPU_LOOPS),
        *(pytest.param("gpu", x, marks=pytest.mark.gpu) for x in GPU_LOOPS),
    ],
    ids=lambda x: getattr(x, "name", x),
)
@pytest.mark.parametrize("turned", [False, True])
def test_each_main_loop(target, strategy, turned):
    if target == "cpu" and not CpuDevice().target.has_dot_products:
        pytest.skip("needs VNNI")
    specs = (("M", 400), "uint8"), (("N", 400), "int8")
    run = runner(target, (lambda a, b: product(a, b).T + 1) if turned else product, *specs, strategy=strategy)
    run.check_exactly(*(given := (any_bytes("uint8", 37, 400), any_bytes("int8", 50, 400))))
    assert strategy.name.removeprefix("cpu_") in run.fn.explain(*map(run.place, given))


@pytest.mark.parametrize("hardware", [SMALL_HOPPER, Cpu(has_dot_products=True)], ids=str)
def test_the_pass_keeps_the_meaning_and_leaves_a_zero_that_moves_along_k(hardware):
    def both(a, b, a_zeros, b_zeros):
        return with_zeros(a, b, a_zeros, b_zeros), (a.astype("int32") - b[0].astype("int32")) @ b.astype("int32").T

    arrays = any_bytes("int8", 5, 7), any_bytes("uint8", 6, 7), any_bytes("int8", 5), any_bytes("uint8", 6)
    graph = bc.trace(both, *(bc.Spec(x.shape, x.dtype.name) for x in arrays))
    after = integer_matmuls(graph, Facts(), hardware)
    np.testing.assert_array_equal(evaluate(after, arrays), evaluate(graph, arrays))
    matmuls = [x for x in after.nodes if "MatMul" in type(x).__name__ or isinstance(x, DotProducts)]
    assert sorted(x.args[0].dtype.name == "int32" for x in matmuls) == [False, True]


def test_dynamic_quantization_leaves_each_matmul_its_epilogue():
    def quantized(x):
        scale = (bc.max(x) - bc.min(x)) / 255
        zero = bc.round(-bc.min(x) / scale).astype("uint8")
        return (bc.round(x / scale) + zero).astype("uint8"), zero, scale

    def layers(x, w):
        codes, zero, scale = quantized(x)
        sums = ((codes.astype("int32") - zero.astype("int32")) @ w[k].astype("int32") for k in range(2))
        return [quantized(bc.erf(each.astype("float32") * scale))[0] for each in sums]

    graph = bc.trace(layers, bc.Spec(("M", 64), "float32"), bc.Spec((2, 64, 64), "int8"))
    groups = Pipeline(graph, {}, SMALL_HOPPER).to_groups(graph).groups
    slow = [x for x in groups if any(getattr(term, "op", "") == "erf" for term in x.terms)]
    assert len(slow) == 2 and all(x.contraction for x in slow)
