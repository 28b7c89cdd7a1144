"""From one-step analyses to the split of MS15 section 4.1, and from that to a model's rows."""

from collections.abc import Mapping, Sequence

import numpy as np

from synsem.common.paths import PathLike
from synsem.common.progress import log
from synsem.common.spelling import fold
from synsem.io.files import write_text

NULL = "-NULL-"
_LITTLE = 5  # percent; a lexicon of the right language splits several times as much

Splits = dict[str, tuple[str, str]]  # word -> (stem or base, suffix); words with no suffix are absent


def strip_all(steps: Splits, max_suffix: int) -> Splits:
    """Strip short suffixes until none is left, and keep the rightmost."""
    splits = {}
    for word, (_, suffix) in steps.items():
        stem, seen = word, {word}
        while stem in steps and len(steps[stem][1]) <= max_suffix and steps[stem][0] not in seen:
            stem = steps[stem][0]
            seen.add(stem)
        if stem != word:
            splits[word] = stem, suffix
    return splits


def split(splits: Mapping[str, tuple[str, str]], word: str, language: str | None = None) -> tuple[str, str]:
    return splits.get(word) or splits.get(fold(word, language)) or (word, NULL)


def write_splits(splits: Splits, path: PathLike) -> None:
    write_text(path, "".join(f"{word}\t{stem}\t{suffix}\n" for word, (stem, suffix) in sorted(splits.items())))


def read_splits(path: PathLike) -> Splits:
    with open(path, encoding="utf-8", newline="\n") as handle:
        return {word: (stem, suffix) for word, stem, suffix in (line[:-1].split("\t") for line in handle)}


class Segmentation:
    """The stem and suffix of each word of a vocabulary, as row numbers."""

    def __init__(self, words: Sequence[str], splits: Splits, known_suffixes: Sequence[str] = (NULL,)) -> None:
        """The `known_suffixes` keep their numbers. NULL comes first."""
        self.splits = splits
        pairs = [split(splits, word) for word in words]
        stems: dict[str, int] = {}
        suffixes = {suffix: number for number, suffix in enumerate(known_suffixes)}
        self.stem_of = np.array([stems.setdefault(stem, len(stems)) for stem, _ in pairs], np.int32)
        self.suffix_of = np.array([suffixes.setdefault(end, len(suffixes)) for _, end in pairs], np.int32)
        self.suffixes = list(suffixes)
        # Words beyond the vocabulary are listed too where both their parts have vectors.
        known = {word: pair for word, pair in splits.items() if pair[0] in stems and pair[1] in suffixes}
        known |= {word: pair for word, pair in zip(words, pairs, strict=True) if pair != (word, NULL)}
        self.known = [(word, *pair) for word, pair in sorted(known.items())]

    def coverage(self, counts: np.ndarray) -> dict[str, float]:
        """The percentage of types, and of tokens, that have a suffix."""
        has = self.suffix_of > 0
        return {"types": round(100 * has.mean(), 2), "tokens": round(100 * counts[has].sum() / counts.sum(), 2)}

    def report(self, counts: np.ndarray) -> None:
        """Log the coverage, as a warning if the lexicon splits almost nothing."""
        coverage = self.coverage(counts)
        message = "The lexicon splits {types}% of types and {tokens}% of tokens.".format(**coverage)
        if max(coverage.values()) < _LITTLE:
            log.warning("%s That is almost nothing: check that `language` and `lexicon` suit the corpus.", message)
        else:
            log.info(message)
