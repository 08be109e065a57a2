"""What a function takes: how its dimensions are read from shapes, and what they must satisfy.

The dispatcher runs these checks natively and only says "no". `bind` runs them again to say why.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from bucketc.errors import DTypeError, ShapeError, SizeOverflowError
from bucketc.ir.dtypes import DType
from bucketc.ir.graph.dag import Dag
from bucketc.ir.graph.measures import Measure, dims_in, measures_by_stage
from bucketc.ir.graph.nodes import Input, Requirement
from bucketc.ir.graph.origins import Origins
from bucketc.ir.guard_messages import GUARD, wanted
from bucketc.lazy import cached_property
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.ranges import MAX_SIZE, Dim, in_both
from bucketc.symbolic.sizes import Atom, Size, var


@dataclass(frozen=True)
class Solution:
    """A dimension as a formula of one axis of one input, and of the dimensions solved before it."""

    dim: Atom
    input: int
    axis: int
    formula: Size


GIVEN = var("given")  # In a Solution's formula, the size that the axis came with.


@dataclass(frozen=True)
class DataSizes:
    """The dimensions that one wait for the device gives, and the requirements that can be checked only after it."""

    measures: tuple[Measure, ...]
    ranges: Mapping[Atom, Dim]
    requirements: tuple[Requirement, ...]

    @cached_property
    def in_range(self) -> list[Condition]:
        return [declared.allows(dim.size) for dim, declared in self.ranges.items()]

    def check(self, values: Mapping[Atom, int]) -> None:
        """Of those that have a value."""
        for measure, condition in zip(self.measures, self.in_range, strict=True):
            if (dim := measure.dim) in values and not condition.holds(values):
                value, declared = values[dim], self.ranges[dim]
                why = "negative" if value < 0 else "too large" if value > MAX_SIZE else f"outside its range, {declared}"
                raise ShapeError(f"{Origins.of([measure])} gives the size {dim} = {value}, which is {why}.")
        for requirement in self.requirements:
            used = dims_in(requirement.condition.sizes)
            if used <= values.keys() and not requirement.condition.holds(values):
                sizes = ", ".join(f"{dim} = {value}" for dim, value in values.items() if dim in used)
                raise requirement.error(f"{requirement.message}, with {sizes}.")


@dataclass(frozen=True)
class Signature:
    """But for `stages`, it speaks of the dimensions that the inputs' shapes give."""

    inputs: tuple[Input, ...]
    solutions: tuple[Solution, ...]
    ranges: Mapping[Atom, Dim]
    requirements: tuple[Requirement, ...]
    exported: Mapping[Atom, Dim]  # The ranges that an imported model came with.
    stages: tuple[DataSizes, ...] = ()  # Those after the first.

    @staticmethod
    def of(graph: Dag, ranges: Mapping[Atom, Dim] | None = None) -> Signature:
        def range_of(dim: Atom) -> Dim:
            return _within(dim, (ranges or {}).get(dim, Dim()), graph.ranges.get(dim))

        declared = {dim: range_of(dim) for dim in graph.dims}
        signature = Signature(graph.inputs, _solve(graph, declared), declared, graph.requirements, graph.ranges)
        if not (measures := measures_by_stage(graph.nodes)):
            return signature
        known, stages = dict(declared), []
        for own in measures:
            facts = _facts(known)
            known |= (new := {each.dim: _up_to(range_of(each.dim), each.most, facts) for each in own})
            stages.append(DataSizes(tuple(own), new, ()))
        signature, required = replace(signature, stages=tuple(stages)), defaultdict(list)
        for requirement in graph.requirements:
            required[signature.stage_of(requirement.condition.sizes)].append(requirement)
        stages = [replace(each, requirements=tuple(required[k])) for k, each in enumerate(stages, 1)]
        return replace(signature, requirements=tuple(required[0]), stages=tuple(stages))

    @cached_property
    def all_ranges(self) -> dict[Atom, Dim]:
        """With those of the sizes from data, in the order in which a call comes to know them."""
        return {**self.ranges, **{dim: declared for own in self.stages for dim, declared in own.ranges.items()}}

    @property
    def facts(self) -> Facts:
        return _facts(self.all_ranges)

    @cached_property
    def _stage_by_dim(self) -> dict[Atom, int]:
        return {dim: k for k, stage in enumerate(self.stages, 1) for dim in stage.ranges}

    def stage_of(self, found: Iterable[Size]) -> int:
        """The first in which all these are known."""
        return max((self._stage_by_dim.get(dim, 0) for dim in dims_in(found)), default=0) if self.stages else 0

    def with_guesses(self, values: Mapping[Atom, int]) -> dict[Atom, int]:
        """A size from data that has no value gets the most that it can be, or where nothing bounds it the least."""
        values = dict(values)
        for measure in (each for stage in self.stages for each in stage.measures if each.dim not in values):
            declared = self.all_ranges[measure.dim]
            most = min(measure.most.evaluate(values) if measure.most else declared.max or 1, declared.interval.high)
            unit = declared.multiple_of
            values[measure.dim] = max(int(most) // unit * unit, declared.min + -declared.min % unit)
        return values

    def bind(self, given: Sequence[tuple[tuple[int, ...], DType]]) -> dict[Atom, int]:
        """The dimensions' values for these shapes and dtypes, or an error that says what is wrong."""
        shapes = [shape for shape, _ in given]
        for node, (shape, dtype) in zip(self.inputs, given, strict=True):
            if dtype is not node.dtype:
                raise DTypeError(f"argument {node.name!r} has dtype {dtype}, but {node.dtype} is expected.")
            if len(shape) != len(node.shape):
                raise ShapeError(
                    f"argument {node.name!r} has shape {shape}, but rank {len(node.shape)} is expected: {node.shape}."
                )
        values: dict[Atom, int] = {}
        for solution in self.solutions:
            length = shapes[solution.input][solution.axis]
            values[solution.dim] = solution.formula.evaluate({**values, GIVEN: length})
        for k, node in enumerate(self.inputs):
            for axis, size in enumerate(node.shape):
                if size.evaluate(values) != shapes[k][axis]:
                    raise ShapeError(f"{self._where(k, axis, shapes)}{self._why(size, values)}.")
        for solution in self.solutions:
            dim, declared = solution.dim, self.ranges[solution.dim]
            if not self.in_range[dim].holds(values):
                self._check_exported(dim, values)
                raise ShapeError(
                    f"{self._where(solution.input, solution.axis, shapes)}, and {dim} = {values[dim]} "
                    f"is outside its declared range, {declared}."
                )
        self.check_requirements(values)
        return values

    def solve(self, shapes: Sequence[Sequence[int]]) -> dict[Atom, int] | None:
        """The dimensions' values if they are allowed, from just the axes that give them."""
        values: dict[Atom, int] = {}
        for solution in self.solutions:
            if len(shape := shapes[solution.input]) != len(self.inputs[solution.input].shape):
                return None
            values[solution.dim] = solution.formula.evaluate({**values, GIVEN: shape[solution.axis]})
        return values if all(condition.holds(values) for condition in self.conditions) else None

    @cached_property
    def in_range(self) -> dict[Atom, Condition]:
        return {dim: declared.allows(dim.size) for dim, declared in self.ranges.items()}

    @cached_property
    def conditions(self) -> list[Condition]:
        return [*self.in_range.values(), *(requirement.condition for requirement in self.requirements)]

    def _check_exported(self, dim: Atom, values: Mapping[Atom, int]) -> None:
        is_outside = dim in self.exported and not self.exported[dim].allows(dim.size).holds(values)
        if is_outside and (message := self._guard_message({dim}, values)):
            raise ShapeError(message)

    def check_requirements(self, values: Mapping[Atom, int]) -> None:
        for requirement in self.requirements:
            if not requirement.condition.holds(values):
                used = {atom for size in requirement.condition.sizes for atom in size.all_atoms}
                if requirement.message.startswith(GUARD) and (message := self._guard_message(used, values)):
                    raise requirement.error(message)
                sizes = ", ".join(f"{dim} = {values[dim]}" for dim in self.ranges if dim in used)
                raise requirement.error(f"{requirement.message}, with {sizes}.")

    def _guard_message(self, used: set[Atom], values: Mapping[Atom, int]) -> str | None:
        """In terms of the first dimension that could put the call right by itself."""
        for solution in (each for each in self.solutions if each.dim in used):
            dim, argument = solution.dim, self.inputs[solution.input].name
            if verdict := wanted(
                dim, self.exported.get(dim, Dim()), values, [each.condition for each in self.requirements]
            ):
                is_unnamed = dim.name == f"{argument}_{solution.axis}" and solution.formula == GIVEN.size
                size = f"size {values[dim]} on axis {solution.axis}" if is_unnamed else f"{dim} {values[dim]}"
                others = ", ".join(f"{x} = {values[x]}" for x in self.ranges if x in used and x != dim)
                return (
                    f"argument {argument!r}: {size} {verdict}{', with ' * bool(others)}{others}.{self._cause(values)}"
                )
        return None

    def _cause(self, values: Mapping[Atom, int]) -> str:
        """A sentence on the first layer that cannot take these sizes, if there is one."""
        own = (each for each in self.requirements if not (each.derived or each.message.startswith(GUARD)))
        with suppress(SizeOverflowError):
            return next((f" Here {each.message}." for each in own if not each.condition.holds(values)), "")
        return ""

    def _where(self, k: int, axis: int, shapes: Sequence[tuple[int, ...]]) -> str:
        node = self.inputs[k]
        return f"argument {node.name!r} has shape {shapes[k]}, but its axis {axis} is {node.shape[axis]}"

    def _why(self, size: Size, values: Mapping[Atom, int]) -> str:
        sources = [solution for solution in self.solutions if solution.dim in size.all_atoms]
        if not sources:
            return ""
        if size == sources[0].dim.size:
            return f", which argument {self.inputs[sources[0].input].name!r} set to {values[sources[0].dim]}"
        known = ", ".join(f"{solution.dim} = {values[solution.dim]}" for solution in sources)
        return f", which is {size.evaluate(values)} at {known}"


def _facts(ranges: Mapping[Atom, Dim]) -> Facts:
    intervals = {dim.size: declared.interval for dim, declared in ranges.items()}
    return Facts(intervals, {dim: declared.multiple_of for dim, declared in ranges.items()})


def _up_to(declared: Dim, most: Size | None, facts: Facts) -> Dim:
    top = min(facts.bounds(most).high if most else MAX_SIZE, declared.interval.high)
    return replace(declared, max=int(top)) if declared.min + declared.multiple_of <= top < MAX_SIZE else declared


def _within(dim: Atom, asked: Dim, own: Dim | None) -> Dim:
    try:
        return in_both(asked, own) if own else asked
    except ShapeError:
        raise ShapeError(f"dimension {dim.name!r} cannot be {asked}, as the model allows only {own}.") from None


def _solve(graph: Dag, ranges: Mapping[Atom, Dim]) -> tuple[Solution, ...]:
    entries = [(k, axis, size) for k, node in enumerate(graph.inputs) for axis, size in enumerate(node.shape)]
    entries.sort(key=lambda entry: entry[2].atom is None)  # Plain names are the surest source.
    solved: dict[Atom, Solution] = {}
    while unsolved := [dim for dim in ranges if dim not in solved]:
        # A factor that is itself a size may be 0 and hide the dimension, so it is the last resort.
        for any_factor, (k, axis, size) in product((False, True), entries):
            if any_factor and any(dim in solved for dim in unsolved):
                break
            unknown = [atom for atom in size.all_atoms if atom.op == "dim" and atom not in solved]
            if len(unknown) == 1:
                dim = unknown[0]
                factor = size.coefficient(dim)
                rest = size - factor * dim.size
                if dim not in factor.all_atoms + rest.all_atoms and (any_factor or factor.value):
                    # Where the factor is 0 any value fits, and this gives the least declared one.
                    least = ranges[dim].min + -ranges[dim].min % ranges[dim].multiple_of
                    formula = (GIVEN.size - rest - factor * least) // factor + least
                    solved[dim] = Solution(dim, k, axis, formula)
        if not any(dim in solved for dim in unsolved):
            raise ShapeError(
                f"dimension {unsolved[0].name!r} cannot be worked out from the inputs' shapes. "
                "Give it an axis of its own in some input."
            )
    return tuple(solved.values())
