"""Prints launches as CUDA C++."""

from __future__ import annotations

from functools import cache
from importlib import resources

from bucketc.ir.kernel.pipelining import Prefetch
from bucketc.ir.kernel.statements import Launch
from bucketc.ir.plan import Plan


def prelude(plan: Plan) -> str:
    headers = {
        "prelude.cuh": True,
        "pipelining.cuh": any(launch.arena.size or _prefetches(launch) for launch in plan.launches),
        "user_source.cuh": any(launch.calls for launch in plan.launches),
        "super_kernel.cuh": plan.super_kernel,
    }
    return "".join(_header(name) for name, is_needed in headers.items() if is_needed)


def _prefetches(launch: Launch) -> bool:
    return any(isinstance(statement, Prefetch) for statement in launch.statements)


@cache
def _header(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text()
