"""`Generator`: text from a decoder model, for any mix of prompts, from one compile."""

from __future__ import annotations

import math
import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from bucketc.compiler import compile, load_with_notes
from bucketc.errors import ArgumentError, FormatError, IndexingError, OptionError, ShapeError
from bucketc.forking import Lock
from bucketc.frontend.tensor import read_number
from bucketc.importing.torch.weights import Weights
from bucketc.ir.graph.nodes import Borrowed, Parameter
from bucketc.runtime.function import Function
from bucketc.symbolic import sizes
from bucketc.transformers.decoders import PREFIX, decoder_graph
from bucketc.transformers.paging import PAGES, RANKED, WIDTH, step_graph
from bucketc.transformers.quantizing import BITS, quantized
from bucketc.transformers.scheduler import (
    MAX_SEQUENCES,
    PAGE_SIZE,
    Request,
    Sampling,
    Scheduler,
)
from bucketc.transformers.stepping import Stepper
from bucketc.transformers.tokens import check_model, token_ids

CACHE_TOKENS = 16384
_STEP_TOKENS = {"cuda": 4096, "cpu": 512}  # More would hold up the sequences that are drawing, and gain no speed.


@dataclass(frozen=True)
class _Limits:
    """What a saved generator holds beside its function."""

    vocabulary: int
    positions: int | None
    stop: list[int]
    pages: int
    step_tokens: int


