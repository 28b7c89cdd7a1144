"""Writing a stored model: a folder of .npy arrays, TSV tables and `model.json`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict

import numpy as np

from synsem.common.digests import digest_file
from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.io.arrays import growing
from synsem.io.files import check_output, contents, replacing, write_json
from synsem.storage.manifest import FORMAT, MANIFEST, read_manifest, with_checksum

STATE = "state-"  # starts the name of each array that only continued training reads
LEXICON = "lexicon"  # the table with all of a fixed lexicon's splits, for out-of-vocabulary words
_BLOCK = 1 << 20  # numbers written at a time


class ModelInfo(TypedDict, total=False):
    """What `model.json` says of how a model was made. A key that does not apply is absent."""

    settings: dict[str, Any]
    rules: dict[str, str]  # the settings whose numbers followed from the corpus's size, as they were given
    corpus: dict[str, Any]  # its name, number of tokens and digest
    language: str
    tokeniser: str  # absent, with `lowercase`, if the corpus was parsed or came as lists of words
    lowercase: bool
    reading: dict[str, Any]  # the other reading options that were set
    parsing: dict[str, Any]
    lexicon: str  # its kind
    lexicon_options: dict[str, Any]
    data: dict[str, str]  # the digest of the lexicon's splits
    start_from: dict[str, Any]
    code: str
    libraries: dict[str, str]


@dataclass
class Result:
    """What a trainer leaves: a vector per word, semantic dimensions first."""

    words: list[str]
    counts: np.ndarray
    vectors: np.ndarray
    semantic_dim: int | None = None  # None for a model without subspaces
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    tables: dict[str, Iterable[Sequence[object]]] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)


def written(folder: Path) -> set[str]:
    """The files of the model in a folder, if it holds one."""
    manifest = read_manifest(folder)
    if manifest is None:
        return set()
    return {MANIFEST, ".snakemake_timestamp", *manifest["files"]}


def check_destination(out: Path) -> None:
    """A model goes in a new folder or an empty one, or takes the place of another model. It must be writable."""
    check_output(out)
    if not out.exists():
        return
    if not out.is_dir() or (contents(out) and not written(out)):
        raise SynsemError(f"{out} holds something other than a model. Name a new folder.")


def _write_array(path: Path, array: np.ndarray) -> None:
    """As `np.save`, but a view of some columns of a large table is not first copied whole."""
    block_count = 1 + array.size // _BLOCK
    with growing(path, array.dtype, *array.shape[1:]) as write:
        for block in np.array_split(array, block_count):
            write(block)


def _write_table(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as handle:
        for row in rows:
            handle.write("\t".join(map(str, row)) + "\n")


def save(result: Result, out: PathLike, info: ModelInfo) -> None:
    if not np.isfinite(result.vectors).all():
        raise SynsemError("Training diverged: some vectors are not finite. Lower rate.")
    arrays = {"vectors": result.vectors, **result.arrays}
    tables = {"vocabulary": zip(result.words, result.counts.tolist(), strict=True), **result.tables}
    with replacing(out, folder=True, ours=written) as draft:
        for name, array in arrays.items():
            _write_array(draft / f"{name}.npy", array)
        for name, rows in tables.items():
            _write_table(draft / f"{name}.tsv", rows)
        sizes = {file.name: file.stat().st_size for file in draft.iterdir()}
        checksums = {name: digest_file(draft / name) for name in sizes}
        layout = {"format": FORMAT, "semantic_dim": result.semantic_dim, "files": sizes, "sha256": checksums}
        write_json(draft / MANIFEST, with_checksum({**info, **result.facts, **layout}))
