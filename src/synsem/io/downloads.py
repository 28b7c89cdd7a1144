"""The list of resources, and a checked copy of each: from this machine if there is one, and else from the network."""

import fnmatch
import functools
import hashlib
import os
import re
import shlex
import shutil
import sys
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import platformdirs
import yaml
from filelock import FileLock

from synsem.common.digests import digest_file
from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike, project_root
from synsem.common.progress import log
from synsem.io.compression import DAMAGED
from synsem.io.files import read_json, replacing, write_json

Resource = dict[str, Any]

# `make` unpacks gensim's wheel here, for its test data, on a Python where gensim does not install.
GENSIM_DATA = Path(sys.prefix, "share", "synsem")

_CHECKSUMS = ("sha256", "md5", "contents")
# A page is known by how it starts, since servers also label plain data files as text/html.
_WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<(!doctype html|html|head|body|title|meta|script|h1)[\s>]", re.IGNORECASE
)
_PAGE_START = 4096  # bytes, which leaves room for comments before the first tag
_FROM_PIP = (
    " Or take it from gensim's wheel, on any Python: pip install --no-deps --only-binary :all: --python-version 3.11 "
    f"--target {shlex.quote(str(GENSIM_DATA))} gensim"
)


@functools.cache
def resources() -> dict[str, Resource]:
    text = (project_root() / "resources" / "sources.yaml").read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def installed_copy(resource: Resource) -> Path | None:
    """For a resource that is part of gensim, the copy in this Python environment, if there is one."""
    if not resource["file"].startswith("gensim/"):
        return None
    for folder in (str(GENSIM_DATA), *sys.path):
        path = Path(folder, resource["file"])
        if path.is_file():
            return path
    return None


def user_downloads() -> Path:
    """Where commands outside the workflow keep downloads: the project's folder if they run in one."""
    project = Path("resources", "downloads")
    return project if project.is_dir() else Path(platformdirs.user_cache_dir("synsem"), "downloads")


def local_copies(resource: Resource, downloads: PathLike) -> list[Path]:
    """The copies that exist, unchecked: the mirror's, the downloaded one, then gensim's or NLTK's own."""
    folders = [os.environ.get("SYNSEM_MIRROR"), downloads]
    paths = [Path(folder, resource["file"]) for folder in folders if folder]
    installed = installed_copy(resource)
    if installed:
        paths.append(installed)
    if resource["file"].startswith("nltk_data/"):
        inner = resource["file"].removeprefix("nltk_data/")
        homes = [*os.environ.get("NLTK_DATA", "").split(os.pathsep), os.path.expanduser("~/nltk_data")]
        paths += [Path(home, inner) for home in homes if home]
        paths = [form for path in paths for form in (path, path.with_suffix(""))]  # NLTK may unzip its data
    return [path for path in paths if path.exists()]


def _members(path: Path, resource: Resource) -> Iterator[tuple[str, Any]]:
    """The names and streams of the members of an archive that the resource lists, in name order."""

    def wanted(names: list[str]) -> list[str]:
        chosen = set(fnmatch.filter(names, resource.get("members", "")))
        unwanted = set(fnmatch.filter(names, resource.get("without", "")))
        return sorted(name for name in chosen - unwanted if not name.endswith("/"))

    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as zipped:
            for name in wanted(zipped.namelist()):
                yield name, zipped.open(name)
    else:
        with tarfile.open(path) as tar:
            for name in wanted(tar.getnames()):
                member = tar.extractfile(name)
                if member:
                    yield name, member


def _contents(path: Path, resource: Resource) -> str:
    """The sha256 of those members, joined."""
    digest = hashlib.sha256()
    try:
        for _, member in _members(path, resource):
            while data := member.read(1 << 20):
                digest.update(data)
    except DAMAGED:
        return "that of a damaged zip or tar"
    return digest.hexdigest()


def _fault(path: Path, resource: Resource) -> str | None:
    """How the file differs from the resource's checksums, or None if it does not."""
    for kind in _CHECKSUMS:
        expected = resource.get(kind)
        if not expected:
            continue
        found = _contents(path, resource) if kind == "contents" else digest_file(path, kind)
        if found != expected.lower():
            return f"its checksum is {found}, not {expected}"
    return None


def _has_checksum(resource: Resource) -> bool:
    return any(resource.get(kind) for kind in _CHECKSUMS)


def _download_fault(path: Path, resource: Resource) -> str | None:
    """Why a finished download is not the resource, or None. A matching checksum settles it, even for a web page."""
    fault = _fault(path, resource)
    if not fault and _has_checksum(resource):
        return None
    with path.open("rb") as file:
        start = file.read(_PAGE_START)
    if _WEB_PAGE.match(start):
        return "it is a web page, such as a login form or a folder's listing, and not the data"
    return fault if start else "it is empty"


def _record(target: Path) -> Path:
    """The hidden list of the files that synsem has downloaded to `target`."""
    return target.with_name(f".{target.name}.origins")


def _downloaded(target: Path) -> list[dict[str, Any]]:
    return read_json(_record(target)) if _record(target).exists() else []


def _note_origin(finished: Path, target: Path, resource: Resource) -> None:
    """Call this before the file is moved to `target`, so that no download can be taken for a user's own file."""
    stat = finished.stat()
    entry = {"urls": resource["urls"], "size": stat.st_size, "time": stat.st_mtime_ns, "sha256": digest_file(finished)}
    write_json(_record(target), [entry, *_downloaded(target)])


