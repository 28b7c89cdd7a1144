"""The config, and which work a change of each setting reaches."""

from pathlib import Path

import pytest
from planning import first_runs, needs, planned

from synsem import SynsemError
from synsem.common.options import choices
from synsem.models.model import all_settings, model_named, models, models_with
from synsem.papers.h14 import rows as h14_rows
from synsem.papers.h14 import table7
from synsem.papers.ms15 import table1
from synsem.papers.planner import Planner
from synsem.pipeline.config import load_config
from synsem.pipeline.plan import Plan


def planner(**config):
    return Planner(Plan(load_config(config)))


def table1_runs(**config):
    return first_runs(table1.needs(planner(**config)).groups)


def resolve(model, *arguments):
    return model_named(model).resolve(*arguments)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def runs(**config):
    asking = planner(models=[name for name, model in models().items() if not model.parsed], **config)
    groups = [
        *table1.needs(asking).groups,
        *h14_rows.papers_models(asking, asking.pas_corpus)[:-1],
        table7.needs(asking).tuples,
    ]
    return {run.id: run for run in first_runs(groups).values()}


NEEDS = dict.fromkeys(["output_weight", "negatives", "reuse"], {"words": {"output": "negative"}})
NEEDS |= dict.fromkeys(["typical_weight", "damping", "topic_epochs"], {"pas": {"topic_share": 0.5}})


@pytest.mark.parametrize("name", [name for name in all_settings() if name not in ("seed", "composition")])
def test_each_setting_reaches_the_models_that_have_it_and_no_others(name):
    setting = all_settings()[name]
    words = [word for word in choices(setting) if word != setting.default]
    value = words[-1] if words else {bool: not setting.default, int: 7, float: 0.07}[type(setting.default)]
    shared = NEEDS.get(name, {})
    using = [model for model in models_with(name) if model != "csow" or name not in ("average", "shrink_window")]
    before = runs(training=shared)
    after = runs(training=shared | {model: {name: value} for model in using})
    assert {run.settings.model for key, run in after.items() if key not in before} == set(using)


def test_the_paper_recipe_trains_as_h14_states():
    stated = resolve("pas-clblm", "paper")
    assert (stated.noise, stated.predict_verb, stated.negatives, stated.batch, stated.rate) == (
        "corpus",
        True,
        1,
        32,
        0.05,
    )
    assert {group.runs[0].settings.rate for group in needs("table5").changed} == {0.01}


def test_your_own_text_replaces_both_of_h14s_corpora(text):
    assert [corpus.name for corpus in planner(preset="open").pas_corpora] == ["wiki17", "wiki122"]
    assert len(planner(preset="open", corpus=str(text)).pas_corpora) == 1


def test_a_model_is_trained_once_for_all_that_need_it():
    artefacts = planned(keep_sweep_models=False)
    table = first_runs(artefacts["table1"].build.needs.groups)["cbow"]
    angles = first_runs(artefacts["figure4"].build.needs)["cbow"]
    sweep = [group.runs[0] for group in artefacts["figure7"].build.needs]
    assert any(run is table for run in sweep) and table.path.startswith("results/models/")
    assert any(run is angles for run in sweep) and angles.path.startswith("results/sweep/")


def test_the_best_recipe_adds_rows_and_changes_none():
    tables = {
        "cbsowm": lambda one: table1.needs(one).groups,
        "pas-clblm": lambda one: h14_rows.our_rows(one, one.pas_corpus),
    }
    for name, rows in tables.items():
        *kept, added = rows(planner(recipe="best"))
        assert [group.path for group in kept] == [group.path for group in rows(planner())]
        assert added.model == f"{name}-best" and added.runs[0].settings == resolve(name, "best")


def test_only_its_own_label_changes_what_the_best_recipe_names():
    training = {"words": {"dim": 30, "output": "hierarchical", "tie": 20}, "cbsowm-best": {"epochs": 2}}
    rows = first_runs(needs("recipes", training=training).words)
    assert rows["cbsowm-best"].settings == resolve("cbsowm", "best", {"dim": 30, "epochs": 2})
    assert (rows["cbsowm"].settings.epochs, rows["cbsowm"].settings.tie) == (5, 20)
    control = rows["lexicon-only-best"].settings
    assert (control.epochs, control.dim, control.syntactic_weight) == (0, 30, 1)


