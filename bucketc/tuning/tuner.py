"""`tune`: times the candidates at some shapes, fits regions, and times again beside and between their edges."""

from __future__ import annotations

import math
import os
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from bucketc import progress_bar
from bucketc.errors import ArgumentError, Error, OptionError
from bucketc.files import as_path, cache_folder
from bucketc.ir.dtypes import NDArray
from bucketc.ir.graph.graph import Graph
from bucketc.ir.signature import Signature
from bucketc.lower.buckets.fit import Fit
from bucketc.lower.buckets.menu import NO_PICK, Menu, Region
from bucketc.options import DynamicDims, read_devices, read_executor, read_ranges
from bucketc.pipeline import search_spaces
from bucketc.tuning import store
from bucketc.tuning.bench import MAX_BYTES, Bench, Contest, as_row, call_bytes
from bucketc.tuning.fitted import read_max_buckets
from bucketc.tuning.renamed import current_text
from bucketc.tuning.shape_log import as_log
from bucketc.tuning.store import Entry, Key, Sizes
from bucketc.tuning.traffic import Traffic, check_tunable
from bucketc.tuning.tuned import ENVIRONMENT, Tuned, as_stored

_FIRST_SHAPES, _LATER_SHAPES, _ROUNDS = 32, 96, 8
_AT_A_FIRST_SHAPE, _AT_A_LATER_SHAPE, _MAX_CANDIDATES = 24, 8, 128
_HOPELESS = 3.0  # A schedule that the model thinks this much slower than the best is not timed.
_UNTRIED = 1.3  # How much slower than its likes a schedule is taken to be, if it has never been timed.
_SECONDS_A_KERNEL = 0.15  # To compile, at most.
_CALLS_IN_THE_LIMIT = 50  # A shape is too slow to time if the limit holds fewer calls of it.
_SAVE_SECONDS = 5.0


def tune(
    graph: Graph,
    log: Any = None,
    dynamic_dims: DynamicDims = None,
    *,
    max_buckets: int = 8,
    time_limit_s: float = 60.0,
    target: str = "auto",
    path: str | os.PathLike[str] | None = None,
    resume: bool = True,
    progress: bool = True,
    executor: Executor | None = None,
) -> Tuned:
    """Measure on this machine, and give a strategy with at most `max_buckets` regions of sizes in each group.

    `log` is a ShapeLog, or ranges as in `dynamic_dims`. What is measured is added to the tuning file as it comes.
    An `executor` compiles the candidates.
    """
    start, most = time.monotonic(), read_max_buckets(max_buckets)
    executor = read_executor(executor)
    if isinstance(time_limit_s, bool) or not isinstance(time_limit_s, int | float) or not time_limit_s > 0:
        raise OptionError(f"time_limit_s must be a positive number, not {time_limit_s!r}.")
    if isinstance(log, Mapping) and dynamic_dims is not None:
        raise ArgumentError("tune got ranges twice. Give a ShapeLog with dynamic_dims, or the ranges alone.")
    log, dynamic_dims = (None, log) if isinstance(log, Mapping) else (log, dynamic_dims)
    signature = Signature.of(graph, read_ranges(graph, dynamic_dims))
    check_tunable(signature)
    traffic = (
        Traffic.over(signature, 1 << 26)
        if log is None
        else Traffic.of(as_log(log, signature.ranges), signature.ranges).thinned()
    )
    traffic.check(signature)
    (device,) = read_devices(target, None, graph=graph)
    file = _File(path)
    groups = {
        Key.of(space): (k, space)
        for k, space in search_spaces(graph, signature.ranges, device.target).items()
        if space.group.shapes(traffic.rows).holds(space.group.fused.when).any() and not space.group.has_device_lengths
    }
    entries = {key: Entry(times=file.stored.get(key, Entry()).times if resume else {}) for key in groups}
    bench, end = Bench(device), start + time_limit_s
    with _bar(progress) as bar, progress_bar.hidden():
        try:
            for left, (key, (number, space)) in zip(range(len(groups), 0, -1), groups.items(), strict=True):
                if (now := time.monotonic()) >= end:
                    break
                bar.set_description_str(f"tuning group {len(groups) - left + 1} of {len(groups)}")
                menu = Menu(space)
                tuning = _GroupTuning(menu, traffic, entries[key], now + (end - now) / left)
                contest = partial(Contest, graph, signature, number, menu, bench=bench, executor=executor)
                for _ in tuning.run(most, graph, contest):
                    bar.update()
                    file.save(entries, every=_SAVE_SECONDS)
        finally:
            file.save(entries)
    if late := sum(not entry.regions for entry in entries.values()):
        message = f"{late} of {len(groups)} groups were not timed within the limits, and keep the default buckets."
        warnings.warn(message, UserWarning, stacklevel=2)
    return Tuned._of(entries, file.path)


