"""Gives each stage one wait, for one vector of all the sizes that it reads from the device."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bucketc.ir.dtypes import int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.indexed import Concat
from bucketc.ir.graph.measures import Measure, Wait
from bucketc.ir.graph.provenance import made_by
from bucketc.ir.signature import DataSizes
from bucketc.symbolic.sizes import ONE, as_size


def join_measures(graph: Graph, stages: Sequence[DataSizes]) -> Graph:
    if not stages:
        return graph
    measures, waits = {node.dim: node for node in graph.nodes if isinstance(node, Measure)}, []
    for own in ([measures[dim] for dim in stage.ranges] for stage in stages):
        with made_by(*own[0].provenance):
            vector = Concat(tuple(g.reshape(x.args[0], (ONE,)) for x in own), (as_size(len(own)),), int64, 0)
            waits.append(Wait((vector,), vector.shape, int64))
    return replace(graph, nodes=g.sort_nodes((*graph.inputs, *waits, *graph.outputs)))
