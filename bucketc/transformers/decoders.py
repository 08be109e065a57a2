"""A decoder's own code as a graph over the tokens of many sequences, which lie end to end.

Its attention is taken over through transformers' interface. That is right only if nothing else mixes tokens, and if
the model goes by the positions that it is given. Both are tried out first.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any

from bucketc.errors import Error, UnsupportedError
from bucketc.frontend.operations.attention import attention
from bucketc.frontend.tensor import Tensor
from bucketc.importing.torch import from_torch
from bucketc.importing.torch.library import pytorch
from bucketc.importing.torch.rules.table import OperatorCall, rule
from bucketc.ir.graph.graph import Graph

PREFIX = "model."  # Of the weights' names in the graph.
_NAME = "bucketc"
_PLAIN_LAYERS = {"full_attention", "sliding_attention"}
_EXAMPLE_TOKENS, _EXAMPLE_SEQUENCES = 7, 3

_attend: ContextVar[Callable[..., Any]] = ContextVar("attend")


@dataclass(frozen=True)
class _Window:
    """It stands for a mask, as some models tell their attention of a window in no other way."""

    size: int


@rule("causal_attention")
def _causal(call: OperatorCall, q: Tensor, k: Tensor, v: Tensor, *options: Any) -> Any:
    scale, window, softcap, sinks = options
    return attention(q, k, v, None, True, scale, window=window and (window - 1, 0), softcap=softcap, sinks=sinks)


@cache
def _operator() -> Any:
    """It only marks the place in an exported program."""
    import transformers

    transformers.AttentionInterface.register(_NAME, _hook)
    transformers.AttentionMaskInterface.register(_NAME, lambda local_size=None, **_: local_size and _Window(local_size))
    torch, options = pytorch(), "float? scale, int? window, float? softcap, Tensor? sinks"
    torch.library.define(name := f"{_NAME}::causal_attention", f"(Tensor q, Tensor k, Tensor v, {options}) -> Tensor")
    torch.library.register_fake(name, lambda q, k, v, *_: q.new_empty((*q.shape[:-1], v.shape[-1])))
    return torch.ops.bucketc.causal_attention


def _hook(module: Any, q: Any, k: Any, v: Any, attention_mask: Any = None, *rest: Any, **named: Any) -> Any:
    is_causal = named.get("is_causal") is not False and getattr(module, "is_causal", True)
    if not isinstance(attention_mask, _Window | None) or named.get("position_bias") is not None or not is_causal:
        raise UnsupportedError("its attention is not causal, or has a mask or a bias of its own")
    options = named.get("scaling"), attention_mask and attention_mask.size, named.get("softcap"), named.get("s_aux")
    return _attend.get()(q, k, v, *options).transpose(1, 2).contiguous(), None


@contextmanager
def _implementation(model: Any, name: str) -> Iterator[None]:
    before, model.config._attn_implementation = model.config._attn_implementation, name
    try:
        yield
    finally:
        model.config._attn_implementation = before


@contextmanager
def _attending(model: Any, function: Callable[..., Any]) -> Iterator[None]:
    _operator()
    token = _attend.set(function)
    try:
        with _implementation(model, _NAME):
            yield
    finally:
        _attend.reset(token)


def decoder_graph(model: Any) -> Graph:
    """From ids and positions, both (1, tokens), and the places of some of them, to the logits that follow those."""
    torch, config = pytorch(), model.config.get_text_config()
    takes_places = "logits_to_keep" in inspect.signature(model.forward).parameters

    class Step(torch.nn.Module):  # type: ignore[name-defined,misc]
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, ids: Any, positions: Any, last: Any) -> Any:
            kept = {"logits_to_keep": last} if takes_places else {}
            logits = self.model(input_ids=ids, position_ids=positions, use_cache=False, **kept).logits[0]
            return logits if takes_places else logits[last]

    positions = torch.arange(_EXAMPLE_TOKENS, device=model.device)[None]
    example = (positions * 5 + 3) % config.vocab_size, positions, positions[0, -_EXAMPLE_SEQUENCES:].clone()
    free = torch.export.Dim.DYNAMIC
    try:
        if strange := set(getattr(config, "layer_types", None) or ()) - _PLAIN_LAYERS:
            raise UnsupportedError(f"it has layers of the kind {min(strange)!r}")
        with torch.no_grad():
            _try_out(model, Step(), *example[:2])
            with _attending(model, _operator()):
                program = torch.export.export(Step(), example, dynamic_shapes=({1: free}, {1: free}, {0: free}))
        return from_torch(program)
    except Exception as error:  # The model's own code may raise anything.
        if isinstance(error, Error) and not isinstance(error, UnsupportedError):
            raise
        reason = (
            str(error) if isinstance(error, Error) else f"{type(error).__name__}: {str(error).partition(chr(10))[0]}"
        )
        raise UnsupportedError(f"Generator cannot run {type(model).__name__}: {reason.rstrip('.')}.") from error


def _try_out(model: Any, step: Any, ids: Any, positions: Any) -> None:
    """The last token alone, with the keys and values of those before it, must give what the model does by itself."""
    torch, layers = pytorch(), list[tuple[Any, Any]]()

    def first(q: Any, k: Any, v: Any, *options: Any) -> Any:
        layers.append((k[:, :, :-1], v[:, :, :-1]))
        return _eagerly(q, k, v, *options)

    def again(q: Any, k: Any, v: Any, *options: Any) -> Any:
        keys, values = (torch.cat(each, 2) for each in zip(layers[next(numbers)], (k, v), strict=True))
        return _eagerly(q, keys, values, *options)

    def agree(a: Any, b: Any) -> bool:
        return bool((a - b).norm() <= max(16 * torch.finfo(model.dtype).eps, 1e-3) * b.norm())

    with _attending(model, first):
        whole, numbers = step(ids, positions, positions[0, -1:]).float(), count()
    if not layers:
        raise UnsupportedError("it has no attention that goes through transformers' AttentionInterface")
    with _attending(model, again):
        alone = step(ids[:, -1:], positions[:, -1:], positions[0, :1]).float()
    if not agree(alone, whole):
        raise UnsupportedError("it mixes tokens outside attention, or does not go by position_ids")
    with _implementation(model, "eager"):
        if not agree(whole, model(input_ids=ids, use_cache=False).logits[0, -1:].float()):
            raise UnsupportedError("its positions do not start at 0, or its attention has more than a window")


def _eagerly(q: Any, k: Any, v: Any, scale: float | None, window: int | None, softcap: float | None, sinks: Any) -> Any:
    torch, length = pytorch(), k.shape[2]
    keys, values = (x.repeat_interleave(q.shape[1] // k.shape[1], 1) for x in (k, v))
    scores = (q @ keys.mT).float() * (q.shape[3] ** -0.5 if scale is None else scale)
    scores = (scores / softcap).tanh() * softcap if softcap else scores
    places = torch.arange(length, device=q.device)
    behind = places[-q.shape[2] :, None] - places
    scores = scores.masked_fill((behind < 0) | (behind >= (window or length)), -torch.inf)
    if sinks is not None:
        scores = torch.cat([scores, sinks.float().view(-1, 1, 1).expand_as(scores[..., :1])], -1)
    return scores.softmax(-1)[..., :length].to(v.dtype) @ values
