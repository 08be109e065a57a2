"""What a compiled function shows of itself, and the real dispatcher's choices at an H100's own edges."""

import functools
import itertools
import os

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from support import H100, Runner, random_array
from support.edges import arrays_for, edges_of
from support.programs import PROGRAMS

import bucketc as bc
from bucketc.pipeline import build
from bucketc.runtime.arrays.dlpack import Array
from bucketc.runtime.simulated import SimulatedGpu


def graph_of(name):
    function, shapes, dtype = PROGRAMS[name]
    return bc.trace(function, *(bc.Spec(shape, dtype) for shape in shapes))


@functools.cache
def recorded(name):
    """A function on an H100 that launches nothing and holds no data, so that any size can be tried."""
    device = SimulatedGpu(H100, run=False)
    return build(graph_of(name), {}, device), device


any_size = st.integers(0, 33).flatmap(lambda bits: st.integers(1, 1 << bits))


@pytest.mark.slow_except("softmax")
@pytest.mark.parametrize("name", ["softmax", "column_sum", "transpose_add"])
@given(m=any_size, n=any_size | any_size.map(lambda n: 8 * n))
def test_the_dispatcher_the_conditions_and_explain_agree(name, m, n):
    (fn, device), (_, shapes, dtype) = recorded(name), PROGRAMS[name]
    m = max(min(m, (1 << 36) // n), 1)
    views = [device.empty(tuple({"M": m, "N": n}[k] for k in shape), getattr(bc, dtype), 0) for shape in shapes]
    device.records.clear()
    fn(*(Array(view, device, 0) for view in views), stream=1 << 20)
    values = {"M": m, "N": n, "dense": True, "aligned": True, "unpadded": True, "transposed": False}
    values = {sympy.Symbol(key): sympy.sympify(value) for key, value in values.items()}
    (kernel,) = [kernel for condition, kernel in fn.module.groups[0].buckets if condition.xreplace(values)]
    assert tuple(record.launch for record in device.records) == kernel.launches
    text = fn.explain(M=m, N=n)
    assert f"group 0: {kernel.name} (" in text
    for record in device.records:
        assert record.stream == 1 << 20 and record.blocks % record.cluster == 0
        assert f"launch {record.blocks} block" in text and f"of {record.threads} threads" in text


@pytest.mark.parametrize("name", ["softmax", "row_scan", "column_sum", "column_scan", "scale"])
@pytest.mark.parametrize("shape", [(1 << 33, 2), (2, 1 << 33)])
def test_either_size_may_pass_the_limit_of_a_grid(name, shape):
    fn, device = recorded(name)
    fn(Array(device.empty(shape, getattr(bc, PROGRAMS[name][2]), 0), device, 0))
    assert "wide" in device.records[-1].launch.name and device.records[-1].blocks < 1 << 31


@pytest.mark.slow_except("softmax")
@pytest.mark.parametrize("name", PROGRAMS)
def test_exactly_one_sympy_condition_is_true_at_every_edge(name):
    group = recorded(name)[0].module.groups[-1]
    lengths = sorted({1, 8} | {max(end + k, 1) for _, end in edges_of(group) for k in (0, 1, 8)})
    symbols = sympy.symbols("M N dense aligned transposed")
    tests = [sympy.lambdify(symbols, condition, "math") for condition, _ in group.buckets]
    for point in itertools.product(lengths, lengths, *[(False, True)] * 3):
        assert sum(bool(test(*point)) for test in tests) == 1, point


def test_declared_ranges_prune_the_buckets():
    def names(dims):
        runner = Runner("simulator", lambda x: bc.softmax(x), (("M", "N"), "bfloat16"), dims=dims, gpu=H100)
        return [kernel.name for _, kernel in runner.fn.module.groups[0].buckets]

    fixed = names({"M": (1, 8192), "N": 4096})
    assert len(fixed) < len(names(None)) / 4
    assert not any(word in name for name in fixed for word in ("ragged", "wide", "cluster", "empty"))


def test_stats_count_calls_and_hits(target):
    runner = Runner(target, lambda x: x + 1, (("N",), "float32"))
    for x in (random_array((8,)), random_array((8,)), random_array((16,))[::2], random_array((0,))):
        runner(x)
    stats = runner.fn.stats()
    assert stats.calls == 4
    assert sorted(bucket.hits for bucket in stats.buckets if bucket.hits) == [1, 1, 2]
    assert str(stats).startswith(f"4 calls, in 3 of {len(stats.buckets)} buckets")


def test_explain_sees_an_arrays_layout():
    fn, x = bc.compile(graph_of("scale"), target="cpu"), random_array((4, 6))
    assert "loops_vectors" in fn.explain(x) and fn.explain(x) == fn.explain(M=4, N=6) == fn.explain(x=x)
    assert "blocks_strided" in fn.explain(x.T) and "and not dense" in fn.explain(x.T)
    assert fn.stats().calls == 0


@pytest.mark.slow
@pytest.mark.parametrize("arch", ["sm_80", "sm_86", "sm_89", "sm_90", "sm_100", "sm_120"])
def test_nvrtc_compiles_for_each_architecture_with_no_gpu(arch):
    module = bc.compile(graph_of("residual_norm"), target="cuda", arch=arch).module
    has_clusters = any("cluster" in kernel.name for _, kernel in module.groups[0].buckets)
    assert has_clusters == (int(arch[3:]) >= 90)
    assert "__global__" in module.device_source and "bucketc_dispatch" in module.host_ir


@pytest.mark.slow_except("softmax", "transpose_add", "row_scan")
@pytest.mark.parametrize("name", PROGRAMS)
def test_nvrtc_compiles_every_kernel(name):
    fn = bc.compile(graph_of(name), target="cuda", arch="sm_90")
    assert len(fn.module.functions) > 5


def test_users_names_never_reach_llvm(target):
    hostile = ['x"; asm("trap;"); //', "input.1", "out", "batch size", "%0 \\ \n é"]
    graph = bc.trace(lambda **xs: sum(xs.values()), {name: bc.Spec(("n; } @evil", 2), "int32") for name in hostile})
    fn = build(graph, {}, Runner(target, lambda x: x, ((1,), "int32")).device)
    assert fn(dict.fromkeys(hostile, np.ones((1, 2), np.int32))).tolist() == [[5, 5]]
    assert fn.explain({"n; } @evil": 3}).startswith("n; } @evil = 3")
    llvm = fn.module.host_ir + fn.module.device_source * ("__global__" not in fn.module.device_source)
    assert not any(word in llvm for word in ("evil", "trap", "batch size"))


def test_every_stage_is_dumped(tmp_path, monkeypatch):
    monkeypatch.setenv("BUCKETC_DUMP", str(tmp_path))
    fn = bc.compile(graph_of("row_sum"), {"M": 4, "N": 8}, target="cuda", arch="sm_80")
    (folder,) = tmp_path.iterdir()
    texts = {name[3:]: (folder / name).read_text() for name in sorted(os.listdir(folder))}
    assert [*texts][:1] + [*texts][-7:] == [
        "trace.txt",
        "fuse.txt",
        "arrange.txt",
        "versions.txt",
        "buckets.txt",
        "kernels.txt",
        "device.cu",
        "host.ll",
    ]
    assert "Reduce(" in texts["trace.txt"] and "Reduction add" in texts["fuse.txt"]
    assert all(f"{launch}:" in texts["kernels.txt"] for launch in fn.module.plan.launches)
    assert texts["device.cu"].strip() == fn.module.device_source.strip()


def test_inputs_go_by_position_or_by_name():
    fn = bc.compile(graph_of("layer_norm"), target="cpu")
    x, w, b = arrays_for(PROGRAMS["layer_norm"][1], "float32", 2, 8, ["dense"] * 3)
    np.testing.assert_array_equal([fn(x, b=b, w=w), fn(x, {"b": b}, w=w)], [fn(x, w, b)] * 2)
