"""Prints launches as CUDA C++."""

from __future__ import annotations

from functools import cache
from importlib import resources

from bucketc.codegen.cuda.pipelining import PipelinePrinter
from bucketc.ir.kernel.statements import Launch
from bucketc.ir.plan import Plan
from bucketc.ir.targets import Gpu


def prelude(plan: Plan) -> str:
    headers = {
        "prelude.cuh": True,
        "pipelining.cuh": any(launch.arena.size for launch in plan.launches),
        "user_source.cuh": any(launch.calls for launch in plan.launches),
        "super_kernel.cuh": plan.super_kernel,
    }
    return "".join(_header(name) for name, is_needed in headers.items() if is_needed)


def print_cuda(launch: Launch, name: str, gpu: Gpu) -> str:
    return PipelinePrinter(launch, gpu).function(name)


@cache
def _header(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text()
