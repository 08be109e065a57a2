"""`tune` and its file. A simulated GPU with times of our choosing shows that measurements, not the model, decide."""

import contextlib
import json
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SMALL_HOPPER, random_array
from support.damage import JUNK, Damaged, places
from support.timed import timed_device

import bucketc as bc
from bucketc.ir.kernel import statements as k
from bucketc.ir.signature import Signature
from bucketc.lower.buckets.strategy import Auto
from bucketc.lower.schedules.gpu.reduce.resident import RowsInWarp
from bucketc.options import read_ranges
from bucketc.pipeline import build, search_spaces
from bucketc.runtime.arrays.array_view import numpy_of_view
from bucketc.runtime.simulated import SimulatedGpu
from bucketc.tuning import store, tuner
from bucketc.tuning.bench import Bench
from bucketc.tuning.tuned import Tuned

GRAPH = bc.trace(lambda x: bc.sum(x, axis=1), bc.Spec((2, "N"), "float32"))
RANGES = {"N": (1, 1000)}
LOG = bc.ShapeLog({"N": n} for n in range(4, 257, 4))
# Written by the first release of the format. It must open in every later one, so it is never regenerated.
STORED = Path(__file__).parents[1] / "data/tuning_v1.json"


@pytest.fixture
def device(monkeypatch):
    return timed_device(monkeypatch)


def kernels(strategy, sizes, graph=GRAPH, dims=RANGES, name="N"):
    ranges = Signature.of(graph, read_ranges(graph, dims)).ranges
    fn = build(graph, ranges, SimulatedGpu(SMALL_HOPPER), strategy.policy(ranges))
    return [fn.explain({name: size}).splitlines()[1].split()[2] for size in sizes]


def tune(**options):
    return bc.tune(GRAPH, LOG, RANGES, **{"max_buckets": 2, "progress": False, **options})


@pytest.mark.slow
def test_edges_move_to_where_the_winners_change(device, tmp_path, capsys):
    tuned = tune(path=tmp_path / "t.json", progress=True)
    assert [name[:12] for name in kernels(tuned, (4, 76, 80, 256))] == ["rows_in_warp"] * 2 + ["row_in_block"] * 2
    assert kernels(Tuned(tmp_path / "t.json"), range(4, 999, 12)) == kernels(tuned, range(4, 999, 12))
    assert "timings" in capsys.readouterr().err
    report = bc.compare(GRAPH, {"tuned": tuned, "auto": Auto()}, LOG, RANGES)
    assert report.measured and report.rows[0]["regret"] == pytest.approx(1) and report.rows[1]["regret"] > 1.05


@pytest.mark.slow
def test_a_product_is_tuned_by_tile_stages_and_split(device):
    graph = bc.trace(lambda x, w: x @ w.T, bc.Spec(("M", 256), "float16"), bc.Spec((64, 256), "float16"))
    device.truth = lambda name, shape: 1e-6 if ("split" in name and "wgmma" in name) == (shape[0] > 100) else 5e-6
    tuned = bc.tune(
        graph, [{"M": 8}, {"M": 100}, {"M": 101}, {"M": 130}], {"M": (1, 200)}, progress=False, time_limit_s=600
    )
    assert ["split" in name for name in kernels(tuned, (8, 100, 101, 130), graph, {"M": (1, 200)}, "M")] == [
        False
    ] * 2 + [True] * 2


@pytest.mark.slow
def test_an_interrupted_tuning_resumes(device):
    def interrupt(name):
        if device.timings == 100:
            raise KeyboardInterrupt

    device.before_timing = interrupt
    with pytest.raises(KeyboardInterrupt):
        tune()
    device.before_timing = lambda name: None
    resumed, after_resuming = tune(), device.timings
    (entry,) = store.load(resumed.path).values()
    assert sum(map(len, entry.times.values())) == after_resuming > 100
    tune(resume=False)
    assert device.timings > after_resuming + 100


def test_the_time_limit_is_kept(device, monkeypatch):
    monkeypatch.setattr(tuner, "time", SimpleNamespace(monotonic=lambda: device.timings))
    assert tune(time_limit_s=30)._entries and device.timings == 30


def test_a_shape_that_would_take_too_long_is_not_timed():
    graph = bc.trace(lambda x: x @ x, bc.Spec(("N", "N"), "float32"))
    (entry,) = bc.tune(graph, [{"N": 8}, {"N": 9000}], target="cpu", progress=False)._entries.values()
    assert list(entry.times) == [(("N", 8),)]


