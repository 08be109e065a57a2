"""What a list of operations may say, and how each fault in one is named."""

import json
import random

import numpy as np
import pytest
from support import assert_close, random_array
from support.stream_programs import op, recv, send, tensor

import bucketc as bc
from bucketc.superkernel.entries import read_entries
from bucketc.superkernel.tracing import trace_entries

X, Y, W = random_array((4, 8)), random_array((4, 8), seed=1), random_array((8,), seed=2)
NEG = op("Neg", "a", "b")
CALLS = [
    ("mUL", [X, Y], [], X * Y),
    ("Add", [X], [2.5], X + 2.5),
    ("Add", [X, W], [], X + W),
    ("LayerNorm", [X], [0.5], bc.layer_norm(X, eps=0.5)),
    ("layer_norm", [X, W, W], [{"eps": 0.5}], bc.layer_norm(X, W, W, 0.5)),
    ("RmsNorm", [X, W], [], bc.rms_norm(X, W)),
    ("Softmax", [X], [[0]], bc.softmax(X, 0)),
    ("Gelu", [X], [{"approximate": "tanh"}], bc.gelu(X, "tanh")),
    ("MatMul", [X, Y.T], [], X @ Y.T),
    ("ReduceSum", [X], [1, {"keepdims": True}], X.sum(1, keepdims=True)),
    ("ReduceSum", [X], [[1], True], X.sum(1, keepdims=True)),
    ("MatMul", [X, Y], [False, True], X @ Y.T),
    ("Full", [], [3.0], np.full((2, 2), 3, "float16")),
    ("ArgMax", [X], [0], X.argmax(0)),
    ("Cast", [X], [], X.astype("int8")),
    ("Reshape", [X], [], X.reshape(2, 16)),
    ("Concat", [X, Y, X], [1], np.concatenate([X, Y, X], 1)),
    ("Clip", [X], [-1, 1], X.clip(-1, 1)),
    ("Pad", [X], [[[1, 0], [0, 2]], "edge"], np.pad(X, ((1, 0), (0, 2)), "edge")),
    ("Ones", [], [], np.ones((2, 3), "int16")),
    ("Full", [], [[3], 7], np.full(3, 7, "uint8")),
    ("Maximum", [X, Y], [], np.maximum(X, Y)),
    ("Unstack", [X[:2]], [], (X[0], X[1])),
]


@pytest.mark.slow
def test_operations_by_name_with_their_attributes():
    entries, arrays, pairs = [], [], []
    for name, inputs, attributes, results in CALLS:
        results = results if isinstance(results, tuple) else (results,)
        own = [*inputs, *(np.zeros_like(each) for each in results)]
        params = [tensor(None, x.shape, x.dtype.name) | {"ori_shape": x.shape, "ori_format": "ND"} for x in own]
        entries.append({"op_type": name, "stream_id": len(entries) % 3, "params": params + attributes})
        arrays += own
        pairs += zip(own[len(inputs) :], results, strict=True)
    bc.superkernel.compile(entries, target="cpu")(*arrays)
    for got, want in pairs:
        assert_close(got, want, 8)


def test_sizes_in_attributes_and_sizes_that_must_agree():
    entries = [
        op("Reshape", tensor("x", ["N", 2]), tensor("y", ["2*N"]), ["2*N"]),
        op("Neg", tensor("z", ["K"]), tensor("y", ["2*N"])),
    ]
    fn, y = bc.superkernel.compile(entries, target="cpu", dynamic_dims={"N": (1, 9)}), np.zeros(8, "float32")
    fn(x=X[:, :2], y=y, z=W)
    assert np.array_equal(y, -W)
    with pytest.raises(
        ValueError, match=r"it gives the shape \(K,\), but param 1 has \(2\*N,\) \(at entry 1 \(Neg\)\), with"
    ):
        fn(x=X[:, :2], y=y, z=W[:3])


