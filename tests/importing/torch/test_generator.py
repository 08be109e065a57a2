"""`Generator` gives each prompt what transformers gives it alone, whatever else it is serving."""

import runpy
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest
import torch
import transformers as tf
from support import H100
from support.checkpoints import checkpoint, from_hub
from support.lazy_function import LazyFunction
from support.torch_models import SIZES, VOCABULARY, make_model

import bucketc as bc
from bucketc import cli
from bucketc.ir.graph.nodes import Constant, Parameter
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.runtime.simulated import SimulatedGpu
from bucketc.transformers import Generator, generator
from bucketc.transformers.quantizing import round_to_codes

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)]
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SMALL = SIZES | {"vocab_size": VOCABULARY, "max_position_embeddings": 64, "initializer_range": 0.2}
SMALL |= {"bos_token_id": 1, "eos_token_id": 2, "pad_token_id": 0}
GROUPED = SMALL | {"num_key_value_heads": 2, "head_dim": 16, "intermediate_size": 64}
WINDOWS = {"sliding_window": 5, "layer_types": ["sliding_attention", "full_attention"]}
MODELS = {
    "llama": lambda: tf.LlamaForCausalLM(tf.LlamaConfig(**GROUPED)),
    "gpt2": lambda: tf.GPT2LMHeadModel(tf.GPT2Config(**SMALL)),
    "qwen3": lambda: tf.Qwen3ForCausalLM(tf.Qwen3Config(**GROUPED)),
    "gemma3": lambda: tf.Gemma3ForCausalLM(tf.Gemma3TextConfig(**GROUPED, **WINDOWS, tie_word_embeddings=False)),
    "phimoe": lambda: tf.PhimoeForCausalLM(tf.PhimoeConfig(**GROUPED, num_local_experts=2, sliding_window=9)),
    "mixtral": lambda: tf.MixtralForCausalLM(tf.MixtralConfig(**GROUPED, num_local_experts=4)),
}


def small(name, device="cpu"):
    torch.manual_seed(0)
    return MODELS[name]().eval().to(device)


def prompts(*lengths):
    return [torch.randint(3, VOCABULARY, (n,), generator=torch.manual_seed(n)).tolist() for n in lengths]


def greedy(model, prompt, count):
    tokens = torch.tensor([prompt], device=model.device)
    with torch.no_grad():
        for _ in range(count):
            tokens = torch.cat([tokens, model(tokens, use_cache=False).logits[:, -1:].argmax(-1)], 1)
    return tokens[0, len(prompt) :].tolist()


