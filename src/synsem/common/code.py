"""Which code made a result: a digest of synsem's own packages, and the versions of the libraries that they use."""

import ast
import functools
import importlib.metadata
from pathlib import Path

from synsem.common.digests import digest_file, digest_value

PACKAGE = Path(__file__).resolve().parents[1]


def source_files(*places: str) -> list[Path]:
    """The modules and templates in some packages, such as "pas/parsing". A place may also be one file."""
    files = []
    for place in places:
        path = PACKAGE / place
        files += [path] if path.is_file() else [*path.rglob("*.py"), *path.rglob("*.jinja")]
    return sorted(set(files))


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _without_docstrings(statements: list[ast.stmt]) -> list[ast.stmt]:
    for statement in statements:
        if isinstance(statement, ast.ClassDef | ast.FunctionDef):
            statement.body = _without_docstrings(statement.body)
    return [statement for statement in statements if not _is_docstring(statement)]


@functools.cache
def source_digest(file: Path) -> str:
    if file.suffix != ".py":
        return digest_file(file)
    module = ast.parse(file.read_bytes())
    module.body = _without_docstrings(module.body)
    return digest_value(ast.unparse(module))


@functools.cache
def code_digest(*places: str) -> str:
    """A digest of all the code in some packages. Comments, docstrings and layout do not count."""
    return digest_value({file.relative_to(PACKAGE).as_posix(): source_digest(file) for file in source_files(*places)})


@functools.cache
def version(library: str) -> str | None:
    """The installed version of a library, by its name on PyPI."""
    try:
        return importlib.metadata.version(library)
    except importlib.metadata.PackageNotFoundError:
        return None


def library_versions(*libraries: str) -> dict[str, str | None]:
    return {library: version(library) for library in libraries}
