"""Under `torch.compile`, what is unsupported runs in eager PyTorch between compiled parts."""

import pytest
import torch

from bucketc import torch_backend

pytestmark = pytest.mark.usefixtures("lazy_cpu")


@pytest.fixture
def graphs(monkeypatch):
    """Those that the back end compiles."""
    torch.compiler.reset()
    found, real = [], torch_backend.compile
    monkeypatch.setattr(
        torch_backend, "compile", lambda graph, **options: found.append(graph) or real(graph, **options)
    )
    return found


def compiled(function, **options):
    return torch.compile(function, backend=torch_backend.backend, dynamic=True, fullgraph=True, options=options)


def spectrum(x):
    y = torch.tanh(x) * 2
    z = torch.linalg.inv(y @ y.T + torch.eye(len(y)))
    w = torch.fft.rfft(z).abs()
    return (w + 1).sum(1), y


@pytest.mark.filterwarnings("default")
def test_one_warning_names_the_operators_and_their_lines(graphs):
    fn, line = compiled(spectrum), spectrum.__code__.co_firstlineno
    with pytest.warns(UserWarning, match="eager PyTorch") as caught:
        for shape in [(3, 5), (7, 4), (9, 6)]:
            torch.testing.assert_close(fn(x := torch.randn(shape)), spectrum(x))
    (message,) = (str(each.message) for each in caught if "eager PyTorch" in str(each.message))
    assert "inv" in message and f"fallback.py:{line + 2}" in message and f"fallback.py:{line + 3}" in message
    assert len(graphs) == 2


def test_without_the_fallback_it_is_an_error(graphs):
    with pytest.raises(Exception, match="does not support"):
        compiled(spectrum, fallback=False)(torch.randn(3, 5))
    with pytest.raises(Exception, match="fallback must be True or False"):
        compiled(spectrum, fallback="no")(torch.randn(3, 5))


def writes(x, other):
    view = x[1:]
    view.mul_(2)
    other.copy_(torch.linalg.inv(x))
    view += other[1:]
    return x.sum(), view


def selects(x, other):
    return (x[x > 0.5] * 3).sum() + other * 2, torch.nonzero(torch.linalg.inv(x) > 0.1) + 1


def draws(x, other):
    return torch._standard_gamma(x * 2) + other


def casts(x, other):
    with torch.autocast("cpu", torch.bfloat16):
        y = torch.linalg.inv(x) @ other
    x = x * 2
    return y, x @ other


@pytest.mark.slow_except("writes")
@pytest.mark.filterwarnings("ignore:these run in eager")
@pytest.mark.parametrize("function", [writes, selects, draws, casts], ids=lambda function: function.__name__)
def test_results_and_writes_are_eager_pytorchs(graphs, function):
    fn = compiled(function)
    for size in (3, 5):
        given = torch.eye(size) * 3 + torch.rand(size, size), torch.rand(size, size)
        outcomes = []
        for each in (fn, function):
            torch.manual_seed(1)
            outcomes.append((each(*(own := [x.clone() for x in given])), own))
        torch.testing.assert_close(*outcomes)
    assert graphs


def test_gradients_are_still_an_error(graphs):
    with pytest.raises(Exception, match="only does inference"):
        compiled(spectrum)(torch.randn(3, 5, requires_grad=True))
