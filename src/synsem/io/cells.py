"""Keeps text as text in the TSV that we write. A spreadsheet would take a cell such as `=1+1` for a formula."""

import re

_NUMBER = r"(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
_FORMULA = re.compile(rf"'*(=|[-+](?!{_NUMBER}\Z).|@.)", re.DOTALL)


def protect(text: str) -> str:
    """Put an apostrophe before text that starts as a formula does. Signed numbers are left as they are."""
    return f"'{text}" if _FORMULA.match(text) else text


def restore(text: str) -> str:
    """Undo `protect`."""
    return text.removeprefix("'") if _FORMULA.match(text) else text
