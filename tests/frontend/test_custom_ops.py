"""Operations from outside the package, in graphs and in super kernels."""

import json

import numpy as np
import pytest
from support import LAYOUTS, Runner, output_of, python, random_array, with_layout
from support.stream_programs import Compiled, op, tensor

import bucketc as bc
from bucketc.ir.kernel import statements
from bucketc.ir.kernel.values import Value
from bucketc.reference.simulator.tensor_cores import TensorCores
from bucketc.runtime.cuda import nvrtc

VECTOR = ("N",), "float32"


@bc.register_op("Axpy_1")
class axpy:
    source = """
#define tile_size 64
template <int EACH>
__device__ void axpy(int tile, int thread, float* out, const float* x, const float* y, float a, int n) {
  for (int k = 0, at = (tile * tile_size + thread) * EACH; k < EACH && at < n; ++k)
    out[at + k] = a * x[at + k] + y[at + k];
}"""
    entry = "axpy<1>"

    class InFours:
        entry = "axpy<4>"

        def condition(self, x, y, a=2.0):
            return (x.size % 4 == 0) & (x.size > 100)

        def launch(self, x, y, a=2.0):
            return (x.size + 255) // 256, 64

    class OneByOne:
        pass

    variants = (InFours, OneByOne)

    def shape(self, x, y, a=2.0):
        return x

    def launch(self, x, y, a=2.0):
        return (x.size + 63) // 64, 64

    def parameters(self, out, x, y, a=2.0):
        return [out, x, y, a, x.size]

    def reference(self, x, y, a=2.0):
        return a * x + y


@bc.register_op("flip_rows")
class flip_rows:
    """Two results, shared memory and a barrier."""

    source = """
typedef unsigned short half;
__device__ void run(int row, int thread, const half* x, half* flipped, float* first) {
  __shared__ half line[96];
  line[thread] = x[row * 96 + thread];
  __syncthreads();
  flipped[row * 96 + thread] = line[95 - thread];
  if (thread == 95) first[row] = low_float16(line[0]);
}"""
    entry = "run"

    def shape(self, x):
        return [x, (x.shape[:1], "float32")]

    def launch(self, x):
        return x.shape[0], 96

    def parameters(self, out, x):
        return [x, *out]

    def reference(self, x):
        return bc.flip(x, axis=1), bc.astype(x[:, 0], "float32")


class Doubling:
    source = 'extern "C" __global__ void __launch_bounds__(50) run(float* out, const float* x, long long n) {\n'
    source += "  const int at = blockIdx.x * blockDim.x + threadIdx.x;\n  if (at < n) out[at] = 2 * x[at];\n}"
    entry = "run"

    def shape(self, x):
        return x.shape, x.dtype

    def launch(self, x):
        return (x.size + 49) // 50, 50

    def parameters(self, out, x):
        return [out, x, x.size]


def doubling(**members):
    return bc.register_op("Doubling")(type("Changed", (Doubling,), members))


twice = bc.register_op("Twice")(type("Twice", (Doubling,), {"reference": lambda self, x: x + x}))


@pytest.fixture(autouse=True)
def stand_ins(monkeypatch):
    """The simulator cannot run CUDA, so NumPy does the same to its memory."""

    def on_call(self, call: statements.Call):
        def given(each):
            if not isinstance(each, statements.Pointer):
                return int(self[each][0]) if isinstance(each, Value) else each
            memory = self.find(address := self.addresses[each])
            assert address % 16 == 0
            data, written = (part[address - memory.address :] for part in (memory.data, memory.written))
            written[: written.size * (each in call.written)] = True
            return data[: data.size - data.size % each.dtype.itemsize].view(each.dtype.dtype)

        match list(map(given, call.arguments)):
            case out, x, y, a, n:
                out[:n] = a * x[:n] + y[:n]
            case out, x, n if call.is_global:
                out[:n] = 2 * x[:n]
            case x, flipped, first:
                rows = x[: self.blocks * 96].reshape(-1, 96)
                flipped[: rows.size], first[: len(rows)] = rows[:, ::-1].ravel(), rows[:, 0]

    monkeypatch.setattr(TensorCores, "on_call", on_call)


@pytest.mark.parametrize("fused", [False, True])
def test_in_a_graph_at_any_size_and_layout(target, fused):
    def function(x, y):
        inner = axpy(x, y + 1, a=0.5)
        return inner, twice(axpy(inner, inner)) - bc.flip(inner), twice(y), inner

    runner = Runner(target, function, VECTOR, VECTOR, stored=True, fused=fused, dims={"N": (0, 9999)})
    for n, layout in zip([0, 1, 100, 104, 1001, 1024, 260], LAYOUTS, strict=True):
        runner.check(*(with_layout(random_array((n,), seed=k), layout) for k in range(2)), ulps=0)
    used = {bucket.kernel for bucket in runner.fn.stats().buckets if bucket.hits}
    assert target == "cpu" or {"custom_0", "custom_1", "custom_0_copied", "custom_1_copied"} <= used


