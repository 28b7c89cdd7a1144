"""The config, and which work a change of each setting reaches."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from synsem import SynsemError
from synsem.common.options import choices
from synsem.models.model import all_settings, model_named, models, models_with
from synsem.pipeline.config import load_config
from synsem.pipeline.inputs import declarable
from synsem.pipeline.runs import Plan


def resolve(model, *arguments):
    return model_named(model).resolve(*arguments)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def runs(**config):
    plan = Plan(load_config({"models": [name for name, model in models().items() if not model.parsed]} | config))
    rows = plan.rows["table1"] + plan.rows["phrases"] + plan.rows["tuples"]
    return {run.id: run for _, run in rows if run.corpus.kind == "text" or run.id.count("pas-")}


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
    assert {run.settings["model"] for key, run in after.items() if key not in before} == set(using)


def test_a_model_is_trained_once_for_all_that_need_it():
    plan = Plan(load_config({"keep_sweep_models": False}))
    table, sweep, angles = (dict(plan.rows[name])["cbow"] for name in ("table1", "sweep", "angles"))
    assert table is sweep and table.path.startswith("results/models/")
    assert any(run is angles for _, run in plan.rows["sweep"]) and angles.path.startswith("results/sweep/")


def test_the_best_recipe_adds_rows_and_changes_none():
    paper, best = Plan(load_config({})), Plan(load_config({"recipe": "best"}))
    for name, label in (("table1", "cbsowm-best"), ("table3", "pas-clblm-best")):
        *kept, (added, run) = best.rows[name]
        assert [run.id for _, run in kept] == [run.id for _, run in paper.rows[name]]
        assert added == label and run.settings == resolve(label.removesuffix("-best"), "best")


def test_only_its_own_label_changes_what_the_best_recipe_names():
    training = {"words": {"dim": 30, "output": "hierarchical", "tie": 20}, "cbsowm-best": {"epochs": 2}}
    rows = dict(Plan(load_config({"training": training})).rows["word_recipes"])
    assert rows["cbsowm-best"].settings == resolve("cbsowm", "best", {"dim": 30, "epochs": 2})
    assert (rows["cbsowm"].settings["epochs"], rows["cbsowm"].settings["tie"]) == (5, 20)
    control = rows["lexicon-only-best"].settings
    assert (control["epochs"], control["dim"], control["syntactic_weight"]) == (0, 30, 1)


@pytest.mark.parametrize(("model", "search"), [("cbsowm", "word_search"), ("pas-clblm", "phrase_search")])
def test_the_search_leads_from_the_papers_recipe_to_the_best(model, search):
    rows = Plan(load_config({})).rows[search]
    held_out = {"held_out": 50} if model == "pas-clblm" else {}
    steps = [run.settings for name, run in rows if not name.startswith("(")]
    assert (steps[0], steps[-1]) == (resolve(model, "paper", held_out), resolve(model, "best", held_out))
    assert len({run.id for _, run in rows}) == len(rows)


def test_passes_and_lexicon_belong_to_the_corpus(text):
    for config, expected in (({}, (5, "inflect")), ({"corpus": str(text)}, ("enough", "wordnet"))):
        run = dict(Plan(load_config(config)).rows["table1"])["cbom"]
        assert (run.settings["epochs"], run.lexicon.lexicon.kind) == expected


def test_own_text_keeps_the_presets_language_and_not_its_tokeniser(text):
    czech, english = (Plan(load_config({"preset": preset, "corpus": str(text)})) for preset in ("czech", "text8"))
    assert czech.word_corpora[0].entry.language == czech.pas_corpus.entry.language == "cs"
    assert dict(czech.rows["table1"])["cbom"].lexicon.lexicon.kind == "combined"
    assert english.word_corpora[0].entry.tokeniser == "unicode"


@pytest.mark.parametrize(("corpus", "old", "new"), [("texts", "licence.txt", "part2.txt"), ("texts/{}", "a", "a.csv")])
def test_a_corpus_is_known_by_its_files_names_too(saved, corpus, old, new):
    def corpus_id(name):
        return Plan(load_config({"corpora": [{"source": corpus.format(name), "name": "mine"}]})).word_corpora[0].id

    file, before = saved("some words", f"texts/{old}"), corpus_id(old)
    file.rename(file.with_name(new))
    assert corpus_id(new) != before


def test_an_experiments_cuts_all_get_the_same_passes(saved):
    corpus, cuts = saved("word " * 3_000_000), {"models": ["cbow"], "vary": {"max_words": [1000, None]}}
    cells = Plan(load_config({"corpus": str(corpus), "experiments": {"size": cuts}})).experiments["size"]
    assert [run.settings["epochs"] for cell in cells for _, run in cell.rows] == [2, 2]


def test_a_download_keeps_its_name():
    plan = Plan(load_config({"corpus": "http://127.0.0.1/my%20reviews.csv.gz?raw=1"}))
    assert plan.inputs.resources[plan.word_corpora[0].source.resource]["file"].endswith("-my-reviews.csv.gz")


def test_only_the_papers_corpora_are_comparable(text):
    plan = Plan(load_config({"preset": "paper"}))
    assert [corpus.paper for corpus in [*plan.word_corpora, plan.pas_corpus]] == ["17M", "120M", None, "BNC"]
    assert not any(run.corpus.paper for cell in plan.scaling if cell.point["max_words"] for _, run in cell.rows)
    for config in ({"corpus": str(text)}, {"sources": {"text8": {"sha256": "a" * 64}}}, {"tokeniser": "unicode"}):
        assert Plan(load_config({"preset": "text8"} | config)).word_corpora[0].paper is None


def test_values_from_the_command_line_get_their_types():
    config = load_config({"sizes": ["10", "20"], "training": {"words": {"subsample": "1e-4"}}, "lowercase": "False"})
    assert (config.sizes, config.lowercase) == ([10, 20], False)
    assert Plan(config).rows["table1"][0][1].settings["subsample"] == 1e-4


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
        ({"parser_gpu": True}, "parser_gpu is for stanza"),
        ({"similarity_columns": "word1,word2,score"}, "Name one there"),
        ({"corpora": [{"source": "sample", "sha256": "a" * 64}]}, "sha256 is for a URL"),
    ],
)
def test_a_bad_config_names_its_key(config, message):
    with pytest.raises(SynsemError, match=message):
        Plan(load_config(config))


def test_runs_that_start_together_make_the_same_link(tmp_path):
    names = [f"link{number // 8}" for number in range(400)]
    with ThreadPoolExecutor(8) as pool:
        links = set(pool.map(lambda name: declarable(tmp_path / "text", name), names))
    assert {Path(link).resolve() for link in links} == {tmp_path / "text"}
    assert len(list(Path(".snakemake/synsem-links").iterdir())) == len(links) == 50


def test_hub_models_are_planned_by_name_with_no_network():
    plan = Plan(load_config({"modern": ["hf:one/tiny", "hf:one/small@v2"], "external": {"mine": "hf:one/tiny"}}))
    assert list(dict(plan.modern)) == ["tiny", "small@v2"] and len(plan.inputs.hub_models) == 2
    assert plan.external[0][1].outside == plan.modern[0][1].outside
    assert list(dict(Plan(load_config({"modern": ["hf:a/x", "hf:b/x"]})).modern)) == ["hf:a/x", "hf:b/x"]
    with pytest.raises(SynsemError, match="hf:OWNER/NAME"):
        Plan(load_config({"modern": ["hf:a b"]}))
