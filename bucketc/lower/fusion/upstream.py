"""For each node, a summary of all that it depends on. Fusion walks the other way, so this is how it looks ahead."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.custom import Custom
from bucketc.ir.graph.sorting import Argsort, SegmentTotals
from bucketc.ir.ops import OPS
from bucketc.lower.fusion.draft import reduced_extents, squeezed
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Size

COSTLY = 1000  # Operations that a matmul or a scan counts as, and the most that are counted.
_GIVEN = g.Input | g.Constant | g.Parameter
# In instructions: those that hide behind a load, those that take as long as moving a byte, and a transcendental.
_HIDDEN, _FOR_A_BYTE, _TRANSCENDENTAL = 4, 6, 10


@dataclass(frozen=True)
class Recipe:
    """How to compute a node again at one point: what must be read, and the work on it."""

    sources: frozenset[tuple[g.Node, bool]] = frozenset()  # Each with whether it is in memory anyway.
    work: frozenset[g.Node] = frozenset()

    def __or__(self, other: Recipe) -> Recipe:
        return Recipe(self.sources | other.sources, self.work | other.work)

    def beats_storing(self, node: g.Node, users: int, is_broadcast: bool = False) -> bool:
        """One user computes it either way. Reading back what is broadcast costs next to nothing."""
        given, stored = (sum(x.dtype.itemsize for x, own in self.sources if own == kind) for kind in (True, False))
        work = max(sum(_TRANSCENDENTAL if _is_slow(x) else 1 for x in self.work) - _HIDDEN, 0) / _FOR_A_BYTE
        if stored >= node.dtype.itemsize or (is_broadcast and (work or stored or len(self.sources) > 1)):
            return False
        return is_broadcast or (users - 1) * (given + stored + work) + stored <= users * node.dtype.itemsize


@dataclass(frozen=True)
class Upstream:
    leaves: int  # A bit for each input and constant.
    operations: int
    row_lengths: tuple[Size, ...]  # Those of the nearest reductions.
    recipe: Recipe
    reduction: g.Reduce | None = None  # The nearest one, if only elementwise work and broadcasts lie between.
    is_unrounded_matmul: bool = False  # A matmul, or elementwise work on one that is no narrower.
    is_slow: bool = False  # Whether a transcendental leads to it through elementwise work alone.


def _is_slow(node: g.Node) -> bool:
    return isinstance(node, g.Elementwise) and node.op != "cast" and OPS[node.op].accuracy == "ulps"


def narrows(node: g.Node) -> bool:
    return isinstance(node, g.Elementwise) and node.dtype.itemsize < node.args[-1].dtype.itemsize


def summarise(nodes: Sequence[g.Node], leaves: Sequence[g.Node]) -> dict[g.Node, Upstream]:
    # The bits repeat after a while, which keeps this linear and can only make a guess worse.
    result = {node: Upstream(1 << k % 256, 0, (), _read(node)) for k, node in enumerate(leaves)}
    offered = {node: each.recipe for node, each in result.items()}  # What each adds to its users' recipes.
    for node in (node for node in nodes if node not in result):
        costly = isinstance(node, g.Scan | g.MatMul | ix.Search | Custom | Attention | Argsort | SegmentTotals)
        bits, operations = 0, int(isinstance(node, g.Elementwise)) + COSTLY * costly
        lengths: list[Size] = []
        for each in (result[arg] for arg in node.args):
            bits, operations = bits | each.leaves, min(operations + each.operations, COSTLY)
            lengths += each.row_lengths
        passed_on = node.args if isinstance(node, g.Elementwise | g.Broadcast) or _only_squeezes(node) else ()
        reduction = next((result[arg].reduction for arg in reversed(passed_on) if result[arg].reduction), None)
        if isinstance(node, g.Reduce):
            lengths, reduction = [sizes.product(reduced_extents(node))], node
        keeps_width = isinstance(node, g.Elementwise | g.Reshape) and not narrows(node)
        matmul = isinstance(node, g.MatMul) or (keeps_width and any(result[x].is_unrounded_matmul for x in node.args))
        recipe = _recipe(node, [offered[arg] for arg in node.args])
        if reduction:  # No matmul's kernel can take that, so the matmul's result is stored for it.
            recipe = Recipe(frozenset((x, own or _ends_matmul(x, result)) for x, own in recipe.sources), recipe.work)
        offered[node] = recipe if isinstance(node, g.View | g.Free) or recipe.beats_storing(node, 2) else _read(node)
        is_slow = _is_slow(node) or (isinstance(node, g.Elementwise) and any(result[x].is_slow for x in node.args))
        result[node] = Upstream(bits, operations, tuple(dict.fromkeys(lengths))[:4], recipe, reduction, matmul, is_slow)
    return result


def _ends_matmul(node: g.Node, known: Mapping[g.Node, Upstream]) -> bool:
    return node in known and known[node.args[-1] if narrows(node) else node].is_unrounded_matmul


def _read(node: g.Node) -> Recipe:
    return Recipe(frozenset({(node, isinstance(node, _GIVEN))}))


def _recipe(node: g.Node, operands: Sequence[Recipe]) -> Recipe:
    if isinstance(node, g.Elementwise | g.View | g.Literal | g.SizeValue) and all(x == Recipe() for x in operands):
        return Recipe()  # It is the same at every point.
    if isinstance(node, g.Elementwise | g.Iota):
        recipe = Recipe(work=frozenset({node}))
        for each in operands:
            recipe |= each
        return recipe
    if isinstance(node, g.Broadcast) and any(a == 1 != b for a, b in zip(node.args[0].shape, node.shape, strict=True)):
        return Recipe(work=frozenset({node}))  # Its operand is small, and stays in the cache.
    if isinstance(node, g.Slice | ix.Window) and len(operands[0].sources) == 1 and not operands[0].work:
        return Recipe(frozenset((node, is_given) for _, is_given in operands[0].sources))  # Each part is a read.
    return operands[0] if isinstance(node, g.View) else _read(node)


def _only_squeezes(node: g.Node) -> bool:
    return isinstance(node, g.Reshape) and squeezed(node.shape) == squeezed(node.args[0].shape)
