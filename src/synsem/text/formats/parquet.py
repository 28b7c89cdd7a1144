"""Parquet and Arrow files, in which Hugging Face's data sets come. They are read a few rows at a time."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, BinaryIO

from synsem.common.errors import SynsemError
from synsem.text.formats import Record
from synsem.text.records import field_texts, no_field, record_format

_PARQUET = b"PAR1\x15"  # with the first byte of a header, since a text may start with PAR1 too
_ARROW_FILE = b"ARROW1\0\0"
_ARROW_STREAM = b"\xff\xff\xff\xff"  # as the library `datasets` saves its rows
_ROWS = 64  # at a time. They are few, since each may be a whole book.
_BUFFER = 1 << 20  # bytes. Without a buffer, pyarrow would read a whole row group.


def _seekable(name: str, first: bytes, chunks: Iterator[bytes], stack: ExitStack) -> BinaryIO:
    """The file itself, or a copy of one from an archive or a pipe, since Parquet has its index at the end."""
    if os.path.isfile(name):
        file = stack.enter_context(open(name, "rb"))  # noqa: SIM115
        if file.read(len(first)) == first:  # it is not compressed
            file.seek(0)
            return file
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    copy.write(first)
    copy.writelines(chunks)
    copy.seek(0)
    return copy


def _column(name: str, columns: list[str], field: str) -> str:
    """The column that `field` names, or in which its path of keys starts."""
    for column in (field, field.partition(".")[0]):
        if column in columns:
            return column
    raise no_field(name, field, columns)


def _batches(name: str, file: BinaryIO, first: bytes, field: str) -> Iterator[Any]:
    """Batches of rows, with only the column that holds the text."""
    from pyarrow import ipc, parquet

    if first.startswith(_PARQUET):
        table = parquet.ParquetFile(file, buffer_size=_BUFFER, pre_buffer=False)
        column = _column(name, table.schema_arrow.names, field)
        yield from table.iter_batches(_ROWS, columns=[column], use_threads=False)
        return
    if first.startswith(_ARROW_FILE):
        reader = ipc.open_file(file)
        saved = map(reader.get_batch, range(reader.num_record_batches))
    else:
        reader = saved = ipc.open_stream(file)
    column = _column(name, reader.schema.names, field)
    for batch in saved:
        for start in range(0, batch.num_rows, _ROWS):
            yield batch.select([column]).slice(start, _ROWS)


def _rows(name: str, chunks: Iterator[bytes], field: str) -> Iterator[dict[str, Any]]:
    try:
        import pyarrow
    except ImportError:
        raise SynsemError(
            f"{name} is a Parquet or Arrow file, which needs synsem's extra `parquet`. "
            "Run pip install '.[parquet]' in its checkout, or pip install pyarrow."
        ) from None
    first = next(chunks)
    try:
        with ExitStack() as stack:
            for batch in _batches(name, _seekable(name, first, chunks, stack), first, field):
                yield from batch.to_pylist()
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise SynsemError(f"{name} cannot be read ({error}). If it is cut short or damaged, fetch it again.") from None


def _fields(name: str, chunks: Iterator[bytes], field: str) -> Iterator[Record]:
    return field_texts(name, enumerate(_rows(name, chunks, field), 1), field)


def _recognises(name: str, head: str, **_: object) -> bool:
    return False  # no text is in this format


FORMAT = replace(
    record_format("parquet", _recognises, _fields, (".parquet", ".arrow", ".feather")),
    magic=(_PARQUET, _ARROW_FILE, _ARROW_STREAM),
    exclusive=True,
)
