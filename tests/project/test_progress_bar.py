"""The bar of a long import or compile, as a terminal or a notebook receives it."""

import contextlib
import os
import pty
import re
import termios
import textwrap

import nbclient
import nbformat
import pytest
from support import output_of, python

# A pass is long if it waits for the bar, so nothing here depends on the speed of the machine.
SETUP = """
import os, sys, threading, time
import bucketc as bc
from bucketc import pipeline, progress_bar
from bucketc.runtime.devices import CpuDevice

def compile(factor=2):
    return bc.compile(bc.trace(lambda x: x * factor, bc.Spec(("N",), "float32")), target="cpu")

def drawn(text):
    end = time.monotonic() + 60
    while not any(text in str(bar) for bar in progress_bar._bars):
        assert time.monotonic() < end, f"no bar has shown {text}"
        time.sleep(0.01)
    time.sleep(0.05)

def before(owner, name, action):
    original = getattr(owner, name)
    setattr(owner, name, lambda *arguments: (action(), original(*arguments))[1])
"""
AT_ONCE = "progress_bar.DELAY_S = 0\n"
HELD = "before(pipeline, 'decompose', lambda: drawn('optimising'))\n"
SLOWED = "before(pipeline, 'decompose', lambda: time.sleep(0.3))\n"


def on_a_terminal(code):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    process = python("-c", SETUP + textwrap.dedent(code), stdout=theirs, stderr=theirs)
    os.close(theirs)
    data = b""
    with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):  # That is how it ends.
        while chunk := terminal.read(4096):
            data += chunk
    assert process.wait(300) == 0, data.decode()
    return data.decode()


def screen(text):
    """The lines that are left, once each carriage return has had its effect."""
    lines = []
    for line in text.split("\r\n"):
        left = ""
        for part in line.split("\r"):
            left = part + left[len(part) :]
        lines.append(left.rstrip())
    return list(filter(None, lines))


def test_it_appears_within_a_step_counts_kernels_and_is_erased():
    code = """
        before(CpuDevice, "compile", lambda: drawn("kernels"))
        before(CpuDevice, "toolkit", lambda: drawn("100%"))
        compile()
        print("done", threading.active_count())
    """
    text = on_a_terminal(HELD + textwrap.dedent(code))
    seconds = re.search(r"bucketc: optimising the graph \[(\d+):(\d+)\]", text)
    assert 60 * int(seconds[1]) + int(seconds[2]) >= 2
    assert re.search(r"compiling kernels 100%\|.{20}\| ([1-9]\d*)/\1 \[", text) and "compiling kernels   0%" in text
    assert screen(text) == ["done 1"]


def test_it_is_silent_when_it_is_quick_turned_off_cached_or_piped():
    code = """
        progress_bar.DELAY_S = 1000
        compile()
        progress_bar.DELAY_S, os.environ["BUCKETC_PROGRESS"] = 0, "0"
        compile(3)
        del os.environ["BUCKETC_PROGRESS"]
        before(threading.Thread, "start", lambda: print("a thread"))
        compile()
        print("tqdm" in sys.modules)
    """
    assert on_a_terminal(SLOWED + textwrap.dedent(code)) == "False\r\n"
    assert output_of(python("-c", SETUP + AT_ONCE + SLOWED + "compile(4); print('tqdm' in sys.modules)")) == "False\n"


def test_threads_share_a_line_and_a_fork_has_its_own():
    code = """
        started, forked = threading.Barrier(3), threading.Event()
        parent = os.getpid()
        before(pipeline, "fuse", lambda: os.getpid() != parent or (started.wait(), forked.wait()))
        threads = [threading.Thread(target=compile, args=(k,)) for k in (2, 3)]
        [thread.start() for thread in threads]
        started.wait(), drawn("optimising")
        if not (child := os.fork()):
            assert not progress_bar._bars
            before(pipeline, "decompose", lambda: drawn("optimising"))
            compile(4)
            os._exit(7)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        forked.set()
        [thread.join() for thread in threads]
        import multiprocessing
        multiprocessing.set_start_method("spawn")  # It is still the user's to choose.
        print("done", status)
    """
    text = on_a_terminal(AT_ONCE + "import warnings; warnings.simplefilter('ignore')\n" + textwrap.dedent(code))
    assert "optimising" in text and screen(text) == ["done 7"]


def test_an_import_that_fails_erases_it():
    code = """
        from bucketc.importing.onnx import model
        before(model, "package", lambda: drawn("importing"))
        try:
            bc.from_onnx(3)
        except TypeError:
            print("refused")
    """
    text = on_a_terminal(AT_ONCE + textwrap.dedent(code))
    assert "bucketc: importing the model" in text and screen(text) == ["refused"]


@pytest.mark.slow
def test_tune_and_build_keep_their_own_bars(tmp_path):
    code = f"""
        from concurrent.futures import ThreadPoolExecutor
        graph = bc.trace(lambda x: bc.sum(x, axis=1), bc.Spec(("M", "N"), "float32"))
        bc.tune(graph, bc.ShapeLog([{{"M": 8, "N": 8}}]), target="cpu", time_limit_s=5)
        open({str(tmp_path / "a.json")!r}, "w").write(graph.to_json())
        bc.build({str(tmp_path)!r}, {str(tmp_path / "out")!r}, target="cpu", executor=ThreadPoolExecutor(1))
    """
    text = on_a_terminal(AT_ONCE + SLOWED + textwrap.dedent(code))
    assert "timings" in text and "[1/1]" in text and "bucketc: " not in text


@pytest.mark.slow
def test_in_a_notebook():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SETUP + AT_ONCE + HELD + "fn = compile()")])
    nbclient.NotebookClient(notebook, timeout=300).execute()
    outputs = notebook.cells[0].outputs
    assert {each.output_type for each in outputs} == {"stream"}
    text = "".join(each.text for each in outputs)
    assert "bucketc: optimising the graph" in text and screen(text) == []
