"""A child that is forked while another thread is inside bucketc can use all of it."""

import os

import pytest
from support import output_of, python

START = """
import itertools, os, signal, sys, threading, time
import numpy as np
import bucketc as bc

def graph(k):
    return bc.trace(lambda x: x + k, bc.Spec((4,), "int32"))

def in_child(work):
    if not (child := os.fork()):
        signal.alarm(60)
        work()
        os._exit(0)
    assert (status := os.waitpid(child, 0)[1]) == 0, status

def beside(work):
    threading.Thread(target=lambda: [work(k) for k in itertools.count(10)], daemon=True).start()

signal.alarm(200)
"""
SCRIPTS = {
    "compiling for the CPU": """
bc.compile(graph(1), target="cpu").save(path := sys.argv[1] + "/f.bkc")
beside(lambda k: bc.compile(graph(k), target="cpu"))
def use():
    assert bc.load(path)(np.zeros(4, "int32")).sum() == 4
    assert bc.compile(graph(2), target="cpu")(np.zeros(4, "int32")).sum() == 8
for _ in range(8):
    time.sleep(0.013)
    in_child(use)
""",
    "importing CuPy, and compiling for a GPU": """
beside(lambda k: bc.compile(graph(k), arch="sm_90"))
while "cupy_backends" not in sys.modules:
    time.sleep(0.001)
for _ in range(4):
    in_child(lambda: bc.compile(graph(1), arch="sm_90"))
    time.sleep(0.05)
""",
    "holding bucketc's own locks": """
from bucketc.building import sources
from bucketc.runtime import thread_pool
log, taken = bc.ShapeLog([{"N": 1}]), threading.Event()
def hold(_):
    with log._lock, thread_pool._lock, sources._running:
        taken.set()
        time.sleep(1000)
beside(hold)
taken.wait()
in_child(lambda: (log.total, bc.compile(graph(1), target="cpu"), sources._running.__enter__()))
""",
}


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("name", SCRIPTS)
def test_a_fork_while_another_thread_is(name, tmp_path, monkeypatch):
    monkeypatch.setenv("BUCKETC_CACHE_SIZE", "0")
    output_of(python("-W", "ignore", "-c", START + SCRIPTS[name] + "os._exit(0)", tmp_path))
