"""The cache gives back the same code or none, whatever happens to its files."""

import errno
import os
import random
import signal

import numpy as np
import pytest
from support import output_of, python

import bucketc as bc
from bucketc.lower.buckets.grids import Edges
from bucketc.lower.buckets.pinned import Pinned
from bucketc.lower.buckets.strategy import Auto, Single
from bucketc.runtime import llvm
from bucketc.runtime.cuda import nvrtc
from bucketc.shipping import archive, cache
from bucketc.tuning.fitted import Fitted

X = np.arange(6, dtype="float32")


def graph(weight=2.0, dtype="float32"):
    return bc.trace(lambda x: x * np.full((1,), weight, dtype) + 1, bc.Spec(("N",), dtype))


def is_right(weight=2.0):
    return bc.compile(graph(weight), target="cpu")(X).tolist() == (X * weight + 1).tolist()


@pytest.mark.parametrize("options", [{"target": "cpu"}, {"arch": "sm_90"}], ids=str)
def test_a_second_compile_runs_no_stage(compiles, options):
    first, second = (bc.compile(graph(), **options) for _ in range(2))
    assert len(compiles) == 1 and second.explain(N=5000) == first.explain(N=5000)
    assert (second.module.device_source, second.module.host_ir) == (first.module.device_source, first.module.host_ir)


@pytest.mark.slow
def test_all_that_affects_the_code_is_in_the_key(compiles, monkeypatch):
    def is_new(*given, **options):
        before = len(compiles)
        bc.compile(*(given or [graph()]), **(options or {"target": "cpu"}))
        return len(compiles) > before

    assert is_new() and not is_new() and not is_new(target="cpu", strategy=Auto())
    assert is_new(graph(3.0)) and is_right(3.0) and is_right() and is_new(graph(dtype="float64"))
    assert is_new(graph(), {"N": (1, 9)}) and is_new(graph(), {"N": bc.Dim(1, 9, 2)})
    strategies = (
        Single(),
        Auto(batch_invariant=True),
        Edges(N=[4]),
        Edges(N=[5]),
        Fitted([{"N": 4}]),
        Fitted([{"N": 5}]),
    )
    assert all(is_new(target="cpu", strategy=each) for each in strategies)
    small = graph(), {"N": 64}
    assert all(is_new(*small, arch=arch) for arch in ("sm_80", "sm_89", "sm_89:58")) and not is_new(
        *small, arch="sm_80"
    )
    here = llvm.this_processor()
    changes = [
        (llvm, "this_processor", lambda: here._replace(name="generic")),
        (llvm, "this_processor", lambda: here._replace(features="")),
        (llvm, "release", lambda: "LLVM 99"),
        (cache, "STAMP", "bucketc 9"),
        (cache, "PYTHON", "cpython-399"),
    ]
    for change in changes:
        with monkeypatch.context() as patch:
            patch.setattr(*change)
            assert is_new(), change
    monkeypatch.setattr(nvrtc, "release", lambda: "99.0")
    assert is_new(*small, arch="sm_80")


def test_code_from_another_nvrtc_than_the_key_names_is_not_kept(monkeypatch):
    monkeypatch.setattr(nvrtc, "release", lambda: "99.0")
    bc.compile(graph(), {"N": 64}, arch="sm_80")
    assert cache.entries() == []


def test_a_strategys_warning_comes_from_the_cache_too(compiles):
    for _ in range(2):
        with pytest.warns(UserWarning, match="legal nowhere"):
            bc.compile(graph(), target="cpu", strategy=Pinned("wgmma"))
    assert len(compiles) == 1


def test_a_damaged_entry_is_compiled_again_and_mended(compiles):
    assert is_right()
    (path,), r = [entry.path for entry in cache.entries()], random.Random(0)
    whole = path.read_bytes()
    assert is_right(3.0)
    other = next(entry.path for entry in cache.entries() if entry.path != path).read_bytes()
    for damaged in [b"", whole[: len(whole) // 2], whole[:-30], bytes(len(whole)), other]:
        path.write_bytes(damaged)
        before = len(compiles)
        assert is_right() and is_right() and len(compiles) == before + 1
    for at in r.sample(range(len(whole)), 12):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << r.randrange(8)]) + whole[at + 1 :])
        assert is_right()
    path.unlink()
    path.mkdir()
    assert is_right()


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_write_that_fails_leaves_nothing(monkeypatch, number):
    def failing(parts, file, *rest):
        file.write(b"half")
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(archive.Parts, "write", failing)
    assert is_right() and list(cache.folder().iterdir()) == []


