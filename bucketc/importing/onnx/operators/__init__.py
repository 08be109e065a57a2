"""The operators that are supported. Importing a module enters its rules in the table."""

from bucketc.importing.onnx.operators import (
    arithmetic,  # noqa: F401
    attention,  # noqa: F401
    conversions,  # noqa: F401
    lookups,  # noqa: F401
    manipulation,  # noqa: F401
    matmul,  # noqa: F401
    norms,  # noqa: F401
    quantization,  # noqa: F401
    randomness,  # noqa: F401
    reductions,  # noqa: F401
    resizing,  # noqa: F401
    selection,  # noqa: F401
    windows,  # noqa: F401
)
from bucketc.importing.onnx.table import RULES

# These have no rule, as ONNX's own definition of each as a function is sound.
_DEFINED = """
    AffineGrid BlackmanWindow CausalConvWithState Celu CenterCropPad DynamicQuantizeLinear GeGLU GroupNormalization
    GroupedMatMul HammingWindow HannWindow HardSwish LinearAttention MeanVarianceNormalization Mish
    NegativeLogLikelihoodLoss RotaryEmbedding Shrink SoftmaxCrossEntropyLoss Softsign SwiGLU ThresholdedRelu
"""
BY_DEFINITION = frozenset(_DEFINED.split())

__all__ = ["BY_DEFINITION", "RULES"]
