"""Runs a CPU function with its arrays beside pages that cannot be touched."""

import ctypes
import mmap

import numpy as np
from support import with_layout


def fenced(array, at_end):
    """A copy with the same strides, beside a page that no access survives."""
    low, high = np.lib.array_utils.byte_bounds(array)
    size = -(-(high - low) // mmap.PAGESIZE) * mmap.PAGESIZE
    memory = np.frombuffer(mmap.mmap(-1, size + 2 * mmap.PAGESIZE), np.uint8)
    for fence in (0, mmap.PAGESIZE + size):
        assert not ctypes.CDLL(None).mprotect(ctypes.c_void_p(memory.ctypes.data + fence), mmap.PAGESIZE, 0)
    start = mmap.PAGESIZE + (size - high + low) * at_end + array.ctypes.data - low
    copy = np.ndarray(array.shape, array.dtype, memory, start, array.strides)
    copy[...] = array
    return copy


def check_within_fences(runner, arrays, exactly=False, layout="dense"):
    (runner.check_exactly if exactly else runner.check)(*arrays)
    want = runner.fn(*arrays)
    want = want if isinstance(want, tuple) else (want,)
    for at_end in (False, True):
        outs = tuple(fenced(with_layout(np.zeros_like(x), layout), at_end) for x in want)
        runner.fn(*(fenced(x, at_end) for x in arrays), out=outs)
        for got, own in zip(outs, want, strict=True):
            np.testing.assert_allclose(got.astype(float), own.astype(float), rtol=1e-2, atol=1e-3)
