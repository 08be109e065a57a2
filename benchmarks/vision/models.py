"""Times whole models, each compiled once: in bfloat16 on a GPU, or in float32 at batch 1 on the CPU."""

from __future__ import annotations

import argparse
import copy
import io
import json
import os
import statistics
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import torch

import bucketc as bc
from benchmarks import cpu, timing, workers
from benchmarks.vision.networks import NAMES, exported, network
from benchmarks.workers import Case

SHAPES = {"cuda": [(1, 224, 224), (64, 224, 224), (4, 600, 808)], "cpu": [(1, 224, 224), (1, 600, 808)]}
OURS = "bucketc", "frozen"
_DTYPES = {"cuda": torch.bfloat16, "cpu": torch.float32}

Contenders = Mapping[str, Callable[[torch.Tensor], Any]]


def _images(shape: tuple[int, int, int], device: str) -> torch.Tensor:
    return torch.randn(shape[0], 3, *shape[1:], dtype=_DTYPES[device], device=device)


def _onnx_runtime(model: torch.nn.Module) -> Callable[[torch.Tensor], Any]:
    import onnxruntime

    file, options, axes = io.BytesIO(), onnxruntime.SessionOptions(), {"x": {0: "B", 2: "H", 3: "W"}}
    torch.onnx.export(model, (torch.randn(2, 3, 224, 192),), file, input_names=["x"], dynamic_axes=axes, dynamo=False)  # type: ignore[arg-type]
    options.intra_op_num_threads = bc.get_num_threads()
    session = onnxruntime.InferenceSession(file.getvalue(), options, ["CPUExecutionProvider"])
    return lambda x: torch.from_numpy(session.run(None, {"x": x.numpy()})[0])


def _peers(model: torch.nn.Module, x: torch.Tensor, compiles: bool) -> Contenders:
    if not x.is_cuda:
        return {"eager": model, "ONNX Runtime": _onnx_runtime(model)}
    last = copy.deepcopy(model).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    found = {"eager": model, "channels last": lambda x: last(x.contiguous(memory_format=torch.channels_last))}
    if compiles:
        torch.compiler.reset()
        found["torch.compile"] = torch.compile(model, dynamic=False)
        found["torch.compile"](x)
    return found


def imported(program: torch.export.ExportedProgram, freeze: bool = False) -> bc.Graph:
    """PyTorch 2.11 guards the parity of pooled sizes."""
    return bc.from_torch(program, freeze=freeze, guards=False)


def prepare(options: argparse.Namespace, number: int) -> Iterator[Case]:
    torch.set_grad_enabled(False)
    torch.backends.cudnn.benchmark = True
    name, shape = list(product(options.models, SHAPES[options.target]))[number]
    model = network(name, options.target, _DTYPES[options.target])
    program, x = exported(model), _images(shape, options.target)
    ours = {way: bc.compile(imported(program, way == "frozen"), target=options.target) for way in OURS}
    return _timed({"name": name, "shape": shape}, model, {**ours, **_peers(model, x, options.compiled)}, x)


def _timed(case: Case, model: torch.nn.Module, contenders: Contenders, x: torch.Tensor) -> Iterator[Case]:
    """Rounding builds up by layer, so the measure of an error is eager PyTorch's own."""
    torch.backends.cudnn.benchmark = True
    wider = torch.float32 if x.is_cuda else torch.float64
    with torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
        want = copy.deepcopy(model).to(wider)(x[:2].to(wider))
    errors = {way: float((fn(x)[:2] - want).norm() / want.norm()) for way, fn in contenders.items()}
    if wrong := [way for way in OURS if not errors[way] < 3 * errors["eager"]]:
        case["wrong"] = f"{wrong[0]} is off by {errors[wrong[0]]:.2g}, and eager by {errors['eager']:.2g}"
    calls = {way: partial(fn, x) for way, fn in contenders.items()}
    if x.is_cuda:
        case["us"] = {way: timing.device_us(fn, [(x,)], replays=5, calls=2) for way, fn in contenders.items()}
        case["wall_us"] = timing.wall_us(calls, calls=5, rounds=3)
        case["peak_bytes"] = {way: _peak_bytes(calls[way], model) for way in ("bucketc", "eager")}
    else:
        case["us"] = cpu.wall_us(calls)
    torch.backends.cudnn.benchmark = False  # Nobody whose sizes change has it on.
    case["first_over_second"] = {way: _first_over_second(contenders[way], x) for way in ("bucketc", "eager")}
    case["groups"] = [(row["bucket"], row["us"]) for row in contenders["bucketc"].profile(x).rows]  # type: ignore[attr-defined]
    yield case | {"error": errors}


