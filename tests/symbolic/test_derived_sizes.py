"""Sizes that a model derives: exact at every sign and magnitude, and small after any number of steps."""

import json
import os
import pickle

import numpy as np
import onnx
import pytest
import torch
from support import TOY, Runner, output_of, python, random_array

import bucketc as bc
from bucketc.ir.targets import Cpu
from bucketc.pipeline import generate
from bucketc.reference.evaluator import evaluate
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_most
from bucketc.symbolic.facts import Facts, Interval
from bucketc.symbolic.size_names import names_in
from bucketc.torch_backend import backend

VECTOR, N = (("N",), "float32"), sizes.dim("N")
ways = pytest.mark.parametrize("stored", [False, True], ids=["traced", "stored"])


def by_negative(x):
    n = x.shape[0]
    return x + (2 * n + 1) // -4, x + (2 * n + 1) % -4, x[: -((2 * n + 1) // -4)], x[: -(n // -4)]


def cube(x):
    return x[:1] * 0 + x.shape[0] ** 3 // 10**12


def shift(xp, x):
    return x + xp.concat([xp.zeros_like(x[:1]), x[:-1]])


def halve(xp, x):
    half = x.shape[0] // 2
    return x[:half] + x[half : 2 * half]


def extend(xp, x):
    return xp.concat([x, x[:2]])[1:]


def pad_to_even(xp, x):
    return xp.pad(x, (0, x.shape[0] % 2))[1:]


def rounds(step, count, xp=bc):
    def function(x):
        for _ in range(count):
            x = step(xp, x)
        return x

    return function


def small_integers(*shape):
    return np.random.default_rng(shape).integers(-3, 4, shape).astype("float64")


@ways
def test_negative_divisors(target, stored):
    run = Runner(target, by_negative, VECTOR, stored=stored)
    for x in map(random_array, [(0,), (2,), (5,), (9,)]):
        assert [each.tolist() for each in run(x)] == [each.tolist() for each in by_negative(x)]


def test_a_remainder_by_a_negative_number_says_nothing_of_multiples():
    condition = at_most(N.size % -4, 0)
    assert str(condition) == "N % (-4) <= 0"
    assert not Facts().given(condition.boxes[0]).divides(4, N.size)


