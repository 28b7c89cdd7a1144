"""Splits words with simplemma, a lemmatiser that has dictionaries for many languages. The lemma is the stem."""

from collections import Counter
from collections.abc import Sequence

import simplemma

from synsem.common.languages import language_named
from synsem.common.spelling import fold
from synsem.morphology.affixes import affixes, suffix_name
from synsem.morphology.segmentation import Splits

_CAPITAL_NOUNS = ("de", "lb")
_RARE = 1 / 2000  # a suffix is rare if less than this share of the split words have it


def _lemma(word: str, language: str) -> str:
    """In lower-cased German, "haus" may be a form of the verb "hausen" or the noun "Haus". The shorter lemma wins."""
    spellings = [word, word.capitalize()] if language in _CAPITAL_NOUNS else [word]
    code = str(language_named(language).dictionary)
    return min((fold(simplemma.lemmatize(spelling, code), language) for spelling in spellings), key=len)


def lemmatised(words: Sequence[str], language: str) -> Splits:
    """The split of each word that is not its own lemma."""
    lemmas = {word: _lemma(word, language) for word in words}
    added = {
        word: affixes(fold(word, language), lemma)
        for word, lemma in lemmas.items()
        if lemma != fold(word, language) and len(lemma.split()) == 1
    }
    uses = Counter(added.values())

    def shared(prefix: str, ending: str) -> str:
        """An irregular form takes the longest common suffix that it ends in, if there is one."""
        for start in range(len(ending)):
            if uses[prefix, ending[start:]] >= _RARE * len(added):
                return suffix_name(prefix, ending[start:])
        return suffix_name(prefix, ending)

    return {word: (lemmas[word], shared(*parts)) for word, parts in added.items()}
