"""Other languages than English, on invented text."""

import itertools
import json
import sys
import tarfile

import numpy as np
import pandas as pd
import pytest
import simplemma
from miniatures import downloaded_ratings

import synsem
from synsem import SynsemError, UnknownWordError
from synsem.common.languages import LANGUAGES
from synsem.io import downloads
from synsem.morphology.affixes import affixes
from synsem.morphology.learned import learned
from synsem.morphology.lemmatised import lemmatised
from synsem.morphology.segmentation import read_splits
from synsem.papers.ms15 import table1
from synsem.papers.planner import Planner
from synsem.pipeline.config import load_config
from synsem.pipeline.plan import Plan

# For each script: the letters of its invented stems, and their endings.
SCRIPTS = {
    "Latin": ("bkmt", "aeo", ["", "ů", "ích", "ý"]),
    "Cyrillic": ("бкмт", "аео", ["", "ы", "ях", "ю"]),
    "Greek": ("βκμτ", "αεο", ["", "ης", "ων", "ι"]),
    "Devanagari": ("बकमत", "ािु", ["", "ने", "सो", "री"]),
    "Hangul": ("가나다라", ["", "마", "바"], ["", "는", "에서", "를"]),
}
SMALL = {"recipe": "paper", "dim": 24, "epochs": 1, "min_count": 1}


def stems(script):
    consonants, vowels, _ = SCRIPTS[script]
    return [
        "".join(letters) for letters in itertools.product(consonants, vowels, consonants, vowels[:1], consonants[0])
    ]


def invented(script, without=()):
    words = [stem + ending for stem in stems(script) for ending in SCRIPTS[script][2] if stem + ending not in without]
    return [" ".join(np.random.default_rng(seed).permutation(words)) for seed in range(5)]


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_learned_lexicon_finds_the_suffixes_and_builds_a_form_that_was_never_seen(script):
    (stem, other, *_), (_, ending, *_) = stems(script), SCRIPTS[script][2]
    model = synsem.train("cbom", invented(script, without=[stem + ending]), lexicon="learned", **SMALL)
    with pytest.raises(UnknownWordError, match="build=True"):
        model[stem + ending]
    expected = [*model.vector(stem, "semantic"), *model.vector(other + ending, "syntactic")]
    assert model.vector(stem + ending, build=True).tolist() == expected
    assert model.vector(other, "syntactic").tolist() != model.vector(other + ending, "syntactic").tolist()
    with pytest.raises(UnknownWordError):
        model.vector("☃☃", build=True)  # no known word has any of its letters


@pytest.mark.parametrize("words", [[], ["a"], ["walk", "walks"], ["1990s", "1990", "1980s", "1980", "1970s", "1970"]])
def test_nothing_is_learned_from_too_little(words):
    assert learned(words, 4) == {}


def test_the_stored_lexicon_trains_the_same_model_again(tmp_path, run):
    first = synsem.train("cbsowm", invented("Greek"), tmp_path / "m", lexicon="learned", **SMALL)
    again = synsem.train("cbsowm", invented("Greek"), lexicon=tmp_path / "m/morphology.tsv", **SMALL)
    assert again.vectors.tolist() == first.vectors.tolist()
    assert "--model" in run("split", "word", "--lexicon", "learned", status=1)


@pytest.mark.parametrize(
    ("form", "lemma", "added"),
    [
        ("häuser", "haus", ("", "er")),
        ("räder", "rad", ("", "er")),
        ("gespielt", "spielen", ("ge", "t")),
        ("aufgemacht", "aufmachen", ("ge", "t")),
        ("spielten", "spielen", ("", "ten")),
        ("sang", "singen", ("", "")),
        ("отца", "отец", ("", "а")),
        ("nejmladší", "mladý", ("nej", "ší")),
        ("went", "go", ("", "went")),
    ],
)
def test_what_a_form_adds_to_its_lemma(form, lemma, added):
    assert affixes(form, lemma) == added


def test_german_forms_share_their_suffixes(run):
    rows = run("split", "Häuser", "kinder", "haus", "gespielt", "gemacht", "--language", "de").splitlines()
    shown = " ".join("+".join(row.split("\t")[1:]) for row in rows)
    assert shown == "haus+er kind+er haus+-NULL- spielen+ge-t machen+ge-t"


def test_every_listed_dictionary_exists():
    supported = simplemma.strategies.dictionaries.dictionary_factory.SUPPORTED_LANGUAGES
    assert {language.dictionary for language in LANGUAGES.values()} - {None} <= supported


def test_an_irregular_form_takes_a_common_suffix_that_it_ends_in(monkeypatch):
    monkeypatch.setattr("synsem.morphology.lemmatised._RARE", 0.3)
    splits = lemmatised(["dělal", "mluvil", "prosil", "řekl"], "cs")
    assert splits["řekl"] == ("říci", "l") and splits["dělal"] == ("dělat", "l")


@pytest.fixture(scope="module")
def czech(tmp_path_factory):
    out = tmp_path_factory.mktemp("czech") / "model"
    text = ["Žena dělat dělal ženy mluvit mluvil nedělal prosit hrad hrady"] * 9
    synsem.train("cbsowm", text, out, language="cs", **SMALL | {"recipe": "best"})
    return out


def test_language_chooses_the_lexicon_and_is_stored(czech):
    model = synsem.load(czech)
    assert model.language == "cs" and read_splits(czech / "morphology.tsv")["nedělal"] == ("dělat", "ne-l")
    assert model.similarity("Neprosil", "prosit", "semantic", build=True) > 0.9


