"""Lets a corpus veto a lexicon's splits, so that "letter" does not share the meaning of "let".

A *link* joins a word to its bare stem, or to a commoner form of that stem. Its *rule* is the two suffixes. In vectors
that know nothing of spelling, the cosine of a false link is like that of any two words of such counts, and that of a
true link is higher. Expectation-maximisation finds how much higher, and how often each rule is true. So frequent words
are judged by their own use, and rare ones by their rule. Each word follows its best link, if that is likely enough.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from synsem.morphology.segmentation import NULL, Splits, split

_RELATIVES = 6  # a word is linked to this many forms of its stem at most
_PRIOR, _PRIOR_LINKS = 0.9, 10  # the chance that a link is true before any is seen, and how many links that weighs
# A frequent word has less to gain from its stem, so its link needs odds above (its count / A) ** _CAUTION.
# A is far lower for a *derived* word, which is longer than its stem and takes suffixes itself, as "letter" takes "s".
_A, _A_DERIVED, _CAUTION = 100_000, 100, 0.4
# A derived word must fit its stem's words on average. It is usually rarer than they are (Hay 2001), so if its forms
# outnumber them, it needs these log odds.
_OUTNUMBERING = 2
_ROUNDS = 20  # of expectation-maximisation
_BANDS = 12  # of frequency, each twice as frequent as the last
_BLOCK = 1 << 15  # links


def _links(words: Sequence[str], pairs: Sequence[tuple[str, str]]) -> Iterator[tuple[int, int, int]]:
    """The two rows of each link, and the number of its rule."""
    forms = defaultdict(list, {word: [row] for row, word in enumerate(words) if pairs[row][0] == word})
    rules: dict[frozenset[str], int] = {}
    for row, (stem, suffix) in enumerate(pairs):
        if stem != words[row]:
            for other in forms[stem][:_RELATIVES]:
                # "letters" answers for its link with "letter", even if it is the commoner.
                ends = (other, row) if words[other].startswith(words[row]) else (row, other)
                yield *ends, rules.setdefault(frozenset([suffix, pairs[other][1]]), len(rules))
            forms[stem].append(row)


def _cosines(vectors: np.ndarray, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(rows), _BLOCK)]
    return np.concatenate([np.einsum("ld,ld->l", vectors[rows[block]], vectors[others[block]]) for block in blocks])


def _mean(groups: np.ndarray, values: np.ndarray, weights: np.ndarray, prior: float) -> np.ndarray:
    """The weighted mean of each link's group, drawn towards `prior`."""
    totals = np.bincount(groups, weights * values)[groups] + _PRIOR_LINKS * prior
    return totals / (np.bincount(groups, weights)[groups] + _PRIOR_LINKS)


def _log_odds(links: np.ndarray, counts: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """The log odds that each link is true."""
    rows, others, rules = links.T
    bands = np.minimum(np.log2(counts), _BANDS - 1).astype(int)
    # Links are grouped by the bands of their two words.
    groups = np.minimum(bands[rows], bands[others]) * _BANDS + np.maximum(bands[rows], bands[others])
    every = np.ones(len(links))
    strangers = np.where(others + 1 == rows, others - 1, others + 1) % len(counts)  # the next word in frequency
    false = _cosines(vectors, rows, strangers)
    false_mean = _mean(groups, false, every, 0)
    deviation = np.sqrt(_mean(groups, (false - false_mean) ** 2, every, 1 / vectors.shape[1]))
    excess = (_cosines(vectors, rows, others) - false_mean) / deviation
    true = _PRIOR * every
    for _ in range(_ROUNDS):
        lead = np.maximum(_mean(groups, excess, true, 0), 0)
        chance = _mean(rules, true, every, _PRIOR)
        odds = np.log(chance / (1 - chance)) + lead * (excess - lead / 2)
        true = 0.5 + 0.5 * np.tanh(odds / 2)
    return odds


def _derived(splits: Splits, stems: dict[str, str]) -> set[str]:
    """The words that are longer than their stem and take suffixes themselves. `stems` has the whole vocabulary."""
    derived = set()
    for word, (stem, suffix) in splits.items():
        longest = min(len(word) - len(suffix), len(word) - 1)
        for cut in range(len(stem) + 1, longest + 1):
            if stems.get(word[:cut]) == stem:
                derived.add(word[:cut])
    return derived


def vetoed(lexicon: Splits, words: Sequence[str], counts: np.ndarray, vectors: np.ndarray) -> Splits:
    """The lexicon after the veto. `words` are in order of frequency, and their `vectors` have length 1."""
    pairs = [split(lexicon, word) for word in words]
    links = np.fromiter(_links(words, pairs), np.dtype((np.int32, 3)))
    if not len(links):
        return lexicon
    odds = _log_odds(links, counts, vectors)
    best = {}  # for each linked word's row: the log odds of its best link, and the word at the other end
    for place in np.argsort(odds, kind="stable").tolist():
        best[int(links[place, 0])] = odds[place], words[links[place, 1]]
    means = np.bincount(links[:, 0], odds) / np.maximum(np.bincount(links[:, 0]), 1)
    stems = {word: stem for word, (stem, _) in zip(words, pairs, strict=True)}
    derived = _derived(dict(zip(words, pairs, strict=True)) | lexicon, stems)
    kin = defaultdict(list)  # the rows of each stem's words
    for row, (stem, _) in enumerate(pairs):
        kin[stem].append(row)

    def fits(row: int) -> bool:
        word, stem = words[row], pairs[row][0]
        if word not in derived:
            return best[row][0] >= _CAUTION * np.log(counts[row] / _A)
        own = sum(counts[other] for other in kin[stem] if words[other].startswith(word))
        least = _OUTNUMBERING if 2 * own > counts[kin[stem]].sum() else -np.inf
        return means[row] >= max(_CAUTION * np.log(counts[row] / _A_DERIVED), least)

    changed: Splits = {}
    for row in best:
        word, (stem, suffix) = words[row], pairs[row]
        # A lexicon errs where spelling misleads it, so an irregular form such as "went" always stays.
        if word.startswith(stem[:-1]) and word not in kin and not fits(row):
            changed[word] = word, NULL if stems.get(stem) == stem else suffix
    # The forms of a vetoed word follow it, as "letters" follows "letter".
    for row, (_, relative) in sorted(best.items()):
        if words[row] not in changed and relative in changed and words[row].startswith(changed[relative][0][:-1]):
            changed[words[row]] = changed[relative][0], pairs[row][1]
    return lexicon | changed
