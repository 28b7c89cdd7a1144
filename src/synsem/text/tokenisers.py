"""Tokenisers. Each turns text into UTF-8 in which spaces and newlines, and nothing else, delimit the tokens."""

import functools
import re
import sys
import unicodedata
from collections.abc import Callable

import numpy as np

from synsem.common.errors import SynsemError
from synsem.common.languages import LANGUAGES
from synsem.common.spelling import compose, fold, respell
from synsem.text.addresses import without_addresses

_DIGITS = (b"zero", b"one", b"two", b"three", b"four", b"five", b"six", b"seven", b"eight", b"nine")
_ZWNJ, _ZWJ = 0x200C, 0x200D  # the zero-width non-joiner and joiner
_JOINERS = "\u200c\u200d\u180e"  # they choose the shapes of letters, in Persian, Sinhala, Mongolian and others
_LETTER = "[A-Za-z\xc0-\u0dff\u10a0-\u10ff\u1c90-\u1fff]"  # of the alphabets; it need not exclude what is in no token
# The marks that a word may hold, after Unicode's Annex 29, and where each is outside a word.
_OUTSIDE = {
    "'": re.compile(f"'(?:(?<!{_LETTER}')|(?!{_LETTER}))"),
    "·": re.compile("·(?:(?<![lL]·)|(?![lL]))"),  # Catalan's; in other languages it separates the items of a list
    "\u05f3": re.compile("\u05f3(?<![\u0591-\u05f2].)"),  # Hebrew's geresh
    "\u05f4": re.compile("\u05f4(?:(?<![\u0591-\u05f3].)|(?![\u05d0-\u05f2]))"),  # and gershayim
}
_ELIDING = ("ca", "fr", "it", "lb")  # l'homme is two words
_ELISION = re.compile("'(?<!aujourd')(?=[aeiouyhà-æè-ïò-öù-ýœ])", re.IGNORECASE)
_WITH_COLON = ("fi", "sv")  # EU:n is one word
_OUTER_COLON = re.compile(f":(?:(?<!{_LETTER}:)|(?!{_LETTER}))")
# In tokenised bytes: the underscores at either end of a token, as in _never_. Those of new_york stay.
_OUTER_UNDERSCORES = re.compile(rb"_(?<!__)(?:(?<![^ \n]_)_*|_*+(?![^ \n]))")
_SPACE = ord(" ")
_LAST_ASCII = 127
_END_OF_ACCENTS = 0x370  # the combining marks of Latin letters come before this code point
_IN_TOKEN: dict[str, Callable[[str], bool]] = {
    "text8": lambda character: character.isascii() and character.isalnum(),
    "unicode": lambda character: unicodedata.category(character)[0] in "LMN" or character in (*_JOINERS, *_OUTSIDE),
    "whitespace": lambda character: not character.isspace() and unicodedata.category(character) != "Cc",
}
_UNSEEN, _PART, _ATTACHED, _SEPARATOR = range(4)  # an attached character is a mark or joiner: it needs a letter

UNSPACED = ("ja", "km", "lo", "my", "th", "zh")
SOUTH_EAST_ASIAN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese and Khmer
# Those, then the characters of Chinese and Japanese. Other text keeps its usual tokens.
_UNSPACED_RUN = re.compile(
    f"[{SOUTH_EAST_ASIAN}\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+"
)

_NOT_A_TO_Z = re.compile(r"[^\W\x00-\x7f]+")
# Runs that are longer than nearly any word: of Chinese and Japanese, and of Thai, Lao, Burmese and Khmer.
_CLAUSE = re.compile(f"[\u3040-\u30ff\u3400-\u9fff]{{7,}}|[{SOUTH_EAST_ASIAN}]{{20,}}")


@functools.cache
def _byte_table(tokeniser: str, lowercase: bool, kept: bytes) -> bytes:
    """What each byte becomes. Only text8 drops the bytes outside ASCII."""
    table = bytearray(b" " * 256)
    for code in range(256):
        in_token = _IN_TOKEN[tokeniser](chr(code)) if code <= _LAST_ASCII else tokeniser != "text8"
        if in_token or code in kept:
            table[code] = code
    return bytes(table.lower() if lowercase else table)


@functools.cache
def _known_kinds(tokeniser: str) -> np.ndarray:
    """The kind of each code point, filled in as it is met."""
    return np.zeros(sys.maxunicode + 1, np.uint8)


def _kinds(codes: np.ndarray, tokeniser: str) -> np.ndarray:
    table = _known_kinds(tokeniser)
    kinds = table.take(codes)
    if kinds.all():  # none is _UNSEEN
        return kinds
    for code in np.unique(codes[kinds == _UNSEEN]).tolist():
        table[code] = _kind(chr(code), tokeniser)
    return table.take(codes)


def _kind(character: str, tokeniser: str) -> int:
    if tokeniser == "unicode" and (unicodedata.category(character)[0] == "M" or character in _JOINERS):
        return _ATTACHED
    return _PART if _IN_TOKEN[tokeniser](character) else _SEPARATOR


