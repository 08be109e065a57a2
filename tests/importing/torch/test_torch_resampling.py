"""`interpolate`, `grid_sample`, instance norm and sizes from floats equal eager PyTorch's, at dynamic sizes."""

import io
import itertools
import math

import pytest
import torch
import torch.nn.functional as F
from support import Runner
from support.torch_models import Calls
from torch.export import Dim
from torch.testing import assert_close
from torch.utils._pytree import tree_leaves

import bucketc as bc
from bucketc.importing.grids import grid_sample
from bucketc.ir.graph.indexed import Gather
from bucketc.reference.evaluator import evaluate
from bucketc.torch_backend import backend

pytestmark = [pytest.mark.usefixtures("lazy_cpu"), pytest.mark.slow]

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)]
IMAGES = [(2, 3, 10, 12), (1, 3, 4, 5), (3, 3, 90, 7), (1, 3, 9, 170)]


def exported(function, *inputs):
    shapes = tuple(dict.fromkeys(range(x.ndim), Dim.AUTO) for x in inputs)
    return torch.export.export(Calls(function), inputs, dynamic_shapes=[shapes])


def assert_as_eager(function, *calls, atol=1e-5, compiles=True):
    """One graph serves all the calls. The evaluator runs it, unless it `compiles`."""
    graph = bc.from_torch(exported(function, *calls[0]))
    fn = bc.compile(graph, target=calls[0][0].device.type) if compiles else None
    for inputs in calls:
        got = fn(*inputs) if compiles else list(map(torch.tensor, evaluate(graph, [x.numpy() for x in inputs])))
        assert_close(tree_leaves(got), tree_leaves(function(*inputs)), atol=atol, rtol=0)


def randoms(shapes, device="cpu"):
    torch.manual_seed(0)
    return [(torch.rand(shape, device=device),) for shape in shapes]


MODES = [{"mode": mode} for mode in ("nearest", "nearest-exact", "area")] + [
    {"mode": mode, "align_corners": aligns, "antialias": smooths}
    for mode, aligns, smooths in itertools.product(("bilinear", "bicubic"), (False, True), (False, True))
]
MODES += [{"mode": "lanczos", "antialias": True}] * hasattr(torch.ops.aten, "_upsample_lanczos2d_aa")


@pytest.mark.parametrize("options", MODES, ids=lambda options: "-".join(map(str, options.values())))
def test_interpolation_by_any_factor(options):
    """Compiled, each filter is tested as `resize`."""

    def function(x):
        factors = [{"scale_factor": each} for each in ((0.5, 0.7), (1.1, 1.5))]
        factors.append({"scale_factor": (0.7, 2), "recompute_scale_factor": True})
        return [F.interpolate(x, **each, **options) for each in factors]

    assert_as_eager(function, *randoms(IMAGES), atol=3e-5, compiles=False)


@pytest.mark.parametrize("device", DEVICES)
def test_interpolation_compiles_at_a_size_from_a_float(device):
    def function(x):
        smooth = F.interpolate(x, scale_factor=0.7, mode="bicubic", antialias=True)
        return F.interpolate(x, scale_factor=0.5), F.interpolate(smooth, scale_factor=1.5, mode="bilinear")

    assert_as_eager(function, *randoms(IMAGES, device), atol=3e-5)


def test_a_whole_factor_is_a_view_of_a_plain_size():
    graph = bc.from_torch(exported(lambda x: F.interpolate(x, scale_factor=2.0), torch.ones(IMAGES[0])))
    assert not any(isinstance(node, Gather) for node in graph.nodes)
    assert graph.outputs[0].shape[2:] == tuple(2 * size for size in graph.inputs[0].shape[2:])


@pytest.mark.parametrize("mode", ["nearest", "bilinear"])
def test_an_upsampling_is_one_group(mode):
    graph = bc.from_torch(exported(lambda x: F.interpolate(x, scale_factor=1.7, mode=mode), x := torch.ones(IMAGES[0])))
    assert bc.compile(graph, target="cpu").explain(x).count("\ngroup") == 1


def images_and_grids(rank):
    torch.manual_seed(0)
    for image, points in [((2, 3, 4, 5, 6), (7, 8, 9)), ((1, 2, 1, 8, 2), (30, 2, 3))]:
        grid = torch.randint(-48, 48, (image[0], *points[:rank], rank)) / 16  # Many are ties.
        yield torch.rand(image[: rank + 2]), grid


