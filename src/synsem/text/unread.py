"""Formats that hold text but are not read, each with a command that converts it."""

import os
import re
import shlex
from typing import NamedTuple

from synsem.text.formats import suffix

_PANDOC = "pandoc {file} --to plain --wrap none --output {stem}.txt"
_OFFICE = "soffice --headless --convert-to {kind} {{file}}"
_START = 4096  # bytes in which a signature lies


class UnreadFormat(NamedTuple):
    name: str
    command: str
    signature: bytes  # a pattern for the first bytes
    endings: tuple[str, ...] = ()  # if the signature is shared by other formats, the file's name must end so too
    is_text: bool = False  # the format `text` can read it, with its annotation

    def refusal(self, file: str) -> str:
        first = ""
        path = file
        if not os.path.isfile(file):  # it is in an archive or a pipe
            first = "Save it as a file of its own. "
            path = os.path.basename(file.rpartition(":")[2])
        if path.startswith("-"):
            path = os.path.join(os.curdir, path)
        stem = os.path.splitext(path)[0]
        command = self.command.format(file=shlex.quote(path), stem=shlex.quote(stem))
        return f"{file} is {self.name}, which synsem does not read. {first}Convert it with: {command}"


_ZIP = rb"PK\x03\x04"
_OLD_OFFICE = rb"\xd0\xcf\x11\xe0"
_OPEN_DOCUMENT = _ZIP + rb".*mimetypeapplication/vnd\.oasis\.opendocument\."
_TO_CSV = _OFFICE.format(kind="csv")
_FORMATS = (
    UnreadFormat("a PDF file", "pdftotext {file} {stem}.txt", rb"%PDF-\d"),
    UnreadFormat("a PostScript file", "ps2ascii {file} {stem}.txt", rb"%!PS"),
    UnreadFormat("a DjVu file", "djvutxt {file} {stem}.txt", rb"AT&TFORM"),
    UnreadFormat("an RTF file", _PANDOC, rb"\{\\rtf"),
    UnreadFormat("an EPUB book", _PANDOC, _ZIP + rb".*application/epub"),
    UnreadFormat("an EPUB book", _PANDOC, _ZIP, (".epub",)),
    UnreadFormat("a Kindle book", "ebook-convert {file} {stem}.txt", rb".{60}BOOKMOBI"),
    UnreadFormat("an OpenDocument text", _PANDOC, _OPEN_DOCUMENT + b"text"),
    UnreadFormat("an OpenDocument text", _PANDOC, _ZIP, (".odt",)),
    UnreadFormat("a Word file", _PANDOC, _ZIP, (".docx",)),
    UnreadFormat("a Word file", _OFFICE.format(kind="txt"), _OLD_OFFICE, (".doc",)),
    UnreadFormat("a spreadsheet", _TO_CSV, _ZIP + b"|" + _OLD_OFFICE, (".xlsx", ".xlsm", ".xls", ".ods")),
    UnreadFormat(
        "a slide show",
        "markitdown {file} --output {stem}.txt",
        _ZIP,
        (".pptx",),
    ),
    UnreadFormat("a Word file", _PANDOC + " --from docx", _ZIP + rb".*word/"),
    UnreadFormat(
        "a CHAT transcript",
        "flo +cr '+t*' {file}",
        rb"(?:\xef\xbb\xbf)?@(?:UTF8|Begin)\s.*\n@Participants:",
        is_text=True,
    ),
    UnreadFormat("a CHAT transcript", "flo +cr '+t*' {file}", rb".*\*\w+:\t", (".cha",), is_text=True),
    UnreadFormat(
        "a SubStation Alpha file", "ffmpeg -i {file} {stem}.srt", rb"(?:\xef\xbb\xbf)?\[Script Info\]", is_text=True
    ),
)


def unread_format(name: str, first: bytes) -> UnreadFormat | None:
    """Which of these formats a file is in, given its name and its first bytes."""
    start, ending = first[:_START], suffix(name)
    for format in _FORMATS:
        if (not format.endings or ending in format.endings) and re.match(format.signature, start, re.DOTALL):
            return format
    return None
