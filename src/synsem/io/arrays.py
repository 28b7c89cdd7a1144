"""NumPy's .npy files: writing one whose number of rows is not known at the start, and mapping one into memory."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from synsem.common.paths import PathLike
from synsem.io.files import replacing


@contextmanager
def growing(path: PathLike, dtype: DTypeLike, *row_shape: int) -> Iterator[Callable[[ArrayLike], None]]:
    """Yield a function that appends rows of this shape. With no shape, the array has one dimension."""
    row_count = 0

    def write_header() -> None:  # NumPy pads it, so that it can be rewritten in place
        header = {"descr": np.dtype(dtype).str, "fortran_order": False, "shape": (row_count, *row_shape)}
        np.lib.format.write_array_header_1_0(out, header)

    def append(rows: ArrayLike) -> None:
        nonlocal row_count
        array = np.ascontiguousarray(rows, dtype)
        out.write(array.data)
        row_count += len(array)

    with replacing(path) as draft, draft.open("wb") as out:
        write_header()
        yield append
        out.seek(0)
        write_header()


def map_array(path: PathLike) -> np.ndarray:
    """A read-only, memory-mapped array that does not know its file's name.

    joblib sends an `np.memmap`, or any view of one, to its workers as a file name. By then another array may have it.
    """
    return np.asarray(memoryview(np.load(path, mmap_mode="r")))
