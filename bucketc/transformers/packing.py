"""Turns the graph of one sequence into that of many, which lie end to end.

What comes of the tokens gets an axis of all of them in place of the sequence's, and attention becomes ragged. What
comes of positions alone stays as it is, for the longest sequence, and each token looks up its own. Both are right only
if nothing else moves values along the sequence or uses its length, so anything that does is refused.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NoReturn

from bucketc.errors import UnsupportedError
from bucketc.ir.dtypes import int32, int64
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import RAGGED, Attention
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Node
from bucketc.ir.graph.origins import Origins
from bucketc.ir.graph.provenance import made_by
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ONE, ZERO, Size

TOKENS, STARTS = sizes.dim("tokens").size, sizes.dim("starts").size


def packed(graph: Graph) -> Graph:
    """From one whose input is ids of shape (1, length). The new inputs are ids (1, tokens), each token's position in
    its sequence, the sequences' starts, and an empty array with a row for each token of the longest."""
    packing = _Packing(graph)
    for node in graph.nodes:
        with made_by(*node.provenance):
            packing.add(node)
    outputs = tuple(map(packing.over_tokens, graph.outputs))
    return replace(graph, inputs=packing.inputs, nodes=g.sort_nodes((*packing.inputs, *outputs)), outputs=outputs)


class _Packing:
    def __init__(self, graph: Graph) -> None:
        (ids,) = graph.inputs
        self.length, self.dims = ids.shape[1], set(graph.dims)
        self.positions, self.starts = (
            g.Input((), (TOKENS,), int64, "positions"),
            g.Input((), (STARTS,), int32, "starts"),
        )
        own, longest = replace(ids, shape=(ONE, TOKENS)), g.Input((), (self.length, ZERO), int32, "longest")
        self.inputs = own, self.positions, self.starts, longest
        self._of_tokens: dict[Node, Node] = {ids: own}

    def add(self, node: Node) -> None:
        if node in self._of_tokens:
            return
        if isinstance(node, Attention):
            self._of_tokens[node] = self._ragged(node)
            return
        if not self._is_local(node):
            self._refuse(node)
        if self._of_tokens.keys().isdisjoint(node.args):
            return
        if node.shape.count(self.length) != 1 or any(x.shape.count(self.length) > 1 for x in node.args):
            self._refuse(node)
        own = replace(node, args=tuple(map(self.over_tokens, node.args)), shape=self._shape(node))
        self._of_tokens[node] = (
            self._restarted(own) if isinstance(own, g.Scan) and own.shape[own.axis] == TOKENS else own
        )

    def over_tokens(self, x: Node) -> Node:
        if x in self._of_tokens or self.length not in x.shape:
            return self._of_tokens.get(x, x)
        if isinstance(x, g.Literal | g.Broadcast):
            return replace(x, args=tuple(map(self.over_tokens, x.args)), shape=self._shape(x))
        return _looked_up(x, x.shape.index(self.length), self.positions)

    def _shape(self, x: Node) -> tuple[Size, ...]:
        return tuple(TOKENS if size == self.length else size for size in x.shape)

    def _varies(self, *given: Size | None) -> bool:
        return any(size is not None and not self.dims.isdisjoint(size.all_atoms) for size in given)

    def _is_local(self, node: Node) -> bool:
        """Whether its value at a position is the same however many follow, and needs no other's but through a scan."""
        if self._varies(*(size for size in node.shape if size != self.length), *node.sizes[len(node.shape) :]):
            return False
        along = [k for k, size in enumerate(node.args[0].shape) if size == self.length] if node.args else []
        match node:
            case g.Reduce(axes=axes) | g.Composite(axes=axes):
                return not {*axes} & {*along}
            case g.Scan():
                return node.axis not in along or (node.op == "add" and node.dtype.is_int)
            case g.MatMul():
                return node.depth != self.length
            case ix.Concat() | ix.Pad():
                return node.axis not in along and node.shape[node.axis] != self.length
            case ix.Gather() | ix.Lookup():
                return all(node.follows[k] != ix.LOOKED_UP for k in along)
            case g.View():  # Each of the operand's positions is one of the result's.
                axes_of = [sizes.axis(f"i{k}", size).size if size != 1 else ZERO for k, size in enumerate(node.shape)]
                own, source = (
                    [i for i, n in zip(axes_of, node.shape, strict=True) if n == self.length],
                    node.source_index(tuple(axes_of)),
                )
                is_table = node.args[0] not in self._of_tokens
                return all(source[k] in own for k in along) and (is_table or len(own) == len(along))
        return not along or isinstance(node, g.Elementwise)

    def _ragged(self, node: Attention) -> Node:
        own = node.operands
        is_own = all(own[x].shape[-2] == self.length and own[x].shape.count(self.length) == 1 for x in "qkv")
        is_fixed = self._of_tokens.keys().isdisjoint(node.args[3:]) and not self._varies(node.diagonal, node.horizon)
        if node.is_ragged or not (is_own and is_fixed):
            self._refuse(node)
        changed = {role: self.over_tokens(own[role]) for role in "qkv"} | dict.fromkeys(RAGGED, self.starts)
        return replace(node.with_operands(**changed), shape=self._shape(node), place="Encoder")

    def _restarted(self, totals: g.Scan) -> Node:
        """Running totals, less what came before each sequence."""
        firsts = g.combine("subtract", g.iota((TOKENS,), 0), self.positions)
        return g.combine(
            "subtract", totals, _looked_up(g.combine("subtract", totals, totals.args[0]), totals.axis, firsts)
        )

    def _refuse(self, node: Node) -> NoReturn:
        raise UnsupportedError(
            f"the model cannot run packed: {Origins.of([node])} mixes a sequence's tokens outside plain attention, or "
            "depends on its length. Compile it for padded batches, with from_torch."
        )


def _looked_up(x: Node, axis: int, places: Node) -> Node:
    follows = tuple(ix.LOOKED_UP if k == axis else k for k in range(len(x.shape)))
    index = g.reshape(places, g.resized((ONE,) * len(x.shape), axis, TOKENS))
    return ix.Gather((x, index), g.resized(x.shape, axis, TOKENS), x.dtype, follows, "Encoder")
