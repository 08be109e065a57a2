"""What the onnx package knows of an operator: its operands, its attributes, and its definition as a function."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from bucketc.errors import DTypeError, FormatError, UnsupportedError
from bucketc.frontend.tensor import Tensor
from bucketc.importing.onnx.reading import DTYPE_NUMBERS, Proto, package
from bucketc.lazy import cached_property

FIRST_OPSET, LAST_OPSET = 11, 29
_KINDS = {"b": ("(bool",), "i": ("(int",), "u": ("(uint",), "f": ("float", "(double")}


class Schema:
    """The package's own object is slow to ask, so its answers are kept."""

    def __init__(self, schema: Any) -> None:
        self._schema, self._inputs = schema, schema.inputs
        self._attributes = schema.attributes
        self.version: int = schema.since_version

    @cached_property
    def defaults(self) -> dict[str, Proto]:
        return {name: each.default_value for name, each in self._attributes.items() if each.default_value.type}

    @cached_property
    def _kinds(self) -> list[str]:
        """The kinds of dtype that each input takes. Any width will do, as runtimes allow more than the standard."""
        listed = ["".join(each.types) for each in self._inputs]
        return ["".join(kind for kind, marks in _KINDS.items() if any(m in text for m in marks)) for text in listed]

    def has(self, name: str) -> bool:
        return name in self._attributes

    def check_node(self, node: Proto, attributes: Mapping[str, Proto]) -> None:
        for name, declared in self._attributes.items():
            if name in attributes and attributes[name].type != int(declared.type):
                raise FormatError(f"its attribute {name!r} must be of type {declared.type.name}.")
            if declared.required and name not in attributes:
                raise FormatError(f"its attribute {name!r} is missing.")
        if not self._schema.min_input <= len(node.input) <= self._schema.max_input:
            raise FormatError(f"it cannot have {len(node.input)} inputs.")
        if not 1 <= len(node.output) <= self._schema.max_output:
            raise FormatError(f"it cannot have {len(node.output)} outputs.")

    def check_inputs(self, inputs: Sequence[Tensor | None]) -> None:
        shared: dict[str, Any] = {}
        for place, tensor in enumerate(inputs):
            k = min(place, len(self._inputs) - 1)
            formal = self._inputs[k]
            if tensor is None:
                if formal.option.name != "Optional":
                    raise FormatError(f"its input {formal.name} is missing.")
            elif tensor.dtype.kind not in self._kinds[k]:
                raise DTypeError(f"its input {formal.name} cannot be {tensor.dtype}.")
            elif (first := shared.setdefault(formal.type_str, tensor.dtype)) is not tensor.dtype:
                raise DTypeError(f"its input {formal.name} is {tensor.dtype}, but must be {first}.")

    def function(self, node: Proto, inputs: Sequence[Tensor | None], opset: int) -> Proto:
        """`node` has no references to the attributes of a function around it."""
        onnx, schema = package(), self._schema
        versions = schema.function_opset_versions or schema.context_dependent_function_opset_versions
        version = max((each for each in versions if each <= opset), default=min(versions, default=0))
        data = b""
        if schema.has_function:
            data = schema.get_function_with_opset_version(version)
        elif versions:
            types = [b"" if tensor is None else _type(tensor).SerializeToString() for tensor in inputs]
            data = schema.get_context_dependent_function_with_opset_version(version, node.SerializeToString(), types)
        function = onnx.FunctionProto.FromString(data)
        if not function.node:
            raise UnsupportedError("ONNX has no definition of it for these operands and attributes.")
        return function


def _type(tensor: Tensor) -> Proto:
    shape = [size.value for size in tensor.node.shape]
    return package().helper.make_tensor_type_proto(DTYPE_NUMBERS[tensor.dtype], shape)


@cache
def schema_of(name: str, opset: int) -> Schema:
    """An older opset will do for an operator that had not changed by the first one that is supported."""
    defs = package().defs
    if name == "com.microsoft.MatMulNBits":
        return Schema(_matmul_n_bits(defs.OpSchema))
    if opset > (newest := defs.onnx_opset_version()):
        raise UnsupportedError(f"opset {opset} is newer than the installed onnx package, which ends at {newest}.")
    try:
        schema = defs.get_schema(name, max(opset, FIRST_OPSET))
    except defs.SchemaError:
        raise UnsupportedError(f"opset {opset} has no such operator.") from None
    if not schema.since_version <= min(opset, LAST_OPSET):
        raise UnsupportedError(f"opset {opset} is not supported, only {FIRST_OPSET} to {LAST_OPSET}.")
    return Schema(schema)


def _matmul_n_bits(kind: Any) -> Any:
    """It is ONNX Runtime's own, so the package does not know it."""
    floats, option = ["tensor(float)", "tensor(float16)", "tensor(bfloat16)"], kind.FormalParameterOption
    types = {"T": floats, "B": ["tensor(uint8)"], "Z": [*floats, "tensor(uint8)"], "G": ["tensor(int32)"]}
    given = enumerate(zip(("A", "B", "scales", "zero_points", "g_idx", "bias"), "TBTZGT", strict=True))
    inputs = [kind.FormalParameter(*x, param_option=option.Single if k < 3 else option.Optional) for k, x in given]
    names = enumerate(("K", "N", "block_size", "bits", "accuracy_level"))
    return kind(
        "MatMulNBits",
        "com.microsoft",
        1,
        inputs=inputs,
        outputs=[kind.FormalParameter("Y", "T")],
        type_constraints=[(name, allowed, "") for name, allowed in types.items()],
        attributes=[kind.Attribute(name, kind.AttrType.INT, required=k < 3) for k, name in names],
    )
