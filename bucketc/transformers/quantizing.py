"""Rounds the weights of a graph's matmuls to codes of a few bits."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

from bucketc.frontend.operations.quantization import dequantize
from bucketc.frontend.operations.views import matrix_transpose
from bucketc.importing.torch.library import pytorch
from bucketc.importing.torch.weights import Weights
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.grouped import GroupedMatMul

BITS = {"int8": 8, "int4": 4}
GROUP, _LEAST_GROUP = 128, 32
_ROWS_AT_ONCE = 4096  # So that little memory is needed beside the result.


def quantized(graph: Graph, bits: int) -> Graph:
    """Where 128 does not divide a layer's inputs, its groups are of 64 or 32. If neither does, it stays as it is."""
    weights, done = Weights(freeze=False), dict[tuple[g.Node, bool], g.Node]()

    def operand(x: g.Node, sums_last: bool) -> g.Node:
        rank = len(x.shape)
        if isinstance(x, g.Permute) and x.order[-2:] == (rank - 1, rank - 2):
            return replace(x, args=(operand(x.args[0], not sums_last),))
        if _keeps_matrices(x):
            return replace(x, args=(operand(x.args[0], sums_last), *x.args[1:]))
        if (
            not (isinstance(x, g.Parameter) and x.dtype.is_float)
            or x.shape[-1 if sums_last else -2] % _LEAST_GROUP != 0
        ):
            return x
        if (x, sums_last) not in done:
            array = x.data.array.view([size.offset for size in x.shape])
            names = (f"{x.data.name}.{part}" for part in ("codes", "scales", "zeros"))
            rows = dequantize(
                *map(weights.taken, names, round_to_codes(array if sums_last else array.mT, bits)), bits=bits
            )
            done[x, sums_last] = (rows if sums_last else matrix_transpose(rows)).node
        return done[x, sums_last]

    def rule(node: g.Node) -> g.Node:
        if not isinstance(node, g.MatMul | GroupedMatMul):
            return node
        return replace(node, args=(operand(node.args[0], True), operand(node.args[1], False), *node.args[2:]))

    return graph.rewrite(rule)


def _keeps_matrices(x: g.Node) -> bool:
    """Whether it only repeats or picks some of its operand's."""
    if isinstance(x, ix.Gather):
        return x.follows == (ix.LOOKED_UP, len(x.shape) - 2, len(x.shape) - 1)
    return isinstance(x, g.Reshape | g.Broadcast) and x.shape[-2:] == x.args[0].shape[-2:]


def round_to_codes(weight: Any, bits: int) -> tuple[Any, Any, Any]:
    """The codes, scales and zeros of an (..., K) tensor. A group's codes span its values, and one is exactly 0."""
    torch, top, pieces = pytorch(), (1 << bits) - 1, []
    for rows in weight.flatten(0, -2).split(_ROWS_AT_ONCE):
        groups = rows.float().unflatten(1, (-1, math.gcd(rows.shape[1], GROUP)))
        low, high = groups.amin(2, keepdim=True).clamp(max=0), groups.amax(2, keepdim=True).clamp(min=0)
        scales = ((high - low) / top).clamp(min=torch.finfo(weight.dtype).tiny).to(weight.dtype)
        zeros = (-low / scales).round().clamp(0, top)
        codes = ((groups / scales).round() + zeros).clamp(0, top).flatten(1).to(torch.uint8)
        codes = codes if bits == 8 else codes[:, ::2] | codes[:, 1::2] << 4
        pieces.append((codes, scales[..., 0], zeros[..., 0].to(torch.uint8)))
    codes, scales, zeros = (torch.cat(x).contiguous().view(*weight.shape[:-1], -1) for x in zip(*pieces, strict=True))
    return codes, scales, zeros
