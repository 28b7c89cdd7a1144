"""Rows on standard output: aligned for a terminal, TSV or JSON for a program."""

import csv
import io
import itertools
import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import click

from synsem.io.cells import protect

as_option: Callable[[Any], Any] = click.option(
    "--as",
    "style",
    type=click.Choice(["table", "tsv", "json"]),
    help="Default: table on a terminal, else tsv. For spreadsheets, tsv writes -ing as '-ing; json keeps words exact.",
)
all_metrics_option: Callable[[Any], Any] = click.option(
    "--all-metrics", is_flag=True, help="Show the minor metrics in a table too. tsv and json always have them."
)

_BLOCK = 4096  # rows of TSV that are printed at a time


def is_table(style: str | None) -> bool:
    """Whether the output is for a person. A program gets every row and column, so that it can rely on them."""
    return style == "table" or (style is None and sys.stdout.isatty())


def _missing_as_none(value: Any) -> Any:
    return None if isinstance(value, float) and math.isnan(value) else value


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.4f}"
    return " ".join(str(value).split())


def _print_tsv(lines: Iterator[list[str]]) -> None:
    while block := list(itertools.islice(lines, _BLOCK)):
        tsv = io.StringIO()
        csv.writer(tsv, delimiter="\t", lineterminator="\n").writerows(map(protect, line) for line in block)
        click.echo(tsv.getvalue(), nl=False)


def _print_aligned(lines: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


def show(header: Sequence[str], rows: Iterable[Sequence[Any]], style: str | None) -> None:
    """Print the rows. As TSV they are written as they come, so there may be any number of them."""
    rows = ([_missing_as_none(value) for value in row] for row in rows)
    if style == "json":
        click.echo(json.dumps([dict(zip(header, row, strict=True)) for row in rows], ensure_ascii=False, indent=2))
        return
    lines = itertools.chain([list(header)], ([_text(value) for value in row] for row in rows))
    if is_table(style):
        _print_aligned(list(lines))
    else:
        _print_tsv(lines)


def show_records(records: Sequence[Mapping[Any, Any]], style: str | None) -> None:
    """Print a row for each record. A table leaves out the columns that are blank in all of them."""
    widest = max(records, key=len)
    header = list(widest)
    if is_table(style):
        header = [name for name in header if any(_text(_missing_as_none(record.get(name))) for record in records)]
    show(header, ([record.get(name) for name in header] for record in records), style)
