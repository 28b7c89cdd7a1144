import json
import subprocess
import sys

import pytest

import synsem
from synsem.cli.main import main


@pytest.mark.parametrize("command", main.commands)
def test_each_help_has_an_example(run, command):
    assert f"synsem {command} " in run(command, "--help").partition("Example:")[2]


def test_help_imports_nothing_heavy():
    code = "import sys, synsem.cli.main; print({'numpy', 'numba', 'snakemake', 'yaml'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_tokenise_split_and_pas(run, tmp_path, trees):
    (tmp_path / "a").write_text("Héllo,  World!\n\nBye")
    assert run("tokenise", tmp_path / "a") == "héllo world\nbye\n"
    assert run("split", "went", "news", "--lexicon", "inflect") == "went\tgo\ted\nnews\tnews\t-NULL-\n"
    first = [line.split("\t") for line in run("pas", trees).splitlines()[:4]]
    assert {(row[0], row[1], row[4] == "-") for row in first} == {
        ("1", "adj_arg1", True),
        ("1", "noun_arg1", True),
        ("1", "verb_arg12", False),
        ("1", "prep_arg12", False),
    }


def test_train_is_quiet_in_a_pipe_and_takes_its_settings(run, text, tmp_path):
    assert (
        run(
            "train",
            "cbom",
            text,
            "--out",
            tmp_path / "m",
            "--dim",
            9,
            "--no-shrink-window",
            "--lexicon",
            "inflect",
            "--recipe",
            "paper",
        )
        == ""
    )
    info = {row["key"]: row["value"] for row in json.loads(run("info", tmp_path / "m", "--as", "json"))}
    assert (info["dimensions"], info["settings.shrink_window"], info["corpus.tokens"]) == (9, False, 80_000)
    run("export", tmp_path / "m", tmp_path / "half.bin", "--space", "syntactic")
    assert synsem.load(tmp_path / "half.bin").vectors.shape == (info["words"], 3)


def test_the_help_of_train_starts_with_the_main_flags_and_shows_one_models_defaults(run):
    every, own = (" ".join(run("train", *model, "--help").split()) for model in ([], ["glove"]))
    assert every.index("--epochs") < every.index("Reading the text") < every.index("--tie")
    assert "[default: 10; 2 for csow; 15 for glove]" in every and "[only cbsowm]" in every
    assert "context. [default: 15]" in own and not {"--tie", "--lexicon", "--parser"} & set(own.split())


@pytest.mark.parametrize(
    ("model", "flags", "message"),
    [
        ("cbow", ["--lexicon", "inflect"], "no use for lexicon. Leave it out, or train one of cbom, cbsowm"),
        ("cbow", ["--parser", "stanza"], "no use for parser"),
        ("pas-lblm", ["--no-lowercase"], "no use for lowercase"),
        ("cbom", ["--lexicon", "inflect", "--lexicon-columns", "lemma,form"], "no use for lexicon_columns"),
        ("cbom", ["--language", "cs", "--lexicon", "simplemma", "--max-suffix", "2"], "no use for max_suffix"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(run, text, tmp_path, model, flags, message):
    assert message in run("train", model, text, "--out", tmp_path / "model", *flags, "--recipe", "paper", status=1)


def test_a_tilde_is_the_home_folder(text, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    synsem.train("cbow", text, "~/first", dim=4, recipe="paper")
    synsem.train("cbow", text, "~/second", start_from="~/first")
    assert (home / "second/model.json").exists() and not (tmp_path / "~").exists()


def test_queries_in_each_style(run, cbsowm, clblm):
    assert (
        run("similarity", cbsowm, "dog", "dogs", "--space", "semantic") == "first\tsecond\tcosine\ndog\tdogs\t1.0000\n"
    )
    assert (
        run("neighbours", cbsowm, "dog", "--space", "semantic", "-n", 1, "--as", "table")
        == "word  cosine\ndogs  1.0000\n"
    )
    answers = json.loads(run("analogy", cbsowm, "walks", "walked", "paints", "--method", "equation12", "--as", "json"))
    assert answers[0]["word"] == "painted"
    assert len(run("neighbours", clblm, "old king", "-n", 4).splitlines()) == 6  # with the reading


def test_evaluate_takes_outside_vectors_and_own_tests(run, cbsowm, tmp_path):
    (tmp_path / "q").write_text("walks,walked,paints,painted\nwalks,walked,flies,flew\n")
    run("export", cbsowm, tmp_path / "out.vec")
    rows = json.loads(run("evaluate", cbsowm, tmp_path / "out.vec", "--analogies", tmp_path / "q", "--as", "json"))
    offsets = [(row["value"], row["used"], row["total"]) for row in rows if row["metric"] == "offsets"]
    assert offsets[0] == offsets[1] and offsets[0][1:] == (1, 2)
    assert "\twordsim353\trho\t" in run("evaluate", cbsowm)


def test_info_lists_resources_and_extras(run, monkeypatch, tmp_path):
    monkeypatch.setenv("SYNSEM_MIRROR", str(tmp_path))
    (tmp_path / "text8.zip").touch()
    listing = run("info")
    assert "resource\ttext8\tpresent" in listing and "extra\tslurm" in listing


def test_errors_are_one_line(run, cbsowm, tmp_path):
    for arguments in (("neighbours", cbsowm, "dogg"), ("tokenise", tmp_path / "none"), ("export", cbsowm, "x.csv")):
        message = run(*arguments, status=1)
        assert message.startswith("Error: ") and message.count("\n") == 1
