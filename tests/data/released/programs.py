"""What the files in this folder were made from. It uses only public names, and must not change."""

from typing import Any, NamedTuple

import numpy as np

import bucketc as bc

WEIGHT = np.arange(4, dtype="float32")
RANGES = {"M": bc.Dim(1, 64)}
LOG = [{"M": 2, "count": 95}, {"M": 40, "count": 5}]
X, Y = ({"name": name, "shape": [8], "dtype": "float32"} for name in "xy")
STREAMS = [
    {"op_type": "Add", "stream_id": 1, "params": [X, X, Y]},
    {"op_type": "EVENT.SEND", "stream_id": 1, "event_id": 1},
    {"op_type": "EVENT.RECV", "stream_id": 2, "event_id": 1},
    {"op_type": "Mul", "stream_id": 2, "params": [X, Y, X]},
]


def scaled(x):
    return x * WEIGHT


def scaled_graph():
    return bc.trace(scaled, bc.Spec(("M", 4), "float32"))


def mixed(x, at):
    """It has most kinds of node."""
    joined = bc.concat([x[1:], x[at] * WEIGHT + 1])
    scores = bc.softmax(joined @ x.T) + bc.arange(x.shape[0], dtype="float32") / x.shape[0]
    patched = bc.at(x)[at].set(bc.cumulative_sum(x, axis=1)[:1])
    return bc.max(scores, axis=0), bc.attention(x, patched, x).reshape(-1), bc.searchsorted(WEIGHT, x)


def looked_up(x, at):
    """It has each kind of term that the other tuned programs lack."""
    return bc.roll(x, 1) + x[at] * 2 + bc.astype(bc.arange(x.shape[0]) + bc.searchsorted(at, at), "float32")


class AddOne:
    source = "__device__ void add(int tile, int thread, float* out, const float* x) { out[thread] = x[thread] + 1; }"
    entry = "add"

    def shape(self, x):
        return x.shape, x.dtype

    def launch(self, x):
        return 1, 32

    def parameters(self, out, x):
        return [out, x]

    def reference(self, x):
        return x + 1


class Program(NamedTuple):
    """Its tuning has a region for each 8 sizes of `R`, up to 64."""

    function: Any
    shapes: list
    dtypes: list
    others: tuple = ()  # Sizes of `S` that between them reach every layout variant.

    def graph(self):
        return bc.trace(self.function, *map(bc.Spec, self.shapes, self.dtypes))

    @property
    def ranges(self):
        return {"R": (1, 64)} | ({"S": (min(self.others), max(self.others))} if self.others else {})


FLOAT, TWO = ["float32"], ["float32"] * 2
TUNED = {
    "elementwise": Program(lambda x: -x, [("R",)], FLOAT),
    "lookups": Program(looked_up, [("R",), ("R",)], ["float32", "int64"]),
    "bias": Program(lambda x, y: (x.reshape(-1, 3) + y).reshape(-1), [("3 * R",), (3,)], TWO),
    "transpose": Program(lambda x, y: x.T + y, [(4, "R"), ("R", 4)], TWO),
    "rows": Program(lambda x: bc.softmax(x), [("R", "S")], FLOAT, (3, 4)),
    "columns": Program(lambda x: bc.sum(x, axis=0), [("R", 8)], FLOAT),
    "scan": Program(lambda x: bc.cumulative_sum(x, axis=1), [("R", 8)], FLOAT),
    "linear": Program(lambda a, w: a @ w.T, [(2, 1024), ("R", 1024)], ["bfloat16"] * 2),
    "product": Program(lambda a, b: a @ b, [(2, 64), (64, "R")], TWO),
}


def strategies():
    own = bc.strategies
    return {
        "Auto": own.Auto(batch_invariant=True),
        "Single": own.Single(),
        "Edges": own.Edges(M=[5, 20]),
        "Multiples": own.Multiples(M=24),
        "PowersOfTwo": own.PowersOfTwo("M", max_buckets=3),
        "Fitted": own.Fitted(LOG, max_buckets=2),
        "Pinned": own.Pinned("flat", threads=64, unroll=3),
    }


def public_objects(folder):
    """By the names under which api.txt lists their members."""
    graph, tensors = scaled_graph(), []
    bc.trace(lambda x: tensors.append(x) or x, bc.Spec((2, 2), "float32"))
    fn = bc.compile(graph, {"M": 2}, target="cpu", strategy=bc.strategies.Single())
    return {
        "graph": graph,
        "spec": bc.Spec(("M",), "float32"),
        "dim": bc.Dim(),
        "tensor": tensors[0],
        "fn": fn,
        "stats": fn.stats(),
        "bucket": fn.stats().buckets[0],
        "group": fn.module.groups[0],
        "kernel": fn.module.groups[0].buckets[0][1],
        "verified": fn.verify(),
        "log": bc.ShapeLog(LOG),
        "tuned": bc.strategies.Tuned(folder / "tuning_cpu.json"),
        "report": bc.compare(graph, {"one": bc.strategies.Single()}, LOG, RANGES, target="cpu", measure=False),
    }
