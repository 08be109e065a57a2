"""`Encoder` gives each sequence of a packed batch what the model gives it alone."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers as tf
from support import H100, random_array
from support.checkpoints import from_hub
from support.torch_models import SIZES, TEXT, VOCABULARY, make_model

import bucketc as bc
from bucketc.ir.graph.attention import Attention
from bucketc.pipeline import build
from bucketc.reference.evaluator import evaluate
from bucketc.runtime.simulated import SimulatedGpu
from bucketc.transformers.packing import packed
from bucketc.transformers.tokens import token_ids

pytestmark = pytest.mark.usefixtures("lazy_cpu")

BERT = SIZES | TEXT | {"initializer_range": 0.15}
SMALL_T5 = {"vocab_size": VOCABULARY, "d_model": 32, "d_kv": 8, "d_ff": 48, "num_layers": 2, "num_heads": 4}
SPECIAL = {"pad_token_id": 0, "cls_token_id": 1, "sep_token_id": 2}
MODELS = {
    "bert": lambda: tf.BertForMaskedLM(tf.BertConfig(**BERT)),
    "roberta": lambda: tf.RobertaModel(tf.RobertaConfig(**BERT)),  # Its positions are running totals.
    "mpnet": lambda: tf.MPNetModel(tf.MPNetConfig(**BERT)),  # It has a relative bias, and spells attention out.
    "modernbert": lambda: tf.ModernBertModel(tf.ModernBertConfig(**BERT, **SPECIAL, local_attention=8)),
    "t5": lambda: tf.T5Model(tf.T5Config(**SMALL_T5)),
}


def alone(model, ids):
    own = model.get_encoder() if model.config.is_encoder_decoder else model.base_model
    with torch.no_grad():
        return own(input_ids=torch.tensor([ids], device=model.device))[0][0]


@pytest.mark.slow_except("roberta-cpu")
@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("name", MODELS)
def test_each_sequence_gets_what_it_would_alone(name, device):
    torch.manual_seed(0)
    model = MODELS[name]().eval().to(device)
    encoder = bc.transformers.Encoder(model)
    for lengths in [(5, 1, 29, 0, 12), (1,), (0, 0)]:
        sequences = [torch.randint(VOCABULARY, (n,)).tolist() for n in lengths]
        states = encoder(sequences)
        assert [each.shape for each in states] == [(n, 32) for n in lengths]
        for ids, own in zip(sequences, states, strict=True):
            torch.testing.assert_close(own, alone(model, ids) if ids else own[:0], atol=2e-5, rtol=0)
    nodes = encoder.function.module.plan.graph.nodes
    assert [node.is_ragged for node in nodes if isinstance(node, Attention)] == [True, True]


@pytest.mark.slow
def test_bad_sequences():
    encoder = bc.transformers.Encoder(make_model("bert", "sdpa"), freeze=False)
    assert encoder([]) == []
    for sequences, error, words in [
        ([[1], [1] * 33], ValueError, "sequence 1 has 33 tokens"),
        ([[1, 2], [], [3, 50]], IndexError, "sequence 2 has the id 50"),
        ([[-1]], IndexError, "sequence 0 has the id -1"),
        (["some text"], TypeError, "token ids"),
        ([1, 2], TypeError, "token ids"),
        ([[1.0]], TypeError, "token ids"),
    ]:
        with pytest.raises(error, match=words):
            encoder(sequences)


@pytest.mark.slow
@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_a_position_that_comes_of_the_ids_is_checked_in_every_call(device):
    model = MODELS["roberta"]().eval().to(device)
    encoder, length = bc.transformers.Encoder(model), model.config.max_position_embeddings
    encoder([[model.config.pad_token_id] * length])  # Padding takes no position.
    with pytest.raises(IndexError, match="out of range"):
        encoder([[5] * length])


@pytest.mark.slow
def test_only_a_batch_with_the_longest_sequence_so_far_is_waited_for(monkeypatch):
    encoder, waits = bc.transformers.Encoder(MODELS["bert"]().eval()), []
    monkeypatch.setattr(bc.Function, "check", lambda _: waits.append(length))
    for length in (9, 9, 4, 12, 10):
        encoder([[3], [5] * length])
    assert waits == [9, 12]


def test_bad_models():
    for model, words in [("bert-base-uncased", "not str"), (make_model("bert", "sdpa").train(), r"eval\(\)")]:
        with pytest.raises(TypeError, match=words):
            bc.transformers.Encoder(model)


TABLE = random_array((9, 8), "float32")


def graph_of(change):
    def model(ids):
        x = change(bc.asarray(TABLE)[ids])
        return bc.attention(x, x, x)

    return bc.trace(model, bc.Spec((1, "L"), "int64"))


@pytest.mark.parametrize(
    "change",
    [
        lambda x: x - bc.mean(x, axis=1, keepdims=True),
        lambda x: x / x.shape[1],
        lambda x: bc.flip(x, axis=1),
        lambda x: x + bc.flip(bc.arange(x.shape[1], dtype="float32"))[:, None],
        lambda x: bc.roll(x, 1, axis=1),
        lambda x: x + x[:, :1],
        lambda x: x[:, bc.arange(x.shape[1]) // 2],
        lambda x: bc.cumulative_sum(x, axis=1),
        lambda x: x @ x.mT @ x,
        lambda x: bc.softmax(x, axis=1),
        lambda x: x.reshape(1, 8, x.shape[1]).mT,
    ],
)
def test_a_model_that_mixes_its_tokens_in_other_ways_is_refused(change):
    with pytest.raises(NotImplementedError, match="cannot run packed"):
        packed(graph_of(change))


@pytest.mark.slow
def test_a_packed_graph_runs_on_a_gpu():
    graph = graph_of(lambda x: x + bc.arange(x.shape[1], dtype="float32")[:, None] / 8)
    fn, ids = build(packed(graph), {}, SimulatedGpu(H100)), np.array([[3, 1, 4, 1, 5]])
    got = fn(ids, np.array([0, 1, 0, 1, 2]), np.array([0, 2, 5], "int32"), np.empty((3, 0), "int32"))
    for own in (slice(0, 2), slice(2, 5)):
        torch.testing.assert_close(got[:, own], evaluate(graph, [ids[:, own]])[0], atol=1e-5, rtol=0)


@pytest.mark.slow
def test_the_example_finds_each_answer(capsys):
    from_hub("sentence-transformers/all-MiniLM-L6-v2", "*.json", "vocab.txt", "model.safetensors")
    example = runpy.run_path(str(Path(__file__).parents[3] / "examples/sentence_embeddings.py"), run_name="__main__")
    answers = [line.removeprefix("  -> ") for line in capsys.readouterr().out.splitlines() if "->" in line]
    assert answers == example["DOCUMENTS"][::-1]


@pytest.mark.parametrize(
    "sequence", [[True, False], np.ones(2, bool), torch.ones(2), [[1]], [1, None], [1 << 63], "", b"ab", {1: 2}, {1}]
)
def test_what_is_not_taken_for_ids(sequence):
    with pytest.raises(TypeError, match="lists of token ids"):
        token_ids("Encoder", [sequence])


@pytest.mark.parametrize("sequence", [(3, 4), range(3, 5), np.array([3, 4], "uint8"), list(torch.tensor([3, 4]))])
def test_what_is_taken_for_ids(sequence):
    assert [each.tolist() for each in token_ids("Encoder", [sequence, []])] == [[3, 4], []]
