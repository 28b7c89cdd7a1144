"""Benchmarks, lexicons and vectors in the layouts that their authors use. The words are invented."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

import synsem
from synsem import SynsemError
from synsem.evaluation import questions, ratings
from synsem.evaluation.bootstrap import read_scores
from synsem.evaluation.job import score_job
from synsem.evaluation.questions import read_questions
from synsem.evaluation.ratings import read_pairs
from synsem.io.cells import protect, restore
from synsem.io.tsv import read_frame, write_frame
from synsem.morphology.table import read_lexicon
from synsem.text.prose import paragraphs

KITCHEN = "4 3\ncup 1 0.1 0\nmug 0.8 0.4 0\npan 0 1 0.2\npot -0.1 0.6 0.9\n"
RATED = [(("cup", "mug"), 6.5), (("pan", "pot"), 5), (("cup", "pot"), 1), (("mug", "pan"), 2)]


def rows(layout):
    return "".join(layout.format(a, b, rating, index) + "\n" for index, ((a, b), rating) in enumerate(RATED))


def rated(path, columns=None):
    return [(pair.words, pair.rating) for pair in read_pairs(path, columns)]


@pytest.fixture
def kitchen(saved):
    return saved(KITCHEN, "kitchen.vec")


@pytest.mark.parametrize(
    "text",
    [
        rows("{0}\t{1}\tV\t{2}\tHYPER/HYPONYMS"),
        rows("{0} {1} N {2}"),
        rows("{2}\t{0}\t{1}"),
        rows("{3},{0},{1},{2}") + "4,,,\n",
        rows("rater1 {0} {1} {2}"),
        "cup\tmug\t6.50\t7\t6\t0\t6\t7\npan\tpot\t5.00\t4\t6\ncup\tpot\t1.00\t0\t1\t2\nmug\tpan\t2.00\t1\t3\t2\n",
        ",similarity,word1,word2,relation\n" + rows("{3},{2},{0},{1},none") + "4,,,,\n",
        '"word1" "word2" "score"\n' + rows('"{3}" "{0}" "{1}" {2}'),
        "pair\tterm1\tterm2\tterm2: kind\trelatedness score\tpos\n" + rows("({0}, {1})\t{0}\t{1}\tunigram\t{2}\tn-n"),
    ],
    ids=["SimVerb", "tagged", "rating first", "index", "rater", "Rare Words", "pandas", "R", "BiRD"],
)
def test_ratings_as_distributed(saved, text):
    assert rated(saved(text)) == RATED


@pytest.mark.parametrize(
    ("layout", "columns"),
    [
        ("{0}\t{1}\t0.3\t{2}", "word1,word2,-,score"),
        ("{0},{1},a{0}{1},{2}", "word1,word2,-,score"),
        ("ann {0} {1} {2}", "rater,word1,word2,score"),
        ("{0} {1} 3 {2} 7 1", "word1, word2, -, score"),
    ],
)
def test_unclear_ratings_name_the_flag_that_reads_them(run, kitchen, saved, layout, columns):
    path = saved(rows(layout))
    assert "--similarity-columns" in run("evaluate", kitchen, "--similarity", path, status=1)
    assert rated(path, columns) == RATED
    assert "\t1.0000\t" in run("evaluate", kitchen, "--similarity", path, "--similarity-columns", columns)
    assert synsem.evaluate(synsem.load(kitchen), similarity=path, similarity_columns=columns)["used"].tolist() == [4]


@pytest.mark.parametrize(("columns", "message"), [("word1,word2,scor", "Did you mean"), ("word1,-,score", "each of")])
def test_bad_names_of_columns(saved, columns, message):
    with pytest.raises(SynsemError, match=message):
        read_pairs(saved(rows("{0} {1} {2}")), columns)


def test_the_odd_row_is_blamed(saved):
    with pytest.raises(SynsemError, match="line 5.*7,5"):
        read_pairs(saved(rows("{0},{1},{2}") + "cup,pan,7,5\n"))


@pytest.mark.parametrize("first", ["cup,pan,7,5", "cup,pan,n/a", "cup,pan,", "cup pan 7", "cup,7"])
def test_an_odd_first_row_is_not_taken_for_a_heading(saved, first):
    with pytest.raises(SynsemError, match="line 1: expected two words"):
        read_pairs(saved(f"{first}\n" + rows("{0},{1},{2}")))


@pytest.mark.parametrize("top", ["Kitchen things\n", "Wort A;Wort B;Urteil\n", "Küche\n;;\nWort A;Wort B;Urteil\n"])
def test_a_title_and_a_header_in_other_words_are_skipped(saved, top):
    assert rated(saved(top + rows("{0};{1};{2}"))) == RATED


def test_a_header_that_lacks_a_column_is_not_read_as_a_row(saved):
    with pytest.raises(SynsemError, match="the header has no column form"):
        read_lexicon(saved("stem,suffix\npan,s\nboil,ed\n"))


def test_an_index_is_no_rater(saved):
    assert rated(saved(rows("{3},{0},{1},{2}") + "4,cup,mug,3\n")) == [*RATED, (("cup", "mug"), 3)]


@pytest.mark.parametrize("odd", ["pots\tpot\ts", "pots\tpot @@s"])
def test_one_odd_row_does_not_decide_a_lexicons_layout(saved, odd):
    with pytest.raises(SynsemError, match="line 2: expected a word"):
        read_lexicon(saved(f"boiled\tboil\n{odd}\nboiling\tboil\npans\tpan\n"))


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    book.save(path)
    return path


def test_benchmarks_and_lexicons_in_a_workbook(run, kitchen, tmp_path):
    table = [["Ratings"], [], [None, "word1", "word2", "score"], *([None, *words, rating] for words, rating in RATED)]
    path = workbook(tmp_path / "a.xlsx", notes=[["Collected in the kitchen"]], ratings=table)
    assert rated(path) == RATED
    assert "\t1.0000\t" in run("evaluate", kitchen, "--similarity", path)
    asked = read_questions(workbook(path, questions=[[": pans"], ["cup", "mug", "pan", "pot"]]))
    assert asked[["section", *"abcd"]].to_numpy().tolist() == [["pans", "cup", "mug", "pan", "pot"]]
    assert read_lexicon(workbook(path, words=[["pans", "pan", "s"]])) == {"pans": ("pan", "s")}


def test_a_workbook_that_is_unclear_or_damaged_is_refused(tmp_path):
    table = [[*words, rating] for words, rating in RATED]
    with pytest.raises(SynsemError, match="several sheets.*'old', 'new'"):
        read_pairs(workbook(tmp_path / "a.xlsx", old=table, new=table))
    with pytest.raises(SynsemError, match="line 5.*#DIV/0!"):
        read_pairs(workbook(tmp_path / "a.xlsx", only=[*table, ["cup", "pan", "#DIV/0!"]]))
    with zipfile.ZipFile(tmp_path / "b.xlsx", "w") as archive:
        archive.writestr("[Content_Types].xml", "<")
    with pytest.raises(SynsemError, match="b.xlsx"):
        read_pairs(tmp_path / "b.xlsx")


def test_a_long_phrase_needs_all_its_words_and_a_sentence_does_not(kitchen, saved):
    for pair, used in (
        ("big cup of tea\tjam pot", 4),
        ("cup mug pan jar\tpot", 4),
        ("cup mug pan pot\tpot", 5),
        ("A big cup of tea.\tThe pot is hot.", 5),
    ):
        path = saved(rows("{0}\t{1}\t{2}") + f"{pair}\t3\n")
        assert synsem.evaluate(kitchen, similarity=path)["used"].tolist() == [used]


def test_phrases_are_composed(kitchen, saved, clblm):
    pairs = [("cup mug", "pan"), ("pot", "pan pot"), ("cup pan pot", "mug"), ("cup", "pot"), ("cup jar", "mug")]
    path = saved("".join(f"{a}\t{b}\t{rating}\n" for (a, b), rating in zip(pairs, (2, 4, 1, 3, 5), strict=True)))
    model = synsem.load(kitchen)
    cosines = [model.similarity(*(sum(map(model.vector, term.split())) for term in pair)) for pair in pairs[:4]]
    scores = synsem.evaluate(model, similarity=path).iloc[0]
    assert scores[["value", "used", "total"]].tolist() == [pytest.approx(spearmanr(cosines, [2, 4, 1, 3])[0]), 4, 5]

    model, pairs = synsem.load(clblm), [("old king", "poet"), ("hunt cat", "dog"), ("small dog", "queen")]
    text = "".join(f"{a}\t{b}\t{model.similarity(a, b)}\n" for a, b in pairs)
    assert synsem.evaluate(model, similarity=saved(text))["value"].tolist() == [pytest.approx(1)]
    with_unreadable = synsem.evaluate(model, similarity=saved(text + "king old\tdog\t0\n"))
    assert with_unreadable[["used", "total"]].to_numpy().tolist() == [[3, 4]]


def test_sentences_are_embedded_and_every_pair_counts(kitchen, saved):
    pairs = [("A cup, a mug.", "The pan is hot."), ("A big pot", "One pan and a pot."), ("My cup broke.", "Cup!")]
    model = synsem.load(kitchen)
    rows = "".join(f'"{a}","{b}",{model.similarity(*model.embed([a, b]))}\n' for a, b in pairs)
    for header in ("", "sentence1,sentence2,score\n"):
        scores = synsem.evaluate(model, similarity=saved(header + rows, "a.csv"))
        assert scores[["value", "used", "total"]].to_numpy().tolist() == [[pytest.approx(1), 3, 3]]


def test_the_rules_the_command_and_python_give_one_score(run, kitchen, saved, tmp_path):
    files = {"similarities:a": saved(rows("{0} {1} 9 {2}")), "analogies:b": saved("cup mug pan pot\n", "asked")}
    columns = "word1,word2,-,score"
    score_job(kitchen, files, tmp_path, "own", {"a": columns})
    stored = read_scores([tmp_path / "scores.json"])["value"]
    rho = synsem.evaluate(kitchen, similarity=files["similarities:a"], similarity_columns=columns)["value"][0]
    shown = json.loads(run("evaluate", kitchen, "--analogies", files["analogies:b"], "--as", "json"))
    assert stored.to_dict() == {"similarity_a": rho, "analogy_b": shown[0]["value"]}
    assert json.loads((tmp_path / "facts.json").read_text())["words"] == 4


def test_a_test_is_decoded_as_the_models_language_suggests(saved):
    model = synsem.train(
        "cbow", [["чашка", "кружка", "сковорода"]] * 9, dim=4, subsample=0, language="ru", recipe="paper"
    )
    path = saved("чашка кружка 7\nчашка сковорода 2\n".encode("cp1251"))
    assert synsem.evaluate(model, similarity=path)["used"].tolist() == [2]


def test_a_rated_word_is_not_made_up_from_its_pieces(kitchen, saved):
    path = saved(rows("{0} {1} {2}") + "cup-pan mug 3\ncup-pan-pot-mug mug 3\n")
    assert synsem.evaluate(kitchen, similarity=path)["used"].tolist() == [4]


def test_a_score_on_under_half_of_the_items_says_so(run, kitchen, saved):
    path = saved(rows("{0} {1} {2}") + "".join(f"jar{n} cup {n}\n" for n in range(5)))
    assert "\t1.0000\t\t\t4\t9\tonly 4 of 9 items" in run("evaluate", kitchen, "--similarity", path)
    assert synsem.evaluate(kitchen, similarity=path)["note"].tolist() == ["only 4 of 9 items"]
    assert synsem.evaluate(kitchen, similarity=saved(rows("{0} {1} {2}")))["note"].tolist() == [""]


def test_a_test_with_no_usable_item_is_an_error(run, kitchen, saved):
    foreign, asked = saved("hrnek pánev 2\nhrnec mísa 3\n", "foreign"), saved("jar jars lid lids\n", "asked")
    output = run("evaluate", kitchen, "--similarity", foreign, "--similarity", saved(rows("{0} {1} {2}")), status=1)
    assert "can use 0 of its 2 items" in output and "\trho\t1.0000" in output
    assert "can use 0 of its 1 items" in run("evaluate", kitchen, "--analogies", asked, status=1)
    with pytest.raises(SynsemError, match="can use 0 of its 19,544"):
        synsem.evaluate(synsem.load(kitchen), "analogy")
    with pytest.raises(SynsemError, match="foreign gives no score"):
        score_job(kitchen, {"similarities:mine": foreign}, foreign.parent, "own")


@pytest.mark.parametrize(
    "text",
    [
        ": pans\ncup mug pan pot\nmug cup pot pan\n",
        ": pans,,,\ncup,mug,pan,pot\nmug,cup,pot,pan\n",
        ",type,word1,word2,word3,target\n0,pans,Cup , mug,pan,pot\n1,pans,mug,cup,pot,pan\n2,,,,,\n",
        "d;c;b;a;category\npot;pan;mug;cup;pans\npan;pot;cup;mug;pans\n",
    ],
)
def test_questions_as_distributed(saved, text):
    assert read_questions(saved(text))[["section", *"abcd"]].to_numpy().tolist() == [
        ["pans", "cup", "mug", "pan", "pot"],
        ["pans", "mug", "cup", "pot", "pan"],
    ]


@pytest.mark.parametrize("packed", [False, True])
def test_bats_folders(saved, tmp_path, packed, caplog):
    files = {
        "1_Inflection/I01 [noun - plural].txt": "cup\tcups\r\npan\tpans\r\nknife knives/knifes\r\n",
        "4_Lexicon/L01 [hypernyms].txt": "cup\tvessel/thing\npan\tutensil/thing",
        "metadata.json": '{"name": "invented"}',
    }
    with zipfile.ZipFile(tmp_path / "bats.zip", "w") as archive:
        for name, text in files.items():
            archive.write(saved(text, f"bats/{name}"), name)
    asked = read_questions(tmp_path / ("bats.zip" if packed else "bats"))
    assert asked.groupby(["section", "kind"]).size().to_dict() == {
        ("I01 [noun - plural]", "syntactic"): 6,
        ("L01 [hypernyms]", "semantic"): 2,
    }
    assert "metadata.json" in caplog.text


@pytest.mark.parametrize(("answers", "accuracy"), [("kettles/pots/pans", 100), ("kettles/pots", 50)])
def test_any_alternative_answer_is_right(saved, answers, accuracy):
    model = synsem.load(saved("cup 1 0 0\ncups 1 0 1\npan 0 1 0\npans 0 1 1\npots 0 0.6 1\n", "plural.vec"))
    scores = synsem.evaluate(model, analogies=saved(f"cup\tcups\npan\t{answers}\n"))
    assert scores.iloc[0][["metric", "value", "used"]].tolist() == ["accuracy", accuracy, 2]


def test_limits(saved, monkeypatch):
    with pytest.raises(SynsemError, match="over 1,000,000 questions"):
        read_questions(saved("".join(f"a{n}\tb{n}\n" for n in range(1001))))
    with pytest.raises(SynsemError, match="line 1: a row has over 100,000"):
        read_lexicon(saved("word " * 30_000))
    monkeypatch.setattr(ratings, "MAX_PAIRS", 3)
    monkeypatch.setattr(questions, "MAX_QUESTIONS", 3)
    for reader, layout in ((read_pairs, "{0} {1} {2}"), (read_questions, "{0} {1} {1} {0}")):
        with pytest.raises(SynsemError, match="over 3"):
            reader(saved(rows(layout)))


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


@pytest.mark.parametrize("header", ["", "5 3\n"])
@pytest.mark.parametrize("place", [0, 2])
@pytest.mark.parametrize("row", ["jar 1 2", "1990 1 2", "jar 1 2 3 4", "jar 1 nan 3", "jar 1 x 3", "cup 3 2 1"])
def test_a_damaged_or_conflicting_row_is_an_error(saved, header, row, place):
    lines = KITCHEN.splitlines()[1:]
    lines.insert(place, row)
    line = max(place + 1, 2 if row.startswith("cup") else 1) + header.count("\n")
    with pytest.raises(SynsemError, match=f"line {line}"):
        synsem.load(saved(header + "\n".join(lines) + "\n"))


@pytest.mark.parametrize("row", [b"  0.1 0.2 0.3", b"caf\xc3 1 2 3", b"cup 1 0.1 0", "pa\u0301nev 1 2 3".encode()])
def test_a_row_that_no_query_could_use_is_left_out(saved, caplog, row):
    model = synsem.load(saved(KITCHEN.replace("pan", "pánev").replace("4 3", "5 3").encode() + row + b"\n"))
    assert model.words == ["cup", "mug", "pánev", "pot"] and model["pánev"].tolist() == pytest.approx([0, 1, 0.2])
    assert "left out 1 of its rows" in caplog.text and "The first is line 6" in caplog.text


def test_a_binary_word_that_is_cut_within_a_character_is_left_out(saved, caplog):
    vector = np.array([1, 2], "<f4").tobytes()
    assert synsem.load(saved(b"3 2\ncup %b\ncaf\xc3 %b\nmug %b\n" % ((vector,) * 3))).words == ["cup", "mug"]
    assert "left out 1 of its rows" in caplog.text


def test_a_file_that_is_cut_between_rows_is_an_error(saved):
    with pytest.raises(SynsemError, match="promises 5 vectors and holds 4.*first line to 4"):
        synsem.load(saved(KITCHEN.replace("4 3", "5 3")))


def test_words_as_glove_and_fasttext_have_them(saved):
    words = [",", '"', ". . .", "at home@example.org", "\u00a0", '"cup"', "1990", "3.5", ";"]
    text = "".join(f"{word} {row}.5 -1 \n" for row, word in enumerate(words))
    assert synsem.load(saved(text)).words == synsem.load(saved("9 2\n" + text)).words == words


def test_a_word_with_a_vector_of_zeros_is_out_of_vocabulary(saved, caplog):
    path = saved(KITCHEN.replace("4 3", "6 3") + "jar 0 0 0\nlid 0.0 -0.0 0.0\n", "zeros.vec")
    assert "jar" not in synsem.load(path) and "left out 2 of its rows, since their vectors are all zeros" in caplog.text
    scores = synsem.evaluate(path, similarity=saved(rows("{0} {1} {2}") + "jar lid 9\njar cup 7\n")).iloc[0]
    assert scores[["value", "used", "total"]].tolist() == [pytest.approx(1), 4, 6]


FRAME = pd.DataFrame([[0.5, -1], [0, 1.5], [2.25, 1e-07], [1, 2]], ["null", "frying pan", "1,000", '5"'])


@pytest.mark.parametrize(
    "text",
    [
        *(FRAME.to_csv(sep=delimiter) for delimiter in ",\t; "),
        FRAME.to_csv(header=False),
        FRAME.to_csv(index_label="word"),
        FRAME.add_prefix("dim_").reset_index().to_csv(),
        '"","V1","V2"\n"null",0.5,-1\n"frying pan",0,1.5\n"1,000",2.25,1e-07\n"5""",1,2\n',
        '"";"V1";"V2"\n"null";0,5;-1\n"frying pan";0;1,5\n"1,000";2,25;1e-07\n"5""";1;2\n',
        '"V1" "V2"\n"null" 0.5 -1\n"frying pan" 0 1.5\n"1,000" 2.25 1e-07\n"5\\"" 1 2\n',
        '"null" 0.5 -1\n"frying pan" 0 1.5\n"1,000" 2.25 1e-07\n"5\\"" 1 2\n',
    ],
    ids=range(11),
)
def test_vectors_as_pandas_and_r_write_them(saved, text):
    model = synsem.load(saved(text))
    assert model.words == FRAME.index.tolist()
    np.testing.assert_array_equal(model.vectors, FRAME.to_numpy(np.float32))


