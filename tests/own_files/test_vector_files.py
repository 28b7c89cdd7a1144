"""Vectors as other programs write them."""

import numpy as np
import pandas as pd
import pytest
from cookware import KITCHEN, rows

import synsem
from synsem import SynsemError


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
