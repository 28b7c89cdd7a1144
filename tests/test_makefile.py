"""How `make` chooses and keeps its Python. Other Pythons and systems are imitated, and nothing is installed."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
INTEL_MAC = ("Darwin", "x86_64")

# Runs scripts as the given version on the given system. Its `-m venv` copies it, and its `-m pip` makes an idle uv.
PYTHON = """#!{real} -S
import os, platform, runpy, shutil, sys
if sys.argv[1:3] == ["-m", "venv"]:
    if "--clear" in sys.argv:
        shutil.rmtree(sys.argv[-1])
    os.makedirs(sys.argv[-1] + "/bin", exist_ok=True)
    open(sys.argv[-1] + "/pyvenv.cfg", "w").close()
    shutil.copy(__file__, sys.argv[-1] + "/bin/python")
    shutil.copy(__file__, sys.argv[-1] + "/bin/python3")
elif sys.argv[1:3] == ["-m", "pip"]:
    if sys.argv[-1] == "uv":
        os.symlink({true!r}, os.path.dirname(__file__) + "/uv")
else:
    sys.version_info, sys.argv = {version}, sys.argv[1:]
    platform.system, platform.machine = (lambda: {system[0]!r}), (lambda: {system[1]!r})
    runpy.run_path(sys.argv[0], run_name="__main__")
"""

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    (tmp_path / "tools").mkdir()
    for name in ("Makefile", "pyproject.toml", "constraints.txt", "tools/environment.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    for name in ("MAKEFLAGS", "VENV", "PYTHON"):
        monkeypatch.delenv(name, raising=False)


def install_python(version, system=("Linux", "x86_64")):
    real = os.path.realpath(sys.executable)
    Path("python3").write_text(PYTHON.format(real=real, true=shutil.which("true"), version=version, system=system))
    Path("python3").chmod(0o755)


def make(venv=".venv"):
    return subprocess.run(["make", f"VENV={venv}", f"{venv}/.installed"], capture_output=True, text=True)


def old_environment(venv):
    install_python((3, 9))
    subprocess.run(["python3", "-m", "venv", venv], check=True)
    subprocess.run([f"{venv}/bin/python", "-m", "pip", "install", "uv"], check=True)


@pytest.mark.parametrize(
    ("version", "system", "message"),
    [((3, 9), ("Linux", "x86_64"), "Python 3.11 or newer"), ((3, 14), INTEL_MAC, "Python 3.13 or older")],
)
def test_an_unsuitable_python_is_refused_before_anything_is_made(version, system, message):
    install_python(version, system)
    done = make()
    assert done.returncode != 0 and message in done.stderr and "make PYTHON=" in done.stderr
    assert not Path(".venv").exists()


def test_an_environment_of_an_old_python_is_made_again_once():
    old_environment(".venv")
    install_python((3, 12))
    assert make().returncode == 0
    assert "(3, 12)" in Path(".venv/bin/python").read_text() and Path(".venv/bin/uv").exists()
    assert Path(".venv/pins.txt").read_text() == Path("constraints.txt").read_text()
    assert "up to date" in make().stdout


def test_an_environment_that_the_user_named_is_left_alone():
    old_environment("mine")
    install_python((3, 12))
    done = make("mine")
    assert done.returncode != 0 and "Delete mine first" in done.stdout
    assert "(3, 9)" in Path("mine/bin/python").read_text()


def test_an_intel_mac_gets_the_last_numba_that_has_wheels_for_it():
    install_python((3, 13), INTEL_MAC)
    assert make().returncode == 0
    left_out = set(Path("constraints.txt").read_text().split()) - set(Path(".venv/pins.txt").read_text().split())
    assert {pin.partition("==")[0] for pin in left_out} == {"llvmlite", "numba", "numpy"}
    declared = map(Requirement, tomllib.loads(Path("pyproject.toml").read_text())["project"]["dependencies"])
    (narrowed,) = [one for one in declared if one.name == "numba" and one.marker]
    assert narrowed.marker.evaluate({"sys_platform": "darwin", "platform_machine": "x86_64"})
    assert not narrowed.marker.evaluate({"sys_platform": "darwin", "platform_machine": "arm64"})
    assert "0.62.1" in narrowed.specifier and "0.63.0" not in narrowed.specifier
