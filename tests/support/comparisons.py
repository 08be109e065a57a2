"""Whether two arrays agree."""

import numpy as np

from bucketc.ir.dtypes import as_dtype


def epsilon(dtype):
    return float(as_dtype(dtype).finfo.eps)


def assert_close(got, want, ulps, context=str):
    """Within some ulps of each value, plus as many of a typical one, which allows for cancellation."""
    assert (got.shape, got.dtype) == (want.shape, want.dtype)
    if not as_dtype(want.dtype).is_float:
        np.testing.assert_array_equal(got, want)
        return
    tolerance = ulps * epsilon(want.dtype)
    smallest = 2.0**-24 if want.dtype == np.float16 else 0
    got, want = got.astype(np.float64), want.astype(np.float64)
    finite = np.abs(want[np.isfinite(want)])
    allowed = tolerance * (finite.mean() if finite.size else 0) + smallest
    if not np.allclose(got, want, tolerance, allowed, equal_nan=True):
        np.testing.assert_allclose(got, want, tolerance, allowed, err_msg=context())


def assert_same_bits(got, want, name=""):
    """Equal, with NaN equal to NaN, and -0.0 not equal to 0.0."""
    assert (got.shape, got.dtype) == (want.shape, want.dtype), name
    if as_dtype(want.dtype).is_float:
        got, want = got.astype(np.float64), want.astype(np.float64)
        np.testing.assert_array_equal(np.signbit(got) | np.isnan(got), np.signbit(want) | np.isnan(want), name)
    np.testing.assert_array_equal(got, want, name)
