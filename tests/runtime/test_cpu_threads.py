"""The CPU's pool of threads."""

import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import Runner, assert_same_bits, output_of, python, toy_cpu

import bucketc as bc
from bucketc.runtime import thread_pool

X = np.random.default_rng(0).standard_normal((150, 333), np.float32)
START = """
import os, signal, time
import numpy as np
import bucketc as bc

def tasks():
    return set(os.listdir("/proc/self/task"))

fn = bc.compile(bc.trace(lambda x: x * 2, bc.Spec(("N",), "float32")), target="cpu")
large = np.ones(1 << 22, "float32")
time.sleep(0.1)
before = tasks()
"""


@pytest.fixture(autouse=True)
def default_threads(monkeypatch):
    for name in ("BUCKETC_NUM_THREADS", "OMP_NUM_THREADS"):
        monkeypatch.delenv(name, raising=False)
    yield
    monkeypatch.undo()
    bc.set_num_threads(None)


@pytest.fixture(scope="module")
def mixed():
    def function(x):
        return bc.softmax(x), bc.var(x, axis=0), bc.sum(x), x @ x.T, bc.attention(x[:, :16], x[:, :16], x), x.T + 1

    return Runner("eager_cpu", function, (("M", "N"), "float32"), gpu=toy_cpu(0))


def test_results_do_not_depend_on_the_number_of_threads(mixed):
    bc.set_num_threads(1)
    want = mixed(X)
    assert "tiles on" not in mixed.fn.explain(X)
    for count in (2, 3, 17):
        bc.set_num_threads(count)
        assert bc.get_num_threads() == count and f"on {count} threads" in mixed.fn.explain(X)
        for got, own in zip(mixed(X), want, strict=True):
            assert_same_bits(got, own)


def test_concurrent_callers_while_the_number_changes(mixed):
    want = mixed(X)

    def call(k):
        bc.set_num_threads(1 + k % 5)
        time.sleep(0.001 * (k % 3))  # So that workers are met spinning, and asleep.
        return all(np.array_equal(*pair) for pair in zip(mixed(X), want, strict=True))

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(call, range(150)))


def test_the_interpreter_runs_during_a_call():
    fn = bc.compile(bc.trace(lambda x: bc.exp(x), bc.Spec(("N",), "float32")), target="cpu")
    x, out, seen = np.broadcast_to(np.float32(0), 1 << 25), np.zeros(1 << 25, np.float32), False
    bc.set_num_threads(1)
    (caller := threading.Thread(target=fn, args=(x,), kwargs={"out": out})).start()
    while caller.is_alive():
        seen |= bool(out[0] and not out[-1])
    assert seen


@pytest.mark.slow
def test_a_brief_call_keeps_the_interpreter_to_itself():
    script = """
import sys, threading
turns = []
def count():
    while True:
        turns.append(time.sleep(0))
fn(large[:100])
sys.setswitchinterval(100)
threading.Thread(target=count, daemon=True).start()
for length, lets_go in ((100, False), (len(large), True)):
    before = len(turns)
    for _ in range(10**5 if length == 100 else 50):
        fn(large[:length])
    assert (len(turns) > before) == lets_go
os._exit(0)
"""
    output_of(python("-c", START + script))


@pytest.mark.slow
def test_threads_start_for_large_calls_only_and_then_sleep():
    script = """
bc.set_num_threads(3)
fn(large[:4096])
assert tasks() <= before
fn(large)
assert len(workers := tasks() - before) == 2
def is_asleep(task):
    return open(f"/proc/self/task/{task}/stat").read().rsplit(")")[-1].split()[0] == "S"
signal.alarm(60)
while not all(map(is_asleep, workers)):
    time.sleep(0.01)
assert fn(large).min() == 2 and tasks() - before == workers
"""
    output_of(python("-c", START + script))


@pytest.mark.slow
def test_a_first_call_imports_nothing_whose_lock_a_fork_could_leave_taken():
    script = """
import sys
modules = set(sys.modules)
fn(large), fn(large, out=large), fn(x=large)
assert set(sys.modules) == modules, set(sys.modules) - modules
"""
    output_of(python("-c", START + script))


