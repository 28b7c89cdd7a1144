"""The library's modules form no circle, even through an import inside a function."""

import ast
import graphlib

from synsem.common.code import PACKAGE

MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


def test_no_modules_import_each_other():
    graph = {module: set(imported(path)) & MODULES.keys() for module, path in MODULES.items()}
    order = list(graphlib.TopologicalSorter(graph).static_order())  # a circle raises an error that lists it
    assert order.index("synsem.common.errors") < order.index("synsem.text.reader") < order.index("synsem.cli.main")