def test_several_results_of_which_one_may_be_unused(target):
    runner = Runner(
        target, lambda x: (flip_rows(x)[1] + 1, *flip_rows(x * 2)), (("M", 96), "float16"), dims={"M": (0, 200)}
    )
    assert runner.fn.verify(max_bytes=1 << 20).calls > 5


@pytest.mark.parametrize("is_fused", [True, False])
def test_a_tile_function_is_inlined_and_a_kernel_splits(target, is_fused):
    bc.register_op("halved")(lambda x, *, by=2: x / by)
    rows, first, other = tensor("x", (700, 96), "float16"), tensor("first", [700]), tensor("other", [700])
    entries = [op("FlipRows", rows, rows | {"name": "y"}, first), op("axpy_1", first, first, other, 3.0)]
    entries += [op("Twice", other, first), op("Halved", first, first, 4)]
    compiled, x = Compiled(target, entries, is_fused), random_array((700, 96), "float16")
    arrays = {"x": x, "y": x * 0, "first": np.zeros(700, "float32"), "other": np.zeros(700, "float32")}
    compiled.fn(arrays)
    assert np.array_equal(arrays["y"], x[:, ::-1]) and np.array_equal(arrays["first"], x[:, 0] * 2)
    assert target != "simulator" or [len(each.steps) for each in compiled.launches] == [2, 0, 1]
    assert target == "cpu" or compiled.fn.explain().count("as it is a __global__ function") == 1


def test_outside_a_trace_and_on_a_cpu_it_needs_its_reference():
    x, bare = random_array((5,)), doubling()
    assert np.array_equal(axpy(x, x, 3.0), 4 * x)
    for attempt in (lambda: bare(x), lambda: bc.compile(bc.trace(bare, bc.Spec(*VECTOR)), target="cpu")):
        with pytest.raises(NotImplementedError, match="Doubling is written in CUDA, so it needs a `reference`"):
            attempt()


@pytest.mark.slow
def test_sources_compile_together_and_are_part_of_the_key(compiles, tmp_path):
    def compiled(last):
        graph = bc.trace(
            lambda x, y: last(twice(axpy(flip_rows(x)[1], y))), bc.Spec((8, 96), "float16"), bc.Spec((8,), "float32")
        )
        return [bc.compile(graph, arch="sm_90", stream_fusion=flag) for flag in (False, True)]

    for source in (Doubling.source, Doubling.source, Doubling.source.replace("2 *", "3 *")):
        functions = compiled(doubling(source=source))
    assert len(compiles) == 4
    functions[1].save(tmp_path / "f.bkc")
    (tmp_path / "g.json").write_text(functions[1]._graph.to_json())
    code = """import bucketc as bc, sys
print(bc.load(sys.argv[1], arch="sm_80").explain())
bc.Graph.from_json(open(sys.argv[2]).read())"""
    text = output_of(python("-c", code, tmp_path / "f.bkc", tmp_path / "g.json"), status=1)
    assert text.count("__global__ function") == 2 and "CUDA source that register_op has not been given" in text


def test_a_fault_in_the_source_is_shown_with_its_line():
    graph = bc.trace(doubling(source=Doubling.source.replace("2 *", "two *")), bc.Spec(*VECTOR))
    with pytest.raises(RuntimeError, match=r'source of run\(3\): error: identifier "two" is undefined'):
        bc.compile(graph, arch="sm_80")
    with pytest.raises(NotImplementedError, match="cannot be tuned"):
        bc.compare(bc.trace(twice, bc.Spec(*VECTOR)), {"auto": bc.strategies.Auto()}, [{"N": 4}], arch="sm_80")


@pytest.mark.skipif(not nvrtc.include_folders(), reason="CUDA's headers are not installed")
def test_a_source_may_include_cudas_headers():
    source = '#include "cuda_fp16.h"\n#include <cuda_bf16.h>\n' + Doubling.source.replace(
        "2 *", "__half2float(__half(2)) *"
    )
    assert "custom_0" in bc.compile(bc.trace(doubling(source=source), bc.Spec((4,), "float32")), arch="sm_80").explain()


