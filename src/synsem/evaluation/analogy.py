"""Word analogies, a : b :: c : d, by vector offsets and by equation 12 of MS15."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np
import pandas as pd

from synsem.common.norms import unit
from synsem.common.spelling import fold
from synsem.evaluation.bootstrap import CORRELATION, PERCENT, SHARE, item_weights, ratio, score
from synsem.evaluation.questions import ROLES
from synsem.vectors.analogies import best_rows
from synsem.vectors.queries import Vectors

CUT = 30_000  # word2vec's scorer looks only at this many words, a whole number of the solver's blocks
SPACES = {"offsets": "full", "equation12": "both halves", "equation12_raw": "both halves"}  # where each method works
METHODS = tuple(SPACES)
_ZERO_COSINE = 1e-6  # a smaller one is rounding error
_BLOCK = 2000  # questions whose vectors are held at a time


def main_method(vectors: Vectors) -> str:
    """The method that a model declares for its settings. Other vectors answer by offsets."""
    from synsem.models.model import models  # slow to import, and only analogies need it

    settings = vectors.info.get("settings", {})
    model = models().get(settings.get("model"))
    return model.analogy_method(settings) if model else "offsets"


def _alternatives(vectors: Vectors, word: str) -> list[int]:
    """The row of a word, or of each known one in a list such as fish/fishes. Any is right, and the first is asked."""
    parts = [word] if word in vectors else word.split("/")
    rows = (vectors.find(part.strip()) for part in parts)
    return [row for row in rows if row is not None]


def _cosines(vectors: Vectors, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each question's four rows, the cosine between d - b and d - c, and that between c and d."""
    between_offsets, plain = np.empty(len(rows)), np.empty(len(rows))
    for start in range(0, len(rows), _BLOCK):
        block = slice(start, start + _BLOCK)
        _, b, c, d = (vectors.vectors[column].astype(float) for column in rows[block].T)
        lengths = np.linalg.norm(d - b, axis=1) * np.linalg.norm(d - c, axis=1)
        between_offsets[block] = ratio(((d - b) * (d - c)).sum(axis=1), lengths)
        plain[block] = (unit(c) * unit(d)).sum(axis=1)
    return between_offsets, plain


def answer(vectors: Vectors, questions: pd.DataFrame, methods: Collection[str] = METHODS) -> pd.DataFrame:
    """The questions, with whether their words are `known`, and whether each of the `methods` answers them rightly.

    `correct` is the model's main method. `cosine` is that between d - b and d - c, NaN where either is zero.
    `plain_cosine` is that between c and d.
    """
    cases = defaultdict(list)  # the rows of each case-folded spelling
    for row, word in enumerate(vectors.words):
        cases[fold(word, vectors.language)].append(row)
    found = {word: _alternatives(vectors, word) for word in pd.unique(questions[ROLES].to_numpy().ravel())}
    names = {word: [fold(vectors.words[row], vectors.language) for row in rows] for word, rows in found.items() if rows}
    number = {word: index for index, word in enumerate(names)}
    # A word is asked as its first alternative, and any alternative in any case is accepted as an answer.
    spellings = [cases[own[0]] for own in names.values()]
    accepted = [{row for name in own for row in cases[name]} for own in names.values()]
    known = questions[ROLES].isin(list(number)).all(axis=1).to_numpy()
    asked = np.array([[number[word] for word in row] for row in questions.loc[known, ROLES].to_numpy()], int)
    asked = asked.reshape(-1, 4)
    rows = np.array([rows[0] for rows in spellings], int)[asked]

    main = main_method(vectors)
    possible = METHODS if "semantic" in vectors.spaces else ["offsets"]
    result = questions.assign(known=known, correct=False, within_cut=False, correct_cut=False, cosine=np.nan)
    result["plain_cosine"] = np.nan
    result.loc[known, "within_cut"] = (rows < CUT).all(axis=1)
    for method in [method for method in possible if method in (main, *methods)]:
        result[method] = False
        if known.any():
            answers = best_rows(vectors.matrix, method, spellings, asked[:, :3], CUT)
            right = [[row in accepted[d] for row, d in zip(line, asked[:, 3], strict=True)] for line in answers]
            result.loc[known, method] = right[1]
            if method == main:
                result.loc[known, "correct_cut"], result.loc[known, "correct"] = right
    result.loc[known, "cosine"], result.loc[known, "plain_cosine"] = _cosines(vectors, rows)
    return result


