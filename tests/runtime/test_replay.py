"""Long calls that repeat become launches of a CUDA graph, and give what single launches do."""

import ctypes
import itertools
import threading
from functools import partial

import numpy as np
import pytest
import torch
from support import H100, random_array

import bucketc as bc
from bucketc.ir import abi
from bucketc.pipeline import build
from bucketc.runtime.devices import function_address
from bucketc.runtime.simulated import SimulatedGpu
from bucketc.symbolic.sizes import dim

ROUNDS = 13


def chain(x):
    for _ in range(ROUNDS):
        x = bc.cumulative_sum(bc.cumulative_sum(x, axis=0), axis=1) % 1009
    return x


def expected(x):
    for _ in range(ROUNDS):
        x = x.cumsum(0).cumsum(1) % 1009
    return x


class GpuWithGraphs(SimulatedGpu):
    """A node is a copy of its launch's values, as the driver's is."""

    def __init__(self):
        super().__init__(H100)
        self.numbers, self.graphs, self.instances, self.calls = itertools.count(1), {}, {}, []
        self.is_capturing = self.refuses = False
        self._callbacks["is_capturing"] = self._guarded(lambda _, at: self._put(at, self.is_capturing), 2)
        arities = 2, 5, 3, 5, 3, 3, 2, 1, 1
        self.functions = [
            self._guarded(partial(self._noted, *x[:1]), x[1]) for x in zip(abi.GRAPH_FUNCTIONS, arities, strict=True)
        ]

    def new_replays(self):
        return abi.Replays(*map(function_address, self.functions))

    def _noted(self, name, *words):
        self.calls.append(name)
        getattr(self, f"on_{name}")(*words)

    def _put(self, at, value):
        ctypes.c_int64.from_address(at).value = value
        return value

    def _node(self, address):
        node = abi.KernelNode.from_address(address)
        places = (ctypes.c_int64 * len(self._launches[node.function or 0][0].arguments)).from_address(node.parameters)
        config = abi.LaunchConfig(node.grid, node.block, node.shared_bytes, attributes=address)
        return config, node.function or 0, np.array([ctypes.c_int64.from_address(at).value for at in places])

    def on_create(self, result, flags):
        self.graphs[self._put(result, next(self.numbers))] = {}

    def on_add(self, result, graph, before, count, node):
        self.graphs[graph][self._put(result, next(self.numbers))] = self._node(node)

    def on_connect(self, graph, first, then, edge, count):
        assert [ctypes.c_int64.from_address(at).value for at in (first, then)] == list(self.graphs[graph])[-2:]

    def on_instantiate(self, result, graph, flags):
        assert not self.refuses
        self.instances[self._put(result, next(self.numbers))] = dict(self.graphs[graph])

    def on_update(self, instance, node, values):
        self.instances[instance][node] = self._node(values)

    def on_launch(self, instance, stream):
        for config, function, words in self.instances[instance].values():
            pointers, config.stream = words.ctypes.data + 8 * np.arange(len(words)), stream
            self._launch(ctypes.addressof(config), function, pointers.ctypes.data, 0)

    def on_destroy_instance(self, instance):
        del self.instances[instance]

    def on_destroy(self, graph):
        del self.graphs[graph]


class Calls:
    """With one block of scratch memory, as a caching allocator gives."""

    def __init__(self):
        self.device = device = GpuWithGraphs()
        self.fn = build(bc.trace(chain, bc.Spec(("M", 4), "int64")), {dim("M"): bc.Dim(2, 300)}, device)
        block = device.empty((1 << 16,), bc.uint8, 0)
        device.empty = lambda shape, dtype, stream: block._replace(shape=shape)

    def __call__(self, rows, stream=0):
        """The graph functions that the call has used."""
        device, x = self.device, np.abs(random_array((rows, 4), "int64", len(self.device.records))) % 100
        views, device.calls = [device.upload(x, 0), device.upload(x * 0, 0)], []
        self.fn._prepared(views, stream)()
        device._synchronize(stream)
        np.testing.assert_array_equal(device.download(views[1], 0), expected(x))
        return device.calls


def test_a_call_that_repeats_updates_only_the_nodes_that_differ():
    call = Calls()
    assert not any(call(5) for _ in range(3)) and call(5)[-1] == "instantiate"
    assert all(set(own := call(5)) <= {"update", "launch"} and own[-1] == "launch" and len(own) <= 3 for _ in range(2))
    assert call(6)[-1] == "launch" and not call(7) and not call(7)  # Sizes that change are launched singly.
    assert call(7).count("update") > ROUNDS and not call(290) and not call(7) and call(7)[-1] == "launch"
    call.device.is_capturing = True
    assert not call(7)


@pytest.mark.slow
def test_each_stream_has_its_own_and_few_are_kept():
    call = Calls()
    for stream in call.device.new_streams(abi.MAX_REPLAYS + 2, 0)[0]:
        assert "launch" not in call(2, stream) and "instantiate" in [x for _ in range(3) for x in call(2, stream)]
    assert len(call.device.graphs) == len(call.device.instances) == abi.MAX_REPLAYS


@pytest.mark.slow
def test_a_graph_that_is_refused_changes_nothing():
    call = Calls()
    call.device.refuses = True
    assert [name for _ in range(7) for name in call(3) if name in ("instantiate", "launch")] == ["instantiate"]


@pytest.mark.gpu
def test_on_a_gpu_from_threads_on_streams_and_in_a_capture():
    weights = torch.randn(6, 3, 512, 512, device="cuda").bfloat16() / 22

    def model(x, w):
        for k in range(6):
            x = bc.attention(*(x @ w[k, j].T for j in range(3))) + x
            x = bc.layer_norm(x + bc.sum(bc.softmax(x.reshape(-1))))
        return x

    fn = bc.compile(
        bc.trace(model, bc.Spec(("M", 512), "bfloat16"), bc.Spec(weights.shape, "bfloat16")), {"M": (1, 400)}
    )
    inputs = [torch.randn(rows, 512, device="cuda").bfloat16() for rows in (3, 3, 300, 300, 301)]
    wanted, right = [fn(x, weights) for x in inputs], []
    torch.cuda.synchronize()

    def work():
        with torch.cuda.stream(torch.cuda.Stream()):
            order = [0, 1] * 8 + [2, 3] * 8 + [4, 0, 4, 4, 2]
            right.append(all(torch.equal(fn(inputs[k], weights), wanted[k]) for k in order))

    work()
    assert sum(bool(each.instance) for each in fn._replays.kept) >= 2 and not fn._replays.lock
    threads = [threading.Thread(target=work) for _ in range(4)]
    [each.start() for each in threads], [each.join() for each in threads]
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        got = fn(inputs[2], weights)
    graph.replay()
    assert right == [True] * 5 and torch.equal(got, wanted[2]) and not fn._replays.lock
