"""Vectors in the formats of other tools: word2vec, GloVe, fastText's `.vec` and TensorBoard's projector."""

import itertools
import re
import statistics
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.io import containers, streams
from synsem.io.files import replacing
from synsem.morphology.segmentation import split
from synsem.vectors.lookup import WordVectors

_HEADER = re.compile(rb"(\d{1,10}) (\d{1,6}) ?\n")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_TEXT_ROW_END = re.compile(rb"\d[ \t][-+.eE\d]+ ?\r?\n")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_FORMATS = "word2vec text or binary, GloVe text or fastText .vec"
_DECIMAL = rb"-?\d+\.\d*(e[-+]?\d+)?"
_PROJECTOR = re.compile(rb"word\trank\b|(%b\t)*%b\r?\n(%b\s|\Z)" % ((_DECIMAL,) * 3))  # its labels or its numbers
_OTHER_FORMATS = {
    re.compile(rb"\xba\x16O/"): "fastText's own .bin model. Unpack it, and name that file.",
    re.compile(rb"\x80[\x02-\x05]"): "a pickle, as gensim's .kv and .model files are. Opening one can run any code, so "
    "synsem does not. If you trust it, call gensim.utils.SaveLoad.load on it, take .wv of a whole model, then "
    ".save_word2vec_format('model.vec'), and name that file.",
    _PROJECTOR: "part of an export for TensorBoard's projector, which keeps words and numbers apart. "
    "Export the model as .vec.",
}
_MAX_WORD = 1 << 16
_SAMPLE = 20  # rows that show what kind of file it is


class _Row(NamedTuple):
    place: str
    word: str
    vector: np.ndarray | None  # None where the row has too few or too many numbers

    @property
    def fault(self) -> str | None:
        if self.vector is None:
            return "expected a word and as many numbers as on the other rows"
        if not self.word or "\ufffd" in self.word:
            return "the word is not valid text" if self.word else "the word is blank"
        return None if np.isfinite(self.vector).all() else f"the vector of '{self.word}' is not finite"


def _binary(name: str, chunks: Iterable[bytes], dim: int) -> Iterator[_Row]:
    held, number = b"", 0
    for chunk in chunks:
        held, place = held + chunk, 0
        while 0 <= (space := held.find(b" ", place)) < len(held) - 4 * dim:
            word = unicodedata.normalize("NFC", held[place:space].lstrip(b"\n").decode(errors="replace"))
            place, number = space + 1 + 4 * dim, number + 1
            yield _Row(f"entry {number}", word, np.frombuffer(held[space + 1 : place], "<f4"))
        held = held[place:]
        if len(held) > _MAX_WORD + 4 * dim:
            raise SynsemError(f"{name} is not {_FORMATS}.")
    if held.strip():
        yield _Row(f"entry {number + 1}", "", None)


def _text_row(number: int, cells: list[str], dim: int) -> _Row:
    word = " ".join(cells[:-dim])
    # Some GloVe files have words with spaces in them, but a number there means a row that is too long.
    if not 0 < dim <= len(cells) or (len(cells) > dim + 1 and _NUMBER.fullmatch(cells[-dim - 1])):
        return _Row(f"line {number}", word, None)
    try:
        return _Row(f"line {number}", word, np.array(cells[-dim:], np.float32))
    except ValueError:
        return _Row(f"line {number}", word, None)


def _text(name: str, chunks: Iterable[bytes]) -> tuple[int | None, Iterator[_Row]]:
    lines = enumerate(streams.split_lines(name, streams.decode(name, chunks, errors="replace")), 1)
    parted = ((number, list(filter(None, line.replace("\t", " ").split(" ")))) for number, line in lines)
    rows = ((number, cells) for number, cells in parted if cells)
    first, promised = list(itertools.islice(rows, _SAMPLE)), None
    if first and re.fullmatch(r"\d{1,10} \d{1,10}", " ".join(first[0][1])):
        promised, dim = map(int, first.pop(0)[1])
    else:
        dim = statistics.mode([len(cells) - 1 for _, cells in first] or [0])
    return promised, (_text_row(number, cells, dim) for number, cells in itertools.chain(first, rows))


def _rows(name: str, chunks: Iterator[bytes]) -> tuple[int | None, Iterator[_Row]]:
    """The number of vectors that a file promises, if it does, and its rows."""
    head = next(chunks, b"")
    for start, advice in _OTHER_FORMATS.items():
        if start.match(head):
            raise SynsemError(f"{name} is {advice}")
    match = _HEADER.match(head)
    if match and _CONTROL.search(head) and len(_TEXT_ROW_END.findall(head, match.end())) <= head.count(b"\n") // 2:
        return int(match[1]), _binary(name, itertools.chain([head[match.end() :]], chunks), int(match[2]))
    if not match and _CONTROL.search(head[:64].replace(b"\0", b"")):
        raise SynsemError(f"{name} is not {_FORMATS}. Export the vectors from their own tool first.")
    return _text(name, itertools.chain([head] if head else [], chunks))


