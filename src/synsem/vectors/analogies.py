"""Solves analogies, a : b :: c : d. In every method, a candidate's score is a sum of one term each for a, b and c."""

from collections.abc import Iterator

import numpy as np

from synsem.common.errors import unknown
from synsem.common.norms import unit
from synsem.vectors.cosines import Ranking, require_one, top
from synsem.vectors.lookup import WordVectors

METHODS = ("offsets", "3cosmul", "equation12")
_WORDS, _QUESTIONS = 2000, 64  # scored at a time


def _terms(method: str, given: np.ndarray, candidates: np.ndarray, cut: int) -> list[np.ndarray]:
    """What each given word adds to each candidate's score as a, as b and as c. The semantic half ends at `cut`.

    `equation12` is that of MS15. `equation12_raw` does not scale each half to length 1.
    """
    if method.startswith("equation12"):
        ours, theirs = np.split(given, [cut], axis=1), np.split(unit(candidates), [cut], axis=1)
        if method == "equation12":
            ours, theirs = [unit(half) for half in ours], [unit(half) for half in theirs]
        semantic, syntactic = (one @ other.T for one, other in zip(ours, theirs, strict=True))
        return [np.zeros_like(semantic), syntactic, semantic]
    cosines = unit(given) @ unit(candidates).T
    if method == "offsets":
        return [-cosines, cosines, cosines.copy()]
    shifted = np.maximum((cosines + 1) / 2, 1e-30)  # 3CosMul multiplies these, so its terms are their logs
    return [-np.log(shifted + 1e-6), np.log(shifted), np.log(shifted)]


def candidate_scores(
    vectors: WordVectors, method: str, spellings: list[list[int]], questions: np.ndarray
) -> Iterator[tuple[int, int, np.ndarray]]:
    """Yield the first row, the first question and the scores of each block of words and questions, in order of row.

    A question is three indexes into `spellings`. Each of those lists a word's rows: the first is asked about, and none
    may be the answer.
    """
    cut = vectors.matrix("semantic").shape[1] if method.startswith("equation12") else 0
    given = np.array(vectors.vectors[[rows[0] for rows in spellings]])
    owners, banned = np.array([(word, row) for word, rows in enumerate(spellings) for row in rows]).T
    for start in range(0, len(vectors), _WORDS):
        terms = _terms(method, given, np.array(vectors.vectors[start : start + _WORDS]), cut)
        here = (start <= banned) & (banned < start + _WORDS)
        for term in terms:
            term[owners[here], banned[here] - start] = -np.inf
        for first in range(0, len(questions), _QUESTIONS):
            a, b, c = questions[first : first + _QUESTIONS].T
            scores = terms[0][a]
            scores += terms[1][b]
            scores += terms[2][c]
            yield start, first, scores


def best_answers(vectors: WordVectors, rows: list[int], method: str, count: int) -> Ranking:
    """The best answers to one question, given the rows of a, b and c."""
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    require_one(count)
    blocks = candidate_scores(vectors, method, [[row] for row in rows], np.array([[0, 1, 2]]))
    scores = np.concatenate([block[0] for _, _, block in blocks])
    best = [row for row in top(scores, count) if row not in rows]
    if method == "offsets":  # the cosine with b - a + c
        a, b, c = unit(vectors.vectors[rows])
        scores /= np.linalg.norm(b - a + c) or 1
    else:  # the product, or the mean of the two halves' cosines
        scores = np.exp(scores) if method == "3cosmul" else scores / 2
    return [(vectors.words[row], float(scores[row])) for row in best]
