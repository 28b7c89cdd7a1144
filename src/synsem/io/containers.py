"""Takes files out of folders, archives, compression and pipes, and keeps a list of those that it skips."""

import io
import math
import os
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.io.compression import DAMAGED, ZIP, opener
from synsem.io.files import is_model

Paths = PathLike | Sequence[PathLike]  # one path or several
Unpacked = tuple[str, Iterator[bytes]]  # a file's name and its bytes

STANDARD_INPUT = "-"
CHUNK = 1 << 20
MAX_EXPANSION = 1000  # text packs 3 to 30 times
FREE_EXPANSION = 64 << 20  # bytes that any archive may unpack to
MAX_LAYERS = 8  # of archives and compression around a file

_NAMED = 10  # skipped files that a warning names for each reason
_SCRATCH = re.compile(r"\..*\.(work|lock|checkpoint)|\.part-.*")  # of a run that is in progress
_ABOUT = re.compile(
    r"(^|[/\\:])((?i:readme|licen[cs]e|copying|citation|changelog|contributing)(\.\w+)?"
    r"|((?i:readme)|LICEN[CS]E|COPYING)[-_. ][^/\\:]*)$"
)
_NOTES = (".json", ".md", ".bib")
_DOCUMENT_PARTS = {"[Content_Types].xml", "word/document.xml", "mimetype"}  # a .docx, .odt or .epub is a zip too


class Unsuitable(SynsemError):
    """Raised for a file that holds no text to read, before any is taken from it. A corpus goes on without it."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name, self.reason = name, reason

    def __str__(self) -> str:
        return f"{self.name} is {self.reason}."


class Skipped:
    """The files that were skipped, by reason. As a string, it is a sentence that names them."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._names: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, name: object, reason: str) -> None:
        self.counts[reason] += 1
        if self.counts[reason] <= _NAMED:
            self._names[reason].append(str(name))
        else:
            log.info("Skipped %s (%s).", name, reason)

    def update(self, other: "Skipped") -> None:
        self.counts += other.counts
        for reason, names in other._names.items():
            self._names[reason] = (self._names[reason] + names)[:_NAMED]

    def __str__(self) -> str:
        groups = []
        for reason, count in self.counts.most_common(_NAMED):
            more = f" and {count - _NAMED:,} more" if count > _NAMED else ""
            groups.append(f"{', '.join(self._names[reason])}{more} ({reason})")
        others = sum(count for _, count in self.counts.most_common()[_NAMED:])
        if others:
            groups.append(f"and {others:,} for other reasons")
        return f"Skipped {'; '.join(groups)}." if groups else ""


def paths(source: Paths) -> list[str]:
    if isinstance(source, str | os.PathLike):
        source = [source]
    return [os.path.expanduser(path) for path in source]


def is_about(name: str) -> bool:
    """Whether a file of a folder or archive is a README, licence or the like, and so no part of the data."""
    return bool(_ABOUT.search(name))


def accompanies(name: str, source: PathLike) -> bool:
    """Whether a file of `source` only comes with its tables or vectors. One that the user named never does."""
    return Path(name) != Path(source).expanduser() and (is_about(name) or name.lower().endswith(_NOTES))


def is_hidden(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name == "__MACOSX"


def is_output(folder: Path) -> bool:
    """Whether a folder is a stored model, or the workflow's results or downloads. Its name alone never decides."""
    folder = folder.absolute()
    return (
        is_model(folder)
        or all(os.path.isdir(folder / name) for name in ("logs", "provenance"))
        or (folder.name == "results" and os.path.isdir(folder.parent / ".snakemake"))
        or (folder.match("resources/downloads") and os.path.isdir(folder.parents[1] / ".snakemake"))
    )


def list_files(path: PathLike, skipped: Skipped | None = None) -> list[Path]:
    """The file itself, or the files below a folder in name order. A folder that links lead to is listed once."""
    root = Path(os.path.expanduser(path))
    skipped = skipped or Skipped()
    if not root.exists():
        raise SynsemError(f"{root} does not exist. Check the path.")
    if not root.is_dir():
        return [root]
    found: list[Path] = []
    seen = {root.resolve()}

    def visit(folder: Path) -> None:
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            child = folder / entry.name
            if is_hidden(entry.name):
                if not _SCRATCH.fullmatch(entry.name):
                    skipped.add(child, "hidden")
            elif os.path.isfile(entry):
                found.append(child)
            elif not os.path.isdir(entry):
                skipped.add(child, "a broken link or a special file")
            elif is_output(child):
                skipped.add(child, "written by synsem")
            elif child.resolve() in seen or folder.resolve().is_relative_to(child.resolve()):
                skipped.add(child, "a second way into a folder")
            else:
                seen.add(child.resolve())
                visit(child)

    try:
        visit(root)
    except OSError as error:
        raise SynsemError(f"{error.filename} cannot be read ({error.strerror}). Check its permissions.") from None
    if not found:
        raise SynsemError(f"The folder {root} holds no files. Check the path. {skipped}".strip())
    return found


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except DAMAGED as error:
        raise SynsemError(f"{name} cannot be read ({error}). If it is cut short or damaged, fetch it again.") from error


class _Rewound:
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, stream: Any) -> None:
        self._head, self._stream = io.BytesIO(head), stream

    def read(self, size: int) -> bytes:
        data = self._head.read(size)
        return data if len(data) == size else data + self._stream.read(size - len(data))


