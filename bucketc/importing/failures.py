"""The boundary of an importer, which only bucketc's own errors cross."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from bucketc.errors import Error, InternalError


@contextmanager
def own_errors(failure: str, kind: type[Error] = InternalError) -> Iterator[None]:
    """Any other exception becomes the cause of one of `kind`."""
    try:
        yield
    except (Error, MemoryError):
        raise
    except Exception as error:
        raise kind(f"{failure} ({type(error).__name__}: {error})") from error
