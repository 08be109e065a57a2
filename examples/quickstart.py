"""Trace a function, compile it once, and call it at any shape."""

import numpy as np

import bucketc as bc


def block(x, residual, weight):
    return bc.softmax((x + residual) * weight, axis=-1)


matrix = bc.Spec(("M", "N"), "float32")
graph = bc.trace(block, matrix, matrix, weight=bc.Spec(("N",), "float32"))
fn = bc.compile(graph, dynamic_dims={"M": (0, 65536), "N": (1, 131072)})

for m, n in [(1, 50257), (333, 768), (4096, 7)]:
    x, residual = np.random.randn(2, m, n).astype("float32")
    weight = np.ones(n, "float32")
    y = fn(x, residual, weight)  # NumPy, CuPy, PyTorch or any DLPack array
    np.testing.assert_allclose(y, block(x, residual, weight), rtol=1e-5)

print(fn.explain(M=8, N=32000))  # which bucket, why, its launch and its memory
