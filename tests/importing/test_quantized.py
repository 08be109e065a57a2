"""Quantized operators of PyTorch and of ONNX, against those frameworks."""

import numpy as np
import onnxruntime
import pytest
import torch
from onnx import TensorProto, helper, numpy_helper
from support.torch_models import Calls
from torch.export import Dim

import bucketc as bc
from bucketc.importing.torch.rules.quantized import _by_line
from bucketc.ir.graph.quantization import Dequantize

pytestmark = pytest.mark.usefixtures("lazy_cpu")
DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)]
RNG = np.random.default_rng(0)


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def by_export(function, *inputs, device):
    shapes = [{0: Dim.AUTO} if x.ndim else None for x in inputs]
    graph = bc.from_torch(torch.export.export(Calls(function), inputs, dynamic_shapes=[tuple(shapes)]))
    return bc.compile(graph, target=device)(*(x.to(device) for x in inputs)).cpu()


@pytest.mark.parametrize("device", DEVICES)
def test_pytorchs_products_of_bytes(device):
    a, w = (torch.randint(-128, 128, shape, dtype=torch.int8) for shape in [(24, 64), (40, 64)])
    assert torch.equal(by_export(torch._int_mm, a, w.T, device=device), a.int() @ w.int().T)
    given = torch.randn(5, 64), w, torch.rand(40) / 64
    torch.testing.assert_close(
        by_export(torch._weight_int8pack_mm, *given, device=device), torch._weight_int8pack_mm(*given)
    )


@pytest.mark.slow_except("tensor-cpu")
@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("form", ["tensor", "rows", "blocks"])
def test_scaled_mm(form, device):
    a, b = (torch.randn(shape).to(torch.float8_e4m3fn) for shape in [(32, 512), (256, 512)])
    shapes = {"tensor": [(), ()], "rows": [(32, 1), (256, 1)], "blocks": [(32, 4), (2, 4)]}[form]
    left, right = (torch.rand(shape) + 0.5 for shape in shapes)
    left = left.T.contiguous().T if form == "blocks" else left

    def scaled(a, b, left, right):
        return torch._scaled_mm(a, b.T, left, right.t(), out_dtype=torch.float32)

    def wide(x, scale):
        scale = torch.atleast_2d(scale)
        return x.double() * torch.kron(scale.contiguous(), torch.ones(len(x) // len(scale), 512 // scale.shape[1]))

    want = (wide(a, left) @ wide(b, right).T).float()
    got = by_export(scaled, a, b, left, right, device=device)
    torch.testing.assert_close(got, want, atol=1e-3 if device == "cpu" else 0.1, rtol=0)


def test_scaled_mm_whose_scales_are_counted_by_a_symbol_of_their_own():
    """As PyTorch 2.11 exports it."""
    a = torch.randn(6, 128).to(torch.float8_e4m3fn)
    left = torch.rand(6, 1)
    operands = [bc.Spec(shape, dtype) for shape, dtype in [(("M", 128), "float8_e4m3fn"), (("S", 1), "float32")]]
    fn = bc.compile(bc.trace(lambda x, scales: _by_line(scales, x, 6, 6), *operands), target="cpu")
    assert torch.equal(fn(a, left), left)
    with pytest.raises(bc.errors.ShapeError, match="rows of scales"):
        fn(a, left[:1])


def model(nodes, *weights):
    x, y = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["B", "M", size])
        for name, size in [("x", "K"), ("y", None)]
    )
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(helper.make_graph(nodes, "g", [x], [y], weights), opset_imports=opsets, ir_version=10)


def check(proto, depth, bits):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # Or it rounds x to bytes.
    session, graph = onnxruntime.InferenceSession(proto.SerializeToString(), options), bc.from_onnx(proto)
    fn = bc.compile(graph, target="cpu")
    for rows in (1, 40):
        x = RNG.standard_normal((2, rows, depth), np.float32)
        np.testing.assert_allclose(fn(x), session.run(None, {"x": x})[0], atol=2e-5 * 2**bits)
    assert [node.bits for node in graph.nodes if isinstance(node, Dequantize)] == [bits]


def floats(name, *shape):
    return numpy_helper.from_array(RNG.random(shape, np.float32), name)


@pytest.mark.slow_except("4-96-packed")
@pytest.mark.parametrize(
    ("bits", "depth", "zeros"), [(4, 96, "packed"), (4, 70, None), (4, 64, "float"), (8, 96, "packed")]
)
def test_matmul_n_bits(bits, depth, zeros):
    groups = -(-depth // 32)
    codes, packed = (RNG.integers(0, 256, x, np.uint8) for x in [(24, groups, 4 * bits), (24, -(-groups * bits // 8))])
    weights = [numpy_helper.from_array(codes, "w"), floats("s", 24, groups), floats("b", 24)]
    weights += {"packed": [numpy_helper.from_array(packed, "z")], "float": [floats("z", 24, groups)], None: []}[zeros]
    inputs, sizes = ["x", "w", "s", "z" * bool(zeros), "", "b"], {"K": depth, "N": 24, "block_size": 32, "bits": bits}
    check(
        model([helper.make_node("MatMulNBits", inputs, ["y"], domain="com.microsoft", **sizes)], *weights), depth, bits
    )


def integers(name, kind, *shape):
    bits, is_signed = int(kind[-1]), kind[0] == "I"
    values = RNG.integers(0, 1 << bits, shape) - (is_signed << bits - 1)
    return helper.make_tensor(name, getattr(TensorProto, kind), shape, values.ravel().tolist())


@pytest.mark.slow_except("INT4-blocks")
@pytest.mark.parametrize(
    ("kind", "form"), [("INT4", "blocks"), ("UINT4", "columns"), ("INT8", "rows"), ("UINT8", "tensor")]
)
def test_dequantize_linear_of_weights(kind, form):
    shape, options = {
        "blocks": ((2, 33), {"axis": 0, "block_size": 32}),
        "columns": ((33,), {}),
        "rows": ((64,), {"axis": 0}),
        "tensor": ((), {}),
    }[form]
    nodes = [
        helper.make_node("DequantizeLinear", [*"wsz"], ["d"], **options),
        helper.make_node("MatMul", [*"xd"], ["y"]),
    ]
    check(
        model(nodes, integers("w", kind, 64, 33), floats("s", *shape), integers("z", kind, *shape)), 64, int(kind[-1])
    )


def test_4_bit_integers_go_nowhere_else():
    nodes = [helper.make_node("QuantizeLinear", [*"xsz"], ["y"])]
    with pytest.raises(NotImplementedError, match="only in DequantizeLinear"):
        bc.from_onnx(model(nodes, floats("s"), integers("z", "INT4")))
