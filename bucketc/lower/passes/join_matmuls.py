"""Matmuls of one tensor with several constant matrices, such as a layer's queries, keys and values, become one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Node
from bucketc.ir.targets import VECTOR_BYTES
from bucketc.lower.passes.constant_folding import constant, constant_behind, value_of
from bucketc.lower.passes.views import views_of
from bucketc.symbolic.sizes import ONE, ZERO, Shape, as_size

Chain = list[Node]  # A matmul, and the elementwise work that only it goes into, such as its bias.


def join_matmuls(graph: Graph) -> Graph:
    users: dict[Node, list[Node]] = defaultdict(list)
    for node in graph.nodes:
        for arg in node.args:
            users[arg].append(node)
    results = {views_of(node)[1] for node in graph.outputs}
    joinable: dict[Hashable, list[Chain]] = defaultdict(list)
    for node in graph.nodes:
        if isinstance(node, g.MatMul) and _has_weights(node):
            chain = _chain(node, users, results)
            # Anything else would have run in the matmul's own kernel, and would now need another.
            if chain[-1] not in results and all(isinstance(x, g.View | g.MatMul | Attention) for x in users[chain[-1]]):
                joinable[node.args[0], node.args[1].dtype, node.tf32, _form(chain)].append(chain)
    ends = {chain[-1]: chains for chains in joinable.values() if len(chains) > 1 for chain in chains}
    if not ends:
        return graph
    images: dict[Node, Node] = {}
    for node in graph.nodes:
        if node in ends and node not in images:
            images |= _joined(ends[node], images[ends[node][0][0].args[0]])
        args = tuple(images[arg] for arg in node.args)
        images.setdefault(node, node if args == node.args else replace(node, args=args))
    return graph.mapped(images)


def _has_weights(node: g.MatMul) -> bool:
    """Each part of the joined result must still start at a whole vector."""
    *batch, _, columns = node.args[1].shape
    is_matrix = all(size == 1 for size in batch) and columns % VECTOR_BYTES == 0
    return is_matrix and constant_behind(node.args[1]) is not None


def _row(x: Node) -> Node | None:
    """The one row of constants that `x` repeats."""
    row = x.args[0] if isinstance(x, g.Broadcast) else x
    return row if row.shape == _row_shape(x.shape) and constant_behind(row) else None


def _row_shape(shape: Shape) -> Shape:
    return (*[ONE] * (len(shape) - 1), shape[-1])


def _chain(matmul: Node, users: Mapping[Node, list[Node]], results: set[Node]) -> Chain:
    chain = [matmul]
    while chain[-1] not in results and len(set(users[chain[-1]])) == 1:
        user = users[chain[-1]][0]
        others = (x for x in user.args if x is not chain[-1])
        if not (isinstance(user, g.Elementwise) and all(isinstance(x, g.Literal) or _row(x) for x in others)):
            break
        chain.append(user)
    return chain


def _form(chain: Chain) -> Hashable:
    return tuple(
        (node.dtype, *node.attributes.values(), *(x is before or x.dtype for x in node.args))
        for before, node in pairwise(chain)
    )


def _joined(chains: Sequence[Chain], left: Node) -> dict[Node, Node]:
    """The end of each chain, as its columns of one result."""

    def side_by_side(parts: Sequence[Node]) -> Node:
        return constant(np.concatenate([value_of(part) for part in parts], axis=-1), parts[0])

    def rows(operands: Sequence[Node]) -> Node:
        if all(isinstance(x, g.Literal) for x in operands) and len({repr(x.attributes) for x in operands}) == 1:
            return replace(operands[0], shape=shape)
        return g.broadcast_to(side_by_side([_row(x) or replace(x, shape=_row_shape(x.shape)) for x in operands]), shape)

    *starts, width = accumulate((chain[0].shape[-1] for chain in chains), initial=as_size(0))
    first = chains[0]
    shape = (*first[0].shape[:-1], width)
    weights = side_by_side([chain[0].args[1] for chain in chains])
    whole = _as_one([chain[0] for chain in chains], (left, weights), shape)
    for before, nodes in zip(first, list(zip(*chains, strict=True))[1:], strict=False):
        operands = zip(*(node.args for node in nodes), strict=True)
        whole = _as_one(nodes, tuple(whole if each[0] is before else rows(each) for each in operands), shape)
    corner, steps = (ZERO,) * (len(shape) - 1), (1,) * len(shape)
    return {
        chain[-1]: g.Slice(
            (whole,), chain[-1].shape, whole.dtype, (*corner, start), steps, provenance=chain[-1].provenance
        )
        for chain, start in zip(chains, starts, strict=True)
    }


def _as_one(nodes: Sequence[Node], args: tuple[Node, ...], shape: Shape) -> Node:
    return replace(nodes[0], args=args, shape=shape, provenance=tuple(x for node in nodes for x in node.provenance))
