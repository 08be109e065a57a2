"""Thin layers over `from_torch`, for a Hugging Face model as it is loaded."""

from bucketc.transformers.encoder import Encoder

__all__ = ["Encoder"]
