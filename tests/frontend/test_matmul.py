"""Matrix products as a user meets them, with the default buckets."""

import functools
import re

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import H100, LAYOUTS, SMALL_HOPPER, Runner, assert_close, random_array, with_layout
from support.matmuls import E4M3, E5M2, small

import bucketc as bc
from bucketc.ir.dtypes import as_dtype
from bucketc.lower.schedules.common.schedule import Skipped
from bucketc.lower.schedules.gpu.matmul.tiling import MAX_PARTIAL_SUMS
from bucketc.pipeline import build
from bucketc.reference.tolerance import Expected
from bucketc.runtime.simulated import SimulatedGpu

LEFT, RIGHT = ("M", "K"), ("K", "N")


def runner(target, function, *specs, **options):
    return Runner("lazy_gpu" if target == "gpu" else target, function, *specs, gpu=SMALL_HOPPER, **options)


@functools.cache
def batched(target, dtype):
    function = (lambda a, b: bc.scaled_matmul(a, b, out_dtype="float32")) if dtype == E4M3 else lambda a, b: a @ b
    return runner(target, function, (("B", *LEFT), dtype), (("C", *RIGHT), dtype))


@pytest.mark.slow
@pytest.mark.parametrize("dtype", ["bfloat16", "float32", E4M3])
def test_any_sizes_in_any_layouts(target, dtype):
    sizes = st.integers(0, 3) | st.integers(0, 150) | st.integers(1, 18).map(lambda n: 16 * n)
    layouts = st.sampled_from(["dense", "swapped"]) | st.sampled_from(LAYOUTS)

    @given(st.sampled_from([(1, 1), (2, 2), (3, 1), (1, 2), (0, 1)]), sizes, sizes, sizes, st.tuples(layouts, layouts))
    def holds(batches, m, n, k, layouts):
        make = small if dtype == E4M3 else random_array
        arrays = make((batches[0], m, k), dtype), make((batches[1], k, n), dtype, 1)
        batched(target, dtype).check_exactly(*map(with_layout, arrays, layouts))

    holds()


@pytest.mark.slow_except("int8", "float16")
@pytest.mark.parametrize("dtype", ["bool", "int8", "uint16", "int32", "int64", "float16", "float64", E5M2])
def test_every_kind_of_dtype(target, dtype):
    fn = runner(target, lambda a, b: a @ b, (LEFT, dtype), ((40, 24), dtype))
    a, b = (small if dtype == E5M2 else random_array)((37, 40), dtype), small((40, 24), "int8").astype(dtype)
    fn.check_exactly(a, b)
    if not as_dtype(dtype).is_narrow:
        np.testing.assert_array_equal(fn(a, b), a @ b)


SHAPES = [
    ((5,), (5,)),
    ((5,), (5, 3)),
    ((4, 5), (5,)),
    ((2, 4, 5), (5,)),
    ((5,), (2, 5, 3)),
    ((2, 1, 4, 5), (3, 5, 1)),
    ((2, 3, 2, 2, 4, 8), (2, 1, 2, 2, 8, 8)),
    ((4, 1), (1, 3)),
    ((4, 0), (0, 3)),
]


@pytest.mark.slow_except("cpu")
@pytest.mark.parametrize("left, right", SHAPES)
def test_vectors_and_batches_as_in_numpy(target, left, right):
    a, b = random_array(left, "float16"), random_array(right, "float16", 1)
    want = (a.astype("float64") @ b.astype("float64")).astype("float16")
    np.testing.assert_array_equal(runner(target, lambda a, b: a @ b, (left, "float16"), (right, "float16"))(a, b), want)
    np.testing.assert_array_equal(bc.matmul(a, b), want)


def test_vecdot_and_tensordot():
    a, b = random_array((3, 4, 5)), random_array((5, 4, 2), seed=1)
    fn = Runner(
        "cpu",
        lambda a, b: bc.tensordot(a, b, axes=([1, 2], [1, 0])),
        (("A", "B", "C"), "float32"),
        (("C", "B", 2), "float32"),
    )
    np.testing.assert_array_equal(fn(a, b), np.tensordot(a, b, ([1, 2], [1, 0])))
    for axes in (0, 1):
        np.testing.assert_array_equal(bc.tensordot(a, b, axes=axes), np.tensordot(a, b, axes))
    np.testing.assert_array_equal(bc.vecdot(a, b[0, :, :1], axis=-2), np.vecdot(a, b[0, :, :1], axis=-2))
    for axes in (4, ([0], [0]), ([0, 1], [0]), "x"):
        with pytest.raises(ValueError, match="axes"):
            bc.tensordot(a, b, axes=axes)


