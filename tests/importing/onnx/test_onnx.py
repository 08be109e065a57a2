"""`from_onnx`: inputs, dynamic sizes against ONNX Runtime, what is refused, and damaged files."""

import random
import re
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from support import output_of, python

import bucketc as bc
from bucketc.cli import main
from bucketc.importing.onnx.operators import BY_DEFINITION, RULES
from bucketc.reference.evaluator import evaluate

X = np.arange(6, dtype="float32").reshape(2, 3)


def model(inputs, body, outputs="float y", opset=18, functions=""):
    """In ONNX's text form, where `$0,-1` is a constant vector of int64 and `#2` a scalar."""
    numbers = sorted(set(re.findall(r"[$#]-?\d+(?:,-?\d+)*", body)), key=len, reverse=True)
    for k, text in enumerate(numbers):
        value = f"value_ints = [{text[1:]}]" if text[0] == "$" else f"value_int = {text[1:]}"
        body = f"constant{k} = Constant<{value}>() {body.replace(text, f'constant{k}')}"
    header = f'<ir_version: 10, opset_import: ["" : {opset}, "local" : 1]>'
    result = onnx.parser.parse_model(f"{header} g ({inputs}) => ({outputs}) {{ {body} }} {functions}")
    for value in result.graph.output:
        value.type.tensor_type.ClearField("shape")
    return result


def run(graph, *arrays):
    return bc.compile(graph, target="cpu")(*arrays)


def with_names(*shapes):
    inputs = [onnx.helper.make_tensor_value_info(f"x{k}", 1, shape) for k, shape in enumerate(shapes)]
    nodes = [onnx.helper.make_node("Neg", ["x0"], ["y"])]
    return onnx.helper.make_model(onnx.helper.make_graph(nodes, "g", inputs, [onnx.ValueInfoProto(name="y")]))


MATRIX, IMAGE = "float[M,N] x", "float[M,4,N,7] x"
LENGTH = "s = Shape(x) n = Gather(s, #1) "
ANY, SOME = [(0, 3), (2, 0), (1, 1), (3, 4), (2, 9)], [(1, 1), (3, 4), (2, 9)]
LARGER = [(1, 3), (2, 4), (2, 9)]
DYNAMIC = {
    "reshape": ("float[M,N,6] x", "y = Reshape(x, $0,0,2,3)", ANY),
    "reshape_rest": ("float[M,N,6] x", "a = Reshape(x, $-1,3) y = Flatten<axis=0>(a)", ANY),
    "slices": (MATRIX, "y = Slice(x, $1,-2, $9223372036854775807,-100, $0,1, $2,-1)", ANY),
    "last_half": (MATRIX, "s = Shape<start=1>(x) h = Div(s, $2) m = Neg(h) y = Slice(x, m, s, $1)", ANY),
    "range": (MATRIX, LENGTH + "r = Range(n, #-2, #-3) y = Cast<to=1>(r)", ANY),
    "float_range": (MATRIX, LENGTH + "a = Cast<to=1>(#0) b = Cast<to=1>(n) c = Cast<to=1>(#2) y = Range(a, b, c)", ANY),
    "size_as_value": (MATRIX, LENGTH + "f = Cast<to=1>(n) r = Sqrt(f) y = Div(x, r)", ANY),
    "truncation": (
        MATRIX,
        LENGTH + "a = Sub(n, #5) b = Div(a, #2) c = Mod<fmod=1>(a, #3) d = Mul(b, c) y = Cast<to=1>(d)",
        ANY,
    ),
    "product_of_sizes": (MATRIX, "s = Shape(x) p = ReduceProd(s) y = Reshape<allowzero=1>(x, p)", ANY),
    "pad_to_multiple": (
        MATRIX,
        "s = Shape<start=1>(x) m = Neg(s) r = Mod(m, $4) p = Concat<axis=0>($0,1,0, r) y = Pad(x, p)",
        SOME,
    ),
    "tile": (MATRIX, "s = Shape(x) y = Tile(x, s)", ANY),
    "split": (MATRIX, "a, y = Split<axis=1, num_outputs=2>(x)", LARGER),
    "maximum": (MATRIX, "y = ReduceMax(x, $1)", ANY),
    "log_softmax": (MATRIX, "y = LogSoftmax(x)", ANY),
    "cumsum": (MATRIX, "y = CumSum<exclusive=1, reverse=1>(x, #1)", ANY),
    "trilu": (MATRIX, "y = Trilu<upper=0>(x, #1)", ANY),
    "one_hot": (
        MATRIX,
        LENGTH + "i = ArgMax<axis=1, select_last_index=1>(x) v = Cast<to=1>($2,5) y = OneHot(i, n, v)",
        SOME,
    ),
    "layer_norm": (MATRIX + ", float[M,N] w", "y = LayerNormalization<axis=0>(x, w)", SOME),
    "einsum": (MATRIX + ", float[2,N,3] w", 'y = Einsum<equation="ij,bjk,ij->kbi">(x, w, x)', SOME),
    "patches": (IMAGE + ", float[5,4,3,2] w, float[5] b", "y = Conv<strides=[3,2]>(x, w, b)", [(0, 3), *LARGER]),
    "conv": (IMAGE + ", float[6,2,3,2] w", 'y = Conv<group=2, strides=[2,1], auto_pad="SAME_LOWER">(x, w)', SOME),
    "conv_transpose": (
        IMAGE + ", float[4,3,3,2] w",
        "y = ConvTranspose<group=2, strides=[2,3], pads=[1,0,1,1]>(x, w)",
        SOME,
    ),
    "pool": (IMAGE, "y = AveragePool<kernel_shape=[3,2], strides=[2,2], pads=[1,0,1,0], ceil_mode=1>(x)", SOME),
    "resize": (IMAGE, 's = Constant<value_floats=[1.0,1.0,1.5,2.0]>() y = Resize<mode="linear">(x, , s)', LARGER),
    "rotary": ("float[M,2,N,4] x, float[M,N,2] c, float[M,N,2] s", "y = RotaryEmbedding(x, c, s)", SOME),
    "attention": (
        "float[2,N,16] q, float[2,N,8] k, float[2,N,8] v, float[2,2,M,4] pk, float[2,2,M,4] pv",
        "y, a, b = Attention<is_causal=1, q_num_heads=4, kv_num_heads=2>(q, k, v, , pk, pv)",
        SOME,
    ),
}


