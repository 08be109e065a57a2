"""What some nodes of a user's graph are called in the user's terms, and how to say that briefly."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile

from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.lazy import cached_property

_MOST_OPERATIONS, _MOST_PLACES = 10, 4
_COMPONENT = re.compile(r"[^/.]*[/.]|[^/.]+")
_LINE = re.compile(r".*:\d{1,9}", re.DOTALL)
_LAYER_NUMBER = re.compile(r"(?<![^./_{ ])(\d{1,9})(?!\w)")
_REDUCTIONS = {"add": "sum", "multiply": "prod", "maximum": "max", "minimum": "min"}


@dataclass(frozen=True)
class Origins:
    """Each is named once, in the graph's order. A graph that was read from JSON has no places."""

    operations: tuple[str, ...]
    places: tuple[str, ...]

    @staticmethod
    def of(nodes: Iterable[g.Node]) -> Origins:
        nodes = list(nodes)
        # Nodes that an importer or the tracer put in between say nothing beside those that the user wrote.
        nodes = [x for x in nodes if x.provenance] or [x for x in nodes if _operation(x) != "cast"] or nodes
        places = (each.place for node in nodes for each in node.provenance if each.place)
        return Origins(tuple(dict.fromkeys(map(_operation, nodes))), tuple(dict.fromkeys(places)))

    @property
    def what(self) -> str:
        return _some(self.operations, _MOST_OPERATIONS)

    @cached_property
    def where(self) -> str:
        """What the places share is said once, as in `model.py:3,4` and `attention.{query, key}`."""
        if all(map(_LINE.fullmatch, self.places)):
            files: dict[str, list[int]] = {}
            for file, _, line in (place.rpartition(":") for place in self.places):
                files.setdefault(file, []).append(int(line))
            return _some([f"{file}:{_runs(sorted(lines))}" for file, lines in files.items()], _MOST_PLACES)
        places = self.places
        if len(places) > 1:
            # An exporter names an ONNX node by its module and then its operator, which `what` has.
            places = tuple(dict.fromkeys(place.rpartition("/")[0] or place for place in places))
            outer = {parent[:-1] for place in places for parent in accumulate(_COMPONENT.findall(place)[:-1])}
            places = tuple(place for place in places if place not in outer)
        paths = [_COMPONENT.findall(place) for place in places]
        heads = zip(*(path[:-1] for path in paths), strict=False)
        shared = "".join(each[0] for each in takewhile(lambda each: len(set(each)) == 1, heads))
        rest = _some([place.removeprefix(shared) for place in places], _MOST_PLACES)
        return f"{shared}{{{rest}}}" if shared.strip("/") and len(places) > 1 else _some(places, _MOST_PLACES)

    @property
    def pattern(self) -> tuple[str, ...]:
        """What it has in common with the same work in other layers."""
        return self.what, *_LAYER_NUMBER.split(self.where)[::2]

    def __str__(self) -> str:
        return f"{self.what} at {self.where}" if self.places else self.what


def folded_places(layers: Sequence[Origins]) -> str:
    """For origins of one pattern, as in `encoder.layer.0-5.output`."""
    columns = zip(*(_LAYER_NUMBER.split(each.where) for each in layers), strict=True)
    return "".join(_runs(sorted(set(map(int, own)))) if k % 2 else own[0] for k, own in enumerate(columns))


def some_numbers(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers)) if len(numbers) <= 3 else f"{numbers[0]}, {numbers[1]} .. {numbers[-1]}"


def printable(text: str) -> str:
    """On one line, with nothing that a terminal or a compiler would act on."""
    return "".join(x if x.isprintable() else ascii(x)[1:-1] for x in text)


def _operation(node: g.Node) -> str:
    if isinstance(node, Attention):  # An importer may have found it among other operators.
        return "attention"
    if node.provenance:
        return node.provenance[0].operation
    match node:
        case g.Reduce():
            return _REDUCTIONS.get(node.op, node.op)
        case g.Scan():
            return f"cumulative_{_REDUCTIONS.get(node.op, node.op)}"
        case g.Elementwise():
            return node.op
        case g.Input():
            return "copy"
    return str(node.attributes.get("name", type(node).__name__.lower()))


def _some(names: Sequence[str], most: int) -> str:
    return printable(", ".join(names[:most])) + f" and {len(names) - most} more" * (len(names) > most)


def _runs(numbers: Sequence[int]) -> str:
    """Sorted numbers, as in 1-4,7."""
    known = set(numbers)
    starts, ends = ([k for k in numbers if k + step not in known] for step in (-1, 1))
    runs = [f"{a}-{b}" if a < b else f"{a}" for a, b in zip(starts, ends, strict=True)]
    return ",".join(runs if len(runs) <= 5 else [*runs[:2], "..", runs[-1]])
