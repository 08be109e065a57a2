"""Measures what this machine's cores can do at best, as no table knows its memory or its share of a processor."""

from __future__ import annotations

import ctypes
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from bucketc.ir.targets import Cpu
from bucketc.runtime import llvm

_BYTES = 1 << 28  # More than a last cache holds.
_CHAINS, _ROUNDS = 12, 1 << 20  # Enough independent multiply-adds to fill both pipes.


@cache
def memory_rate(threads: int) -> float:
    """Bytes read and written in a second."""
    parts = np.array_split(np.ones(_BYTES // 4, np.float32), threads)
    return 2 * _BYTES / _fastest(lambda k: np.negative(parts[k], out=parts[k]), threads)


@cache
def multiply_add_rate(cpu: Cpu, threads: int) -> float:
    """In a second, in float32."""
    kind, chains = f"<{cpu.lanes} x float>", range(_CHAINS)
    multiply_add = f"{kind} @llvm.fmuladd.v{cpu.lanes}f32"
    lines = [
        f"declare {multiply_add}({kind}, {kind}, {kind})",
        f"define void @spin(ptr %data) {{\nentry:\n  %x = load {kind}, ptr %data, align 1",
        *(f"  %first{k} = load volatile {kind}, ptr %data, align 1" for k in chains),
        "  br label %loop\nloop:\n  %done = phi i64 [0, %entry], [%count, %loop]",
        *(f"  %sum{k} = phi {kind} [%first{k}, %entry], [%next{k}, %loop]" for k in chains),
        *(f"  %next{k} = call {multiply_add}({kind} %sum{k}, {kind} %x, {kind} %x)" for k in chains),
        f"  %count = add i64 %done, 1\n  %more = icmp slt i64 %count, {_ROUNDS}",
        "  br i1 %more, label %loop, label %end\nend:",
        *(f"  store volatile {kind} %next{k}, ptr %data, align 1" for k in chains),
        "  ret void\n}",
    ]
    code = llvm.LinkedCode([llvm.compile_object("\n".join(lines), llvm.this_processor(), loops=False)], ["spin"])
    spin, data = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(code["spin"]), np.zeros((threads, cpu.lanes), np.float32)
    return threads * _CHAINS * _ROUNDS * cpu.lanes / _fastest(lambda k: spin(data[k].ctypes.data), threads)


def _fastest(work: Callable[[int], object], threads: int) -> float:
    def seconds() -> float:
        start = time.perf_counter()
        list(pool.map(work, range(threads)))
        return time.perf_counter() - start

    with ThreadPoolExecutor(threads) as pool:
        return min(seconds() for _ in range(4))
