"""Finds the words of scripts that put no spaces between them, with the dictionaries of the ICU library."""

import re

from synsem.common.errors import SynsemError
from synsem.common.languages import LANGUAGES

UNSPACED = ("ja", "km", "lo", "my", "th", "zh")
# Thai and Lao, Burmese, Khmer, then the characters of Chinese and Japanese. Other text keeps its usual tokens.
_RUN = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
    "\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+"
)


def break_words(text: str, language: str) -> str:
    """The text with spaces around each word of those scripts."""
    try:
        from icu4py.breakers import WordBreaker
    except ImportError:
        raise SynsemError(
            f"Finding the words of {LANGUAGES[language].name} needs synsem's extra `segment`. Run pip install "
            "'.[segment]' in its checkout, or pip install icu4py. If your text already has spaces between its words, "
            "set tokeniser to whitespace."
        ) from None
    return _RUN.sub(lambda run: f" {' '.join(WordBreaker(run[0], language))} ", text)
