"""Solves analogies, a : b :: c : d. In every method, a candidate's score is a sum of one term each for a, b and c."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from synsem.common.errors import unknown
from synsem.common.norms import unit
from synsem.vectors.cosines import require_one, top

METHODS = ("offsets", "3cosmul", "equation12")
_WORDS, _QUESTIONS = 2000, 256  # scored at a time
TIE = 1e-6  # scores this close are equal, and the more frequent word wins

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
        return [-cosines, cosines, cosines]
    shifted = np.maximum((cosines + 1) / 2, 1e-30)  # 3CosMul multiplies these, so its terms are their logs
    return [-np.log(shifted + 1e-6), np.log(shifted), np.log(shifted)]


def _term_blocks(matrix: Matrices, method: str, spellings: list[list[int]]) -> Iterator[tuple[int, list[np.ndarray]]]:
    """The first row and the `_terms` of each block of candidates.

    Each of `spellings` lists a given word's rows: the first is asked about, and none may be the answer.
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
        yield start, terms


class _Batch(NamedTuple):
    """Some questions. Those of a benchmark share few pairs a : b, whose terms are added once."""

    numbers: np.ndarray
    pairs: np.ndarray
    pair_of_each: np.ndarray
    c_of_each: np.ndarray


def _batches(questions: np.ndarray) -> Iterator[_Batch]:
    order = np.lexsort((questions[:, 1], questions[:, 0]))
    for first in range(0, len(questions), _QUESTIONS):
        numbers = order[first : first + _QUESTIONS]
        pairs, pair_of_each = np.unique(questions[numbers, :2], axis=0, return_inverse=True)
        yield _Batch(numbers, pairs, pair_of_each.ravel(), questions[numbers, 2])


def best_rows(matrix: Matrices, method: str, spellings: list[list[int]], questions: np.ndarray, cut: int) -> np.ndarray:
    """The best answer to each question among the first `cut` words, and below that the best among all.

    A question is three indexes into `spellings`. It skips a block of candidates if the block's highest term for a and
    b, with its highest for c, cannot beat the best answer so far.
    """
    best = np.full(len(questions), -np.inf, np.float32)
    answers = np.full((2, len(questions)), -1)
    batches = list(_batches(questions))
    for start, (a_terms, b_terms, c_terms) in _term_blocks(matrix, method, spellings):
        highest_c_terms = c_terms.max(axis=1)
        for numbers, pairs, pair_of_each, c_of_each in batches:
            pair_terms = a_terms[pairs[:, 0]] + b_terms[pairs[:, 1]]
            bounds = pair_terms.max(axis=1)[pair_of_each] + highest_c_terms[c_of_each]
            is_open = bounds > best[numbers] + TIE
            scores = pair_terms[pair_of_each[is_open]]
            scores += c_terms[c_of_each[is_open]]
            highest = scores.max(axis=1)
            is_better = highest > best[numbers[is_open]] + TIE
            improved = numbers[is_open][is_better]
            best[improved] = highest[is_better]
            answers[1, improved] = start + (scores[is_better] >= best[improved, None] - TIE).argmax(axis=1)
        if start < cut:
            answers[0] = answers[1]
    return answers


def best_answers(matrix: Matrices, rows: list[int], method: str, count: int) -> list[tuple[int, float]]:
    """The rows and scores of the best answers to one question, given the rows of a, b and c."""
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    require_one(count)
    blocks = _term_blocks(matrix, method, [[row] for row in rows])
    scores = np.concatenate([a_terms[0] + b_terms[1] + c_terms[2] for _, (a_terms, b_terms, c_terms) in blocks])
    best = [row for row in top(scores, count) if row not in rows]
    if method == "offsets":  # the cosine with b - a + c
        a, b, c = unit(matrix("full")[rows])
        scores /= np.linalg.norm(b - a + c) or 1
    elif method == "3cosmul":  # the product
        scores = np.exp(scores)
    else:  # the mean of the cosines in the two subspaces
        scores /= 2
    return [(row, float(scores[row])) for row in best]
