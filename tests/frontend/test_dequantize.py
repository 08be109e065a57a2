"""Quantized weights: their meaning, and every main loop that decodes them."""

import numpy as np
import pytest
from support import SMALL_HOPPER, Runner, random_array, with_layout

import bucketc as bc
from bucketc.strategies import Fitted, Pinned

GPUS = ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)]


def weights(bits, dtype, lines=(40,), depth=384, groups=3, kind="uint8"):
    """Scales are powers of two, so that every sum is exact."""
    rng = np.random.default_rng(0)
    codes = rng.integers(0, 256, (*lines, depth * bits // 8), np.uint8)
    codes = random_array(codes.shape, kind) if "float" in kind else codes.view(kind)
    scales = (2.0 ** rng.integers(-2, 1, (*lines, groups)) * rng.choice([-1, 1], (*lines, groups))).astype(dtype)
    return codes, scales, rng.integers(0, 1 << bits, scales.shape, np.uint8)


def runner(target, function, example, *given, **options):
    specs = [(x.shape, x.dtype.name) for x in given]
    gpu = None if target == "cpu" else SMALL_HOPPER
    return Runner(target, function, (("M", *example.shape[1:]), example.dtype.name), *specs, gpu=gpu, **options)


def layer(bits):
    return lambda x, *given: x @ bc.dequantize(*given, bits=bits).T


def test_its_meaning():
    codes, scales = np.array([[0x21, 0xF0], [0x08, 0x97]], np.uint8), np.array([[0.5, 2], [1, -1]], np.float16)
    np.testing.assert_array_equal(bc.dequantize(codes, scales, bits=4), [[-3.5, -3, -16, 14], [0, -8, 1, -1]])
    np.testing.assert_array_equal(bc.dequantize(codes, scales), [[-47.5, 224], [-120, -23]])
    np.testing.assert_array_equal(bc.dequantize(codes, scales, np.array([[1, 0.5], [8, 7]])), [[16, 479], [0, -144]])
    np.testing.assert_array_equal(bc.dequantize(codes.view(np.int8), scales[:, :1]), [[16.5, -8], [8, -105]])
    assert bc.dequantize(codes, scales).dtype == np.float16


@pytest.mark.parametrize("bits", [4, 8])
def test_alone_at_any_size(target, bits):
    def alone(codes, scales, zeros):
        whole = bc.dequantize(codes, scales, zeros, bits=bits)
        return bc.concat([whole, whole[bc.asarray([1, 0]), 1:] + 1], axis=None)

    run = Runner(target, alone, (("N", "B"), "uint8"), (("N", "G"), "bfloat16"), (("N", "G"), "uint8"))
    for lines, depth, groups in (2, 6, 2), (7, 70, 1), (3, 256, 8):
        codes, _, zeros = weights(bits, "bfloat16", (lines,), depth, groups)
        run.check_exactly(codes, np.random.default_rng(0).random(zeros.shape).astype("bfloat16"), zeros)
    with pytest.raises(ValueError, match="equal groups"):
        run(codes[:, 1:], random_array(zeros.shape, "bfloat16"), zeros)


@pytest.mark.slow_except("4-bfloat16")
@pytest.mark.parametrize(("bits", "dtype"), [(4, "bfloat16"), (8, "float16"), (4, "float32"), (8, "float64")])
def test_the_default_buckets_are_one_group(target, bits, dtype):
    given = weights(bits, dtype)
    run = runner(target, layer(bits), random_array((1, 384), dtype), *given)
    for rows in (0, 1, 5, 16, 70, 300):
        run.check_exactly(random_array((rows, 384), dtype), *given)
    assert len(run.fn.module.plan.groups) == 1
    assert not any("_pp_" in x.kernel for x in run.fn.stats().buckets if x.hits)


PINNED = {
    "wgmma": Pinned("wgmma", tile_m=128, tile_n=32, stages=2),
    "swapped": Pinned("wgmma", tile_m=64, tile_n=32, swapped=1, stages=2),
    "codes": Pinned("wgmma_codes", tile_m=8, tile_n=64, split_k=1, stages=2),
    "codes in a cluster": Pinned("wgmma_codes", tile_m=32, tile_n=128, split_k=2, stages=2),
    "mma": Pinned("mma", tile_m=16, tile_n=32, split_k=2, stages=2),
    "few_rows": Pinned("few_rows", tile_m=8, tile_n=16, split_k=1, warps=4, stages=1),
}
# Bits, the codes' dtype, the groups in a row, and the zeros' dtype.
FORMS = {
    "int4": (4, "uint8", 3, "uint8"),
    "int4 in short groups": (4, "uint8", 24, None),
    "int4 in odd groups": (4, "uint8", 64, "uint8"),
    "uint8": (8, "uint8", 6, "float32"),
    "int8": (8, "int8", 1, None),
    "float8": (8, "float8_e4m3fn", 3, None),
}


def check_form(target, form, strategy):
    bits, kind, groups, zeros = FORMS[form]
    given = weights(bits, "bfloat16", groups=groups, kind=kind)
    given = (*given[:2], given[2].astype(zeros) + np.array(0.5).astype(zeros)) if zeros else given[:2]
    run = runner(target, layer(bits), x := random_array((7, 384), "bfloat16"), *given, strategy=strategy)
    run.check_exactly(x, *given)
    assert strategy.name.removeprefix("cpu_") in run.fn.explain(*map(run.place, (x, *given)))


@pytest.mark.slow_except("few_rows-int4")
@pytest.mark.parametrize(
    ("name", "form"), [*((x, "int4") for x in PINNED), *(("few_rows", x) for x in list(FORMS)[1:])]
)
@pytest.mark.parametrize("target", GPUS)
def test_each_main_loop_of_a_gpu(target, name, form):
    check_form(target, form, PINNED[name])


@pytest.mark.slow_except("cpu_dots-int4")
@pytest.mark.parametrize(("name", "form"), [("cpu_dots", "int4"), *(("cpu_panels", x) for x in FORMS)])
def test_each_main_loop_of_a_cpu(name, form):
    check_form("cpu", form, Pinned(name))


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["transposed", "strided", "misaligned"])
def test_any_layout(target, layout):
    given = random_array((5, 384), "bfloat16"), *weights(4, "bfloat16")
    run = runner(target, layer(4), *given)
    for k in range(4):
        run.check_exactly(*given[:k], with_layout(given[k], layout), *given[k + 1 :])


@pytest.mark.slow
def test_constant_weights_in_a_gated_layer_after_heads(target):
    gate, up = weights(4, "bfloat16"), [x[::-1].copy() for x in weights(4, "bfloat16")]

    def gated(heads):
        x = (heads + 1).reshape(heads.shape[0], 384)
        first, second = (x @ bc.dequantize(bc.asarray(w[0]), *w[1:], bits=4).T for w in (gate, up))
        return bc.maximum(first, second)

    run = runner(target, gated, random_array((1, 6, 64), "bfloat16"))
    for rows in (1, 9, 130):
        run.check_exactly(random_array((rows, 6, 64), "bfloat16"))
    assert target == "cpu" or len(run.fn.module.plan.groups) == 4  # The sum, both matmuls, and the two as one.
    assert sum(x.nbytes for x in run.fn.module.plan.constants.values()) <= 2 * sum(x.nbytes for x in gate)


@pytest.mark.slow
def test_experts(target):
    def experts(x, starts, *given):
        return bc.grouped_matmul(x, bc.dequantize(*given, bits=4).mT, starts)

    given = np.array([0, 3, 3, 75], "int32"), *weights(4, "bfloat16", (3, 40))
    run = runner(target, experts, x := random_array((75, 384), "bfloat16"), *given)
    run.check_exactly(x, *given)
    run.check_exactly(x[:4], np.minimum(given[0], 4), *given[1:])
    assert all(x.elements.value != 3 * 40 * 384 for x in run.fn.module.plan.temporaries)


@pytest.mark.slow
@pytest.mark.parametrize(("lines", "is_left"), [(1, False), (1, True), (40, True)])
def test_one_line_and_either_side(target, lines, is_left):
    def product(x, *given):
        return bc.dequantize(*given, bits=4) @ x.T if is_left else layer(4)(x, *given)

    given = weights(4, "bfloat16", (lines,))
    run = runner(target, product, random_array((1, 384), "bfloat16"), *given)
    for rows in (1, 70):
        run.check_exactly(random_array((rows, 384), "bfloat16"), *given)
    run.check_exactly(with_layout(random_array((70, 384), "bfloat16"), "strided"), *given)


def test_bad_arguments_are_refused():
    codes, scales, zeros = weights(4, "float32")
    for error, message, call in [
        (ValueError, "bits must be 4 or 8", lambda: bc.dequantize(codes, scales, bits=2)),
        (TypeError, "must be uint8, not int8", lambda: bc.dequantize(codes.view(np.int8), scales, bits=4)),
        (TypeError, "scales must be floats", lambda: bc.dequantize(codes, zeros)),
        (ValueError, "a row of scales", lambda: bc.dequantize(codes, scales[0])),
        (ValueError, "5 equal groups", lambda: bc.dequantize(codes, np.ones((40, 5), "float32"))),
        (ValueError, "broadcast", lambda: bc.dequantize(codes, scales, zeros[:, :2])),
    ]:
        with pytest.raises(error, match=message):
            call()


@pytest.mark.slow_except("4-2-True")
@pytest.mark.parametrize(
    ("bits", "groups", "is_gated"), [(4, 2, True), (4, 22, False), (4, 1, False), (8, 11, True), (8, 44, False)]
)
@pytest.mark.parametrize("target", GPUS)
def test_codes_in_registers_with_ragged_tiles_and_stages(target, bits, groups, is_gated):
    first = weights(bits, "bfloat16", (70,), 704, groups)
    second = [x[::-1].copy() for x in first]

    def layers(x, bias, *given):
        result = layer(bits)(x, *given[:3]) + bias
        return bc.maximum(result, layer(bits)(x, *given[3:])) if is_gated else result

    given = random_array((70,), "bfloat16"), *first, *second
    for split in 1, 3:
        strategy = Pinned("wgmma_codes", tile_m=16, tile_n=64, split_k=split, stages=2)
        run = runner(target, layers, random_array((1, 704), "bfloat16"), *given, strategy=strategy)
        for rows in 1, 37:
            run.check_exactly(random_array((rows, 704), "bfloat16"), *given)
        assert {x.kernel[:11] for x in run.fn.stats().buckets if x.hits} - {"skipped"} == {"wgmma_codes"}


@pytest.mark.slow_except("bfloat16-uint8-4-uint8", "bfloat16-uint8-8-uint8")
@pytest.mark.parametrize("zeros", ["uint8", "int8"])
@pytest.mark.parametrize(("kind", "bits"), [("uint8", 4), ("uint8", 8), ("int8", 8)])
@pytest.mark.parametrize("dtype", ["bfloat16", "float16"])
@pytest.mark.parametrize("target", GPUS)
def test_every_code_is_rounded_once_at_every_zero(target, dtype, kind, bits, zeros):
    scales = weights(bits, dtype, (256,), groups=1)[1] * np.linspace(1, 2, 256)[:, None].astype(dtype)
    codes = np.tile(np.arange(256) if bits == 8 else np.arange(1, 17) * 15, (256, 1)).astype(kind)
    given = codes, scales, np.arange(256).astype(zeros)[:, None]
    x = np.eye(codes.shape[1] * 8 // bits, dtype=dtype)
    for name in "few_rows", "codes":
        runner(target, layer(bits), x, *given, strategy=PINNED[name]).check_exactly(x, *given)


@pytest.mark.slow
@pytest.mark.parametrize("bits", [4, 8])
@pytest.mark.parametrize("target", GPUS)
def test_long_columns_are_prefetched_up_to_their_end(target, bits):
    """The simulator checks the addresses."""
    given = weights(bits, "bfloat16", (24,), 6144, 48)
    x = random_array((3, 6144), "bfloat16").clip(-1, 1)
    run = runner(target, layer(bits), x, *given, strategy=PINNED["few_rows"])
    run.check_exactly(x, *given)


@pytest.mark.slow
@pytest.mark.parametrize("bits", [4, 8])
@pytest.mark.parametrize("target", GPUS)
def test_many_rows_decode_the_weights_once(target, bits):
    given = weights(bits, "bfloat16", (256,))
    run = runner(target, layer(bits), x := random_array((1500, 384), "bfloat16"), *given)
    run.check_exactly(x, *given)
    assert [x.kernel[:8] for x in run.fn.stats().buckets if x.hits] == ["wgmma_kp"]
    run.check_exactly(x, with_layout(given[0], "strided"), *given[1:])


@pytest.mark.slow
@pytest.mark.parametrize("target", GPUS)
@pytest.mark.parametrize("strategy", [None, Pinned("wgmma")])
def test_both_operands_decoded(target, strategy):
    """As with float8 in blocks. No operand is left for TMA to copy."""
    (a, left, _), (b, right, _) = (weights(8, "float32", (n,), kind="float8_e4m3fn") for n in (70, 40))

    def product(a, left, b, right):
        return bc.matmul(bc.dequantize(a, left), bc.dequantize(b, right).T, precision="tf32")

    specs = [(("M", 384), a.dtype.name), (("M", 3), "float32"), (b.shape, b.dtype.name), (right.shape, "float32")]
    Runner(target, product, *specs, gpu=SMALL_HOPPER, strategy=strategy, whole=True).check_exactly(a, left, b, right)


@pytest.mark.slow
@pytest.mark.parametrize("target", GPUS)
def test_a_fitted_layer_can_choose_the_loops_that_decode(target):
    given, fitted = weights(4, "bfloat16", (256,)), Fitted([{"M": 2}])
    run = runner(target, layer(4), x := random_array((2, 384), "bfloat16"), *given, strategy=fitted)
    run.check_exactly(x, *given)
    assert all("_kc_" in x.kernel for x in run.fn.stats().buckets if x.hits)
