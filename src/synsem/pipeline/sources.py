"""Finds the data that a run starts from. Users' files are known by their contents, and downloads by their checksums."""

import contextlib
import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from synsem.common.digests import digest_value, stat_digest
from synsem.common.errors import SynsemError
from synsem.common.progress import log
from synsem.exchange.hub import check_name
from synsem.io.containers import list_files
from synsem.io.downloads import Resource, installed_copy, local_copies, own_copy, resources
from synsem.io.dumps import has_parts, list_parts
from synsem.io.files import read_json, write_json
from synsem.pipeline.downloads import DOWNLOADS, Download
from synsem.pipeline.provenance import DIGEST_LENGTH, Provenance, Source, contents_digest
from synsem.pipeline.schema import Config

JOINED = {  # corpora that consist of several resources
    "wiki122": ("wiki17", "wiki35", "wiki70"),
    "nonwiki22": ("british-novels", "oanc-slate", "oanc-technical", "oanc-books"),
}
_KNOWN_DIGESTS = Path(".snakemake", "synsem", "digests.json")  # so that a large corpus is not read for every plan

# Guesses, which only size jobs.
_BYTES_PER_WORD = 6
_COMPRESSED = (".zip", ".gz", ".bz2", ".xz", ".zst")
_COMPRESSION_RATIO = 4
_DUMP_BYTES_PER_WORD = 10  # of a Wikipedia dump, compressed
_DUMP_WORDS_PER_PART = 220_000_000
_HUB_WORDS = 50_000_000  # a table of input embeddings costs about as much to score as a file of so many words


def slug(name: str) -> str:
    """A name made safe for a path."""
    return re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-")[:40] or "x"


@dataclass(frozen=True)
class CorpusFiles:
    """The source of a corpus. It has several parts if it is published in parts."""

    parts: tuple[Source, ...]
    date: str | None = None  # of a dump

    @property
    def words(self) -> int:
        return sum(part.words for part in self.parts)


def _guess_words(files: list[Path]) -> int:
    sizes = [file.stat().st_size * (_COMPRESSION_RATIO if file.suffix in _COMPRESSED else 1) for file in files]
    return sum(sizes) // _BYTES_PER_WORD


def _with_own_sources(config: Config) -> dict[str, Resource]:
    """The resources of resources/sources.yaml, with the changes and additions under the config's `sources`."""
    listed = dict(resources())
    for name, given in config.sources.items():
        known = listed.get(name, {})
        if given.sha256:
            known = {key: value for key, value in known.items() if key not in ("md5", "contents")}
        listed[name] = known | given.model_dump(exclude_none=True)
        if not {"file", "urls"} <= listed[name].keys() or slug(name) != name:
            raise SynsemError(f"Config key sources.{name} needs `file`, `urls`, and a name of letters and digits.")
        if name.startswith("spacy-model"):
            raise SynsemError(f"Config key sources.{name} is not used. Name the model's folder as parser_model.")
    for file, count in Counter(listed[name]["file"] for name in config.sources).items():
        if count > 1:
            raise SynsemError(f"Config key sources: {count} entries have the file {file}. Give each its own.")
    return listed


