"""Helpers for the tests. Those that most tests need can be imported from here."""

from support.arrays import LAYOUTS, random_array, with_layout
from support.comparisons import assert_close, assert_same_bits, epsilon
from support.devices import H100, SMALL_HOPPER, TARGETS, TOY, TOY_AMPERE, gpu_problem, make_device, toy_cpu
from support.lazy_devices import LazyCpu, LazyGpu
from support.processes import output_of, python
from support.runner import Runner

__all__ = [
    "H100",
    "LAYOUTS",
    "SMALL_HOPPER",
    "TARGETS",
    "TOY",
    "TOY_AMPERE",
    "LazyCpu",
    "LazyGpu",
    "Runner",
    "assert_close",
    "assert_same_bits",
    "epsilon",
    "gpu_problem",
    "make_device",
    "output_of",
    "python",
    "random_array",
    "toy_cpu",
    "with_layout",
]
