"""The key that a call gives to an imported model's random operators."""

from __future__ import annotations

import itertools
import secrets
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from bucketc.ir.abi import HOST
from bucketc.ir.graph.nodes import KeyInput


def key_source(node: KeyInput, device: int) -> Callable[[], Any]:
    calls = itertools.count()

    def draw() -> Any:
        # Drawn on the device, it is new in each replay of a captured graph too.
        if node.source == "torch" and (torch := sys.modules.get("torch")):
            return torch.randint(1 << 62, (2,), device="cpu" if device == HOST else f"cuda:{device >> 32}")
        return np.array([secrets.randbits(62), next(calls)])

    return draw