def _bar(shown: bool) -> Any:
    from tqdm import tqdm  # Only tuning needs it.

    return tqdm(disable=not shown, unit=" timings", mininterval=0.5)


class _File:
    """The tuning file. Where the user names none it is in their cache, for resuming, and nothing depends on it."""

    def __init__(self, path: Any) -> None:
        given = path if path is not None else os.environ.get(ENVIRONMENT) or None
        self.is_named, self.saved = given is not None, time.monotonic()
        self.path: Path | None = as_path(given) if self.is_named else cache_folder() / "tuning.json"
        self.stored = self._attempt(store.load) or {}
        self.save({})  # So that a file that cannot be written is heard of before any work is done.

    def save(self, entries: Mapping[Key, Entry], every: float = 0.0) -> None:
        if time.monotonic() - self.saved >= every:
            self._attempt(lambda path: store.merge(path, {key: each for key, each in entries.items() if each.times}))
            self.saved = time.monotonic()

    def _attempt(self, action: Callable[[Path], Any]) -> Any:
        try:
            return self.path and action(self.path)
        except Error as error:
            if self.is_named:
                raise
            warnings.warn(f"this tuning cannot be resumed, as it is not saved: {error}", UserWarning, stacklevel=1)
            self.path = None


class _GroupTuning:
    """A schedule's time at a shape is the model's, scaled by how far off that was at the nearest timed shape."""

    def __init__(self, menu: Menu, traffic: Traffic, entry: Entry, deadline: float) -> None:
        self.menu, self.traffic, self.entry, self.deadline = menu, traffic, entry, deadline
        self.shapes, self.labels = menu.group.shapes(traffic.rows), list(map(str, menu.schedules))
        self.model, self.variant = menu.times(self.shapes), menu.variant_at(self.shapes)
        self.own = np.isfinite(menu.own_times(self.shapes))  # Whether the schedule can run at the shape.
        self.places = (
            np.log([np.maximum(self.shapes[size], 1) for size in menu.group.coordinates])
            .reshape(-1, self.shapes.count)
            .T
        )
        self.times = np.full(self.model.shape, np.nan)  # Infinite where a schedule has failed.
        for shape in range(self.shapes.count):
            known = {current_text(text): us for text, us in entry.times.get(self._sizes(shape), {}).items()}
            for pick in np.flatnonzero(self.own[:, shape]) if known else ():
                us = known.get(self.labels[pick], math.nan)
                self.times[pick, shape] = math.inf if us is None else us * 1e-6

    def run(self, most: int, graph: Graph, make_contest: Callable[[Sequence[int]], Contest]) -> Iterator[None]:
        """It yields after each timing."""
        dims = self.menu.group.all_dims
        fits = self.own.any(axis=0) & np.array(
            [call_bytes(graph, dims, as_row(row)) <= MAX_BYTES for row in self.traffic.rows]
        )
        quickest = np.where(self.own, self.model, np.inf).min(axis=0, initial=np.inf)
        fits &= quickest * _CALLS_IN_THE_LIMIT < self.deadline - time.monotonic()
        shapes, contest, entrants = self._spread(fits, _FIRST_SHAPES), None, self._entrants(fits)
        # A schedule's time may rise in steps, so that one that wins at both ends of a region loses in between.
        later = self._spread(fits, _LATER_SHAPES) if len(entrants) > len(self.menu.spans) else []
        regions: Sequence[Region] = []
        for _ in range(_ROUNDS if entrants else 0):
            estimates = self._estimates()
            wanted = [(k, shape) for shape in shapes for k in self._worth_timing(estimates, shape, entrants, regions)]
            for pick, shape in wanted:
                if time.monotonic() >= self.deadline:
                    break
                contest = contest or make_contest(entrants)
                seconds = contest.seconds(pick, as_row(self.traffic.rows[shape]))
                self.times[pick, shape] = math.inf if seconds is None else seconds
                us = None if seconds is None else max(float(f"{seconds * 1e6:.4g}"), 1e-3)
                self.entry.times.setdefault(self._sizes(shape), {})[self.labels[pick]] = us
                yield
            if np.isnan(self.times).all():
                return
            regions = Fit(self.menu, self.traffic.rows, self.traffic.weights, self._estimates()).regions(most)
            self.entry.regions = [as_stored(region, self.menu) for region in regions]
            shapes = list(dict.fromkeys(self._beside_edges(regions, fits) + later[:_FIRST_SHAPES]))
            later = later[_FIRST_SHAPES:]
            if not shapes or time.monotonic() >= self.deadline:
                return
        if not entrants and not self.own.any():  # Only the general kernels can take these shapes.
            regions = Fit(self.menu, self.traffic.rows, self.traffic.weights).regions(most)
            self.entry.regions = [as_stored(region, self.menu) for region in regions]

    def _sizes(self, shape: int) -> Sizes:
        return tuple(sorted((dim.name, int(self.shapes[dim.size][shape])) for dim in self.menu.group.dims))

    def _spread(self, fits: NDArray, count: int) -> list[int]:
        """Spread over the traffic, in an order that is still spread if time runs out."""
        numbers = np.flatnonzero(fits)
        costs = np.where(self.own, self.model, np.inf).min(axis=0, initial=np.inf)[numbers]
        taken = Traffic(numbers[:, None], self.traffic.weights[numbers]).thinned(count, costs).rows[:, 0]
        # Each layout variant needs timings of its own.
        rare = [numbers[self.variant[numbers] == k][:1] for k in set(self.variant[numbers]) - set(self.variant[taken])]
        return [
            int(each) for each in (*taken[np.argsort(np.arange(taken.size) * 0.618 % 1)], *np.concatenate([[], *rare]))
        ]

    def _entrants(self, fits: NDArray) -> list[int]:
        """The schedules that come closest to the best somewhere, as many as there is time to compile."""
        model = np.where(self.own, self.model, np.inf)[:, fits]
        if not model.size:
            return []
        ranks = self.menu.ranks(model, _HOPELESS).min(axis=1)
        affordable = int(min((self.deadline - time.monotonic()) / 2 / _SECONDS_A_KERNEL, _MAX_CANDIDATES))
        order = np.argsort(ranks, kind="stable")[: max(affordable, len(self.menu.spans))]
        return [int(pick) for pick in order if np.isfinite(ranks[pick])]

    def _worth_timing(
        self, estimates: NDArray, shape: int, entrants: list[int], regions: Sequence[Region]
    ) -> list[int]:
        """Many at first. Once there are regions, their winners and a few rivals."""
        times = np.full((len(estimates), 1), np.inf)
        times[entrants, 0] = np.where(self.own[entrants, shape], estimates[entrants, shape], np.inf)
        ranks = self.menu.ranks(times, _HOPELESS)[:, 0]
        near = np.argsort(ranks, kind="stable")[: _AT_A_LATER_SHAPE if regions else _AT_A_FIRST_SHAPE].tolist()
        near = dict.fromkeys([*near, *(pick for region in regions for pick in region.picks if pick != NO_PICK)])
        return [int(pick) for pick in near if np.isfinite(ranks[pick]) and np.isnan(self.times[pick, shape])]

    def _estimates(self) -> NDArray:
        ratios = self.times / np.where(self.own, self.model, np.nan)
        good = np.isfinite(ratios)
        if not good.any():
            return self.model
        timed = np.flatnonzero(good.any(axis=0))
        distances = np.abs(self.places[:, None] - self.places[timed]).sum(axis=2)
        typical = np.nanmedian(np.where(good, ratios, np.nan)[:, timed], axis=0)[distances.argmin(axis=1)]
        estimates = self.model * typical * _UNTRIED
        for pick in np.flatnonzero(good.any(axis=1)):
            near = np.where(good[pick, timed], distances, np.inf)
            # Far from any timing, a schedule is hardly better known than an untried one.
            doubt = 1 + (_UNTRIED - 1) * np.minimum(near.min(axis=1) / 4, 1)
            estimates[pick] = self.model[pick] * ratios[pick, timed][near.argmin(axis=1)] * doubt
        # Infinity would mean "outside its limits", which is asked of regions and not of shapes.
        failed = np.isinf(self.times).any(axis=1)
        estimates[failed] = np.where(np.isfinite(self.model[failed]), 1e6, np.inf)
        return np.asarray(estimates)

    def _beside_edges(self, regions: Sequence[Region], fits: NDArray) -> list[int]:
        """In each region and variant, the outermost shapes at which its winner has not been timed."""
        found = set()
        for region in regions:
            inside = fits & self.shapes.holds(region.condition)
            for k, pick in enumerate(region.picks):
                numbers = np.flatnonzero(inside & (self.variant == k))
                for values in (self.shapes[size][numbers] for size in region.box if numbers.size):
                    ends = numbers[[values.argmin(), values.argmax()]]
                    found |= {int(shape) for shape in ends if np.isnan(self.times[pick, shape])}
        return sorted(found)
