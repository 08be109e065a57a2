"""The gamma, error, Bessel and Chebyshev families."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

from bucketc.frontend.operations import elementwise, views
from bucketc.frontend.tensor import Tensor
from bucketc.importing import special_functions as special
from bucketc.importing.torch.conversions import converted
from bucketc.importing.torch.rules.table import OperatorCall, refuse, rule
from bucketc.ir.dtypes import float64, int64

_HIGHEST_ORDER = 8  # Beyond it the series would need more terms.


def _in_float64(function: Callable[[Any], Any], call: OperatorCall, x: Tensor) -> Any:
    return call.typed(function(converted(x, float64)))


_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "lgamma special_gammaln": special.log_gamma,
    "digamma special_digamma special_psi": partial(special.polygamma, 0),
    "erfinv special_erfinv": special.inverse_erf,
    "special_erfcx": special.scaled_erfc,
    "special_log_ndtr": special.log_normal_cdf,
    "special_ndtri": special.inverse_normal_cdf,
    "i0 special_i0 special_modified_bessel_i0": partial(special.bessel_i, 0, False),
    "special_i1 special_modified_bessel_i1": partial(special.bessel_i, 1, False),
    "special_i0e": partial(special.bessel_i, 0, True),
    "special_i1e": partial(special.bessel_i, 1, True),
    "special_spherical_bessel_j0": lambda x: elementwise.where(
        abs(x) == math.inf, 0, elementwise.where(x == 0, 1, elementwise.sin(x) / x)
    ),
}
for _names, _function in _FUNCTIONS.items():
    rule(_names)(partial(_in_float64, _function))


def _chebyshev(kind: str, is_shifted: bool, call: OperatorCall, x: Any, degree: Any) -> Any:
    wide, whole = views.broadcast_arrays(*(converted(call.typed(each), float64) for each in (x, degree)))
    return call.typed(special.chebyshev(kind, 2 * wide - 1 if is_shifted else wide, elementwise.trunc(whole)))


for _kind, _prefix in product("tuvw", ("", "shifted_")):
    rule(f"special_{_prefix}chebyshev_polynomial_{_kind}")(partial(_chebyshev, _kind, bool(_prefix)))


@rule("polygamma special_polygamma")
def _polygamma(call: OperatorCall, order: int, x: Tensor) -> Any:
    refuse(order > _HIGHEST_ORDER, f"an order above {_HIGHEST_ORDER}")
    return _in_float64(partial(special.polygamma, order), call, x)


@rule("mvlgamma special_multigammaln")
def _multivariate_log_gamma(call: OperatorCall, x: Tensor, count: int) -> Any:
    terms = (special.log_gamma(converted(x, float64) - k / 2) for k in range(count))
    return call.typed(sum(terms) + count * (count - 1) / 4 * math.log(math.pi))


@rule("frexp")
def _frexp(call: OperatorCall, x: Tensor) -> Any:
    """A logarithm may be off by one near a power of two, which the fraction then shows."""
    wide = converted(x, float64)
    is_plain = elementwise.isfinite(wide) & (wide != 0)
    guess = elementwise.where(is_plain, elementwise.floor(elementwise.log2(abs(wide))) + 1, 0)
    half = elementwise.floor(guess / 2)
    fraction = wide * 2.0**-half * 2.0 ** (half - guess)
    error = elementwise.where(is_plain, (abs(fraction) >= 1).astype(int64) - (abs(fraction) < 0.5).astype(int64), 0)
    return [call.typed(fraction * 2.0**-error), (guess + error).astype("int32")]
