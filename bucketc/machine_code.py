"""Turns a module's text into machine code: its kernels in parallel, and its dispatcher meanwhile."""

from __future__ import annotations

import heapq
from collections.abc import Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial

from bucketc import progress_bar
from bucketc.backends import Backend
from bucketc.ir.plan import Module
from bucketc.runtime import llvm
from bucketc.runtime.devices import Device
from bucketc.runtime.function import Code
from bucketc.runtime.thread_pool import usable_cores

_SHARES = 12  # Of a small module. Past this, bundles are so small that starting NVRTC is much of their cost.
_MAX_WORKERS = 16  # Each holds a bundle in memory.


def assemble(module: Module, backend: Backend, device: Device, executor: Executor | None) -> Code:
    workers = getattr(executor, "_max_workers", _SHARES) if executor else min(usable_cores(), _MAX_WORKERS)
    bundles = _bundles(module.functions, backend.bundles(module, min(workers, _SHARES)))
    compiler = device.compiler() if executor else device.compile
    with nullcontext(executor) if executor else ThreadPoolExecutor(workers) as pool:
        jobs = {names: pool.submit(compiler, module.source_of(names)) for names in bundles}
        kernels = progress_bar.stage("compiling kernels", len(module.functions))
        for names, job in jobs.items():
            job.add_done_callback(partial(_count, kernels, len(names)))
        try:
            host, entry = (llvm.compile_host(module.host_ir), *backend.host_support(module.plan)), backend.entry()
            binaries = {names: job.result() for names, job in jobs.items()}
        finally:
            for job in (job for job in jobs.values() if not job.done()):
                job.cancel()
    return Code(module, binaries, host, entry, backend.processor(), toolkit=device.toolkit())


def _count(kernels: progress_bar.Stage, count: int, job: object) -> None:
    kernels.advance(count)


def _bundles(functions: Mapping[str, str], count: int) -> list[tuple[str, ...]]:
    """The functions' names, in at most `count` bundles with about as much source each."""
    bundles: list[tuple[int, tuple[str, ...]]] = [(0, ())] * count
    for name in sorted(functions, key=lambda name: -len(functions[name])):
        length, names = bundles[0]
        heapq.heapreplace(bundles, (length + len(functions[name]), (*names, name)))
    return [names for _, names in sorted(bundles, reverse=True) if names]
