"""Philox4x32-10 (Salmon et al., 2011), written once for NumPy's arrays and for kernels' values."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

_MULTIPLIERS, _KEY_STEPS, _ROUNDS = (0xD2511F53, 0xCD9E8D57), (0x9E3779B9, 0xBB67AE85), 10

Halves = Callable[[Any], tuple[Any, Any]]  # The low and the high 32 bits of 64.


def philox(seed: Any, offset: Any, index: Any, halves: Halves, widened: Callable[[Any], Any]) -> Any:
    """The first 64 bits for the counter (index, offset). All three are uint64."""
    key, words = halves(seed), (*halves(index), *halves(offset))
    for _ in range(_ROUNDS):
        (low0, high0), (low1, high1) = (halves(widened(x) * by) for x, by in zip(words[::2], _MULTIPLIERS, strict=True))
        words = high1 ^ words[1] ^ key[0], low1, high0 ^ words[3] ^ key[1], low0
        key = key[0] + _KEY_STEPS[0], key[1] + _KEY_STEPS[1]
    return widened(words[1]) * (1 << 32) | widened(words[0])
