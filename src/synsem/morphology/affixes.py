"""Says what a form adds to its lemma, in such a way that forms of different lemmas get the same answer."""

import unicodedata
from collections.abc import Iterator
from os.path import commonprefix

ZERO = "-ZERO-"  # the suffix of a form that adds nothing, as Czech "žen" does to "žena", and German "Väter" to "Vater"
_LONGEST_PREFIX = 5
_LEAST_STEM = 3  # letters that must follow a prefix


def _base(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[:1]


def _matched(form: str, lemma: str) -> int:
    """How many first letters of the form are the lemma's.

    One letter inside may differ, as in German "sang" from "singen". Or the last but one may drop out, as in Czech
    "otci" from "otec".
    """
    same = len(commonprefix([form, lemma]))
    after = len(commonprefix([form[same + 1 :], lemma[same + 1 :]]))
    at_last_but_one = same + 2 == len(lemma)
    if after > 1 or (after and (at_last_but_one or _base(form[same]) == _base(lemma[same]))):
        return same + 1 + after
    if at_last_but_one and form[same : same + 1] == lemma[-1]:
        return same + 1
    return same


def _readings(form: str, lemma: str) -> Iterator[tuple[int, str, str]]:
    """Each way to find the lemma in the form: how many letters match, and the prefix and the ending that are left."""
    plain = _matched(form, lemma)
    yield plain, "", form[plain:]
    for place in sorted({0, len(commonprefix([form, lemma]))}):  # a prefix may follow a particle: auf-ge-macht
        for end in range(place + 1, min(place + _LONGEST_PREFIX, len(form) - _LEAST_STEM) + 1):
            matched = _matched(form[end:], lemma[place:])
            if matched >= _LEAST_STEM:
                yield place + matched, form[place:end], form[end + matched :]


def affixes(form: str, lemma: str) -> tuple[str, str]:
    """The prefix and the ending that a form adds to its lemma. "gespielt" adds "ge" and "t" to "spielen"."""
    return max(_readings(form, lemma), key=lambda reading: reading[0])[1:]


def suffix_name(prefix: str, ending: str) -> str:
    """One name for all that a form adds, such as "er", "ge-t" or "un-". It serves as the form's suffix."""
    if prefix:
        return f"{prefix}-{ending}"
    return ending or ZERO
