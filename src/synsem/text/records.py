"""What JSON and CSV files have in common: records, of which one field is the text."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from synsem.text.containers import Unsuitable
from synsem.text.formats import Format
from synsem.text.formats.plain import unwrap
from synsem.text.streams import warn_once

_HTML = re.compile(
    r"(&#?\w{1,10};)|</?(?:(br|p|div|li|ul|ol|h[1-6]|hr|img|blockquote|table|t[rdh])|a|b|i|u|em|strong|span|font)"
    r"(?:\s+[\w-]+=[^<>]*+|\s*+/?)>",
    re.IGNORECASE,
)


def no_field(name: str, field: str, found: Iterable[str], other: str = "") -> Unsuitable:
    """The error for a file whose records lack the field. `found` names those that they have."""
    names = ", ".join(repr(text[:30]) for text in list(found)[:12]) or "none"
    return Unsuitable(name, f"without text under {field!r}; set field to one of its own ({names}){other}")


def document(text: str, paragraphs: bool | None, notes: Counter[str]) -> str:
    """A record's text, without the HTML that scraped reviews and posts often keep, such as <br /> and &amp;."""
    if ("<" in text or "&" in text) and _HTML.search(text):
        notes["records with HTML removed"] += 1
        text = _HTML.sub(lambda found: html.unescape(found[1]) if found[1] else "\n" if found[2] else "", text)
    return "".join(unwrap([text], notes)) if paragraphs else text


def record_format(
    name: str,
    recognises: Callable[..., bool],
    records: Callable[[str, Iterator[str], str], Iterator[tuple[int, list[str]]]],
    endings: tuple[str, ...],
) -> Format:
    """The format whose paragraphs are the texts of these records."""

    def texts(
        file: str, pieces: Iterator[str], notes: Counter[str], field: str, paragraphs: bool | None
    ) -> Iterator[str]:
        for line, found in records(file, pieces, field):
            yield from (document(text, paragraphs, notes) for text in found)
            if not found:
                message = f"{file}, line {line}: no text under {field!r}. Records like this one are left out."
                warn_once(notes, "records with no text", message)

    return Format(name, recognises, texts, endings, options=("field", "paragraphs"), general=True, records=records)
