"""The claims and the pages, from invented scores: the papers' own figures, with a little noise."""

import re
import zlib

import numpy as np
import pandas as pd
import pytest

from synsem.common.files import write_json
from synsem.evaluation.bootstrap import score, write_scores
from synsem.evaluation.tsv import read_frame, write_frame
from synsem.experiments.papers import ORIGINALS, SWEPT, TABLE1
from synsem.experiments.variants import COMPOSED
from synsem.report import pages, published
from synsem.report.claims import claims, main_claims
from synsem.report.inspection import QUERIES
from synsem.report.phrase_tables import SVO, TWO_WORDS

CORPUS = "<b>mine</b>"
OTHERS = ["semantic", "noun_verb", "pos", "section:capital-common-countries", "cosine"]
OTHERS += ["cosine_size", "cosine_zero", "cosine_nonzero", "slope_all", "slope_semantic", "slope_syntactic"]


def judge(folder, seeds, wide_seeds, scale=1.0):
    """Write the claims and the main claims. Our scores on analogies and phrases are the papers' times `scale`."""
    write_json(folder / "corpus.json", {"tokens": 17_000_000})

    def runs(models, ending="", seeds=seeds):
        listed = []
        for model in models:
            values = {task: published.phrase_score(model + ending, task) for task in (*TWO_WORDS, *SVO)}
            values |= {"accuracy": published.figure("table1", model, "17M")} | dict.fromkeys(OTHERS, 0.5)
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
        return listed, ["all"]

    composed = [variant.name for variant in COMPOSED]
    groups = {"table1": runs(TABLE1), "angles": runs(TABLE1), "slopes": runs(ORIGINALS), "sweep": runs(SWEPT)}
    groups |= {"phrases": runs([*composed, "pas-lblm", "skipgram"]), "bagless": runs(composed, "-no-bow")}
    groups["wide"] = runs(composed, "-wide", wide_seeds)
    norms = [(*cell, value, " ".join([value] * seeds)) for cell, value in published.quoted("table8").items()]
    write_frame(pd.DataFrame(norms, columns=["category", "role", "published", "by_seed"]), folder / "norms.tsv")
    nearest = {query: published.quoted("table7")["composition", query].partition(",")[0] for query in QUERIES}
    frame = pd.DataFrame({"query": list(QUERIES), "task": QUERIES.values(), "published": nearest.values()})
    write_frame(frame.assign(model="composition", rank=1, neighbour=frame["published"]), folder / "near.tsv")
    outputs = {ending: folder / f"claims.{ending}" for ending in ("tsv", "md", "tex")}
    claims(groups, folder / "norms.tsv", folder / "near.tsv", **outputs)
    for paper in ("MS15", "H14"):
        paths = (folder / f"main-claims-{paper.lower()}.{ending}" for ending in ("md", "pdf", "png"))
        main_claims(outputs["tsv"], paper, *paths)
    return read_frame(outputs["tsv"]).set_index("claim")


@pytest.fixture(scope="module")
def faithful(tmp_path_factory):
    return (folder := tmp_path_factory.mktemp("faithful")), judge(folder, 3, 1)


def test_the_papers_own_scores_give_the_papers_effects(faithful):
    table = faithful[1]
    compared = table.dropna(subset=["ours", "published_effect"]).query("section != 'footnote 4'")
    assert len(compared) > 20 and compared["published_inside"].all()
    np.testing.assert_allclose(compared["ours"], compared["published_effect"], atol=0.001)
    assert set(compared["verdict"]) == {"holds"}
    assert table.at["Wadd_nl leads on SVO-V-averaged", "published_effect"] == pytest.approx(0.50 - 0.34)
    assert table.at["With tanh, the bag of words helps on VO", "published_effect"] == pytest.approx((0.04 + 0.06) / 2)
    assert table.loc["Word order helps POS induction", ["published_effect", "published_inside"]].isna().all()


def test_each_paper_states_its_comparisons_and_its_seeds(faithful):
    folder, table = faithful
    for paper, rows in table.groupby("paper"):
        opening = (folder / f"main-claims-{paper.lower()}.md").read_text()
        assert 3 <= rows["headline"].count() <= 5 and all(line in opening for line in rows["headline"].dropna())
        assert f"{rows['ci_low'].count()} comparisons" in opening and "not measured" not in opening
        assert not (rows["adjusted_low"] > rows["ci_low"]).any()
    assert table.loc["More dimensions raise the scores", ["seeds", "seed_noise"]].tolist() == [
        "1 and 3",
        "partly measured",
    ]
    assert "assumed to vary" in (folder / "main-claims-h14.md").read_text()


def test_a_tenth_of_the_effect_does_not_hold_and_one_seed_is_owned_up_to(tmp_path):
    table = judge(tmp_path, 1, 1, scale=0.1)
    for claim in (f"CBOM beats CBOW in Table 1, on {CORPUS}", "Wadd_nl leads on SVO-SVO"):
        assert table.loc[claim, ["verdict", "published_inside"]].tolist() == ["weaker than published", False]
    assert set(table["seed_noise"].dropna()) == {"not measured"}
    for name in ("claims", "main-claims-ms15", "main-claims-h14"):
        text = (tmp_path / f"{name}.md").read_text()
        assert "seed noise is not measured" in text and "weaker than published (one seed)" in text


def test_pages_open_with_the_main_claims_and_take_further_results(faithful, monkeypatch):
    folder = faithful[0]
    monkeypatch.chdir(folder)
    (results := folder / "results/experiments").mkdir(parents=True)
    shown = ["table1", "regression", "structures", *(f"{kind}{n}" for kind in ("table", "figure") for n in range(3, 9))]
    for name in (*shown, "experiments/figure3"):
        (results.parent / f"{name}.md").write_text(f"### About {name}\n")
        (results.parent / f"{name}.png").write_text(name)
    for path in folder.glob("*claims*"):
        (results.parent / path.name).write_bytes(path.read_bytes())
    further = {"experiments": ("Your experiments", ["experiments/figure3"]), "empty": ("Nothing", [])}
    pages.pages("results/claims.md", "results/pages", further)
    made = {path.name: path.read_bytes() for path in (folder / "results/pages").iterdir()}
    assert made["experiments-figure3.png"] != made["figure3.png"] and "empty.md" not in made
    assert b"## About experiments/figure3" in made["experiments.md"]
    titles = re.findall("^## (.*)", made["claims.md"].decode(), re.MULTILINE)
    assert [title.startswith("The main claims") for title in titles[:3]] == [True, True, False]
    assert not re.search(r"^## .*\n\n\|", made["claims.md"].decode(), re.MULTILINE), "a table has no caption"
    pages.report("results/claims.md", "results/report.html", [], [], {}, further)
    page = (folder / "results/report.html").read_text()
    assert 'id="experiments"' in page and CORPUS not in page and 'data-column="Verdict" class="holds"' in page
