"""The `tools` suite: what `jit` costs, and how true `memory` and `profile` are."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import torch

import bucketc as bc
from benchmarks import models, timing
from benchmarks.rows import SHAPES
from benchmarks.workloads import WORKLOADS, check

Case = dict[str, Any]


def run(names: Sequence[str]) -> Iterator[Case]:
    yield from _calls()
    for name in names:
        yield from _kernels(name)
    yield from _attention()
    yield from _bert()


def describe(case: Case) -> str:
    return f"{case['what']:56} {case['value']:9.3f} {case['unit']}"


def _calls() -> Iterator[Case]:
    def scaled(x: Any, by: Any, axis: int) -> Any:
        return bc.softmax(x * by, axis=axis)

    for device in ("cuda", "cpu"):
        x, weight = torch.randn(4, 128, device=device), torch.randn(128, device=device)
        norm, other = bc.jit(WORKLOADS["add_rmsnorm"].ours), bc.jit(scaled)
        norm(x, x, weight), other(x, 0.5, axis=1)
        pairs = {
            "three arrays": (partial(norm, x, x, weight), partial(norm.functions[0], x, x, weight)),
            "a float and a keyword": (partial(other, x, 0.5, axis=1), partial(other.functions[0], x, 0.5)),
        }
        for what, (jitted, compiled) in pairs.items():
            us = timing.wall_us({"jit": jitted, "compiled": compiled})
            yield {"what": f"jit's extra cost on {device}, {what}", "value": us["jit"] - us["compiled"], "unit": "us"}


def _kernels(name: str) -> Iterator[Case]:
    workload, dtype, ratios = WORKLOADS[name], torch.bfloat16, []
    contenders = {"jit": bc.jit(workload.ours), "names": bc.compile(workload.graph(dtype), target="cuda")}
    for m, n in SHAPES:
        sets = [workload.random_inputs(m, n, dtype) for _ in range(timing.set_count(workload.bytes_moved(m, n, dtype)))]
        check(contenders["jit"](*sets[0]), workload.reference(sets[0]), f"jit on {name} {m}x{n}")
        us = timing.taking_turns(contenders, sets)
        ratios.append(us["jit"] / us["names"])
    yield {
        "what": f"jit's time over that with shared names, {name}, worst",
        "value": max(ratios),
        "unit": "x",
        "all": ratios,
    }


def _memory(what: str, fn: bc.Function, inputs: Sequence[torch.Tensor]) -> Case:
    torch.cuda.empty_cache()
    torch.cuda.reset_peak_memory_stats()
    before, memory = torch.cuda.memory_allocated(), fn.memory(*inputs)
    fn(*inputs)
    ratio = (memory.results + memory.scratch) / (torch.cuda.max_memory_allocated() - before)
    return {"what": f"memory over the allocator's peak, {what}", "value": ratio, "unit": "x"}


def _attention() -> Iterator[Case]:
    attend: Callable[..., Any] = lambda q, k, v: bc.attention(q, k, v, causal=True)  # noqa: E731
    fn = bc.compile(bc.trace(attend, *(bc.Spec(("B", 16, n, 128), "bfloat16") for n in "LSS")), target="cuda")
    for batch, queries, keys in [(8, 2048, 2048), (1, 1, 32768)]:
        inputs = [torch.randn(batch, 16, n, 128, device="cuda").bfloat16() for n in (queries, keys, keys)]
        yield _memory(f"attention {batch}x{queries}x{keys}", fn, inputs)


@torch.no_grad()
def _bert() -> Iterator[Case]:
    model = models.Forward("BERT-base")
    fn = bc.compile(bc.from_torch(model.exported()))
    for shape in [(2, 17), (32, 384)]:
        inputs, what = model.random_inputs(*shape), "BERT-base {}x{}".format(*shape)
        yield _memory(what, fn, inputs)
        profile, call_us = fn.profile(*inputs), timing.device_us(fn, [inputs], replays=3)
        yield {"what": f"profile's sum over a call's time, {what}", "value": profile.total_us / call_us, "unit": "x"}
    print(profile)
