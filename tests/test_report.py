"""The claims and the pages, from invented scores: the papers' own figures, with a little noise."""

import re
import zlib

import numpy as np
import pandas as pd
import pytest

from synsem.evaluation.bootstrap import score, write_scores
from synsem.experiments.choices import Choice
from synsem.experiments.papers import ORIGINALS, SWEPT, TABLE1
from synsem.experiments.variants import COMPOSED
from synsem.io.files import write_json
from synsem.io.tsv import read_frame, write_frame
from synsem.report import pages, published
from synsem.report.claims import claims
from synsem.report.inspection import QUERIES
from synsem.report.main_claims import main_claims, summary
from synsem.report.phrase_tables import SVO, TWO_WORDS
from synsem.report.robustness import robustness

CORPUS, LEAD = "<b>mine</b>", "Wadd_nl leads on SVO, over Table 4's four scores"
OTHERS = ["semantic", "noun_verb", "pos", "section:capital-common-countries", "cosine"]
OTHERS += ["cosine_size", "cosine_zero", "cosine_nonzero", "slope_controlled"]
OTHERS += ["slope_all", "slope_semantic", "slope_syntactic"]
PHRASES = [*(variant.name for variant in COMPOSED), "pas-lblm", "skipgram"]


def invent(folder, models, seeds, ending="", scale=1.0, changes=None):
    """Runs whose scores on analogies and phrases are the papers' times `scale`, but for some models' `changes`."""
    write_json(folder / "corpus.json", {"tokens": 17_000_000})
    listed = []
    for model in models:
        values = {task: published.phrase_score(model + ending, task) for task in (*TWO_WORDS, *SVO)}
        for task in SVO:  # on the other tests of verbs, the order of the models is reversed
            values[f"ks2013-{task}"] = values[f"ml2008-{task.replace('SVO', 'SV')}"] = -values[task]
        values["accuracy"] = 40 if model == "lexicon-only" else published.figure("table1", model, "17M")
        values |= dict.fromkeys(OTHERS, 0.5) | (changes or {}).get(model, {})
        for seed in range(seeds):
            path = folder / f"{model}{ending}-{seed}"
            noise = np.random.default_rng(zlib.crc32(path.name.encode())).normal(0, 0.0005, (len(values), 201))
            rows = [
                score(name, scale * value + row[0] / 5 + np.r_[0, row[1:]], 100, 100)
                for (name, value), row in zip(values.items(), noise, strict=True)
            ]
            write_scores(pd.DataFrame(rows), path / "all.json")
            about = {"corpus": CORPUS, "dim": 40, "paper": None, "manifest": folder / "corpus.json"}
            listed.append(about | {"model": model, "scores": path})
    return listed


def judge(folder, seeds, wide_seeds, scale=1.0, choices=()):
    """Write the claims and the main claims."""

    def runs(models, ending="", seeds=seeds):
        return invent(folder, models, seeds, ending, scale), ["all"]

    groups = {"table1": runs(TABLE1), "angles": runs(TABLE1), "slopes": runs(ORIGINALS), "sweep": runs(SWEPT)}
    groups |= {"control": runs(["lexicon-only"]), "phrases": runs(PHRASES), "bagless": runs(PHRASES[:4], "-no-bow")}
    groups["wide"] = runs(PHRASES[:4], "-wide", wide_seeds)
    norms = [(*cell, value, " ".join([value] * seeds)) for cell, value in published.quoted("table8").items()]
    write_frame(pd.DataFrame(norms, columns=["category", "role", "published", "by_seed"]), folder / "norms.tsv")
    nearest = {query: published.quoted("table7")["composition", query].partition(",")[0] for query in QUERIES}
    frame = pd.DataFrame({"query": list(QUERIES), "task": QUERIES.values(), "published": nearest.values()})
    frame = frame.assign(neighbour=frame["published"], by_seed=(frame["published"] + " ") * seeds)
    write_frame(frame.assign(model="composition", rank=1), folder / "near.tsv")
    outputs = {ending: folder / f"claims.{ending}" for ending in ("tsv", "md", "tex")}
    claims(groups, folder / "norms.tsv", folder / "near.tsv", choices, **outputs)
    for paper in ("MS15", "H14"):
        paths = (folder / f"main-claims-{paper.lower()}.{ending}" for ending in ("md", "pdf", "png"))
        main_claims(outputs["tsv"], paper, *paths)
    return read_frame(outputs["tsv"]).set_index("claim")


