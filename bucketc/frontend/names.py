"""Operations by the names that lists of operations give them."""

from __future__ import annotations

import difflib
import importlib
from collections.abc import Callable
from functools import cache
from typing import Any

from bucketc.errors import UnsupportedError
from bucketc.frontend.tensor import OPERATIONS

REGISTERED: dict[str, Callable[..., Any]] = {}  # By `plain_name`.
_SHORT_NAMES = {
    "multiply": ("Mul", "Muls"),
    "add": ("Adds",),
    "subtract": ("Sub",),
    "divide": ("Div", "RealDiv"),
    "floor_divide": ("FloorDiv",),
    "remainder": ("FloorMod",),
    "negative": ("Neg",),
    "pow": ("Power",),
    "astype": ("Cast",),
    "where": ("Select",),
    "silu": ("Swish",),
    "matmul": ("BatchMatMul",),
    "permute_dims": ("Transpose", "Permute"),
    "broadcast_to": ("Expand",),
    "expand_dims": ("Unsqueeze",),
    "take": ("Gather",),
    "cumulative_sum": ("CumSum",),
    "cumulative_prod": ("CumProd",),
    "asarray": ("Identity", "Copy"),
    **{name: (f"Reduce{name}",) for name in ("sum", "prod", "max", "min", "mean", "any", "all")},
}
# The public operations that are written in terms of others.
_DERIVED = "broadcast_arrays conj empty empty_like meshgrid ones ones_like real unstack zeros zeros_like nonzero top_k"
# Version 0.1.0 let users register these names, so they still may. Theirs then comes first.
UNRESERVED = frozenset(
    {"conv", "convtranspose", "maxpool", "avgpool", "resize", "raggedattention", "pagedattention"}
    | {"sort", "argsort", "topk", "randomuniform", "randomnormal", "sample", "groupedmatmul", "dequantize"}
    | {"uniquevalues", "uniquecounts", "uniqueinverse", "uniqueall"}
)


def plain_name(name: str) -> str:
    """LayerNorm is layer_norm."""
    return name.replace("_", "").casefold()


@cache
def built_in() -> dict[str, Callable[..., Any]]:
    public = vars(importlib.import_module("bucketc"))
    found = {name: public[name] for name in (*OPERATIONS, *_DERIVED.split()) if name in public}
    found |= {short: found[name] for name, shorts in _SHORT_NAMES.items() for short in shorts}
    return {plain_name(name): function for name, function in found.items()}


def operation_named(op_type: str) -> Callable[..., Any]:
    known = built_in() | REGISTERED
    if plain_name(op_type) not in known:
        advice = "".join(f" Did you mean {name}?" for name in difflib.get_close_matches(plain_name(op_type), known, 1))
        raise UnsupportedError(f"there is no such operation, and register_op has added none.{advice}")
    return known[plain_name(op_type)]