def heads(x, w):
    return bc.permute_dims((x @ w).reshape(x.shape[0], x.shape[1], 2, 24), (0, 2, 1, 3))


def merged_heads(x, w):
    return bc.permute_dims(x.reshape(x.shape[0], x.shape[1], 4, 8), (0, 1, 3, 2)).reshape(x.shape) @ w


def with_hidden(x, w):
    hidden = x @ w + 1
    return hidden, bc.relu(hidden)


WEIGHT = random_array((32, 48), "bfloat16", 7)
# name: (function of x and w, the groups that it takes)
AROUND = {
    "bias_and_activation": (lambda x, w: bc.gelu(x @ w + w[0], "tanh"), 1),
    "residual": (lambda x, w: x @ w[:, :32] + x, 1),
    "to_float8": (lambda x, w: bc.astype(x @ w, E4M3), 1),
    "to_float32": (lambda x, w: bc.astype(x @ w, "float32") * x[..., :1], 1),
    "mask": (lambda x, w: bc.tril(x @ x.mT), 1),
    "gathered_bias": (lambda x, w: x @ w + w[bc.arange(x.shape[1]) % 32], 1),
    "joined_bias": (lambda x, w: x @ w + bc.concat([w[0, :5], w[1, 5:]]), 1),
    "heads": (heads, 1),
    "transposed_result": (lambda x, w: (x.reshape(-1, 32) @ w).T, 1),
    "sliced_operands": (lambda x, w: x[:, 1:, 8:] @ w[:24, 3:], 1),
    "two_results": (with_hidden, 1),
    "constant": (lambda x, w: x @ WEIGHT, 1),
    "computed_operand": (lambda x, w: bc.relu(x) @ w, 2),
    "flipped_operand": (lambda x, w: bc.flip(x, axis=-1) @ w, 2),
    "flipped_result": (lambda x, w: bc.flip(x @ w), 2),
    "ones": (lambda x, w: x @ bc.ones((32, 8), dtype="bfloat16"), 2),
    "merged_heads": (merged_heads, 2),
    "gated": (lambda x, w: bc.silu(x @ w[:, :24]) * (x @ w[:, 24:]), 2),
    "chain": (lambda x, w: bc.relu(x @ w) @ w.T, 2),
    "softmax": (lambda x, w: bc.softmax(x @ w), 2),
    "update": (lambda x, w: bc.at(x)[..., :8].set(x @ w[:, :8]), 3),
}


@pytest.mark.slow_except("bias_and_activation", "heads")
@pytest.mark.parametrize("name", AROUND)
def test_work_around_a_product(target, name):
    function, groups = AROUND[name]
    fn = runner(target, function, ((2, "S", 32), "bfloat16"), ((32, 48), "bfloat16"), dims={"S": (0, 200)}, stored=True)
    assert sum(group.schedules != (Skipped(),) for group in fn.outline.groups) <= groups
    # What passes between groups has been rounded already.
    assert {buffer.dtype.name for buffer in fn.outline.temporaries} <= {"bfloat16"}
    if target != "cpu" and name != "sliced_operands":
        assert re.search(r"(wgmma|mma|few_rows)_[ktc][kt]", fn.fn.explain(S=72))
    for length, layout in ((1, "dense"), (72, "dense"), (19, "misaligned")):
        arrays = with_layout(random_array((2, length, 32), "bfloat16"), layout), random_array((32, 48), "bfloat16", 1)
        results = fn(*arrays)
        assert Expected(fn.graph, arrays).mismatch(results if isinstance(results, tuple) else [results]) is None


def test_a_result_may_overwrite_an_operand(target):
    fn = runner(target, lambda a, b: a @ b + a, (("M", 64), "float16"), ((64, 64), "float16"))
    a, b = random_array((200, 64), "float16"), random_array((64, 64), "float16", 1)
    want, placed = fn(a, b), fn.place(a.copy())
    np.testing.assert_array_equal(fn.fetch(fn.fn(placed, fn.place(b), out=placed)), want)