@pytest.fixture(scope="module")
def faithful(tmp_path_factory):
    return (folder := tmp_path_factory.mktemp("faithful")), judge(folder, 3, 1)


def test_the_papers_own_scores_give_the_papers_effects(faithful):
    table = faithful[1]
    compared = table.dropna(subset=["ci_low", "published_effect"]).query("section != 'footnote 4'")
    assert len(compared) > 20 and set(compared["verdict"]) <= {"holds", "weaker than published"}
    np.testing.assert_allclose(compared["ours"], compared["published_effect"], atol=0.001)
    assert compared["published_inside"].mean() > 0.85
    assert table.at[LEAD, "published_effect"] == pytest.approx(
        (0.42 + 0.50 + 0.34 + 0.41 - 0.29 - 0.34 - 0.24 - 0.28) / 4
    )
    assert table.at["With tanh, the bag of words helps on VO", "published_effect"] == pytest.approx((0.04 + 0.06) / 2)
    assert table.loc["Word order helps POS induction", ["published_effect", "published_inside"]].isna().all()


def test_claims_about_verbs_carry_over_only_if_they_hold_on_the_other_tests(faithful):
    table = faithful[1]
    assert table.loc[LEAD, ["verdict", "carries_over"]].tolist() == ["holds", "fails"]
    assert table.at["With tanh, the bag of words helps on VO", "carries_over"] == "holds"


def test_the_control_stands_beside_the_claims_that_it_explains_and_is_no_claim(faithful):
    table = faithful[1]
    assert table.at[f"CBOM beats CBOW in Table 1, on {CORPUS}", "control_effect"] == pytest.approx(40 - 18.47, abs=0.01)
    assert pd.isna(table.at[f"CBSOWM beats CBOM in Table 1, on {CORPUS}", "control"])
    assert table["control"].iloc[0] == "plain cosine held fixed" and "control" not in set(table["section"])


def test_each_paper_opens_with_its_main_claims(faithful):
    folder, table = faithful
    for paper, count in (("MS15", 6), ("H14", 4)):
        headlines = table.query("paper == @paper")["headline"].dropna()
        opening = (folder / f"main-claims-{paper.lower()}.md").read_text().replace("\\", "")
        assert len(headlines) == count and all(line in opening for line in headlines)
    assert not (table["adjusted_low"] > table["ci_low"]).any()
    wide = table.loc["More dimensions raise the scores", ["seeds", "verdict", "carries_over"]]
    assert wide.tolist() == ["1 and 3", "needs more seeds", "needs more seeds"]


def test_a_tenth_of_the_effect_does_not_hold(tmp_path):
    table = judge(tmp_path, 3, 3, scale=0.1)
    for claim in (f"CBOM beats CBOW in Table 1, on {CORPUS}", LEAD):
        assert table.loc[claim, ["verdict", "published_inside"]].tolist() == ["weaker than published", False]


def test_one_seed_gives_figures_but_no_verdict(tmp_path):
    table = judge(tmp_path, 1, 1).dropna(subset="ours")
    assert len(table) > 40 and set(table["verdict"]) == {"needs more seeds"}
    assert "Set seeds to 3 or more" in (tmp_path / "main-claims-h14.md").read_text()


