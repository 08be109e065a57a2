"""Every CPU schedule at each width of vector, on a toy description on which small tensors make many tiles."""

import itertools
import re

import numpy as np
import pytest
from llvmlite import binding as llvm
from support import Runner, assert_same_bits, random_array, toy_cpu, with_layout
from support.edges import arrays_for
from support.fences import check_within_fences
from support.programs import PROGRAMS

import bucketc as bc
from bucketc.codegen.host.thread_pool import emit_pool
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.schedule import trivial_rules
from bucketc.lower.schedules.cpu.loops.register_transpose import RegisterTranspose
from bucketc.pipeline import generate, search_spaces
from bucketc.runtime import llvm as jit
from bucketc.runtime.devices import CpuDevice
from bucketc.symbolic.conditions import ALWAYS

LAYER = (lambda a, w, bias: bc.relu(a @ w + bias)), (("M", "K"), ("K", "N"), ("N",))


def each_candidate(function, specs, cpu):
    """A runner for each schedule that the tuner may pick, one grain of each."""
    spaces = search_spaces(bc.trace(function, *(bc.Spec(*spec) for spec in specs)), {}, cpu)
    number, space = max(spaces.items())
    offered = (each for each in space.candidates() if each.grain == cpu.grain)
    kinds = {
        (type(x), *(getattr(x, name, 0) for name in ("keeps", "in_vectors", "rows"))): x
        for x in reversed(list(offered))
        if not x.legal_when(space.group).is_false
    }
    for schedule in kinds.values():

        def policy(space, schedule=schedule):
            return [*trivial_rules(space.group), (ALWAYS, schedule), *space.general()]

        yield (runner := Runner("cpu", function, *specs, gpu=cpu, policy=policy))
        own = [bucket for bucket in runner.fn.stats().buckets if bucket.group == number]
        assert own[runner.outline.groups[number].schedules.index(schedule)].hits, schedule


@pytest.mark.slow_except("softmax", "column_sum", "row_scan", "scale", "transpose_add")
@pytest.mark.parametrize("number, name", list(enumerate(PROGRAMS)))
def test_any_legal_schedule_is_right_and_stays_inside_its_arrays(number, name):
    function, shapes, dtype = PROGRAMS[name]
    for runner in each_candidate(function, [(shape, dtype) for shape in shapes], toy_cpu(number)):
        for m, n in [(1, 1), (3, 17), (70, 5), (37, 131), (2, 1031), (150, 64)]:
            check_within_fences(runner, arrays_for(shapes, dtype, m, n, itertools.repeat("dense")))


@pytest.mark.slow_except("row_sum")
@pytest.mark.parametrize("number, name", list(enumerate(PROGRAMS, 1)))
def test_other_layouts_go_in_vectors_and_stay_inside_their_arrays(number, name):
    function, shapes, dtype = PROGRAMS[name]
    runner = Runner("cpu", function, *((shape, dtype) for shape in shapes), gpu=toy_cpu(number))
    for (m, n), (first, *others) in itertools.product(
        [(3, 17), (70, 5), (37, 131)], itertools.permutations(["transposed", "every_other", "reversed", "dense"], 2)
    ):
        arrays = arrays_for(shapes, dtype, m, n, [first, *others * 2])
        check_within_fences(runner, arrays, layout=others[0])
    used = {bucket.kernel for bucket in runner.fn.stats().buckets if bucket.hits}
    assert ("loops_scalars" in used) == (name == "row_scan") and (
        name == "row_scan" or any("strided" in x for x in used)
    )


@pytest.mark.slow_except("float32")
@pytest.mark.parametrize("number, dtype", list(enumerate(["float32", "bfloat16", "float64", "int8"])))
def test_any_legal_product_is_right_and_stays_inside_its_arrays(number, dtype):
    for runner in each_candidate(LAYER[0], [(shape, dtype) for shape in LAYER[1]], toy_cpu(number)):
        for m, n, k in [(1, 1, 1), (2, 80, 16), (5, 19, 48), (8, 160, 37), (13, 70, 83), (101, 33, 20)]:
            a, w, bias = random_array((m, k), dtype), random_array((k, n), dtype), random_array((n,), dtype)
            for weights in (w, with_layout(w, "transposed")):
                check_within_fences(runner, [a, weights, bias], exactly=True)
            runner.check_exactly(*(with_layout(x, "every_other") for x in (a, w, bias)))


