"""Each task resamples what is independent, so that more items of the same unit do not narrow its interval."""

import numpy as np
import pandas as pd
import pytest

from synsem.evaluation import analogy, phrases, pos, similarity
from synsem.evaluation.api import with_intervals
from synsem.evaluation.questions import read_questions
from synsem.evaluation.ratings import Pair
from synsem.vectors.queries import Vectors


def width(scores):
    return (with_intervals(scores).eval("ci_high - ci_low")).iloc[0]


def vectors_of(words, rows):
    return Vectors(words, np.array(rows, np.float32), {"settings": {}})


def test_svo_is_resampled_by_verb_pair():
    generator = np.random.default_rng(0)
    verbs, nouns = [f"v{n}" for n in range(40)], [f"n{n}" for n in range(10)]
    vectors = vectors_of(verbs + nouns, [*generator.normal(size=(40, 5)), *np.zeros((10, 5))])
    given = list(zip(verbs[::2], verbs[1::2], generator.random(20), strict=True))

    def scored(nouns):
        items = {phrases.Item("SVO", (n, a, n), (n, b, n)): [("p", rating)] for a, b, rating in given for n in nouns}
        return phrases.phrase_similarity(vectors, {"SVO": items})

    once, often = scored(nouns[:1]), scored(nouns)
    assert often[["used", "units"]].iloc[0].tolist() == [200, 20] and width(often) == pytest.approx(width(once))


def test_kinds_of_phrase_are_resampled_independently():
    generator, words = np.random.default_rng(0), [f"w{n}" for n in range(30)]
    vectors, given = vectors_of(words, generator.normal(size=(30, 5))), generator.random(30)
    ratings = {
        kind: {phrases.Item(kind, ("w0", "w1"), (w, w)): [("p", r)] for w, r in zip(words, given, strict=True)}
        for kind in ("AN", "NN")
    }
    scores = phrases.phrase_similarity(vectors, ratings)
    assert scores["value"].nunique() == 1 and abs(np.corrcoef(*scores["replicates"])[0, 1]) < 0.15


def test_word_pairs_that_share_a_word_are_resampled_together():
    generator = np.random.default_rng(0)
    hubs, others = [f"z{n}" for n in range(15)], [f"a{n}-{copy}" for n in range(15) for copy in range(8)]
    vectors = vectors_of(hubs + others, [*generator.normal(size=(15, 5)), *generator.normal(size=(15, 5)).repeat(8, 0)])
    ratings = generator.random(15)
    pairs = [Pair((word, hubs[n // 8]), (None, None), ratings[n // 8]) for n, word in enumerate(others)]
    once, often = (similarity.similarity(vectors, own, "rho") for own in (pairs[::8], pairs))
    assert often[["used", "units"]].iloc[0].tolist() == [120, 15] and width(often) == pytest.approx(width(once))
    assert np.isnan(width(similarity.similarity(vectors, pairs[:8], "rho")))


def test_analogies_count_word_pairs_and_pos_counts_word_types(tmp_path):
    words = [f"{side}{n}" for n in range(5) for side in "xy"]
    vectors = vectors_of(words, np.random.default_rng(0).normal(size=(10, 4)))
    (tmp_path / "questions").write_text("".join(f"x{m} y{m} x{n} y{n}\n" for m in range(6) for n in range(6) if m != n))
    scores = analogy.summarise(analogy.answer(vectors, read_questions(tmp_path / "questions")))
    assert scores[["used", "units"]].iloc[0].tolist() == [20, 5]
    treebank = pd.DataFrame({"NN": 7, "VB": 2}, index=[*words, "unknown"])
    assert pos.pos_induction(vectors, treebank, 1)[["used", "units"]].to_numpy().tolist() == [[90, 10], [99, 11]]
