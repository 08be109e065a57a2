"""Tests of users' own functions and models. Hypothesis is imported only once a strategy is made."""

from bucketc.testing.differences import Difference, first_difference
from bucketc.testing.drawing import inputs, sizes
from bucketc.testing.matching import assert_matches

__all__ = ["Difference", "assert_matches", "first_difference", "inputs", "sizes"]
