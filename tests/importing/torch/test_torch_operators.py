"""A table of operators against eager PyTorch. Each row is exported once, and run at several sizes."""

import pytest
import torch
import torch.nn.functional as F
from support.torch_models import Calls
from torch import nn
from torch.export import Dim
from torch.testing import assert_close
from torch.utils._pytree import tree_leaves

import bucketc as bc

pytestmark = pytest.mark.usefixtures("lazy_cpu")


def masked(x):
    y = x.clone()
    y[x > 0] = 2.0
    return y


def through_views(x):
    y = x * 1
    column, flat = y.T[2], y.view(-1)
    y[:, 1::2].mul_(2)
    column.add_(1)
    y.split(4, 1)[1].unsqueeze_(0).zero_()
    y.view(-1, 2, 3).mT.contiguous().fill_(7)
    flat.sub_(0.5)
    return y, column, flat


def narrow_in_place(x):
    y = x.half()
    y *= x
    y[:, 0] = 3
    return y


def without_gradients(x):
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
        return x.round() @ x.round().T


# Each takes floats and integers from 0 to 5, both of shape (rows, 6).
ROWS = {
    "arithmetic": lambda x, i: (x + i, 2 - x, x.sub(x * 3, alpha=2), -x / 3, i / 4, 1 / x, x**2, x**3, 2**x, i**2),
    "division": lambda x, i: (
        (i - 3) // 2,
        (i - 3) % 4,
        (i - 3).fmod(2),
        x.fmod(0.7),
        x % 0.7,
        (i - 3).div(2, rounding_mode="trunc"),
        x.div(0.3, rounding_mode="floor"),
    ),
    "promotion": lambda x, i: (
        i * 0.5,
        i.int() + i[0, 0],
        x.half() * x[0, 0].round(),
        x.bfloat16() + x.half(),
        (x > 0) + (i > 2),
        (x > 0) * 2,
        i.to(torch.uint8) - i.to(torch.int8),
        i.sqrt(),
        x.double() * i,
        x.half() + x.shape[0],
        x * x.shape[0] ** -0.5,
        torch.where(x > 0, 1, 2.5),
    ),
    "functions": lambda x, i: (x.exp(), x.abs().log1p(), x.erf(), x.tanh(), x.sign(), x.floor(), x.atan2(x + 1)),
    "logic": lambda x, i: (x >= i, i != 2, i < 2.5, ~(x > 0) & (i > 1), i ^ 3, i << 1, x.logical_or(i), x.isnan()),
    "choices": lambda x, i: (x.clamp(-1, 0.5), i.clamp(min=1.5), x.masked_fill(i > 2, -1e9), x.max(x * 2), masked(x)),
    "activations": lambda x, i: (
        [f(x) for f in (F.relu, F.gelu, nn.GELU("tanh"), F.silu, F.elu, F.leaky_relu, F.softplus, F.hardswish, F.mish)]
        + [F.glu(x), F.relu6(x), F.logsigmoid(x), F.softmax(x, 0), F.log_softmax(x, 1, dtype=torch.float64)]
    ),
    "reductions": lambda x, i: (x.sum(), i.sum(0), (i > 2).sum(1), x.mean(1, True), x.prod(1), x.logsumexp(0)),
    "extremes": lambda x, i: (x.amax((0, 1)), *x.min(1), x.argmax(), x.argmin(0, True), i.any(0), (i > 0).all()),
    "statistics": lambda x, i: (x.var(1), x.std(1, unbiased=False), x.norm(dim=0), x.norm(1), F.normalize(x)),
    "scans": lambda x, i: (x.cumsum(0), (i > 1).cumsum(1), x.cumprod(1), x.diff(dim=1)),
    "views": lambda x, i: (x.view(-1, 2, 3).permute(2, 0, 1).flatten(1), x[None].expand(2, -1, -1), x.flip(0).mT),
    "slices": lambda x, i: (x[1:], x[:2], x[-2:], x[:, ::4], x[-1], x[:, -4:99], x[:-1].sum(0), x[:2].mean(0)),
    "parts": lambda x, i: (*x.chunk(4, 1), *x.split([1, 5], 1), x.unbind(1)[3], x.narrow(1, -3, 2), x.unfold(1, 3, 2)),
    "joins": lambda x, i: (torch.cat([x, torch.empty(0), i]), torch.stack([x, x * 2], 1), x.repeat(2, 1, 2), x.roll(1)),
    "pads": lambda x, i: (F.pad(x, (1, -2, 0, 3), value=2), F.pad(x, (2, 1), "reflect"), x.repeat_interleave(2, 0)),
    "lookups": lambda x, i: (
        x.gather(1, i[:, :2]),
        x[torch.arange(x.shape[0]), i[:, 0]],
        x[:, i[0]],
        x.index_select(1, i[0]),
        F.embedding(i, x.T),
        F.one_hot(i, 6),
        x.view(-1, 2, 3).diagonal(1, 1, 2),
    ),
    "updates": lambda x, i: (
        x.scatter(1, i[:, :1], x * 2),
        x.scatter(1, i, 0.5),
        x.index_fill(1, i[0], 3),
        x.index_copy(1, i[0, :1], x[:, 2:3]),
        x.select_scatter(x[:, 0], 1, 4),
        x.slice_scatter(x[:, :3], 1, 0, 6, 2),
    ),
    "creation": lambda x, i: (
        torch.arange(1, x.shape[0] * 3, 2),
        torch.arange(0, 1, 0.3),
        torch.full((x.shape[0], 2), 1.5),
        x.new_ones(x.shape[0], x.shape[0]).triu(1),
        torch.zeros_like(i),
        torch.eye(3),
        torch.linspace(0, 1, 5),
        x + torch.tensor([1, 2, 3, 4, 5, 6]),
    ),
    "products": lambda x, i: (x @ x.T, x @ x[0], torch.addmm(x[0], x.T, x, beta=2, alpha=0.5), x[0].outer(x[0])),
    "einsum": lambda x, i: torch.einsum("abi,abj->aij", x.view(-1, 2, 3), x.view(-1, 2, 3) + 1),
    "norms": lambda x, i: (
        F.layer_norm(x.view(-1, 2, 3), (2, 3), x[0].view(2, 3)),
        F.rms_norm(x, (6,), x[0]),
        F.group_norm(x.view(-1, 2, 3), 2, x[0, :2], x[0, 2:4]),
        F.batch_norm(x, x[0], x[0].abs() + 1, x[0], x[0]),
    ),
    "attention": lambda x, i: (
        F.scaled_dot_product_attention(x[None], x.repeat(2, 1)[None], x.repeat(2, 1)[None] + 1, is_causal=True),
        F.scaled_dot_product_attention(x, x, x, x @ x.T > 0, scale=0.3),
    ),
    "writes through views": lambda x, i: through_views(x),
    "a write rounds once": lambda x, i: narrow_in_place(x),
    "modes": lambda x, i: without_gradients(x),
}


