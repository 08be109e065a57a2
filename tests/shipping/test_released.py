"""What version 0.1.0 wrote still opens and gives the same results, and its public names are all still there."""

import ast
import dataclasses
import enum
import inspect
import json
import lzma
import pickle
import pkgutil
import re
import runpy
from functools import reduce
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
from support import Runner, assert_close, random_array

import bucketc as bc
from bucketc.frontend.names import REGISTERED, UNRESERVED, built_in, operation_named
from bucketc.ir.signature import Signature
from bucketc.ir.targets import Cpu, Gpu
from bucketc.lower.buckets.menu import Menu
from bucketc.lower.fusion.groups import Version
from bucketc.lower.schedules.gpu.matmul.operands.majors import Major
from bucketc.pipeline import search_spaces
from bucketc.tuning import store
from bucketc.tuning.renamed import current_text

FOLDER = Path(__file__).parents[1] / "data/released"
programs = SimpleNamespace(**runpy.run_path(str(FOLDER / "programs.py")))
menus = SimpleNamespace(**runpy.run_path(str(FOLDER / "menus.py")))
X = random_array((7, 4))
OPTIONS = {"cpu": {"target": "cpu"}, "sm_90": {"arch": "sm_90"}}
# Each class that a tuning file can name, and how the name of its kernel starts.
KERNELS = {
    "cpu": {
        "Blocks": "blocks",
        "Dots": "dots",
        "InParts": "(rows|columns)_in_parts",
        "Loops": "loops",
        "Narrow": "narrow",
        "Panels": "panels",
        "Rows": "rows",
        "Scanned": "scanned",
        "ShortRows": "short_rows",
        "Strips": "strips",
        "Turned": "turned",
    },
    "sm_90": {
        "FewRows": "few_rows",
        "Flat": "flat",
        "Lanes": "fma",
        "Pipelined": "pipelined",
        "RowInBlocks": "row_in_(block|cluster)",
        "RowsInWarp": "rows_in_warp",
        "Scanned": "(rows|columns)_scanned",
        "Streamed": "(rows|columns)_streamed",
        "Tiled": "tiled",
        "WarpGroups": "wgmma",
        "Warps": "mma",
    },
}

pytestmark = pytest.mark.filterwarnings("ignore:.*is compiled again")


def entries_of(target):
    return json.loads((FOLDER / f"tuning_{target}.json").read_text())["entries"]


@pytest.fixture
def later_release(monkeypatch):
    """The processor, LLVM and NVRTC that the tunings name, with another version of bucketc."""
    cpu, gpu = (entries_of(target)[0] for target in KERNELS)
    monkeypatch.setenv("BUCKETC_CACHE_SIZE", "0")  # A cached function does not know its schedules.
    monkeypatch.setattr(store, "__version__", "99.0")
    monkeypatch.setattr(
        store, "llvm", SimpleNamespace(description=lambda: (cpu["device"], cpu["compiler"].split(", ")[1]))
    )
    monkeypatch.setattr(store, "nvrtc", SimpleNamespace(version=lambda: gpu["compiler"].split()[-1]))


def unpickled(name):
    return pickle.loads((FOLDER / f"pickles/{name}.pickle").read_bytes())


def buckets(fn):
    return [(each.kernel, each.condition) for each in fn.stats().buckets]


def values_of(schedule):
    """As those tuning files spell them, without the fields' names."""

    def text(value):
        if isinstance(value, tuple):
            return "/".join(map(text, value))
        if isinstance(value, Major):
            return {"K": "along", "MN": "across"}.get(value.name, value.name.lower())
        return (value.name if isinstance(value, enum.Enum) else str(value)).lower()

    values = (getattr(schedule, field.name) for field in dataclasses.fields(schedule) if not field.kw_only)
    return [text(value) for value in values if not isinstance(value, Cpu | Gpu)]


def assert_follows(fn, target, entry):
    """Each region has each schedule that it names in a bucket of its own."""
    group, *others = fn.module.groups
    assert all(kernel.name == "skipped" for other in others for _, kernel in other.cases)
    tuned = [(each, kernel) for each, (_, kernel) in zip(group.schedules, group.cases, strict=True)]
    for number, region in enumerate(entry["regions"]):
        own = [(each.schedule, kernel.name) for each, kernel in tuned if getattr(each, "region", None) == number]
        for text in region["schedules"]:
            start, values = KERNELS[target][text.split("(")[0]], re.findall(r"=([^,)]*)", text)
            assert any(re.match(start, name) and values_of(each) == values for each, name in own), (text, own)


def entry_for(name, target):
    """The file has one for each program, in their order."""
    return dict(zip(programs.TUNED, entries_of(target), strict=True))[name]


@pytest.mark.parametrize("target", KERNELS)
def test_the_tunings_name_every_kind_of_schedule(target):
    texts = [text for entry in entries_of(target) for region in entry["regions"] for text in region["schedules"]]
    assert {text.split("(")[0] for text in texts} == KERNELS[target].keys()


