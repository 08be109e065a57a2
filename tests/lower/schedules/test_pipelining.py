"""The pipelined elementwise schedule, and the simulator's checks on rings: each planted fault must be caught."""

import dataclasses
import functools
import re

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import SMALL_HOPPER, Runner, random_array, with_layout
from support.damage import Damaged, without
from support.matmuls import AMPERE, E4M3, forcing, small

import bucketc as bc
from bucketc.ir.kernel import pipelining as p
from bucketc.ir.kernel import statements as k
from bucketc.ir.kernel import tensor_cores as t
from bucketc.lower.buckets.pinned import Pinned
from bucketc.lower.schedules.common.loops.reach import Reach
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.lower.schedules.gpu.elementwise.pipelined import Pipelined
from bucketc.lower.schedules.gpu.matmul.main_loops.mma import Mma
from bucketc.lower.schedules.gpu.matmul.main_loops.wgmma import Wgmma
from bucketc.lower.schedules.gpu.matmul.operands.majors import Major
from bucketc.reference.simulator import SimulationError
from bucketc.symbolic.conditions import ALWAYS

PROGRAMS = {
    "add": (lambda x, y: x + y, [(("M", "N"), "float32")] * 2),
    "bias": (lambda x, bias: bc.relu(x + bias), [(("M", "N"), "bfloat16"), (("N",), "bfloat16")]),
    "mixed_widths": (lambda x, keep: bc.where(keep, x, 0), [(("M", "N"), "float64"), (("M", "N"), "bool")]),
}


