"""A table in LaTeX that needs no package, and fits a page of one column or two."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence

_ESCAPES = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # after a row's end, these would be its options
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "±": r"$\pm$",
    "−": "$-$",
    "“": "``",
    "”": "''",
}
# In points: the lines of LaTeX's article class, across the page and in one of two columns, and the gap between cells.
PAGE, COLUMN, GAP = 345, 215, 6
HEIGHT = 400  # that a table's rows may take, which leaves room for a long caption
_DIGIT = {"small": 4.7, "footnotesize": 4.3, "scriptsize": 4.0, "tiny": 3.4}  # the width of one, in each size of type
_INNER_SPACE = re.compile(r"(?<=\d,) (?=-?[\d.]+\])|(?<=<) ")  # of an interval, or of "< 0.001"
_MINUS = re.compile(r"(?<![^ \[(\0])-(?=\d)")
_BREAKS = re.compile(" |(?<=-)")
_TIE = "\0"  # a space at which no line breaks
_LETTERS = {f".,:;[]()'-fijlrt {_TIE}": 0.62, "mw±−%<": 1.6, "MW": 2}  # those of unusual widths


def escaped(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in " ".join(text.split())).replace(_TIE, "~")


def _width(text: str) -> float:
    """In digits."""
    return sum(
        next((width for group, width in _LETTERS.items() if one in group), 1.6 if one.isupper() else 1.05)
        for one in text
    )


def _fitted(columns: Sequence[Sequence[str]], texts: int) -> tuple[str, list[float]]:
    """The largest type in which no score wraps or, failing that, no word. Then each column's width in points."""
    words = [max(1, *(_width(word) for cell in column for word in _BREAKS.split(cell))) for column in columns]
    most = [max(low, *map(_width, column[1:] or column)) for low, column in zip(words, columns, strict=True)]
    words = [max(low, min(high / 3, 18)) for low, high in zip(words, most, strict=True)]  # or a sentence would tower
    room = PAGE - GAP * len(columns)
    options = itertools.product([words[:texts] + most[texts:], words], list(_DIGIT)[:-1])
    least, size = next(((one, size) for one, size in options if sum(one) * _DIGIT[size] <= room), (words, "tiny"))
    digit = min(_DIGIT[size], room / sum(least))
    share = min((room / digit - sum(least)) / max(sum(most) - sum(least), 1e-9), 1)
    return size, [digit * (low + share * (high - low)) for low, high in zip(least, most, strict=True)]


def _pages(rows: Sequence[Sequence[str]], size: str, widths: list[float]) -> Iterator[list[Sequence[str]]]:
    """A table cannot run over a page, so a long one is set as several."""
    page, height = list[Sequence[str]](), 0.0
    for row in rows:
        lines = max(
            math.ceil(_width(cell) * _DIGIT[size] / width * 1.15 - 0.16)
            for cell, width in zip(row, widths, strict=True)
        )
        if (height := height + 2.4 * _DIGIT[size] * lines) > HEIGHT and page:
            yield page
            page, height = [], 2.4 * _DIGIT[size] * lines
        page.append(row)
    yield page


def latex(
    label: str, title: str, caption: str, header: Sequence[str], body: Sequence[Sequence[str]], texts: int
) -> str:
    """The first so many columns are `texts`, and the others numbers. A table too wide for one column spans two."""
    tied = ([*row[:texts], *(_INNER_SPACE.sub(_TIE, cell) for cell in row[texts:])] for row in body)
    rows = [[name, *(_MINUS.sub("−", cell) for cell in cells)] for name, *cells in tied]
    size, widths = _fitted(list(zip(header, *rows, strict=True)), texts)
    kind = "table" if sum(widths) + GAP * len(widths) <= COLUMN else "table*"
    sides = [r"\raggedright" if index < texts else r"\raggedleft" for index in range(len(widths))]

    def line(cells: Sequence[str]) -> str:
        return (
            " & ".join(f"{side} {escaped(cell)}" for side, cell in zip(sides, cells, strict=True)) + r" \tabularnewline"
        )

    title = re.sub(r"^Table (\d): ", r"The paper's Table \1: ", title)  # LaTeX gives it a number of its own
    captions = escaped(f"{title}{'.' * (not title.endswith('?'))} {caption}"), escaped(f"{title}, continued.")
    tables = []
    for number, page in enumerate(_pages(rows, size, widths)):
        lines = [rf"\begin{{{kind}}}[tp]", rf"\centering\{size}\setlength{{\tabcolsep}}{{{GAP // 2}pt}}"]
        lines += [r"\renewcommand{\arraystretch}{1.15}"]
        lines += [rf"\begin{{tabular}}{{{''.join(f'p{{{width:.1f}pt}}' for width in widths)}}}", r"\hline"]
        lines += [line(header), r"\hline", *map(line, page), r"\hline", r"\end{tabular}"]
        lines += [
            rf"\caption{{{captions[bool(number)]}}}",
            rf"\label{{tab:{label}{f'-part{number + 1}' * bool(number)}}}",
        ]
        tables.append("\n".join([*lines, f"\\end{{{kind}}}\n"]))
    return "\n".join(tables)
