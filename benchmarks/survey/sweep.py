"""A program with each group's most promising schedules in place of its default one, to set rules and models by."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from benchmarks import timing
from benchmarks.survey.program import Program, results_of
from bucketc.ir.dtypes import uint8
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Input
from bucketc.ir.signature import Signature
from bucketc.lower.buckets.partition import partition
from bucketc.lower.fusion.repeats import form_of
from bucketc.lower.schedules.common.schedule import NoLaunch, Rule, Schedule, estimate, trivial_rules
from bucketc.lower.schedules.common.search_space import Space, default_rules
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.workload import Workload
from bucketc.pipeline import build, search_spaces
from bucketc.runtime.cuda.device import CudaDevice
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import Condition, equal

# The sizes of an extra input pick the schedule, and the shape whose defaults the other groups take.
_CHOICE, _SHAPE = sizes.dim("\0choice"), sizes.dim("\0shape")
_HOPELESS, _TOLERANCE = 4.0, 0.02


class Sweep:
    def __init__(self, program: Program, graph: Graph, most: int) -> None:
        device, signature = CudaDevice.current(), Signature.of(graph)
        self.spaces = search_spaces(graph, signature.ranges, device.target)
        self.picks: list[list[tuple[int, Schedule[Any], float]]] = []  # For each shape, with the model's seconds.
        self.defaults: dict[int, list[Schedule[Any]]] = {k: [] for k in self.spaces}
        buckets = {k: partition(space.group, default_rules(space)) for k, space in self.spaces.items()}
        offers = {k: _offered(space) for k, space in self.spaces.items()}
        for shape in program.shapes:
            values = signature.solve([x.shape(shape) for x in program.inputs])
            self.picks.append([])
            for k, space in self.spaces.items():
                at = space.group.shapes([[values[dim] for dim in space.group.all_dims]])
                self.defaults[k].append(next(x.schedule for x in buckets[k] if at.holds(x.condition)[0]))
                legal = [x for when, own in offers[k] if at.holds(when)[0] for x in own]
                self.picks[-1] += [(k, *x) for x in _promising(space.group, at, self.defaults[k][-1], legal)[:most]]
        self.choices = list(dict.fromkeys((k, schedule) for own in self.picks for k, schedule, _ in own))
        extra = Input((), (_CHOICE.size, _SHAPE.size), uint8, _CHOICE.name)
        graph = replace(graph, inputs=(*graph.inputs, extra), nodes=(extra, *graph.nodes))
        self.fn = build(graph, {}, device, self._rules)

    def _rules(self, space: Space) -> Iterator[Rule]:
        yield from trivial_rules(space.group)
        form = form_of(space.group.fused)[0]
        own = {k for k, each in self.spaces.items() if form_of(each.group.fused)[0] == form}
        yield from ((equal(_CHOICE.size, n), x) for n, (k, x) in enumerate(self.choices) if k in own)
        yield from ((equal(_SHAPE.size, n), x) for k in own for n, x in enumerate(self.defaults[k]))
        yield from space.general()

    def timed(self, shape: int, sets: Sequence[Sequence[torch.Tensor]], default: Callable[..., Any]) -> list[Any]:
        """Each pick's group, its schedule, the whole program's microseconds or None if it is wrong, and the model's."""
        wanted, found = [x.float() for x in results_of(default(*sets[0]))], []
        for k, schedule, seconds in self.picks[shape]:
            choice = torch.empty(self.choices.index((k, schedule)), shape, dtype=torch.uint8, device="cuda")
            pairs = zip(results_of(self.fn(*sets[0], choice)), wanted, strict=True)
            is_right = all((got - want).norm() <= _TOLERANCE * want.norm() for got, want in pairs)
            us = timing.device_us(self.fn, [(*own, choice) for own in sets], 1, max(len(sets), 3))
            found.append([k, str(schedule), us if is_right else None, seconds * 1e6])
        return found


def _offered(space: Space) -> list[tuple[Condition, list[Schedule[Any]]]]:
    """Its schedules, by where they are legal."""
    found: dict[str, tuple[Condition, list[Schedule[Any]]]] = {}
    for schedule in dict.fromkeys([*(each for _, each in space.preferred()), *space.candidates()]):
        legal = schedule.legal_when(space.group)
        found.setdefault(str(legal), (legal, []))[1].append(schedule)
    return list(found.values())


def _promising(
    group: Workload, shapes: Shapes, default: Schedule[Any], others: Sequence[Schedule[Any]]
) -> list[tuple[Schedule[Any], float]]:
    """The default, and others by the cost model. The best of each kind comes early, in case that is off."""
    if isinstance(default, NoLaunch):
        return []
    legal = list(dict.fromkeys([default, *others]))
    times, seen, ranked = estimate(legal, group, shapes)[:, 0], Counter[Any](), []
    for place, k in enumerate(np.argsort(times)):
        kind = legal[k].kind, legal[k].variant
        ranked.append((min(place, 3 * seen[kind]) if k else -1, times[k], int(k)))
        seen[kind] += 1
    return [(legal[k], float(time)) for _, time, k in sorted(ranked) if not k or time < _HOPELESS * times.min()]
