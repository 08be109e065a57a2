"""The outputs of a captured graph, with the strides and the shared memory that they have in eager PyTorch."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bucketc.errors import UnsupportedError
from bucketc.importing.torch.library import examples, has_size_from_data, hint, is_tensor, pytorch, share_memory
from bucketc.importing.torch.symbols import Symbols, expression
from bucketc.ir.graph.nodes import evaluate_shape
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Atom, Size

# One of the captured graph's outputs, from its arguments, the Graph's results and the sizes.
Output = Callable[[Sequence[Any], Sequence[Any], Mapping[Atom, int]], Any]


class Layout:
    def __init__(self, ends: Sequence[Any], symbols: Symbols, device: Any) -> None:
        self._symbols, self._device = symbols, device
        self._tensors = [x for x in examples(ends) if is_tensor(x)]
        self.wanted: dict[Any, list[int]] = {}  # What to compute, with the order of its axes if that is not C's.
        self._plain = 0
        self.outputs = tuple(map(self._output, ends))
        self.is_plain = self._plain == len(ends)

    def _output(self, node: Any) -> Output:
        example, torch = examples(node), pytorch()
        if is_tensor(example):
            return self._tensor(node, example)
        if isinstance(example, torch.SymInt) and not has_size_from_data(example):
            size = self._symbols.size(example)
            return lambda arguments, results, dims: size.evaluate(dims)
        if isinstance(example, torch.SymBool):
            condition = self._symbols.condition(expression(example))
            return lambda arguments, results, dims: condition.holds(dims)
        if isinstance(example, torch.SymInt | torch.SymFloat):
            k = self._place(node, [])
            return lambda arguments, results, dims: results[k].item()
        return lambda arguments, results, dims: example

    def _place(self, node: Any, order: list[int]) -> int:
        self.wanted.setdefault(node, order)
        return list(self.wanted).index(node)

    def _tensor(self, node: Any, example: Any) -> Output:
        size, device = self._symbols.size, example.device
        if any(map(has_size_from_data, (example, examples(_root(node))))):  # No view can be laid out before the call.
            k = self._place(node, [])
            self._plain += device == self._device
            return lambda arguments, results, dims: results[k].to(device)
        shape, strides = self._symbols.shape(example), tuple(map(size, example.stride()))
        root = _root(node)
        if root.op == "placeholder":
            k = root.graph.find_nodes(op="placeholder").index(root)
            shift = size(example.storage_offset() - examples(root).storage_offset())
            return lambda arguments, results, dims: _view(arguments[k], shape, strides, shift, dims)
        is_dense = all(a == b for a, b, n in zip(strides, sizes.dense_strides(shape), shape, strict=True) if n != 1)
        if is_dense and sum(share_memory(example, other) for other in self._tensors) == 1:
            k = self._place(node, [])
            self._plain += device == self._device
            return lambda arguments, results, dims: results[k].to(device)
        whole, offset = examples(root), size(example.storage_offset())
        order = sorted(range(whole.ndim), key=lambda axis: -hint(whole.stride(axis)))
        dense = evaluate_shape(sizes.dense_strides([sizes.as_size(hint(whole.shape[axis])) for axis in order]), {})
        if 0 not in dense and any(
            hint(whole.stride(axis)) != step
            for axis, step in zip(order, dense, strict=True)
            if hint(whole.shape[axis]) > 1
        ):
            if sum(share_memory(example, other) for other in self._tensors) > 1:
                raise UnsupportedError(f"the result {node.name} has gaps in its memory, which another shares.")
            k = self._place(node, [])
            return lambda arguments, results, dims: _spread(results[k].to(device), evaluate_shape(strides, dims))
        k = self._place(root, [] if order == sorted(order) else order)
        return lambda arguments, results, dims: _view(results[k].to(device), shape, strides, offset, dims)


def _root(node: Any) -> Any:
    """The node that made the memory of this one."""
    while True:
        maker = node.args[0] if node.target is operator.getitem else node
        sources = (x for x in maker.all_input_nodes if is_tensor(examples(x)))
        if (source := next((x for x in sources if share_memory(examples(x), examples(node))), None)) is None:
            return node
        node = source


def _view(base: Any, shape: Sequence[Size], strides: Sequence[Size], shift: Size, dims: Mapping[Atom, int]) -> Any:
    offset = base.storage_offset() + shift.evaluate(dims)
    return base.as_strided(evaluate_shape(shape, dims), evaluate_shape(strides, dims), offset)


def _spread(values: Any, strides: Sequence[int]) -> Any:
    """Along an axis of stride 0 there is one element, which takes the first value."""
    spread, once = values.new_empty_strided(values.shape, strides), tuple(slice(None if n else 1) for n in strides)
    spread[once] = values[once]
    return spread
