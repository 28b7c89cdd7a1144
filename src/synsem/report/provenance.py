"""How each result was made: its record, and a digest of its code, so that a job reruns just when that code changes.

The code of a job is its script and each function or class that the script can reach by name, in any of our modules.
The statements at the top level of those modules count too. Comments, docstrings, layout and type hints do not.
"""

import ast
import contextlib
import functools
import hashlib
import importlib.metadata
import pkgutil
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from synsem.common.digests import digest_file, digest_value
from synsem.common.errors import SynsemError
from synsem.io.files import read_json, write_json

PACKAGE = Path(__file__).resolve().parents[1]
_DISTRIBUTIONS = {"yaml": "pyyaml", "markdown_it": "markdown-it-py", "sklearn": "scikit-learn"}
# These lock, log, schedule, check options or carry bytes in and out. None can change a result.
_INERT = (
    *("filelock", "gensim", "joblib", "platformdirs", "psutil", "pydantic", "requests", "tqdm", "urllib3"),
    *(
        "synsem.common.progress",
        "synsem.report.provenance",
        "synsem.common.code",
        "synsem.io.web",
        "synsem.pipeline.job",
    ),
)
_TOP_LEVEL = ""

Code = str | Path  # the name of one of our modules, or the path of a script

_SMALL = 4 << 20  # larger inputs are known by the record of the job that made them


class _Piece(NamedTuple):
    """A function or class, a name that is imported, or all the other statements of a module."""

    digest: str
    uses: list[str]  # dotted names. One from the same module starts with the dot.


def _path(code: Code) -> Path | None:
    if isinstance(code, Path):
        return code
    stem = PACKAGE.joinpath(*code.split(".")[1:])
    return next((path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()), None)


def _runs(node: ast.AST) -> bool:
    """False for a docstring, an import (which is followed instead) and settings (which count by their values)."""
    if isinstance(node, ast.Expr):
        return not isinstance(node.value, ast.Constant)
    if isinstance(node, ast.ClassDef):
        return not node.name.endswith("Settings")
    return not isinstance(node, ast.Import | ast.ImportFrom)


def _piece_of(node: ast.stmt) -> str:
    """A decorator with arguments, such as Numba's `@overload(f)`, can put a function to work without its name."""
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return _TOP_LEVEL
    return _TOP_LEVEL if any(isinstance(one, ast.Call) and one.args for one in node.decorator_list) else node.name


def _names(node: ast.AST) -> Iterator[str]:
    """The names in some code, each with the attributes that follow it, as in `np.linalg.norm`."""
    head: ast.AST = node
    attributes = ""
    while isinstance(head, ast.Attribute):
        attributes = f".{head.attr}{attributes}"
        head = head.value
    if isinstance(head, ast.Name):
        yield head.id + attributes
    for child in ast.iter_child_nodes(head):
        yield from _names(child)


def _analyse(source: bytes) -> dict[str, _Piece]:
    tree, imported = ast.parse(source), defaultdict(list)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Import):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                imported[name].append(alias.name if alias.asname else name)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                imported[alias.asname or alias.name].append(f"{node.module}.{alias.name}")
        elif isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = list(filter(_runs, node.body))
    bodies: dict[str, ast.Module] = {_TOP_LEVEL: ast.Module([], [])}
    for statement in tree.body:
        bodies.setdefault(_piece_of(statement), ast.Module([], [])).body.append(statement)
    pieces = {name: _Piece("", targets) for name, targets in imported.items()}
    for name, body in bodies.items():
        uses = []
        for head, dot, rest in (used.partition(".") for used in _names(body)):
            uses += [target + dot + rest for target in imported.get(head, ())] + [f".{head}"] * (head in bodies)
        pieces[name] = _Piece(digest_value([ast.unparse(body), uses]), sorted(set(uses)))
    return pieces


@functools.cache
def _pieces(code: Code) -> dict[str, _Piece]:
    """A module's pieces by name. They are cached on disk, for speed."""
    path = _path(code)
    assert path, code
    key = hashlib.sha256(Path(__file__).read_bytes() + path.read_bytes()).hexdigest()
    cached = Path(platformdirs.user_cache_dir("synsem"), "code", key)
    try:
        pieces = {name: _Piece(*piece) for name, piece in read_json(cached).items()}
    except (OSError, ValueError):
        pieces = _analyse(path.read_bytes())
        with contextlib.suppress(SynsemError):
            write_json(cached, pieces)
    if (template := path.with_suffix(".html")).exists():
        pieces[template.name] = _Piece(digest_file(template), [])
        pieces[_TOP_LEVEL].uses.append(f".{template.name}")
    return pieces