@pytest.mark.slow_except("sm_90")
@pytest.mark.parametrize("name", menus.TARGETS)
def test_every_schedule_that_a_tuning_could_name_is_still_offered(name):
    target = menus.TARGETS[name]
    offered = json.loads(lzma.decompress((FOLDER / "menus.json.xz").read_bytes()))[name]
    for program, graph in menus.graphs():
        spaces = search_spaces(graph, Signature.of(graph).ranges, target).values()
        plain = (space for space in spaces if space.group.fused.version is not Version.RESTRUCTURED)
        now = {str(each) for space in plain for each in Menu(space, with_retired=True).schedules}
        assert offered[program]
        assert set(map(current_text, offered[program])) <= now, program


@pytest.mark.slow_except("rows", "product")
@pytest.mark.parametrize("target", KERNELS)
@pytest.mark.parametrize("name", programs.TUNED)
def test_a_tuning_picks_the_schedules_that_it_names(name, target, later_release):
    program, entry = programs.TUNED[name], entry_for(name, target)
    specs, tuned = (
        zip(program.shapes, program.dtypes, strict=True),
        bc.strategies.Tuned(FOLDER / f"tuning_{target}.json"),
    )
    device, gpu = ("cpu", None) if target == "cpu" else ("simulator", Gpu.of(90))
    run = Runner(device, program.function, *specs, dims=program.ranges, gpu=gpu, strategy=tuned)
    assert_follows(run.fn, target, entry)
    for region in entry["regions"]:
        for other in program.others or [0]:
            sizes = {"R": (rows := region["sizes"]["R"][1]), "3 * R": 3 * rows, "S": other}
            shapes = [[sizes.get(size, size) for size in shape] for shape in program.shapes]
            arrays = map(random_array, shapes, program.dtypes)
            run.check(*(np.sort(x % rows) if x.dtype == np.int64 else x for x in arrays), ulps=8)


@pytest.mark.parametrize("target", KERNELS)
def test_a_tuned_artifact_keeps_its_schedules(target, later_release):
    fn = bc.load(FOLDER / f"tuned_{target}.bkc", **OPTIONS[target])
    assert_follows(fn, target, entry_for("scan", target))
    x = random_array((5, 8))
    assert bc.load(FOLDER / f"tuned_{target}.bkc", target="cpu")(x).tolist() == x.cumsum(1).tolist()


def test_a_pickled_tuning_keeps_its_schedules(later_release):
    scan, tuned = programs.TUNED["scan"], unpickled("Tuned")
    assert tuned.path.name == "tuning_cpu.json"
    assert_follows(bc.compile(scan.graph(), scan.ranges, target="cpu", strategy=tuned), "cpu", entry_for("scan", "cpu"))


def test_what_tune_measured_keeps_its_schedules(later_release):
    for tuned in (unpickled("timed"), bc.strategies.Tuned(FOLDER / "timed.json")):
        fn = bc.compile(programs.scaled_graph(), programs.RANGES, target="cpu", strategy=tuned)
        assert_follows(fn, "cpu", json.loads((FOLDER / "timed.json").read_text())["entries"][0])
        assert fn(X).tolist() == programs.scaled(X).tolist()


def test_this_releases_own_tuning_comes_first_and_another_compilers_never():
    def found(*compilers):
        entries = {store.Key("c", "d", "e", each): store.Entry([each]) for each in compilers}
        return store.regions_for(store.Key("c", "d", "e", "bucketc 2.0, LLVM 20"), entries)

    first, second, own = (f"bucketc {version}, LLVM 20" for version in ("0.1.0", "1.0", "2.0"))
    assert found(first, own, second) == [own] and found(first, second) == [second]
    assert found("bucketc 2.0, LLVM 19") == []


@pytest.mark.parametrize("name", ["plain", "Edges", "Fitted", "Pinned"])
def test_an_artifact(name):
    assert bc.load(FOLDER / f"{name}.bkc", target="cpu")(X).tolist() == programs.scaled(X).tolist()
    options = OPTIONS["sm_90" if name == "Pinned" else "cpu"]
    anew = bc.compile(programs.scaled_graph(), programs.RANGES, strategy=programs.strategies().get(name), **options)
    assert buckets(bc.load(FOLDER / f"{name}.bkc", **options)) == buckets(anew)
    assert name != "Pinned" or "flat_vectors_x3" in dict(buckets(anew))


@pytest.mark.parametrize("name", programs.strategies())
def test_a_pickled_strategy(name):
    stored, anew = unpickled(name), programs.strategies()[name]
    assert type(stored) is type(anew) and repr(stored) == repr(anew)
    if name == "Pinned":  # It has no schedules for a CPU.
        fn = bc.compile(programs.scaled_graph(), {"M": 7}, arch="sm_90", strategy=stored)
        assert "flat_vectors_x3" in dict(buckets(fn))
    else:
        fn = bc.compile(programs.scaled_graph(), programs.RANGES, target="cpu", strategy=stored)
        assert fn(X).tolist() == programs.scaled(X).tolist()


def test_a_pickled_function():
    fn = unpickled("Function")
    assert isinstance(fn, bc.Function) and fn(X).tolist() == programs.scaled(X).tolist()
    with pytest.raises(ValueError, match="64"):
        fn(random_array((65, 4)))