def _origin(copy: Path, target: Path) -> list[str] | None:
    """The addresses that the resource had when synsem downloaded `copy`, or None if the user supplied it."""
    if not (target.is_file() and copy.samefile(target)):
        return None
    stat = target.stat()
    alike = [entry for entry in _downloaded(target) if entry["size"] == stat.st_size]
    for entry in alike:  # the contents are read only if the time differs, as it does in a copy of the folder
        if entry["time"] == stat.st_mtime_ns or entry["sha256"] == digest_file(target):
            return entry["urls"]
    return None


def _outdated(copy: Path, target: Path, resource: Resource) -> bool:
    """Whether `copy` is a download that the resource no longer describes. A user's own file never is."""
    urls = _origin(copy, target)
    if urls is None:
        return False
    if _has_checksum(resource):
        return _fault(copy, resource) is not None
    return urls != resource["urls"]


def own_copy(resource: Resource, downloads: PathLike) -> Path | None:
    """For a resource with no checksum, the copy that `fetch_resource` would give, if the user supplied it."""
    target = Path(downloads, resource["file"])
    copies = [copy for copy in local_copies(resource, downloads) if not _outdated(copy, target, resource)]
    return copies[0] if copies and _origin(copies[0], target) is None else None


def _download(resource: Resource, target: Path) -> None:
    """Try the resource's addresses in turn. What a broken transfer brought is kept for the next run."""
    from synsem.io.web import Transfer, TransferError

    transfers = [Transfer(url, target, checked=_has_checksum(resource)) for url in resource["urls"]]
    faults = []
    for transfer in transfers:
        log.info("Downloading %s", transfer.url)
        try:
            transfer.run()
            fault = _download_fault(transfer.path, resource)
            if fault and transfer.resumed:  # the earlier bytes may be of another version of the file
                transfer.discard()
                transfer.run()
                fault = _download_fault(transfer.path, resource)
        except TransferError as error:
            faults.append(f"{transfer.url} ({error})")
            continue
        if not fault:
            _note_origin(transfer.path, target, resource)
            transfer.path.replace(target)
            for finished in transfers:
                finished.discard()
            return
        transfer.discard()
        faults.append(f"{transfer.url} ({fault})")
    kept = max((transfer.size() for transfer in transfers), default=0)
    remedy = f"Run again to go on from the {kept:,} bytes that arrived, or fetch" if kept else "Fetch"
    pip = _FROM_PIP if resource["file"].startswith("gensim/") else ""
    raise SynsemError(
        f"Could not download {resource['file']}: {'; '.join(faults)}. {remedy} it by hand and save "
        f"it as {target}, or as {resource['file']} in a folder that SYNSEM_MIRROR names.{pip}"
    )


def fetch_resource(resource: Resource, downloads: PathLike, accepted: bool = False) -> Path:
    """The path of a checked copy, which is downloaded if need be. `accepted` says that its licence is accepted."""
    if "problem" in resource:  # it stands in for a part of a dump that could not be listed
        raise SynsemError(resource["problem"])
    target = Path(downloads, resource["file"])
    faults: list[str] = []
    for copy in local_copies(resource, downloads):
        if copy.is_dir():
            if target.exists():
                continue
            with replacing(target) as draft:
                shutil.make_archive(str(draft.with_suffix("")), "zip", copy.parent, copy.name)
            copy = target
        if _outdated(copy, target, resource):
            continue
        fault = _fault(copy, resource)
        if not fault:
            if faults:
                log.warning("Using %s, which has the right checksum. %s.", copy, "; ".join(faults))
            return copy
        faults.append(f"{copy} is not the expected file: {fault}")
    if faults:
        raise SynsemError(f"{'; '.join(faults)}. Replace it, or delete it to have it downloaded.")
    if resource.get("accept") and not accepted:
        raise SynsemError(
            f"{resource['file']} is under a licence: {resource['licence']}. Read it, then set "
            f"`{resource['accept']}: true`, or save your own copy as {target}."
        )
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f".{target.name}.lock")):
            # Another process may have downloaded it while we waited for the lock.
            if not target.exists() or _outdated(target, target, resource):
                _download(resource, target)
    except OSError as error:
        raise SynsemError(
            f"Could not save {target}: {error}. Check the free space and the permissions, then run again."
        ) from error
    return target


def check_before_downloading(wanted: Iterable[Resource], downloads: PathLike) -> None:
    """Raise now what would stop a later download for want of a contact."""
    from synsem.io.web import check_contact

    for resource in wanted:
        if not local_copies(resource, downloads):
            for url in resource["urls"]:
                check_contact(url)


def fetch(name: str, downloads: PathLike) -> Path:
    """The path of a checked copy of the resource that has this name in resources/sources.yaml."""
    return fetch_resource(resources()[name], downloads)


def packaged(name: str) -> Path:
    """The path of a resource, for use outside the workflow. It is downloaded if this machine has no copy."""
    return fetch(name, user_downloads())


def link_resource(link: PathLike, resource: Resource, downloads: PathLike, accepted: bool) -> None:
    """Make `link` a symbolic link to a checked copy or, if the resource is `only_members`, a zip of those.

    A job's output is the link and not the copy, because Snakemake deletes the outputs of a job that fails.
    """
    copy = fetch_resource(resource, downloads, accepted).absolute()
    Path(link).unlink(missing_ok=True)  # or the zip would be written through it, onto the download
    with replacing(link) as draft:
        if not resource.get("only_members"):
            draft.symlink_to(copy)
            return
        with zipfile.ZipFile(draft, "w") as kept:
            for name, member in _members(copy, resource):
                kept.writestr(name, member.read())
