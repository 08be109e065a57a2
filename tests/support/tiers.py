"""The marker `slow_except`, which leaves a sample of a test's cases in `make test`."""

import pytest


def mark_slow_cases(items):
    """`items` are all the cases of one test. The marker names whole parts of their ids, as `cpu` or `cpu-float32`."""
    if marker := items[0].get_closest_marker("slow_except"):
        quick = {name: [item for item in items if f"-{name}-" in f"-{item.callspec.id}-"] for name in marker.args}
        assert all(quick.values()), f"{items[0].originalname} lacks a case for one of {marker.args}"
        for item in set(items).difference(*quick.values()):
            item.add_marker(pytest.mark.slow)
