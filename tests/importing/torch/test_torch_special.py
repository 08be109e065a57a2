"""Special functions and running extremes, over their whole domains."""

import math
from functools import partial

import numpy as np
import pytest
import torch
from support import Runner, random_array
from support.torch_models import Calls

import bucketc as bc
from bucketc.frontend.operations.reductions import running
from bucketc.ir.graph.origins import Origins

S = torch.special
FUNCTIONS = [S.gammaln, S.digamma, S.erfinv, S.erfcx, S.log_ndtr, S.ndtri, S.i0, S.i1, S.i0e, S.i1e, torch.frexp]
FUNCTIONS = {f.__name__.removeprefix("special_"): f for f in FUNCTIONS}
FUNCTIONS |= {f"polygamma {n}": partial(S.polygamma, n) for n in (1, 2, 8)}


@pytest.mark.slow_except("gammaln", "erfinv")
@pytest.mark.parametrize("name", FUNCTIONS)
def test_it_matches_eager_in_float64(lazy_cpu, name):
    sizes = torch.cat([torch.logspace(-30, 2.8, 300).double(), torch.linspace(0.013, 30.1, 500).double()])
    x = torch.cat(
        [sizes, -sizes, 1 - sizes[:300], torch.tensor([0.0, 1, 2, 0.5, math.nan, 1e300], dtype=torch.float64)]
    )
    x = x[(x > 0) | ((x - x.round()).abs() > 1e-4) | x.isnan()] if "gamma" in name else x  # PyTorch is off near poles.
    fn = bc.compile(bc.from_torch(torch.export.export(Calls(FUNCTIONS[name]), (x,))), target="cpu")
    want = FUNCTIONS[name](x)
    tolerance = {"rtol": 1e-8 if "poly" in name else 1e-10, "atol": 1e-13 if "gamma" in name else 1e-15}
    torch.testing.assert_close(fn(x), tuple(want) if name == "frexp" else want, equal_nan=True, **tolerance)


@pytest.mark.slow_except("maximum")
@pytest.mark.parametrize("op", ["maximum", "minimum", "logaddexp"])
@pytest.mark.parametrize("axis", [0, 1])
def test_running_totals_of_other_kinds(target, op, axis):
    run = Runner(target, lambda x: running(op, x.node, axis), (("M", "N"), "float32"))
    assert f"cumulative_{op[:3]}" in str(Origins.of(run.graph.nodes))
    for shape in (3, 5), (70, 64), (2, 3000), (900, 3):
        x = random_array(shape, "float32") * 500
        x[0, 0], x[-1, -2] = -np.inf, np.nan
        with np.errstate(invalid="ignore"):
            np.testing.assert_allclose(run(x), getattr(np, op).accumulate(x.astype("float64"), axis), 1e-6, 1e-6)
