"""Replaces several files in one step, so that a kill at any moment leaves all the old ones or all the new ones.

A rename replaces only one file. So each target first becomes a symbolic link to `current/N` in a workspace, where
`current` is a link to a folder of the old files. Pointing `current` at the new files then switches all the targets at
once, and `settle` turns them back into plain files. The targets' own folder is never moved, so it may be a mount point
or a shell's working directory, and it keeps its permissions and its other files.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_TARGETS = "targets.json"  # lists the targets, relative to the workspace; the Nth one's files are old/N and new/N


def _link_text(workspace: Path, number: int, target: Path) -> str:
    return os.path.relpath(workspace / "current" / str(number), target.parent)


def _put_link(workspace: Path, place: Path, text: str) -> None:
    link = workspace / "link"
    link.symlink_to(text)
    link.replace(place)


def _switch_by_links(workspace: Path, targets: list[Path]) -> None:
    for number, target in enumerate(targets):
        _put_link(workspace, target, _link_text(workspace, number, target))
    _put_link(workspace, workspace / "current", "new")


def _switch_by_renames(workspace: Path, targets: list[Path]) -> None:
    """For file systems without links. Old and new files are never mixed, but some are absent until `settle` runs."""
    for number, target in enumerate(targets):
        if os.path.lexists(target):
            target.replace(workspace / "old" / str(number))
    (workspace / "new").rename(workspace / "current")


def switch(workspace: Path, drafts: Mapping[Path, Path | None]) -> None:
    """Put each draft in the place of its target, and delete the targets that have None. `settle` must follow."""
    targets = list(drafts)
    (workspace / "old").mkdir()
    (workspace / "new").mkdir()
    for number, draft in enumerate(drafts.values()):
        if draft is not None:
            draft.rename(workspace / "new" / str(number))
    listing = workspace / "listing"
    listing.write_text(json.dumps([os.path.relpath(target, workspace) for target in targets]))
    listing.rename(workspace / _TARGETS)
    for target in targets:
        target.parent.mkdir(parents=True, exist_ok=True)

    try:
        for number, target in enumerate(targets):
            if target.exists():
                os.link(target.resolve(), workspace / "old" / str(number))
        workspace.chmod(0o755)  # whoever may read the targets must be able to follow the links
        (workspace / "current").symlink_to("old")
    except OSError:
        for link in list((workspace / "old").iterdir()):
            link.unlink()
        _switch_by_renames(workspace, targets)
    else:
        _switch_by_links(workspace, targets)


def _remove_empty_folders(folder: Path, top: Path) -> None:
    """Remove a folder if it is empty, and so on upwards, but only below `top`."""
    while top in folder.parents:
        with suppress(OSError):
            folder.rmdir()
        folder = folder.parent


def settle(workspace: Path) -> None:
    """Make plain files of the targets: the new ones if `switch` got that far, and else the old ones.

    It can be interrupted and called again. It never replaces a file that has been put at a target since.
    """
    if not (workspace / _TARGETS).exists():
        return
    source = workspace / "current"
    if not source.exists():
        source = workspace / "old"
    for number, relative in enumerate(json.loads((workspace / _TARGETS).read_text())):
        target = Path(os.path.normpath(workspace / relative))
        is_our_link = target.is_symlink() and os.readlink(target) == _link_text(workspace, number, target)
        is_vacant = not os.path.lexists(target) and target.is_relative_to(workspace.parent)
        file = source / str(number)
        if os.path.lexists(file) and (is_our_link or is_vacant):
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)
        elif is_our_link:
            target.unlink()
        _remove_empty_folders(target.parent, workspace.parent)
    (workspace / _TARGETS).unlink()
