"""The survey's programs are what people write, so each must import and be right. Nothing is timed here."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from benchmarks.survey import measure
from benchmarks.survey.catalogue import SURVEY
from benchmarks.survey.forms import FORMS
from benchmarks.survey.program import LEAST_BYTES, MOST_BYTES
from benchmarks.vision.forms import LAYERS
from bucketc.ir.targets import Gpu

NAMES = [draw.__name__ for own in FORMS.values() for draw in own]


def small(program):
    """At sizes that take no time, and that the form allows."""
    rng = Random(program.name)
    drawn = ({name: rng.randint(5, 40) for name in program.form.ranges} for _ in range(1000))
    return replace(program, shapes=[next(filter(program.form.allows, drawn))])


@pytest.mark.slow_except("rotary")
@pytest.mark.parametrize("number", range(len(NAMES)), ids=NAMES)
def test_a_program_of_each_form_is_right(number, lazy_cpu):
    program = SURVEY.program(0, number, "cpu")
    assert all(LEAST_BYTES <= program.bytes_moved(sizes) <= MOST_BYTES for sizes in program.shapes)
    contest = measure.Contest(program := small(program), "cpu", ())
    assert contest.fault(program.random_inputs(program.shapes[0], "cpu")) is None


@pytest.mark.slow_except("stem")
@pytest.mark.parametrize("number", range(len(LAYERS.draws)), ids=[draw.__name__ for _, draw in LAYERS.draws])
def test_a_layer_of_each_form_is_right(number, lazy_cpu):
    program = LAYERS.program(0, number, "cpu")
    contest = measure.Contest(program := replace(program, shapes=[dict.fromkeys(program.form.ranges, 9)]), "cpu", ())
    assert contest.fault(program.random_inputs(program.shapes[0], "cpu")) is None


def test_a_wrong_result_is_noticed():
    program = small(SURVEY.program(0, NAMES.index("gate"), "cpu"))
    contest = measure.Contest(program, "cpu", ())
    right = contest.ours
    contest.ours = lambda *inputs: right(*inputs) * 1.001
    assert "off by" in contest.fault(program.random_inputs(program.shapes[0], "cpu"))


def test_the_cost_model_needs_no_gpu():
    cases = list(measure.estimated(SURVEY.program(0, NAMES.index("norm"), "cuda"), Gpu.named("sm_90")))
    assert [len(case["groups"]) for case in cases] == [1, 1]
    assert all(case["floor_us"] < case["us"]["bucketc"] < 10 * case["floor_us"] for case in cases)


def test_worker_processes_can_be_given_the_catalogue():
    assert pickle.loads(pickle.dumps(SURVEY)).draws == SURVEY.draws
