"""The data that a run starts from: downloads, and users' files, which are known by their contents."""

import contextlib
import os
import re
import uuid
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from synsem.common.digests import digest_file, digest_value
from synsem.common.errors import SynsemError
from synsem.common.progress import log
from synsem.exchange.hub import check_name
from synsem.io.containers import list_files
from synsem.io.downloads import installed_copy, local_copies, own_copy, resources
from synsem.io.dumps import has_parts, list_parts
from synsem.io.files import read_json, write_json
from synsem.pipeline.schema import Config

DOWNLOADS = "resources/downloads"
JOINED = {  # corpora that consist of several resources
    "wiki122": ("wiki17", "wiki35", "wiki70"),
    "nonwiki22": ("british-novels", "oanc-slate", "oanc-technical", "oanc-books"),
}
# Each stamp and link has a folder of its own, since Snakemake lists a folder once and misses what is added later.
STAMPS = Path(".snakemake", "synsem-stamps")
_DIGESTS = Path(".snakemake", "synsem-digests.json")
_PACKED = (".zip", ".gz", ".bz2", ".xz", ".zst")
# Guesses for a Wikipedia dump: its compressed bytes per word, and the words in one of its parts.
_DUMP_BYTES, _WORDS_PER_PART = 10, 220_000_000
_HUB_WORDS = 50_000_000  # a table of input embeddings costs about as much to score as a file of so many words


def slug(name: str) -> str:
    """A name made safe for a path."""
    return re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-")[:40] or "x"


@dataclass(frozen=True)
class Source:
    """A file or folder that a run starts from."""

    input: str  # the path that a rule declares
    digest: str  # of its contents and its files' names
    words: int  # a guess, for sizing jobs
    path: str | None = None  # where it really is, unless it is a download
    parts: tuple["Source", ...] = ()  # if it is published in parts
    date: str | None = None  # of a dump
    resource: str = ""  # its name in `Inputs.resources`, if it has one

    @property
    def pieces(self) -> tuple["Source", ...]:
        return self.parts or (self,)


def stamp(sources: Mapping[str, Source]) -> str:
    """The path of an empty file that is named after the digests of a job's sources.

    As an input, it reruns the job when a source changes, or when Snakemake's records have been deleted along with it.
    """
    path = STAMPS / digest_value({key: one.digest for key, one in sources.items()})[:32] / "stamp"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return str(path)


def declarable(path: Path, link_name: str = "") -> str:
    """A path that a rule can take as an input. Snakemake reads braces as wildcards, so those go behind a link."""
    if not link_name and not {"{", "}"} & set(str(path)):
        return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    link = Path(".snakemake", "synsem-links", link_name or digest_value(str(path))[:16], "link")
    if not link.is_symlink() or link.readlink() != path:
        link.parent.mkdir(parents=True, exist_ok=True)
        draft = link.with_name(uuid.uuid4().hex)  # a dry run takes no lock, so another run may be making this link
        draft.symlink_to(path)
        draft.replace(link)
    return str(link)


