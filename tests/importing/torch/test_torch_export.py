"""What `from_torch` takes over from a program: ranges, names, weights and writes. And what it refuses."""

import io

import pytest
import torch
from support import output_of, python
from support.torch_models import Calls
from torch import nn
from torch.export import Dim
from torch.testing import assert_close

import bucketc as bc
from bucketc.ir.graph.indexed import Scatter
from bucketc.ir.graph.nodes import Parameter

pytestmark = pytest.mark.usefixtures("lazy_cpu")


def export(function, inputs, shapes=None):
    return torch.export.export(Calls(function), inputs, dynamic_shapes=shapes and [tuple(shapes)])


def compiled(function, inputs, shapes=None):
    return bc.compile(bc.from_torch(export(function, inputs, shapes)), target="cpu")


def test_importing_bucketc_does_not_import_torch():
    code = "import sys, bucketc.importing.torch, bucketc.torch_backend; print('torch' in sys.modules)"
    assert output_of(python("-c", code)).strip() == "False"


def test_names_and_ranges():
    class Model(nn.Module):
        def forward(self, pairs, longer, free, scale):
            return {"sum": pairs.view(-1, 2).sum(1) + longer[1:], "rest": [free * scale, None]}

    half = Dim("half", min=3, max=9)
    inputs = torch.ones(8), torch.ones(5), torch.ones(2, 4), 3
    shapes = {0: 2 * half}, {0: half + 1}, {0: Dim("rows"), 1: Dim.DYNAMIC}, None
    graph = bc.from_torch(torch.export.export(Model(), inputs, dynamic_shapes=shapes))
    assert {dim.name: each for dim, each in graph.ranges.items()} == {
        "half": bc.Dim(3, 9),
        "rows": bc.Dim(),
        "free_1": bc.Dim(),
    }
    fn = bc.compile(graph, target="cpu")
    total, rest = fn(pairs=torch.ones(6), longer=torch.ones(4), free=torch.ones(0, 1))
    assert total.tolist() == [3] * 3 and rest.shape == (0, 1)
    with pytest.raises(ValueError, match="half 10 is above the 9 that this model was exported for"):
        fn(torch.ones(20), torch.ones(11), torch.ones(1, 1))


@pytest.mark.parametrize("stored", [False, True])
def test_a_branch_on_a_size_is_checked(stored):
    exported = export(lambda x: x + 1 if x.shape[0] % 3 == 0 else x, (torch.ones(6),), [{0: Dim.DYNAMIC}])
    if stored:
        torch.export.save(exported, file := io.BytesIO())
        exported = torch.export.load(io.BytesIO(file.getvalue()))
    fn = bc.compile(bc.from_torch(exported), target="cpu")
    assert fn(torch.ones(3)).tolist() == [2] * 3
    with pytest.raises(ValueError, match=r"size 4 on axis 0 is not one .* The nearest are 3 and 6"):
        fn(torch.ones(4))


def test_an_assertion_on_sizes_is_checked():
    def function(x, y):
        torch._check(x.shape[0] + y.shape[0] <= 10)
        return torch.cat([x, y])

    shapes = [({0: Dim("a", max=8)}, {0: Dim("b", max=8)})]
    options = {"dynamic_shapes": shapes, "prefer_deferred_runtime_asserts_over_guards": True}
    fn = bc.compile(bc.from_torch(torch.export.export(Calls(function), (torch.ones(3), torch.ones(4)), **options)))
    assert fn(torch.ones(8), torch.ones(2)).shape == (10,)
    with pytest.raises(ValueError, match=r"a \+ b <= 10"):
        fn(torch.ones(8), torch.ones(3))


def test_sizes_that_torch_did_not_consider():
    fn = compiled(lambda x: x[-1], (torch.ones(4),), [{0: Dim.DYNAMIC}])
    with pytest.raises(ValueError, match="must lie within"):
        fn(torch.ones(0))
    with pytest.raises(ValueError, match="squeeze"):
        compiled(torch.squeeze, (torch.ones(4, 1),), [{0: Dim.DYNAMIC}])(torch.ones(1, 1))


def test_a_dynamic_integer_is_the_length_of_an_empty_array():
    fn = compiled(lambda x, n: x * n, (torch.ones(2), 3), [None, Dim.DYNAMIC])
    assert fn(torch.ones(2), torch.empty(7, 0, dtype=torch.uint8)).tolist() == [7, 7]


