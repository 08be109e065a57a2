"""Whole ONNX models against ONNX Runtime, each on one compile."""

import io
import warnings

import numpy as np
import onnx
import onnxruntime
import pytest
from huggingface_hub import hf_hub_download
from support.checkpoints import from_hub

import bucketc as bc
from bucketc.ir.graph.attention import Attention

pytestmark = [pytest.mark.usefixtures("lazy_cpu"), pytest.mark.slow]

MINILM_SHAPES = [(1, 1), (2, 17), (3, 200), (8, 512)]


def size_functions(graph):
    return {atom.op for node in graph.nodes for size in node.shape for atom in size.all_atoms} - {"dim"}


def tokens(batch, length, words):
    rng = np.random.default_rng(length)
    mask = np.arange(length) < rng.integers(1, length + 1, (batch, 1))
    return {"input_ids": rng.integers(3, words, (batch, length)), "attention_mask": mask.astype(np.int64)}


def test_minilm():
    try:
        path = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    except OSError as error:
        pytest.skip(f"the model cannot be downloaded: {error}")
    graph, peer = bc.from_onnx(path), onnxruntime.InferenceSession(path)
    assert [node.name for node in graph.inputs] == ["input_ids", "attention_mask", "token_type_ids"]
    assert not size_functions(graph) and sum(isinstance(node, Attention) for node in graph.nodes) == 6
    fn = bc.compile(graph)

    def arrays(batch, length):
        given = tokens(batch, length, 30522)
        return given | {"token_type_ids": given["input_ids"] % 2}

    for shape in MINILM_SHAPES:
        np.testing.assert_allclose(fn(arrays(*shape)), peer.run(None, arrays(*shape))[0], rtol=0, atol=1e-4)
    with pytest.raises(ValueError, match="sequence_length 513 is above the 512 that this model was exported for"):
        fn(arrays(1, 513))


def exported(kind, opset):
    """A tiny transformer with random weights, as torch.onnx.export writes it."""
    import torch
    import transformers

    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 4, "intermediate_size": 24}
    sizes |= {"vocab_size": 50, "max_position_embeddings": 40, "num_key_value_heads": 2, "initializer_range": 0.3}
    model = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(kind, use_cache=False, **sizes))

    class Encoder(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.model = model

        def forward(self, ids, mask):
            return self.model(input_ids=ids, attention_mask=mask).last_hidden_state

    given, file = tokens(2, 7, 50), io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            Encoder().eval(),
            tuple(map(torch.from_numpy, given.values())),
            file,
            input_names=list(given),
            dynamic_axes={name: {0: "batch", 1: "length"} for name in given},
            opset_version=opset,
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
@pytest.mark.parametrize(("kind", "opset"), [("bert", 14), ("gpt2", 17), ("llama", 20)])
def test_what_torch_exports(kind, opset, device):
    model = exported(kind, opset)
    graph, peer = bc.from_onnx(model), onnxruntime.InferenceSession(model.SerializeToString())
    assert not size_functions(graph)
    fn = bc.compile(graph, target=device)
    for shape in [(1, 1), (3, 5), (2, 40)]:
        np.testing.assert_allclose(fn(tokens(*shape, 50)), peer.run(None, tokens(*shape, 50))[0], rtol=0, atol=1e-4)


def test_a_speech_model_whose_length_comes_from_data():
    name = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
    path = from_hub("rhasspy/piper-voices", name) / name
    fn, peer = bc.compile(bc.from_onnx(path), {"batch_size": 1}), onnxruntime.InferenceSession(path)
    for length in (7, 40):
        ids, without_noise = np.random.default_rng(0).integers(3, 120, (1, length)), np.array([0, 1, 0], "float32")
        given = {"input": ids, "input_lengths": np.array([length]), "scales": without_noise}
        np.testing.assert_allclose(fn(given), peer.run(None, given)[0], rtol=0, atol=1e-3, strict=True)
