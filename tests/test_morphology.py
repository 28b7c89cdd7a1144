import contextlib
import itertools
import string
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import synsem
from synsem import SynsemError
from synsem.morphology import lexicons, wordnet
from synsem.morphology.learned import learned
from synsem.morphology.segmentation import NULL, Segmentation, split, strip_all

WHOLE = ["news", "thing", "number", "corner", "bed", "during", "physics", "could", "species", "only", "king"]


def shown(splits, words):
    return " ".join("+".join(split(splits, word)) for word in words.split())


def test_inflections_regular_and_not():
    splits = lexicons.build("inflect")
    words = "dancing went mice better biggest does was Taxes buildings"
    assert shown(splits, words) == "dance+ing go+ed mouse+s good+er big+est do+s be+ed tax+s build+s"
    assert not set(splits) & {*WHOLE, "swimmer"}


def test_derivation_needs_a_link_and_a_known_suffix(monkeypatch):
    links = {("swimmer", "swim"), ("swim", "swimmer"), ("happily", "happy"), ("simply", "simple"), ("solar", "sun")}
    monkeypatch.setattr(wordnet, "_links", lambda archive: links)
    assert wordnet.derivations("") == {
        "swimmer": ("swim", "er"),
        "happily": ("happy", "ly"),
        "simply": ("simple", "ly"),
    }


@pytest.mark.system
def test_the_real_wordnet(mirror):
    splits = lexicons.build("wordnet", mirror("nltk_data/corpora/wordnet.zip"))
    assert shown(splits, "swimmer swimmers quickly went") == "swim+er swim+s quick+ly go+ed"
    assert not set(splits) & set(WHOLE)


def test_all_short_suffixes_go_and_the_rightmost_stays():
    steps = {"abcs": ("abc", "s"), "abc": ("ab", "ness"), "ab": ("a", "ation"), "x": ("y", "s"), "y": ("x", "s")}
    assert shown(strip_all(steps, 4), "abcs abc ab x") == f"ab+s ab+ness ab+{NULL} y+s"
    assert strip_all(steps, 5)["abcs"] == ("a", "s")


def test_coverage_by_type_and_token():
    morphs = Segmentation(["the", "cats", "cat", "ran"], {"cats": ("cat", "s")})
    assert morphs.stem_of.tolist() == [0, 1, 1, 2] and morphs.suffix_of.tolist() == [0, 1, 0, 0]
    assert morphs.coverage(np.array([70, 10, 10, 10])) == {"types": 25, "tokens": 10}


def test_celex(tmp_path):
    def lemma(number, head, parts="", structure=""):
        return "\\".join([str(number), head, "9", "C", "", "1", *[""] * 5, parts, *[""] * 9, structure, "N", "N", "N"])

    lemmas = [
        lemma(1, "go"),
        lemma(2, "swimmer", "swim+er", "((swim)[V],(er)[N|V.])[N]"),
        lemma(3, "saw"),
        lemma(4, "see"),
    ]
    lemmas.append(lemma(5, "undo", "un+do", "((un)[V|.V],(do)[V])[V]"))
    forms = [
        r"went\9\1\a1S\IRR",
        r"swimmer\9\2\S\@",
        r"swimmers\9\2\P\@+s",
        r"saw\2\3\S\@",
        r"saw\8\4\a1S\IRR",
        r"undo\1\5\i\@",
    ]
    (tmp_path / "eml.cd").write_text("\r\n".join(lemmas))
    (tmp_path / "emw.cd").write_text("\n".join(f"{number}\\{form}" for number, form in enumerate(forms)))
    assert (
        shown(lexicons.build("celex", tmp_path), "went swimmer swimmers saw undo")
        == f"go+ed swim+er swim+s see+ed undo+{NULL}"
    )
    (tmp_path / "emw.cd").write_text("1\\went")
    with pytest.raises(SynsemError, match="emw.cd, line 1"):
        lexicons.build("celex", tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "top", ["", "Word|Stem|Suffix\n", "My own lexicon\n\nword|stem|suffix\n", "Two words\nform|lemma|ending\n"]
)
@pytest.mark.parametrize("separator", ["\t", ",", "; ", " "])
def test_a_users_table_as_people_save_it(tmp_path, separator, top, encoding):
    table = top + 'cafés|café|s\n\nnulls|null|s\nnan|nan\n"|"|-NULL-\n'
    if separator.strip():  # CSV escapes its quotes
        table = table.replace('"', '""""')
    (tmp_path / "mine").write_bytes(table.replace("|", separator).replace("\n", "\r\n").encode(encoding))
    expected = {"cafés": ("café", "s"), "nulls": ("null", "s"), "nan": ("nan", NULL), '"': ('"', NULL)}
    assert lexicons.build("table", tmp_path / "mine") == expected


def test_sigmorphons_segments_give_the_stem_and_the_last_suffix(saved):
    rows = ["pond\tpond", "ponds\tpond @@s", "rowers\trow @@er @@s", "refill\tre @@fill", "refilled\tre @@fill @@ed"]
    rows += ["redo\tre @@do", "rewire\tre @@wire", "millpond\tmill @@pond", "walked\twalk @@ed", "added\tadd @@ed"]
    splits = lexicons.build("table", saved("".join(f"{row}\t100\n" for row in rows), "segments.tsv"))
    assert shown(splits, "ponds rowers refilled walked") == "pond+s row+s refill+ed walk+ed"
    assert not {"pond", "refill", "redo", "millpond"} & set(splits)


def test_split_shows_what_training_does_by_default(run, monkeypatch, tmp_path):
    monkeypatch.setattr("synsem.io.downloads.fetch", lambda *_: "wordnet.zip")
    monkeypatch.setattr(lexicons, "platformdirs", SimpleNamespace(user_cache_dir=lambda name: tmp_path))
    monkeypatch.setattr(wordnet, "_links", lambda archive: {("baker", "bake")})
    model = synsem.train("cbom", ["the baker can bake"] * 9, dim=4, subsample=0, recipe="paper")
    assert run("split", "baker") == "baker\tbake\ter\n" and model.splits["baker"] == ("bake", "er")


def test_many_codes_with_one_start_take_no_more_memory_each():
    def peak(count):
        codes = ["".join(end) for end in itertools.islice(itertools.product(string.ascii_lowercase, repeat=4), count)]
        tracemalloc.start()
        learned([f"ref{code[::-1]}" for code in codes], 4)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(5000) < 20 * peak(500)  # pairing every two endings would take a hundred times as much


def test_a_word_with_two_splits_is_refused(tmp_path):
    (tmp_path / "mine").write_text("axes\taxe\ts\naxes\taxis\ts\n")
    with pytest.raises(SynsemError, match="line 2: 'axes' has a second"):
        lexicons.build("table", tmp_path / "mine")


@given(st.text('ab1\\\t,;" \n#', max_size=80))
def test_any_text_gives_splits_or_a_clear_error(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("fuzzed")
    for name in ("emw.cd", "eml.cd"):
        (folder / name).write_text(text)
    for kind, source in (("table", folder / "emw.cd"), ("celex", folder)):
        with contextlib.suppress(SynsemError):
            assert all(stem and suffix for stem, suffix in lexicons.build(kind, source).values())
