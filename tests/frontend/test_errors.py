"""Bad input raises a bucketc.Error that is also the builtin one, and says how to mend it."""

import functools
import re

import numpy as np
import pytest
import torch
from support import Runner, gpu_problem

import bucketc as bc

MATRIX = bc.Spec(("M", "N"), "float32")


def raises(builtin, text, call):
    with pytest.raises(builtin, match=re.escape(text)) as caught:
        call()
    assert isinstance(caught.value, bc.Error)


def traced(function, *specs):
    return lambda: bc.trace(function, *(specs or [MATRIX]))


def compiled(*args, **options):
    return lambda: bc.compile(bc.trace(lambda x: x + 1, MATRIX), *args, **options)


def branch_on_size(x):
    return x if x.shape[0] > 4 else -x


BRANCH_LINE = branch_on_size.__code__.co_firstlineno + 1
BEFORE_A_CALL = [
    (TypeError, "must be a tuple such as", lambda: bc.Spec("MN", "float32")),
    (TypeError, "'complex64' is not a supported dtype", lambda: bc.Spec((1,), "complex64")),
    (TypeError, "must be an int or a name", lambda: bc.Spec((2.0,), "float32")),
    (ValueError, "is negative. Give a size that varies a name", lambda: bc.Spec((-1,), "float32")),
    (ValueError, "rank 17, but the limit is 16", lambda: bc.Spec((1,) * 17, "float32")),
    (ValueError, "'/' is out of place", lambda: bc.Spec(("N / 2",), "float32")),
    (ValueError, "a bracket is not closed", lambda: bc.Spec(("(N + 1",), "float32")),
    (ValueError, "it divides by zero", lambda: bc.Spec(("N // 0",), "float32")),
    (ValueError, "nests deeper than 64", lambda: bc.Spec(("(" * 99 + "N" + ")" * 99,), "float32")),
    (ValueError, "'N' cannot be worked out", traced(lambda x: x, bc.Spec(("N*N",), "float32"))),
    (TypeError, f"test_errors.py, line {BRANCH_LINE}:", traced(branch_on_size)),
    (TypeError, "the size M is not known while tracing", traced(lambda x: x * int(x.shape[0]))),
    (TypeError, "do not match the function's parameters", traced(lambda x, y: x)),
    (TypeError, "input 'x' needs a Spec", traced(lambda x: x, (3, 4))),
    (TypeError, "returned nothing", traced(lambda x: None)),
    (TypeError, "bitwise_and does not take float32", traced(lambda x: x & x)),
    (ValueError, "do not broadcast", traced(lambda x: x + x.T, bc.Spec((2, 3), "float32"))),
    (ValueError, "cannot reshape (2, 3) to (4,)", traced(lambda x: x.reshape(4), bc.Spec((2, 3), "float32"))),
    (ValueError, "axis 2 is out of range for a tensor of rank 2", traced(lambda x: bc.sum(x, axis=2))),
    (ValueError, "an axis is repeated", traced(lambda x: bc.sum(x, axis=(0, -2)))),
    (IndexError, "3 indices are too many", traced(lambda x: x[0, 0, 0])),
    (OverflowError, "300 does not fit in int8", traced(lambda x: x + 300, bc.Spec((1,), "int8"))),
    (ValueError, "approximate must be 'none' or 'tanh'", traced(lambda x: bc.gelu(x, "fast"))),
    (ValueError, "nonzero needs a tensor of rank 1", traced(lambda x: bc.nonzero(bc.sum(x)))),
    (NotImplementedError, "Use bc.at(x)[index].set(values)", traced(lambda x: x.__setitem__(0, 1))),
    (TypeError, "indices must be integers, not float32", traced(lambda x: x[x])),
    (TypeError, "an axis must be an int", traced(lambda x: bc.roll(x, 1, axis=np.arange(2)))),
    (TypeError, "needs an axis", traced(lambda x: bc.cumulative_sum(x))),
    (TypeError, "a list must hold numbers", lambda: bc.asarray([1j])),
    (TypeError, "not torch.Tensor", lambda: bc.exp(torch.ones(1))),
    (ValueError, "do not all have the same length", traced(lambda x: x[[0, [1]]])),
    (ValueError, "cannot join shapes (M, N) and (N,)", traced(lambda x: bc.concat([x, x[0]]))),
    (ValueError, "pad_width must be one value, one pair", traced(lambda x: bc.pad(x, (1, 2, 3)))),
    (ValueError, "has a negative size", traced(lambda x: bc.pad(x, -1))),
    (ValueError, "the sorter must be a vector as long", lambda: bc.searchsorted(np.ones(3), 1, sorter=[0])),
    (ValueError, "the step of arange cannot be zero", lambda: bc.arange(0, 3, 0)),
    (ValueError, "more elements than can be addressed", lambda: bc.zeros((2**40, 2**40))),
    (MemoryError, "not enough memory to run full", lambda: bc.zeros(2**55)),
    (OverflowError, "too large to convert to a float", lambda: bc.arange(1, 10**400, 1.0)),
    (TypeError, "expected a Graph", lambda: bc.compile(lambda x: x)),
    (ValueError, "names 'K', but the graph's dimensions are ['M', 'N']", compiled({"K": (1, 2)})),
    (ValueError, "dynamic_dims['N']: Dim(min=5, max=2, multiple_of=1) allows no size", compiled({"N": (5, 2)})),
    (TypeError, "must be an integer, not 1.5", compiled({"N": (1.5, 2)})),
    (ValueError, "target must be 'auto', 'cuda' or 'cpu'", compiled(target="tpu")),
    (ValueError, "sm_80 or later, not sm_75", compiled(target="cuda", arch="sm_75")),
    (ValueError, "a name such as 'sm_90'", compiled(target="cuda", arch="hopper")),
    (ValueError, "does not go with target='cpu'", compiled(target="cpu", arch="sm_90")),
]


