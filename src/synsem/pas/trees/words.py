"""Words in the form of H14 section 4.2: the lower-cased lemma and the first two letters of its Penn Treebank tag."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from synsem.common.languages import is_english
from synsem.common.spelling import fold
from synsem.corpus.store import MAX_TOKEN


def _set_of(names: str) -> frozenset[str]:
    return frozenset(names.split())


PENN = _set_of(
    "$ # ADD AFX CC CD DT EX FW GW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO "
    "UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB XX"
)
_PENN_PUNCTUATION = _set_of(". , : `` '' \" ( ) -LRB- -RRB- HYPH NFP _SP")
_UNIVERSAL = {
    "ADJ": "JJ",
    "ADP": "IN",
    "ADV": "RB",
    "AUX": "VB",
    "CCONJ": "CC",
    "CONJ": "CC",
    "DET": "DT",
    "INTJ": "UH",
    "NOUN": "NN",
    "NUM": "CD",
    "PART": "RB",
    "PRON": "PRP",
    "PROPN": "NNP",
    "PUNCT": ".",
    "SCONJ": "IN",
    "SPACE": ".",
    "SYM": "SYM",
    "VERB": "VB",
    "X": "FW",
}
# Universal tags, the Penn tag that they become, and the lemmas for which they do.
_CLOSED_CLASS_ROWS = (
    ("AUX", "MD", "can could may might must shall should will would"),
    ("PART", "TO", "to"),
    ("PART", "POS", "'s '"),
    ("PRON DET", "WDT", "which"),
    ("PRON", "WP", "who whom what"),
    ("PRON DET", "WP$", "whose"),
    ("PRON", "EX", "there"),
    ("PRON", "DT", "this that these those"),
    ("ADV SCONJ", "WRB", "how when where why"),
)
_CLOSED_CLASSES = {
    (universal, lemma): tag
    for universals, tag, lemmas in _CLOSED_CLASS_ROWS
    for universal in universals.split()
    for lemma in lemmas.split()
}
RELATIVE = "WP-REL"  # our own tag for the relative pronouns of other languages
_READ_ALOUD = frozenset("%&#@§‰")  # Unicode calls these punctuation, but parsers treat them as words


class Word(NamedTuple):
    form: str  # lower-cased, like the lemma
    lemma: str
    tag: str  # the whole Penn tag
    token: str  # lemma_TAG, or "" for punctuation
    english: bool = True  # whether English word order may be assumed: it came with a Penn tag


class WordNumbers(dict[Word, int]):
    """Gives each new word the next number."""

    def __init__(self) -> None:
        self.words: list[Word] = []

    def __missing__(self, word: Word) -> int:
        number = len(self.words)
        self[word] = number
        self.words.append(word)
        return number


def _verb_tag(form: str, lemma: str, features: str, language: str | None) -> str:
    """Tell participles from other forms of a verb, which are all VB."""
    if re.search("VerbForm=(Fin|Inf)|Voice=Act|Mood=", features):
        return "VB"
    is_participle = "VerbForm=Part" in features
    if not is_english(language):  # spelling says nothing, so only a participle that may be passive gets VBN
        may_be_passive = is_participle and not re.search("Tense=(Pres|Fut)", features)
        return "VBN" if may_be_passive else "VB"
    if form.endswith("ing") and form != lemma:
        return "VBG"
    looks_past = form != lemma and not form.endswith("s")
    return "VBN" if is_participle or looks_past else "VB"


def _penn_tag(form: str, lemma: str, universal: str, features: str, language: str | None) -> str:
    """Return the nearest Penn tag, for a word that has only a Universal Dependencies tag."""
    if universal not in _UNIVERSAL:
        raise ValueError(f"{form[:40]!r} has neither a Penn tag nor a universal one")
    if "PronType=Rel" in features and lemma == "that":
        return "WDT"
    if (universal, lemma) in _CLOSED_CLASSES:
        return _CLOSED_CLASSES[universal, lemma]
    if universal in ("PRON", "DET") and re.search("PronType=(Int,)?Rel", features):
        return RELATIVE
    if _UNIVERSAL[universal] == "VB":
        return _verb_tag(form, lemma, features, language)
    return _UNIVERSAL[universal]


def _is_punctuation(form: str) -> bool:
    if form.isalnum():
        return False
    return all(unicodedata.category(char)[0] in "PZC" and char not in _READ_ALOUD for char in form)


def _folded(spelling: str, language: str | None) -> str:
    """In lower case, and with underscores for any spaces."""
    return "_".join(fold(spelling, language).split())


@lru_cache(maxsize=1 << 18)
def make_word(form: str, lemma: str, universal: str, tag: str, features: str, language: str | None = None) -> Word:
    """Make a word from columns 2 to 6 of CoNLL-U. Bad input raises ValueError; the reader adds the file and line."""
    tag, universal = tag.strip(), universal.strip()
    english = tag in PENN and is_english(language)
    form, lemma = _folded(form, language), _folded(lemma, language)
    if lemma in ("", "_", "-pron-"):
        lemma = form
    is_punctuation = _is_punctuation(form)
    if is_punctuation and tag != "POS":
        return Word(form, lemma, "CC" if tag == "CC" else ".", "")
    has_penn_tag = tag in PENN or tag in _PENN_PUNCTUATION
    prefers_universal = not is_english(language) and universal in _UNIVERSAL  # its own tags may only look like Penn's
    if not has_penn_tag or prefers_universal:
        tag = _penn_tag(form, lemma, universal, features, language)
    if tag in _PENN_PUNCTUATION or is_punctuation:
        return Word(form, lemma, tag if tag == "POS" else ".", "")
    token = f"{lemma}_{tag[:2]}"
    if len(token.encode()) > MAX_TOKEN:
        raise ValueError(f"the word {form[:20]!r}... has over {MAX_TOKEN:,} bytes")
    return Word(form, lemma, tag, token, english)
