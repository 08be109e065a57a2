"""A stand-in for libcuda.so.1 that records what it is asked, and as much of CuPy as gives arrays on its GPUs.

Kernels do not run. Work on a stream stays unfinished until `finish`, which is when an early free would show.
"""

import contextlib
import ctypes
import inspect
import itertools
import math
import threading
from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np

from bucketc.ir import abi
from bucketc.runtime.arrays.array_view import NUMPY_CODES, ArrayView

INVALID_CONTEXT, INVALID_HANDLE, NOT_READY, CAPTURE_ISOLATION, INVALID_CLUSTER = 201, 400, 600, 905, 912
_CONTEXT, _FIRST_HANDLE = 1 << 20, 1 << 30


def _put(address, value, kind=ctypes.c_int64):
    kind.from_address(address).value = value


@dataclass
class Launch:
    gpu: int
    stream: int
    cluster: int
    overlaps: bool
    after: frozenset  # The other streams that its own has waited for.


@dataclass
class Graph:
    number: int
    destructors: list = field(default_factory=list)

    def destroy(self):
        while self.destructors:
            function, data = self.destructors.pop()
            ctypes.CFUNCTYPE(None, ctypes.c_int64)(function)(data)


class MockDriver:
    def __init__(self, gpus=1, version=13000, multiprocessors=132, cluster=16):
        self.gpus, self.version, self.multiprocessors, self.cluster = gpus, version, multiprocessors, cluster
        self.launches, self.modules, self.memory = [], {}, {}
        self.events, self.unfinished, self.waited, self.captures, self.tokens = {}, set(), {}, {}, {}
        self.host_waits, self.graphs = 0, []
        self._handles, self._local, self._callbacks = itertools.count(_FIRST_HANDLE), threading.local(), []
        for name in (name for name in dir(self) if name.startswith("do_")):
            self._export(name.removeprefix("do_"), getattr(self, name))

    def _export(self, name, method):
        kind = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_int64] * len(inspect.signature(method).parameters))
        self._callbacks.append(kind(lambda *words: method(*words) or 0))
        setattr(self, name, ctypes.CFUNCTYPE(ctypes.c_int)(ctypes.cast(self._callbacks[-1], ctypes.c_void_p).value))

    @property
    def stack(self):
        return vars(self._local).setdefault("stack", [])

    @property
    def gpu(self):
        return self.stack[-1] - _CONTEXT if self.stack else 0

    def new_stream(self):
        return next(self._handles)

    def finish(self):
        self.unfinished.clear()

    @contextlib.contextmanager
    def capturing(self, stream):
        self.captures[stream] = graph = Graph(next(self._handles))
        self.graphs.append(graph)
        yield graph
        self.captures = {key: each for key, each in self.captures.items() if each is not graph}

    def do_cuGetErrorName(self, status, text):
        pass

    def do_cuDriverGetVersion(self, result):
        _put(result, self.version)

    def do_cuDeviceGetAttribute(self, result, attribute, gpu):
        _put(result, {16: self.multiprocessors, 75: 9, 76: 0}[attribute])
        return 0 if gpu < self.gpus else 101

    def do_cuDevicePrimaryCtxRetain(self, result, gpu):
        _put(result, _CONTEXT + gpu)

    def do_cuCtxGetCurrent(self, result):
        _put(result, self.stack[-1] if self.stack else 0)

    def do_cuCtxGetDevice(self, result):
        _put(result, self.gpu)

    def do_cuCtxPushCurrent_v2(self, context):
        self.stack.append(context)

    def do_cuCtxPopCurrent_v2(self, result):
        _put(result, self.stack.pop())

    def do_cuCtxSynchronize(self):
        self.finish()

    def do_cuStreamSynchronize(self, stream):
        self.unfinished -= {event for event in self.unfinished if self.events.get(event) == stream}

    def do_cuThreadExchangeStreamCaptureMode(self, mode):
        pass

    def do_cuModuleLoadData(self, result, image):
        _put(result, handle := next(self._handles))
        self.modules[handle] = self.gpu

    def do_cuModuleUnload(self, module):
        del self.modules[module]

    def do_cuModuleGetFunction(self, result, module, name):
        _put(result, module)

    def do_cuFuncSetAttribute(self, function, attribute, value):
        pass

    def do_cuOccupancyMaxPotentialClusterSize(self, result, function, config):
        _put(result, self.cluster)

    def do_cuMemAlloc_v2(self, result, size):
        block = np.zeros(size, np.uint8)
        self.memory[block.ctypes.data] = block
        _put(result, block.ctypes.data)

    def do_cuMemFree_v2(self, address):
        del self.memory[address]

    def do_cuMemcpyHtoD_v2(self, to, source, size):
        ctypes.memmove(to, source, size)

    def do_cuMemcpyHtoDAsync_v2(self, to, source, size, stream):
        ctypes.memmove(to, source, size)

    do_cuMemcpyDtoHAsync_v2 = do_cuMemcpyDtoDAsync_v2 = do_cuMemcpyHtoDAsync_v2

    def do_cuTensorMapEncodeTiled(self):
        pass

    def do_cuLaunchKernelEx(self, address, function, arguments, extra):
        config = abi.LaunchConfig.from_address(address)
        attributes = (abi.LaunchAttribute * config.attribute_count).from_address(config.attributes)
        values, stream = {each.id: each.value[0] for each in attributes}, config.stream or 0
        cluster, overlaps = values.get(abi.CLUSTER_ATTRIBUTE, 1), abi.OVERLAP_ATTRIBUTE in values
        if not self.stack:
            return INVALID_CONTEXT
        if self.modules.get(function) != self.gpu:
            return INVALID_HANDLE
        if cluster > self.cluster:
            return INVALID_CLUSTER
        self.launches.append(Launch(self.gpu, stream, cluster, overlaps, frozenset(self.waited.get(stream, ()))))

    def do_cuGraphCreate(self):
        return INVALID_HANDLE

    do_cuGraphAddKernelNode_v2 = do_cuGraphKernelNodeSetAttribute = do_cuGraphAddDependencies_v2 = do_cuGraphCreate
    do_cuGraphInstantiateWithFlags = do_cuGraphExecKernelNodeSetParams_v2 = do_cuGraphLaunch = do_cuGraphCreate
    do_cuGraphExecDestroy = do_cuGraphDestroy = do_cuGraphCreate

    def do_cuEventCreate(self, result, flags):
        _put(result, next(self._handles))

    def do_cuEventDestroy_v2(self, event):
        del self.events[event]

    def do_cuEventRecord(self, event, stream):
        self.events[event] = stream
        self.unfinished.add(event)

    def do_cuEventQuery(self, event):
        return NOT_READY * (event in self.unfinished)

    def do_cuEventSynchronize(self, event):
        self.host_waits += 1
        self.unfinished.discard(event)

    def do_cuStreamWaitEvent(self, stream, event, flags):
        source = self.events[event]
        if stream in self.captures and self.captures[stream] is not self.captures.get(source):
            return CAPTURE_ISOLATION
        self.waited.setdefault(stream, set()).add(source)

    def do_cuStreamIsCapturing(self, stream, result):
        _put(result, stream in self.captures, ctypes.c_int)

    def do_cuStreamGetCaptureInfo_v2(self, stream, status, number, graph):
        self.do_cuStreamIsCapturing(stream, status)
        for place in (number, graph) if stream in self.captures else ():
            _put(place, self.captures[stream].number)

    def do_cuUserObjectCreate(self, result, data, destructor):
        _put(result, token := next(self._handles))
        self.tokens[token] = destructor, data

    def do_cuGraphRetainUserObject(self, graph, token):
        next(each for each in self.captures.values() if each.number == graph).destructors.append(self.tokens.pop(token))


