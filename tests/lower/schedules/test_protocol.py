"""Every family of schedules, and any new one, can be priced, pinned, fitted, tuned and compared."""

import numpy as np
import pytest
from support import H100, SMALL_HOPPER, Runner, random_array
from support.programs import PROGRAMS
from support.timed import timed_device
from support.toy_schedule import OnePointEach

import bucketc as bc
from bucketc.backends import backend_of
from bucketc.ir.signature import Signature
from bucketc.ir.targets import Cpu, Gpu
from bucketc.lower.buckets.pinned import Pinned
from bucketc.lower.buckets.strategy import Auto
from bucketc.lower.schedules.common.schedule import estimate
from bucketc.lower.schedules.gpu.elementwise.space import ElementwiseSpace
from bucketc.options import read_ranges
from bucketc.pipeline import build, search_spaces
from bucketc.runtime import reports
from bucketc.runtime.devices import CpuDevice
from bucketc.runtime.simulated import SimulatedGpu
from bucketc.tuning.fitted import Fitted

DOUBLE = bc.trace(lambda x: x * 2, bc.Spec(("N",), "float32"))
HEADS = ((2, "L", 16), "float16"), ((2, "S", 16), "float16"), ((2, "S", 16), "float16")
ATTENTION = bc.trace(lambda q, k, v: bc.attention(q, k, v), *(bc.Spec(*spec) for spec in HEADS))


def kernel_at(graph, strategy, dims, sizes):
    ranges = Signature.of(graph, read_ranges(graph, dims)).ranges
    fn = build(graph, ranges, SimulatedGpu(SMALL_HOPPER), strategy.policy(ranges))
    values = reports.with_layouts(plan := fn.module.plan, reports.sizes_by_name(plan, sizes), [])
    return plan.groups[0].cases[reports.choose(plan.groups[0], values)][1].name


@pytest.fixture
def with_toy(monkeypatch):
    """The one line."""
    monkeypatch.setattr(ElementwiseSpace, "schedules", (*ElementwiseSpace.schedules, OnePointEach))


def test_a_new_schedule_can_be_pinned(with_toy):
    pinned = Pinned("one_point_each", threads=64)
    runner = Runner("simulator", lambda x, y: x.T + y, (("M", "N"), "float32"), (("M",), "float32"), strategy=pinned)
    runner.check(random_array((7, 33)), random_array((7,)))
    assert [(x.launch.name, x.threads) for x in runner.device.records] == [("one_point_each", 64)]
    with pytest.raises(ValueError, match="one of 32, 64, 128"):
        Pinned("one_point_each", threads=48)


def test_a_new_schedule_can_be_tuned(with_toy, monkeypatch, tmp_path):
    device, dims = timed_device(monkeypatch), {"N": (1, 4096)}
    device.truth = lambda name, shape: 1e-6 if (name == "one_point_each") == (shape[0] <= 64) else 3e-6
    bc.tune(DOUBLE, [{"N": n} for n in (16, 64, 256, 1024)], dims, path=tmp_path / "t.json", progress=False)
    assert "one_point_each(threads=" in (tmp_path / "t.json").read_text()
    tuned = bc.strategies.Tuned(tmp_path / "t.json")
    assert [kernel_at(DOUBLE, tuned, dims, {"N": n}) == "one_point_each" for n in (64, 256)] == [True, False]


