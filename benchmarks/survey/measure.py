"""One program's cases: compiled and timed, or only estimated by the cost model."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import torch

import bucketc as bc
from benchmarks import timing
from benchmarks.survey.program import Program, Sizes, results_of
from benchmarks.survey.sweep import Sweep
from benchmarks.workers import Case
from bucketc.ir.targets import Gpu
from bucketc.lower.buckets.partition import partition
from bucketc.lower.schedules.common.schedule import Skipped
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.pipeline import Pipeline

PEERS = ("eager", "compiled")
_CPU_SECONDS = 0.1


def _case(program: Program, sizes: Sizes) -> Case:
    dtype = str(program.dtype).removeprefix("torch.")
    described = {"kind": program.kind, "name": program.name, "note": program.form.note, "dtype": dtype}
    return described | {"sizes": dict(sizes), "bytes": program.bytes_moved(sizes)}


def estimated(program: Program, gpu: Gpu) -> Iterator[Case]:
    """Nothing is built, so this takes a fraction of a compile."""
    pipeline = Pipeline(graph := bc.from_torch(program.exported("cpu"), guards=program.form.keeps_guards), {}, gpu)
    spaces = [pipeline.backend.space(group, pipeline.facts) for group in pipeline.to_versions(graph).groups]
    buckets = [partition(space.group, default_rules(space)) for space in spaces]
    for sizes in program.shapes:
        values = pipeline.signature.solve([x.shape(sizes) for x in program.inputs])
        case, groups, compute = _case(program, sizes), [], 0.0
        for group, own in zip((space.group for space in spaces), buckets, strict=True):
            shapes = group.shapes([[values[dim] for dim in group.all_dims]])
            schedule = next(each.schedule for each in own if shapes.holds(each.condition)[0])
            if isinstance(schedule, Skipped):
                continue
            groups.append((str(schedule), float(schedule.cost(group, shapes).max()) * 1e6))
            if count := group.demand.multiply_adds.evaluate(values):
                compute += count / gpu.multiply_add_rate(group.demand.dtype)
        floor = max(case["bytes"] / gpu.generation.memory_rate, compute) * 1e6
        yield case | {"groups": groups, "floor_us": floor, "us": {"bucketc": sum(us for _, us in groups)}}


class Contest:
    """Everything is compiled when it is made, so that no compile disturbs a timing."""

    def __init__(self, program: Program, device: str, peers: Sequence[str], sweep: int = 0) -> None:
        self.program, self.device = program, device
        exported, start = program.exported(device), time.perf_counter()
        self.ours = bc.compile(graph := bc.from_torch(exported, guards=program.form.keeps_guards), target=device)
        self.compile_s, self.peers = time.perf_counter() - start, []
        self.sweep = Sweep(program, graph, sweep) if sweep else None
        for sizes in program.shapes:
            found = {"eager": program.form.function} if "eager" in peers else {}
            if "compiled" in peers:
                found["compiled"] = _for_one_shape(program.form.function)
                found["compiled"](*program.random_inputs(sizes, device))
            self.peers.append(found)
        torch.cuda.empty_cache()

    def timed(self) -> Iterator[Case]:
        for k, (sizes, peers) in enumerate(zip(self.program.shapes, self.peers, strict=True)):
            case = _case(self.program, sizes)
            count = timing.set_count(case["bytes"]) if self.device == "cuda" else 1
            sets = [self.program.random_inputs(sizes, self.device) for _ in range(count)]
            if fault := self.fault(sets[0]):
                case["wrong"] = fault
            rows, device = self.ours.profile(*sets[0]).rows, self.ours._device
            compute = sum(row["floor_us"] for row in rows if row["bound"] == "compute")
            case["floor_us"] = max(case["bytes"] / device.memory_rate() * 1e6, compute)
            case["groups"] = [(row["bucket"], row["us"]) for row in rows]
            measure = partial(timing.device_us, replays=3) if self.device == "cuda" else _wall_us
            us = {name: measure(fn, sets) for name, fn in {"bucketc": self.ours, **peers}.items()}
            if self.sweep:
                case["sweep"] = self.sweep.timed(k, sets, self.ours)
            yield case | {"us": us, "compile_s": self.compile_s}
        torch.cuda.empty_cache()

    def fault(self, inputs: Sequence[torch.Tensor]) -> str | None:
        """Against wider floats. Chains of roundings add up, so the measure is eager PyTorch's own error."""
        function, wider = self.program.form.function, {torch.bfloat16: torch.float32, torch.float32: torch.float64}
        exact = results_of(function(*(x.to(wider.get(x.dtype, x.dtype)) for x in inputs)))
        for got, eager, want in zip(results_of(self.ours(*inputs)), results_of(function(*inputs)), exact, strict=True):
            error, usual = (float((x - want).to(torch.float32).norm()) for x in (got, eager))
            bound = 3 * usual + 8 * torch.finfo(got.dtype).eps * float(want.norm()) if got.is_floating_point() else 0
            if not (got.shape == eager.shape and got.dtype == eager.dtype and error <= bound):
                return f"off by {error:.3g}, where eager PyTorch is off by {usual:.3g}"
        return None


def _for_one_shape(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*inputs: torch.Tensor) -> Any:
        return function(*inputs)

    call.__code__ = call.__code__.replace()  # Dynamo keeps its graphs with the code object.
    return torch.compile(call, dynamic=False, fullgraph=True)


def _wall_us(fn: Callable[..., Any], sets: Sequence[Sequence[torch.Tensor]]) -> float:
    """The median call. The first ones fill the caches, and outlast the spinning threads of whoever ran before."""
    times, end = list[float](), time.perf_counter() + _CPU_SECONDS
    while len(times) < 2 or time.perf_counter() < end or (len(times) < 6 and times[-1] < _CPU_SECONDS):
        start = time.perf_counter()
        fn(*sets[0])
        times.append(time.perf_counter() - start)
    return statistics.median(times[len(times) // 2 :]) * 1e6
