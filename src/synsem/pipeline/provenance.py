"""What a job's outputs are made from. A digest of it stands in their paths, so a path never holds a stale result.

Each script gets its `Provenance` as its one parameter, and sees no other settings. Snakemake does not track a
dataclass among the parameters, so moving the project or a corpus to another folder reruns nothing.
"""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from synsem.common.digests import digest_file, digest_value, stat_digest
from synsem.common.errors import SynsemError
from synsem.io.containers import list_files
from synsem.pipeline.stages import stage_code, stage_libraries, stage_stats

DIGEST_LENGTH = 10  # hexadecimal digits in a path


def contents_digest(root: Path) -> str:
    """A digest of the names and the contents of a file, or of the files in a folder."""
    base = root if root.is_dir() else root.parent
    return digest_value({str(file.relative_to(base)): digest_file(file) for file in list_files(root)})


@dataclass(frozen=True)
class Source:
    """A file or folder that the workflow starts from: one that is already on this machine, or a download."""

    path: str = field(repr=False)
    digest: str  # of its contents. For a download, of its checksum or else its address.
    words: int = field(default=0, repr=False)  # a guess, for sizing jobs
    stats: str | None = field(default=None, repr=False)  # its `stat_digest` when `digest` was taken
    pinned: bool = field(default=False, repr=False)  # whether it is a download with a checksum

    @property
    def downloaded(self) -> bool:
        return self.stats is None

    def stats_now(self) -> str:
        return stat_digest(list_files(self.path))

    def changed(self) -> SynsemError:
        return SynsemError(f"{self.path} has changed since the workflow started. Run the workflow again.")

    def check(self) -> None:
        if self.downloaded or self.stats_now() == self.stats:
            return
        if contents_digest(Path(self.path)) != self.digest:
            raise self.changed()


@dataclass
class Provenance:
    stage: str  # one of STAGES, which names its code
    settings: Mapping[str, Any] = field(default_factory=dict)  # plain data
    sources: Mapping[str, Source] = field(default_factory=dict)
    after: Sequence[str] = ()  # what it needs from earlier stages, by names that hold their own digests

    def __post_init__(self) -> None:
        self.code = stage_code(self.stage)
        self.code_stats = stage_stats(self.stage)
        self.libraries = stage_libraries(self.stage)

    def describe(self) -> dict[str, Any]:
        return {
            "settings": self.settings,
            "sources": {name: source.digest for name, source in self.sources.items()},
            "after": self.after,
            "code": self.code,
            "libraries": self.libraries,
        }

    @functools.cached_property
    def digest(self) -> str:
        return digest_value(self.describe())[:DIGEST_LENGTH]

    def paths(self) -> dict[str, str]:
        return {name: source.path for name, source in self.sources.items()}

    def check_code(self) -> None:
        """In a job: raise an error if its code is no longer that which its paths stand for."""
        if stage_stats(self.stage) != self.code_stats and stage_code(self.stage) != self.code:
            raise SynsemError("synsem's code has changed since the workflow started. Run the workflow again.")


def record_path(output: str | Path) -> Path:
    """Where a job's record lies. That of results/X is results/provenance/X.json."""
    return Path("results", "provenance", f"{Path(output).relative_to('results')}.json")
