"""The group of an attention node: where each operand is read, and the mask as terms."""

from __future__ import annotations

from collections.abc import Callable

from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.lower.fusion.draft import Home, scalar_term
from bucketc.lower.fusion.groups import AttentionGroup
from bucketc.lower.fusion.terms import Access, Read, Term
from bucketc.lower.passes.mask_expressions import Element, is_array, operands_of
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, Atom, Shape, Size
from bucketc.traversal import postorder

Reader = Callable[[g.Node, Shape], Access]


def attention_group(node: Attention, home: Home, read: Reader) -> AttentionGroup:
    own = node.operands
    pages, size, depth = own["k"].shape[-3:]
    entries = own["pages"].shape[1] if "pages" in own else sizes.ONE
    extents = (*node.shape[:-1], entries * size, depth, node.shape[-1])
    axes = tuple(sizes.axis(f"i{k}", extent) for k, extent in enumerate(extents))
    further = {"block": own["first"].shape[-2]} if "first" in own else {}
    if node.is_ragged:
        further = {"token": node.shape[-2], "page": pages, "slot": size}
        further |= {"sequence": own["q_starts"].shape[0], "entry": entries}
    places = {name: sizes.axis(name, extent) for name, extent in further.items()}
    *batch, member, query, key, inner, column = map(_along, axes)
    at = {"token": query, "page": ZERO, "slot": key, "sequence": ZERO, "entry": ZERO, "block": ZERO}
    at |= {name: _along(axis) for name, axis in places.items()}
    row, line = (*batch, member, at["token"]), (*batch, at["page"], at["slot"])
    indices = {"q": (*row, inner), "k": (*line, inner), "v": (*line, column), "sinks": (*batch, member, ZERO, ZERO)}
    indices |= dict.fromkeys(("first", "stop"), (*batch, ZERO, at["block"], ZERO))
    indices |= dict.fromkeys(("q_starts", "k_starts"), (at["sequence"],)) | {"pages": (at["sequence"], at["entry"])}
    arrays = {role: read(x, indices[role]) for role, x in own.items() if role != "mask"}
    mask = _expression((own["mask"], (*batch, member, query, key)), read) if "mask" in own else None
    options = node.scale, node.diagonal, node.horizon, node.softcap
    return AttentionGroup(axes, arrays, mask, home.at((*row, column)), *options, places, provenance=node.provenance)


def _along(axis: Atom) -> Size:
    return ZERO if axis.extent == 1 else axis.size


def _expression(mask: Element, read: Reader) -> Term:
    terms: dict[Element, Term] = {}
    for element in postorder([mask], operands_of):
        args, node = tuple(terms[each] for each in operands_of(element)), element[0]
        terms[element] = Read((), node.dtype, read(*element)) if is_array(node) else scalar_term(*element, args)
    return terms[mask]
