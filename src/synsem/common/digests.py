"""Digests (checksums) of files and of values."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from synsem.common.paths import PathLike


def digest_file(path: PathLike, algorithm: str = "sha256") -> str:
    with open(path, "rb") as handle:
        return hashlib.file_digest(handle, algorithm).hexdigest()


def digest_value(value: Any) -> str:
    """The sha256 of anything that JSON can hold, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def stat_digest(files: Iterable[Path]) -> str:
    """A digest of some files' paths, sizes and times. It changes with any write, and needs no file to be read."""
    stats = {str(file): file.stat() for file in files}
    return digest_value({path: (s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for path, s in stats.items()})