class Block:
    """Memory on a mock GPU. Only what tests read is backed in full."""

    def __init__(self, size, gpu):
        self.bytes, self.device_id = np.empty(size + 16, np.uint8), gpu
        self.ptr = self.bytes.ctypes.data + -self.bytes.ctypes.data % 16


def mock_cupy(driver):
    """Like CuPy it allocates on the driver's current GPU, and has a current stream."""
    current = [0]

    @contextlib.contextmanager
    def entered(stack, value):
        stack.append(value)
        try:
            yield
        finally:
            stack.pop()

    class Stream:
        def __init__(self, handle):
            self.ptr = handle

        def __enter__(self):
            current.append(self.ptr)

        def __exit__(self, *error):
            current.pop()

        @staticmethod
        def from_external(stream):
            return Stream(stream.__cuda_stream__()[1])

    def alloc(size):
        block = Block(size, driver.gpu)
        module.on_alloc(block)
        return block

    class ndarray:
        def __init__(self, shape, dtype):
            self.shape, self.dtype = tuple(shape), np.dtype(dtype)
            self.strides = tuple(math.prod(shape[k + 1 :]) * self.dtype.itemsize for k in range(len(shape)))
            self.data = alloc(math.prod(shape) * self.dtype.itemsize)

    Stream.null = Stream(0)
    cuda = SimpleNamespace(Stream=Stream, alloc=alloc, get_current_stream=lambda gpu: Stream(current[-1]))
    cuda.Device = lambda gpu: entered(driver.stack, _CONTEXT + gpu)
    module = SimpleNamespace(cuda=cuda, ndarray=ndarray, on_alloc=lambda block: None)
    return module


class Foreign:
    """A GPU array of a library with DLPack alone, such as JAX. Only a capsule keeps its memory."""

    def __init__(self, array, exporter):
        code = abi.device_code(abi.CUDA, array.data.device_id)
        view = ArrayView(array.data, array.data.ptr, code, NUMPY_CODES[array.dtype], array.shape, array.strides)
        inner = exporter(view)
        self.__dlpack__, self.__dlpack_device__ = inner.__dlpack__, inner.__dlpack_device__
