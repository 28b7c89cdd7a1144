"""What JSON and CSV files have in common: records, of which one field is the text."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from synsem.io.containers import Unsuitable
from synsem.io.streams import warn_once
from synsem.text.formats import Format
from synsem.text.formats.plain import unwrap
from synsem.text.markup import COMMON_TAGS, strip_html


def no_field(name: str, field: str, found: Iterable[str], other: str = "") -> Unsuitable:
    """The error for a file whose records lack the field. `found` names those that they have."""
    names = ", ".join(repr(text[:30]) for text in list(found)[:12]) or "none"
    return Unsuitable(name, f"without text under {field!r}; set field to one of its own ({names}){other}")


def document(text: str, paragraphs: bool | None, notes: Counter[str]) -> str:
    """A record's text, without the HTML that scraped reviews and posts often keep, such as <br /> and &amp;."""
    if (stripped := strip_html(text, COMMON_TAGS, "\n")) != text:
        notes["records with HTML removed"] += 1
    return "".join(unwrap([stripped], notes)) if paragraphs else stripped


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
