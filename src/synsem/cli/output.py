"""Rows on standard output: aligned for a terminal, TSV or JSON for a program."""

import csv
import io
import itertools
import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import click

from synsem.io.cells import protect

as_option: Callable[[Any], Any] = click.option(
    "--as",
    "style",
    type=click.Choice(["table", "tsv", "json"]),
    help="Default: table on a terminal, else tsv. For spreadsheets, tsv writes -ing as '-ing; json keeps words exact.",
)


_BLOCK = 4096  # rows of TSV that are printed at a time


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
    style = style or ("table" if sys.stdout.isatty() else "tsv")
    if style == "json":
        click.echo(json.dumps([dict(zip(header, row, strict=True)) for row in rows], ensure_ascii=False, indent=2))
        return
    lines = itertools.chain([list(header)], ([_text(value) for value in row] for row in rows))
    if style == "tsv":
        _print_tsv(lines)
    else:
        _print_aligned(list(lines))
