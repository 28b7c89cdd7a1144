"""Tells text that a tokeniser would spoil."""

import re

_NOT_A_TO_Z = re.compile(r"[^\W\x00-\x7f]+")
_ASIAN = re.compile("[\u0e00-\u9fff]")
# Runs that are longer than nearly any word: of Chinese and Japanese, and of Thai, Lao, Burmese and Khmer.
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]{7,}|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{20,}")


def needs_other_letters(text: str) -> bool:
    """Whether a text has more letters outside a to z than the names and loan words of English bring."""
    runs = [] if text.isascii() else _NOT_A_TO_Z.findall(text)
    return len(runs) > 10 + text.count(" ") / 20 or 2 * sum(map(len, runs)) > len(text)


def looks_unspaced(text: str) -> bool:
    """Whether much of a text is in a script that puts no spaces between words, and has not been segmented."""
    return bool(_ASIAN.search(text)) and 5 * sum(map(len, _UNSPACED.findall(text))) > len(text)
