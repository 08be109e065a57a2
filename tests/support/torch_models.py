"""Small PyTorch models with random weights, and their inputs."""

import torch
import transformers as tf
from torch import nn

VOCABULARY, POSITIONS = 50, 32


SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 48}


TEXT = {"vocab_size": VOCABULARY, "max_position_embeddings": POSITIONS, "bos_token_id": 1, "eos_token_id": 2}


MODELS = {
    "bert": (tf.BertModel, tf.BertConfig, SIZES | TEXT),
    "gpt2": (tf.GPT2LMHeadModel, tf.GPT2Config, TEXT | {"n_embd": 32, "n_layer": 2, "n_head": 4}),
    "llama": (tf.LlamaForCausalLM, tf.LlamaConfig, SIZES | TEXT | {"num_key_value_heads": 2}),
    "t5": (
        tf.T5ForConditionalGeneration,
        tf.T5Config,
        {"vocab_size": VOCABULARY, "d_model": 32, "d_kv": 8, "d_ff": 48, "num_layers": 1, "num_heads": 4},
    ),
    "vit": (tf.ViTModel, tf.ViTConfig, SIZES | {"image_size": 16, "patch_size": 4}),
}


def make_model(name, attention):
    torch.manual_seed(0)
    model, config, options = MODELS[name]
    # Weights that are large enough for attention to be far from uniform.
    return model(config(**options, initializer_range=0.15, use_cache=False, attn_implementation=attention)).eval()


def make_inputs(name, batch, length, device="cpu", dtype=torch.float32):
    if name == "vit":
        return {"pixel_values": torch.randn(batch, 3, 16, 16).to(device, dtype)}
    lengths = torch.tensor([max(length - 2 * row, 1) for row in range(batch)])
    inputs = {
        "input_ids": torch.randint(VOCABULARY, (batch, length)),
        "attention_mask": (torch.arange(length) < lengths[:, None]).long(),
    }
    if name == "t5":
        inputs["decoder_input_ids"] = torch.randint(VOCABULARY, (batch, length // 2 + 1))
    return {key: tensor.to(device) for key, tensor in inputs.items()}


class Calls(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *inputs):
        return self.function(*inputs)
