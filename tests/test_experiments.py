"""Users' own experiments, and the built-in one on the size of the corpus."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from planning import first_runs, invent_scores, needs, planned

from synsem import SynsemError
from synsem.evaluation.tasks import tasks
from synsem.io.files import write_json
from synsem.models.model import models
from synsem.papers.catalogue import by_rule_name

LAMBDA = {"models": ["cbsowm"], "vary": {"tie": [0, 0.1, 1]}, "training": {"dim": 60}, "seeds": 3}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cells(described, **config):
    return needs("experiments/mine", experiments={"mine": described}, **config).cells


def runs(cells):
    return [run for cell in cells if not cell.is_control for run in cell.group.runs]


def test_several_keys_give_a_grid_and_text_gives_numbers():
    grid = cells({"models": ["cbow", "glove"], "vary": {"window": ["2", 3, 3], "max_words": ["1e4", None]}})
    assert [cell.point for cell in grid[::2]] == [{"window": w, "max_words": n} for w in (2, 3) for n in (10_000, None)]
    assert len({run.id for run in runs(grid)}) == 8 and len({run.corpus.id for run in runs(grid)}) == 2


def test_equal_runs_are_shared_with_the_papers_and_between_experiments():
    own = {"a": {"models": ["cbsowm"], "vary": {"tie": [0.1, 1]}}, "b": {"models": ["cbsowm"], "training": {"tie": 1}}}
    artefacts = planned(experiments=own)
    a, b = (runs(artefacts[f"experiments/{name}"].build.needs.cells) for name in own)
    assert a[0] is first_runs(artefacts["table1"].build.needs.groups)["cbsowm"] and a[1] is b[0]


def test_experiments_with_like_names_get_rules_of_their_own():
    artefacts = planned(experiments=dict.fromkeys(["a-b", "a_b", "a.b"], {"models": ["cbow"]}))
    assert len(rules := by_rule_name(artefacts)) == len(artefacts) and all(map(str.isidentifier, rules))


def test_corpora_and_lexicons_vary_for_word_and_phrase_models(text, trees):
    grid = cells({"models": ["cbow", "pas-clblm"], "vary": {"corpus": ["sample", str(text), str(trees)]}})
    assert [run.corpus.kind for run in runs(grid)] == ["text", "prose", "text", "prose", "text", "parsed"]
    assert [list(cell.group.by_task()) for cell in grid[:2]] == [["analogy"], ["phrases"]]
    lexicons = cells({"models": ["cbom", "lexicon-only"], "vary": {"lexicon": ["inflect", "wordnet"]}})
    assert [run.lexicon.lexicon.kind for cell in lexicons for run in cell.group.runs] == ["inflect"] * 2 + [
        "wordnet"
    ] * 2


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
        return [cell.point["max_words"] for cell in needs("scaling", **config) if cell.group.model == "cbow"]

    assert sizes(preset="paper") == [2e6, 6e6, 17e6, 52e6, 1.6e9] and sizes(preset="text8") == [2e6, 6e6, None]
    assert sizes(scaling_words=["3e5", 1000]) == [1000, 300_000]
    assert (small := sizes())[-1] is None and small[0] < small[1] < 500_000


def test_scaling_shares_the_models_of_table_1_and_takes_a_longer_text(text, trees):
    artefacts = planned(seeds=3, longer_corpus=str(text), longer_parsed=str(trees))
    scaled = [run for cell in artefacts["scaling"].build.needs for run in cell.group.runs]
    assert {group.path for group in artefacts["table1"].build.needs.groups} < {run.path for run in scaled}
    longer = [(run.corpus.kind, run.settings.seed) for run in scaled if run.corpus.name.startswith("invented")]
    assert longer == [("text", 1)] * 7 + [("parsed", 1)] * 4


def build(name, **config):
    """Build an artefact from invented scores that equal the seed."""

    def values(scoring):
        task = scoring.provenance.settings["task"]
        metrics = ["similarity_my $x$"] if task == "own" else tasks()[task].headline
        return dict.fromkeys(metrics, scoring.vectors.settings.seed)

    artefact = planned(**config)[name]
    invent_scores(artefact, values, noise=0)
    artefact.build.run()
    return pd.read_csv(f"results/{name}.tsv", sep="\t")


@pytest.mark.parametrize(
    "vary", [{}, {"tie": [0, 0.1, 1]}, {"average": [True, False], "max_words": [1000, None]}], ids=str
)
def test_the_table_has_a_column_for_each_varied_key(vary, text):
    table = build("experiments/mine", experiments={"mine": LAMBDA | {"vary": vary}}, similarities={"my $x$": str(text)})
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
    assert len(table) == 2 * 5 * np.prod([len(values) for values in vary.values()])
    assert set(table["test"]) == {"analogy", "my $x$"} and set(table["value"]) == {2} and (table["ci_low"] < 2).all()
    assert Path("results/experiments/mine.pdf").read_bytes()[:4] == b"%PDF"
    assert r"my \$x\$" in Path("results/experiments/mine.tex").read_text()


def compared(accuracies, seeds=3, noise=0.1, **experiment):
    """The TSV file and the Markdown of CBOW against CBSOWM, with these accuracies by model."""

    def values(scoring):
        settings = scoring.vectors.settings
        return dict.fromkeys(tasks()["analogy"].headline, accuracies[settings.model])

    own = {"models": ["cbow", "cbsowm"], "seeds": seeds} | experiment
    artefact = planned(experiments={"mine": own})["experiments/mine"]
    invent_scores(artefact, values, noise=noise)
    artefact.build.run()
    table = pd.read_csv("results/experiments/mine.tsv", sep="\t").query("metric == 'accuracy'")
    return table.set_index("model"), Path("results/experiments/mine.md").read_text()


def test_a_model_with_a_lexicon_stands_beside_the_lexicon_alone():
    table, page = compared({"cbow": 5, "cbsowm": 70, "cbom": 79}, vary={"window": [2, 5]})
    assert table.loc["lexicon-only", "value"].tolist() == pytest.approx([79, 79], abs=0.1)
    assert "No model clearly beats the lexicon alone on all analogies. With no training, it scores 79.0%." in page
    assert page.count("| Lexicon only | any |") == 4, "one row for each metric, since it has no window"
    assert not [cell for cell in cells({"models": ["cbsowm"], "tests": ["pos"]}) if cell.is_control]
    assert cells({"models": ["cbsowm-best"]})[-1].group.model == "lexicon-only-best"


def test_differences_are_from_the_first_row_and_a_winner_is_beyond_noise():
    table, page = compared({"cbow": 50, "cbsowm": 52, "cbom": 1})
    low, difference, high = table.loc["cbsowm", ["difference_low", "difference", "difference_high"]]
    assert 1 < low < difference < high < 3 and pd.isna(table.at["cbow", "difference"])
    assert "CBSOWM leads the other trained models on: All analogies;" in page and "clearly beats" not in page
    assert "No row leads the others beyond noise." in compared({"cbow": 50, "cbsowm": 52, "cbom": 1}, noise=5)[1]
    assert "leads" not in compared({"cbow": 50, "cbsowm": 52, "cbom": 1}, seeds=1)[1]


def test_the_setup_is_stated_once_and_what_differs_gets_a_column():
    accuracies = {"cbow": 1, "cbsowm": 2, "cbom": 3}
    _, page = compared(accuracies, training={"dim": 60})
    assert page.count("Recipe: paper; dimensions: 60; epochs: 1; seeds: 3; corpus: sample; tokens:") == 1
    assert page.count("100 of 100 items") == 4 and "| Model | Score | Minus the first row |" in page
    assert "| Model | Recipe | Score |" in compared(accuracies, models=["cbow", "cbsowm-best"])[1]


def test_the_figure_labels_its_axes_and_its_bars(monkeypatch):
    figures = []
    monkeypatch.setattr("synsem.papers.studies.experiments.save_figure", lambda figure, _: figures.append(figure))
    compared({"cbow": 1, "cbsowm": 2, "cbom": 3})
    assert all(axes.get_xlabel() and axes.get_ylabel() for axes in figures[0].axes)
    assert "bars are 95% intervals over items and seeds" in " ".join(figures[0].get_supxlabel().split())


def test_the_scaling_table_holds_both_papers():
    table = build("scaling", preset="text8", seeds=2).groupby("test")
    assert table["tokens"].nunique().to_dict() == {"analogy": 3, "phrases": 3}
    assert "Verdict" not in Path("results/scaling.md").read_text(), "the page of claims is the one home of verdicts"


def test_a_corpus_may_have_fewer_seeds_unless_an_experiment_names_its_own():
    artefacts = planned(preset="open", seeds=10, experiments={"mine": LAMBDA | {"seeds": 7}})
    seeds = {group.corpus: group.seeds for group in artefacts["table1"].build.needs.groups}
    assert seeds["wiki17"] == 5 > seeds["wiki122"] > 1
    assert [contrast.usual[0].seeds for contrast in artefacts["table6"].build.needs] == [10, 3]
    assert artefacts["experiments/mine"].build.needs.cells[0].group.seeds == 7


def facts(group):
    run = group.runs[0]
    settings = models()[run.settings.model].for_corpus(run.settings, run.corpus.words).stored()
    return settings | {"corpus": run.corpus.id, "lexicon": run.lexicon and run.lexicon.id}


def test_each_choice_changes_one_thing_and_shares_the_other_runs():
    artefacts = planned(preset="open")
    claimed = {one.id for one in artefacts["claims"].planner.inputs}
    ms15, h14 = artefacts["robustness"].build.needs
    for of_paper in (ms15, h14):
        trials = [(choice, [*first, *second]) for choice, (first, second) in of_paper]
        _, usual = trials[0]
        assert all(any(id.startswith(group.runs[0].id) for id in claimed) for group in usual)
        for choice, groups in trials:
            pairs = zip(map(facts, usual), map(facts, groups), strict=True)
            changed = {key for before, after in pairs for key in before if before[key] != after[key]}
            assert changed == set(choice.changes), choice


@pytest.mark.system
def test_one_more_value_trains_only_its_own_models(workflow, text, tmp_path):
    def run(ties):
        own = LAMBDA | {"vary": {"tie": ties}, "seeds": 2}
        write_json("mine.json", {"corpus": str(text), "lexicon": "inflect", "experiments": {"lambda": own}})
        return workflow(tmp_path, "results/experiments/lambda.tsv", "--configfile", "mine.json").count("rule train:")

    assert (run([0]), run([0, 1])) == (4, 2)  # the first also makes the control
    table = pd.read_csv("results/experiments/lambda.tsv", sep="\t").query(
        "metric == 'wordsim353' and model == 'cbsowm'"
    )
    assert table[["tie", "seeds"]].values.tolist() == [[0, 2], [1, 2]]