@pytest.mark.slow_except("float32")
@pytest.mark.parametrize("number, dtype", list(enumerate(["float32", "bfloat16", "int8"])))
def test_a_deep_product_with_a_small_result_is_split(number, dtype):
    runner = Runner("cpu", LAYER[0], *((shape, dtype) for shape in LAYER[1]), gpu=toy_cpu(number))
    for m, n, k, is_split in [(13, 19, 1500, True), (70, 37, 803, True), (13, 19, 8, False)]:
        arrays = [random_array((m, k), dtype), random_array((k, n), dtype), random_array((n,), dtype)]
        check_within_fences(runner, arrays, exactly=True)
        assert len(re.findall("tiles on|calling thread", runner.fn.explain(*arrays))) == 1 + is_split


@pytest.mark.parametrize("number, dtype", list(enumerate(["float32", "int8"])))
def test_few_rows_against_deep_weights_are_split(number, dtype):
    specs = (("B", "M", "K"), dtype), (("B", "K", "N"), dtype), (("N",), dtype)
    runner = Runner("cpu", LAYER[0], *specs, gpu=toy_cpu(number))
    for m, n, k, is_split in [(1, 300, 601, True), (2, 19, 1500, True), (1, 700, 30, False)]:
        arrays = [random_array((2, m, k), dtype), random_array((2, k, n), dtype), random_array((n,), dtype)]
        check_within_fences(runner, arrays, exactly=True)
        text = runner.fn.explain(*arrays)
        assert "strips" in text and len(re.findall("tiles on|calling thread", text)) == 1 + is_split


def test_more_threads_get_more_blocks_and_the_same_bits():
    runner, results = Runner("cpu", bc.matmul, (("M", "K"), "float32"), (("K", 40), "float32")), {}
    a, w = (np.random.default_rng(0).standard_normal(shape, np.float32) for shape in [(701, 1300), (1300, 40)])
    try:
        for threads in (1, 64):
            bc.set_num_threads(threads)
            results[runner.fn.memory(a, w).scratch] = runner.fn(a, w)
        tiles = int(re.findall(r"(\d+) tiles on", runner.fn.explain(a, w))[0])
    finally:
        bc.set_num_threads(None)
    assert_same_bits(*results.values())
    assert tiles >= 10


def test_few_rows_need_no_aligned_weights():
    runner = Runner("cpu", LAYER[0], *((shape, "float32") for shape in LAYER[1]))
    a, w, bias = (with_layout(random_array(shape), "misaligned") for shape in [(1, 37), (19, 37), (19,)])
    check_within_fences(runner, [a, w.T, bias], exactly=True)
    assert "dots_1x4" in runner.fn.explain(a, w.T, bias)


@pytest.mark.slow
@pytest.mark.parametrize("number, dtype", list(enumerate(["float64", "float32", "bfloat16", "int8"])))
def test_narrow_panels_go_in_bands(number, dtype):
    runner = Runner(
        "cpu",
        LAYER[0],
        *((shape, dtype) for shape in LAYER[1]),
        gpu=toy_cpu(number),
        policy=lambda space: space.general(),
    )
    for n, k in itertools.product((255, 257, 401, 512, 531, 570), (3, 37)):
        a, w, bias = random_array((7, k), dtype), random_array((k, n), dtype), random_array((n,), dtype)
        for layout in ("dense", "transposed", "every_other"):
            check_within_fences(runner, [a, with_layout(w, layout), bias], exactly=True)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize("dtype", ["int8", "float16", "float32", "int64"])
def test_a_last_vector_of_any_length(number, dtype):
    runner = Runner("cpu", lambda x: x + x, (("N",), dtype), gpu=toy_cpu(number))
    for n in range(1, 34):
        check_within_fences(runner, [np.arange(1, n + 1).astype(dtype)], exactly=True)


@pytest.mark.parametrize("number, dtype", list(enumerate(["float32", "float16", "float8_e4m3fn"])))
def test_constant_weights_are_packed_once(number, dtype):
    weights = random_array((70, 50), dtype)

    def function(x, y):
        return x @ weights.T, y @ weights.T, (x @ weights[:48].T).reshape(-1, 3, 16).mT

    runner = Runner("cpu", function, (("M", 50), dtype), (("K", 50), dtype), gpu=toy_cpu(number))
    for m in (1, 6, 29):
        runner.check(random_array((m, 50), dtype), with_layout(random_array((3, 50), dtype), "reversed"), ulps=0)
    assert sum(bool(buffer.panel) for buffer in runner.outline.constants) <= 2
    assert all("_packed" in line for line in runner.fn.explain(M=2, K=2).splitlines() if "panels" in line)


