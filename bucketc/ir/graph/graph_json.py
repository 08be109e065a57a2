"""A graph as JSON. docs/formats.md describes the format. Nothing in a file is trusted, or evaluated."""

from __future__ import annotations

import base64
import binascii
import json
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any, TypeVar

import numpy as np

from bucketc.errors import ArgumentError, Error, FormatError, IndexingError, ScalarRangeError, ShapeError
from bucketc.ir.dtypes import DTYPES, DType, NDArray, Scalar, as_dtype, unsigned
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.custom import REGISTERED_SOURCES, Custom, Result, TensorParameter, Variant
from bucketc.ir.graph.dag import Dag
from bucketc.ir.graph.grouped import GroupedMatMul
from bucketc.ir.graph.measures import Measure, dims_in
from bucketc.ir.graph.quantization import Dequantize
from bucketc.ir.graph.sorting import Argsort
from bucketc.ir.graph.verifier import conditions_of
from bucketc.ir.signature import Signature
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, all_of, between
from bucketc.symbolic.facts import Facts, Interval
from bucketc.symbolic.float_functions import FLOAT_ARITIES
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.size_names import names_in
from bucketc.symbolic.sizes import Shape, Size

FORMAT, VERSION = "bucketc.graph", 1
MAX_BYTES = 1 << 30
MAX_BOXES = 64

T = TypeVar("T")
G = TypeVar("G", bound=Dag)

_ATTENTION_OPTIONS = {"horizon": "size*", "softcap": "number*", "extras": "texts*", "place": "place*"}

# Each kind of node: its class, and how each of its attributes is written. With "?" it may be null. With "*"
# it is left out when it has its default.
_KINDS: dict[str, tuple[type[g.Node], dict[str, str]]] = {
    "input": (g.Input, {"name": "text"}),
    "channels_last": (g.ChannelsLastInput, {"name": "text"}),
    "float": (g.FloatInput, {"name": "text"}),
    "key": (g.KeyInput, {"name": "text", "source": "text"}),
    "constant": (g.Constant, {"data": "data"}),
    "literal": (g.Literal, {"value": "number"}),
    "size": (g.SizeValue, {"size": "size"}),
    "iota": (g.Iota, {}),
    "elementwise": (g.Elementwise, {"op": "text"}),
    "reduce": (g.Reduce, {"op": "text", "axes": "ints"}),
    "scan": (g.Scan, {"op": "text", "axis": "int"}),
    "matmul": (g.MatMul, {"tf32": "bool"}),
    "grouped_matmul": (GroupedMatMul, {"place": "place"}),
    "dequantize": (Dequantize, {"bits": "int"}),
    "composite": (g.Composite, {"name": "text", "axes": "ints", "scalar": "number"}),
    "attention": (Attention, {"scale": "number?", "diagonal": "size?"} | _ATTENTION_OPTIONS),
    "reshape": (g.Reshape, {}),
    "broadcast": (g.Broadcast, {}),
    "permute": (g.Permute, {"order": "ints"}),
    "slice": (g.Slice, {"starts": "sizes", "steps": "ints"}),
    "unfold": (g.Unfold, {"axis": "int", "stride": "int", "dilation": "int"}),
    "concat": (ix.Concat, {"axis": "int"}),
    "pad": (ix.Pad, {"axis": "int", "start": "size", "fill": "number"}),
    "gather": (ix.Gather, {"follows": "ints", "place": "place"}),
    "lookup": (ix.Lookup, {"follows": "ints"}),
    "scatter": (ix.Scatter, {"follows": "ints", "place": "place", "starts": "sizes", "steps": "ints"}),
    "accumulate": (
        ix.Accumulate,
        {"follows": "ints", "place": "place", "starts": "sizes", "steps": "ints", "op": "text"},
    ),
    "argsort": (Argsort, {"descending": "bool"}),
    "search": (ix.Search, {"right": "bool"}),
    "invert": (ix.Invert, {}),
    "measure": (Measure, {"name": "text", "most": "size?"}),
    "custom": (Custom, {"name": "text", "results": "types", "variants": "variants"}),
    "result": (Result, {"number": "int"}),
}
_NAMES = {kind: name for name, (kind, _) in _KINDS.items()} | {g.Parameter: "constant"}
_ERRORS: dict[str, type[Error]] = {"shape": ShapeError, "index": IndexingError, "overflow": ScalarRangeError}
_ARITIES = {"floordiv": 2, "mod": 2, "min": 2, "max": 2, "less": 2, "broadcast": 2, "named": 1} | FLOAT_ARITIES


