"""Between an index into a shape and its position in row-major order."""

from __future__ import annotations

from collections.abc import Sequence

from bucketc.symbolic.sizes import ZERO, Shape, Size, dense_strides, divide, total


def flatten(index: Sequence[Size], shape: Sequence[Size]) -> Size:
    return recombine(total(i * stride for i, stride in zip(index, dense_strides(shape), strict=True)))


def unflatten(position: Size, shape: Sequence[Size]) -> Shape:
    index = []
    for k in reversed(range(len(shape))):
        outermost = all(size == 1 for size in shape[:k])
        position, rest = (ZERO, position) if outermost else divide(position, shape[k])
        index.append(ZERO if shape[k] == 1 else rest)
    return tuple(reversed(index))


def memory_order(rank: int, inner: int | None) -> tuple[int, ...]:
    """From the outermost axis in. `inner` comes last, after those between it and axis 0, such as its group."""
    return tuple(sorted(range(rank), key=lambda axis: inner is not None and min(inner, 1) <= axis <= inner))


def strides_in_order(shape: Sequence[Size], order: Sequence[int]) -> Shape:
    strides = dict(zip(order, dense_strides([shape[axis] for axis in order]), strict=True))
    return tuple(strides[axis] for axis in range(len(shape)))


def recombine(index: Size) -> Size:
    """Turn `n*(i // n) + i % n` back into `i`, as when a reshaped index meets dense strides."""

    def divisions(size: Size) -> int:
        return sum(atom.op in ("floordiv", "mod") and bool(atom.axes) for atom in size.all_atoms)

    for atom in sorted(index.atoms, key=lambda atom: -atom.depth):
        if atom.op == "mod" and atom.axes:
            a, b = atom.args
            joined = index + index.coefficient(atom) * (a - b * (a // b) - atom.size)
            if divisions(joined) < divisions(index):
                return recombine(joined)
    return index