class Generator:
    """Compiles a Hugging Face decoder once, for the device that it is on. Further options are those of `compile`.

    The cache holds `cache_tokens` for all sequences together. `weights` may be "int8" or "int4".
    """

    def __init__(
        self, model: Any, *, cache_tokens: int | None = None, weights: str | None = None, **options: Any
    ) -> None:
        check_model("Generator", model)
        if model.config.is_encoder_decoder or model.get_output_embeddings() is None:
            raise ArgumentError(f"Generator takes a decoder from AutoModelForCausalLM, not {type(model).__name__}.")
        if weights is not None and not (isinstance(weights, str) and weights in BITS):
            raise OptionError(f"weights must be None, 'int8' or 'int4', not {weights!r}.")
        pages = -(-_count("cache_tokens", CACHE_TOKENS if cache_tokens is None else cache_tokens, 1) // PAGE_SIZE)
        target = "cuda" if model.device.type == "cuda" else "cpu"
        positions = getattr(model.config.get_text_config(), "max_position_embeddings", None)
        stop = np.ravel([] if (own := model.generation_config.eos_token_id) is None else own).tolist()
        limits = _Limits(len(model.get_input_embeddings().weight), positions, stop, pages, _STEP_TOKENS[target])
        decoder = decoder_graph(model)
        graph = step_graph(quantized(decoder, BITS[weights]) if weights else decoder)
        tokens, count = graph.inputs[0].shape[1], graph.inputs[2].shape[0]
        most = {tokens: limits.step_tokens, count: MAX_SEQUENCES, WIDTH: pages, RANKED: limits.vocabulary}
        ranges = {str(size): (1, high) for size, high in most.items()} | {str(PAGES): (pages, pages)}
        self._start(compile(graph, ranges, **{"target": target, **options}), limits, model.device)

    def _start(self, function: Function, limits: _Limits, device: Any) -> None:
        self.function, self._limits = function, limits
        self._scheduler, self._lock = Scheduler(limits.pages, limits.step_tokens), Lock()
        self._stepper = Stepper(function, limits.pages, limits.step_tokens, device)

    def generate(self, prompts: Iterable[Any], max_new_tokens: int = 128, **options: Any) -> list[list[int]]:
        """The new tokens of each prompt. The options are those of `stream`."""
        rows = token_ids("Generator", prompts)
        answers: list[list[int]] = [[] for _ in rows]
        for number, token in self.stream(rows, max_new_tokens, **options):
            answers[number].append(token)
        return answers

    def stream(
        self,
        prompts: Iterable[Any],
        max_new_tokens: int = 128,
        *,
        temperature: float = 0,
        top_k: int | None = None,
        top_p: float | None = None,
        seed: int = 0,
        stop: Iterable[int] | int | None = None,
    ) -> Iterator[tuple[int, int]]:
        """Yields (prompt number, token) as they come. An answer ends with a `stop` token, or where there is no room."""
        limits, outbox = self._limits, deque[tuple[int, int]]()
        sampling, most = self._sampling(temperature, top_k, top_p, seed), _count("max_new_tokens", max_new_tokens, 0)
        (ends,) = token_ids("stop", [limits.stop if stop is None else stop if np.iterable(stop) else [stop]])
        room = min(limits.positions or math.inf, limits.pages * PAGE_SIZE) + 1
        requests = [
            Request(k, self._checked(k, row), int(min(len(row) + most, room)), sampling, {*ends.tolist()}, outbox)
            for k, row in enumerate(token_ids("Generator", prompts))
        ]
        return self._served(requests if most else [], outbox)

    def _sampling(self, temperature: object, top_k: object, top_p: object, seed: object) -> Sampling:
        heat, share = read_number("temperature", temperature), 1.0 if top_p is None else read_number("top_p", top_p)
        if not 0 <= heat < math.inf:
            raise OptionError(f"temperature must be finite and at least 0, not {temperature!r}.")
        if not 0 < share <= 1:
            raise OptionError(f"top_p must be above 0 and at most 1, not {top_p!r}.")
        count = min(self._limits.vocabulary, math.inf if top_k is None else _count("top_k", top_k, 1))
        return Sampling(heat, int(count) if heat else 1, share, _count("seed", seed, 0) % (1 << 63))

    def _checked(self, number: int, row: Any) -> list[int]:
        limits, held = self._limits, self._limits.pages * PAGE_SIZE
        if not len(row):
            raise ShapeError(f"prompt {number} is empty. It needs at least one token, such as the model's first.")
        if (strays := row[(row < 0) | (row >= limits.vocabulary)]).size:
            raise IndexingError(
                f"prompt {number} has the id {strays[0]}, but the model has {limits.vocabulary} tokens."
            )
        if len(row) > (limits.positions or math.inf):
            raise ShapeError(f"prompt {number} has {len(row)} tokens, but the model takes {limits.positions}.")
        if len(row) > held:
            raise ShapeError(f"prompt {number} has {len(row)} tokens, but the cache holds {held}. Raise cache_tokens.")
        return list(row.tolist())

    def _served(self, requests: list[Request], outbox: deque[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        """Whoever asks for a token takes the next step, for all streams."""
        self._scheduler.waiting.extend(requests)
        pending = requests.copy()
        try:
            while pending or outbox:
                with self._lock:
                    while pending and pending[-1].is_done:
                        pending.pop()
                    if pending and not outbox:
                        self._step()
                while outbox:
                    yield outbox.popleft()
        finally:
            for request in requests:
                request.is_done = True

    def _step(self) -> None:
        self._stepper.finish(1)  # An interrupt may have left two under way.
        self._stepper.take(self._scheduler.next_work())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an artifact with the code and the weights, which `Generator.load` reads."""
        self.function._save(path, {"generator": asdict(self._limits)})

    @classmethod
    def load(cls, path: str | os.PathLike[str], model: Any = None) -> Generator:
        """Given the `model` that it was made from, it shares that one's weights and does not read them again."""
        if model is not None:
            check_model("Generator.load", model)
        target = "auto" if model is None else "cuda" if model.device.type == "cuda" else "cpu"
        function, notes = load_with_notes(path, target, None, {} if model is None else _weights_of(model))
        try:
            limits = _Limits(**notes["generator"])
        except (KeyError, TypeError):
            raise FormatError(f"cannot load {path}: it holds no Generator. Open it with bucketc.load.") from None
        generator = cls.__new__(cls)
        generator._start(function, limits, function.target if model is None else model.device)
        return generator


def _weights_of(model: Any) -> Mapping[str, Borrowed]:
    weights, tensors = Weights(freeze=False), model.state_dict()
    nodes = {PREFIX + name: weights.taken(PREFIX + name, x).node for name, x in tensors.items() if x.is_contiguous()}
    return {name: node.data for name, node in nodes.items() if isinstance(node, Parameter)}


def _count(name: str, value: Any, least: int) -> int:
    if not sizes.is_integer(value):
        raise ArgumentError(f"{name} must be an int, not {value!r}.")
    if value < least:
        raise OptionError(f"{name} must be at least {least}, not {value}.")
    return int(value)
