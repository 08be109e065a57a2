"""Runs PyTorch's operator database through the back end, and prints a line of JSON for each operator.

It is a program of its own because importing the database changes PyTorch's global settings.
"""

import argparse
import gc
import json
import random
import traceback
import warnings
from unittest import mock

import torch
from support import LazyCpu
from torch._dynamo.exc import BackendCompilerFailed, TorchDynamoException
from torch.testing._internal import common_methods_invocations as database
from torch.utils._pytree import tree_leaves, tree_map_only

import bucketc as bc
from bucketc import compiler
from bucketc.torch_backend import backend

# Their values are unspecified, so only shapes and dtypes are compared.
UNINITIALISED = {"empty", "empty_like", "empty_permuted", "empty_strided", "new_empty", "new_empty_strided"}


class Watched:
    """The back end, with a record of how far it got."""

    def __init__(self):
        self.was_asked = self.has_run = self.draws = False

    def __call__(self, module, inputs):
        self.was_asked = True
        compiled = backend(module, inputs, options={"fallback": False})

        def run(*arguments):
            self.has_run, state = True, torch.get_rng_state()
            results = compiled(*arguments)
            self.draws = not torch.equal(state, torch.get_rng_state())  # Then its numbers are not eager's.
            return results

        return run


def copy_of(tensor):
    """With the same place in a copy of all its memory, which `as_strided` can see."""
    if tensor.layout is not torch.strided:
        return tensor.clone()
    memory = tensor.untyped_storage().clone()
    return tensor.new_empty(0).set_(memory, tensor.storage_offset(), tensor.shape, tensor.stride())


def assert_same(got, want, has_values):
    """Within a share of each value plus a typical one, which allows for cancellation."""
    for ours, theirs in zip(tree_leaves(got), tree_leaves(want), strict=True):
        if has_values:
            torch.testing.assert_close(ours, theirs, equal_nan=True, **tolerance(theirs))
        else:
            assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)


def tolerance(want):
    if not (torch.is_tensor(want) and want.is_floating_point() and want.layout is torch.strided):
        return {}
    relative = {torch.float16: 2e-3, torch.bfloat16: 1.6e-2}.get(want.dtype, 1e-4)
    sizes = want[want.isfinite() & (want != 0)].double().abs()
    return {"rtol": relative, "atol": relative * (float(sizes.median()) if len(sizes) else 0) + 1e-6}


def in_float64(function, arguments, want):
    """What eager PyTorch would give if it rounded only once. In 16 bits it often rounds at each step."""
    args, options = tree_map_only(torch.Tensor, lambda x: x.double() if x.is_floating_point() else x, arguments)
    pairs = zip(tree_leaves(function(*args, **options)), tree_leaves(want), strict=True)
    return [x.to(like.dtype) if torch.is_tensor(x) else x for x, like in pairs]


def outcome(op, sample, dynamic):
    """It raises if a result is wrong, or if an error is not one of ours."""
    function, watched = op.get_op(), Watched()
    given = (sample.input, *sample.args), sample.kwargs
    ours, theirs = (tree_map_only(torch.Tensor, copy_of, given) for _ in range(2))
    try:
        want = function(*theirs[0], **theirs[1])
    except Exception as error:
        return "fails in eager", repr(error)
    torch.compiler.reset()
    try:
        call = torch.compile(lambda: function(*ours[0], **ours[1]), backend=watched, fullgraph=True, dynamic=dynamic)
        got = call()
    except BackendCompilerFailed as error:
        if isinstance(error.inner_exception, bc.Error) and isinstance(error.inner_exception, NotImplementedError):
            return "refused", str(error.inner_exception)
        raise error.inner_exception from None
    except (TorchDynamoException, RuntimeError, AssertionError):
        if watched.was_asked:
            raise
    if not watched.has_run:
        return "not captured", ""
    if op.name == "kthvalue" and got[0].ndim:  # Of equal elements, any index will do.
        axis = sample.args[1] if len(sample.args) > 1 else -1
        places = (x[1] if x[1].ndim == sample.input.ndim else x[1].unsqueeze(axis) for x in (got, want))
        got, want = ((x[0], sample.input.gather(axis, at)) for x, at in zip((got, want), places, strict=True))
    has_values = not (op.name in UNINITIALISED or watched.draws)
    try:
        assert_same(got, want, has_values)
    except AssertionError as mismatch:
        try:
            assert_same(got, in_float64(function, given, want), has_values)
        except (AssertionError, RuntimeError):
            raise mismatch from None
    assert_same(*([x for x in tree_leaves(each) if torch.is_tensor(x)] for each in (ours, theirs)), not watched.draws)
    return "right", ""


def outcomes(op, dtype, device, count, dynamic):
    samples = list(op.sample_inputs(device, dtype))
    for k in sorted(random.Random(op.full_name).sample(range(len(samples)), min(count, len(samples)))):
        try:
            yield outcome(op, samples[k], dynamic)
        except Exception:
            yield "failed", f"sample {k}: {samples[k].summary()}\n{traceback.format_exc(-4)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these operators")
    parser.add_argument("--dtype", default="float32")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--samples", type=int, default=2, help="for each operator")
    parser.add_argument("--dynamic", action="store_true")
    parser.add_argument("--start", type=int, default=0, help="the number of the first operator")
    parser.add_argument("--step", type=int, default=1)
    options = parser.parse_args()
    dtype = getattr(torch, options.dtype)
    # Dynamo cannot capture the seeding that the database puts around whatever might be random, attention included.
    database.wrapper_set_seed = lambda function, *args, **named: function(*args, **named)
    if options.device == "cpu":
        mock.patch.object(compiler, "read_devices", lambda *_: [LazyCpu()]).start()
    gc.freeze()
    for number, op in list(enumerate(database.op_db))[options.start :: options.step]:
        if op.supports_dtype(dtype, options.device) and op.full_name in (options.names or [op.full_name]):
            found = list(outcomes(op, dtype, options.device, options.samples, options.dynamic))
            print(json.dumps({"number": number, "name": op.full_name, "outcomes": found}), flush=True)


if __name__ == "__main__":
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        main()