def tile_function(body, head=""):
    source = f"{head}\n__device__ void run(int tile, int thread, float* out, const float* x, int64_t n) {{ {body} }}"
    return doubling(source=source, launch=lambda self, x: ((x.size + 63) // 64, 64))


THROUGH_SHARED = "s[thread] = x[at]; __syncthreads(); out[at] = 2 * s[thread];"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (f"if (at >= n) return; __shared__ float s[64]; {THROUGH_SHARED}", "a thread may return before its barrier"),
        ("if (__syncthreads_or(at < n) && at < n) out[at] = 2 * x[at];", "its source uses __syncthreads_or"),
        ("if (blockIdx.x * 64 + thread < n) out[at] = 2 * x[at];", "its source uses blockIdx"),
        ("if (at >= n) return; out[at] = fminf(2 * __ldg(x + at), INFINITY); /* No blockIdx. */", None),
    ],
    ids=["return", "vote", "index", "plain"],
)
@pytest.mark.parametrize("where", ["here", pytest.param("gpu", marks=pytest.mark.gpu)])
def test_a_tile_function_that_needs_its_own_block_gets_it(where, body, reason):
    head = "#include <stdint.h>\n#ifdef __HIP__\n#include <hip/hip_runtime.h>\n#endif\n#define INLINE inline"
    graph = bc.trace(tile_function(f"const int at = tile * 64 + thread; {body}", head), bc.Spec((100,), "float32"))
    fn = bc.compile(graph, arch=None if where == "gpu" else "sm_80", stream_fusion=True)
    assert (f"splits the super kernel, as {reason}" if reason else "in the super kernel") in fn.explain()
    assert where == "here" or np.array_equal(fn(x := random_array((100,))), 2 * x)


@pytest.mark.slow
@pytest.mark.parametrize("arch", ["sm_80", "sm_90"])
def test_shared_memory_that_does_not_fit_together_splits_the_launch(arch):
    def explained(*lengths):
        own = [
            tile_function(
                f"const int at = thread * x[0]; __shared__ float s[{n}]; {THROUGH_SHARED.replace('[thread];', '[at];')}"
            )
            for n in lengths
        ]
        graph = bc.trace(lambda x: [each(x) for each in own], bc.Spec((64,), "float32"))
        return bc.compile(graph, arch=arch, stream_fusion=True).explain()

    assert explained(4000, 4001).count("in the super kernel") == 2
    assert explained(8000, 8001).count("does not fit beside the others") == 2
    with pytest.raises(RuntimeError, match="over 49152 bytes of shared memory"):
        explained(13000)


def test_sizes_that_no_variant_takes_are_refused_at_the_call(target):
    runner = Runner(target, doubling(condition=lambda self, x: x.size != 7, reference=lambda self, x: 2 * x), VECTOR)
    runner.check(random_array((8,)))
    with pytest.raises(ValueError, match=r"no variant of Doubling takes these sizes .* N = 7"):
        runner(random_array((7,)))


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"shape": None}, "needs a method `shape`"),
        ({"shape": lambda self, x: x.shape}, "Doubling: `shape` must give"),
        ({"entry": "run(); evil"}, "must be the name of a function"),
        ({"entry": "other"}, "defines no __device__ or __global__ function other"),
        ({"source": "__device__ void run() {}"}, "threads must be a multiple of 32"),
        ({"launch": lambda self, x: (1, x.size)}, "a fixed number of threads"),
        ({"source": f"extern __shared__ float s[];{Doubling.source}"}, "must have fixed sizes"),
        ({"parameters": ["out"]}, "must be a method"),
        ({"parameters": lambda self, out, x: [out, 1.0 / x.size]}, "Work out the rest in the kernel"),
        ({"parameters": lambda self, out, x: [x]}, "must list every result"),
        ({"parameters": lambda self, out, x: [out, "n"]}, "must be a tensor, a size or a number"),
        ({"condition": lambda self, x: bc.any(x > 0)}, "may only compare sizes"),
        ({"reference": lambda self, x: x > 0}, "`reference` gives bool, but `shape` has float32"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_wrong_definition(members, message):
    with pytest.raises(bc.Error, match=message):
        bc.trace(doubling(**members), bc.Spec(*VECTOR))


def test_a_wrong_name():
    for name, message in [("LayerNorm", "bucketc's own"), ("mul", "bucketc's own"), (abs, "takes a name")]:
        with pytest.raises(bc.Error, match=message):
            bc.register_op(name)


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("result", {"number": 1}),
        ("result", {"dtype": "int8"}),
        ("custom", {"variants": []}),
        ("elementwise", {"args": [1, 1]}),
    ],
)
def test_a_damaged_call_in_json(kind, change):
    document = json.loads(bc.trace(twice, bc.Spec(*VECTOR)).to_json())
    next(node for node in document["nodes"] if node["kind"] == kind).update(change)
    with pytest.raises(ValueError, match=r"node \d"):
        bc.Graph.from_json(json.dumps(document))
