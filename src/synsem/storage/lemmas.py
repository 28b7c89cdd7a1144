"""The table that leads from a word form to its entry, in a model whose words are lemma_TAG."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

Lemmas = dict[tuple[str, str], str]  # (form, tag) -> the entry for it, where that is not form_TAG

TAGS = ("NN", "VB", "JJ", "RB", "IN")


def corpus_lemmas(folder: Path, counts: Mapping[str, int]) -> Lemmas:
    """The forms that more often stand for another lemma than they are one themselves."""
    seen: Counter[tuple[str, str, str]] = Counter()
    for file in sorted(folder.glob("lemmas-*.tsv")):
        with file.open(encoding="utf-8", newline="\n") as handle:
            for line in handle:
                form, tag, lemma, count = line.removesuffix("\n").split("\t")
                if f"{lemma}_{tag}" in counts:
                    seen[form, tag, lemma] += int(count)
    lemmas: Lemmas = {}
    rarest_first = sorted(seen.items(), key=lambda item: (item[1], item[0]))  # so the most frequent lemma wins
    for (form, tag, lemma), times_seen in rarest_first:
        if lemma != form and times_seen > counts.get(f"{form}_{tag}", 0):
            lemmas[form, tag] = f"{lemma}_{tag}"
    return lemmas


def find_tagged(index: Mapping[str, int], lemmas: Lemmas, word: str, tags: Iterable[str] = TAGS) -> int | None:
    """The row of the most frequent reading of a lower-cased word under one of `tags`."""
    rows = (index.get(lemmas.get((word, tag), f"{word}_{tag}")) for tag in tags)
    return min((row for row in rows if row is not None), default=None)


def lemma_rows(lemmas: Lemmas) -> list[tuple[str, str, str]]:
    return [(*key, entry) for key, entry in sorted(lemmas.items())]
