import math
import re

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from scipy import stats

from synsem.evaluation.bootstrap import PERCENT, score, write_scores
from synsem.io.files import write_json
from synsem.io.tsv import read_frame, write_frame
from synsem.report import figure_data, latex, layout, plots
from synsem.report.seed_groups import group, seeds_note

NASTY = r"<b>a|b</b> *_x_* [l](http://x) $\y$ & 50% #{z}"


def test_users_text_stays_text(tmp_path):
    grid = layout.Grid(NASTY, ["Model"], [[NASTY]], [NASTY], caption=NASTY)
    page = MarkdownIt("commonmark").enable("table").render(layout.markdown(grid))
    assert page.count(NASTY.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")) == 4
    assert r"\$\textbackslash{}y\$ \& 50\% \#\{z\}" in tex(tmp_path, grid)


def tex(folder, *grids):
    layout.write_table(pd.DataFrame(), grids, *(folder / f"my table.{ending}" for ending in ("tsv", "md", "tex")))
    return (folder / "my table.tex").read_text()


def test_latex_tables_are_labelled_and_fit_their_page(tmp_path):
    narrow = layout.Grid("", ["Model", "Score"], [["CBOW", "1.0"]])
    wide = layout.Grid("", ["Claim", *"abcdefg"], [["some words " * 9, *["0.29 ±0.06 [-0.06, 0.57]"] * 7]] * 30)
    tables = re.findall(
        r"\\begin{(table\*?)}.*?tabular}(.*?)\n.*?\\label{(.*?)}", tex(tmp_path, narrow, wide), re.DOTALL
    )
    kinds, columns, labels = zip(*tables, strict=True)
    assert kinds[:3] == ("table", "table*", "table*") and labels[:2] == ("tab:my-table-1", "tab:my-table-2")
    widths = [sum(float(width) + latex.GAP for width in re.findall(r"([\d.]+)pt", own)) for own in columns]
    assert len(set(labels)) == len(labels) and widths[0] <= latex.COLUMN and max(widths) < latex.PAGE + 1


def test_latex_has_minus_signs_and_keeps_an_interval_on_one_line(tmp_path):
    row = ["run -1", "GPT-2", "-1.8 [-2.4, -1.2]", "< 0.001"]
    text = tex(tmp_path, layout.Grid("Why?", ["Run", "Model", "Effect", "p"], [row], labels=2, caption="So."))
    assert "run -1 &" in text and "GPT-2 &" in text
    assert "$-$1.8 {[}$-$2.4,~$-$1.2{]}" in text and r"\textless{}~0.001" in text
    assert r"\caption{Why? So.}" in text


def test_frames_keep_awkward_words(tmp_path):
    frame = pd.DataFrame({"word": ["null", "nan", '"', "a\tb", "007"], "value": [1, math.nan, 2, 3, 4]})
    write_frame(frame, tmp_path / "frame.tsv")
    pd.testing.assert_frame_equal(read_frame(tmp_path / "frame.tsv", ("word",)), frame)


def run(folder, seed, estimates, **more):
    write_scores(
        pd.DataFrame([score("accuracy", estimates, 50, **{"total": 60} | more)]), folder / str(seed) / "analogy.json"
    )
    write_json(folder / "corpus.json", {"tokens": 9})
    return {
        "model": "cbow",
        "corpus": NASTY,
        "dim": 4,
        "scores": folder / str(seed),
        "manifest": folder / "corpus.json",
    }


def test_a_tables_interval_allows_for_seeds_and_its_note_says_so(tmp_path):
    (runs,) = group(
        [run(tmp_path, seed, np.full(1001, value)) for seed, value in enumerate((1.0, 2.0, 6.0))], "analogy"
    )
    bounds = stats.ttest_1samp([1, 2, 6], 0).confidence_interval()
    assert runs.estimate("accuracy")[:4] == pytest.approx((3, *bounds, 7**0.5))
    assert "3 seeds" in seeds_note([runs]) and "not measured" not in seeds_note([runs])
    assert "seed noise is not measured" in seeds_note(group(runs.runs[:1], "analogy"))


def test_a_tables_score_stays_on_its_scale_and_says_if_it_rests_on_few_items(tmp_path):
    noise = np.r_[0, np.random.default_rng(0).normal(0, 0.1, 1000)]
    (runs,) = group([run(tmp_path, n, n + noise, total=101, scale=PERCENT) for n in (1, 4)], "analogy")
    score = runs.estimate("accuracy")
    assert 0 < score.low < score.value < score.high < 100 and score.text().endswith("] (only 50 of 101 items)")
    assert (runs.effect("accuracy") - runs.effect("accuracy") / 2).scale == (-50, 100)
    assert (runs.effect("accuracy") / 2).few_items


def test_cosine_figures_count_every_question(tmp_path):
    runs, cosines = [run(tmp_path, 1, np.zeros(1001))], np.r_[np.linspace(0, 0.995, 200), np.nan]
    write_frame(pd.DataFrame({"known": True, "cosine": cosines, "correct": cosines < 0.25}), tmp_path / "1/answers.tsv")
    write_frame(figure_data.numbers(3, runs), tmp_path / "3.tsv")
    write_frame(figure_data.numbers(4, runs), tmp_path / "4.tsv")
    three, four = read_frame(tmp_path / "3.tsv"), read_frame(tmp_path / "4.tsv")
    assert three["correct"].tolist() == [1] * 5 + [0] * 15 and three["cosine"][0] == pytest.approx(0.0225)
    assert four["questions"].sum() == three["questions"].sum() == 200 and set(four["zero_difference"]) == {1}
    for name in ("a", "b"):
        plots.draw(3, tmp_path / "3.tsv", tmp_path / f"{name}.pdf", tmp_path / f"{name}.png")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


def test_outside_vectors_are_not_labelled_with_our_corpus():
    frame = pd.DataFrame({"model": ["cbow", "BERT"], "corpus": ["sample", "external"], "tokens": [9, math.nan]})
    frame = frame.assign(dim=[100, 768], seeds=1)
    assert [style["label"] for _, style in plots.styled(frame)] == ["CBOW", "BERT (outside vectors, 768 dimensions)"]
    assert plots._title(3, frame) == "Ours: sample (9 tokens), 100 dimensions, 1 seed"


def test_no_two_models_look_alike_in_grey():
    assert all(len(set(aspect)) == len(plots.STYLES) for aspect in zip(*plots.STYLES.values(), strict=True))
