"""The verifier accepts what every pass makes, and names the node where one is wrong."""

from dataclasses import replace

import numpy as np
import pytest

import bucketc as bc
from bucketc.errors import InternalError
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.verifier import verify_graph
from bucketc.lower.passes.decompose import decompose
from bucketc.lower.passes.store_operands import store_operands
from bucketc.symbolic.sizes import ONE


def everything(x, ids):
    joined = bc.concat([bc.layer_norm(x), x[ids]]) @ np.ones((4, 4), "float32")
    return bc.at(joined)[ids].set(1.0)


LOWERED = store_operands(decompose(bc.trace(everything, bc.Spec(("M", 4), "float32"), bc.Spec(("K",), "int64"))))


def test_it_accepts_the_nodes_that_only_passes_make():
    assert {ix.Window, ix.Check, ix.Lookup, ix.Update, ix.Undefined, ix.Stored} <= set(map(type, LOWERED.nodes))
    verify_graph(LOWERED)


@pytest.mark.parametrize("kind", [ix.Window, ix.Check, ix.Lookup, ix.Update, ix.Stored, g.MatMul, g.Reduce, g.Constant])
@pytest.mark.parametrize("fault", ["shape", "dtype"])
def test_it_names_a_node_of_the_wrong_type(kind, fault):
    def damage(node):
        wrong = {"shape": (*node.shape, ONE), "dtype": bc.int8}
        return replace(node, **{fault: wrong[fault]}) if type(node) is kind else node

    with pytest.raises(InternalError, match=f"malformed at %.* = {kind.__name__}"):
        verify_graph(LOWERED.rewrite(damage))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"nodes": LOWERED.nodes[::-1]}, "before one of its operands"),
        ({"nodes": LOWERED.nodes[:-1]}, "an output"),
        ({"inputs": LOWERED.inputs[:1]}, "inputs"),
    ],
)
def test_it_finds_faults_of_the_whole(change, message):
    with pytest.raises(InternalError, match=message):
        verify_graph(replace(LOWERED, **change))
