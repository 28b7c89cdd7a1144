"""Atomic writes: an output is replaced whole or not at all, through any links, and keeps its permissions."""

import errno
import json
import os
import shutil
import stat
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.io import workspaces
from synsem.io.switching import switch
from synsem.io.workspaces import clear_abandoned, workspace

Check = Callable[[Path], object]  # raises an error if what lies at a path must not be replaced

_CONTENTS = "."  # the subject of a workspace that lies inside the folder that it writes
_MAX_LINKS = 40  # in a chain, as in Linux
_DISK_ROOT = "lost+found"  # an empty, newly mounted disk has this folder


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def is_model(folder: Path) -> bool:
    """Whether a folder looks like a stored model. That is enough to keep out of it, but not to replace it."""
    return all(os.path.isfile(folder / name) for name in ("model.json", "vectors.npy"))


def contents(folder: Path) -> set[str]:
    """The names in a folder, other than synsem's workspaces and the file system's own."""
    return {name for name in os.listdir(folder) if name != _DISK_ROOT and not name.startswith(workspaces.PREFIX)}


@contextmanager
def _reporting_failure(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SynsemError(
            f"Could not make {path}: {error.strerror or error}. "
            "Check the path, its permissions and the free space, then run again."
        ) from error


def _named(path: PathLike) -> Path:
    return Path(path).expanduser().absolute()


def _target(path: PathLike) -> Path:
    """The place that a path leads to. What a killed write left there is cleared first, since that may be a link too."""
    place = _named(path)
    for _ in range(_MAX_LINKS):
        place = Path(os.path.normpath(Path(os.path.realpath(place.parent), place.name)))
        clear_abandoned(place.parent, place.name)
        if not place.is_symlink():
            clear_abandoned(place, _CONTENTS)
            return place
        place = place.parent / place.readlink()
    raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))


def _allowed_target(path: PathLike, inputs: Iterable[PathLike]) -> Path:
    """The target of a path, unless it is an input, a model's file, or something that must not be written."""
    target = _target(path)
    if is_model(target.parent):
        raise SynsemError(f"{path} lies in the folder of a model. Name a place outside it.")
    if not target.exists():
        return target
    for given in inputs:
        real = Path(given).expanduser().resolve()
        if real.exists() and any(target.samefile(place) for place in (real, *real.parents)):
            raise SynsemError(f"Writing {path} would replace {given}, which is being read. Name another place.")
    if not (target.is_file() or target.is_dir()):
        raise SynsemError(f"{path} is a device or a pipe. Name a file or a folder.")
    if not os.access(target, os.W_OK):
        raise SynsemError(f"{path} is read-only. Change its permissions, or name another place.")
    return target


def _refuse_mounted_file(path: PathLike, target: Path, space: Path) -> None:
    """Neither a rename nor a hard link can cross a mount point, and only the link can be tried without harm."""
    try:
        os.link(target, space / "probe")
    except OSError as error:
        if error.errno == errno.EXDEV:
            raise SynsemError(
                f"{path} is mounted on its own, so it cannot be replaced. Mount its folder, or name another file."
            ) from None
    else:
        (space / "probe").unlink()


