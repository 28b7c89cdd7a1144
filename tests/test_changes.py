"""What `synsem compare` finds in the two texts: which words changed, by how much, and in which contexts."""

import json

import numpy as np
import pytest

import synsem
from synsem.apps.changes import find_changes, separation
from synsem.apps.word_uses import WordUses

WORDS = [f"t{topic}w{word}" for topic in range(10) for word in range(20)]


def topical_text(seed, lines=2000):
    """Each line has the words of one topic."""
    generator = np.random.default_rng(seed)
    rows = 20 * generator.integers(10, size=(lines, 1)) + generator.integers(20, size=(lines, 12))
    return "".join(" ".join(WORDS[word] for word in row) + "\n" for row in rows)


def styled_text(seed, filler, lines=4000):
    """Each word is followed, one time in five, by this author's own filler."""
    generator = np.random.default_rng(seed)
    words = topical_text(seed, lines).split()
    is_followed = generator.random(len(words)) < 0.2
    return " ".join(f"{word} {filler}" if followed else word for word, followed in zip(words, is_followed, strict=True))


def uses(saved, first, second):
    model = synsem.Vectors(WORDS, np.ones((len(WORDS), 2), np.float32))
    return WordUses([saved(first, "a.txt"), saved(second, "b.txt")], [model, model])


def flagged(saved, first, second):
    verdicts = find_changes(WORDS, uses(saved, first, second)).changed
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
    chance = flagged(saved, first, second)
    assert not flagged(saved, first, first) and len(chance) <= 1
    assert flagged(saved, first, second.replace("t3w0", "t7w0")) - chance == {"t7w0"}


def test_a_style_that_shifts_every_word_is_real_but_no_change(saved):
    changes = find_changes(WORDS, uses(saved, styled_text(1, "um"), styled_text(2, "t9w9").replace("t3w0", "t7w0")))
    assert changes.real > len(WORDS) / 2
    assert [word for word, verdict in zip(WORDS, changes.changed, strict=True) if verdict] == ["t7w0", "t9w9"]


def test_a_difference_as_small_as_that_between_the_halves_of_one_text_is_no_change(saved):
    def drifting(seed):
        later = topical_text(seed + 10, 1000)
        for word in range(10):
            later = later.replace(f"t0w{word} ", "swapped ").replace(f"t1w{word} ", f"t0w{word} ")
            later = later.replace("swapped ", f"t1w{word} ")
        return topical_text(seed, 1000) + later

    changes = find_changes(WORDS, uses(saved, drifting(1), drifting(2).replace("t3w0", "t7w0")))
    assert changes.real > 0 and np.nanargmax(changes.effects) == WORDS.index("t7w0")
    assert True not in changes.changed


def test_the_effect_does_not_grow_with_frequency(saved):
    def effects(lines):
        texts = uses(saved, topical_text(1, lines), topical_text(2, lines).replace("t3w0", "t7w0"))
        return find_changes(WORDS, texts).effects

    few, many, planted = effects(1000), effects(6000), WORDS.index("t7w0")
    assert many[planted] == pytest.approx(few[planted], rel=0.25)
    assert np.nanmedian(few) < 0.05 and np.nanmedian(many) < 0.05


def test_the_contexts_are_the_words_own_and_not_those_of_its_whole_text(saved):
    first = styled_text(1, "um", 1000).replace("t7w0", "river t7w0")
    second = styled_text(2, "er", 1000).replace("t7w0", "t7w0 loan")
    texts = uses(saved, first, second)
    in_first, in_second = texts.telling_contexts("t7w0")
    assert (in_first[0], in_second[0]) == ("river", "loan") and not {"um", "er"} & {*in_first, *in_second}
    assert texts.telling_contexts("river") == texts.telling_contexts("absent") == ([], [])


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
    assert list(rows[0])[6:] == ["neighbours_a", "neighbours_b", "effect", "contexts_a", "contexts_b"]
    assert rows[0]["contexts_b"].startswith("t3w")
    effects = [row["effect"] for row in rows]
    assert effects == sorted(effects, reverse=True)
    shown = run(*command[:-1], "table", "--text-a", texts[0], "--text-b", texts[1])
    assert "1 of 199 words changed" in shown and "effect" in shown and "score" not in shown
    output = run(*command)
    assert "--text-a" in output and {(row["changed"], row["effect"]) for row in table(output)} == {(None, None)}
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
