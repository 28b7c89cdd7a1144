"""MS15's section 5.1 with its control, on invented answers and through the command."""

import itertools
import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.metrics import roc_auc_score

import synsem
from synsem.apps.orthogonality import HEADLINE, conclusions
from synsem.evaluation.analogy import PairBootstrap
from synsem.evaluation.api import with_intervals
from synsem.evaluation.orthogonality import with_control
from synsem.exchange.vector_files import write_vectors


def invented_answers(log_odds):
    """The cosine falls as the control rises, and has both signs."""
    generator = np.random.default_rng(0)
    rows = [(f"a{i}", f"b{i}", f"a{j}", f"b{j}") for i, j in itertools.permutations(range(36), 2)]
    answers = pd.DataFrame(rows, columns=list("abcd")).assign(known=True, kind="syntactic")
    answers["plain_cosine"] = generator.uniform(-0.5, 0.5, len(rows)).round(2)
    answers["cosine"] = generator.normal(-answers["plain_cosine"] / 2, 0.15)
    return answers.assign(correct=generator.logistic(size=len(rows)) < log_odds(answers))


def test_a_cosine_that_only_follows_the_control_adds_nothing():
    answers = invented_answers(lambda rows: 6 * rows["plain_cosine"])
    scores = with_control(answers).set_index("metric")
    shown = with_intervals(scores.reset_index()).set_index("metric")
    assert shown.at["slope_all", "ci_high"] < 0 and abs(shown.at["auc_added", "value"]) < 0.005
    assert shown.at["slope_controlled", "ci_low"] < 0 < shown.at["slope_controlled", "ci_high"]

    y, x, pairs = answers["correct"], sm.add_constant(answers[["cosine", "plain_cosine"]]), PairBootstrap(answers)
    weights = pairs.weights[1, pairs.first] * pairs.weights[1, pairs.second]
    refit = sm.GLM(y.astype(float), x, sm.families.Binomial(), freq_weights=weights).fit()
    assert scores.at["slope_controlled", "replicates"][0] == pytest.approx(refit.params["cosine"], abs=1e-3)
    assert scores.at["auc_cosine", "value"] == pytest.approx(roc_auc_score(y, -answers["cosine"]))
    expected = roc_auc_score(y, answers["plain_cosine"], sample_weight=weights)
    assert scores.at["auc_control", "replicates"][0] == pytest.approx(expected)


def test_the_size_of_the_cosine_shows_what_its_sign_hides():
    shown = with_intervals(with_control(invented_answers(lambda rows: 2 - 12 * rows["cosine"].abs())))
    low, high = (shown.set_index("metric")[end] for end in ("ci_low", "ci_high"))
    assert low["auc_cosine"] < 0.5 < high["auc_cosine"] and low["auc_size"] > 0.7
    assert high["slope_size_controlled"] < 0 and low["auc_added"] > 0.1


@pytest.mark.parametrize("log_odds", [lambda rows: 99, lambda rows: 1e9 * (rows["cosine"] + rows["plain_cosine"])])
def test_a_regression_with_no_finite_fit_is_blank(log_odds):
    values = with_control(invented_answers(log_odds)).set_index("metric")["value"]
    assert values[["slope_controlled", "auc_added"]].isna().all()


def test_a_slope_whose_refits_diverge_has_no_interval():
    answers = invented_answers(lambda rows: -99)
    answers.loc[answers["cosine"].abs().nsmallest(2).index, "correct"] = True  # many replicates draw neither
    scores = with_control(answers)
    slope = with_intervals(scores).set_index("metric").loc["slope_all"]
    assert np.isfinite(slope["value"]) and slope[["ci_low", "ci_high"]].isna().all()


@pytest.mark.parametrize(
    ("log_odds", "finding"),
    [
        (lambda rows: 2 - 12 * rows["cosine"].abs(), "even with the similarity of c and d held fixed"),
        (lambda rows: 12 * rows["cosine"].abs() - 2, "is right less often"),
        (lambda rows: 0, "no clear link"),
        (lambda rows: 99, "too few right or wrong answers"),
    ],
)
def test_the_conclusion_follows_the_intervals(log_odds, finding):
    (sentence,) = conclusions(with_intervals(with_control(invented_answers(log_odds))).assign(model="mine"))
    assert sentence.startswith("On 1,260 of 1,260 questions, mine ") and finding in sentence


def test_the_conclusion_says_when_the_control_explains_the_trend():
    answers = invented_answers(lambda rows: 6 * rows["plain_cosine"])
    answers["cosine"] += 1  # all positive, so that the absolute cosine follows the control too
    (sentence,) = conclusions(with_intervals(with_control(answers)).assign(model="mine"))
    assert "more often" in sentence and "not clearly so" in sentence


def test_the_command_gives_the_cosines_and_draws_them(run, saved, tmp_path):
    generator = np.random.default_rng(0)
    stems = generator.normal(size=(12, 6))
    forms = stems + generator.normal(1, 0.7, stems.shape)
    words = [f"{letter}{end}" for end in ("x", "xs") for letter in "abcdefghijkl"]
    vectors = tmp_path / "mine.bin"
    write_vectors(words, np.vstack([stems, forms]), vectors)
    pairs = saved("".join(f"{word}\t{word}s\n" for word in [*words[:12], "unknown"]), "pairs.txt")
    printed = run("orthogonality", vectors, "--analogies", pairs, "--plot", tmp_path / "angles.png", "--as", "json")
    values = {row["metric"]: row["value"] for row in json.loads(printed)}
    sides = [(forms[j] - forms[i], forms[j] - stems[j]) for i, j in itertools.permutations(range(12), 2)]
    assert values["cosine"] == pytest.approx(np.mean([u @ v / np.sqrt((u @ u) * (v @ v)) for u, v in sides]), abs=1e-5)
    assert (tmp_path / "angles.png").read_bytes()[:4] == b"\x89PNG" and "slope_syntactic" not in values
    assert synsem.orthogonality(synsem.load(vectors), analogies=pairs)["value"].tolist() == list(values.values())
    assert {(row["used"], row["total"]) for row in json.loads(printed)} == {(12 * 11, 13 * 12)}
    assert tuple(values)[: len(HEADLINE)] == HEADLINE

    command = ["orthogonality", vectors, "--analogies", pairs, "--as", "table"]
    _, *rows, _, conclusion = run(*command, "--plot", tmp_path / "angles.svg").splitlines()
    assert tuple(row.split()[1] for row in rows) == HEADLINE and conclusion.startswith("On 132 of 156 questions")
    assert "slope_all" in run(*command, "--all-metrics")
    picture = (tmp_path / "angles.svg").read_text()
    assert "Accuracy by orthogonality" in picture and "MS15" not in picture
    assert "left as it is" in run("orthogonality", vectors, "--plot", saved("mine", "photo.png"), status=1)
    assert "none of the 19,544 questions" in run("orthogonality", vectors, status=1)
