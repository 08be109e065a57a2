"""Finds matmuls that look their matrices up, and gives every grouped matmul its table of tiles."""

from __future__ import annotations

from dataclasses import replace

from bucketc.ir.dtypes import int64, uint64
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.grouped import TILE_HEIGHTS, GroupedMatMul, TiledGroups
from bucketc.ir.graph.nodes import Node, combine
from bucketc.ir.graph.sorting import MAX_SORTED, Argsort
from bucketc.lower.passes.views import transposed
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.ranges import MAX_SIZE
from bucketc.symbolic.sizes import ONE, ZERO, Size, as_size

_LEAST_MATRIX = 1 << 10  # Elements. Smaller ones cost less to copy than their rows do to sort.


def group_matmuls(graph: Graph, facts: Facts) -> Graph:
    def rule(node: Node) -> Node:
        if isinstance(node, g.MatMul) and len(node.shape) > 2 and not node.tf32:
            a, b = node.args
            if found := _looked_up(b, facts):
                return _by_sorting(a, *found, node) or node
            if (found := _looked_up(transposed(a), facts)) and (
                result := _by_sorting(transposed(b), *found, transposed(node))
            ):
                return transposed(result)
        return node

    tables: dict[tuple[Node, Size], Node] = {}  # A layer's matmuls share one.
    graph = graph.rewrite(rule)
    return graph.rewrite(lambda node: _tiled(node, tables) if isinstance(node, GroupedMatMul) else node)


def _looked_up(x: Node, facts: Facts) -> tuple[Node, ix.Gather] | None:
    """The matrices and the gather, if `x` is `matrices[indices]`, perhaps transposed."""
    turns = 0
    while isinstance(x, g.Permute) and x.order == transposed(x).attributes["order"]:
        x, turns = x.args[0], turns + 1
    rank = len(x.shape)
    if not (isinstance(x, ix.Gather) and x.follows == (ix.LOOKED_UP, rank - 2, rank - 1)):
        return None
    matrices, indices = x.args
    is_small = facts.bounds(sizes.product(x.shape[-2:])).high < _LEAST_MATRIX
    if is_small or indices.shape[-2:] != (ONE, ONE) or facts.bounds(matrices.shape[0]).low < 1:
        return None
    return transposed(matrices) if turns % 2 else matrices, x


def _by_sorting(a: Node, matrices: Node, gather: ix.Gather, like: Node) -> Node | None:
    """Rows that use one matrix are brought together, and put back afterwards."""
    *batch, rows, columns = like.shape
    count, groups = sizes.product(batch), matrices.shape[0]
    if a.dtype is not matrices.dtype or (count.value or 0) > MAX_SORTED:
        return None
    indices = g.flattened(g.broadcast_to(gather.args[1], (*batch, ONE, ONE)))
    args = g.iota((groups,), 0), indices
    chosen = replace(gather, args=args, shape=(count,), dtype=int64, follows=(ix.LOOKED_UP,))
    order = Argsort((chosen,), (count,), int64, False)
    firsts = ix.Search((ix.rows_at(chosen, order), g.iota((groups + 1,), 0)), (groups + 1,), int64, False)
    lines = ix.rows_at(g.reshape(g.broadcast_to(a, (*batch, *a.shape[-2:])), (count, *a.shape[-2:])), order)
    operands = g.reshape(lines, (count * rows, a.shape[-1])), matrices, combine("multiply", firsts, rows)
    sums = GroupedMatMul(operands, (count * rows, columns), like.dtype, gather.place)
    back = ix.Invert((order,), (count,), int64)
    return g.reshape(ix.rows_at(g.reshape(sums, (count, rows, columns)), back), like.shape)


def _tiled(node: GroupedMatMul, tables: dict[tuple[Node, Size], Node]) -> Node:
    a, weights, given = node.args
    if a.shape[1] == 1:  # A matmul needs an axis to sum over.
        a, weights = (ix.Pad((x,), g.resized(x.shape, 1, as_size(2)), x.dtype, 1, ZERO, 0) for x in (a, weights))
    starts = g.cast(combine("minimum", given, MAX_SIZE) if given.dtype is uint64 else given, int64)
    table = tables.setdefault((given, a.shape[0]), _table(starts, a.shape[0], node.fault))
    last = g.broadcast_to(g.part(starts, 0, weights.shape[0], ONE), node.shape)
    sums = TiledGroups((a, weights, table), node.shape, node.dtype)
    return combine("where", combine("less", g.iota(node.shape, 0), last), sums, 0)


def _table(starts: Node, rows: Size, fault: str) -> Node:
    """Whatever the starts hold, it gives every row a group."""
    count = starts.shape[0] - 1
    shape = as_size(len(TILE_HEIGHTS)), count
    first, end = (g.broadcast_to(g.part(starts, 0, at, count), shape) for at in (ZERO, ONE))
    number, level = g.iota(shape, 1), g.iota(shape, 0)
    is_first, is_last = combine("equal", number, 0), combine("equal", number, count - 1)
    is_bad = combine("bitwise_or", combine("less", end, first), combine("less", rows, end))
    is_bad = combine("bitwise_or", is_bad, combine("bitwise_and", is_first, combine("not_equal", first, 0)))
    low, high = (combine("minimum", combine("maximum", x, 0), rows) for x in (first, end))
    length = combine("subtract", combine("where", is_last, rows, high), combine("where", is_first, 0, low))
    length = ix.Check((combine("maximum", length, 0), is_bad), shape, int64, fault)
    tiles = combine("negative", combine("bitwise_right_shift", combine("negative", length), level))
    totals = g.Scan((tiles,), shape, int64, "add", 1)
    table = g.flattened(combine("where", combine("equal", level, 0), totals, combine("add", totals, rows)))
    return ix.Stored((table,), table.shape, int64)
