"""Tables for people, in Markdown and LaTeX. Users' text stays text in both."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from synsem.io.files import write_text
from synsem.io.tsv import write_frame
from synsem.papers.render.latex import latex_table

# Markdown's special characters; an underscore that is not inside a word; and a bracket that would end a link's text.
_MARKUP = re.compile(r"[\\`*|<>&~$]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])")


@dataclass
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]  # one with a single cell heads the rows below it
    caption: str = ""  # stands above the table, and says what this run found
    notes: Sequence[str] = ()  # stand below it
    text_columns: int = 1  # the first so many hold text, and the others numbers


def fixed(value: float | None, places: int = 2) -> str:
    return "" if value is None or math.isnan(value) else f"{value:z.{places}f}"


def score_text(value: float, low: float = math.nan, high: float = math.nan, places: int = 2, note: str = "") -> str:
    """A score with its interval and any note, as every table shows it."""
    if math.isnan(value):
        return ""
    text = fixed(value, places)
    if not math.isnan(low):
        text += f" [{fixed(low, places)}, {fixed(high, places)}]"
    return f"{text} ({note})" if note else text


def count_range(counts: Iterable[float]) -> str:
    """One count, such as that of the items which some models used, or a range if they differ."""
    known = [int(count) for count in counts if not pd.isna(count)]
    if not known:
        return ""
    return f"{known[0]:,}" if min(known) == max(known) else f"{min(known):,} to {max(known):,}"


def shared_note(notes: Iterable[str]) -> str:
    """The note that all of a column's cells have, if there is one. It then stands once, in the row of items."""
    distinct = set(notes)
    return distinct.pop() if len(distinct) == 1 else ""


def markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def markdown_grid(table: Table) -> str:
    def line(cells: Sequence[str]) -> str:
        texts = list(map(markdown_text, cells))
        if len(cells) < len(table.header):
            texts = [f"**{texts[0]}**", *[""] * (len(table.header) - 1)]
        return f"| {' | '.join(texts)} |"

    alignments = ["---" if column < table.text_columns else "--:" for column in range(len(table.header))]
    return "\n".join([line(table.header), f"|{'|'.join(alignments)}|", *map(line, table.rows)])


def markdown(table: Table) -> str:
    paragraphs = [
        f"### {markdown_text(table.title)}",
        markdown_text(table.caption),
        markdown_grid(table),
        markdown_text(" ".join(table.notes)),
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def with_ending(stem: Path, ending: str) -> Path:
    """Unlike `with_suffix`, this keeps a full stop in an experiment's name."""
    return stem.with_name(stem.name + ending)


def write_numbers(frame: pd.DataFrame, stem: Path) -> None:
    """Write STEM.tsv. Outside vectors have no `tokens`, which would make floats of the others'."""
    if "tokens" in frame:
        frame = frame.astype({"tokens": "Int64"})
    write_frame(frame, with_ending(stem, ".tsv"))


def write_tables(frame: pd.DataFrame, tables: Sequence[Table], stem: Path) -> None:
    """Write the numbers to STEM.tsv, and the tables that show them to STEM.md and STEM.tex."""
    write_numbers(frame, stem)
    write_text(with_ending(stem, ".md"), "\n".join(map(markdown, tables)))
    name = re.sub("[^A-Za-z0-9]+", "-", stem.name)
    pieces = []
    for number, table in enumerate(tables, 1):
        label = f"{name}-{number}" if len(tables) > 1 else name
        caption = " ".join(filter(None, [table.caption, *table.notes]))
        pieces.append(latex_table(label, table.title, caption, table.header, table.rows, table.text_columns))
    write_text(with_ending(stem, ".tex"), "\n".join(pieces))
