"""The programs whose generated code is kept in tests/snapshots. Each kernel is as small as its schedule allows."""

from typing import Any, NamedTuple

import numpy as np
from support.attention import paged_specs

import bucketc as bc


class Case(NamedTuple):
    """A schedule is a class's name and its fields after the target, with enum members by name. A list has several."""

    target: str
    schedule: tuple | list
    function: Any  # Or a graph.
    inputs: list
    ranges: dict | None = None  # A dimension that is left out goes from 1 to 4096.


def specs(dtype, *shapes):
    return [bc.Spec(shape, dtype) for shape in shapes]


def each(names):
    """A chain of these operations. Those with two operands take `y` as the second."""

    def function(x, y):
        binary = {"atan2", "hypot", "copysign", "nextafter", "pow", "logaddexp", "maximum", "minimum", "remainder"}
        binary |= {"add", "subtract", "multiply", "divide", "floor_divide", "equal", "not_equal", "less", "less_equal"}
        for name in names.split():
            is_binary = name in binary or (name.startswith("bitwise") and name != "bitwise_invert")
            result = getattr(bc, name)(*(x, y)[: 1 + is_binary])
            x = result if result.dtype == x.dtype else bc.where(result, x, y)
        return x

    return function


def casts(*dtypes):
    def function(x):
        for dtype in dtypes:
            x = bc.astype(x, dtype)
        return x

    return function


def drawn(x, key):
    return x + bc.random_uniform(key, x.shape)


def experts(a, weights, starts):
    return bc.grouped_matmul(a, weights.mT, starts)


def int4(a, codes, scales):
    return a @ bc.dequantize(codes, scales, bits=4).T


def integers(a, b):
    return a.astype("int32") @ b.astype("int32").T


def product(a, b):
    return a @ b


def linear(a, w):
    return a @ w.T


def quantised(a, w):
    return a @ bc.astype(w, a.dtype).T


def gated(a, v, w):
    return (a @ v.T) * (a @ w.T)


def convolution(x, w):
    """Along a sequence, with the channels last."""
    return bc.conv(x.mT, w.mT, padding=1).mT


def pooled(x):
    return bc.max_pool(x.mT, 2, 1, 1).mT


def strided_depthwise(x, w):
    return bc.conv(x, w, stride=2, padding=1, groups=2)


def image_layer(x, w):
    return bc.max_pool(bc.maximum(bc.conv(x, w, padding=1), 0), 3, 2, 1)


def sequences(dtype, channels, filters):
    return specs(dtype, (1, "L", channels), (filters, 2, channels))


LOOSE = "LOOSE", "LOOSE"
QUANTISED = [*specs("float16", ("M", 4096)), *specs("int8", (4096, 4096))]
GATED = specs("float16", ("M", 4096), (32, 4096), (32, 4096))


def row_sum(x):
    return bc.sum(x, axis=1)


def both_sums(x):
    return bc.sum(x, axis=0), bc.sum(x, axis=1)


def distances(a, b):
    return bc.max(a[:, None] - b, axis=2)


def swapped_pairs(x):
    return bc.stack([x[:, 1] * 3, bc.flip(x[:, 0])], axis=1)


def column_variance(x):
    return bc.var(x, axis=0)


def column_max(x):
    return bc.max(x, axis=0)


def transposed(x):
    return -x.T


def running_product(x):
    return bc.cumulative_prod(x, axis=1)


def running(x):
    return bc.cumulative_sum(x, axis=1)


def lookup(x, at):
    return bc.take(x, at)


def update(x, at, values):
    return bc.at(x)[at].set(values)


def attend(q, k, v):
    return bc.attention(q, k, v, causal=True)


def paged(q, k, v, starts, table, lengths):
    return bc.paged_attention(q, k, v, starts, table, lengths, window=(100, 0), softcap=30.0)


def ordered(x):
    return bc.argsort(x, descending=True)


def added_at(x, indices):
    return bc.at(x)[indices].add(x[indices])


