"""The size algebra and conditions against Python's integers, and the check that buckets tile."""

import itertools
import math
import operator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bucketc.errors import InternalError
from bucketc.lower.buckets.partition import verify_partition
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least, at_most, between, multiple_of
from bucketc.symbolic.facts import Facts, Interval
from bucketc.symbolic.indices import flatten, recombine, unflatten
from bucketc.symbolic.ranges import MAX_SIZE, Dim

M, N = sizes.dim("M"), sizes.dim("N")
ROW, COLUMN = sizes.axis("i", M.size), sizes.axis("j", N.size)
OPERATORS = [
    (operator.add, operator.add),
    (operator.sub, operator.sub),
    (operator.mul, operator.mul),
    (operator.floordiv, lambda a, b: a // b if b else 0),
    (operator.mod, lambda a, b: a % b if b else 0),
    (sizes.minimum, min),
    (sizes.maximum, max),
]
many = settings(max_examples=settings().max_examples * 10)


def combined(operators, left, right):
    """An expression is a Size, and a function that works it out with no algebra."""
    ours, theirs = operators
    return ours(left[0], right[0]), lambda values: theirs(left[1](values), right[1](values))


def symbols(*atoms):
    return st.sampled_from([(atom.size, operator.itemgetter(atom)) for atom in atoms])


def numbers(low, high):
    return st.integers(low, high).map(lambda k: (sizes.as_size(k), lambda values: k))


expressions = st.recursive(
    symbols(M, N) | numbers(-6, 16),
    lambda inner: st.builds(combined, st.sampled_from(OPERATORS), inner, inner),
    max_leaves=7,
)
scales = symbols(M, N) | numbers(1, 8)
indices = st.recursive(
    symbols(ROW, COLUMN) | numbers(0, 8),
    lambda inner: (
        st.builds(combined, st.just(OPERATORS[0]), inner, inner)
        | st.builds(combined, st.sampled_from(OPERATORS[2:5]), inner, scales)
    ),
    max_leaves=6,
)


@many
@given(expressions, st.integers(0, 9), st.integers(0, 9), st.sampled_from([1, 2, 4]))
def test_sizes_their_bounds_and_their_simplifications(expression, low, span, unit):
    size, plainly = expression
    facts = Facts({M.size: Interval(low, low + span)}, {N: unit})
    simple, (least, greatest) = facts.simplify(size), facts.bounds(size)
    for m, n in itertools.product(range(low, low + span + 1), range(0, 21, unit)):
        values = {M: m, N: n}
        assert least <= size.evaluate(values) == simple.evaluate(values) == plainly(values) <= greatest
        assert plainly(values) >= 0 or not sizes.is_nonnegative(size)


@many
@given(indices)
def test_indices_at_every_point(expression):
    size, plainly = expression
    joined = recombine(size)
    for m, n in itertools.product((1, 2, 5), (1, 4, 6)):
        for i, j in itertools.product(range(m), range(n)):
            values = {M: m, N: n, ROW: i, COLUMN: j}
            assert size.evaluate(values) == joined.evaluate(values) == plainly(values)


def test_a_flattened_index_comes_apart_with_no_division():
    shape = (M.size, N.size)
    assert unflatten(flatten((ROW.size, COLUMN.size), shape), shape) == (ROW.size, COLUMN.size)


coordinates = st.sampled_from([M.size, N.size, M.size * N.size, N.size % 4, 2 * M.size + 1, 9 - N.size])
bounds = st.builds(
    between, coordinates, st.integers(-2, 9) | st.just(-math.inf), st.integers(0, 30) | st.just(math.inf)
)
conditions = st.recursive(
    bounds, lambda c: st.builds(operator.or_, c, c) | st.builds(operator.and_, c, c), max_leaves=4
)


@given(conditions, conditions)
def test_conditions_are_sets(a, b):
    facts = Facts({M.size: Interval(1, 9)})
    both, either, without, loose = a & b, a | b, a - b, a.under(facts)
    for m, n in itertools.product(range(1, 10), range(14)):
        x, y, *rest = (each.holds({M: m, N: n}) for each in (a, b, both, either, without, loose))
        assert rest == [x and y, x or y, x and not y, x]


def test_the_verifier_finds_gaps_and_overlaps():
    short, long, even = at_most(N.size, 256), at_least(N.size, 257), multiple_of(N.size, 8)
    verify_partition([short & even, short - even, long], Facts())
    verify_partition([short], Facts({N.size: Interval(0, 256)}))
    for faulty, message in [
        ([short, at_least(N.size, 258)], "0 buckets claim the sizes where N == 257"),
        ([short, at_least(N.size, 256)], "2 buckets claim the sizes where N == 256"),
        ([short & even, long], "0 buckets claim .* N % 8 != 0"),
        ([short, long & at_most(M.size * N.size, 1 << 31)], "0 buckets"),
    ]:
        with pytest.raises(InternalError, match=message):
            verify_partition(faulty, Facts())


@pytest.mark.parametrize(
    "declared", [Dim(), Dim(3, 3), Dim(2, 9, 4), Dim(5, None, 3), Dim(1, MAX_SIZE + 8, 2)], ids=str
)
def test_python_and_the_dispatchers_condition_allow_the_same_sizes(declared):
    tried = [*range(-4, 14), *range(MAX_SIZE - 3, MAX_SIZE + 4)]
    condition = declared.allows(N.size)
    top = min(declared.max or MAX_SIZE, MAX_SIZE)
    allowed = [n for n in tried if declared.min <= n <= top and n % declared.multiple_of == 0]
    assert allowed == [n for n in tried if condition.holds({N: n})] != []
