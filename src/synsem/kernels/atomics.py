"""What threads need to wait for each other inside a kernel: atomic counters, and a way to yield the core."""

import ctypes
import sys
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

# Kernels call the system's function under this name, which is bound anew in each process. So cached code stays valid.
YIELD_SYMBOL = "synsem_yield_thread"


def bind_yield() -> None:
    """Bind YIELD_SYMBOL to the function with which this operating system lets another thread run."""
    if sys.platform == "win32":
        function = ctypes.WinDLL("kernel32").SwitchToThread
    else:
        function = ctypes.CDLL(None).sched_yield
    llvm.add_symbol(YIELD_SYMBOL, ctypes.cast(function, ctypes.c_void_p).value)


bind_yield()


@intrinsic
def yield_thread(_: Any) -> Any:
    """Let another thread have this core."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(ir.IntType(32), [])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, YIELD_SYMBOL), [])

    return types.int32(), build


def _atomic(operation: str) -> Any:
    @intrinsic
    def change(_: Any, counters: Any, index: Any, value: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            data = context.make_array(counters)(context, builder, arguments[0]).data
            return builder.atomic_rmw(operation, builder.gep(data, [arguments[1]]), arguments[2], "acq_rel")

        return types.int64(counters, types.intp, types.int64), build

    return change


# Both change an element of an int64 array, and return its old value.
atomic_add, atomic_swap = _atomic("add"), _atomic("xchg")


@intrinsic
def atomic_read(_: Any, counters: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(counters)(context, builder, arguments[0]).data
        return builder.load_atomic(builder.gep(data, [arguments[1]]), "acquire", 8)

    return types.int64(counters, types.intp), build
