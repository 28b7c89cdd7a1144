"""Reads a user's lexicon: rows of word, stem and suffix; lemmas and their forms; UniMorph; or SIGMORPHON's segments."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.common.spelling import fold
from synsem.io.tables import Columns, Layout, Table, most, pick, read_tables, trimmed
from synsem.morphology.affixes import affixes, suffix_name
from synsem.morphology.segmentation import NULL, Splits

_USUAL_ENDINGS = 10  # the most that one bundle of features may have
_USUAL_SHARE = 1 / 4  # an ending is usual if it is at least this frequent, relative to the bundle's commonest one
_RARELY_FIRST = 3  # a segment is a suffix if it starts a word in fewer than one of so many uses
_MANY_LEMMAS = 10  # with this many, two forms for each lemma settle which column is which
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


def _has_features(cells: list[str]) -> bool:
    return len(cells) > 2 and bool(_FEATURES.fullmatch(cells[2]))


def _fits(cells: list[str]) -> bool:
    if _has_features(cells) or _arrow_row(cells) or _is_segmented(cells):
        return True
    return 2 <= len(cells) <= 4 and all(cells[:2]) and not re.search("[ ,;|]", "".join(cells[:2]))


_LEXICON = Layout(
    expected="a word with its stem and suffix, or a lemma with one of its forms",
    fits=_fits,
    required={
        "form": "words?|(word[ _]?|inflected[ _]|surface[ _])?forms?|token|inflected",
        "lemma": "stems?|lemmas?|base|root",
    },
    optional={"suffix": "suffix(es)?|ending|affix", "features": "features|feats|tags?|msd"},
    naming="You can name the columns in order, as in --lexicon-columns lemma,form "
    "(lexicon_columns in Python and the config).",
)


def _smaller(first: int, second: int, factor: float) -> int | None:
    """0 or 1, for the number that is smaller than the other by more than `factor`. None if neither is."""
    if second > factor * first:
        return 0
    return 1 if first > factor * second else None


def _lemma_column(rows: list[list[str]]) -> int | None:
    """Which of the first two columns holds the lemmas: they repeat, and are shorter. None if that is not clear."""
    distinct = [len({row[column] for row in rows}) for column in (0, 1)]
    if min(distinct) >= _MANY_LEMMAS and max(distinct) >= 2 * min(distinct):
        return distinct.index(min(distinct))
    related = [row for row in rows if fold(row[0][:2]) == fold(row[1][:2])]
    first_longer = [row for row in related if len(row[0]) > len(row[1])]
    second_longer = [row for row in related if len(row[1]) > len(row[0])]
    by_length = _smaller(len(first_longer), len(second_longer), factor=2)
    by_repetition = _smaller(distinct[0], distinct[1], factor=1.2)
    verdicts = {by_length, by_repetition} - {None}
    return verdicts.pop() if len(verdicts) == 1 else None


def _guess_columns(table: Table) -> Columns:
    """The columns of a table without a header."""
    inflected = [row for row in table.sample if row[0] != row[1]]  # the other rows need no third cell
    lemma = _lemma_column(table.sample)
    if most(_has_features(row) for row in table.sample):  # UniMorph has the lemma first, and taggers' output the form
        return {"form": 0, "lemma": 1, "features": 2} if lemma == 1 else {"lemma": 0, "form": 1, "features": 2}
    if not inflected or most(len(row) > 2 for row in inflected):
        if lemma != 0:
            return {"form": 0, "lemma": 1, "suffix": 2}
        ends_in_third = most(row[1].endswith(row[2]) for row in table.sample if len(row) > 2)
        return {"lemma": 0, "form": 1, "suffix" if ends_in_third else "features": 2}
    if lemma is None:
        raise SynsemError(
            f"{table.name}: cannot tell the column order, lemma first or form first, from rows such as "
            f"{' '.join(table.sample[-1])!r}. {_LEXICON.naming}"
        )
    log.info("%s: taking column %s for the lemmas.", table.name, lemma + 1)
    return {"lemma": 0, "form": 1} if lemma == 0 else {"form": 0, "lemma": 1}


def _from_segments(table: Table) -> Iterator[tuple[str, _Entry]]:
    """Segments are not marked as prefix, root or suffix. The root is the rarest for its length, and a later segment
    is a suffix unless it often starts a word. As in MS15, every suffix leaves the stem, and the last one is kept.
    """

    def parse(cells: list[str]) -> tuple[str, list[str]] | None:
        return (cells[0], cells[1].split(_JOINT)) if len(cells) > 1 else None

    rows = list(table.read(parse))
    uses = Counter(segment for _, (_, segments) in rows for segment in segments)
    starts = Counter(segments[0] for _, (_, segments) in rows)
    for where, (form, segments) in rows:
        root = segments.index(min(segments, key=lambda segment: uses[segment] / (len(segment) or 1)))
        end = len(segments)
        while end > root + 1 and _RARELY_FIRST * starts[segments[end - 1]] < uses[segments[end - 1]]:
            end -= 1
        if end < len(segments):
            yield where, _Entry(form, "".join(segments[:end]), segments[-1])


def _entries(table: Table) -> Iterator[tuple[str, _Entry]]:
    if most(map(_is_segmented, table.sample)):
        yield from _from_segments(table)
        return
    if most(map(_arrow_row, table.sample)):
        for where, (lemma, *forms) in table.read(_arrow_row):
            yield from ((where, _Entry(form, lemma)) for form in forms)
        return
    columns = table.columns or _guess_columns(table)
    widest = None if table.columns or "features" in columns else len(columns)

    def parse(cells: list[str]) -> _Entry | None:
        entry = _Entry(**pick(cells, columns))
        if not (entry.form and entry.lemma) or _is_segmented(cells) or (widest and len(trimmed(cells)) > widest):
            return None
        if "suffix" not in columns:
            return entry
        if " " in entry.form + entry.lemma + entry.suffix:
            return None
        return entry._replace(suffix=entry.suffix or NULL)

    yield from table.read(parse)


def _shared(form: str, lemma: str) -> int:
    return len(os.path.commonprefix([fold(form), fold(lemma)]))


def _ending(entry: _Entry) -> str:
    return suffix_name(*affixes(fold(entry.form), fold(entry.lemma)))


def _usual_endings(entries: list[_Entry]) -> dict[str, list[str]]:
    """The endings that are usual for each bundle of features, such as "ed" and "d" for V;PST."""
    endings: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in entries:
        if entry.features:
            endings[entry.features][_ending(entry)] += 1
    usual = {}
    for features, counts in endings.items():
        fewest = _USUAL_SHARE * max(counts.values())
        usual[features] = [ending for ending, count in counts.most_common(_USUAL_ENDINGS) if count >= fewest]
    return usual


def _from_lemmas(entries: list[_Entry], path: PathLike) -> Splits:
    """Split forms that come with no suffix. The lemma is the stem, and a form that is also a lemma stays whole."""
    lemmas = {entry.lemma for entry in entries}
    single_words = [entry for entry in entries if " " not in entry.form + entry.lemma]
    inflected = [entry for entry in single_words if fold(entry.form) != fold(entry.lemma)]
    chosen: dict[str, _Entry] = {}
    ambiguous = set()
    for entry in inflected:
        rival = chosen.setdefault(entry.form, entry)
        if rival.lemma != entry.lemma or entry.form in lemmas:
            ambiguous.add(entry.form)
        if _shared(entry.form, entry.lemma) > _shared(rival.form, rival.lemma):
            chosen[entry.form] = entry
    if len(single_words) < len(entries):
        phrases = f"{len(entries) - len(single_words):,}"
        log.warning("%s: %s entries of several words are not used, since a lexicon splits single words.", path, phrases)
    if ambiguous:
        forms = f"{len(ambiguous):,}"
        log.warning("%s: %s forms have several lemmas; each takes the closest in spelling.", path, forms)

    # Forms with the same features share a suffix where their spelling allows: wade + ed and stop + ed, not d and ped.
    usual = _usual_endings(inflected)
    splits = {}
    for form, entry in chosen.items():
        if form not in lemmas:
            fitting = [ending for ending in usual.get(entry.features, []) if form.endswith(ending)]
            splits[form] = entry.lemma, max(fitting, key=len) if fitting else _ending(entry)
    return splits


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
    folded = {fold(word, language): (fold(stem, language), suffix) for word, (stem, suffix) in splits.items()}
    return folded | splits
