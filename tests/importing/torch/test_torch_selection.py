"""Operators that sort, search or accumulate match eager PyTorch at several shapes on one compile."""

import pytest
import torch
import torch.nn.functional as F
from support.torch_models import Calls
from torch.export import Dim

import bucketc as bc

pytestmark = pytest.mark.usefixtures("lazy_cpu")

BAGS = torch.tensor([0, 2, 2])
CASES = {
    "sort": lambda x, i: (*x.sort(dim=0, descending=True, stable=True), x.argsort(), x.msort()),
    "topk": lambda x, i: (*x.topk(2), *x.topk(1, 0, largest=False), *x.kthvalue(2, keepdim=True)),
    "median": lambda x, i: (x.median(), *x.median(1), x.log().median(0)[0], x.log().nanmedian(1)[0]),
    "search": lambda x, i: (torch.searchsorted(x.sort()[0], x, right=True), torch.bucketize(x, x[0].sort()[0])),
    "index_add": lambda x, i: (x.index_add(0, i[:, 0], x, alpha=2), x.index_put((i[:, 0], i[:, 1]), x[:, 0], True)),
    "scatter_reduce": lambda x, i: [
        x.scatter_reduce(1, i, x, way, include_self=own)
        for way, own in [("mean", False), ("amax", False), ("prod", True)]
    ],
    "embedding_bag": lambda x, i: [
        F.embedding_bag(i[0, :3], x[:3, :3], BAGS, mode=way, padding_idx=1) for way in ("sum", "mean", "max")
    ],
    "chebyshev": lambda x, i: [
        getattr(torch.special, f"{shift}chebyshev_polynomial_{kind}")(x.round(decimals=1).double(), degree)
        for shift, kind, degree in [("", "t", i * 4 - 1), ("", "u", 5), ("shifted_", "v", i * 1.5), ("", "w", i + 6)]
    ],
    "histc": lambda x, i: (x.histc(4, -1, 1), x.histc(3)),
    "masked_scatter": lambda x, i: (x.masked_scatter(i > 0, x + 1), torch.nonzero_static(i, size=7)),
    "composites": lambda x, i: (
        x.ravel(),
        torch.atleast_3d(x),
        *x.aminmax(dim=1),
        *torch.std_mean(x),
        torch.cdist(x, x * 2, 1),
    ),
    "elementwise": lambda x, i: (x.erfc(), x.log().fmax(x), x.fmin(x.log()), x.angle(), x.round(decimals=1)),
}


@pytest.mark.slow_except("topk", "index_add")
@pytest.mark.parametrize("name", CASES)
def test_it_matches_eager(name):
    def inputs(*shape):
        return torch.randn(shape), torch.randint(3, shape)

    torch.manual_seed(0)
    axes = {0: Dim.DYNAMIC, 1: Dim.DYNAMIC}
    program = torch.export.export(Calls(CASES[name]), inputs(4, 5), dynamic_shapes=((axes, axes),))
    fn = bc.compile(bc.from_torch(program), target="cpu")
    for given in (inputs(4, 4), inputs(9, 230)):
        torch.testing.assert_close(list(fn(*given)), list(CASES[name](*given)), equal_nan=True, atol=1e-4, rtol=1e-4)
