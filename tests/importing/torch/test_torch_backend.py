"""`torch.compile` with our back end behaves as eager PyTorch does."""

import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
import torch
from support.torch_models import make_inputs, make_model
from torch import nn
from torch.testing import assert_close

from bucketc.torch_backend import backend, check

pytestmark = pytest.mark.usefixtures("lazy_cpu")


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def device(request):
    return request.param


@pytest.fixture(autouse=True)
def afresh():
    torch.compiler.reset()
    with torch.no_grad():
        yield


def compiled(function, dynamic=True, **options):
    return torch.compile(function, backend=backend, dynamic=dynamic, fullgraph=True, **options)


def test_the_entry_point():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    ((name, value),) = project["entry-points"]["torch_dynamo_backends"].items()
    assert name == "bucketc" and EntryPoint(name, value, "torch_dynamo_backends").load() is backend


@pytest.mark.slow
def test_a_transformer_compiles_once(device, compiles):
    model = make_model("llama", "sdpa").to(device)
    fn = compiled(model)
    for shape in [(3, 7), (2, 9)]:
        inputs = make_inputs("llama", *shape, device)
        assert_close(fn(**inputs).to_tuple(), model(**inputs).to_tuple(), atol=1e-4, rtol=1e-4)
    assert len(compiles) == 1


@pytest.mark.parametrize("dynamic", [True, False])
def test_a_change_of_weights_shows(dynamic, device):
    model = nn.Sequential(nn.Linear(4, 8), nn.LayerNorm(8), nn.GELU()).to(device)
    fn, x = compiled(model, dynamic), torch.randn(3, 4, device=device)
    for _ in range(2):
        with torch.inference_mode():
            assert_close(fn(x), model(x))
        model[0].weight.add_(torch.randn_like(model[0].weight))


def test_numbers_go_in_and_come_out(device, compiles):
    def function(x, count, shift, factor):
        return x[:count] * factor + shift, x.shape[0] * count, factor * 2

    fn = compiled(function)
    for rows, *numbers in [(7, 3, -2, 0.5), (9, 4, -5, 1.25)]:
        x = torch.randn(rows, device=device)
        assert_close(fn(x, *numbers), function(x, *numbers))
    assert len(compiles) == 1
    assert_close(fn(x, 4, 6, 0.1), function(x, 4, 6, 0.1))


def test_a_setting_may_change(device, compiles):
    class Scaled(nn.Module):
        def forward(self, x):
            return x * self.changing_factor

    model, x = Scaled(), torch.randn(5, device=device)
    fn = compiled(model)
    for model.changing_factor in (0.5, 1.5, 2.5, 3.5):
        assert_close(fn(x), x * model.changing_factor)
    assert len(compiles) <= 2


def test_a_graph_with_no_tensor_argument(device):
    assert_close(compiled(lambda n: torch.arange(n, device=device) * 2)(5), torch.arange(5, device=device) * 2)


def test_inputs_are_written_back(device):
    def function(cache, new, past):
        before = cache.sum()
        cache[1, past : past + new.shape[0]] = new
        new.mul_(2)
        return before, cache[1], cache.sum()

    ours = [torch.randn(2, 9, device=device), torch.randn(3, device=device)]
    theirs, version = [x.clone() for x in ours], ours[0]._version
    results = compiled(function)(*ours, 4)
    assert_close((results, ours), (function(*theirs, 4), theirs))
    assert results[1].data_ptr() == ours[0][1].data_ptr() and ours[0]._version > version


def test_a_write_that_another_input_would_see_is_refused():
    fn, x = compiled(lambda a, b: a.add_(1) + b), torch.zeros(8)
    assert fn(x[:4], x[4:]).tolist() == [1] * 4
    with pytest.raises(ValueError, match="overlaps"):
        fn(x[:4], x[2:6])


@pytest.mark.slow
def test_strides_and_shared_memory_are_those_of_eager(device):
    def function(x):
        y = x + 1
        return x.T * 2, y, y[1:, ::2], x[2:].T, x.sum(0).expand(3, -1), (x * 3).split(2, 1)[1]

    fn = compiled(function)
    for rows in (5, 7):
        x = torch.randn(rows + 1, 4, device=device)[1:]
        results = fn(x)
        assert_close(results, function(x), check_stride=True)
        assert results[2].data_ptr() == results[1][1].data_ptr() and results[3].data_ptr() == x[2].data_ptr()


def test_an_index_out_of_range_is_reported_once(device):
    fn = compiled(nn.Embedding(5, 4).to(device))
    with pytest.raises(IndexError):
        fn(torch.tensor([0, 5], device=device))
        assert device == "cuda", "on the CPU the call itself raises"
        check()
    fn(torch.tensor([0, 4], device=device))
    check()


@pytest.mark.slow
def test_autocast():
    model, x = nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 2)), torch.randn(3, 4)
    with torch.autocast("cpu", torch.bfloat16):
        assert_close(compiled(model)(x), model(x), atol=0.02, rtol=0.02)


def test_gradients_are_refused():
    with torch.enable_grad(), pytest.raises(Exception, match=r"only does inference.*torch\.no_grad"):
        compiled(nn.Linear(2, 2))(torch.ones(3, 2))


def test_options():
    x = torch.ones(3)
    assert_close(compiled(lambda x: x + 1, options={"stream_fusion": True})(x), x + 1)
    with pytest.raises(Exception, match="only the options"):
        compiled(lambda x: x + 2, options={"max_autotune": True})(x)


@pytest.mark.slow
@pytest.mark.skipif(torch.__version__ < "2.13", reason="an older Dynamo cannot capture them")
@pytest.mark.parametrize("norm_first", [False, True])
def test_the_fused_layers_of_torch_nn(norm_first):
    layer = nn.TransformerEncoderLayer(8, 2, 12, batch_first=True, norm_first=norm_first).eval()

    def function(x, padding):
        y = layer(x, src_key_padding_mask=padding)
        return layer.self_attn(y, y, y, key_padding_mask=padding, need_weights=norm_first)

    inputs = torch.randn(3, 5, 8), torch.arange(5) >= torch.tensor([[5], [2], [4]])
    assert_close(compiled(function)(*inputs), function(*inputs))
