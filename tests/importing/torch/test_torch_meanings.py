"""Where PyTorch's meaning is not NumPy's or bucketc's own, both ways in give PyTorch's."""

import itertools

import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch._higher_order_ops.associative_scan import associative_scan
from torch.export import Dim
from torch.nn.attention.flex_attention import flex_attention
from torch.testing import assert_close
from torch.utils._pytree import tree_leaves

import bucketc as bc
from bucketc.importing.torch.rules import table
from bucketc.ir.graph.attention import Attention
from bucketc.torch_backend import backend

pytestmark = pytest.mark.usefixtures("lazy_cpu")

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)]


class Calls(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *inputs):
        return self.function(*inputs)


def imported(function, *inputs, shapes=None):
    return bc.from_torch(torch.export.export(Calls(function), inputs, dynamic_shapes=shapes and [shapes]))


def by_export(function, *inputs):
    return bc.compile(imported(function, *inputs), target=inputs[0].device.type)(*inputs)


def by_dynamo(function, *inputs, **options):
    options |= {} if "mode" in options else {"options": {"fallback": False}}  # PyTorch takes only one of the two.
    try:
        return torch.compile(function, backend=backend, fullgraph=True, **options)(*inputs)
    except torch._dynamo.exc.BackendCompilerFailed as error:
        raise error.inner_exception from None


@pytest.fixture(params=[by_export, by_dynamo])
def run(request):
    return request.param


@pytest.fixture(autouse=True)
def afresh():
    torch.compiler.reset()
    with torch.no_grad():
        yield


def assert_as_eager(run, function, *inputs):
    for got, want in zip(tree_leaves(run(function, *inputs)), tree_leaves(function(*inputs)), strict=True):
        assert got.dtype == want.dtype
        assert_close(got.double(), want.double(), rtol=0, atol=0, equal_nan=True)


@pytest.mark.slow
@pytest.mark.parametrize("device", DEVICES)
def test_a_product_is_rounded_after_its_scale_and_bias(run, device):
    def function(q, bias):
        image, filters = q.T[None], q[:, :, None]
        return (
            torch.baddbmm(bias * torch.nan, q[None], q[None].mT, beta=0, alpha=0.125),
            torch.addmm(bias, q, q.T, beta=0, alpha=0.125),
            torch.addmm(bias, q, q.T),
            torch.addmv(bias, q, q[0], beta=2, alpha=1.25),
            torch.addbmm(bias, q.expand(2, -1, -1), q.T.expand(2, -1, -1), alpha=0.5),
            F.linear(q, q, bias),
            F.conv1d(image, filters, bias),
            F.conv1d(image.repeat(1, 2, 1), filters, bias, groups=2),
        )

    q, bias = (torch.full(*each, dtype=torch.float16, device=device) for each in [((2, 64), 40), ((2,), -51200)])
    values = [result.unique().tolist() for result in run(function, q, bias)]  # Each sum of products is 102400.
    assert values == [[12800], [12800], [51200], [25600], [51200], [51200], [51200], [51200]]


@pytest.mark.slow
def test_linear_layers_still_take_one_launch():
    def function(x, *weights):
        return [F.gelu(F.linear(x, weight, bias)) for weight, bias in zip(weights[::2], weights[1::2], strict=True)]

    inputs = [torch.ones(shape, dtype=torch.bfloat16) for shape in [(3, 200, 64), *[(128, 64), (128,)] * 2]]
    fn = bc.compile(imported(function, *inputs), arch="sm_90")
    assert len(fn.module.groups) == 2 and "in one launch for groups 0 to 1" in fn.explain()


def test_attention_by_baddbmm_is_fused_with_its_mask_as_it_is():
    def function(q, bias):
        return torch.baddbmm(bias, q, q.mT, alpha=0.25).softmax(-1) @ q

    inputs = torch.randn(2, 5, 8).half(), torch.randn(2, 1, 5).half()
    (fused,) = (node for node in imported(function, *inputs).nodes if isinstance(node, Attention))
    assert fused.args[3].dtype is bc.float16
    assert_close(by_export(function, *inputs), function(*(x.double() for x in inputs)).half(), atol=2e-3, rtol=2e-3)


def test_python_integers_wrap(run):
    def function(x):
        y = x.to(torch.int8)
        comparisons = x == -1, x < 300, y >= 200, x.int() > 2**31 + 5, x == x.shape[0] * 51 + 256
        sums = x + (-1), -1 - x, x * 300, y // 200, x % -3, x & -2, x.add(x, alpha=-1), x.clone().sub_(-1)
        fills = x.masked_fill(x > 1, -1), torch.full_like(x, -2), x.clamp(max=-2)
        return comparisons, sums, fills, (y * 1.5).to(torch.uint8)

    assert_as_eager(run, function, torch.tensor([0, 1, 100, 200, 255], dtype=torch.uint8))


def test_a_fill_must_fit():
    with pytest.raises(OverflowError, match="300 does not fit in uint8"):
        by_export(lambda x: x.clamp(max=300), torch.ones(2, dtype=torch.uint8))


@pytest.mark.slow
@pytest.mark.parametrize("device", DEVICES)
def test_which_scalars_are_rounded_to_16_bits(run, device):
    def function(x, large):
        return x * large, x * 1e5, x - 0.1, 0.1 - x, x + 70000, x % 0.1, x.fmod(0.1), x == 0.1, x.clone().mul_(large)

    x = torch.tensor([1e-3, 0.1, 3, -7, -60000], dtype=torch.float16, device=device)
    assert_as_eager(run, function, x, torch.tensor(1e5, device=device))


