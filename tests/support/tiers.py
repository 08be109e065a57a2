"""Puts a sample of a test's cases in `make test`, and the rest in `make test-slow`."""

import pytest


def slow_except(cases, *quick):
    """The cases for `parametrize`. A tuple holds several parameters, and its first may stand for it."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    assert all(any(each in (row, row[0]) for row in rows) for each in quick), f"some of {quick} are no cases"
    return [pytest.param(*row, marks=[] if row in quick or row[0] in quick else pytest.mark.slow) for row in rows]
