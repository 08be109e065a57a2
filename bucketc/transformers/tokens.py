"""Reads what `Encoder` and `Generator` are given."""

from __future__ import annotations

from typing import Any

import numpy as np

from bucketc.errors import ArgumentError
from bucketc.importing.torch.library import is_tensor, pytorch
from bucketc.ir.dtypes import NDArray


def check_model(taker: str, model: Any) -> None:
    if not (isinstance(model, pytorch().nn.Module) and hasattr(model, "get_input_embeddings")):
        raise ArgumentError(f"{taker} takes a Hugging Face model, not {type(model).__name__}.")
    if model.training:
        raise ArgumentError("the model is in training mode. Call model.eval() first.")


def token_ids(taker: str, sequences: Any) -> list[NDArray]:
    def read(sequence: Any) -> NDArray:
        try:
            ids = np.asarray(sequence.cpu() if is_tensor(sequence) else sequence)
        except ValueError:
            ids = np.asarray(None)
        if ids.ndim != 1 or (ids.size and ids.dtype.kind not in "iu"):
            raise ArgumentError(
                f"{taker} takes lists of token ids, as in tokenizer(texts)['input_ids'], but one is {sequence!r:.60}."
            )
        return ids.astype(np.int64)

    return [read(each) for each in (sequences if np.iterable(sequences) else [sequences])]