def test_packed_weights_are_stored_and_cached(tmp_path, compiles):
    weights, x = random_array((20, 70)), random_array((3, 20))
    graph = bc.trace(lambda x: x @ weights, bc.Spec(("M", 20), "float32"))
    bc.compile(graph, target="cpu").save(tmp_path / "f.bkc")
    for fn in (bc.load(tmp_path / "f.bkc"), bc.compile(graph, target="cpu")):
        assert "_packed" in fn.explain(x) and np.array_equal(fn(x), x @ weights)
    assert compiles == ["cpu"]


def many_arrays(x, y):
    """More than are turned, with a row's operand that differs in each batch."""
    top, other = bc.max(x, axis=-1, keepdims=True), bc.flip(x, axis=0)
    return x == top, bc.where(x < top, other, y), bc.maximum(x[:, ::-1], top), top


@pytest.mark.slow_except("float32")
@pytest.mark.parametrize("number, dtype", list(enumerate(["float64", "bfloat16", "int8", "float8_e4m3fn", "float32"])))
def test_very_short_rows_are_turned(number, dtype):
    specs, cpu = [(("B", "M", "N"), dtype), (("B", 1, "N"), dtype)], toy_cpu(number)
    runner = Runner("cpu", many_arrays, *specs, gpu=cpu, policy=turned_first)
    for m, n in itertools.product((1, cpu.lanes - 1, cpu.lanes, 2 * cpu.lanes + 1), range(1, 10)):
        check_within_fences(runner, [random_array((3, m, n), dtype), random_array((3, 1, n), dtype, 1)])
    assert any(bucket.hits > 60 for bucket in runner.fn.stats().buckets if bucket.kernel == "turned")


def turned_first(space):
    return [
        *trivial_rules(space.group),
        (ALWAYS, RegisterTranspose(space.target, space.target.grain)),
        *space.general(),
    ]


@pytest.mark.parametrize("number, n", list(enumerate(["N", 3, 2])))
def test_turned_rows_in_place_and_with_gaps(number, n):
    runner = Runner("cpu", bc.softmax, (("M", n), "float32"), gpu=toy_cpu(number), policy=turned_first)
    whole = random_array((37, 12))
    x, before = whole[:, : 4 if n == "N" else n], whole.copy()
    want = runner.fn(x.copy())
    assert "turned" in runner.fn.explain(x)
    runner.fn(x, out=x)
    before[:, : x.shape[1]] = want
    assert_same_bits(whole, before)


@pytest.mark.parametrize("number", range(3))
def test_a_running_total_owes_nothing_to_later_lanes(number):
    def function(x):
        return bc.cumulative_sum(x, axis=1), bc.cumulative_prod(x, axis=1)

    pinned = bc.strategies.Pinned("cpu_row_scan")
    runner, x = (
        Runner("cpu", function, (("M", "N"), "float64"), gpu=toy_cpu(number), strategy=pinned),
        np.ones((38, 37)),
    )
    x[np.arange(37), np.arange(37)] = [np.nan, np.inf, -np.inf] * 12 + [np.nan]
    x[37, :4] = 2.0**-900, 1, 2.0**900, 2.0**900
    for got, want in zip(runner(x), (np.cumsum(x, 1), np.cumprod(x, 1)), strict=True):
        np.testing.assert_array_equal(got, want)
    assert runner.fn.explain(x).count("scanned") == 1


@pytest.mark.parametrize("number", range(3))
def test_columns_of_one_part_are_finished_by_their_tile(number):
    runner = Runner("cpu", lambda x: bc.sum(x * x, axis=1), (("B", "M", "N"), "float32"), gpu=toy_cpu(number))
    for shape, launches in [((70, 9, 3), 1), ((2, 41, 333), 1), ((2, 300, 77), 2)]:
        check_within_fences(runner, [x := random_array(shape)], exactly=True)
        assert len(re.findall("tiles on|calling thread", runner.fn.explain(x))) == launches


def test_the_shortest_rows_are_scanned_with_scalars_and_one_row_in_vectors():
    for shape, sizes, kernel in [(("M", "N"), (50, 2), "scalar_scan"), (("N",), (99,), "scanned")]:
        runner = Runner("cpu", lambda x: bc.cumulative_sum(x, axis=-1), (shape, "float32"), gpu=toy_cpu(1))
        check_within_fences(runner, [x := random_array(sizes)], exactly=True)
        assert f": {kernel}" in runner.fn.explain(x)