def test_the_search_leads_from_the_papers_recipe_to_the_best():
    for model, groups in needs("search").items():
        held_out = {"held_out": 50} if model == "pas-clblm" else {}
        steps = [group.runs[0].settings for group in groups]
        assert (steps[0], steps[-1]) == (resolve(model, "paper", held_out), resolve(model, "best", held_out))
        assert len({group.path for group in groups}) == len(groups)


def test_epochs_and_lexicon_belong_to_the_corpus(text):
    for config, expected in (({}, (5, "inflect")), ({"corpus": str(text)}, ("enough", "wordnet"))):
        run = table1_runs(**config)["cbom"]
        assert (run.settings.epochs, run.lexicon.lexicon.kind) == expected


def test_own_text_keeps_the_presets_language_and_not_its_tokeniser(text):
    czech, english = (Plan(load_config({"preset": preset, "corpus": str(text)})) for preset in ("czech", "text8"))
    assert czech.word_corpora[0].entry.language == czech.pas_corpora[0].entry.language == "cs"
    assert Planner(czech).main_lexicon().lexicon.kind == "combined"
    assert english.word_corpora[0].entry.tokeniser == "unicode"


@pytest.mark.parametrize(("corpus", "old", "new"), [("texts", "licence.txt", "part2.txt"), ("texts/{}", "a", "a.csv")])
def test_a_corpus_is_known_by_its_files_names_too(saved, corpus, old, new):
    def corpus_id(name):
        return Plan(load_config({"corpora": [{"source": corpus.format(name), "name": "mine"}]})).word_corpora[0].id

    file, before = saved("some words", f"texts/{old}"), corpus_id(old)
    file.rename(file.with_name(new))
    assert corpus_id(new) != before


def test_an_experiments_cuts_all_get_the_same_epochs(saved):
    corpus, cuts = saved("word " * 3_000_000), {"models": ["cbow"], "vary": {"max_words": [1000, None]}}
    cells = needs("experiments/size", corpus=str(corpus), experiments={"size": cuts}).cells
    assert [cell.group.runs[0].settings.epochs for cell in cells] == [2, 2]


def test_an_experiment_with_no_cut_has_the_whole_corpus_whatever_the_config_cuts():
    cuts = {"models": ["cbow"], "vary": {"max_words": [6000, None]}}
    cells = needs("experiments/size", max_words=4000, experiments={"size": cuts}).cells
    options = [cell.group.runs[0].corpus.provenance.settings["options"] for cell in cells]
    assert [one.get("max_words") for one in options] == [6000, None]


@pytest.mark.parametrize(("number", "folders"), [(1990_2000, ["1990_2000"]), (1.10, ["1.1", "1.10"]), (7, ["007"])])
def test_a_path_that_was_read_as_a_number_must_be_quoted(saved, number, folders):
    for folder in folders:
        saved("some words", f"{folder}/a.txt")
    advice = f"Put the path in quotes, or write it as ./{folders[-1]}"
    with pytest.raises(SynsemError, match=advice):
        load_config({"corpus": number})
    with pytest.raises(SynsemError, match=advice):
        planned(experiments={"a": {"models": ["cbow"], "vary": {"corpus": [number]}}})
    assert planner(corpus=folders[-1]).main_corpus.name == folders[-1]


def test_a_folder_may_be_named_by_a_plain_number(saved):
    saved("some words", "2025/a.txt")
    assert planner(corpus=2025).main_corpus.name == "2025"


def test_a_download_keeps_its_name():
    (source,) = planner(corpus="http://127.0.0.1/my%20reviews.csv.gz?raw=1").main_corpus.files.parts
    assert source.path.endswith("-my-reviews.csv.gz")


def test_only_the_papers_corpora_are_comparable(text):
    scaling = planned(preset="paper")["scaling"]
    corpora = [*scaling.planner.word_corpora, scaling.planner.pas_corpus]
    assert [corpus.paper for corpus in corpora] == ["17M", "120M", None, "BNC"]
    assert not any(cell.group.paper for cell in scaling.build.needs if cell.point["max_words"])
    for config in ({"corpus": str(text)}, {"sources": {"text8": {"sha256": "a" * 64}}}, {"tokeniser": "unicode"}):
        assert planner(preset="text8", **config).main_corpus.paper is None


