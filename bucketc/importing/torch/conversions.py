"""PyTorch's casts, of tensors and of Python's numbers."""

from __future__ import annotations

from functools import cache

from bucketc.frontend import promotion
from bucketc.frontend.tensor import Tensor, as_tensor
from bucketc.importing.casts import overflowing
from bucketc.importing.torch.library import pytorch
from bucketc.ir.dtypes import DType, float32, int64, uint8
from bucketc.ir.graph import nodes as g


def converted(x: object, dtype: DType) -> Tensor:
    """An integer that does not fit wraps, be it a tensor's, a size or Python's."""
    tensor = as_tensor(x)
    if tensor.weak and isinstance(tensor.node, g.Literal) and tensor.dtype.is_int and dtype.is_int:
        least = dtype.limits[0]
        return Tensor(g.Literal((), (), dtype, (tensor.node.value - least) % (1 << dtype.bits) + least))
    node = promotion.convert_operand(tensor, tensor.dtype)
    if dtype.is_narrow and node.dtype.bits >= 32:  # PyTorch makes the narrow floats only from float32.
        node = g.cast(node, float32)
    if dtype is uint8 and node.dtype.is_float:
        node = g.cast(node, int64)
    if dtype.is_float8 and not _saturates(dtype):
        return as_tensor(overflowing(Tensor(node), dtype))
    return Tensor(g.cast(node, dtype))


def stored(x: object, dtype: DType) -> Tensor:
    """A fill or a bound, which must fit. An unsigned type takes the negatives of its values too."""
    tensor = as_tensor(x)
    wraps = dtype.kind == "u" and isinstance(x, int) and -dtype.limits[1] <= x < 0
    if tensor.weak and tensor.dtype.is_int and dtype.is_int and not wraps:
        return Tensor(promotion.assigned(tensor, dtype))
    return converted(tensor, dtype)


@cache
def _saturates(dtype: DType) -> bool:
    """For float8_e4m3fn that depends on the release."""
    torch = pytorch()
    with pytorch("_subclasses.fake_tensor").unset_fake_temporarily():
        return bool(torch.tensor(1e6, device="cpu").to(getattr(torch, dtype.name)).float().isfinite())
