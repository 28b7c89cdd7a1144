"""pyproject.toml, constraints.txt and the conda environment agree with the code and with each other."""

import ast
import importlib.metadata
import re
import sys
import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]


def ranges(*lists):
    """The versions allowed for each distribution, without the narrower ranges for Intel Macs."""
    requirements = [Requirement(line) for lines in lists for line in lines if "platform_machine" not in line]
    return {canonicalize_name(requirement.name): requirement.specifier for requirement in requirements}


def libraries(statements):
    """The distributions that these statements import."""
    names = {alias.name for node in statements if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module for node in statements if isinstance(node, ast.ImportFrom) and not node.level}
    modules = {name.partition(".")[0] for name in names} - sys.stdlib_module_names - {"synsem", "compression"}
    # `compression.zstd` joins the standard library in Python 3.14, and its backport is installed only before that.
    known = {**importlib.metadata.packages_distributions(), "backports": ["backports.zstd"]}
    return {canonicalize_name(known.get(module, [module])[0]) for module in modules}


def test_every_import_is_declared():
    trees = [ast.parse(path.read_bytes()) for folder in ("src", "workflow") for path in (ROOT / folder).rglob("*.py")]
    on_import = libraries([node for tree in trees for node in tree.body])
    anywhere = libraries([node for tree in trees for node in ast.walk(tree)])
    for_users = [lines for extra, lines in EXTRAS.items() if extra != "dev"]
    assert "numba" in on_import and "gensim" not in on_import  # the newest Python has none
    assert not on_import - ranges(PROJECT["dependencies"]).keys()
    assert not anywhere - ranges(PROJECT["dependencies"], *for_users).keys()


def test_every_dependency_has_a_range_and_a_pin_within_it():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    assert all(re.fullmatch(r"[\w-]+==[\w.]+", line) for line in lines)
    pins = dict(line.split("==") for line in lines)
    for declared in (PROJECT["dependencies"], *EXTRAS.values()):
        for name, allowed in ranges(declared).items():
            assert ">=" in {bound.operator for bound in allowed}, f"{name} needs a lower bound"
            assert name == "torch" or (name in pins and pins[name] in allowed), f"{name}: run `make constraints`"


def test_the_conda_environment_has_the_same_ranges():
    entries = yaml.safe_load((ROOT / "workflow/envs/synsem.yaml").read_text())["dependencies"]
    listed = ranges(*(entry["pip"] if isinstance(entry, dict) else [entry] for entry in entries if entry != "pip"))
    extras = [EXTRAS[name] for name in ("spacy", "stanza", "segment", "hub", "parquet")]
    wanted = ranges(PROJECT["dependencies"], *extras, ["python" + PROJECT["requires-python"]])
    renamed = {"matplotlib": "matplotlib-base", "torch": "pytorch"}
    for name in ("snakemake", "snakemake-interface-logger-plugins", "gensim"):  # no job imports them from here
        del wanted[name]
    assert listed == {renamed.get(name, name): allowed for name, allowed in wanted.items()}
