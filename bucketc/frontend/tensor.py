"""What traced code holds in place of arrays and sizes."""

from __future__ import annotations

import functools
import importlib
import math
import operator
from collections.abc import Callable, Iterator
from typing import Any, NoReturn, ParamSpec

import numpy as np

from bucketc.errors import (
    ArgumentError,
    OptionError,
    OutOfMemoryError,
    ScalarRangeError,
    ShapeError,
    TraceError,
    UnsupportedError,
)
from bucketc.frontend.context import calling, is_tracing, unknown_while_tracing
from bucketc.frontend.data_sizes import measured, measured_with_sign
from bucketc.frontend.methods import NumpyMethods
from bucketc.frontend.rounded_sizes import as_float_size, rounded_size
from bucketc.ir import dtypes
from bucketc.ir.abi import MAX_ELEMENTS
from bucketc.ir.dtypes import DType, as_dtype
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.nodes import Node
from bucketc.reference.evaluator import evaluate_nodes
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Size

P = ParamSpec("P")

# The public operations by name. Operators look them up here, as they are defined after this module.
OPERATIONS: dict[str, Callable[..., Any]] = {}

_NUMPY_NAMES = {
    "power": "pow",
    "absolute": "abs",
    "invert": "bitwise_invert",
    "left_shift": "bitwise_left_shift",
    "right_shift": "bitwise_right_shift",
}


def _method(name: str) -> Callable[..., Any]:
    return lambda self, *args, **options: OPERATIONS[name](self, *args, **options)


def _both_ways(name: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return _method(name), lambda self, other: OPERATIONS[name](other, self)


def _rounding(how: str) -> Callable[..., Any]:
    """As Python's roundings give an int, these give a size."""

    def method(self: Traced, digits: object = None) -> Any:
        if isinstance(self, SymbolicSize) and digits is None:
            return self
        value = as_float_size(self.node) if isinstance(self, Tensor) and self.weak and digits is None else None
        if value is None:
            raise self._unknown()
        return expose(rounded_size(value, how))

    return method


class Traced:
    """The operators that tensors and sizes share."""

    __add__, __radd__ = _both_ways("add")
    __sub__, __rsub__ = _both_ways("subtract")
    __mul__, __rmul__ = _both_ways("multiply")
    __truediv__, __rtruediv__ = _both_ways("divide")
    __floordiv__, __rfloordiv__ = _both_ways("floor_divide")
    __mod__, __rmod__ = _both_ways("remainder")
    __pow__, __rpow__ = _both_ways("pow")
    __and__, __rand__ = _both_ways("bitwise_and")
    __or__, __ror__ = _both_ways("bitwise_or")
    __xor__, __rxor__ = _both_ways("bitwise_xor")
    __lshift__, __rlshift__ = _both_ways("bitwise_left_shift")
    __rshift__, __rrshift__ = _both_ways("bitwise_right_shift")
    __lt__, __gt__ = _both_ways("less")
    __le__, __ge__ = _both_ways("less_equal")
    __neg__ = _method("negative")
    __pos__ = _method("positive")
    __abs__ = _method("abs")
    __invert__ = _method("bitwise_invert")
    __floor__, __ceil__, __trunc__, __round__ = map(_rounding, ("floor", "ceil", "trunc", "round"))

    def __eq__(self, other: object) -> Any:
        return NotImplemented if other is None or isinstance(other, str) else OPERATIONS["equal"](self, other)

    def __ne__(self, other: object) -> Any:
        return NotImplemented if other is None or isinstance(other, str) else OPERATIONS["not_equal"](self, other)

    def __hash__(self) -> int:
        return id(self)

    def _unknown(self) -> TraceError:
        raise NotImplementedError

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise self._unknown()

    __bool__ = __int__ = __float__ = __index__ = __array__ = _refuse

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *args: object, **options: object) -> Any:
        """NumPy comes here for `array + tensor`, and for `np.exp(tensor)`."""
        name = _NUMPY_NAMES.get(ufunc.__name__, ufunc.__name__.replace("arc", "a"))
        if method != "__call__" or options or name not in OPERATIONS:
            raise UnsupportedError(f"numpy.{ufunc.__name__} cannot be traced like this. Use bucketc's operations.")
        return OPERATIONS[name](*args)


