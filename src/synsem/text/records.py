"""What JSON, CSV and Parquet files have in common: records, of which one field is the text."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from synsem.io.containers import Unsuitable
from synsem.io.streams import COLOUR, warn_once
from synsem.text import gutenberg
from synsem.text.formats import Format, Record
from synsem.text.formats.plain import unwrap
from synsem.text.markup import COMMON_TAGS, strip_html

_LISTED_FIELDS = 12  # in a message
_LISTED_LENGTH = 30  # characters of each


class NoField(Unsuitable):
    """Raised for a file in which no record has text under the option `field`."""


def no_field(name: str, field: str, found: Iterable[str], other: str = "") -> NoField:
    """The error for a file whose records lack the field. `found` names those that they have."""
    names = ", ".join(repr(text[:_LISTED_LENGTH]) for text in list(found)[:_LISTED_FIELDS]) or "none"
    return NoField(name, f"without text under {field!r}; set field to one of its own ({names}){other}")


def printable(text: str) -> str:
    """Without what only escapes let through: colour codes, and the lone surrogate that a cut emoji leaves."""
    text = COLOUR.sub("", text)
    return text if text.isascii() else text.encode(errors="replace").decode()


def first_key(record: dict[str, Any], field: str) -> tuple[str, str]:
    """The first key of a path such as `data.text`, and the rest of the path. A key may itself hold a dot."""
    if field in record:
        return field, ""
    key, _, rest = field.partition(".")
    return key, rest


def texts_under(value: Any, field: str) -> Iterator[str]:
    """The texts under a key, or under a path of keys. A list of words is one text."""
    if isinstance(value, dict) and field:
        key, rest = first_key(value, field)
        yield from texts_under(value.get(key), rest)
    elif isinstance(value, list):
        if not field and all(isinstance(item, str) for item in value):
            yield printable(" ".join(value))
        else:
            for item in value:
                yield from texts_under(item, field)
    elif isinstance(value, str) and not field:
        yield printable(value).replace("\r\n", "\n")


def _key_paths(value: Any, above: str = "") -> list[str]:
    """The values that `field` could take for a record."""
    if isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, dict) and len(above) < _LISTED_LENGTH:
        return [path for key in list(value)[:_LISTED_FIELDS] for path in _key_paths(value[key], f"{above}{key}.")]
    return [above.removesuffix(".")] if above else []


def field_texts(name: str, records: Iterable[tuple[int, Any]], field: str) -> Iterator[Record]:
    """The texts in the field of each numbered record. Nothing is yielded until a record proves to have the field."""
    lacking = array("q")  # the numbers of the records before that one
    keys: list[str] = []
    found = False
    for number, record in records:
        texts = list(texts_under(record, field))
        if texts and not found:
            found = True
            yield from ((earlier, []) for earlier in lacking)
        if found:
            yield number, texts
        else:
            lacking.append(number)
            keys = keys or _key_paths(record)
    if lacking and not found:
        raise no_field(name, field, keys)


def document(text: str, paragraphs: bool | None, notes: Counter[str]) -> str:
    """A record's text, without the HTML that scraped reviews and posts often keep, such as <br /> and &amp;."""
    stripped = strip_html(text, COMMON_TAGS, "\n")
    if stripped != text:
        notes["records with HTML removed"] += 1
    if gutenberg.is_book(stripped):
        stripped = "\n".join(gutenberg.book_lines(stripped.split("\n"), notes))
    return "".join(unwrap([stripped], notes)) if paragraphs else stripped


def record_format(
    name: str,
    recognises: Callable[..., bool],
    records: Callable[[str, Iterator[Any], str], Iterator[Record]],
    endings: tuple[str, ...],
) -> Format:
    """The format whose paragraphs are the texts of these records."""

    def texts(
        file: str, pieces: Iterator[Any], notes: Counter[str], field: str, paragraphs: bool | None
    ) -> Iterator[str]:
        for line, found in records(file, pieces, field):
            yield from (document(text, paragraphs, notes) for text in found)
            if not found:
                message = f"{file}, line {line}: no text under {field!r}. Records like this one are left out."
                warn_once(notes, "records with no text", message)

    return Format(name, recognises, texts, endings, options=("field", "paragraphs"), general=True, records=records)
