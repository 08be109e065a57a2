"""`varlen_attn`, and the windows, softcaps and biases of real architectures."""

import pytest
import torch
import torch.nn.functional as F
import transformers as tf
from support import H100
from support.torch_models import SIZES, TEXT, VOCABULARY, Calls
from torch.export import Dim
from torch.nn.attention.varlen import AuxRequest, varlen_attn

import bucketc as bc
from bucketc.ir.graph.attention import Attention
from bucketc.pipeline import Pipeline

pytestmark = pytest.mark.usefixtures("lazy_cpu")

Q_STARTS, K_STARTS = torch.tensor([0, 2, 5]).int(), torch.tensor([0, 8, 12]).int()


@pytest.mark.parametrize("keys", ["ragged", "slots", "pages"])
def test_varlen_attn(keys):
    q, k, v = torch.randn(5, 4, 8), torch.randn(12, 2, 8), torch.randn(12, 2, 8)
    lengths = K_STARTS.diff() if keys == "ragged" else torch.tensor([6, 3]).int()
    options = {} if keys == "ragged" else {"seqused_k": lengths}
    options |= {"block_table": torch.tensor([[0, 1], [2, 0]]).int()} if keys == "pages" else {}

    def attend(q, k, v, q_starts, k_starts):
        k, v = (x.view(3, 4, 2, 8) if keys == "pages" else x for x in (k, v))
        return varlen_attn(q, k, v, q_starts, k_starts, 3, 8, window_size=(2, 0), enable_gqa=True, **options)

    given = q, k, v, Q_STARTS, K_STARTS
    got = bc.compile(bc.from_torch(torch.export.export(Calls(attend), given)), target="cpu")(*given)
    for b, length in enumerate(lengths.tolist()):
        rows, own = slice(*Q_STARTS[b : b + 2]), slice(K_STARTS[b], K_STARTS[b] + length)
        shift = length - len(q[rows])
        mask = torch.ones(len(q[rows]), length, dtype=torch.bool).tril(shift).triu(shift - 2)
        want = F.scaled_dot_product_attention(
            *(x.transpose(0, 1) for x in (q[rows], k[own], v[own])), mask, enable_gqa=True
        )
        torch.testing.assert_close(got[rows], want.transpose(0, 1))


def test_its_logsumexp_is_refused():
    attend = Calls(lambda q, starts: varlen_attn(q, q, q, starts, starts, 3, 3, return_aux=AuxRequest(lse=True))[1])
    with pytest.raises(NotImplementedError, match="result 1 of torch_attn"):
        bc.from_torch(torch.export.export(attend, (torch.randn(5, 4, 8), Q_STARTS)))


DECODER = SIZES | TEXT | {"num_key_value_heads": 2, "head_dim": 8, "sliding_window": 4, "use_cache": False}
SPECIAL = {"pad_token_id": 0, "cls_token_id": 1, "sep_token_id": 2}
# For each, the horizon, diagonal and softcap of its two layers.
MODELS = {
    "mistral": (tf.MistralModel, DECODER, [(-3, 0, None)] * 2),
    "gemma2": (tf.Gemma2Model, DECODER | {"attn_implementation": "eager"}, [(None, None, 50)] * 2),
    "gemma3": (
        tf.Gemma3TextModel,
        DECODER | {"layer_types": ["sliding_attention", "full_attention"]},
        [(-3, 0, None), (None, 0, None)],
    ),
    "modernbert": (
        tf.ModernBertModel,
        SIZES | TEXT | SPECIAL | {"local_attention": 8},
        [(None, None, None), (-4, 4, None)],
    ),
    "t5": (
        tf.T5EncoderModel,
        {"vocab_size": VOCABULARY, "d_model": 32, "d_kv": 8, "d_ff": 48, "num_layers": 2, "num_heads": 4},
        [(None, None, None)] * 2,
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", MODELS)
def test_no_mask_or_bias_of_a_model_is_stored(name):
    kind, options, layers = MODELS[name]
    torch.manual_seed(0)
    model = kind(kind.config_class(**options, initializer_range=0.15)).eval()
    wrapped = Calls(lambda ids, mask: model(input_ids=ids, attention_mask=mask)[0])
    wrapped.model = model

    def inputs(batch, length):
        return torch.randint(VOCABULARY, (batch, length)), (
            torch.arange(length) < length - 2 * torch.arange(batch)[:, None]
        ).long()

    axes = {0: Dim.DYNAMIC, 1: Dim.DYNAMIC}
    with torch.no_grad():
        graph = bc.from_torch(torch.export.export(wrapped, inputs(2, 7), dynamic_shapes=((axes, axes),)))
        given = inputs(3, 19)
        torch.testing.assert_close(bc.compile(graph, target="cpu")(*given), wrapped(*given), atol=2e-5, rtol=0)
    assert [(x.horizon, x.diagonal, x.softcap) for x in graph.nodes if isinstance(x, Attention)] == layers
    values = {x.atom: n for own in graph.inputs for x, n in zip(own.shape, (1, 1 << 14), strict=True)}
    stored = (x for group in Pipeline(graph, {}, H100).to_groups(graph).groups for x in group.results)
    assert max(x.elements.evaluate(values) for x in stored) <= (1 << 28) // 64
