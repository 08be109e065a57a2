"""What the native entry tells Python of the sizes that a call has read from its data."""

from __future__ import annotations

from collections.abc import Callable

from bucketc.errors import InternalError, SizeOverflowError
from bucketc.ir.abi import Status
from bucketc.ir.signature import Signature
from bucketc.symbolic.sizes import Atom

TOO_LARGE = (
    "at these sizes a tensor would have more elements than can be addressed or launched, or a size would pass 64 bits."
)


def reporter(signature: Signature, seen: dict[Atom, int] | None = None) -> Callable[[bytes], None]:
    """It takes the words of a `SizeReport`, and raises if the sizes were refused. Otherwise it notes them in `seen`."""

    def report(words: bytes) -> None:
        status, stage, *given = memoryview(words).cast("q")
        known = [*signature.ranges, *(dim for each in signature.stages[:stage] for dim in each.ranges)]
        values = dict(zip(known, given, strict=False))
        if status == Status.OK and seen is not None:
            seen.update(values)
        if Status.FAULT < status < Status.OK:
            signature.stages[stage - 1].check(values)
            if status == Status.TOO_LARGE:
                raise SizeOverflowError(TOO_LARGE)
            raise InternalError(f"the dispatcher ended with {Status(status).name} on sizes that passed every check.")

    return report
