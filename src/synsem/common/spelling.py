"""Gives each word one spelling, wherever it comes from."""

import re
import unicodedata

# Ligatures such as ﬁ, the shapes of Arabic letters, and characters of full or half width. In UTF-8 each starts with EF.
_SHAPES = re.compile("[\ufb00-\ufdef\ufe70-\ufefc\uff01-\uffee]+")
_RESPELT = {
    **dict.fromkeys("‘’\u055a", "'"),  # the last is Armenian
    **dict.fromkeys("\xad\u2060\u200e\u200f\u061c", ""),  # the soft hyphen, word joiner and marks of direction
    **dict.fromkeys("\u0640\u055b\u055c\u055e", ""),  # Arabic's stretching stroke, and Armenian's marks of intonation
    "ŀ": "l·",
    "Ŀ": "L·",
}
_LETTER_APOSTROPHE = re.compile(r"ʼ(?<=\wʼ)(?=\w)")
_HEBREW = "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05d0-\u05f2]"
_GERSHAYIM = re.compile(f"""["”'](?<={_HEBREW}.)(?:(?<!')|')(?={_HEBREW})""")
_GERESH = re.compile(f"'(?<={_HEBREW}')")
_LINES = re.compile(r"(?s:.{1,1000}).*")  # it ends where a line does, so never between a letter and its accent
DOTLESS = ("az", "tr")  # in these languages, the small letter of I is ı


def compose(text: str) -> str:
    """The text in NFC, where a letter and its accent are one character if Unicode has such a one."""
    if text.isascii():
        return text
    # A few lines at a time, since a single combining mark makes the whole of a string take the slow way.
    return "".join([unicodedata.normalize("NFC", lines) for lines in _LINES.findall(text)])


def respell(text: str) -> str:
    """The text with one form of each letter, whatever its width or stretching, and one of each mark inside a word."""
    if text.isascii():
        return text
    data = text.encode(errors="ignore")  # looking for a byte is far quicker than a search for a pattern
    if b"\xef" in data:
        text = _SHAPES.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    for character, spelling in _RESPELT.items():
        if character in text:
            text = text.replace(character, spelling)
    if "ʼ" in text:
        text = _LETTER_APOSTROPHE.sub("'", text)
    if b"\xd7" in data:
        text = _GERESH.sub("\u05f3", _GERSHAYIM.sub("\u05f4", text))
    return text


def fold(text: str, language: str | None = None) -> str:
    """Respelt, in lower case. Unlike `str.casefold` it keeps ß and ς, and unlike `str.lower` it makes i of İ."""
    text = respell(text)
    if language in DOTLESS:
        text = text.replace("I", "ı")
    text = text.lower()
    return text.replace("i\u0307", "i") if "\u0307" in text else text
