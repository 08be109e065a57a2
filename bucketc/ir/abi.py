"""The structures that generated host code and the runtime share. Offsets are read from these."""

from __future__ import annotations

import ctypes
from ctypes import c_int32, c_int64, c_uint32, c_void_p
from enum import IntEnum

from bucketc.ir.dtypes import DType

DISPATCH = "bucketc_dispatch"  # Status dispatch(Tensor *inputs_then_outputs, Call *call)
CALL, NUMPY_VIEW = "bucketc_call", "bucketc_numpy_view"  # Beside it, for a CPU.
RUN_TILES = "bucketc_run_tiles"  # run(Pool *, function, arguments, tiles, threads)
ENTER = "bucketc_enter"  # The CPython function in front of it.

HOST, CUDA, CUDA_PINNED, CUDA_MANAGED = 1, 2, 3, 13  # DLPack's device types.
BY_VALUE = 0xFF  # In the place of one: a float64 whose bits stand for its address.
COOPERATIVE_ATTRIBUTE, CLUSTER_ATTRIBUTE, OVERLAP_ATTRIBUTE = 2, 4, 6  # CUlaunchAttributeID
TENSOR_MAP_BYTES = TENSOR_MAP_ALIGNMENT = 128
SWIZZLE_128_BYTES, PROMOTE_256_BYTES = 3, 3  # CUtensorMapSwizzle, CUtensorMapL2promotion
OVERLAPPING_EDGE = 1 | 1 << 16  # CUgraphEdgeData: a programmatic dependency, from the programmatic port.
MAX_THREADS, MAX_REPLAYS = 256, 16
IDLE, CALLED, ASLEEP = range(3)  # A worker's states.
KEPT = 4  # Added to an `Out`: Python keeps alive what the launches touch, so they may be captured.
UNKNOWN_DTYPE = 0x8FF  # A one-byte code that is no dtype of ours.
MAX_ELEMENTS = 1 << 58  # So that a count of bytes never overflows.
_SPECIAL_KINDS = {"bfloat16": 4, "float8_e4m3fn": 10, "float8_e5m2": 12}


class Status(IntEnum):
    """What the dispatcher returns. A positive number is the driver's own error code."""

    OK = 0
    BAD_ARGUMENT = -1
    UNCHECKED_OUT = -2  # The `out` arrays are not plainly dense and apart.
    TOO_LARGE = -3
    NO_BUCKET = -4
    NO_MEMORY = -5
    FAULT = -6  # On the CPU, and each number below it: all has run, and that check of the plan failed.


class Out(IntEnum):
    ALLOCATE = 0
    GIVEN = 1
    CHECKED = 2  # Given, and known to overlap neither themselves nor each other.


def dtype_code(dtype: DType) -> int:
    """DLPack's DLDataType, read as one little-endian word."""
    kind = _SPECIAL_KINDS.get(dtype.name) or {"i": 0, "u": 1, "f": 2, "b": 6}[dtype.kind]
    return kind | dtype.bits << 8 | 1 << 16


def device_code(kind: int, number: int) -> int:
    """DLPack's DLDevice, read as one little-endian word."""
    return kind | number << 32


class DLTensor(ctypes.Structure):
    """DLPack's DLTensor."""

    _fields_ = (
        ("data", c_void_p),
        ("device", c_int64),
        ("ndim", c_int32),
        ("dtype", c_int32),
        ("shape", c_void_p),
        ("strides", c_void_p),
        ("byte_offset", c_int64),
    )


class LoadedProgram(ctypes.Structure):
    """A module as loaded on one device. The dispatcher reaches the driver only through this."""

    _fields_ = (
        ("device", c_int64),
        ("functions", c_void_p),  # A handle for each launch of the plan.
        ("constants", c_void_p),  # An address for each constant.
        ("counters", c_void_p),  # The calls, then the hits of each bucket.
        ("fault", c_void_p),  # On a GPU, an int32 to which a kernel writes 1 + the number of a failed check.
        ("launch", c_void_p),  # cuLaunchKernelEx, or on a CPU the Pool.
        ("copy", c_void_p),  # cuMemcpyDtoDAsync
        ("encode", c_void_p),  # cuTensorMapEncodeTiled
        ("side_streams", c_void_p),  # (stream, handles **): the other streams' handles, and then some events'.
        ("record", c_void_p),  # cuEventRecord
        ("wait", c_void_p),  # cuStreamWaitEvent
        ("read", c_void_p),  # cuMemcpyDtoHAsync
        ("synchronize", c_void_p),  # cuStreamSynchronize
        ("replays", c_void_p),  # Null where no graphs are kept.
        # The rest is for the CPython entry.
        ("dispatch", c_void_p),
        ("inputs", c_int64),
        ("outputs", c_int64),
        ("returns_tuple", c_int64),
        ("context", c_void_p),  # Null where there is none to switch to.
        ("get_context", c_void_p),
        ("push_context", c_void_p),
        ("pop_context", c_void_p),
        ("is_capturing", c_void_p),  # cuStreamIsCapturing, or null.
        ("loans", c_void_p),
        ("loan_count", c_int64),
        ("stages", c_int64),
        ("dims", c_int64),  # Where there are several stages, how many dimensions.
        ("report", c_void_p),  # A Python callable, for the SizeReport of a call that has waited and failed.
        ("reports_all", c_int64),
    )


class Loan(ctypes.Structure):
    """A borrowed weight, whose owner may move or shrink its memory between two calls."""

    _fields_ = (
        ("exchange", c_void_p),
        ("array", c_void_p),
        ("address", c_void_p),  # Where the table of constants has it.
        ("storage_bytes", c_int64),  # What it needs.
    )


class SizeReport(ctypes.Structure):
    """The value of each dimension that is known by the stage follows it."""

    _fields_ = (("status", c_int64), ("stage", c_int64))