@pytest.mark.slow_except("conv", "attention", "slices", "layer_norm")
@pytest.mark.parametrize("name", DYNAMIC)
@pytest.mark.usefixtures("lazy_cpu")
def test_dynamic_sizes_against_onnx_runtime(name):
    inputs, body, shapes = DYNAMIC[name]
    proto, rng = model(inputs, body, opset=23 if name in ("attention", "rotary") else 18), np.random.default_rng(0)
    graph, peer = bc.from_onnx(proto), onnxruntime.InferenceSession(proto.SerializeToString())
    fn = bc.compile(bc.Graph.from_json(graph.to_json()), target="cpu")
    for m, n in shapes:
        sizes = {x.name: [{"M": m, "N": n}.get(str(size), size.value) for size in x.shape] for x in graph.inputs}
        arrays = {name: rng.standard_normal(shape, "float32") for name, shape in sizes.items()}
        np.testing.assert_allclose(fn(arrays), peer.run(None, arrays)[0], rtol=1e-4, atol=1e-5, strict=True)


def test_an_old_softmax_takes_all_the_later_axes():
    result = run(bc.from_onnx(model(MATRIX, "y = Softmax<axis=0>(x)", opset=11)), X)
    np.testing.assert_allclose(result, np.exp(X) / np.exp(X).sum(), rtol=1e-6)


def test_the_shape_that_torch_gives_expand_is_plain():
    body = """s = Shape<end=1>(x) t = Concat<axis=0>(s, $-1) r = Shape(t) one = ConstantOfShape<value=int64[1]{1}>(r)
        less = Mul(one, #-1) e = Equal(t, less) shape = Where(e, one, t) y = Expand(w, shape)"""
    assert str(bc.from_onnx(model(MATRIX + ", float[1,N] w", body)).outputs[0].shape) == "(M, N)"


