"""Generated CUDA names things in the user's words, and no name can change what it compiles to."""

import json
import re

import numpy as np
import pytest
from support import H100, Runner, random_array

import bucketc as bc
from bucketc.ir.streams import Streams
from bucketc.lower.buckets.pinned import Pinned
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.options import read_ranges
from bucketc.pipeline import build, generate
from bucketc.runtime.cuda.nvrtc import compile_cubin

AWKWARD = {
    "keywords": ["int", "class", "and", "linux", "asm", "this"],
    "comments": ["*/ x /*", "a\nb\r#error\n", "ends in \\", "why??/", "\\u000a", '"; asm("trap;"); //'],
    "not ASCII": ["宽度", "é", "\ud800", "\0", "1st", " "],
    "ours": ["load", "tile", "v1", "INLINE", "bf16", "fast_exp2"],
    "ours in a matmul": ["arena", "acc", "TensorMap", "describe", "POLL", "iteration"],
    "built in": ["threadIdx", "__syncthreads", "NULL", "cudaStreamDefault", "__CUDA_ARCH__", "uint4"],
    "colliding": ["input.1", "input_1", "input 1", "input_1_0", "result", "input0"],
    "marks": ["$0", "$f", "bucketc_kernel", "x" * 999, "x" * 998, "$"],
}
PLAIN = ["x", "w", "bias", "scale", "M", "N"]
PROGRAMS = {
    "softmax": (lambda x, w, b, s: bc.softmax(x * w[0, 0] + b[0] * s), Pinned("rows_in_warp"), None),
    "matmul": (lambda x, w, b, s: (x @ w.T + b) * s, Pinned("wgmma"), None),
    "super kernel": (lambda x, w, b, s: bc.exp(x * w[0, 0] + b[0] * s), None, Streams()),
}


def graph_named(program, names):
    *inputs, rows, columns = names
    shapes = ("M", 64), ("N", 64), ("N",), ()
    specs = {name: bc.Spec(shape, "bfloat16") for name, shape in zip(inputs, shapes, strict=True)}
    graph = bc.trace(lambda **given: PROGRAMS[program][0](*(given[name] for name in inputs)), specs)
    document = json.loads(graph.to_json())  # A file can give a dimension any name. A Spec would read it as a formula.
    for entry in (entry for entry in document["sizes"] if "dim" in entry):
        entry["dim"] = {"M": rows, "N": columns}[entry["dim"]]
    graph = bc.Graph.from_json(json.dumps(document))
    return graph, read_ranges(graph, {rows: (1, 60), columns: (1, 30)})


def module_named(program, names):
    (graph, ranges), (_, strategy, streams) = graph_named(program, names), PROGRAMS[program]
    return generate(graph, ranges, H100, strategy.policy(ranges) if strategy else default_rules, streams)


def first_cubin(module):
    name = "super_kernel" if module.plan.super_kernel else next(iter(module.functions))
    return compile_cubin(module.source_of([name]), H100)


@pytest.mark.parametrize(
    "program, kinds",
    [
        ("softmax", [kind for kind in AWKWARD if kind != "ours in a matmul"]),
        ("matmul", ["ours in a matmul"]),
        ("super kernel", ["ours"]),
    ],
)
@pytest.mark.slow
def test_any_names_give_the_same_machine_code(program, kinds):
    plain = module_named(program, PLAIN)
    expected = first_cubin(plain)
    for kind in kinds:
        module = module_named(program, AWKWARD[kind])
        assert module.device_source != plain.device_source and module.device_source.isascii()
        assert first_cubin(module) == expected, kind


@pytest.mark.parametrize("target", ["simulator", pytest.param("lazy_gpu", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("kind", ["comments", "colliding"])
def test_awkward_names_give_right_results(target, kind):
    runner, (graph, ranges) = Runner(target, lambda x: x, ((1,), "int32")), graph_named("softmax", AWKWARD[kind])
    runner.graph, runner.fn = graph, build(graph, ranges, runner.device)
    runner.check(*(np.asarray(random_array(shape, "bfloat16")) for shape in [(5, 64), (7, 64), (7,), ()]))


def test_a_kernel_says_what_it_computes_where_and_how():
    graph = bc.trace(lambda logits: bc.softmax(logits), bc.Spec(("M", "N"), "bfloat16"))
    module = generate(graph, read_ranges(graph, {"M": (2, 999), "N": (9, 64)}), H100)
    condition, kernel = next(case for case in module.groups[0].cases if "rows_in_warp_vectors" in case[1].name)
    source = module.functions[module.entries[module.plan.launches.index(kernel.launches[0])]]
    assert source.splitlines()[:3] == [
        "// t0 = exp(logits[i0, i1] - max(logits[i0, i1] over i1))",
        "// result[i0, i1] = t0 * inverse(sum(t0 over i1))",
        f"// Group 0, in the bucket: {condition}",
    ]
    assert re.search(rf"{kernel.name}_k\d+\(\s*const bf16\* logits,\s+bf16\* result,", source)
    assert "i64 logits_stride0" in source and "i32 M" in source
    assert re.findall(r"// Work out the row's (\w+)", source) == ["max", "sum"]


def test_a_long_computation_has_a_short_comment():
    def doubling(x):
        for _ in range(40):
            x = bc.sin(x) * x + x
        return x

    module = generate(bc.trace(doubling, bc.Spec((8,), "float32")), {}, H100)
    header = module.functions[module.entries[0]].partition('extern "C"')[0]
    assert "// ...\n" in header and "// result[i0] = " in header and len(header) < 600


def test_kernels_that_differ_only_in_names_are_compiled_once():
    def function(a, b):
        return bc.exp(a), bc.exp(b)

    graph = bc.trace(function, bc.Spec(("M",), "float32"), bc.Spec(("N",), "float32"))
    ranges = read_ranges(graph, {"M": (1, 999), "N": (1, 999)})
    module = generate(graph, ranges, H100)
    half = len(module.entries) // 2
    assert [group.repeat for group in module.groups] == [None, None]
    assert module.entries[:half] == module.entries[half:]
    assert all("Other groups or buckets run this code too." in source for source in module.functions.values())
    steps = re.findall(r"^ +case \d+:.*", generate(graph, ranges, H100, streams=Streams()).device_source, re.MULTILINE)
    assert steps and all(line.count("case") == 2 for line in steps)
