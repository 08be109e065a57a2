"""Thin layers over `from_torch`, for a Hugging Face model as it is loaded."""

from bucketc.transformers.encoder import Encoder
from bucketc.transformers.generator import Generator

__all__ = ["Encoder", "Generator"]
