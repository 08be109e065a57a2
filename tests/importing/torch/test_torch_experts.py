"""Mixtures of experts, as transformers runs them."""

import pytest
import torch
import transformers
from torch.export import Dim

import bucketc as bc

pytestmark = [pytest.mark.usefixtures("lazy_cpu"), pytest.mark.slow]

SMALL = {"vocab_size": 50, "hidden_size": 32, "num_attention_heads": 4, "num_key_value_heads": 2, "use_cache": False}
SMALL |= {"num_hidden_layers": 2, "intermediate_size": 48, "initializer_range": 0.2}
EXPERTS = {"num_experts": 12, "num_experts_per_tok": 3, "moe_intermediate_size": 32, "head_dim": 8}


@pytest.mark.parametrize(
    ("kind", "options", "way"),
    [("mixtral", {}, "grouped_mm"), ("mixtral", {}, "batched_mm"), ("qwen3_moe", EXPERTS, "grouped_mm")],
)
@torch.no_grad()
def test_one_compile_matches_eager_with_no_wait(kind, options, way):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, **SMALL, **options)
    model = transformers.AutoModelForCausalLM.from_config(config, experts_implementation=way).eval()
    program = torch.export.export(model, (torch.randint(50, (2, 9)),), dynamic_shapes=({0: Dim.AUTO, 1: Dim.AUTO},))
    fn = bc.compile(bc.from_torch(program), target="cpu")
    assert len(fn.module.plan.stages) == 1
    for ids in (torch.randint(50, shape) for shape in [(1, 1), (3, 17), (2, 200)]):
        torch.testing.assert_close(fn(ids), model(ids).logits, atol=1e-4, rtol=1e-4)