@pytest.mark.slow_except("add")
@pytest.mark.parametrize("target", ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("gpu", [SMALL_HOPPER, AMPERE], ids=lambda gpu: gpu.name)
@pytest.mark.parametrize("name", PROGRAMS)
def test_any_block_and_any_stages_at_any_size(target, gpu, name):
    function, specs = PROGRAMS[name]
    sizes = st.tuples(st.integers(1, 200), st.integers(1, 200) | st.integers(1, 25).map(lambda n: 8 * n))

    @settings(max_examples=max(settings().max_examples // 6, 1), phases=[Phase.generate])
    @given(st.sampled_from([128, 384, 1024]), st.integers(2, 8), st.sampled_from([32, 96, 256]), sizes)
    def holds(block, stages, threads, shape):
        pinned = Pinned("pipelined", block=block, stages=stages, threads=threads)
        runner = Runner("lazy_gpu" if target == "gpu" else target, function, *specs, gpu=gpu, policy=pinned.rules)
        for m, n in (shape, (1, 7), (131, 104)):
            runner.check(*(random_array((m, n)[-len(axes) :], dtype, seed) for seed, (axes, dtype) in enumerate(specs)))
        assert all(each.kernel.startswith("pipelined") for each in runner.fn.stats().buckets if each.hits)

    holds()


def test_other_layouts_take_the_default_kernels():
    function, specs = PROGRAMS["bias"]
    runner = Runner("simulator", function, *specs, gpu=SMALL_HOPPER, policy=Pinned("pipelined").rules)
    for layout in ("padded", "misaligned", "transposed"):
        runner.check(with_layout(random_array((40, 64), "bfloat16"), layout), random_array((64,), "bfloat16"))
    assert not any(each.kernel.startswith("pipelined") for each in runner.fn.stats().buckets if each.hits)


@pytest.mark.parametrize(
    "arch, instruction", [("sm_80", "copy_vector("), ("sm_90", "copy_run("), ("sm_120", "copy_run(")]
)
def test_one_ring_has_two_lowerings(arch, instruction):
    graph = bc.trace(lambda x, y: x + y, *[bc.Spec(("N",), "float32")] * 2)
    fn = bc.compile(graph, arch=arch, strategy=Pinned("pipelined", block=1024, stages=3))
    assert any(instruction in source for source in fn.module.functions.values())


def changing(kind, **fields):
    def change(statement):
        if not isinstance(statement, kind):
            return statement
        return dataclasses.replace(statement, **{name: f(statement) for name, f in fields.items()})

    return change


def elementwise(gpu, change):
    schedule = Damaged(Pipelined(gpu, Reach.VECTORS, 128, 2, 64), change)
    policy = lambda space: [(ALWAYS, schedule), list(default_rules(space))[-1]]  # noqa: E731
    Runner("simulator", lambda x: x + 1, (("N",), "float32"), gpu=gpu, policy=policy).check(random_array((16384,)))


def product(schedule, change):
    specs = ((256, 512), "float16"), ((384, 512), "float16")
    runner = Runner(
        "simulator", lambda a, w: a @ w.T, *specs, gpu=schedule.gpu, policy=forcing(Damaged(schedule, change))
    )
    runner.check_exactly(*(random_array(*spec) for spec in specs))


ALONG = (Major.K, Major.K)
PLAIN = Wgmma(SMALL_HOPPER, ALONG, 128, 64, 3)
KERNELS = {
    "engine": functools.partial(elementwise, SMALL_HOPPER),
    "cp.async": functools.partial(elementwise, AMPERE),
    "mma": functools.partial(product, Mma(AMPERE, ALONG, 64, 64, 3)),
    "wgmma": functools.partial(product, PLAIN),
    "shared_operand": functools.partial(product, dataclasses.replace(PLAIN, cluster_m=2)),
    "in_turns": functools.partial(product, dataclasses.replace(PLAIN, tile_m=64, teams=2)),
    "split": functools.partial(product, dataclasses.replace(PLAIN, split_k=2)),
}
FAULTS = {
    "no wait before filling": (without(p.WaitFree), "a stage is reused too early"),
    "a wait for the wrong round": (
        changing(p.WaitFree, iteration=lambda s: s.iteration % s.ring.stages),
        "too early|never ends",
    ),
    "no wait before using": (without(p.WaitFull), "not held"),
    "no release": (without(p.SignalFree), "a wait never ends"),
    "never full": (without(p.SignalFull), "a wait never ends|races"),
}


@pytest.mark.slow_except("wgmma", "engine")
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_undamaged_kernels_are_right(kernel):
    KERNELS[kernel](lambda statement: statement)


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("kernel", ["engine", "cp.async", "mma", "wgmma"])
def test_a_missing_signal(kernel, fault):
    change, words = FAULTS[fault]
    with pytest.raises(SimulationError, match=words):
        KERNELS[kernel](change)


def only_in_loops(kind):
    """Drops those of a kind that stand after a role's loop."""
    is_producer = lambda s: isinstance(s, k.If) and any(isinstance(each, kind) for each in s.body)  # noqa: E731
    return lambda s: dataclasses.replace(s, body=s.body[:1]) if is_producer(s) else s


@pytest.mark.slow_except("wgmma")
@pytest.mark.parametrize(
    "kernel, change, words",
    [
        ("wgmma", changing(t.GroupWait, pending=lambda s: s.pending + 1), "reused too early: the tensor cores"),
        ("wgmma", changing(p.SignalFull, size=lambda s: s.size + 16), "a wait never ends"),
        ("wgmma", without(k.WarpBarrier), "races"),
        ("mma", without(k.Barrier), "a stage is reused too early"),
        ("shared_operand", only_in_loops(p.WaitFree), "a block ends while others signal it"),
        ("shared_operand", changing(p.BoxCopy, to_all=lambda s: False), "a wait never ends"),
        (
            "in_turns",
            lambda s: None if isinstance(s, p.OnIteration) and not s.ring.stage_bytes else s,
            "before it is full|arrivals",
        ),
        ("split", without(k.ClusterBarrier), "may not have written yet"),
        ("split", without(k.ClusterWait), "others may still read from it"),
        ("split", without(k.Barrier), "a stage is reused too early"),
    ],
)
def test_a_fault_of_the_main_loop(kernel, change, words):
    with pytest.raises(SimulationError, match=words):
        KERNELS[kernel](change)


def test_float8_sums_that_stay_in_the_tensor_cores_are_seen_to_be_coarse():
    def unpromoted(statement):
        if isinstance(statement, t.WarpGroupMma):
            first = dataclasses.replace(statement.steps[0], adds=waited[-1].iteration > 0)
            return dataclasses.replace(statement, steps=(first, *statement.steps[1:]))
        waited.extend([statement] * isinstance(statement, p.WaitFull))
        return dataclasses.replace(statement, onto=()) if isinstance(statement, t.Collect) else statement

    waited, a = [], np.abs(small((64, 2048), E4M3)) / np.array(2, E4M3)
    a[:, 0] = 448
    exact, errors = a.astype("float64") @ a.astype("float64").T, []
    for change in (lambda statement: statement, unpromoted):
        policy = forcing(Damaged(dataclasses.replace(PLAIN, tile_m=64), change))
        runner = Runner(
            "simulator",
            lambda a: bc.scaled_matmul(a, a.T, out_dtype="float32"),
            (a.shape, E4M3),
            gpu=PLAIN.gpu,
            policy=policy,
        )
        errors.append(np.abs(runner(a) - exact).max())
    assert errors[0] < 64 < 256 < errors[1]


@pytest.mark.parametrize("gpu, arrivals, lanes", [(AMPERE, 128, ""), (SMALL_HOPPER, 4, ", thread % 32 == 0")])
def test_each_lane_frees_a_stage_that_threads_fill(gpu, arrivals, lanes):
    """The simulator counts warps, so it would not see the printed count and the printed arrivals disagree."""
    gpu = dataclasses.replace(gpu, max_threads=128)
    strategy = Pinned("pipelined", block=1024, stages=3)
    module = Runner("simulator", lambda x: -x, ((4096,), "float16"), gpu=gpu, strategy=strategy).fn.module
    source = module.source_of([name for name in module.entries if name.startswith("pipelined")])
    assert re.findall(r"open_signals\(arena \+ \d+, 3, (\d+)\)", source)[1] == str(arrivals)
    assert set(re.findall(r"\barrive\(arena[^,;]*(,.*)?\);", source)) == {lanes}
