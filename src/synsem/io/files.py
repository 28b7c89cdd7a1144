"""Writes that land whole or not at all."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def is_model(folder: Path) -> bool:
    return all(os.path.isfile(folder / name) for name in ("model.json", "vectors.npy"))


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse an output that would take the place of one of the `inputs`, or of a model's file."""
    final = Path(path).expanduser().absolute()
    if is_model(final.parent):
        raise SynsemError(f"{path} lies in the folder of a model. Name a place outside it.")
    for given in inputs if final.exists() else ():
        real = Path(given).expanduser().resolve()
        if real.exists() and any(map(final.samefile, (real, *real.parents))):
            raise SynsemError(f"Writing {path} would replace {given}, which is being read. Name another place.")


def _swap_folder(draft: Path, final: Path, ours: Callable[[Path], Collection[str]]) -> None:
    """Put `draft` in the place of `final`. Whatever is not `ours` in the old folder moves to the new one."""
    for name in set(os.listdir(draft)) & set(os.listdir(final)) - set(ours(final)):
        raise SynsemError(f"{final / name} is not a file that synsem wrote. Move it away, then run again.")
    old = final.rename(draft.parent.with_name(f"{draft.parent.name}-old"))
    draft.rename(final)
    written = ours(old)
    for entry in list(old.iterdir()):
        if entry.name in written:
            remove(entry)
        else:
            entry.rename(final / entry.name)
    old.rmdir()


@contextmanager
def replacing(
    path: PathLike,
    folder: bool = False,
    *,
    inputs: Iterable[PathLike] = (),
    check: Callable[[Path], object] | None = None,
    ours: Callable[[Path], Collection[str]] = os.listdir,
) -> Iterator[Path]:
    """Yield a draft to fill, which no other process shares. On success it is synced and renamed to `path`.

    Args:
        folder: The draft is an empty folder, and not the name for a file.
        inputs: What the caller reads, which is never replaced.
        check: Raises an error if what lies at `path` must stay. It is asked first, and again before the renaming.
        ours: Gives the names of the files that synsem wrote in an earlier folder. The others are kept.
    """
    final = Path(os.path.abspath(os.path.expanduser(path)))
    try:
        check_output(path, inputs)
        if check and final.exists():
            check(final)
        final.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".part-", dir=final.parent) as private:
            draft = Path(private, final.name)
            if folder:
                draft.mkdir()
            yield draft
            for written in filter(Path.is_file, draft.iterdir() if folder else [draft]):
                with written.open("rb") as handle:
                    os.fsync(handle.fileno())
            if check and final.exists():
                check(final)
            if folder and final.is_dir():
                _swap_folder(draft, final, ours)
            else:
                draft.replace(final)
    except OSError as error:
        raise SynsemError(
            f"Could not make {path}: {error}. Check the free space and the permissions, then run again."
        ) from error


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: PathLike, value: Any) -> None:
    write_text(path, json.dumps(value, indent=2, sort_keys=True, ensure_ascii=False) + "\n")


def read_json(path: PathLike) -> Any:
    return json.loads(Path(path).read_text(encoding="utf-8"))
