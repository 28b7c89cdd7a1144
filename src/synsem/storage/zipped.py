"""A stored model as one zip file, to share."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.io.files import json_text, replacing
from synsem.io.workspaces import clear_abandoned, workspace
from synsem.storage.manifest import MANIFEST, OWN_CHECKSUM, Manifest, parse_manifest, with_checksum
from synsem.storage.stored import STATE

_SUBJECT = "unzipped model"  # of the workspaces in the temporary folder
_PERMISSIONS = 0o644 << 16  # a zip entry has its Unix mode in the high bytes of its attributes
# zipfile raises RuntimeError for an encrypted entry, or for a compression method that it lacks.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)


def _entries(path: Path) -> list[str]:
    """The names in a zip file. Any other path has none."""
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return []
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.namelist()
    except zipfile.BadZipFile:
        return []


def _model_entries(path: Path) -> list[PurePosixPath]:
    """The files of the one model in a zip, which may lie in a folder there. Any other path has none."""
    files = [PurePosixPath(name) for name in _entries(path) if not name.endswith("/")]
    homes = [file.parent for file in files if file.name == MANIFEST]
    if len(homes) != 1 or homes[0] / "vectors.npy" not in files:
        return []
    return [file for file in files if file.parent == homes[0]]


def _extract(path: Path, files: list[PurePosixPath], folder: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            for entry in archive.infolist():
                file = PurePosixPath(entry.filename)
                if file in files:
                    with archive.open(entry) as source, (folder / Path(file.name).name).open("wb") as out:
                        shutil.copyfileobj(source, out)
    except _ZIP_ERRORS as error:
        raise SynsemError(f"{path} cannot be read ({error}). Copy or export the model again.") from None
    except OSError as error:
        raise SynsemError(
            f"Could not unpack {path} in {tempfile.gettempdir()}: {error}. Free some space there, or set TMPDIR."
        ) from None


@contextmanager
def unpacked(path: PathLike) -> Iterator[Path]:
    """For a zipped model, yield a temporary folder with its files. Any other path is yielded as it is."""
    path = Path(path).expanduser()
    files = _model_entries(path)
    if not files:
        yield path
        return
    temporary = Path(tempfile.gettempdir()).resolve()
    clear_abandoned(temporary, _SUBJECT)
    with workspace(temporary, _SUBJECT) as space:
        folder = space / path.name
        folder.mkdir()
        _extract(path, files, folder)
        yield folder


def _is_export(path: Path) -> bool:
    """Whether a zip holds a model with no training state, and nothing else."""
    names = _entries(path)
    if MANIFEST not in names:
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = parse_manifest(archive.read(MANIFEST))
    except _ZIP_ERRORS:
        return False
    return manifest is not None and set(names) <= {MANIFEST, *_without_state(manifest)["files"]}


def _check_zip(path: Path) -> None:
    is_empty = path.is_file() and path.stat().st_size == 0
    if not (is_empty or _is_export(path)):
        raise SynsemError(f"{path} exists and is no export of ours, so it is left as it is. Name another file.")


def _without_state(manifest: Manifest) -> Manifest:
    slim = dict(manifest)
    for key in ("files", "sha256"):
        if key in manifest:
            slim[key] = {name: value for name, value in manifest[key].items() if not name.startswith(STATE)}
    return with_checksum(slim) if OWN_CHECKSUM in manifest else slim


def _zip_entry(name: str, size: int) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name)  # with a fixed date
    entry.file_size = size
    entry.external_attr = _PERMISSIONS
    entry.compress_type = zipfile.ZIP_STORED if name.endswith(".npy") else zipfile.ZIP_DEFLATED
    return entry


def write_zip(model: PathLike, info: Manifest, path: PathLike) -> None:
    """Write the files of a stored model, but for its training state. One model always gives the same bytes."""
    if "files" not in info:
        raise SynsemError(f"Only a model that synsem stored can be zipped, and {model} is none. Export it as .bin.")
    manifest = _without_state(info)
    manifest_bytes = json_text(manifest).encode()
    with (
        replacing(path, inputs=[model], check=_check_zip) as draft,
        unpacked(model) as folder,
        zipfile.ZipFile(draft, "w") as archive,
    ):
        archive.writestr(_zip_entry(MANIFEST, len(manifest_bytes)), manifest_bytes)
        for name, size in manifest["files"].items():
            with (folder / name).open("rb") as source, archive.open(_zip_entry(name, size), "w") as out:
                shutil.copyfileobj(source, out)
    if info.get("lexicon") == "celex":
        log.warning("%s holds the splits of CELEX. Mind its licence before you share the file.", path)