# A constant's "data" is its bytes in base64, or in an archive the name of the part that has them.
Keep = Callable[[NDArray | g.Borrowed], str]
Fetch = Callable[[str], bytes | memoryview | g.Borrowed]


def _as_base64(array: NDArray | g.Borrowed) -> str:
    return base64.b64encode((array.read() if isinstance(array, g.Borrowed) else array).tobytes()).decode()


def _from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except (binascii.Error, ValueError):
        raise FormatError("its data is not base64") from None


def write_graph(graph: Dag, keep: Keep = _as_base64, with_places: bool = True) -> str:
    """Without places, messages are left out, and of an index's place only which others share it: they share a check."""
    writer, numbers = _Writer(keep, with_places), {node: k for k, node in enumerate(graph.nodes)}
    nodes = [writer.node(node, [numbers[arg] for arg in node.args]) for node in graph.nodes]
    requirements = [writer.requirement(each) for each in graph.requirements if not each.derived]
    outputs = [numbers[node] for node in graph.outputs]
    head = {"format": FORMAT, "version": VERSION, "outputs": outputs, "returns_tuple": graph.returns_tuple}
    head |= {"ranges": {dim.name: asdict(own) for dim, own in graph.ranges.items()}} if graph.ranges else {}
    tables = {"sizes": writer.entries, "nodes": nodes, "requirements": requirements}
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in head.items()]
    lines += [f'"{key}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]" for key, rows in tables.items()]
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    if len(text) > MAX_BYTES:
        raise FormatError("the graph's JSON would pass the limit of 1 GiB. Make its large constants inputs.")
    return text


class _Writer:
    def __init__(self, keep: Keep, with_places: bool) -> None:
        self._keep, self._with_places = keep, with_places
        self._places: dict[str, int] = {}
        self.entries: list[dict[str, Any]] = []
        self._names: dict[Size, str] = {}
        self._written: dict[sizes.Atom, int | str] = {}

    def size(self, size: Size) -> int | str:
        for name in names_in([size], self._written):
            self._written[name] = self._id(name.size)
        return self._id(size)

    def _id(self, size: Size) -> int | str:
        if size.value is not None:
            return size.value
        if size not in self._names:
            entry: dict[str, Any]
            if size.atom is None:
                entry = {"sum": [[factor, *(self._id(atom.size) for atom in atoms)] for atoms, factor in size.terms]}
            elif size.atom.op == "dim":
                entry = {"dim": size.atom.name}
            else:
                entry = {"op": size.atom.op, "args": [self._id(arg) for arg in size.atom.args]}
            self._names[size] = f"s{len(self.entries)}"
            self.entries.append({"id": self._names[size], **entry})
        return self._names[size]

    def node(self, node: g.Node, args: list[int]) -> dict[str, Any]:
        kind = _NAMES[type(node)]
        entry = {"kind": kind, "args": args, "shape": self._value("sizes", node.shape), "dtype": node.dtype.name}
        for name, form in _KINDS[kind][1].items():
            if not (form.endswith("*") and getattr(node, name) == getattr(type(node), name)):
                entry[name] = self._value(form.removesuffix("*"), getattr(node, name))
        return entry

    def requirement(self, requirement: g.Requirement) -> dict[str, Any]:
        error = next(name for name, kind in _ERRORS.items() if kind is requirement.error)
        message = requirement.message * self._with_places
        return {"any_of": self._boxes(requirement.condition), "error": error, "message": message}

    def _boxes(self, condition: Condition) -> list[Any]:
        return [
            [[self.size(size), *(None if math.isinf(end) else end for end in ends)] for size, ends in box.items()]
            for box in condition.boxes
        ]

    def _variant(self, variant: Variant) -> dict[str, Any]:
        def parameter(value: object) -> dict[str, Any]:
            if isinstance(value, TensorParameter):
                return {"tensor": value.number}
            return {(form := "size" if isinstance(value, Size) else "number"): self._value(form, value)}

        code = {
            "source": variant.source,
            "entry": variant.entry,
            "parameters": list(map(parameter, variant.parameters)),
        }
        return {
            "any_of": self._boxes(variant.condition),
            "blocks": self.size(variant.blocks),
            "threads": variant.threads,
            **code,
        }

    def _value(self, form: str, value: Any) -> Any:
        match "null" if value is None else form.removesuffix("?"):
            case "size":
                return self.size(value)
            case "sizes":
                return [self.size(size) for size in value]
            case "number" if isinstance(value, float) and not math.isfinite(value):
                return "-" * (math.copysign(1, value) < 0) + repr(abs(value))
            case "place" if not self._with_places:
                return self._places.setdefault(value, len(self._places))
            case "data":
                return self._keep(value)
            case "types":
                return [{"shape": self._value("sizes", shape), "dtype": dtype.name} for shape, dtype in value]
            case "variants":
                return list(map(self._variant, value))
        return value


def read_graph(kind: type[G], text: object, fetch: Fetch = _from_base64, is_code: bool = False) -> G:
    """Only what `is_code` anyway may bring CUDA source that has not been registered."""
    if not isinstance(text, str | bytes | bytearray):
        raise ArgumentError(f"from_json takes the text of a graph, not {type(text).__name__}.")
    if len(text) > MAX_BYTES:
        raise FormatError("the graph's JSON is longer than the limit of 1 GiB.")
    try:
        document = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except RecursionError:
        raise FormatError("the graph's JSON nests deeper than 64.") from None
    except ValueError as error:
        raise FormatError(f"the graph is not valid JSON: {error}.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise FormatError(f'this JSON is not a bucketc graph: it has no "format": "{FORMAT}".')
    with _within("the graph"):
        version = _field(document, "version", int)
        if version != VERSION:
            advice = " Upgrade bucketc." * (version > VERSION)
            raise FormatError(f"it has format version {version}, but this bucketc reads {VERSION}.{advice}")
        return _Reader(fetch, is_code).graph(kind, document)


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except (Error, OverflowError) as error:
        raise FormatError(f"{place}: {str(error).rstrip('.')}.") from None


def _as(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise FormatError(f"expected {kind.__name__}, not {type(value).__name__}")
    if isinstance(value, int) and abs(value) >> 64:
        raise FormatError("an integer has more than 64 bits")
    return value


def _field(entry: object, name: str, kind: type[T] | None = None) -> Any:
    if name not in (fields := _as(dict, entry)):
        raise FormatError(f'"{name}" is missing')
    with _within(f'"{name}"'):
        return fields[name] if kind is None else _as(kind, fields[name])


def _one_of(table: dict[str, T], entry: object, name: str) -> T:
    if (key := _field(entry, name, str)) not in table:
        raise FormatError(f'"{name}" cannot be {key[:80]!r}')
    return table[key]


class _Reader:
    def __init__(self, fetch: Fetch, is_code: bool) -> None:
        self._fetch, self._is_code = fetch, is_code
        self.sizes: dict[str, Size] = {}
        self.nodes: list[g.Node] = []
        self.derived: dict[str, g.Requirement] = {}

    def graph(self, kind: type[G], document: dict[str, Any]) -> G:
        if max(len(_field(document, table, list)) for table in ("nodes", "sizes", "requirements")) > g.MAX_NODES:
            raise FormatError(f"it has more nodes or sizes than the limit of {g.MAX_NODES:,}")
        for k, entry in enumerate(document["sizes"]):
            with _within(f"size {k}"):
                self._define_size(entry)
        for k, entry in enumerate(document["nodes"]):
            with _within(f"node {k}"):
                self._add_node(entry)
        requirements = []
        for k, entry in enumerate(document["requirements"]):
            with _within(f"requirement {k}"):
                requirements.append(self._requirement(entry))
        outputs, returns_tuple = (
            self._earlier(_field(document, "outputs", list)),
            _field(document, "returns_tuple", bool),
        )
        if not outputs or (len(outputs) > 1 and not returns_tuple):
            raise FormatError(f"it cannot have {len(outputs)} outputs")
        if any(isinstance(node, Custom | Measure) for node in outputs):
            raise FormatError("a custom call or a measure has no value, so it cannot be an output")
        inputs = tuple(node for node in self.nodes if isinstance(node, g.Input))
        if len({node.name for node in inputs}) < len(inputs):
            raise FormatError("two inputs have the same name")
        graph = kind(inputs, tuple(self.nodes), outputs, (*requirements, *self.derived.values()), returns_tuple)
        dims = _defined_dims(graph)
        if stray := [
            size for size in self.sizes.values() if size.atom and size.atom.op == "dim" and size.atom not in dims
        ]:
            raise FormatError(f"the dimension {stray[0]} is in no input's shape")
        with _within('"ranges"'):
            graph = replace(graph, ranges=_ranges(document.get("ranges", {}), dims))
        graph = graph.with_outputs(outputs)
        Signature.of(graph)  # Raises if a dimension cannot be solved for.
        return graph

    def _size(self, value: object) -> Size:
        if isinstance(value, str) and value not in self.sizes:
            raise FormatError(f"the size {value[:80]!r} is not defined before it is used")
        return self.sizes[value] if isinstance(value, str) else _small(sizes.as_size(_as(int, value)))

    def _sizes(self, values: object) -> Shape:
        return tuple(map(self._size, _as(list, values)))

    def _define_size(self, entry: Any) -> None:
        if (name := _field(entry, "id", str)) in self.sizes:
            raise FormatError("its id is taken")
        if "dim" in entry:
            size = sizes.dim(_field(entry, "dim", str)).size
        elif "sum" in entry:
            size = sizes.total(map(_product, map(self._sizes, _field(entry, "sum", list))))
        else:
            op, args = _field(entry, "op", str), self._sizes(_field(entry, "args"))
            if not (len(args) == _ARITIES.get(op) or (op == "broadcast" and len(args) > 2)):
                raise FormatError(f"{op[:80]!r} with {len(args)} arguments is not a function of sizes")
            # A file need not name its heavy sizes. Its sums stay as they are, since nodes are checked by them.
            size = sizes.named(args[0], most=0) if op == "named" else sizes.named(sizes.apply(op, *args))
        self.sizes[name] = _small(size, len(entry["sum"]) if "sum" in entry and "dim" not in entry else 0)

    def _earlier(self, numbers: list[Any]) -> tuple[g.Node, ...]:
        if not all(0 <= _as(int, number) < len(self.nodes) for number in numbers):
            raise FormatError("it refers to a node that does not come before it")
        return tuple(self.nodes[number] for number in numbers)

    def _add_node(self, entry: Any) -> None:
        kind, forms = _one_of(_KINDS, entry, "kind")
        args, dtype = self._earlier(_field(entry, "args", list)), _one_of(DTYPES, entry, "dtype")
        shape = self._sizes(_field(entry, "shape"))
        given = {name: form.removesuffix("*") for name, form in forms.items() if name in entry or form[-1] != "*"}
        values = {name: self._value(form, _field(entry, name), shape, dtype) for name, form in given.items()}
        node = (g.Parameter if isinstance(values.get("data"), g.Borrowed) else kind)(args, shape, dtype, **values)
        if isinstance(node, Attention):
            node.check(is_lowered=False)  # Kernels trust what lowering adds.
        for condition in conditions_of(node):
            condition = condition.under(Facts())
            if condition.is_false:
                raise FormatError("its sizes do not fit those of its operand")
            if not condition.is_true:
                message = f"node {len(self.nodes)} of the graph needs {condition}"
                self.derived.setdefault(str(condition), g.Requirement(condition, message, derived=True))
        self.nodes.append(node)

    def _value(self, form: str, value: object, shape: Shape, dtype: DType) -> Any:
        if form.endswith("?") and value is None:
            return None
        match form.removesuffix("?"):
            case "size":
                return self._size(value)
            case "sizes":
                return self._sizes(value)
            case "ints":
                return tuple(_as(int, each) for each in _as(list, value))
            case "texts":
                return tuple(_as(str, each) for each in _as(list, value))
            case "number":
                return _number(value)
            case "data":
                return _data(self._fetch(_as(str, value)), shape, dtype)
            case "types":
                return tuple((self._sizes(_field(x, "shape")), _one_of(DTYPES, x, "dtype")) for x in _as(list, value))
            case "variants":
                return tuple(map(self._variant, _as(list, value)))
        return _as({"text": str, "place": str, "int": int, "bool": bool}[form], value)

    def _variant(self, entry: Any) -> Variant:
        def parameter(fields: Any) -> TensorParameter | Size | float:
            if "tensor" in _as(dict, fields):
                return TensorParameter(_field(fields, "tensor", int))
            return self._size(fields["size"]) if "size" in fields else float(_number(_field(fields, "number")))

        source, name = _field(entry, "source", str), _field(entry, "entry", str)
        if not (self._is_code or source in REGISTERED_SOURCES):
            raise FormatError("it holds CUDA source that register_op has not been given. Import its operation first")
        geometry = self._size(_field(entry, "blocks")), _field(entry, "threads", int)
        return Variant(
            self._condition(entry, 0), source, name, *geometry, tuple(map(parameter, _field(entry, "parameters", list)))
        )

    def _requirement(self, entry: Any) -> g.Requirement:
        return g.Requirement(self._condition(entry, 1), _field(entry, "message", str), _one_of(_ERRORS, entry, "error"))

    def _condition(self, entry: Any, least_boxes: int) -> Condition:
        boxes, condition = _field(entry, "any_of", list), NEVER
        if not least_boxes <= len(boxes) <= MAX_BOXES:
            raise FormatError(f"it cannot have {len(boxes)} alternatives")
        for box in boxes:
            condition |= all_of(map(self._bound, _as(list, box)))
        return condition

    def _bound(self, bound: Any) -> Condition:
        if len(_as(list, bound)) != 3:
            raise FormatError("a bound is [size, least, greatest]")
        size, low, high = bound
        return between(
            self._size(size), *Interval.of_ends(*(end if end is None else _as(int, end) for end in (low, high)))
        )


def _defined_dims(graph: Dag) -> set[sizes.Atom]:
    later = {each.dim for each in graph.measures}
    if len(dims := {*graph.dims, *later}) < len(graph.dims) + len(graph.measures):
        raise FormatError("a measure has the name of another dimension")
    for k, node in enumerate(graph.nodes if later else ()):
        if early := later & dims_in(node.sizes):
            raise FormatError(f"node {k} has the dimension {min(early)} before it is measured")
        later -= {node.dim} if isinstance(node, Measure) else set()
    return dims


def _ranges(entries: object, dims: set[sizes.Atom]) -> dict[sizes.Atom, Dim]:
    if stray := [name for name in _as(dict, entries) if sizes.dim(name) not in dims]:
        raise FormatError(f"the dimension {stray[0][:80]!r} is in no input's shape")
    return {
        sizes.dim(name): Dim(*(_field(entry, end) for end in ("min", "max", "multiple_of")))
        for name, entry in _as(dict, entries).items()
    }


def _product(factors: Shape) -> Size:
    result = sizes.ONE
    for factor in factors:
        result = _small(result * factor)
    return result


def _small(size: Size, written_terms: int = 0) -> Size:
    """The host works sizes out in 64 bits, and a few entries could otherwise square one without end."""
    most = max(written_terms, 256)
    if len(size.terms) > most or any(abs(factor) >> 63 or len(atoms) > 64 for atoms, factor in size.terms):
        raise FormatError("a size is too large")
    return size


def _number(value: Any) -> Scalar:
    if isinstance(value, str) and value in ("nan", "-nan", "inf", "-inf"):
        return float(value)
    return value if isinstance(value, bool | float) else _as(int, value)


def _data(raw: bytes | memoryview | g.Borrowed, shape: Shape, dtype: DType) -> NDArray | g.Borrowed:
    if isinstance(raw, g.Borrowed):
        if as_dtype(raw.array.dtype) is not dtype or math.prod(raw.array.shape) != sizes.product(shape):
            raise FormatError(f"the weight {raw.name!r} is not the {dtype}{list(shape)} that it was saved with")
        return raw
    fixed = [-1 if size.value is None else size.value for size in shape]
    if min(fixed, default=0) < 0 or math.prod(fixed) * dtype.itemsize != len(raw) or len(fixed) > g.MAX_RANK:
        raise FormatError(f"{len(raw)} bytes of data do not fill its shape")
    if math.prod(filter(None, fixed)) >> 58:
        raise FormatError("its shape is too large")
    data = np.frombuffer(raw, unsigned(dtype).dtype).reshape(fixed)
    return np.array(data != 0) if dtype.kind == "b" else data.view(dtype.dtype)
