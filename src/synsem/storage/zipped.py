"""A stored model as one zip file, to share."""

import functools
import shutil
import tempfile
import zipfile
from pathlib import Path, PurePosixPath
from typing import Any

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.io.files import replacing, write_json
from synsem.storage.stored import MANIFEST, STATE, written


def _names(path: Path) -> list[str]:
    """The files in a zip. Any other file has none."""
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return []
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.namelist()
    except zipfile.BadZipFile:
        return []


@functools.cache
def _unpacked(path: Path, home: str, *version: int) -> "tempfile.TemporaryDirectory[str]":
    """The files of the zip's folder `home`. They are mapped into memory, so they stay until the process ends."""
    from synsem.io.containers import members  # a model's folder opens faster without the readers of text

    folder = tempfile.TemporaryDirectory(prefix=f"{path.name[:50]}-")
    for name, chunks in members(path):
        if Path(inner := name.removeprefix(f"{path}:{home}")).name == inner:
            with Path(folder.name, inner).open("wb") as out:
                out.writelines(chunks)
    return folder


def unzipped(path: PathLike) -> Path:
    """For a zipped model, a temporary folder with its files. Any other path stays as it is."""
    names = _names(path := Path(path).expanduser())
    homes = [name.removesuffix(MANIFEST) for name in names if PurePosixPath(name).name == MANIFEST]
    if len(homes) != 1 or f"{homes[0]}vectors.npy" not in names:
        return path
    status = path.stat()
    return Path(_unpacked(path.absolute(), homes[0], status.st_ino, status.st_mtime_ns, status.st_size).name)


def _check_zip(path: Path) -> None:
    """Only an empty file or an earlier export may be replaced. A zip that holds more than an export would stays."""
    ours = {name for name in written(unzipped(path)) if not name.startswith(STATE)}
    if not (path.is_file() and (not path.stat().st_size or (ours and ours.issuperset(_names(path))))):
        raise SynsemError(f"{path} exists and is no export of ours, so it is left as it is. Name another file.")


def write_zip(model: PathLike, info: dict[str, Any], path: PathLike) -> None:
    """Write the files of a stored model, but for its training state. One model always gives the same bytes."""
    if "files" not in info:
        raise SynsemError(f"Only a model that synsem stored can be zipped, and {model} is none. Export it as .bin.")
    folder, slim = unzipped(model), dict(info)
    for key in info.keys() & {"files", "sha256"}:
        slim[key] = {name: value for name, value in info[key].items() if not name.startswith(STATE)}
    with replacing(path, inputs=[model], check=_check_zip) as draft, zipfile.ZipFile(draft, "w") as archive:
        write_json(manifest := draft.with_name(MANIFEST), slim)
        for file in (manifest, *(folder / Path(name).name for name in slim["files"])):
            entry = zipfile.ZipInfo(file.name)  # with a fixed date
            entry.file_size, entry.external_attr = file.stat().st_size, 0o644 << 16
            entry.compress_type = zipfile.ZIP_STORED if file.suffix == ".npy" else zipfile.ZIP_DEFLATED
            with file.open("rb") as source, archive.open(entry, "w") as out:
                shutil.copyfileobj(source, out)
    if info.get("lexicon") == "celex":
        log.warning("%s holds the splits of CELEX. Mind its licence before you share the file.", path)