def _peak_bytes(call: Callable[[], Any], model: torch.nn.Module) -> int:
    """With the weights."""
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    call()
    return torch.cuda.max_memory_allocated() - before + sum(x.nbytes for x in model.state_dict().values())


def _first_over_second(fn: Callable[[torch.Tensor], Any], x: torch.Tensor) -> float:
    """The wall time of the first call on a new size over that of the second: the median over five sizes."""

    def seconds(x: torch.Tensor) -> float:
        start = time.perf_counter()
        fn(x).flatten()[0].item()
        return time.perf_counter() - start

    smaller = (x[:, :, k:, 2 * k :].contiguous() for k in range(1, 6))
    return statistics.median(seconds(each) / seconds(each) for each in smaller)


def cold_seconds(name: str, device: str) -> float:
    program, start = exported(network(name, device, _DTYPES[device])), time.perf_counter()
    bc.compile(imported(program), target=device)(_images(SHAPES[device][0], device))
    return time.perf_counter() - start


def describe(case: Case) -> str:
    if "us" not in case:
        return f"FAILED {case}"
    us, title = case["us"], f"{case['name']:14} {'x'.join(map(str, case['shape'])):11}"
    times = "  ".join(f"{way} {each / 1000:.2f}" for way, each in us.items())
    peaks, first = case.get("peak_bytes"), case["first_over_second"]
    memory = f"  memory {peaks['bucketc'] / peaks['eager']:.2f} of eager's" if peaks else ""
    calls = f"first call {first['bucketc']:.2f} of the second (eager {first['eager']:.2f})"
    return f"{title} ms: {times}{memory}  {calls}" + f"  FAILED: {case.get('wrong')}" * ("wrong" in case)


def summary(cases: list[Case]) -> Iterator[str]:
    peers = [way for way in cases[0]["us"] if way not in OURS]
    for ours, own in product(OURS, [*([each] for each in peers), peers]):
        ratios = [min(case["us"][way] for way in own) / case["us"][ours] for case in cases]
        mean = statistics.geometric_mean(ratios)
        yield f"{ours} against {' or '.join(own)}: {mean:.2f}x, and {min(ratios):.2f}x at worst"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.vision.models", description=__doc__)
    parser.add_argument("--target", choices=list(SHAPES), default="cuda")
    parser.add_argument("--models", nargs="+", choices=NAMES, default=NAMES)
    parser.add_argument("--no-compiled", dest="compiled", action="store_false", help="leave out torch.compile")
    parser.add_argument("--cold", action="store_true", help="time only the compiles, with no cache")
    parser.add_argument("--jobs", type=int, default=bc.get_num_threads(), help="processes that compile")
    parser.add_argument("--json", type=Path, help="where to write the figures, a line for each case")
    options = parser.parse_args()
    if options.target == "cuda" and not torch.cuda.is_available():
        parser.error("there is no GPU. Use --target cpu")
    if options.cold:
        os.environ["BUCKETC_CACHE_SIZE"] = "0"
        for name in options.models:
            print(f"{name}: {cold_seconds(name, options.target):.1f} s", flush=True)
        return
    if options.json:
        options.json.write_text(json.dumps({"target": options.target, "torch": torch.__version__}) + "\n")
    numbers = range(len(options.models) * len(SHAPES[options.target]))
    cases = workers.run(partial(prepare, options), numbers, min(options.jobs, len(numbers)), options.json)
    timed = [case for case in cases if "us" in case]
    print(*map(describe, cases), *(summary(timed) if timed else ()), sep="\n")
    raise SystemExit(any("wrong" in case for case in cases))


if __name__ == "__main__":
    main()
