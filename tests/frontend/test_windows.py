"""Convolution and pooling with random options equal PyTorch's. The numbers are small integers, so sums are exact."""

import os
from functools import partial
from random import Random

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from support import SMALL_HOPPER, Runner, with_layout
from support.matmuls import small
from torch.export import Dim

import bucketc as bc

SEEDS = range(int(os.environ.get("BUCKETC_TEST_PROGRAMS", 4)))


def each(r, rank, *choices):
    return [r.choice(choices) for _ in range(rank)]


def convolution(r, rank, groups):
    stride, dilation, widths = each(r, rank, 1, 1, 2, 3), each(r, rank, 1, 1, 2), each(r, rank, (0, 0), (1, 1), (2, 0))
    channels, filters = r.choice([1, 1, 3, 8]), groups * r.choice([1, 2, 8])

    def theirs(x, w, bias):
        padded = F.pad(x, [width for pair in reversed(widths) for width in pair])
        return getattr(F, f"conv{rank}d")(padded, w, bias, stride, 0, dilation, groups)

    ours = partial(bc.conv, stride=stride, padding=widths, dilation=dilation, groups=groups)
    return ours, theirs, groups * channels, [(filters, channels, *each(r, rank, 1, 2, 3)), (filters,)]


def transposed(r, rank, groups):
    stride, dilation = each(r, rank, 1, 2, 2, 3), each(r, rank, 1, 1, 1, 2)
    options = {"stride": stride, "dilation": dilation, "padding": each(r, rank, 0, 1, 2), "groups": groups}
    options["output_padding"] = [r.randrange(step) for step in stride]
    channels, filters = groups * r.choice([1, 3, 8]), r.choice([1, 2, 8])
    shapes = [(channels, filters, *each(r, rank, 1, 2, 3, 4)), (groups * filters,)][: r.choice([1, 2])]
    theirs = partial(getattr(F, f"conv_transpose{rank}d"), **options)
    return partial(bc.conv_transpose, **options), theirs, channels, shapes


def pooling(name, r, rank, groups):
    window = each(r, rank, 1, 2, 3, 4)
    options = {"stride": each(r, rank, 1, 2, 3), "ceil_mode": r.random() < 0.5}
    options["padding"] = [r.randint(0, length // 2) for length in window]
    options |= {"dilation": each(r, rank, 1, 2)} if name == "max" else {"count_include_pad": r.random() < 0.5}
    ours, theirs = getattr(bc, f"{name}_pool"), getattr(F, f"{name}_pool{rank}d")
    return partial(ours, window=window, **options), partial(theirs, kernel_size=window, **options), groups, []


KINDS = {"conv": convolution, "transposed": transposed, "max": partial(pooling, "max"), "avg": partial(pooling, "avg")}


@pytest.mark.slow_except("0-conv", "0-max")
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", SEEDS)
def test_any_options_give_what_pytorch_does(target, kind, seed):
    r = Random(f"{kind}{seed}{target}")
    rank, dtype = r.choice([1, 2, 2, 3]), r.choice(["float32", "float16"])
    ours, theirs, channels, shapes = KINDS[kind](r, rank, r.choice([1, 1, 2, 4]))
    specs = [(shape, dtype) for shape in (("B", channels, *"HWD"[:rank]), *shapes)]
    options = {"gpu": SMALL_HOPPER} if target == "simulator" else {}
    runner = Runner("lazy_gpu" if target == "gpu" else target, lambda *xs: ours(*xs), *specs, **options)
    weights = [small(shape, dtype, k) for k, shape in enumerate(shapes)]
    for order in (range(rank + 2), (0, *range(2, rank + 2), 1)):
        x = small((r.randint(1, 2), channels, *each(r, rank, *(7, 8, 9, 16, 33)[: 6 - rank])), dtype, 7)
        x = np.ascontiguousarray(x.transpose(order)).transpose(np.argsort(order))
        want = theirs(*(torch.from_numpy(each.astype("float64")) for each in (x, *weights))).numpy().astype(dtype)
        np.testing.assert_allclose(runner(x, *weights), want, rtol=np.finfo(dtype).eps * (kind == "avg"), strict=True)


def test_an_infinity_reaches_only_the_places_of_its_taps():
    x, w = np.array([[[1, np.inf, 1, 1]]], "float32"), np.ones((1, 1, 3), "float32")
    assert bc.conv_transpose(x, w, stride=2).tolist() == [[[1, 1, np.inf, np.inf, np.inf, 1, 2, 1, 1]]]


@pytest.mark.parametrize("padding, first", [("same", 0 + 1 + 2), ("same_lower", 0 + 1)])
def test_padding_follows_a_dynamic_size(padding, first):
    conv = partial(bc.conv, weight=np.ones((1, 1, 3), "float32"), stride=2, padding=padding)
    runner = Runner("cpu", lambda x: conv(x), ((1, 1, "N"), "float32"))
    even, odd = (runner(np.arange(n, dtype="float32")[None, None])[0, 0] for n in (6, 5))
    assert (len(even), even[0], odd.tolist()) == (3, first, [1, 6, 7])


def test_a_call_that_does_not_fit_names_the_line():
    specs = (("B", "C", "H", "W"), "float32"), ((4, 3, 3, 3), "float32")
    runner, w = Runner("cpu", lambda x, w: bc.conv(x, w), *specs), np.ones((4, 3, 3, 3), "float32")
    for shape, message in [((1, 3, 2, 5), "shorter than a window of 3"), ((1, 2, 5, 5), "do not fit an input")]:
        with pytest.raises(ValueError, match=f"{message}.*test_windows.py"):
            runner(np.ones(shape, "float32"), w)
    assert (runner(with_layout(np.ones((1, 3, 3, 4), "float32"), "strided"), w) == 27).all()


def test_an_exported_model_names_the_layer_whose_window_does_not_fit(lazy_cpu):
    model, free = torch.nn.ModuleDict({"stem": torch.nn.Conv2d(1, 1, 3), "head": torch.nn.Conv2d(1, 1, 5)}), Dim.DYNAMIC
    model.forward = lambda x: model.head(model.stem(x))
    exported = torch.export.export(model, (torch.ones(1, 1, 20, 20),), dynamic_shapes=({2: free},))
    with pytest.raises(ValueError, match=r"size 5 on axis 2 is below .* a window of 5 .* in head"):
        bc.compile(bc.from_torch(exported), target="cpu")(torch.ones(1, 1, 5, 20))


def test_bad_options():
    x, w = np.ones((1, 2, 5), "float32"), np.ones((2, 2, 3), "float32")
    for call, message in [
        (lambda: bc.conv(x[0], w), "some spatial axes"),
        (lambda: bc.conv(x, w[0]), "need the rank"),
        (lambda: bc.conv(x, w, groups=2), "in 2 groups do not fit"),
        (lambda: bc.conv(x, w, np.ones(3)), "does not fit 2 filters"),
        (lambda: bc.conv(x, w, stride=0), "stride must be at least 1"),
        (lambda: bc.conv(x, w, dilation=(1, 1)), "one for each of the 1 spatial"),
        (lambda: bc.conv(x, w, padding=-1), "is negative"),
        (lambda: bc.conv(x, w, padding="full"), "padding must be widths"),
        (lambda: bc.conv_transpose(x, w, padding=4), "no result"),
        (lambda: bc.max_pool(x, 6), "shorter than a window of 6"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
