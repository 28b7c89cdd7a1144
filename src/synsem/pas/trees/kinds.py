"""The kinds of word that the rules tell apart. A word's kind is a number, with a bit for each thing that is true of it.

So `kind & (NOUN | ADJECTIVE)` asks whether a word is a noun or an adjective.
"""

from synsem.pas.trees.words import PENN, RELATIVE, Word

_TAGS = {tag: 1 << bit for bit, tag in enumerate([*sorted(PENN), ".", RELATIVE])}


def _tagged(tags: str) -> int:
    return sum(_TAGS[tag] for tag in tags.split())


TAG = sum(_TAGS.values())
NOUN = _tagged("NN NNS NNP NNPS")
NOMINAL = NOUN | _tagged(f"PRP CD DT WP WDT $ FW ADD SYM {RELATIVE}")
ADJECTIVE = _tagged("JJ JJR JJS")
VERB = _tagged("VB VBD VBG VBN VBP VBZ")
FINITE = _tagged("VBD VBP VBZ MD")
PREPOSITION = _tagged("IN TO")
WH_WORD = _tagged(f"WDT WP WP$ WRB {RELATIVE}")
CONNECTIVE = _tagged("CC .")  # "and", or a comma
VB = _tagged("VB")
VBD = _tagged("VBD")
VBG = _tagged("VBG")
VBN = _tagged("VBN")
IN = _tagged("IN")
NUMBER = _tagged("CD")
POSSESSIVE = _tagged("POS")

# The bits after the tags' are for other facts about a word.
PUNCTUATION = 1 << len(_TAGS)
ENGLISH = PUNCTUATION << 1
BE = PUNCTUATION << 2
BY = PUNCTUATION << 3
_WHICH = PUNCTUATION << 4
SUBJECT_CONTROL = PUNCTUATION << 5
ADVERBIAL_NOUN = PUNCTUATION << 6
RELATIVE_PRONOUN = _WHICH | _TAGS[RELATIVE]

_LEMMAS_OF_KIND = {
    BE: "be",
    BY: "by",
    _WHICH: "who whom which that",
    SUBJECT_CONTROL: "promise vow",  # in "she promised him to go", the subject goes, not the object
    ADVERBIAL_NOUN: "day minute moment month night place reason time way week year",
}
_LEMMAS = {lemma: kind for kind, lemmas in _LEMMAS_OF_KIND.items() for lemma in lemmas.split()}


def kind_of(word: Word) -> int:
    kind = _TAGS[word.tag] | _LEMMAS.get(word.lemma, 0)
    if word.english:
        kind |= ENGLISH
    if not word.token:
        kind |= PUNCTUATION
    return kind
