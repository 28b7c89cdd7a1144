"""Tunes Python's garbage collector, in the processes that are synsem's own."""

import atexit
import gc

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000  # Python's default is 700 to 2,000


def collect_rarely() -> None:
    """Libraries and vocabularies make many objects and little garbage. Searching them takes a tenth of a short job."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # spares the last search, as the process ends