def _refuse_second_writer(path: PathLike, target: Path, space: Path) -> None:
    in_use = clear_abandoned(target.parent, target.name) + clear_abandoned(target, _CONTENTS)
    if any(other != space for other in in_use):
        raise SynsemError(f"Another process is writing {path}. Wait for it, or name another place.")


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse, before any work is done, an output that cannot be written or would replace one of the `inputs`."""
    with _reporting_failure(path):
        target = _allowed_target(path, inputs)
        if target.is_dir():
            parent, subject = target, _CONTENTS
        else:
            parent, subject = target.parent, target.name
        while not parent.exists():
            parent = parent.parent
        if not parent.is_dir():
            raise SynsemError(f"Could not make {path}: {parent} is a file. Name another place.")
        with workspace(parent, subject) as space:
            if target.is_file():
                _refuse_mounted_file(path, target, space)


def _run_check(path: PathLike, check: Check | None) -> None:
    if check and _named(path).exists():
        check(_named(path))


def _finish(draft: Path, target: Path) -> None:
    """Flush a draft to the disk, and give it the group and the permissions of the file that it will replace."""
    if draft.is_symlink():
        return
    with draft.open("r+b") as handle:  # Windows can flush only through a handle that can write
        os.fsync(handle.fileno())
    if target.is_file():
        old = target.stat()
        with suppress(OSError):  # some file systems have no groups, and a user can give only their own
            if old.st_gid != draft.stat().st_gid:
                shutil.chown(draft, group=old.st_gid)
        with suppress(PermissionError):  # some have no permissions either
            draft.chmod(stat.S_IMODE(old.st_mode))


def _files_in(path: Path) -> list[Path]:
    """The path itself, or all the files below it. Links are not followed."""
    if path.is_symlink() or not path.is_dir():
        return [path]
    return [file for entry in sorted(path.iterdir()) for file in _files_in(entry)]


@contextmanager
def replacing_files(checks: Mapping[PathLike, Check | None], inputs: Iterable[PathLike] = ()) -> Iterator[list[Path]]:
    """As `replacing`, for files that belong together. `checks` has each one's path, and the drafts are in its order."""
    paths, inputs = list(checks), list(inputs)
    with _reporting_failure(paths[0]):
        targets = [_allowed_target(path, inputs) for path in paths]
        for path, target in zip(paths, targets, strict=True):
            _run_check(path, checks[path])
            if target.is_dir():
                raise SynsemError(f"{path} is a folder. Name a file.")
            target.parent.mkdir(parents=True, exist_ok=True)
        with workspace(targets[0].parent, targets[0].name) as space:
            if len(paths) > 1:
                _refuse_second_writer(paths[0], targets[0], space)
            for path, target in zip(paths, targets, strict=True):
                _refuse_mounted_file(path, target, space)
            (space / "drafts").mkdir()
            drafts = [space / "drafts" / Path(path).name for path in paths]

            yield drafts

            for path, draft, target in zip(paths, drafts, targets, strict=True):
                _finish(draft, target)
                _run_check(path, checks[path])
            if len(paths) > 1:
                switch(space, dict(zip(targets, drafts, strict=True)))
            elif drafts[0].is_symlink():  # a new link takes the place of an old link, and not of its file
                drafts[0].replace(_named(paths[0]))
            else:
                drafts[0].replace(targets[0])


def _replace_contents(space: Path, draft: Path, folder: Path, ours: Collection[str]) -> None:
    """Replace the entries of `folder` that are `ours` by those of `draft`. Its other entries stay where they are."""
    present = contents(folder)
    in_the_way = sorted(present.intersection(os.listdir(draft)).difference(ours))
    if in_the_way:
        raise SynsemError(f"{folder / in_the_way[0]} is not a file that synsem wrote. Move it away, then run again.")
    changes: dict[Path, Path | None] = {}
    for name in sorted(present.intersection(ours)):
        changes |= dict.fromkeys(_files_in(folder / name))
    for file in _files_in(draft):
        changes[folder / file.relative_to(draft)] = file
    for target in changes:
        if target.parent.resolve() != target.parent:
            raise SynsemError(f"{target.parent} is a link that synsem did not make. Move it away, then run again.")
    switch(space, changes)


@contextmanager
def _replacing_folder(
    path: PathLike, inputs: Iterable[PathLike], check: Check | None, ours: Callable[[Path], Collection[str]]
) -> Iterator[Path]:
    with _reporting_failure(path):
        target = _allowed_target(path, inputs)
        _run_check(path, check)
        if target.is_file():
            raise SynsemError(f"{path} is a file. Name a folder.")
        target.parent.mkdir(parents=True, exist_ok=True)
        # An existing folder may be a mount point, and its parent may be read-only, so the draft goes inside it.
        own_workspace = workspace(target, _CONTENTS) if target.exists() else workspace(target.parent, target.name)
        with own_workspace as space:
            _refuse_second_writer(path, target, space)
            draft = space / "drafts" / target.name
            draft.mkdir(parents=True)

            yield draft

            for file in _files_in(draft):
                _finish(file, target / file.relative_to(draft))
            _run_check(path, check)
            if target.exists():
                _replace_contents(space, draft, target, ours(target))
            else:
                draft.rename(target)


@contextmanager
def replacing(
    path: PathLike,
    folder: bool = False,
    *,
    inputs: Iterable[PathLike] = (),
    check: Check | None = None,
    ours: Callable[[Path], Collection[str]] = contents,
) -> Iterator[Path]:
    """Yield a draft to fill, which no other process shares. On success it is flushed, and takes the place of `path`.

    Args:
        folder: The draft is an empty folder, and not the name for a file.
        inputs: What the caller reads, which is never replaced.
        check: Raises an error if what lies at `path` must stay. It is asked first, and again before the replacement.
        ours: Gives the names that synsem wrote in an earlier folder. The others are kept.
    """
    if folder:
        with _replacing_folder(path, inputs, check, ours) as draft:
            yield draft
    else:
        with replacing_files({path: check}, inputs) as drafts:
            yield drafts[0]


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def json_text(value: Any) -> str:
    return json.dumps(value, indent=2, sort_keys=True, ensure_ascii=False) + "\n"


def write_json(path: PathLike, value: Any) -> None:
    write_text(path, json_text(value))


def read_json(path: PathLike) -> Any:
    return json.loads(Path(path).read_text(encoding="utf-8"))