def test_values_from_the_command_line_get_their_types():
    config = load_config({"sizes": ["10", "20"], "training": {"words": {"subsample": "1e-4"}}, "lowercase": "False"})
    assert (config.sizes, config.lowercase) == ([10, 20], False)
    assert table1.needs(Planner(Plan(config))).groups[0].runs[0].settings.subsample == 1e-4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_config_as_people_save_it(encoding):
    Path("my config.yaml").write_bytes("# café\r\n\r\npreset: text8\r\nseeds:\u00a02\r\n".encode(encoding))
    expected = load_config({"preset": "text8", "seeds": 2}).model_copy(update={"preset": "my config.yaml"})
    assert load_config({"preset": "my config.yaml"}) == expected


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"seed": 3}, "seed is a training setting|Did you mean 'seeds'"),
        ({"corpsu": "x"}, "Unknown config key 'corpsu'. Did you mean 'corpus'"),
        ({"window": 7}, r"training=\{words: \{window: 7\}\}"),
        ({"seeds": 0}, "seeds must be a whole number from 1 up, not 0"),
        ({"sizes": [10, 1]}, "sizes.1 is not valid"),
        ({"corpora": [{"source": "sample", "epoch": 2}]}, "Did you mean 'epochs'"),
        ({"training": {"glove": {"tie": 1}}}, "It is for cbsowm"),
        ({"training": {"cbow": {"dim": "many"}}}, "dim must be a whole number"),
        ({"corpus": "no such file"}, "corpus: no such file does not exist"),
        ({"lexicon": "celex"}, "set `celex`"),
        ({"preset": "papre"}, "Did you mean 'paper'"),
        ({"training": {"words": {"negatives": 9}}}, "training.words.negatives has no effect: it needs"),
        ({"training": {"glove-best": {"dim": 7}}}, "training.glove-best has no effect"),
        ({"celex": "."}, "set lexicon to celex"),
        ({"lexicon_columns": "lemma,form"}, "lexicon_columns has no effect on the lexicon inflect"),
        ({"larger_pas_corpus": {"source": "sample"}}, "larger_pas_corpus has the name of pas_corpus"),
        ({"parser_gpu": True}, "parser_gpu is for stanza"),
        ({"similarity_columns": "word1,word2,score"}, "Name one there"),
        ({"corpora": [{"source": "sample", "sha256": "a" * 64}]}, "sha256 is for a URL"),
    ],
)
def test_a_bad_config_names_its_key(config, message):
    with pytest.raises(SynsemError, match=message):
        planned(**config)


def test_hub_models_are_planned_by_name_with_no_network():
    modern = planned(modern=["hf:one/tiny", "hf:one/small@v2"], external={"mine": "hf:one/tiny"})["modern"]
    tiny, small, *_ = modern.build.needs.groups
    assert (tiny.model, small.model) == ("tiny", "small@v2") and len(modern.planner.plan.sources.hub_models) == 2
    assert modern.planner.external(["analogy"])[0].path == tiny.path
    assert [group.model for group in needs("modern", modern=["hf:a/x", "hf:b/x"]).groups[:2]] == ["hf:a/x", "hf:b/x"]
    with pytest.raises(SynsemError, match="hf:OWNER/NAME"):
        planned(modern=["hf:a b"])


def test_a_file_of_your_own_is_a_layer_under_the_command_line(saved):
    preset = saved("training: {words: {window: 7}, pas: {dim: 9, batch: 5}}", "mine.yaml")
    training = load_config({"preset": str(preset), "training": {"pas": {"dim": 20}}}).training
    assert training == {"words": {"window": 7}, "pas": {"dim": 20, "batch": 5}}


def test_an_experiment_finds_a_listed_corpus_by_the_name_that_tables_give_it(saved):
    corpora = [{"source": "sample"}, {"source": str(saved("some words", "b.txt")), "epochs": 2}]
    (cell,) = needs(
        "experiments/a", corpora=corpora, experiments={"a": {"models": ["cbow"], "vary": {"corpus": ["b"]}}}
    ).cells
    assert cell.group.runs[0].settings.epochs == 2
