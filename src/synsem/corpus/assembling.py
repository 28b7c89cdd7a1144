"""Makes a corpus of its parts.

A reader leaves one *part* per shard: a folder with token ids in order of first appearance, their types and counts.
The parts' types are merged into one vocabulary, and each part's tokens are numbered by it.
"""

import hashlib
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from synsem.common.digests import digest_file
from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.corpus.store import BREAK, MANIFEST, StoredArray
from synsem.io.arrays import growing
from synsem.io.files import read_json, replacing, write_json

PART_IDS = "ids.bin"  # raw int32
# A part of a parsed corpus also has these. The corpus gets each with its shard's number, as in structures-0.npy.
STRUCTURES = "structures.npy"
SENTENCES = "sentences.npy"
LEMMAS = "lemmas.tsv"
_MIN_LINE = 1.25  # words on average; a few entries of a list, such as e-mail, are two
_CHUNK = 1 << 18  # token ids read at a time


def _types(part: PathLike) -> list[str]:
    return Path(part, "types.txt").read_text(encoding="utf-8").split("\n")[:-1]


def _merged(parts: Sequence[PathLike]) -> tuple[list[str], np.ndarray]:
    """The parts' types in order of first appearance, and their counts."""
    if len(parts) == 1:
        return _types(parts[0]), np.load(Path(parts[0], "counts.npy"))
    counts: Counter[str] = Counter()
    for part in parts:
        counts.update(dict(zip(_types(part), np.load(Path(part, "counts.npy")).tolist(), strict=True)))
    return list(counts), np.fromiter(counts.values(), np.int64)


def _check_lines(parts: Sequence[PathLike], tokens: int, name: str) -> None:
    if not tokens:
        raise SynsemError(f"The corpus {name} holds no words. Check its path, format and tokeniser.")
    lines = sum(Path(part, PART_IDS).stat().st_size // 4 for part in parts) - tokens
    if tokens < _MIN_LINE * lines:
        raise SynsemError(
            f"The lines of the corpus {name} hold one word each, or nearly, so words have no neighbours to learn from. "
            "Put a sentence on each line, or set paragraphs. From Python, give a list of words per sentence."
        )


def _write_vocabulary(words: list[str], counts: np.ndarray, path: Path) -> np.ndarray:
    """Write every type with its count, by falling count and then by spelling. Returns the rank of each of `words`."""
    order = np.array(sorted(range(len(words)), key=words.__getitem__))
    order = order[np.argsort(-counts[order], kind="stable")]
    with path.open("w", encoding="utf-8", newline="\n") as handle:
        for equally_frequent in np.split(order, np.flatnonzero(np.diff(counts[order])) + 1):
            ending = f"\t{counts[equally_frequent[0]]}\n"
            handle.write(ending.join(map(words.__getitem__, equally_frequent.tolist())) + ending)
    return np.argsort(order)


def _ranks(part: PathLike, vocabulary: PathLike) -> np.ndarray:
    local = {word: index for index, word in enumerate(_types(part))}
    ranks = np.empty(len(local), np.int32)
    with open(vocabulary, encoding="utf-8", newline="\n") as handle:
        for rank, line in enumerate(handle):
            word = line.rpartition("\t")[0]
            if word in local:
                ranks[local[word]] = rank
    return ranks


def _renumber(part: PathLike, ranks: np.ndarray, tokens: PathLike) -> None:
    numbers = np.append(ranks, BREAK).astype(np.int32)  # BREAK indexes the last entry
    with growing(tokens, np.int32) as write, Path(part, PART_IDS).open("rb") as ids:
        while data := ids.read(4 * _CHUNK):
            write(numbers.take(np.frombuffer(data, np.int32), mode="wrap"))


def _copy_parsed_files(parts: Sequence[PathLike], folder: Path) -> list[Path]:
    copies = []
    for name in (STRUCTURES, SENTENCES, LEMMAS):
        for shard, part in enumerate(parts):
            file = Path(part, name)
            if file.exists():
                copies.append(shutil.copyfile(file, folder / f"{file.stem}-{shard}{file.suffix}"))
    return copies


def _digest(files: Sequence[Path], tokens: Sequence[Path]) -> str:
    """The tokens count as one sequence, so that a text's digest does not depend on its shards."""
    digest = hashlib.sha256("".join(map(digest_file, files)).encode())
    for rows in map(StoredArray, tokens):
        for start in range(0, len(rows), _CHUNK):
            digest.update(rows.read(start, start + _CHUNK).data)
    return digest.hexdigest()


def assemble(parts: Sequence[PathLike], folder: PathLike, name: str) -> Path:
    """Write the corpus to `folder`, and return the path of its manifest. The parts stay as they are."""
    words, counts = _merged(parts)
    size = int(counts.sum())
    _check_lines(parts, size, name)
    left_out: Counter[str] = Counter()
    for part in parts:
        left_out.update(read_json(Path(part, "notes.json")))
    log.info("%s: %s tokens of %s types. %s", name, f"{size:,}", f"{len(words):,}", dict(left_out))
    with replacing(folder, folder=True) as draft:
        vocabulary = draft / "vocabulary.tsv"
        ranks = _write_vocabulary(words, counts, vocabulary)
        tokens = [draft / f"tokens-{shard}.npy" for shard in range(len(parts))]
        for part, path in zip(parts, tokens, strict=True):
            _renumber(part, ranks if len(parts) == 1 else _ranks(part, vocabulary), path)
        facts = {
            "name": name,
            "tokens": size,
            "types": len(words),
            "notes": dict(left_out),
            "tokenising": read_json(Path(parts[0], "tokenising.json")),
            "shards": [(path.name, len(StoredArray(path))) for path in tokens],
            "digest": _digest([vocabulary, *_copy_parsed_files(parts, draft)], tokens),
        }
        write_json(draft / MANIFEST, facts)
    return Path(folder, MANIFEST)
