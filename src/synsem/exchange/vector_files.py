"""Vectors in the formats of other tools: word2vec, GloVe, fastText's `.vec`, CSV and TensorBoard's projector."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.exchange.vector_text import SAMPLE, Contents, Row, read_text
from synsem.io import containers
from synsem.io.files import replacing

_HEADER = re.compile(rb"(\d{1,10}) (\d{1,6}) ?\n")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_TEXT_ROW_END = re.compile(rb"\d[ \t][-+.eE\d]+ ?\r?\n")
_FORMATS = "word2vec text or binary, GloVe text, fastText .vec, or CSV with a word and its numbers on each row"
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
_MAX_WORD = 1 << 16  # bytes
# Public files have a few words that were cut within a character, or that differ only by an invisible mark.
_MAX_UNREADABLE_ROWS, _MAX_UNREADABLE_SHARE = 10, 0.01  # past both, the file's encoding is at fault
_MAX_CONFLICTING_SHARE = 0.001


def _binary(name: str, chunks: Iterable[bytes], dim: int) -> Iterator[Row]:
    """Each entry is a word, a space and `dim` floats of four bytes."""
    held, count = b"", 0
    for chunk in chunks:
        held += chunk
        start = 0
        while True:
            space = held.find(b" ", start)
            end = space + 1 + 4 * dim
            if space < 0 or end > len(held):
                break
            word = unicodedata.normalize("NFC", held[start:space].lstrip(b"\n").decode(errors="replace"))
            count += 1
            yield Row(f"entry {count}", word, np.frombuffer(held[space + 1 : end], "<f4"))
            start = end
        held = held[start:]
        if len(held) > _MAX_WORD + 4 * dim:
            raise SynsemError(f"{name} is not {_FORMATS}.")
    if held.strip():
        yield Row(f"entry {count + 1}", "", None)


def _contents(name: str, chunks: Iterator[bytes]) -> Contents:
    head = next(chunks, b"")
    for start, advice in _OTHER_FORMATS.items():
        if start.match(head):
            raise SynsemError(f"{name} is {advice}")
    size = _HEADER.match(head)
    if size and _CONTROL.search(head):
        text_rows = len(_TEXT_ROW_END.findall(head, size.end()))  # a word of a text file may hold a control character
        if text_rows <= head.count(b"\n") // 2:
            return Contents(_binary(name, itertools.chain([head[size.end() :]], chunks), int(size[2])), int(size[1]))
    if not size and _CONTROL.search(head[:64].replace(b"\0", b"")):
        raise SynsemError(f"{name} is not {_FORMATS}. Export the vectors from their own tool first.")
    return read_text(name, head, chunks)


def _whole_vectors(name: str, contents: Contents) -> Iterator[tuple[Row, np.ndarray]]:
    """Each row with its vector. A damaged row, or a file that is cut short, is an error."""
    promised, count = contents.promised, 0
    for count, row in enumerate(contents.rows, 1):
        if row.vector is None:
            if promised and count < promised and next(contents.rows, None) is None:
                raise SynsemError(
                    f"{name} promises {promised:,} vectors and stops within row {count:,}. Copy it again."
                )
            raise SynsemError(
                f"{name}, {row.place}: expected a word and as many numbers as on the other rows. "
                f"Fix or remove that row, and check that the file is {_FORMATS}."
            )
        if not np.isfinite(row.vector).all():
            raise SynsemError(f"{name}, {row.place}: the vector of '{row.word}' is not finite. Fix or remove that row.")
        yield row, row.vector
    if promised and count < promised:
        raise SynsemError(
            f"{name} promises {promised:,} vectors and holds {count:,}. If it was cut short, copy it again. "
            f"If you shortened it yourself, change the number on its first line to {count}."
        )
    if promised and count > promised:
        log.warning("%s promises %s vectors and holds %s. All are read.", name, f"{promised:,}", f"{count:,}")


def _collect(name: str, contents: Contents) -> tuple[list[str], np.ndarray]:
    """The words and their matrix, without the rows that no query could use."""
    starts: dict[str, int] = {}  # where each word's vector starts in `values`
    values = bytearray()
    # The places of the rows that are left out:
    zero: list[str] = []
    unreadable: list[str] = []
    repeated: list[str] = []
    conflicting: list[str] = []
    for row, vector in _whole_vectors(name, contents):
        data = vector.tobytes()
        if not vector.any():
            zero.append(f"{row.place} ({row.word!r})")
        elif not row.word or "\ufffd" in row.word:
            unreadable.append(row.place)
        elif row.word not in starts:
            starts[row.word] = len(values)
            values += data
        else:
            repeated.append(f"{row.place} ({row.word!r})")
            # Other words may have been distinct in the file, as two Unicode spellings of one word.
            if row.word.isascii() and not values.startswith(data, starts[row.word]):
                conflicting.append(repeated[-1])
    if not starts:
        raise SynsemError(f"{name} holds no vectors. Give {_FORMATS}.")
    if len(unreadable) > max(_MAX_UNREADABLE_ROWS, _MAX_UNREADABLE_SHARE * len(starts)):
        raise SynsemError(
            f"{name}, {unreadable[0]}: {len(unreadable):,} words are blank or are not valid text. Save it as UTF-8."
        )
    if len(conflicting) > _MAX_CONFLICTING_SHARE * len(starts):
        raise SynsemError(f"{name}, {conflicting[0]}: the word has a second, different vector. Keep one for each word.")
    for places, reason in (
        (zero, "their vectors are all zeros, so their words count as out of vocabulary"),
        (unreadable, "their words are blank or are not valid text, so no query could name them"),
        (repeated, "their words have a vector already"),
    ):
        if places:
            count = f"{len(places):,}"
            log.warning("%s: left out %s of its rows, since %s. The first is %s.", name, count, reason, places[0])
    return list(starts), np.frombuffer(values, np.float32).reshape(len(starts), -1)


def read_vectors(path: PathLike) -> tuple[list[str], np.ndarray]:
    """Return the words and vectors of a file. A word whose vector is all zeros has none, and is left out."""
    found = None
    for name, chunks in containers.members(path):
        if containers.accompanies(name, path):
            continue
        if found:
            raise SynsemError(f"{path} holds several files. Unpack it and name one.")
        found = _collect(name, _contents(name, chunks))
    if not found:
        raise SynsemError(f"{path} holds no vectors. Give {_FORMATS}.")
    return found


def _holds_vectors(path: Path) -> bool:
    """Whether a file is empty or starts with vectors. A list of words and their counts does not."""
    if not path.is_file() or not path.stat().st_size:
        return path.is_file()
    try:
        for name, chunks in containers.members(path):
            contents = _contents(name, chunks)
            first = list(itertools.islice(contents.rows, SAMPLE))
            good = np.array([row.vector for row in first if row.word and row.vector is not None])
            if contents.is_table or 2 * len(good) <= len(first):
                return False
            if contents.promised is not None:
                return True
            has_fractions = np.isfinite(good).all() and (good % 1 != 0).any(axis=0).all()
            return bool(good.shape[1] > 1 and has_fractions and good.min() < 0)
    except SynsemError:
        pass
    return False


def _check_vectors(path: Path) -> None:
    if not _holds_vectors(path):
        raise SynsemError(f"{path} exists and holds no vectors, so it is left as it is. Name another file.")


def _without_spaces(words: Sequence[str]) -> list[str]:
    """The words with _ for each space, as word2vec writes a phrase. Queries find New_York as "New York" too."""
    names = [re.sub(r"\s", "_", word) for word in words]
    changed = [name for name, word in zip(names, words, strict=True) if name != word]
    if not changed:
        return names
    uses = Counter(names)
    clashing = [name for name in changed if uses[name] > 1]
    if clashing:
        raise SynsemError(f"With _ for spaces, two entries would both be '{clashing[0]}'. Use to_gensim().")
    log.warning("The format cannot hold spaces, so %s entries have _ in their place.", f"{len(changed):,}")
    return names


def write_vectors(words: Sequence[str], matrix: np.ndarray, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """word2vec's binary format for `.bin`, and its text format for `.vec` or `.txt`."""
    suffix = Path(path).suffix
    if suffix not in (".vec", ".txt", ".bin"):
        raise SynsemError(
            f"{path}: end the name in .vec (text), .bin (binary), .tsv (TensorBoard's projector) or .zip, "
            "or give --format."
        )
    names = _without_spaces(words)
    layout = " ".join(["%.9g"] * matrix.shape[1])

    def encoded(vector: np.ndarray) -> bytes:
        if suffix == ".bin":
            return vector.astype("<f4").tobytes()
        return (layout % tuple(vector.tolist())).encode()

    with replacing(path, inputs=inputs, check=_check_vectors) as draft, draft.open("wb") as out:
        out.write(b"%d %d\n" % matrix.shape)
        for name, vector in zip(names, np.asarray(matrix), strict=True):
            out.write(name.encode() + b" " + encoded(vector) + b"\n")
