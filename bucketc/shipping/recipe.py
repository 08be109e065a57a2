"""What a function is compiled from, in a form that later releases can compile again."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from bucketc.errors import Error, FormatError
from bucketc.ir.graph.faults import faults_of
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.graph_json import read_graph, write_graph
from bucketc.ir.graph.provenance import Provenance
from bucketc.ir.signature import Signature
from bucketc.ir.streams import Streams
from bucketc.lazy import cached_property
from bucketc.lower.buckets.grids import Edges, Grid
from bucketc.lower.buckets.pinned import Pinned
from bucketc.lower.buckets.strategy import Auto, Single, Strategy
from bucketc.options import DynamicDims, read_ranges, read_strategy
from bucketc.shipping.archive import Archive, Parts, as_json
from bucketc.symbolic.ranges import Dim
from bucketc.tuning import store
from bucketc.tuning.fitted import Fitted
from bucketc.tuning.shape_log import ShapeLog
from bucketc.tuning.traffic import Traffic, check_tunable
from bucketc.tuning.tuned import Tuned, default_strategy


@dataclass(frozen=True, eq=False)
class Recipe:
    """The strategy is plain data, so that it needs neither the user's code nor their files."""

    graph: Graph
    signature: Signature
    choice: Mapping[str, Any]
    streams: Streams | None = None

    @staticmethod
    def of(graph: Graph, dynamic_dims: DynamicDims, strategy: object, streams: Streams | None = None) -> Recipe:
        ranges = read_ranges(graph, dynamic_dims)
        chosen = default_strategy() if strategy is None else read_strategy(strategy)
        signature = Signature.of(graph, ranges)
        return Recipe(graph, signature, _describe(chosen, signature), streams)

    @cached_property
    def strategy(self) -> Strategy:
        return _restore(self.choice)

    @cached_property
    def provenance(self) -> list[tuple[str, str] | None]:
        return [node.provenance[0][:2] if node.provenance else None for node in self.graph.nodes]

    @property
    def places(self) -> list[object]:
        """All that `write` can leave out."""
        faults = list(faults_of(self.graph.nodes).values())
        return [self.provenance, faults, [each.message for each in self.graph.requirements]]

    def write(self, parts: Parts, with_places: bool = True) -> dict[str, Any]:
        """Its fields of a manifest. They name their parts by hash, so they stand for the whole of it.

        Without places, they are the same wherever the computation was written.
        """
        provenance = (
            {"provenance": parts.add_text(as_json(self.provenance))} if with_places and any(self.provenance) else {}
        )
        return {
            "graph": parts.add_text(write_graph(self.graph, parts.add_array, with_places).encode()),
            "dynamic_dims": {dim.name: asdict(declared) for dim, declared in self.signature.all_ranges.items()},
            "strategy": parts.add_text(as_json(self.choice)),
            "streams": self.streams and asdict(self.streams),
            **provenance,
        }

    @staticmethod
    def read(archive: Archive) -> Recipe:
        fields = archive.manifest
        graph = read_graph(Graph, bytes(archive[fields["graph"]]), archive.array, is_code=True)
        if "provenance" in fields:
            graph = _with_provenance(graph, archive.json(fields["provenance"]))
        ranges = read_ranges(graph, {name: Dim(**declared) for name, declared in fields["dynamic_dims"].items()})
        return Recipe(
            graph, Signature.of(graph, ranges), archive.json(fields["strategy"]), Streams.read(fields.get("streams"))
        )


def _with_provenance(graph: Graph, entries: Sequence[Sequence[str] | None]) -> Graph:
    if len(entries) != len(graph.nodes):
        raise FormatError("its provenance does not fit its graph")
    each = ((Provenance(str(entry[0]), str(entry[1])),) if entry else () for entry in entries)
    return graph.rewrite(lambda node: replace(node, provenance=next(each)))


def _describe(strategy: Strategy, signature: Signature) -> dict[str, Any]:
    """It raises if the strategy does not fit the graph."""
    match strategy:
        case Single():
            return {"name": "Single"}
        case Grid():
            edges = {dim.name: each for dim, each in strategy.edges_within(signature.ranges).items()}
            return {"name": "Edges", "edges": edges}
        case Pinned() if strategy.is_known:
            return {"name": "Pinned", "schedule": strategy.name, "parameters": strategy.parameters}
        case Fitted():
            check_tunable(signature)
            traffic = Traffic.of(strategy.log, signature.ranges)
            rows = [[*row, int(count)] for row, count in zip(traffic.rows.tolist(), traffic.weights, strict=True)]
            dims = [dim.name for dim in signature.ranges]
            return {"name": "Fitted", "dims": dims, "rows": rows, "max_buckets": strategy.max_buckets}
        case Tuned():
            return {"name": "Tuned", "entries": store.without_times(strategy._entries)}
    return {"name": "Auto", "batch_invariant": isinstance(strategy, Auto) and strategy.batch_invariant}


def _restore(fields: Mapping[str, Any]) -> Strategy:
    try:
        match fields["name"]:
            case "Auto":
                return Auto(batch_invariant=fields["batch_invariant"])
            case "Single":
                return Single()
            case "Edges":
                return Edges._of(fields["edges"])
            case "Pinned":
                return Pinned(fields["schedule"], **fields["parameters"])
            case "Fitted":
                log = ShapeLog._of(fields["dims"], {tuple(row): count for *row, count in fields["rows"]})
                return Fitted(log, fields["max_buckets"])
            case "Tuned":
                return Tuned._of(store.read_entries(fields, "its strategy"), None)
    except (Error, LookupError, TypeError, ValueError, AttributeError) as error:
        raise FormatError(f"the stored strategy cannot be read: {error}") from error
    raise FormatError(f"the stored strategy {fields['name']!r} is not one that this bucketc has.")
