"""Saved and pickled functions: what they keep, where they are compiled again, and what damage does."""

import copy
import json
import pickle
import random
import warnings
import zipfile
from pathlib import Path

import numpy as np
import pytest
from support import H100, gpu_problem, output_of, python, random_array
from support.random_programs import random_program

import bucketc as bc
from bucketc import options, strategies
from bucketc.ir.targets import Gpu
from bucketc.runtime import llvm
from bucketc.runtime.cuda.device import AbsentGpu
from bucketc.shipping import native
from bucketc.shipping.archive import digest

WEIGHT = np.arange(4, dtype="float32") - 1
GRAPH = bc.trace(lambda x: (x * WEIGHT, bc.sum(x, axis=0)), bc.Spec(("M", 4), "float32"))
X = random_array((5, 4))
# Written by the first release of the format. It must open in every later one, so it is never regenerated.
STORED = Path(__file__).parents[1] / "data/artifact_v1.bkc"
no_gpu = pytest.mark.skipif(not gpu_problem(), reason="it is about a machine with no GPU")


def is_right(fn):
    return [each.tolist() for each in fn(X)] == [(X * WEIGHT).tolist(), X.sum(0).tolist()]


def buckets(fn):
    return [(each.kernel, each.condition) for each in fn.stats().buckets]


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("BUCKETC_CACHE_SIZE", "0")
    return tmp_path / "x.bkc"


def rewritten(path, change):
    """With its checksum put right."""
    with zipfile.ZipFile(path) as old:
        files = {name: old.read(name) for name in old.namelist()}
    change(manifest := json.loads(files["manifest.json"]))
    files |= {"manifest.json": (text := json.dumps(manifest).encode()), "manifest.sha256": digest(text)}
    with zipfile.ZipFile(path, "w") as new:
        for name, data in files.items():
            new.writestr(name, data)
    return path