class Tensor(Traced, NumpyMethods):
    """A tensor in a trace. A weak one comes from Python numbers and sizes, and widens no result."""

    def __init__(self, node: Node, weak: bool = False) -> None:
        self.node, self.weak = g.with_light_shape(node), weak

    def __repr__(self) -> str:
        return f"Tensor({self.node.shape}, {self.dtype})"

    @property
    def shape(self) -> tuple[int | SymbolicSize, ...]:
        return tuple(map(expose, self.node.shape))

    @property
    def dtype(self) -> DType:
        return self.node.dtype

    @property
    def ndim(self) -> int:
        return len(self.node.shape)

    @property
    def size(self) -> int | SymbolicSize:
        return expose(sizes.product(self.node.shape))

    @property
    def T(self) -> Any:
        return OPERATIONS["permute_dims"](self, tuple(reversed(range(self.ndim))))

    @property
    def device(self) -> None:
        """For the creation functions, whose `device` is always None."""

    mT = property(_method("matrix_transpose"))
    __getitem__ = _method("getitem")
    __matmul__, __rmatmul__ = _both_ways("matmul")
    astype = _method("astype")

    item = tolist = Traced._refuse

    def to_device(self, device: object, /, *, stream: object = None) -> Tensor:
        check_device(device)
        return self

    def __len__(self) -> int:
        if not self.ndim:
            raise ArgumentError("a tensor of rank 0 has no length.")
        return operator.index(self.shape[0])

    def __iter__(self) -> Iterator[Tensor]:
        return iter([self[k] for k in range(len(self))])

    def __setitem__(self, index: object, value: object) -> NoReturn:
        raise UnsupportedError("a traced tensor cannot be changed in place. Use bc.at(x)[index].set(values).")

    def __array_namespace__(self, *, api_version: str | None = None) -> Any:
        if api_version not in (None, "2024.12"):
            raise OptionError(f"bucketc follows version 2024.12 of the Array API, not {api_version!r}.")
        return importlib.import_module("bucketc")

    def _unknown(self) -> TraceError:
        advice = "To choose by it, use bc.where."
        if self.weak and self.dtype.is_float and as_float_size(self.node):
            advice += " To make a size of it, use math.trunc in place of int."
        return unknown_while_tracing("a value that depends on data or on a dynamic size", advice)


