"""A waiting thread yields its core with a function that its operating system has."""

import ctypes
import sys
from types import SimpleNamespace

import numba

from synsem.kernels import atomics


def test_on_windows_a_kernel_yields_with_switch_to_thread(monkeypatch):
    @ctypes.CFUNCTYPE(ctypes.c_int)
    def switch_to_thread():
        return 42

    libraries = {"kernel32": SimpleNamespace(SwitchToThread=switch_to_thread)}
    with monkeypatch.context() as patch:
        patch.setattr(atomics, "YIELD_SYMBOL", "yield_on_imitated_windows")  # so that other kernels keep theirs
        with monkeypatch.context() as windows:
            windows.setattr(sys, "platform", "win32")
            windows.setattr(ctypes, "WinDLL", libraries.get, raising=False)
            atomics.bind_yield()
        wait = numba.njit(lambda: atomics.yield_thread())
        assert wait() == 42
    assert "sched_yield" not in wait.inspect_llvm(())
