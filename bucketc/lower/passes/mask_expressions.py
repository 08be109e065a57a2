"""A mask or a bias as an expression, which attention works out at each score, over the few arrays that are stored."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from bucketc.ir.dtypes import int64
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.nodes import Node
from bucketc.lower.passes.plain_masks import position, shrunk
from bucketc.lower.passes.views import index_over, views_of
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ONE, Shape, Size

Element = tuple[Node, Shape]  # A node at an index.

_CHEAP = {"add", "subtract", "multiply", "negative", "abs", "maximum", "minimum", "where", "cast"}
_COMPARISONS = {"less", "less_equal", "equal", "not_equal"}
_CHEAP |= _COMPARISONS | {"bitwise_and", "bitwise_or", "bitwise_xor", "bitwise_invert"}
_MAX_OPERATIONS, _MAX_ELEMENTS = 24, 96  # In an expression. The elements include its views.
_MAX_DEPTH = 48  # From a table to the positions that it comes of.


def is_array(node: Node) -> bool:
    """Whether an expression reads it from memory."""
    is_view = isinstance(node, g.View) and not isinstance(node, ix.Window)
    return not (is_view or isinstance(node, g.Free) or (isinstance(node, g.Elementwise) and node.op in _CHEAP))


def operands_of(element: Element) -> list[Element]:
    node, index = element
    if is_array(node):
        return []
    return [(x, node.source_index(index) if isinstance(node, g.View) else index) for x in node.args]


def arrays_of(mask: Node) -> list[Node]:
    """What is stored for it. That is the mask itself if it is long to work out, or takes less room than its parts."""
    elements = _elements(mask)
    matrices = (node for node, index in elements if is_array(node) and _matrix_axes(index, mask))
    if not elements or sum(node.dtype.itemsize for node in matrices) > max(mask.dtype.itemsize, 4):
        return [views_of(mask)[1]]
    return [node for node, _ in elements if is_array(node)]


def with_tables(mask: Node) -> Node:
    """An array that depends only on the distance from query to key is stored once for each distance."""
    found = ((node, _matrix_axes(index, mask)) for node, index in _elements(mask) if is_array(node))
    tables = {node: _by_distance(node, *axes) for node, axes in found if axes}

    @cache
    def rebuilt(node: Node) -> Node:
        if is_array(node):
            return tables.get(node) or node
        return replace(node, args=tuple(map(rebuilt, node.args))) if node.args else node

    return rebuilt(mask) if any(tables.values()) else mask


def _elements(mask: Node) -> list[Element]:
    """Those of its expression, or none if there are too many."""
    found = [(mask, index_over(mask))]
    for element in found:
        found += (each for each in dict.fromkeys(operands_of(element)) if each not in found)
        if len(found) > _MAX_ELEMENTS:
            return []
    operations = sum(isinstance(node, g.Elementwise) and not is_array(node) for node, _ in found)
    return found if operations <= _MAX_OPERATIONS else []


def _matrix_axes(index: Shape, mask: Node) -> tuple[int, int] | None:
    """The places in an index that follow the mask's query and its key, if it has one for each."""
    down, across = ([k for k, i in enumerate(index) if i.axes & own.axes] for own in index_over(mask)[-2:])
    return (down[-1], across[-1]) if down and across and down != across else None


def _by_distance(x: Node, down: int, across: int) -> Node | None:
    """The same, as a view of its diagonals."""
    rows, columns = x.shape[down], x.shape[across]
    distances = sizes.maximum(rows + columns - 1, 0)
    if not (table := _Tabulation(rows, columns, distances).of(x, down, across)):
        return None
    order = (*(k for k in range(len(x.shape)) if k not in (down, across)), down, across)
    table = _permuted(shrunk(table), order)
    batch, whole = table.shape[:-2], (*table.shape[:-2], rows, columns)
    lines = g.reshape(g.broadcast_to(table, (*batch, ONE, distances)), (*batch, distances))
    matrices = ix.Toeplitz((ix.Stored((lines,), lines.shape, x.dtype),), whole, x.dtype)
    return g.broadcast_to(_permuted(matrices, tuple(map(order.index, range(len(order))))), x.shape)


def _permuted(x: Node, order: tuple[int, ...]) -> Node:
    return g.Permute((x,), tuple(x.shape[k] for k in order), x.dtype, order)


class _Tabulation:
    """Gives a node one row, whose column d has the value of its row i and column j for which j - i + rows - 1 = d."""

    def __init__(self, rows: Size, columns: Size, distances: Size) -> None:
        self.rows, self.columns, self.distances = rows, columns, distances
        self._known: dict[tuple[Node, int, int], Node | None] = {}

    def of(self, x: Node, down: int, across: int, depth: int = _MAX_DEPTH) -> Node | None:
        if (x, down, across) not in self._known:
            is_whole = depth and (x.shape[down], x.shape[across]) == (self.rows, self.columns)
            self._known[x, down, across] = self._table(x, down, across, depth - 1) if is_whole else None
        return self._known[x, down, across]

    def _table(self, x: Node, down: int, across: int, depth: int) -> Node | None:
        shape, index = g.resized(g.resized(x.shape, down, ONE), across, self.distances), index_over(x)
        if (small := shrunk(x)).shape[down] == 1 and small.shape[across] == 1:
            return g.broadcast_to(small, shape)
        comparison = x.op if isinstance(x, g.Elementwise) and x.op in _COMPARISONS else None
        own = position(g.combine("subtract", *x.args) if comparison and x.args[0].dtype is int64 else x, index)
        for sign in (1, -1):
            if own is not None and not (first := own - sign * (index[across] - index[down] + self.rows - 1)).axes:
                line = g.combine("add", g.combine("multiply", g.iota(shape, across), sign), first)
                return g.combine(comparison, line, 0) if comparison else line
        kept, places = list[Node](), (down, across)
        if isinstance(x, g.Broadcast | g.Permute | g.Reshape):
            source = x.source_index(index)
            if not all(index[k] in source for k in places):
                return None
            places = source.index(index[down]), source.index(index[across])
        elif isinstance(x, ix.Gather | ix.Lookup) and not {down, across} & {*x.follows}:
            kept = [x.args[0]]
        elif not isinstance(x, g.Elementwise):
            return None
        args = [self.of(arg, *places, depth) for arg in x.args[len(kept) :]]
        return replace(x, args=(*kept, *filter(None, args)), shape=shape) if all(args) else None