@ways
def test_a_size_past_64_bits_is_refused_before_any_launch(target, stored):
    run = Runner(target, lambda x: x.shape[1] ** 3 // 10**12, ((0, "N"), "int8"), stored=stored)
    assert run(np.zeros((0, 2_000_000), "int8")) == 8_000_000
    with pytest.raises(OverflowError, match="64 bits"):
        run(np.zeros((0, 3_000_000), "int8"))
    assert run.fn.stats().calls == 1


@pytest.mark.parametrize(
    "function",
    [
        lambda x, n: bc.asarray(n**70),
        lambda x, n: x[: n**3 % 5],
        lambda x, n: x[n**3 // 10**18 % 7],
        lambda x, n: bc.zeros(bc.minimum(n**3, 5)),
        lambda x, n: bc.roll(x, n * 2**62),
        lambda x, n: bc.asarray(n * 2**62 * 2**62 * 2**62 // 7),
        lambda x, n: bc.asarray(rounds(lambda xp, k: k * k + 1, 100)(n)),
    ],
)
def test_wherever_a_size_stands_it_never_wraps(function):
    run = Runner("cpu", lambda x, empty: function(x, empty.shape[1]), ((7,), "float32"), ((0, "N"), "int8"))
    with pytest.raises(OverflowError):
        run(np.zeros(7, "float32"), np.zeros((0, 3_000_000), "int8"))


def test_a_fixed_size_past_64_bits():
    spec = bc.Spec((0, "N"), "int8")
    exact = bc.compile(bc.trace(lambda x: x.shape[1] ** 3 // 10**12, spec), {"N": 3_000_000}, target="cpu")
    assert exact(np.zeros((0, 3_000_000), "int8")) == 27_000_000
    with pytest.raises(OverflowError, match="27000000000000000000"):
        bc.compile(bc.trace(lambda x: x.shape[1] ** 3, spec), {"N": 3_000_000}, target="cpu")


def test_ranges_that_rule_out_overflow_leave_no_check():
    graph = bc.trace(cube, bc.Spec(*VECTOR))
    free, bounded = (bc.compile(graph, dims, target="cpu").module.host_ir for dims in (None, {"N": (0, 10**6)}))
    assert "with.overflow" in free and "with.overflow" not in bounded


@pytest.mark.slow_except("halve")
@pytest.mark.parametrize(("step", "count", "stored"), [(shift, 24, False), (halve, 10, True), (extend, 12, True)])
def test_chains(target, step, count, stored):
    run = Runner(target, rounds(step, count), (("N",), "float64"), stored=stored)
    for x in map(small_integers, (0, 1, 5, 2051)):
        np.testing.assert_array_equal(run(x), rounds(step, count, np)(x), strict=True)


@pytest.mark.slow
@pytest.mark.parametrize("step", [shift, halve, extend, pad_to_even])
def test_chains_grow_in_proportion(step):
    short, long = (bc.trace(rounds(step, count), bc.Spec(("N",), "float64")) for count in (10, 100))
    assert len(long.to_json()) <= 15 * len(short.to_json()) and len(repr(long)) <= 15 * len(repr(short))
    x = small_integers(9)
    np.testing.assert_array_equal(evaluate(long, [x])[0], rounds(step, 100, np)(x), strict=True)


def host_code(function, *specs):
    graph = bc.trace(function, *(bc.Spec(*spec) for spec in specs))
    return generate(graph, {}, Cpu()).host_ir


@pytest.mark.slow
def test_the_dispatcher_grows_in_proportion():
    short, long = (host_code(rounds(halve, count), VECTOR) for count in (3, 30))
    assert len(long) <= 15 * len(short)
    few, many = ([((f"N{k}",), "int8") for k in range(count)] for count in (4, 40))
    few, many = (host_code(lambda *xs: [x + 1 for x in xs], *specs) for specs in (few, many))
    assert len(many) <= 11 * len(few)


def test_declared_ranges_reach_through_names():
    graph = bc.trace(rounds(shift, 24), bc.Spec(*VECTOR))
    assert names_in(graph.sizes)
    assert Facts({N.size: Interval(1)}).simplify(graph.outputs[0].shape[0]) == N.size


@pytest.mark.slow
def test_no_walk_recurses_through_a_chain_of_names():
    def step(xp, n):
        return (abs(n - 500) + abs(n - 7) + abs(n - 90) + abs(3 * n - 301)) % 1009

    graph = bc.trace(lambda x: bc.zeros(rounds(step, 400)(x.shape[0]) % 5 + 1), bc.Spec(*VECTOR))
    assert len(names_in(graph.sizes)) >= 300
    fn = pickle.loads(pickle.dumps(bc.compile(bc.Graph.from_json(graph.to_json()), target="cpu")))
    assert fn(np.zeros(3, "float32")).shape == (rounds(step, 400)(3) % 5 + 1,)
    assert "group 0" in fn.explain(N=4)


def test_a_file_need_not_name_its_sizes():
    document = json.loads(bc.trace(lambda x: x.shape[0], bc.Spec(*VECTOR)).to_json())
    for k in range(1, 400, 2):
        document["sizes"] += [{"id": f"s{k}", "sum": [[3, f"s{k - 1}"], [1]]}]
        document["sizes"] += [{"id": f"s{k + 1}", "op": "mod", "args": [f"s{k}", -101]}]
    document["nodes"][1]["size"] = "s400"
    fn = bc.compile(bc.Graph.from_json(json.dumps(document)), target="cpu")
    assert fn(np.zeros(6, "float32")) == rounds(lambda xp, n: (3 * n + 1) % -101, 200)(6)


@pytest.mark.slow
def test_names_repeat_in_another_process():
    code = "import bucketc as bc; print(bc.trace(lambda x: x.shape[0] ** 100 % 7, bc.Spec(('N',), 'int8')))"
    here = repr(bc.trace(lambda x: x.shape[0] ** 100 % 7, bc.Spec(("N",), "int8")))
    assert "size_" in here and output_of(python("-c", code)).strip() == here


def test_a_condition_on_a_name_in_sympy():
    fn = Runner("simulator", rounds(halve, 4), VECTOR, gpu=TOY).fn
    empty = next(condition for condition, kernel in fn.module.groups[-1].buckets if kernel.name == "empty")
    assert "size_" in str(empty) and empty.subs({"N": 15}) and not empty.subs({"N": 16})


@pytest.mark.slow
def test_200_inputs_with_dimensions_of_their_own():
    run = Runner("cpu", lambda *xs: [x + 1 for x in xs], *(((f"N{k}",), "int32") for k in range(200)))
    xs = [np.full(1 + k % 3, k, "int32") for k in range(200)]
    wanted = [(x + 1).tolist() for x in xs]
    assert [y.tolist() for y in run(*xs)] == wanted
    outs = [xs[3], xs[1], xs[2], xs[0], *xs[4:]]  # The first result lands on an input that is read later.
    assert [y.tolist() for y in run.fn(*xs, out=tuple(outs))] == wanted


@pytest.mark.slow
def test_a_sum_of_matrices_whose_dimensions_all_differ(target):
    run = Runner(target, lambda *xs: sum(xs[1:], xs[0]), *(((f"M{k}", f"N{k}"), "float32") for k in range(16)))
    for shapes in [(3, 5)] * 16, [(1, 1), (3, 1), (1, 5), (3, 5)] * 4:
        xs = [random_array(shape, seed=k) for k, shape in enumerate(shapes)]
        np.testing.assert_array_equal(run(*xs), sum(xs), strict=True)
    with pytest.raises(ValueError, match="do not broadcast"):
        run(*xs[:-1], random_array((2, 5)))


def test_a_product_of_many_sums_is_not_multiplied_out():
    run = Runner("cpu", lambda x: bc.sum(x), (tuple(f"N{k} + 1" for k in range(12)), "float32"))
    assert len(sizes.product(run.graph.inputs[0].shape).terms) <= sizes.MAX_TERMS
    run.check(random_array((1, 2, 1, 3) * 3))


def swin(x, xp=bc):
    """Attention within shifted windows of 4 by 4, with no softmax, so that it is exact."""
    b, h, w, c = x.shape
    below, right = (4 - h % 4) % 4, (4 - w % 4) % 4
    widths = (0, 0, 0, right, 0, below) if xp is torch else ((0, 0), (0, below), (0, right), (0, 0))
    y = (torch.nn.functional.pad if xp is torch else xp.pad)(x, widths)
    y, (rows, columns) = roll(xp, y, -2), y.shape[1:3]
    y = xp.moveaxis(y.reshape(b, rows // 4, -1, columns // 4, 4, c), 2, 3).reshape(-1, 16, c)
    y = y @ y.mT @ y
    y = xp.moveaxis(y.reshape(-1, rows // 4, columns // 4, 4, 4, c), 2, 3).reshape(-1, rows, columns, c)
    return x + roll(xp, y, 2)[:, :h, :w]


def roll(xp, x, by):
    return torch.roll(x, (by, by), (1, 2)) if xp is torch else xp.roll(x, (by, by), axis=(1, 2))


@pytest.mark.slow
def test_shifted_windows(target):
    run = Runner(target, swin, ((2, "H", "W", 4), "float64"), stored=target == "cpu")
    for x in small_integers(2, 7, 9, 4), small_integers(2, 4, 4, 4):
        np.testing.assert_array_equal(run(x), swin(x, np), strict=True)


class Module(torch.nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


@pytest.fixture(params=["export", "compile"])
def through_torch(request):
    def compiled(function, x):
        if request.param == "compile":
            torch.compiler.reset()
            return torch.compile(function, backend=backend, dynamic=True, fullgraph=True)
        shapes = [dict.fromkeys(range(x.ndim), torch.export.Dim.AUTO)]
        return bc.compile(
            bc.from_torch(torch.export.export(Module(function), (x,), dynamic_shapes=shapes)), target="cpu"
        )

    return compiled


@pytest.mark.slow
@pytest.mark.parametrize("function", [by_negative, rounds(shift, 24, torch), rounds(halve, 10, torch)])
@pytest.mark.usefixtures("lazy_cpu")
def test_through_pytorch(through_torch, function):
    fn = through_torch(function, torch.zeros(4100, dtype=torch.float64))
    for x in (torch.tensor(small_integers(n)) for n in (4102, 5002)):
        torch.testing.assert_close(fn(x), function(x), rtol=0, atol=0)


@pytest.mark.skipif("BUCKETC_TEST_SIZES" not in os.environ, reason="PyTorch takes 15 s to trace it")
def test_shifted_windows_through_pytorch(through_torch):
    fn = through_torch(lambda x: swin(x, torch), torch.zeros(3, 14, 18, 8, dtype=torch.float64))
    for x in map(torch.tensor, (small_integers(3, 14, 18, 8), small_integers(3, 13, 21, 8))):
        torch.testing.assert_close(fn(x), swin(x, torch), rtol=0, atol=0)


def test_overflow_through_pytorch(through_torch):
    fn = through_torch(cube, torch.zeros(9))
    assert fn(torch.zeros(2_000_000)) == 8_000_000
    with pytest.raises(OverflowError):
        fn(torch.zeros(3_000_000))


def from_onnx(body, output="double"):
    numbers = {"zero": 0, "one": 1, "two": 2, "back": -1, "minus_four": -4, "tera": 10**12}
    constants = " ".join(f"{name} = Constant<value_ints = [{value}]>()" for name, value in numbers.items())
    text = f'<ir_version: 10, opset_import: ["" : 18]> g (double[N] x0) => ({output}[?] y) {{ {constants} {body} }}'
    return bc.compile(bc.from_onnx(onnx.parser.parse_model(text)), target="cpu")


ONNX_ROUNDS = {
    shift: """a# = Slice(x#, zero, one) z# = Sub(a#, a#) b# = Slice(x#, zero, back) c# = Concat<axis=0>(z#, b#)
        NEXT = Add(x#, c#)""",
    halve: """n# = Shape(x#) h# = Div(n#, two) e# = Mul(h#, two) a# = Slice(x#, zero, h#) b# = Slice(x#, h#, e#)
        NEXT = Add(a#, b#)""",
}


@pytest.mark.slow
@pytest.mark.parametrize(("step", "count"), [(shift, 24), (halve, 10)])
@pytest.mark.usefixtures("lazy_cpu")
def test_chains_through_onnx(step, count):
    body = (ONNX_ROUNDS[step].replace("#", str(k)).replace("NEXT", f"x{k + 1}") for k in range(count))
    fn, x = from_onnx(f"{' '.join(body)} y = Identity(x{count})"), small_integers(2051)
    np.testing.assert_array_equal(fn(x), rounds(step, count, np)(x), strict=True)


def test_signs_and_overflow_through_onnx():
    fn = from_onnx("n = Shape(x0) a = Mul(n, two) b = Add(a, one) y = Mod(b, minus_four)", "int64")
    assert fn(np.zeros(2)).tolist() == [-3]
    fn = from_onnx("n = Shape(x0) a = Mul(n, n) b = Mul(a, n) y = Div(b, tera)", "int64")
    assert fn(np.zeros(2_000_000)).tolist() == [8_000_000]
    with pytest.raises(OverflowError):
        fn(np.zeros(3_000_000))