def test_a_folder_that_cannot_be_made(monkeypatch, tmp_path, compiles):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BUCKETC_CACHE_DIR", str(tmp_path / "file/cache"))
    assert is_right() and is_right() and len(compiles) == 2


def test_the_least_recently_used_go_first(monkeypatch, compiles):
    assert is_right(1.0) and is_right(2.0)
    for age, entry in enumerate(cache.entries()):
        os.utime(entry.path, (1000 + age, 1000 + age))
    (cache.folder() / "notes.txt").write_text("mine" * 99999)
    monkeypatch.setenv("BUCKETC_CACHE_SIZE", f"{2.5 * entry.size / 1024:.1f} KiB")
    assert is_right(1.0) and is_right(3.0) and is_right(1.0) and len(compiles) == 3
    assert is_right(2.0) and len(compiles) == 4 and len(cache.entries()) == 2
    monkeypatch.setenv("BUCKETC_CACHE_SIZE", str(entry.size - 500))
    assert is_right(4.0) and not cache.entries() and (cache.folder() / "notes.txt").exists()


def test_an_entry_over_the_limit_pushes_out_no_other(monkeypatch):
    assert is_right()
    (small,) = cache.entries()
    monkeypatch.setenv("BUCKETC_CACHE_SIZE", str(small.size + 100))
    bc.compile(bc.trace(bc.softmax, bc.Spec(("M", "N"), "float32")), target="cpu")
    assert cache.entries() == [small]


def test_no_cache_and_a_size_that_is_none(monkeypatch, compiles):
    monkeypatch.setenv("BUCKETC_CACHE_SIZE", "0")
    assert is_right() and is_right() and len(compiles) == 2 and not cache.folder().exists()
    monkeypatch.setenv("BUCKETC_CACHE_SIZE", "plenty")
    with pytest.raises(ValueError, match=r"BUCKETC_CACHE_SIZE must be a size such as 500M.*'plenty'"):
        is_right()


def test_weights_are_not_stored_again():
    weight = np.random.default_rng(0).random(1 << 20, "float32")
    for _ in range(2):
        fn = bc.compile(bc.trace(lambda x: x + weight, bc.Spec((1 << 20,), "float32")), target="cpu")
        np.testing.assert_array_equal(fn(weight), 2 * weight)
    assert 0 < sum(entry.size for entry in cache.entries()) < 1 << 18


PROGRAM = """
import sys, numpy as np, bucketc as bc
{}
for weight in (2, 3, 2, 4, 3):
    fn = bc.compile(bc.trace(lambda x: x * weight, bc.Spec(("N",), "int32")), target="cpu")
    assert fn(np.arange(3, dtype="int32")).tolist() == [0, weight, 2 * weight]
print("right")
"""


@pytest.mark.slow
@pytest.mark.parametrize("size", ["1G", "20K"], ids=["roomy", "evicting"])
def test_eight_processes_race(monkeypatch, size):
    monkeypatch.setenv("BUCKETC_CACHE_SIZE", size)
    racers = [python("-c", PROGRAM.format("print(flush=True); input()"), stdin=-1) for _ in range(8)]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        print(file=racer.stdin, flush=True)
    assert [output_of(racer) for racer in racers] == ["right\n"] * 8
    count = len(list(cache.folder().iterdir()))
    assert count == len(cache.entries()) and (count == 3 if size == "1G" else count < 3)


@pytest.mark.slow
def test_a_kill_in_the_middle_of_a_write():
    kill = """
import os, bucketc.shipping.archive
def write(parts, file, *rest):
    file.write(b"PK half"), file.flush(), os.kill(os.getpid(), 9)
bucketc.shipping.archive.Parts.write = write"""
    output_of(python("-c", PROGRAM.format(kill)), -signal.SIGKILL)
    (draft,) = cache.folder().iterdir()
    assert cache.entries() == []
    os.utime(draft, (0, 0))
    assert output_of(python("-c", PROGRAM.format(""))) == "right\n" and not draft.exists()
