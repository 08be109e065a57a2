"""A cached property is worked out once, and waits for no other instance's."""

import threading
from concurrent.futures import ThreadPoolExecutor

from bucketc.lazy import cached_property


def test_two_instances_work_at_once_and_keep_their_values():
    both = threading.Barrier(2, timeout=20)

    class Slow:
        @cached_property
        def value(self):
            both.wait()
            return object()

    pair = Slow(), Slow()
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda each: each.value, pair)
    assert first is not second and [each.value for each in pair] == [first, second]