def _whole(code: Code) -> list[tuple[Code, str]]:
    return [(code, name) for name, piece in _pieces(code).items() if piece.digest]


@functools.cache
def _located(dotted: str) -> list[tuple[Code, str]]:
    """The pieces that one of our dotted names stands for."""
    module, name = dotted, None
    while not _path(module):
        module, _, name = module.rpartition(".")
    return _whole(module) if name is None else [(module, name)]


def _registered(registry: Code, chosen: Collection[Code]) -> list[tuple[Code, str]]:
    """A registry finds every module in its folder. If some of those are `chosen`, the job uses no other."""
    folder = Path(str(_path(registry))).parent
    package = ".".join(folder.relative_to(PACKAGE.parent).parts)
    modules = [found.name for found in pkgutil.iter_modules([str(folder)], f"{package}.") if not found.ispkg]
    return [] if set(modules) & set(chosen) else [piece for module in modules for piece in _whole(module)]


@functools.cache
def reached(*code: Code, ignoring: tuple[str, ...] = ()) -> tuple[set[tuple[Code, str]], set[str]]:
    """The pieces that some code can reach, as module and name, and the libraries that they use."""
    ours, libraries = set(), set()
    waiting = [piece for one in code for piece in _whole(one)]
    skipped = tuple(f"{name}." for name in (*_INERT, *ignoring))
    while waiting:
        module, name = waiting.pop()
        name = name if name in _pieces(module) else _TOP_LEVEL
        if (module, name) in ours:
            continue
        ours.add((module, name))
        waiting.append((module, _TOP_LEVEL))
        for used in _pieces(module)[name].uses:
            if used.startswith("."):
                waiting.append((module, used[1:]))
            elif f"{used}.".startswith(skipped):
                continue
            elif used.startswith("synsem."):
                waiting += _located(used)
            else:
                libraries.add(used.partition(".")[0])
            if used == "synsem.common.registry.discover":
                waiting += _registered(module, code)
    return ours, libraries


def code_digest(*code: Code, ignoring: tuple[str, ...] = ()) -> str:
    """A digest of some code and all that it can reach, except the modules and libraries in `ignoring`."""
    return digest_value(sorted(_pieces(module)[name].digest for module, name in reached(*code, ignoring=ignoring)[0]))


@functools.cache
def version(library: str) -> str | None:
    if library == "unicodedata":  # Python's own tables decide what a letter is
        return unicodedata.unidata_version
    try:
        return importlib.metadata.version(_DISTRIBUTIONS.get(library, library))
    except importlib.metadata.PackageNotFoundError:
        return None


def library_versions(*code: Code, ignoring: tuple[str, ...] = ()) -> dict[str, str]:
    return {name: found for name in sorted(reached(*code, ignoring=ignoring)[1]) if (found := version(name))}


def record_path(result: str) -> Path:
    """The record of results/X is results/provenance/X.json."""
    return Path("results", "provenance", f"{Path(result).relative_to('results')}.json")


def write_record(job: dict[str, Any], inputs: list[str], outputs: list[str]) -> None:
    """Record a job beside the records of all the jobs that led to it."""
    upstream: dict[str, Any] = {}
    digests, known = {}, set[str]()  # a known input is described by a record upstream
    for path in (path for path in inputs if path not in known):
        file = Path(path, "model.json") if Path(path).is_dir() else Path(path)
        digests[path] = digest_file(file) if file.is_file() and file.stat().st_size < _SMALL else None
        if path.startswith("results/") and record_path(path).exists():
            earlier = read_json(record_path(path))
            upstream |= earlier.pop("upstream") | {earlier["outputs"][0]: earlier}
            known.update(output for record in upstream.values() for output in record["outputs"])
    for path in outputs:
        write_json(record_path(path), job | {"inputs": digests, "outputs": outputs, "upstream": upstream})
