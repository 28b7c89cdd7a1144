"""Tunes Python's garbage collector, in the processes that are synsem's own."""

import atexit
import gc


def collect_rarely() -> None:
    """Libraries and vocabularies make many objects and little garbage. Searching them takes a tenth of a short job."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # spares the last search, as the process ends
