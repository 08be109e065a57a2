"""Turns a decoder's graph into one step of generation: attention goes through a paged cache, and a token is drawn."""

from __future__ import annotations

from dataclasses import replace

from bucketc.frontend.context import standing_at, tracing
from bucketc.frontend.operations import elementwise, indexing, joining, views
from bucketc.frontend.operations.attention import Options, over_pages
from bucketc.frontend.operations.randomness import sample_among
from bucketc.frontend.tensor import Tensor
from bucketc.frontend.trace import assemble
from bucketc.ir.dtypes import DType, float64, int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.graph import Graph
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, SizeLike
from bucketc.transformers.scheduler import MAX_SEQUENCES, PAGE_SIZE

PAGES, WIDTH, RANKED = (sizes.dim(name).size for name in ("pages", "pages_in_sequence", "ranked"))


def step_graph(decoder: Graph) -> Graph:
    """Its inputs are those of a `Batch`, the tokens of the step before, and the caches.

    Its results are the tokens, and the caches.
    """
    ids, _, last = decoder.inputs
    tokens, count = ids.shape[1], last.shape[0]

    def given(name: str, *shape: SizeLike, dtype: DType = int64) -> Tensor:
        inputs.append(g.Input((), tuple(map(sizes.as_size, shape)), dtype, name))
        return Tensor(inputs[-1])

    def cached(*parts: Tensor) -> list[Tensor]:
        """The pages of each, with the new rows written. Parts of one shape share an array, and so a launch."""
        cache = given(
            f"cache{len(caches)}", PAGES * PAGE_SIZE, len(parts), *parts[0].node.shape[1:], dtype=parts[0].dtype
        )
        caches.append(written := indexing.at(cache)[slots].set(joining.stack(parts, axis=1)))
        pages = Tensor(g.reshape(written.node, (PAGES, sizes.as_size(PAGE_SIZE), *cache.node.shape[1:])))
        return [pages[:, :, k] for k in range(len(parts))]

    def paged(node: g.Node) -> g.Node:
        if ids in node.args:
            return replace(node, args=tuple(known.node if arg is ids else arg for arg in node.args))
        if not isinstance(node, Attention):
            return node
        q, k, v = (_by_token(node.operands[role]) for role in "qkv")
        keys, values = cached(k, v) if k.node.shape == v.node.shape else (*cached(k), *cached(v))
        sinks = Tensor(g.flattened(node.operands["sinks"])) if "sinks" in node.operands else None
        options = Options(node.scale, node.diagonal, node.horizon, node.softcap, sinks)
        result = over_pages(q, keys, values, starts, table, lengths, options)
        return g.reshape(views.moveaxis(result, 0, 1).node, node.shape)

    inputs, caches = list(decoder.inputs), list[Tensor]()
    with tracing() as found, standing_at("Generator"):
        found.requirements |= {str(each.condition): each for each in decoder.requirements}
        found.measures += decoder.measures
        slots, starts = given("slots", tokens), given("starts", count + 1)
        lengths, keys, top_k = given("lengths", count), given("keys", count, 2), given("top_k", count)
        temperature, top_p = (given(name, count, dtype=float64) for name in ("temperature", "top_p"))
        given("ranked", RANKED, ZERO)
        table, before, own = given("page_table", count, WIDTH), given("drawn_before", MAX_SEQUENCES), Tensor(ids)
        known = elementwise.where(own < 0, before[elementwise.maximum(-1 - own, 0)], own)
        graph = decoder.rewrite(paged)
        (logits,), found.measures = graph.outputs, list(graph.measures)
        drawn = sample_among(Tensor(logits), keys, temperature, top_k, top_p, sizes.minimum(RANKED, logits.shape[1]))
    step = assemble(inputs, [drawn.node, *(cache.node for cache in caches)], found, decoder.ranges)
    return replace(step, returns_tuple=True)


def _by_token(x: g.Node) -> Tensor:
    """From (1, key heads, heads for each, tokens, size) to (tokens, heads, size)."""
    heads = Tensor(g.reshape(x, (sizes.product(x.shape[:-2]), *x.shape[-2:])))
    return Tensor(views.moveaxis(heads, 0, 1).node)
