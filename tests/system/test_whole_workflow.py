"""From raw text to the report, and then a matrix of changes against the jobs that each one plans."""

import itertools
import json
import os
import re
import shutil
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from miniatures import bracketed_trees, downloaded_ratings

import synsem
from synsem.exchange.vector_files import write_vectors
from synsem.io.downloads import packaged
from synsem.io.tsv import read_frame
from synsem.morphology.lexicons import build
from synsem.morphology.segmentation import write_splits
from synsem.papers.studies.search import candidates
from synsem.text.prose import paragraphs

pytestmark = pytest.mark.system

ROOT = Path(__file__).parents[2]
RELEASE = json.loads((ROOT / "tests/stored/documented.json").read_text())
OUTSIDE = "my <b>own</b> & $x_1$"


def spying(notes, project=ROOT):
    """The environment in which each job lists, under `notes`, the data files that it read and did not declare."""
    notes.mkdir(exist_ok=True)
    return {"PYTHONPATH": f"{project / 'src'}:{Path(__file__).with_name('spy')}", "SYNSEM_SPY": str(notes)}


def undeclared(notes):
    return {
        (job.name.partition("-")[0], Path(path).name)
        for job in notes.iterdir()
        for path in job.read_text().splitlines()
    }


@pytest.fixture(scope="module")
def built(workflow, tmp_path_factory):
    if not (parser := os.environ.get("SYNSEM_SPACY_MODEL")):
        pytest.skip("SYNSEM_SPACY_MODEL does not name spaCy's model")
    folder = tmp_path_factory.mktemp("whole")
    (folder / "my {text}.txt").write_text("\n".join(itertools.islice(paragraphs(packaged("sample")), 300)))
    (folder / "bank.mrg").write_text(bracketed_trees())
    write_splits(build("inflect"), folder / "lexicon.tsv")
    outside = synsem.train("cbow", folder / "my {text}.txt", dim=5, min_count=1, recipe="paper")
    write_vectors(outside.words, outside.vectors, folder / "outside.bin")
    sources = downloaded_ratings(folder)
    config = {
        "corpus": "my {text}.txt",
        "lexicon": "lexicon.tsv",
        "parser_model": parser,
        "treebank": "bank.mrg",
        "shards": 2,
    }
    config |= {"sources": sources, "sizes": [8], "orthogonality_dim": 8, "wide_dim": 20, "keep_sweep_models": False}
    config |= {
        "training": {"words": {"dim": 8, "min_count": 1}, "pas": {"dim": 8}},
        "external": {OUTSIDE: "outside.bin"},
    }
    config |= {"similarities": {"mine": "resources/downloads/men"}}
    (folder / "mine.json").write_text(json.dumps(config))
    workflow(folder, "--configfile", "mine.json", env=spying(folder / "reads"))
    return folder


def table(built, name):
    return pd.read_csv(built / f"results/{name}.tsv", sep="\t")


def test_every_artefact_of_both_papers(built):
    for name in ("table1", *(f"table{n}" for n in range(3, 9)), "claims"):
        assert len(table(built, name)) and r"\begin{tabular}" in (built / f"results/{name}.tex").read_text()
        assert "my {text}" in (built / f"results/{name}.md").read_text()
    for number in range(3, 9):
        assert (
            len(table(built, f"figure{number}")) and (built / f"results/figure{number}.pdf").read_bytes()[:4] == b"%PDF"
        )
    for name in ("table3", "table4", "table5", "table6"):
        assert not table(built, name).duplicated(["model", "task"]).any()
        ours = table(built, name).query("kind == 'computed'")
        assert (ours["ci_low"] <= ours["ci_high"]).all() and ours["rho"].between(-1, 1).all()
    assert set(table(built, "claims")["verdict"]) == {"needs more seeds", "not tested on this corpus"}


def test_outside_vectors_and_own_tests_are_added(built):
    for name in ("table1", "table3", "table4", "figure3", "figure4"):
        assert OUTSIDE in set(table(built, name)["model"])
    assert table(built, "table1")["similarity_mine"].notna().all()


def test_the_report_is_self_contained_and_escapes_users_text(built, workflow):
    page = (built / "results/report.html").read_text()
    assert page.index('id="claims"') < page.index('id="ms15"') and "<b>own" not in page and "&lt;b&gt;own" in page
    assert set(re.findall(r'(?:src|href)="(.)', page)) == {"#", "d"} and page.count("data:image/png") > 6
    workflow(built, "--report", "snakemake.html", "--configfile", "mine.json")
    assert "Table 5: rho with more" in (built / "snakemake.html").read_text()


def test_sweep_models_are_discarded(built):
    assert list((built / "results/scores").glob("*/cbsowm-d8-*/pos-*/scores.json"))
    assert not list((built / "results/sweep").glob("*/*-d8-*"))