@pytest.mark.parametrize("rank", [2, 3])
def test_grid_sample(rank):
    def function(x, grid):
        modes = ("nearest", "bilinear", "bicubic")[: 5 - rank]
        options = itertools.product(modes, ("zeros", "border", "reflection"), (False, True))
        return [F.grid_sample(x, grid, *each) for each in options]

    assert_as_eager(function, *images_and_grids(rank), compiles=False)


@pytest.mark.parametrize(("mode", "padding"), [("nearest", "reflection"), ("linear", "zeros"), ("cubic", "border")])
def test_grid_sample_compiled(target, mode, padding):
    specs = (("B", "C", "H", "W"), "float32"), (("B", "P", "Q", 2), "float32")
    runner = Runner(
        "lazy_gpu" if target == "gpu" else target, lambda x, y: grid_sample(x, y, mode, padding, False), *specs
    )
    for x, grid in images_and_grids(2):
        grid[0, 0, 0] = torch.tensor([1e6, -1e6])
        want = F.grid_sample(x, grid, mode if mode == "nearest" else f"bi{mode}", padding, False)
        assert_close(runner(x.numpy(), grid.numpy()), want.numpy())


@pytest.mark.parametrize("aligns", [False, True])
@pytest.mark.parametrize("size", [(2, 1, 5, 4), (2, 1, 3, 2, 4)])
def test_affine_grid(size, aligns):
    theta = torch.rand(2, len(size) - 2, len(size) - 1)
    assert_as_eager(lambda theta: F.affine_grid(theta, size, aligns), (theta,), compiles=False)


@pytest.mark.parametrize("device", DEVICES)
def test_instance_norm(device):
    weight, bias, mean, variance = torch.rand(4, 3, device=device) + 0.5

    def function(x):
        own = F.instance_norm(x), F.instance_norm(x.flatten(2), None, None, weight, bias)
        return *own, F.instance_norm(x, mean, variance, weight, bias, use_input_stats=False)

    assert_as_eager(function, *randoms(IMAGES, device))


def test_unusual_pooling():
    def function(x):
        rows = x.flatten(2)
        return F.avg_pool2d(x, 3, 2, ceil_mode=True), F.adaptive_max_pool1d(rows, 1), F.adaptive_avg_pool2d(x, (3, 4))

    assert_as_eager(function, *randoms([(2, 3, 10, 12), (1, 3, 7, 5), (3, 3, 6, 9)]))


@pytest.mark.parametrize("is_saved", [False, True])
def test_sizes_from_floats(is_saved):
    def function(x):
        n = x.shape[0]
        lengths = [math.trunc(each) for each in (n * 0.5, n * 0.7, n / 3, n**0.5)]
        lengths += (
            [] if is_saved else [round(n * 0.35), math.ceil(n * 1.1), math.floor(n / 0.7)]
        )  # It cannot save these.
        return *(x.new_ones(each) for each in lengths), torch.arange(0, n, 0.7)

    program = exported(function, torch.ones(20))
    if is_saved:
        torch.export.save(program, file := io.BytesIO())
        program = torch.export.load(io.BytesIO(file.getvalue()))
    fn = bc.compile(bc.from_torch(program), target="cpu")
    for x in map(torch.ones, range(6, 200)):
        assert_close(fn(x), function(x))
    with pytest.raises(ValueError, match="below the 6 that this model was exported for"):
        fn(torch.ones(5))


def test_floats_are_multiplied_in_the_order_of_the_program():
    def function(x):
        return x.new_ones(math.trunc(x.shape[0] * 0.7 * 10.0) + 1) * 2

    assert math.trunc(90 * 0.7 * 10.0) == 629  # PyTorch's own form is n * 7.0.
    assert_as_eager(function, *randoms([20, 90, 170, 171]))


def test_int_of_a_float_stays_dynamic_in_torch_compile(compiles):
    def function(x):
        return x[: int(x.shape[0] * 0.5)] + 1, x[: int(x.shape[0] * 0.7)] * 2

    torch.compiler.reset()
    compiled = torch.compile(function, backend=backend, dynamic=True, fullgraph=True)
    for (x,) in randoms([20, 21, 90, 170]):
        assert_close(compiled(x), function(x))
    assert len(compiles) == 1
