"""Wall time for each token through `Generator`, with random weights; its start-up; and single quantized layers."""

from __future__ import annotations

import random
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import islice, product
from pathlib import Path
from typing import Any

import torch
import transformers as tf

import bucketc as bc
from benchmarks import timing
from bucketc.transformers import Generator
from bucketc.transformers.quantizing import round_to_codes

Case = dict[str, Any]


def _sized(*values: int) -> dict[str, int]:
    names = "vocab_size hidden_size intermediate_size num_hidden_layers num_attention_heads num_key_value_heads"
    return dict(zip(names.split(), values, strict=True)) | {"max_position_embeddings": 8192}


MODELS = {
    "smollm2-135m": tf.LlamaConfig(**_sized(49152, 576, 1536, 30, 9, 3), tie_word_embeddings=True),
    "llama-1b": tf.LlamaConfig(**_sized(128256, 2048, 8192, 16, 32, 8), tie_word_embeddings=True),
    "llama-8b": tf.LlamaConfig(**_sized(128256, 4096, 14336, 32, 32, 8)),
    "experts": tf.MixtralConfig(**_sized(32000, 2048, 4096, 16, 16, 4), num_local_experts=8),
}
PARTS = dict.fromkeys([*MODELS, "quantized_layers"])
BATCHES, PROMPTS, WEIGHTS = (1, 8, 32), (256, 4000), (None, "int8", "int4")
ROWS, LAYERS = (1, 8, 16, 64, 512, 4096), ((14336, 4096), (4096, 14336))
MEMORY_RATE = 3e12  # Bytes a second, for the floor.
_STEPS, _NEW = 32, 144  # Those that are timed together; and all of an answer, which starts beside others' prompts.
_REQUESTS = 16


def token_us(generator: Generator, prompts: Sequence[Sequence[int]]) -> float:
    """For a step, once every prompt has its first token. It is the median of three runs of steps in one request."""
    stream, times = generator.stream(prompts, _NEW, stop=[]), []
    next(number for number, _ in stream if number == len(prompts) - 1)
    for _ in range(3):
        start, count = time.perf_counter(), sum(1 for _ in islice(stream, _STEPS * len(prompts)))
        assert count == _STEPS * len(prompts)
        times.append((time.perf_counter() - start) / _STEPS * 1e6)
    return statistics.median(times)


def transformers_us(model: Any, prompts: Sequence[Sequence[int]], **options: Any) -> float:
    """The same, as the difference between a long answer and a short one."""

    def seconds(count: int) -> float:
        ids, start = torch.tensor(prompts, device=model.device), time.perf_counter()
        model.generate(ids, do_sample=False, max_new_tokens=count, min_new_tokens=count, **options).tolist()
        return time.perf_counter() - start

    _, long, short = seconds(_STEPS + 4), seconds(_STEPS + 4), seconds(4)
    return (long - short) / _STEPS * 1e6


def _floor_us(model: Any, batch: int, length: int, weights: str | None) -> float:
    """The weights that a step uses and the cache, once."""
    config, table = model.config, model.get_input_embeddings().weight
    unused = (
        (1 - config.num_experts_per_tok / config.num_local_experts) ** batch if "Mixtral" in str(type(model)) else 0
    )
    count = sum(x.numel() * (1 - unused * (x.ndim == 3)) for x in model.parameters())
    count -= 0 if config.tie_word_embeddings else table.numel()
    head = config.hidden_size // config.num_attention_heads
    cache = 4 * batch * length * config.num_hidden_layers * config.num_key_value_heads * head
    return (count * {None: 2, "int8": 1, "int4": 0.5}[weights] + cache) / MEMORY_RATE * 1e6


def _request_us(generator: Generator, prompts: Sequence[Sequence[int]]) -> float:
    start = time.perf_counter()
    generator.generate(prompts, _STEPS, stop=[])
    return (time.perf_counter() - start) * 1e6


def _new_sizes(label: str, generator: Generator, vocabulary: int) -> Iterator[Case]:
    """Requests of sizes that it has not seen, each made twice."""
    draw = random.Random(0)
    for _ in range(_REQUESTS):
        shape = round(BATCHES[-1] ** draw.random()), round(PROMPTS[-1] ** draw.random())
        prompts = torch.randint(vocabulary, shape).tolist()
        times = {way: _request_us(generator, prompts) for way in ("bucketc", "again")}
        yield {"name": f"{label} new size", "shape": shape, "us": times}