def check(model, make_inputs, shapes, sizes, functional=False):
    torch.manual_seed(0)
    exported = torch.export.export(model, make_inputs(sizes[0]), dynamic_shapes=shapes)
    fn = bc.compile(bc.from_torch(exported.run_decompositions() if functional else exported), target="cpu")
    for size in sizes:
        inputs = make_inputs(size)
        with torch.no_grad():
            assert_close(tree_leaves(fn(*inputs)), tree_leaves(model(*inputs)))


def floats_and_integers(rows):
    return torch.randn(rows, 6), torch.randint(6, (rows, 6))


@pytest.mark.slow_except("arithmetic", "lookups", "reductions", "products")
@pytest.mark.parametrize("name", ROWS)
def test_operators(name):
    rows = {0: Dim.DYNAMIC}
    check(Calls(ROWS[name]), floats_and_integers, [(rows, rows)], [5, 8, 1])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["norms", "updates", "writes through views"])
def test_a_program_that_was_decomposed(name):
    rows = {0: Dim.DYNAMIC}
    check(Calls(ROWS[name]), floats_and_integers, [(rows, rows)], [5, 8], functional=True)


@pytest.mark.slow
def test_convolution_and_pooling():
    model = nn.Sequential(
        nn.Conv2d(3, 4, 3, stride=(2, 1), padding=1),
        nn.BatchNorm2d(4),
        nn.ReLU(inplace=True),
        nn.MaxPool2d(3, 2, 1),
        nn.Conv2d(4, 6, (3, 1), padding="same", dilation=2, groups=2, bias=False),
        nn.AvgPool2d(2, padding=1, count_include_pad=False),
        nn.AdaptiveAvgPool2d((None, 1)),
        nn.Flatten(2),
        nn.Conv1d(6, 2, 2, 2),
    ).eval()
    shapes = [{0: Dim.DYNAMIC, 3: Dim.DYNAMIC}]
    widths = [24, 15 if torch.__version__ >= "2.13" else 16]  # An older export fixes the width modulo 4.
    check(model, lambda size: (torch.randn(size // 8, 3, 17, size),), shapes, widths)


@pytest.mark.slow
def test_unequal_windows_transposes_and_the_places_of_maxima():
    class Windows(nn.Module):
        def __init__(self):
            super().__init__()
            self.up = nn.ConvTranspose2d(2, 4, (3, 2), 2, (1, 0), (1, 0), groups=2)

        def forward(self, x):
            pooled = F.avg_pool2d(x, (3, 2), (2, 1), 1, ceil_mode=True), *F.max_pool2d(x, 3, 1, 1, return_indices=True)
            adapted = F.adaptive_avg_pool2d(x, (3, 4)), *F.adaptive_max_pool2d(x[0], (2, 3), return_indices=True)
            return *pooled, *adapted, self.up(x)

    check(Windows().eval(), lambda size: (torch.randn(2, 2, 8, size),), [{3: Dim.DYNAMIC}], [13, 5, 24])
