"""`bucketc build`, and the other commands."""

import json
import os
import pty
import signal
import termios
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from support import python

import bucketc as bc
from bucketc.building import output_folder
from bucketc.cli import main
from bucketc.errors import DeviceError
from bucketc.runtime.cuda import nvrtc
from bucketc.runtime.cuda.device import CudaDevice

X = np.arange(4, dtype="float32")
SPEC = "import bucketc as bc\nspec = bc.Spec(('N',), 'float32')\n"
KERNEL = '#include "../inc/k.h"\nextern "C" __global__ void fill(float* x) { x[threadIdx.x] = VALUE; }\n'
KERNEL += "__device__ __noinline__ int one() { return 1; }\n__global__ void mangled(int* x) { *x = one(); }\n"


def times(n):
    return bc.trace(lambda x: x * n, bc.Spec(("N",), "float32")).to_json()


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def tree(folder="build"):
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file())


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    def run(line, status=0):
        assert main(line.split()) == status, capsys.readouterr()
        return "".join(capsys.readouterr())

    return run


def test_a_folder_is_built_once_and_again_where_it_changes(cli):
    graphs = "from factor import F\ngraph = bc.trace(lambda x: x * F, spec)\nhalf = bc.trace(lambda x: x / 2, spec)\n"
    write({"operators/a.json": times(2), "operators/deep/Norm.py": SPEC + graphs + "dynamic_dims = {'N': (1, 8)}"})
    write({"operators/deep/factor.py": "F = 3", "operators/settings.json": "[1]", "operators/k.cu": KERNEL})
    assert "2 built, 0 up to date, 0 failed, 3 ignored" in (text := cli("build --target cpu")) and "\r" not in text
    assert tree() == [output_folder.RECORD, "a.bkc", "deep/Norm.bkc", "deep/Norm.half.bkc"]
    assert [bc.load(f"build/{name}")(X)[2] for name in tree()[1:]] == [4, 6, 1]
    assert "N: 1 to 8" in cli("explain build/deep/Norm.bkc")
    assert "0 built, 2 up to date" in cli("build --target cpu -j 1")
    write({"operators/deep/factor.py": "F = 5"})
    assert "1 built, 1 up to date" in cli("build --target cpu") and bc.load("build/deep/Norm.bkc")(X)[2] == 10
    Path("build/a.bkc").write_bytes(b"damaged")
    assert "1 built, 1 up to date" in cli("build --target cpu") and bc.load("build/a.bkc")(X)[2] == 4
    assert "1 built, 0 up to date" in cli("build --target cpu --force --op NORM")
    assert "no graph has a dimension 'Q'" in cli("build --target cpu --dim N=2:6:2 --dim Q=1")
    assert "N: 2 to 6 in multiples of 2" in cli("explain build/deep/Norm.bkc")
    assert "no file in operators matches 'zebra'" in cli("build --op zebra")
    write({"operators/deep/Norm.py": SPEC + "graph = bc.trace(lambda x: -x, spec)"})
    assert "1 built" in cli("build --target cpu --op norm") and "deep/Norm.half.bkc" not in tree()


def test_an_artifact_follows_its_lines_when_they_move(cli):
    for blank_lines in (0, 5):
        write({"operators/f.py": (text := SPEC + "\n" * blank_lines + "graph = bc.trace(lambda x: -x, spec)")})
        assert "1 built" in cli("build --target cpu")
        assert f"for negative at f.py:{len(text.splitlines())}\n" in cli("explain build/f.bkc N=4 --full")


def test_failures_are_shown_whole_and_the_rest_go_on(cli):
    write({"in/a.json": times(2)[:-9], "in/b.py": "\nraise KeyError('lost')", "in/c.cu": "int f() { return nope; }"})
    write(
        {"in/d.py": "import os\nos.kill(os.getpid(), 9)", "in/e.py": "import sys\nsys.exit(0)", "in/z.json": times(3)}
    )
    text = cli("build in --arch sm_80 --dim N=4 -j 2", status=1)
    for words in ["not valid JSON", "line 2", "KeyError: 'lost'", '"nope" is undefined', "signal 9", "SystemExit"]:
        assert words in text
    assert "1 built, 0 up to date, 5 failed" in text and "failed: in/d.py" in text
    assert tree() == [output_folder.RECORD, "z.bkc"] and "on sm_80" in cli("explain build/z.bkc N=4")
    write({"empty.py": ""})
    assert "defines no graph" in cli("build empty.py", 1) and "no file or folder operators" in cli("build", 1)


def test_cuda_files_and_their_headers(cli):
    write(
        {"operators/hand/k.cu": KERNEL, "operators/inc/k.h": '#include "v.h"', "operators/inc/v.h": "#define VALUE 1"}
    )
    cli("build --arch sm_90")
    assert sorted(json.loads(Path("build/hand/k.json").read_text())) == ["_Z7mangledPi", "fill"]
    first = Path("build/hand/k.cubin").read_bytes()
    assert first[:4] == b"\x7fELF" and "1 up to date" in cli("build --arch sm_90")
    Path("operators/inc/v.h").write_text("#define VALUE 2\r\n", encoding="utf-16")
    assert "1 built" in cli("build --arch sm_90") and Path("build/hand/k.cubin").read_bytes() != first
    cli("build --arch sm_80,sm_90")
    assert tree()[1:] == [f"hand/k.{arch}.{end}" for arch in ("sm_80", "sm_90") for end in ("cubin", "json")]