def masked(q, k, v, mask):
    return bc.attention(q, k, v, mask)


@bc.register_op("SnapshotShift")
class shift:
    source = """#include <stdint.h>
#define IF 1
extern "C" __global__ void __launch_bounds__(32) shift(float* __restrict__ out, const float* x, int64_t n, float by) {
  __syncthreads();
  if (threadIdx.x < n) out[threadIdx.x] = __ldg(x + threadIdx.x) + by * IF;
}"""
    entry = "shift"

    def shape(self, x):
        return x.shape, x.dtype

    def launch(self, x):
        return 1, 32

    def parameters(self, out, x):
        return [out, x, x.size, 0.5]


@bc.register_op("SnapshotShiftTile")
class shift_tile:
    source = """__device__ void shift(int tile, int thread, float* __restrict__ out, const float* x) {
  __syncthreads();
  out[thread] = __ldg(x + thread) + 1;
}"""
    entry = "shift"

    def shape(self, x):
        return x.shape, x.dtype

    def launch(self, x):
        return 1, 32

    def parameters(self, out, x):
        return [out, x]


def gated_in_part(x):
    y = bc.cumulative_sum(x, axis=0) @ np.ones((48, 64), "float16").T
    return bc.concat([y[:, :16] * y[:, 16:32], y[:, 32:]], axis=1)


def projections(x, a, b):
    return x @ a.T, x @ b.T


def steps(x):
    return shift_tile(row_sum(x)) + 1


def block(x, residual, weight):
    return bc.rms_norm(x + residual, weight)


def layer(x, w, bias):
    return bc.gelu(x @ w.T + bias)


ARITHMETIC = "add subtract multiply divide negative abs maximum minimum equal not_equal less less_equal sign"
ROUNDING = "floor_divide remainder floor ceil trunc round sqrt rsqrt copysign nextafter"
LIBRARY = (
    "exp expm1 log log1p log2 log10 logaddexp sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh "
    "hypot pow erf sigmoid gelu"
)
BITS = "bitwise_and bitwise_or bitwise_xor bitwise_invert bitwise_left_shift bitwise_right_shift"
INTEGERS = (
    f"add subtract multiply negative maximum minimum less less_equal equal not_equal floor_divide remainder {BITS}"
)
CASTS = casts("float64", "float16", "int16", "bfloat16", "uint8", "int64", "uint32", "float32", "bool", "int8")

N, MN, NM = ("N",), ("M", "N"), ("N", "M")
F32, BF16 = specs("float32", MN), specs("bfloat16", MN)


def unnamed(op, inputs):
    """Only a graph's JSON can ask for an operation that has no public name."""
    return bc.Graph.from_json(bc.trace(bc.exp, *inputs).to_json().replace('"exp"', f'"{op}"')), inputs


def operations(target, schedule, ranges=None):
    """One element in each thread, so that each operation is printed once."""
    cases = {
        "floats": (each(f"{ARITHMETIC} {ROUNDING}"), specs("float32", N, N)),
        "library": (each(f"{LIBRARY} rsqrt"), specs("float64", N, N)),
        "signed": (each(INTEGERS), specs("int32", N, N)),
        "unsigned": (
            each("maximum minimum less less_equal remainder floor_divide bitwise_right_shift"),
            specs("uint64", N, N),
        ),
        "bools": (each("bitwise_invert bitwise_xor add multiply"), specs("bool", N, N)),
        "activations": (
            lambda x, y: bc.gelu(each("exp sigmoid gelu")(x, y), approximate="tanh"),
            specs("float16", N, N),
        ),
        "casts": (CASTS, specs("float32", N)),
        "exp2": unnamed("exp2", specs("float64", N)),
        "float8": (each("add"), specs("float8_e4m3fn", N, N)),
        "gather": (lookup, [*specs("bfloat16", ("M",)), *specs("int64", N)]),
        "scatter": (update, [*specs("int16", ("M",)), *specs("int64", N), *specs("int16", N)]),
        "search": (bc.searchsorted, specs("float32", ("M",), N)),
    }
    return {name: Case(target, schedule, *case, ranges) for name, case in cases.items()}


