"""Paths, and the names that results show for them."""

import os
import re
from pathlib import Path

PathLike = str | os.PathLike[str]


def bare_name(path: PathLike) -> str:
    """A file's name less the endings of its format and compression, as results show it."""
    name = Path(os.path.abspath(path)).name
    return re.sub(r"(\.(txt|xml|tsv|csv|conllu|enju|zip|gz|bz2|xz))+$", "", name) or name


def project_root() -> Path:
    """The folder with the workflow, config and resource lists: inside the wheel, or the checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "_project" if (package / "_project").is_dir() else package.parents[1]