def test_a_forked_child_gets_threads_of_its_own():
    script = """
import threading
bc.set_num_threads(2)
def busy():
    while True:
        fn(large)
threading.Thread(target=busy, daemon=True).start()
for _ in range(5):
    time.sleep(0.01)
    if not (child := os.fork()):
        signal.alarm(60)
        os._exit(int(fn(large).min() != 2 or len(tasks()) != 2))
    assert (status := os.waitpid(child, 0)[1]) == 0, status
os._exit(0)
"""
    output_of(python("-W", "ignore", "-c", START + script))


def test_the_default_follows_the_affinity_and_the_environment(monkeypatch):
    def default(cores, **variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "sched_getaffinity", lambda _: range(cores))
            for name, value in variables.items():
                patch.setenv(name, value)
            bc.set_num_threads(None)
            return bc.get_num_threads()

    assert default(1) == default(64, OMP_NUM_THREADS="1,4") == default(1, OMP_NUM_THREADS="8") == 1
    assert default(1, BUCKETC_NUM_THREADS="5", OMP_NUM_THREADS="2") == 5
    with pytest.raises(ValueError, match="BUCKETC_NUM_THREADS"):
        default(2, BUCKETC_NUM_THREADS="many")


@pytest.mark.parametrize("count, error", [(0, ValueError), (257, ValueError), (2.0, TypeError), (True, TypeError)])
def test_a_bad_number_of_threads(count, error):
    with pytest.raises(error, match="number of threads"):
        bc.set_num_threads(count)


V1, V2 = "sys/fs/cgroup/cpu,cpuacct", "sys/fs/cgroup"


def v1_quota(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": f"{quota}\n", f"{folder}/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    "groups, files, cores",
    [
        ("4:cpu,cpuacct:/docker/abc", v1_quota(V1, 250_000), 3),
        ("4:cpu,cpuacct:/a/b\n0::/", v1_quota(f"{V1}/a", 400_000) | v1_quota(f"{V1}/a/b", -1), 4),
        ("4:cpu,cpuacct:/a\n3:cpuset:/b", v1_quota(f"{V1}/a", -1) | v1_quota(f"{V1}/b", 100_000), 64),
        ("", v1_quota("sys/fs/cgroup/cpu", 1000), 1),
        ("0::/", {f"{V2}/cpu.max": "200000 100000\n"}, 2),
        ("0::/a/b:c", {f"{V2}/a/cpu.max": "800000 100000", f"{V2}/a/b:c/cpu.max": "500000 100000"}, 5),
        ("0::/a", {f"{V2}/a/cpu.max": "max 100000\n"}, 64),
        ("0::/", {f"{V2}/cpu.max": "9900000 100000\n"}, 64),
    ],
)
def test_the_default_follows_a_cgroups_quota(monkeypatch, tmp_path, groups, files, cores):
    for name, text in {"proc/self/cgroup": groups, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(thread_pool, "_ROOT", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    bc.set_num_threads(None)
    assert bc.get_num_threads() == cores


def test_outside_linux_there_is_one_thread(mixed, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(thread_pool, "usable_cores", lambda: 8)
    bc.set_num_threads(None)
    with pytest.raises(NotImplementedError, match="only on Linux"):
        bc.set_num_threads(2)
    assert bc.get_num_threads() == 1 and "tiles on" not in mixed.fn.explain(X)
    monkeypatch.setenv("BUCKETC_NUM_THREADS", "2")
    with pytest.raises(NotImplementedError, match="only on Linux"):
        bc.set_num_threads(None)


@pytest.mark.slow
def test_workers_flush_subnormals_just_when_the_caller_does():
    script = """
import torch
tiny = np.ones(1 << 22, "int32").view("float32")
bc.set_num_threads(4)
for flushes in (True, False, True, False):
    assert torch.set_flush_denormal(flushes)
    for _ in range(20):
        assert (fn(tiny).view("int32") == (0 if flushes else 2)).all(), flushes
"""
    output_of(python("-c", START + script))
