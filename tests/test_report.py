"""The claims and the pages, from invented scores: the papers' own figures, with a little noise."""

import contextlib
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from planning import invent_scores, planned

from synsem.io.files import write_text
from synsem.io.tsv import read_frame, write_frame
from synsem.papers import published
from synsem.papers.h14.rows import SVO, TWO_WORDS
from synsem.papers.h14.table7 import QUERIES
from synsem.papers.summary.replication import readme_table

CORPUS, LEAD = "<b>mine</b>", "Wadd_nl leads on SVO, over Table 4's four scores"
CONFIG = {"corpora": [{"source": "sample", "name": CORPUS, "lexicon": "inflect"}], "sizes": [40]}
ACCURACIES = ["accuracy", "accuracy_30k", "equation12_raw"]
COSINES = ["cosine", "cosine_size", "cosine_zero", "cosine_nonzero", "section:capital-common-countries"]
SLOPES = ["slope_all", "slope_semantic", "slope_syntactic", "slope_controlled", "slope_size", "slope_size_controlled"]
ANGLES = {"accuracy_lower_half": 30, "accuracy_upper_half": 10, "accuracy_right_angle": 20, "accuracy_obtuse": 25}


def row_name(run):
    """As resources/published.tsv has it."""
    settings = run.settings
    if settings.model == "pas-clblm":
        ending = "-wide" if settings.dim == 1000 else "" if settings.bag_of_words else "-no-bow"
        return f"pas-clblm-{settings.composition}{ending}"
    return "lexicon-only" if settings.epochs == 0 else settings.model


def papers_scores(scoring):
    """On the other benchmarks of verbs, the order of the models is reversed."""
    name = row_name(scoring.vectors)
    rho = {task: published.phrase_score(name, task) for task in (*TWO_WORDS, *SVO)}
    accuracy = 40 if name == "lexicon-only" else published.figure("table1", name, "17M")
    return {
        "analogy": dict.fromkeys(ACCURACIES, accuracy) | dict.fromkeys(COSINES, 0.5),
        "regression": dict.fromkeys(SLOPES, 0.5) | ANGLES,
        "noun-verb": {"noun_verb": 0.5},
        "pos": {"pos": 0.5},
        "phrases": rho | dict.fromkeys(["V-V", "V-V-averaged"], 0.3),
        "ks2013": {f"ks2013-{task}": -rho[task] for task in SVO},
        "ml2008": {f"ml2008-{task.replace('SVO', 'SV')}": -rho[task] for task in SVO},
    }[scoring.provenance.settings["task"]]


def write_tables_7_and_8(seeds, corpus):
    norms = [(*cell, value, " ".join([value] * seeds)) for cell, value in published.quoted("table8").items()]
    frame = pd.DataFrame(norms, columns=["category", "role", "published", "by_seed"])
    write_frame(frame.assign(corpus=corpus), "results/table8.tsv")
    nearest = [published.quoted("table7")["composition", query].partition(",")[0] for query in QUERIES]
    frame = pd.DataFrame({"query": list(QUERIES), "published": nearest, "neighbour": nearest})
    frame = frame.assign(by_seed=(frame["published"] + " ") * seeds, model="composition", rank=1, corpus=corpus)
    write_frame(frame, "results/table7.tsv")


