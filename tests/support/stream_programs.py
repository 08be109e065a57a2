"""Lists of operations and events: short ways to write them, random ones, and a device to run them on."""

import random

import numpy as np
from support import make_device, random_array

import bucketc as bc
from bucketc.options import read_ranges
from bucketc.pipeline import build
from bucketc.runtime.arrays.array_view import view_of_numpy
from bucketc.runtime.arrays.dlpack import Array
from bucketc.runtime.arrays.stand_ins import stage_together
from bucketc.superkernel.entries import read_entries
from bucketc.superkernel.tracing import trace_entries


def tensor(name=None, shape=(4, 8), dtype="float32"):
    return {"shape": list(shape), "dtype": dtype, "format": "ND"} | ({"name": name} if name else {})


def op(op_type, *params, stream=0):
    """The first params that are text name tensors of the usual shape."""
    count = next((k for k, each in enumerate(params) if not isinstance(each, str | dict)), len(params))
    given = [tensor(each) if isinstance(each, str) and k < count else each for k, each in enumerate(params)]
    return {"op_type": op_type, "stream_id": stream, "params": given}


def send(event, stream):
    return {"op_type": "EVENT.SEND", "stream_id": stream, "event_id": event}


def recv(event, stream):
    return {"op_type": "EVENT.RECV", "stream_id": stream, "event_id": event}


class Compiled:
    def __init__(self, target, entries, is_fused=True, gpu=None, dims=None):
        self.device = make_device(target, gpu)
        graph, streams = trace_entries(read_entries(entries), is_fused)
        self.fn = build(graph, read_ranges(graph, dims), self.device, streams=streams)

    def place(self, arrays):
        views = stage_together(list(map(view_of_numpy, arrays)), self.device, 0)
        return [Array(view, self.device, 0) for view in views]

    @property
    def launches(self):
        return [record for record in self.device.records if record.launch.name != "clear_counters"]


# All are exact on integers, so that any difference is one of order. Each takes and gives N by N.
KINDS = {
    "Add": (2, (), np.add),
    "Sub": (2, (), np.subtract),
    "Mul": (2, (), np.multiply),
    "BitwiseXor": (2, (), np.bitwise_xor),
    "Transpose": (1, ([1, 0],), np.transpose),
    "Flip": (1, (), np.flip),
    "CumSum": (1, (0,), lambda x: np.cumsum(x, 0, "int32")),
    "MatMul": (2, (), np.matmul),
    "less_its_total": (1, (), lambda x: x - x.sum(dtype="int32") + x.max(1, keepdims=True)),
}
bc.register_op("less_its_total")(lambda x: x - bc.sum(x, dtype="int32") + bc.max(x, axis=1, keepdims=True))


class RandomProgram:
    """It is made in an order of its own. Events are put where that order needs them, and then the list is shuffled."""

    def __init__(self, seed, size, count, kinds=tuple(KINDS)):
        r = random.Random(seed)
        self.streams, self.steps = [[] for _ in range(r.randint(1, 4))], []
        self.slots, is_named = r.randint(2, count + 2), r.random() < 0.5
        writers, readers, events = {}, {}, iter(r.sample(range(9999), 9999))
        for _ in range(count):
            kind, stream = r.choice(kinds), r.randrange(len(self.streams))
            *reads, write = used = [r.randrange(self.slots) for _ in range(KINDS[kind][0] + 1)]
            rivals = [writers[k] for k in used if k in writers] + readers.pop(write, [])
            for other, sends in rivals + [step[2] for step in self.steps if r.random() < 0.02]:
                if other != stream:
                    sends[:] = sends or [send(next(events), other)]
                    self.streams[stream].append([recv(sends[0]["event_id"], stream)])
            params = (tensor(f"t{k}" if is_named else None, (size, size), "int32") for k in used)
            entry, mark = op(kind, *params, *KINDS[kind][1], stream=stream), (stream, [])
            self.streams[stream] += [[entry], mark[1]]
            self.steps.append((entry, used, mark))
            writers[write] = mark
            for k in reads:
                readers.setdefault(k, []).append(mark)
        queues = [[entry for run in own for entry in run] for own in self.streams]
        turns = [k for k, queue in enumerate(queues) for _ in queue]
        self.entries = [queues[k].pop(0) for k in r.sample(turns, len(turns))]

    def memory(self, n, seed=0):
        return random_array((self.slots, n, n), "int32", seed)

    def params(self, memory):
        used = {id(entry): slots for entry, slots, _ in self.steps}
        return [memory[k] for entry in self.entries for k in used.get(id(entry), ())]

    def expected(self, memory):
        memory = memory.copy()
        for entry, (*reads, write), _ in self.steps:
            memory[write] = KINDS[entry["op_type"]][2](*memory[reads]).copy()
        return memory