@pytest.mark.parametrize(
    ("kind", "message", "entries"),
    [
        (ValueError, r"entry 1 \(EVENT.RECV 4\) would wait for ever", [NEG, recv(4, 1)]),
        (ValueError, r"entry 2 \(EVENT.SEND 4\) repeats entry 0", [send(4, 0), NEG, send(4, 1)]),
        (
            ValueError,
            r"cycle: entry 1 \(EVENT.RECV 1\) waits for entry 2 .* follows entry 1 [^;]*$",
            [NEG, recv(1, 0), send(1, 0)],
        ),
        (
            ValueError,
            r"cycle: entry 1 \(EVENT.RECV 1\) waits for entry 4 .*; entry 3 \(EVENT.RECV 2\) waits for entry 2 ",
            [recv(2, 9), recv(1, 0), send(2, 0), recv(2, 1), send(1, 1), NEG],
        ),
        (
            ValueError,
            r"entry 1 \(Abs\) writes the tensor 'b' on stream 1, and entry 0 \(Neg\) writes",
            [NEG, op("Abs", "c", "b", stream=1)],
        ),
        (ValueError, r"entry 1 \(Abs\) reads the tensor 'b' .* no event orders", [NEG, op("Abs", "b", "c", stream=1)]),
        (
            ValueError,
            r"writes the tensor 'a' .* \(Neg\) reads it",
            [send(1, 0), NEG, recv(1, 1), op("Abs", "c", "a", stream=1)],
        ),
        (ValueError, "writes the tensor 'b' twice", [op("BroadcastArrays", "a", "c", "b", "b")]),
        (
            ValueError,
            r"'a' is Spec\(\(4, 8\).* in entry 0 \(Neg\), but Spec\(\(8,\)",
            [NEG, op("Neg", tensor("a", [8]), "c")],
        ),
        (
            NotImplementedError,
            "entry 0: param 1: the format 'FRACTAL_NZ' is not",
            [op("Neg", "a", tensor() | {"format": "FRACTAL_NZ"})],
        ),
        (
            NotImplementedError,
            r"entry 0 \(Sofmax\): there is no such .* Did you mean softmax",
            [op("Sofmax", "a", "b")],
        ),
        (NotImplementedError, "there is no such", [op("compile", "a", "b")]),
        (
            NotImplementedError,
            "65 streams, but the limit is 64",
            [op("Neg", tensor(), tensor(), stream=k) for k in range(65)],
        ),
        (TypeError, r"\(Neg\): it gives float32, but param 1 has int8", [op("Neg", "a", tensor(dtype="int8"))]),
        (ValueError, r"it gives the shape \(4, 8\), but param 1 has \(8, 4\)", [op("Neg", "a", tensor(shape=[8, 4]))]),
        (ValueError, "the dimension 'K' is in no input's shape", [op("Neg", "a", tensor(shape=["K", 8]))]),
        (TypeError, r"\(Add\): 1 inputs and its attributes do not match \(x1, x2\)", [op("Add", "a", "b")]),
        (TypeError, "1 attributes are too many", [op("Neg", "a", "b", 3)]),
        (TypeError, "it needs an output", [op("Neg")]),
        (ValueError, "its inputs, then its outputs, then its attributes", [op("Softmax", "a", 0, tensor())]),
        (ValueError, "the key 'nmae' is unknown", [op("Neg", "a", tensor() | {"nmae": "b"})]),
        (ValueError, 'entry 1: "event_id" is missing', [NEG, {"op_type": "EVENT.SEND", "stream_id": 1}]),
        (ValueError, '"stream_id" must be an integer', [NEG | {"stream_id": "1"}]),
        (ValueError, "has no operation", []),
        (TypeError, "must be a list of entries", NEG),
        (OSError, "cannot read missing.json", "missing.json"),
    ],
    ids=lambda each: each[:30] if isinstance(each, str) else "",
)
def test_what_is_refused(kind, message, entries):
    with pytest.raises(kind, match=message) as caught:
        bc.superkernel.compile(entries, target="cpu")
    assert isinstance(caught.value, bc.Error)


def test_options():
    for text, message in [("early-start=1", "'early-start=1' is unknown"), ("stream-fusion=1:stream-fusion=0", "both")]:
        with pytest.raises(ValueError, match=message):
            bc.superkernel.compile([NEG], options=text)
    assert not bc.superkernel.compile([NEG], options=" stream-fusion = 0", target="cpu").module.plan.streams.is_fused


def test_damage_gives_one_of_our_errors():
    r, text = (
        random.Random(0),
        json.dumps([op("LayerNorm", "a", "b", 0.5), send(1, 0), recv(1, 1), op("Roll", "b", "c", 1, [0], stream=1)]),
    )
    junk, refused = [None, True, -1, 1e30, 2**70, "", "N", "c", [], [[]], {}, {"shape": 1, "dtype": 2}, [-1, "x y"]], 0
    for _ in range(1500):
        holder = entries = json.loads(text)
        while True:
            key = r.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not isinstance(holder[key], list | dict) or r.random() < 0.15:
                break
            holder = holder[key]
        holder[key] = r.choice(junk)
        try:
            trace_entries(read_entries(entries), True)
        except bc.Error:
            refused += 1
    assert 1000 < refused < 1500
