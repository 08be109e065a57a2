"""What `compile(strategy=...)` takes: where bucket edges fall, and which schedule each bucket gets."""

from bucketc.lower.buckets.grids import Edges, Multiples, PowersOfTwo
from bucketc.lower.buckets.pinned import Pinned
from bucketc.lower.buckets.strategy import Auto, Single
from bucketc.tuning.fitted import Fitted
from bucketc.tuning.tuned import Tuned

__all__ = ["Auto", "Edges", "Fitted", "Multiples", "Pinned", "PowersOfTwo", "Single", "Tuned"]
