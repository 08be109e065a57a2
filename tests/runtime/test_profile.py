"""`fn.profile` and `bucketc profile`. No test here depends on how long anything takes."""

import itertools
import json

import numpy as np
import pytest
from support import SMALL_HOPPER, Runner, random_array

import bucketc as bc
from bucketc.cli import main
from bucketc.runtime import devices, simulated

X, W = random_array((48, 64)), random_array((32, 64), seed=1)


def layer(x, w):
    hidden = x @ w.T
    return bc.softmax(hidden, axis=0)


GRAPH = bc.trace(layer, bc.Spec(("M", 64), "float32"), bc.Spec((32, 64), "float32"))


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_each_row_has_its_operations_line_bucket_time_and_floor(device, tmp_path):
    fn, line = bc.compile(GRAPH, {"M": (1, 64)}, target=device), layer.__code__.co_firstlineno
    profile = fn.profile(X, w=W)
    first, second = profile.rows
    assert "matmul" in first["operations"] and "softmax" in second["operations"]
    assert f"test_profile.py:{line + 1}" in first["place"] and f"test_profile.py:{line + 2}" in second["place"]
    assert all(row["bucket"] in fn.explain(X, W) and row["floor_us"] > 0 for row in profile.rows)
    assert profile.call_us > 0 and profile.total_us == first["us"] + second["us"] and fn.stats().calls == 0
    assert first["bucket"] in str(profile) and "<table>" in profile._repr_html_()
    profile.to_chrome_trace(tmp_path / "trace.json")
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert [(x["ph"], x["ts"], x["dur"]) for x in events] == [("X", 0, first["us"]), ("X", first["us"], second["us"])]
    with pytest.raises(ValueError, match="declared range"):
        fn.profile(np.ones((65, 64), "float32"), W)


def test_time_goes_to_the_groups_that_launched(monkeypatch):
    def function(x, a, b):
        left, right = x @ a.T, x @ b.T
        return left, right, x[:0] + 1, bc.sum(x, axis=0)

    specs = ((3000, 64), "float16"), ((32, 64), "float16"), ((32, 64), "float16")
    runner, ticks = Runner("simulator", function, *specs, gpu=SMALL_HOPPER), itertools.count()
    monkeypatch.setattr(simulated, "simulate", lambda *_: None)
    monkeypatch.setattr(devices, "time", type("Clock", (), {"perf_counter": lambda: next(ticks) * 1e-6}))
    rows = runner.fn.profile(*(runner.place(random_array(*spec)) for spec in specs)).rows
    # The two matmuls share a launch, and the sum takes two.
    assert sorted((len(row["groups"]), round(row["us"])) for row in rows) == [(1, 2), (2, 1)]
    total = next(row for row in rows if len(row["groups"]) == 1)
    assert total["floor_us"] == pytest.approx(3001 * 64 * 2 / runner.device.memory_rate() * 1e6)


@pytest.mark.parametrize("causal, pairs", [(False, 5 * 9), (True, 5 + 6 + 7 + 8 + 9)])
def test_the_floor_counts_only_the_keys_that_are_seen(causal, pairs):
    specs = (bc.Spec((2, n, 16), "float32") for n in (5, 9, 9))
    fn = bc.compile(bc.trace(lambda q, k, v: bc.attention(q, k, v, causal=causal), *specs), target="cpu")
    (group,) = fn.module.groups
    assert group.demand[:2] == (2 * (5 + 9 + 9 + 5) * 16 * 4, 2 * pairs * 32)


def test_users_names_stay_text():
    fn = bc.compile(bc.trace(lambda x: x + 1, bc.Spec(("N",), "float32")), target="cpu")
    profile = fn.profile(X[0])
    profile.rows[0]["operations"] = "<script>"
    assert "<script>" not in profile._repr_html_() and "&lt;script&gt;" in profile._repr_html_()
    assert fn.profile(X[0, :0]).rows == [] and "0.0 us" in str(fn.profile(X[0, :0]))


def test_the_command(tmp_path, capsys):
    (tmp_path / "layer.json").write_text(GRAPH.to_json())
    start = ["profile", str(tmp_path / "layer.json"), "--target=cpu", "--dim", "M=1:64"]
    assert main([*start, "M=8", "--trace", str(tmp_path / "trace.json")]) == 0
    assert (
        "softmax" in capsys.readouterr().out
        and len(json.loads((tmp_path / "trace.json").read_text())["traceEvents"]) == 2
    )
    assert main(start) == 1 and "dimension 'M' is missing" in capsys.readouterr().err