def test_a_pickled_graph():
    graph, at = unpickled("Graph"), np.array([-1, 2])
    for each in (graph, bc.Graph.from_json(graph.to_json())):
        fn = bc.compile(each, {"M": (3, 8)}, target="cpu", strategy=bc.strategies.Single())
        for got, want in zip(fn(X, at), programs.mixed(X, at), strict=True):
            assert_close(got, want, 32)


def test_a_pickled_graph_with_an_operation_in_cuda():
    graph, x = unpickled("custom"), np.arange(32, dtype="float32")
    assert bc.compile(graph, target="cpu")(x).tolist() == (x + 1).tolist()
    assert "out[thread] = x[thread] + 1" in bc.compile(graph, arch="sm_90").module.device_source


def test_pickled_values():
    assert unpickled("Spec") == bc.Spec(("past + seq", "N // 2", 3), "bfloat16")
    assert unpickled("Dim") == bc.Dim(8, 64, 8)
    assert unpickled("dtype") is bc.bfloat16 and unpickled("softmax") is bc.softmax
    stats, verified = unpickled("stats"), unpickled("verified")
    assert stats.calls == 0 and [(each.kernel, each.hits) for each in stats.buckets] == [("loops_scalars", 0)]
    assert verified.calls > 0 and len(verified.reached) == 1 and not verified.unreached


@pytest.mark.parametrize(
    "old",
    [
        "attention.attention",
        "creation.zeros",
        "custom.register_op",
        "datatypes.finfo",
        "elementwise.exp",
        "indexing.at",
        "joining.pad",
        "nn.gelu",
        "products.matmul",
        "reductions.sum",
        "searching.argmax",
        "views.flip",
    ],
)
def test_a_pickled_reference_to_an_operation(old):
    module, name = old.split(".")
    assert pickle.loads(f"cbucketc.frontend.{module}\n{name}\n.".encode()) is getattr(bc, name)


def test_shape_logs():
    logs = [bc.ShapeLog.read(FOLDER / f"log.{suffix}") for suffix in ("csv", "tsv", "jsonl")]
    assert [list(log) for log in (*logs, unpickled("ShapeLog"))] == [programs.LOG] * 4


def test_super_kernels():
    for kernel in (unpickled("SuperKernel"), bc.load(FOLDER / "super_kernel.bkc", target="cpu")):
        assert isinstance(kernel, bc.superkernel.SuperKernel)
        kernel(x=(x := np.arange(8, dtype="float32")), y=(y := np.empty_like(x)))
        assert x.tolist() == [2 * k * k for k in range(8)] and y.tolist() == list(range(0, 16, 2))


def test_a_super_kernels_description_keeps_its_fields(tmp_path):
    bc.superkernel.compile(programs.STREAMS, tmp_path, "sm_90")
    before, now = (json.loads((folder / "super_kernel.json").read_text()) for folder in (FOLDER, tmp_path))
    assert before.keys() <= now.keys()
    for name in ("format", "version", "target", "artifact", "entry", "kernel_type", "params"):
        assert now[name] == before[name]


def parameters_of(text):
    """Each has its name, its kind and the text of its default."""
    arguments = ast.parse(f"def f{text}: pass").body[0].args
    placed = [(each.arg, "only") for each in arguments.posonlyargs] + [(each.arg, "either") for each in arguments.args]
    defaults = [None] * (len(placed) - len(arguments.defaults)) + arguments.defaults
    every = [(*each, default) for each, default in zip(placed, defaults, strict=True)]
    every += [(each.arg, "named", x) for each, x in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)]
    every += [("", kind, None) for kind in ("vararg", "kwarg") if getattr(arguments, kind)]
    return [("" if kind == "only" else name, kind, default and ast.unparse(default)) for name, kind, default in every]


def test_every_public_name_takes_what_it_took():
    objects, lines = programs.public_objects(FOLDER), (FOLDER / "api.txt").read_text().splitlines()
    assert len(lines) > 200
    for line in lines:
        name, bracket, rest = line.partition("(")
        owner, *path = name.split(".")
        value = reduce(getattr, path, objects[owner]) if owner in objects else pkgutil.resolve_name(name)
        if bracket and rest != "*_, **__)":  # Those took anything, and refused it all.
            plain = [each.replace(annotation=each.empty) for each in inspect.signature(value).parameters.values()]
            before, now = parameters_of(bracket + rest), parameters_of(str(inspect.Signature(plain)))
            placed = [each for each in before if each[1] in ("only", "either")]
            assert now[: len(placed)] == placed and set(before) <= set(now), line
            assert all(default or kind in ("vararg", "kwarg") for _, kind, default in set(now) - set(before)), line


def test_a_name_that_users_could_register_still_is_theirs():
    assert len(built_in().keys() - UNRESERVED) == 164  # As many as were reserved then.
    with mock.patch.dict(REGISTERED):
        assert operation_named("Conv") is bc.conv
        bc.register_op("Conv")(programs.AddOne)
        assert operation_named("Conv")(np.zeros(32, "float32")).tolist() == [1] * 32
