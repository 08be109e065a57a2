"""`compare`: what each of some strategies would cost on a log."""

from __future__ import annotations

import itertools
import statistics
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, OptionError, ShapeError
from bucketc.ir.dtypes import NDArray
from bucketc.ir.graph.graph import Graph
from bucketc.ir.signature import Signature
from bucketc.lower.buckets.menu import Menu
from bucketc.lower.buckets.strategy import Strategy
from bucketc.lower.schedules.common.schedule import estimate
from bucketc.options import DynamicDims, read_devices, read_ranges, read_strategy
from bucketc.pipeline import build, search_spaces
from bucketc.runtime.devices import Device
from bucketc.runtime.function import Function
from bucketc.tuning.bench import MAX_BYTES, Bench, Contest, Row, as_row, call_bytes
from bucketc.tuning.fitted import Fitted
from bucketc.tuning.report import Report
from bucketc.tuning.scores import Contender, Scores
from bucketc.tuning.shape_log import ShapeLog, as_log
from bucketc.tuning.store import Key
from bucketc.tuning.traffic import MAX_SHAPES, Traffic, check_tunable

_MEASURED_SHAPES = 48
_HOPELESS = 6.0  # A schedule that the model thinks this much slower than the best is not timed.
_AT_A_SHAPE, _MAX_CANDIDATES = 64, 400
_FINALISTS, _ROUNDS = 3, 3


def compare(
    graph: Graph,
    strategies: Mapping[str, Any],
    log: Any,
    dynamic_dims: DynamicDims = None,
    *,
    target: str = "auto",
    arch: str | None = None,
    holdout: float = 0.5,
    measure: bool | None = None,
) -> Report:
    """Compile with each strategy, and score it on the `holdout` share of the log's calls.

    A `Fitted` on this log is fitted again on the other calls, and a function is given those to make a strategy of.
    Times are measured if the target is here, and otherwise, or with `measure=False`, modelled.
    """
    ranges = read_ranges(graph, dynamic_dims)
    if not isinstance(strategies, Mapping) or not strategies or not all(isinstance(name, str) for name in strategies):
        raise ArgumentError(f"compare takes a dict from names to strategies, not {strategies!r}.")
    if isinstance(holdout, bool) or not isinstance(holdout, int | float) or not 0 <= holdout < 1:
        raise OptionError(f"holdout must be at least 0 and below 1, not {holdout!r}.")
    signature = Signature.of(graph, ranges)
    check_tunable(signature)
    log = as_log(log, signature.ranges)
    Traffic.of(log, signature.ranges).check(signature)
    scored, seen = log.split(holdout)
    if not (len(scored) and len(seen)):
        scored = seen = log
    device, *others = read_devices(target, arch, graph=graph)
    if others:
        raise OptionError(f"compare takes one arch, not {arch!r}.")
    if measure and not device.can_run:
        device.driver()  # It says why not.
    chosen = {name: _trained(strategy, log, seen, signature) for name, strategy in strategies.items()}
    policies = {name: strategy.policy(signature.ranges) for name, strategy in chosen.items()}
    built = {}
    for name, policy in policies.items():
        start = time.perf_counter()
        built[name] = build(graph, ranges, device, policy), time.perf_counter() - start
        for message in chosen[name].review(built[name][0].module.plan):
            warnings.warn(message, UserWarning, stacklevel=2)
    spaces = search_spaces(graph, signature.ranges, device.target)
    menus = {number: Menu(space) for number, space in spaces.items()}
    measured, whole = device.can_run if measure is None else bool(measure), Traffic.of(scored, signature.ranges)
    traffic = whole.thinned(_MEASURED_SHAPES if measured else MAX_SHAPES)
    functions = [fn for fn, _ in built.values()]
    times, best = (
        _measured(graph, signature, menus, functions, traffic, device)
        if measured
        else _modelled(menus, functions, traffic)
    )
    best = np.minimum(best, times.min(axis=0))
    contenders = [Contender(name, *each, own) for (name, each), own in zip(built.items(), times, strict=True)]
    where = next((Key.of(space).device for space in spaces.values()), device.target.name)
    scores = Scores(contenders, menus, traffic, whole, best, f"{'measured on' if measured else 'modelled for'} {where}")
    return Report(scores, measured, (seen.total, scored.total) if seen is not log else None)


def _trained(strategy: Any, log: ShapeLog, seen: ShapeLog, signature: Signature) -> Strategy:
    if isinstance(strategy, Fitted):
        own, given = (Traffic.of(each, signature.ranges) for each in (strategy.log, log))
        if np.array_equal(own.rows, given.rows) and np.array_equal(own.weights, given.weights):
            return Fitted(seen, strategy.max_buckets)
    is_maker = callable(strategy) and not isinstance(strategy, type) and not hasattr(strategy, "edges")
    return read_strategy(strategy(seen) if is_maker else strategy)


