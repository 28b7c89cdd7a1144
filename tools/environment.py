"""Helps the Makefile to set up its virtual environment. It must run on Pythons that are too old for synsem.

`check` fails with a message unless synsem installs on this Python. `pins` prints the pins that hold on it.
"""

import platform
import sys

OLDEST_PYTHON = (3, 11)
# The last wheels for Intel Macs are of llvmlite 0.45 and Numba 0.62, which needs NumPy below 2.4.
# pyproject.toml's bounds choose those there.
NEWEST_PYTHON_ON_INTEL_MACS = (3, 13)
UNPINNED_ON_INTEL_MACS = ("llvmlite", "numba", "numpy")


def is_intel_mac():
    """An Intel build of Python counts as one on Apple silicon too, since it takes the same wheels."""
    return platform.system() == "Darwin" and platform.machine() == "x86_64"


def check():
    version = tuple(sys.version_info[:2])
    if version < OLDEST_PYTHON:
        need = "synsem needs Python {}.{} or newer".format(*OLDEST_PYTHON)
    elif is_intel_mac() and version > NEWEST_PYTHON_ON_INTEL_MACS:
        need = "On an Intel Mac, Numba needs Python {}.{} or older".format(*NEWEST_PYTHON_ON_INTEL_MACS)
    else:
        return
    found = "{} is Python {}.{}".format(sys.executable, *version)
    sys.exit(need + ", and " + found + ". Name another, as in: make PYTHON=python3.12")


def pins():
    unpinned = UNPINNED_ON_INTEL_MACS if is_intel_mac() else ()
    with open("constraints.txt") as constraints:
        for line in constraints:
            if line.partition("==")[0] not in unpinned:
                sys.stdout.write(line)


if __name__ == "__main__":
    commands = {"check": check, "pins": pins}
    commands[sys.argv[1]]()
