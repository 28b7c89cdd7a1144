"""Writes a .npy file whose number of rows is not known at the start."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from synsem.common.paths import PathLike
from synsem.io.files import replacing


@contextmanager
def growing(path: PathLike, dtype: DTypeLike, *row_shape: int) -> Iterator[Callable[[ArrayLike], None]]:
    """Yield a function that appends rows of this shape. With no shape, the array has one dimension."""
    kind, count = np.dtype(dtype), 0

    def write_header() -> None:  # NumPy pads it, so that it can be rewritten in place
        header = {"descr": kind.str, "fortran_order": False, "shape": (count, *row_shape)}
        np.lib.format.write_array_header_1_0(out, header)

    def append(rows: ArrayLike) -> None:
        nonlocal count
        array = np.ascontiguousarray(rows, kind)
        out.write(array.data)
        count += len(array)

    with replacing(path) as draft, draft.open("wb") as out:
        write_header()
        yield append
        out.seek(0)
        write_header()
