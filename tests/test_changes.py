"""The column `changed` of `synsem compare`."""

import json

import numpy as np
import pytest

import synsem
from synsem.apps.changes import changed, separation

WORDS = [f"t{topic}w{word}" for topic in range(10) for word in range(20)]


def topical_text(seed, lines=2000):
    """Each line has the words of one topic."""
    generator = np.random.default_rng(seed)
    rows = 20 * generator.integers(10, size=(lines, 1)) + generator.integers(20, size=(lines, 12))
    return "".join(" ".join(WORDS[word] for word in row) + "\n" for row in rows)


def flagged(saved, first, second):
    model = synsem.Vectors(WORDS, np.ones((len(WORDS), 2), np.float32))
    verdicts = changed(WORDS, [saved(first, "a.txt"), saved(second, "b.txt")], [model, model])
    return {word for word, verdict in zip(WORDS, verdicts, strict=True) if verdict}


def table(output):
    return json.loads(output[output.index("[") :])


def test_separation_is_in_standard_deviations():
    generator = np.random.default_rng(0)
    points, sides = generator.standard_normal((40, 10)), generator.integers(2, size=(4000, 40))
    scores = separation(points, sides)
    assert abs(scores.mean()) < 0.1 and 0.9 < scores.std() < 1.1
    assert separation(points + sides[0][:, None], sides)[0] > 5


def test_a_new_meaning_is_flagged_and_chance_is_not(saved):
    first, second = topical_text(1), topical_text(2)
    assert not flagged(saved, first, first) and len(chance := flagged(saved, first, second)) <= 1
    assert flagged(saved, first, second.replace("t3w0", "t7w0")) - chance == {"t7w0"}


def test_a_burst_in_one_place_is_no_change(saved):
    burst = "t1w1 t1w2 t7w0 t1w3 t1w4 t1w5\n" * 100
    assert "t7w0" not in flagged(saved, topical_text(1), topical_text(2) + burst)


def test_the_command_needs_each_models_own_text(run, saved, tmp_path):
    texts = [saved(topical_text(1), "a.txt"), saved(topical_text(2).replace("t3w0", "t7w0"), "b.txt")]
    for name, text, seed in (("a", texts[0], 1), ("again", texts[0], 2), ("b", texts[1], 1)):
        synsem.train("cbow", text, tmp_path / name, dim=8, seed=seed, subsample=0, recipe="paper")
    command = ["compare", tmp_path / "a", tmp_path / "b", "--as", "json"]
    rows = table(run(*command, "--text-a", texts[0], "--text-b", texts[1]))
    assert [row["word"] for row in rows if row["changed"]] == [rows[0]["word"]] == ["t7w0"]
    assert "--text-a" in (output := run(*command)) and {row["changed"] for row in table(output)} == {None}
    seeds = table(run("compare", tmp_path / "a", tmp_path / "again", "--as", "json"))
    assert {row["changed"] for row in seeds} == {False}
    assert "own text" in run(*command, "--text-a", texts[0], "--text-b", saved(topical_text(3, 500)), status=1)
    assert "Give both" in run(*command, "--text-a", texts[0], status=2)


def test_a_pas_model_takes_its_parses(run, clblm, trees):
    rows = table(run("compare", clblm, clblm, "--text-a", trees, "--text-b", trees, "--as", "json"))
    assert {row["changed"] for row in rows} == {False}


@pytest.mark.parametrize("text", ["t0w0", "t0w0 " * 9, "t0w0 t0w1 " * 40])
def test_a_tiny_text_flags_nothing(saved, text):
    assert not flagged(saved, text, text + " t0w1")