def test_a_slice_of_a_table_bounds_a_dimension_only_where_it_must_meet_it():
    inputs, sliced = "float[N] x, float[4] table", "n = Shape(x) a = Slice(table, $0, n) "
    graph, ones = bc.from_onnx(model(inputs, sliced + "y = Add(x, a)")), np.ones(9, "float32")
    assert list(graph.ranges.values()) == [bc.Dim(0, 4)] and str(graph.outputs[0].shape) == "(N,)"
    assert run(bc.from_onnx(model(inputs, sliced + "y = Concat<axis=0>(x, a)")), ones, ones[:4]).shape == (13,)
    # One row broadcasts to any length.
    graph = bc.from_onnx(model("float[N] x, float[1] table", sliced + "y = Add(x, a)"))
    assert run(graph, ones, ones[:1]).tolist() == [2] * 9


def test_a_size_need_fit_a_float_only_where_it_is_a_size_again():
    cast, large = "n = Size(x) f = Cast<to=1>(n) ", np.broadcast_to(np.float32(0), 2**24 + 1)
    assert run(bc.from_onnx(model("float[N] x", cast + "y = Sqrt(f)")), large) == 4096
    with pytest.raises(ValueError, match="too large for float32"):
        run(bc.from_onnx(model("float[N] x", cast + "m = Cast<to=7>(f) y = Range(#0, m, #1)")), large)


def test_a_bound_on_a_sum_of_dimensions():
    body = "p = Shape(past) n = Shape(x) e = Add(p, n) a = Slice(table, p, e) y = Add(x, a)"
    graph, table = bc.from_onnx(model("float[N] x, float[P] past, float[6] table", body)), X.ravel()
    fn = bc.compile(graph, target="cpu")
    assert fn(table[:2], table[:4], table).tolist() == [4, 6]
    with pytest.raises(ValueError, match="N = 3, P = 4"):
        fn(table[:3], table[:4], table)


@pytest.mark.parametrize(
    ("shapes", "expected"),
    [
        ([["past", "seq"], ["past + seq"]], "(past, seq) (past + seq,)"),
        ([["batch*2", "batch*2 + n"]], "(2*batch, 2*batch + n)"),
        ([[None, "x0_0", "?", -1]], "(x0_0_, x0_0, x0_2, x0_3)"),
    ],
)
def test_the_names_of_dimensions(shapes, expected):
    assert " ".join(str(node.shape) for node in bc.from_onnx(with_names(*shapes)).inputs) == expected


def test_names_that_are_no_expressions():
    names = ["batch-size", "Min(a, 2)/3 é"]
    graph = bc.Graph.from_json(bc.from_onnx(with_names(names)).to_json())
    assert [dim.name for dim in graph.dims] == names
    assert (bc.compile(graph, {"batch-size": (1, 4)}, target="cpu")(X) == -X).all()


def test_constants_and_initializers():
    proto = model(MATRIX + ", int64[2] shape, float w", "a = Reshape(x, shape) y = Mul(a, w)", "float y, float a")
    proto.graph.initializer.append(onnx.numpy_helper.from_array(np.float32(2), "w"))
    with pytest.raises(NotImplementedError, match=r"`axes` depends on data.*constants=\{'axes'"):
        bc.from_onnx(model(MATRIX + ", int64[1] axes", "y = Unsqueeze(x, axes)"))
    doubled, plain = run(bc.from_onnx(proto, {"shape": [-1, 1]}), X)
    assert plain.shape == (6, 1) and (doubled == 2 * plain).all()
    graph = bc.from_onnx(proto, constants={"shape": (shape := np.array([1, -1])), "w": 3})
    shape[:] = 0
    assert [node.name for node in graph.inputs] == ["x"] and run(graph, X)[0].tolist() == [[0, 3, 6, 9, 12, 15]]
    for constants, error, message in [
        ({"size": 1}, ValueError, r"'size'.*\['x', 'shape', 'w'\]"),
        ({"shape": np.ones(2, "int32")}, TypeError, "'shape'.*int32.*int64"),
        ({"shape": [1.5, 2]}, TypeError, "'shape'.*float64.*int64"),
        ({"shape": [2**63, 2**63]}, TypeError, "does not fit"),
        ({"shape": [1, 2, 3]}, ValueError, r"'shape'.*\(3,\).*\(2,\)"),
        ([1], TypeError, "must map"),
    ]:
        with pytest.raises(error, match=message) as caught:
            bc.from_onnx(proto, constants)
        assert isinstance(caught.value, bc.Error)


