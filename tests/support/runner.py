"""Runs one traced function on the CPU, in the simulator or on a GPU, with NumPy arrays of any layout."""

import numpy as np
from support.comparisons import assert_close
from support.devices import make_device
from support.lazy_function import LazyFunction

import bucketc as bc
from bucketc.ir.signature import Signature
from bucketc.ir.streams import Streams
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.options import read_ranges, read_strategy
from bucketc.pipeline import build
from bucketc.reference.evaluator import evaluate
from bucketc.runtime.arrays.dlpack import Array
from bucketc.runtime.devices import CpuDevice


class Runner:
    """`outline` is the plan without its kernels, which unlike `fn.module` leaves unreached buckets unbuilt."""

    def __init__(
        self,
        target,
        function,
        *specs,
        dims=None,
        gpu=None,
        policy=default_rules,
        stored=False,
        strategy=None,
        fused=False,
        whole=False,
    ):
        self.graph = bc.trace(function, *(bc.Spec(*spec) for spec in specs))
        self.graph = bc.Graph.from_json(self.graph.to_json()) if stored else self.graph
        self.device = make_device(target, gpu)
        ranges = Signature.of(self.graph, read_ranges(self.graph, dims)).all_ranges
        policy = read_strategy(strategy).policy(ranges) if strategy else policy
        if target in ("cpu", "simulator") and not (whole or fused or self.graph.measures):
            self.fn = LazyFunction(self.graph, ranges, self.device, policy)
            self.outline = self.fn.outline
        else:
            self.fn = build(self.graph, ranges, self.device, policy, streams=Streams() if fused else None)
            self.outline = self.fn.module.plan

    def place(self, array):
        """The array on the device, with its strides and its misalignment."""
        if isinstance(self.device, CpuDevice):
            return array
        return Array(self.device.mirror(array), self.device, 0)

    def fetch(self, array):
        return self.device.fetch(array._view) if isinstance(array, Array) else array

    def __call__(self, *arrays):
        results = self.fn(*map(self.place, arrays))
        return tuple(map(self.fetch, results)) if isinstance(results, tuple) else self.fetch(results)

    def check(self, *arrays, ulps=4):
        """Run, and compare with the evaluator."""
        results = self(*arrays)
        for got, want in zip(
            results if isinstance(results, tuple) else [results], evaluate(self.graph, arrays), strict=True
        ):
            assert_close(got, want, ulps, lambda: self.fn.explain(*map(self.place, arrays)))

    def check_exactly(self, *arrays):
        """For products of `random_array`s, whose sums are exact in any order."""
        got, (want,) = self(*arrays), evaluate(self.graph, arrays)
        assert (got.shape, got.dtype) == (want.shape, want.dtype)
        if not np.array_equal(got, want):
            np.testing.assert_array_equal(got, want, self.fn.explain(*map(self.place, arrays)))
