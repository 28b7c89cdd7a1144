"""The list of resources, and where a copy of each may already lie."""

import functools
import os
import sys
from pathlib import Path
from typing import Any

import platformdirs
import yaml

from synsem.common.files import PathLike, project_root

Resource = dict[str, Any]

# `make` unpacks gensim's wheel here, for its test data, on a Python where gensim does not install.
GENSIM_DATA = Path(sys.prefix, "share", "synsem")


@functools.cache
def resources() -> dict[str, Resource]:
    text = (project_root() / "resources" / "sources.yaml").read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def installed_copy(resource: Resource) -> Path | None:
    """For a resource that is part of gensim, the copy in this Python environment, if there is one."""
    folders = [str(GENSIM_DATA), *sys.path] if resource["file"].startswith("gensim/") else []
    return next((path for folder in folders if (path := Path(folder, resource["file"])).is_file()), None)


def user_downloads() -> Path:
    """Where commands outside the workflow keep downloads: the project's folder if they run in one."""
    project = Path("resources", "downloads")
    return project if project.is_dir() else Path(platformdirs.user_cache_dir("synsem"), "downloads")


def local_copies(resource: Resource, downloads: PathLike) -> list[Path]:
    """The copies that exist, unchecked: the mirror's, the downloaded one, then gensim's or NLTK's own."""
    folders = [os.environ.get("SYNSEM_MIRROR"), downloads]
    paths = [Path(folder, resource["file"]) for folder in folders if folder]
    if installed := installed_copy(resource):
        paths.append(installed)
    if (inner := resource["file"].removeprefix("nltk_data/")) != resource["file"]:
        homes = [*os.environ.get("NLTK_DATA", "").split(os.pathsep), os.path.expanduser("~/nltk_data")]
        paths += [Path(home, inner) for home in homes if home]
        paths = [form for path in paths for form in (path, path.with_suffix(""))]  # NLTK may unzip its data
    return [path for path in paths if path.exists()]
