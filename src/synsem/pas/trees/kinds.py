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
VB, VBD, VBG, VBN, IN, NUMBER, POSSESSIVE = map(_tagged, ("VB", "VBD", "VBG", "VBN", "IN", "CD", "POS"))

PUNCTUATION, ENGLISH, BE, BY, _WHICH, SUBJECT_CONTROL, ADVERBIAL_NOUN = (TAG + 1 << bit for bit in range(7))
RELATIVE_PRONOUN = _WHICH | _TAGS[RELATIVE]
_LEMMAS = {
    lemma: kind
    for kind, lemmas in {
        BE: "be",
        BY: "by",
        _WHICH: "who whom which that",
        SUBJECT_CONTROL: "promise vow",  # in "she promised him to go", the subject goes, not the object
        ADVERBIAL_NOUN: "day minute moment month night place reason time way week year",
    }.items()
    for lemma in lemmas.split()
}


def kind_of(word: Word) -> int:
    return _TAGS[word.tag] | _LEMMAS.get(word.lemma, 0) | ENGLISH * word.english | PUNCTUATION * (not word.token)
