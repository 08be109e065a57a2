"""The Attention operator, as our fused attention."""

from __future__ import annotations

import math
from functools import reduce
from typing import Any, Literal

from bucketc.errors import FormatError, UnsupportedError
from bucketc.frontend.operations import creation, joining, views
from bucketc.frontend.operations import elementwise as ew
from bucketc.frontend.operations.attention import Options, attend
from bucketc.frontend.tensor import Tensor, expose
from bucketc.importing.onnx.table import Site, rule
from bucketc.ir.dtypes import DType, float64
from bucketc.symbolic.sizes import ZERO


@rule("Attention")
def _attention(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    mask: Tensor | None = None,
    past_key: Tensor | None = None,
    past_value: Tensor | None = None,
    lengths: Tensor | None = None,
    *,
    is_causal: int,
    softcap: float,
    qk_matmul_output_mode: Literal[0, 1, 2, 3],
    scale: float | None = None,
    q_num_heads: int | None = None,
    kv_num_heads: int | None = None,
    softmax_precision: DType | None = None,
    left_window_size: int = -1,
    right_window_size: int = -1,
    site: Site,
) -> Any:
    if softcap < 0 or any(site.outputs[3:]) or (softmax_precision is float64 and q.dtype is not float64):
        return NotImplemented  # These need the scores themselves.
    if mask is not None and mask.dtype.is_int:
        raise UnsupportedError("a mask of integers is not supported.")
    if (past_key is None) != (past_value is None) or (past_key is not None and lengths is not None):
        raise FormatError("past_key and past_value go together, and not with nonpad_kv_seqlen.")
    queries, keys, values = _by_head(q, q_num_heads), _by_head(k, kv_num_heads), _by_head(v, kv_num_heads)
    past = ZERO if past_key is None else past_key.node.shape[2]
    if past_key is not None:
        keys, values = joining.concat([past_key, keys], axis=2), joining.concat([past_value, values], axis=2)

    count, columns = queries.shape[2], creation.arange(keys.shape[2])
    ends = None if lengths is None else lengths[:, None, None, None]
    rows = creation.arange(count)[:, None] + (expose(past) if ends is None else ends - count)
    seen = [] if ends is None else [columns <= rows if is_causal else columns < ends]
    seen += [columns >= rows - left_window_size] if left_window_size >= 0 else []
    seen += [columns <= rows + right_window_size] if right_window_size >= 0 else []
    options = Options(scale, past if is_causal and ends is None else None, softcap=softcap or None)
    result = attend(queries, keys, values, _whole_mask(mask, seen, keys.shape[2]), options).astype(q.dtype)
    if q.ndim == 3:
        batch, heads, _, size = result.shape
        result = views.moveaxis(result, 1, 2).reshape(batch, count, heads * size)
    return result, keys, values


def _by_head(x: Tensor, heads: int | None) -> Any:
    if x.ndim == 4:
        return x
    if x.ndim != 3 or not heads:
        raise FormatError("Q, K and V need rank 4, or rank 3 with q_num_heads and kv_num_heads.")
    return views.moveaxis(x.reshape(*x.shape[:2], heads, x.shape[2] // heads), 2, 1)


def _whole_mask(mask: Tensor | None, seen: list[Tensor], length: Any) -> Any:
    """The model's mask, which hides the keys past its end, and the other conditions on a key."""
    if mask is None:
        return reduce(ew.logical_and, seen) if seen else None
    hidden = -math.inf if mask.dtype.is_float else False
    mask = joining.pad(mask, [(0, 0)] * (mask.ndim - 1) + [(0, length - mask.shape[-1])], constant_values=hidden)
    return ew.where(reduce(ew.logical_and, seen), mask, hidden) if seen else mask
