"""Reads a few words as a phrase, for a model whose words are lemma_TAG: which lemmas, which tags and which roles.

Every sequence of tags that the words allow is tried against a small grammar. As in a hidden Markov tagger, a reading's
score is the prior of its pattern times each word's P(word | tag), which comes from the corpus's own counts. Pairs of
words that the corpus has in those roles raise it, and so do inflections that suit them.
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from synsem.common.errors import SynsemError, UnknownWordError, unknown
from synsem.storage.lemmas import Lemmas
from synsem.vectors.composing import CLAUSES, PHRASES

LONGEST_PHRASE = 3  # words. A longer text is a sentence.
NOUN_PHRASES = ("AN", "NN")


class Part(NamedTuple):
    """Some of a phrase's words, which the model composes."""

    kind: str  # one of PHRASES
    places: tuple[int, ...]  # of its words in the phrase, in the order of that kind's slots


class PhraseReading(NamedTuple):
    """How a phrase was read. Its vector is the sum of its composed parts and its loose words."""

    entries: tuple[str, ...]  # each word's lemma_TAG, with ? as the lemma of one that is out of vocabulary
    parts: tuple[Part, ...]  # with any verb in the first
    loose: tuple[int, ...]  # the places of the words that are in no part, other than articles

    def spelt(self, part: Part) -> str:
        return " ".join(self.entries[place] for place in part.places)

    def __str__(self) -> str:
        parts = [f"{part.kind}({self.spelt(part)})" for part in self.parts]
        return " + ".join(parts + [self.entries[place] for place in self.loose])


class NoReadingError(UnknownWordError):
    """Raised for a phrase whose words the model knows, but not with tags that fit together."""

    def __init__(self, phrase: str, message: str) -> None:
        super().__init__(phrase, [])
        self._message = message

    def __reduce__(self) -> tuple[type, tuple[str, str]]:  # type: ignore[override]
        return NoReadingError, (self.word, self._message)

    def __str__(self) -> str:
        return self._message


class _Pattern(NamedTuple):
    prior: float  # roughly how often a query of this length has the pattern
    parts: tuple[Part, ...]


def _pattern(prior: float, *parts: str) -> _Pattern:
    """Each part is written as its kind and its places, as in "AN 0 2"."""
    fields = [part.split() for part in parts]
    return _Pattern(prior, tuple(Part(kind, tuple(map(int, places))) for kind, *places in fields))


# The patterns of a phrase's tags, once its function words are set aside. H14 composes no phrase with a preposition,
# so "cup of tea" is composed as "tea cup", and "live in towns" as a verb with its object.
_PATTERNS = {
    "NN": _pattern(0.4),
    "JJ": _pattern(0.3),
    "VB": _pattern(0.3),
    "JJ NN": _pattern(0.3, "AN 0 1"),
    "NN NN": _pattern(0.3, "NN 0 1"),
    "VB NN": _pattern(0.2, "VO 0 1"),
    "NN VB": _pattern(0.1, "SV 0 1"),
    "IN NN": _pattern(0.05),
    "VB IN": _pattern(0.02),
    "VB JJ": _pattern(0.005),
    "NN VB NN": _pattern(0.4, "SVO 0 1 2"),
    "NN IN NN": _pattern(0.1, "NN 2 0"),
    "JJ NN NN": _pattern(0.1, "AN 0 2", "NN 1 2"),
    "JJ JJ NN": _pattern(0.04, "AN 0 2", "AN 1 2"),
    "NN NN NN": _pattern(0.04, "NN 0 1", "NN 1 2"),
    "NN JJ NN": _pattern(0.01, "NN 0 2", "AN 1 2"),
    "VB JJ NN": _pattern(0.04, "VO 0 2", "AN 1 2"),
    "VB NN NN": _pattern(0.03, "VO 0 2", "NN 1 2"),
    "VB IN NN": _pattern(0.04, "VO 0 2"),
    "JJ NN VB": _pattern(0.03, "SV 1 2", "AN 0 1"),
    "NN NN VB": _pattern(0.01, "SV 1 2", "NN 0 1"),
    "NN VB JJ": _pattern(0.4, "AN 2 0"),  # only with a copula
    "IN JJ NN": _pattern(0.02, "AN 1 2"),
    "IN NN NN": _pattern(0.02, "NN 1 2"),
    "JJ IN NN": _pattern(0.01),
    "NN CC NN": _pattern(0.02),
    "JJ CC JJ": _pattern(0.01),
    "VB CC VB": _pattern(0.01),
}