@pytest.mark.slow
def test_a_schedule_that_loses_between_the_first_shapes_is_found_out(device, monkeypatch):
    log, timed = [{"N": n} for n in range(4, 257, 4)], set()
    monkeypatch.setattr(tuner, "_FIRST_SHAPES", 4)

    def truth(name, shape):
        timed.add(shape[-1])
        return 1e-6 if name.startswith("row_in_block") else 2e-6

    device.truth = truth
    monkeypatch.setattr(tuner, "_LATER_SHAPES", 1)
    bc.tune(GRAPH, log, {"N": bc.Dim(4, 256, 4)}, max_buckets=1, resume=False, progress=False)
    low, high = max(pairwise(sorted(timed)), key=lambda pair: pair[1] - pair[0])
    device.truth = lambda name, shape: (
        1e-4 if name.startswith("row_in_block") and low < shape[-1] < high else truth(name, shape)
    )
    monkeypatch.setattr(tuner, "_LATER_SHAPES", 16)
    tuned = bc.tune(GRAPH, log, {"N": bc.Dim(4, 256, 4)}, max_buckets=1, resume=False, progress=False)
    assert not kernels(tuned, (low + 4,))[0].startswith("row_in_block")


def test_indices_in_stale_memory_are_not_held_against_a_schedule(device, monkeypatch):
    graph = bc.trace(lambda x: bc.take(x, bc.argmax(x, axis=1), axis=0), bc.Spec(("M", 4), "float32"))
    seconds = Bench.seconds

    def flagging(bench, fn, values):
        numpy_of_view(fn._fault)[...] = 1
        return seconds(bench, fn, values)

    monkeypatch.setattr(Bench, "seconds", flagging)
    tuned = bc.tune(graph, [{"M": 8}], {"M": (4, 64)}, progress=False)
    assert all(None not in times.values() for entry in tuned._entries.values() for times in entry.times.values())


@pytest.mark.slow
def test_a_narrower_tuning_goes_in_front_of_a_wider_one(device, tmp_path):
    wide = kernels(tune(path=(path := tmp_path / "t.json")), (8, 76, 200))
    device.truth = lambda name, shape: 1e-6 if name.startswith("row_in_block") else 2e-6
    for _ in range(2):
        bc.tune(GRAPH, [{"N": 8}], {"N": bc.Dim(4, 16, 4)}, max_buckets=1, path=path, resume=False, progress=False)
    first, *rest = kernels(Tuned(path), (8, 76, 200))
    assert first.startswith("row_in_block") and rest == wide[1:]
    assert [len(entry.regions) for entry in store.load(path).values()] == [3]


def test_a_graph_with_no_inputs_and_a_file_with_other_columns(tmp_path):
    assert bc.tune(bc.trace(lambda: bc.arange(100)), target="cpu", progress=False)._entries
    (path := tmp_path / "log.csv").write_text("N,ms\n2,3\n2,4\n2,4.5\n")
    assert bc.tune(GRAPH, path, target="cpu", progress=False)._entries


def test_with_no_time_the_default_stays(device):
    with pytest.warns(UserWarning, match="1 of 1 groups were not timed"):
        assert kernels(tune(time_limit_s=1e-9), (4, 512)) == kernels(Auto(), (4, 512))


def test_schedules_that_cannot_launch_are_skipped(device):
    def refuse(name):
        if name.startswith("rows_in_warp"):
            raise bc.errors.DeviceError("a launch failed.")

    device.before_timing = refuse
    assert not any(name.startswith("rows_in_warp") for name in kernels(tune(), (4, 40, 76)))


def test_a_wrong_schedule_is_left_out(device, monkeypatch):
    def doubled(statement):
        is_result = isinstance(statement, k.Store) and isinstance(statement.memory, k.Pointer)
        return (
            k.Store((statement.values[0] * 2,), statement.memory, statement.offset, statement.mask)
            if is_result
            else statement
        )

    original = RowsInWarp.build
    monkeypatch.setattr(
        RowsInWarp,
        "build",
        lambda self, *args: Damaged(SimpleNamespace(build=original.__get__(self)), doubled).build(*args),
    )
    with pytest.warns(RuntimeWarning, match=r"rows_in_warp.* is left out, as result 0 is"):
        assert not any(name.startswith("rows_in_warp") for name in kernels(tune(), (4, 40, 76)))


@pytest.mark.slow
def test_the_default_takes_what_the_file_lacks(device, tmp_path):
    tune(path=(path := tmp_path / "t.json"))
    wider, other = {"N": (1, 9000)}, bc.trace(lambda x: bc.max(x, axis=1), bc.Spec((2, "N"), "float32"))
    assert kernels(Tuned(path), [76], dims=wider) != kernels(Auto(), [76], dims=wider)
    assert kernels(Tuned(path), [8000], dims=wider) == kernels(Auto(), [8000], dims=wider)
    assert kernels(Tuned(path), [76], other) == kernels(Auto(), [76], other)
    text = path.read_text()
    for old, new in [
        ("NVRTC ", "NVRTC 9"),
        ("4 multi", "5 multi"),
        ("rows_in_warp(", "gone("),
        ('"N": [', '"Q": ['),
    ]:
        path.write_text(text.replace(old, new))
        assert old in text and kernels(Tuned(path), [76]) == kernels(Auto(), [76])
    with pytest.warns(UserWarning, match="there is no tuning file"):
        assert kernels(Tuned(tmp_path / "none.json"), [76]) == kernels(Auto(), [76])


