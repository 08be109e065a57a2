"""A variance takes one pass, and is as accurate as with two."""

import dataclasses

import numpy as np
import pytest
from support import TOY, Runner

import bucketc as bc
from bucketc.lower.schedules.common.loops.reach import Reach
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed
from bucketc.symbolic.conditions import ALWAYS

ROOMY = dataclasses.replace(TOY, index_limit=1 << 20)
# Whether down columns, the reach, and how rows are split.
WAYS = [(True, Reach.VECTORS, split) for split in Split] + [(False, Reach.RAGGED, Split.LAUNCHES)]


def awkward_rows(length):
    noise = np.random.default_rng(0).standard_normal((8, length))
    outlier, trend = np.eye(1, length)[0] * 1e4, np.arange(length)
    rows = [noise[0], noise[1] + 1e4, noise[2] + outlier, noise[3] + trend, 3 + 0 * trend, noise[5] * 1e30]
    return np.array([*rows, np.where(trend == 5, np.inf, noise[6]), noise[7] * 1e-15], "float32")


@pytest.mark.parametrize("target", ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("columns, reach, split", WAYS)
def test_a_variance_in_one_pass(target, columns, reach, split):
    def policy(space):
        schedule = Streamed(space.target, reach, columns, 8 if columns else 32, 32, 2, split, 3)
        return [(ALWAYS, schedule), *default_rules(space)]

    axis = int(not columns)
    runner = Runner(target, lambda x: bc.var(x, axis=axis), (("M", "N"), "float32"), gpu=ROOMY, policy=policy)
    for length in (7, 1003):
        rows = awkward_rows(length)
        with np.errstate(all="ignore"):
            want = rows.astype("float64").var(axis=1).astype("float32")
        got = runner(rows.T.copy() if columns else rows)
        np.testing.assert_allclose(np.delete(got, 1), np.delete(want, 1), rtol=1e-6)
        np.testing.assert_allclose(got[1], want[1], rtol=5e-4)
    assert runner.fn.stats().buckets[0].hits == 2
    assert len(runner.fn.module.groups[0].cases[0][1].launches) == 1 + (split is Split.LAUNCHES)
