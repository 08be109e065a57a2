import gc
import itertools
import os
import signal
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings
from support import TARGETS, LazyCpu, gpu_problem
from support.tiers import mark_slow_cases

from bucketc import compiler
from bucketc.runtime.devices import CpuDevice

os.environ.setdefault("BUCKETC_VERIFY", "1")

_caches = itertools.count()
common = {"deadline": None, "suppress_health_check": list(HealthCheck), "database": None, "print_blob": True}
settings.register_profile("quick", max_examples=16, derandomize=True, **common)
settings.register_profile("long", max_examples=int(os.environ.get("BUCKETC_TEST_EXAMPLES", 1000)), **common)
settings.load_profile("long" if "BUCKETC_TEST_EXAMPLES" in os.environ else "quick")

# A shell starts background jobs with Ctrl-C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem():
    if isinstance(items := (yield), list) and items:
        mark_slow_cases(items)
    return items


def pytest_collection_finish():
    """Lowering makes many small objects, and each full collection would walk all of PyTorch too."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and gpu_problem():
        pytest.skip(f"needs a GPU: {gpu_problem()}")


def pytest_terminal_summary(terminalreporter):
    """Adds up the counts that tests recorded, on whichever worker."""
    totals = Counter()
    for report in terminalreporter.getreports("passed") + terminalreporter.getreports("failed"):
        totals.update(dict(report.user_properties).get("counts"))
    for name, count in sorted(totals.items()):
        terminalreporter.write_line(f"{name}: {count}")


@pytest.fixture(autouse=True)
def own_files(monkeypatch, tmp_path_factory):
    """No test reads or writes the user's tuning or cache."""
    monkeypatch.setenv("BUCKETC_CACHE_DIR", str(tmp_path_factory.getbasetemp() / f"cache{next(_caches)}"))
    for name in ("BUCKETC_TUNING", "BUCKETC_CACHE_SIZE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def compiles(monkeypatch):
    """The target of each run of the pipeline that `compile` or `load` starts."""
    seen, original = [], compiler.compile_code

    def counted(graph, ranges, device, *rest):
        seen.append(str(device.target))
        return original(graph, ranges, device, *rest)

    monkeypatch.setattr(compiler, "compile_code", counted)
    return seen


@pytest.fixture
def lazy_cpu(monkeypatch):
    """`compile` leaves each CPU kernel as text until it is launched. Such a function must not be saved."""
    original = compiler.read_devices

    def devices(*arguments):
        return [LazyCpu() if isinstance(device, CpuDevice) else device for device in original(*arguments)]

    monkeypatch.setattr(compiler, "read_devices", devices)
    monkeypatch.setenv("BUCKETC_CACHE_SIZE", "0")


@pytest.fixture(params=TARGETS)
def target(request):
    return request.param
