"""The order of the library's folders, the files that are derived from its declarations, and the docs' links."""

import ast
import importlib.util
import itertools
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import jsonschema
import pytest
import yaml
from markdown_it import MarkdownIt

from synsem.common.code import PACKAGE

ROOT = Path(__file__).parents[1]
ARCHITECTURE = (ROOT / "CONTRIBUTING.md").read_text()
FOLDERS = re.findall(r"^\| `(\w+)/` \|", ARCHITECTURE, re.MULTILINE)
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("config/*.md"), *ROOT.glob("docs/**/*.md")])


def imports(path):
    nodes = list(ast.walk(ast.parse(path.read_text())))
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {f"{n.module}.{alias.name}" for n in nodes if isinstance(n, ast.ImportFrom) for alias in n.names}


def test_every_module_has_a_home_that_the_docs_list():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(FOLDERS)
    assert {path.name for path in PACKAGE.glob("*.py")} == {"__init__.py", "__main__.py"}


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_imports_only_from_those_above_it(folder):
    barred = ("snakemake", *(f"synsem.{later}" for later in FOLDERS[FOLDERS.index(folder) + 1 :]))
    if folder == "vectors":
        barred += ("numba", "synsem.kernels")
    for path in (PACKAGE / folder).rglob("*.py"):
        assert not [name for name in imports(path) if name.startswith(barred)], path


def test_help_imports_nothing_slow():
    code = "import sys, synsem.cli.main; print({'numpy', 'pydantic', 'yaml'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_worked_examples_are_the_tested_ones():
    toys = list((ROOT / "tests/toys").rglob("*.py"))
    assert len(toys) == 4 and all(toy.read_text() in ARCHITECTURE for toy in toys)


def test_the_schema_and_the_manual_are_current():
    spec = importlib.util.spec_from_file_location("reference", ROOT / "tools/reference.py")
    spec.loader.exec_module(reference := importlib.util.module_from_spec(spec))
    assert reference.schema() == reference.SCHEMA.read_text(), "Run `make reference`."
    assert reference.manual() == reference.MANUAL.read_text(), "Run `make reference`."


def test_the_schema_takes_the_presets_and_refuses_a_misspelt_setting():
    schema = yaml.safe_load((ROOT / "workflow/schemas/config.schema.yaml").read_text())
    for preset in (ROOT / "config").glob("*.yaml"):
        jsonschema.validate(yaml.safe_load(preset.read_text()), schema)
    with pytest.raises(jsonschema.ValidationError, match="windoe"):
        jsonschema.validate({"training": {"words": {"windoe": 7}}}, schema)


def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """The headings of a page, as GitHub names them in links."""
    titles = [title.content for start, title in itertools.pairwise(parsed(page)) if start.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_links_of_the_docs_resolve(page):
    parts = [part for token in parsed(page) for part in token.children or ()]
    links = [part.attrs[name] for part in parts for name in ("href", "src") if name in part.attrs]
    for link in links:
        if not (address := urlsplit(link)).scheme:
            target = page.parent / unquote(address.path) if address.path else page
            assert target.exists(), link
            assert not address.fragment or address.fragment in anchors(target), link


def test_the_pages_that_the_code_names_exist():
    folders = ("benchmarks", "config", "profiles", "src", "tools", "workflow")
    files = [path for name in folders for path in (ROOT / name).rglob("*") if path.suffix in (".py", ".smk", ".yaml")]
    named = {page for path in files for page in re.findall(r"\bdocs/[\w/-]+\.md", path.read_text(encoding="utf-8"))}
    assert named and not [page for page in named if not (ROOT / page).exists()]


def test_the_readme_and_the_result_pages_agree():
    spec = importlib.util.spec_from_file_location("publish", ROOT / "tools/publish.py")
    spec.loader.exec_module(publish := importlib.util.module_from_spec(spec))
    readme, page = publish.README.read_text(), (publish.PAGES / "claims.md").read_text().splitlines()
    assert publish.readme() == readme, "Run `make results`."
    rows = re.findall(r"^\| (?:MS15|H14): (.*) \|$", readme, re.MULTILINE)
    assert len(rows) >= 10
    for headline, _, *cells in (row.split(" | ") for row in rows):
        verdicts = [line.split(" | ")[1] for line in page if f". {headline} |" in line]
        assert verdicts == [cell.rpartition(": ")[0] for cell in cells if cell], headline
