"""The languages that `language` may name, and the outside models that each one has."""

from typing import NamedTuple

from synsem.common.errors import SynsemError, unknown


class Language(NamedTuple):
    name: str
    dictionary: str | None  # simplemma's code for it
    spacy_model: str | None
    stanza_parses: bool


def _table(text: str) -> dict[str, str]:
    return dict(entry.split(maxsplit=1) for entry in text.split(","))


_WITH_DICTIONARY = _table(
    """ar Arabic, bg Bulgarian, bs Bosnian, ca Catalan, cs Czech, cy Welsh, da Danish, de German, el Greek, en English,
    eo Esperanto, es Spanish, et Estonian, fa Persian, fi Finnish, fr French, ga Irish, gd Scottish Gaelic, gl Galician,
    gv Manx, he Hebrew, hi Hindi, hr Croatian, hu Hungarian, hy Armenian, id Indonesian, is Icelandic, it Italian,
    ka Georgian, la Latin, lb Luxembourgish, lt Lithuanian, lv Latvian, mk Macedonian, ml Malayalam, ms Malay,
    nb Norwegian Bokmål, nl Dutch, nn Norwegian Nynorsk, no Norwegian, pl Polish, pt Portuguese, ro Romanian,
    ru Russian, se Northern Sami, sk Slovak, sl Slovene, sq Albanian, sr Serbian, sv Swedish, sw Swahili, tl Tagalog,
    tr Turkish, uk Ukrainian"""
)
_WITHOUT_DICTIONARY = _table(
    """af Afrikaans, az Azerbaijani, be Belarusian, bn Bengali, eu Basque, ja Japanese, kk Kazakh, km Khmer, ko Korean,
    lo Lao, mr Marathi, my Burmese, ta Tamil, te Telugu, th Thai, ur Urdu, vi Vietnamese, zh Chinese"""
)
_DICTIONARIES = {code: code for code in _WITH_DICTIONARY} | {"bs": "hbs", "hr": "hbs", "sr": "hbs", "no": "nb"}
_SPACY_NEWS = "ca da de el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk"
_SPACY_MODELS = {code: f"{code}_core_news_sm" for code in _SPACY_NEWS.split()}
_SPACY_MODELS |= {"en": "en_core_web_sm", "no": "nb_core_news_sm", "zh": "zh_core_web_sm"}
_NOT_IN_STANZA = {"az", "bn", "bs", "eo", "km", "lb", "lo", "mk", "ml", "ms", "my", "sw", "tl"}  # as of stanza 1.15

LANGUAGES = {
    code: Language(name, _DICTIONARIES.get(code), _SPACY_MODELS.get(code), code not in _NOT_IN_STANZA)
    for code, name in sorted((_WITH_DICTIONARY | _WITHOUT_DICTIONARY).items())
}


def language_named(code: str | None) -> Language:
    """The language with this ISO 639-1 code. No code means English."""
    if code is not None and code not in LANGUAGES:
        remedy = "For any other, leave language out and set lexicon to learned."
        raise SynsemError(f"{unknown('language', code, LANGUAGES)} {remedy}")
    return LANGUAGES[code or "en"]


def is_english(code: str | None) -> bool:
    return code in (None, "en")
