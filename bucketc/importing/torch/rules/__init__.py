"""What each ATen operator means. Importing a module of rules enters them in the table."""

from bucketc.importing.torch.rules import (
    accumulation,
    arithmetic,
    creation,
    dropout,
    encoders,
    indexing,
    layers,
    ragged,
    randomness,
    reductions,
    resampling,
    selection,
    sorting,
    special,
    strided,
    views,
    windows,
)
from bucketc.importing.torch.rules.table import OperatorCall, rule_for

__all__ = [
    "OperatorCall",
    "accumulation",
    "arithmetic",
    "creation",
    "dropout",
    "encoders",
    "indexing",
    "layers",
    "ragged",
    "randomness",
    "reductions",
    "resampling",
    "rule_for",
    "selection",
    "sorting",
    "special",
    "strided",
    "views",
    "windows",
]
