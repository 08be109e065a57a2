"""Random programs with dynamic sizes. Each runs on traced tensors, and on NumPy arrays through `plain`."""

import inspect
import math
import random
from dataclasses import dataclass

import numpy as np

import bucketc as bc

DIMS = ("A", "B", "C")
COMMON = ["float32"] * 4 + ["float16", "float64", "int32", "int64", "int8", "uint8", "bool"]
OURS = ["bfloat16", "bfloat16", "float8_e4m3fn", "float8_e5m2"]  # NumPy has no rules of its own for these.
MAX_RANK = 4


def is_float(x):
    return bc.isdtype(x.dtype, "real floating")


def as_float(xp, x):
    return x if is_float(x) else xp.astype(x, "float32")


def indices(xp, source, count, size):
    """Indices from another tensor's data, from -size to size - 1, and often repeated."""
    values = xp.astype(source.reshape(-1)[:count], "int64")
    return (values * 7 + xp.arange(values.shape[0]) // 2) % (2 * size + 0 * values) - size


def key_for(r, rank):
    ends = [None, None, None, 0, 1, 2, 3, 8, -1, -2, -8]
    part = lambda: slice(r.choice(ends), r.choice(ends), r.choice([1, 1, 1, 1, 2, -1, -3]))  # noqa: E731
    return tuple(r.choice([slice(None), slice(None), part(), part(), r.choice([0, -1])]) for _ in range(rank))


def at_axis(axis, part):
    return (slice(None),) * axis + (part,)


def steps_for(r, x, dtypes):
    """Functions of (namespace, x, y), with their weights. Some will not suit their operands, and are dropped."""
    rank = x.ndim
    axis, other = r.randrange(max(rank, 1)), r.randrange(max(rank, 1))
    axes = tuple(r.sample(range(rank), r.randint(min(1, rank), rank)))
    order, key, keep = r.sample(range(rank), rank), key_for(r, rank), r.random() < 0.6
    unary = r.choice(["abs", "negative", "floor", "square", "sign"])
    smooth = r.choice(["tanh", "sin", "atan"])
    binary = r.choice(["add", "add", "subtract", "multiply", "maximum", "minimum", "less", "floor_divide"])
    reducer = r.choice(["sum", "sum", "max", "min", "mean", "var", "any", "count_nonzero"])
    dtype, number, count = r.choice(dtypes), r.choice([1, 2, 3, 0.5]), r.choice([1, 2, 3, 8, 40])
    mode, flag = r.choice(["constant", "constant", "edge", "reflect", "wrap", "symmetric"]), r.random() < 0.5
    widths = [(r.choice([0, 0, 1, 8]), r.choice([0, 0, 2])) for _ in range(rank)]
    along = (slice(None),) + (None,) * (rank - 1 - axis)
    return [
        (4, lambda xp, x, y: getattr(xp, unary)(x)),
        (2, lambda xp, x, y: getattr(xp, smooth)(as_float(xp, x))),
        (14, lambda xp, x, y: getattr(xp, binary)(x, y)),
        (2, lambda xp, x, y: x * number + 1),
        (2, lambda xp, x, y: xp.where(x > 0, x, y)),
        (3, lambda xp, x, y: xp.astype(x, dtype)),
        (2, lambda xp, x, y: x + xp.arange(x.shape[axis], dtype="int32")[along]),
        (1, lambda xp, x, y: xp.astype(x, "float32") + x.shape[axis]),
        (4, lambda xp, x, y: xp.permute_dims(x, order)),
        (4, lambda xp, x, y: x[key]),
        (1, lambda xp, x, y: x[at_axis(axis, slice(x.shape[other] // 2, None))]),
        (2, lambda xp, x, y: x.reshape((*x.shape[:axis], x.shape[axis] * x.shape[axis + 1], *x.shape[axis + 2 :]))),
        (1, lambda xp, x, y: x.reshape(tuple(x.shape[k] for k in order))),
        (1, lambda xp, x, y: x.reshape((*x.shape[:axis], x.shape[axis] // 2, 2, *x.shape[axis + 1 :]))),
        (1, lambda xp, x, y: xp.expand_dims(x, axis=axis)),
        (1, lambda xp, x, y: xp.flip(x, axis=axes)),
        (7, lambda xp, x, y: getattr(xp, reducer)(x, axis=axes, keepdims=keep)),
        (2, lambda xp, x, y: x - xp.max(x, axis=axis, keepdims=True)),
        (2, lambda xp, x, y: xp.softmax(as_float(xp, x), axis)),
        (1, lambda xp, x, y: xp.layer_norm(as_float(xp, x))),
        (2, lambda xp, x, y: (xp.argmax if flag else xp.argmin)(x, axis=axis, keepdims=keep)),
        (3, lambda xp, x, y: xp.cumulative_sum(x, axis=axis, include_initial=flag and keep)),
        (4, lambda xp, x, y: xp.concat([x, y] + [x] * flag, axis=axis)),
        (1, lambda xp, x, y: xp.stack([x, y], axis=axis)),
        (1, lambda xp, x, y: xp.roll(x, x.shape[other] - 3 if flag else count, axis=axis)),
        (1, lambda xp, x, y: xp.tile(x, (2,) + (1,) * axis) if flag else xp.repeat(x, 2, axis=axis)),
        (2, lambda xp, x, y: xp.pad(x, widths, mode)),
        (1, lambda xp, x, y: (xp.tril if flag else xp.triu)(x[..., :, :], k=count - 2)),
        (3, lambda xp, x, y: xp.take(x, indices(xp, y, count, x.shape[axis]), axis=axis)),
        (1, lambda xp, x, y: xp.take_along_axis(x, xp.argmax(x, axis=axis, keepdims=True), axis=axis)),
        (1, lambda xp, x, y: xp.take_along_axis(x, xp.astype(y, "int64") % x.shape[axis], axis=axis)),
        (1, lambda xp, x, y: x[indices(xp, y, count, x.shape[0]), ..., indices(xp, y, count, x.shape[-1])]),
        (2, lambda xp, x, y: xp.at(x)[key].set(x[key] * x[key] if flag else xp.astype(y, x.dtype)[key])),
        (1, lambda xp, x, y: xp.at(xp.zeros_like(x))[indices(xp, y, count, x.shape[0] + flag)].set(x[-1])),
        (1, lambda xp, x, y: xp.at(xp.arange(x.size))[indices(xp, y, count, x.size)].set(-1)),
        (2, lambda xp, x, y: scatter(xp, x, axis, indices(xp, y, count, x.shape[axis]))),
        (1, lambda xp, x, y: (xp.sort if flag else xp.argsort)(x, axis=axis, stable=True)),
        (1, lambda xp, x, y: accumulate(xp, x, axis, indices(xp, y, count, x.shape[axis]), "add" if flag else "max")),
        (2, lambda xp, x, y: x[at_axis(axis, mask(xp, y, x.shape[axis]))]),
        (1, lambda xp, x, y: xp.nonzero(xp.astype(x, "int64") % 3)[axis]),
        (1, lambda xp, x, y: xp.unique_counts(xp.astype(x, "int64") % 5)[flag]),
        (1, lambda xp, x, y: xp.repeat(x, xp.astype(mask(xp, y, x.shape[axis]), "int64") * 2, axis=axis)),
        (1, lambda xp, x, y: x[at_axis(axis, slice(xp.count_nonzero(xp.astype(y, "int64") % 2) % 5 - 2, None))]),
        (1, lambda xp, x, y: xp.top_k(x, 1 + flag, axis)[keep]),
        (1, lambda xp, x, y: x + xp.random_uniform((count, 7), x.shape, as_float(xp, x).dtype)),
        (2, lambda xp, x, y: grouped(xp, x, y, count)),
        (2, lambda xp, x, y: xp.matmul(as_float(xp, y), xp.matrix_transpose(decoded(xp, x, 8)))),
        (2, lambda xp, x, y: weights(xp, codes := decoded(xp, x, 4), count, 3).T @ xp.matrix_transpose(codes)),
        (1, lambda xp, x, y: decoded(xp, x, 4 << flag)),
        (2, lambda xp, x, y: (as_bytes(xp, x, flag) - count) @ xp.matrix_transpose(as_bytes(xp, y, keep))),
        (3, lambda xp, x, y: xp.matmul(x, xp.matrix_transpose(y) if flag else y)),
        (1, lambda xp, x, y: xp.matmul(xp.moveaxis(y, other, -1), xp.moveaxis(x, axis, max(rank - 2, 0)))),
        (4, lambda xp, x, y: x @ weights(xp, x, count, 3)),
        (1, lambda xp, x, y: (x @ weights(xp, x, count, 3)) * (x @ weights(xp, x, count, 2))),
        (1, lambda xp, x, y: xp.searchsorted(xp.arange(y.size) // 2 - 2, x, side="left" if flag else "right")),
    ]


def weights(xp, x, columns, period):
    """A matrix that suits any tensor, so that all kinds of work come just before a matmul."""
    return xp.astype((xp.arange(x.shape[-1])[:, None] + xp.arange(columns)) % period, x.dtype)


def decoded(xp, x, bits):
    ones = xp.ones((*x.shape[:-1], 1), dtype=as_float(xp, x).dtype)
    return xp.dequantize(xp.astype(xp.astype(x, "int64") % 19, "uint8"), ones / 2, 3, bits=bits)


def as_bytes(xp, x, is_signed):
    return xp.astype(xp.astype(xp.astype(x, "int64") * 37, "int8" if is_signed else "uint8"), "int32")


def mask(xp, source, size):
    return (xp.arange(size) + xp.sum(xp.astype(source.reshape(-1)[:2], "int64"))) % 3 != 0


def grouped(xp, x, source, columns):
    rows = x.reshape((math.prod(x.shape[:-1]), x.shape[-1]))
    cut = xp.sum(xp.astype(source.reshape(-1)[:2], "int64")) % (rows.shape[0] + 1)
    matrices = xp.stack([weights(xp, x, columns, period) for period in (2, 3, 4)])
    return xp.grouped_matmul(rows, matrices, xp.stack([cut * 0, cut // 2, cut, cut * 0 + rows.shape[0]]))


def scatter(xp, x, axis, where):
    values = xp.flip(x[at_axis(axis, where)], axis=axis)
    return xp.at(x)[at_axis(axis, where)].set(values)


def accumulate(xp, x, axis, where, op):
    return getattr(xp.at(x)[at_axis(axis, where)], op)(xp.flip(x[at_axis(axis, where)], axis=axis))


def degree(x):
    """Roughly, how many dynamic sizes are multiplied in the tensor's count of elements."""
    return max((len(atoms) for atoms, _ in x.size.size.terms), default=0) if not isinstance(x.size, int) else 0


@dataclass
class Program:
    specs: list
    steps: list  # (function, the numbers of its two operands)
    outputs: list
    has_twin: bool

    def __call__(self, xp, *inputs):
        values = list(inputs)
        for function, first, second in self.steps:
            result = function(xp, values[first], values[second])
            values.append(result if xp is bc else np.asarray(result))
        return tuple(values[k] for k in self.outputs)

    def __str__(self):
        lines = [f"{self.specs} -> {self.outputs}"]
        for function, *operands in self.steps:
            lines.append(
                f"{operands} {inspect.getsource(function).strip()} {inspect.getclosurevars(function).nonlocals}"
            )
        return "\n".join(lines)


def random_program(seed):
    r = random.Random(seed)
    has_twin = r.random() < 0.7
    dtypes = COMMON + OURS * (not has_twin)
    main = [r.choice([*DIMS, *DIMS, 4, 8, 16, 6]) for _ in range(r.choice([1, 2, 2, 2, 3, 3]))]
    shapes = [main, main, main[1:], main[::-1], [r.choice([n, n, 1, r.choice(DIMS)]) for n in main]]
    usual = r.choice(dtypes)
    specs = [(main, usual)] + [(r.choice(shapes), r.choice([usual, r.choice(dtypes)])) for _ in range(r.randint(0, 2))]
    steps, used = [], set()

    def explore(*values):
        values, length = list(values), r.randint(1, 9)
        for _ in range(10 * length):
            first, second = r.choice([len(values) - 1] * 2 + [r.randrange(len(values))]), r.randrange(len(values))
            weights, functions = zip(*steps_for(r, values[first], dtypes), strict=True)
            (function,) = r.choices(functions, weights)
            try:
                result = function(bc, values[first], values[second])
            except (bc.Error, IndexError):
                continue
            if result.ndim <= MAX_RANK and degree(result) <= 3:
                steps.append((function, first, second))
                used.add(first)
                values.append(result)
            if len(steps) == length:
                break
        return values[0]

    bc.trace(explore, *(bc.Spec(*spec) for spec in specs))
    numbers = range(len(specs), len(specs) + len(steps))
    return Program(specs, steps, [k for k in numbers if k not in used or r.random() < 0.1] or [0], has_twin)
