"""Which nodes check values at run time."""

from __future__ import annotations

from collections.abc import Sequence

from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.grouped import GroupedMatMul
from bucketc.ir.graph.indexed import Indexed
from bucketc.ir.graph.nodes import Node


def faults_of(nodes: Sequence[Node]) -> dict[int, str]:
    """By their numbers, the messages of the nodes that check values."""
    return {
        k: x.fault
        for k, x in enumerate(nodes)
        if isinstance(x, Indexed | GroupedMatMul) or (isinstance(x, Attention) and x.is_ragged)
    }
