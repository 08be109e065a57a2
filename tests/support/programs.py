"""Small programs over M and N that between them use every schedule."""

import bucketc as bc

MATRIX, ROW, COLUMN, FLIPPED = ("M", "N"), ("N",), ("M", 1), ("N", "M")


def spelled_softmax(x):
    weights = bc.exp(x - bc.max(x, axis=-1, keepdims=True))
    return weights / bc.sum(weights, axis=-1, keepdims=True)


def residual_norm(x, residual, weight):
    hidden = x + residual
    return bc.rms_norm(hidden, weight), hidden


def centred_with_statistics(x):
    top = bc.max(x, axis=1)
    return x - top[:, None], top, bc.sum(x * x, axis=1)


def gathered_norm(x, noise):
    return bc.rms_norm(x[bc.astype(noise[:, 0] * 16, "int64") % x.shape[0]])


# name: (function, the inputs' shapes, dtype)
PROGRAMS = {
    "softmax": (lambda x: bc.softmax(x), [MATRIX], "bfloat16"),
    "residual_norm": (residual_norm, [MATRIX, MATRIX, ROW], "float16"),
    "layer_norm": (lambda x, w, b: bc.layer_norm(x, w, b), [MATRIX, ROW, ROW], "float32"),
    "statistics": (centred_with_statistics, [MATRIX], "float64"),
    "row_sum": (lambda x: bc.sum(x, axis=1), [MATRIX], "float32"),
    "column_sum": (lambda x: bc.sum(bc.astype(x, "float32"), axis=0), [MATRIX], "bfloat16"),
    "column_softmax": (lambda x: bc.softmax(x, axis=0), [MATRIX], "float32"),
    "full_sum": (lambda x: bc.sum(x), [MATRIX], "int8"),
    "result_and_column_sum": (lambda x, y: (x - y, bc.sum(x - y, axis=0)), [MATRIX, MATRIX], "float32"),
    "total_and_result": (lambda x, y: (bc.sum(x * y), x - y), [MATRIX, MATRIX], "float32"),
    "interleaved": (lambda x, y: bc.stack([x, bc.flip(y, axis=1)], axis=-1), [MATRIX, MATRIX], "bfloat16"),
    "scale": (lambda x: x * 2 + 1, [MATRIX], "float32"),
    "bias_gelu": (lambda x, b, s: bc.gelu(x + b) * s, [MATRIX, ROW, COLUMN], "bfloat16"),
    "row_scan": (lambda x: bc.cumulative_sum(bc.astype(x, "float32"), axis=1) + x, [MATRIX], "float16"),
    "column_scan": (lambda x: bc.cumulative_sum(x, axis=0), [MATRIX], "float32"),
    "rolled": (lambda x, w: bc.roll(x, 3, axis=1) * w, [MATRIX, ROW], "bfloat16"),
    "gathered_norm": (gathered_norm, [MATRIX, COLUMN], "float16"),
    "transpose_add": (lambda x, y: x + y.T, [MATRIX, FLIPPED], "float16"),
}
