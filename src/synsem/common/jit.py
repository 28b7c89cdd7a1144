"""The decorators that compile kernels with Numba and cache the machine code on disk.

Numba's own cache does not notice an edit to a helper in another file, and would run old code. So we give it a
separate folder for each kind of CPU and each digest (checksum) of the kernel's package and the shared helpers.
"""

import functools
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
import platformdirs

from synsem.common.code import source_files
from synsem.common.digests import digest_file, digest_value
from synsem.common.progress import log

_OPTIONS = {"nogil": True, "error_model": "numpy"}
SHARED_HELPERS = ("common/jit.py", "kernels", "pas/structures/layout.py")  # any package's kernels may use these


@functools.cache
def _cache_root() -> Path | None:
    cpu = numba.config.CPU_NAME or llvm.get_host_cpu_name()
    places = [Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("synsem"))]
    if hasattr(os, "getuid"):  # without it, as on Windows, we cannot tell whose a shared folder is
        places.append(Path(tempfile.gettempdir(), f"synsem-{os.getuid()}"))
    for base in places:
        try:
            base.mkdir(mode=0o700, parents=True, exist_ok=True)
            if base != places[0] and base.stat().st_uid != os.getuid():
                continue
            tempfile.TemporaryFile(dir=base).close()
        except OSError:
            continue
        return Path(base, "kernels", cpu)
    log.warning("No writable cache folder, so kernels compile on every run. Set NUMBA_CACHE_DIR.")
    return None


@functools.cache
def _package_digest(package: str) -> str:
    return digest_value([digest_file(file) for file in source_files(package, *SHARED_HELPERS)])[:16]


def _cached(function: Callable[..., Any], **options: Any) -> Any:
    root, before = _cache_root(), numba.config.CACHE_DIR
    if root:
        package = function.__module__.split(".")[1]
        numba.config.CACHE_DIR = str(root / _package_digest(package))
    try:
        return numba.njit(cache=root is not None, **_OPTIONS, **options)(function)
    finally:
        numba.config.CACHE_DIR = before


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that Python calls, and that may allocate arrays."""
    return _cached(function)


def hot_kernel(function: Callable[..., Any]) -> Any:
    """Like `kernel`, but the function may not allocate. That spares it counting references to shared arrays."""
    return _cached(function, _nrt=False)


def inline(function: Callable[..., Any]) -> Any:
    """Compile a helper into the kernels that call it. It may not allocate, and Python cannot call it."""
    wrappers = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(forceinline=True, _nrt=False, **wrappers, **_OPTIONS)(function)
