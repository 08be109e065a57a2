"""The compiler chooses how images lie in memory. That never shows in a result."""

import os
from random import Random

import numpy as np
import pytest
import torch
from support import H100, SMALL_HOPPER, Runner, with_layout
from support.matmuls import small

import bucketc as bc
from bucketc.ir.graph.nodes import ChannelsLastInput
from bucketc.ir.targets import Cpu
from bucketc.pipeline import Pipeline
from bucketc.reference.evaluator import evaluate

C = 16
SEEDS = range(int(os.environ.get("BUCKETC_TEST_PROGRAMS", 4)))


def weights(r, *shape):
    return (small(shape, "float32", r.randrange(100)) / np.sqrt(np.prod(shape[1:]))).astype("float32")


def tokens(x):
    return bc.reshape(x, (x.shape[0], C, -1)).mT


def group_norm(x):
    return bc.reshape(bc.layer_norm(bc.reshape(x, (x.shape[0], 2, -1))), x.shape)


# Each keeps the shape. It may use an earlier image too.
STEPS = [
    lambda r, x, y: bc.conv(x, weights(r, C, C, 3, 3), weights(r, C), padding=1),
    lambda r, x, y: bc.conv(x, weights(r, C, C, 1, 1)),
    lambda r, x, y: bc.conv(x, weights(r, C, 1, 3, 3), padding=1, groups=C),
    lambda r, x, y: bc.conv(x, weights(r, C, 4, 3, 1), padding="same", groups=4),
    lambda r, x, y: bc.conv(bc.concat([x, y], axis=1), weights(r, C, 2 * C, 1, 3), padding="same"),
    lambda r, x, y: bc.conv(bc.pad(x, [(0, 0), (0, 0), (2, 0), (0, 1)]), weights(r, C, C, 3, 2)),
    lambda r, x, y: bc.max_pool(bc.conv_transpose(x, weights(r, C, C, 4, 4), stride=2, padding=1), 2),
    lambda r, x, y: bc.avg_pool(x, 3, 1, 1, count_include_pad=False),
    lambda r, x, y: bc.max_pool(bc.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)], constant_values=1), 3, 1),
    lambda r, x, y: bc.maximum(x + y, 0),
    lambda r, x, y: x * bc.sigmoid(bc.mean(y, axis=(2, 3), keepdims=True)),
    lambda r, x, y: bc.moveaxis(bc.layer_norm(bc.moveaxis(x, 1, -1)) @ weights(r, C, C), -1, 1),
    lambda r, x, y: group_norm(x),
    lambda r, x, y: bc.reshape(bc.attention(tokens(x), tokens(y), tokens(y)).mT, x.shape),
    lambda r, x, y: bc.at(x)[:, 3].set(y[:, 5]),
    lambda r, x, y: bc.cumulative_sum(bc.flip(x, axis=r.randrange(4)), axis=r.randrange(4)) / 4,
    lambda r, x, y: bc.take(x, np.array(r.sample(range(C), C)), axis=1),
]


@pytest.mark.slow_except("cpu-0", "simulator-1")
@pytest.mark.parametrize("seed", SEEDS)
def test_random_networks_equal_the_evaluator(target, seed):
    r = Random(f"{seed}{target}")

    def network(x):
        images = [x]
        for _ in range(5):
            images.append(r.choice(r.choice([STEPS, STEPS[:9]]))(r, images[-1], r.choice(images)))
        return images[-1], bc.moveaxis(r.choice(images), 1, r.choice([1, 3]))

    options = {"gpu": SMALL_HOPPER} if target == "simulator" else {}
    spec = ("B", C, "H", "W"), "float32"
    runner = Runner("lazy_gpu" if target == "gpu" else target, network, spec, stored=True, **options)
    for layout in ("dense", "transposed"):
        x = with_layout(small((r.randint(1, 2), C, r.randint(1, 6), r.randint(2, 9)), "float32"), layout)
        for got, want in zip(runner(x), evaluate(runner.graph, [x]), strict=True):
            np.testing.assert_allclose(got, want, rtol=0, atol=1e-4 * (np.abs(want).max() + 1), strict=True)


def block(x):
    r = Random(0)
    x = bc.max_pool(bc.maximum(bc.conv(x, weights(r, 32, C, 3, 3), stride=2, padding=1), 0), 3, 2, 1)
    y = bc.conv(bc.conv(x, weights(r, 32, 1, 3, 3), padding=1, groups=32), weights(r, 32, 32, 1, 1))
    return bc.conv(bc.maximum(x + y, 0), weights(r, C, 32, 3, 3), stride=2, padding=1)


@pytest.mark.parametrize("hardware", [H100, Cpu()], ids=["gpu", "cpu"])
def test_a_channels_first_model_is_transposed_once_at_each_end(hardware):
    graph = bc.trace(block, bc.Spec(("B", C, "H", "W"), "float32"))
    first, *layers, last = Pipeline(graph, {}, hardware).to_groups(graph).groups
    assert [len(group.terms) for group in (first, last)] == [1, 1]
    assert [bool(group.reduced) for group in layers] == [True] * 5


def test_windows_are_not_stored():
    w = np.ones((C, C, 5, 5), "float16")
    fn = Runner("simulator", lambda x: bc.conv(x, w, padding=2), (("B", C, "H", "W"), "float16"), gpu=H100).fn
    memory = fn.memory(B=8, H=200, W=300)
    assert memory.scratch == 2 * memory.results


@pytest.mark.usefixtures("lazy_cpu")
@pytest.mark.parametrize("way", ["jit", "from_torch"])
def test_an_input_that_was_channels_last_is_read_in_place(way):
    pool, x = torch.nn.AvgPool2d(3, 1), torch.randn(2, C, 9, 7)
    last = x.contiguous(memory_format=torch.channels_last)
    if way == "jit":
        (jitted := bc.jit(lambda x: bc.avg_pool(x, 3, 1)))(last)
        (fn,) = jitted.functions
    else:
        graph = bc.Graph.from_json(bc.from_torch(torch.export.export(pool, (last,))).to_json())
        assert isinstance(graph.inputs[0], ChannelsLastInput)
        fn = bc.compile(graph, target="cpu")
    assert ("stencil" in fn.explain(last), "stencil" in fn.explain(x)) == (True, False)
    for each in (last, x):
        torch.testing.assert_close(fn(each), pool(x))
