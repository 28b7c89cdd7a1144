"""Lexicons in the layouts that their authors use."""

import pytest

import synsem
from synsem import SynsemError
from synsem.morphology.table import read_lexicon


@pytest.mark.parametrize(
    "text",
    [
        "lemma\tform\nboil\tboiled\nboil\tboiling\npan\tpans\n",
        "form,lemma\nboiled,boil\nboiling,boil\npans,pan\n",
        "\ufeffboil\tboiled\r\nboil\tboiling\r\npan\tpans\r\n",
        "boiled boil\nboiling boil\npans pan\n",
        "boil\tboiled\ted\nboil\tboiling\ting\npan\tpans\ts\n",
        "boil\tboiled\tVBD\nboil\tboiled\tVBN\nboil\tboiling\tVBG\npan\tpans\tNNS\n",
        "boil -> boiled,boiling\npan -> pans\n",
        "boil,boiled,V;PST\nboil,boiling,V;V.PTCP;PRS\nboil,boil,V;NFIN\n\npan,pans,N;PL\n",
        "boil\tboiled\tV|PST\tboil|ed\nboil\tboiling\tV|V.PTCP;PRS\tboil|ing\npan\tpans\tN|PL\tpan|s\n",
    ],
)
def test_lexicons_as_distributed(saved, text):
    assert read_lexicon(saved(text)) == {"boiled": ("boil", "ed"), "boiling": ("boil", "ing"), "pans": ("pan", "s")}


def test_unimorph(saved, caplog):
    past = [("boil", "boiled"), ("bake", "baked"), ("chop", "chopped"), ("eat", "ate"), ("cut", "cut")]
    past += [(f"stew{n}", f"stew{n}ed") for n in range(9)] + [("boil", "had boiled")]
    more = (
        "axe\taxes\tN;PL\naxis\taxes\tN;PL\npánev\tpánvi\tN;DAT;SG\nlžíce\tlžíc\tN;GEN;PL\nsalted\tunsalted\tADJ;NEG\n"
    )
    splits = read_lexicon(saved("".join(f"{lemma}\t{form}\tV;PST\n" for lemma, form in past) + more))
    shown = ["+".join(splits[word]) for word in ("baked", "chopped", "ate", "pánvi", "lžíc", "unsalted")]
    assert shown == ["bake+ed", "chop+ed", "eat+ate", "pánev+i", "lžíce+-ZERO-", "salted+un-"]
    assert splits["axes"][0] == "axe" and not {"cut", "had boiled"} & splits.keys()
    assert "1 entries of several words" in caplog.text and "1 forms have several lemmas" in caplog.text


def test_an_unclear_lexicon_names_the_flag_that_reads_it(run, saved, text):
    path = saved("eat\tate\nmouse\tmice\n")
    message = run("split", "ate", "--lexicon", path, status=1)
    assert "column order" in message and "--lexicon-columns" in message
    assert run("split", "ate", "--lexicon", path, "--lexicon-columns", "lemma,form") == "ate\teat\tate\n"
    path = saved("1;noun;dog;x;dogs\n2;noun;cat;x;cats\n")
    model = synsem.train(
        "cbom", text, dim=6, epochs=1, lexicon=path, lexicon_columns="-,-,lemma,-,form", recipe="paper"
    )
    assert model.vector("dogs", "semantic").tolist() == model.vector("dog", "semantic").tolist()


def test_a_lexicon_that_splits_almost_nothing_gets_a_warning(run, saved, tmp_path):
    corpus = saved("vaříme polévku ve velkém hrnci\n" * 200)
    assert "almost nothing" in run(
        "train", "cbom", corpus, "--out", tmp_path / "m", "--dim", 6, "--lexicon", "inflect", "--recipe", "paper"
    )


def test_a_header_that_lacks_a_column_is_not_read_as_a_row(saved):
    with pytest.raises(SynsemError, match="the header has no column form"):
        read_lexicon(saved("stem,suffix\npan,s\nboil,ed\n"))


@pytest.mark.parametrize("odd", ["pots\tpot\ts", "pots\tpot @@s"])
def test_one_odd_row_does_not_decide_a_lexicons_layout(saved, odd):
    with pytest.raises(SynsemError, match="line 2: expected a word"):
        read_lexicon(saved(f"boiled\tboil\n{odd}\nboiling\tboil\npans\tpan\n"))


def test_capitals_are_folded_as_in_the_corpus(saved):
    model = synsem.load(saved("ilik 1 0\nılık 0 1\n", "turkish.vec"))
    assert model.find("İlik") == 0
    assert read_lexicon(saved("İlikler\tİlik\tler\n"))["ilikler"] == ("ilik", "ler")
