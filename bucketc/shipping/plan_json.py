"""A plan as JSON values, without the kernels' bodies: enough to call, explain and verify its machine code.

Only the build of bucketc that wrote it reads it, so it has no version and is not checked.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from bucketc.ir.dtypes import DTYPES, NDArray, aligned_empty, int32
from bucketc.ir.graph.dag import Dag
from bucketc.ir.graph.faults import faults_of
from bucketc.ir.graph.nodes import Borrowed, evaluate_shape
from bucketc.ir.kernel.statements import HorizontalFusion, Kernel, Launch, Outline
from bucketc.ir.kernel.values import Var
from bucketc.ir.plan import Buffer, Demand, Group, Plan, Repeat, Slot, Stage
from bucketc.ir.signature import Signature
from bucketc.ir.streams import Streams
from bucketc.ir.super_kernel import SuperKernelPlan, obstacle
from bucketc.ir.targets import Cpu, Gpu, Target
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.facts import Interval
from bucketc.symbolic.size_names import names_in
from bucketc.symbolic.sizes import Atom, Shape, Size, flag


def write_target(target: Target) -> dict[str, Any] | None:
    return asdict(target) if isinstance(target, Gpu) else None


def read_target(fields: Mapping[str, Any] | None) -> Target:
    return Cpu() if fields is None else Gpu(**fields)


def write_plan(plan: Plan, keep: Callable[[NDArray | Borrowed], str]) -> dict[str, Any]:
    """`keep` stores a constant, and gives its name."""
    writer, buffers = (
        _PlanWriter(plan.super_kernel),
        [*plan.inputs, *plan.outputs, *plan.constants, *plan.temporaries],
    )
    numbers = {buffer: k for k, buffer in enumerate(buffers)}
    # A message names a line, and another graph that shares this plan has lines of its own.
    faults = {message: k for k, message in faults_of(plan.graph.nodes).items()}
    return {
        "buffers": [[b.role, b.number, writer.shape(b.shape), b.dtype.name, b.panel, b.inner] for b in buffers],
        "constants": [keep(array) for array in plan.constants.values()],
        "slots": [[[numbers[b] for b in x.buffers], writer.place(x.bytes), x.beneath] for x in plan.slots],
        "in_place": sorted([numbers[output], numbers[given]] for output, given in plan.in_place),
        "shapes": [writer.shape(shape) for shape in plan.shapes],
        "derived": writer.shape(plan.derived),
        "groups": [writer.group(group, numbers) for group in plan.groups],
        "returns_tuple": plan.returns_tuple,
        "sources": plan.sources,
        "checks": [faults[message] for message in plan.checks],
        "streams": plan.streams and asdict(plan.streams),
        "group_counts": plan.group_counts,
        "table_words": plan.super_kernel and plan.super_kernel.words,
        "horizontal_fusions": [[run.start, run.stop] for run in plan.horizontal_fusions],
        "stages": [
            [x.groups.start, x.groups.stop, x.slots.start, x.slots.stop, x.sizes and numbers[x.sizes], x.frees]
            for x in plan.several_stages
        ],
        "sizes": writer.table,
    }


class _PlanWriter:
    """A size is written as its place in a table. An entry is a polynomial's terms, or an atom."""

    def __init__(self, super_kernel: SuperKernelPlan | None) -> None:
        self._super_kernel = super_kernel
        self.table: list[Any] = []
        self._places: dict[Size | Atom, int] = {}

    def place(self, item: Size | Atom) -> int:
        if item not in self._places:
            for name in names_in([item], self._places) if isinstance(item, Size) else ():
                self.place(name)
            if isinstance(item, Atom):
                self.table.append({"op": item.op, "name": item.name, "args": self.shape(item.args)})
            else:
                self.table.append([[factor, *map(self.place, atoms)] for atoms, factor in item.terms])
            self._places[item] = len(self.table) - 1
        return self._places[item]

    def shape(self, shape: Iterable[Size]) -> list[int]:
        return [self.place(size) for size in shape]

    def group(self, group: Group, numbers: Mapping[Buffer, int]) -> dict[str, Any]:
        if group.repeat:
            return {"first": group.repeat.first, "buffers": [[numbers[a], numbers[b]] for a, b in group.repeat.buffers]}
        flags = {atom.name: self.shape(zeros) for atom, zeros in group.flags.items()}
        demand = [*self.shape(group.demand[:2]), group.demand.dtype]
        return {"flags": flags, "demand": demand, "cases": [self._case(*case) for case in group.cases]}

    def _case(self, condition: Condition, kernel: Kernel) -> list[Any]:
        boxes = [
            [[self.place(size), *(None if math.isinf(end) else end for end in ends)] for size, ends in box.items()]
            for box in condition.boxes
        ]
        launches = [
            [
                x.name,
                self.shape((x.grid, x.threads, x.cluster)),
                x.arena.size,
                self._obstacle(x),
                x.horizontal and x.horizontal.count,
            ]
            for x in kernel.launches
        ]
        return [boxes, kernel.name, launches, self.place(kernel.workspace)]

    def _obstacle(self, launch: Launch) -> str:
        return obstacle(launch, self._super_kernel.gpu) if self._super_kernel else ""


