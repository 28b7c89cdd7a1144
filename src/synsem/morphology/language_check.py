"""Notices a text that is not in the language of its lexicon, as when French is split by the English one."""

from collections.abc import Sequence

from synsem.common.languages import language_named
from synsem.common.progress import log
from synsem.morphology.lexicons import BUILT_IN, WITH_DICTIONARY

LANGUAGE_SAMPLE = 200  # of the commonest words
_FEWEST_WORDS = 30  # fewer say too little
_KNOWN_SHARE = 2 / 3  # a dictionary knows over 90% of its own language's commonest words, and up to 55% of another's


def check_language(commonest: Sequence[str], lexicon: str | None, language: str | None) -> None:
    """Warn if the lexicon is for one language, whose dictionary lacks many of the corpus's commonest words."""
    words = [word for word in commonest if word.isalpha()]
    if lexicon not in (*BUILT_IN, *WITH_DICTIONARY) or len(words) < _FEWEST_WORDS:
        return
    import simplemma  # slow to import

    expected = language_named(language if lexicon in WITH_DICTIONARY else None)
    unknown = [word for word in words if not simplemma.is_known(word, str(expected.dictionary))]
    known = len(words) - len(unknown)
    if known < _KNOWN_SHARE * len(words):
        log.warning(
            f"The text does not seem to be {expected.name}, which the lexicon {lexicon} is for: its dictionary has "
            f"only {known} of the {len(words)} commonest words, and lacks {', '.join(unknown[:3])}. Name the text's "
            "language with --language (language in Python and the config), or set lexicon to learned."
        )
