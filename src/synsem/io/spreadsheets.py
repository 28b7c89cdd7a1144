"""Reads the cells of an Excel workbook (.xlsx) as text."""

import io
import warnings
import zipfile
from collections.abc import Iterable
from typing import Any

from synsem.common.errors import SynsemError
from synsem.common.spelling import compose

MAX_WORKBOOK = 256 << 20  # bytes when unpacked, which is about a million rows. A workbook is read into memory.

Sheet = list[list[str]]


def _text(value: object) -> str:
    return "" if value is None else compose(" ".join(str(value).split()))


def _cells(sheet: Any) -> Sheet:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut the sheet short
    return [[_text(value) for value in row] for row in sheet.iter_rows(values_only=True)]


def read_sheets(name: str, chunks: Iterable[bytes]) -> dict[str, Sheet]:
    """The rows of each visible sheet, by its title. A formula gives the value that was last saved for it."""
    import openpyxl  # slow to import, and most tables are text

    content = io.BytesIO(b"".join(chunks))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(content).infolist()) > MAX_WORKBOOK:
            raise SynsemError(f"{name} unpacks to over {MAX_WORKBOOK >> 20} MB. Save the table as CSV.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            workbook = openpyxl.load_workbook(content, read_only=True, data_only=True)
            return {sheet.title: _cells(sheet) for sheet in workbook.worksheets if sheet.sheet_state == "visible"}
    except (OSError, KeyError, ValueError, TypeError, SyntaxError, zipfile.BadZipFile):
        raise SynsemError(f"{name} is not a readable Excel workbook. Save the table as .xlsx or CSV.") from None
