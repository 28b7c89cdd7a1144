"""Rows on standard output: aligned for a terminal, TSV or JSON for a program."""

import csv
import io
import itertools
import json
import math
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from synsem.io.cells import protect

as_option: Callable[[Any], Any] = click.option(
    "--as", "style", type=click.Choice(["table", "tsv", "json"]), help="Default: table on a terminal, else tsv."
)


def _text(value: Any) -> str:
    return "" if value is None else f"{value:.4f}" if isinstance(value, float) else " ".join(str(value).split())


def show(header: Sequence[str], rows: Iterable[Sequence[Any]], style: str | None) -> None:
    """Print the rows. As TSV they are written as they come, so there may be any number of them."""
    rows = ([None if isinstance(value, float) and math.isnan(value) else value for value in row] for row in rows)
    style = style or ("table" if sys.stdout.isatty() else "tsv")
    if style == "json":
        click.echo(json.dumps([dict(zip(header, row, strict=True)) for row in rows], ensure_ascii=False, indent=2))
        return
    lines = itertools.chain([list(header)], ([_text(value) for value in row] for row in rows))
    if style == "tsv":
        while block := list(itertools.islice(lines, 4096)):
            tsv = io.StringIO()
            csv.writer(tsv, delimiter="\t", lineterminator="\n").writerows(map(protect, line) for line in block)
            click.echo(tsv.getvalue(), nl=False)
        return
    table = list(lines)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