def test_all_that_is_unsupported_comes_in_one_error():
    body = """[first] a = DFT(x) [second] b = Relu<slope=2.0>(a) [third] c = Cast<to=14>(b)
        [fourth] d = ScatterND<reduction="or">(x, a, c) [fifth] e = com.microsoft.Gelu(x) [sixth] y = Squeeze(x, shape)
        z = If<then_branch = t () => (float u) { [seventh] u = Det(x) },
            else_branch = f () => (float v) { v = Neg(x) }>(a)"""
    with pytest.raises(NotImplementedError) as caught:
        bc.from_onnx(model(MATRIX + ", int64[1] shape, string[1] words", body))
    names = "first second third fourth fifth sixth seventh words DFT slope COMPLEX64 reduction microsoft Det STRING"
    assert (
        isinstance(caught.value, bc.Error) and [name for name in names.split() if name not in str(caught.value)] == []
    )


@pytest.mark.parametrize(
    ("body", "opset", "error", "message"),
    [
        ("y = Pad<pads=[0,0,1,1]>(x)", 10, NotImplementedError, "opset 10"),
        ("y = Neg(x)", 999, NotImplementedError, "opset 999"),
        ("y = ReduceSum<axes=[0]>(x)", 13, NotImplementedError, "'axes'"),
        ("y = Mish<beta=1>(x)", 18, NotImplementedError, "'beta'"),
        ("s = Shape<end=1>(x) y = Unsqueeze(x, s)", 18, NotImplementedError, "`axes` depends on a dynamic size"),
        ("[sum] y = Add(x, $1)", 18, TypeError, "Add node 'sum'.*int64"),
        ("[turn] y = Transpose<perm=[0,2]>(x)", 18, ValueError, "Transpose node 'turn': axis 2"),
        ("y = Transpose<perm=1>(x)", 18, ValueError, "'perm' must be of type INTS"),
        ("y = Add(x, z)", 18, ValueError, "needs 'z'"),
        ("y = Add(x)", 18, ValueError, "cannot have 1 inputs"),
    ],
)
def test_bad_nodes(body, opset, error, message):
    with pytest.raises(error, match=message) as caught:
        bc.from_onnx(model(MATRIX, body, opset=opset))
    assert isinstance(caught.value, bc.Error)


def test_a_call_that_fails_names_the_node():
    fn = bc.compile(bc.from_onnx(model(MATRIX + ", int64[1] i", "[rows] y = Gather(x, i)")), target="cpu")
    with pytest.raises(IndexError, match="Gather node 'rows'"):
        fn(X, np.array([2]))


def test_local_functions_and_known_branches():
    header = '<domain: "local", opset_import: ["" : 18, "local" : 1]>'
    functions = f"""{header} Leak <slope: float = 0.5> (a) => (b) {{ b = LeakyRelu<alpha: float = @slope>(a) }}
        {header} Twice <slope> (a) => (b) {{ c = local.Leak<slope: float = @slope>(a) b = local.Leak(c) }}
        {header} Endless (a) => (b) {{ b = local.Endless(a) }}"""
    body = """s = Shape(x) r = Size(s) flat = Equal(r, #1) y = If(flat) <then_branch = t () => (float u) { u = Det(x) },
        else_branch = f () => (float v) { v = local.Twice<slope=0.25>(x) }>"""
    assert (run(bc.from_onnx(model(MATRIX, body, functions=functions)), -X) == -X / 8).all()
    with pytest.raises(ValueError, match="nest deeper"):
        bc.from_onnx(model(MATRIX, "y = local.Endless(x)", functions=functions))


def test_a_long_chain():
    body = "".join(f"a{k + 1} = Neg(a{k}) " for k in range(3001))
    assert (evaluate(bc.from_onnx(model("float[M,N] a0", body + "y = Identity(a3001)")), [X])[0] == -X).all()


