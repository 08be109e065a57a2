"""Lists of operations on streams give what a run in order gives, in few launches, and cannot hang."""

import dataclasses
import json
import pickle
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from support import H100, SMALL_HOPPER, TOY, Runner, assert_close, random_array
from support.programs import PROGRAMS
from support.stream_programs import Compiled, RandomProgram, op, recv, send, tensor

import bucketc as bc
from bucketc.codegen.host import super_kernel
from bucketc.ir.super_kernel import MAX_STEPS
from bucketc.lower.schedules.gpu import step_tiles as schedule_steps
from bucketc.reference.simulator import SimulationError
from bucketc.runtime import simulated
from bucketc.symbolic import sizes

MODES = pytest.mark.parametrize("is_fused", [True, False], ids=["fused", "streams"])
ON_GPUS = pytest.mark.parametrize("target", ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)])
LIGHT = ("Add", "Sub", "Mul", "Transpose", "less_its_total")
DIAMOND = [
    recv(2, stream=7),
    op("Sub", "doubled", "squared", "out", stream=7),
    op("Add", "x", "x", "doubled", stream=3),
    recv(1, stream=3),
    send(2, stream=3),
    op("Mul", "x", "x", "squared", stream=5),
    send(1, stream=5),
]


def check_program(compiled, program, n):
    memory = program.memory(n)
    expected = program.expected(memory)
    compiled.fn(*program.params(memory))
    np.testing.assert_array_equal(memory, expected)


def diamond_arrays():
    return {"x": random_array((4, 8))} | {name: np.zeros((4, 8), "float32") for name in ("doubled", "squared", "out")}


def is_diamond(arrays):
    return np.array_equal(arrays["out"], 2 * arrays["x"] - arrays["x"] ** 2)


@pytest.mark.slow_except("0")
@MODES
@pytest.mark.parametrize("seed", range(6))
def test_random_programs_equal_a_run_in_order(target, is_fused, seed):
    n = [3, 16, 24, 40, 65, 8][seed] * (1 + 7 * (target == "gpu" and seed % 2))
    program = RandomProgram(seed + 10 * is_fused, n, 14)
    check_program(Compiled(target, program.entries, is_fused, H100 if target == "gpu" else None), program, n)


@pytest.mark.slow_except("fused")
@MODES
def test_one_compile_serves_every_size(target, is_fused):
    program = RandomProgram(3, "N", 6, LIGHT)
    compiled = Compiled(target, program.entries, is_fused, dims={"N": (1, 150)})
    for n in (1, 8, 33, 150):
        check_program(compiled, program, n)
    assert target == "cpu" or sum(bucket.hits > 0 for bucket in compiled.fn.stats().buckets) > len(
        compiled.fn.module.groups
    )


@pytest.mark.slow
@ON_GPUS
def test_more_steps_than_a_table_holds(target):
    compiled = Compiled(target, [op("Add", "x", "x", 1.0) for _ in range(MAX_STEPS + 6)])
    compiled.fn(x=(x := np.zeros((4, 8), "float32")))
    assert (x == MAX_STEPS + 6).all()
    assert target == "gpu" or [len(each.steps) for each in compiled.launches] == [MAX_STEPS, 6]
    assert "split at least every 64 steps" in compiled.fn.explain() and "copies" not in compiled.fn.explain()
    assert "first copies an input" in Compiled("simulator", [op("Flip", "x", "x")]).fn.explain()


def test_all_streams_share_one_launch_and_only_rivals_wait():
    entries = json.loads(json.dumps(DIAMOND).replace("[4, 8]", "[64, 64]"))
    compiled = Compiled("simulator", entries)
    arrays = {name: random_array((64, 64)) for name in diamond_arrays()}
    compiled.fn(arrays)
    (launch,) = compiled.launches
    assert is_diamond(arrays) and [step.waits for step in launch.steps] == [set(), set(), {0}]


