"""Models whose sizes come from data, or that draw random numbers."""

import pytest
import torch
import torch.nn.functional as F
from support.torch_models import Calls
from torch.export import Dim

import bucketc as bc
from bucketc.torch_backend import backend

pytestmark = pytest.mark.usefixtures("lazy_cpu")


def sliced(x, i):
    n = i[0, 0].item()
    return x[:n] * 2, x[n - 2 :].sum(0)


def sized(x, i):
    n = i.sum().item()
    torch._check(n <= 500)
    return torch.arange(n) + x[0, 0], x.new_ones(n + 1, 2)


def split(x, i):
    counts = torch.bincount(i[:, 0], minlength=3)
    return [part.sum(0) for part in x.split(counts[:3].tolist())]


CASES = {
    "masks": lambda x, i: (x[i > 0], x[i[:, 0] > 0].sum(1), x.masked_select(x > 0), x.index_put((i > 0,), -x[i > 0])),
    "nonzero": lambda x, i: (i.nonzero(), *torch.where(x > 1)),
    "unique": lambda x, i: (
        *i.unique(return_inverse=True, return_counts=True),
        i.unique_consecutive(),
        i.narrow(1, 0, 2).unique(dim=0),
    ),
    "counts": lambda x, i: (x.repeat_interleave(i[:, 0], 0), torch.bincount(i[0], x[0].double())),
    "slices": sliced,
    "items": sized,
    "split": split,
}


def inputs(*shape):
    return torch.randn(shape), torch.randint(3, shape)


def exported(function, *example):
    axes = tuple(dict.fromkeys(range(x.ndim), Dim.AUTO) for x in example)
    graph = bc.from_torch(torch.export.export(Calls(function), example, dynamic_shapes=(axes,)))
    return bc.compile(graph, target="cpu")


def by_dynamo(function, *_):
    torch.compiler.reset()
    return torch.compile(function, backend=backend, dynamic=True, fullgraph=True, options={"fallback": False})


@pytest.mark.slow_except("masks", "items")
@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("way", [exported, by_dynamo])
def test_it_matches_eager(way, name):
    torch.manual_seed(0)
    fn = way(CASES[name], *inputs(4, 5))
    for given in (inputs(3, 4), inputs(9, 23)):
        torch.testing.assert_close(list(fn(*given)), list(CASES[name](*given)), atol=1e-4, rtol=1e-4)


def test_what_the_model_asserts_of_a_size_is_checked():
    fn = exported(sized, *inputs(4, 5))
    for value, message in (100, "asserts that .* <= 500"), (-1, "negative"):
        with pytest.raises(ValueError, match=message):
            fn(torch.ones(3, 3), torch.full((3, 3), value))


def test_an_item_that_is_only_a_value_needs_no_wait():
    assert len(exported(lambda x, i: x * i.sum().item(), *inputs(4, 5)).module.plan.stages) == 1


def test_an_input_is_written_beside_a_size_from_data():
    x = torch.tensor([1.0, -2, 3])
    assert by_dynamo(lambda x: x.mul_(2)[x > 0])(x).tolist() == [2, 6] and x.tolist() == [2, -4, 6]


@pytest.mark.parametrize("way", [exported, by_dynamo])
def test_each_call_draws_anew_and_follows_the_seed(way):
    x = torch.zeros(50)
    fn = way(lambda x: (torch.rand_like(x), torch.rand_like(x)), x)
    torch.manual_seed(3)
    first, second = fn(x), fn(x)
    torch.manual_seed(3)
    assert all(map(torch.equal, first, fn(x)))
    assert torch.cat([*first, *second]).unique().numel() > 195


WEIGHTS = torch.tensor([0.1, 0.0, 0.6, 0.3])
DRAWS = {
    "normal": lambda x: torch.randn_like(x) * 2 + torch.normal(x + 1, 3.0) + x.clone().normal_(5, 1),
    "uniform": lambda x: x.clone().uniform_(-1, 3) + x.clone().exponential_(2),
    "integers": lambda x: torch.randint(-2, 5, x.shape) + torch.bernoulli(x + 0.25),
    "permutation": lambda x: (torch.randperm(len(x)) - torch.arange(len(x))).abs() / len(x),
    "dropout": lambda x: F.dropout(x + 1, 0.3) + F.alpha_dropout(x + 1, 0.2, True) + F.rrelu(x - 1, training=True),
    "multinomial": lambda x: torch.multinomial(WEIGHTS.expand(len(x), 4), 2) @ torch.tensor([1, 4]),
    "with replacement": lambda x: torch.multinomial(WEIGHTS, len(x), True),
    "attention": lambda x: F.scaled_dot_product_attention(x[:, None], x[:3, None], x[:3, None] + 1, dropout_p=0.5),
}


@pytest.mark.slow_except("normal", "multinomial")
@pytest.mark.parametrize("name", DRAWS)
def test_the_distribution_is_pytorchs(name):
    """By the Kolmogorov-Smirnov distance, which passes this limit once in a million."""
    torch.manual_seed(0)
    x = torch.zeros(20000)
    ours, theirs = (
        f(x).flatten().double().round(decimals=4).sort()[0] for f in (exported(DRAWS[name], x), DRAWS[name])
    )
    below = [torch.searchsorted(each, torch.cat([ours, theirs]), right=True) for each in (ours, theirs)]
    assert (below[0] - below[1]).abs().max() / len(x) < 2.7 * (2 / len(x)) ** 0.5