def test_batch_invariance():
    def function(x):
        return bc.sum(x, axis=1), x @ x[:1].T

    runner = Runner(
        "cpu", function, (("M", "N"), "float32"), gpu=toy_cpu(0), strategy=bc.strategies.Auto(batch_invariant=True)
    )
    x = np.random.default_rng(0).standard_normal((20, 40_000), np.float32)
    for alone, among_others in zip(runner(x[:1]), runner(x), strict=True):
        assert_same_bits(alone, among_others[:1])


def test_avx512_can_be_turned_off(monkeypatch, compiles):
    graph, x = bc.trace(bc.exp, bc.Spec(("N",), "float32")), random_array((99,))
    monkeypatch.delenv("BUCKETC_AVX512", raising=False)
    has_it, usual = CpuDevice().target.lanes == 16, bc.compile(graph, target="cpu")
    monkeypatch.setenv("BUCKETC_AVX512", "0")
    narrow = bc.compile(graph, target="cpu")
    assert "<16 x float>" not in narrow.module.device_source and len(compiles) == 1 + has_it
    assert_same_bits(narrow(x), usual(x))


@pytest.mark.parametrize("name, cpu", [("sapphirerapids", Cpu(64, 32, True)), ("haswell", Cpu(32, 16))])
def test_an_epilogue_takes_no_registers_from_a_products_loop(name, cpu):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    w = np.ones((384, 256), "float32")
    graph = bc.trace(lambda x: bc.silu(x @ w), bc.Spec(("B", "M", 384), "float32"))
    (source,) = generate(graph, {}, cpu).functions.values()
    text = jit.kernel_assembly(source, jit.Processor("x86_64-unknown-linux-gnu", name))
    loops = [body for _, body in re.findall(r"(?s)\n(\.LBB\w+):((?:(?!\n\.LBB).)*?)\tj\w+\t\1\n", text)]
    (full,) = (body for body in loops if body.count("vfmadd") == cpu.registers * 3 // 4)
    assert "(%rsp)" not in full


@pytest.mark.slow
def test_code_for_aarch64_compiles():
    def function(x, w):
        y = bc.softmax(bc.sin(x @ w.T).astype("float16")).astype("float32")
        return bc.attention(y, y, y, causal=True), bc.sum(bc.erf(x), axis=0), x + w.T

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    arm = jit.Processor("aarch64-unknown-linux-gnu", "generic", "+neon")
    graph = bc.trace(function, *[bc.Spec(("N", "N"), "float32")] * 2)
    module = generate(graph, {}, Cpu.of(arm.enabled))
    assert "<4 x float>" in module.device_source
    for source in (*module.functions.values(), module.host_ir, emit_pool(arm.triple)):
        code = jit.compile_object(source, arm, loops=False)
        assert code[:4] == b"\x7fELF" and code[18] == 183  # The machine is AArch64.


@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize("wide, narrow", [("int32", "int8"), ("int64", "int32"), ("float32", "bfloat16")])
def test_a_last_vector_with_one_lane_writes_nothing_after_it(number, wide, narrow):
    runner = Runner("cpu", lambda x, y: (x + y).astype(narrow), *[((17,), wide)] * 2, gpu=toy_cpu(number))
    memory = np.full(32, 7, narrow)
    runner.fn(*np.ones((2, 17), wide), out=memory[:17])
    assert memory.tolist() == [2] * 17 + [7] * 15


def summed_and_turned(x, t):
    return bc.sum(x * t, axis=(0, 1)), bc.permute_dims(x * t, (2, 0, 1))


@pytest.mark.slow
@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize(
    "function, shapes",
    [
        (lambda x: bc.var(x), [("N",)]),
        (lambda x, t: bc.layer_norm(x + t) * t[0, 0], [("M", "N"), ("M", 1)]),
        (summed_and_turned, [("M", 20, "N"), (1, 1, "N")]),
    ],
)
def test_one_row_and_values_for_each_row_and_a_bucket_with_no_points(number, function, shapes):
    runner = Runner("cpu", function, *((shape, "float32") for shape in shapes), gpu=toy_cpu(number))
    check_within_fences(runner, arrays_for(shapes, "float32", 3, 21, itertools.repeat("dense")))


def test_positions_compare_with_any_number():
    runner = Runner("cpu", lambda x, end: bc.arange(-5, x.shape[0]) < end, (("N",), "int8"), ((), "int64"))
    for end in (-(1 << 63), 3, (1 << 63) - 1):
        runner.check(np.zeros(40, "int8"), np.array(end))
