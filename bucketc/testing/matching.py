"""`assert_matches`: a compiled function against a reference, at every edge and then at random."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError
from bucketc.importing.torch.library import pytorch
from bucketc.ir.dtypes import NDArray, as_dtype
from bucketc.lower.buckets.strategy import read_count
from bucketc.runtime.arrays.array_view import HOST
from bucketc.runtime.trials import Trial
from bucketc.runtime.verification import poisoned_outs
from bucketc.testing.cases import MAX_BYTES, Cases, Spans
from bucketc.testing.closeness import Closeness, as_numpy
from bucketc.testing.drawing import as_torch, calls, check_library, hypothesis


def assert_matches(
    fn: Any,
    reference: Callable[..., Any],
    *,
    rtol: float | None = None,
    atol: float | None = None,
    max_examples: int = 100,
    max_bytes: int = MAX_BYTES,
    values: Spans | None = None,
    library: str | None = None,
) -> None:
    """Compare `fn` with a reference in NumPy or PyTorch: on both sides of each edge, and in `max_examples` more calls.

    A failure is shrunk to a small shape, and is an AssertionError that names its bucket.
    """
    __tracebackhide__ = True
    h, closeness, count = hypothesis(), Closeness(rtol, atol), read_count("max_examples", max_examples)
    if not callable(reference):
        raise ArgumentError(f"the reference must be a function, not {type(reference).__name__}.")
    if library is not None:
        check_library(library)
    cases = Cases(fn, max_bytes, values)
    cases.fn.check()  # It says why a function for a GPU elsewhere cannot run.
    check = _Check(cases, _Reference(reference, library, cases), closeness)

    settings = h.settings(
        max_examples=count,
        deadline=None,
        database=None,
        phases=[h.Phase.generate, h.Phase.shrink],
        suppress_health_check=list(h.HealthCheck),
        report_multiple_bugs=False,
        print_blob=False,
    )

    def search(certain: Sequence[Trial]) -> None:
        __tracebackhide__ = True

        def matches(call: tuple[Trial, int]) -> None:
            __tracebackhide__ = True
            check(*call)

        settings(h.given(calls(cases, certain))(matches))()

    for trial in cases.edges:
        try:
            check(trial, 0)
        except Exception as error:
            error.add_note(f"The call is at {cases.describe(trial)}.")
            try:
                search([trial])
            except Exception as smaller:
                raise smaller from None
            raise
    search([])
    if not check.compared:
        raise AssertionError("nothing was compared, as no values were found that keep the function's indices in range.")


class _Reference:
    """A user's function of NumPy arrays, or of PyTorch tensors on the CPU or the GPU."""

    def __init__(self, function: Callable[..., Any], library: str | None, cases: Cases) -> None:
        self._function = function
        homes = ["numpy"] * (library != "torch")
        if library == "torch" or (library is None and "torch" in sys.modules):
            homes += ["cpu", *[f"cuda:{cases.device.code >> 32}"] * (cases.device.code != HOST)]
        self._homes = homes

    def __call__(self, arrays: Sequence[NDArray]) -> list[NDArray]:
        """The first kind of array that the function has taken is the one that it gets from then on."""
        errors = []
        for home in self._homes:
            try:
                results = self._call(home, arrays)
            except Exception as error:
                errors.append(error)
            else:
                self._homes = [home]
                return results
        for home, other in zip(self._homes[1:], errors[1:], strict=True):
            errors[0].add_note(f"With PyTorch tensors on {home}, the reference raised {other!r}")
        raise errors[0]

    def _call(self, home: str, arrays: Sequence[NDArray]) -> list[NDArray]:
        copies = [np.array(array, order="C") for array in arrays]  # It may write to them.
        if home == "numpy":
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore", category=RuntimeWarning):
                return _flattened(self._function(*copies))
        with pytorch().no_grad():
            return _flattened(self._function(*(as_torch(array).to(home) for array in copies)))


def _flattened(result: Any) -> list[NDArray]:
    parts = list(result.values()) if isinstance(result, dict) else result
    if isinstance(parts, tuple | list):
        return [array for part in parts for array in _flattened(part)]
    return [] if result is None else [as_numpy(result)]


class _Check:
    def __init__(self, cases: Cases, reference: _Reference, closeness: Closeness) -> None:
        self._cases, self._reference, self._closeness, self.compared = cases, reference, closeness, 0

    def __call__(self, trial: Trial, seed: int) -> None:
        __tracebackhide__ = True
        cases = self._cases
        if (arrays := cases.arrays(trial, seed)) is None:
            return
        placed = list(map(cases.placed, arrays))
        outs = poisoned_outs(cases.plan, cases.device, replace(trial, layout="dense"), ())
        results = cases.fn(*placed, out=tuple(outs) or None)
        outs = list(results) if cases.plan.returns_tuple else [results]
        cases.fn.check()
        try:
            wanted = self._reference(arrays)
        except Exception:
            if any(array.size == 0 for array in arrays):  # NumPy has no maximum of nothing, which a softmax asks for.
                return
            raise
        if len(wanted) != len(outs):
            raise AssertionError(f"the reference gives {len(wanted)} results, but the function gives {len(outs)}.")
        self.compared += 1
        if problem := self._mismatch(arrays, list(map(np.asarray, outs)), wanted):
            raise AssertionError(f"at {cases.describe(trial)}, {problem}.\n{cases.fn.explain(*placed)}")

    def _mismatch(self, arrays: list[NDArray], results: list[NDArray], wanted: list[NDArray]) -> str | None:
        """NumPy's long sums drift, in 16 bits wholly. So before we are blamed, the reference is asked in float64."""
        graph = self._cases.graph
        if not (problem := self._closeness.mismatch(graph, arrays, results, wanted)):
            return None
        wide = [array.astype(np.float64) if as_dtype(array.dtype).is_float else array for array in arrays]
        with suppress(Exception):  # A model with weights of its own takes no other dtype.
            return self._closeness.mismatch(graph, arrays, results, self._reference(wide))
        return problem