def _drop_loose_marks(codes: np.ndarray, marks: np.ndarray, tokeniser: str) -> None:
    """Blank the marks and joiners that follow no letter, as those of an emoji do, and a joiner that ends a word.

    `marks` are their places in `codes`, which has a space at each end. A last ZWJ stays if it follows a mark,
    since that spells some Malayalam and Sinhala letters.
    """
    run_starts = np.maximum.accumulate(np.where(np.diff(marks, prepend=-1) > 1, marks, 0))
    loose = _kinds(codes[run_starts - 1], tokeniser) == _SEPARATOR
    joiners = (codes[marks] == _ZWNJ) | ((codes[marks] == _ZWJ) & (run_starts == marks))
    loose |= joiners & (_kinds(codes[marks + 1], tokeniser) == _SEPARATOR)
    codes[marks[loose]] = _SPACE


def _spaced(text: str, tokeniser: str) -> str:
    """The text with a space for each character outside ASCII that is not part of a token."""
    text = text.replace("\u200b", " ")  # the zero-width space
    codes = np.frombuffer(bytearray(f" {text} ", "utf-32-le", "replace"), np.uint32)
    places = np.flatnonzero(codes > _LAST_ASCII)
    kinds = _kinds(codes[places], tokeniser)
    marks = places[kinds == _ATTACHED]
    if len(marks):
        _drop_loose_marks(codes, marks, tokeniser)
    codes[places[kinds == _SEPARATOR]] = _SPACE
    text = str(codes[1:-1].data, "utf-32-le")
    if (codes[marks] < _END_OF_ACCENTS).any():
        return compose(text)  # ǰ is one character, though its capital is two
    return text


def _without_outer_marks(text: str, language: str | None) -> str:
    for mark, outside in _OUTSIDE.items():
        if mark in text:
            text = outside.sub(" ", text)
    if language in _ELIDING:
        return _ELISION.sub(" ", text)
    return _OUTER_COLON.sub(" ", text) if language in _WITH_COLON else text


def _as_bytes(text: str, tokeniser: str, lowercase: bool, kept: bytes = b"\n") -> bytes:
    """The text in UTF-8, with a space for each ASCII character that is neither in a token nor in `kept`."""
    return text.encode(errors="replace").translate(_byte_table(tokeniser, lowercase, kept))


def _text8_tokens(text: str, lowercase: bool) -> bytes:
    data = _as_bytes(text, "text8", lowercase)
    for digit, name in enumerate(_DIGITS):
        data = data.replace(b"%d" % digit, b" %s " % name)
    return data


def _whitespace_tokens(text: str, lowercase: bool, language: str | None) -> bytes:
    text = fold(text, language) if lowercase else respell(text)
    if not text.isascii():
        text = _spaced(text, "whitespace")
    return _as_bytes(text, "whitespace", lowercase)


def _unicode_tokens(text: str, lowercase: bool, language: str | None) -> bytes:
    text = without_addresses(text)
    text = fold(text, language) if lowercase else respell(text)
    if language in UNSPACED:
        text = _break_words(text, language)
    if not text.isascii():
        text = _spaced(text, "unicode")
    text = _without_outer_marks(text, language)
    kept = b"\n_:" if language in _WITH_COLON else b"\n_"
    return _OUTER_UNDERSCORES.sub(b" ", _as_bytes(text, "unicode", lowercase, kept))


def tokenise(text: str, tokeniser: str, lowercase: bool = True, language: str | None = None) -> bytes:
    """The tokens of a text. Its line ends stay."""
    if tokeniser == "text8":
        return _text8_tokens(text, lowercase)
    if tokeniser == "whitespace":
        return _whitespace_tokens(text, lowercase, language)
    return _unicode_tokens(text, lowercase, language)


def token_ends(tokens: bytes) -> np.ndarray:
    """For each byte of a tokeniser's output, whether it is the last of a token."""
    filled = np.frombuffer(tokens + b" ", np.uint8) > _SPACE
    return filled[:-1] & ~filled[1:]


def _break_words(text: str, language: str) -> str:
    """The text with spaces around each word of the scripts that have none, by the dictionaries of the ICU library."""
    try:
        from icu4py.breakers import WordBreaker
    except ImportError:
        raise SynsemError(
            f"Finding the words of {LANGUAGES[language].name} needs synsem's extra `segment`. Run pip install "
            "'.[segment]' in its checkout, or pip install icu4py. If your text already has spaces between its words, "
            "set tokeniser to whitespace."
        ) from None
    return _UNSPACED_RUN.sub(lambda run: f" {' '.join(WordBreaker(run[0], language))} ", text)


def needs_other_letters(text: str) -> bool:
    """Whether a text has more letters outside a to z than the names and loan words of English bring."""
    if text.isascii():
        return False
    runs = _NOT_A_TO_Z.findall(text)
    words = text.count(" ")
    english = text.count(" the ") > words / 100  # a run of articles on Polish villages has as many accents as German
    many_accents = len(runs) > 10 + words / 20
    other_script = sum(map(len, runs)) > len(text) / 2
    return other_script or (many_accents and not english)


def looks_unspaced(text: str) -> bool:
    """Whether much of a text is in a script that puts no spaces between words, and has not been segmented."""
    wide = len(text.encode(errors="ignore")) > 1.4 * len(text)  # a quick test: those scripts take three bytes a letter
    return wide and 5 * sum(map(len, _CLAUSE.findall(text))) > len(text)
