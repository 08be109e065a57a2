"""Checks where ragged sequences lie, once for all layers, so that attention's kernels can trust it."""

from __future__ import annotations

from functools import partial, reduce

from bucketc.ir.dtypes import bool_, int64, uint64
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import RAGGED, Attention
from bucketc.ir.graph.nodes import Node, combine
from bucketc.symbolic.sizes import ONE, Size, as_size


class Sequences:
    """Gives attention starts that are in range. If any given one is not, the call is flagged, and all are empty.

    A last sequence is added, with the queries that are left over and no keys, so that every row is written.
    """

    def __init__(self) -> None:
        self._known: dict[tuple[object, ...], dict[str, Node]] = {}

    def checked(self, node: Attention) -> Attention:
        own = node.operands
        lists = {role: own[role] for role in node.extras if role != "sinks"}
        limits = own["q"].shape[-2], *own["k"].shape[-3:-1], *(own["mask"].shape[-2:] if "mask" in own else ())
        if (key := (*lists.items(), limits)) not in self._known:
            self._known[key] = _starts(lists, node.fault, *limits)
        return node.with_operands(lengths=None, **self._known[key])


def _starts(
    lists: dict[str, Node], fault: str, tokens: Size, pages: Size, size: Size, *longest: Size
) -> dict[str, Node]:
    count = lists["q_starts"].shape[0] + 1
    is_given, faults = combine("less", g.iota((count,), 0), count - 1), list[Node]()

    def placed(x: Node, start: int) -> Node:
        return ix.Pad((g.cast(x, int64),), (count,), int64, 0, as_size(start), 0)

    def spans(starts: Node, end: Size) -> Node:
        """Each start's distance from the one before."""
        own, before = placed(starts, 0), placed(starts, 1)
        is_late = combine("bitwise_and", combine("equal", g.iota((count,), 0), 0), combine("not_equal", own, 0))
        wrong = _any(is_late, combine("less", own, before), combine("less", end, own))
        faults.append(combine("bitwise_and", is_given, wrong))
        return combine("where", is_given, combine("subtract", own, before), 0)

    rows = spans(lists["q_starts"], tokens)
    if table := lists.get("pages"):
        keys = placed(lists["lengths"], 1)
        faults.append(_outside(keys, table.shape[1] * size + 1))
        lengths = g.broadcast_to(g.reshape(g.cast(lists["lengths"], int64), (count - 2, ONE)), table.shape)
        is_used = combine("less", combine("multiply", g.iota(table.shape, 1), size), lengths)
        strays = _anywhere(combine("bitwise_and", is_used, _outside(g.cast(table, int64), pages)))
        faults.append(g.broadcast_to(strays, (count,)))
        k_starts: Node = g.Scan((keys,), (count,), int64, "add", 0)
    else:
        keys = spans(lists["k_starts"], size)
        k_starts = combine("where", is_given, placed(lists["k_starts"], 0), placed(lists["k_starts"], 1))
    faults += (combine("less", limit, x) for limit, x in zip(longest, (rows, keys), strict=False))
    # The two lists are the rows of one array, so that one launch checks and writes them.
    shape = as_size(2), count
    is_keys = combine("equal", g.iota(shape, 0), 1)

    def stacked(queries: Node, keys: Node) -> Node:
        return combine("where", is_keys, g.broadcast_to(keys, shape), g.broadcast_to(queries, shape))

    is_bad = g.Reduce((g.broadcast_to(_any(*faults), shape),), (shape[0], ONE), bool_, "maximum", (1,))
    flag = g.broadcast_to(ix.Check((g.cast(is_bad, int64), is_bad), is_bad.shape, int64, fault), shape)
    empty = stacked(
        combine("where", is_given, g.Literal((), (count,), int64, 0), tokens), g.Literal((), (count,), int64, 0)
    )
    given = stacked(combine("where", is_given, placed(lists["q_starts"], 0), tokens), k_starts)
    both = combine("where", combine("equal", flag, 0), given, empty)
    return {role: g.reshape(g.part(both, 0, as_size(k), ONE), (count,)) for k, role in enumerate(RAGGED)}


def _any(*conditions: Node) -> Node:
    return reduce(partial(combine, "bitwise_or"), conditions)


def _outside(x: Node, extent: Size) -> Node:
    return combine("less_equal", extent, g.cast(x, uint64))


def _anywhere(x: Node) -> Node:
    axes = tuple(range(len(x.shape)))
    return g.reshape(g.Reduce((x,), g.reduced_shape(x.shape, axes), bool_, "maximum", axes), (ONE,))
