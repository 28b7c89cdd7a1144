"""Takes web and e-mail addresses out of a text, since their pieces are no words."""

import re
import string

# An address runs to a space, a closing bracket or quote, or a character of a script that uses no spaces.
_REST = '[^\\s<>")\\]|«»\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2000-\U0010ffff]*'
_HOST = string.ascii_letters + string.digits + ".-"
# Each pattern starts with a fixed character, which makes the search fast. With it go the characters that may stand
# before the match and belong to the address.
_KINDS = (
    (re.compile(f"://{_REST}"), string.ascii_letters),
    (re.compile(rf"www\.(?<!\wwww\.)(?=[\w-]+\.\w){_REST}"), ""),
    (re.compile(rf"/(?:(?<=\.(?:com|org|net|edu|gov)/)|(?<=\w\.(?:co|ly|io|be|gl|me|uk|de)/)){_REST}"), _HOST),
    (re.compile(r"@(?:[A-Za-z0-9-]{2,}+\.){1,9}[a-z]{2,}\b"), _HOST + "_+"),
)


def without_addresses(text: str) -> str:
    """The text with a space for each address, such as https://t.co/Ab3, www.a.org, bit.ly/x or ann@a.org."""
    for pattern, leading in _KINDS:
        *before, last = pattern.split(text)
        text = " ".join([*(piece.rstrip(leading) for piece in before), last])
    return text