def read_plan(
    fields: Mapping[str, Any], target: Target, graph: Dag, signature: Signature, fetch: Callable[[str], Any]
) -> Plan:
    """`fetch` gives the bytes of a constant, or the array that it borrows."""
    reader = _PlanReader(fields["sizes"])
    buffers = [
        Buffer(role, k, reader.shape(shape), DTYPES[dtype], *rest) for role, k, shape, dtype, *rest in fields["buffers"]
    ]
    inputs, outputs, constants = ([b for b in buffers if b.role == role] for role in ("input", "output", "constant"))
    faults = faults_of(graph.nodes)
    return Plan(
        target=target,
        graph=graph,
        signature=signature,
        inputs=tuple(inputs),
        outputs=tuple(outputs),
        constants={b: _constant(b, fetch(name)) for b, name in zip(constants, fields["constants"], strict=True)},
        slots=tuple(
            Slot(tuple(buffers[k] for k in own), reader.items[size], tuple(beneath))
            for own, size, beneath in fields["slots"]
        ),
        in_place=frozenset((buffers[output], buffers[given]) for output, given in fields["in_place"]),
        shapes=tuple(map(reader.shape, fields["shapes"])),
        derived=reader.shape(fields["derived"]),
        groups=reader.groups(fields["groups"], buffers),
        returns_tuple=fields["returns_tuple"],
        sources=tuple(map(tuple, fields["sources"])),
        checks=tuple(faults[k] for k in fields["checks"]),
        streams=Streams.read(fields["streams"]),
        group_counts=tuple(fields["group_counts"]),
        super_kernel=SuperKernelPlan(target, fields["table_words"])
        if fields["table_words"] and isinstance(target, Gpu)
        else None,
        horizontal_fusions=tuple(range(*ends) for ends in fields["horizontal_fusions"]),
        several_stages=tuple(
            Stage(range(*ends[:2]), range(*ends[2:]), None if k is None else buffers[k], tuple(frees))
            for *ends, k, frees in fields["stages"]
        ),
    )


def _constant(buffer: Buffer, data: Any) -> NDArray | Borrowed:
    if isinstance(data, Borrowed):
        return data
    array = np.frombuffer(data, buffer.dtype.dtype).reshape(evaluate_shape(buffer.shape, {}))
    if buffer.panel:
        array, loose = aligned_empty(array.shape, array.dtype), array
        array[...] = loose
    return array


class _PlanReader:
    def __init__(self, table: Iterable[Any]) -> None:
        self.items: list[Any] = []
        for entry in table:
            if isinstance(entry, dict):
                self.items.append(Atom(entry["op"], self.shape(entry["args"]), entry["name"]))
            else:
                self.items.append(Size({tuple(self.items[k] for k in atoms): factor for factor, *atoms in entry}))

    def shape(self, places: Iterable[int]) -> Shape:
        return tuple(self.items[k] for k in places)

    def groups(self, entries: Iterable[Mapping[str, Any]], buffers: Sequence[Buffer]) -> tuple[Group, ...]:
        groups: list[Group] = []
        for fields in entries:
            if "first" in fields:
                repeat = Repeat(fields["first"], tuple((buffers[a], buffers[b]) for a, b in fields["buffers"]))
                groups.append(replace(groups[repeat.first], repeat=repeat))
            else:
                groups.append(self._group(fields))
        return tuple(groups)

    def _group(self, fields: Mapping[str, Any]) -> Group:
        flags = {flag(name): self.shape(zeros) for name, zeros in fields["flags"].items()}
        *counts, dtype = fields["demand"]
        moved, multiply_adds = self.shape(counts)
        return Group(
            tuple(self._case(*case) for case in fields["cases"]), flags, (), Demand(moved, multiply_adds, dtype)
        )

    def _case(self, boxes: Any, name: str, launches: Any, workspace: int) -> tuple[Condition, Kernel]:
        condition = Condition(tuple({self.items[k]: Interval.of_ends(*ends) for k, *ends in box} for box in boxes))
        outlines = tuple(self._launch(*launch) for launch in launches)
        return condition, Kernel(name, outlines, self.items[workspace])

    def _launch(self, name: str, geometry: list[int], shared_bytes: int, why: str, members: int | None) -> Launch:
        grid, threads, cluster = self.shape(geometry)
        outline = Outline(
            name,
            (),
            Var(int32),
            Var(int32),
            grid,
            threads,
            cluster,
            horizontal=HorizontalFusion(members) if members else None,
        )
        return replace(outline, shared_bytes=shared_bytes, obstacle=why)