# A function word is set aside if one of these tags follows it. An adverb or a particle may also follow a verb.
_IN_NOUN_PHRASE = ("JJ", "NN")
_FUNCTION_WORDS = {
    "DT": (*_IN_NOUN_PHRASE, "CD"),
    "CD": _IN_NOUN_PHRASE,
    "PR": _IN_NOUN_PHRASE,  # "her dog"
    "RB": ("JJ", "VB", "RB"),
    "MD": ("VB", "RB"),
    "TO": ("VB",),
}
_AFTER_VERB = ("RB", "RP")
_PRONOUNS = ("PR", "WP")  # where one is not set aside, it stands for a noun
_OPEN_TAGS = ("NN", "VB", "JJ")
_TAGS = (*_OPEN_TAGS, "IN", "CC", "RP", "WP", *_FUNCTION_WORDS)
_TAG_NAMES = {"NN": "a noun", "VB": "a verb", "JJ": "an adjective"}
_COPULAS = ("appear", "be", "become", "feel", "get", "look", "remain", "seem", "stay", "turn")
_ARTICLES = ("a", "an", "the")

# The regular English inflections, as an ending and what the lemma has in its place, for forms that the corpus lacks.
_PLURAL = (("s", ""), ("es", ""), ("ies", "y"))
_ENDINGS = {
    "NN": _PLURAL,
    "VB": (*_PLURAL, ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")),
    "JJ": (("er", "e"), ("er", ""), ("ier", "y"), ("est", "e"), ("est", ""), ("iest", "y")),
}
_SUBJECT_FORMS = {"me": "i", "him": "he", "her": "she", "us": "we", "them": "they"}  # which parsers give as lemmas
_SHORTEST_STEM = 2  # letters, as in "us-ed"

_INFLECTED_SHARE = 0.25  # of a lemma's tokens, for any one inflected form. The model counts only lemmas.
_RAREST_TAG = 0.01  # of a word's tokens. A rarer tag is mostly the tagger's error, and is used only if a kind asks.
_PLURAL_MODIFIER = 0.02  # "dogs bark" is hardly a compound, since English says "dog bark"
_LOST_SUBJECT = 0.02  # "sports car" is hardly a verb with its object, since a verb in -s has a subject
_FULL_CLAUSE = 30  # "the dog barks" has both an article and a finite verb, as only a clause needs
_PER_OCCURRENCE = 0.3  # what each occurrence of a pair of words in the corpus adds to its factor, which starts at 1

PhraseCount = Callable[[str, Sequence[str]], int]  # how often the corpus has these entries as a phrase of this kind


class _Choice(NamedTuple):
    """One way to take a word."""

    form: str
    entry: str
    tag: str
    tokens: float  # of this form with this tag, as estimated
    inflected: bool


def _regular_lemmas(form: str, tag: str) -> Iterator[str]:
    if tag == "PR" and form in _SUBJECT_FORMS:
        yield _SUBJECT_FORMS[form]
    for ending, replacement in _ENDINGS.get(tag, ()):
        stem = form.removesuffix(ending)
        if stem == form or len(stem) < _SHORTEST_STEM:
            continue
        yield stem + replacement
        if stem[-1] == stem[-2] and not ending.endswith("s"):  # "stopped"
            yield stem[:-1]


def _is_set_aside(tags: Sequence[str], place: int) -> bool:
    following = tags[place + 1] if place + 1 < len(tags) else None
    if following in _FUNCTION_WORDS.get(tags[place], ()):
        return True
    return tags[place] in _AFTER_VERB and "VB" in tags[:place]


def _slot(tag: str) -> str:
    """The tag that a word stands for in a pattern."""
    if tag in _PRONOUNS:
        return "NN"
    return "IN" if tag == "TO" else tag


def _lacks_copula(chosen: Sequence[_Choice]) -> bool:
    """Whether a last adjective follows a verb that takes none, so that "army defeat rebel" is no "sky is blue"."""
    if chosen[-1].tag != "JJ":
        return False
    verbs = [choice.entry.removesuffix("_VB") for choice in chosen if choice.tag == "VB"]
    return any(verb not in _COPULAS for verb in verbs)


def _pairs(parts: Sequence[Part]) -> Iterator[Part]:
    """The parts, with a whole clause as its two pairs, since a corpus has few of its possible clauses."""
    for part in parts:
        if part.kind == "SVO":
            yield Part("SV", part.places[:2])
            yield Part("VO", part.places[1:])
        else:
            yield part


def _fit_of_inflections(part: Part, chosen: Sequence[_Choice]) -> float:
    """The factor by which the forms of English words make a part more or less likely."""
    first, second, *_ = (chosen[place] for place in part.places)
    is_compound = part.kind == "NN" and part.places[0] < part.places[1]
    if is_compound and first.inflected:
        return _PLURAL_MODIFIER
    if part.kind == "VO" and first.inflected and first.form.endswith("s"):
        return _LOST_SUBJECT
    if part.kind in CLAUSES and chosen[0].tag == "DT" and second.inflected:
        return _FULL_CLAUSE
    return 1.0


def require_length(words: Sequence[str], kind: str | None) -> None:
    """Refuse too many or too few words for a kind of phrase, or for any phrase."""
    text = " ".join(words)
    if kind is None:
        if not 2 <= len(words) <= LONGEST_PHRASE:
            raise SynsemError(f"A phrase has two or three words, and '{text}' has {len(words)}.")
        return
    if kind not in PHRASES:
        raise unknown("kind of phrase", kind, PHRASES)
    _, slots = PHRASES[kind]
    if len(words) != len(slots):
        raise SynsemError(f"{kind} phrases have {len(slots)} words, and '{text}' has {len(words)}.")


class PhraseReader:
    """Reads phrases by one model's vocabulary. A word is given in lower case, or else as an entry such as bark_VB."""

    def __init__(self, counts: dict[str, int], lemmas: Lemmas, english: bool, phrase_count: PhraseCount) -> None:
        self._counts = counts
        self._lemmas = lemmas
        self._english = english
        self._phrase_count = phrase_count
        self._tag_totals: Counter[str] = Counter()
        for entry, count in counts.items():
            self._tag_totals[entry.rpartition("_")[2]] += count
        self._total = self._tag_totals.total()

    def _entry(self, form: str, tag: str) -> str | None:
        """The entry of a form under a tag. The corpus need not have had that form of the lemma."""
        seen = self._lemmas.get((form, tag), f"{form}_{tag}")
        if seen in self._counts:
            return seen
        if not self._english:
            return None
        regular = [f"{lemma}_{tag}" for lemma in _regular_lemmas(form, tag)]
        return max((entry for entry in regular if entry in self._counts), key=self._counts.__getitem__, default=None)

    def _choices(self, word: str) -> list[_Choice]:
        if word in self._counts:
            return [_Choice(word, word, word.rpartition("_")[2], self._counts[word], inflected=False)]
        choices = []
        for tag in _TAGS:
            entry = self._entry(word, tag)
            if entry is None:
                continue
            inflected = entry != f"{word}_{tag}"
            share = _INFLECTED_SHARE if inflected else 1
            choices.append(_Choice(word, entry, tag, share * self._counts[entry], inflected))
        return choices

    def _is_article(self, word: str) -> bool:
        return self._english and word.removesuffix("_DT") in _ARTICLES

    def knows(self, word: str) -> bool:
        return self._is_article(word) or bool(self._choices(word))

    def _usual_choices(self, word: str) -> list[_Choice]:
        """An out-of-vocabulary word may be any noun, verb or adjective."""
        if self._is_article(word):
            return [_Choice(word, word, "DT", 1, inflected=False)]
        choices = self._choices(word)
        if not choices:
            return [_Choice(word, f"?_{tag}", tag, 1, inflected=False) for tag in _OPEN_TAGS]
        total = sum(choice.tokens for choice in choices)
        return [choice for choice in choices if choice.tokens >= _RAREST_TAG * total]

    def read(self, words: Sequence[str]) -> PhraseReading:
        """The likeliest reading of some words."""
        choices = [self._usual_choices(word) for word in words]
        scored = [self._scored(chosen) for chosen in itertools.product(*choices)]
        fitting = [pair for pair in scored if pair is not None]
        if fitting:
            _, reading = max(fitting, key=lambda pair: pair[0])
            return reading
        text = " ".join(words)
        known = ", ".join(" or ".join(choice.entry for choice in own) for own in choices)
        raise NoReadingError(
            text,
            f"No reading of '{text}' as a phrase fits its words, which are {known}. "
            "Give the kind of phrase, or the kind 'sentence'.",
        )

    def _scored(self, chosen: Sequence[_Choice]) -> tuple[float, PhraseReading] | None:
        """The reading that has these tags, and its score. None if the tags fit no pattern."""
        tags = [choice.tag for choice in chosen]
        core = [place for place in range(len(tags)) if not _is_set_aside(tags, place)]
        pattern = _PATTERNS.get(" ".join(_slot(tags[place]) for place in core))
        if pattern is None:
            return None
        parts = tuple(Part(kind, tuple(core[place] for place in places)) for kind, places in pattern.parts)
        heads = [part.places[-1] for part in parts if part.kind == "NN"]
        if any(tags[head] in _PRONOUNS for head in heads) or _lacks_copula(chosen):
            return None
        in_parts = {place for part in parts for place in part.places}
        entries = tuple(choice.entry for choice in chosen)
        loose = [place for place, entry in enumerate(entries) if place not in in_parts and not self._is_article(entry)]

        score = pattern.prior
        for place, choice in enumerate(chosen):
            # A function word is in no pattern, so the chance of its tag is still to be counted.
            total = self._tag_totals[_slot(choice.tag)] if place in core else self._total
            score *= choice.tokens / max(total, 1)
        for kind, places in _pairs(parts):
            pair = [entries[place] for place in places]
            if "be_VB" not in pair:  # it occurs with every noun
                score *= 1 + _PER_OCCURRENCE * self._phrase_count(kind, pair)
        if self._english:
            score *= math.prod(_fit_of_inflections(part, chosen) for part in parts)
        return score, PhraseReading(entries, parts, tuple(loose))

    def read_as(self, words: Sequence[str], kind: str, strict: bool) -> PhraseReading:
        """The reading of some words as one kind of phrase. Unless `strict`, a word may lack the tag of its slot."""
        if kind in PHRASES and len(words) > len(PHRASES[kind][1]):
            words = [word for word in words if not self._is_article(word)]
        require_length(words, kind)
        entries = []
        for word, (_, tag) in zip(words, PHRASES[kind][1], strict=True):
            choices = self._choices(word)
            choices.sort(key=lambda choice: choice.tokens, reverse=True)
            fitting = [choice.entry for choice in choices if _slot(choice.tag) == tag or choice.entry == word]
            if strict and not fitting:
                known = " or ".join(choice.entry for choice in choices) or "an article"
                raise NoReadingError(
                    " ".join(words),
                    f"'{' '.join(words)}' is no {kind} phrase: the model knows '{word}' as {known}, "
                    f"and not as {_TAG_NAMES[tag]}. Give another kind, or none.",
                )
            entries.append(fitting[0] if fitting else f"?_{tag}")
        return PhraseReading(tuple(entries), (Part(kind, tuple(range(len(words)))),), loose=())