def matrices(dtype, flipped=True, k=64, n=32):
    return specs(dtype, ("M", k), (n, k) if flipped else (k, n))


def heads(dtype, size):
    return specs(dtype, ("L", size), ("S", size), ("S", size))


PROJECTIONS = specs("bfloat16", ("M", 64), (32, 64), (32, 64))
EXPERTS = [*specs("bfloat16", ("M", 64), (4, 32, 64)), *specs("int32", (5,))]
INT4 = [*specs("bfloat16", ("M", 128)), *specs("uint8", (32, 64)), *specs("bfloat16", (32, 2))]
BYTES = [*specs("uint8", ("M", 64)), *specs("int8", (32, 64))]
ALONG, ACROSS = ("K", "K"), ("K", "MN")
CUDA = {
    **operations("sm_90", ("Flat", "SCALARS", 128, 1)),
    "single": Case("sm_90", ("Flat", "SCALARS", 128, 1), each("exp pow"), specs("float32", N, N)),
    "flat": Case("sm_90", ("Flat", "VECTORS", 128, 1), each("add"), specs("float16", N, N)),
    "flat_strided": Case("sm_80", ("Flat", "STRIDED", 128, 1), each("subtract"), specs("int8", MN, MN)),
    "flat_ragged": Case("sm_90", ("Flat", "RAGGED", 128, 1), each("add"), specs("float64", MN, N)),
    "flat_shifted": Case("sm_90", ("Flat", "VECTORS", 128, 1), lambda x: -bc.roll(x, 1), specs("float32", N)),
    "pipelined": Case("sm_90", ("Pipelined", "VECTORS", 128, 2, 32), bc.negative, specs("float32", N)),
    "pipelined_sm_80": Case("sm_80", ("Pipelined", "RAGGED", 128, 2, 32), bc.negative, specs("float32", N)),
    "tiled": Case("sm_90", ("Tiled", "SCALARS", 4, 8, 32), transposed, F32),
    "rows_in_warp": Case("sm_90", ("RowsInWarp", "VECTORS", 2, 1, 128), bc.softmax, BF16),
    "row_in_blocks": Case("sm_90", ("RowInBlocks", "SCALARS", 1, 64, 64, 2), row_sum, F32),
    "streamed": Case("sm_90", ("Streamed", "SCALARS", True, 2, 64, 1, "LAUNCHES", 8), column_max, F32),
    "scanned": Case("sm_90", ("Scanned", "SCALARS", False, 2, 32, 1), running, F32),
    "staged_rows": Case("sm_90", ("StagedRows", 2, 8, 32), bc.softmax, BF16),
    "scan_in_block": Case("sm_90", ("ScanInBlock", "SCALARS", 2, 1, 32, 64), running_product, F32),
    "interleaved": Case("sm_90", ("Flat", "VECTORS", 128, 1), swapped_pairs, specs("float64", ("N", 2))),
    "register_tile": Case("sm_90", ("RegisterTile", "STRIDED", 2), product, specs("float32", (4, "K"), ("K", 4))),
    "bands": Case("sm_90", ("Bands", "VECTORS", 64), both_sums, specs("float32", ("M", 512)), {"M": (9000, 9999)}),
    "wgmma": Case("sm_90", ("Wgmma", ALONG, 64, 32, 2, 1, 2), linear, matrices("bfloat16")),
    "wgmma_split": Case("sm_90", ("Wgmma", ALONG, 64, 32, 2, 2), linear, matrices("float8_e4m3fn", k=256)),
    "mma": Case("sm_80", ("Mma", ("ANY", "K"), 16, 32, 2), linear, matrices("float16")),
    "fma": Case("sm_80", ("Fma", ALONG, 16, 32, 2), linear, matrices("float64", k="K")),
    "fma_loose_and_split": Case("sm_80", ("Fma", LOOSE, 16, 32, 2, 0), linear, matrices("float32", k=1001)),
    "mma_with_prologue": Case("sm_90", ("Mma", ("K", "COMPUTED"), 16, 32, 2), quantised, QUANTISED, {"M": (1, 16)}),
    "few_rows": Case("sm_90", ("FewRows", ALONG, 8, 16, 1, 1, 1), projections, PROJECTIONS),
    "side_by_side": Case(
        "sm_90", ("SideBySide", 8, 16, 1, 1), gated_in_part, specs("float16", ("M", 64)), {"M": (1, 8)}
    ),
    "few_rows_of_bytes": Case("sm_80", ("FewRows", ALONG, 8, 16, 1, 1, 1), integers, BYTES),
    "wgmma_of_bytes": Case("sm_90", ("Wgmma", ALONG, 64, 32, 2), integers, BYTES),
    "few_rows_int4": Case(
        "sm_90",
        ("FewRows", ("K", "COMPUTED"), 8, 16, 1, 1, 1),
        int4,
        [*specs("float16", ("M", 128)), INT4[1], *specs("float16", (32, 2))],
    ),
    "wgmma_codes": Case("sm_90", ("WgmmaCodes", ("K", "COMPUTED"), 8, 64, 2), int4, INT4),
    "mma_int4": Case("sm_80", ("Mma", ("K", "COMPUTED"), 16, 32, 2), int4, INT4),
    "wgmma_im2col": Case("sm_90", ("Wgmma", ("IM2COL", "K"), 64, 32, 2), convolution, sequences("float16", 8, 32)),
    "stencil": Case("sm_90", ("GpuStencil", "SCALARS", 2), pooled, specs("float32", (1, "L", 4))),
    "custom": Case("sm_90", [], shift, specs("float32", N), {"N": (1, 32)}),
    "attention_mma": Case(
        "sm_90", ("FlashAttention", 16, 16, 2), masked, [*heads("float16", 16), *specs("bool", ("S",))]
    ),
    "attention_wgmma": Case("sm_90", ("WgmmaAttention", 16, 64, 64), attend, heads("float16", 16)),
    "attention_lanes": Case("sm_90", ("SimtAttention", False, True), attend, heads("float32", 2), {"L": 1}),
}
CPU = {
    **operations("sse", ("Loops", False, 1000), {"N": 1}),
    "loops": Case("avx512", ("Loops", True, 1000), each("exp tan"), specs("float32", N, N)),
    "loops_strided": Case("sse", ("Loops", True, 1000, True), each("add"), specs("int32", N, N)),
    "polynomials": Case("sse", ("Loops", False, 1000), each("sin cos log tanh erf"), specs("float32", N, N), {"N": 1}),
    "narrow": Case("sse", ("Narrow", 1000), each("add"), specs("int16", ("M", 3), (3,))),
    "turned": Case("sse", ("RegisterTranspose", 1000), row_sum, specs("float32", ("M", 2))),
    "blocks": Case("sse", ("Blocks", 1, 1000), transposed, specs("float32", (8, 8))),
    "short_rows": Case("sse", ("ShortRows", 1000), row_sum, specs("float32", ("M", 4))),
    "rows": Case("avx2", ("Rows", True, 1000), bc.softmax, specs("float32", ("M", 8))),
    "scanned": Case("sse", ("RowScan", 1000), running, specs("int32", ("M", 8))),
    "scalar_scan": Case("sse", ("ScalarScan", 1000), running, specs("int32", ("M", 3))),
    "in_parts": Case("sse", ("SplitReduce", 1000, 32), column_max, specs("int32", ("M", 4))),
    "interleaved": Case("sse", ("Loops", True, 1000), swapped_pairs, specs("bfloat16", (8, 2))),
    "pairs": Case("sse", ("Pairs", 1000), distances, specs("int32", (4, "K"), (4, "K"))),
    "panels": Case("sse", ("Panels", 6, 1000), product, specs("float32", (6, "K"), ("K", 8))),
    "split_panels": Case("sse", ("SplitPanels", 6, 1000), product, specs("float32", (2, 40000), (40000, 4))),
    "indirect_panels": Case("sse", ("IndirectPanels", 6, 1000), convolution, sequences("float32", 2, 4)),
    "stencil": Case("avx2", ("CpuStencil", 1, 1000), strided_depthwise, specs("float32", (1, 2, "L"), (2, 1, 3))),
    "dots": Case("sse", ("Dots", 1, 1, 1000), linear, matrices("float32")),
    "dots_int4": Case("sse", ("Dots", 1, 1, 1000), int4, INT4),
    "strips": Case("sse", ("Strips", 1, 1000), product, matrices("float32", False)),
    "amx": Case("amx", ("Amx", 1000), product, specs("bfloat16", (32, 32), (32, 32))),
    "attention": Case("sse", ("CpuAttention", 1), attend, heads("float32", 2)),
}
PAGES = [bc.Spec(*each) for each in paged_specs("float32", 2, 1, size=16)]
# Variants that would take hundreds of lines each. Only their checksums are kept.
LONG = {
    "wgmma in ping-pong": Case("sm_90", ("Wgmma", ALONG, 64, 256, 2, 1, 1, 1, 2), projections, PROJECTIONS),
    "int4, decoded first": Case("sm_90", ("Wgmma", ("K", "PACKED"), 64, 32, 2), int4, INT4),
    "attention with a stored mask": Case(
        "sm_90", ("WgmmaAttention", 16, 64, 64, 0, 3, 1), masked, [*heads("float16", 16), *specs("bool", ("L", "S"))]
    ),
    "amx, bytes": Case("amx", ("Amx", 1000), integers, BYTES),
    "wgmma across K": Case("sm_90", ("Wgmma", ACROSS, 64, 64, 2), product, matrices("float16", False, n=64)),
    "wgmma with a prologue": Case(
        "sm_90", ("Wgmma", ("K", "COMPUTED"), 64, 64, 2), quantised, QUANTISED, {"M": (1, 16)}
    ),
    "wgmma, gated and split": Case("sm_90", ("Wgmma", ALONG, 64, 64, 2, 0), gated, GATED),
    "mma with loose runs": Case("sm_80", ("Mma", LOOSE, 16, 32, 2), linear, matrices("float16", k=101)),
    "mma across K": Case("sm_80", ("Mma", ACROSS, 16, 64, 2), product, matrices("bfloat16", False, n=64)),
    "mma, packed and split": Case(
        "sm_80", ("Mma", ("PACKED", "ANY"), 16, 32, 2, 2), linear, matrices("float16", k=256)
    ),
    "mma with windows": Case("sm_80", ("Mma", ("IM2COL", "K"), 16, 32, 2), convolution, sequences("float16", 8, 32)),
    "mma in tf32": Case(
        "sm_80", ("Mma", ALONG, 16, 32, 2), lambda a, w: bc.matmul(a, w.T, "tf32"), matrices("float32")
    ),
    "fma with any strides": Case("sm_80", ("Fma", ("ANY", "ANY"), 16, 32, 2), linear, matrices("int32")),
    "attention, keys among warps": Case(
        "sm_90", ("FlashAttention", 16, 16, 2, 1, True, 4), attend, heads("float16", 16)
    ),
    "attention, split": Case("sm_80", ("FlashAttention", 16, 16, 2, 1, True), attend, heads("bfloat16", 16)),
    "attention in float32, paged": Case("sm_80", ("FlashAttention", 16, 32, 4, 1, True), paged, PAGES),
    "wgmma, grouped": Case("sm_90", ("Wgmma", ALONG, 64, 32, 2), experts, EXPERTS),
    "few rows, grouped": Case("sm_90", ("FewRows", ALONG, 8, 16, 1, 1, 1), experts, EXPERTS),
    "panels, grouped": Case("sse", ("Panels", 6, 1000), experts, EXPERTS),
    "counting sort": Case("sm_90", ("CountingSort",), ordered, specs("int8", MN)),
    "merge sort of a few": Case(
        "sm_90", ("MergeSort", 1, True, 32, 2), lambda x: bc.top_k(x, 2)[1], specs("float32", MN)
    ),
    "first item": Case("sm_90", ("FirstItem",), lambda x: bc.top_k(x, 1)[1], specs("uint8", MN)),
    "merge sort": Case("sm_90", ("MergeSort", 2, False, 32, 2), ordered, specs("float64", MN)),
    "segments": Case("sm_90", ("Segments",), added_at, [*specs("float32", MN), *specs("int64", ("K",))]),
    "counting sort on a CPU": Case("sse", ("CpuCountingSort",), ordered, specs("float16", MN)),
    "insertion on a CPU": Case("sse", ("CpuInsertion",), ordered, specs("float32", MN)),
    "radix sort on a CPU": Case("sse", ("CpuRadixSort",), ordered, specs("int64", MN)),
    "in order on a CPU": Case("sse", ("InOrder", True), added_at, [*specs("float32", MN), *specs("int64", ("K",))]),
    "random numbers": Case("sm_90", ("Flat", "SCALARS", 128, 1), drawn, [*specs("float32", N), *specs("int64", (2,))]),
    "random numbers on a CPU": Case(
        "sse", ("Loops", False, 1000), drawn, [*specs("float32", N), *specs("int64", (2,))]
    ),
    "attention on a CPU, paged": Case("sse", ("CpuAttention", 1), paged, PAGES),
    "ragged rows": Case("sm_90", ("RowInBlocks", "RAGGED", 1, 64, 64, 2), block, specs("float64", MN, MN, N)),
    "variance in one pass": Case("sm_90", ("Streamed", "SCALARS", True, 2, 64, 1, "LAUNCHES", 8), column_variance, F32),
    "columns in a cluster": Case("sm_90", ("Streamed", "VECTORS", True, 8, 64, 1, "CLUSTER", 8), column_max, F32),
    "scatter on a CPU": Case(
        "sse", ("Loops", False, 1000), update, [*specs("int8", ("M",)), *specs("int64", N), *specs("int8", N)]
    ),
    "polynomials in vectors": Case("avx2", ("Loops", True, 1000), each(LIBRARY), specs("float32", N, N)),
    "layer norm on a CPU": Case("avx512", ("Rows", False, 1000), bc.layer_norm, BF16),
    "long rows on a CPU": Case("avx512", ("SplitReduce", 1000), bc.softmax, F32),
}
SUPER_KERNEL = Case(
    "sm_90", [("Flat", "VECTORS", 128, 1), ("RowInBlocks", "SCALARS", 1, 64, 64)], steps, specs("float32", (32, "N"))
)
DISPATCHER = Case("sm_90", [("Flat", "VECTORS", 128, 1), ("Flat", "STRIDED", 128, 1)], bc.negative, specs("float32", N))

HEADS = ("B", 8, "L", 64), ("B", 2, "S", 64), ("B", 2, "S", 64)
# name: (function, inputs, strategy)
ORDINARY = {
    "bias": (each("add"), specs("bfloat16", MN, N), None),
    "transpose": (transposed, F32, None),
    "norm": (block, specs("bfloat16", MN, MN, N), None),
    "column maximum": (column_max, F32, None),
    "running sum": (running, F32, None),
    "linear layer": (layer, specs("bfloat16", ("M", 768), (3072, 768), (3072,)), None),
    "float32 product": (product, specs("float32", ("M", 512), (512, 256)), None),
    "attention": (attend, specs("float16", *HEADS), None),
    "convolution and pooling": (image_layer, specs("bfloat16", ("B", 64, "H", "W"), (64, 64, 3, 3)), None),
    "row sum, with edges": (row_sum, F32, bc.strategies.Edges(N=[16, 256, 4096])),
    "transpose, with edges": (transposed, F32, bc.strategies.Edges(M=[16])),
    "product, with edges": (linear, matrices("bfloat16", k=768, n=768), bc.strategies.Edges(M=[8, 512])),
}
