"""A compiled list of operations. It is a function whose inputs and `out` arrays are picked from the tensor params."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from operator import is_, itemgetter
from typing import Any

from bucketc.errors import ArgumentError
from bucketc.runtime import arguments
from bucketc.runtime.arrays.array_view import ArrayView
from bucketc.runtime.arrays.libraries import library_of
from bucketc.runtime.function import Function


def _picker(keys: Sequence[Any]) -> Callable[[Any], tuple[Any, ...]]:
    return itemgetter(*keys) if len(keys) > 1 else lambda arrays: tuple(arrays[key] for key in keys)


class SuperKernel(Function):
    """What `superkernel.compile` returns."""

    def _start_afresh(self) -> None:
        super()._start_afresh()
        assert self._plan.streams
        self._streams = streams = self._plan.streams
        self._inputs = _picker([k for operation in streams.operations for k in operation.inputs])
        self._outputs = _picker([k for operation in streams.operations for k in operation.outputs])
        firsts: dict[str | int, int] = {}
        self._firsts = [firsts.setdefault(name or k, k) for k, name in enumerate(streams.names)]
        repeats = [k for k, first in enumerate(self._firsts) if first != k]
        self._repeats, self._originals = _picker(repeats), _picker([self._firsts[k] for k in repeats])
        self._by_name = _picker(streams.names) if all(streams.names) else None
        self._names = set(streams.names)

    def __call__(self, /, *arrays: Any, stream: Any = None, **named: Any) -> None:
        given = self._params(arrays, named)
        super().__call__(*self._inputs(given), out=self._outputs(given), stream=stream)

    def _operands(self, arrays: Sequence[Any], named: Mapping[str, Any]) -> tuple[Any, ...]:
        given = self._params(arrays, named)
        return *self._inputs(given), *self._outputs(given)

    def __repr__(self) -> str:
        counts = f"{len(self._plan.parts)} operations on {self._plan.stream_count} streams"
        return f"<bucketc super kernel of {counts}, for {self._plan.target.name}>"

    def _params(self, arrays: Sequence[Any], named: Mapping[str, Any]) -> Sequence[Any]:
        """An array for each tensor param."""
        arrays, named = arguments.split_mapping(arrays, named)
        if self._by_name and not arrays and named.keys() == self._names:
            return self._by_name(named)
        if named or len(arrays) != len(self._firsts):
            arrays = self._spread(arrays, named)
        if not all(map(is_, self._repeats(arrays), self._originals(arrays))):
            for k, first in enumerate(self._firsts):
                if arrays[k] is not arrays[first] and self._view(arrays, k)[1:] != self._view(arrays, first)[1:]:
                    name = self._streams.names[k]
                    raise ArgumentError(f"arguments {first} and {k} are both the tensor {name!r}, but are two arrays.")
        return arrays

    def _view(self, arrays: Sequence[Any], k: int) -> ArrayView:
        with arguments.about(f"argument {k}"):
            return library_of(arrays[k]).view(arrays[k], self._device, 0)

    def _spread(self, arrays: Sequence[Any], named: Mapping[str, Any]) -> list[Any]:
        """The arrays go to the params that no keyword names. A named tensor may come only where it first stands."""
        names = self._streams.names
        if unknown := [name for name in named if name not in self._names]:
            raise ArgumentError(
                f"no tensor is named {unknown[0]!r}. The names are {sorted(filter(None, self._names))}."
            )
        left = [k for k, name in enumerate(names) if name not in named]
        distinct = [k for k in left if self._firsts[k] == k]
        if len(arrays) not in (len(left), len(distinct)):
            fewer = f", or {len(distinct)} with each named tensor once" * (len(distinct) < len(left))
            missing = f" They begin with {[names[k] for k in distinct[:4]]}." * (not arrays and any(names))
            raise ArgumentError(f"{len(arrays)} arrays came by position, but it takes {len(left)}{fewer}.{missing}")
        placed = dict(zip(left if len(arrays) == len(left) else distinct, arrays, strict=True))
        return [
            named[name] if name and name in named else placed.get(k, placed[first])
            for k, (name, first) in enumerate(zip(names, self._firsts, strict=True))
        ]
