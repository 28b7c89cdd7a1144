"""Finds the files in a folder, without the hidden ones and without what synsem itself has written there."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from synsem.common.errors import SynsemError
from synsem.common.files import PathLike, is_model
from synsem.text.skipping import Skipped

Source = PathLike | Sequence[PathLike]  # one path or several
STANDARD_INPUT = "-"
_SCRATCH = re.compile(r"\..*\.(work|lock|checkpoint)|\.part-.*")  # of a run that is in progress


def paths(source: Source) -> list[str]:
    return [os.path.expanduser(path) for path in ([source] if isinstance(source, str | os.PathLike) else source)]


def is_hidden(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name == "__MACOSX"


def is_output(folder: Path) -> bool:
    """Whether a folder is a stored model, or the workflow's results or downloads. Its name alone never decides."""
    folder = folder.absolute()
    return (
        is_model(folder)
        or all(os.path.isdir(folder / name) for name in ("logs", "provenance"))
        or (folder.name == "results" and os.path.isdir(folder.parent / ".snakemake"))
        or (folder.match("resources/downloads") and os.path.isdir(folder.parents[1] / ".snakemake"))
    )


def list_files(path: PathLike, skipped: Skipped | None = None) -> list[Path]:
    """The file itself, or the files below a folder in name order. A folder that links lead to is listed once."""
    root, skipped = Path(os.path.expanduser(path)), skipped or Skipped()
    if not root.exists():
        raise SynsemError(f"{root} does not exist. Check the path.")
    if not root.is_dir():
        return [root]
    found: list[Path] = []
    seen = {root.resolve()}

    def visit(folder: Path) -> None:
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            child = folder / entry.name
            if is_hidden(entry.name):
                if not _SCRATCH.fullmatch(entry.name):
                    skipped.add(child, "hidden")
            elif os.path.isfile(entry):
                found.append(child)
            elif not os.path.isdir(entry):
                skipped.add(child, "a broken link or a special file")
            elif is_output(child):
                skipped.add(child, "written by synsem")
            elif (real := child.resolve()) in seen or folder.resolve().is_relative_to(real):
                skipped.add(child, "a second way into a folder")
            else:
                seen.add(real)
                visit(child)

    try:
        visit(root)
    except OSError as error:
        raise SynsemError(f"{error.filename} cannot be read ({error.strerror}). Check its permissions.") from None
    if not found:
        raise SynsemError(f"The folder {root} holds no files. Check the path. {skipped}".strip())
    return found
