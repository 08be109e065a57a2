"""What a compiled function says about itself: which bucket a call takes, and which calls it has had."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import product
from typing import Any

from bucketc.errors import ArgumentError, InternalError, ShapeError
from bucketc.ir.graph.nodes import evaluate_shape
from bucketc.ir.graph.origins import Origins
from bucketc.ir.kernel.statements import Launch
from bucketc.ir.plan import SKIPPED, THREADS, Group, Part, Plan, Stage
from bucketc.ir.signature import DataSizes
from bucketc.ir.streams import Operation
from bucketc.ir.super_kernel import MAX_STEPS, obstacle
from bucketc.ir.targets import Gpu
from bucketc.runtime.arrays.array_view import ArrayView
from bucketc.runtime.model_summary import summary
from bucketc.runtime.thread_pool import get_num_threads
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom

_MOST_LISTED = 12  # Groups whose lines fit a screen.
_MOST_WAITS = 4


@dataclass(frozen=True)
class BucketStats:
    group: int
    kernel: str
    condition: str
    hits: int


@dataclass(frozen=True)
class Stats:
    """The calls that reached their launches, and how many each bucket took. Graph replays are not seen."""

    calls: int
    buckets: tuple[BucketStats, ...]

    @staticmethod
    def of(plan: Plan, counters: Sequence[int]) -> Stats:
        cases = [
            (k, kernel.name, str(condition)) for k, group in enumerate(plan.groups) for condition, kernel in group.cases
        ]
        return Stats(
            counters[0], tuple(BucketStats(*case, hits) for case, hits in zip(cases, counters[1:], strict=True))
        )

    def __str__(self) -> str:
        used = [bucket for bucket in self.buckets if bucket.hits]
        lines = [f"{self.calls} calls, in {len(used)} of {len(self.buckets)} buckets"]
        return "\n".join(lines + [f"{each.hits:>10}  group {each.group}: {each.kernel}" for each in used])


def buckets_as_html(title: str, stats: Stats) -> str:
    """For a notebook. Long conditions are folded away."""

    def folded(text: str) -> str:
        shown = f"<code>{escape(text)}</code>"
        return shown if len(text) <= 120 else f"<details><summary>{escape(text[:100])} ...</summary>{shown}</details>"

    rows = [["<b>group</b>", "<b>kernel</b>", "<b>hits</b>", "<b>condition</b>"]]
    rows += [[str(each.group), escape(each.kernel), str(each.hits), folded(each.condition)] for each in stats.buckets]
    lines = ("<tr>" + "".join(f'<td style="text-align: left">{cell}</td>' for cell in row) + "</tr>" for row in rows)
    return "\n".join([f"<p><code>{escape(title)}</code></p><table>", *lines, "</table>"])


def sizes_by_name(plan: Plan, named: Mapping[str, Any]) -> dict[Atom, int]:
    """The dimensions' values, checked as a call's would be. A fixed one, or one from data, may be left out."""
    ranges = plan.signature.ranges
    names = [dim.name for dim in plan.signature.all_ranges]
    if unknown := [name for name in named if name not in names]:
        raise ShapeError(f"there is no dimension {unknown[0]!r}. The dimensions are {names}.")
    values = {}
    for dim, declared in ranges.items():
        if dim.name not in named and declared.min != declared.max:
            raise ArgumentError(f"the size of dimension {dim.name!r} is missing.")
        values[dim] = Dim(named.get(dim.name, declared.min)).min
        if not plan.signature.in_range[dim].holds(values):
            raise ShapeError(f"{dim} = {values[dim]} is outside its declared range, {declared}.")
    for node in plan.signature.inputs:
        if any(size < 0 for size in evaluate_shape(node.shape, values)):
            raise ShapeError(f"at these sizes argument {node.name!r}, {node.shape}, would have a negative size.")
    plan.signature.check_requirements(values)
    for stage in plan.signature.stages:
        values |= {dim: Dim(named[dim.name]).min for dim in stage.ranges if dim.name in named}
        stage.check(values)
    return values


def with_layouts(plan: Plan, dims: Mapping[Atom, int], views: Sequence[ArrayView | None]) -> dict[Atom, int]:
    """Add the symbols that the dispatcher binds. An array with no view is dense and aligned."""
    values = dims = plan.signature.with_guesses(dims)
    if not isinstance(plan.target, Gpu):
        values[THREADS] = 1 if plan.is_brief.evaluate(dims) else get_num_threads()
    for k, buffer in enumerate((*plan.inputs, *plan.outputs)):
        view, shape, dense = views[k] if k < len(views) else None, evaluate_shape(buffer.shape, dims), 1
        values[buffer.address] = view.address if view else (k + 1) << 60
        for axis in reversed(buffer.order):
            stride = view.strides[axis] // buffer.dtype.itemsize if view and shape[axis] > 1 else dense
            values[buffer.strides[axis]], dense = stride, stride * shape[axis]
    return values


def choose(group: Group, values: Mapping[Atom, int]) -> int:
    """The bucket that the dispatcher takes."""
    values = group.with_flags(values)
    for k, (condition, _) in enumerate(group.cases):
        if condition.holds(values):
            return k
    raise InternalError("no bucket covers these sizes.")


class Explanation(str):
    """That of a whole model is a summary. `full` lists every group."""

    full: str


def title(plan: Plan, values: Mapping[Atom, int]) -> str:
    sizes = ", ".join(f"{dim} = {values[dim]}" for dim in plan.signature.ranges) or "fixed sizes"
    return f"{sizes}, on {plan.target.name}"


def explain(plan: Plan, values: Mapping[Atom, int], memory: str) -> Explanation:
    head, lines, kernels = [f"{title(plan, values)}, in {memory}"], list[str](), list[str]()
    operations = plan.streams.operations if plan.streams else ()
    titles = {
        part.groups.start: f"{each.name}:{_copies(plan, part, each, values)}"
        for part, each in zip(plan.parts, operations, strict=False)
    }
    waits = [_wait(*each, values) for each in zip(plan.stages[1:], plan.signature.stages, strict=True)]
    titles |= {stage.groups.start: text for stage, text in zip(plan.stages[1:], waits, strict=True)}
    for number, group in enumerate(plan.groups):
        lines += [titles[number]] if number in titles else []
        k, own = choose(group, values), group.with_flags(values)
        condition, kernel = group.cases[k]
        reason = next(part for box in condition.boxes if (part := Condition((box,))).holds(own))
        kernels.append(kernel.name)
        if kernel.name == SKIPPED:
            continue
        lines.append(f"group {number}: {kernel.name} (bucket {k} of {len(group.cases)}) for {plan.origins(number)}")
        lines.append(f"  because {reason}")
        lines += [f"  {_how(plan, launch, own)}" for launch in kernel.launches if launch.grid.evaluate(own)]
        members = plan.horizontal_run_of(number)
        if (
            len(members) > 1
            and any(x.horizontal for x in kernel.launches)
            and {choose(plan.groups[j], values) for j in members} == {k}
        ):
            lines[-1] += f", in one launch for groups {members[0]} to {members[-1]}"
        if workspace := kernel.workspace.evaluate(own):
            lines.append(f"  with {workspace} bytes of scratch memory")
    is_split = sum(line.startswith("  in the super kernel") for line in lines) > MAX_STEPS
    foot = [f"The super kernel is split at least every {MAX_STEPS} steps, as its table holds no more."] * is_split
    shown = lines if operations or len(plan.groups) <= _MOST_LISTED else summary(plan, kernels)
    if shown is not lines:
        shown += [*waits[:_MOST_WAITS], *[f"and {len(waits) - _MOST_WAITS} more waits"] * (len(waits) > _MOST_WAITS)]
    text = Explanation("\n".join([*head, *shown, *foot]))
    text.full = "\n".join([*head, *lines, *foot])
    return text


def _wait(stage: Stage, own: DataSizes, values: Mapping[Atom, int]) -> str:
    taken = ", ".join(f"{dim} = {values[dim]}" for dim in own.ranges)
    return f"before group {stage.groups.start}, wait for the sizes from {Origins.of(own.measures)}: taken as {taken}"


def _copies(plan: Plan, part: Part, operation: Operation, values: Mapping[Atom, int]) -> str:
    assert plan.streams
    names = plan.streams.names
    for (given, i), (output, j) in product(
        zip(part.inputs, operation.inputs, strict=True), zip(part.outputs, operation.outputs, strict=True)
    ):
        (a, b), (c, d) = (evaluate_shape(buffer.span, values) for buffer in (given, output))
        layouts = {tuple(values[symbol] for symbol in (x.address, *x.strides)) for x in (given, output)}
        is_same = len(layouts) == 1 or (names[i] is not None and names[i] == names[j])
        if plan.super_kernel and ((output, given) not in plan.in_place if is_same else max(a, c) < min(b, d)):
            return " first copies an input that it overwrites, which splits the super kernel"
    return ""


def _how(plan: Plan, launch: Launch, values: Mapping[Atom, int]) -> str:
    if not isinstance(plan.target, Gpu):
        tiles, threads = launch.grid.evaluate(values), values[THREADS]
        return f"{tiles} tiles on {min(tiles, threads)} threads" if min(tiles, threads) > 1 else "on the calling thread"
    geometry = _geometry(launch, values)
    if not plan.super_kernel:
        return f"launch {geometry}"
    if reason := obstacle(launch, plan.super_kernel.gpu):
        return f"launch {geometry}, which splits the super kernel, as {reason}"
    return f"in the super kernel, {geometry.replace('block', 'tile')}"


def _geometry(launch: Launch, values: Mapping[Atom, int]) -> str:
    blocks, threads, cluster = evaluate_shape((launch.grid, launch.threads, launch.cluster), values)
    return f"{blocks} block{'s' * (blocks != 1)} of {threads} threads" + f", in clusters of {cluster}" * (cluster > 1)
