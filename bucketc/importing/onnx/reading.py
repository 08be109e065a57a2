"""ONNX's messages as our own values: models, dtypes, and tensors with their external data."""

from __future__ import annotations

import importlib
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from bucketc.errors import FormatError, MissingPackageError, UnsupportedError
from bucketc.files import about
from bucketc.frontend.tensor import Tensor
from bucketc.ir.dtypes import DTYPES, DType, NDArray
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes

Proto = Any  # One of ONNX's protobuf messages.

# By their numbers in TensorProto.DataType.
_NAMES = {1: "float32", 2: "uint8", 3: "int8", 4: "uint16", 5: "int16", 6: "int32", 7: "int64", 9: "bool"}
_NAMES |= {10: "float16", 11: "float64", 12: "uint32", 13: "uint64", 16: "bfloat16"}
_NAMES |= {17: "float8_e4m3fn", 19: "float8_e5m2"}
DTYPE_NUMBERS = {DTYPES[name]: number for number, name in _NAMES.items()}


def package() -> Any:
    try:
        return importlib.import_module("onnx")
    except ImportError as error:
        raise MissingPackageError("reading ONNX models needs the extra `onnx`: pip install 'bucketc[onnx]'.") from error


def parse_model(data: bytes, path: Path) -> Proto:
    model = package().ModelProto()
    try:
        model.ParseFromString(data)
    except (importlib.import_module("google.protobuf.message").DecodeError, UnicodeDecodeError):
        is_pointer = data.startswith(b"version https://git-lfs")
        cause = "a Git LFS pointer to a model. Run `git lfs pull`" if is_pointer else "damaged, or no ONNX model"
        raise FormatError(f"{path} is {cause}.") from None
    return model


def read_dtype(number: int) -> DType:
    if number not in _NAMES:
        kinds = package().TensorProto.DataType
        name = kinds.Name(number) if number in kinds.values() else number
        raise UnsupportedError(f"the dtype {name} is not supported.")
    return DTYPES[_NAMES[number]]


def constant(data: NDArray) -> Tensor:
    """The graph takes the array as it is, with no copy."""
    return Tensor(g.Constant((), tuple(map(sizes.as_size, data.shape)), DTYPES[data.dtype.name], data))


def read_tensor(tensor: Proto, model_path: Path | None) -> Tensor:
    dtype, shape = read_dtype(tensor.data_type), tuple(tensor.dims)
    try:
        if any(size < 0 for size in shape):
            raise ValueError(f"its shape is {shape}")
        if tensor.data_location == tensor.EXTERNAL:
            return constant(_external(tensor, dtype, math.prod(shape), model_path).reshape(shape))
        return constant(package().numpy_helper.to_array(tensor))
    except (ValueError, OverflowError) as error:
        raise FormatError(f"cannot read the tensor {tensor.name!r}: {str(error).rstrip('.')}.") from None


def read_nibbles(tensor: Proto, read: Callable[[Proto], Tensor]) -> Tensor:
    """Those of an INT4 or a UINT4 tensor, as int8 or uint8."""
    count, packed = math.prod(tensor.dims), package().TensorProto()
    packed.CopyFrom(tensor)
    packed.data_type, packed.dims[:] = tensor.UINT8, [-(-count // 2)]
    data = read(packed).node.attributes["data"]
    high = np.stack([data << 4, data], -1).view(np.int8 if tensor.data_type == tensor.INT4 else np.uint8)
    return constant((high >> 4).ravel()[:count].reshape(tensor.dims))


def _external(tensor: Proto, dtype: DType, count: int, model_path: Path | None) -> NDArray:
    entries = {entry.key: entry.value for entry in tensor.external_data}
    location, length = str(entries.get("location", "")), count * dtype.itemsize
    if model_path is None:
        raise ValueError(f"its data is in {location!r}, and a ModelProto has no folder. Pass the model's path")
    path = model_path.parent / location
    # A model hub's cache makes both files links into one other folder.
    folders = model_path.parent.resolve(), model_path.resolve().parent
    leaves = Path(location).is_absolute() or ".." in Path(location).parts
    try:
        is_inside = not leaves and any(map(path.resolve().is_relative_to, folders))
    except RuntimeError:  # A loop of links.
        is_inside = False
    if not is_inside:
        raise ValueError(f"its data, {location!r}, lies outside the model's folder")
    offset = int(entries.get("offset", 0))
    with about(path, "read"):
        available = path.stat().st_size
        if not path.is_file():
            raise ValueError(f"{path} is not a file")
        if int(entries.get("length", length)) != length or not 0 <= offset <= available - length:
            raise ValueError(f"{path} does not hold its {length:,} bytes at offset {offset:,}")
        return np.fromfile(path, np.uint8, length, offset=offset).view(dtype.dtype)
