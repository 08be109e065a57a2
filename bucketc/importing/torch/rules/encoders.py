"""The fused operators that `nn.MultiheadAttention` and `nn.TransformerEncoderLayer` call when no gradient is needed."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.operations import creation, elementwise, nn, reductions, views
from bucketc.frontend.operations.attention import Options, attend
from bucketc.frontend.tensor import Tensor
from bucketc.importing.torch.rules.layers import linear
from bucketc.importing.torch.rules.table import OperatorCall, refuse, rule

_KEY_PADDING = 1  # The kind of mask whose shape is (batch, keys).


@rule("_native_multi_head_attention")
def _attention(call: OperatorCall, q: Tensor, k: Tensor, v: Tensor, width: int, heads: int, *rest: Any) -> list[Any]:
    weight, bias, out_weight, out_bias, mask, needs_weights, averages, mask_kind = rest
    refuse(not isinstance(width, int) or not isinstance(heads, int), "a dynamic number of heads")

    def in_heads(place: int, x: Tensor) -> Any:
        own = slice(place * width, (place + 1) * width)
        projected = linear(call, x, weight[own], bias[own])
        return views.moveaxis(projected.reshape((*x.shape[:2], heads, width // heads)), 2, 1)

    queries, keys, values = (in_heads(*pair) for pair in enumerate((q, k, v)))
    if mask is not None:  # Whatever its dtype, it hides a key where it is not 0.
        mask = (mask[:, None, None] if mask_kind == _KEY_PADDING and mask.ndim == 2 else mask) == 0
    mixed = views.moveaxis(attend(queries, keys, values, mask, Options()), 1, 2).reshape(q.shape)
    result = linear(call, mixed, out_weight, out_bias)
    if not needs_weights:
        return [result, creation.zeros(0, dtype=call.dtype)]
    scores = queries @ keys.mT * (width // heads) ** -0.5
    weights = nn.softmax(scores if mask is None else elementwise.where(mask, scores, float("-inf")))
    return [result, reductions.mean(weights, axis=1) if averages else weights]


@rule("_transformer_encoder_layer_fwd")
def _encoder_layer(call: OperatorCall, x: Tensor, width: int, heads: int, *rest: Any) -> Any:
    projections, (uses_gelu, norms_first, eps), norms, dense, (mask, mask_kind) = (
        rest[start:stop] for start, stop in ((0, 4), (4, 7), (7, 11), (11, 15), (15, 17))
    )

    def mix(y: Tensor) -> Any:
        return _attention(call, y, y, y, width, heads, *projections, mask, False, False, mask_kind)[0]

    def feed(y: Tensor) -> Any:
        return linear(call, (nn.gelu if uses_gelu else elementwise.relu)(linear(call, y, *dense[:2])), *dense[2:])

    for block, (weight, bias) in ((mix, norms[:2]), (feed, norms[2:])):
        if norms_first:
            x = x + block(nn.layer_norm(x, weight, bias, eps))
        else:
            x = nn.layer_norm(x + block(x), weight, bias, eps)
    return x
