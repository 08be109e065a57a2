"""The threads that CPU functions share, and how many of them a call may use."""

from __future__ import annotations

import ctypes
import math
import operator
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bucketc.errors import ArgumentError, OptionError, UnsupportedError
from bucketc.forking import Lock
from bucketc.ir import abi
from bucketc.runtime import llvm
from bucketc.symbolic.sizes import is_integer

_pool = abi.Pool()
_library: llvm.LinkedCode | None = None
_chosen: int | None = None
_lock = Lock()
_ROOT = Path("/")


def set_num_threads(count: int | None) -> None:
    """How many threads a CPU call may use, its caller among them. None goes back to the default."""
    global _chosen
    if not (count is None or is_integer(count)):
        raise ArgumentError(f"the number of threads must be an integer or None, not {count!r}.")
    if count is not None and not 1 <= operator.index(count) <= abi.MAX_THREADS:
        raise OptionError(f"the number of threads must be from 1 to {abi.MAX_THREADS}, not {count}.")
    _pool.threads, _chosen = _supported(count) if count else _default(), count


def get_num_threads() -> int:
    """How many threads a CPU call may use. By default it is the cores that this process may run on."""
    _pool.threads = _pool.threads or _chosen or _default()
    return int(_pool.threads)


def usable_cores() -> int:
    """By the affinity, and by a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *_quotas()])


def _quotas() -> Iterator[int]:
    """In cores. A group's parents limit it too, and a container sees its own group at the top."""
    groups = [["0", "", "/"], ["1", "cpu", "/"]]
    with suppress(OSError):
        groups += [line.split(":", 2) for line in os.fsdecode((_ROOT / "proc/self/cgroup").read_bytes()).splitlines()]
    for _, controllers, path in groups:
        if controllers and "cpu" not in controllers.split(","):
            continue
        names = ["cpu.cfs_quota_us", "cpu.cfs_period_us"] if controllers else ["cpu.max"]  # Versions 1 and 2.
        for group in (own := Path(path.lstrip("/")), *own.parents):
            with suppress(OSError, ValueError):
                folder = _ROOT / "sys/fs/cgroup" / controllers / group
                quota, period = map(int, " ".join((folder / name).read_text() for name in names).split())
                if quota > 0 and period > 0:
                    yield math.ceil(quota / period)


def _supported(count: int) -> int:
    """Workers sleep on unnamed semaphores, which macOS lacks, and the pool has Linux's numbers for signals."""
    if count > 1 and sys.platform != "linux":
        raise UnsupportedError(f"CPU calls use several threads only on Linux, so {count} threads cannot be had here.")
    return count


def pool_address(code: bytes) -> int:
    """That of the pool, which the first `code` to be given runs. No thread starts until a launch needs one."""
    global _library
    with _lock:
        if _library is None:
            _library = llvm.LinkedCode([code], [abi.RUN_TILES])
            # Workers outlive the interpreter's own end, so what they use must never be freed.
            ctypes.pythonapi.Py_IncRef(ctypes.py_object((_library, _pool, llvm.linker())))
            _pool.run = _library[abi.RUN_TILES]
    get_num_threads()
    return ctypes.addressof(_pool)


def _default() -> int:
    text, most = os.environ.get("BUCKETC_NUM_THREADS", "").strip(), abi.MAX_THREADS
    if text and not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= most):
        raise OptionError(f"BUCKETC_NUM_THREADS must be a number from 1 to {most}, not {text!r}.")
    with suppress(ValueError):
        most = max(min(int(os.environ.get("OMP_NUM_THREADS", "").split(",")[0]), most), 1)
    return _supported(int(text)) if text else min(usable_cores(), most if sys.platform == "linux" else 1)


def _after_fork() -> None:
    """The child has none of the workers, and another thread may have had the pool."""
    run, threads = _pool.run, _pool.threads
    ctypes.memset(ctypes.addressof(_pool), 0, ctypes.sizeof(_pool))
    _pool.run, _pool.threads = run, threads


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