@cache
def llama():
    """Its cache has four pages, and it takes prompts in chunks of 8 tokens."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(generator._STEP_TOKENS, "cpu", 8)
        return (model := small("llama")), Generator(model, cache_tokens=64)


@pytest.mark.slow
@pytest.mark.usefixtures("lazy_cpu")
@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", list(MODELS)[1:])
def test_each_prompt_gets_what_it_would_alone(name, device, compiles):
    model, given = small(name, device), prompts(7, 1, 40, 16)
    assert Generator(model).generate(given, 12, stop=[]) == [greedy(model, each, 12) for each in given]
    assert len(compiles) == 1


def test_requests_wait_for_pages_and_long_prompts_go_in_chunks():
    (model, serve), given = llama(), prompts(30, 3, 50, 1, 17, 9)
    assert serve.generate(given, 10, stop=[]) == [greedy(model, each, 10) for each in given]
    order = [number for number, _ in serve.stream(given, 10, stop=[])]
    assert order.index(2) > max(k for k, number in enumerate(order) if number < 2)


def test_an_answer_ends_at_a_stop_token_or_at_the_last_position():
    (model, serve), (prompt, long) = llama(), prompts(5, 62)
    wanted = greedy(model, prompt, 9)
    assert serve.generate([prompt], 9, stop=wanted[4]) == [wanted[: wanted.index(wanted[4]) + 1]]
    assert serve.generate([long], 99, stop=[]) == [greedy(model, long, 3)]
    assert serve.generate([prompt], 0) == [[]] and serve.generate([]) == []


def test_a_draw_depends_on_the_seed_and_on_nothing_else_in_the_batch():
    (model, serve), given, options = llama(), prompts(4, 20, 2), {"temperature": 1.5, "top_p": 0.95, "stop": []}
    first = serve.generate(given, 12, seed=1, **options)
    assert serve.generate(given[:1], 12, seed=1, **options) == first[:1]
    assert serve.generate(given, 12, seed=2, **options) != first
    assert serve.generate(given[:1], 12, **options, top_k=1) == [greedy(model, given[0], 12)]


def test_tokens_are_drawn_as_often_as_the_model_says():
    (model, serve), (prompt,) = llama(), prompts(2)
    with torch.no_grad():
        values, tokens = (model(torch.tensor([prompt])).logits[0, -1] / 2).topk(4)
    drawn = torch.tensor(serve.generate([prompt] * 1000, 1, temperature=2, top_k=4))
    torch.testing.assert_close((drawn == tokens).float().mean(0), values.softmax(0), atol=0.05, rtol=0)


@pytest.mark.slow
def test_streams_share_the_steps_and_one_that_is_dropped_frees_its_pages():
    (model, serve), given = llama(), prompts(3, 6, 11, 2)
    dropped = serve.stream(prompts(40), 20, stop=[])
    next(dropped), dropped.close()
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda each: serve.generate([each], 14, stop=[])[0], given))
    assert answers == [greedy(model, each, 14) for each in given]


def test_bad_requests_cost_the_others_nothing():
    (model, serve), (prompt,) = llama(), prompts(5)
    stream = serve.stream([prompt], 6, stop=[])
    tokens = [next(stream)]
    for given, options, error, words in [
        ([[1], []], {}, ValueError, "prompt 1 is empty"),
        ([[1, VOCABULARY]], {}, IndexError, f"prompt 0 has the id {VOCABULARY}"),
        ([[1] * 65], {}, ValueError, "65 tokens, but the model takes 64"),
        (["text"], {}, TypeError, "token ids"),
        ([1, 2], {}, TypeError, "token ids"),
        ([[1]], {"temperature": -1}, ValueError, "temperature"),
        ([[1]], {"top_p": 0}, ValueError, "top_p"),
        ([[1]], {"top_k": 0}, ValueError, "top_k"),
        ([[1]], {"max_new_tokens": 2.5}, TypeError, "max_new_tokens"),
    ]:
        with pytest.raises(error, match=words):
            serve.generate(given, **options)
    assert [token for _, token in (*tokens, *stream)] == greedy(model, prompt, 6)


@pytest.mark.slow
@pytest.mark.usefixtures("lazy_cpu")
def test_a_prompt_that_the_cache_cannot_hold_is_refused():
    with pytest.raises(ValueError, match="the cache holds 16"):
        Generator(small("gpt2"), cache_tokens=16).generate(prompts(17))


@pytest.mark.slow
def test_bad_models():
    mamba = tf.MambaForCausalLM(tf.MambaConfig(vocab_size=VOCABULARY, hidden_size=16, num_hidden_layers=1))
    bloom = tf.BloomForCausalLM(tf.BloomConfig(vocab_size=VOCABULARY, hidden_size=16, n_layer=1, n_head=2))
    for model, error, words in [
        (SMOL, TypeError, "not str"),
        (small("llama").train(), TypeError, r"eval\(\)"),
        (make_model("t5", "eager"), TypeError, "AutoModelForCausalLM"),
        (make_model("bert", "sdpa"), TypeError, "AutoModelForCausalLM"),
        (mamba.eval(), NotImplementedError, "cannot run MambaForCausalLM"),
        (tf.RobertaForCausalLM(tf.RobertaConfig(**SMALL, is_decoder=True)).eval(), NotImplementedError, "start at 0"),
        (bloom.eval(), NotImplementedError, "cannot run BloomForCausalLM"),
    ]:
        with pytest.raises(error, match=words):
            Generator(model)
    with pytest.raises(ValueError, match="'int8' or 'int4'"):
        Generator(small("llama"), weights="int2")


@pytest.mark.slow
def test_it_is_saved_and_loaded(tmp_path, compiles):
    (model, serve), given, path = llama(), prompts(9, 2), tmp_path / "llama.bc"
    serve.save(path)
    compiles.clear()
    for loaded in (Generator.load(path), Generator.load(path, model)):
        assert loaded.generate(given, 6) == serve.generate(given, 6)
    other = small("llama")
    for k, weight in enumerate(x for x in other.parameters() if x.ndim == 1):  # These were equal when it was saved.
        weight.data.copy_(torch.arange(len(weight)).add(k).sin())
    assert Generator.load(path, other).generate(given, 4, stop=[]) == [greedy(other, each, 4) for each in given]
    assert not compiles
    with pytest.raises(ValueError, match="that it was saved with"):
        Generator.load(path, other.bfloat16())
    bc.compile(bc.trace(bc.exp, bc.Spec(("N",), "float32")), target="cpu").save(path)
    with pytest.raises(ValueError, match="holds no Generator"):
        Generator.load(path)


@pytest.mark.slow
@pytest.mark.usefixtures("lazy_cpu")
@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(("name", "bits"), [("gpt2", 8), ("mixtral", 4)])
def test_rounded_weights(name, bits, device):
    model, rounded, given = small(name, device), small(name, device), prompts(6, 21)
    rounded.lm_head.weight = torch.nn.Parameter(rounded.lm_head.weight.clone())
    for own, weight in rounded.named_parameters():
        rows = weight.data.mT if ".c_" in own and weight.ndim > 1 else weight.data
        if weight.ndim > 1 and rows.shape[-1] % 32 == 0 and not any(x in own for x in ("embed", "wte", "wpe")):
            rows.copy_(
                torch.from_numpy(bc.dequantize(*(x.cpu().numpy() for x in round_to_codes(rows, bits)), bits=bits))
            )
    serve = Generator(model, weights=f"int{bits}")
    assert serve.generate(given, 10, stop=[]) == [greedy(rounded, each, 10) for each in given]


@pytest.mark.parametrize("bits", [4, 8])
def test_a_weight_moves_by_at_most_half_a_step(bits):
    weight = torch.randn(5, 384, generator=torch.manual_seed(0)) * torch.tensor([1, 0, 1e-3, 50, 1])[:, None]
    codes, scales, zeros = (x.numpy() for x in round_to_codes(weight, bits))
    assert scales.shape == (5, 3)
    assert (abs(bc.dequantize(codes, scales, zeros, bits=bits) - weight.numpy()) <= scales.repeat(128, 1) * 0.501).all()


@pytest.mark.slow
@pytest.mark.usefixtures("lazy_cpu")
@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", ["distilbert/distilgpt2", SMOL])
def test_real_models(name, device):
    model, given = checkpoint(name, "AutoModelForCausalLM").float().to(device), [[464, 3139, 286, 4881], [7454] * 19]
    assert Generator(model, cache_tokens=64).generate(given, 6, stop=[]) == [greedy(model, x, 6) for x in given]


@pytest.mark.slow
@pytest.mark.usefixtures("lazy_cpu")
def test_the_example_and_the_command(capsys, monkeypatch, tmp_path):
    from_hub(SMOL, "*.json", "merges.txt", "model.safetensors")
    monkeypatch.setattr("sys.argv", ["generate.py", "What is the capital of France?"])
    runpy.run_path(str(Path(__file__).parents[3] / "examples/generate.py"), run_name="__main__")
    assert "Paris" in capsys.readouterr().out
    folder = from_hub("distilbert/distilgpt2", "*.json", "merges.txt", "model.safetensors")
    assert cli.main(["generate", str(folder), "1, 2, 3, 4,", "--weights", "int8", "--max-new-tokens", "4"]) == 0
    assert "5, 6," in capsys.readouterr().out
    assert cli.main(["generate", str(tmp_path), "Hello"]) != 0
    assert "cannot load the model" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.usefixtures("lazy_cpu")
@pytest.mark.parametrize("device", DEVICES)
def test_transformers_own_generate(device, compiles):
    torch.compiler.reset()
    model, config = small("llama", device), tf.CompileConfig(backend="bucketc", dynamic=True, fullgraph=True)
    config._compile_all_devices = True
    for rows, length, count in (1, 5, 1), (1, 11, 1), (2, 7, 2), (3, 20, 2):
        ids = torch.tensor(prompts(length), device=device).repeat(rows, 1)
        options = {"cache_implementation": "static", "compile_config": config, "eos_token_id": None}
        answers = model.generate(ids, max_new_tokens=6, do_sample=False, **options)[:, length:]
        assert answers.tolist() == [greedy(model, ids[0].tolist(), 6)] * rows and len(compiles) == count


@pytest.mark.slow
@pytest.mark.usefixtures("lazy_cpu")
@pytest.mark.parametrize(
    ("name", "dtype", "weights", "kernel"),
    [("mixtral", torch.float32, "int4", "fma"), ("llama", torch.float16, None, "side_by_side")],
)
def test_the_steps_on_a_simulated_gpu(name, dtype, weights, kernel):
    serve, given = Generator(small(name).to(dtype), cache_tokens=48, weights=weights), prompts(18, 2)
    wanted, plan = serve.generate(given, 3, temperature=1, top_k=5), serve.function.module.plan
    copied = plan.graph.rewrite(
        lambda x: Constant((), x.shape, x.dtype, x.data.read()) if isinstance(x, Parameter) else x
    )
    simulated = LazyFunction(copied, plan.signature.all_ranges, device := SimulatedGpu(H100), default_rules)

    def step(*inputs, out):
        results = simulated(*(bc.Array(device.mirror(x.numpy()), device, 0) for x in inputs))
        for own, result in zip(out, results, strict=True):
            own.numpy()[...] = device.fetch(result._view)

    for pages in serve._stepper._caches:
        pages.fill_(torch.nan)
    serve._stepper._function = step
    assert serve.generate(given, 3, temperature=1, top_k=5) == wanted
    assert any(x.hits and x.kernel.startswith(kernel) for x in simulated.stats().buckets)
