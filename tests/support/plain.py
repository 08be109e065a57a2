"""bucketc's operations in plain NumPy, sharing no code with it. Only documented differences are spelled out."""

import numpy as np

import bucketc as bc


def widened(function):
    """NumPy's own sums drift along any axis but the last."""

    def run(x, *args, **options):
        plain = np.asarray(function(x, *args, **options))
        if plain.dtype.kind != "f":
            return plain
        wide = np.longdouble if plain.dtype == np.float64 else np.float64
        return np.asarray(function(x.astype(wide), *args, **options)).astype(plain.dtype)

    return run


def _softmax(x, axis):
    weights = np.exp(x - x.max(axis, keepdims=True, initial=-np.inf))
    return weights / weights.sum(axis, keepdims=True)


def _layer_norm(x):
    return (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)


def _matmul(a, b):
    dtype = np.result_type(a, b)
    return widened(np.matmul)(a.astype(dtype), b.astype(dtype))


def _grouped_matmul(a, weights, starts):
    return np.concatenate([_matmul(a[starts[k] : starts[k + 1]], each) for k, each in enumerate(weights)])


def _dequantize(codes, scales, zero, bits):
    codes = codes if bits == 8 else codes.repeat(2, -1) >> np.arange(2 * codes.shape[-1]) % 2 * 4 & 15
    return (codes.astype(scales.dtype) - zero) * scales


def _top_k(x, k, axis):
    if k > x.shape[axis]:
        raise ValueError("the row is too short")
    order = np.flip(x.shape[axis] - 1 - np.argsort(np.flip(x, axis), axis, stable=True), axis).take(range(k), axis)
    return np.take_along_axis(x, order, axis), order


class _At:
    def __init__(self, x, key=None):
        self.x, self.key = x, key

    def __getitem__(self, key):
        return _At(self.x, key)

    def set(self, values):
        # NumPy leaves open which of two writes to one place wins, so they are made one at a time.
        places = np.arange(self.x.size).reshape(self.x.shape)[self.key]
        result = self.x.flatten()
        for place, value in zip(places.flat, np.broadcast_to(values, places.shape).flat, strict=True):
            result[place] = value
        return result.reshape(self.x.shape)

    def _accumulated(self, ufunc, values):
        result = np.array(self.x, "float64" if self.x.dtype.kind == "f" else None)
        ufunc.at(result, self.key, values)
        return result.astype(self.x.dtype)

    def add(self, values):
        return self._accumulated(np.add, values)

    def max(self, values):
        return self._accumulated(np.maximum, values)


def _astype(x, dtype):
    if x.dtype.kind != "f" or np.dtype(dtype).kind not in "iu":
        return x.astype(dtype)
    info = np.iinfo(dtype)
    values = [0 if value != value else int(min(max(value, info.min), info.max)) for value in x.ravel().tolist()]
    return np.array(values, dtype).reshape(x.shape)


class Plain:
    def __init__(self):
        self.at, self.astype, self.matmul = _At, _astype, _matmul
        self.grouped_matmul, self.top_k, self.dequantize = _grouped_matmul, _top_k, _dequantize
        self.random_uniform = bc.random_uniform  # NumPy has no such generator. Its own tests have known answers.
        self.softmax, self.layer_norm = widened(_softmax), widened(_layer_norm)
        for name in ("sum", "mean", "var", "cumulative_sum"):
            setattr(self, name, widened(getattr(np, name)))

    def __getattr__(self, name):
        return getattr(np, name)