def test_no_job_used_more_memory_than_it_asked_for(built):
    uses = [json.loads(path.read_text())["use"] for path in (built / "results/provenance").rglob("*.json")]
    assert len(uses) > 100 and not [use for use in uses if use["peak_mb"] > use["mem_mb"]]


def test_every_job_declares_all_the_data_that_it_reads(built):
    assert len(list((built / "reads").iterdir())) > 100 and not undeclared(built / "reads")


def test_an_undeclared_read_would_be_seen(project, workflow, text, tmp_path):
    catalogue = project / "src/synsem/papers/catalogue.py"
    catalogue.write_text(catalogue.read_text().replace(' | {"published": quoted}', ""))
    config = ["--config", f"corpus={text}", "models=[lexicon-only]", "lexicon=inflect"]
    workflow(tmp_path, "results/table1.tsv", *config, project=project, env=spying(tmp_path / "reads", project))
    assert undeclared(tmp_path / "reads") == {("table1", "published.tsv")}


def test_the_columns_that_the_docs_show_stay(built):
    for name, columns in RELEASE["columns"].items():
        if name not in ("search", "recipes"):
            assert set(columns) <= set(table(built, name).columns), name


@pytest.fixture
def planned(built, workflow, project, tmp_path):
    """The jobs that a dry run plans, by rule, and the models among them, after changes to a copy of the code.

    `edit` is a file with a text in it and its replacement, or a file alone, which gets one more statement.
    `upgrade` is a package that then seems to be installed in another version.
    """

    def plan(*settings, edit=None, upgrade=None, target="results/report.html"):
        if edit:
            name, old, new = (edit, "", "") if isinstance(edit, str) else edit
            path = project / ("" if name.startswith("workflow/") else "src/synsem") / name
            assert old in path.read_text()
            path.write_text(path.read_text().replace(old, new, 1) if old else path.read_text() + "EDITED = True\n")
        if upgrade:
            (metadata := project / f"src/{upgrade}-99.dist-info").mkdir()
            (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {upgrade}\nVersion: 99\n")
        own = ["--config", *settings] * bool(settings)
        output = workflow(built, target, "-n", "--configfile", "mine.json", *own, project=project)
        trained = re.findall(r"^    output: results/(?:models|sweep)/[^/]+/(\S+?)-d\d+-s\d+", output, re.MULTILINE)
        return Counter(re.findall(r"^(?:local)?rule (\w+):", output, re.MULTILINE)), Counter(trained)

    return plan


READING = {"unpack_corpus", "count_words", "encode", "prose", "parse", "extract_structures"}
PAS = {"pas-lblm", "pas-clblm-tuples", *(f"pas-clblm-{f}-{k}" for f in ("add", "wadd") for k in ("l", "nl"))}
WINDOWED = {"cbow", "cbsow", "cbom", "cbsowm", "skipgram"}


HARMLESS = {
    "another installation": None,
    "a comment": ("kernels/cbow.py", "\nimport ", "\n# A remark.\nimport "),
    "a comment in a script": ("workflow/scripts/train.py", "\nwith job", "\n# A remark.\nwith job"),
    "a docstring": ("kernels/pas.py", '"""', '"""In other words: '),
    "reformatting": ("kernels/prefetch.py", "WORDS_AHEAD = 4", "WORDS_AHEAD = (\n    4\n)"),
    "the command line": "cli/querying.py",
}


@pytest.mark.parametrize("edit", HARMLESS.values(), ids=list(HARMLESS))
def test_harmless_edits_rerun_nothing(planned, edit):
    assert planned(edit=edit) == ({}, {})


@pytest.mark.parametrize("module", ["papers/ms15/table1.py", "evaluation/analogy.py", "vectors/cosines.py"])
def test_tables_scoring_and_queries_retrain_nothing(planned, module):
    rules, trained = planned(edit=module, target="results/table1.tsv")
    assert "table1" in rules and not trained and not set(rules) & READING


@pytest.mark.parametrize("change", [{"edit": "pas/structures/rules.py"}, {"upgrade": "numpy"}], ids=str)
def test_extraction_rules_and_numpy_never_parse_again(planned, change):
    rules, trained = planned(**change)
    assert set(trained) >= PAS and not {"prose", "parse"} & set(rules)


def test_a_new_version_of_the_parser_parses_again_and_one_of_the_other_parser_does_not(planned):
    assert planned(upgrade="stanza") == ({}, {})
    assert planned(upgrade="spacy")[0]["parse"] == 2


def test_a_new_model_for_the_parser_parses_again(planned, tmp_path):
    model = shutil.copytree(os.environ["SYNSEM_SPACY_MODEL"], tmp_path / "model")
    (model / "meta.json").write_text('{"version": "99"}')
    assert planned(f"parser_model={model}")[0]["parse"] == 2


def test_a_new_version_of_the_installed_parser_model_parses_again(project, workflow, saved, tmp_path):
    model = Path(os.environ.get("SYNSEM_SPACY_MODEL") or pytest.skip("SYNSEM_SPACY_MODEL is not set"))
    (project / "src/en_core_web_sm").symlink_to(model)
    metadata = saved(
        "Metadata-Version: 2.1\nName: en_core_web_sm\nVersion: 1\n", "project/src/en_core_web_sm-1.dist-info/METADATA"
    )
    arguments = ["results/structures.tsv", "--config", f"corpus={saved('Heavy rain caused car accidents today.')}"]
    workflow(tmp_path, *arguments, project=project)
    assert "Nothing to be done" in workflow(tmp_path, "-n", *arguments, project=project)
    metadata.write_text(metadata.read_text().replace("Version: 1\n", "Version: 2\n"))
    assert "rule parse:" in workflow(tmp_path, "-n", *arguments, project=project)


def test_threads_and_memory_budgets_rerun_nothing(planned):
    assert planned("threads=1", "glove_memory_mb=7") == ({}, {})


def test_a_tables_code_trains_and_scores_nothing(planned):
    rules, _ = planned(edit="papers/h14/table5.py")
    assert "table5" in rules and not set(rules) & (READING | {"train", "train_and_discard", "score"})


def test_a_kernel_reruns_the_models_and_reads_no_text(planned):
    rules, trained = planned(edit="kernels/cbow.py")
    assert set(trained) > WINDOWED and "claims" in rules and not set(rules) & READING


def test_a_reader_reruns_the_corpus_although_its_files_were_temporary(planned):
    rules, trained = planned(edit="text/tokenisers.py")
    assert "count_words" in rules and "cbow" in trained


@pytest.mark.parametrize(
    ("setting", "models", "rule"),
    [
        ("lexicon=inflect", {"cbom", "cbsowm"}, "lexicon"),
        ("training={cbsowm: {tie: 0.2}}", {"cbsowm"}, "figure7"),
        ("training={glove: {window: 10}}", {"glove"}, "cooccurrences"),
        ("training={pas: {negatives: 5}}", PAS, "table7"),
        ("recipe=best", {"pas-clblm-add-l"}, "table3"),
        ("noun_verb_ratings=resources/downloads/men", {"cbsow", "cbom", "cbsowm"}, "figure5"),
    ],
)
def test_a_setting_reruns_what_depends_on_it(planned, setting, models, rule):
    rules, trained = planned(setting)
    assert set(trained) == models and rule in rules and not set(rules) & READING


def test_one_more_size_or_seed_adds_only_its_own_jobs(planned):
    assert planned("sizes=[8,12]")[1] == dict.fromkeys(["cbow", "cbsow", "cbsowm"], 1) | {"cbom": 2}
    assert planned("seeds=2", target="results/table1.tsv")[1] == dict.fromkeys([*WINDOWED, "glove"], 1) | {"cbom": 2}


@pytest.mark.parametrize(
    ("file", "models"), [("lexicon.tsv", {"cbom", "cbsowm"}), ("my {text}.txt", {*WINDOWED, "glove", *PAS})]
)
def test_a_file_is_known_by_its_contents_not_its_time(planned, built, file, models):
    path = built / file
    before, stat = path.read_text(), path.stat()
    try:
        path.write_text(before.replace("states", "statez"))
        os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
        assert set(planned()[1]) == models
    finally:
        path.write_text(before)
    assert planned() == ({}, {})


def test_another_preset_and_back_retrains_nothing(planned, built, workflow):
    workflow(built, "results/table1.tsv", "--config", "models=[lexicon-only]")
    assert set(table(built, "table1")["corpus"]) == {"sample"}
    assert planned() == ({"table1": 1, "report": 1}, {})


def test_the_best_recipe_is_searched_compared_and_added_to_the_tables(built, workflow):
    """This changes the folder, so it comes last."""
    names = ("search", "recipes", "table1", "table3", "table4")
    targets = [*(f"results/{name}.tsv" for name in names), "results/pages", "results/tasks/pos.tsv"]
    workflow(built, *targets, "--configfile", "mine.json", "--config", "recipe=best", env=spying(built / "reads"))
    assert not undeclared(built / "reads")
    assert all(set(RELEASE["columns"][name]) <= set(table(built, name).columns) for name in names)
    search = read_frame(built / "results/search.tsv").query("metric in ('men', 'structures')")
    assert search["value"].notna().all() and set(search["metric"]) == {"men", "structures"}
    assert list(search.query("model == 'cbsowm'")["candidate"]) == [one.name for one in candidates("cbsowm")]
    assert {"cbsowm", "cbsowm-best", "lexicon-only-best", "pas-clblm-best", OUTSIDE} < set(
        table(built, "recipes")["model"]
    )
    for name, row in (("table1", "cbsowm-best"), ("table3", "pas-clblm-best"), ("table4", "pas-clblm-best")):
        assert row in set(table(built, name)["model"]) and "best recipe" in (built / f"results/{name}.md").read_text()
