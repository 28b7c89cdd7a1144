"""Reads a user's lexicon: rows of word, stem and suffix; lemmas and their forms; UniMorph; or SIGMORPHON's segments."""

import os
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.common.spelling import fold
from synsem.io.tables import Columns, Layout, Table, pick, read_tables, trimmed
from synsem.morphology.affixes import affixes, suffix_name
from synsem.morphology.segmentation import NULL, Splits

_USUAL_ENDINGS = 10  # the most that one bundle of features may have
_FEATURES = re.compile(r"[A-Z][A-Z.]*([;:|][A-Z0-9]\S*)+")  # UniMorph's, such as V;PST
_JOINT = " @@"  # between SIGMORPHON's segments, as in "sing @@er @@s"


class _Entry(NamedTuple):
    form: str
    lemma: str
    suffix: str = ""
    features: str = ""


def _arrow_row(cells: list[str]) -> list[str] | None:
    """The words of a row such as "wade -> wades, waded"."""
    lemma, arrow, forms = " ".join(cells).partition("->")
    return [lemma.strip(), *forms.replace(",", " ").split()] if arrow and len(lemma.split()) == 1 else None


def _is_segmented(cells: list[str]) -> bool:
    return len(cells) > 1 and _JOINT in cells[1]


def _fits(cells: list[str]) -> bool:
    if len(cells) > 2 and _FEATURES.fullmatch(cells[2]) or _arrow_row(cells) or _is_segmented(cells):
        return True
    return 2 <= len(cells) <= 4 and all(cells[:2]) and not re.search("[ ,;|]", "".join(cells[:2]))


_LEXICON = Layout(
    "a word with its stem and suffix, or a lemma with one of its forms",
    _fits,
    {
        "form": "words?|(word[ _]?|inflected[ _]|surface[ _])?forms?|token|inflected",
        "lemma": "stems?|lemmas?|base|root",
    },
    {"suffix": "suffix(es)?|ending|affix", "features": "features|feats|tags?|msd"},
    "You can name the columns in order, as in --lexicon-columns lemma,form (lexicon_columns in Python and the config).",
)


def _lemma_first(rows: list[list[str]]) -> bool | None:
    """Whether lemmas are in the first of two columns: they repeat, and are shorter. None if that is not clear."""
    first, second = (len({row[column] for row in rows}) for column in (0, 1))
    if max(first, second) >= 2 * min(first, second) >= 20:
        return first < second
    related = [len(row[1]) - len(row[0]) for row in rows if fold(row[0][:2]) == fold(row[1][:2])]
    longer, shorter = sum(gap > 0 for gap in related), sum(gap < 0 for gap in related)
    votes = (longer > 2 * shorter) - (shorter > 2 * longer) + (second > 1.2 * first) - (first > 1.2 * second)
    return votes > 0 if votes else None


def _guess_columns(table: Table) -> Columns:
    rows = table.sample
    third = [row for row in rows if len(row) > 2]
    if 2 * sum(bool(_FEATURES.fullmatch(row[2])) for row in third) > len(rows):
        order = {"form": 0, "lemma": 1} if _lemma_first(rows) is False else {"lemma": 0, "form": 1}
        return order | {"features": 2}
    if not rows or (third and not _lemma_first(rows)):
        return {"form": 0, "lemma": 1, "suffix": 2}
    if third:
        spelt = statistics.mode(row[1].endswith(row[2]) for row in third)
        return {"lemma": 0, "form": 1, "suffix" if spelt else "features": 2}
    if (lemma_first := _lemma_first(rows)) is None:
        raise SynsemError(
            f"{table.name}: cannot tell the column order, lemma first or form first, from rows such as "
            f"{' '.join(rows[-1])!r}. {_LEXICON.naming}"
        )
    log.info("%s: taking the %s column for the lemmas.", table.name, "first" if lemma_first else "second")
    return {"lemma": 0, "form": 1} if lemma_first else {"form": 0, "lemma": 1}