class CallFrame(ctypes.Structure):
    _fields_ = (
        ("program", c_void_p),
        ("stream", c_void_p),
        ("out", c_int64),
        # Both return 0 on success. `begin` comes once in a stage, after its checks and before its launches.
        ("allocate", c_void_p),  # (Call *, int64 output, Tensor *): sets `data` for the shape given.
        ("begin", c_void_p),  # (Call *, int64 bytes, int64 is_brief): sets `scratch`.
        ("release", c_void_p),  # (Call *, int64 stage): gives back its scratch memory.
        ("scratch", c_void_p),
        ("report", c_void_p),  # The dispatcher keeps this SizeReport up to date.
        ("replays", c_void_p),  # The program's, while this call writes on their tape.
        # The rest is for the CPython entry.
        ("allocators", c_void_p),
        ("results", c_void_p),
        ("scratch_owners", c_void_p),  # One for each stage.
        ("thread_state", c_void_p),
        ("exchange", c_void_p),
    )


class WorkerSlot(ctypes.Structure):
    """A worker's part of the pool. What changes often has cache lines to itself."""

    _fields_ = (
        ("pool", c_void_p),  # Null until its thread is started.
        ("number", c_int64),
        ("bell", c_int64 * 8),  # A sem_t, which it sleeps on.
        ("state", c_int64),
        ("_apart", c_int64 * 8),
        ("next", c_int64),  # Its share of the tiles.
        ("end", c_int64),
        ("_after", c_int64 * 11),
    )


class Pool(ctypes.Structure):
    """The threads that run CPU launches. A process has one."""

    _fields_ = (
        ("run", c_void_p),
        ("threads", c_int64),
        ("taken", c_int64),
        ("gate", c_int64),  # Whether a launch is open to workers, and how many are in it.
        ("function", c_void_p),
        ("arguments", c_void_p),
        ("workers", c_int64),
        ("float_modes", c_int64 * 8),  # The caller's fenv_t: how it rounds, and whether it flushes subnormals.
        ("slots", WorkerSlot * MAX_THREADS),
    )


class Exchange(ctypes.Structure):
    """How the CPython entry reads the arrays of a library that has DLPack's C exchange API."""

    _fields_ = (
        ("type", c_void_p),
        ("other_type", c_void_p),
        ("view", c_void_p),
        ("current_stream", c_void_p),
        ("is_lazy", c_void_p),  # A Python callable: whether an array's memory differs from its values. May be null.
        # Where an array's storage can change under it, else null. Each is (handle, int64 *) and gives 0 on success.
        ("address", c_void_p),
        ("storage_offset", c_void_p),  # In elements.
        ("storage_bytes", c_void_p),
        ("handle", c_int64),  # How far past an array's object its handle lies.
    )


class LaunchConfig(ctypes.Structure):
    """CUlaunchConfig."""

    _fields_ = (
        ("grid", c_uint32 * 3),
        ("block", c_uint32 * 3),
        ("shared_bytes", c_uint32),
        ("stream", c_void_p),
        ("attributes", c_void_p),
        ("attribute_count", c_uint32),
    )


class LaunchAttribute(ctypes.Structure):
    """CUlaunchAttribute."""

    _fields_ = (("id", c_int64), ("value", c_uint32 * 16))


class KernelNode(ctypes.Structure):
    """CUDA_KERNEL_NODE_PARAMS_v2."""

    _fields_ = (
        ("function", c_void_p),
        ("grid", c_uint32 * 3),
        ("block", c_uint32 * 3),
        ("shared_bytes", c_uint32),
        ("parameters", c_void_p),
        ("_unused", c_void_p * 3),
    )


class Taped(ctypes.Structure):
    """A launch on a tape. Its arguments and its tensor maps follow, each with room for `capacity` members."""

    _fields_ = (
        ("node", c_void_p),
        ("is_stale", c_int64),  # Whether the node has other values.
        ("size", c_int64),  # In bytes, with all that follows.
        *((name, c_int64) for name in ("number", "grid", "threads", "cluster", "shared_bytes")),
        *((name, c_int64) for name in ("count", "map_count", "capacity", "members")),
    )


class Replay(ctypes.Structure):
    """One sequence of kernels on one stream."""

    _fields_ = (
        ("key", c_int64),
        ("used", c_int64),  # The number of its last call.
        ("steady", c_int64),  # How many calls in a row were.
        ("tape", c_void_p),
        ("graph", c_void_p),
        ("instance", c_void_p),
    )


GRAPH_FUNCTIONS = {
    "create": "cuGraphCreate",
    "add": "cuGraphAddKernelNode_v2",
    "set_attribute": "cuGraphKernelNodeSetAttribute",
    "connect": "cuGraphAddDependencies_v2",
    "instantiate": "cuGraphInstantiateWithFlags",
    "update": "cuGraphExecKernelNodeSetParams_v2",
    "launch": "cuGraphLaunch",
    "destroy_instance": "cuGraphExecDestroy",
    "destroy": "cuGraphDestroy",
}


class Replays(ctypes.Structure):
    """The CUDA graphs that a function keeps. One call at a time uses them."""

    _fields_ = (
        *((name, c_void_p) for name in GRAPH_FUNCTIONS),
        ("lock", c_int64),
        ("defers", c_int64),  # Whether launches are only taped, as the last call could have been replayed.
        ("calls", c_int64),
        ("tapes", c_void_p),  # From calloc: the call's own, and then one for each that is kept.
        ("length", c_int64),  # Of the call's, in bytes.
        ("launches", c_int64),
        ("key", c_int64),  # A hash of its stream, its kernels and their clusters.
        ("kept", Replay * MAX_REPLAYS),
    )
