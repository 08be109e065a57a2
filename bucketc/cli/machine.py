"""The commands on this machine's state: `cache` and `doctor`."""

from __future__ import annotations

import argparse
import os
import platform
import tempfile
from collections.abc import Callable
from importlib import metadata
from typing import Any

import numpy as np

from bucketc.cli import flags
from bucketc.errors import Error, MissingPackageError, VerificationError
from bucketc.files import about
from bucketc.frontend.spec import Spec
from bucketc.frontend.trace import trace
from bucketc.pipeline import build
from bucketc.runtime import llvm
from bucketc.runtime.cuda import driver, nvrtc
from bucketc.runtime.cuda.device import CudaDevice
from bucketc.runtime.devices import CpuDevice, Device
from bucketc.shipping import cache
from bucketc.shipping.stamp import STAMP
from bucketc.tuning.tuned import ENVIRONMENT, default_strategy


def add_commands(commands: Any) -> None:
    details = "BUCKETC_CACHE_DIR moves the cache. BUCKETC_CACHE_SIZE caps it, as in 500M, and 0 turns it off."
    parser = flags.add_command(commands, "cache", _cache, "show or clear the cache of compiled code", details)
    parser.add_argument(
        "action", nargs="?", choices=("info", "clear"), default="info", help="clear leaves tuning results alone (info)"
    )
    details = "It exits with 1 if something is broken. A missing GPU or optional package is not that."
    flags.add_command(commands, "doctor", _doctor, "check what is installed, found and missing", details)


def _cache(options: argparse.Namespace) -> int:
    with about(cache.folder(), options.action.replace("info", "read")):
        if options.action == "clear":
            count = len(cache.entries())
            cache.trim(0)
            print(f"Removed {count} entries from {cache.folder()}.")
        else:
            print(_cache_state())
    return 0


def _cache_state() -> str:
    found = cache.entries()
    used, most = sum(entry.size for entry in found) / 2**20, cache.limit() / 2**20
    return f"{cache.folder()}: {len(found)} entries, {used:.1f} of {most:.0f} MiB" + " (turned off)" * (not most)


def _doctor(_: argparse.Namespace) -> int:
    def check(name: str, probe: Callable[[], object], is_needed: bool = True) -> bool:
        try:
            state, text = "ok", probe()
        except (Error, OSError) as error:
            state, text = "BROKEN" if is_needed and not isinstance(error, driver.NoGpuError) else "missing", error
        print(f"{state:8} {name + ':':14} {text}", flush=True)
        states.append(state)
        return state == "ok"

    states: list[str] = []
    check("bucketc", lambda: STAMP)
    check("Python", lambda: f"{platform.python_version()} on {platform.platform()}")
    check("libraries", lambda: ", ".join(f"{name} {_version(name)}" for name in ("numpy", "sympy", "ml_dtypes")))
    check("LLVM", llvm.release)
    check("CPU", lambda: f"{llvm.this_processor().name}; {_trial(CpuDevice())}")
    has_gpu = check("GPU", _gpu)
    if check("NVRTC", _compiler, is_needed=has_gpu) and has_gpu:
        check("CUDA", lambda: _trial(CudaDevice.current()))
    check("CUDA headers", _headers, is_needed=False)
    check("PyTorch", lambda: _version("torch", "Only torch tensors need it."), is_needed=False)
    check(
        "matplotlib", lambda: _version("matplotlib", "Only pictures need it: see the extra `plots`."), is_needed=False
    )
    check("cache", _writable_cache)
    if os.environ.get(ENVIRONMENT):
        check("tuning", default_strategy)
    return "BROKEN" in states


def _version(name: str, advice: str = "") -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        raise MissingPackageError(f"{name} is not installed. {advice}".strip()) from None


def _gpu() -> str:
    gpu, (major, minor) = CudaDevice.current().target, driver.cuda_version()
    return f"{gpu} with {gpu.multiprocessors} multiprocessors; a driver for CUDA {major}.{minor}"


def _compiler() -> str:
    archs = (f"sm_{number}" for number in nvrtc.binding().getSupportedArchs() if number >= 80)
    return f"{nvrtc.version()}, for {' '.join(archs)}"


def _headers() -> str:
    if not (folders := nvrtc.include_folders()):
        raise MissingPackageError("only .cu files that include them need them: pip install nvidia-cuda-runtime.")
    return ", ".join(folders)


def _trial(device: Device) -> str:
    fn = build(trace(lambda x: x * x + 1, Spec((5,), "float32")), {}, device)
    if (found := np.asarray(fn(np.arange(5, dtype="float32"))).tolist()) != [1, 2, 5, 10, 17]:
        raise VerificationError(f"a small function gave the wrong result {found}.")
    return "a small function compiled and gave the right result"


def _writable_cache() -> str:
    with about(cache.folder(), "write to"):
        if cache.limit():
            cache.folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=cache.folder()).close()
        return _cache_state()
