"""Tables and figures: their Markdown and LaTeX, their intervals and their curves."""

import math
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from planning import write_facts
from scipy import stats

from synsem.apps.figures import STYLES
from synsem.evaluation.bootstrap import PERCENT, score, write_scores
from synsem.evaluation.job import ANSWERS, SCORES
from synsem.io.files import write_json
from synsem.io.tsv import read_frame, write_frame
from synsem.papers.groups import Group, seeds_note
from synsem.papers.ms15 import drawing, figure3, figure4
from synsem.papers.render.tables import Table, markdown, write_tables

NASTY = r"<b>a|b</b> *_x_* [l](http://x) $\y$ & 50% #{z}"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tex(*tables):
    write_tables(pd.DataFrame(), tables, Path("my table"))
    return Path("my table.tex").read_text()


def test_users_text_stays_text():
    table = Table(NASTY, ["Model"], [[NASTY]], caption=NASTY, notes=[NASTY])
    page = MarkdownIt("commonmark").enable("table").render(markdown(table))
    assert page.count(NASTY.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")) == 4
    assert tex(table).count(r"\$\textbackslash{}y\$ \& 50\% \#\{z\}") == 4


def test_latex_tables_are_labelled_and_a_long_one_is_set_as_several():
    narrow = Table("", ["Model", "Score"], [["CBOW", "1.0"]])
    wide = Table("", ["Claim", *"abcd"], [["some words " * 9, *["0.29 ±0.06 [-0.06, 0.57]"] * 4]] * 30)
    text = tex(narrow, wide)
    kinds, labels = zip(*re.findall(r"\\begin{(table\*?)}.*?\\label{(.*?)}", text, re.DOTALL), strict=True)
    assert kinds[:3] == ("table", "table*", "table*") and labels[:2] == ("tab:my-table-1", "tab:my-table-2")
    assert len(set(labels)) == len(labels) and text.count("some") == 9 * 30
    assert "some words " * 4 not in text, "a long cell is wrapped"


def test_latex_has_minus_signs_and_keeps_an_interval_on_one_line():
    row = ["run -1", "GPT-2", "-1.8 [-2.4, -1.2]", "< 0.001"]
    text = tex(Table("Why?", ["Run", "Model", "Effect", "p"], [row], "So.", text_columns=2))
    assert "run -1 &" in text and "GPT-2 &" in text
    assert "$-$1.8 {[}$-$2.4,~$-$1.2{]}" in text and r"\textless{}~0.001" in text
    assert r"\caption{Why? So.}" in text


def test_frames_keep_awkward_words():
    frame = pd.DataFrame({"word": ["null", "nan", '"', "a\tb", "007"], "value": [1, math.nan, 2, 3, 4]})
    write_frame(frame, "frame.tsv")
    pd.testing.assert_frame_equal(read_frame("frame.tsv", ("word",)), frame)


def group(*by_seed, **more):
    """Each seed has a score, followed by its replicates."""
    write_json("corpus.json", {"tokens": 9})
    folders = [Path(str(seed)) for seed in range(len(by_seed))]
    for folder, estimates in zip(folders, by_seed, strict=True):
        write_scores(pd.DataFrame([score("accuracy", estimates, 50, **{"total": 60} | more)]), folder / SCORES)
    return Group("cbow", [{"analogy": folder} for folder in folders], "sample", Path("corpus.json"), dim=100)


def test_a_tables_interval_allows_for_seeds_and_its_note_says_so():
    runs = group(*(np.full(1001, value) for value in (1.0, 2.0, 6.0)))
    bounds = stats.ttest_1samp([1, 2, 6], 0).confidence_interval()
    assert runs.estimate("accuracy")[:4] == pytest.approx((3, *bounds, 7**0.5))
    assert "3 seeds" in seeds_note([runs]) and "not measured" not in seeds_note([runs])
    assert "seed noise is not measured" in seeds_note([group(np.ones(1001))])


def test_a_tables_score_stays_on_its_scale_and_says_if_it_rests_on_few_items():
    noise = np.r_[0, np.random.default_rng(0).normal(0, 0.1, 1000)]
    runs = group(1 + noise, 4 + noise, total=101, scale=PERCENT)
    score = runs.estimate("accuracy")
    assert 0 < score.low < score.value < score.high < 100 and score.text().endswith("] (only 50 of 101 items)")
    assert (runs.effect("accuracy") - runs.effect("accuracy") / 2).scale == (-50, 100)
    assert (runs.effect("accuracy") / 2).few_items


def test_cosine_figures_count_every_question():
    groups, cosines = [group(np.zeros(1001))], np.r_[np.linspace(0, 0.995, 200), np.nan]
    write_frame(pd.DataFrame({"known": True, "cosine": cosines, "correct": cosines < 0.25}), f"0/{ANSWERS}")
    figure3.build(groups, Path("a"))
    figure3.build(groups, Path("b"))
    figure4.build(groups, Path("c"))
    three, four = read_frame("a.tsv"), read_frame("c.tsv")
    assert three["correct"].tolist() == [1] * 5 + [0] * 15 and three["cosine"][0] == pytest.approx(0.0225)
    assert four["questions"].sum() == three["questions"].sum() == 200 and set(four["zero_difference"]) == {1}
    assert (
        "highest at a cosine of 0.02 for CBOW" in Path("a.md").read_text()
        and "0.50 for CBOW" in Path("c.md").read_text()
    )
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_outside_vectors_are_not_labelled_with_our_corpus():
    write_facts("bert", dim=768)
    groups = [group(np.zeros(1001)), Group("BERT", [{"analogy": Path("bert")}], outside_path="hf:a/b")]
    assert list(map(drawing.legend_label, groups)) == ["CBOW", "BERT (outside vectors, 768 dimensions)"]
    assert drawing.panel_title(groups) == "Ours: sample (9 tokens), 100 dimensions, 1 seed"


def test_no_two_models_look_alike_in_grey():
    assert all(len(set(aspect)) == len(STYLES) for aspect in zip(*STYLES.values(), strict=True))