def test_suffix_weight_draws_the_forms_of_a_suffix_together(text):
    def cosine(weight):
        model = synsem.train("cbsowm", text, lexicon="inflect", suffix_weight=weight, **SMALL)
        return model.similarity("dogs", "walks", "syntactic")

    assert cosine(0) < cosine(1) < cosine(100) == pytest.approx(1, abs=1e-3)


def test_built_words_are_scored_and_counted(czech, run, tmp_path):
    (test := tmp_path / "q.txt").write_text("dělat dělal mluvit mluvil\ndělat dělal prosit prosil\nžena ženy ξξ ψψ\n")
    model = synsem.load(czech)
    plain, built = (synsem.evaluate(model, analogies=test, build=build).iloc[0] for build in (False, True))
    assert (plain["used"], built["used"], built["built"], len(model)) == (1, 2, 1, 10) and "built" not in plain
    header, first, *_ = run("evaluate", czech, "--analogies", test, "--build").splitlines()
    assert "\ttotal\tbuilt\tnote\t" in header and "\t2\t3\t1\t\t" in first
    assert "Built 1 unseen word: prosil." in run("neighbours", czech, "prosil", "--build")
    assert "does not seem to be English" in run("evaluate", czech, status=1)


def test_turkish_case_holds_in_text_queries_and_tests(tmp_path):
    model = synsem.train("cbow", ["IŞIK ışık İz iz Irmak kır"], language="tr", subsample=0, **SMALL)
    assert sorted(model.words) == ["iz", "kır", "ırmak", "ışık"] and "Işık" in model and "İZ" in model
    (tmp_path / "q.txt").write_text("Işık İz Irmak KIR\n")
    assert synsem.evaluate(model, analogies=tmp_path / "q.txt").iloc[0]["used"] == 1


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("zh", "我们在大学学习语言。iPhone 15", "我们 在 大学 学习 语言 iphone 15"),
        ("ja", "私は東京でコーヒーを買う。", "私 は 東京 で コーヒー を 買う"),
        ("th", "ฉันชอบกินข้าวมาก", "ฉัน ชอบ กิน ข้าว มาก"),
    ],
)
def test_words_are_found_where_no_spaces_part_them(run, tmp_path, monkeypatch, language, text, words):
    (path := tmp_path / "text").write_text(f"{text}\n" * 3)
    assert run("tokenise", path, "--language", language) == f"{words}\n" * 3
    monkeypatch.setitem(sys.modules, "icu4py.breakers", None)
    assert "'.[segment]'" in run("tokenise", path, "--language", language, status=1)
    path.write_text(words)
    assert run("tokenise", path, "--language", language, "--tokeniser", "whitespace") == f"{words}\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"language": "cz"}, "Unknown language 'cz'.* cs, cy, .*learned"),
        ({"lexicon": "simplemma"}, "needs `language`"),
        ({"lexicon": "simplemma", "language": "eu"}, "no dictionary of Basque"),
    ],
)
def test_a_bad_choice_names_the_remedy(text, options, message):
    with pytest.raises(SynsemError, match=message):
        synsem.train("cbom", text, **options)


@pytest.mark.parametrize(
    ("language", "kind"), [(None, "wordnet"), ("EN", "wordnet"), (False, "combined"), ("eu", "learned")]
)
def test_the_config_key_chooses_the_lexicon(text, tmp_path, monkeypatch, language, kind):
    monkeypatch.chdir(tmp_path)
    plan = Plan(load_config({"corpus": str(text), "language": language}))  # YAML reads Norwegian's `no` as False
    assert Planner(plan).main_lexicon().lexicon.kind == kind


def test_the_czech_preset_has_its_own_questions_and_controls(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plan = Plan(load_config({"preset": "czech"}))
    assert plan.task_data["analogy"]["questions"].path.startswith("results/sources/czech-analogies-")
    assert {"lexicon-only", "cbsowm-best"} <= {group.model for group in table1.needs(Planner(plan)).groups}


def test_a_tar_has_the_checksum_of_its_contents_however_it_is_packed(tmp_path):
    (tmp_path / "a.xml").write_text("abc")
    for mode in ("gz", "xz"):
        with tarfile.open(tmp_path / mode, f"w:{mode}") as tar:
            tar.add(tmp_path / "a.xml", f"{mode}/a.xml")
        resource = {"file": mode, "members": "*.xml", "contents": downloads.digest_file(tmp_path / "a.xml")}
        assert downloads.fetch_resource(resource, tmp_path) == tmp_path / mode


def test_table1_warns_of_english_questions_until_they_are_replaced(workflow, tmp_path):
    (tmp_path / "text").write_text("\n".join(invented("Cyrillic")))
    (tmp_path / "mine.txt").write_text("".join(f"{stem}\t{stem}ы\n" for stem in stems("Cyrillic")[:5]))
    arguments = ["results/table1.tsv", "--config", "corpus=text", "lexicon=learned", "models=[lexicon-only]"]
    assert "do not seem to be English" in workflow(tmp_path, *arguments)
    assert "do not seem to be English" in (tmp_path / "results/table1.md").read_text()
    output = workflow(tmp_path, *arguments, "questions=mine.txt")
    assert "seem to be English" not in output and "rule train" not in output
    row = pd.read_csv(tmp_path / "results/table1.tsv", sep="\t").iloc[0]
    assert row[["analogies", "questions", "accuracy", "lexicon"]].tolist() == ["mine", 20, 100, "learned"]
    sources = f"sources={json.dumps(downloaded_ratings(tmp_path))}"
    assert "the built-in tests are" in workflow(tmp_path, "results/tasks/ml2008.tsv", *arguments[1:], sources)
