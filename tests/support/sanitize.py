"""Runs every bucket of some programs on the GPU, for compute-sanitizer to watch:

    PYTHONPATH=.:tests compute-sanitizer --tool memcheck --error-exitcode 1 python -m support.sanitize [PROGRAM...]

The edges are a toy GPU's, so that small arrays reach every schedule. Each array has an allocation of its own.
"""

import argparse

import cupy
from support import H100, SMALL_HOPPER, TOY, Runner, random_array
from support.attention import paged_specs, ragged_specs, specs
from support.programs import PROGRAMS
from support.stream_programs import Compiled, RandomProgram

import bucketc as bc
from bucketc.lower.buckets.pinned import Pinned

SPECS = {name: (function, [(shape, dtype) for shape in shapes]) for name, (function, shapes, dtype) in PROGRAMS.items()}
SPECS["scatter_and_search"] = (
    lambda x, i: (bc.at(x)[i].set(x[i] + 1), bc.searchsorted(i * 0, x)),
    [(("M", "N"), "float16"), (("K",), "int32")],
)
SPECS["sort_and_accumulate"] = (
    lambda x, i: (bc.sort(x), bc.at(x)[i].add(x[i])),
    [(("M", "N"), "float16"), (("K",), "int32")],
)
SPECS["masks"] = lambda x: x[x > 0], [(("M", "N"), "float16")]
SPECS["groups"] = bc.grouped_matmul, [(("M", 64), "float16"), ((5, 64, 96), "float16"), ((6,), "int32")]
SPECS["both_ways"] = (
    lambda x: (bc.sum(bc.softmax(x), axis=0), bc.max(x, axis=1)),
    [(("M", "N"), "float16")],
)
SPECS["axes_apart"] = lambda x: bc.var(x, axis=(0, 2)), [(("M", 4, "N"), "float16")]
SPECS["distances"] = lambda a, b: bc.sum(a[:, None] - b, axis=2), [(("M", "K"), "float16"), ((40, "K"), "float16")]
LAYER = lambda a, w, bias: a @ w.T + bias, [(("M", 320), "float16"), ((192, 320), "float16"), ((192,), "float16")]
QUANTISED = lambda a, w: a @ bc.astype(w, a.dtype).T, [(("M", 512), "float16"), ((512, 512), "int8")]
INT4 = (
    lambda a, codes, scales: a @ bc.dequantize(codes, scales, bits=4).T,
    [(("M", 640), "bfloat16"), ((200, 320), "uint8"), ((200, 5), "bfloat16")],
)
WINDOWS = (
    lambda x, w, d: bc.max_pool(bc.conv(bc.conv(x, w, padding=1), d, padding=1, groups=32), 3, 2, 1),
    [(("B", 16, "H", "W"), "float16"), ((32, 16, 3, 3), "float16"), ((32, 1, 3, 3), "float16")],
)


def rotated_into_a_cache(x, cache, slots):
    rows = bc.rms_norm(bc.cumulative_sum(x, axis=0))
    q, k = (rows @ random_array((n, 128), "float16", n).T for n in (96, 64))
    return q, bc.at(cache)[slots].set(k + bc.concat([-k[:, 32:], k[:, :32]], axis=1))


# These need whole blocks, and most of them a strategy to reach them.
PINNED = {
    "product": (*LAYER, None),
    "shared_operand_in_turns": (*LAYER, Pinned("wgmma", cluster_m=2, teams=2)),
    "split_in_cluster": (*LAYER, Pinned("wgmma", split_k=3)),
    "mma": (*LAYER, Pinned("mma", split_k=2)),
    "fma": (*LAYER, Pinned("fma")),
    "odd_sizes": (lambda a, w: a @ w, [(("M", 1301), "float16"), ((1301, 37), "float16")], None),
    "odd_sizes_packed": (lambda a, w: a @ w, [(("M", 301), "float16"), ((301, 37), "float16")], Pinned("wgmma")),
    "odd_sizes_in_float32": (lambda a, w: a @ w.T, [(("M", 301), "float32"), ((7, 301), "float32")], None),
    "prologue": (*QUANTISED, None),
    "prologue_in_a_warp_group": (*QUANTISED, Pinned("wgmma")),
    "windows": (*WINDOWS, None),
    "windows_by_mma": (*WINDOWS, Pinned("mma")),
    "gated": (lambda a, v, w: (a @ v.T) * (a @ w.T), [*LAYER[1][:2], LAYER[1][1]], None),
    "horizontal_fusion": (lambda a, v, w: (a @ v.T, a @ w.T), [*LAYER[1][:2], LAYER[1][1]], None),
    "attention": (
        lambda q, k, v: bc.attention(q, k, v, causal=True),
        [((4, "L", 40), "float16"), *[((2, "S", 40), "float16")] * 2],
        None,
    ),
    "masked_attention": (
        lambda q, k, v, mask: bc.attention(q, k, v, mask),
        [((4, "L", 40), "float16"), *[((2, "S", 40), "float16")] * 2, (("S",), "bool")],
        None,
    ),
    "ragged_attention": (lambda *xs: bc.ragged_attention(*xs), ragged_specs("float16"), None),
    "paged_attention": (lambda *xs: bc.paged_attention(*xs), paged_specs("float32", size=16), None),
    "paged_attention_by_wgmma": (
        lambda *xs: bc.paged_attention(*xs),
        paged_specs("float16", size=16),
        Pinned("wgmma_attention"),
    ),
    "attention_by_wgmma": (
        lambda *xs: bc.attention(*xs, window=(200, 0)),
        specs("float16", 40),
        Pinned("wgmma_attention"),
    ),
    "attention_by_three_groups": (lambda *xs: bc.attention(*xs), specs("float16", 40), None),
    "attention_with_a_bias": (lambda *xs: bc.attention(*xs), [*specs("float16", 40), (("L", "S"), "float16")], None),
    "int4": (*INT4, None),
    "int4_in_a_cluster": (*INT4, Pinned("wgmma_codes", split_k=2)),
    "side_by_side": (rotated_into_a_cache, [(("M", 128), "float16"), ((40, 64), "float16"), (("M",), "int64")], None),
    "first_item": (lambda x: bc.top_k(x, 1)[1], [(("M", "N"), "float32")], None),
    "long_sort": (lambda x: (bc.argsort(x), bc.top_k(x, 40)[1]), [(("N",), "float32")], None),
    "pipelined": (lambda x, y: x + y, [(("M",), "float16")] * 2, Pinned("pipelined", block=128, stages=3)),
}


def super_kernel():
    for seed, is_fused in ((1, True), (4, True), (4, False)):
        program = RandomProgram(seed, 96, 10, ("Add", "Transpose", "CumSum", "less_its_total"))
        memory = program.memory(96)
        expected = program.expected(memory)
        Compiled("gpu", program.entries, is_fused, H100).fn(*program.params(memory))
        assert (memory == expected).all()
    print("super_kernel: the right results")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", nargs="*", default=[*SPECS, *PINNED, "super_kernel"])
    options = parser.parse_args()
    cupy.cuda.set_allocator(None)
    for name in options.programs:
        if name == "super_kernel":
            super_kernel()
            continue
        function, given, strategy = PINNED.get(name) or (*SPECS[name], None)
        runner = Runner("gpu", function, *given, gpu=SMALL_HOPPER if name in PINNED else TOY, strategy=strategy)
        # Attention's scores count against the budget, and in pages all the keys that the table can stand for.
        bits = 28 if "paged" in name else 26 if "attention" in name else 24 if name in PINNED else 22
        print(f"{name}: {runner.fn.verify(max_bytes=1 << bits)}", flush=True)