def _start_up(label: str, generator: Generator, model: Any) -> Iterator[Case]:
    with tempfile.TemporaryDirectory() as folder:
        generator.save(path := Path(folder, "generator.bkc"))
        torch.cuda.empty_cache()
        with timing.own_turn():
            start = time.perf_counter()
            (loaded := Generator.load(path, model)).generate([[1]], 1)
            yield {"name": f"{label} first token", "shape": (), "us": {"bucketc": (time.perf_counter() - start) * 1e6}}
            yield from _new_sizes(label, loaded, model.config.vocab_size)


def _tokens(name: str, with_peers: bool) -> Iterator[Case]:
    with torch.device("cuda"):
        model = tf.AutoModelForCausalLM.from_config(MODELS[name], dtype=torch.bfloat16).eval()
    for weights in WEIGHTS:
        start = time.perf_counter()
        generator = Generator(model, cache_tokens=BATCHES[-1] * (PROMPTS[-1] + _NEW), weights=weights)
        label = f"{name} {weights or 'bf16'}"
        yield {"name": f"{label} compile", "shape": (), "us": {"bucketc": (time.perf_counter() - start) * 1e6}}
        for batch, length in product(BATCHES, PROMPTS):
            prompts = torch.randint(model.config.vocab_size, (batch, length)).tolist()
            with timing.own_turn():
                times = {"bucketc": token_us(generator, prompts), "floor": _floor_us(model, batch, length, weights)}
                if with_peers and not weights and length == PROMPTS[0]:
                    times["transformers"] = transformers_us(model, prompts, cache_implementation="static")
            yield {"name": label, "shape": (batch, length), "us": times}
        if not weights and name != "llama-8b":  # Writing its weights out takes minutes.
            yield from _start_up(label, generator, model)


def _layers() -> Iterator[Case]:
    def timed(name: str, ours: Any, theirs: Any, x: torch.Tensor, *weights: torch.Tensor) -> Case:
        sets = [[x, *(w.clone() for w in weights)] for _ in range(timing.set_count(weights[-1].nbytes // 4))]
        times = timing.taking_turns({"bucketc": ours, "cuBLAS": theirs}, sets)
        torch.cuda.empty_cache()  # Each captured graph has a pool of its own.
        return {"name": name, "shape": (len(x), *weights[-1].shape), "us": times}

    for (n, k), bits in product(LAYERS, (8, 4)):
        parts = round_to_codes(w := torch.randn(n, k, device="cuda", dtype=torch.bfloat16) * k**-0.5, bits)
        specs = [bc.Spec(("M", k), "bfloat16"), *(bc.Spec(x.shape, str(x.dtype).partition(".")[2]) for x in parts)]
        fn = bc.compile(bc.trace(lambda x, *given, bits=bits: x @ bc.dequantize(*given, bits=bits).T, *specs))
        for x in (torch.randn(m, k, device="cuda", dtype=torch.bfloat16) for m in ROWS):
            torch.testing.assert_close(fn(x, *parts), x @ w.T, atol=12 / 2**bits, rtol=0.02)
            yield timed(f"int{bits}", lambda *xs, fn=fn: fn(*xs[:4]), lambda *xs: xs[0] @ xs[4].T, x, *parts, w)
    for n, k in LAYERS:
        specs = [bc.Spec(shape, "int8") for shape in (("M", k), (n, k))]
        fn = bc.compile(bc.trace(lambda a, b: a.astype("int32") @ b.astype("int32").T, *specs))
        for m in ROWS[3:]:
            a, b = (torch.randint(-128, 128, (lines, k), device="cuda", dtype=torch.int8) for lines in (m, n))
            assert torch.equal(fn(a, b), torch._int_mm(a, b.T))
            yield timed("int8 by int8", fn, lambda a, b: torch._int_mm(a, b.T), a, b)


def run(parts: Sequence[str], with_peers: bool) -> Iterator[Case]:
    for part in parts:
        yield from _tokens(part, with_peers) if part in MODELS else _layers()


def describe(case: Case) -> str:
    ours, shape = case["us"]["bucketc"], "x".join(map(str, case["shape"]))
    others = "".join(f"  {who} {us / ours:.2f}x" for who, us in case["us"].items() if who != "bucketc")
    return f"{case['name']:32}{shape:18} {ours:12.1f} us{others}"