class Sources:
    def __init__(self, config: Config, online: bool = False) -> None:
        """Unless `online`, no server is asked anything, as befits a dry run."""
        self.resources = _with_own_sources(config)
        self.downloads: dict[str, Download] = {}  # by the name of its folder under results/sources
        self.hub_models: dict[str, Provenance] = {}  # by the name of its folder under results/hub
        self._config = config
        self._online = online
        self._files: dict[Path, Source] = {}
        self._known_digests: dict[str, list[str]] = {}  # for each path, its `stat_digest` and that of its contents
        with contextlib.suppress(OSError, ValueError):
            self._known_digests = read_json(_KNOWN_DIGESTS)

    def file(self, path: str | Path, key: str) -> Source:
        """A file or folder on this machine. `key` is the config key that names it."""
        root = Path(os.path.abspath(os.path.expanduser(path)))  # not resolved: a link's own name may give the format
        if root not in self._files:
            if not root.exists():
                raise SynsemError(f"Config key {key}: {path} does not exist. Check the path.")
            self._files[root] = self._examine(root)
        return self._files[root]

    def _examine(self, root: Path) -> Source:
        files = list_files(root)
        stats = stat_digest(files)
        known_stats, digest = self._known_digests.get(str(root), ("", ""))
        if known_stats != stats:
            if sum(file.stat().st_size for file in files) > 1 << 30:
                log.warning("Taking the checksum of %s, once.", root)
            digest = contents_digest(root)
            self._known_digests[str(root)] = [stats, digest]
            with contextlib.suppress(SynsemError):  # only a cache
                write_json(_KNOWN_DIGESTS, self._known_digests)
        return Source(str(root), digest, _guess_words(files), stats)

    def download(self, name: str) -> Source:
        """A resource is known by its checksum. Without one, it is known by its addresses, or is the user's own copy."""
        resource = self.resources[name]
        checksum = resource.get("sha256") or resource.get("md5") or resource.get("contents")
        if not checksum:
            copy = own_copy(resource, DOWNLOADS)
            if copy:
                return self.file(copy, f"sources.{name}")
        download = Download(resource, accepted=getattr(self._config, resource.get("accept", ""), False))
        digest = digest_value([checksum or resource["urls"], resource.get("members"), resource.get("without")])
        folder = f"{name}-{digest[:DIGEST_LENGTH]}"
        self.downloads[folder] = download
        path = f"results/sources/{folder}/{download.file_name}"
        return Source(path, digest_value(path), resource.get("words", 0), pinned=bool(checksum))

    def download_of(self, source: Source) -> Download:
        return self.downloads[Path(source.path).parent.name]

    def hub_model(self, name: str) -> Source:
        """A model on the Hugging Face hub is known by its name."""
        provenance = Provenance("hub", {"name": name})
        folder = f"{slug(check_name(name)[0])}-{provenance.digest}"
        self.hub_models[folder] = provenance
        return Source(f"results/hub/{folder}", provenance.digest, _HUB_WORDS)

    def named(self, name: str, key: str) -> Source:
        """A source that is given as the name of a resource, or as a path."""
        if name not in self.resources:
            return self.file(name, key)
        if self.resources[name] == resources().get(name):
            installed = installed_copy(self.resources[name])
            if installed:
                return self.file(installed, key)
        return self.download(name)

    def named_corpus(self, name: str, key: str) -> CorpusFiles:
        if name in JOINED and name not in self.resources:
            return CorpusFiles(tuple(map(self.download, JOINED[name])))
        return CorpusFiles((self.named(name, key),))

    def web_corpus(self, address: str, sha256: str | None, words: int) -> CorpusFiles:
        """A corpus at a URL, of about so many words."""
        name = f"url-{digest_value(address)[:10]}"
        if has_parts(address) and not sha256:
            listing = self._list_dump(f"{name}-parts.json", address, words)
            parts = {f"{name}-{number}": part for number, part in enumerate(listing["parts"])}
        else:
            listing = {"date": None}
            file = re.sub(r"[^\w.-]", "-", f"{name}-{unquote(Path(urlsplit(address).path).name)[-100:]}")
            parts = {name: {"file": file, "urls": [address]} | ({"sha256": sha256} if sha256 else {})}
        size = {"words": words // len(parts), "megabytes": words * _DUMP_BYTES_PER_WORD / 1e6 / len(parts)}
        self.resources |= {part: resource | size for part, resource in parts.items()}
        return CorpusFiles(tuple(map(self.download, parts)), listing["date"])

    def _list_dump(self, file: str, address: str, words: int) -> dict[str, Any]:
        """A dump's date and parts. The server is asked once, and its answer is kept among the downloads."""
        copies = local_copies({"file": file}, DOWNLOADS)
        if copies:
            return read_json(copies[0])
        problem = f"The parts of {address} have not been listed yet. Run the workflow again."
        if self._online:
            try:
                listing = list_parts(address)
                write_json(Path(DOWNLOADS, file), listing)
                log.warning("Using %s. To take a newer dump later, delete %s/%s.", listing["url"], DOWNLOADS, file)
                return listing
            except SynsemError as error:  # only the jobs that need this corpus must fail
                problem = str(error)
        stand_in = {"file": file, "urls": [address], "problem": problem}
        return {"date": None, "parts": [stand_in] * (words // _DUMP_WORDS_PER_PART + 1)}
