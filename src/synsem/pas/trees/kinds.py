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
TO = _tagged("TO")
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
OBJECT_CONTROL = PUNCTUATION << 7
CONTROL_MARKER = PUNCTUATION << 8
RAISING = PUNCTUATION << 9
COPULA = PUNCTUATION << 10
MEANS = PUNCTUATION << 11
IT = PUNCTUATION << 12
RELATIVE_PRONOUN = _WHICH | _TAGS[RELATIVE]

_LEMMAS_OF_KIND = {
    BE: "be",
    BY: "by",
    _WHICH: "who whom which that",
    SUBJECT_CONTROL: "promise vow",  # in "she promised him to go", the subject goes, not the object
    ADVERBIAL_NOUN: "day minute moment month night place reason time way week year",
    # In "sent him to fetch it" and "accused him of taking it", the object acts. Parsers often label such a clause like
    # one of purpose, as in "sold it to pay debts", where the subject acts. Only the verb tells them apart.
    OBJECT_CONTROL: (
        "accuse advise allow appoint arrest ask assign authorise authorize ban bar beg blame bribe cause challenge "
        "charge choose coerce command commission compel condemn convict convince credit criticise criticize deter "
        "direct discourage dispatch dissuade elect employ empower enable encourage engage enlist entitle entrust "
        "forbid force help hire induce inspire instruct invite lead license motivate nominate oblige order pay permit "
        "persuade praise press pressure prevent prohibit prompt punish recruit request require select send sentence "
        "stop summon suspect teach tell tempt thank train trick urge warn"
    ),
    CONTROL_MARKER: "for from into of to with",  # how those verbs introduce that clause, unlike "by" and "after"
    # In "she is said to sing" and "we believe her to sing", what is said or believed is the clause, and not she.
    RAISING: (
        "acknowledge allege assume believe bind calculate claim confirm consider declare deem demonstrate discover "
        "estimate expect feel find hear hold imagine intend judge know mean observe perceive predict presume project "
        "prove reckon report repute reveal rumor rumour say schedule see show slate suppose suspect think understand"
    ),
    COPULA: "appear be become remain seem stay",
    MEANS: "by use",  # in "it was cut by sawing" and "it was cut using a saw", the agent saws
    IT: "it",
}


def _kinds_of_lemmas() -> dict[str, int]:
    found: dict[str, int] = {}
    for kind, lemmas in _LEMMAS_OF_KIND.items():
        for lemma in lemmas.split():
            found[lemma] = found.get(lemma, 0) | kind
    return found


_LEMMAS = _kinds_of_lemmas()


def kind_of(word: Word) -> int:
    kind = _TAGS[word.tag] | _LEMMAS.get(word.lemma, 0)
    if word.english:
        kind |= ENGLISH
    if not word.token:
        kind |= PUNCTUATION
    return kind
