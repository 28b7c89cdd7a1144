"""Digests of the code behind a result, so that a job reruns when that code changes and at no other time."""

import ast
import contextlib
import functools
import hashlib
import importlib.metadata
import sys
from collections.abc import Collection
from pathlib import Path

import platformdirs

from synsem.common.errors import SynsemError
from synsem.common.files import digest_file, digest_value, read_json, write_json

PACKAGE = Path(__file__).resolve().parents[1]
_DISTRIBUTIONS = {"yaml": "pyyaml", "markdown_it": "markdown-it-py"}
# These libraries and modules cannot change a number. Settings can, but they are tracked by their values.
_INERT_LIBRARIES = {"filelock", "joblib", "platformdirs", "psutil", "pydantic", "snakemake", "torch", "tqdm"}
_INERT_MODULES: tuple[str, ...] = ("synsem.common.", "synsem.models.model", "synsem.plan.", "synsem.training.memory")
_INERT_MODULES += ("synsem.vectors.parsed_embedding",)  # no job uses it, and it would tie every score to the parsers

Code = str | Path  # the name of one of our modules, or the path of a script


def _path(code: Code) -> Path | None:
    if isinstance(code, Path):
        return code
    stem = PACKAGE.joinpath(*code.split(".")[1:])
    return next((path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()), None)


def _matters(node: ast.AST) -> bool:
    """False for a docstring, an import (which is followed instead) and a class that declares settings."""
    if isinstance(node, ast.Expr):
        return not isinstance(node.value, ast.Constant)
    if isinstance(node, ast.ClassDef):
        return not node.name.endswith("Settings")
    return not isinstance(node, ast.Import | ast.ImportFrom)


def _inert(name: str) -> bool:
    return (name.startswith(_INERT_MODULES) and ".jit" not in name) or name.partition(".")[0] in _INERT_LIBRARIES


def _analyse(source: bytes) -> tuple[str, list[str]]:
    tree, imports = ast.parse(source), set()
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Import):
            imports |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imports |= {str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = list(filter(_matters, node.body))
    names = sorted(name for name in imports if not _inert(name))
    return digest_value([ast.unparse(tree), names]), names


@functools.cache
def _scan(code: Code) -> tuple[str, list[str]]:
    """Return the digest of a module's syntax tree, and its imports. The answer is cached on disk, for speed."""
    path = _path(code)
    assert path, code
    key = hashlib.sha256(Path(__file__).read_bytes() + path.read_bytes()).hexdigest()
    cached = Path(platformdirs.user_cache_dir("synsem"), "code", key)
    try:
        digest, imports = read_json(cached)
    except (OSError, ValueError):
        digest, imports = _analyse(path.read_bytes())
        with contextlib.suppress(SynsemError):
            write_json(cached, [digest, imports])
    template = path.with_suffix(".html")
    return digest + (digest_file(template) if template.exists() else ""), imports


def _closure(code: Collection[Code], ignoring: Collection[str]) -> tuple[set[Code], set[str]]:
    """The given code with all of ours that it imports, however indirectly; and the libraries that these import."""
    ours, libraries, waiting = set(code), set(), list(code)
    while waiting:
        for name in _scan(waiting.pop())[1]:
            if not name.startswith("synsem."):
                libraries.add(name.partition(".")[0])
            elif name not in ours and name not in ignoring and _path(name):
                ours.add(name)
                waiting.append(name)
    return ours, libraries - sys.stdlib_module_names - {"synsem", *ignoring}


def code_digest(*code: Code, ignoring: Collection[str] = ()) -> str:
    """A digest of some code and all that it imports. Comments, docstrings and layout do not change it."""
    return digest_value(sorted(_scan(one)[0] for one in _closure(code, ignoring)[0]))


@functools.cache
def version(library: str) -> str | None:
    try:
        return importlib.metadata.version(_DISTRIBUTIONS.get(library, library))
    except importlib.metadata.PackageNotFoundError:
        return None


def library_versions(*code: Code, ignoring: Collection[str] = ()) -> dict[str, str]:
    return {name: found for name in sorted(_closure(code, ignoring)[1]) if (found := version(name))}
