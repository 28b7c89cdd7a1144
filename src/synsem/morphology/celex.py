"""A licensed user's CELEX2: `emw.cd` for inflection and `eml.cd` for derivation."""

import re
from collections.abc import Iterator
from pathlib import Path

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.io.containers import list_files
from synsem.io.streams import read_lines
from synsem.morphology.segmentation import Splits

_IMM, _STRUCTURE = 11, 21  # the fields of eml.cd with a lemma's immediate segmentation and its full structure
# The start of an inflectional code of emw.cd, and its suffix.
_SUFFIXES = {"P": "s", "e3S": "s", "pe": "ing", "pa": "ed", "a": "ed", "c": "er", "s": "est"}
_LAST_IS_SUFFIX = re.compile(r"\(([^(),]+)\)\[[^\]|]*\|[^\]]*\.\]\)\[[^\]]*\]$")


def is_in(path: Path) -> bool:
    return path.is_dir() and any(file.name.lower() in ("eml.cd", "emw.cd") for file in list_files(path))


def _records(folder: PathLike, name: str, fields: int) -> Iterator[tuple[str, list[str]]]:
    found = [file for file in list_files(folder) if file.name.lower() == name]
    if not found:
        raise SynsemError(f"There is no {name} in or below {Path(folder)}. Name CELEX's `english` folder.")
    for file, number, line in read_lines(found[0]):
        record = line.strip().split("\\")
        if line.strip():
            if len(record) < fields or not (record[0].isdecimal() and record[2].isdecimal()):
                raise SynsemError(
                    f"{file}, line {number}: expected an id, a word, a count and more, {fields} fields or over, "
                    "delimited by backslashes. Use the file as CELEX ships it."
                )
            yield f"{file}, line {number}", record


def _inflection(codes: str) -> str | None:
    return next((suffix for start, suffix in _SUFFIXES.items() if codes.startswith(start)), None)


def analyses(folder: PathLike) -> Splits:
    """Each word's base and last suffix, by its most frequent entry."""
    lemmas = {record[0]: record for _, record in _records(folder, "eml.cd", 25)}
    steps: Splits = {}
    best: dict[str, int] = {}
    for where, (_, spelling, count, lemma_id, codes, *_) in _records(folder, "emw.cd", 6):
        if lemma_id not in lemmas:
            raise SynsemError(f"{where}: lemma {lemma_id} is not in eml.cd. Take both files from one release.")
        word, lemma = spelling.lower(), lemmas[lemma_id]
        if " " in word or best.get(word, -1) >= int(count):
            continue
        best[word] = int(count)
        steps.pop(word, None)
        if word != lemma[1].lower():
            suffix = _inflection(codes)
            if suffix:
                steps[word] = lemma[1].lower(), suffix
            continue
        last = _LAST_IS_SUFFIX.search(lemma[_STRUCTURE])
        if last and "+" in lemma[_IMM]:
            steps[word] = lemma[_IMM].rpartition("+")[0].replace("+", "").lower(), last[1].lower()
    return steps
