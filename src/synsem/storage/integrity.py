"""Checks a stored model for damage. In each function, `name` is what messages call the model's folder or zip."""

from pathlib import Path

import numpy as np

from synsem.common.digests import digest_file
from synsem.common.errors import SynsemError
from synsem.io.files import read_json
from synsem.storage.manifest import FORMAT, MANIFEST, OWN_CHECKSUM, Manifest, is_edited, read_manifest
from synsem.storage.stored import STATE

_BLOCK_ROWS = 1 << 15  # taken from the memory map at a time
_LARGE = ("vectors.", "inputs.", "scoring.", STATE)  # these files are mapped, and checked only on request


def damaged(file: Path, fault: str) -> SynsemError:
    return SynsemError(f"{file} is damaged: {fault}. Copy or train the model again.")


def _stated_format(folder: Path) -> int:
    """The format's number, or 0. It is all that a manifest of a later format is sure to have."""
    try:
        return int(read_json(folder / MANIFEST)["format"])
    except (OSError, ValueError, KeyError, TypeError):
        return 0


def checked_manifest(folder: Path, name: Path) -> Manifest:
    version = _stated_format(folder)
    if version > FORMAT:
        raise SynsemError(f"{name} is in format {version}, and this synsem reads up to {FORMAT}. Upgrade it.")
    manifest = read_manifest(folder)
    if manifest is None:
        raise SynsemError(
            f"{name} is not a synsem model: it has no valid {MANIFEST}. "
            "Name the folder that `synsem train` wrote, or a file of vectors."
        )
    if is_edited(manifest):
        raise damaged(name / MANIFEST, "it has been edited, and does not match its own checksum")
    return manifest


def check_files(folder: Path, name: Path, manifest: Manifest, large_too: bool) -> None:
    """Check the size of each file, and the checksums of the small ones."""
    for file, size in manifest["files"].items():
        if not (folder / file).is_file() or (folder / file).stat().st_size != size:
            raise SynsemError(f"{name / file} is missing, cut short or changed. Copy or train the model again.")
    for file, checksum in manifest.get("sha256", {}).items():
        if (large_too or not file.startswith(_LARGE)) and digest_file(folder / file) != checksum:
            raise damaged(name / file, f"it does not match its checksum in {MANIFEST}")


def check_semantic_dim(name: Path, manifest: Manifest, dim: int) -> None:
    """An early manifest has no checksum of its own, but its `semantic_dim` must agree with its settings."""
    if OWN_CHECKSUM in manifest:
        return
    semantic_dim = manifest["semantic_dim"]
    settings = manifest.get("settings", {})
    if "syntactic_dim" in settings:
        is_sound = semantic_dim == dim - settings["syntactic_dim"]
    elif "decomposed" in manifest:
        is_sound = semantic_dim in range(1, dim)
    else:
        is_sound = semantic_dim is None
    if not is_sound:
        raise damaged(name / MANIFEST, f"semantic_dim is {semantic_dim}, which does not fit the rest of the model")


def check_rows(file: Path, matrix: np.ndarray) -> None:
    """Look for the damage that shows without a checksum. Training leaves no row zero, and none that is not finite."""
    for start in range(0, len(matrix), _BLOCK_ROWS):
        block = matrix[start : start + _BLOCK_ROWS]
        is_sound = np.isfinite(block).all(axis=1) & block.any(axis=1)
        if not is_sound.all():
            raise damaged(file, f"row {start + is_sound.argmin() + 1:,} is zero or not finite")
