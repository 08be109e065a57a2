"""Wherever a strategy puts its edges, every shape is covered and every answer is right."""

import itertools

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import H100, LAYOUTS, SMALL_HOPPER, TOY, Runner, assert_same_bits, random_array, with_layout
from support.edges import arrays_for
from support.programs import PROGRAMS

import bucketc as bc
from bucketc.ir.signature import Signature
from bucketc.lower.buckets.fit import Fit, best_cuts
from bucketc.lower.buckets.grids import Edges, Multiples, PowersOfTwo
from bucketc.lower.buckets.menu import Menu
from bucketc.lower.buckets.strategy import Auto, Single
from bucketc.lower.schedules.common.schedule import InRegion
from bucketc.options import read_ranges
from bucketc.pipeline import build, search_spaces
from bucketc.runtime.simulated import SimulatedGpu
from bucketc.tuning.fitted import Fitted

SOFTMAX = bc.trace(lambda x: bc.softmax(x), bc.Spec(("M", "N"), "bfloat16"))
LINEAR = bc.trace(lambda x, w: x @ w.T, bc.Spec(("B", "S", 1024), "float16"), bc.Spec((2048, 1024), "float16"))


def dispatching(graph, strategy, dims=None):
    ranges = Signature.of(graph, read_ranges(graph, dims)).ranges
    return build(graph, ranges, SimulatedGpu(H100, run=False), strategy.policy(ranges))


def bucket(fn, **sizes):
    return fn.explain(**sizes).splitlines()[1]


def regions(fn):
    return {each.region for each in fn.module.groups[0].schedules if isinstance(each, InRegion)}


sizes = st.integers(0, 9).flatmap(lambda bits: st.integers(1, 1 << bits))
logs = st.lists(st.fixed_dictionaries({"M": sizes, "N": sizes, "count": st.integers(1, 99)}), min_size=1, max_size=9)
some_edges = st.lists(sizes, max_size=3)
STRATEGIES = (
    st.builds(Edges, M=some_edges, N=some_edges)
    | st.builds(Fitted, logs, st.integers(1, 5))
    | st.builds(Multiples, N=st.integers(100, 400))
    | st.sampled_from([PowersOfTwo("N", max_buckets=3), Single(), Auto(batch_invariant=True)])
)
PRODUCT = (lambda x, y: x @ y.T, [("M", "N"), (40, "N")], "float16")


