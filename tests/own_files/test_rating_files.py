"""Ratings of word pairs in the layouts that their authors use."""

import pytest
from cookware import RATED, rated, rows

import synsem
from synsem import SynsemError
from synsem.evaluation.ratings import read_pairs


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


def test_an_index_is_no_rater(saved):
    assert rated(saved(rows("{3},{0},{1},{2}") + "4,cup,mug,3\n")) == [*RATED, (("cup", "mug"), 3)]