@pytest.mark.parametrize("header", [True, False])
def test_numbers_without_words_are_refused(saved, header):
    with pytest.raises(SynsemError, match="numbers and no words"):
        synsem.load(saved(FRAME.to_csv(index=False, header=header)))


def test_a_control_character_in_a_word_does_not_make_a_file_binary(saved):
    assert synsem.load(saved(KITCHEN.replace("mug", "m\x02g"))).words == ["cup", "m\x02g", "pan", "pot"]


@pytest.mark.parametrize(
    "content",
    [b"Boil the water.\nAdd salt.\n", b"the 120\nof 80\n", b"cup 12 0.5\nmug 3 0.1\n", b"cup mug 6.5\n", b"\0\1\2" * 9],
)
def test_export_overwrites_nothing_but_vectors(run, kitchen, saved, content):
    path = saved(content, "precious.txt")
    assert "exists and holds no vectors" in run("export", kitchen, path, status=1)
    assert path.read_bytes() == content


@pytest.mark.parametrize("name", ["out.vec", "out.bin"])
def test_export_replaces_an_earlier_export(run, kitchen, cbsowm, saved, name):
    path = saved("", name)
    run("export", cbsowm, path)
    run("export", kitchen, path)
    assert len(synsem.load(path)) == 4


@pytest.mark.parametrize("old", [False, True])
def test_info_reports_zeroed_vectors(run, cbsowm, tmp_path, old):
    copy = shutil.copytree(Path(__file__).parent / "stored/format-1/cbsowm" if old else cbsowm, tmp_path / "copy")
    assert f"checksums\t{'none stored' if old else 'match'}\n" in run("info", copy)
    data = (copy / "vectors.npy").read_bytes()
    (copy / "vectors.npy").write_bytes(data[: len(data) // 2].ljust(len(data), b"\0"))
    for arguments in (("info", copy), ("export", copy, tmp_path / "out.vec"), ("evaluate", copy)):
        assert "vectors.npy is damaged" in run(*arguments, status=1)


def test_a_changed_byte_of_any_stored_file_is_found(cbsowm, tmp_path):
    info = json.loads((cbsowm / "model.json").read_text())
    assert info["format"] == 2 and {*info["files"], "model.json"} == {file.name for file in cbsowm.iterdir()}
    for name in info["files"]:
        copy = shutil.copytree(cbsowm, tmp_path / name)
        data = (copy / name).read_bytes()
        (copy / name).write_bytes(data[:-2] + bytes([data[-2] ^ 1]) + data[-1:])
        with pytest.raises(SynsemError, match=f"{name} is damaged"):
            synsem.load(copy, verify=name.startswith(("vectors", "state-")))


def test_neighbours_are_read_back_and_are_no_formulas(run, saved):
    path = saved('cup 1 0\n" 9 1\n"mug 5 1\n=1+1 1 1\n@SUM(A1) 0 1\n-3 -1 1\n-ish -1 0\n')
    frame = pd.read_csv(io.StringIO(run("neighbours", path, "cup")), sep="\t")
    assert frame["word"].tolist() == ['"', '"mug', "'=1+1", "'@SUM(A1)", "-3", "'-ish"]
    assert frame["cosine"].tolist()[-2:] == [-0.7071, -1]
    words = ['"', '"mug', "=1+1", "@SUM(A1)", "-3", "-ish"]
    assert frame["word"].str.replace(r"^'(?='*[-+=@])", "", regex=True).tolist() == words
    exact = pd.read_json(io.StringIO(run("neighbours", path, "cup", "--as", "json")), dtype=False)
    assert exact["word"].tolist() == words


def test_result_tables_keep_text_as_text(tmp_path):
    frame = pd.DataFrame({"=word": ['"', "=1+1", "'=a", "'tis", "+x", None], "value": [-1.5, 2, -3e-9, 0, 1, 2]})
    write_frame(frame, tmp_path / "frame.tsv")
    plain = pd.read_csv(tmp_path / "frame.tsv", sep="\t")
    assert plain["'=word"].tolist()[:5] == ['"', "'=1+1", "''=a", "'tis", "'+x"]
    assert plain["value"].tolist() == frame["value"].tolist()
    pd.testing.assert_frame_equal(read_frame(tmp_path / "frame.tsv"), frame)


@given(st.text("'=-+@1.ea\n", max_size=5))
def test_protection_is_undone(text):
    assert restore(protect(text)) == text and not protect(text).startswith("=")


def test_one_line_with_commas_does_not_make_prose_a_table(saved):
    prose = saved("words,text,music\nThe pot boils.\nThe pan is hot.\n", "notes")
    assert list(paragraphs(prose)) == ["words,text,music", "The pot boils.", "The pan is hot."]


def test_capitals_are_folded_as_in_the_corpus(saved):
    model = synsem.load(saved("ilik 1 0\nılık 0 1\n", "turkish.vec"))
    assert model.find("İlik") == 0
    assert read_lexicon(saved("İlikler\tİlik\tler\n"))["ilikler"] == ("ilik", "ler")
