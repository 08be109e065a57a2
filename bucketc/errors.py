"""The errors raised on purpose. Each is also the builtin that a caller would catch."""


class Error(Exception):
    """The base of every error that bucketc raises on purpose."""


class ShapeError(Error, ValueError):
    """A shape, size or range is wrong."""


class OptionError(Error, ValueError):
    """An option has a value that it cannot take."""


class DTypeError(Error, TypeError):
    """A dtype is wrong."""


class ArgumentError(Error, TypeError):
    """An argument is missing, repeated or of the wrong type."""


class TraceError(Error, TypeError):
    """Traced code asked for a value that is known only at run time."""


class IndexingError(Error, IndexError):
    """An index is malformed or out of range."""


class AxisError(ShapeError, IndexError):
    """An axis is out of range. As in NumPy, it is both a ValueError and an IndexError."""


class ScalarRangeError(Error, OverflowError):
    """A Python integer does not fit the dtype that it meets."""


class SizeOverflowError(ShapeError, OverflowError):
    """A size passes 64 bits, or a tensor has more elements than can be addressed."""


class UnsupportedError(Error, NotImplementedError):
    """The program is valid, but bucketc cannot compile it."""


class PlacementError(Error, ValueError):
    """An array is on a device, or overlaps memory, that the call cannot use."""


class OrderError(Error, ValueError):
    """The events of a list of operations could hang, or leave two uses of a tensor in no order."""


class FormatError(Error, ValueError):
    """A stored graph, artifact, shape log or tuning file is damaged, or in a format that is not known."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """It is not there."""


class MissingPackageError(Error, ImportError):
    """An optional dependency is not installed."""


class OutOfMemoryError(Error, MemoryError, RuntimeError):
    """A call's results or scratch memory do not fit."""


class DeviceError(Error, RuntimeError):
    """The GPU, its driver or its compiler is missing or failed."""


class BuildError(Error, RuntimeError):
    """A file cannot be built."""


class SharedMemoryError(BuildError):
    """A kernel with users' code in it declares too much."""


class InternalError(Error, RuntimeError):
    """One of the compiler's own checks failed: a bug in bucketc."""


class VerificationError(InternalError):
    """A compiled function and the evaluator disagree."""