@pytest.mark.gpu
def test_cupy_loads_a_built_kernel(cli):
    import cupy

    write({"operators/hand/k.cu": KERNEL, "operators/inc/k.h": "#define VALUE 7"})
    assert f"Building for {CudaDevice.current().target} (detected from the GPU)" in cli("build")
    cupy.RawModule(path="build/hand/k.cubin").get_function("fill")((1,), (3,), (x := cupy.zeros(3, "float32"),))
    assert x.tolist() == [7, 7, 7]


def test_only_what_bucketc_wrote_is_removed_or_replaced(cli):
    write({"operators/sub/a.json": times(2), "operators/b.json": times(3), "operators/c.json": times(4)})
    write({"build/mine.bkc": "mine", "build/c.bkc": "mine too"})
    assert "build/c.bkc is in the way" in cli("build --target cpu", 1)
    Path("build/b.bkc").write_text("edited")
    assert "Kept build/b.bkc" in (text := cli("build --clean")) and "Removed 1 file" in text
    assert tree() == ["b.bkc", "c.bkc", "mine.bkc"] and not Path("build/sub").exists()
    assert "3 built" in cli("build --clean --force --target cpu")
    assert "Removed 1 file" in (text := cli("build --clean --op sub --target cpu")) and "1 built" in text
    write(
        {
            "outside": "",
            f"build/{output_folder.RECORD}": json.dumps({"x": ["", {"../outside": [output_folder.digest(b"")]}]}),
        }
    )
    assert "Removed 0 files" in cli("build --clean") and Path("outside").exists()


@pytest.mark.slow
def test_outputs_beside_their_sources_and_with_one_name(cli):
    write({"ops/k.cu": 'extern "C" __global__ void f() {}', "ops/j.cu": "", "ops/j.json": "{}"})
    assert "ops/j.json is in the way" in cli("build ops -o ops --arch sm_80 --force", 1)
    assert Path("ops/j.json").read_text() == "{}" and "1 up to date, 0 failed in" in cli(
        "build ops -o ops --arch sm_80 --op k."
    )
    write({"two/a.json": times(2), "two/a.py": SPEC + "graph = bc.trace(lambda x: -x, spec)"})
    assert "build/a.bkc is the output of two/a.json already" in cli("build two -j 1 --target cpu", 1)


def test_an_interrupt_between_the_record_and_a_file(monkeypatch):
    def build():
        with ThreadPoolExecutor(1) as pool:
            return bc.build("a.json", target="cpu", executor=pool, progress=False)

    write({"a.json": times(2)})
    assert build().built == {Path("a.json"): [Path("build/a.bkc")]}
    write({"a.json": times(3)})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(output_folder, "replacing_bytes", lambda _: signal.default_int_handler(2, None))
        build()
    assert bc.load("build/a.bkc")(X)[1] == 2 and build().built and bc.load("build/a.bkc")(X)[1] == 3


@pytest.mark.slow
def test_the_bar_and_ctrl_c():
    slow = "import os, pathlib, time\npathlib.Path('pid').write_text(str(os.getpid()))\ntime.sleep(250)"
    write({"operators/a.json": times(2), "operators/slow.py": slow})
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 120))
    command = "-m", "bucketc", "build", "--target=cpu", "-j1"
    process, shown = python(*command, stdout=theirs, stderr=theirs, start_new_session=True), ""
    while "left] operators/slow.py" not in shown or not (Path("pid").exists() and Path("pid").read_text()):
        shown += os.read(ours, 999).decode(errors="replace")
        assert process.poll() is None, shown
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(60) == 130 and "1/2 [00:" in shown and tree() == [output_folder.RECORD, "a.bkc"]
    assert "Traceback" not in os.read(ours, 99999).decode(errors="replace")
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("pid").read_text()), 0)


def test_explain_tune_and_compare(cli):
    write({"g.py": SPEC + "one = bc.trace(bc.softmax, spec)\ntwo = one", "log.csv": "N,count\n4,9\n300,9\n"})
    assert "defines one, two. Pick one, as in g.py:one" in cli("explain g.py", 1)
    assert "N >= 9" in cli("explain g.py:two --target cpu --strategy edges:N=8 N=9")
    assert "no dimension 'M'" in cli("explain g.py:one M=3 --target cpu", 1)
    assert "a strategy is auto" in cli("explain g.py:one --strategy best", 1)
    assert "Wrote t.json" in cli("tune g.py:one log.csv -o t.json --dim N=1:512 --target cpu")
    cli("compare g.py:one log.csv --target cpu --dim N=1:512 --strategy tuned:t.json --strategy fitted --csv r.csv")
    assert [line.split(",")[0] for line in Path("r.csv").read_text().split()] == ["strategy", "tuned:t.json", "fitted"]


def test_cache_and_doctor(cli, monkeypatch):
    bc.compile(bc.Graph.from_json(times(2)), target="cpu")
    assert "1 entries" in cli("cache") and "Removed 1" in cli("cache clear") and "0 entries" in cli("cache info")
    text = cli("doctor")
    assert "gave the right result" in text and f"NVRTC:         {nvrtc.version()}" in text and "BROKEN" not in text

    def missing():
        raise DeviceError("install it")

    monkeypatch.setattr(nvrtc, "binding", missing)
    monkeypatch.setenv("BUCKETC_CACHE_DIR", "/dev/null/cache")
    assert "NVRTC:         install it" in (text := cli("doctor", 1)) and "BROKEN   cache" in text


@pytest.mark.parametrize("command", ["build", "explain", "tune", "compare", "cache", "doctor"])
def test_help_and_unknown_options(command, capsys):
    for option, status, words in [("--help", 0, f"usage: bucketc {command}"), ("--dim=N", 2, "error: ")]:
        with pytest.raises(SystemExit) as stop:
            main([command, option])
        assert stop.value.code == status and words in "".join(capsys.readouterr())
