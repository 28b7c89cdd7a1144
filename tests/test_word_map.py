"""The picture of `synsem plot`."""

import itertools

import numpy as np
from matplotlib.colors import to_hex

import synsem
from synsem.apps.word_map import word_map
from synsem.vectors.morphological import MorphologicalVectors

STEMS = [f"stem{letter}" for letter in "abcdefghijkl"]


def drawn(words):
    """The figure of some words, and the colour of each."""
    splits = {stem + suffix: (stem, suffix) for stem in STEMS for suffix in ("s", "ed", "ing")}
    vocabulary = [*STEMS, *splits]
    vectors = np.random.default_rng(0).standard_normal((len(vocabulary), 4), np.float32)
    figure = word_map(MorphologicalVectors(vocabulary, vectors, splits=splits), words)
    return figure, [to_hex(label.get_color()) for label in figure.axes[0].texts]


def test_unrelated_words_have_one_colour_and_no_legend():
    figure, colours = drawn(STEMS)
    assert len(set(colours)) == 1 and not figure.legends and not figure.get_supxlabel()
    assert figure.axes[0].get_title() == "Word vectors"


def test_only_a_stem_or_a_suffix_that_words_share_is_marked():
    figure, colours = drawn(["stema", "stemas", "stemb", "stembed", "stemcs", "stemding"])
    assert colours[0] == colours[1] != colours[2] == colours[3] and colours[4] == colours[5] not in colours[:4]
    assert [text.get_text() for text in figure.legends[0].texts] == ["-s", "other words"]
    assert figure.get_supxlabel() == "Forms of one stem share a colour."


def test_no_colour_stands_for_two_stems():
    figure, colours = drawn([*STEMS, *(stem + "s" for stem in STEMS)])
    assert len(set(colours[:9])) == 9 and set(colours[9:12]) == set(drawn(STEMS)[1])
    assert "first 9 of 12" in figure.get_supxlabel()


def test_labels_stay_inside_and_apart_although_forms_share_a_point(cbsowm):
    model = synsem.load(cbsowm)
    figure = word_map(model, model.words[:40])
    figure.canvas.draw()
    assert [axes.get_title().split()[0] for axes in figure.axes] == ["Semantic", "Syntactic"]
    for axes in figure.axes:
        boxes = [label.get_window_extent() for label in axes.texts]
        assert len(boxes) == 40 and all(axes.bbox.contains(*box.p0) and axes.bbox.contains(*box.p1) for box in boxes)
        assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_plots_repeat_keep_text_as_text_and_name_missing_characters(run, tmp_path):
    words = ["$a_{$", "<b>", "ёж", "\U00050000"]
    synsem.train("cbow", [words] * 9, tmp_path / "m", dim=1, subsample=0, recipe="paper")
    for name in ("a.svg", "b.svg", "c.png", "d.pdf"):
        run("plot", tmp_path / "m", *words[:3], "--out", tmp_path / name)
    assert "No installed font has \U00050000," in run(
        "plot", tmp_path / "m", *words, "--out", tmp_path / "e.png", status=1
    )
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
    assert "Give 2 to" in run("plot", tmp_path / "m", "ёж", "--out", tmp_path / "e.png", status=1)
    assert ".png" in run("plot", tmp_path / "m", *words, "--out", tmp_path / "e.txt", status=1)