def saved(folder, factor=2):
    proto = model("float[M,3] x", "y = Mul(x, w)")
    proto.graph.initializer.append(onnx.numpy_helper.from_array(np.full(3, factor, "float32"), "w"))
    folder.mkdir(exist_ok=True)
    (folder / "w.bin").unlink(missing_ok=True)
    onnx.save(proto, folder / "m.onnx", save_as_external_data=True, location="w.bin", size_threshold=0)
    return folder / "m.onnx"


def test_external_data(tmp_path):
    path = saved(tmp_path / "blobs")
    (links := tmp_path / "snapshot").mkdir()
    for name in ("m.onnx", "w.bin"):
        (links / name).symlink_to(path.with_name(name))
    for each in (path, str(links / "m.onnx")):
        assert (evaluate(bc.from_onnx(each), [X])[0] == 2 * X).all()
    with pytest.raises(ValueError, match="Pass the model's path"):
        bc.from_onnx(onnx.load(path, load_external_data=False))
    path.with_name("w.bin").write_bytes(b"short")
    with pytest.raises(ValueError, match="does not hold its 12 bytes"):
        bc.from_onnx(path)
    path.with_name("w.bin").unlink()
    with pytest.raises(FileNotFoundError, match=r"w\.bin"):
        bc.from_onnx(path)


def test_external_data_stays_in_the_folder(tmp_path):
    path, other = saved(tmp_path / "model"), saved(tmp_path / "other").with_name("w.bin")
    path.with_name("link.bin").symlink_to(other)
    proto = onnx.load(path, load_external_data=False)
    for location in ("../other/w.bin", str(other), "link.bin"):
        proto.graph.initializer[0].external_data[0].value = location
        path.write_bytes(proto.SerializeToString())
        with pytest.raises(ValueError, match="outside the model's folder"):
            bc.from_onnx(path)


def test_files_that_are_no_models(tmp_path):
    path = tmp_path / "m.onnx"
    for given, error in [(path, FileNotFoundError), (tmp_path, OSError), (b"bytes", TypeError)]:
        with pytest.raises(error) as caught:
            bc.from_onnx(given)
        assert isinstance(caught.value, bc.Error)
    for data, message in [
        (b"", "no outputs"),
        (b"<html>", "damaged"),
        (b"version https://git-lfs.example/v1\n", "LFS"),
    ]:
        path.write_bytes(data)
        with pytest.raises(ValueError, match=message):
            bc.from_onnx(path)


def test_a_damaged_file_is_read_or_gives_one_of_our_errors(tmp_path):
    path, rng, refused = tmp_path / "m.onnx", random.Random(0), 0
    whole = [model(inputs, body, opset=23).SerializeToString() for inputs, body, _ in DYNAMIC.values()]
    for _ in range(400):
        data = bytearray(rng.choice(whole))
        data[rng.randrange(len(data))] = rng.choice([0, 1, 2, 127, rng.randrange(256)])
        path.write_bytes(data)
        try:
            bc.from_onnx(path)
        except bc.Error:
            refused += 1
    assert refused > 200


def test_onnx_is_imported_only_when_it_is_used(monkeypatch):
    assert output_of(python("-c", "import sys, bucketc; print('onnx' in sys.modules)")).strip() == "False"
    monkeypatch.setitem(sys.modules, "onnx", None)
    with pytest.raises(ImportError, match=r"bucketc\[onnx\]"):
        bc.from_onnx("model.onnx")


@pytest.mark.slow
def test_the_command_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for factor, expected in [(2, "1 built"), (2, "1 up to date"), (3, "1 built")]:
        saved(Path("operators"), factor)
        assert main(["build", "--target", "cpu"]) == 0 and expected in capsys.readouterr().out
        assert (bc.load("build/m.bkc")(X) == factor * X).all()
    assert main(["explain", "operators/m.onnx", "M=4", "--target", "cpu"]) == 0 and "group 0" in capsys.readouterr().out


def test_the_manual_lists_the_operators():
    text = (Path(__file__).parents[3] / "docs/onnx.md").read_text()
    table = text.partition("## Operators")[2].partition("\n## ")[0]
    assert sorted(re.findall(r"`([\w.]+)`", table)) == sorted({*RULES, *BY_DEFINITION, "If", "Scan"})
