"""Writes sizes in the plainest form that the graph's requirements allow. No kernel runs unless those hold.

A model that splits C channels into 32 groups has the sizes C and C // 32. Written as 32*(C // 32), the first is seen to
divide by the second, so the reshape between them costs no division and stops no fusion.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Requirement
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Atom, Size


def assume_requirements(graph: Graph, requirements: Iterable[Requirement], facts: Facts) -> Graph:
    zeros = list(_zeros(requirements, facts))
    used = {atom for node in graph.nodes for size in node.sizes for atom in size.all_atoms}
    values = {atom: value for zero in zeros for atom, value in _solved(zero) if atom in used}
    units = _units(used.union(*(value.all_atoms for value in values.values())), zeros, facts)
    if not (values or units):
        return graph
    multiples = {dim: dim.size // unit * unit for dim, unit in units.items()}
    plain = cache(lambda size: size.substitute(values).substitute(multiples))
    return graph.rewrite(lambda node: node.map_sizes(plain))


def _zeros(requirements: Iterable[Requirement], facts: Facts) -> Iterator[Size]:
    """The sizes that are 0 in every call."""
    for boxes in (requirement.condition.boxes for requirement in requirements):
        for size, interval in boxes[0].items() if len(boxes) == 1 else ():
            low, high = interval.meet(facts.bounds(size))
            if low == high:
                yield _without_factors(size - int(low), facts)


def _without_factors(zero: Size, facts: Facts) -> Size:
    """Those that are never 0 say nothing."""
    for atom in zero.atoms:
        if all(atom in monomial for monomial, _ in zero.terms) and facts.bounds(atom.size).low > 0:
            zero = zero.coefficient(atom)
    return zero


def _solved(zero: Size) -> Iterator[tuple[Atom, Size]]:
    """A division by a size, if something lighter equals it."""
    for atom in zero.atoms:
        if atom.op == "floordiv" and atom.args[1].value is None and (sign := zero.coefficient(atom).value) in (1, -1):
            value = atom.size - zero * sign
            if value.weight < atom.weight:
                yield atom, value


def _units(used: Iterable[Atom], zeros: list[Size], facts: Facts) -> Mapping[Atom, int]:
    """For each dimension that is divided by a number, the factor that the two are known to share."""
    units: dict[Atom, int] = {}
    for atom in (atom for atom in used if atom.op in ("floordiv", "mod")):
        for dim in (dim for dim in atom.args[0].atoms if dim.op == "dim" and (atom.args[1].value or 0) > 1):
            whole, divisor = dim.size, atom.args[1].offset
            forms = whole % divisor, whole - whole // divisor * divisor, whole // divisor * divisor - whole
            unit = divisor if any(form in zeros for form in forms) else math.gcd(divisor, facts.multiples.get(dim, 1))
            units[dim] = math.lcm(units.get(dim, 1), unit)
    return {dim: unit for dim, unit in units.items() if unit > 1}
