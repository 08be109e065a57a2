"""Strategies that cut each dimension at given edges. The cost model then picks each region's schedule."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise, product
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, OptionError, ShapeError
from bucketc.lower.buckets.fit import Fit
from bucketc.lower.buckets.menu import MAX_REGIONS, Menu, Region
from bucketc.lower.buckets.strategy import Strategy, read_count, read_names
from bucketc.lower.schedules.common.schedule import Rule
from bucketc.lower.schedules.common.search_space import Policy, Space
from bucketc.lower.schedules.common.shapes import spread, usual
from bucketc.symbolic.facts import Interval
from bucketc.symbolic.ranges import MAX_SIZE, Dim
from bucketc.symbolic.sizes import Atom, Size, is_integer

MAX_EDGES = 1 << 18  # In one dimension.
_JOINED_REGIONS = 20
_OPEN_END = 1 << 17  # Where a dimension has no declared end, its last region starts here.
_SAMPLES, _IN_A_CELL = 1024, 32

DimEdges = Mapping[str, Iterable[int]]


class Grid(Strategy):
    def edges(self, dims: Mapping[str, Dim]) -> DimEdges:
        """For some of the dimensions, the last size of each region but the last."""
        raise NotImplementedError

    def policy(self, ranges: Mapping[Atom, Dim]) -> Policy:
        return partial(_rules, self.edges_within(ranges))

    def edges_within(self, ranges: Mapping[Atom, Dim]) -> dict[Atom, list[int]]:
        named = {dim.name: dim for dim in ranges}
        given = self.edges({dim.name: declared for dim, declared in ranges.items()})
        if not isinstance(given, Mapping):
            raise ArgumentError(f"{self!r} must give a mapping from dimensions to their edges, not {given!r}.")
        _check_names(self, given, named)
        edges = {named[name]: _read_edges(name, each) for name, each in given.items()}
        return {dim: [n for n in each if _cuts(ranges[dim], n)] for dim, each in edges.items()}


class UserGrid(Grid):
    """Any object with an `edges` method."""

    def __init__(self, own: Any) -> None:
        self.own = own

    def edges(self, dims: Mapping[str, Dim]) -> DimEdges:
        found: DimEdges = self.own.edges(dims)
        return found

    def __repr__(self) -> str:
        return f"{type(self.own).__name__}.edges"


class Edges(Grid):
    """`Edges(N=[256, 2048])` makes regions of N up to 256, up to 2048, and above."""

    def __init__(self, mapping: DimEdges | None = None, /, **named: Iterable[int]) -> None:
        self._edges = {name: _read_edges(name, each) for name, each in read_names("Edges", mapping, named).items()}

    @staticmethod
    def _of(edges: Mapping[str, list[int]]) -> Edges:
        """It may name no dimension."""
        found = Edges.__new__(Edges)
        found._edges = dict(edges)
        return found

    def edges(self, dims: Mapping[str, Dim]) -> DimEdges:
        return self._edges

    def __repr__(self) -> str:
        return f"Edges({self._edges})"


class Multiples(Grid):
    """`Multiples(M=32)` ends a region at every multiple of 32."""

    def __init__(self, mapping: Mapping[str, int] | None = None, /, **named: int) -> None:
        self._steps = {name: read_count(name, n) for name, n in read_names("Multiples", mapping, named).items()}

    def edges(self, dims: Mapping[str, Dim]) -> DimEdges:
        _check_names(self, self._steps, dims)
        return {name: range(-dims[name].min // n * -n or n, _end(dims[name]) + 1, n) for name, n in self._steps.items()}

    def __repr__(self) -> str:
        return f"Multiples({self._steps})"


class PowersOfTwo(Grid):
    """Ends a region at every power of two, in the dimensions that are named or else in all.

    With `max_buckets`, a dimension that would have more regions keeps only some edges, evenly spread.
    """

    def __init__(self, *names: str, max_buckets: int | None = None) -> None:
        if not all(isinstance(name, str) for name in names):
            raise ArgumentError(f"PowersOfTwo takes the names of dimensions, not {names!r}.")
        self._names, self._most = names, None if max_buckets is None else read_count("max_buckets", max_buckets)

    def edges(self, dims: Mapping[str, Dim]) -> DimEdges:
        _check_names(self, self._names, dims)
        found = {}
        for name in self._names or dims:
            powers = [1 << k for k in range(_end(dims[name]).bit_length()) if _cuts(dims[name], 1 << k)]
            count = min(self._most or math.inf, len(powers) + 1)
            found[name] = [powers[k * (len(powers) + 1) // int(count) - 1] for k in range(1, int(count))]
        return found

    def __repr__(self) -> str:
        return f"PowersOfTwo({', '.join([*map(repr, self._names), *[f'max_buckets={self._most}'] * bool(self._most)])})"


def _end(declared: Dim) -> int:
    return max(_OPEN_END, declared.min) if declared.max is None else min(declared.max, MAX_SIZE)


def _cuts(declared: Dim, edge: int) -> bool:
    return declared.min <= edge < declared.interval.high


def _check_names(strategy: Strategy, names: Iterable[str], dims: Mapping[str, Any]) -> None:
    for name in names:
        if name not in dims:
            raise ShapeError(f"{strategy!r} names {name!r}, but the graph's dimensions are {list(dims)}.")


def _read_edges(name: str, edges: Any) -> list[int]:
    if isinstance(edges, str | bytes) or not isinstance(edges, Iterable):
        raise ArgumentError(f"the edges of {name!r} must be a list of sizes, not {edges!r}.")
    found = set()
    for count, edge in enumerate(edges):
        if not is_integer(edge) or not 0 <= operator.index(edge) <= MAX_SIZE:
            raise OptionError(f"an edge of {name!r} must be a size from 0 to 2**62, not {edge!r}.")
        if count == MAX_EDGES:
            raise OptionError(f"{name!r} would have over {MAX_EDGES:,} regions. Narrow its range, or take fewer edges.")
        found.add(operator.index(edge))
    return sorted(found)


def _rules(edges: Mapping[Atom, Sequence[int]], space: Space) -> Iterator[Rule]:
    menu = Menu(space)
    own = {dim.size: edges[dim] for dim in menu.group.dims if edges.get(dim)}
    count = math.prod(len(each) + 1 for each in own.values())
    regions = _cells(menu, own) if count <= MAX_REGIONS else _best_joined(menu, own)
    yield from menu.rules(regions, apart=count * len(menu.variants) <= MAX_REGIONS)
    yield from space.general()


def _best_joined(menu: Menu, edges: Mapping[Size, Sequence[int]]) -> list[Region]:
    """Of too many edges, those that matter most if all sizes count alike."""
    rows = spread([usual(menu.group.facts.bounds(dim.size)) for dim in menu.group.all_dims], _SAMPLES)
    least = menu.times(menu.group.shapes(rows)).min(axis=0, initial=1.0)
    return Fit(menu, rows, 1 / least, allowed=edges).regions(_JOINED_REGIONS)


def _cells(menu: Menu, edges: Mapping[Size, Sequence[int]]) -> list[Region]:
    """Each gets the schedules that are legal all over it, and do best at some sizes in it."""
    spans = (
        [Interval(low + 1, high) for low, high in pairwise([-math.inf, *each, math.inf])] for each in edges.values()
    )
    boxes = [dict(zip(edges, cell, strict=True)) for cell in product(*spans)]
    ends = [{size: np.array([box[size][side] for box in boxes], float) for size in edges} for side in (0, 1)]
    low, high = (menu.corners(ends[side], side, len(boxes)) for side in (0, 1))
    ranges = [
        [usual(Interval(low[dim.size][k], high[dim.size][k])) for dim in menu.group.all_dims] for k in range(len(boxes))
    ]
    shapes = menu.group.shapes(np.concatenate([spread(each, _IN_A_CELL) for each in ranges]))
    totals = np.log(menu.times(shapes)).reshape(len(menu.schedules), len(boxes), _IN_A_CELL).sum(axis=2)
    totals[~menu.within_limits(low, high)] = np.inf
    return [
        Region(box, tuple(span.start + int(own[span].argmin()) for span in menu.spans))
        for box, own in zip(boxes, totals.T, strict=True)
    ]
