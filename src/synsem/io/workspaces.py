"""Hidden temporary folders that do not pile up, even if their processes are killed.

A process holds a lock beside its workspace, and the system releases that lock however the process ends. So a workspace
whose lock is free has been abandoned, and the next process that works on the same thing removes it.
"""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from synsem.io.switching import settle

PREFIX = ".part-"
_LOCK = ".lock"


def _name_start(subject: str) -> str:
    """A digest, since the subject may be a file name of the greatest length allowed."""
    return f"{PREFIX}{hashlib.sha256(os.fsencode(subject)).hexdigest()[:12]}-"


def _discard(folder: Path) -> None:
    settle(folder)
    shutil.rmtree(folder, ignore_errors=True)  # Windows cannot delete a file that is mapped, so that one waits


def _delete_lock(folder: Path) -> None:
    """The lock file goes last, since it is how an abandoned workspace is found."""
    if not folder.exists():
        Path(f"{folder}{_LOCK}").unlink(missing_ok=True)


def clear_abandoned(parent: Path, subject: str) -> list[Path]:
    """Remove the abandoned workspaces for a subject from `parent`, and return those that are in use."""
    in_use = []
    for lock_file in list(parent.glob(f"{_name_start(subject)}*{_LOCK}")):
        from filelock import FileLock, Timeout  # slow to import

        folder = lock_file.with_suffix("")
        try:
            with suppress(PermissionError):  # it is another user's
                with FileLock(lock_file, timeout=0):
                    _discard(folder)
                _delete_lock(folder)
        except Timeout:
            in_use.append(folder)
    return in_use


@contextmanager
def workspace(parent: Path, subject: str) -> Iterator[Path]:
    """Yield a new, private folder in `parent`, and remove it afterwards. `parent` must have no links in its path."""
    from filelock import FileLock  # slow to import

    folder = parent / f"{_name_start(subject)}{secrets.token_hex(6)}"
    try:
        with FileLock(f"{folder}{_LOCK}", thread_local=False):
            folder.mkdir(mode=0o700)
            try:
                yield folder
            finally:
                _discard(folder)
    finally:
        _delete_lock(folder)