class Inputs:
    def __init__(self, config: Config, online: bool = False) -> None:
        """Unless `online`, no server is asked anything, as befits a dry run."""
        self._online, self._files = online, dict[Path, Source]()
        self._config, self.resources = config, dict(resources())
        for name, given in config.sources.items():
            known = self.resources.get(name, {})
            if given.sha256:
                known = {key: value for key, value in known.items() if key not in ("md5", "contents")}
            self.resources[name] = known | given.model_dump(exclude_none=True)
            if not {"file", "urls"} <= self.resources[name].keys() or slug(name) != name:
                raise SynsemError(f"Config key sources.{name} needs `file`, `urls`, and a name of letters and digits.")
            if name.startswith("spacy-model"):
                raise SynsemError(f"Config key sources.{name} is not used. Name the model's folder as parser_model.")
        for file, count in Counter(self.resources[name]["file"] for name in config.sources).items():
            if count > 1:
                raise SynsemError(f"Config key sources: {count} entries have the file {file}. Give each its own.")
        self.hub_models: dict[str, str] = {}  # the name of each, under that of its folder
        self._digests: dict[str, list[str]] = {}
        with contextlib.suppress(OSError, ValueError):
            self._digests = read_json(_DIGESTS)

    def download(self, name: str) -> Source:
        """A resource is known by its checksum. Without one, it is known by its addresses, or is the user's own copy."""
        resource = self.resources[name]
        checksum = next((resource[kind] for kind in ("sha256", "md5", "contents") if kind in resource), None)
        if not checksum and (copy := own_copy(resource, DOWNLOADS)):
            return replace(self.file(copy, f"sources.{name}"), resource=name)
        digest = digest_value([checksum or resource["urls"], Path(resource["file"]).suffixes])
        return Source(f"results/sources/{name}", digest, resource.get("words", 0), resource=name)

    def hub_model(self, name: str) -> Source:
        """A model on the hub is known by its name, and is fetched once."""
        repository, digest = check_name(name)[0], digest_value(name)
        self.hub_models[folder := f"{slug(repository)}-{digest[:8]}"] = name
        return Source(f"results/hub/{folder}", digest, _HUB_WORDS)

    def accepted(self, name: str) -> bool:
        """Whether the user has accepted the licence of a resource that asks for it."""
        return getattr(self._config, self.resources[name].get("accept", ""), False)

    def shipped(self, path: Path) -> Source:
        """A file of an installed package. A link stands for it, so that installing elsewhere reruns nothing."""
        return replace(self.file(path, path.name), input=declarable(path.resolve(), path.name))

    def file(self, path: str | Path, key: str) -> Source:
        """A user's file or folder. Its digest is taken again only if a size or a time stamp has changed."""
        root = Path(os.path.abspath(os.path.expanduser(path)))  # a link's own name may give the format
        if not root.exists():
            raise SynsemError(f"Config key {key}: {path} does not exist. Check the path.")
        if root not in self._files:
            self._files[root] = self._examine(root)
        return self._files[root]

    def _examine(self, root: Path) -> Source:
        files = {str(file.relative_to(root if root.is_dir() else root.parent)): file for file in list_files(root)}
        stats = [file.stat() for file in files.values()]
        seen = digest_value([list(files), [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in stats]])
        if self._digests.get(str(root), [""])[0] != seen:
            if sum(stat.st_size for stat in stats) > 1 << 30:
                log.warning("Taking the checksum of %s, once.", root)
            self._digests[str(root)] = [seen, digest_value({name: digest_file(file) for name, file in files.items()})]
            with contextlib.suppress(SynsemError):  # only a cache
                write_json(_DIGESTS, self._digests)
        size = sum(
            s.st_size * (4 if file.suffix in _PACKED else 1) for file, s in zip(files.values(), stats, strict=True)
        )
        return Source(declarable(root), self._digests[str(root)][1], size // 6, str(root))

    def named(self, name: str, key: str) -> Source:
        """A source given as the name of a resource, or as a path."""
        if name in JOINED and name not in self.resources:
            parts = tuple(map(self.download, JOINED[name]))
            return Source("", digest_value([one.digest for one in parts]), sum(one.words for one in parts), parts=parts)
        if name not in self.resources:
            return self.file(name, key)
        installed = self.resources[name] == resources().get(name) and installed_copy(self.resources[name])
        return self.shipped(installed) if installed else self.download(name)

    def url(self, address: str, sha256: str | None, words: int) -> Source:
        """A corpus on the web, of about so many words."""
        name = f"url-{digest_value(address)[:10]}"
        if has_parts(address) and not sha256:
            return self._dump(name, address, words)
        file = re.sub(r"[^\w.-]", "-", f"{name}-{unquote(Path(urlsplit(address).path).name)[-100:]}")
        self.resources[name] = {"file": file, "urls": [address], "megabytes": words * _DUMP_BYTES / 1e6}
        self.resources[name] |= {"sha256": sha256} if sha256 else {}
        return self.download(name)

    def _dump(self, name: str, address: str, words: int) -> Source:
        listing = self._listing(f"{name}-parts.json", address, words)
        share = {"megabytes": words * _DUMP_BYTES / 1e6 / len(listing["parts"])}
        parts = {f"{name}-{number}": part | share for number, part in enumerate(listing["parts"])}
        self.resources |= parts
        sources = tuple(map(self.download, parts))
        return Source("", digest_value([part.digest for part in sources]), words, parts=sources, date=listing["date"])

    def _listing(self, file: str, address: str, words: int) -> dict[str, Any]:
        """A dump's date and parts. The server is asked once, and its answer is kept among the downloads."""
        for copy in local_copies({"file": file}, DOWNLOADS):
            return read_json(copy)
        problem = f"The parts of {address} have not been listed yet. Run the workflow again."
        if self._online:
            try:
                write_json(Path(DOWNLOADS, file), listing := list_parts(address))
                log.warning("Using %s. To take a newer dump later, delete %s/%s.", listing["url"], DOWNLOADS, file)
                return listing
            except SynsemError as error:  # only the jobs that need this corpus must fail
                problem = str(error)
        stand_in = {"file": file, "urls": [address], "problem": problem}
        return {"date": None, "parts": [stand_in] * (words // _WORDS_PER_PART + 1)}
