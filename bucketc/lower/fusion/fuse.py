"""Fusion: one walk from the outputs back, composing index maps on the way.

When the walk reaches a node, all its uses are known. It is computed inside the group that uses it
where that costs less than storing it once and reading it back. No pattern is matched.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.custom import Custom, Result
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.measures import Wait
from bucketc.ir.graph.provenance import Provenance
from bucketc.ir.graph.quantization import Dequantize
from bucketc.ir.graph.sorting import Argsort, SegmentTotals
from bucketc.ir.plan import Buffer, Role
from bucketc.lower.fusion.attention_group import attention_group
from bucketc.lower.fusion.draft import MAX_WRITES, Draft, Home, OneToOne, Use, reduced_extents, squeezed, volume
from bucketc.lower.fusion.groups import AnyGroup, CustomCall, Program, SegmentGroup, SortGroup
from bucketc.lower.fusion.terms import Access
from bucketc.lower.fusion.upstream import COSTLY, narrows, summarise
from bucketc.lower.passes.memory_order import MemoryOrders
from bucketc.lower.passes.views import index_over, views_of
from bucketc.symbolic import sizes
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import Atom, Shape

_COMPUTED = g.Elementwise | g.Reduce | g.MatMul | g.Scan


class Numbering:
    """Of buffers and checks. Graphs that go into one plan share one."""

    def __init__(self) -> None:
        self.checks: dict[str, int] = {}
        self._counts = Counter[str]()

    def buffer(self, role: Role, node: g.Node, inner: int | None = None) -> Buffer:
        self._counts[role] += 1
        return Buffer(role, self._counts[role] - 1, node.shape, node.dtype, inner=inner)


def fuse(graph: Graph, numbering: Numbering | None = None) -> Program:
    return _Fusion(graph, numbering or Numbering()).run()


class _Fusion:
    def __init__(self, graph: Graph, numbering: Numbering) -> None:
        self.graph, self.numbering, self.orders = graph, numbering, MemoryOrders(graph)
        self.constants = [node for node in graph.nodes if isinstance(node, g.Constant | g.Parameter)]
        self.given: dict[g.Node, Buffer] = {
            **{x: numbering.buffer("input", x, self.orders.stored(x)) for x in graph.inputs},
            **{x: numbering.buffer("constant", x) for x in self.constants},
        }
        self.outputs = tuple(numbering.buffer("output", x) for x in graph.outputs)
        self.homes: dict[g.Node, list[Home]] = defaultdict(list)
        for node, buffer in zip(graph.outputs, self.outputs, strict=True):
            if buffer.elements != 0:
                producer, views = _behind_views(node)
                self.homes[producer].append(Home(buffer, views))
        self.upstream = summarise(graph.nodes, list(self.given))
        self.uses: dict[g.Node, list[Use]] = defaultdict(list)
        self.drafts: list[Draft] = []
        self.results: dict[tuple[g.Node, int], Buffer] = {}  # Of custom calls, by number.
        self.calls: dict[Draft, AnyGroup] = {}  # Each has an empty draft, for its place in the order.
        self.waits: list[Buffer] = []
        self.consumers = Counter([*graph.outputs, *(arg for node in graph.nodes for arg in node.args)])

    def run(self) -> Program:
        for node in reversed(self.graph.nodes):
            self._place(node)
        checks = self.numbering.checks
        groups = tuple(
            self.calls.get(draft) or replace(draft.finish(checks), provenance=self._provenance(draft))
            for draft in reversed(self.drafts)
        )
        inputs = tuple(self.given[node] for node in self.graph.inputs)
        constants = {self.given[x]: x.data for x in self.constants}
        return Program(groups, inputs, self.outputs, constants, tuple(checks), waits=tuple(self.waits))

    def _provenance(self, draft: Draft) -> tuple[Provenance, ...]:
        """That of its real work, if it has any. Work on sizes alone is shared by operations all over the graph."""
        nodes = [node for node in draft.nodes if node in self.upstream]
        work = [node for node in nodes if self.upstream[node].leaves and not isinstance(node, g.View)]
        chosen = work or nodes or [use.node for _, use in draft.writes]
        return tuple(dict.fromkeys(each for node in chosen for each in node.provenance))

    def _place(self, node: g.Node) -> None:
        if isinstance(node, Custom):
            return self._call(node)
        if isinstance(node, Wait):
            self._store_by_now(node.args[0], home := self._temporary(node))
            return self.waits.insert(0, home.buffer)
        users = self._users(node)
        homes = self.homes.pop(node, [])
        if not node.args:
            for use in [use for uses in users.values() for use in uses] + self._roots(node, homes, users):
                use.draft.read(use, Home(self.given[node]) if node in self.given else None)
            return
        if not homes and self._is_worth_repeating(node, users) and all(map(self._fits, users.values())):
            self._compute([use for uses in users.values() for use in uses])
            return
        if not homes and not users:
            return
        homes = homes or [self._temporary(node, self.orders.stored(node))]
        # The first of its users to run can store it on the side, for the rest to read.
        first = max(users, key=lambda draft: draft.number, default=None)
        if isinstance(node, ix.Update):
            self._update(node, homes)
        elif isinstance(node, Attention | Argsort | SegmentTotals):
            self._copy_to_other_homes(node, homes)
            self.drafts.append(draft := Draft(len(self.drafts), ()))
            self.calls[draft] = self._own_group(node, homes[0])
        elif isinstance(node, ix.Stored) and isinstance((found := _behind_views(node.args[0]))[0], Attention):
            self.homes[found[0]] += [Home(home.buffer, found[1] + home.views) for home in homes]
        elif isinstance(node, Result):
            self._copy_to_other_homes(node, homes)
            self.results[node.args[0], node.number] = homes[0].buffer
        elif first and self._store_on_the_side(users[first], homes):
            self._compute(users.pop(first))
        else:
            self._compute(self._roots(node, homes, users))
        for draft, uses in users.items():
            for use in uses:
                draft.read(use, homes[0])

    def _is_worth_repeating(self, node: g.Node, users: dict[Draft, list[Use]]) -> bool:
        if len(users) <= 1 or isinstance(node, g.View | Dequantize):
            return True
        if isinstance(node, g.Elementwise) and node.op == "cast" and not node.shape and not narrows(node):
            return True  # To store a number on the side, a draft would have to become one row.
        is_broadcast = any(len(x.axes) < len(draft.kept + draft.reduced) for draft in users for x in users[draft])
        return self.upstream[node].recipe.beats_storing(node, len(users), is_broadcast)

    def _update(self, node: ix.Update, homes: list[Home]) -> None:
        """Give the first home the base's value, then write into it, then copy it to any other homes."""
        base, home = node.args[0], homes[0]
        self._copy_to_other_homes(node, homes)
        self.drafts.append(Draft(len(self.drafts), node.args[1].shape))
        for use in self.drafts[-1].update(node, home.buffer):
            self.uses[use.node].append(use)
        if isinstance(base, ix.Update) and self.consumers[base] == 1:
            self.homes[base].append(home)
        elif not isinstance(base, ix.Undefined):
            self._store_by_now(base, home)

    def _copy_to_other_homes(self, node: g.Node, homes: list[Home]) -> None:
        for other in homes[1:]:
            copy = self._new_root(node)
            copy.draft.writes.append((other, copy))
            copy.draft.read(copy, homes[0])

    def _store_by_now(self, node: g.Node, home: Home) -> None:
        """In a group that runs before all those made so far."""
        root = self._new_root(node)
        root.draft.writes.append((home, root))
        self.uses[node].append(root)

    def _call(self, node: Custom) -> None:
        if not any((node, k) in self.results for k in range(len(node.results))):
            return
        self.drafts.append(draft := Draft(len(self.drafts), ()))
        unused = (Result((node,), *each, k) for k, each in enumerate(node.results))
        results = [self.results.get((node, x.number)) or self._temporary(x).buffer for x in unused]
        self.calls[draft] = CustomCall(
            node.name, node.variants, tuple(map(self._in_memory, node.args)), tuple(results), provenance=node.provenance
        )

    def _own_group(self, node: Attention | Argsort | SegmentTotals, home: Home) -> AnyGroup:
        if isinstance(node, Attention):
            return attention_group(node, home, self._through_views)
        shape, source = node.args[-1].shape, index_over(node.args[-1])
        axes = tuple(sizes.axis(f"i{k}", size) for k, size in enumerate(shape))
        reads = tuple(self._through_views(x, source[: len(x.shape)]) for x in node.args)
        if isinstance(node, SegmentTotals):
            return SegmentGroup(axes, reads, home.at(source), node.op, provenance=node.provenance)
        rank = sizes.axis("rank", node.shape[-1])
        result = home.at((*source[:-1], rank.size))
        return SortGroup((*axes, rank), reads, result, node.descending, provenance=node.provenance)

    def _through_views(self, operand: g.Node, index: Shape) -> Access:
        views, base = views_of(operand)
        for view in views:
            index = view.source_index(index)
        return Access(self._in_memory(base), index)

    def _in_memory(self, node: g.Node) -> Buffer:
        """A temporary is in C's order."""
        if node in self.given:
            return self.given[node]
        if isinstance(node, Result | ix.Stored | ix.Update | Argsort) and self.orders.stored(node) is None:
            self.homes[node] = self.homes[node] or [self._temporary(node)]
            return self.homes[node][0].buffer
        self._store_by_now(node, home := self._temporary(node))
        return home.buffer

    def _new_root(self, node: g.Node) -> Use:
        self.drafts.append(Draft(len(self.drafts), node.shape))
        return self.drafts[-1].need(node, self.drafts[-1].index_over(node.shape) or ())

    def _fits(self, uses: list[Use]) -> bool:
        """Whether their draft should compute them.

        A draft that cannot take a reduction or a matmul leaves it the cast that narrows its results too. Cut any
        earlier, the values that pass between the two groups would be wider, unless they are cheap to compute again.
        """
        draft, node = uses[0].draft, uses[0].node
        reduction = self.upstream[node].reduction
        rounds_matmul = narrows(node) and self.upstream[node.args[-1]].is_unrounded_matmul
        if rounds_matmul and not (len(uses) == 1 and draft.can_multiply(uses[0])):
            return False
        if (
            narrows(node)
            and reduction
            and self.orders.is_image(node)
            and squeezed(node.shape) == squeezed(reduction.shape)
        ):
            length = sizes.product(reduced_extents(reduction))
            if not all(use.is_affine and draft.has_rows(use.axes, length) for use in uses):
                return False
        is_whole_tensor = draft.has_reductions and not draft.kept
        if is_whole_tensor and self.upstream[node].is_slow and self.upstream[node].is_unrounded_matmul:
            return False  # Each pass would do it again, where the matmul's epilogue does it once.
        recipe = self.upstream[node].recipe  # Its user may make two passes, which count as two users.
        if narrows(node) and reduction and node.shape == reduction.args[0].shape and not recipe.beats_storing(node, 3):
            for use in uses:
                kept = (i.axes for k, i in enumerate(use.index) if k not in reduction.axes)
                length = sizes.product(reduced_extents(reduction))
                if not (use.is_affine and draft.has_rows(frozenset[Atom]().union(*kept), length)):
                    return False
        return draft.can_compute(uses)

    def _users(self, node: g.Node) -> dict[Draft, list[Use]]:
        """The node's uses by draft, each index once."""
        found: dict[Draft, dict[object, Use]] = defaultdict(dict)
        for use in self.uses.pop(node, []):
            if found[use.draft].setdefault(use.key, use) is not use and not isinstance(node, g.Free):
                use.draft.forget_repeats(1)
        return {draft: list(uses.values()) for draft, uses in found.items()}

    def _compute(self, uses: list[Use]) -> None:
        for use in uses:
            for operand in use.draft.compute(use):
                self.uses[operand.node].append(operand)

    def _temporary(self, node: g.Node, inner: int | None = None) -> Home:
        return Home(self.numbering.buffer("temporary", node, inner))

    def _store_on_the_side(self, uses: list[Use], homes: list[Home]) -> bool:
        draft = uses[0].draft
        if not (self._fits(uses) and draft.has_room(writes=len(homes))):
            return False
        for use in filter(draft.is_one_to_one, uses):
            everywhere = use.axes == {*draft.kept, *([] if draft.multiplies else draft.reduced)}
            if everywhere or any(draft.has_rows(use.axes, n) for n in self.upstream[use.node].row_lengths):
                draft.keep(use.axes)
                draft.writes += [(home, use) for home in homes]
                return True
        return False

    def _roots(self, node: g.Node, homes: list[Home], users: dict[Draft, list[Use]]) -> list[Use]:
        """Uses that store the node, beside a sibling that reads the same data or in a new group."""
        roots = []
        for start in range(0, len(homes), MAX_WRITES):
            batch = homes[start : start + MAX_WRITES]
            may_join = not users or (self.drafts[-1] not in users and self._is_row_value(node, self.drafts[-1]))
            use = (self._beside_sibling(node, len(batch)) if may_join else None) or self._new_root(node)
            use.draft.leaves |= self.upstream[node].leaves
            use.draft.is_pointwise &= not self.upstream[node].row_lengths and self.upstream[node].operations < COSTLY
            use.draft.writes += [(home, use) for home in batch]
            roots.append(use)
        return roots

    def _is_row_value(self, node: g.Node, draft: Draft) -> bool:
        """Whether it comes of a reduction over rows like the draft's. Storing it early then takes little memory."""
        reduction = self.upstream[node].reduction
        if not (reduction and draft.reduced and sizes.product(node.shape) == volume(draft.kept)):
            return False
        return draft.has_rows(frozenset(draft.kept), sizes.product(reduced_extents(reduction)))

    def _beside_sibling(self, node: g.Node, writes: int) -> Use | None:
        if not self.drafts or not self.drafts[-1].leaves & self.upstream[node].leaves:
            return None
        draft = self.drafts[-1]
        if draft.multiplies and self.upstream[node].operations >= COSTLY:
            return None  # It may be the end of another matmul, in whose kernel it would be free.
        index, reduction = draft.index_over(node.shape), self.upstream[node].reduction
        if not draft.has_room(1, 1, writes):
            return None
        if index is None and reduction and isinstance(node, g.Elementwise | g.Reduce):
            index = draft.make_rows_of(reduction, node.shape)
        return draft.need(node, index) if index is not None and draft.can_compute([Use(draft, node, index)]) else None