@pytest.mark.slow
@pytest.mark.parametrize("where", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_tuning_on_this_machine_with_the_file_in_the_environment(where, tmp_path, monkeypatch):
    def function(x, w):
        return bc.softmax(bc.relu(x) @ w)

    monkeypatch.setenv("BUCKETC_TUNING", str(path := tmp_path / "new" / "t.json"))
    graph, ranges = bc.trace(function, bc.Spec(("M", 16), "float32"), bc.Spec((16, 24), "float32")), {"M": (1, 64)}
    bc.tune(graph, ranges, target=where, progress=False, time_limit_s=600)
    fn, arrays = bc.compile(graph, ranges, target=where), (random_array((9, 16)), random_array((16, 24)))
    running = [group for group in fn.module.groups if any(kernel.name != "skipped" for _, kernel in group.cases)]
    assert len(json.loads(path.read_text())["entries"]) == len(running) >= 2
    np.testing.assert_allclose(fn(*arrays), function(*arrays), 1e-5, 1e-30)
    assert all(type(group.schedules[0]).__name__ == "InRegion" for group in running)


@pytest.mark.slow
def test_processes_that_share_a_file_lose_nothing(tmp_path):
    shutil.copy(STORED, path := tmp_path / "t.json")
    code = """if True:
        import sys, pathlib
        from bucketc.tuning.store import Entry, Key, merge
        for n in range(20):
            merge(pathlib.Path(sys.argv[1]), {Key("c", "d", "e", "f"): Entry(times={(("N", n),): {sys.argv[2]: 1.0}})})
    """
    for process in [subprocess.Popen([sys.executable, "-c", code, path, str(n)]) for n in range(3)]:
        assert process.wait() == 0
    entries = store.load(path)
    assert [sorted(each) for each in entries.pop(("c", "d", "e", "f")).times.values()] == [["0", "1", "2"]] * 20
    assert entries == store.load(STORED)


def test_the_stored_file_opens_whole(tmp_path):
    (entry,) = (entries := store.load(STORED)).values()
    assert [region.sizes["N"] for region in entry.regions] == [(1, 76), (77, 1000)] and len(entry.times) == 2
    store.merge(tmp_path / "t.json", entries)
    assert (tmp_path / "t.json").read_text() == STORED.read_text()


@pytest.mark.parametrize(
    "text, words",
    [
        ("{", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "not a tuning file"),
        ('{"format": "bucketc.tuning", "version": 2}', "version 2, but this bucketc reads 1. Upgrade"),
        ('{"format": "bucketc.tuning", "version": 1, "entries": [{}]}', 'entry 0: "computation" is missing'),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_file_is_named_and_left_as_it_is(tmp_path, text, words):
    (path := tmp_path / "t.json").write_text(text)
    for action in (Tuned, lambda path: bc.tune(GRAPH, LOG, path=path, target="cpu")):
        with pytest.raises(ValueError, match=words):
            action(path)
    assert path.read_text() == text


@given(st.data())
def test_any_damage_gives_an_error_or_right_answers(tmp_path_factory, data):
    document = parent = json.loads(STORED.read_text())
    ranges = Signature.of(GRAPH, read_ranges(GRAPH, RANGES)).ranges
    document["entries"][0] |= store.Key.of(search_spaces(GRAPH, ranges, SMALL_HOPPER)[0])._asdict()
    (*path, last), _ = data.draw(st.sampled_from(list(places(document))))
    for key in path:
        parent = parent[key]
    parent[last] = data.draw(st.sampled_from(JUNK))
    (file := tmp_path_factory.getbasetemp() / "damaged.json").write_text(json.dumps(document))
    with contextlib.suppress(bc.errors.FormatError):
        fn = build(GRAPH, read_ranges(GRAPH, RANGES), SimulatedGpu(SMALL_HOPPER), Tuned(file).rules)
        for x in (random_array((2, 8)), random_array((2, 77))):
            np.testing.assert_array_equal(fn(x), x.sum(axis=1))


def test_a_cache_that_cannot_be_written_costs_only_the_resuming(device, tmp_path, monkeypatch):
    (blocked := tmp_path / "file").touch()
    monkeypatch.setenv("BUCKETC_CACHE_DIR", str(blocked))
    with pytest.warns(UserWarning, match="cannot be resumed"):
        assert tune().path is None
    with pytest.raises(OSError, match="cannot write"):
        tune(path=blocked / "t.json")


@pytest.mark.parametrize(
    "options, error, words",
    [
        ({"time_limit_s": 0}, ValueError, "time_limit_s must be a positive number"),
        ({"max_buckets": 1.5}, TypeError, "max_buckets must be an integer"),
        ({"log": RANGES, "dynamic_dims": RANGES}, TypeError, "ranges twice"),
        ({"log": [{"N": 5000}], "dynamic_dims": RANGES}, ValueError, "N = 5000, outside its declared range"),
    ],
)
def test_bad_arguments(options, error, words):
    with pytest.raises(error, match=words):
        bc.tune(GRAPH, target="cpu", **options)
