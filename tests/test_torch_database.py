"""PyTorch's operator database: each sample is right or refused. Some run, or all with BUCKETC_TEST_TORCH=all."""

import json
import os
from collections import Counter
from pathlib import Path

import pytest
from support import python

RUNS_ALL = os.environ.get("BUCKETC_TEST_TORCH") == "all"
# Each part is every so many operators, in a process of its own.
STEP, PARTS = (8, range(8)) if RUNS_ALL else (50, [0])


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("dtype", ["float32", "float16", "int32"] if RUNS_ALL else ["float32"])
def test_each_sample_is_right_or_refused(dtype, part, monkeypatch, record_property):
    monkeypatch.setenv("BUCKETC_CACHE_SIZE", "0")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    process = python(
        Path(__file__).with_name("operator_database.py"), "--dtype", dtype, "--start", part, "--step", STEP
    )
    text = process.communicate()[0]
    assert process.returncode == 0, text[-5000:]
    operators = [json.loads(line) for line in text.splitlines() if line.startswith('{"number"')]
    outcomes = [(kind, f"{each['name']}, {detail}") for each in operators for kind, detail in each["outcomes"]]
    counts = Counter(kind for kind, _ in outcomes)
    record_property("counts", {f"operator database, {dtype}, {kind}": count for kind, count in counts.items()})
    assert not counts["failed"], "\n".join(detail for kind, detail in outcomes if kind == "failed")
    assert counts["right"] > len(outcomes) * 0.4
