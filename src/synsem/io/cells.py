"""Keeps text as text in the TSV that we write. A spreadsheet would take a cell such as `=1+1` for a formula."""

import re

_NUMBER = r"(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
_FORMULA = re.compile(rf"=|[-+](?!{_NUMBER}\Z).|@.", re.DOTALL)
_ESCAPE = re.compile(r"^'(?='*[-+=@])")  # the manual gives users this pattern, to remove the apostrophe


def protect(text: str) -> str:
    """Put an apostrophe before text that starts as a formula does. Signed numbers are left as they are.

    Text that already looks protected gets a second apostrophe, so that `restore` gives it back unchanged.
    """
    return f"'{text}" if _FORMULA.match(text) or _ESCAPE.match(text) else text


def restore(text: str) -> str:
    """Undo `protect`."""
    return _ESCAPE.sub("", text)
