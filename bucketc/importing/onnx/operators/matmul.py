"""Matrix products."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from bucketc.errors import FormatError, ShapeError
from bucketc.frontend.context import require
from bucketc.frontend.operations import creation, reductions, views
from bucketc.frontend.operations.elementwise import round
from bucketc.frontend.operations.matmul import matmul, unrounded_matmul
from bucketc.frontend.tensor import Tensor
from bucketc.importing.onnx.table import rule
from bucketc.ir.dtypes import float32, int32
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import equal

Labelled = tuple[Tensor, list[str]]  # A tensor, with a label for each axis.


@rule("MatMul")
def _matmul(a: Tensor, b: Tensor) -> Any:
    return matmul(a, b)


@rule("Gemm")
def _gemm(a: Tensor, b: Tensor, c: Tensor | None = None, *, alpha: float, beta: float, transA: int, transB: int) -> Any:
    if b.ndim != 2:
        raise ShapeError(f"its input B must be a matrix, not of shape {b.node.shape}.")
    result = unrounded_matmul(a.mT if transA and a.ndim > 1 else a, b.T if transB else b)
    result = result if alpha == 1 else result * alpha
    if c is not None and beta != 0:
        c = c.astype(c.dtype.widened)
        result = result + Tensor(views.stretch((c if beta == 1 else c * beta).node, result.node.shape))
    return result.astype(a.dtype)


def _by_row(values: Tensor) -> Any:
    return values[:, None] if values.ndim == 1 and values.node.shape != (sizes.ONE,) else values


@rule("MatMulInteger")
def _integer_product(a: Tensor, b: Tensor, a_zero: Tensor | None = None, b_zero: Tensor | None = None) -> Any:
    left = a.astype(int32) if a_zero is None else a.astype(int32) - _by_row(a_zero).astype(int32)
    right = b.astype(int32) if b_zero is None else b.astype(int32) - b_zero.astype(int32)
    return matmul(left, right)


@rule("QLinearMatMul")
def _quantized_product(a: Tensor, *rest: Tensor) -> Any:
    a_scale, a_zero, b, b_scale, b_zero, scale, zero = rest
    factor = _by_row(a_scale).astype(float32) * b_scale.astype(float32) / _by_row(scale).astype(float32)
    steps = _integer_product(a, b, a_zero, b_zero).astype(float32) * factor
    return (round(steps) + _by_row(zero).astype(float32)).astype(zero.dtype)


@rule("Einsum")
def _einsum(*xs: Tensor, equation: str) -> Any:
    left, arrow, right = equation.replace(" ", "").partition("->")
    terms = left.split(",")
    if len(terms) != len(xs) or not all(re.fullmatch(r"[a-zA-Z]*(\.\.\.)?[a-zA-Z]*", t) for t in (*terms, right)):
        raise FormatError(f"cannot read the equation {equation!r} for {len(xs)} operands.")
    labels = [_labels(term, x.ndim) for term, x in zip(terms, xs, strict=True)]
    counts = Counter(label for own in labels for label in own)
    dots = sorted((label for label in counts if not label.isalpha()), key=int)
    once = sorted(label for label, count in counts.items() if count == 1 and label.isalpha())
    wanted = _labels(right, len(right) - 3 + len(dots) if "." in right else len(right)) if arrow else dots + once
    operands = [_diagonal(x, own) for x, own in zip(xs, labels, strict=True)]
    result = operands[0]
    for k in range(1, len(operands)):
        result = _contract(result, operands[k], {*wanted, *(label for own in labels[k + 1 :] for label in own)})
    return _arranged(_summed(result, set(wanted)), [[label] for label in wanted])


def _labels(term: str, rank: int) -> list[str]:
    """The axes that `...` stands for are numbered from the last, as they broadcast."""
    before, dots, after = term.partition("...")
    labels = [*before, *map(str, range(len(before + after) - rank, 0) if dots else ()), *after]
    if len(labels) != rank:
        raise ShapeError(f"the term {term!r} does not fit a tensor of rank {rank}.")
    return labels


def _diagonal(x: Tensor, labels: list[str]) -> Labelled:
    for label in [label for label, count in Counter(labels).items() if count > 1]:
        axes = [k for k, each in enumerate(labels) if each == label]
        for k in axes:
            require(equal(x.node.shape[k], x.node.shape[axes[0]]), f"the axes {label!r} of {x.node.shape} differ")
        x = views.moveaxis(x, axes, list(range(len(axes))))[(creation.arange(x.shape[axes[0]]),) * len(axes)]
        labels = [label, *(each for each in labels if each != label)]
    return x, labels


def _summed(operand: Labelled, kept: set[str]) -> Labelled:
    x, labels = operand
    axes = [k for k, label in enumerate(labels) if label not in kept]
    return reductions.sum(x, axis=axes, dtype=x.dtype) if axes else x, [label for label in labels if label in kept]


def _arranged(operand: Labelled, groups: Sequence[Sequence[str]]) -> Tensor:
    """With one axis for each group of labels."""
    x, labels = operand
    moved = views.permute_dims(x, [labels.index(label) for group in groups for label in group])
    shape = tuple(sizes.product(x.node.shape[labels.index(label)] for label in group) for group in groups)
    return Tensor(g.reshape(moved.node, shape))


def _contract(a: Labelled, b: Labelled, kept: set[str]) -> Labelled:
    # An axis of size 1 broadcasts, so the other operand's is summed alone.
    single = {label for x, own in (a, b) for label, size in zip(own, x.node.shape, strict=True) if size == 1}
    shared = set(a[1]) & set(b[1]) - single
    a, b = _summed(a, kept | shared), _summed(b, kept | shared)
    batch, inner = ([label for label in a[1] if label in b[1] and (label in kept) == keeps] for keeps in (True, False))
    rows, columns = ([label for label in x[1] if label not in other[1]] for x, other in ((a, b), (b, a)))
    each = [[label] for label in batch]
    product = matmul(_arranged(a, [*each, rows, inner]), _arranged(b, [*each, inner, columns]))
    rest = [x.node.shape[labels.index(label)] for (x, labels), own in ((a, rows), (b, columns)) for label in own]
    return Tensor(g.reshape(product.node, (*product.node.shape[:-2], *rest))), batch + rows + columns
