"""What each ATen operator means. Importing a module of rules enters them in the table."""

from bucketc.importing.torch.rules import (
    arithmetic,
    creation,
    encoders,
    indexing,
    layers,
    ragged,
    reductions,
    resampling,
    views,
    windows,
)
from bucketc.importing.torch.rules.table import OperatorCall, rule_for

__all__ = [
    "OperatorCall",
    "arithmetic",
    "creation",
    "encoders",
    "indexing",
    "layers",
    "ragged",
    "reductions",
    "resampling",
    "rule_for",
    "views",
    "windows",
]
