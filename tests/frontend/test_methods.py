"""A traced tensor's methods mean what a NumPy array's do."""

import numpy as np
import pytest

import bucketc as bc
from bucketc.frontend.methods import NumpyMethods
from bucketc.reference.evaluator import evaluate

CALLS = """
x.sum()  x.sum(1,"float64",None,True)  x.sum(axis=(0,-1))  np.sum(x,0)  x.prod(2)  np.prod(x,axis=0,keepdims=True)
x.max()  x.max(1,None,True)  np.max(x,-1)  x.min((0,1))  np.min(x)  (x>0).any(1)  np.any(x)  x.all(0,keepdims=True)
x.mean()  x.mean(-1,"float64")  np.mean(x,(0,2),keepdims=True)  x.var()  x.var(2,None,None,1)  np.std(x,1,ddof=1)
x.std(0,"float64")  x.argmax()  x.argmax(1,keepdims=True)  np.argmin(x,-1)  x.cumsum()  x.cumsum(1,"float64")
np.cumprod(x,2)  x[0].cumprod()  x.sum().cumsum()  x.clip(-1,2)  x.clip(max=1)  np.clip(x,0,None)  x.round()
x.round(1)  np.round(x*37,-1)  x.reshape(-1,4)  x.reshape((2,-1),order="F")  np.reshape(x,-1)  x.ravel()
x.flatten("F")  x[:0].ravel()  x.transpose()  x.transpose(1,0,2)  x.transpose((2,0,1))  np.transpose(x)
x[0,0].transpose(0)  x.swapaxes(0,2)  x.swapaxes(-1,1)  np.swapaxes(x,2,-1)  x[:,:1].squeeze(1)
x[0,0,None,:1].squeeze()  x.take([5,-1])  x.take(1,axis=2)  np.take(x,[[0],[2]],1)  x.take([-9,50],1,mode="wrap")
x.take([-1,99],mode="clip")  x.repeat(2)  x.repeat([1,0,2,1],axis=2)  np.repeat(x,3,0)  x.dot(2)  x.dot(x[0,0])
x.dot(x[0].T)  x.dot(x.mT)  x[0,0].dot(x[0,1])  x.copy()
""".split()  # noqa: SIM905
X = np.random.default_rng(0).uniform(-4, 4, (2, 3, 4))


def traced(text, dtype="float32"):
    return bc.trace(lambda x: eval(text, {"np": np, "x": x}), bc.Spec(("M", "N", 4), dtype))


@pytest.mark.parametrize("dtype", ["float32", "int32"])
@pytest.mark.parametrize("text", CALLS)
def test_against_numpy(text, dtype):
    x = X.astype(dtype)
    (got,), want = evaluate(traced(text, dtype), [x]), np.asarray(eval(text))
    np.testing.assert_allclose(got, want, rtol=1e-5, atol=1e-5, strict=True)


def test_every_method_has_a_call():
    assert [name for name in vars(NumpyMethods) if not (name[0] == "_" or f".{name}(" in "".join(CALLS))] == [
        "shape",
        "dtype",
    ]


def test_they_compile():
    text, x = "(x - x.mean(-1, keepdims=True)).swapaxes(0, 1).cumsum(2).round(1).max(0)", X.astype("float32")
    fn = bc.compile(traced(text), target="cpu", strategy=bc.strategies.Single())
    np.testing.assert_allclose(fn(x), eval(text), atol=1e-6)


def test_to_device_takes_the_tensors_own():
    assert evaluate(traced("x.to_device(x.device)", "float64"), [X])[0].tolist() == X.tolist()


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("x.to_device('cuda')", ValueError, "device must be None"),
        ("x.squeeze()", TypeError, "whether M is 1 is not known while tracing. Tell squeeze which axes"),
        ("x.sum(out=x)", NotImplementedError, "sum takes no `out`"),
        ("x.max(initial=0)", NotImplementedError, "takes no `initial`"),
        ("x.mean(where=x > 0)", NotImplementedError, "takes no `where`"),
        ("x.ravel('K')", ValueError, "order must be 'C' or 'F'"),
        ("x.take([0], mode='fill')", ValueError, "mode must be"),
        ("x.round(0.5)", TypeError, "decimals must be an int"),
        ("x.swapaxes(0, 3)", IndexError, "axis 3 is out of range"),
        ("x.transpose(0, 1)", ValueError, "is not an order of the 3 axes"),
        ("x.sum().item()", TypeError, "not known while tracing"),
    ],
)
def test_what_is_refused(text, error, message):
    with pytest.raises(error, match=message) as caught:
        traced(text)
    assert isinstance(caught.value, bc.Error)
