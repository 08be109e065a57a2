"""`resize` with any options equals PyTorch's `interpolate`."""

import itertools
import os
from random import Random

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from support import SMALL_HOPPER, Runner, with_layout

import bucketc as bc
from bucketc.ir.graph.indexed import Indexed

SEEDS = range(int(os.environ.get("BUCKETC_TEST_PROGRAMS", 4)) // 4)
FILTERS = {
    f"{mode}{'_aligned' * aligns}{'_antialiased' * smooths}": (mode, aligns, smooths)
    for mode, aligns, smooths in itertools.product(("linear", "cubic"), (False, True), (False, True))
}
OPTIONS = {mode.replace("-", "_"): (mode, False, False) for mode in ("nearest", "nearest-exact", "area")} | FILTERS


def in_pytorch(x, size, mode, aligns=False, smooths=False):
    """One axis at a time, as the rows of an image. PyTorch has some modes only for images."""
    result = torch.from_numpy(x.astype("float64" if x.dtype == "float64" else "float32"))
    options = {"align_corners": aligns, "antialias": smooths} if mode in ("linear", "cubic") else {}
    for axis, length in enumerate(size, 2):
        rows = result.movedim(axis, -1)
        image = F.interpolate(
            rows.reshape(-1, 1, 1, rows.shape[-1]), (1, length), mode="bi" * bool(options) + mode, **options
        )
        result = image.reshape(*rows.shape[:-1], length).movedim(-1, axis)
    return result.numpy()


@pytest.mark.slow_except("0-nearest", "0-linear")
@pytest.mark.parametrize("name", OPTIONS)
@pytest.mark.parametrize("seed", SEEDS)
def test_any_options_give_what_pytorch_does(target, name, seed):
    r, options = Random(f"{name}{seed}{target}"), OPTIONS[name]
    rank, dtype = r.choice([1, 2, 2, 3]), r.choice(["float16", "float32", "float32", "float64"])
    dtype = "float32" if name.startswith("nearest") and dtype == "float64" else dtype
    ways = [lambda n, m: m] * 3 + [lambda n, m: n, lambda n, m: 3 * n, lambda n, m: n // 2 + 1, lambda n, m: 5]
    ways = [r.choice(ways) for _ in range(rank)]

    def lengths(x, like):
        return [way(n, m) for way, n, m in zip(ways, x.shape[2:], like.shape, strict=True)]

    specs = (("B", "C", *"HWD"[:rank]), dtype), (tuple("PQR"[:rank]), "int8")
    runner = Runner(
        "lazy_gpu" if target == "gpu" else target,
        lambda x, like: bc.resize(x, lengths(x, like), *options),
        *specs,
        stored=r.random() < 0.5,
        gpu=SMALL_HOPPER if target == "simulator" else None,
    )
    for order in (range(rank + 2), (0, *range(2, rank + 2), 1), range(rank + 2)):
        old, new = ([r.choice((1, 2, 3, 7, 10, 14, 37)[: 8 - rank]) for _ in range(rank)] for _ in range(2))
        x = np.random.default_rng(seed).uniform(-1, 1, (r.randint(1, 2), r.choice([1, 3]), *old)).astype(dtype)
        x, like = np.ascontiguousarray(x.transpose(order)).transpose(np.argsort(order)), np.zeros(new, "int8")
        got, want = runner(x, like), in_pytorch(x, lengths(x, like), *options)
        # A position is rounded too, which shows in the result by the slope there.
        slack = 0 if name.startswith("nearest") else 1e-13 if dtype == "float64" else 1e-5
        assert (got.shape, got.dtype) == (want.shape, dtype)
        np.testing.assert_allclose(got, want, rtol=2**-11 * (dtype == "float16" and slack > 0), atol=slack)


@pytest.mark.parametrize("mode", ["nearest", "nearest-exact"])
def test_a_whole_scale_is_a_view_where_that_picks_the_same_elements(mode):
    x, gathers = np.arange(20, dtype="float32").reshape(1, 1, 1, 20), []
    for times in range(1, 62):
        graph = bc.trace(lambda x, k=times: bc.resize(x, (1, k * x.shape[3]), mode), bc.Spec((1, 1, 1, "W"), "float32"))
        gathers += [times] * any(isinstance(node, Indexed) for node in graph.nodes)
        want = F.interpolate(
            torch.from_numpy(x).expand(1, 4, 1, 20).contiguous(memory_format=torch.channels_last),
            (1, 20 * times),
            mode=mode,
        )
        assert bc.resize(x, (1, 20 * times), mode).tolist() == want[:, :1].tolist()
    assert gathers == ([41, 47, 55, 61] if mode == "nearest" else [])


@pytest.mark.parametrize("mode", ["nearest", "bilinear"])
def test_an_upsampling_is_one_group(mode):
    specs = (("B", "C", "H", "W"), "float16"), (("B", "C", "P", "Q"), "float16")
    runner = Runner("cpu", lambda x, skip: bc.relu(bc.resize(x, skip.shape[2:], mode) + skip), *specs)
    assert len(runner.outline.groups) == 1


def test_integers_are_rounded_and_saturate():
    x = np.uint8([[[0, 0, 255, 255, 10]]])
    for mode in ("linear", "cubic", "area"):
        want = np.clip(np.round(in_pytorch(x, [11], mode)), 0, 255).astype("uint8")
        np.testing.assert_array_equal(bc.resize(x, 11, mode), want, strict=True)
    assert bc.resize(x > 10, 3).tolist() == [[[False, False, True]]]


def test_an_infinity_reaches_only_the_places_that_weigh_it():
    x = np.float32([[[1, np.inf, 3, 5]]])
    assert bc.resize(x, 7, "linear", True).tolist() == [[[1, np.inf, np.inf, np.inf, 3, 4, 5]]]


def test_bad_calls():
    x = np.ones((1, 2, 5), "float32")
    for call, message in [
        (lambda: bc.resize(x[0], 3), "some spatial axes"),
        (lambda: bc.resize(x, (3, 3)), "one for each of the 1 spatial"),
        (lambda: bc.resize(x, 0), "at least 1"),
        (lambda: bc.resize(x, 2.5), "must be an int"),
        (lambda: bc.resize(x, 3, "smooth"), "mode must be one of"),
        (lambda: bc.resize(x, 3, "bilinear"), "takes 2 spatial axes"),
        (lambda: bc.resize(x, 3, align_corners=True), "not for 'nearest'"),
        (lambda: bc.resize(x, 3, "area", antialias=True), "not for 'area'"),
        (lambda: bc.resize(x > 0, 3, "linear"), "bool only in the nearest"),
    ]:
        with pytest.raises(bc.Error, match=message):
            call()
    runner = Runner("cpu", lambda x: bc.resize(x, 4), ((1, 2, "N"), "float32"))
    with pytest.raises(ValueError, match=r"cannot resize axis 2.*test_resize\.py"):
        runner(x[..., :0])
    assert runner(with_layout(x, "strided")).shape == (1, 2, 4)