def _behind_views(output: g.Node) -> tuple[g.Node, tuple[OneToOne, ...]]:
    """A computed output that is only reshaped, permuted or flipped afterwards is stored through those views."""
    node = output
    views: list[OneToOne] = []
    while isinstance(node, OneToOne) and (not isinstance(node, g.Slice) or node.is_flip) and len(views) < 3:
        views.append(node)
        node = node.args[0]
    views.reverse()
    return (node, tuple(views)) if _can_store(node, views) else (output, ())


def _can_store(node: g.Node, views: Sequence[OneToOne]) -> bool:
    """Reading backwards is cheaper than writing so, but a scan cannot be read backwards."""
    if any(isinstance(view, g.Slice) for view in views):
        return isinstance(node.args[0] if narrows(node) else node, g.Scan)
    return _keeps_rows(node, views) if isinstance(node, Attention) else isinstance(node, _COMPUTED)


def _keeps_rows(node: g.Node, views: Sequence[OneToOne]) -> bool:
    """Whether the node's last axis is still in one piece at the end of the views' last."""
    own = index = index_over(node)
    for view in views:
        index = view.result_index(index)
    offset = flatten(index, views[-1].shape if views else node.shape)
    return all(i.is_affine for i in index) and (not own[-1].atom or offset.coefficient(own[-1].atom) == 1)