@pytest.mark.slow_except("row_sum")
@pytest.mark.parametrize("name", [*PROGRAMS, "product"])
def test_random_edges_never_change_an_answer(target, name):
    function, shapes, dtype = PROGRAMS.get(name, PRODUCT)

    @settings(max_examples=max(settings().max_examples // 12, 1), phases=[Phase.generate])
    @given(
        STRATEGIES, st.lists(st.tuples(sizes, sizes, st.sampled_from(LAYOUTS)), min_size=2, max_size=4), st.booleans()
    )
    def holds(strategy, calls, bounded):
        dims, where = {"M": (0, 999 if bounded else None), "N": (1, 999)}, "lazy_gpu" if target == "gpu" else target
        runner = Runner(where, function, *((shape, dtype) for shape in shapes), gpu=TOY, dims=dims, strategy=strategy)
        for m, n, layout in [*calls, (0, 8, "dense"), (calls[0][0], calls[0][1] // 8 * 8 + 8, "dense")]:
            runner.check(*arrays_for(shapes, dtype, min(m, (1 << 15) // n), n, itertools.repeat(layout)))

    holds()


@pytest.mark.slow
@settings(max_examples=max(settings().max_examples // 4, 1), phases=[Phase.generate])
@given(
    STRATEGIES,
    st.lists(st.tuples(*[st.integers(0, 40).flatmap(lambda bits: st.integers(0, 1 << bits))] * 2), min_size=20),
)
def test_no_shape_is_left_uncovered(strategy, shapes):
    fn = dispatching(SOFTMAX, strategy, {"N": (0, 2000)} if isinstance(strategy, Multiples) else None)
    (group,), (m, n) = fn.module.groups, fn.module.plan.signature.ranges
    for (rows, columns), flags in itertools.product(shapes, itertools.product((0, 1), repeat=len(group.flags))):
        values = {m: rows, n: columns % 2001 if isinstance(strategy, Multiples) else columns}
        assert sum(each.holds(values | dict(zip(group.flags, flags, strict=True))) for each, _ in group.cases) == 1


@pytest.mark.parametrize(
    "strategy, edges",
    [
        (Edges(N=[2048, 256, 256, 10**9]), [256, 2048]),
        (Edges({"N": np.array([1000])}), [1000]),
        (Multiples(N=1024), [1024, 2048, 3072]),
        (PowersOfTwo("N"), [64, 128, 256, 512, 1024, 2048]),
        (PowersOfTwo("N", max_buckets=3), [128, 512]),
        (Single(), []),
    ],
    ids=str,
)
def test_buckets_change_at_the_edges_and_nowhere_else(strategy, edges):
    fn = dispatching(SOFTMAX, strategy, {"M": (1, 4096), "N": (64, 4096)})
    found = [bucket(fn, M=33, N=n) for n in range(64, 4097, 8)]
    assert [56 + 8 * k for k in range(1, len(found)) if found[k] != found[k - 1]] == edges


@pytest.mark.parametrize(
    "graph, dims", [(SOFTMAX, {"M": (1, 4096), "N": (1, 4096)}), (LINEAR, {"B": (1, 8), "S": (1, 512)})]
)
def test_single_is_one_kernel(graph, dims):
    assert len(dispatching(graph, Single(), dims).module.plan.kernels) == 1


@pytest.mark.slow
def test_very_many_regions_are_joined_at_their_own_edges():
    scores = bc.trace(lambda x: bc.softmax(x), bc.Spec(("B", "H", "M", "N"), "float16"))
    cases = (
        (scores, PowersOfTwo(), lambda n: n.bit_count() == 1),
        (SOFTMAX, Multiples(M=24, N=24), lambda n: n % 24 == 0),
    )
    for graph, strategy, is_edge in cases:
        (group,) = dispatching(graph, strategy).module.groups
        own = [c for (c, _), each in zip(group.cases, group.schedules, strict=True) if isinstance(each, InRegion)]
        ends = {
            end.high for c in own for box in c.boxes for size, end in box.items() if size.atom and size.atom.op == "dim"
        }
        assert 4 < len(own) <= 40 and all(is_edge(end) for end in ends if 1 < end < 1 << 20)


@pytest.mark.parametrize("strategy", [Edges(N=[256]), PowersOfTwo(), Fitted([{"N": 3}])], ids=str)
def test_a_group_of_one_element(strategy):
    runner = Runner("simulator", lambda x, s: (x * 2, s + 1), (("N",), "int8"), ((), "int8"), strategy=strategy)
    runner.check(random_array((9,), "int8"), np.array(4, "int8"))


def test_a_strategy_of_ones_own():
    class Halves:
        def edges(self, dims):
            return {name: [declared.max // 2] for name, declared in dims.items() if declared.max}

    fn = bc.compile(SOFTMAX, {"N": (1, 1000)}, target="cpu", strategy=Halves())
    assert bucket(fn, M=1, N=1) == bucket(fn, M=99, N=500) != bucket(fn, M=1, N=501)


tables = st.integers(1, 7).flatmap(
    lambda cells: st.lists(
        st.lists(st.lists(st.integers(0, 9) | st.just(np.inf), min_size=cells, max_size=cells), min_size=1, max_size=4),
        min_size=1,
        max_size=2,
    )
)


@settings(max_examples=settings().max_examples * 5)
@given(tables)
def test_the_best_cuts_are_those_of_brute_force(tables):
    costs = [np.array(table, float) for table in tables]
    count = costs[0].shape[1]

    def total(cuts):
        runs = itertools.pairwise([0, *cuts, count])
        return sum(table[:, start:stop].sum(axis=1).min() for start, stop in runs for table in costs)

    for runs, (least, cuts) in enumerate(best_cuts(costs, 4), 1):
        assert least == min(map(total, itertools.combinations(range(1, count), runs - 1)))
        assert least == np.inf or (total(cuts) == least and len(set(cuts)) == runs - 1)


@settings(max_examples=max(settings().max_examples // 4, 1))
@given(st.dictionaries(st.integers(1, 40), st.integers(1, 999), min_size=1), st.integers(1, 3), st.integers(0, 99))
def test_the_fit_in_one_dimension_is_that_of_brute_force(counts, most, seed):
    menu = Menu(search_spaces(SOFTMAX, read_ranges(SOFTMAX, {"M": 50, "N": (1, 40)}), H100)[0])
    rows, weights = np.array([[50, n] for n in range(1, 41)]), np.array([counts.get(n, 0.0) for n in range(1, 41)])
    model, variant = menu.times(menu.group.shapes(rows)), menu.variant_at(menu.group.shapes(rows))
    times = model * np.random.default_rng(seed).uniform(0.5, 2, model.shape)

    def cost(k, part):
        """Of each schedule of a variant, which must be legal at all those sizes."""
        own = times[menu.spans[k], part]
        return np.where(
            np.isfinite(own).all(axis=1), np.nan_to_num(own, posinf=0) @ (weights * (variant == k))[part], np.inf
        )

    best = {
        run: sum(cost(k, slice(*run)).min() for k in range(len(menu.spans)))
        for run in itertools.combinations(range(41), 2)
    }
    every_way = (cuts for count in range(most) for cuts in itertools.combinations(range(1, 40), count))
    least = min(sum(best[run] for run in itertools.pairwise([0, *cuts, 40])) for cuts in every_way)
    found, total = Fit(menu, rows[weights > 0], weights[weights > 0], times[:, weights > 0]).regions(most), 0
    for region in found:
        inside = menu.group.shapes(rows).holds(region.condition)
        total += sum(cost(k, inside)[pick - menu.spans[k].start] for k, pick in enumerate(region.picks))
    assert len(found) <= most and total == pytest.approx(least, rel=1e-5)


@pytest.mark.parametrize("most", [1, 3, 8])
def test_fitted_keeps_to_its_number_of_regions(most):
    rng = np.random.default_rng(0)
    log = bc.ShapeLog({"M": m, "N": n} for m, n in rng.lognormal(5, 2, (500, 2)).clip(1, 9999).astype(int))
    fn = dispatching(SOFTMAX, Fitted(log, most), {"M": (1, 1 << 14), "N": (1, 1 << 17)})
    grid = itertools.product(*[[8 << k for k in range(end)] for end in (12, 15)])
    assert len({bucket(fn, M=m, N=n) for m, n in grid}) <= len(regions(fn)) == most


def test_a_product_is_fitted_by_its_number_of_tokens():
    log = bc.ShapeLog([{"b": 4, "s": 1, "count": 1000}, {"b": 1, "s": 2000}, {"b": 8, "s": 500}])
    fn = dispatching(LINEAR, Fitted(log, 2), {"B": (1, 64), "S": (1, 4096)})
    assert "few_rows" in bucket(fn, B=1, S=4) == bucket(fn, B=4, S=1) and "wgmma" in bucket(fn, B=8, S=500)


@pytest.mark.parametrize("name", [*PROGRAMS, "product"])
def test_labels_tell_the_schedules_apart(name):
    function, shapes, dtype = PROGRAMS.get(name, PRODUCT)
    graph = bc.trace(function, *(bc.Spec(shape, dtype) for shape in shapes))
    menu = Menu(search_spaces(graph, {}, H100)[0])
    assert menu.spans and all(len(set(map(str, menu.schedules[s]))) == s.stop - s.start for s in menu.spans)


# name: (function, the axis of the batch)
INVARIANT = {
    "softmax": (lambda x, w: bc.softmax(x), 0),
    "norm": (lambda x, w: bc.layer_norm(x), 0),
    "running_sum": (lambda x, w: bc.cumulative_sum(x, axis=1), 0),
    "column_sum": (lambda x, w: bc.sum(x, axis=0, keepdims=True), 1),
    "column_running_sum": (lambda x, w: bc.cumulative_sum(x, axis=0), 1),
    "product": (lambda x, w: x @ w.T, 0),
}


@pytest.mark.slow_except("norm")
@pytest.mark.parametrize("name", INVARIANT)
def test_a_row_has_the_same_bits_in_any_batch(target, name):
    (function, axis), differs = INVARIANT[name], {}
    specs = (("M", "N"), "float32"), ((8, "N"), "float32")
    for invariant in (True, False):
        strategy, where = Auto(batch_invariant=invariant), "lazy_gpu" if target == "gpu" else target
        runner, differs[invariant] = Runner(where, function, *specs, gpu=SMALL_HOPPER, strategy=strategy), False
        for length in (50, {"running_sum": 8400, "product": 1100}.get(name, 520)):
            x = np.random.default_rng(0).standard_normal((72, length), np.float32).swapaxes(0, axis).copy()
            whole = runner(x, w := with_layout(random_array((8, x.shape[1])), "dense"))
            for rows in ([5], [5, 9, 1, 7], range(3, 40)):
                part = np.take(x, rows, axis)
                got, want = runner(part, w[:, : part.shape[1]].copy()), np.take(whole, rows, axis)
                differs[invariant] |= not np.array_equal(got, want)
                if invariant:
                    assert_same_bits(got, want)
    # Without the option the bits do differ, so this test can fail.
    assert differs[False] or target != "simulator" or name == "column_running_sum"


LOG = bc.ShapeLog([{"M": 1, "N": 8}])


@pytest.mark.parametrize(
    "make, error, words",
    [
        (lambda: Edges(Q=[1]), ValueError, r"names 'Q', but the graph's dimensions are \['M', 'N'\]"),
        (lambda: PowersOfTwo("Q"), ValueError, "names 'Q'"),
        (lambda: Multiples(Q=8), ValueError, "names 'Q'"),
        (lambda: Edges(N=256), TypeError, "must be a list of sizes"),
        (lambda: Edges(N=[2.5]), ValueError, "must be a size from 0"),
        (lambda: Edges(), TypeError, "takes dimensions by name"),
        (lambda: Multiples(M=0), ValueError, "M must be from 1"),
        (lambda: Edges(M=itertools.count()), ValueError, "over 262,144 regions"),
        (lambda: Fitted(LOG, 0), ValueError, "max_buckets must be from 1"),
        (lambda: Fitted(LOG, 65), ValueError, "from 1 to 64"),
        (lambda: Fitted([]), ValueError, "no calls"),
        (lambda: Fitted([{"M": 1}]), ValueError, "no column for the dimension 'N'"),
        (lambda: Fitted([{"M": 0, "N": 1}]), ValueError, "M = 0, outside its declared range, 1 and up"),
        (lambda: Auto(batch_invariant="yes"), TypeError, "True or False"),
        (lambda: Auto, TypeError, "strategy must come from"),
    ],
)
def test_bad_strategies(make, error, words):
    with pytest.raises(error, match=words) as raised:
        bc.compile(SOFTMAX, {"M": (1, None)}, target="cpu", strategy=make())
    assert isinstance(raised.value, bc.Error)
