"""Seeded arrays, and the ways in which one can lie in memory."""

import zlib

import numpy as np

from bucketc.ir.dtypes import as_dtype


def random_array(shape, dtype="float32", seed=0):
    """Floats are multiples of 1/16, so that a sum is exact in any order and one missed element shows."""
    dtype = as_dtype(dtype)
    rng = np.random.default_rng([seed, zlib.crc32(repr(tuple(shape)).encode())])
    values = rng.integers(0 if dtype.kind in "ub" else -48, 2 if dtype.kind == "b" else 49, shape, np.int8)
    return np.array(values / np.float32(16) if dtype.is_float else values, dtype.dtype)


LAYOUTS = ("dense", "misaligned", "padded", "odd_padded", "transposed", "every_other", "reversed")


def with_layout(array, layout):
    """The same values, lying differently in memory."""
    if layout == "dense" or not array.ndim:
        return array
    *outer, last = array.shape
    if layout == "misaligned":
        result = np.zeros(array.size + 1, array.dtype)[1:].reshape(array.shape)
    elif layout in ("padded", "odd_padded"):
        result = np.zeros((*outer, last + (16 if layout == "padded" else 3)), array.dtype)[..., :last]
    elif layout == "transposed":
        result = np.zeros(array.shape[::-1], array.dtype).T
    elif layout == "swapped" and outer:
        result = np.zeros((*outer[:-1], last, outer[-1]), array.dtype).mT
    elif layout == "every_other":
        result = np.zeros((*outer, 2 * last), array.dtype)[..., ::2]
    else:
        result = np.flip(np.zeros(array.shape, array.dtype))
    result[...] = array
    return result
