"""The development sets for phrases, on invented vectors whose right scores are plain to see."""

import numpy as np
import pytest

from synsem.evaluation.phrases import for_phrases
from synsem.evaluation.tasks import tasks
from synsem.vectors.queries import Vectors

# A person runs a firm by managing it, and runs a race by jogging it.
ROWS = {"run": [1, 1, 0], "manage": [1, 0, 0], "jog": [0, 1, 0], "firm": [1, 0, 0.1], "race": [0, 1, 0.2]}
ROWS |= {"person": [0, 0, 1], "boss": [3, 0, 1], "runner": [0, 3, 1]}
VECTORS = Vectors(list(ROWS), np.array(list(ROWS.values()), np.float32))
RATED = [("firm", "manage", 7), ("firm", "jog", 1), ("race", "jog", 6), ("race", "manage", 2)]


def scores(task, *files):
    return tasks()[task].score(VECTORS, *files).set_index("metric")


def test_ks2013_compares_the_phrase_of_the_ambiguous_verb_with_its_paraphrase(saved):
    header = "sentence_id annotator_id adj_subj subj landmark verb adj_obj obj annotator_score\n"
    rows = "".join(f"1 a old person run {verb} big {noun} {rating}\n" for noun, verb, rating in RATED)
    assert scores("ks2013", saved(header + rows)).at["ks2013-SVO-V-averaged", "value"] > 0.7


def test_ml2008_compares_a_subject_and_verb_with_a_landmark(saved):
    rows = "".join(f"p1 run {noun} {verb} {rating} high\n" for noun, verb, rating in RATED)
    assert scores("ml2008", saved(rows)).at["ml2008-SV-V-averaged", "value"] > 0.7


def test_relpron_is_the_mean_average_precision_over_known_terms(saved):
    clauses = (
        "SBJ boss_N: person_N that manage_V firm_N\nOBJ boss_N: race_N that person_N run_V\n"
        "SBJ runner_N: person_N that jog_V race_N\nSBJ unicorn_N: person_N that run_V firm_N\n"
    )
    row = scores("relpron", saved(clauses)).loc["relpron"]
    assert row["value"] == pytest.approx(((1 + 2 / 3) / 2 + 1) / 2) and (row["used"], row["total"]) == (2, 3)


def test_bird_leaves_out_the_phrases_of_the_test(saved):
    pairs = "manage firm\tboss\t0.9\nmanage firm\trunner\t0.1\nrun firm\trunner\t0.5\njog race\tboss\t1\n"
    test = saved("p1 verbobjects 0 race jog race run 5\n", "test.txt")
    row = scores("bird", saved(pairs), test).loc["bird"]
    assert (row["value"], row["total"]) == (pytest.approx(1), 3)


def test_a_split_model_adds_up_its_centred_semantic_halves():
    rows = np.array([[2, 0, 9], [0, 5, 7], [0, 1, 3]], np.float32)
    added = for_phrases(Vectors(["a", "b", "c"], rows, semantic_dim=2))
    np.testing.assert_allclose(added.compose("a b"), [1 / 3, -1 / 3], atol=1e-6)


@pytest.mark.parametrize(
    ("task", "file", "items"),
    [("ks2013", "KS2013-CoNLL.txt", 194), ("ml2008", "ML2008.txt", 120), ("relpron", "relpron.dev", 65)],
)
def test_the_real_files_are_read_whole(task, file, items, mirror):
    assert set(scores(task, mirror(f"phrases/{file}"))["total"]) == {items}