@pytest.mark.parametrize("builtin, text, call", BEFORE_A_CALL, ids=[case[1] for case in BEFORE_A_CALL])
def test_before_a_call(builtin, text, call):
    raises(builtin, text, call)


@functools.cache
def block(target):
    def function(x, residual):
        return x + residual, bc.max(x, axis=1)

    dims = {"M": (0, 100), "N": bc.Dim(0, 512, 4)}
    return Runner(target, function, *[(("M", "N"), "float32")] * 2, dims=dims).fn


def ones(*shape, dtype="float32"):
    return np.ones(shape, dtype)


X, FROZEN = ones(8, 512), np.broadcast_to(ones(8), (8,))
SAME_ROW = np.ndarray((8, 512), "float32", ones(512), strides=(0, 4))
AT_A_CALL = [
    (
        ValueError,
        "argument 'residual' has shape (8, 513), but its axis 1 is N, which argument 'x' set to 512.",
        lambda fn: fn(X, ones(8, 513)),
    ),
    (ValueError, "M = 101 is outside its declared range, 0 to 100", lambda fn: fn(*[ones(101, 4)] * 2)),
    (ValueError, "N = 6 is outside its declared range, 0 to 512 in multiples of 4", lambda fn: fn(*[ones(1, 6)] * 2)),
    (ValueError, "max over the empty axis 1 of (M, N) has no value", lambda fn: fn(*[ones(3, 0)] * 2)),
    (ValueError, "argument 'x' has shape (512,), but rank 2 is expected", lambda fn: fn(X[0], X)),
    (TypeError, "'residual' has dtype float64, but float32 is expected", lambda fn: fn(X, X.astype("float64"))),
    (TypeError, "argument 'x': the dtype complex64 is not supported", lambda fn: fn(X.astype("complex64"), X)),
    (TypeError, "argument 'residual': it must be a NumPy, CuPy, PyTorch or DLPack array", lambda fn: fn(X, [1])),
    (TypeError, "masked array", lambda fn: fn(np.ma.masked_array(X), X)),
    (TypeError, "plain strided tensor", lambda fn: fn(torch.ones(8, 512).to_sparse(), X)),
    (TypeError, "plain strided tensor", lambda fn: fn(torch.ones(8, 512), torch.ones(8, 512, device="meta"))),
    (TypeError, "argument 'residual' is missing", lambda fn: fn(X)),
    (TypeError, "3 arguments are too many", lambda fn: fn(X, X, X)),
    (TypeError, "argument 'x' is given twice", lambda fn: fn(X, x=X)),
    (TypeError, "argument 'y' is unknown. The function takes 'x', 'residual'", lambda fn: fn(X, y=X)),
    (TypeError, "out holds 1 arrays, but the function has 2 results", lambda fn: fn(X, X, out=X)),
    (ValueError, "out[1] has shape (7,), but the result has (8,)", lambda fn: fn(X, X, out=(X, ones(7)))),
    (TypeError, "out[1] has dtype int32", lambda fn: fn(X, X, out=(X, ones(8, dtype="int32")))),
    (ValueError, "out[1] cannot be written to", lambda fn: fn(X, X, out=(X, FROZEN))),
    (ValueError, "out[0] may overlap itself", lambda fn: fn(X, X, out=(SAME_ROW, ones(8)))),
    (ValueError, "out[0] and out[1] may overlap each other", lambda fn: fn(X, X, out=(X, X[0, :8]))),
    (TypeError, "stream must be a PyTorch or CuPy stream", lambda fn: fn(X, X, stream="default")),
    (ValueError, "there is no dimension 'K'", lambda fn: fn.explain(K=1)),
    (TypeError, "the size of dimension 'N' is missing", lambda fn: fn.explain(M=1)),
]


@pytest.mark.parametrize("builtin, text, call", AT_A_CALL, ids=[case[1][:40] for case in AT_A_CALL])
def test_a_bad_call_launches_nothing_and_harms_nothing(target, builtin, text, call):
    fn = block(target)
    fn(X, X), fn(torch.from_numpy(X), torch.from_numpy(X))  # With these, the native checks come first.
    calls = fn.stats().calls
    raises(builtin, text, lambda: call(fn))
    assert fn.stats().calls == calls and (X == 1).all()
    assert (fn(X, X)[0] == 2).all()


def test_a_result_too_large_to_address():
    fn = bc.compile(bc.trace(lambda x: x[:, None] + x, bc.Spec(("N",), "int8")), target="cpu")
    raises(ValueError, "more elements than can be addressed", lambda: fn(np.broadcast_to(np.int8(1), (1 << 40,))))


def test_a_tensor_from_another_trace():
    kept = []
    bc.trace(lambda x: kept.append(x) or x, MATRIX)
    raises(TypeError, "from another trace", traced(lambda y: y + kept[0]))


@pytest.mark.skipif(not gpu_problem(), reason="needs a machine with no GPU")
def test_with_no_gpu():
    raises(RuntimeError, "Use target='cpu', or give an arch", compiled(target="cuda"))
    assert "for cpu" in repr(compiled()())
    fn = compiled({"M": 1, "N": 1}, target="cuda", arch="sm_90")()
    raises(RuntimeError, "compiled for sm_90 and cannot run here", lambda: fn(ones(1, 1)))


@pytest.mark.gpu
def test_a_gpu_array_given_to_a_cpu_function():
    fn, x = compiled(target="cpu")(), torch.ones(2, 2)
    fn(x)
    raises(ValueError, "argument 'x' is on cuda:0, but the function runs on the host", lambda: fn(x.cuda()))
