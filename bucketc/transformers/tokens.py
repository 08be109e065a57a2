"""Reads what `Encoder` and `Generator` are given."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError
from bucketc.importing.torch.library import pytorch
from bucketc.ir.dtypes import NDArray


def check_model(taker: str, model: Any) -> None:
    if not (isinstance(model, pytorch().nn.Module) and hasattr(model, "get_input_embeddings")):
        raise ArgumentError(f"{taker} takes a Hugging Face model, not {type(model).__name__}.")
    if model.training:
        raise ArgumentError("the model is in training mode. Call model.eval() first.")


def token_ids(taker: str, sequences: Any) -> list[NDArray]:
    def read(sequence: Any) -> NDArray:
        ids = sequence.tolist() if hasattr(sequence, "tolist") else sequence
        is_list = isinstance(ids, Sequence) and not isinstance(ids, str | bytes)
        if is_list and not (ids and isinstance(ids[0], bool)):
            with suppress(struct.error):
                return np.frombuffer(struct.pack(f"{len(ids)}q", *ids), np.int64)  # Twice as fast as np.array.
        raise ArgumentError(
            f"{taker} takes lists of token ids, as in tokenizer(texts)['input_ids'], but one is {sequence!r:.60}."
        )

    return [read(each) for each in (sequences if np.iterable(sequences) else [sequences])]