def judge(seeds, wide_seeds, values=papers_scores, **config):
    """Build the claims and the main claims in the working folder."""
    artefacts = planned(**CONFIG, seeds=seeds, wide_seeds=wide_seeds, **config)
    write_tables_7_and_8(seeds, artefacts["claims"].planner.pas_corpora[-1].name)
    for name in ["robustness", "claims"] if config.get("report_robustness") else ["claims"]:
        invent_scores(artefacts[name], values, tokens=17_000_000)
        artefacts[name].build.run()
    artefacts["overview"].build.run()
    artefacts["main-claims-ms15"].build.run()
    artefacts["main-claims-h14"].build.run()
    artefacts["replication"].build.run()
    return read_frame("results/claims.tsv").set_index("claim")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def faithful(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faithful")
    with contextlib.chdir(folder):
        return folder, judge(3, 1)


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
    assert (
        table.loc["Word order helps POS induction across sizes", ["published_effect", "published_inside"]].isna().all()
    )


def test_claims_about_verbs_generalise_only_if_they_hold_on_the_other_benchmarks(faithful):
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
    for paper, count in (("MS15", 7), ("H14", 5)):
        headlines = table.query("paper == @paper")["headline"].dropna()
        opening = (folder / f"results/main-claims-{paper.lower()}.md").read_text().replace("\\", "")
        assert len(headlines) == count and all(line in opening for line in headlines)
    assert not (table["adjusted_low"] > table["ci_low"]).any()
    wide = table.loc["More dimensions raise the scores", ["seeds", "verdict", "carries_over"]]
    assert wide.tolist() == ["1 and 3", "needs more seeds", "needs more seeds"]


def test_a_tenth_of_the_effect_does_not_hold():
    table = judge(3, 3, lambda scoring: {name: value / 10 for name, value in papers_scores(scoring).items()})
    for claim in (f"CBOM beats CBOW in Table 1, on {CORPUS}", LEAD):
        assert table.loc[claim, ["verdict", "published_inside"]].tolist() == ["weaker than published", False]


def test_one_seed_gives_figures_but_no_verdict():
    table = judge(1, 1).dropna(subset="ours")
    assert len(table) > 40 and set(table["verdict"]) == {"needs more seeds"}
    assert "Set seeds to 3 or more" in Path("results/main-claims-h14.md").read_text()


def report_of(artefacts):
    """Build the report, with a heading in place of each table and figure."""
    invent_scores(artefacts["report"], papers_scores)
    for name, ending in artefacts["report"].planner.results:
        if not Path(f"results/{name}{ending}").exists():
            write_text(f"results/{name}{ending}", f"### About {name}\n")
    artefacts["report"].build.run()
    return Path("results/report.html").read_text()


def test_a_report_with_no_verdicts_says_so_once_and_points_to_ours():
    judge(1, 1)
    page = report_of(planned(**CONFIG)).partition('id="terms"')[0]
    assert page.count("no verdicts") == 1 and "needs more seeds" not in page and "docs/results" in page
    assert page.index("CBSOW adds word order") < page.index("What this run can show") < page.index("The main claims")


def test_table_5_names_the_papers_dimensions_where_ours_differ():
    table5 = planned(wide_dim=100)["table5"]
    invent_scores(table5, lambda _: dict.fromkeys((*TWO_WORDS, *SVO), 0.5))
    table5.build.run()
    page = Path("results/table5.md").read_text()
    assert "(Add_l), d = 100 (H14: 1,000) |" in page and "(Add_l), d = 50 |" in page


def test_a_verdict_that_a_hyperparameter_flips_names_it():
    def values(scoring):
        run, scores = scoring.vectors, papers_scores(scoring)
        if row_name(run) == "cbom" and "accuracy" in scores:
            if run.settings.epochs == 3:
                return scores | {"accuracy": 46}
            if run.lexicon.lexicon.kind == "wordnet":
                return scores | {"accuracy": 60}
        return scores | {"AN": 0} if row_name(run) == "pas-clblm-add-nl" and run.settings.epochs == 10 else scores

    claims = judge(3, 3, values, report_robustness=True)
    verdicts = claims["verdict"]
    rows = read_frame("results/robustness.tsv").set_index(["claim", "choice"])
    flipped, steady = (f"{first} in Table 1, on {CORPUS}" for first in ("CBSOWM beats CBOM", "CBOM beats CBOW"))
    assert rows.loc[flipped, "verdict"].tolist() == ["holds", "weaker than published", "fails", "holds", "holds"]
    choices = ["none", "the epochs", "the lexicon", "the 30,000-word cut", "the scaling in equation 12"]
    assert list(rows.loc[flipped].index) == choices
    assert set(rows.loc[flipped, "overall"]) == {"depends on the lexicon"}
    assert set(rows.loc[steady, "overall"]) == {rows.at[(steady, "none"), "verdict"]}
    page = Path("results/robustness.md").read_text()
    assert "| 7. CBSOWM beats CBOM in Table 1" in page and "| fails: -11.1 |" in page
    assert list(rows.loc[LEAD].index) == ["none"], "a choice that does not touch a claim gets no row"
    assert set(verdicts[verdicts.str.startswith("depends")]) == {"depends on the lexicon", "depends on the epochs"}
    assert "| depends on the lexicon: 48.9% against 44.3% |" in readme_table("results/claims.tsv")
    ours = rows.xs("none", level="choice")["ours"]
    assert len(ours) == 12 and ours.equals(claims["ours"][ours.index]), "a claim has one figure on both pages"


LARGER = {"larger_pas_corpus": {"source": "sample", "name": "larger", "shards": 3}}
THESIS = "Wadd_nl beats PAS-LBLM on SVO, over Table 4's four scores"


def test_each_corpus_has_its_own_verdict_and_one_that_turns_on_the_negatives_says_so():
    def values(scoring):
        run, scores = scoring.vectors, papers_scores(scoring)
        is_strong = run.corpus.name == "larger" and row_name(run) == "pas-lblm" and run.settings.noise == "corpus"
        return scores | dict.fromkeys(SVO, 0.6) if is_strong and "VO" in scores else scores

    table = judge(3, 3, values, **LARGER)
    assert set(table.query("paper == 'H14'").dropna(subset="headline").groupby("headline").size()) == {2}
    thesis = table.loc[THESIS].set_index("corpus")
    assert thesis["published_effect"].tolist() == pytest.approx([0.285] * 2)
    assert thesis["verdict"].to_dict() == {"sample": "holds", "larger": "fails"}
    assert thesis["alternative_verdict"].fillna("").to_dict() == {"sample": "", "larger": "holds"}
    cells = (
        "| 0.42 against 0.13 |  | holds: 0.42 against 0.13 | fails (with negatives by role: holds): 0.42 against 0.60 |"
    )
    assert cells in readme_table("results/claims.tsv")
    paper = Path("results/replication.md").read_text()
    assert (
        "On larger we find 0.42 against 0.60, where the paper has 0.42 against 0.13." in paper and CORPUS not in paper
    )
    unsettled = paper.partition("These main claims depend on the corpus")[2].partition("##")[0]
    assert "learning to compose" in unsettled and "a bag of words" not in unsettled


def test_the_readme_has_the_papers_scores_for_each_size_of_corpus(faithful):
    smaller = faithful[1].loc[[f"CBOM beats CBOW in Table 1, on {CORPUS}"]].reset_index()
    larger = smaller.assign(corpus="larger", published_scores="53.6% against 38.5%")
    write_frame(pd.concat([smaller, larger]), "claims.tsv")
    assert "| 44.3% against 18.5%; 53.6% against 38.5% |" in readme_table("claims.tsv")


def test_useless_phrase_models_pass_no_main_claim_and_the_summaries_name_the_other_failures():
    def values(scoring):
        scores = papers_scores(scoring)
        if row_name(scoring.vectors) == "cbsowm" and "accuracy" in scores:
            return scores | {"section:capital-common-countries": 0}
        return scores if scoring.vectors.corpus.kind == "text" else dict.fromkeys(scores, 0)

    main = judge(3, 3, values).query("paper == 'H14'").dropna(subset="headline")
    assert len(main) == 5 and set(main["verdict"]) <= {"fails", "not found"}
    for page in ("main-claims-ms15", "replication"):
        assert "Even capitals of common countries" in Path(f"results/{page}.md").read_text()


def test_table_6_has_a_block_for_each_corpus_and_the_margin_of_a_paired_difference():
    table6 = planned(seeds=3, **LARGER)["table6"]
    invent_scores(table6, papers_scores, noise=0.1)  # a model has the same noise with the bag and without
    table6.build.run()
    numbers, page = read_frame("results/table6.tsv"), Path("results/table6.md").read_text()
    assert numbers.groupby("corpus").size().to_dict() == {"sample": 32, "larger": 32}
    assert (numbers["ci_high"] - numbers["rho"]).min() > 0.05
    assert page.count("| 95% margin of a difference | 0.00 |") == 2


def test_pages_open_with_the_main_claims_and_take_further_results(faithful, monkeypatch):
    monkeypatch.chdir(faithful[0])
    artefacts = planned(**CONFIG, experiments={"figure3": {"models": ["cbow"]}})
    page = report_of(artefacts)
    artefacts["pages"].build.run()
    made = {path.name: path.read_bytes() for path in Path("results/pages").iterdir()}
    assert made["experiments-figure3.png"] != made["figure3.png"] and "scaling.md" not in made
    assert b"## About experiments/figure3" in made["experiments.md"] and b"## About table1" in made["ms15.md"]
    assert {name for name, page in made.items() if b"Spearman" in page} == {"terms.md", "replication.md"}
    titles = re.findall("^## (.*)", made["claims.md"].decode(), re.MULTILINE)
    assert [title.startswith("The main claims") for title in titles[:5]] == [False, False, True, True, False]
    assert not re.search(r"^## .*\n\n\|", made["claims.md"].decode(), re.MULTILINE), "a table has no caption"
    assert 'id="experiments"' in page and CORPUS not in page and 'data-column="Reproduces?" class="holds"' in page
