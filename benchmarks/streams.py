"""The `streams` suite: 32 small operations on two streams, as one super kernel and as kernels of their own."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
import torch.nn.functional as F

import bucketc as bc
from benchmarks import timing
from benchmarks.native_launches import NativeLaunches
from benchmarks.workloads import check
from bucketc.pipeline import build

Case = dict[str, Any]

SHAPES = [(8, 768), (1024, 768)]
ROUNDS, STREAMS = 4, 2
# Each operation: which of its inputs after the first are matrices, and what it computes.
OPERATIONS: dict[str, tuple[Sequence[bool], Callable[..., Any], Callable[..., Any]]] = {
    "Add": ([True], bc.add, torch.add),
    "LayerNorm": ([False, False], bc.layer_norm, lambda x, weight, bias: F.layer_norm(x, weight.shape, weight, bias)),
    "Mul": ([True], bc.multiply, torch.mul),
    "Softmax": ([], bc.softmax, lambda x: torch.softmax(x, -1)),
}


def graph_info(m: int | str, n: int) -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = []
    for number, stream in itertools.product(range(ROUNDS), range(STREAMS)):
        own = [{"op_type": "EVENT.RECV", "event_id": STREAMS * (number - 1) + 1 - stream}] * bool(number)
        for name, (others, *_) in OPERATIONS.items():
            shapes = ([m, n] if is_matrix else [n] for is_matrix in (True, *others, True))
            own.append({"op_type": name, "params": [{"shape": x, "dtype": "float16", "format": "ND"} for x in shapes]})
        own += [{"op_type": "EVENT.SEND", "event_id": STREAMS * number + stream}] * (number < ROUNDS - 1)
        entries += [entry | {"stream_id": stream} for entry in own]
    return entries


def random_params(m: int, n: int, is_chained: bool) -> list[list[torch.Tensor]]:
    """Each operation's. If chained, each takes the result before it, and a round also adds the other stream's."""

    def random(is_matrix: bool = True) -> torch.Tensor:
        return torch.randn((m, n) if is_matrix else (n,), dtype=torch.float16, device="cuda")

    params, last = [], [random() for _ in range(STREAMS)]
    for _ in range(ROUNDS):
        sent = list(last)
        for stream, (name, (others, *_)) in itertools.product(range(STREAMS), OPERATIONS.items()):
            params.append(own := [random(), *map(random, others), random()])
            if is_chained:
                own[: 1 + (name == "Add")] = [last[stream], *[sent[1 - stream]] * (name == "Add")]
            last[stream] = own[-1]
    return params


def run() -> Iterator[Case]:
    for (m, n), is_chained in itertools.product(SHAPES, (False, True)):
        yield {"shape": [m, n], "is_chained": is_chained, **_timed(m, n, random_params(m, n, is_chained))}


def _timed(m: int, n: int, params: list[list[torch.Tensor]]) -> Case:
    arrays, kinds = [x for own in params for x in own], list(OPERATIONS.values()) * (ROUNDS * STREAMS)
    fused, apart = (bc.superkernel.compile(graph_info(m, n), options=f"stream-fusion={k}") for k in (1, 0))
    native, side = NativeLaunches(), torch.cuda.Stream()
    kernels = [
        build(bc.trace(ours, *(bc.Spec(x.shape, x.dtype) for x in own[:-1])), {}, native)
        for (_, ours, _), own in zip(OPERATIONS.values(), params, strict=False)
    ]
    for kernel, own in zip(itertools.cycle(kernels), params):
        kernel(*own[:-1], out=own[-1])
    assert native.count == len(params), "each operation is one launch"

    def on_two_streams() -> None:
        own = torch.cuda.current_stream()
        for number in range(ROUNDS):
            side.wait_stream(own)
            if number:
                own.wait_stream(side)
            for k, stream in enumerate((own, side)):
                native.launch(stream.cuda_stream, (number * STREAMS + k) * len(kernels), len(kernels))
        own.wait_stream(side)

    def eager() -> None:
        for (*_, theirs), own in zip(kinds, params, strict=True):
            theirs(*own[:-1])

    contenders = {
        "super kernel": lambda: fused(*arrays),
        "stream-fusion=0": lambda: apart(*arrays),
        "one by one": lambda: native.launch(torch.cuda.current_stream().cuda_stream, 0, native.count),
        "on two streams": on_two_streams,
    }
    for name, call in contenders.items():
        for own in params:
            own[-1].fill_(float("nan"))
        call()
        for (*_, theirs), own in zip(kinds, params, strict=True):
            check(own[-1], theirs(*(x.double() for x in own[:-1])), name)
    device = timing.taking_turns(contenders | {"eager": eager}, [[]])
    del contenders["on two streams"]  # It is there for its graph.
    return {"device_us": device, "wall_us": timing.wall_us(contenders | {"eager": eager}, calls=100, rounds=7)}


def describe(case: Case) -> str:
    shape = "x".join(map(str, case["shape"])) + (" chained" if case["is_chained"] else " apart")
    return "\n".join(
        f"{shape:17} {kind:9} " + "  ".join(f"{name} {us:.1f}" for name, us in case[kind].items())
        for kind in ("wall_us", "device_us")
    )