@pytest.mark.slow_except("cpu")
@pytest.mark.parametrize("hardware", [H100, Gpu.of(80), Cpu(64, 32, True, has_amx=True)], ids=str)
def test_every_schedule_that_launches_takes_time(hardware):
    specs = [bc.Spec(shape, "bfloat16") for shape in (("M", "K"), ("N", "K"))]
    graphs = [bc.trace(f, *(bc.Spec(shape, dtype) for shape in shapes)) for f, shapes, dtype in PROGRAMS.values()]
    graphs += [ATTENTION, bc.trace(lambda a, w: a @ w.T, *specs), bc.trace(lambda a, w: a @ w.T / 2, *specs)]
    graphs.append(bc.trace(lambda a: a @ a.T, bc.Spec(("M", "K"), "float32")))
    graphs.append(bc.trace(lambda a, b: bc.sum(a[:, None] - b, axis=2), *specs))
    graphs.append(bc.trace(lambda a: (bc.sum(a, axis=0), bc.sum(a, axis=1)), specs[0]))
    graphs.append(bc.trace(lambda a: bc.at(a)[bc.top_k(a[0], 3)[1]].add(1), specs[0]))
    weights = np.ones((64, 64), "bfloat16")
    gated = lambda a: bc.top_k((y := bc.cumulative_sum(a, axis=0) @ weights.T)[:, :32] * y[:, 32:], 1)  # noqa: E731
    graphs.append(bc.trace(gated, bc.Spec(("M", 64), "bfloat16")))
    quantized = bc.Spec(("M", 64), "bfloat16"), bc.Spec((64, 64), "uint8"), bc.Spec((64, 1), "bfloat16")
    graphs.append(bc.trace(lambda a, *w: a @ bc.dequantize(*w).T, *quantized))
    image = bc.Spec(("B", 16, "H", "W"), "float32"), bc.Spec((32, 16, 3, 3), "float32")
    graphs.append(bc.trace(lambda x, w: bc.max_pool(bc.conv(x, w, padding=1), 3, 2, 1), *image))
    seen = set()
    for space in (space for graph in graphs for space in search_spaces(graph, {}, hardware).values()):
        group, offered = space.group, [*space.candidates(), *(each for _, each in space.preferred())]
        legal = [each for each in offered if not each.legal_when(group).is_false]
        times = estimate(legal, group, group.shapes(group.samples[:8]))
        assert np.isfinite(times).all() and (times > 0).all()
        seen |= {each.label for each in legal}
    listed = {kind.label for space in backend_of(hardware).spaces for kind in space.schedules}
    assert listed - seen == ({"wgmma", "wgmma_codes", "wgmma_attention"} if str(hardware) == "sm_80" else set())


def test_attention_is_tuned_and_compared(monkeypatch):
    device, dims = timed_device(monkeypatch), {"L": (1, 64), "S": (1, 600)}
    device.truth = lambda name, shape: 1e-6 if name.startswith("attention_lanes") == (shape[1] <= 4) else 5e-6
    log = [{"L": length, "S": 40} for length in (1, 4, 8, 64)]
    tuned = bc.tune(ATTENTION, log, dims, progress=False, time_limit_s=600)
    names = [kernel_at(ATTENTION, tuned, dims, {"L": length, "S": 40}) for length in (4, 8)]
    assert [name.split("_")[1] for name in names] == ["lanes", "mma"]
    report = bc.compare(ATTENTION, {"tuned": tuned, "auto": Auto()}, log, dims, holdout=0)
    assert report.rows[0]["regret"] == pytest.approx(1) and report.rows[1]["regret"] > 2


@pytest.mark.slow
def test_attention_is_in_the_modelled_times():
    log = [{"L": 1, "S": 8192}, {"L": 4096, "S": 4096}]
    choices = {"fitted": Fitted(log), "single": bc.strategies.Single()}
    fitted, single = bc.compare(ATTENTION, choices, log, arch="sm_90", holdout=0, measure=False).rows
    assert 0 < 3 * fitted["mean_us"] < single["mean_us"] and fitted["regret"] == pytest.approx(1)


@pytest.mark.parametrize(
    "target, strategy, name",
    [
        ("simulator", Pinned("flash_attention", slabs=2), "attention_mma_128x64"),
        ("simulator", Pinned("simt_attention"), "attention_lanes"),
        ("simulator", Fitted([{"L": 20, "S": 70}]), "attention_"),
        ("cpu", Pinned("cpu_attention", vectors=1), f"attention_{CpuDevice().target.lanes}_rows"),
    ],
    ids=str,
)
def test_attention_follows_the_strategy(target, strategy, name):
    gpu = SMALL_HOPPER if target == "simulator" else None
    runner = Runner(target, lambda q, k, v: bc.attention(q, k, v), *HEADS, gpu=gpu, strategy=strategy)
    runner.check(*(random_array((2, n, 16), "float16", seed) for seed, n in enumerate((20, 70, 70))))
    (taken,) = (bucket.kernel for bucket in runner.fn.stats().buckets if bucket.hits)
    assert taken.startswith(name)
