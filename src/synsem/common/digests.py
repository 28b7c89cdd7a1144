"""Digests (checksums) of files and of values."""

import hashlib
import json
from typing import Any

from synsem.common.paths import PathLike


def digest_file(path: PathLike, algorithm: str = "sha256") -> str:
    with open(path, "rb") as handle:
        return hashlib.file_digest(handle, algorithm).hexdigest()


def digest_value(value: Any) -> str:
    """The sha256 of anything that JSON can hold, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
