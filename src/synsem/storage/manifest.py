"""`model.json`, which says how a stored model was made, and lists its files with their sizes and checksums."""

import json
from pathlib import Path
from typing import Any

from synsem.common.digests import digest_value

FORMAT = 2
MANIFEST = "model.json"
OWN_CHECKSUM = "manifest_sha256"  # the key for the checksum of all the other keys; early models lack it
_ESSENTIAL_FILES = ("vectors.npy", "vocabulary.tsv")

Manifest = dict[str, Any]


def parse_manifest(content: bytes) -> Manifest | None:
    """The manifest, or None unless it is unmistakably synsem's. Other tools name their files `model.json` too."""
    try:
        manifest = json.loads(content)
    except ValueError:
        return None
    if not isinstance(manifest, dict) or "semantic_dim" not in manifest or type(manifest.get("format")) is not int:
        return None
    sizes = manifest.get("files")
    if not isinstance(sizes, dict) or not all(name in sizes for name in _ESSENTIAL_FILES):
        return None
    if not all(type(size) is int and Path(name).name == name for name, size in sizes.items()):
        return None
    return manifest


def read_manifest(folder: Path) -> Manifest | None:
    try:
        return parse_manifest((folder / MANIFEST).read_bytes())
    except OSError:
        return None


def _checksum(manifest: Manifest) -> str:
    others = {key: value for key, value in manifest.items() if key != OWN_CHECKSUM}
    as_read_back = json.loads(json.dumps(others))  # JSON turns all keys into strings, which sort differently
    return digest_value(as_read_back)


def with_checksum(manifest: Manifest) -> Manifest:
    return manifest | {OWN_CHECKSUM: _checksum(manifest)}


def is_edited(manifest: Manifest) -> bool:
    return OWN_CHECKSUM in manifest and manifest[OWN_CHECKSUM] != _checksum(manifest)