@pytest.mark.slow
@ON_GPUS
@pytest.mark.parametrize("n", [8, 40, 256, 768, 2048])
def test_tiles_of_the_same_rows_stay_in_their_blocks(target, n):
    a, b, c, w = tensor("a", ["M", n]), tensor("b", ["M", n]), tensor("c", ["M", n]), tensor("w", [n])
    entries = [op("Add", a, w, b), op("RmsNorm", b, w, b), op("Mul", b, a, c), op("Softmax", c, a), op("Flip", a, b, 0)]
    compiled = Compiled(target, entries, gpu=H100, dims={"M": (1, 1000)})
    x, weight = random_array((min(50_000 // n, 901), n)), random_array((n,))
    arrays = {"a": x.copy(), "b": x * 0, "c": x * 0, "w": weight}
    compiled.fn(arrays)
    assert_close(arrays["b"], bc.softmax(bc.rms_norm(x + weight, weight) * x)[::-1], 64)
    for (launch,) in [compiled.launches] if target == "simulator" else []:
        assert launch.steps[0].tiles > 1 and [bool(step.waits) for step in launch.steps] == [0, 0, 0, 0, 1]


def test_steps_of_one_tile_follow_each_other_with_no_counters():
    compiled = Compiled(
        "simulator", [op("Exp", "a", "b"), op("Exp", "a", "c"), op("Neg", "b", "d"), op("Neg", "c", "e")]
    )
    compiled.fn({name: random_array((4, 8)) for name in "abcde"})
    (launch,) = compiled.device.records
    assert [(step.blocks, step.waits) for step in launch.steps] == [((k,), set()) for k in (0, 1, 0, 1)]


def test_real_streams_have_a_kernel_for_each_stretch():
    entries = [op("Exp", "a", "b"), op("Neg", "b", "c"), send(1, 0), op("Abs", "c", "d")]
    entries += [
        op("Sin", "a", "e", stream=1),
        op("Cos", "e", "f", stream=1),
        recv(1, 1),
        op("Add", "c", "f", "g", stream=1),
    ]
    compiled = Compiled("simulator", entries, is_fused=False)
    compiled.fn({name: random_array((4, 8)) for name in "abcdefg"})
    assert [(each.stream != 0, len(each.steps)) for each in compiled.launches] == [(0, 2), (1, 2), (0, 1), (1, 1)]


@pytest.mark.parametrize("fault", ["wait", "event", "clear", "resident"])
def test_the_simulator_catches_what_is_left_out(monkeypatch, fault):
    real_read, real_run = simulated.read_table, simulated.run_steps

    def without_waits(*given):
        steps, counters = real_read(*given)
        return [dataclasses.replace(step, waits=frozenset()) for step in steps], counters

    def no_events(self, part):
        real_enter(self, dataclasses.replace(part, after=()))

    real_enter, real_simulate = super_kernel._Streams.enter, simulated.simulate
    place, name, stand_in = {
        "wait": (simulated, "read_table", without_waits),
        "event": (super_kernel._Streams, "enter", no_events),
        "clear": (simulated, "simulate", lambda x, *rest: x.name == "clear_counters" or real_simulate(x, *rest)),
        "resident": (simulated, "run_steps", lambda steps, at, _, *rest: real_run(steps, at, False, *rest)),
    }[fault]
    monkeypatch.setattr(place, name, stand_in)
    entries = json.loads(json.dumps([op("Abs", "x", "y"), *DIAMOND]).replace("[4, 8]", "[64, 64]"))
    arrays = {name: random_array((64, 64), seed=k) for k, name in enumerate([*diamond_arrays(), "y"])}
    if fault == "event":  # The caller's stream must be the one that waits.
        entries[0]["stream_id"] = 7
    compiled = Compiled("simulator", entries, is_fused=fault != "event")
    if fault == "event":
        compiled.fn(arrays)
        assert not is_diamond(arrays)
        return
    words = {"clear": "a counter is not zero", "resident": "may never start"}.get(fault, "races with an earlier step")
    with pytest.raises(SimulationError, match=words):
        compiled.fn(arrays)


def test_the_simulator_catches_tiles_that_are_not_as_declared(monkeypatch):
    monkeypatch.setattr(schedule_steps, "_row_elements", lambda nest, offset: sizes.ONE)
    x, y = (tensor(name, (64, 64)) for name in "xy")
    with pytest.raises(SimulationError, match="races with an earlier step"):
        Compiled("simulator", [op("Neg", x, x), op("Flip", x, y, 0)]).fn(
            {name: random_array((64, 64)) for name in "xy"}
        )


@ON_GPUS
def test_a_product_splits_the_launch_and_explain_says_why(target):
    a, w, y, z = (tensor(name, (128, 128), "float16") for name in "awyz")
    entries = [op("Relu", a, a), op("MatMul", a, w, y), op("Neg", y, z), op("Softmax", z, z)]
    compiled = Compiled(target, entries, gpu=SMALL_HOPPER)
    arrays = {name: random_array((128, 128), "float16", k) for k, name in enumerate("awyz")}
    want = bc.softmax(-bc.matmul(bc.relu(arrays["a"]), arrays["w"]))
    compiled.fn(arrays)
    assert_close(arrays["z"], want, 4)
    assert target == "gpu" or [len(each.steps) for each in compiled.launches] == [1, 0, 2]
    text = compiled.fn.explain().split("entry 1 (MatMul):")[1]
    assert "splits the super kernel, as it needs " in text and text.count("in the super kernel") == 2


def test_operands_that_overlap_in_part_and_strided_outputs(target):
    line = {"shape": [100], "dtype": "int32"}
    compiled = Compiled(target, [op("Neg", line, line), op("Add", line, line, line), op("Flip", line, line)])
    x = random_array((400,), "int32")
    want = x.copy()
    want[1:101] = -want[:100]
    want[200::2] = want[1:101] + want[50:150]
    want[201::2] = want[200::2][::-1]
    compiled.fn(x[:100], x[1:101], x[1:101], x[50:150], x[200::2], x[200::2], x[201::2])
    np.testing.assert_array_equal(x, want)


def test_an_index_out_of_range_is_reported(target):
    compiled = Compiled(target, [op("Neg", "x", "x"), op("Gather", "x", tensor("i", [4], "int64"), "y", 0)])
    with pytest.raises(IndexError, match=r"(?s)(?=.*entry 1).*out of range"):
        compiled.fn(x=random_array((4, 8)), i=np.array([0, 1, 2, 4]), y=random_array((4, 8)))


def test_verify_takes_a_list_of_operations(target):
    entries = [
        op("Softmax", tensor("x", ["M", 40]), tensor("x", ["M", 40])),
        op("Sum", tensor("x", ["M", 40]), tensor(None, [40]), 0),
    ]
    assert Compiled(target, entries).fn.verify(max_bytes=1 << 19).calls > 3


@pytest.mark.slow_except("bias_gelu")
@ON_GPUS
@pytest.mark.parametrize("name", list(PROGRAMS)[::3])
def test_every_bucket_of_a_graph_as_steps(target, name):
    function, shapes, dtype = PROGRAMS[name]
    runner = Runner(target, function, *((shape, dtype) for shape in shapes), gpu=TOY, fused=True)
    assert len(runner.fn.verify(max_bytes=1 << 19).reached) > 3


@ON_GPUS
def test_stream_fusion_of_a_graph(target):
    def branches(x, y):
        return bc.softmax(x, axis=0) + bc.softmax(x, axis=1).T, bc.cumulative_sum(y, axis=0) - bc.mean(y)

    runner = Runner(target, branches, *[(("N", "N"), "float32")] * 2, dims={"N": (1, 99)}, fused=True)
    for n in (1, 40, 99):
        runner.check(random_array((n, n)), random_array((n, n), seed=1), ulps=8)
    launches = [each for each in getattr(runner.device, "records", ()) if each.steps]
    assert target == "gpu" or (len(launches) == 3 and sum(not step.waits for step in launches[-1].steps) >= 2)


def test_stream_fusion_through_compile(compiles, tmp_path):
    graph = bc.trace(lambda x: bc.softmax(bc.softmax(x, axis=0)), bc.Spec((8, 64), "float32"))
    plain, fused = (bc.compile(graph, arch="sm_80", stream_fusion=flag) for flag in (False, True))
    fused.save(tmp_path / "f.bkc")
    assert "super kernel" not in plain.explain() and fused.explain().count("in the super kernel") == 2
    assert bc.load(tmp_path / "f.bkc", arch="sm_80").explain() == fused.explain() and len(compiles) == 2
    assert_close(
        bc.compile(graph, stream_fusion=True)(x := random_array((8, 64))), bc.softmax(bc.softmax(x, axis=0)), 8
    )
    with pytest.raises(TypeError, match="stream_fusion must be True or False"):
        bc.compile(graph, stream_fusion="no")


def test_the_ways_to_call():
    fn = bc.superkernel.compile(DIAMOND)
    for call in (
        lambda a: fn(*(a[name] for name in ["doubled", "squared", "out", "x", "x", "doubled", "x", "x", "squared"])),
        lambda a: fn(*(a[name][:] for name in ["doubled", "squared", "out", "x", "x", "doubled", "x", "x", "squared"])),
        lambda a: fn(a["doubled"], a["squared"], a["out"], a["x"]),
        lambda a: fn(a["doubled"], a["squared"], x=a["x"], out=a["out"]),
        lambda a: fn(**a),
        lambda a: fn(a),
    ):
        assert call(arrays := diamond_arrays()) is None and is_diamond(arrays)
    assert fn.explain(**arrays).count("group") == 3 and "3 operations on 3 streams" in repr(fn)


def test_a_wrong_call_writes_nothing():
    fn, arrays = bc.superkernel.compile(DIAMOND), diamond_arrays()
    x, frozen = arrays["x"], np.broadcast_to(arrays["out"], (4, 8))
    for kind, message, given, named in [
        (TypeError, "2 arrays came by position, but it takes 9, or 4 with each named", [x, x], {}),
        (TypeError, "no tensor is named 'y'", [], arrays | {"y": x}),
        (TypeError, r"0 arrays came .* \['out'\]", [], {k: v for k, v in arrays.items() if k != "out"}),
        (TypeError, "arguments 0 and 5 are both the tensor 'doubled'", [x.copy(), *[x] * 8], {}),
        (ValueError, r"param 2 of entry 1 \(Sub\), out has shape \(3, 8\)", [], arrays | {"out": x[:3]}),
        (ValueError, "out cannot be written to", [], arrays | {"out": frozen}),
        (TypeError, r"entry 2 \(Add\), x' has dtype float64", [], arrays | {"x": x.astype("float64")}),
    ]:
        with pytest.raises(kind, match=message):
            fn(*given, **named)
    assert not arrays["doubled"].any() and not arrays["squared"].any()


def test_files_the_cache_and_pickle(tmp_path, compiles):
    (tmp_path / "ops.json").write_text(json.dumps(DIAMOND), "utf-16")
    for given in (DIAMOND, tmp_path / "ops.json"):
        fn = bc.superkernel.compile(given, tmp_path / "out", "sm_90")
    assert compiles == ["sm_90"]
    described = json.loads((tmp_path / "out/super_kernel.json").read_text())
    assert [described[key] for key in ("entry", "kernel_type", "block_size", "grid_size")] == [
        "super_kernel",
        "persistent",
        256,
        264,
    ]
    assert [(each["name"], each["role"]) for each in described["params"][1:3]] == [
        ("squared", "input"),
        ("out", "output"),
    ]
    assert all((tmp_path / "out" / name).read_bytes()[:4] == b"\x7fELF" for name in described["cubins"])
    assert described["cubins"]["super_kernel.cubin"] == ["super_kernel"]
    assert bc.load(tmp_path / "out/super_kernel.bkc", arch="sm_90").explain() == fn.explain() and len(compiles) == 1
    with pytest.warns(RuntimeWarning, match="compiled again for cpu"):
        on_cpu = bc.load(tmp_path / "out/super_kernel.bkc", target="cpu")
    pickle.loads(pickle.dumps(on_cpu))(arrays := diamond_arrays())
    assert is_diamond(arrays)
    assert (
        "sync_step"
        in bc.superkernel.compile(DIAMOND, None, ["sm_80", "sm_120"], "stream-fusion=0").module.device_source
    )


@pytest.mark.gpu
@pytest.mark.parametrize("options", ["stream-fusion=1", "stream-fusion=0"])
def test_repeated_calls_threads_and_graph_replay(options):
    import torch

    program = RandomProgram(4, 300, 12, ("Add", "Sub", "Flip", "less_its_total"))
    assert len(program.streams) > 1
    fn, start = bc.superkernel.compile(program.entries, options=options), program.memory(300)
    want, start = (torch.from_numpy(each).cuda() for each in (program.expected(start), start))
    torch.cuda.synchronize()

    def all_right(calls, replays=False):
        with torch.cuda.stream(torch.cuda.Stream()):
            memory, wrong = start.clone(), torch.zeros((), dtype=torch.bool, device="cuda")
            params, graph = program.params(list(memory)), torch.cuda.CUDAGraph()
            if replays:
                fn(*params)
                with torch.cuda.graph(graph):
                    fn(*params)
            for _ in range(calls):
                memory.copy_(start)
                graph.replay() if replays else fn(*params)
                wrong |= (memory != want).any()
            return not wrong.item()

    assert all_right(10_000) and all_right(500, replays=True)
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(all_right, [300] * 4))


@pytest.mark.slow
@pytest.mark.parametrize("where", ["here", pytest.param("gpu", marks=pytest.mark.gpu)])
def test_the_examples(capsys, where):
    for name in ("one_stream", "several_streams", "custom_operation"):
        runpy.run_path(str(Path(__file__).parents[2] / f"examples/{name}.py"))
    shown = capsys.readouterr().out
    assert "300 rows that sum to 300" in shown and shown.count(" = 15\n") == shown.count(": 3.0\n") == 2
    assert where == "here" or "in the super kernel" in shown