def _collect(name: str, promised: int | None, rows: Iterable[_Row]) -> tuple[list[str], np.ndarray]:
    words: dict[str, None] = {}
    values, first_fault = bytearray(), ""
    count, odd, whole = 0, 0, True
    for row in rows:
        count, whole = count + 1, row.vector is not None
        if fault := row.fault:
            odd, first_fault = odd + 1, first_fault or f"{row.place}: {fault}"
            if odd > max(count - odd, _SAMPLE):
                break
        elif row.word not in words:
            words[row.word] = None
            values += np.asarray(row.vector, np.float32).tobytes()
    if odd > count - odd:
        raise SynsemError(f"{name}, {first_fault}. Most rows are as odd. Give {_FORMATS}.")
    if not words:
        raise SynsemError(f"{name} holds no vectors. Give {_FORMATS}.")
    if promised is not None and promised > count and not whole:
        raise SynsemError(f"{name} promises {promised:,} vectors and stops within row {count:,}. Copy it again.")
    if promised is not None and promised != count:
        log.warning("%s promises %s vectors and holds %s.", name, f"{promised:,}", f"{count:,}")
    if odd:
        log.warning("%s: left out %s of %s rows. The first is at %s.", name, f"{odd:,}", f"{count:,}", first_fault)
    if repeated := count - odd - len(words):
        log.warning("%s repeats %s words; the first vector of each is kept.", name, f"{repeated:,}")
    return list(words), np.frombuffer(values, np.float32).reshape(len(words), -1)


def read_vectors(path: PathLike) -> tuple[list[str], np.ndarray]:
    """Return the words and vectors of a file. An odd row is left out and counted in a warning."""
    found = None
    for name, chunks in containers.members(path):
        if containers.accompanies(name, path):
            continue
        if found:
            raise SynsemError(f"{path} holds several files. Unpack it and name one.")
        found = _collect(name, *_rows(name, chunks))
    if not found:
        raise SynsemError(f"{path} holds no vectors. Give {_FORMATS}.")
    return found


def _holds_vectors(path: Path) -> bool:
    """Whether a file is empty or starts with vectors. A list of words and their counts does not."""
    if not path.is_file() or not path.stat().st_size:
        return path.is_file()
    try:
        for name, chunks in containers.members(path):
            promised, rows = _rows(name, chunks)
            first = list(itertools.islice(rows, _SAMPLE))
            good = np.array([row.vector for row in first if not row.fault])
            if 2 * len(good) <= len(first):
                return False
            return promised is not None or (good.shape[1] > 1 and (good % 1 != 0).any(axis=0).all() and good.min() < 0)
    except SynsemError:
        pass
    return False


def _check_vectors(path: Path) -> None:
    if not _holds_vectors(path):
        raise SynsemError(f"{path} exists and holds no vectors, so it is left as it is. Name another file.")


def write_vectors(words: Sequence[str], matrix: np.ndarray, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """word2vec's binary format for `.bin`, and its text format for `.vec` or `.txt`."""
    suffix = Path(path).suffix
    if suffix not in (".vec", ".txt", ".bin"):
        raise SynsemError(
            f"{path}: end the name in .vec (text), .bin (binary), .tsv (TensorBoard's projector) or .zip, "
            "or give --format."
        )
    names = [re.sub(r"\s", "_", word) for word in words]
    if changed := sum(name != word for name, word in zip(names, words, strict=True)):
        log.warning("The format cannot hold spaces, so %s entries have _ in their place.", f"{changed:,}")
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            raise SynsemError(f"With _ for spaces, two entries would both be '{twice[0]}'. Use to_gensim().")
    layout = " ".join(["%.9g"] * matrix.shape[1])
    with replacing(path, inputs=inputs, check=_check_vectors) as draft, draft.open("wb") as out:
        out.write(b"%d %d\n" % matrix.shape)
        for name, vector in zip(names, np.asarray(matrix), strict=True):
            values = vector.astype("<f4").tobytes() if suffix == ".bin" else (layout % (*vector.tolist(),)).encode()
            out.write(name.encode() + b" " + values + b"\n")


def _starts(path: Path, line: bytes) -> bool:
    """Whether a file's first line fits a pattern."""
    if not path.is_file():
        return False
    with path.open("rb") as handle:
        return bool(re.fullmatch(line, handle.readline(1 << 21)))


def _check_labels(path: Path) -> None:
    if not _starts(path, rb"(word\trank\b.*\n)?"):
        raise SynsemError(f"{path} exists and holds no labels of ours, so it is left as it is. Name another file.")


def _check_numbers(path: Path) -> None:
    labelled = path.with_suffix(".metadata.tsv").exists()
    if not _starts(path, rb"([-+.e\d\t]+\n)?" if labelled else b""):
        raise SynsemError(f"{path} exists and is no export of ours, so it is left as it is. Name another file.")


def _line(cells: Iterable[object]) -> str:
    """The projector splits at tabs and line ends, and knows no quoting."""
    return "\t".join(re.sub(r"\s", " ", str(cell)) for cell in cells) + "\n"


def write_projector(vectors: WordVectors, space: str, path: PathLike, inputs: Sequence[PathLike] = ()) -> None:
    """Write the vectors to `path`, and their labels beside it. Only an earlier export is replaced."""
    matrix, counts = vectors.matrix(space), vectors.tables.counts
    # The projector expects a header only above two columns or more, so there are always two.
    columns: dict[str, Sequence[object]] = {"word": vectors.words, "rank": range(1, len(vectors) + 1)}
    if counts is not None:
        columns["count"] = counts.tolist()
    if vectors.tables.suffixes:
        splits = [split(vectors.tables.splits, word) for word in vectors.words]
        columns["stem"], columns["suffix"] = zip(*splits, strict=True)
    with (
        replacing(Path(path).with_suffix(".metadata.tsv"), inputs=inputs, check=_check_labels) as labels,
        replacing(path, inputs=inputs, check=_check_numbers) as numbers,
    ):
        np.savetxt(numbers, matrix, "%#.9g", "\t")
        labels.write_bytes("".join(map(_line, [columns, *zip(*columns.values(), strict=True)])).encode())
