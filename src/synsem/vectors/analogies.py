"""Solves analogies, a : b :: c : d. In every method, a candidate's score is a sum of one term each for a, b and c."""

from collections.abc import Callable, Iterator

import numpy as np

from synsem.common.errors import unknown
from synsem.common.norms import unit
from synsem.vectors.cosines import require_one, top

METHODS = ("offsets", "3cosmul", "equation12")
_WORDS, _QUESTIONS = 2000, 64  # scored at a time

Matrices = Callable[[str], np.ndarray]  # gives a model's vectors in a space, as `Vectors.matrix` does


def _equation12_terms(given: np.ndarray, candidates: np.ndarray, semantic_dim: int, scaled: bool) -> list[np.ndarray]:
    """MS15's equation 12: the answer is like b in the syntactic subspace, and like c in the semantic one.

    If `scaled`, a word has the length 1 in each subspace.
    """
    given_parts = np.split(given, [semantic_dim], axis=1)
    candidate_parts = np.split(unit(candidates), [semantic_dim], axis=1)
    if scaled:
        given_parts = [unit(part) for part in given_parts]
        candidate_parts = [unit(part) for part in candidate_parts]
    semantic = given_parts[0] @ candidate_parts[0].T
    syntactic = given_parts[1] @ candidate_parts[1].T
    return [np.zeros_like(semantic), syntactic, semantic]


def _terms(method: str, given: np.ndarray, candidates: np.ndarray, semantic_dim: int) -> list[np.ndarray]:
    """What each given word adds to each candidate's score as a, as b and as c."""
    if method in ("equation12", "equation12_raw"):
        return _equation12_terms(given, candidates, semantic_dim, scaled=method == "equation12")
    cosines = unit(given) @ unit(candidates).T
    if method == "offsets":
        return [-cosines, cosines, cosines.copy()]
    shifted = np.maximum((cosines + 1) / 2, 1e-30)  # 3CosMul multiplies these, so its terms are their logs
    return [-np.log(shifted + 1e-6), np.log(shifted), np.log(shifted)]


def candidate_scores(
    matrix: Matrices, method: str, spellings: list[list[int]], questions: np.ndarray
) -> Iterator[tuple[int, int, np.ndarray]]:
    """Yield the first row, the first question and the scores of each block of words and questions, in order of row.

    A question is three indexes into `spellings`. Each of those lists a word's rows: the first is asked about, and none
    may be the answer.
    """
    vectors = matrix("full")
    semantic_dim = matrix("semantic").shape[1] if method.startswith("equation12") else 0
    given = np.array(vectors[[rows[0] for rows in spellings]])
    owners, banned = np.array([(word, row) for word, rows in enumerate(spellings) for row in rows]).T
    for start in range(0, len(vectors), _WORDS):
        terms = _terms(method, given, np.array(vectors[start : start + _WORDS]), semantic_dim)
        in_block = (start <= banned) & (banned < start + _WORDS)
        for term in terms:
            term[owners[in_block], banned[in_block] - start] = -np.inf
        for first in range(0, len(questions), _QUESTIONS):
            a, b, c = questions[first : first + _QUESTIONS].T
            scores = terms[0][a]
            scores += terms[1][b]
            scores += terms[2][c]
            yield start, first, scores


def best_answers(matrix: Matrices, rows: list[int], method: str, count: int) -> list[tuple[int, float]]:
    """The rows and scores of the best answers to one question, given the rows of a, b and c."""
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    require_one(count)
    blocks = candidate_scores(matrix, method, [[row] for row in rows], np.array([[0, 1, 2]]))
    scores = np.concatenate([block[0] for _, _, block in blocks])
    best = [row for row in top(scores, count) if row not in rows]
    if method == "offsets":  # the cosine with b - a + c
        a, b, c = unit(matrix("full")[rows])
        scores /= np.linalg.norm(b - a + c) or 1
    elif method == "3cosmul":  # the product
        scores = np.exp(scores)
    else:  # the mean of the cosines in the two subspaces
        scores /= 2
    return [(row, float(scores[row])) for row in best]
