"""Splits a text into a model's words: as its corpus was split, or else into the longest entries of its vocabulary."""

import functools
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from synsem.common.errors import SynsemError
from synsem.common.spelling import compose, fold
from synsem.corpus.store import MAX_TOKEN
from synsem.text.tokenisers import SOUTH_EAST_ASIAN, tokenise

_MOST_ATOMS = 32  # in one entry, which keeps the time linear in the length of the text
_CACHED_WORDS = 1 << 17
_WIDEST_CHARACTER = 4  # bytes of UTF-8
_UNSPACED = f"{SOUTH_EAST_ASIAN}\u3040-\u309f\u3400-\u9fff\U00020000-\U0003ffff"  # with hiragana and Chinese
_KATAKANA = "\u30a1-\u30fa\u30fc"
_LONE_LETTER = re.compile(f"[{SOUTH_EAST_ASIAN}]")


@functools.cache
def _atoms(negation: bool = False) -> Callable[[str], list[str]]:
    """Cuts a text into atoms, wherever a word may end.

    That is around each space and sign, and between the letters of an unspaced script. With `negation` it also cuts
    before n't, as the Penn Treebank does.
    """
    marks = "".join(mark for mark in map(chr, range(0x300, 0x20000)) if unicodedata.category(mark)[0] == "M")
    clitic = r"[nN]['’][tT]\b" if negation else "(?!)"
    letter = rf"(?!{clitic})[^\W{_UNSPACED}{_KATAKANA}]"
    return re.compile(rf"{clitic}|(?:{letter}[{marks}\u200c\u200d]*)+|[{_KATAKANA}]+|.[{marks}]*").findall


def is_word(piece: str) -> bool:
    return any(map(str.isalnum, piece))


def is_punctuation(text: str) -> bool:
    return all(unicodedata.category(character)[0] == "P" for character in text)


def is_one_word(text: str) -> bool:
    """Whether a text has no space in it, and is in a script that puts spaces between its words."""
    return len(text.split()) == 1 and not re.search(f"[{_UNSPACED}{_KATAKANA}]", text)


class LongTokenError(SynsemError):
    """Raised for a token that would be too long for a corpus."""


def require_short(tokens: Sequence[str]) -> None:
    if max(map(len, tokens), default=0) * _WIDEST_CHARACTER <= MAX_TOKEN:
        return
    for token in tokens:
        if len(token.encode(errors="surrogatepass")) > MAX_TOKEN:
            raise LongTokenError(f"The token {token[:20]!r}... is over {MAX_TOKEN:,} bytes long. Split or remove it.")


def as_the_corpus(
    text: str, knows: Callable[[str], bool], tokeniser: str, lowercase: bool, language: str | None
) -> list[str]:
    """The tokens of a text. One with an inner mark that the model lacks, such as "otter's", gives its pieces."""
    tokens = tokenise(compose(text), tokeniser, lowercase, language).decode().split()
    if tokeniser != "unicode" or "".join(tokens).isalnum():
        return tokens
    words: list[str] = []
    for token in tokens:
        if token.isalnum() or knows(token):
            words.append(token)
        else:
            parts = itertools.groupby(token, is_punctuation)
            words += ("".join(part) for is_mark, part in parts if not is_mark)
    return words


class LongestEntries:
    """Splits texts for a model that does not say how its corpus was split. At each place, the longest entry wins.

    `entry` gives the model's spelling of a stretch of text, or None. Unknown words are kept, and unknown signs are not.
    """

    def __init__(self, vocabulary: Iterable[str], entry: Callable[[str], str | None], language: str | None) -> None:
        self._entry = functools.lru_cache(_CACHED_WORDS)(entry)
        self._key = functools.lru_cache(_CACHED_WORDS)(lambda atom: fold(atom, language).replace("_", " "))
        self._atoms = _atoms(negation=entry("n't") is not None)
        self._starts: set[str] = set()  # how the entries of several atoms begin
        for word in vocabulary:
            if not (word.isascii() and word.isalnum()):
                atoms = self._atoms(fold(word, language).replace("_", " "))
                self._starts.update(itertools.accumulate(atoms[:-1][:_MOST_ATOMS]))

    def _longest(self, atoms: list[str]) -> tuple[int, str | None]:
        """How many of these atoms make the longest entry, and that entry."""
        prefixes = itertools.accumulate(map(self._key, atoms))
        open_prefixes = list(itertools.takewhile(self._starts.__contains__, prefixes))  # a longer entry begins so
        most = min(len(open_prefixes) + 1, len(atoms))
        for count in range(most, 0, -1):
            if atoms[count - 1] == " ":
                continue
            entry = self._entry("".join(atoms[:count]))
            if entry:
                return count, entry
        return 1, None

    def __call__(self, text: str) -> list[str]:
        single_spaced = " ".join(compose(text).split())
        atoms = self._atoms(single_spaced)
        words = []
        place = 0
        while place < len(atoms):
            if atoms[place] == " ":
                place += 1
                continue
            count, entry = self._longest(atoms[place : place + _MOST_ATOMS])
            word = entry or atoms[place]
            if (entry or is_word(word)) and not _LONE_LETTER.fullmatch(word):
                words.append(word)
            place += count
        return words