class PairBootstrap:
    """Questions share words, so replicates resample word pairs; a question weighs the product of its two."""

    def __init__(self, answers: pd.DataFrame) -> None:
        pairs = pd.concat([answers["a"] + " " + answers["b"], answers["c"] + " " + answers["d"]])
        codes, distinct = pd.factorize(pairs, sort=True)
        self.first, self.second = codes.reshape(2, -1)
        self.weights = item_weights(len(distinct))
        self._by_pair = np.ascontiguousarray(self.weights.T)

    def units(self, among: pd.Series | np.ndarray) -> int:
        """The number of word pairs in some of the questions."""
        return len(np.union1d(self.first[among], self.second[among]))

    def total(self, values: pd.Series) -> np.ndarray:
        """The weighted sum of a value for each question, in each replicate."""
        from scipy.sparse import csr_array

        numbers = values.to_numpy(float)
        used = np.flatnonzero(numbers)
        seconds, rows = np.unique(self.second[used], return_inverse=True)
        table = csr_array((numbers[used], (rows, self.first[used])), shape=(len(seconds), len(self._by_pair)))
        return np.einsum("pr,pr->r", table @ self._by_pair, self._by_pair[seconds])

    def mean(self, values: pd.Series, among: pd.Series) -> np.ndarray:
        return ratio(self.total(values.where(among, 0)), self.total(among))


def summarise(answers: pd.DataFrame, main: str = "offsets") -> pd.DataFrame:
    """Accuracy in percent: overall, by kind, by section and by split, under each denominator and method.

    `main` names the method behind the column `correct`.
    """
    bootstrap = PairBootstrap(answers)
    known = answers["known"]
    everything = pd.Series(True, answers.index)
    rows = []

    def add(metric: str, column: str, scope: pd.Series, counted: pd.Series = known) -> None:
        used = scope & counted
        estimates = 100 * bootstrap.mean(answers[column].astype(float), used)
        row = score(metric, estimates, used.sum(), scope.sum(), units=bootstrap.units(used), scale=PERCENT)
        method = column if column in SPACES else main
        rows.append(row | {"method": method, "space": SPACES[method]})

    add("accuracy", "correct", everything)
    add("accuracy_all", "correct", everything, everything)
    add("accuracy_30k", "correct_cut", everything, answers["within_cut"])
    for kind in ("semantic", "syntactic"):
        add(kind, "correct", answers["kind"] == kind)
    held_out = answers["split"] == "test"
    add("test", "correct", held_out)
    for kind in ("semantic", "syntactic"):
        add(f"test_{kind}", "correct", held_out & (answers["kind"] == kind))
    for method in answers.columns.intersection(METHODS):
        add(method, method, everything)
    if "offsets" in answers:
        add("test_offsets", "offsets", held_out)
    for section in answers["section"].unique():
        add(f"section:{section}", "correct", answers["section"] == section)
    angled = answers["cosine"].notna()
    absolute = answers["cosine"].abs()
    zero = absolute < _ZERO_COSINE
    for metric, values, used, scale in (
        ("cosine", answers["cosine"], angled, CORRELATION),
        ("cosine_size", absolute, angled, SHARE),
        ("cosine_zero", zero.astype(float), angled, SHARE),
        ("cosine_nonzero", absolute, angled & ~zero, SHARE),
    ):
        estimates = bootstrap.mean(values, used)
        row = score(metric, estimates, used.sum(), known.sum(), units=bootstrap.units(used), scale=scale)
        rows.append(row | {"method": "cosine", "space": "full"})
    return pd.DataFrame(rows)