@pytest.mark.parametrize("where", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_a_loaded_function_is_the_saved_one(path, compiles, where):
    fn = bc.compile(GRAPH, {"M": (1, 99)}, target=where)
    fn.save(path)
    with warnings.catch_warnings(action="error"):
        loaded = bc.load(str(path))
    assert len(compiles) == 1 and is_right(loaded) and loaded.stats().calls == 1 and loaded.target == where
    assert loaded.explain(X) == fn.explain(X) and repr(loaded.module) == repr(fn.module)
    assert str(loaded.module.groups[0].buckets[0][0]) == str(fn.module.groups[0].buckets[0][0])
    assert loaded.verify().reached
    with pytest.raises(ValueError, match="M = 100 is outside its declared range, 1 to 99"):
        loaded(random_array((100, 4)))
    loaded.save(again := path.with_name("again.bkc"))
    assert again.read_bytes() == path.read_bytes()


@pytest.mark.slow_except("2", "3")
@pytest.mark.parametrize("seed", range(12))
def test_random_programs_are_stored_whole(path, seed):
    program = random_program(seed)
    fn = bc.compile(bc.trace(lambda *xs: program(bc, *xs), *(bc.Spec(*spec) for spec in program.specs)), target="cpu")
    fn.save(path)
    loaded = bc.load(path)
    assert repr(loaded.module) == repr(fn.module) and loaded.module.plan.checks == fn.module.plan.checks
    if seed < 4:
        assert loaded.verify(max_bytes=1 << 16) == fn.verify(max_bytes=1 << 16)


def test_a_new_process_loads_it_with_no_compiler(path):
    bc.compile(GRAPH, target="cpu").save(path)
    bc.compile(GRAPH, {"M": 8}, arch="sm_90").save(gpu_path := path.with_name("gpu.bkc"))
    code = """
import sys, numpy as np, bucketc as bc
assert not {"torch", "cupy", "matplotlib", "sympy"} & sys.modules.keys()
bc.pipeline.generate = bc.runtime.llvm.compile_object = bc.runtime.cuda.nvrtc.binding = None
print(bc.load(sys.argv[1])(np.ones((2, 4), "float32"))[1], bc.load(sys.argv[2], arch="sm_90").explain())"""
    assert output_of(python("-W", "error", "-c", code, path, gpu_path)).startswith("[2. 2. 2. 2.] M = 8, on sm_90, in ")


@pytest.mark.gpu
def test_a_product_that_was_built_without_the_gpu_runs_on_it(path, compiles):
    graph = bc.trace(lambda a, w: a @ w.T, bc.Spec(("M", 256), "float16"), bc.Spec((192, 256), "float16"))
    fn = bc.compile(graph, {"M": (1, 500)}, target="cuda")
    path.with_suffix(".json").write_text(graph.to_json())
    command = "-m", "bucketc", "build", path.parent, "-o", path.parent, "--dim=M=1:500", "--arch", fn.module.plan.target
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUDA_VISIBLE_DEVICES", "")
        output_of(python(*command))
    loaded = bc.load(path)
    for m in (1, 70, 500):
        arrays = random_array((m, 256), "float16"), random_array((192, 256), "float16")
        np.testing.assert_array_equal(loaded(*arrays), fn(*arrays))
    assert len(compiles) == 1 and loaded.stats() == fn.stats()


@no_gpu
def test_each_gpu_takes_its_own_code(path, compiles, monkeypatch):
    def on(gpu):
        monkeypatch.setattr(options.CudaDevice, "current", lambda: AbsentGpu(gpu, "it is a stand-in."))
        return bc.load(path).module

    bc.compile(GRAPH, {"M": 8}, arch=["sm_80", "sm_90", "sm_89:58"]).save(path)
    assert [on(gpu).plan.target for gpu in (H100, Gpu.of(89, 58))] == [H100, Gpu.of(89, 58)] and len(compiles) == 3
    with pytest.warns(RuntimeWarning, match="again for sm_90:114, as it has code only for sm_80, sm_90, sm_89:58"):
        assert on(Gpu.of(90, 114)).plan.target.multiprocessors == 114
    monkeypatch.undo()
    with pytest.warns(RuntimeWarning, match="compiled again for cpu"):
        fn = bc.load(path)
    assert fn(random_array((8, 4)))[1].shape == (4,)
    fn.save(path)
    held = json.loads(zipfile.ZipFile(path).read("manifest.json"))["code"]
    assert [each["target"] for each in held] == ["cpu", "sm_80", "sm_90", "sm_89"]


class Own:
    def edges(self, dims):
        return {"M": [7]}


@pytest.mark.slow_except("Single", "Own")
@pytest.mark.parametrize(
    "make",
    [
        strategies.Single,
        Own,
        lambda: strategies.Auto(batch_invariant=True),
        lambda: strategies.Multiples(M=16),
        lambda: strategies.PowersOfTwo(max_buckets=1),
        lambda: strategies.Fitted([{"M": 3, "count": 9}, {"M": 60}], 2),
        lambda: bc.tune(GRAPH, [{"M": 3}], {"M": (1, 64)}, target="cpu", progress=False),
    ],
)
def test_another_release_compiles_it_again_with_its_options(path, compiles, monkeypatch, make):
    fn = bc.compile(GRAPH, {"M": (1, 64)}, target="cpu", strategy=make())
    fn.save(path)
    monkeypatch.setattr(native, "STAMP", "bucketc 9")
    with pytest.warns(
        RuntimeWarning, match=r"x.bkc is compiled again for cpu, as it was built by bucketc 0.*bucketc 9"
    ):
        loaded = bc.load(path)
    assert len(compiles) == 2 and is_right(loaded) and buckets(loaded) == buckets(fn)


def test_a_pinned_schedule_is_kept_for_another_gpu(path):
    graph = bc.trace(lambda x: x + 1, bc.Spec((4096,), "float32"))
    bc.compile(graph, arch="sm_80", strategy=strategies.Pinned("flat", threads=64, unroll=3)).save(path)
    with pytest.warns(RuntimeWarning, match="again for sm_120"):
        assert "of 64 threads" in bc.load(path, arch="sm_120").explain()


def test_another_processor_and_another_python(path, compiles, monkeypatch):
    bc.compile(GRAPH, target="cpu").save(path)
    monkeypatch.setattr(native, "PYTHON", "cpython-399")
    assert is_right(bc.load(rewritten(path, lambda m: m["code"][0].update(entry=m["graph"])))) and len(compiles) == 1
    features = f"{llvm.this_processor().features},+time-travel"
    for change, words in [({"features": features}, "lacks time-travel"), ({"triple": "vax"}, "built for vax")]:
        with pytest.warns(RuntimeWarning, match=words):
            assert is_right(bc.load(rewritten(path, lambda m: m["code"][0]["processor"].update(change))))  # noqa: B023


def test_the_first_format_still_opens():
    with pytest.warns(RuntimeWarning, match="compiled again"):
        fn = bc.load(STORED, target="cpu")
    assert is_right(fn) and "M <= 7" in fn.explain(M=5)
    with pytest.raises(ValueError, match="1 to 64"):
        fn.explain(M=65)


def test_damage_is_an_error_or_harmless(path):
    bc.compile(GRAPH, {"M": 5}, target="cpu").save(path)
    whole, r, refused = path.read_bytes(), random.Random(0), 0
    places = [*r.sample(range(len(whole)), 150), *r.sample(range(len(whole) - 900, len(whole)), 150)]
    flipped = (whole[:at] + bytes([whole[at] ^ 1 << r.randrange(8)]) + whole[at + 1 :] for at in places)
    for damaged in [*flipped, *(whole[:at] for at in (0, 3, 999, len(whole) - 1)), GRAPH.to_json().encode()]:
        path.write_bytes(damaged)
        try:
            assert is_right(bc.load(path))  # ZIP has fields that mean nothing.
        except ValueError as error:
            assert isinstance(error, bc.Error) and str(error).startswith(f"cannot load {path}: it")
            refused += 1
    assert refused > 150


@pytest.mark.parametrize(
    "change, words",
    [
        ({"version": 2}, "format version 2, but this bucketc reads 1. Upgrade bucketc"),
        ({"format": "other"}, 'no "format": "bucketc.artifact"'),
        ({"graph": "0" * 64}, "a part is missing"),
        ({"code": [3]}, "its manifest is malformed"),
        ({"dynamic_dims": {"Q": {}}}, "dynamic_dims names 'Q'"),
    ],
)
def test_a_manifest_that_cannot_be_used(path, change, words):
    bc.compile(GRAPH, {"M": 5}, target="cpu").save(path)
    with pytest.raises(ValueError, match=words):
        bc.load(rewritten(path, lambda manifest: manifest.update(change)))


def test_files_that_cannot_be_reached(path):
    fn = bc.compile(GRAPH, {"M": 5}, target="cpu")
    with pytest.raises(FileNotFoundError, match=r"cannot read .*x\.bkc"):
        bc.load(path)
    path.mkdir()
    for target in (path, path / "no/x.bkc"):
        with pytest.raises(OSError, match="cannot write"):
            fn.save(target)
    with pytest.raises(TypeError, match="expected a path"):
        bc.load(3)
    assert list(path.parent.rglob("*")) == [path]


def test_weights_are_stored_once_and_as_they_are(path):
    weight = np.random.default_rng(0).random(1 << 18, "float32")
    bc.compile(bc.trace(lambda x: x + weight, bc.Spec((1 << 18,), "float32")), target="cpu").save(path)
    assert path.read_bytes().count(weight.tobytes()) == 1 and path.stat().st_size < 1.1 * weight.nbytes
    np.testing.assert_array_equal(bc.load(path)(weight), 2 * weight)


@pytest.mark.parametrize("where", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_pickling_and_copying(path, compiles, where):
    fn = bc.compile(GRAPH, {"M": 5}, target=where)
    for twin in (pickle.loads(pickle.dumps(fn)), copy.deepcopy(fn), copy.copy(fn)):
        assert is_right(twin) and twin.target == where
    elsewhere = pickle.loads(pickle.dumps(bc.compile(GRAPH, {"M": 5}, arch="sm_80")))
    assert "on sm_80" in elsewhere.explain() and len(compiles) == 2