@pytest.mark.slow_except("gelu")
@pytest.mark.parametrize(
    "activation, out, dtypes",
    [(None, "float16", (E4M3, E4M3)), ("relu", "bfloat16", (E5M2, E4M3)), ("gelu", "bfloat16", (E4M3, E5M2))],
)
def test_scaled_matmul_against_torch(target, activation, out, dtypes):
    def function(a, b, rows, columns, bias):
        return bc.scaled_matmul(a, b.T, (rows, columns), bias, activation, out)

    specs = (("M", 48), dtypes[0]), ((40, 48), dtypes[1]), (("M",), "float32"), ((1, 40), "float32"), ((40,), out)
    fn = runner(target, function, *specs)
    for m in (3, 70):
        arrays = [small((m, 48), dtypes[0]), small((40, 48), dtypes[1], 1), random_array((m,)), random_array((1, 40))]
        arrays.append(random_array((40,), out))
        a, b, rows, columns, bias = (torch.from_numpy(x.astype("float64")) for x in arrays)
        exact = a @ b.T * rows[:, None] * columns + bias
        exact = getattr(torch.nn.functional, activation)(exact) if activation else exact
        assert_close(fn(*arrays), exact.numpy().astype(as_dtype(out).dtype), 1)


@pytest.mark.slow
@pytest.mark.parametrize("k", [16, 48, 400])
def test_float8_steps_past_a_fixed_depth_add_nothing(target, k):
    specs = (("M", k), E4M3), ((40, k), E4M3)
    pinned = None if target == "cpu" else bc.strategies.Pinned("few_rows", stages=4)
    fn = runner(target, lambda a, b: bc.scaled_matmul(a, b.T, out_dtype="float32"), *specs, strategy=pinned)
    fn.check_exactly(small((3, k), E4M3), small((40, k), E4M3, 1))


def test_one_scale_for_the_whole_tensor():
    a, b = small((3, 8), E4M3), small((8, 5), E4M3, 1)
    want = a.astype("float32") @ b.astype("float32") / 4
    for scale in (0.25, np.float32(0.25), np.full((1, 1), 0.25, "float32"), (0.5, 0.5)):
        np.testing.assert_array_equal(bc.scaled_matmul(a, b, scale, out_dtype="float32"), want)
    assert bc.scaled_matmul(a, b).dtype == bc.bfloat16


def test_an_empty_contraction(target):
    fn = runner(target, lambda a, b: a @ b + 1, (LEFT, "float32"), (RIGHT, "float32"), dims={"M": 2, "N": 3})
    np.testing.assert_array_equal(fn(np.zeros((2, 0), "float32"), np.zeros((0, 3), "float32")), np.ones((2, 3)))


@pytest.mark.slow
@pytest.mark.parametrize("dtype", ["float32", "float16"])
def test_lanes_past_the_end_add_nothing(target, dtype):
    fn = runner(target, lambda a, b: bc.exp(a) @ bc.exp(b), (("M", "K"), dtype), (("K", 8), dtype), dims={"M": 8})
    np.testing.assert_array_equal(fn(np.zeros((8, 17), dtype), np.zeros((17, 8), dtype)), np.full((8, 8), 17))


@pytest.mark.slow
def test_padding_and_other_rows_do_not_leak_into_a_sum(target):
    fn = runner(target, lambda a, b: a @ b.T, (LEFT, "float16"), ((24, "K"), "float16"))
    for m in (5, 70):
        a, b = np.full((m, 32), np.nan, "float16"), np.full((24, 32), np.nan, "float16")
        a[:, :17], b[:, :17], a[0, 0], a[1, 0] = 1, 1, np.inf, np.nan
        np.testing.assert_array_equal(
            fn(a[:, :17], b[:, :17]), np.array([np.inf, np.nan] + [17] * (m - 2))[:, None] + np.zeros(24)
        )


@pytest.mark.parametrize("m", [1, 200])
def test_float8_sums_are_promoted(target, m):
    fn = runner(
        target, lambda a, b: bc.scaled_matmul(a, b.T, out_dtype="float32"), ((m, 4096), E4M3), ((32, 4096), E4M3)
    )
    a, b = np.full((m, 4096), 0.5, E4M3), np.full((32, 4096), 0.5, E4M3)
    a[:, 0] = b[:, 0] = 448
    # Only the terms that share the large one's 128 may be lost.
    assert np.abs(fn(a, b) - (448**2 + 4095 / 4)).max() <= 127 / 4