def _modelled(menus: Mapping[int, Menu], functions: Sequence[Function], traffic: Traffic) -> tuple[NDArray, NDArray]:
    """Each function's seconds at each shape, and the best that any candidates would give."""
    times, best = np.zeros((len(functions), len(traffic.rows))), np.zeros(len(traffic.rows))
    for number, menu in menus.items():
        shapes, own = menu.group.shapes(traffic.rows), []
        for group in (fn.module.groups[number] for fn in functions):
            taken = np.array([shapes.holds(condition) for condition, _ in group.cases])
            own.append((estimate(group.schedules, menu.group, shapes) * taken).sum(axis=0))  # type: ignore[arg-type]
        runs = functions[0].module.plan.runs_of(number)
        times += runs * np.array(own)
        # A strategy that keeps to the plain version says nothing of the other.
        offered = [np.where(each > 0, each, np.inf) if menu.group.fused.version else each for each in own]
        least = np.vstack([menu.own_times(shapes), *offered]).min(axis=0)
        best += runs * np.where(shapes.holds(menu.group.fused.when) & np.isfinite(least), least, 0)
    return times, best


def _measured(
    graph: Graph,
    signature: Signature,
    menus: Mapping[int, Menu],
    functions: Sequence[Function],
    traffic: Traffic,
    device: Device,
) -> tuple[NDArray, NDArray]:
    bench, dims, rows = Bench(device), list(signature.ranges), [as_row(row) for row in traffic.rows]
    if (size := max(call_bytes(graph, dims, row) for row in rows)) > 4 * MAX_BYTES:
        raise ShapeError(f"a shape in the log takes {size / 2**30:.0f} GiB, too much to time. Use measure=False.")
    models = {number: menu.own_times(menu.group.shapes(traffic.rows)) for number, menu in menus.items()}
    has_choice = any(len(model) > 1 for model in models.values())
    if not has_choice or any(menu.group.has_device_lengths for menu in menus.values()):
        times = np.array([[bench.seconds(fn, dict(zip(dims, row, strict=True))) for fn in functions] for row in rows])
        return times.T, times.min(axis=1)
    fields = [_Field(graph, signature, number, menu, models[number], bench) for number, menu in menus.items()]
    runs = [functions[0].module.plan.runs_of(number) for number in menus]
    times, best = np.zeros((len(functions), len(rows))), np.zeros(len(rows))
    for shape, row in enumerate(rows):
        own = [partial(bench.seconds, fn, dict(zip(dims, row, strict=True))) for fn in functions]
        finalists = [field.finalists(shape, row) for field in fields]
        found = iter(_interleaved([*own, *itertools.chain(*finalists)]))
        times[:, shape] = [next(found) for _ in functions]
        least = [min([next(found) for _ in each], default=0) for each in finalists]
        best[shape] = np.dot(runs, least)
    return times, best


Timer = Callable[[], float]


class _Field:
    """One group's candidates."""

    def __init__(
        self, graph: Graph, signature: Signature, number: int, menu: Menu, model: NDArray, bench: Bench
    ) -> None:
        self.group = menu.group
        self.ranks = ranks = menu.ranks(model, _HOPELESS)
        self.picks = [int(k) for k in np.argsort(ranks.min(axis=1))[:_MAX_CANDIDATES] if ranks[k].min() < _AT_A_SHAPE]
        self.contest = Contest(graph, signature, number, menu, self.picks, bench)

    def finalists(self, shape: int, row: Row) -> list[Timer]:
        """The fastest are timed anew, as the least of many times is in part luck."""
        if not self.group.shapes([row]).holds(self.group.fused.when)[0]:
            return []
        times = {k: self.contest.seconds(k, row) for k in self.picks if self.ranks[k, shape] < _AT_A_SHAPE}
        fastest = sorted((seconds, pick) for pick, seconds in times.items() if seconds)[:_FINALISTS]
        return [partial(self.contest.timed, pick, row) for _, pick in fastest] or [
            partial(self.contest.timed, None, row)
        ]


def _interleaved(timers: Sequence[Timer]) -> list[float]:
    """A GPU's clock sinks and rises with its load, so that times compare only if they are taken together."""
    times: list[list[float]] = [[] for _ in timers]
    for number in range(_ROUNDS):
        for k in np.roll(np.arange(len(timers)), number * len(timers) // _ROUNDS).tolist():
            times[k].append(timers[k]())
    return [statistics.median(each) for each in times]
