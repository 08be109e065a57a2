"""Prints a launch as an LLVM function, `void name(void **arguments, i64 tile, i64 worker)`.

A launch's threads are the lanes of a vector. What is the same in all of them stays a scalar.
"""

from __future__ import annotations

from bucketc.codegen.cpu.statements import StatementPrinter
from bucketc.ir.kernel.statements import Launch
from bucketc.ir.targets import Cpu


def print_cpu(launch: Launch, name: str, cpu: Cpu) -> str:
    return StatementPrinter(launch, cpu).function(name)