def test_float32_is_true_unless_tf32_is_asked_for(target):
    a, b = np.full((40, 8), 1 + 2.0**-15, "float32"), np.ones((8, 40), "float32")
    specs = ((40, 8), "float32"), ((8, 40), "float32")
    true, coarse = (
        runner(target, lambda a, b: a @ b, *specs),
        runner(target, lambda a, b: bc.matmul(a, b, "tf32"), *specs),
    )
    assert np.all(true(a, b) == 8 + 2.0**-12) and np.all(coarse(a, b) == (8 + 2.0**-12 if target == "cpu" else 8))


def test_sizes_that_do_not_match_raise_before_any_launch():
    fn = Runner("simulator", lambda a, b: a @ b, (("A", 4, "K"), "int32"), (("B", "L", 4), "int32"))
    for left, right, words in [
        ((1, 4, 5), (1, 6, 4), "inner sizes differ.*K = 5, L = 6"),
        ((1, 4, 1), (1, 6, 4), "inner"),
        ((2, 4, 5), (3, 5, 4), "broadcast"),
    ]:
        with pytest.raises(ValueError, match=words):
            fn(np.ones(left, "int32"), np.ones(right, "int32"))
    assert fn.device.records == []
    assert np.all(fn(np.ones((2, 4, 5), "int32"), np.ones((1, 5, 4), "int32")) == 5)


A, F8 = np.ones((2, 3), "float32"), np.ones((3, 3), E4M3)


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: bc.matmul(A, A), ValueError, r"\(2, 3\) and \(2, 3\): the inner sizes differ"),
        (lambda: bc.matmul(A, 2.0), ValueError, "at least one axis"),
        (lambda: bc.matmul(A, A.T, "high"), ValueError, "precision must be None or 'tf32'"),
        (lambda: bc.scaled_matmul(A, F8), TypeError, "not float32 and float8_e4m3fn"),
        (lambda: bc.scaled_matmul(F8, F8, out_dtype="int8"), TypeError, "out_dtype"),
        (lambda: bc.scaled_matmul(F8, F8, activation="silu"), ValueError, "activation must be"),
        (lambda: bc.scaled_matmul(F8, F8, (1, 2, 3)), TypeError, "3 entries"),
        (lambda: bc.scaled_matmul(F8, F8, bias=A), ValueError, "cannot broadcast"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words) as raised:
        call()
    assert isinstance(raised.value, bc.Error)


@functools.cache
def recorded():
    graph = bc.trace(lambda a, w: a @ w.T, bc.Spec(LEFT, "bfloat16"), bc.Spec(("N", "K"), "bfloat16"))
    return build(graph, {}, SimulatedGpu(H100, run=False))


@pytest.mark.slow
def test_the_tile_follows_the_sizes():
    def kernel(m, n, k):
        return recorded().explain(M=m, N=n, K=k).splitlines()[1].split()[2]

    assert kernel(1, 2048, 1024).startswith("few_rows_kk") and kernel(6000, 8192, 2048).startswith("wgmma_kk")
    assert "split" in kernel(96, 256, 32768) and recorded().memory(M=6000, N=8192, K=2048).scratch == 0
    assert len(recorded().module.groups[0].cases) <= 32


@pytest.mark.slow
@given(st.lists(st.integers(0, 22).flatmap(lambda bits: st.integers(0, 1 << bits)), min_size=3, max_size=3))
def test_scratch_memory_is_bounded(sizes):
    (m, n, k), text = sizes, recorded().explain(dict(zip("MNK", sizes, strict=True)))
    taken = int(text.rpartition("with ")[2].split()[0]) if "scratch" in text else 0
    packed = (m + n) * (2 * k + 127) if k % 8 else 0
    assert taken <= 4 * MAX_PARTIAL_SUMS + min(packed, 2 << 30)


@pytest.mark.slow_except("cpu-bfloat16")
@pytest.mark.parametrize("dtype", ["bfloat16", E4M3])
def test_every_default_bucket(target, dtype):
    function = (lambda a, b, c: bc.scaled_matmul(a, b, 0.5, c)) if dtype == E4M3 else lambda a, b, c: a @ b + c
    fn = runner(
        target, function, (("M", 320), dtype), ((320, 192), dtype), ((192,), "bfloat16"), dims={"M": (0, 640)}
    ).fn
    assert fn.verify(max_bytes=1 << 24).unreached == ()
