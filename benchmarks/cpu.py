"""The `cpu` suite: memory-bound workloads, a small call, matmuls and models, on equal threads."""

from __future__ import annotations

import argparse
import json
import multiprocessing
import re
import statistics
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np

Case = dict[str, Any]

ROWS = {
    "rows": [(4, 128), (512, 1024), (2, 131072), (65536, 31), (4096, 4096)],
    "other_rows": [(1, 50257), (77, 768), (300000, 5), (20000, 100), (1500, 5120)],
}
TOKENS, LAYERS = (1, 2, 4, 8, 16, 33, 64, 128, 333, 1024), [(3072, 768), (1000, 1000), (4096, 4096)]
SENTENCES = [(1, 16), (4, 128), (8, 384)]
_ROUNDS, _ROUND_SECONDS = 5, 0.05
_SETTLE_SECONDS = 0.15  # The peers' idle threads spin for about this long, on the cores that the next one needs.


def wall_us(contenders: Mapping[str, Callable[[], Any]]) -> dict[str, float]:
    """The median over rounds in which the contenders take turns, of the median over batches of calls."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(_ROUNDS):
        for name, call in contenders.items():
            time.sleep(_SETTLE_SECONDS)
            batches, count, end = list[float](), 1, time.perf_counter() + _ROUND_SECONDS
            while len(batches) < 3 or time.perf_counter() < end:
                start = time.perf_counter()
                for _ in range(count):
                    call()
                batches.append((time.perf_counter() - start) / count)
                count = int(2e-4 / batches[-1]) + 1
            times[name].append(statistics.median(batches[1:]) * 1e6)
    return {name: statistics.median(each) for name, each in times.items()}


def _softmax(x: Any) -> Any:
    weights = np.exp(x - x.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


def _unit(x: Any, eps: float) -> Any:
    return x / np.sqrt((x * x).mean(-1, keepdims=True) + eps)


# NumPy has no erf, and so no gelu.
IN_NUMPY: dict[str, Callable[..., Any]] = {
    "softmax": _softmax,
    "add_rmsnorm": lambda x, residual, weight: _unit(x + residual, 1e-6) * weight,
    "layer_norm": lambda x, weight, bias: _unit(x - x.mean(-1, keepdims=True), 1e-5) * weight + bias,
    "col_sum": lambda x: x.sum(0),
    "transpose_add": lambda x, y: x + y.T,
}


def rows(part: str, threads: int) -> Iterator[Case]:
    import torch

    import bucketc as bc
    from benchmarks.workloads import WORKLOADS, check

    torch.set_num_threads(threads)
    for name, workload in WORKLOADS.items():
        ours = bc.compile(workload.graph(torch.float32), target="cpu")
        for m, n in ROWS[part]:
            torch.compiler.reset()
            inputs, compiled = (
                workload.random_inputs(m, n, torch.float32, "cpu"),
                torch.compile(workload.theirs, dynamic=False),
            )
            functions = {"bucketc": ours, "eager": workload.theirs, "torch.compile": compiled}
            calls = {who: partial(function, *inputs) for who, function in functions.items()}
            calls |= {"NumPy": partial(IN_NUMPY[name], *(x.numpy() for x in inputs))} if name in IN_NUMPY else {}
            for who, call in calls.items():
                check(torch.as_tensor(call()), workload.reference(inputs), who, slack=1 if who == "bucketc" else 256)
            yield {"name": name, "shape": [m, n], "us": wall_us(calls)}


def matmuls(part: str, threads: int) -> Iterator[Case]:
    """The weights are an input: stored as K by N, and then as N by K. Last they are a constant."""
    import bucketc as bc

    rng = np.random.default_rng(0)
    general = bc.compile(
        bc.trace(bc.matmul, bc.Spec(("M", "K"), "float32"), bc.Spec(("K", "N"), "float32")), target="cpu"
    )
    for n, k in LAYERS:
        plain = rng.standard_normal((k, n), np.float32)
        flipped = plain.T.copy().T
        fixed = bc.compile(bc.trace(lambda a: a @ plain, bc.Spec(("M", k), "float32")), target="cpu")  # noqa: B023
        for m in TOKENS:
            a = rng.standard_normal((m, k), np.float32)
            want = a.astype(np.float64) @ plain
            for name, call, weights in (
                ("a @ w", partial(general, a, plain), plain),
                ("a @ w.T", partial(general, a, flipped), flipped),
                ("constant", partial(fixed, a), plain),
            ):
                np.testing.assert_allclose(call(), want, atol=1e-5 * k**0.5)
                yield {
                    "name": name,
                    "shape": [m, n, k],
                    "us": wall_us({"bucketc": call, "NumPy": partial(np.matmul, a, weights)}),
                }


def _minilm(who: str, threads: int, file: str = "model") -> Callable[[Mapping[str, Any]], Any]:
    from huggingface_hub import hf_hub_download

    path = hf_hub_download("Xenova/all-MiniLM-L6-v2", f"onnx/{file}.onnx")
    if who == "bucketc":
        import bucketc as bc

        bc.set_num_threads(threads)
        return bc.compile(bc.from_onnx(path), target="cpu")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    return lambda arrays: session.run(None, arrays)[0]


def _sentences(shape: tuple[int, int]) -> dict[str, Any]:
    ids = np.random.default_rng(0).integers(1000, 30000, shape)
    return {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}


def _peak_mb(who: str, threads: int) -> float:
    model = _minilm(who, threads)
    for shape in SENTENCES * 3:
        model(_sentences(shape))
    return int(re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def minilm(part: str, threads: int) -> Iterator[Case]:
    models = {who: _minilm(who, threads) for who in ("bucketc", "ONNX Runtime")}
    for shape in SENTENCES:
        calls = {who: partial(model, _sentences(shape)) for who, model in models.items()}
        np.testing.assert_allclose(*(call() for call in calls.values()), rtol=0, atol=1e-4)
        yield {"name": "MiniLM", "shape": shape, "us": wall_us(calls)}
    for who in models:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            print(f"peak memory of a process with {who}: {fresh.submit(_peak_mb, who, threads).result():.0f} MB")


def minilm_int8(part: str, threads: int) -> Iterator[Case]:
    """A last bit may move a value to the next code, so both are held against the model in float32."""
    models = {who: _minilm(who, threads, "model_quantized") for who in ("bucketc", "ONNX Runtime")}
    exact = _minilm("ONNX Runtime", threads)
    for shape in SENTENCES:
        calls = {who: partial(model, _sentences(shape)) for who, model in models.items()}
        ours, theirs = (np.abs(call() - exact(_sentences(shape))).mean() for call in calls.values())
        assert ours < 1.1 * theirs, (ours, theirs)
        yield {"name": "MiniLM int8", "shape": shape, "us": wall_us(calls)}


def generate(part: str, threads: int) -> Iterator[Case]:
    """SmolLM2-135M-Instruct: the time for a step. transformers has the model as it is, in the same dtype."""
    import torch
    import transformers

    from benchmarks.generate import token_us, transformers_us
    from benchmarks.perplexity import MODEL
    from bucketc.transformers import Generator

    for dtype, weights in ("bfloat16", None), ("bfloat16", "int8"), ("bfloat16", "int4"), ("float32", None):
        model = transformers.AutoModelForCausalLM.from_pretrained(MODEL, dtype=dtype)
        generator = Generator(model, cache_tokens=2048, weights=weights)
        for batch in (1, 8):
            prompts = torch.randint(model.config.vocab_size, (batch, 32)).tolist()
            rounds = [(token_us(generator, prompts), transformers_us(model, prompts)) for _ in range(3)]
            times = dict(zip(("bucketc", "transformers"), np.median(rounds, 0).tolist(), strict=True))
            yield {"name": weights or dtype, "shape": (batch, 32), "us": times}


def packed(part: str, threads: int) -> Iterator[Case]:
    """64 sequences end to end, against the same as a batch: under a mask of their numbers, and by their starts."""
    import bucketc as bc

    def masked(x: Any, numbers: Any) -> Any:
        heads = bc.moveaxis(x, 0, 1)
        return bc.moveaxis(bc.attention(heads, heads, heads, numbers[:, None] == numbers), 0, 1)

    def batched(x: Any) -> Any:
        heads = bc.moveaxis(x, 1, 2)
        return bc.moveaxis(bc.attention(heads, heads, heads), 1, 2)

    def compiled(function: Any, *specs: bc.Spec) -> bc.Function:
        return bc.compile(bc.trace(function, *specs), target="cpu")

    tokens = bc.Spec(("T", 12, 64), "float32")
    batch, mask = (
        compiled(batched, bc.Spec(("B", "L", 12, 64), "float32")),
        compiled(masked, tokens, bc.Spec(("T",), "int64")),
    )
    ragged = compiled(lambda x, starts: bc.ragged_attention(x, x, x, starts), tokens, bc.Spec(("N",), "int64"))
    for length in (40, 100, 128, 300):
        x = np.random.default_rng(0).standard_normal((64, length, 12, 64), np.float32)
        flat, numbers, starts = x.reshape(-1, 12, 64), np.arange(64).repeat(length), np.arange(65) * length
        for name, call in {
            "by a mask": partial(mask, flat, numbers),
            "by starts": partial(ragged, flat, starts),
        }.items():
            np.testing.assert_allclose(call().reshape(x.shape), batch(x), rtol=0, atol=1e-4)
            yield {
                "name": name,
                "shape": (64, length),
                "us": wall_us({"bucketc": call, "as a batch": partial(batch, x)}),
            }


def encoder(part: str, threads: int) -> Iterator[Case]:
    """MiniLM on sentences of log-normal lengths, against the batch padded to the longest."""
    import torch
    import transformers

    import bucketc as bc

    model = transformers.AutoModel.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
    ours, runtime = bc.transformers.Encoder(model), _minilm("ONNX Runtime", threads)
    lengths = np.random.default_rng(0).lognormal(np.log(30), 0.7, 64).astype(int).clip(1, 512)
    given = _sentences((len(lengths), lengths.max()))
    given["attention_mask"] = (np.arange(lengths.max()) < lengths[:, None]).astype(np.int64)
    sequences = [row[:n].tolist() for row, n in zip(given["input_ids"], lengths, strict=True)]
    np.testing.assert_allclose(
        torch.cat(ours(sequences)), runtime(given)[given["attention_mask"] > 0], rtol=0, atol=1e-4
    )
    eager = torch.no_grad()(partial(model, **{name: torch.from_numpy(x) for name, x in given.items()}))
    calls = {"bucketc": partial(ours, sequences), "ONNX Runtime": partial(runtime, given), "eager": eager}
    yield {"name": "Encoder", "shape": (len(lengths), int(lengths.sum())), "us": wall_us(calls)}


def selection(part: str, threads: int) -> Iterator[Case]:
    from benchmarks.selection import run

    return run(device="cpu")


PARTS = {"rows": rows, "other_rows": rows, "products": matmuls, "minilm": minilm}
PARTS |= {
    "packed": packed,
    "encoder": encoder,
    "selection": selection,
    "minilm_int8": minilm_int8,
    "generate": generate,
}


def ratio(case: Case) -> float:
    """The fastest peer's time over bucketc's."""
    return float(min(us for who, us in case["us"].items() if who != "bucketc") / case["us"]["bucketc"])


def main() -> None:
    import bucketc as bc
    from bucketc.runtime import llvm

    parser = argparse.ArgumentParser(prog="python -m benchmarks.cpu", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--json", type=Path, help="where to write the figures")
    options, threads = parser.parse_args(), bc.get_num_threads()  # NumPy's BLAS goes by the same cores and variable.
    versions = {name: metadata.version(name) for name in ("numpy", "torch", "onnxruntime", "llvmlite")}
    report: dict[str, Any] = {"environment": {"processor": llvm.description()[0], "threads": threads, **versions}}
    print(report["environment"])
    for part in options.parts:
        cases = report[part] = []
        for case in PARTS[part](part, threads):
            times = "  ".join(f"{who} {us:.1f}" for who, us in case["us"].items())
            print(f"{case['name']:14}{'x'.join(map(str, case['shape'])):16}{ratio(case):5.2f}x  {times}", flush=True)
            cases.append(case)
        for name in (*dict.fromkeys(case["name"] for case in cases), part):
            ratios = [ratio(case) for case in cases if name in (case["name"], part)]
            print(f"{name}: {statistics.geometric_mean(ratios):.2f}x, and {min(ratios):.2f}x at worst")
        if options.json:
            options.json.write_text(json.dumps(report) + "\n")


if __name__ == "__main__":
    main()