def test_a_verdict_that_turns_on_a_choice_names_it(tmp_path):
    def trial(paper, choice, **changes):
        def cells(models, ending="", point=None):
            made = (invent(tmp_path / paper / choice, [model], 3, ending, changes=changes) for model in models)
            return [{"runs": runs, "tests": ["all"], "point": point or {}} for runs in made]

        own = (
            cells(TABLE1[:5])
            if paper == "MS15"
            else cells(PHRASES) + cells(PHRASES[:4], "-no-bow", {"bag_of_words": False})
        )
        return Choice(paper, choice, choice.capitalize())._asdict() | {"cells": own}

    trials = [trial("MS15", "none"), trial("MS15", "the passes", cbom={"accuracy": 46}), trial("H14", "none")]
    trials += [trial("MS15", "the lexicon", cbom={"accuracy": 60}), trial("H14", "the passes", skipgram={"AN": 0})]
    robustness(trials, **{ending: tmp_path / f"choices.{ending}" for ending in ("tsv", "md", "tex", "pdf", "png")})
    rows = read_frame(tmp_path / "choices.tsv").set_index(["claim", "choice"])
    turned, steady = (f"{first} in Table 1, on {CORPUS}" for first in ("CBSOWM beats CBOM", "CBOM beats CBOW"))
    assert rows.loc[turned, "verdict"].tolist() == ["holds", "weaker than published", "fails"]
    assert set(rows.loc[turned, "overall"]) == {"depends on the lexicon"} and set(rows.loc[steady, "overall"]) == {
        "holds"
    }
    page = (tmp_path / "choices.md").read_text()
    assert "| 6. CBSOWM beats CBOM in Table 1" in page and "| fails: -11.1 |" in page
    assert list(rows.loc[LEAD].index) == ["none"], "a choice that does not touch a claim gets no row"
    verdicts = judge(tmp_path, 3, 3, choices=[tmp_path / "choices.tsv"])["verdict"]
    assert set(verdicts[verdicts.str.startswith("depends")]) == {"depends on the lexicon", "depends on the passes"}
    assert "| depends on the lexicon |" in summary(tmp_path / "claims.tsv")


def test_pages_open_with_the_main_claims_and_take_further_results(faithful, monkeypatch):
    folder = faithful[0]
    monkeypatch.chdir(folder)
    (results := folder / "results/experiments").mkdir(parents=True)
    shown = ["table1", "regression", "structures", *(f"{kind}{n}" for kind in ("table", "figure") for n in range(3, 9))]
    for name in (*shown, "experiments/figure3"):
        (results.parent / f"{name}.md").write_text(f"### About {name}\n")
        (results.parent / f"{name}.png").write_text(name)
        numbers = {"model": ["cbow"], "corpus": "", "cosine": 0.25, "questions": 8, "correct": 0.5}
        write_frame(pd.DataFrame(numbers), results.parent / f"{name}.tsv")
    for path in folder.glob("*claims*"):
        (results.parent / path.name).write_bytes(path.read_bytes())
    further = {"experiments": ("Your experiments", ["experiments/figure3"]), "empty": ("Nothing", [])}
    pages.pages("results/claims.md", "results/pages", further)
    made = {path.name: path.read_bytes() for path in (folder / "results/pages").iterdir()}
    assert made["experiments-figure3.png"] != made["figure3.png"] and "empty.md" not in made
    assert b"## About experiments/figure3" in made["experiments.md"]
    assert b"The mean cosine is 0.25 for CBOW" in made["ms15.md"]
    assert sum(page.count(b"Spearman") for name, page in made.items() if name.endswith(".md")) == 1
    titles = re.findall("^## (.*)", made["claims.md"].decode(), re.MULTILINE)
    assert [title.startswith("The main claims") for title in titles[:3]] == [True, True, False]
    assert not re.search(r"^## .*\n\n\|", made["claims.md"].decode(), re.MULTILINE), "a table has no caption"
    pages.report("results/claims.md", "results/report.html", [], [], {}, further)
    page = (folder / "results/report.html").read_text()
    assert 'id="experiments"' in page and CORPUS not in page and 'data-column="Reproduces?" class="holds"' in page
