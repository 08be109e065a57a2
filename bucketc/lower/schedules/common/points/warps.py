"""Reductions across the lanes of a warp."""

from __future__ import annotations

from collections.abc import Sequence

from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.values import Value, apply
from bucketc.ir.targets import WARP

WHOLE_WARP = [1 << k for k in range(WARP.bit_length() - 1)]


def across(b: Builder, op: str, value: Value, distances: Sequence[int]) -> Value:
    for distance in distances:
        value = apply(op, value, b.shuffle(value, distance))
    return value