def _size_operator(combine: Callable[[Size, Size], Size], name: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    def method(a: Any, b: Any) -> Any:
        if all(isinstance(each, SymbolicSize | int | np.integer) for each in (a, b)):
            return expose(combine(read_size(a), read_size(b)))
        return OPERATIONS[name](a, b)

    return method, lambda self, other: method(other, self)


class SymbolicSize(Traced):
    """A dynamic entry of `x.shape`. It serves in shapes and slices, and as a value."""

    def __init__(self, size: Size) -> None:
        self.size = sizes.named(size)

    __add__, __radd__ = _size_operator(operator.add, "add")
    __sub__, __rsub__ = _size_operator(operator.sub, "subtract")
    __mul__, __rmul__ = _size_operator(operator.mul, "multiply")
    __floordiv__, __rfloordiv__ = _size_operator(operator.floordiv, "floor_divide")
    __mod__, __rmod__ = _size_operator(operator.mod, "remainder")

    def __neg__(self) -> Any:
        return expose(-self.size)

    def __abs__(self) -> Any:
        return expose(sizes.absolute(self.size))

    def __pow__(self, power: object) -> Any:
        if isinstance(power, int | np.integer) and 0 <= power < 1 << 63:
            result = sizes.ONE
            for bit in f"{power:b}":
                result = sizes.named(sizes.named(result * result) * (self.size if bit == "1" else 1))
            return expose(result)
        return OPERATIONS["pow"](self, power)

    def __eq__(self, other: object) -> Any:
        return (isinstance(other, SymbolicSize) and other.size == self.size) or super().__eq__(other)

    def __ne__(self, other: object) -> Any:
        return not (isinstance(other, SymbolicSize) and other.size == self.size) and super().__ne__(other)

    def __hash__(self) -> int:
        return hash(self.size)

    def __repr__(self) -> str:
        return repr(self.size)

    def _unknown(self) -> TraceError:
        advice = "Use it in shapes, in arithmetic or in bc.where, or give the Spec a fixed size."
        return unknown_while_tracing(f"the size {self.size}", advice)


def check_device(device: object) -> None:
    if device is not None:
        raise OptionError(f"device must be None, not {device!r}: a compiled function has one device, its target.")


def expose(size: Size) -> int | SymbolicSize:
    return SymbolicSize(size) if size.value is None else size.value


def read_size(value: Any, signed: bool = False) -> Size:
    """A tensor's value may be negative only if it is `signed`."""
    if isinstance(value, SymbolicSize):
        return value.size
    if isinstance(value, Tensor):
        if value.weak and not any(isinstance(x, g.Input | g.Parameter) for x in g.sort_nodes([value.node])):
            raise UnsupportedError(
                "a size can be made from others only by + - * // % **, abs, minimum and maximum, "
                "and from a float by math.floor, math.ceil, math.trunc or round."
            )
        if value.ndim or not value.dtype.is_int:
            raise ArgumentError(f"a tensor that is a size must be an integer of rank 0, not {value!r}.")
        return (measured_with_sign if signed else measured)(value.node)
    if not isinstance(value, int | np.integer):
        raise ArgumentError(f"a size must be an int or come from a traced shape, not {value!r}.")
    if abs(int(value)) >> 63:
        raise ShapeError(f"the size {value} does not fit in 64 bits.")
    return sizes.as_size(int(value))


def read_number(name: str, value: object) -> float:
    if not isinstance(value, int | float | np.integer | np.floating):
        raise ArgumentError(f"{name} must be a Python number, not {value!r}.")
    if isinstance(value, int) and abs(value) >> 1023:
        raise ScalarRangeError(f"{name} is too large to convert to a float.")
    return float(value)


def as_tensor(value: object) -> Tensor:
    if isinstance(value, Tensor):
        return value
    if isinstance(value, SymbolicSize):
        return Tensor(g.SizeValue((), (), dtypes.int64, value.size), weak=True)
    if isinstance(value, np.ndarray | np.generic):
        dtype = as_dtype(value.dtype)
        data = np.array(value, dtype.dtype, order="C")  # A copy: later changes must not show.
        return Tensor(g.Constant((), tuple(map(sizes.as_size, data.shape)), dtype, data))
    if isinstance(value, bool | int | float):
        dtype = dtypes.bool_ if isinstance(value, bool) else dtypes.int64 if isinstance(value, int) else dtypes.float64
        return Tensor(g.Literal((), (), dtype, value), weak=True)
    kind = f"{type(value).__module__}.{type(value).__name__}".removeprefix("builtins.")
    raise ArgumentError(f"expected a traced tensor, a NumPy array or a number, not {kind}.")


def from_list(values: Any, dtype: DType | None = None) -> Tensor:
    """Nested lists of numbers, sizes or tensors, as one tensor. With no dtype, an empty one holds floats."""
    if not isinstance(values, list | tuple):
        return as_tensor(values)
    if any(isinstance(each, Traced) for each in _leaves(values)):
        return as_tensor(OPERATIONS["stack"]([from_list(each, dtype) for each in values]))
    if not all(isinstance(each, int | float | np.generic | np.ndarray) for each in _leaves(values)):
        raise ArgumentError("a list must hold numbers, sizes or tensors.")
    try:
        # Floats take our own cast afterwards. Python integers must fit.
        exact = dtype and dtype.is_int and all(isinstance(each, int) for each in _leaves(values))
        return as_tensor(np.array(values, dtype.dtype if dtype and exact else None))
    except OverflowError as error:
        raise ScalarRangeError(f"{error}.") from None
    except ValueError:
        raise ShapeError("the nested lists do not all have the same length.") from None


def _leaves(values: Any, depth: int = 0) -> Iterator[object]:
    if depth > g.MAX_RANK:
        raise ShapeError(f"a list nests deeper than the limit of rank {g.MAX_RANK}.")
    for each in values:
        yield from _leaves(each, depth + 1) if isinstance(each, list | tuple) else [each]


def _holds_traced(value: object) -> bool:
    if isinstance(value, slice):
        value = value.start, value.stop
    return isinstance(value, Traced) or (isinstance(value, tuple | list) and any(map(_holds_traced, value)))


def operation(build: Callable[P, Tensor | tuple[Tensor, ...]], stays_traced: bool = False) -> Callable[P, Any]:
    """Make a graph builder public. Given nothing traced, it runs at once through the evaluator."""

    @functools.wraps(build)
    def run(*args: P.args, **options: P.kwargs) -> Any:
        with calling(build.__name__):
            result = build(*args, **options)
        if _holds_traced((*args, *options.values())) or (stays_traced and is_tracing()):
            return result
        tensors = result if isinstance(result, tuple) else (result,)
        nodes = g.sort_nodes(ends := [each.node for each in tensors])
        if any(math.prod(max(size.offset, 1) for size in node.shape) > MAX_ELEMENTS for node in nodes):
            raise ShapeError(f"a tensor of shape {tensors[0].shape} has more elements than can be addressed.")
        try:
            arrays = evaluate_nodes(nodes, ends, {}, {})
        except OverflowError:
            raise ScalarRangeError(f"a Python integer given to {build.__name__} does not fit in int64.") from None
        except MemoryError as error:
            raise OutOfMemoryError(f"there is not enough memory to run {build.__name__} at once: {error}.") from None
        if isinstance(result, tuple):
            return getattr(result, "_make", tuple)(arrays)
        return arrays[0].item() if result.weak else arrays[0]

    OPERATIONS[build.__name__] = run
    return run


def creation(build: Callable[P, Tensor]) -> Callable[P, Any]:
    """An operation that in a trace always gives a traced tensor, and so never a large constant."""
    return operation(build, stays_traced=True)
