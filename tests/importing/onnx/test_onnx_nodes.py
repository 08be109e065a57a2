"""ONNX's own node tests. Each passes or is refused. A sample runs, or with BUCKETC_TEST_ONNX=all every one."""

import ast
import os
import random
import re
import warnings
from collections import Counter

import numpy as np
import onnx
import pytest
from onnx.backend.test.loader import load_model_tests
from onnx.backend.test.runner import Runner

import bucketc as bc

pytestmark = [pytest.mark.usefixtures("lazy_cpu"), pytest.mark.slow]

SAMPLE = 50


def load_cases():
    with warnings.catch_warnings(action="ignore"):
        return sorted(load_model_tests(kind="node"), key=lambda case: case.name)


def as_array(value):
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value


def imported(model, arrays):
    """The graph, with the inputs that give shapes or axes bound if the importer asks for that."""
    constants, takes_floats = {}, any(node.op_type in ("Range", "OneHot", "Resize") for node in model.graph.node)
    while True:
        try:
            return bc.from_onnx(model, constants)
        except NotImplementedError as error:
            asked = [name for each in re.findall(r"constants=(\{.*\})", str(error)) for name in ast.literal_eval(each)]
            if not asked or any(arrays[n].ndim > 1 or not (arrays[n].dtype.kind == "i" or takes_floats) for n in asked):
                raise
            constants |= {name: arrays[name] for name in asked}


def outcome(case):
    """It raises if a result is wrong."""
    for inputs, outputs in case.data_sets:
        arrays = {value.name: as_array(each) for value, each in zip(case.model.graph.input, inputs, strict=True)}
        try:
            graph = imported(case.model, arrays)
        except NotImplementedError:
            return "refused"
        given = [np.asarray(arrays[node.name]) for node in graph.inputs if node.name in arrays]
        results = bc.compile(graph, target="cpu")(*given)
        results = [np.asarray(each) for each in (results if len(outputs) > 1 else [results])]
        if len(given) < len(graph.inputs):  # It draws, and the expected numbers are those of NumPy's generator.
            assert [(x.shape, x.dtype) for x in results] == [(x.shape, x.dtype) for x in map(as_array, outputs)]
            return "random"
        Runner.assert_similar_outputs([np.asarray(as_array(each)) for each in outputs], results, case.rtol, case.atol)
    return "passed"


def test_each_node_test_passes_or_is_refused():
    cases, runs_all = load_cases(), os.environ.get("BUCKETC_TEST_ONNX") == "all"
    counts, failures = Counter(), {}
    for case in cases if runs_all else random.Random(0).sample(cases, SAMPLE):
        try:
            counts[outcome(case)] += 1
        except Exception as error:
            failures[case.name] = repr(error)
    print(dict(counts))
    assert not failures
    assert counts["passed"] >= (len(cases) * 3 // 4 if runs_all else SAMPLE * 2 // 3)