def test_weights_are_shared_whatever_their_strides():
    class Model(nn.Module):
        def __init__(self):
            super().__init__()
            self.weight = self.tied = nn.Parameter(torch.randn(3, 4))
            self.transposed = nn.Parameter(self.weight.detach().T)
            self.register_buffer("expanded", torch.randn(4).expand(3, 4), persistent=False)
            self.register_buffer("gaps", torch.randn(4, 9)[1:, 1::2])
            self.register_buffer("shifted", torch.randn(5, dtype=torch.bfloat16)[1:])

        def forward(self, x):
            return (x * self.weight + self.tied + self.expanded * self.gaps - self.shifted) @ self.transposed

    model, x = Model().requires_grad_(False), torch.randn(3, 4)
    graph = bc.from_torch(torch.export.export(model, (x,)))
    assert sum(isinstance(node, Parameter) for node in graph.nodes) == 4
    fn = bc.compile(graph)
    for tensor in (model.weight, model.expanded[0], model.gaps, model.shifted):
        tensor += 1
        assert_close(fn(x), model(x))
    assert_close(bc.compile(bc.Graph.from_json(graph.to_json()), target="cpu")(x), model(x))


def by_slice(cache, new, places):
    cache[1, :, 2 : 2 + new.shape[1]] = new


def by_index(cache, new, places):
    cache[1][:, places] = new


def by_transposed_copy(cache, new, places):
    cache.transpose(1, 2)[1].index_copy_(0, places, new.transpose(0, 1))


@pytest.mark.slow_except("by_slice-False")
@pytest.mark.parametrize("functional", [False, True])
@pytest.mark.parametrize("write", [by_slice, by_index, by_transposed_copy])
def test_a_write_is_one_update_of_the_input(write, functional):
    def step(cache, new, places):
        write(cache, new, places)
        return cache.sum(2)

    def inputs(count):
        return torch.randn(2, 3, 9, 4), torch.randn(3, count, 4), torch.randperm(9)[:count]

    count = Dim("count", max=6)
    exported = export(step, inputs(2), [None, {1: count}, {0: count}])
    graph = bc.from_torch(exported.run_decompositions({}) if functional else exported)
    (update,) = (node for node in graph.nodes if isinstance(node, Scatter))
    assert update is graph.outputs[1] and update.args[0] is graph.inputs[0]
    cache, *rest = inputs(5)
    theirs = cache.clone()
    total, same = bc.compile(graph, target="cpu")(cache, *rest, out=(None, cache))
    assert same is cache
    assert_close((total, cache), (step(theirs, *rest), theirs))


@pytest.mark.parametrize("functional", [False, True])
def test_a_buffer_that_is_written_becomes_an_input(functional):
    class Counter(nn.Module):
        def __init__(self):
            super().__init__()
            self.register_buffer("total", torch.ones(2))

        def forward(self, x):
            self.total += x
            return self.total * 2

    model, x = Counter(), torch.tensor([1.0, 2.0])
    exported = torch.export.export(model, (x,))
    fn = bc.compile(bc.from_torch(exported.run_decompositions() if functional else exported), target="cpu")
    for _ in range(2):
        doubled, _ = fn(x, total=model.total, out=(None, model.total))
    assert (doubled.tolist(), model.total.tolist()) == ([6, 10], [3, 5])


def test_all_that_is_unsupported_comes_in_one_error():
    def function(x, i):
        ordered = torch.linalg.det(x.diag()) * x
        return ordered.index_put((i > 0,), x[:2]).view(torch.int32), torch.special.zeta(x, 2), torch.fft.rfft(x)

    with pytest.raises(NotImplementedError) as caught:
        bc.from_torch(export(function, (torch.ones(3), torch.arange(3))))
    for part in (
        "aten.linalg_det.default, at node linalg_det",
        "view.dtype",
        "zeta",
        "rfft",
    ):
        assert part in str(caught.value)


def test_a_batch_norm_in_training_mode_is_refused():
    with pytest.raises(NotImplementedError, match=r"call model\.eval\(\)"):
        bc.from_torch(torch.export.export(nn.BatchNorm1d(3), (torch.ones(2, 3),)))


def test_a_module_is_not_a_program():
    with pytest.raises(TypeError, match=r"torch\.export\.export.*not Linear"):
        bc.from_torch(nn.Linear(1, 1))
