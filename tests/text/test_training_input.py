"""What `train` takes as a corpus, and how it guards its folders."""

import resource
import subprocess
import sys

import pandas as pd
import pytest

import synsem
from synsem import SynsemError
from synsem.corpus.store import read_vocabulary
from synsem.training import train

TEXTS = ["The heron ate the eel.", "The eel saw the heron!"] * 20
QUICK = {"recipe": "paper", "dim": 4, "epochs": 1, "subsample": 0}


def counted(model):
    return dict(zip(*read_vocabulary(model / "vocabulary.tsv"), strict=True))


def test_paths_strings_and_lists_of_words_give_the_same_model(saved, tmp_path):
    files = [saved("\n".join(TEXTS[:9]), "texts/a.txt"), saved("\n".join(TEXTS[9:]), "texts/b.txt")]
    words = (text.lower()[:-1].split() for text in TEXTS)
    corpora = [tmp_path / "texts", iter(files), list(map(str, files)), TEXTS, pd.Series(TEXTS), words]
    first, *others = (
        synsem.train("cbow", corpus, tmp_path / str(n), max_words=198, **QUICK) for n, corpus in enumerate(corpora)
    )
    assert counted(tmp_path / "0") == {"the": 79, "eel": 40, "heron": 39, "ate": 20, "saw": 20}
    assert all((other.vectors == first.vectors).all() for other in others)


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        (["The eel", None], "Document 2 is of type NoneType"),
        ([b"The eel"], "Document 1 is of type bytes"),
        ([{"text": "The eel"}], "Document 1 is of type dict"),
        ([[["The", "eel"]]], "Document 1 has the token"),
        (pd.DataFrame({"text": TEXTS}), "of type DataFrame"),
        (["the", "eel", "saw"] * 9, "hold one word each"),
        (7, "of type int"),
        (["mistyped.txt", "other.txt"], "mistyped.txt does not exist"),
    ],
    ids=range(8),
)
def test_anything_else_is_a_clear_error(corpus, message):
    with pytest.raises(SynsemError, match=message):
        synsem.train("cbow", corpus, **QUICK)


@pytest.mark.parametrize(
    ("corpus", "option"),
    [(TEXTS, {"field": "body"}), (TEXTS, {"encoding": "cp1250"}), ([["an", "eel"]] * 9, {"tokeniser": "text8"})],
)
def test_an_option_that_documents_cannot_take_is_refused(corpus, option):
    with pytest.raises(SynsemError, match=f"option {next(iter(option))} would be ignored"):
        synsem.train("cbow", corpus, **option, **QUICK)


def test_a_model_inside_its_corpus_is_not_read(saved, tmp_path):
    saved("\n".join(TEXTS), "texts/a.txt")
    for _ in range(2):
        synsem.train("cbow", tmp_path / "texts", tmp_path / "texts/model", min_count=1, **QUICK)
        assert sum(counted(tmp_path / "texts/model").values()) == 200


def test_a_second_run_into_the_same_folder_is_refused(tmp_path, monkeypatch):
    alone, fit = synsem.train("cbow", TEXTS, **QUICK), train.fit

    def fit_after_an_intruder(*arguments, **keywords):
        with pytest.raises(SynsemError, match="Another process is training"):
            synsem.train("cbow", ["other words entirely"] * 9, tmp_path / "model", **QUICK)
        fit(*arguments, **keywords)

    monkeypatch.setattr(train, "fit", fit_after_an_intruder)
    assert (synsem.train("cbow", TEXTS, tmp_path / "model", **QUICK).vectors == alone.vectors).all()
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


@pytest.mark.parametrize("out", ["file.txt/sub", "file.txt/sub/sub"])
def test_a_folder_below_a_file_is_a_clear_error(out, saved, tmp_path):
    saved("Kept", "file.txt")
    with pytest.raises(SynsemError, match="Could not make"):
        synsem.train("cbow", TEXTS, tmp_path / out, **QUICK)


def test_a_limit_on_addresses_gives_one_line(saved, tmp_path):
    corpus = saved(" ".join(map(str, range(4000))))
    done = subprocess.run(
        [sys.executable, "-m", "synsem", "train", "cbow", corpus, "--out", "m", "--dim", "100000", "--min-count", "1"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30)),
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "Lower dim" in done.stderr


def test_a_pas_model_reads_standard_input_in_the_named_encoding(trees, tmp_path):
    command = [sys.executable, "-m", "synsem", "train", "pas-lblm", "-", "--out", tmp_path / "m", "--dim", "4"]
    text = trees.read_text().replace("dog", "пёс")
    subprocess.run([*command, "--encoding", "cp1251", "--max-words", "700"], input=text.encode("cp1251"), check=True)
    counts = counted(tmp_path / "m")
    assert "пёс_NN" in counts and sum(counts.values()) <= 700
