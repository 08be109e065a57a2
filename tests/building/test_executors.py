"""Compiling, tuning and building on a Dask cluster, and calling a function there."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster

import bucketc as bc
from bucketc.ir.targets import Gpu
from bucketc.runtime.cuda import nvrtc
from bucketc.runtime.devices import CpuDevice

pytestmark = pytest.mark.slow

GRAPH = bc.trace(lambda x: bc.cumulative_sum(x) * 2, bc.Spec(("N",), "int64"))


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        yield client


def test_a_cluster_does_the_work(client, monkeypatch, tmp_path):
    executor = client.get_executor()
    monkeypatch.setattr(CpuDevice, "compile", None)
    monkeypatch.setattr(nvrtc, "compiled", None)
    monkeypatch.chdir(tmp_path)
    fn = bc.compile(GRAPH, target="cpu", executor=executor)
    assert [each.tolist() for each in client.gather(client.map(fn, [np.arange(2), np.arange(3)]))] == [
        [0, 2],
        [0, 2, 6],
    ]
    assert fn.stats().calls == 0
    assert "on sm_80" in bc.compile(GRAPH, {"N": 8}, arch="sm_80", executor=executor).explain()
    tuned = bc.tune(GRAPH, [{"N": 8}], target="cpu", executor=executor, progress=False)
    assert all(entry.times for entry in tuned._entries.values())

    Path("operators").mkdir()
    for name, text in {"a.json": GRAPH.to_json(), "b.json": "{"}.items():
        Path("operators", name).write_text(text)
    report = bc.build(target="cpu", executor=executor, force=True, progress=False)
    assert list(report.failed) == [Path("operators/b.json")] and bc.load("build/a.bkc")(np.arange(3))[2] == 6


def test_the_example(client, capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples/dask_cluster.py"))["main"](client)
    assert capsys.readouterr().out.splitlines()[-1] == "300 rows that sum to 300"


def test_what_is_no_executor_and_a_worker_with_other_tools(client):
    with pytest.raises(TypeError, match=r"pass client\.get_executor\(\)"):
        bc.compile(GRAPH, executor=client)
    with pytest.raises(RuntimeError, match=r"a worker has NVRTC .* the machine that asked has 1\.0"):
        client.submit(nvrtc.compile_cubin, "", Gpu.of(80), "1.0").result()