def _is_tar(head: bytes) -> bool:
    return head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head


class _Unpacker:
    """Opens one file layer by layer, and stops if it unpacks to far more than text ever does."""

    def __init__(self, name: str, packed: float, skipped: Skipped) -> None:
        self.name = name
        self.left = max(FREE_EXPANSION, MAX_EXPANSION * packed)  # bytes
        self.skipped = skipped

    def chunks(self, name: str, stream: Any) -> Iterator[bytes]:
        with _reading(name):
            while chunk := stream.read(CHUNK):
                self.left -= len(chunk)
                if self.left < 0:
                    raise SynsemError(
                        f"{self.name} unpacks to over {MAX_EXPANSION:,} times its size. "
                        "If it really is text, unpack it yourself."
                    )
                yield chunk
                if len(chunk) < CHUNK:
                    break

    def members(self, name: str, stream: Any, layers: int = 0) -> Iterator[Unpacked]:
        if layers > MAX_LAYERS:
            raise SynsemError(f"{self.name} is packed over {MAX_LAYERS} layers deep. Unpack it yourself.")
        head = stream.read(tarfile.BLOCKSIZE)
        whole = _Rewound(head, stream)
        opens = opener(head)
        if opens:
            yield from self.members(name, opens(whole), layers + 1)
        elif _is_tar(head):
            yield from self._tar(name, whole, layers + 1)
        elif not head.startswith(ZIP):
            yield name, self.chunks(name, whole)
        elif not layers and stream.seekable():
            yield from self._zip(name, stream, layers + 1)
        else:
            with tempfile.TemporaryFile() as copy:  # a zip lists its files at its end
                copy.writelines(self.chunks(name, whole))
                yield from self._zip(name, copy, layers + 1)

    def _wanted(self, name: str, inner: str) -> bool:
        hidden = any(map(is_hidden, inner.split("/")))
        if hidden:
            self.skipped.add(f"{name}:{inner}", "hidden")
        return not hidden

    def _zip(self, name: str, stream: Any, layers: int) -> Iterator[Unpacked]:
        with zipfile.ZipFile(stream) as archive:
            if _DOCUMENT_PARTS & set(archive.namelist()):
                stream.seek(0)
                yield name, self.chunks(name, stream)
                return
            for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
                if not entry.is_dir() and self._wanted(name, entry.filename):
                    with archive.open(entry) as member:
                        yield from self.members(f"{name}:{entry.filename}", member, layers)

    def _tar(self, name: str, stream: Any, layers: int) -> Iterator[Unpacked]:
        with tarfile.open(fileobj=stream, mode="r|", bufsize=1 << 16) as archive:
            while entry := archive.next():
                archive.members.clear()  # type: ignore[attr-defined]  # or it would grow with every file
                if entry.issym() or entry.islnk():
                    self.skipped.add(f"{name}:{entry.name}", "a link in an archive")
                elif entry.isfile() and self._wanted(name, entry.name):
                    yield from self.members(f"{name}:{entry.name}", archive.extractfile(entry), layers)
        for _ in self.chunks(name, stream):  # the compression's checksum comes after the last file
            pass


def _is_standard_output(status: os.stat_result) -> bool:
    """Whether we are printing to this file, as in `synsem tokenise . > tokens.txt`."""
    try:
        return os.path.samestat(status, os.fstat(1))
    except OSError:
        return False


def members(source: Paths, skipped: Skipped | None = None) -> Iterator[Unpacked]:
    """The name and unpacked bytes of each file in `source`. Take what you need of each before asking for the next."""
    skipped = skipped or Skipped()
    listed = [None if path == STANDARD_INPUT else list_files(path, skipped) for path in paths(source)]
    for files in listed:
        if files is None:
            name = "standard input"
            with _reading(name):
                yield from _Unpacker(name, math.inf, skipped).members(name, sys.stdin.buffer)
        else:
            for file in files:
                yield from _file_members(file, skipped)


def _file_members(file: Path, skipped: Skipped) -> Iterator[Unpacked]:
    name = str(file)
    with _reading(name), file.open("rb") as stream:
        status = file.stat()
        if _is_standard_output(status):
            skipped.add(name, "written by synsem")
        else:
            packed = status.st_size or math.inf  # a pipe has no size
            yield from _Unpacker(name, packed, skipped).members(name, stream)


def rereadable(source: Paths, folder: Path) -> list[str]:
    """The paths of `source`, with standard input and pipes copied into `folder`, so that they can be read twice."""
    kept = paths(source)
    for index, path in enumerate(kept):
        if path == STANDARD_INPUT or Path(path).is_fifo():
            folder.mkdir(parents=True, exist_ok=True)
            kept[index] = str(folder / f"input-{index + 1}{''.join(Path(path).suffixes)}")
            with ExitStack() as stack, open(kept[index], "wb") as copy:
                pipe = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(open(path, "rb"))
                shutil.copyfileobj(pipe, copy)
    return kept
