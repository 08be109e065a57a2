"""`torch.nn.attention.varlen.varlen_attn`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from bucketc.frontend.operations import creation
from bucketc.frontend.operations.attention import paged_attention, ragged_attention
from bucketc.frontend.tensor import Tensor
from bucketc.importing.torch.rules.table import OperatorCall, refuse, rule


@rule("_varlen_attn")
def _varlen_attention(
    call: OperatorCall, q: Tensor, k: Tensor, v: Tensor, q_starts: Tensor, k_starts: Tensor | None, *rest: Any
) -> list[Any]:
    _, longest, causal, scale, sides, _, lengths, table, _ = rest
    refuse(table is not None and lengths is None, "a block table without seqused_k")
    options = {"causal": causal, "scale": scale, "window": _window(sides)}
    if lengths is None:
        return [ragged_attention(q, k, v, q_starts, k_starts, **options), None, None]
    if table is None:  # Each sequence uses the first keys of its slot, which are pages of one.
        starts = q_starts if k_starts is None else k_starts
        k, v, table = k[:, None], v[:, None], starts[:-1, None] + creation.arange(longest)
    return [paged_attention(q, k, v, q_starts, table, lengths, **options), None, None]


def _window(sides: Sequence[Any] | None) -> Any:
    return sides and tuple(None if isinstance(side, int) and side < 0 else side for side in sides)
