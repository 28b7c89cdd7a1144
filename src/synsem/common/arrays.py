"""Writes a .npy file whose number of rows is not known at the start."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from synsem.common.files import PathLike, replacing


@contextmanager
def growing(path: PathLike, dtype: DTypeLike, columns: int) -> Iterator[Callable[[ArrayLike], object]]:
    """Yield a function that appends rows, which may be given as one flat list."""
    kind = np.dtype(dtype)
    header = {"descr": kind.str, "fortran_order": False, "shape": (0, columns)}
    with replacing(path) as draft, draft.open("wb") as out:
        np.lib.format.write_array_header_1_0(out, header)  # NumPy pads it, so that it can be rewritten in place
        start = out.tell()
        yield lambda rows: out.write(np.ascontiguousarray(rows, kind).data)
        count = (out.tell() - start) // (kind.itemsize * columns)
        out.seek(0)
        np.lib.format.write_array_header_1_0(out, header | {"shape": (count, columns)})
