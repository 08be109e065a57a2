"""What each ATen operator means. Importing a module of rules enters them in the table."""

from bucketc.importing.torch.rules import (
    accumulation,
    arithmetic,
    creation,
    encoders,
    indexing,
    layers,
    ragged,
    reductions,
    resampling,
    sorting,
    views,
    windows,
)
from bucketc.importing.torch.rules.table import OperatorCall, rule_for

__all__ = [
    "OperatorCall",
    "accumulation",
    "arithmetic",
    "creation",
    "encoders",
    "indexing",
    "layers",
    "ragged",
    "reductions",
    "resampling",
    "rule_for",
    "sorting",
    "views",
    "windows",
]