def _from_segments(table: Table) -> Iterator[tuple[str, _Entry]]:
    """Segments are not marked as prefix, root or suffix. The root is the rarest for its length, and a later segment
    is a suffix unless it often starts a word. As in MS15, every suffix leaves the stem, and the last one is kept.
    """
    rows = list(table.read(lambda cells: (cells[0], cells[1].split(_JOINT)) if len(cells) > 1 else None))
    uses = Counter(segment for _, (_, segments) in rows for segment in segments)
    starts = Counter(segments[0] for _, (_, segments) in rows)
    for where, (form, segments) in rows:
        root = segments.index(min(segments, key=lambda segment: uses[segment] / (len(segment) or 1)))
        end = len(segments)
        while end > root + 1 and 3 * starts[segments[end - 1]] < uses[segments[end - 1]]:
            end -= 1
        if end < len(segments):
            yield where, _Entry(form, "".join(segments[:end]), segments[-1])


def _entries(table: Table) -> Iterator[tuple[str, _Entry]]:
    if any(map(_is_segmented, table.sample)):
        yield from _from_segments(table)
        return
    if table.sample and all(map(_arrow_row, table.sample[-3:])):
        for where, (lemma, *forms) in table.read(_arrow_row):
            yield from ((where, _Entry(form, lemma)) for form in forms)
        return
    columns = table.columns or _guess_columns(table)
    widest = None if table.columns or "features" in columns else len(columns)

    def parse(cells: list[str]) -> _Entry | None:
        entry = _Entry(**pick(cells, columns))
        if not (entry.form and entry.lemma) or (widest and len(trimmed(cells)) > widest):
            return None
        if "suffix" not in columns:
            return entry
        return None if " " in "".join(entry[:3]) else entry._replace(suffix=entry.suffix or NULL)

    yield from table.read(parse)


def _shared(form: str, lemma: str) -> int:
    return len(os.path.commonprefix([fold(form), fold(lemma)]))


def _ending(entry: _Entry) -> str:
    return suffix_name(*affixes(fold(entry.form), fold(entry.lemma)))


def _from_lemmas(entries: list[_Entry], path: PathLike) -> Splits:
    """Split forms that come with no suffix. The lemma is the stem, and a form that is also a lemma stays whole."""
    lemmas = {entry.lemma for entry in entries}
    endings: dict[str, Counter[str]] = defaultdict(Counter)
    chosen: dict[str, _Entry] = {}
    phrases, ambiguous = 0, set()
    for entry in entries:
        if " " in entry.form + entry.lemma:
            phrases += 1
        elif fold(entry.form) != fold(entry.lemma):
            endings[entry.features][_ending(entry)] += 1
            rival = chosen.setdefault(entry.form, entry)
            if rival.lemma != entry.lemma or entry.form in lemmas:
                ambiguous.add(entry.form)
            if _shared(entry.form, entry.lemma) > _shared(rival.form, rival.lemma):
                chosen[entry.form] = entry
    if phrases:
        log.warning("%s: %s entries of several words are left out.", path, f"{phrases:,}")
    if ambiguous:
        log.warning(
            "%s: %s forms have several lemmas; each takes the closest in spelling.", path, f"{len(ambiguous):,}"
        )
    # Forms with the same features share a suffix where their spelling allows: wade + ed and stop + ed, not d and ped.
    usual: dict[str, list[str]] = defaultdict(list)
    for features, counts in endings.items():
        common = counts.most_common(_USUAL_ENDINGS) if features else []
        usual[features] = [ending for ending, count in common if ending and 4 * count >= common[0][1]]
    return {
        form: (entry.lemma, max(filter(form.endswith, usual[entry.features]), key=len, default=_ending(entry)))
        for form, entry in chosen.items()
        if form not in lemmas
    }


def read_lexicon(path: PathLike, columns: str | None = None, language: str | None = None) -> Splits:
    """Return the split of each word. Rows that give a suffix are taken as they are."""
    splits: Splits = {}
    listed = []
    for table in read_tables(path, _LEXICON, columns, language):
        for where, entry in _entries(table):
            if not entry.suffix:
                listed.append(entry)
            elif splits.setdefault(entry.form, (entry.lemma, entry.suffix)) != (entry.lemma, entry.suffix):
                raise SynsemError(
                    f"{where}: '{entry.form}' has a second, different split. Keep one. "
                    f"The column order was taken to be word, stem, suffix. {_LEXICON.naming}"
                )
    splits = _from_lemmas(listed, path) | splits
    return {fold(word, language): (fold(stem, language), end) for word, (stem, end) in splits.items()} | splits
