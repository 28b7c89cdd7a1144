"""Users' own experiments, and the built-in one on the size of the corpus."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from synsem import SynsemError
from synsem.evaluation.bootstrap import score, write_scores
from synsem.evaluation.tasks import tasks
from synsem.io.files import write_json
from synsem.models.model import models
from synsem.pipeline.config import load_config
from synsem.pipeline.runs import Plan, describe_cells
from synsem.report.experiments import experiment, scaling

LAMBDA = {"models": ["cbsowm"], "vary": {"tie": [0, 0.1, 1]}, "training": {"dim": 60}, "seeds": 3}
OUTPUTS = {ending: f"out.{ending}" for ending in ("tsv", "md", "tex", "pdf", "png")}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cells(described, **config):
    return Plan(load_config({"experiments": {"mine": described}} | config)).experiments["mine"]


def runs(cells):
    return [run for cell in cells for _, run in cell.rows]


def test_several_keys_give_a_grid_and_text_gives_numbers():
    grid = cells({"models": ["cbow", "glove"], "vary": {"window": ["2", 3, 3], "max_words": ["1e4", None]}})
    assert [cell.point for cell in grid[::2]] == [{"window": w, "max_words": n} for w in (2, 3) for n in (10_000, None)]
    assert len({run.id for run in runs(grid)}) == 8 and len({run.corpus.id for run in runs(grid)}) == 2


def test_equal_runs_are_shared_with_the_papers_and_between_experiments():
    own = {"a": {"models": ["cbsowm"], "vary": {"tie": [0.1, 1]}}, "b": {"models": ["cbsowm"], "training": {"tie": 1}}}
    plan = Plan(load_config({"experiments": own}))
    assert runs(plan.experiments["a"])[0] is dict(plan.rows["table1"])["cbsowm"]
    assert runs(plan.experiments["a"])[1] is runs(plan.experiments["b"])[0]


def test_corpora_and_lexicons_vary_for_word_and_phrase_models(text, trees):
    grid = cells({"models": ["cbow", "pas-clblm"], "vary": {"corpus": ["sample", str(text), str(trees)]}})
    assert [run.corpus.kind for run in runs(grid)] == ["text", "prose", "text", "prose", "text", "parsed"]
    assert [cell.tests for cell in grid[:2]] == [["analogy"], ["phrases"]]
    lexicons = cells({"models": ["cbom", "lexicon-only"], "vary": {"lexicon": ["inflect", "wordnet"]}})
    assert [run.lexicon.lexicon.kind for run in runs(lexicons)] == ["inflect"] * 2 + ["wordnet"] * 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"varry": {}}, "under experiments.mine, 'varry'. Did you mean 'vary'"),
        ({"vary": {"tei": [1]}}, "experiments.mine: Unknown setting 'tei'. Did you mean 'tie'"),
        ({"models": ["cbsowm", "cbow"]}, "cbow has no setting tie. It is for cbsowm"),
        ({"models": ["cbswom"]}, "Did you mean 'cbsowm'"),
        ({"vary": {"tie": 1}}, r"takes a list of values, as in tie: \[1\]"),
        ({"vary": {"tie": [-1]}}, "tie must be a number from 0 up"),
        ({"vary": {"window": ["wide"]}}, "window cannot be 'wide'"),
        ({"vary": {"dim": [10]}}, "dim is under both"),
        ({"vary": {"seed": [1, 2]}}, "Set `seeds`"),
        ({"vary": {"corpus": ["nowhere"]}}, "nowhere does not exist"),
        ({"models": ["cbow"], "vary": {"lexicon": ["inflect"]}}, "cbow uses no lexicon"),
        ({"models": ["pas-clblm-add-l"], "vary": {"composition": ["add-nl"]}}, "Name the model pas-clblm instead"),
        ({"tests": ["analogies"]}, "Did you mean 'analogy'"),
        ({"seeds": 5000}, "15,000 models, and the limit is 10,000"),
    ],
)
def test_a_bad_experiment_fails_before_anything_runs(change, message):
    with pytest.raises(SynsemError, match=message):
        cells(LAMBDA | change)


def test_scaling_takes_the_sizes_that_a_corpus_can_fill():
    def sizes(**config):
        plan = Plan(load_config(config))
        return [cell.point["max_words"] for cell in plan.scaling if cell.rows[0][0] == "cbow"]

    assert sizes(preset="paper") == [2e6, 6e6, 17e6, 52e6, None] and sizes(preset="text8") == [2e6, 6e6, None]
    assert sizes(scaling_words=["3e5", 1000]) == [1000, 300_000]
    assert (small := sizes())[-1] is None and small[0] < small[1] < 500_000


def test_scaling_shares_the_models_of_table_1_and_takes_a_longer_text(text, trees):
    plan = Plan(load_config({"seeds": 3, "longer_corpus": str(text), "longer_parsed": str(trees)}))
    runs = [run for cell in plan.scaling for _, run in cell.rows]
    assert all(run in runs for _, run in plan.rows["table1"])
    longer = [(run.corpus.kind, run.settings["seed"]) for run in runs if run.corpus.name.startswith("invented")]
    assert longer == [("text", 1)] * 7 + [("parsed", 1)] * 4


def scored(cells):
    """The cells as their job gets them, with invented scores that equal the seed."""
    for cell in cells:
        for _, run in cell.rows:
            write_json(run.corpus.manifest, {"tokens": run.corpus.words})
            for test in cell.tests:
                metrics = ["similarity_my $x$"] if test == "own" else tasks()[test].headline
                estimates = run.settings["seed"] + np.r_[0, np.linspace(-0.1, 0.1, 1000)]
                write_scores(
                    pd.DataFrame(score(name, estimates, 50, 50) for name in metrics), f"{run.scores}/{test}.json"
                )
    return describe_cells(cells)


@pytest.mark.parametrize(
    "vary", [{}, {"tie": [0, 0.1, 1]}, {"average": [True, False], "max_words": [1000, None]}], ids=str
)
def test_the_table_has_a_column_for_each_varied_key(vary, text, tmp_path):
    experiment("mine", scored(cells(LAMBDA | {"vary": vary}, similarities={"my $x$": str(text)})), **OUTPUTS)
    table = pd.read_csv("out.tsv", sep="\t")
    assert list(table.columns[: 7 + len(vary)]) == [
        "model",
        *vary,
        "test",
        "metric",
        "value",
        "ci_low",
        "ci_high",
        "seeds",
    ]
    assert len(table) == 5 * np.prod([len(values) for values in vary.values()])
    assert set(table["test"]) == {"analogy", "my $x$"} and set(table["value"]) == {2} and (table["ci_low"] < 2).all()
    assert (tmp_path / "out.pdf").read_bytes()[:4] == b"%PDF" and r"my \$x\$" in (tmp_path / "out.tex").read_text()


def test_the_scaling_table_holds_both_papers():
    scaling(scored(Plan(load_config({"preset": "text8", "seeds": 2})).scaling), **OUTPUTS)
    table = pd.read_csv("out.tsv", sep="\t").groupby("test")
    assert table["tokens"].nunique().to_dict() == {"analogy": 3, "phrases": 3}
    assert "Verdict" not in Path("out.md").read_text(), "the page of claims is the one home of verdicts"


def test_a_corpus_may_have_fewer_seeds_unless_an_experiment_names_its_own():
    plan = Plan(load_config({"preset": "open", "experiments": {"mine": LAMBDA | {"seeds": 7}}}))
    seeds = {
        (run.corpus.name, run.corpus.kind): run.settings["seed"]
        for name in ("table1", "phrases")
        for _, run in plan.rows[name]
    }
    assert seeds["wiki17", "text"] == 5 > seeds["wiki122", "text"] > 1 and seeds["wiki17", "prose"] == 10
    assert len(plan.experiments["mine"][0].rows) == 7


def facts(run):
    settings = models()[run.settings["model"]].for_corpus(run.settings, run.corpus.words)
    return settings | {"corpus": run.corpus.id, "lexicon": run.lexicon and run.lexicon.id}


def test_each_choice_changes_one_thing_and_shares_the_other_runs():
    plan = Plan(load_config({"preset": "open"}))
    papers = [run for rows in plan.rows.values() for _, run in rows]
    for choice, own in plan.robustness:
        usual = next(cells for first, cells in plan.robustness if first.paper == choice.paper)
        changed = set()
        for before, after in zip(*([one.rows[0][1] for one in cells] for cells in (usual, own)), strict=True):
            assert before in papers
            changed |= {key for key, value in facts(before).items() if value != facts(after)[key]}
        assert changed == set(choice.settings), choice


def test_larger_vectors_get_a_rate_that_suits_the_corpus():
    rates = [
        Plan(load_config({"preset": name})).rows["wide"][0][1].settings["rate"] for name in ("paper", "open", "sample")
    ]
    assert rates[0] == 0.01 < rates[1] < rates[2] == 0.05


@pytest.mark.system
def test_one_more_value_trains_only_its_own_models(workflow, text, tmp_path):
    def run(ties):
        own = LAMBDA | {"vary": {"tie": ties}, "seeds": 2}
        write_json("mine.json", {"corpus": str(text), "lexicon": "inflect", "experiments": {"lambda": own}})
        return workflow(tmp_path, "results/experiments/lambda.tsv", "--configfile", "mine.json").count("rule train:")

    assert (run([0]), run([0, 1])) == (2, 2)
    table = pd.read_csv("results/experiments/lambda.tsv", sep="\t").query("metric == 'wordsim353'")
    assert table[["tie", "seeds"]].values.tolist() == [[0, 2], [1, 2]]
