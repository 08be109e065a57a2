"""`Encoder`: a BERT-like model over a batch of sequences, with nothing padded."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from bucketc.compiler import compile
from bucketc.errors import IndexingError, ShapeError
from bucketc.importing.torch import from_torch
from bucketc.importing.torch.library import pytorch
from bucketc.ir.dtypes import NDArray, int64
from bucketc.ir.graph.faults import faults_of
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.indexed import Gather
from bucketc.ir.graph.nodes import Node, View
from bucketc.ir.signature import Signature
from bucketc.transformers.packing import packed
from bucketc.transformers.tokens import check_model, token_ids

_EXAMPLE_LENGTH = 7


class Encoder:
    """Compiles a Hugging Face model once, for the device that it is on. Options are those of `compile`.

    It copies the weights, unless `freeze=False`. Of a model with a head or a decoder, it takes the encoder.
    """

    def __init__(self, model: Any, *, freeze: bool = True, **options: Any) -> None:
        check_model("Encoder", model)
        table = model.get_input_embeddings().weight
        self._device, self._vocabulary = table.device, len(table)
        alone = from_torch(_exported(model, self._device), freeze=freeze)
        self._alone, self._allowed = Signature.of(alone), set[int]()
        self._always_waits, self._longest_checked = _faults_by_ids(alone, self._vocabulary), 0
        self.function = compile(packed(alone), **{"target": "cuda" if table.is_cuda else "cpu", **options})

    def __call__(self, sequences: Iterable[Any]) -> list[Any]:
        """For each list of token ids, a tensor of (tokens, hidden size). They are views of one tensor."""
        rows = token_ids("Encoder", sequences)
        if not rows:
            return []
        lengths = np.array([len(row) for row in rows])
        ids, starts = np.concatenate(rows), np.concatenate([[0], lengths.cumsum()])
        if (strays := np.flatnonzero((ids < 0) | (ids >= self._vocabulary))).size:
            number = starts.searchsorted(strays[0], "right") - 1
            raise IndexingError(
                f"sequence {number} has the id {ids[strays[0]]}, but the model has {self._vocabulary} tokens."
            )
        self._check_lengths(lengths)
        positions = np.arange(len(ids)) - starts[:-1].repeat(lengths)
        longest = lengths.max(initial=1)
        given = ids[None], positions, starts.astype(np.int32), np.empty((longest, 0), np.int32)
        states = self.function(*(pytorch().from_numpy(x).to(self._device, non_blocking=True) for x in given))
        results = list(states[0].split(lengths.tolist()))  # While a GPU is still at work.
        # An index that comes of positions alone is in range for all shorter sequences, once it was for one.
        if self._always_waits or longest > self._longest_checked:
            self.function.check()
            self._longest_checked = longest
        return results

    def _check_lengths(self, lengths: NDArray) -> None:
        """What the model asks of its length must hold for each sequence, and not only for the longest."""
        for number, length in (each for each in enumerate(lengths.tolist()) if each[1] not in self._allowed):
            try:
                self._alone.bind([((1, max(length, 1)), int64)])
                self._allowed.add(length)
            except (ShapeError, IndexingError) as error:
                raise ShapeError(
                    f"sequence {number} has {length} tokens, which the model cannot take: {error}"
                ) from None


def _faults_by_ids(graph: Graph, vocabulary: int) -> bool:
    """Whether it depends on the ids if an index is in range, even when all of them are in the vocabulary."""
    ids, computed = set[Node](graph.inputs), set[Node]()
    for node in graph.nodes:
        if isinstance(node, View) and node.args[0] in ids:
            ids.add(node)
        elif any(x in ids or x in computed for x in node.args):
            computed.add(node)

    def is_safe(node: Node) -> bool:
        return isinstance(node, Gather) and all(
            index not in computed and (index not in ids or extent == vocabulary)
            for index, extent in zip(node.indices, node.extents, strict=True)
        )

    return not all(is_safe(graph.nodes[k]) for k in faults_of(graph.nodes))


def _exported(model: Any, device: Any) -> Any:
    torch = pytorch()

    class Alone(torch.nn.Module):  # type: ignore[name-defined,misc]
        def __init__(self) -> None:
            super().__init__()
            self.model = model.get_encoder() if model.config.is_encoder_decoder else model.base_model

        def forward(self, input_ids: Any) -> Any:
            return self.model(input_ids=input_ids, use_cache=False)[0]

    example = torch.ones((1, _EXAMPLE_LENGTH), dtype=torch.int64, device=device)
    with torch.no_grad():
        return torch.export.export(Alone(), (example,), dynamic_shapes=({1: torch.export.Dim.DYNAMIC},))
