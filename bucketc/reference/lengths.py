"""Random starts, lengths and page tables that fit, for the inputs that a graph gives to ragged operations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.grouped import GroupedMatMul
from bucketc.ir.graph.nodes import Node, View, evaluate_shape
from bucketc.ir.signature import Signature
from bucketc.symbolic.sizes import Atom


def with_lengths_that_fit(
    graph: Graph, arrays: Sequence[NDArray], values: Mapping[Atom, int], rng: np.random.Generator
) -> list[NDArray]:
    """Values at random would fail the check, and then no key would be read."""
    drawn: dict[Node, NDArray] = {}
    values = Signature.of(graph).with_guesses(values)
    for own in (node.operands for node in graph.nodes if isinstance(node, Attention) and node.is_ragged):
        shapes = {role: evaluate_shape(x.shape, values) for role, x in own.items()}
        (pages, size), longest = shapes["k"][-3:-1], shapes.get("mask", (1 << 62,) * 2)[-2:]
        for role, end, most in ("q_starts", shapes["q"][-2], longest[0]), ("k_starts", size, longest[1]):
            if role in own:
                end = min(end, size) if own[role] is own.get("k_starts") else end
                ends = np.sort(rng.integers(0, end + 1, shapes[role][0] - 1))
                ends[-1:] = end
                drawn[own[role]] = np.cumsum([0, *np.minimum(np.diff(ends, prepend=0), most)])
        if "pages" in own:
            room = min(shapes["pages"][1] * size * bool(pages), longest[1])
            drawn[own["lengths"]] = rng.integers(0, room + 1, shapes["lengths"])
            drawn[own["pages"]] = rng.integers(0, max(pages, 1), shapes["pages"])
    for a, _, starts in (node.args for node in graph.nodes if isinstance(node, GroupedMatMul)):
        ends = rng.integers(0, a.shape[0].evaluate(values) + 1, starts.shape[0].evaluate(values) - 1)
        drawn[starts] = np.sort([0, *ends])
    drawn = {_behind_views(x): own for x, own in drawn.items()}
    pairs = ((drawn.get(x, own), own) for x, own in zip(graph.inputs, arrays, strict=True))
    return [new.astype(own.dtype, copy=False) if new.shape == own.shape else own for new, own in pairs]


def _behind_views(x: Node) -> Node:
    """One may only give a size another name."""
    return _behind_views(x.args[0]) if isinstance(x, View) else x
