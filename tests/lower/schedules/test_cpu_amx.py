"""Matmuls on AMX. Where the processor has none, NumPy stands in for its instructions."""

import ctypes
import dataclasses
import itertools
import re

import numpy as np
import pytest
from llvmlite import binding as llvm
from support import Runner, random_array, with_layout
from support.fences import check_within_fences

import bucketc as bc
from bucketc.codegen.cpu import amx, statements
from bucketc.ir.targets import Cpu
from bucketc.pipeline import generate
from bucketc.runtime import llvm as jit
from bucketc.runtime.devices import CpuDevice

WITH_AMX = Cpu(64, 32, has_masks=True, has_amx=True, has_dot_products=True)
TOY = dataclasses.replace(WITH_AMX, grain=200, cache_bytes=4096)


class Unit:
    """As Intel's manual has it."""

    def __init__(self):
        self.tiles, self.products, self.answer, self._kept = None, 0, 0, []

    def ldtilecfg(self, address):
        data = ctypes.string_at(address, 64)
        columns, rows = np.frombuffer(data, np.uint16, 8, 16), data[48:56]
        self.tiles = [np.zeros((m, n // 4), np.uint32) for m, n in zip(rows, columns, strict=True) if data[0] == 1]

    def tilerelease(self):
        self.tiles = None

    def tilezero(self, tile):
        self.tiles[tile][:] = 0

    def tileloadd64(self, tile, address, pitch):
        self.tiles[tile][:] = self._memory(tile, address, pitch)

    def tilestored64(self, tile, address, pitch):
        self._memory(tile, address, pitch)[:] = self.tiles[tile]

    def tdpbf16ps(self, sums, left, right):
        def flushed(x):
            return np.where(np.abs(x) < np.finfo(np.float32).tiny, 0, x)

        total, self.products = self.tiles[sums].view(np.float32), self.products + 1
        for shift in (0, 16):
            a, b = (flushed((self.tiles[k] >> shift << 16).view(np.float32)) for k in (left, right))
            total[:] = flushed(flushed(total) + a @ b)

    def tdpbusd(self, sums, left, right, kinds=(np.uint8, np.int8)):
        self.products += 1
        for shift in (0, 8, 16, 24):
            a, b = ((self.tiles[k] >> shift).astype(x) for k, x in zip((left, right), kinds, strict=True))
            self.tiles[sums] += np.matmul(a, b, dtype=np.int32).view(np.uint32)

    def tdpbsud(self, *tiles):
        self.tdpbusd(*tiles, (np.int8, np.uint8))

    def _memory(self, tile, address, pitch):
        span = (ctypes.c_char * (16 * pitch)).from_address(address)
        return np.ndarray(self.tiles[tile].shape, np.uint32, span, 0, (pitch, 4))

    def called_from(self, text):
        for name, kinds in re.findall(r"declare void @llvm.x86.(\w+)\((.*)\)", text):
            types = [ctypes.c_int8 if kind == "i8" else ctypes.c_int64 for kind in re.findall(r"\w+", kinds)]
            self._kept.append(function := ctypes.CFUNCTYPE(None, *types)(getattr(self, name)))
            address = ctypes.cast(function, ctypes.c_void_p).value
            text = text.replace(f"call void @llvm.x86.{name}(", f"call void inttoptr (i64 {address} to ptr)(")
        return text


@pytest.fixture
def unit(monkeypatch):
    """None if it is the real one."""
    if CpuDevice().target.has_amx:
        yield None
        return
    unit, permitted = Unit(), amx.amx_permitted()
    monkeypatch.setattr(statements, "amx_product", lambda name: unit.called_from(amx.amx_product(name)))
    monkeypatch.setattr(statements, "amx_permitted", lambda: re.sub(r"call .*", f"add i64 0, {unit.answer}", permitted))
    bc.set_num_threads(1)
    yield unit
    bc.set_num_threads(None)


def layer(dtype="bfloat16"):
    specs = (("B", "M", "K"), "bfloat16"), (("B", "K", "N"), dtype), (("N",), "bfloat16")
    return Runner("cpu", lambda x, w, bias: x @ w.astype("bfloat16") + bias, *specs, gpu=TOY)


@pytest.mark.slow_except("bfloat16")
@pytest.mark.parametrize("dtype", ["bfloat16", "int8"])
def test_either_order_of_each_operand_at_ragged_sizes(unit, dtype):
    runner = layer(dtype)
    for (m, n, k), layouts in itertools.product(
        [(32, 32, 32), (45, 71, 49), (33, 19, 301)], itertools.product(["dense", "transposed"], repeat=2)
    ):
        x, w = random_array((2, m, k), "bfloat16"), random_array((2, k, n), dtype, 1)
        x, w = (each if own == "dense" else each.mT.copy().mT for each, own in zip((x, w), layouts, strict=True))
        check_within_fences(runner, arrays := [x, w, random_array((n,), "bfloat16")], exactly=True)
        assert ": amx" in runner.fn.explain(*arrays)
    assert ": amx" not in runner.fn.explain(with_layout(x, "every_other"), *arrays[1:])
    assert not unit or unit.products


@pytest.mark.slow
@pytest.mark.parametrize("m, n, k", [(300, 2100, 70), (530, 140, 33), (40, 300, 1700)])
def test_many_blocks_bands_and_parts(unit, m, n, k):
    arrays = [random_array(shape, "bfloat16", len(shape)) for shape in [(1, m, k), (1, k, n), (n,)]]
    (runner := layer()).check_exactly(*arrays)
    assert ": amx" in runner.fn.explain(*arrays)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["as they are", "turned", "refused"])
def test_bytes(unit, kind):
    def product(x, w):
        sums = x.astype("int32") @ w.astype("int32")
        return sums.T + 1 if kind == "turned" else sums

    if not CpuDevice().target.has_dot_products or CpuDevice().target.lanes != 16:
        pytest.skip("needs AVX-512 VNNI")
    if unit and kind == "refused":
        unit.answer = -1
    runner, rng = Runner("cpu", product, (("M", "K"), "uint8"), (("K", "N"), "int8"), gpu=TOY), np.random.default_rng(0)
    for m, n, k in (64, 64, 128), (45, 71, 301), (70, 150, 1700):
        arrays = [rng.integers(0, 256, (m, k), np.uint8), rng.integers(-128, 128, (k, n), np.int8)]
        check_within_fences(runner, arrays, exactly=True)
        assert ": amx" in runner.fn.explain(*arrays)
    assert not unit or bool(unit.products) == (kind != "refused")


@pytest.mark.slow
@pytest.mark.parametrize("bits", [4, 8])
def test_quantized_weights(unit, bits):
    if CpuDevice().target.lanes != 16:
        pytest.skip("needs AVX-512")
    codes = np.random.default_rng(0).integers(0, 256, (45, 144 * bits // 8), np.uint8)
    arrays = [random_array((70, 144), "bfloat16"), codes, (2.0 ** -(codes[:, :3] % 3).astype(int)).astype("bfloat16")]
    specs = ((x.shape, x.dtype.name) for x in arrays)
    runner = Runner("cpu", lambda x, *w: x @ bc.dequantize(*w, bits=bits).T, *specs, gpu=TOY)
    check_within_fences(runner, arrays, exactly=True)
    assert ": amx" in runner.fn.explain(*arrays)


def test_subnormals_are_kept(unit):
    runner, bias = layer(), np.zeros(40, "bfloat16")
    for (left, right), k in itertools.product([(-130, 100), (100, -130), (-64, -64), (-56, -56)], (3, 99)):
        x, w = np.zeros((1, 40, 100), "bfloat16"), np.zeros((1, 100, 40), "bfloat16")
        x[0, 37, k], w[0, k, 21] = 2.0**left, -(2.0**right)
        got = runner.fn(x, w, bias).astype(float)
        assert got[0, 37, 21] == got.sum() == -(2.0 ** (left + right)) and ": amx" in runner.fn.explain(x, w, bias)


def test_a_process_that_is_refused_the_unit_uses_vectors(unit):
    if not unit:
        pytest.skip("the system has its own answer")
    unit.answer = -1
    arrays = [random_array(shape, "bfloat16", len(shape)) for shape in [(1, 45, 301), (1, 301, 71), (71,)]]
    check_within_fences(runner := layer(), arrays, exactly=True)
    assert ": amx" in runner.fn.explain(*arrays) and not unit.products


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dtype", "sums", "name"), [("bfloat16", "bfloat16", "tdpbf16ps"), ("int8", "int32", "tdpbusd")]
)
def test_it_compiles_for_a_processor_that_has_it(dtype, sums, name):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    graph = bc.trace(
        lambda x, w: x.astype(sums) @ w.astype(sums), *[bc.Spec((64, 256), dtype), bc.Spec((256, 64), dtype)]
    )
    (source,) = (text for name, text in generate(graph, {}, WITH_AMX).functions.items() if "amx" in name)
    text = jit.kernel_assembly(source, jit.Processor("x86_64-unknown-linux-gnu", "sapphirerapids"))
    assert text.count(name) == 4 and text.count("ldtilecfg") == text.count("tilerelease") == 1
