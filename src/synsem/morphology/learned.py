"""Finds stems and suffixes in a list of words, with no knowledge of the language. Nothing in it is random.

Two endings *alternate* if many stems take both, as "ed" and "ing" do. Each word is cut where its ending alternates
best with the other endings that its stem takes. So "walked" is cut after "walk", because of "walks" and "walking".
"""

import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from synsem.morphology.segmentation import Splits, split

# Two endings alternate if the stems that take both outnumber each of these three:
_FEWEST = 2
_SHARE_OF_WORDS = 0.001
_SHARE_OF_STEMS = 0.02  # of the geometric mean of the numbers of stems that take each ending
_WELL_COVERED = 0.55  # of the words that are cut here; past this share, the rest would only blur a dictionary's stems


def _cuts(words: Sequence[str], max_suffix: int) -> Iterator[tuple[str, str, str]]:
    """Each way to cut each word, from the empty ending on. A stem has three letters, or two syllables as in Korean."""
    for word in words:
        if not any(map(str.isdigit, word)):
            least = 2 if unicodedata.east_asian_width(word[0]) == "W" else 3
            for place in range(len(word), max(len(word) - max_suffix, least) - 1, -1):
                yield word, word[:place], word[place:]


def _alternations(takes: sparse.csr_array, fewest: float) -> sparse.csr_array:
    """For each two endings, the log of how far they pass the test above. `takes` says which stem takes which ending."""
    both = (takes.T @ takes).tocoo()
    each = both.diagonal()
    needed = np.maximum(fewest, _SHARE_OF_STEMS * np.sqrt(each[both.row] * each[both.col]))
    both.data = np.log(np.maximum(both.data / needed, 1))
    both.data[both.row == both.col] = 0  # an ending does not alternate with itself
    both.eliminate_zeros()
    return both.tocsr()


def _chained(splits: Splits) -> Splits:
    """Cut a chain of suffixes off as one: singer + s becomes sing + ers, since "sing" takes that last "s" too."""
    chained: Splits = {}
    for word in sorted(splits, key=len):
        stem, ending = chained[word] = splits[word]
        if stem in chained and chained[stem][0] + ending in splits:
            chained[word] = chained[stem][0], chained[stem][1] + ending
    return chained


def learned(words: Sequence[str], max_suffix: int) -> Splits:
    """The split of each word that has a suffix."""
    cuts = pd.DataFrame(_cuts(words, max_suffix), columns=["word", "stem", "ending"])
    cuts = cuts[cuts["stem"].duplicated(keep=False)]
    # An ending with fewer stems alternates with none, and there may be too many such endings to pair them all.
    fewest = max(_FEWEST, _SHARE_OF_WORDS * len(words))
    cuts = cuts[cuts.groupby("ending")["stem"].transform("size") > fewest]
    if cuts.empty:
        return {}
    stems, endings = cuts["stem"].factorize()[0], cuts["ending"].factorize()[0]
    takes = sparse.csr_array((np.ones(len(cuts)), (stems, endings)))
    # Rounding keeps ties exact on every CPU, and the shorter ending wins them.
    cuts = cuts.assign(score=(takes @ _alternations(takes, fewest))[stems, endings].round(6))
    best = cuts.loc[cuts.groupby("word", sort=False)["score"].idxmax()]
    splits = {word: (stem, ending) for word, stem, ending, score in best.itertuples(index=False) if ending and score}
    return _chained(splits)


def combined(words: Sequence[str], listed: Splits, found: Splits) -> Splits:
    """The splits that a dictionary has `listed` and, if it has many gaps, those that were `found` for the other words.

    Such a word takes the lemma of the commonest listed word with the same stem. `words` are in order of frequency.
    """
    known = set(listed) | {lemma for lemma, _ in listed.values()}
    gaps = {word: pair for word, pair in found.items() if word not in known}
    if len(gaps) <= (1 - _WELL_COVERED) * len(found):
        return listed
    lemmas = {split(found, word)[0]: split(listed, word)[0] for word in reversed(words) if word in known}
    return listed | {word: (lemmas.get(stem, stem), suffix) for word, (stem, suffix) in gaps.items()}