def test_casts_to_narrow_floats(run):
    def function(x):
        types = torch.float8_e5m2, torch.float8_e4m3fn
        casts = [each.to(dtype) for dtype in types for each in (x, x.float(), x.half(), x[:6].int())]
        return casts, [torch.zeros_like(x, dtype=dtype).copy_(x) for dtype in types], x.bfloat16()

    values = [1e6, -1e6, 464, 465, 61439, 61440, torch.inf, -torch.inf, torch.nan, 1.125 + 1e-12, 1 + 2**-8 + 1e-12]
    assert_as_eager(run, function, torch.tensor(values, dtype=torch.float64))


def test_tensors_of_rank_0_take_indices(run):
    def function(x, i):
        reads = [(x.index_select(0, k), x.gather(0, k)) for k in (i, i[0])]
        return reads, x.index_fill(0, i, 2), x.index_copy(0, i, x * 2), x.scatter(0, i[0], 3), x.unfold(0, 1, 1)

    assert_as_eager(run, function, torch.tensor(5.0), torch.tensor([0]))


def test_ranges_of_integers_with_float_ends(run):
    def function(x):
        ends = [(0.9, 7.9, 5), (-2.5, 4.3, 50), (4.3, -3, 8), (1.5, 9, 1), (0, 1, 0)]
        steps = torch.arange(-0.9, 6.1, 2.5, dtype=torch.int32) + x
        return steps, [torch.linspace(*each, dtype=x.dtype) + x for each in ends]

    assert_as_eager(run, function, torch.tensor(0))


@pytest.mark.slow
@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("shape", [(1, 2), (3, 14), (2, 140), (2,), (14,), (2, 3, 2)])
def test_interpolation_by_a_factor(shape, device):
    modes = "nearest", "nearest-exact", ("linear", "bilinear", "trilinear")[len(shape) - 1]

    def function(x):
        return [F.interpolate(x, scale_factor=factor, mode=mode) for factor in (1.4, 2.3) for mode in modes]

    x = torch.arange(float(torch.Size(shape).numel()), device=device).view(1, 1, *shape)
    assert_close(list((by_dynamo if shape == (1, 2) else by_export)(function, x)), function(x))


@pytest.mark.slow
def test_interpolation_to_a_dynamic_size():
    def function(x, like):
        nearest = [F.interpolate(x, like.shape, mode=mode) for mode in ("nearest", "nearest-exact")]
        return *nearest, *(F.interpolate(x, like.shape, mode="linear", align_corners=each) for each in (False, True))

    shapes = {2: Dim.DYNAMIC}, {0: Dim.DYNAMIC}
    fn = bc.compile(imported(function, torch.ones(1, 1, 5), torch.ones(7), shapes=shapes), target="cpu")
    for old, new in itertools.product(range(1, 48), repeat=2):
        inputs = torch.arange(float(old))[None, None], torch.ones(new)
        assert_close(fn(*inputs), function(*inputs))


def test_data_is_the_tensor_itself():
    def function(x):
        y = x.data * 2
        y.data.add_(1)
        return y

    assert_as_eager(by_dynamo, function, torch.randn(3))


TRANSFORMS = {
    "grad": lambda x: torch.func.grad(lambda y: (y * y).sum())(x),
    "vmap": lambda x: torch.vmap(torch.sum)(x),
    "flex_attention": lambda x: flex_attention(x, x, x),
    "associative_scan": lambda x: associative_scan(lambda a, b: a + b, x, 0, combine_mode="generic"),
}


@pytest.mark.skipif(torch.__version__ < "2.13", reason="an older PyTorch fails while it traces them")
@pytest.mark.slow
@pytest.mark.parametrize("name", TRANSFORMS)
def test_transforms_are_refused(run, name):
    with pytest.raises(NotImplementedError) as caught:
        run(TRANSFORMS[name], torch.randn(2, 2, 4, 16))
    assert isinstance(caught.value, bc.Error)


def test_a_dynamic_argument_that_must_be_fixed_is_refused():
    with pytest.raises(NotImplementedError, match="a dynamic number"):
        by_dynamo(torch.linalg.vector_norm, torch.ones(4), 3, dynamic=True)


def test_a_fault_in_a_rule_is_our_error_and_names_the_node(run, monkeypatch):
    monkeypatch.setitem(table._RULES, "sin", lambda call, x: [][0])
    with pytest.raises(bc.Error, match=r"node sin in test_torch_meanings.py:\d+ \(IndexError"):
        run(lambda x: x.sin(), torch.ones(2))


@pytest.mark.parametrize("mode", ["reduce-overhead", "max-autotune"])
def test_a_mode_is_accepted(mode):
    assert by_dynamo(lambda x: x + 1, torch.ones(2), mode=mode).tolist() == [2, 2]


@pytest.mark.gpu
def test_a_python_float_is_captured_in_a_cuda_graph():
    fn, x = torch.compile(lambda x, s: x * s, backend=backend, dynamic=True), torch.ones(5, device="cuda")
    for factor in (0.5, 1.5):
        assert_close(fn(x, factor), x * factor)
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        y = fn(x, 2.5)
    x.fill_(2)
    fn(x, 7.0)
    graph.replay()
    assert y.tolist() == [5] * 5


def test_a_model_may_ask_about_dtypes():
    def function(x, y):
        wide = x.to(torch.promote_types(x.dtype, torch.float32))
        return wide * 2, (x + 1).to(torch.result_type(x, y))

    inputs = torch.randn(3, dtype=torch.float16), torch.ones(3, dtype=torch.float64)
    assert_close(by_export(function, *inputs), function(*inputs))
